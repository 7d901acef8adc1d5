//! Proofs as data. `prover` finds the steps, `trim` drops the needless ones, and `explain` runs
//! both.

mod explain;
mod pattern;
mod prover;
mod trim;

pub(crate) use explain::{explain, why_forced, why_not};
pub use pattern::Pattern;

use super::geometry::{Line, State};
use super::rung::Rating;
use crate::board::{Candidate, Grid, Puzzle};

/// One deduction, with the evidence for it.
#[derive(Clone, PartialEq, Eq, Hash, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Step {
    /// The candidate is the last on its line. Placing it removes everything linked to it.
    Place {
        /// The candidate that is placed.
        candidate: Candidate,
        /// The line on which it is alone.
        line: Line,
    },
    /// The pattern's target is removed.
    Eliminate(Pattern),
    /// The candidate is removed, because placing it leads to a line with no candidate.
    Assume {
        /// The candidate that is assumed, and so found false.
        candidate: Candidate,
        /// What would follow. None of these is an assumption.
        steps: Vec<Step>,
        /// The line that they would leave empty.
        empty: Line,
    },
}

impl Step {
    /// The candidate that the step places or removes.
    pub fn candidate(&self) -> Candidate {
        match self {
            Step::Place { candidate, .. } | Step::Assume { candidate, .. } => *candidate,
            Step::Eliminate(pattern) => pattern.target(),
        }
    }

    /// The size of the step's largest pattern, or 0 if it has none.
    pub fn size(&self) -> usize {
        match self {
            Step::Place { .. } => 0,
            Step::Eliminate(pattern) => pattern.base().len(),
            Step::Assume { steps, .. } => steps.iter().map(Step::size).max().unwrap_or(0),
        }
    }

    /// Whether taking the step leaves `candidate` dead.
    pub(super) fn rules_out(&self, candidate: Candidate) -> bool {
        match self {
            Step::Place { candidate: placed, .. } => placed.is_linked_to(candidate),
            _ => self.candidate() == candidate,
        }
    }

    /// Takes the step, unless its candidate is already dead or placed.
    pub(super) fn apply(&self, state: &mut State) {
        match self {
            _ if !state.is_open(self.candidate()) => {}
            Step::Place { candidate, .. } => state.place(*candidate),
            _ => state.remove(self.candidate()),
        }
    }
}

/// The candidates of `puzzle` that are live once its givens are placed and `steps` are taken.
pub(crate) fn marks_after(puzzle: &Puzzle, steps: &[Step]) -> Puzzle {
    let mut state = State::new(puzzle);
    for step in steps {
        step.apply(&mut state);
    }
    state.marks()
}

/// Where a proof's steps lead.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum End {
    /// All 81 cells are placed.
    Solved,
    /// This line has no candidate left, so the puzzle has no solution.
    Contradiction(Line),
    /// Nothing more can be deduced.
    Stuck,
}

/// The deductions from a puzzle's givens. None of them assumes that the solution is unique.
///
/// Which steps a proof takes may change between versions.
#[derive(Clone, PartialEq, Eq, Hash, Debug)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Proof {
    /// The puzzle's place on the ladder. No step needs a higher rung.
    pub rating: Rating,
    /// The steps, in order.
    pub steps: Vec<Step>,
    /// Where they lead.
    pub end: End,
    /// If they are stuck, the candidates that are still live although no solution has them.
    pub unrefuted: Vec<Candidate>,
}

impl Proof {
    /// The size of the largest pattern. For a puzzle with a rung, that is the puzzle's size.
    pub fn size(&self) -> usize {
        self.steps.iter().map(Step::size).max().unwrap_or(0)
    }
}

/// Why a digit cannot go in a cell, or that it can.
#[derive(Clone, PartialEq, Eq, Hash, Debug)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Why {
    /// It can: this solution has it there.
    Possible(Grid),
    /// It is linked to this given.
    Given(Candidate),
    /// The puzzle's pencil marks leave it out.
    Unmarked,
    /// The last of these steps removes it. The others are those that it depends on.
    Removed(Vec<Step>),
    /// No solution has it, but the ladder's rules cannot show that.
    Unrefuted,
    /// The puzzle has no solution at all.
    NoSolution,
}

/// Why every solution has a digit in a cell.
#[derive(Clone, PartialEq, Eq, Hash, Debug)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Forced {
    /// It is a given.
    Given,
    /// The last of these steps places it. The others are those that it depends on.
    Placed(Vec<Step>),
    /// The ladder's rules cannot show why.
    Unproven,
}
