//! Whole explanations: which deductions a puzzle is allowed, and which of them are worth showing.

use super::prover::Prover;
use super::trim::{Goal, trim};
use super::{End, Forced, Proof, Why};
use crate::board::{Candidate, Puzzle};
use crate::index;
use crate::planes::closure::LevelZero;
use crate::planes::geometry::{CandidatePlanes, State};
use crate::planes::rating::RungSearch;
use crate::planes::rule::Strength;
use crate::planes::rung::{Ladder, Rating, Rung};
use crate::progress::{Cancelled, Progress, Watcher};
use crate::solver::{self, Verdict};
use crate::vector::Cpu;

/// The steps that solve the puzzle, or else all that can be deduced.
pub(crate) fn explain(
    puzzle: &Puzzle,
    ladder: Ladder,
    watcher: Watcher<'_>,
) -> Result<Proof, Cancelled> {
    let mut proof = deduce(puzzle, ladder, Goal::Solution, watcher)?;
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
        let mut givens = puzzle.givens().map(|(cell, digit)| Candidate::new(cell, digit));
        let given = givens.find(|given| given.is_linked_to(candidate));
        return Ok(given.filter(|_| !puzzle.has_marks()).map_or(Why::Unmarked, Why::Given));
    }
    if let Some(grid) = solver::first(&puzzle.with_given(candidate.cell(), candidate.digit())) {
        return Ok(Why::Possible(grid));
    }
    if solver::first(puzzle).is_none() {
        return Ok(Why::NoSolution);
    }
    let steps = deduce(puzzle, ladder, Goal::Dead(candidate), watcher)?.steps;
    let steps = trim(&start, steps, Goal::Dead(candidate));
    Ok(if steps.is_empty() { Why::Unrefuted } else { Why::Removed(steps) })
}

/// Why every solution has `candidate`; `None` if some solution lacks it, or there is none.
pub(crate) fn why_forced(
    puzzle: &Puzzle,
    candidate: Candidate,
    ladder: Ladder,
    watcher: Watcher<'_>,
) -> Result<Option<Forced>, Cancelled> {
    let cell = candidate.cell();
    let without = puzzle.with_marks(cell, puzzle.marks(cell) - candidate.digit().into());
    if solver::first(&without).is_some() || solver::first(puzzle).is_none() {
        return Ok(None);
    }
    let start = State::new(puzzle);
    if !start.is_open(candidate) {
        return Ok(Some(Forced::Given));
    }
    let goal = Goal::Placed(candidate);
    let steps = trim(&start, deduce(puzzle, ladder, goal, watcher)?.steps, goal);
    Ok(Some(if steps.is_empty() { Forced::Unproven } else { Forced::Placed(steps) }))
}

/// Deduces within the puzzle's rung and size, or with the whole ladder if it has none.
fn deduce(
    puzzle: &Puzzle,
    ladder: Ladder,
    goal: Goal,
    watcher: Watcher<'_>,
) -> Result<Proof, Cancelled> {
    let mut zero = LevelZero::new(Cpu::best(), ladder.all_triples, watcher);
    let mut limit = ladder.max_size;
    let (rating, trusted) = match solver::solve(puzzle) {
        Verdict::None => (Rating::None, CandidatePlanes::EMPTY),
        // Trying to refute what some solution has would take minutes on a sparse board.
        Verdict::Multiple(_) => (Rating::Multiple, true_candidates(puzzle, watcher)?),
        Verdict::Unique(grid) => {
            let mut search = RungSearch::new(puzzle, &grid, ladder, &mut zero);
            let rating = search.rating()?;
            if let Some(rung) = rating.rung() {
                limit = search.size(rung)?.unwrap_or(limit);
            }
            (rating, CandidatePlanes::from(grid))
        }
    };
    let rung = rating.rung().unwrap_or(Rung::L1Triples);
    let strength = Strength::new(rung.rule(), limit);
    let mut prover = Prover::new(&mut zero, State::new(puzzle), strength, &trusted);
    let end = prover.run(rung.is_level_one(), goal)?;
    let unrefuted = match end {
        End::Stuck => prover.state.live().difference(&trusted).collect(),
        End::Solved | End::Contradiction(_) => Vec::new(),
    };
    Ok(Proof { rating, steps: prover.steps, end, unrefuted })
}

/// The candidates that some solution has.
fn true_candidates(puzzle: &Puzzle, watcher: Watcher<'_>) -> Result<CandidatePlanes, Cancelled> {
    // The work that follows has no total, and counts from nothing.
    let report = |_| (watcher.0)(Progress { done: 0.0, total: None });
    Ok(CandidatePlanes::from_marks(index::candidates(puzzle, Watcher(&report))?.cells()))
}
