//! Solutions drawn independently and exactly uniformly.
//!
//! Sample number `i` has random streams of its own, so it does not depend on the thread count or
//! on how the samples are grouped into batches. It starts from a ticket: a number drawn below the
//! count. Each batch then makes one pass, over the sum or over the solutions, to redeem them all.

use std::fmt;
use std::iter::FusedIterator;
use std::ops::ControlFlow;

use rand::RngExt;
use rayon::prelude::*;

use super::visit;
use crate::board::{Grid, Puzzle};
use crate::chain;
use crate::count::bands::{Plan, Purpose, Sum, Urn, below};
use crate::count::estimate::stream;
use crate::count::{self, beats_enumeration};
use crate::progress::{Cancelled, Progress, Watcher, unwatched};
use crate::vector::Cpu;

/// A batch is never larger than this, which bounds the memory.
const LARGEST_BATCH: usize = 1 << 17;
/// The first batch of an iterator over a sum: about as much work as the cheapest pass.
const FIRST_BATCH: usize = 1024;

/// An endless stream of uniformly random solutions, or an empty one if there are none.
/// [`Puzzle::samples`] makes one.
pub struct Samples {
    puzzle: Puzzle,
    seed: u64,
    /// Known after the first pass.
    source: Option<Source>,
    /// How many samples have been drawn, those that are waiting included.
    drawn: u64,
    waiting: std::vec::IntoIter<Grid>,
}

enum Source {
    /// Every solution, when there are few.
    List(Vec<Grid>),
    /// This many solutions, which are quicker to visit than to sum.
    Search(u128),
    Sum(Box<Urn>),
}

impl Source {
    fn new(puzzle: &Puzzle, watcher: Watcher<'_>) -> Result<Source, Cancelled> {
        if count::few(puzzle).is_some() {
            return Ok(Source::List(chain::solutions(puzzle).collect()));
        }
        let plan = Plan::new(puzzle, Purpose::Terms);
        Ok(match beats_enumeration(puzzle, plan.cost) {
            true => Source::Sum(Box::new(Urn::new(Sum::new(Cpu::best(), plan), watcher)?)),
            false => Source::Search(count::total(puzzle, watcher)?),
        })
    }

    fn total(&self) -> u128 {
        match self {
            Source::List(grids) => grids.len() as u128,
            Source::Search(total) => *total,
            Source::Sum(urn) => urn.total,
        }
    }
}

impl Samples {
    pub(crate) fn new(puzzle: Puzzle, seed: u64) -> Samples {
        Samples { puzzle, seed, source: None, drawn: 0, waiting: Vec::new().into_iter() }
    }

    /// The next samples of the stream, with progress reports that can cancel the call: at most
    /// `most`, and none only if `most` is 0 or there is no solution.
    ///
    /// A batch costs up to one count however small it is, so ask for all that you still want.
    /// A cancelled call loses no sample.
    pub fn next_batch_with(
        &mut self,
        most: usize,
        progress: impl Fn(Progress) -> ControlFlow<()> + Sync,
    ) -> Result<Vec<Grid>, Cancelled> {
        if self.waiting.len() > 0 || most == 0 {
            return Ok(self.waiting.by_ref().take(most).collect());
        }
        self.draw(|_| most, Watcher(&progress))
    }

    fn draw(
        &mut self,
        size: impl FnOnce(&Source) -> usize,
        watcher: Watcher<'_>,
    ) -> Result<Vec<Grid>, Cancelled> {
        let source = match &mut self.source {
            Some(source) => source,
            unknown => unknown.insert(Source::new(&self.puzzle, watcher)?),
        };
        let total = source.total();
        let size = if total == 0 { 0 } else { size(source).min(LARGEST_BATCH) };
        let (seed, first) = (self.seed, self.drawn);
        let stream = |index: usize, step: u64| stream(seed, 2 * (first + index as u64) + step);
        let ticket = |index| (stream(index, 0).sample(below(total)), index);
        let mut tickets: Vec<_> =
            (0..size).into_par_iter().with_min_len(4096).map(ticket).collect();
        tickets.par_sort_unstable();

        let mut grids = match source {
            Source::List(grids) => tickets.iter().map(|&(n, at)| (at, grids[n as usize])).collect(),
            Source::Search(_) => redeem_by_search(&self.puzzle, &tickets, watcher)?,
            Source::Sum(urn) => urn.draw(&tickets, |index| stream(index, 1), watcher)?,
        };
        grids.sort_by_cached_key(|&(index, _)| index);
        self.drawn += size as u64;
        Ok(grids.into_iter().map(|(_, grid)| grid).collect())
    }
}

fn redeem_by_search(
    puzzle: &Puzzle,
    tickets: &[(u128, usize)],
    watcher: Watcher<'_>,
) -> Result<Vec<(usize, Grid)>, Cancelled> {
    let limit = tickets.last().map_or(0, |ticket| ticket.0 + 1);
    let (mut tickets, mut grids) = (tickets.iter().peekable(), Vec::new());
    visit(puzzle, limit, watcher, |number, grid| {
        while let Some(&(_, index)) = tickets.next_if(|ticket| ticket.0 == number) {
            grids.push((index, *grid));
        }
    })?;
    Ok(grids)
}

impl Iterator for Samples {
    type Item = Grid;

    fn next(&mut self) -> Option<Grid> {
        if self.waiting.len() == 0 {
            let grown = self.drawn.min(LARGEST_BATCH as u64) as usize * 7;
            let size = |source: &Source| match source {
                Source::List(_) => grown.max(1),
                _ => grown.max(FIRST_BATCH),
            };
            self.waiting = unwatched(|watcher| self.draw(size, watcher)).into_iter();
        }
        self.waiting.next()
    }
}

impl FusedIterator for Samples {}

impl fmt::Debug for Samples {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut samples = f.debug_struct("Samples");
        samples.field("puzzle", &self.puzzle).field("seed", &self.seed).finish_non_exhaustive()
    }
}
