//! An iterator that can change threads, because it keeps pieces of the puzzle and no chain.

use std::fmt;
use std::iter::FusedIterator;
use std::ops::ControlFlow;
use std::panic::RefUnwindSafe;
use std::sync::Arc;

use super::board::Board;
use super::lister::Lister;
use super::piece::{Start, starting};
use super::rules::PrunedRules;
use super::shortcuts::WithShortcuts;
use super::stream::Mode;
use crate::board::Grid;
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
    /// What is left to search, if anything.
    rest: Option<Arc<dyn RestOfSearch>>,
    /// The solutions found ahead, the next one last.
    found: Vec<Grid>,
    given_out: u64,
    limit: u64,
}

impl Cursor {
    /// Gives at most `limit` solutions, from `start` on.
    pub(crate) fn new<B: Board>(board: B, start: Start, limit: u64, mode: Mode) -> Cursor {
        let pieces = starting(board, start);
        let rest: Arc<dyn RestOfSearch> = match mode {
            Mode::Plain | Mode::Chain => Arc::new(PiecesLeft::<B::ChainOnly<Grid>>(pieces)),
            Mode::Ordered | Mode::Unordered => {
                Arc::new(PiecesLeft::<WithShortcuts<B, Grid>>(pieces))
            }
        };
        Cursor { rest: Some(rest), found: Vec::new(), given_out: 0, limit }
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
        if let Some(rest) = self.rest.take_if(|_| self.found.is_empty()) {
            let wanted = self.given_out.clamp(1, LARGEST_REFILL).min(self.limit - self.given_out);
            let mut reported = Ok(());
            self.rest = rest.search(&mut self.found, wanted as usize, &mut || {
                reported = Watcher(&progress).report(self.given_out as f64, None);
                reported.is_ok()
            });
            self.found.reverse();
            reported?;
        }
        self.given_out += u64::from(!self.found.is_empty());
        Ok(self.found.pop())
    }
}

/// The rest of a search, whatever its board.
trait RestOfSearch: Send + Sync + RefUnwindSafe {
    /// Looks for `wanted` solutions, until it has some or may not `go_on`. Returns what is left.
    fn search(
        &self,
        found: &mut Vec<Grid>,
        wanted: usize,
        go_on: &mut dyn FnMut() -> bool,
    ) -> Option<Arc<dyn RestOfSearch>>;
}

/// The earliest is last.
struct PiecesLeft<R: PrunedRules>(Vec<R::Board>);

impl<R: PrunedRules<Solution = Grid>> RestOfSearch for PiecesLeft<R> {
    fn search(
        &self,
        found: &mut Vec<Grid>,
        wanted: usize,
        go_on: &mut dyn FnMut() -> bool,
    ) -> Option<Arc<dyn RestOfSearch>> {
        let mut lister = Lister::<R>::new(self.0.clone());
        loop {
            lister.gather(found, wanted);
            let is_stopped = !go_on();
            if lister.is_finished() {
                return None;
            }
            if is_stopped || !found.is_empty() {
                return Some(Arc::new(PiecesLeft::<R>(lister.take_rest())));
            }
        }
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
