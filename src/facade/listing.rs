//! Listing solutions.

use std::ops::ControlFlow;

use num_bigint::BigUint;
use rayon::iter::ParallelIterator;

use crate::board::{Grid, Puzzle};
use crate::count::Shard;
use crate::index::Stretch;
use crate::listing::{
    self, Classic, Cursor, Dance, Mode, Ruled, SolutionForm, Solutions, Start, Visit,
};
use crate::progress::{Cancelled, Progress, Watcher, unwatched};
use crate::variant::Variant;
use crate::variant_count::VariantCounter;

impl Puzzle {
    /// The solutions in lexicographic order, found lazily by the chain of generators.
    ///
    /// ```
    /// let first = celldance::Puzzle::BLANK.solutions().next().unwrap();
    /// assert!(first.to_string().starts_with("123456789456789123789123456"));
    /// ```
    pub fn solutions(&self) -> Solutions {
        listing::solutions(self)
    }

    /// The solutions as a rayon iterator, split on the first branch and deeper. Collecting it gives
    /// them in lexicographic order.
    pub fn par_solutions(&self) -> impl ParallelIterator<Item = Grid> + use<> {
        listing::par_solutions(Classic::from(self))
    }

    /// Starts to describe a listing that streams some or all of the solutions from every thread.
    pub fn listing(&self) -> Listing {
        Listing::of((*self).into())
    }

    /// The moves of the chain as it lists the solutions, with propagation and look-ahead.
    pub fn dance(&self) -> Dance {
        Dance::new(Classic::from(self), false)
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
        Dance::new(Classic::from(self), true)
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
#[must_use = "nothing is listed before `for_each_batch` or `cursor`"]
pub struct Listing {
    variant: Variant,
    mode: Mode,
    stretch: Stretch,
}

/// What a [`Listing`] did.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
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
    pub(super) fn of(variant: Variant) -> Listing {
        Listing { variant, mode: Mode::Ordered, stretch: Stretch::default() }
    }

    /// Keeps one of several consecutive slices, whose lengths differ by at most one.
    pub fn shard(mut self, shard: Shard) -> Listing {
        self.stretch.shard = Some(shard);
        self
    }

    /// Keeps only the solutions that sort after `grid`, which need not be one of them.
    pub fn after(mut self, grid: Grid) -> Listing {
        self.stretch.after = Some(grid);
        self
    }

    /// Passes over this many solutions, without visiting them.
    pub fn skip(mut self, solutions: impl Into<BigUint>) -> Listing {
        self.stretch.skip = solutions.into();
        self
    }

    /// Stops after this many solutions.
    pub fn limit(mut self, solutions: impl Into<BigUint>) -> Listing {
        self.stretch.limit = Some(solutions.into());
        self
    }

    /// Runs the bare chain on one thread: the same solutions in the same order, far more slowly.
    pub fn plain(self) -> Listing {
        Listing { mode: Mode::Plain, ..self }
    }

    /// Has every choice made by a cell's generator, with no band or subtree finished for it: the
    /// same solutions in the same order. Unlike a [plain](Listing::plain) listing, which overrides
    /// this, it prunes dead digits, uses every thread and never stalls.
    pub fn chain_only(self) -> Listing {
        if self.mode == Mode::Plain { self } else { Listing { mode: Mode::Chain, ..self } }
    }

    /// Frees the order, for speed. It is kept all the same by a plain or chain-only listing, and by
    /// one with a shard, a skip or a grid to come after.
    pub fn any_order(self) -> Listing {
        if self.mode == Mode::Ordered { Listing { mode: Mode::Unordered, ..self } } else { self }
    }

    /// The solutions as an iterator that is `Send`. It is always in order, and always prunes.
    ///
    /// ```
    /// let mut cursor = celldance::Puzzle::BLANK.listing().skip(1_000u32).cursor();
    /// let grid = std::thread::spawn(move || cursor.next()).join().unwrap();
    /// assert_eq!(grid, celldance::Puzzle::BLANK.solutions().nth(1_000));
    /// ```
    pub fn cursor(&self) -> Cursor {
        unwatched(|watcher| self.open_cursor(watcher))
    }

    /// [`Listing::cursor`], with progress reports from the counts that find the start of a shard or
    /// the end of a skip. They can cancel it.
    pub fn cursor_with(
        &self,
        progress: impl Fn(Progress) -> ControlFlow<()> + Sync,
    ) -> Result<Cursor, Cancelled> {
        self.open_cursor(Watcher(&progress))
    }

    /// Gives the solutions to `visit`, a batch at a time, until it breaks or they run out.
    ///
    /// `visit` runs on this thread while rayon's workers search a bounded way ahead. When solutions
    /// are scarce it is given empty batches, so that it can flush its output or stop. This thread
    /// runs no other rayon job meanwhile, so it may hold a lock that other jobs want.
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
        self.list_grids(&mut visit, Watcher(&progress))
    }

    /// [`Listing::for_each_batch_with`] for a reader that prints: each solution comes as its 81
    /// digits and a line feed, so a flattened batch can be written as it is.
    pub fn for_each_line_batch_with(
        &self,
        mut visit: impl FnMut(&[[u8; 82]]) -> ControlFlow<()>,
        progress: impl Fn(Progress) -> ControlFlow<()> + Sync,
    ) -> Result<Listed, Cancelled> {
        self.list_lines(&mut visit, Watcher(&progress))
    }

    // These three are not generic, so the engine is compiled here and not in each caller's crate.

    fn open_cursor(&self, watcher: Watcher<'_>) -> Result<Cursor, Cancelled> {
        let (start, length) = self.locate(watcher)?.unwrap_or((Start::First, 0));
        Ok(match self.variant.to_marks() {
            Some(puzzle) => Cursor::new(Classic::from(&puzzle), start, length, self.mode),
            None => Cursor::new(Ruled::new(&self.variant), start, length, self.mode),
        })
    }

    fn list_grids(
        &self,
        visit: Visit<'_, Grid>,
        watcher: Watcher<'_>,
    ) -> Result<Listed, Cancelled> {
        self.list(visit, watcher)
    }

    fn list_lines(
        &self,
        visit: Visit<'_, [u8; 82]>,
        watcher: Watcher<'_>,
    ) -> Result<Listed, Cancelled> {
        self.list(visit, watcher)
    }

    fn list<T: SolutionForm>(
        &self,
        visit: Visit<'_, T>,
        watcher: Watcher<'_>,
    ) -> Result<Listed, Cancelled> {
        let Some((start, length)) = self.locate(watcher)? else {
            return Ok(Listed { solutions: 0, resumes: 0, threads: 1 });
        };
        let needs_order = self.mode == Mode::Unordered && self.stretch.needs_order();
        let mode = if needs_order { Mode::Ordered } else { self.mode };
        let mut solutions = 0;
        let visit = &mut |batch: &[T]| {
            let batch = &batch[..(length - solutions).min(batch.len() as u64) as usize];
            solutions += batch.len() as u64;
            visit(batch)?;
            if solutions < length { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        };
        let (resumes, threads) = match self.variant.to_marks() {
            Some(puzzle) => listing::list(Classic::from(&puzzle), start, mode, visit),
            None => listing::list(Ruled::new(&self.variant), start, mode, visit),
        };
        Ok(Listed { solutions, resumes, threads })
    }

    /// Where the chain is to start and the most that it is to list; nothing if the slice is empty.
    fn locate(&self, watcher: Watcher<'_>) -> Result<Option<(Start, u64)>, Cancelled> {
        let locate = || match self.variant.to_marks() {
            Some(puzzle) => self.stretch.locate(|| puzzle, watcher),
            None => self.stretch.locate(|| VariantCounter::new(&self.variant), watcher),
        };
        let must_count = self.stretch.shard.is_some() || self.stretch.skip != BigUint::ZERO;
        if must_count { apart_from_other_jobs(locate) } else { locate() }
    }
}

/// Runs parallel `work` without depending on the caller's pool. A worker that waits for a join runs
/// other jobs meanwhile, so for a caller that is a worker the work gets a pool of its own.
fn apart_from_other_jobs<T: Send>(work: impl Fn() -> T + Sync) -> T {
    let threads = rayon::current_num_threads();
    if threads == 1 || rayon::current_thread_index().is_none() {
        return work();
    }
    let Ok(pool) = rayon::ThreadPoolBuilder::new().num_threads(threads).build() else {
        return work();
    };
    // A worker would run other jobs in `install` too, but not in a plain thread's `join`.
    std::thread::scope(|scope| scope.spawn(|| pool.install(&work)).join())
        .unwrap_or_else(|panic| std::panic::resume_unwind(panic))
}
