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
use super::{finish, random, solutions_up_to};
use crate::board::{Cell, CellSet, Puzzle};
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
    /// `None` if there are too many solutions, or if they all need more than `most` clues.
    pub fn search(
        plan: &Plan,
        fixed: CellSet,
        draft: &Puzzle,
        limit: usize,
        most: usize,
        watcher: Watcher<'_>,
    ) -> Result<Option<Least>, Cancelled> {
        let Some(grids) = solutions_up_to(draft, limit) else { return Ok(None) };
        let rivals = Rivals::new(grids, fixed, plan.layout);
        let least = rivals.least(most, watcher)?;
        Ok(least.map(|(clue_count, winners)| Least { rivals, clue_count, winners }))
    }

    fn draw(&self, rng: &mut impl Rng) -> Found {
        let &index = self.winners.choose(rng).expect("some solution needs the least");
        let clues = self.rivals.clues(index, self.clue_count, rng);
        Found { solution: self.rivals.grids[index], clues: clues.expect("a winner needs no more") }
    }

    /// One of the least puzzles that is within the plan's other bounds, if one turns up.
    pub fn draw_within(&self, plan: &Plan, number: u64) -> Option<Found> {
        let mut rng = random::for_search(plan.seed, number);
        (0..DRAWS).map(|_| self.draw(&mut rng)).find(|found| plan.accepts(found))
    }
}

/// Walks from `start` through puzzles with no more clues, and returns the best within the plan.
pub(super) fn walk(
    plan: &Plan,
    start: Found,
    number: u64,
    watcher: Watcher<'_>,
) -> Result<Found, Cancelled> {
    let mut rng = random::for_search(plan.seed, number);
    let (mut best, mut here) = (start, start);
    for _ in 0..STEPS {
        if best.clues.len() == plan.least_clues() {
            break;
        }
        watcher.report(0.0, None)?;
        let kept = loosen(plan, &here, &mut rng);
        let draft = with_clues(&plan.draft, &here.solution, kept);
        let most = here.clues.len();
        let least = Least::search(plan, kept, &draft, STEP_SOLUTIONS, most, watcher)?;
        here =
            minimal(plan, least.expect("the last puzzle is within reach").draw(&mut rng), &mut rng);
        if here.clues.len() < best.clues.len() && plan.accepts(&here) {
            best = here;
        }
    }
    Ok(best)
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
    Found { clues: finish([removal].into_iter())[0], ..found }
}
