//! Dropping the steps that a conclusion does not depend on.
//!
//! A step relies on nothing but the absence of the dead candidates of its lines. So the trimming
//! works backwards with the set of absences *needed*, and keeps a step only if it caused one.
//! Every base line of a kept step is left exactly as it was, which keeps its pattern minimal and
//! inside its planes.

use super::Step;
use crate::board::Candidate;
use crate::planes::geometry::{CandidatePlanes, Line, State};

/// What the steps are to show.
#[derive(Clone, Copy)]
pub(crate) enum Goal {
    Solution,
    Empty(Line),
    Dead(Candidate),
    Placed(Candidate),
}

impl Goal {
    /// Whether the goal names one candidate, and `state` has settled it.
    pub fn is_met_in(self, state: &State) -> bool {
        matches!(self, Goal::Dead(candidate) | Goal::Placed(candidate) if !state.is_open(candidate))
    }

    /// Whether `step` is part of the goal itself, and so kept whatever depends on it.
    fn includes(self, step: &Step) -> bool {
        match (self, step) {
            (Goal::Solution, Step::Place { .. }) => true,
            (Goal::Placed(wanted), Step::Place { candidate, .. }) => wanted == *candidate,
            _ => false,
        }
    }
}

/// The steps that `goal` depends on, when they are taken from `start`.
pub(crate) fn trim(start: &State, steps: Vec<Step>, goal: Goal) -> Vec<Step> {
    trace_back(start, steps, goal).0
}

/// The steps kept, and the candidates that they need to be dead from the start.
fn trace_back(start: &State, steps: Vec<Step>, goal: Goal) -> (Vec<Step>, Vec<Candidate>) {
    let mut state = start.clone();
    let befores: Vec<State> = steps
        .iter()
        .map(|step| {
            let before = state.clone();
            step.apply(&mut state);
            before
        })
        .collect();
    let mut needed = match goal {
        Goal::Solution | Goal::Placed(_) => Vec::new(),
        Goal::Empty(line) => line.candidates().to_vec(),
        Goal::Dead(candidate) => vec![candidate],
    };
    let mut kept = Vec::new();
    for (mut step, before) in steps.into_iter().zip(befores).rev() {
        let is_cause = needed.iter().any(|&c| before.live().contains(c) && step.rules_out(c));
        if is_cause || goal.includes(&step) {
            needed.retain(|&candidate| !step.rules_out(candidate));
            needed.extend(premises(&mut step, &before));
            kept.push(step);
        }
    }
    kept.reverse();
    (kept, needed)
}

/// The candidates that `step` needs to be dead. An assumption's own steps are trimmed on the way.
fn premises(step: &mut Step, before: &State) -> Vec<Candidate> {
    let dead_on = |lines: &[Line], live: &CandidatePlanes| {
        lines.iter().flat_map(|line| line.candidates()).filter(|&c| !live.contains(c)).collect()
    };
    match step {
        Step::Place { line, .. } => dead_on(&[*line], before.live()),
        Step::Eliminate(pattern) => dead_on(pattern.base(), before.live()),
        Step::Assume { candidate, steps, empty } => {
            let start = before.assuming(*candidate);
            let (kept, mut needed) = trace_back(&start, std::mem::take(steps), Goal::Empty(*empty));
            *steps = kept;
            needed.retain(|&premise| !premise.is_linked_to(*candidate));
            needed
        }
    }
}
