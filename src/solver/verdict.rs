//! None, one or many.

use crate::board::Grid;

/// Whether a puzzle has no solution, one or several.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Verdict {
    /// There is no solution.
    None,
    /// This is the only solution.
    Unique(Grid),
    /// This is one of several solutions: the same on every machine, but not in every version.
    Multiple(Grid),
}

impl Verdict {
    /// A solution, if there is any.
    #[inline]
    pub fn solution(&self) -> Option<&Grid> {
        match self {
            Verdict::None => None,
            Verdict::Unique(grid) | Verdict::Multiple(grid) => Some(grid),
        }
    }

    /// Takes in one more solution, and tells whether that settles the verdict.
    #[inline(always)]
    pub(super) fn add(&mut self, solution: Grid) -> bool {
        *self = match *self {
            Verdict::None => Verdict::Unique(solution),
            Verdict::Unique(first) | Verdict::Multiple(first) => Verdict::Multiple(first),
        };
        matches!(self, Verdict::Multiple(_))
    }
}
