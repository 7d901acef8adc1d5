//! The stream of puzzles: puzzle `i` is the `i`th try that is acceptable and new, however the tries
//! are grouped into rounds.

use std::collections::VecDeque;
use std::fmt;
use std::iter::FusedIterator;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use rayon::prelude::*;

use super::plan::{TryMethod, TryPlan};
use super::refusals::plan_for;
use super::repeats::Repeats;
use super::request::{GenerateError, GenerateRequest};
use super::rivals::Found;
use super::tries::{GridSource, Round, round_size};
use crate::board::{Grid, Puzzle};
use crate::progress::{Cancelled, Progress, Watcher, unwatched};
use crate::variant::Rules;

/// A new [`Puzzle`], or a new [`Variant`](crate::Variant).
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Generated<P = Puzzle> {
    /// The puzzle.
    pub puzzle: P,
    /// Its only solution.
    pub solution: Grid,
    /// Whether the fewest clues were asked for, and no puzzle of this layout that finishes the
    /// draft has fewer.
    pub is_proven_least: bool,
}

/// A stream of distinct puzzles. [`Generator::puzzles`](crate::Generator::puzzles) makes one.
///
/// It ends only if the draft seems to have no more, since thousands of tries in a row have brought
/// nothing new.
pub struct Puzzles<P = Puzzle> {
    plan: TryPlan,
    assemble: Assemble<P>,
    /// Made by the first round, since it can take long.
    source: Option<GridSource>,
    tries: u64,
    found: u64,
    repeats: Repeats,
    waiting: VecDeque<Found>,
}

/// Makes a puzzle or a variant of its givens and its rules.
pub(crate) type Assemble<P> = fn(Puzzle, &Rules) -> P;

impl<P: Send> Puzzles<P> {
    pub(crate) fn new(
        request: &GenerateRequest,
        assemble: Assemble<P>,
    ) -> Result<Puzzles<P>, GenerateError> {
        let plan = plan_for(request)?;
        let (repeats, waiting) = (Repeats::new(&plan), VecDeque::new());
        Ok(Puzzles { plan, assemble, source: None, tries: 0, found: 0, repeats, waiting })
    }

    /// The next puzzles of the stream: at most `most`, and at least one unless `most` is 0 or the
    /// stream has ended.
    ///
    /// Large batches are the quickest, so ask for all that you still want. The progress counts
    /// the tries since the stream began, and has no total. A cancelled call loses no puzzle.
    pub fn next_batch_with(
        &mut self,
        most: usize,
        progress: impl Fn(Progress) -> ControlFlow<()> + Sync,
    ) -> Result<Vec<Generated<P>>, Cancelled> {
        while self.needs_a_round() && most > 0 {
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

    fn present(&self, found: &Found) -> Generated<P> {
        let searched = self.source.as_ref().and_then(|source| source.least.as_ref());
        let least = searched.map_or(self.plan.lower_bound, |least| least.clue_count);
        Generated {
            puzzle: (self.assemble)(self.plan.puzzle(found), &self.plan.rules),
            solution: found.solution,
            is_proven_least: self.plan.method == TryMethod::Fewest && found.clues.len() == least,
        }
    }

    /// Makes about the tries that `wanted` puzzles need. If cancelled, it has made none.
    fn run_round(&mut self, wanted: u64, watcher: Watcher<'_>) -> Result<(), Cancelled> {
        let needed = wanted.saturating_mul((self.tries + 1).div_ceil(self.found + 1));
        let tries = self.tries..self.tries + round_size(&self.plan, needed, self.tries);
        // Whatever work is under way, the caller hears of the tries alone.
        let done = AtomicU64::new(self.tries);
        let report = |_| (watcher.0)(Progress { done: done.load(Relaxed) as f64, total: None });
        let (plan, watcher) = (&self.plan, Watcher(&report));
        let source = match &mut self.source {
            Some(source) => source,
            unmade => unmade.insert(GridSource::new(plan, watcher)?),
        };
        let blocks = Round { plan, source, done: &done, watcher }.run(tries.clone())?;
        self.tries = tries.end;
        for tried in blocks.iter().flatten().filter(|tried| self.repeats.admits(tried)) {
            self.found += 1;
            self.waiting.push_back(tried.found);
        }
        Ok(())
    }

    fn needs_a_round(&self) -> bool {
        self.waiting.is_empty() && !self.repeats.is_draft_exhausted()
    }
}

impl<P: Send> Iterator for Puzzles<P> {
    type Item = Generated<P>;

    fn next(&mut self) -> Option<Generated<P>> {
        while self.needs_a_round() {
            // A caller who has taken many is likely to want as many again.
            unwatched(|watcher| self.run_round(self.found.max(1), watcher));
        }
        self.waiting.pop_front().map(|found| self.present(&found))
    }
}

impl<P: Send> FusedIterator for Puzzles<P> {}

impl<P> fmt::Debug for Puzzles<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut puzzles = f.debug_struct("Puzzles");
        puzzles.field("draft", &self.plan.draft).field("tries", &self.tries).finish_non_exhaustive()
    }
}
