//! Finishing a draft with as few clues as can be found.
//!
//! A draft with few solutions is searched in full (`exact`). Any other starts from the best of
//! many random tries and walks on: it drops some added clues, and finishes the rest exactly.

mod exact;

pub(super) use exact::Rivals;
use rand::Rng;
use rand::seq::{IndexedRandom, SliceRandom};

use super::plan::{Found, Plan};
use super::removal::{Removal, with_clues};
use super::{sliced, solutions_up_to};
use crate::board::{Cell, CellSet};
use crate::progress::{Cancelled, Watcher};
use crate::solver;

/// A draft with at most this many solutions is searched in full.
pub(super) const MOST_SOLUTIONS: usize = 10_000;
/// The random tries that a walk starts from.
pub(super) const TRIES: u64 = 4096;
/// How many least puzzles are drawn in search of one at the right level.
const DRAWS: usize = 256;
/// The steps of a walk, and the most solutions that one step may open up.
const STEPS: usize = 300;
const STEP_SOLUTIONS: usize = 1500;

/// What the full search of a draft found.
pub(super) struct Least {
    rivals: Rivals,
    pub clue_count: usize,
    /// The solutions that so few clues can single out.
    winners: Vec<usize>,
}

impl Least {
    /// `None` if the draft has too many solutions.
    pub fn of_draft(plan: &Plan, watcher: Watcher<'_>) -> Result<Option<Least>, Cancelled> {
        let Some(grids) = solutions_up_to(&plan.draft, MOST_SOLUTIONS) else { return Ok(None) };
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
    pub fn draw_within(&self, plan: &Plan, rng: &mut impl Rng) -> Option<Found> {
        (0..DRAWS).map(|_| self.draw(rng)).find(|found| plan.accepts(found))
    }
}

/// Walks on from the best of `tried`, through puzzles with no more clues. Returns the best puzzle
/// met that the plan accepts.
pub(super) fn walk(
    plan: &Plan,
    mut tried: Vec<Found>,
    rng: &mut impl Rng,
    watcher: Watcher<'_>,
) -> Result<Option<Found>, Cancelled> {
    tried.sort_by_key(|found| found.clues.len());
    let mut best = tried.iter().copied().find(|found| plan.accepts(found));
    let mut here = best.unwrap_or(tried[0]);
    for _ in 0..STEPS {
        let record = best.map_or(usize::MAX, |best| best.clues.len());
        if record == plan.least_clues() {
            break;
        }
        here = step(plan, &here, rng, watcher)?;
        if here.clues.len() < record && plan.accepts(&here) {
            best = Some(here);
        }
    }
    Ok(best)
}

fn step(
    plan: &Plan,
    from: &Found,
    rng: &mut impl Rng,
    watcher: Watcher<'_>,
) -> Result<Found, Cancelled> {
    let kept = loosen(plan, from, rng);
    let grids = solutions_up_to(&with_clues(&plan.draft, &from.solution, kept), STEP_SOLUTIONS);
    let rivals = Rivals::new(grids.expect("the solutions stayed few"), kept, plan.layout);
    let next = Least::among(rivals, from.clues.len(), watcher)?.draw(rng);
    Ok(minimal(plan, next, rng))
}

/// Drops added clues in a random order, as long as the solutions stay few, and returns the rest.
fn loosen(plan: &Plan, found: &Found, rng: &mut impl Rng) -> CellSet {
    let mut leaders: Vec<Cell> = plan.layout.leaders(found.clues - plan.fixed).iter().collect();
    leaders.shuffle(rng);
    let mut kept = found.clues;
    for leader in leaders {
        let fewer = kept - plan.layout.partners(leader);
        let draft = with_clues(&plan.draft, &found.solution, fewer);
        if solver::count_up_to(&draft, STEP_SOLUTIONS as u64 + 1) <= STEP_SOLUTIONS as u64 {
            kept = fewer;
        }
    }
    kept
}

/// Removes the added clues that the newest have made needless.
fn minimal(plan: &Plan, found: Found, rng: &mut impl Rng) -> Found {
    let removal = Removal::new(&plan.draft, found.solution, found.clues, plan.layout)
        .trying(plan.layout.leaders(found.clues - plan.fixed), rng)
        .down_to(plan.least_clues());
    Found { clues: sliced::finish([removal].into_iter())[0], ..found }
}
