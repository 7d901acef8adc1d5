//! Whole explanations: which deductions a puzzle is allowed, and which of them are worth showing.

use super::climb::Climb;
use super::level_zero::LevelZero;
use super::plane::CandidateSet;
use super::proof::{End, Proof, Step, Why};
use super::prover::Prover;
use super::rung::{Ladder, Rating, Rung};
use super::sets::Power;
use super::state::State;
use super::trim::{Goal, trim};
use crate::board::{Candidate, Cell, Grid, Puzzle};
use crate::progress::{Cancelled, Watcher};
use crate::solver::{self, Verdict};
use crate::vector::Cpu;

/// The steps that solve the puzzle, or else all that can be deduced.
pub(crate) fn explain(
    puzzle: &Puzzle,
    ladder: Ladder,
    watcher: Watcher<'_>,
) -> Result<Proof, Cancelled> {
    let mut proof = deduce(puzzle, ladder, None, watcher)?;
    proof.steps = match proof.end {
        End::Solved => trim(&State::new(puzzle), proof.steps, Goal::Solution),
        End::Contradiction(line) => trim(&State::new(puzzle), proof.steps, Goal::Empty(line)),
        End::Stuck => proof.steps,
    };
    Ok(proof)
}

/// Why `candidate` is in no solution, or a solution that has it.
pub(crate) fn why_not(
    puzzle: &Puzzle,
    candidate: Candidate,
    ladder: Ladder,
    watcher: Watcher<'_>,
) -> Result<Why, Cancelled> {
    let start = State::new(puzzle);
    if !start.live().contains(candidate) {
        let mut givens = Cell::all().filter_map(|c| Some(Candidate::new(c, puzzle.given(c)?)));
        let given = givens.find(|given| given.is_linked_to(candidate));
        return Ok(given.filter(|_| !puzzle.has_marks()).map_or(Why::Unmarked, Why::Given));
    }
    if let Some(grid) = solution_with(puzzle, candidate) {
        return Ok(Why::Possible(grid));
    }
    if solver::first(puzzle).is_none() {
        return Ok(Why::NoSolution);
    }
    let steps: Vec<Step> = deduce(puzzle, ladder, Some(candidate), watcher)?.steps;
    let steps = trim(&start, steps, Goal::Dead(candidate));
    Ok(if steps.is_empty() { Why::Unrefuted } else { Why::Removed(steps) })
}

/// Deduces within the puzzle's rung and size, or with the whole ladder if it has none.
fn deduce(
    puzzle: &Puzzle,
    ladder: Ladder,
    wanted: Option<Candidate>,
    watcher: Watcher<'_>,
) -> Result<Proof, Cancelled> {
    let (mut trusted, mut limit) = (CandidateSet::EMPTY, ladder.max_size);
    let mut zero = LevelZero::new(Cpu::best(), ladder.all_triples, watcher);
    let start = State::new(puzzle);
    let rating = match solver::solve(puzzle) {
        Verdict::None => Rating::None,
        Verdict::Multiple(_) => {
            // Trying to refute what some solution has would take minutes on a sparse board.
            for candidate in start.live().iter() {
                zero.finder.meter.tick(256)?;
                let doubted = Some(candidate).filter(|&candidate| !trusted.contains(candidate));
                if let Some(grid) = doubted.and_then(|candidate| solution_with(puzzle, candidate)) {
                    trusted.insert_grid(&grid);
                }
            }
            Rating::Multiple
        }
        Verdict::Unique(grid) => {
            trusted.insert_grid(&grid);
            let mut climb = Climb::new(puzzle, &grid, ladder, &mut zero);
            let rating = climb.rating()?;
            if let Some(rung) = rating.rung() {
                limit = climb.size(rung)?.unwrap_or(limit);
            }
            rating
        }
    };
    let rung = rating.rung().unwrap_or(Rung::L1Triples);
    let mut prover = Prover::new(&mut zero, start, Power::new(rung.rule(), limit), &trusted);
    let end = prover.run(rung.is_level_one(), wanted)?;
    let unrefuted =
        prover.state.live().difference(&trusted).filter(|_| end == End::Stuck).collect();
    Ok(Proof { rating, steps: prover.steps, end, unrefuted })
}

fn solution_with(puzzle: &Puzzle, candidate: Candidate) -> Option<Grid> {
    solver::first(&puzzle.with_given(candidate.cell(), candidate.digit()))
}
