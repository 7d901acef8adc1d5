//! Finishing a draft with as few clues as can be found.
//!
//! A draft with few solutions is searched in full. Any other starts from the best of many random
//! tries and walks on: each step drops some added clues, and finishes the rest exactly.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use rand::Rng;
use rand::seq::{IndexedRandom, SliceRandom};

use super::few_solutions::all_up_to;
use super::plan::TryPlan;
use super::removal::with_clues;
use super::rivals::{Found, MOST_SOLUTIONS, Rivals};
use crate::board::{Cell, CellSet};
use crate::progress::{Cancelled, Watcher};

/// How many puzzles are rated in search of one of the right difficulty.
const DRAWS: usize = 256;
/// The most solutions that one step may open up.
const STEP_SOLUTIONS: usize = 1500;

/// The random tries that a walk starts from.
pub(super) fn starts(plan: &TryPlan) -> u64 {
    if plan.needs_the_solver() { 128 } else { 4096 }
}

/// The steps of a walk, which take longer under rules, or if each must keep the difficulty.
pub(super) fn steps(plan: &TryPlan) -> u64 {
    if plan.difficulty.is_some() || !plan.rules.is_empty() { 50 } else { 300 }
}

/// What the full search of a draft found.
pub(super) struct Least {
    rivals: Rivals,
    pub clue_count: usize,
    /// The solutions that so few clues can single out.
    winners: Vec<usize>,
}

impl Least {
    /// `None` if the draft has too many solutions.
    pub fn of_draft(plan: &TryPlan, watcher: Watcher<'_>) -> Result<Option<Least>, Cancelled> {
        let Some(grids) = all_up_to(&plan.solver, &plan.draft, MOST_SOLUTIONS) else {
            return Ok(None);
        };
        Least::among(Rivals::new(grids, plan.fixed, plan.layout), 81, watcher).map(Some)
    }

    /// `enough` clues are known to single out some solution.
    fn among(rivals: Rivals, enough: usize, watcher: Watcher<'_>) -> Result<Least, Cancelled> {
        let (clue_count, winners) = rivals.least(enough, watcher)?;
        Ok(Least { rivals, clue_count, winners })
    }

    fn draw(&self, rng: &mut impl Rng) -> Found {
        let &index = self.winners.choose(rng).expect("some solution needs the least");
        let clues = self.rivals.clues(index, self.clue_count, rng);
        Found { solution: self.rivals.grids[index], clues: clues.expect("a winner needs no more") }
    }

    /// One of the least puzzles that is within the plan's other bounds, if one turns up.
    pub fn draw_within(
        &self,
        plan: &TryPlan,
        rng: &mut impl Rng,
        watcher: Watcher<'_>,
    ) -> Result<Option<Found>, Cancelled> {
        first_where((0..DRAWS).map(|_| self.draw(rng)), |found| plan.accepts(found, watcher))
    }
}

/// Walks on from the best of `tried` that is of the right difficulty, through such puzzles with no
/// more clues. Returns the best puzzle met that the plan accepts. `done` counts the steps.
pub(super) fn walk(
    plan: &TryPlan,
    mut tried: Vec<Found>,
    rng: &mut impl Rng,
    done: &AtomicU64,
    watcher: Watcher<'_>,
) -> Result<Option<Found>, Cancelled> {
    tried.sort_by_cached_key(|found| found.clues.len());
    let eased = tried.iter().take(DRAWS).flat_map(|&found| with_more_clues(plan, found, rng));
    let starts = tried.iter().copied().chain(eased);
    let Some(mut here) = first_where(starts, |found| plan.has_difficulty(found, watcher))? else {
        return Ok(None);
    };
    let mut best = plan.has_count(&here).then_some(here);
    for _ in 0..steps(plan) {
        let record = best.map_or(usize::MAX, |best| best.clues.len());
        if record == plan.least_clues() {
            break;
        }
        here = step(plan, here, rng, watcher)?;
        done.fetch_add(1, Relaxed);
        if here.clues.len() < record && plan.has_count(&here) {
            best = Some(here);
        }
    }
    Ok(best)
}

fn first_where(
    puzzles: impl Iterator<Item = Found>,
    is_wanted: impl Fn(&Found) -> Result<bool, Cancelled>,
) -> Result<Option<Found>, Cancelled> {
    for found in puzzles {
        if is_wanted(&found)? {
            return Ok(Some(found));
        }
    }
    Ok(None)
}

/// `found` with one more random clue after another, for a draft whose minimal puzzles are too hard.
fn with_more_clues(plan: &TryPlan, found: Found, rng: &mut impl Rng) -> Vec<Found> {
    let mut leaders = Vec::from_iter(plan.layout.leaders(CellSet::ALL - found.clues));
    leaders.shuffle(rng);
    let add = |clues: &mut CellSet, leader| {
        *clues = *clues | plan.layout.partners(leader);
        Some(Found { clues: *clues, ..found })
    };
    leaders.into_iter().scan(found.clues, add).collect()
}

/// A puzzle of the right difficulty that shares most of its clues with `from`, and has no more.
fn step(
    plan: &TryPlan,
    from: Found,
    rng: &mut impl Rng,
    watcher: Watcher<'_>,
) -> Result<Found, Cancelled> {
    let kept = loosen(plan, &from, rng, watcher)?;
    let grids =
        all_up_to(&plan.solver, &with_clues(&plan.draft, &from.solution, kept), STEP_SOLUTIONS);
    let rivals = Rivals::new(grids.expect("the solutions stayed few"), kept, plan.layout);
    if plan.difficulty.is_none() {
        let next = Least::among(rivals, from.clues.len(), watcher)?.draw(rng);
        return minimal(plan, next, rng, watcher);
    }
    // The least puzzles are seldom of the right difficulty, so look among all that are no larger.
    watcher.report(0.0, None)?;
    for most in [from.clues.len().saturating_sub(1), from.clues.len()] {
        let mut puzzles = Vec::new();
        rivals.find(most, rng, |&found| {
            puzzles.push(found);
            puzzles.len() == DRAWS
        });
        puzzles.retain(|found| *found != from && found.clues.len() >= plan.least_clues());
        puzzles.shuffle(rng);
        puzzles.sort_by_cached_key(|found| found.clues.len());
        let is_wanted = |found: &Found| plan.has_difficulty(found, watcher);
        if let Some(next) = first_where(puzzles.into_iter(), is_wanted)? {
            let fewer = minimal(plan, next, rng, watcher)?;
            return Ok(if fewer != next && is_wanted(&fewer)? { fewer } else { next });
        }
    }
    Ok(from)
}

/// Drops added clues in a random order, as long as the solutions stay few, and returns the rest.
fn loosen(
    plan: &TryPlan,
    found: &Found,
    rng: &mut impl Rng,
    watcher: Watcher<'_>,
) -> Result<CellSet, Cancelled> {
    let mut leaders: Vec<Cell> = plan.layout.leaders(found.clues - plan.fixed).iter().collect();
    leaders.shuffle(rng);
    let mut kept = found.clues;
    for leader in leaders {
        let fewer = kept - plan.layout.partners(leader);
        let draft = with_clues(&plan.draft, &found.solution, fewer);
        let solutions = plan.solver.count_up_to(&draft, STEP_SOLUTIONS as u64 + 1, watcher)?;
        if solutions <= STEP_SOLUTIONS as u64 {
            kept = fewer;
        }
    }
    Ok(kept)
}

/// Removes the added clues that the newest have made needless.
fn minimal(
    plan: &TryPlan,
    found: Found,
    rng: &mut impl Rng,
    watcher: Watcher<'_>,
) -> Result<Found, Cancelled> {
    let removal = plan.removal(found, plan.layout.leaders(found.clues - plan.fixed), rng);
    Ok(Found { clues: removal.finish_under(&plan.solver, watcher)?, ..found })
}
