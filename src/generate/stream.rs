//! The tries, run in rounds on every core and handed on in order.
//!
//! Try `t` takes grid `t` of the seed's uniform grids and a random order of its own. Puzzle `i` is
//! the `i`th try that is acceptable, however the tries are grouped.

use std::collections::VecDeque;
use std::fmt;
use std::iter::FusedIterator;
use std::ops::{ControlFlow, Range};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use rayon::prelude::*;

use super::fewest::{self, Least};
use super::plan::{Found, GenerateError, Plan, Request};
use super::random;
use crate::board::{Grid, Puzzle};
use crate::index::Sampler;
use crate::progress::{Cancelled, Progress, Watcher, unwatched};
use crate::techniques::Level;

/// The most tries that a thread takes on at once: enough to refill every lane many times.
const CHUNK: u64 = 8192;
/// The same where rating takes most of the time, so that puzzles still come out often.
const CHUNK_TO_RATE: u64 = 1024;
const CHUNKS_A_THREAD: u64 = 2;
/// The tries between two reports of progress.
const REPORT: usize = 256;
/// The most tries in a round, which bounds the memory.
const LARGEST_ROUND: u64 = 1 << 16;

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
    /// Made by the first round, since it can take long.
    source: Option<Source>,
    tries: u64,
    found: u64,
    waiting: VecDeque<Found>,
}

/// What is worked out once for a draft.
struct Source {
    sampler: Sampler,
    /// The full search, if the fewest clues are wanted and the draft has few solutions.
    least: Option<Least>,
}

impl Puzzles {
    pub(crate) fn new(request: &Request) -> Result<Puzzles, GenerateError> {
        let plan = Plan::new(request)?;
        Ok(Puzzles { plan, source: None, tries: 0, found: 0, waiting: VecDeque::new() })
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
        let count = most.min(self.waiting.len());
        let first = self.waiting.par_iter().take(count).with_min_len(1024);
        let batch = first.map(|found| self.present(found)).collect();
        self.waiting.drain(..count);
        Ok(batch)
    }

    /// How many grids have been tried so far.
    pub fn tries(&self) -> u64 {
        self.tries
    }

    fn present(&self, found: &Found) -> Generated {
        let searched = self.source.as_ref().and_then(|source| source.least.as_ref());
        let least = searched.map_or(0, |least| least.clue_count).max(self.plan.least_clues());
        Generated {
            puzzle: self.plan.puzzle(found),
            solution: found.solution,
            is_proven_least: self.plan.wants_fewest && found.clues.len() == least,
        }
    }

    /// Makes about the tries that `wanted` puzzles need. If cancelled, it has made none.
    fn run_round(&mut self, wanted: u64, watcher: Watcher<'_>) -> Result<(), Cancelled> {
        let tries = self.tries..self.tries + self.round_size(wanted);
        // Whatever work is under way, the caller hears of the tries alone.
        let done = AtomicU64::new(self.tries);
        let report = |_| (watcher.0)(Progress { done: done.load(Relaxed) as f64, total: None });
        let (plan, watcher) = (&self.plan, Watcher(&report));
        let source = match &mut self.source {
            Some(source) => source,
            unmade => unmade.insert(Source::new(plan, watcher)?),
        };
        let chunks = match plan.wants_fewest {
            true => vec![Vec::from_iter(source.find_fewest(plan, tries.clone(), watcher)?)],
            false => source.find_all(plan, tries.clone(), &done, watcher)?,
        };
        self.tries = tries.end;
        for found in chunks {
            self.found += found.len() as u64;
            self.waiting.extend(found);
        }
        Ok(())
    }

    fn round_size(&self, wanted: u64) -> u64 {
        if self.plan.wants_fewest {
            return fewest::TRIES;
        }
        let needed = wanted.saturating_mul((self.tries + 1).div_ceil(self.found + 1));
        let chunks = CHUNKS_A_THREAD * rayon::current_num_threads() as u64;
        needed.min(chunks * largest_chunk(&self.plan)).min(LARGEST_ROUND)
    }
}

fn largest_chunk(plan: &Plan) -> u64 {
    if plan.level > Some(Level::Medium) { CHUNK_TO_RATE } else { CHUNK }
}

impl Source {
    fn new(plan: &Plan, watcher: Watcher<'_>) -> Result<Source, Cancelled> {
        let least = if plan.wants_fewest { Least::of_draft(plan, watcher)? } else { None };
        Ok(Source { sampler: Sampler::new(&plan.draft, watcher)?, least })
    }

    /// The results of these tries on this thread, acceptable or not.
    fn try_each(
        &self,
        plan: &Plan,
        tries: Range<u64>,
        watcher: Watcher<'_>,
    ) -> Result<Vec<Found>, Cancelled> {
        let grids = self.sampler.grids(plan.seed, tries.clone(), watcher)?;
        Ok(plan.try_grids(&grids, tries.start))
    }

    /// The acceptable puzzles among these tries, chunk by chunk.
    fn find_all(
        &self,
        plan: &Plan,
        tries: Range<u64>,
        done: &AtomicU64,
        watcher: Watcher<'_>,
    ) -> Result<Vec<Vec<Found>>, Cancelled> {
        let (count, threads) = (tries.end - tries.start, rayon::current_num_threads() as u64);
        let chunks = count.div_ceil(largest_chunk(plan)).next_multiple_of(threads).min(count);
        let boundary = |chunk: u64| tries.start + count * chunk / chunks;
        let find = |chunk: u64| {
            let tried = self.try_each(plan, boundary(chunk)..boundary(chunk + 1), watcher)?;
            let mut accepted = Vec::with_capacity(tried.len());
            for some in tried.chunks(REPORT) {
                accepted.extend(some.iter().filter(|found| plan.accepts(found)));
                done.fetch_add(some.len() as u64, Relaxed);
                watcher.report(0.0, None)?;
            }
            Ok(accepted)
        };
        (0..chunks as usize)
            .into_par_iter()
            .with_max_len(1)
            .map(|chunk| find(chunk as u64))
            .collect()
    }

    fn find_fewest(
        &self,
        plan: &Plan,
        tries: Range<u64>,
        watcher: Watcher<'_>,
    ) -> Result<Option<Found>, Cancelled> {
        let mut rng = random::for_search(plan.seed, tries.start);
        match self.least.as_ref().and_then(|least| least.draw_within(plan, &mut rng)) {
            Some(found) => Ok(Some(found)),
            None => fewest::walk(plan, self.try_each(plan, tries, watcher)?, &mut rng, watcher),
        }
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
