//! The tries, run in rounds on every core and handed on in order.
//!
//! Try `t` takes grid `t` of the seed's uniform grids and a random order of its own. Puzzle `i` is
//! the `i`th try that is acceptable, however the tries are grouped.

use std::collections::{BTreeMap, VecDeque};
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

/// The most tries a thread in a round: enough to refill every lane many times.
const SHARE: u64 = 16_384;
/// The same where rating takes most of the time, so that puzzles still come out often.
const SHARE_TO_RATE: u64 = 2048;
/// The tries that a thread takes at once, and those between two reports of progress.
const BLOCK: u64 = 64;
/// Rounds grow from this size, so that a slow request soon shows its first puzzles and its pace.
const FIRST_ROUND: u64 = 2048;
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
        let blocks = match plan.wants_fewest {
            true => vec![Vec::from_iter(source.find_fewest(plan, tries.clone(), watcher)?)],
            false => source.find_all(plan, tries.clone(), &done, watcher)?,
        };
        self.tries = tries.end;
        for found in blocks {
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
        let share = if self.plan.level > Some(Level::Medium) { SHARE_TO_RATE } else { SHARE };
        let most = LARGEST_ROUND.min(share * rayon::current_num_threads() as u64);
        needed.min(most).min(FIRST_ROUND.max(8 * self.tries))
    }
}

impl Source {
    fn new(plan: &Plan, watcher: Watcher<'_>) -> Result<Source, Cancelled> {
        let least = if plan.wants_fewest { Least::of_draft(plan, watcher)? } else { None };
        Ok(Source { sampler: Sampler::new(&plan.draft, watcher)?, least })
    }

    /// The results of these tries, acceptable or not, block by block. Each thread takes the next
    /// block whenever its lanes have room, so that all of them end together.
    fn try_all(
        &self,
        plan: &Plan,
        tries: Range<u64>,
        watcher: Watcher<'_>,
    ) -> Result<Vec<Vec<Found>>, Cancelled> {
        let threads = rayon::current_num_threads();
        let size = (tries.end - tries.start).div_ceil(threads as u64).min(BLOCK);
        let next = AtomicU64::new(tries.start);
        let take_block = || {
            let start = next.fetch_add(size, Relaxed);
            (start < tries.end).then(|| start..tries.end.min(start + size))
        };
        let work = |_| self.try_blocks(plan, std::iter::from_fn(take_block), watcher);
        let shares = (0..threads).into_par_iter().with_max_len(1).map(work);
        let shares: Vec<_> = shares.collect::<Result<_, _>>()?;
        Ok(BTreeMap::from_iter(shares.into_iter().flatten()).into_values().collect())
    }

    /// Runs blocks of tries on this thread. Returns each one's results under its first number.
    fn try_blocks(
        &self,
        plan: &Plan,
        blocks: impl Iterator<Item = Range<u64>>,
        watcher: Watcher<'_>,
    ) -> Result<BTreeMap<u64, Vec<Found>>, Cancelled> {
        let (mut taken, mut cancelled) = (Vec::new(), None);
        let grids = blocks.map_while(|block| {
            taken.push(block.clone());
            let draw = |()| self.sampler.grids(plan.seed, block.clone(), watcher);
            let grids = watcher.report(0.0, None).and_then(draw);
            cancelled = grids.as_ref().err().copied();
            Some(block.zip(grids.ok()?))
        });
        let mut tried = plan.try_grids(grids.flatten()).into_iter();
        let results =
            |block: Range<u64>| (block.start, tried.by_ref().take(block.count()).collect());
        cancelled.map_or_else(|| Ok(taken.into_iter().map(results).collect()), Err)
    }

    /// The acceptable puzzles among these tries, block by block.
    fn find_all(
        &self,
        plan: &Plan,
        tries: Range<u64>,
        done: &AtomicU64,
        watcher: Watcher<'_>,
    ) -> Result<Vec<Vec<Found>>, Cancelled> {
        let sift = |mut tried: Vec<Found>| {
            let count = tried.len() as u64;
            tried.retain(|found| plan.accepts(found));
            done.fetch_add(count, Relaxed);
            watcher.report(0.0, None).map(|()| tried)
        };
        self.try_all(plan, tries, watcher)?.into_par_iter().with_max_len(1).map(sift).collect()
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
            None => {
                let grids = self.sampler.grids(plan.seed, tries.clone(), watcher)?;
                fewest::walk(plan, plan.try_grids(tries.zip(grids)), &mut rng, watcher)
            }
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
