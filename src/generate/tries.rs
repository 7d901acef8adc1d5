//! One round of tries, on every core.
//!
//! A try depends on the seed and its number alone. Try `t` takes grid `t` of the seed's random
//! grids and a random order of its own, or is a search with a random stream of its own.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use rayon::prelude::*;

use super::fewest::{self, Least};
use super::grids::Grids;
use super::plan::{TryMethod, TryPlan};
use super::repeats::Tried;
use super::rivals::Found;
use super::{climb, random};
use crate::progress::{Cancelled, Watcher};
use crate::techniques::Level;

/// The most tries for each thread in a round: enough to refill every lane many times.
const SHARE: u64 = 16_384;
/// The same where rating takes most of the time, so that puzzles still come out often.
const SHARE_TO_RATE: u64 = 2048;
/// The same on pencil marks or under rules, where the questions go to the solver.
const SHARE_FOR_SOLVER: u64 = 128;
/// The tries that a thread takes at once, and those between two reports of progress.
const BLOCK: u64 = 64;
/// Rounds grow from this size, so that a slow request soon shows its first puzzles and its pace.
const FIRST_ROUND: u64 = 2048;
/// The most tries in a round, which bounds the memory.
const LARGEST_ROUND: u64 = 1 << 16;

/// How many tries the next round makes, if `needed` more seem needed after the `made` so far.
pub(super) fn round_size(plan: &TryPlan, needed: u64, made: u64) -> u64 {
    let threads = rayon::current_num_threads() as u64;
    let is_rating_slow =
        plan.difficulty.as_ref().is_some_and(|wanted| wanted.highest().level() > Level::Medium);
    let share = match plan.method {
        TryMethod::Fewest => return fewest::starts(plan) + fewest::steps(plan),
        // A round waits for its slowest climb, so rounds grow only as climbs prove to be many.
        TryMethod::Pattern => return needed.min(threads * (made / 16).clamp(1, BLOCK)),
        _ if plan.needs_the_solver() => SHARE_FOR_SOLVER,
        _ if is_rating_slow => SHARE_TO_RATE,
        _ => SHARE,
    };
    needed.min(LARGEST_ROUND.min(share * threads)).min(FIRST_ROUND.max(8 * made))
}

/// What is worked out once for a draft.
pub(super) struct GridSource {
    grids: Grids,
    /// The full search, if the fewest clues are wanted and the draft has few solutions.
    pub least: Option<Least>,
}

impl GridSource {
    pub fn new(plan: &TryPlan, watcher: Watcher<'_>) -> Result<GridSource, Cancelled> {
        let least = match plan.method {
            TryMethod::Fewest => Least::of_draft(plan, watcher)?,
            _ => None,
        };
        Ok(GridSource { grids: Grids::new(plan, watcher)?, least })
    }
}

/// What the tries of one round share.
#[derive(Clone, Copy)]
pub(super) struct Round<'a> {
    pub plan: &'a TryPlan,
    pub source: &'a GridSource,
    /// Counts the tries as they end.
    pub done: &'a AtomicU64,
    pub watcher: Watcher<'a>,
}

impl Round<'_> {
    /// What these tries come to, in order and in blocks.
    pub fn run(self, tries: Range<u64>) -> Result<Vec<Vec<Tried>>, Cancelled> {
        let Round { plan, source, done, watcher } = self;
        match plan.method {
            TryMethod::Minimal | TryMethod::Counted => self.remove_clues(tries),
            TryMethod::Fewest => Ok(vec![vec![self.find_fewest(tries)?]]),
            TryMethod::Pattern => {
                let climb = |number| {
                    let tried = climb::fill(plan, &source.grids, number, watcher)?;
                    done.fetch_add(1, Relaxed);
                    Ok(Vec::from_iter(tried))
                };
                Vec::from_iter(tries).into_par_iter().with_max_len(1).map(climb).collect()
            }
        }
    }

    fn remove_clues(self, tries: Range<u64>) -> Result<Vec<Vec<Tried>>, Cancelled> {
        let Round { plan, done, watcher, .. } = self;
        let judge = |block: Vec<Found>| {
            done.fetch_add(block.len() as u64, Relaxed);
            watcher.report(0.0, None)?;
            block
                .into_iter()
                .map(|found| Ok(Tried::quickly(found, plan.accepts(&found, watcher)?)))
                .collect()
        };
        self.try_all(tries)?.into_par_iter().with_max_len(1).map(judge).collect()
    }

    fn find_fewest(self, tries: Range<u64>) -> Result<Tried, Cancelled> {
        let Round { plan, source, done, watcher } = self;
        let mut rng = random::for_search(plan.seed, tries.start);
        if let Some(least) = &source.least
            && let Some(found) = least.draw_within(plan, &mut rng, watcher)?
        {
            return Ok(Tried::quickly(found, true));
        }
        let starts = tries.start..tries.start + fewest::starts(plan);
        let starts = self.try_all(starts)?.concat();
        done.fetch_add(starts.len() as u64, Relaxed);
        let first = starts[0];
        let best = fewest::walk(plan, starts, &mut rng, done, watcher)?;
        Ok(Tried::by_search(best.unwrap_or(first), best.is_some()))
    }

    /// The results of these tries, acceptable or not, block by block. Each thread takes the next
    /// block whenever its lanes have room, so that all of them end together.
    fn try_all(self, tries: Range<u64>) -> Result<Vec<Vec<Found>>, Cancelled> {
        let threads = rayon::current_num_threads();
        let size = (tries.end - tries.start).div_ceil(threads as u64).min(BLOCK);
        let next = AtomicU64::new(tries.start);
        let take_block = || {
            let start = next.fetch_add(size, Relaxed);
            (start < tries.end).then(|| start..tries.end.min(start + size))
        };
        let work = |_| self.try_blocks(std::iter::from_fn(take_block));
        let shares = (0..threads).into_par_iter().with_max_len(1).map(work);
        let shares: Vec<_> = shares.collect::<Result<_, _>>()?;
        Ok(BTreeMap::from_iter(shares.into_iter().flatten()).into_values().collect())
    }

    /// Runs blocks of tries on this thread. Returns each one's results under its first number.
    fn try_blocks(
        self,
        blocks: impl Iterator<Item = Range<u64>>,
    ) -> Result<BTreeMap<u64, Vec<Found>>, Cancelled> {
        let Round { plan, source, watcher, .. } = self;
        let (mut taken, mut cancelled) = (Vec::new(), None);
        let grids = blocks.map_while(|block| {
            taken.push(block.clone());
            let draw = |()| source.grids.draw(plan, plan.seed, block.clone(), watcher);
            let grids = watcher.report(0.0, None).and_then(draw);
            cancelled = grids.as_ref().err().copied();
            Some(block.zip(grids.ok()?))
        });
        let mut tried = plan.try_grids(grids.flatten(), watcher)?.into_iter();
        let results =
            |block: Range<u64>| (block.start, tried.by_ref().take(block.count()).collect());
        cancelled.map_or_else(|| Ok(taken.into_iter().map(results).collect()), Err)
    }
}
