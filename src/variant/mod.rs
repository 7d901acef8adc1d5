//! Variant Sudoku as values: a puzzle, and the rules that a setter adds to it.
//!
//! Nothing here searches. Read in this order:
//!
//! | Module | Holds |
//! |---|---|
//! | `kind` | The names that setters know, and what each takes |
//! | `rule`, `rules` | One well-formed rule, and all those of a puzzle |
//! | `spelling` | The text form of a rule |
//! | `geometry` | The cells and pairs of cells that a rule speaks of without listing them |
//! | `definition` | Whether a full grid keeps a rule, written straight from its definition |

mod definition;
mod error;
pub(crate) mod geometry;
mod kind;
mod rule;
mod rules;
mod spelling;

use std::fmt;

pub(crate) use error::quoted;
pub use error::{HasRules, RuleError};
pub use kind::RuleKind;
pub use rule::Rule;
pub use rules::Rules;

use crate::board::{Cell, Grid, Puzzle};

/// A puzzle and its rules. With no rules it is a classic puzzle.
///
/// It prints as the puzzle's cells and then, if it has any, `rules:` and its [`Rules`].
///
/// ```
/// use celldance::{Puzzle, Variant};
///
/// let variant = Variant::new(Puzzle::BLANK, "anti-knight; cage 15 r1c1 r1c2".parse()?);
/// assert!(variant.to_string().ends_with(". rules: anti-knight; cage 15 r1c1 r1c2"));
/// assert!(variant.classic().is_err());
/// # Ok::<(), celldance::RuleError>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash, Default, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Variant {
    puzzle: Puzzle,
    rules: Rules,
}

impl Variant {
    /// The givens or pencil marks of `puzzle`, under these rules.
    pub fn new(puzzle: Puzzle, rules: Rules) -> Variant {
        Variant { puzzle, rules }
    }

    /// The rules, beyond those of classic Sudoku.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// The same puzzle as a [`Puzzle`], which it is only if it has no rules.
    pub fn classic(&self) -> Result<&Puzzle, HasRules> {
        self.rules.refuse().map(|()| &self.puzzle)
    }

    /// The givens or pencil marks alone, to show or to edit. They have other solutions than the
    /// variant has.
    pub fn without_rules(&self) -> &Puzzle {
        &self.puzzle
    }

    /// Whether `grid` is a solution: it keeps the givens or pencil marks, and every rule.
    pub fn is_solved_by(&self, grid: &Grid) -> bool {
        Cell::all().all(|cell| self.puzzle.marks(cell).contains(grid.digit(cell)))
            && (grid.is_valid() || !self.rules.keeps_boxes())
            && self.rules.first_broken(&|cell| grid.digit(cell)).is_none()
    }

    /// The first two cells that share a given and a row, a column or a box, unless the rules do
    /// away with boxes. [`Rules::broken_by`] tells of the other rules.
    pub fn clash(&self) -> Option<(Cell, Cell)> {
        if self.rules.keeps_boxes() { self.puzzle.clash() } else { self.puzzle.clash_in_a_line() }
    }

    /// A classic puzzle with the same solutions, if the rules say no more than pencil marks can.
    pub(crate) fn to_marks(&self) -> Option<Puzzle> {
        self.rules.iter().try_fold(self.puzzle, |puzzle, rule| {
            let digits = rule.parity()?;
            let narrow =
                |puzzle: Puzzle, &cell| puzzle.with_marks(cell, puzzle.marks(cell) & digits);
            Some(rule.cells().iter().fold(puzzle, narrow))
        })
    }
}

impl From<Puzzle> for Variant {
    fn from(puzzle: Puzzle) -> Variant {
        Variant { puzzle, rules: Rules::CLASSIC }
    }
}

impl From<&Puzzle> for Variant {
    fn from(puzzle: &Puzzle) -> Variant {
        Variant::from(*puzzle)
    }
}

impl From<&Variant> for Variant {
    fn from(variant: &Variant) -> Variant {
        variant.clone()
    }
}

impl fmt::Display for Variant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.rules.is_empty() {
            true => self.puzzle.fmt(f),
            false => write!(f, "{} rules: {}", self.puzzle, self.rules),
        }
    }
}

#[cfg(feature = "serde")]
crate::board::as_text::serde_as_text!(Rule, RuleKind, Rules);
