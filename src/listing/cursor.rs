//! An iterator that can change threads, because it keeps pieces of the puzzle and no chain.

use std::fmt;
use std::iter::FusedIterator;
use std::ops::ControlFlow;

use super::lister::Lister;
use super::piece::{Piece, Start};
use super::pruned::Shortcuts;
use super::stream::Mode;

use crate::board::{Grid, Puzzle};
use crate::progress::{Cancelled, Progress, Watcher, unwatched};

/// Each refill builds a chain, and this many solutions repay that.
const LARGEST_REFILL: u64 = 4096;

/// Solutions in lexicographic order, from any index or grid. [`Listing::cursor`] makes one.
///
/// Unlike [`Solutions`](crate::Solutions) it is `Send`, `Sync` and `Clone`. It works on the thread
/// that reads it, and finds a few solutions ahead: no more than it has given so far, or than one
/// step of the chain completes.
///
/// [`Listing::cursor`]: crate::Listing::cursor
#[derive(Clone)]
#[must_use = "the search goes only as far as it is read"]
pub struct Cursor {
    shortcuts: Shortcuts,
    /// What is left to search, the earliest last.
    pieces: Vec<Piece>,
    /// The solutions found ahead, the next one last.
    found: Vec<Grid>,
    given_out: u64,
    limit: u64,
}

impl Cursor {
    /// Gives at most `limit` solutions, from `start` on.
    pub(crate) fn new(puzzle: &Puzzle, start: Start, limit: u64, mode: Mode) -> Cursor {
        let pieces = Piece::whole(puzzle).starting(start);
        let shortcuts = mode.shortcuts();
        Cursor { shortcuts, pieces, found: Vec::new(), given_out: 0, limit }
    }

    /// [`Iterator::next`], with progress reports while it searches. After they cancel it, the next
    /// call takes up the search again.
    pub fn next_with(
        &mut self,
        progress: impl Fn(Progress) -> ControlFlow<()> + Sync,
    ) -> Result<Option<Grid>, Cancelled> {
        if self.given_out == self.limit {
            return Ok(None);
        }
        if self.found.is_empty() && !self.pieces.is_empty() {
            self.refill(Watcher(&progress))?;
        }
        self.given_out += u64::from(!self.found.is_empty());
        Ok(self.found.pop())
    }

    fn refill(&mut self, watcher: Watcher<'_>) -> Result<(), Cancelled> {
        let wanted = self.given_out.clamp(1, LARGEST_REFILL).min(self.limit - self.given_out);
        let mut lister = Lister::pruned(self.shortcuts, std::mem::take(&mut self.pieces));
        let mut outcome = Ok(());
        while self.found.is_empty() && !lister.is_finished() && outcome.is_ok() {
            lister.gather(&mut self.found, wanted as usize);
            outcome = watcher.report(self.given_out as f64, None);
        }
        self.found.reverse();
        self.pieces = lister.into_rest();
        outcome
    }
}

impl Iterator for Cursor {
    type Item = Grid;

    fn next(&mut self) -> Option<Grid> {
        unwatched(|watcher| self.next_with(watcher.0))
    }
}

impl FusedIterator for Cursor {}

impl fmt::Debug for Cursor {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Cursor").field("given_out", &self.given_out).finish_non_exhaustive()
    }
}
