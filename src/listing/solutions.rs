//! The chain as an iterator.

use std::fmt;
use std::iter::FusedIterator;

use super::lister::Lister;
use super::piece::Piece;
use super::pruned::{Pruned, Shortcuts};
use crate::board::{Grid, Puzzle};

/// A puzzle's solutions in lexicographic order, each found only when it is asked for.
///
/// The generators inside share their board through an `Rc`, so this iterator is not `Send`. A
/// [`Cursor`](crate::Cursor) is, and [`par_solutions`](crate::Puzzle::par_solutions) uses every
/// thread.
#[must_use = "the search goes only as far as it is read"]
pub struct Solutions {
    lister: Lister<Pruned<Grid>>,
    /// One step may complete several solutions.
    found: Vec<Grid>,
    given_out: usize,
}

pub(crate) fn solutions(puzzle: &Puzzle) -> Solutions {
    Solutions::new(Piece::whole(puzzle))
}

impl Solutions {
    pub(super) fn new(piece: Piece) -> Solutions {
        let lister = Lister::pruned(Shortcuts::Sorted, vec![piece]);
        Solutions { lister, found: Vec::new(), given_out: 0 }
    }

    /// How many times a cell's generator has been resumed so far.
    pub fn resumes(&self) -> u64 {
        self.lister.resumes()
    }

    fn refill(&mut self) {
        self.found.clear();
        self.given_out = 0;
        while self.found.is_empty() && !self.lister.is_finished() {
            self.lister.gather(&mut self.found, 1);
        }
    }
}

impl Iterator for Solutions {
    type Item = Grid;

    #[inline]
    fn next(&mut self) -> Option<Grid> {
        if self.given_out >= self.found.len() {
            self.refill();
        }
        self.given_out += 1;
        self.found.get(self.given_out - 1).copied()
    }
}

impl FusedIterator for Solutions {}

impl fmt::Debug for Solutions {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solutions").field("resumes", &self.resumes()).finish_non_exhaustive()
    }
}
