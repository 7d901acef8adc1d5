//! The tries, run in rounds on every core and handed on in order.
//!
//! Try `t` takes grid `t` of the seed's uniform grids and a random order of its own. Puzzle `i` is
//! the `i`th try that is acceptable, however the tries are grouped.

use std::collections::VecDeque;
use std::fmt;
use std::iter::FusedIterator;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use rayon::prelude::*;

use super::fewest::{self, Least};
use super::plan::{Found, GenerateError, Plan, Request};
use crate::board::{Grid, Puzzle};
use crate::index::Samples;
use crate::progress::{Cancelled, Progress, Watcher, unwatched};

/// The most tries that a thread takes on at once.
const CHUNK: u64 = 4096;
/// The most tries in a round, which bounds the memory.
const LARGEST_ROUND: u64 = 1 << 17;

/// A new puzzle.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Generated {
    /// The puzzle.
    pub puzzle: Puzzle,
    /// Its only solution.
    pub solution: Grid,
    /// Whether the fewest clues were asked for, and no puzzle within the request has fewer.
    pub is_proven_least: bool,
}

/// An endless stream of new puzzles. [`Generator::puzzles`](crate::Generator::puzzles) makes one.
pub struct Puzzles {
    plan: Plan,
    samples: Samples,
    /// Grids that are drawn but not yet tried.
    grids: Vec<Grid>,
    /// For the fewest clues: the full search of the draft, once made, if it has few solutions.
    least: Option<Option<Least>>,
    tries: u64,
    found: u64,
    waiting: VecDeque<Found>,
}

impl Puzzles {
    pub(crate) fn new(request: &Request) -> Result<Puzzles, GenerateError> {
        let plan = Plan::new(request)?;
        let samples = Samples::new(plan.draft, plan.seed);
        let (grids, waiting) = Default::default();
        Ok(Puzzles { plan, samples, grids, least: None, tries: 0, found: 0, waiting })
    }

    /// The next puzzles of the stream: at most `most`, and at least one unless `most` is 0.
    ///
    /// Large batches are the quickest, so ask for all that you still want. The progress counts
    /// the tries since the stream began, and has no total. A cancelled call loses no puzzle.
    pub fn next_batch_with(
        &mut self,
        most: usize,
        progress: impl Fn(Progress) -> ControlFlow<()> + Sync,
    ) -> Result<Vec<Generated>, Cancelled> {
        while self.waiting.is_empty() && most > 0 {
            self.run_round(most as u64, Watcher(&progress))?;
        }
        let batch: Vec<Found> = self.waiting.drain(..most.min(self.waiting.len())).collect();
        Ok(batch.par_iter().with_min_len(1024).map(|found| self.present(found)).collect())
    }

    /// How many grids have been tried so far.
    pub fn tries(&self) -> u64 {
        self.tries
    }

    fn present(&self, found: &Found) -> Generated {
        let searched = self.least.iter().flatten().map(|least| least.clue_count);
        let least = searched.fold(self.plan.least_clues(), usize::max);
        Generated {
            puzzle: self.plan.puzzle(found),
            solution: found.solution,
            is_proven_least: self.plan.wants_fewest && found.clues.len() == least,
        }
    }

    /// Makes about the tries that `wanted` puzzles need. If cancelled, it has made none.
    fn run_round(&mut self, wanted: u64, watcher: Watcher<'_>) -> Result<(), Cancelled> {
        let (found, tries) = if self.plan.wants_fewest {
            (Vec::from_iter(self.find_fewest(watcher)?), fewest::TRIES)
        } else {
            let threads = rayon::current_num_threads() as u64;
            let needed = wanted.saturating_mul((self.tries + 1).div_ceil(self.found + 1));
            let tries = needed.min(4 * threads * CHUNK).min(LARGEST_ROUND);
            (self.make_tries(tries, watcher)?, tries)
        };
        self.grids.drain(..self.grids.len().min(tries as usize));
        self.tries += tries;
        self.found += found.len() as u64;
        self.waiting.extend(found);
        Ok(())
    }

    /// The acceptable puzzles among the next `count` tries.
    fn make_tries(&mut self, count: u64, watcher: Watcher<'_>) -> Result<Vec<Found>, Cancelled> {
        let done = AtomicU64::new(self.tries);
        let report = |_| (watcher.0)(Progress { done: done.load(Relaxed) as f64, total: None });
        while self.grids.len() < count as usize {
            let more = self.samples.next_batch_with(count as usize - self.grids.len(), report)?;
            self.grids.extend(more);
        }
        let size = count.div_ceil(rayon::current_num_threads() as u64).min(CHUNK);
        let try_chunk = |(index, grids): (usize, &[Grid])| {
            let mut accepted = Vec::new();
            for some in self.plan.try_grids(grids, self.tries + index as u64 * size).chunks(64) {
                accepted.extend(some.iter().filter(|found| self.plan.accepts(found)));
                let more = some.len() as u64;
                watcher.report((done.fetch_add(more, Relaxed) + more) as f64, None)?;
            }
            Ok(accepted)
        };
        let chunks = self.grids[..count as usize].par_chunks(size as usize).enumerate();
        Ok(chunks.map(try_chunk).collect::<Result<Vec<_>, _>>()?.concat())
    }

    fn find_fewest(&mut self, watcher: Watcher<'_>) -> Result<Option<Found>, Cancelled> {
        let tries = self.tries;
        let report = |_| (watcher.0)(Progress { done: tries as f64, total: None });
        let plan = &self.plan;
        if self.least.is_none() {
            let limit = fewest::MOST_SOLUTIONS;
            self.least =
                Some(Least::search(plan, plan.fixed, &plan.draft, limit, 81, Watcher(&report))?);
        }
        if let Some(found) = self.least.iter().flatten().find_map(|l| l.draw_within(plan, tries)) {
            return Ok(Some(found));
        }
        let tried = self.make_tries(fewest::TRIES, watcher)?;
        let best = tried.into_iter().min_by_key(|found| found.clues.len());
        best.map(|start| fewest::walk(&self.plan, start, tries, Watcher(&report))).transpose()
    }
}

impl Iterator for Puzzles {
    type Item = Generated;

    fn next(&mut self) -> Option<Generated> {
        while self.waiting.is_empty() {
            // A caller who has taken many is likely to want as many again.
            unwatched(|watcher| self.run_round(self.found.max(1), watcher));
        }
        self.waiting.pop_front().map(|found| self.present(&found))
    }
}

impl FusedIterator for Puzzles {}

impl fmt::Debug for Puzzles {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut puzzles = f.debug_struct("Puzzles");
        puzzles.field("plan", &self.plan).field("tries", &self.tries).finish_non_exhaustive()
    }
}
