//! The chain as an iterator.

use std::fmt;
use std::iter::FusedIterator;

use super::board::Board;
use super::rules::SudokuRules;
use super::shortcuts::WithShortcuts;
use crate::board::Grid;
use crate::chain::Chain;

/// A puzzle's solutions in lexicographic order, found lazily.
///
/// The search stands still until the solutions in hand are used up. One step of it may find several
/// thousand, where a shortcut finishes a part of the board.
///
/// The generators inside share their board through an `Rc`, so this iterator is not `Send`. A
/// [`Cursor`](crate::Cursor) is, and [`par_solutions`](crate::Puzzle::par_solutions) uses every
/// thread.
#[must_use = "the search goes only as far as it is read"]
pub struct Solutions(Box<dyn AnyChain>);

/// A chain, whatever its board.
trait AnyChain: Iterator<Item = Grid> {
    fn resumes(&self) -> u64;
}

impl<B: Board> AnyChain for Chain<'static, WithShortcuts<B, Grid>> {
    fn resumes(&self) -> u64 {
        Chain::resumes(self)
    }
}

impl Solutions {
    pub(crate) fn new<B: Board>(board: B) -> Solutions {
        Solutions(Box::new(Chain::new(WithShortcuts::<B, Grid>::loaded(board))))
    }

    /// How many times a cell's generator has been resumed so far.
    pub fn resumes(&self) -> u64 {
        self.0.resumes()
    }
}

impl Iterator for Solutions {
    type Item = Grid;

    #[inline]
    fn next(&mut self) -> Option<Grid> {
        self.0.next()
    }
}

impl FusedIterator for Solutions {}

impl fmt::Debug for Solutions {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solutions").field("resumes", &self.resumes()).finish_non_exhaustive()
    }
}
