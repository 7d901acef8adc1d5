//! How many solutions have each digit in a cell.

use super::bands::{ByDigit, Chute, Plan, Purpose, Sum};
use super::choice::{Approach, Costed, choose};
use super::enumeration::visit;
use super::stage::stage;
use super::total::total;
use crate::board::{Cell, DigitSet, Puzzle};
use crate::progress::{Cancelled, Watcher};
use crate::vector::Cpu;

/// The counts of every cell: from one pass over the sum for each band, or for each stack; or from
/// one visit to every solution.
pub fn by_candidate(
    puzzle: &Puzzle,
    watcher: Watcher<'_>,
) -> Result<Box<[ByDigit; 81]>, Cancelled> {
    let mut counts = Box::new([[0; 9]; 81]);
    match choose(puzzle, || CoveringPlans::new(puzzle)) {
        Approach::Sum(cover) => cover.fill(&mut counts, watcher)?,
        Approach::Few(_) | Approach::Enumerate(_) => {
            visit(puzzle, u128::MAX, watcher, |_, grid| {
                for cell in Cell::all() {
                    counts[cell.index()][grid.digit(cell).index()] += 1;
                }
            })?
        }
    }
    Ok(counts)
}

/// The counts of one cell, which are right at least for the `digits`.
pub fn in_cell(
    puzzle: &Puzzle,
    cell: Cell,
    digits: DigitSet,
    watcher: Watcher<'_>,
) -> Result<ByDigit, Cancelled> {
    let plan = || Plan::topped_by(puzzle, &Chute::through(cell), Purpose::Cell);
    if let Approach::Sum(plan) = choose(puzzle, plan) {
        return Ok(Sum::new(Cpu::best(), plan).marginals(&[cell], watcher)?[0].1);
    }
    let mut counts = [0; 9];
    for digit in digits.iter() {
        counts[digit.index()] = total(&puzzle.with_given(cell, digit), watcher)?;
    }
    Ok(counts)
}

/// Plans whose top bands cover the board between them, but for one that needs no pass.
struct CoveringPlans {
    plans: Vec<Plan>,
    /// A chute whose three lines are alike, such as an empty one. Its pass would be the dearest.
    inferred: Option<Chute>,
}

impl Costed for CoveringPlans {
    fn cost(&self) -> f64 {
        self.plans.iter().map(|plan| plan.cost).sum()
    }
}

impl CoveringPlans {
    /// The cheaper of the cover by bands and the cover by stacks.
    fn new(puzzle: &Puzzle) -> CoveringPlans {
        let [bands, stacks] = [false, true].map(|transposed| {
            let chutes = Chute::side_by_side(transposed);
            let inferred = chutes.into_iter().find(|chute| chute.has_like_lines(puzzle));
            let tops = chutes.into_iter().filter(|&chute| Some(chute) != inferred);
            let plans = tops.map(|top| Plan::topped_by(puzzle, &[top], Purpose::Band)).collect();
            CoveringPlans { plans, inferred }
        });
        if bands.cost() <= stacks.cost() { bands } else { stacks }
    }

    fn fill(self, counts: &mut [ByDigit; 81], watcher: Watcher<'_>) -> Result<(), Cancelled> {
        let cells: Vec<_> = Cell::all().collect();
        let all_costs = self.cost();
        let mut done = 0.0;
        for plan in self.plans {
            let stage = stage(watcher, done..done + plan.cost, all_costs);
            done += plan.cost;
            for (cell, by_digit) in
                Sum::new(Cpu::best(), plan).marginals(&cells, Watcher(&stage))?
            {
                counts[cell.index()] = by_digit;
            }
        }
        if let Some(chute) = self.inferred {
            infer(chute, counts);
        }
        Ok(())
    }
}

/// Each line that crosses the chute has each digit once, and its three cells there share equally
/// what the other six leave.
fn infer(chute: Chute, counts: &mut [ByDigit; 81]) {
    for line in 0..9 {
        let cells = chute.crossing_line(line);
        let (inside, outside) = cells.split_at(3);
        let total: u128 = counts[outside[0].index()].iter().sum();
        let shares = std::array::from_fn(|digit| {
            let taken: u128 = outside.iter().map(|cell| counts[cell.index()][digit]).sum();
            (total - taken) / 3
        });
        for cell in inside {
            counts[cell.index()] = shares;
        }
    }
}
