//! Whether a player's attempt is right, and if not, which cells are at fault.

use std::fmt;

use super::few_solutions::all_up_to;
use crate::board::{Cell, CellSet, Grid, Puzzle};
use crate::constraints::Solver;
use crate::solver::Verdict;
use crate::variant::Variant;

/// Up to this many solutions, an attempt is held against every one.
const MOST_COMPARED: usize = 10_000;

/// What [`Puzzle::check`] makes of an attempt. It prints as `right`, `open`, `wrong` or `none`.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Check {
    /// It is a solution of the puzzle.
    Right,
    /// It is unfinished, and can still be finished.
    Open,
    /// It cannot be finished until these cells are cleared.
    Wrong(CellSet),
    /// The puzzle has no solution, so no attempt is to blame.
    NoSolution,
}

impl fmt::Display for Check {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Check::Right => "right",
            Check::Open => "open",
            Check::Wrong(_) => "wrong",
            Check::NoSolution => "none",
        })
    }
}

pub(crate) fn check(variant: &Variant, attempt: &Puzzle) -> Check {
    let digits = attempt.to_bytes();
    let grid = if variant.rules().keeps_boxes() {
        Grid::from_bytes(&digits)
    } else {
        Grid::from_bytes_without_boxes(&digits)
    };
    if grid.is_ok_and(|grid| variant.is_solved_by(&grid)) {
        return Check::Right;
    }
    let (solver, puzzle) = (&Solver::new(variant.rules()), variant.without_rules());
    let faults = match solver.solve(puzzle) {
        Verdict::None => return Check::NoSolution,
        Verdict::Unique(solution) => faults(attempt, &solution),
        Verdict::Multiple(_) if can_finish(solver, puzzle, attempt, CellSet::ALL) => CellSet::EMPTY,
        Verdict::Multiple(_) => match all_up_to(solver, puzzle, MOST_COMPARED) {
            Some(solutions) => fewest(solutions.iter().map(|solution| faults(attempt, solution))),
            None => irreducible_faults(solver, puzzle, attempt),
        },
    };
    if faults.is_empty() { Check::Open } else { Check::Wrong(faults) }
}

/// The cells whose digit or pencil marks rule `solution` out.
fn faults(attempt: &Puzzle, solution: &Grid) -> CellSet {
    Cell::all().filter(|&cell| !attempt.marks(cell).contains(solution.digit(cell))).collect()
}

fn fewest(sets: impl Iterator<Item = CellSet>) -> CellSet {
    sets.min_by_key(|&cells| (cells.len(), cells)).expect("there is a set to choose")
}

/// A solution of `puzzle` that agrees with `attempt` in `cells`.
fn finish(solver: &Solver, puzzle: &Puzzle, attempt: &Puzzle, cells: CellSet) -> Option<Grid> {
    let mut both = *puzzle;
    for cell in cells {
        both = both.with_marks(cell, puzzle.marks(cell) & attempt.marks(cell));
    }
    solver.first(&both)
}

fn can_finish(solver: &Solver, puzzle: &Puzzle, attempt: &Puzzle, cells: CellSet) -> bool {
    finish(solver, puzzle, attempt, cells).is_some()
}

/// Faults of which none could be spared, for a puzzle with too many solutions to compare.
///
/// Cells are trusted in turn, those with the fewest clashes first. A wrong cell that is trusted
/// early can put the blame on several right ones, so each suspect also gets to go first.
fn irreducible_faults(solver: &Solver, puzzle: &Puzzle, attempt: &Puzzle) -> CellSet {
    let clashes = |&cell: &Cell| {
        let Some(digit) = attempt.given(cell) else { return 0 };
        cell.peers().iter().filter(|&peer| attempt.given(peer) == Some(digit)).count()
    };
    let mut order: Vec<Cell> = Cell::all().collect();
    order.sort_by_cached_key(clashes);

    let mut best = distrusted(solver, puzzle, attempt, order.iter().copied());
    loop {
        let led_by = |suspect| {
            let others = order.iter().copied().filter(move |&cell| cell != suspect);
            distrusted(solver, puzzle, attempt, std::iter::once(suspect).chain(others))
        };
        match best.iter().map(led_by).find(|faults| faults.len() < best.len()) {
            Some(fewer) => best = fewer,
            None => return best,
        }
    }
}

/// The cells that cannot be kept along with those kept before them.
fn distrusted(
    solver: &Solver,
    puzzle: &Puzzle,
    attempt: &Puzzle,
    order: impl Iterator<Item = Cell>,
) -> CellSet {
    let mut kept = CellSet::EMPTY;
    // A solution that agrees with the kept cells, which spares most searches.
    let mut witness: Option<Grid> = None;
    for cell in order {
        if !witness.is_some_and(|grid| attempt.marks(cell).contains(grid.digit(cell))) {
            let Some(grid) = finish(solver, puzzle, attempt, kept | cell.into()) else { continue };
            witness = Some(grid);
        }
        kept = kept | cell.into();
    }
    CellSet::ALL - kept
}
