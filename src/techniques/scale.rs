//! Sudoku Explainer's scale, and the five levels that divide it.

use std::fmt;
use std::str::FromStr;

/// A rating on the scale of Sudoku Explainer 1.2.1. It prints as `4.2`. One that prints as `7.5+`
/// is a lower bound, and sorts between 7.5 and 7.6.
///
/// ```
/// use celldance::{Level, SeRating};
///
/// let rating: SeRating = "4.2".parse()?;
/// assert_eq!((rating.tenths(), rating.level()), (42, Level::Hard));
/// assert_eq!("7.5+".parse(), Ok(SeRating::BEYOND));
/// # Ok::<(), celldance::ParseSeRatingError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Default)]
pub struct SeRating(
    /// Twice the tenths, and one more for a lower bound, so that ratings compare as bytes.
    u8,
);

impl SeRating {
    /// 7.4: the highest rating below [`Level::Extreme`]. Rating up to here is quick.
    pub const MAX_DIABOLICAL: SeRating = SeRating::from_tenths(74);

    /// `7.5+`: an extreme puzzle that was rated no further than its level.
    pub const BEYOND: SeRating = SeRating::MAX_DIABOLICAL.exceeded();

    /// `11.9+`: off the top of the scale, as trial and error is.
    pub const MAX: SeRating = SeRating(2 * 119).or_more();

    /// The rating times ten. That of `7.5+` is 75.
    pub const fn tenths(self) -> u8 {
        self.0 / 2
    }

    /// Whether the rating prints with a `+`: the puzzle is at least this hard.
    pub const fn is_lower_bound(self) -> bool {
        self.0 % 2 == 1
    }

    /// The level that the rating falls in.
    pub const fn level(self) -> Level {
        match self.tenths() {
            ..15 => Level::Easy,
            15..25 => Level::Medium,
            25..50 => Level::Hard,
            50..75 => Level::Diabolical,
            75.. => Level::Extreme,
        }
    }

    pub(crate) const fn from_tenths(tenths: usize) -> SeRating {
        match tenths <= SeRating::MAX.tenths() as usize {
            true => SeRating(2 * tenths as u8),
            false => SeRating::MAX,
        }
    }

    /// What is known of a puzzle that is harder than this.
    pub(crate) const fn exceeded(self) -> SeRating {
        self.plus(1).or_more()
    }

    const fn or_more(self) -> SeRating {
        SeRating(self.0 | 1)
    }

    pub(super) const fn plus(self, tenths: usize) -> SeRating {
        SeRating::from_tenths(self.tenths() as usize + tenths)
    }

    /// The rating of a chain of this kind that makes so many claims. It rises by a tenth each time
    /// their number, less two, passes one of 4, 6, 8, 12, 16, 24 and so on.
    pub(super) const fn for_claims(self, claims: usize) -> SeRating {
        let Some(length @ 4..) = claims.checked_sub(3) else { return self };
        let doublings = length.ilog2() as usize - 2;
        self.plus(1 + 2 * doublings + (length >> (doublings + 1) & 1))
    }
}

impl fmt::Display for SeRating {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let plus = if self.is_lower_bound() { "+" } else { "" };
        f.pad(&format!("{}.{}{plus}", self.tenths() / 10, self.tenths() % 10))
    }
}

impl fmt::Debug for SeRating {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// The text is not an [`SeRating`].
#[derive(Clone, Copy, PartialEq, Eq, Debug, thiserror::Error)]
#[error("a rating has one decimal place, like 4.2 or 7.5+")]
#[non_exhaustive]
pub struct ParseSeRatingError;

/// Reads `4.2` or `7.5+`. Any number above 11.9 is [`SeRating::MAX`].
impl FromStr for SeRating {
    type Err = ParseSeRatingError;

    fn from_str(text: &str) -> Result<SeRating, ParseSeRatingError> {
        let number = text.strip_suffix('+').unwrap_or(text);
        let digits = match *number.as_bytes() {
            [units, b'.', tenths] => [b'0', units, tenths],
            [tens @ b'1'..=b'9', units, b'.', tenths] => [tens, units, tenths],
            _ => return Err(ParseSeRatingError),
        };
        if !digits.iter().all(u8::is_ascii_digit) {
            return Err(ParseSeRatingError);
        }
        let tenths = digits.iter().fold(0, |sum, digit| 10 * sum + usize::from(digit - b'0'));
        let rating = SeRating::from_tenths(tenths);
        Ok(if number == text { rating } else { rating.or_more() })
    }
}

/// How hard a puzzle is, in a word. The first three bounds are those of the Sudoku Exchange puzzle
/// bank.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Debug)]
#[non_exhaustive]
pub enum Level {
    /// Rated under 1.5: hidden singles in boxes.
    Easy,
    /// Under 2.5: any single, and the patterns that place a digit at once.
    Medium,
    /// Under 5.0: pencil marks, with subsets, fish, wings and unique rectangles.
    Hard,
    /// Under 7.5: chains.
    Diabolical,
    /// Beyond single chains.
    Extreme,
}

impl Level {
    /// The levels, easiest first.
    pub const ALL: [Level; 5] =
        [Level::Easy, Level::Medium, Level::Hard, Level::Diabolical, Level::Extreme];

    /// The level's name, in lower case.
    pub const fn name(self) -> &'static str {
        match self {
            Level::Easy => "easy",
            Level::Medium => "medium",
            Level::Hard => "hard",
            Level::Diabolical => "diabolical",
            Level::Extreme => "extreme",
        }
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// The text is not a [`Level`].
#[derive(Clone, Copy, PartialEq, Eq, Debug, thiserror::Error)]
#[error("a level is easy, medium, hard, diabolical or extreme")]
#[non_exhaustive]
pub struct ParseLevelError;

/// Reads a level's name, in either case.
impl FromStr for Level {
    type Err = ParseLevelError;

    fn from_str(text: &str) -> Result<Level, ParseLevelError> {
        let is_named = |level: &Level| level.name().eq_ignore_ascii_case(text);
        Level::ALL.into_iter().find(is_named).ok_or(ParseLevelError)
    }
}
