//! Which candidates occur in some solution, and in how many.

use num_bigint::BigUint;

use super::visit;
use crate::board::{Cell, Digit, DigitSet, Grid, Puzzle};
use crate::count::bands::{ByDigit, Chute, Plan, Purpose, Sum};
use crate::count::{self, beats_enumeration, stage};
use crate::progress::{Cancelled, Watcher};
use crate::solver::{self, Verdict};
use crate::vector::Cpu;

/// For each of the 729 candidates, the number of solutions that have it.
#[derive(Clone, PartialEq, Eq, Debug)]
pub struct CandidateCounts(Box<[ByDigit; 81]>);

impl CandidateCounts {
    /// How many solutions have `digit` in `cell`.
    pub fn get(&self, cell: Cell, digit: Digit) -> BigUint {
        self.0[cell.index()][digit.index()].into()
    }

    /// How many solutions there are: the sum of any one cell's counts.
    pub fn total(&self) -> BigUint {
        self.0[0].iter().sum::<u128>().into()
    }

    /// The clues that leave the fewest solutions, but at least one. If they leave exactly one, each
    /// makes the puzzle unique. There are none unless the puzzle has several solutions.
    pub fn best_clues(&self) -> Vec<(Cell, Digit)> {
        let total: u128 = self.0[0].iter().sum();
        let fewest = self.0.as_flattened().iter().filter(|&&n| 0 < n && n < total).min();
        let all = Cell::all().flat_map(|cell| Digit::all().map(move |digit| (cell, digit)));
        all.filter(|(cell, digit)| Some(&self.0[cell.index()][digit.index()]) == fewest).collect()
    }
}

/// Asks the solver about each candidate, unless an earlier answer has already shown it.
pub(crate) fn candidates(puzzle: &Puzzle, watcher: Watcher<'_>) -> Result<Puzzle, Cancelled> {
    let (mut seen, mut marks) = ([DigitSet::EMPTY; 81], *puzzle.cells());
    let note = |grid: &Grid, seen: &mut [DigitSet; 81]| {
        Cell::all().zip(seen).for_each(|(cell, seen)| *seen = *seen | grid.digit(cell).into());
    };
    let verdict = solver::solve(puzzle);
    verdict.solution().inspect(|grid| note(grid, &mut seen));
    if !matches!(verdict, Verdict::Multiple(_)) {
        return Ok(Puzzle::from_marks(seen));
    }
    for cell in Cell::all() {
        watcher.report(cell.index() as f64, Some(81.0))?;
        for digit in marks[cell.index()].iter() {
            if seen[cell.index()].contains(digit) {
                continue;
            }
            match solver::first(&Puzzle::from_marks(marks).with_given(cell, digit)) {
                Some(grid) => note(&grid, &mut seen),
                // Each candidate that is refuted makes the later searches shorter.
                None => marks[cell.index()] = marks[cell.index()] - digit.into(),
            }
        }
    }
    Ok(Puzzle::from_marks(seen))
}

/// One pass over the sum for each band, or for each stack; or one visit to every solution.
pub(crate) fn candidate_counts(
    puzzle: &Puzzle,
    watcher: Watcher<'_>,
) -> Result<CandidateCounts, Cancelled> {
    let mut counts = Box::new([[0; 9]; 81]);
    let Some(Cover { plans, inferred }) = Cover::new(puzzle) else {
        visit(puzzle, u128::MAX, watcher, |_, grid| {
            Cell::all().for_each(|cell| counts[cell.index()][grid.digit(cell).index()] += 1);
        })?;
        return Ok(CandidateCounts(counts));
    };
    let (cells, all_costs): (Vec<_>, _) = (Cell::all().collect(), cost(&plans));
    let (mut done, mut total) = (0.0, 0);
    for plan in plans {
        let stage = stage(watcher, done..done + plan.cost, all_costs);
        done += plan.cost;
        for (cell, by_digit) in Sum::new(Cpu::best(), plan).marginals(&cells, Watcher(&stage))? {
            (counts[cell.index()], total) = (by_digit, by_digit.iter().sum());
        }
    }
    if let Some(chute) = inferred {
        // Each line that crosses the chute has each digit once, and its three cells there share
        // equally what the other six leave.
        for line in 0..9 {
            let cells = chute.crossing_line(line);
            let outside = |digit: usize| -> u128 {
                cells[3..].iter().map(|cell| counts[cell.index()][digit]).sum()
            };
            let inside = std::array::from_fn(|digit| (total - outside(digit)) / 3);
            cells[..3].iter().for_each(|cell| counts[cell.index()] = inside);
        }
    }
    Ok(CandidateCounts(counts))
}

/// Plans whose top bands cover the board between them, but for one that needs no pass.
struct Cover {
    plans: Vec<Plan>,
    /// A chute whose three lines are alike, such as an empty one. Its pass would be the dearest.
    inferred: Option<Chute>,
}

impl Cover {
    /// The cheaper of the cover by bands and the cover by stacks, unless enumeration beats both.
    fn new(puzzle: &Puzzle) -> Option<Cover> {
        if count::few(puzzle).is_some() {
            return None;
        }
        let [bands, stacks] = [false, true].map(|transposed| {
            let chutes = Chute::side_by_side(transposed);
            let inferred = chutes.into_iter().find(|chute| chute.has_like_lines(puzzle));
            let tops = chutes.into_iter().filter(|&chute| Some(chute) != inferred);
            let plans = tops.map(|top| Plan::topped_by(puzzle, &[top], Purpose::Band)).collect();
            Cover { plans, inferred }
        });
        let cover = if cost(&bands.plans) <= cost(&stacks.plans) { bands } else { stacks };
        beats_enumeration(puzzle, cost(&cover.plans)).then_some(cover)
    }
}

fn cost(plans: &[Plan]) -> f64 {
    plans.iter().map(|plan| plan.cost).sum()
}

/// The solutions with each digit in one cell, which are right at least for the `digits`.
pub(super) fn counts_in_cell(
    puzzle: &Puzzle,
    cell: Cell,
    digits: DigitSet,
    watcher: Watcher<'_>,
) -> Result<ByDigit, Cancelled> {
    if count::few(puzzle).is_none() {
        let plan = Plan::topped_by(puzzle, &Chute::through(cell), Purpose::Cell);
        if beats_enumeration(puzzle, plan.cost) {
            return Ok(Sum::new(Cpu::best(), plan).marginals(&[cell], watcher)?[0].1);
        }
    }
    let mut counts = [0; 9];
    for digit in digits.iter() {
        counts[digit.index()] = count::total(&puzzle.with_given(cell, digit), watcher)?;
    }
    Ok(counts)
}
