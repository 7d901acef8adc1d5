//! Listing solutions.

use std::ops::ControlFlow;

use num_bigint::BigUint;
use rayon::iter::ParallelIterator;

use crate::board::{Grid, Puzzle};
use crate::chain::{self, Gait};
pub use crate::chain::{Dance, Move, Solutions};
use crate::count::Shard;
use crate::index::Slice;
use crate::progress::{Cancelled, Progress, Watcher, unwatched};

impl Puzzle {
    /// The solutions in lexicographic order, found lazily by the chain of generators.
    ///
    /// ```
    /// let first = celldance::Puzzle::BLANK.solutions().next().unwrap();
    /// assert!(first.to_string().starts_with("123456789456789123789123456"));
    /// ```
    pub fn solutions(&self) -> Solutions {
        chain::solutions(self)
    }

    /// The solutions as a rayon iterator, split on the first branch and deeper. Collecting it gives
    /// them in lexicographic order.
    pub fn par_solutions(&self) -> impl ParallelIterator<Item = Grid> + use<> {
        chain::par_solutions(self)
    }

    /// Starts to describe a listing that streams some or all of the solutions from every thread.
    pub fn listing(&self) -> Listing {
        Listing { puzzle: *self, gait: Gait::Ordered, slice: Slice::default() }
    }

    /// The moves of the chain as it lists the solutions, with propagation and look-ahead.
    pub fn dance(&self) -> Dance {
        chain::pruned_dance(self)
    }

    /// The moves of the bare chain: a generator for every open cell, and nothing deduced.
    ///
    /// ```
    /// use celldance::{Move, Puzzle};
    ///
    /// let Some(Move::Forward(cell, digit)) = Puzzle::BLANK.plain_dance().next() else { panic!() };
    /// assert_eq!(format!("{cell}={digit}"), "r1c1=1");
    /// ```
    pub fn plain_dance(&self) -> Dance {
        chain::plain_dance(self)
    }
}

/// Which solutions to list, and how. [`Puzzle::listing`] makes one.
///
/// In whatever order they are called, [`shard`](Listing::shard) picks a slice,
/// [`after`](Listing::after) and then [`skip`](Listing::skip) move its start, and
/// [`limit`](Listing::limit) cuts it.
///
/// ```
/// use std::ops::ControlFlow;
///
/// let mut grids = Vec::new();
/// celldance::Puzzle::BLANK.listing().skip(10u128.pow(21)).limit(3u8).for_each_batch(|batch| {
///     grids.extend_from_slice(batch);
///     ControlFlow::Continue(())
/// });
/// assert!(grids.len() == 3 && grids.is_sorted());
/// ```
#[derive(Clone, Debug)]
#[must_use = "nothing is listed before `for_each_batch`"]
pub struct Listing {
    puzzle: Puzzle,
    gait: Gait,
    slice: Slice,
}

/// What a [`Listing`] did.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
#[non_exhaustive]
pub struct Listed {
    /// How many solutions it gave.
    pub solutions: u64,
    /// How many times a cell's generator was resumed.
    pub resumes: u64,
    /// How many threads it could use.
    pub threads: usize,
}

impl Listing {
    /// Keeps one of several consecutive slices, whose lengths differ by at most one.
    pub fn shard(mut self, shard: Shard) -> Listing {
        self.slice.shard = Some(shard);
        self
    }

    /// Keeps only the solutions that sort after `grid`, which need not be one of them.
    pub fn after(mut self, grid: Grid) -> Listing {
        self.slice.after = Some(grid);
        self
    }

    /// Passes over this many solutions, without visiting them.
    pub fn skip(mut self, solutions: impl Into<BigUint>) -> Listing {
        self.slice.skip = solutions.into();
        self
    }

    /// Stops after this many solutions.
    pub fn limit(mut self, solutions: impl Into<BigUint>) -> Listing {
        self.slice.limit = Some(solutions.into());
        self
    }

    /// Runs the bare chain on one thread: the same solutions in the same order, far more slowly.
    pub fn plain(self) -> Listing {
        Listing { gait: Gait::Plain, ..self }
    }

    /// Frees the order, for speed. It is kept all the same by a plain listing, and by one with a
    /// shard, a skip or a grid to come after.
    pub fn any_order(self) -> Listing {
        if self.gait == Gait::Plain { self } else { Listing { gait: Gait::Unordered, ..self } }
    }

    /// Gives the solutions to `visit`, a batch at a time, until it breaks or they run out.
    ///
    /// `visit` runs on this thread while rayon's workers search a bounded way ahead. When solutions
    /// are scarce it is given empty batches, so that it can flush its output or stop.
    pub fn for_each_batch(&self, visit: impl FnMut(&[Grid]) -> ControlFlow<()>) -> Listed {
        unwatched(|watcher| self.for_each_batch_with(visit, watcher.0))
    }

    /// [`Listing::for_each_batch`], with progress reports from the counts that find the start of a
    /// shard or the end of a skip. They can cancel it.
    pub fn for_each_batch_with(
        &self,
        mut visit: impl FnMut(&[Grid]) -> ControlFlow<()>,
        progress: impl Fn(Progress) -> ControlFlow<()> + Sync,
    ) -> Result<Listed, Cancelled> {
        let Some((start, length)) = self.slice.locate(&self.puzzle, Watcher(&progress))? else {
            return Ok(Listed { solutions: 0, resumes: 0, threads: 1 });
        };
        let needs_order = self.gait == Gait::Unordered && self.slice.needs_order();
        let gait = if needs_order { Gait::Ordered } else { self.gait };
        let mut solutions = 0;
        let (resumes, threads) = chain::list(&self.puzzle, start, gait, &mut |grids| {
            let grids = &grids[..(length - solutions).min(grids.len() as u64) as usize];
            solutions += grids.len() as u64;
            visit(grids)?;
            if solutions < length { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        Ok(Listed { solutions, resumes, threads })
    }
}
