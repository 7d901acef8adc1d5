//! The rungs of the ladder, a puzzle's place on it, and the options that change it.

use std::fmt;
use std::str::FromStr;

use super::rule::{ANY_SIZE, LadderRule};

/// How much deduction a puzzle needs: one of five rules, alone or inside one assumption.
///
/// Each rule includes those before it. [`Rung::L1Singles`] starts again from singles, so a lower
/// rung need not mean an easier puzzle. Rungs print as `two-line` or `l1-pairs`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Debug)]
pub enum Rung {
    /// Placing a line's last candidate.
    Singles,
    /// Every pattern of one or two lines.
    TwoLine,
    /// The permutations of one digit, row, column or box.
    Planes,
    /// The permutations of two planes of the same kind.
    Pairs,
    /// The permutations of three digits.
    Triples,
    /// One assumption at a time, refuted by singles.
    L1Singles,
    /// One assumption at a time, refuted by patterns of one or two lines.
    L1TwoLine,
    /// One assumption at a time, refuted by single planes.
    L1Planes,
    /// One assumption at a time, refuted by pairs of planes.
    L1Pairs,
    /// One assumption at a time, refuted by triples of digits.
    L1Triples,
}

impl Rung {
    /// The ten rungs, lowest first.
    pub const ALL: [Rung; 10] = {
        use Rung::*;
        [
            Singles, TwoLine, Planes, Pairs, Triples, L1Singles, L1TwoLine, L1Planes, L1Pairs,
            L1Triples,
        ]
    };

    /// Whether the rung may assume a candidate.
    pub fn is_level_one(self) -> bool {
        self >= Rung::L1Singles
    }

    pub(super) fn rule(self) -> LadderRule {
        LadderRule::ALL[self as usize % 5]
    }
}

impl fmt::Display for Rung {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let level = if self.is_level_one() { "l1-" } else { "" };
        let rule = ["singles", "two-line", "planes", "pairs", "triples"][self.rule() as usize];
        f.pad(&format!("{level}{rule}"))
    }
}

/// The text is not a [`Rung`].
#[derive(Clone, Copy, PartialEq, Eq, Debug, thiserror::Error)]
#[error("a rung is singles, two-line, planes, pairs or triples, or one of those after l1-")]
#[non_exhaustive]
pub struct ParseRungError;

/// Reads what a rung prints as, in either case.
impl FromStr for Rung {
    type Err = ParseRungError;

    fn from_str(text: &str) -> Result<Rung, ParseRungError> {
        printing_as(text, Rung::ALL).ok_or(ParseRungError)
    }
}

/// The first of the `values` that prints as `text`, in either case.
fn printing_as<T: fmt::Display>(text: &str, values: impl IntoIterator<Item = T>) -> Option<T> {
    values.into_iter().find(|value| value.to_string().eq_ignore_ascii_case(text))
}

/// A puzzle's place on the ladder. It prints as its rung, `beyond`, `none` or `multiple`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Debug)]
pub enum Rating {
    /// The lowest rung that solves the puzzle.
    Rung(Rung),
    /// The puzzle has one solution, which no rung reaches.
    Beyond,
    /// The puzzle has no solution.
    None,
    /// The puzzle has several solutions.
    Multiple,
}

impl Rating {
    /// The rung, if the puzzle has one.
    pub fn rung(self) -> Option<Rung> {
        match self {
            Rating::Rung(rung) => Some(rung),
            _ => None,
        }
    }
}

impl fmt::Display for Rating {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Rating::Rung(rung) => rung.fmt(f),
            Rating::Beyond => f.pad("beyond"),
            Rating::None => f.pad("none"),
            Rating::Multiple => f.pad("multiple"),
        }
    }
}

/// The text is not a [`Rating`].
#[derive(Clone, Copy, PartialEq, Eq, Debug, thiserror::Error)]
#[error("a rating is a rung such as two-line or l1-pairs, or beyond, none or multiple")]
#[non_exhaustive]
pub struct ParseRatingError;

/// Reads what a rating prints as, in either case.
impl FromStr for Rating {
    type Err = ParseRatingError;

    fn from_str(text: &str) -> Result<Rating, ParseRatingError> {
        let rungs = Rung::ALL.into_iter().map(Rating::Rung);
        let all = rungs.chain([Rating::Beyond, Rating::None, Rating::Multiple]);
        printing_as(text, all).ok_or(ParseRatingError)
    }
}

impl From<Rung> for Rating {
    fn from(rung: Rung) -> Rating {
        Rating::Rung(rung)
    }
}

/// Which deductions a rating or a proof may use. The default is the ten rungs as they are defined.
///
/// ```
/// let six_lines = celldance::Ladder::new().level_one(true).max_size(6).all_triples(true);
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
#[must_use]
pub struct Ladder {
    pub(super) level_one: bool,
    pub(super) max_size: usize,
    pub(super) all_triples: bool,
}

impl Ladder {
    /// All ten rungs, with patterns of any size.
    pub const fn new() -> Ladder {
        Ladder { level_one: false, max_size: ANY_SIZE, all_triples: false }
    }

    /// Whether to try only the five rungs that may assume a candidate.
    pub const fn level_one(self, level_one: bool) -> Ladder {
        Ladder { level_one, ..self }
    }

    /// Uses no pattern of more than this many lines. With 0, only singles are left.
    pub const fn max_size(self, lines: usize) -> Ladder {
        // There are only so many lines, and having no limit is much quicker.
        Ladder { max_size: if lines >= 324 { ANY_SIZE } else { lines }, ..self }
    }

    /// Whether the triples include those of rows, of columns and of boxes, besides digits.
    pub const fn all_triples(self, all_triples: bool) -> Ladder {
        Ladder { all_triples, ..self }
    }
}

impl Default for Ladder {
    fn default() -> Ladder {
        Ladder::new()
    }
}

#[cfg(feature = "serde")]
crate::board::as_text::serde_as_text!(Rung, Rating);
