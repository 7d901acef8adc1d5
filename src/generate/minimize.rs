//! Fewer clues for a puzzle that already has one solution.

use super::layout::ClueLayout;
use super::removal::{Removal, with_clues};
use super::{random, sliced};
use crate::board::{CellSet, Grid, Puzzle};
use crate::constraints::Solver;
use crate::progress::{Cancelled, Watcher};
use crate::solver::{self, Verdict};
use crate::techniques::NotUnique;
use crate::variant::{Rule, Rules, Variant};

/// What a variant with one solution could do without, one at a time.
#[derive(Clone, PartialEq, Eq, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Redundant {
    /// The cells whose clue could go, with its partners.
    pub clues: CellSet,
    /// The rules that could go.
    pub rules: Vec<Rule>,
}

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

/// Minimises a variant, in the random order of its `number`.
pub(crate) fn minimize_variant(
    variant: &Variant,
    layout: ClueLayout,
    seed: u64,
    number: u64,
    watcher: Watcher<'_>,
) -> Result<Result<Variant, NotUnique>, Cancelled> {
    let (solver, puzzle) = (Solver::new(variant.rules()), variant.without_rules());
    let solution = match only_solution(solver.solve_with(puzzle, watcher)?) {
        Ok(solution) => solution,
        Err(cause) => return Ok(Err(cause)),
    };
    let clues = puzzle.given_cells();
    let left = Removal::new(puzzle, solution, clues, layout)
        .trying(layout.leaders(clues), &mut random::for_try(seed, number))
        .finish_under(&solver, watcher)?;
    Ok(Ok(Variant::new(with_clues(puzzle, &solution, left), variant.rules().clone())))
}

pub(crate) fn redundant_in_variant(
    variant: &Variant,
    layout: ClueLayout,
    watcher: Watcher<'_>,
) -> Result<Result<Redundant, NotUnique>, Cancelled> {
    let (solver, puzzle) = (Solver::new(variant.rules()), variant.without_rules());
    let solution = match only_solution(solver.solve_with(puzzle, watcher)?) {
        Ok(solution) => solution,
        Err(cause) => return Ok(Err(cause)),
    };
    let mut redundant = Redundant { clues: CellSet::EMPTY, rules: Vec::new() };
    let clues = puzzle.given_cells();
    for leader in layout.leaders(clues) {
        let removal = Removal::new(puzzle, solution, clues, layout).trying_only(leader);
        redundant.clues = redundant.clues | (clues - removal.finish_under(&solver, watcher)?);
    }
    for rule in variant.rules().iter() {
        let Ok(others) = Rules::new(variant.rules().iter().filter(|&r| r != rule).cloned()) else {
            continue;
        };
        // Dropping a rule can also forbid something: without its regions a jigsaw has boxes.
        if Solver::new(&others).solve_with(puzzle, watcher)? == Verdict::Unique(solution) {
            redundant.rules.push(rule.clone());
        }
    }
    Ok(Ok(redundant))
}
