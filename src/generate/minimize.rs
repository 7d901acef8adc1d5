//! Fewer clues for a puzzle that already has one solution.

use super::layout::ClueLayout;
use super::removal::{Removal, with_clues};
use super::{random, sliced};
use crate::board::{CellSet, Grid, Puzzle};
use crate::solver::{self, Verdict};
use crate::techniques::NotUnique;

fn only_solution(verdict: Verdict) -> Result<Grid, NotUnique> {
    match verdict {
        Verdict::None => Err(NotUnique::NoSolution),
        Verdict::Unique(grid) => Ok(grid),
        Verdict::Multiple(_) => Err(NotUnique::Multiple),
    }
}

/// Minimises each puzzle, in the random order of its own number. The first has number `first`.
pub(crate) fn minimize_all(
    puzzles: &[Puzzle],
    layout: ClueLayout,
    seed: u64,
    first: u64,
) -> Vec<Result<Puzzle, NotUnique>> {
    let solutions: Vec<_> = solver::solve_all(puzzles).into_iter().map(only_solution).collect();
    let unique =
        (0..puzzles.len()).filter_map(|index| Some((index, solutions[index].as_ref().ok()?)));
    let start = |(index, &solution): (usize, &Grid)| {
        let clues = puzzles[index].given_cells();
        let mut rng = random::for_try(seed, first.wrapping_add(index as u64));
        Removal::new(&puzzles[index], solution, clues, layout)
            .trying(layout.leaders(clues), &mut rng)
    };
    let mut left = sliced::finish(unique.map(start)).into_iter();
    let minimal = |(puzzle, solution): (&Puzzle, &Result<Grid, NotUnique>)| {
        let solution = solution.as_ref().map_err(|&error| error)?;
        Ok(with_clues(puzzle, solution, left.next().expect("each solution had a removal")))
    };
    puzzles.iter().zip(&solutions).map(minimal).collect()
}

/// For each puzzle that has a solution, the clues that could go with their partners, while all the
/// others stay, and let in no other solution.
pub(crate) fn redundant_in_all(puzzles: &[Puzzle], layout: ClueLayout) -> Vec<Option<CellSet>> {
    let verdicts = solver::solve_all(puzzles);
    let removals = puzzles.iter().zip(&verdicts).flat_map(|(puzzle, verdict)| {
        let clues = puzzle.given_cells();
        verdict.solution().into_iter().flat_map(move |&solution| {
            let removal = Removal::new(puzzle, solution, clues, layout);
            layout.leaders(clues).iter().map(move |leader| removal.clone().trying_only(leader))
        })
    });
    let mut left = sliced::finish(removals).into_iter();
    let redundant = |(puzzle, verdict): (&Puzzle, &Verdict)| {
        verdict.solution()?;
        let clues = puzzle.given_cells();
        let own = left.by_ref().take(layout.leaders(clues).len());
        Some(clues - own.fold(clues, |needed, left| needed & left))
    };
    puzzles.iter().zip(&verdicts).map(redundant).collect()
}
