//! The random solutions of a draft that the tries start from.

use std::ops::Range;

use rand::seq::SliceRandom;

use super::plan::TryPlan;
use super::random;
use crate::board::{CellSet, Grid};
use crate::index::Sampler;
use crate::progress::{Cancelled, Watcher};

/// Under variant rules, this many cells get a random digit, and the solver finds the rest.
const RANDOM_CELLS: usize = 10;

/// A draft made ready to give any of a seed's grids by number.
pub(super) enum Grids {
    /// Exactly uniform.
    Classic(Sampler),
    /// Not uniform, since that can cost as much as a count.
    UnderRules,
}

impl Grids {
    pub fn new(plan: &TryPlan, watcher: Watcher<'_>) -> Result<Grids, Cancelled> {
        match plan.rules.is_empty() {
            true => Sampler::new(&plan.draft, watcher).map(Grids::Classic),
            false => Ok(Grids::UnderRules),
        }
    }

    pub fn draw(
        &self,
        plan: &TryPlan,
        seed: u64,
        numbers: Range<u64>,
        watcher: Watcher<'_>,
    ) -> Result<Vec<Grid>, Cancelled> {
        match self {
            Grids::Classic(sampler) => sampler.grids(seed, numbers, watcher),
            Grids::UnderRules => {
                numbers.map(|number| under_rules(plan, seed, number, watcher)).collect()
            }
        }
    }
}

/// Gives some random cells, one after another, a random digit that leaves a solution.
fn under_rules(
    plan: &TryPlan,
    seed: u64,
    number: u64,
    watcher: Watcher<'_>,
) -> Result<Grid, Cancelled> {
    let mut rng = random::for_grid(seed, number);
    let mut cells = Vec::from_iter(CellSet::ALL - plan.draft.given_cells());
    cells.shuffle(&mut rng);
    let (mut puzzle, mut solution) = (plan.draft, plan.some_solution);
    for cell in cells.into_iter().take(RANDOM_CELLS) {
        let mut digits = Vec::from_iter(puzzle.marks(cell));
        digits.shuffle(&mut rng);
        for digit in digits.into_iter().take_while(move |&digit| digit != solution.digit(cell)) {
            if let Some(other) = plan.solver.first_with(&puzzle.with_given(cell, digit), watcher)? {
                solution = other;
                break;
            }
        }
        puzzle = puzzle.with_given(cell, solution.digit(cell));
    }
    Ok(solution)
}
