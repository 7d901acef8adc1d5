//! A digit in a cell.

use std::fmt;
use std::str::FromStr;

use super::{Cell, Digit};

/// A digit in a cell, written `r4c5n7`. There are 729.
///
/// ```
/// use celldance::Candidate;
///
/// let candidate: Candidate = "r4c5n7".parse()?;
/// assert_eq!(candidate.cell().to_string(), "r4c5");
/// assert_eq!(candidate.digit().get(), 7);
/// # Ok::<(), celldance::ParseCandidateError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Candidate(u16);

impl Candidate {
    /// The candidate that puts `digit` in `cell`.
    #[inline]
    pub const fn new(cell: Cell, digit: Digit) -> Candidate {
        Candidate::from_index(cell.index() * 9 + digit.index())
    }

    /// The candidate's cell.
    #[inline]
    pub const fn cell(self) -> Cell {
        Cell::from_index(self.index() / 9)
    }

    /// The candidate's digit.
    #[inline]
    pub const fn digit(self) -> Digit {
        Digit::from_index(self.index() % 9)
    }

    /// Whether the two differ and share a cell, or a digit and a house, so that no solution has
    /// both.
    pub fn is_linked_to(self, other: Candidate) -> bool {
        match self.digit() == other.digit() {
            true => self.cell().peers().contains(other.cell()),
            false => self.cell() == other.cell(),
        }
    }

    #[inline]
    pub(crate) const fn from_index(index: usize) -> Candidate {
        debug_assert!(index < 729);
        Candidate(index as u16)
    }

    #[inline]
    pub(crate) const fn index(self) -> usize {
        self.0 as usize
    }
}

/// The text is not a [`Candidate`].
#[derive(Clone, Copy, PartialEq, Eq, Debug, thiserror::Error)]
#[error("a candidate is a row, a column and a digit, each from 1 to 9, written like r4c5n7")]
#[non_exhaustive]
pub struct ParseCandidateError;

/// Reads `r4c5n7`, in either case. Players' `r4c5=7` and `r4c5<>7` are understood too.
impl FromStr for Candidate {
    type Err = ParseCandidateError;

    fn from_str(text: &str) -> Result<Candidate, ParseCandidateError> {
        let index = |symbol| Digit::from_ascii(symbol).map(Digit::index);
        let parse = || match *text.to_ascii_lowercase().as_bytes() {
            [b'r', row, b'c', column, b'n' | b'=', digit]
            | [b'r', row, b'c', column, b'<', b'>', digit] => {
                Some(index(row)? * 81 + index(column)? * 9 + index(digit)?)
            }
            _ => None,
        };
        parse().map(Candidate::from_index).ok_or(ParseCandidateError)
    }
}

impl fmt::Display for Candidate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}n{}", self.cell(), self.digit())
    }
}

impl fmt::Debug for Candidate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
