//! Finding digits for a pattern's cells that leave one solution.
//!
//! A random grid almost never does. So a *climb* starts from the best of a few, and changes a clue
//! or two at a time, towards fewer solutions.

use std::collections::HashSet;

use rand::seq::{IndexedRandom, IteratorRandom};
use rand::{Rng, RngExt};

use super::grids::Grids;
use super::plan::TryPlan;
use super::random;
use super::removal::with_clues;
use super::repeats::Tried;
use super::rivals::Found;
use crate::board::{Cell, DigitSet, Puzzle};
use crate::progress::{Cancelled, Watcher};

/// The random grids that a climb chooses its start from.
const STARTS: u64 = 16;
/// The changes that a step chooses from.
const CHANGES: usize = 60;
/// To leave a local minimum, a step may multiply the solutions by about this much.
const SLACK: u64 = 3;
/// A climb gives up after this many steps in all, or this many in a row that lead nowhere.
const MOST_STEPS: u64 = 2000;
const MOST_IDLE_STEPS: u64 = 20;

/// Digits for the pattern, and how many solutions they leave.
#[derive(Clone, Copy)]
struct FilledPattern {
    puzzle: Puzzle,
    solutions: u64,
}

/// Climb `number` of the plan's seed: an acceptable puzzle, unless the climb gives up.
pub(super) fn fill(
    plan: &TryPlan,
    grids: &Grids,
    number: u64,
    watcher: Watcher<'_>,
) -> Result<Option<Tried>, Cancelled> {
    let mut rng = random::for_search(plan.seed, number);
    // With the seed's own grids, a pattern taken from one of its puzzles would give that back.
    let grids = grids.draw(plan, rng.random(), 0..STARTS, watcher)?;
    let starts = Vec::from_iter(grids.iter().map(|grid| with_clues(&plan.draft, grid, plan.fixed)));
    let mut here = best_start(plan, &starts, watcher)?;

    let cells = Vec::from_iter(plan.fixed - plan.draft.given_cells());
    let mut visited = HashSet::from([here.puzzle.to_bytes()]);
    let mut idle_steps = 0;
    for step in 0..MOST_STEPS {
        if here.solutions == 1 && idle_steps == 0 {
            let solution =
                plan.solver.first_with(&here.puzzle, watcher)?.expect("there is one solution");
            let found = Found { solution, clues: plan.fixed };
            if plan.accepts(&found, watcher)? {
                let tried = if step == 0 { Tried::quickly } else { Tried::by_search };
                return Ok(Some(tried(found, true)));
            }
        }
        watcher.report(0.0, None)?;
        let changed = (0..CHANGES).filter_map(|_| changed(plan, here.puzzle, &cells, &mut rng));
        let unvisited = changed.filter(|puzzle| !visited.contains(&puzzle.to_bytes()));
        match best_of(plan, unvisited, SLACK * (here.solutions + 2), watcher)? {
            Some(next) => {
                visited.insert(next.puzzle.to_bytes());
                (here, idle_steps) = (next, 0);
            }
            None if idle_steps == MOST_IDLE_STEPS => break,
            None => idle_steps += 1,
        }
    }
    Ok(None)
}

/// Counting costs by the solution, so the limit grows only until some start is within it.
fn best_start(
    plan: &TryPlan,
    starts: &[Puzzle],
    watcher: Watcher<'_>,
) -> Result<FilledPattern, Cancelled> {
    const MOST_COUNTED: u64 = 1 << 20;
    let mut limit = 4;
    loop {
        watcher.report(0.0, None)?;
        match best_of(plan, starts.iter().copied(), limit, watcher)? {
            Some(best) => return Ok(best),
            None if limit >= MOST_COUNTED => {
                return Ok(FilledPattern { puzzle: starts[0], solutions: limit });
            }
            None => limit *= 4,
        }
    }
}

/// The first of the puzzles with the fewest solutions, of those that have some but under `limit`.
fn best_of(
    plan: &TryPlan,
    puzzles: impl Iterator<Item = Puzzle>,
    mut limit: u64,
    watcher: Watcher<'_>,
) -> Result<Option<FilledPattern>, Cancelled> {
    let mut best = None;
    for puzzle in puzzles {
        let solutions = plan.solver.count_up_to(&puzzle, limit, watcher)?;
        if (1..limit).contains(&solutions) {
            (best, limit) = (Some(FilledPattern { puzzle, solutions }), solutions);
        }
        if limit == 1 {
            break;
        }
    }
    Ok(best)
}

/// `puzzle` with other digits in one or two of `cells`, unless none fits there.
fn changed(plan: &TryPlan, puzzle: Puzzle, cells: &[Cell], rng: &mut impl Rng) -> Option<Puzzle> {
    let count = if rng.random_ratio(1, 4) { 1 } else { 2 };
    let chosen = Vec::from_iter(cells.sample(rng, count).copied());
    let cleared = chosen.iter().fold(puzzle, |puzzle, &cell| puzzle.without_given(cell));
    chosen.iter().try_fold(cleared, |changed, &cell| {
        let seen: DigitSet =
            (cell.peers() & plan.fixed).iter().filter_map(|peer| changed.given(peer)).collect();
        let digits = plan.draft.marks(cell) - puzzle.marks(cell) - seen;
        Some(changed.with_given(cell, digits.iter().choose(rng)?))
    })
}
