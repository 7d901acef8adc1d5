//! Sudoku Explainer's scale, and the five levels that divide it.

use std::fmt;
use std::str::FromStr;

/// A rating on the scale of Sudoku Explainer 1.2.1. It prints as `4.2`, or as `7.5+` for anything
/// above 7.4.
///
/// ```
/// use celldance::{Level, SeRating};
///
/// let rating: SeRating = "4.2".parse()?;
/// assert_eq!((rating.tenths(), rating.level()), (42, Level::Hard));
/// assert_eq!("9.1".parse(), Ok(SeRating::BEYOND));
/// # Ok::<(), celldance::ParseSeRatingError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Default)]
pub struct SeRating(u8);

impl SeRating {
    /// `7.5+`: harder than the named techniques reach.
    pub const BEYOND: SeRating = SeRating(75);

    /// The rating times ten. That of [`SeRating::BEYOND`] is 75.
    pub const fn tenths(self) -> u8 {
        self.0
    }

    /// The level that the rating falls in.
    pub const fn level(self) -> Level {
        match self.0 {
            ..15 => Level::Easy,
            15..25 => Level::Medium,
            25..50 => Level::Hard,
            50..75 => Level::Diabolical,
            75.. => Level::Extreme,
        }
    }

    pub(super) const fn from_tenths(tenths: usize) -> SeRating {
        if tenths < 75 { SeRating(tenths as u8) } else { SeRating::BEYOND }
    }

    pub(super) const fn plus(self, tenths: usize) -> SeRating {
        SeRating::from_tenths(self.0 as usize + tenths)
    }
}

impl fmt::Display for SeRating {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let plus = if *self == SeRating::BEYOND { "+" } else { "" };
        f.pad(&format!("{}.{}{plus}", self.0 / 10, self.0 % 10))
    }
}

impl fmt::Debug for SeRating {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// The text is not an [`SeRating`].
#[derive(Clone, Copy, PartialEq, Eq, Debug, thiserror::Error)]
#[error("a rating has one decimal place, like 4.2, or is 7.5+")]
#[non_exhaustive]
pub struct ParseSeRatingError;

/// Reads `4.2` or `7.5+`. Any number above 7.4 is [`SeRating::BEYOND`].
impl FromStr for SeRating {
    type Err = ParseSeRatingError;

    fn from_str(text: &str) -> Result<SeRating, ParseSeRatingError> {
        match text.as_bytes() {
            b"7.5+" | [b'1'..=b'9', b'0'..=b'9', b'.', b'0'..=b'9'] => Ok(SeRating::BEYOND),
            [units @ b'0'..=b'9', b'.', tenths @ b'0'..=b'9'] => {
                Ok(SeRating::from_tenths(usize::from((units - b'0') * 10 + (tenths - b'0'))))
            }
            _ => Err(ParseSeRatingError),
        }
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
