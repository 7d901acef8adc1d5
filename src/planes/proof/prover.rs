//! Writing deductions down, always taking the simplest.

use super::pattern::Pattern;
use super::trim::{Goal, trim};
use super::{End, Step};
use crate::board::Candidate;
use crate::planes::closure::{LevelOne, LevelZero, Survivors};
use crate::planes::geometry::{
    Bits, CandidatePlanes, Contradiction, Line, PlaneSet, Squares, State, spots,
};
use crate::planes::rule::{ANY_SIZE, LadderRule, Strength};
use crate::planes::search::{Outline, Region, Subproblem};
use crate::planes::tables::{View, short_base};
use crate::progress::Cancelled;

/// Up to this size the smallest pattern is sought. The cost grows several times with each line,
/// so beyond it any minimal pattern within the limit will do.
const SMALLEST_UP_TO: usize = 6;

/// Takes steps on one state, and keeps them.
pub(crate) struct Prover<'a, 'watch> {
    zero: &'a mut LevelZero<'watch>,
    strength: Strength,
    /// Candidates known to be in a solution of the state.
    trusted: &'a CandidatePlanes,
    pub state: State,
    pub steps: Vec<Step>,
}

impl<'a, 'watch> Prover<'a, 'watch> {
    pub fn new(
        zero: &'a mut LevelZero<'watch>,
        state: State,
        strength: Strength,
        trusted: &'a CandidatePlanes,
    ) -> Self {
        Prover { zero, strength, trusted, state, steps: Vec::new() }
    }

    /// Deduces all it can, or until the `goal` is met. Assumptions come last, and only if
    /// `may_assume`.
    pub fn run(&mut self, may_assume: bool, goal: Goal) -> Result<End, Cancelled> {
        let mut trials = self.trials(may_assume);
        loop {
            let steps = match self.state.check().and_then(|()| self.state.next_single()) {
                Err(Contradiction(line)) => return Ok(End::Contradiction(line)),
                Ok(_) if self.state.is_solved() => return Ok(End::Solved),
                Ok(_) if goal.is_met_in(&self.state) => Vec::new(),
                Ok(Some((candidate, line))) => vec![Step::Place { candidate, line }],
                Ok(None) => self.removals(&mut trials, goal)?,
            };
            if steps.is_empty() {
                return Ok(End::Stuck);
            }
            for step in &steps {
                step.apply(&mut self.state);
            }
            self.steps.extend(steps);
        }
    }

    /// Each strength has trials of its own, so that none goes on from a greater one's work.
    fn trials(&self, may_assume: bool) -> Vec<(Strength, LevelOne)> {
        let strengths = if may_assume { strengths_up_to(self.strength) } else { Vec::new() };
        strengths.into_iter().map(|strength| (strength, LevelOne::new())).collect()
    }

    /// The eliminations of the simplest pattern, or else one assumption.
    fn removals(
        &mut self,
        trials: &mut [(Strength, LevelOne)],
        goal: Goal,
    ) -> Result<Vec<Step>, Cancelled> {
        match self.simplest_base()? {
            Some((set, base)) => self.eliminations(set, &base),
            None => Ok(self.assumption(trials, goal)?.into_iter().collect()),
        }
    }

    /// The smallest base of any pattern, in the lowest rule's set that has one.
    fn simplest_base(&mut self) -> Result<Option<(&'static PlaneSet, Vec<Line>)>, Cancelled> {
        let Strength { rule, limit } = self.strength;
        let state = &self.state;
        if rule == LadderRule::Singles {
            return Ok(None);
        }
        let LevelZero { finder, all_triples, .. } = &mut *self.zero;
        let mut suspects = Vec::new();
        for added in
            LadderRule::ALL.into_iter().filter(|&added| added <= rule.max(LadderRule::Planes))
        {
            for set in PlaneSet::added_by(added, *all_triples) {
                let view = View::of(set, state);
                let unsupported = finder.unsupported(set, state, view.as_ref(), self.trusted)?;
                if unsupported != [0; 3] {
                    suspects.push((set, unsupported));
                }
            }
            // Short patterns lie in single planes, and larger sets need those of size 1 gone.
            if added == LadderRule::Planes
                && let Some(short) = shortest_base(state, &suspects, limit.min(2))
            {
                return Ok(Some(short));
            }
        }
        for size in sizes_up_to(limit) {
            for &(set, unsupported) in &suspects {
                if let Some((_, base)) = finder.eliminate(set, state, unsupported, size)? {
                    return Ok(Some((set, base)));
                }
            }
        }
        Ok(None)
    }

    /// A step for every candidate of `set` that has `base` as a minimal base.
    fn eliminations(&self, set: &PlaneSet, base: &[Line]) -> Result<Vec<Step>, Cancelled> {
        let lines = base.iter().fold(Bits::EMPTY, |lines, line| lines.with(line.index()));
        let outline = Outline { lines, ..Outline::new(&set.planes, &self.state) };
        let region = Region::<4>::new(&outline);
        let fails = |subproblem| {
            Ok(self.zero.finder.searcher.complete(&region, subproblem, Bits::EMPTY)?.is_none())
        };
        let mut steps = Vec::new();
        for (number, &target) in outline.candidates.iter().enumerate() {
            let subproblem = region.subproblem_with(number);
            let mut holds = subproblem.lines.len() == base.len() && fails(subproblem)?;
            for line in subproblem.lines {
                holds = holds
                    && !fails(Subproblem { lines: subproblem.lines.without(line), ..subproblem })?;
            }
            if holds {
                steps.push(Step::Eliminate(Pattern::new(&self.state, target, base.to_vec())));
            }
        }
        steps.sort_unstable_by_key(Step::candidate);
        assert!(!steps.is_empty(), "the base was found for one of these candidates");
        Ok(steps)
    }

    /// An assumption that the least possible strength refutes. A candidate that the goal wants
    /// dead goes before all others.
    fn assumption(
        &mut self,
        trials: &mut [(Strength, LevelOne)],
        goal: Goal,
    ) -> Result<Option<Step>, Cancelled> {
        let wanted = if let Goal::Dead(candidate) = goal { Some(candidate) } else { None };
        for only in wanted.map(Some).into_iter().chain([None]) {
            for (strength, trials) in &mut *trials {
                let mut suspects = trials.suspects(&self.state, *strength, self.trusted);
                suspects.retain(|&suspect| only.is_none_or(|only| suspect == only));
                if let Some(step) = self.shortest_refutation(trials, *strength, suspects)? {
                    return Ok(Some(step));
                }
            }
        }
        Ok(None)
    }

    /// Refutes one of the `suspects`. Where that is cheap, it compares several.
    fn shortest_refutation(
        &mut self,
        trials: &mut LevelOne,
        strength: Strength,
        suspects: Vec<Candidate>,
    ) -> Result<Option<Step>, Cancelled> {
        let enough = match strength.rule {
            LadderRule::Singles => 64,
            LadderRule::TwoLine => 12,
            _ => 1,
        };
        self.zero.finder.tables.prepare_trials(&self.state);
        let mut survivors = Survivors::default();
        let mut found = Vec::new();
        for candidate in suspects {
            if found.len() < enough
                && trials.refutes(self.zero, &self.state, candidate, strength, &mut survivors)?
            {
                found.push(self.refutation(candidate, strength)?);
            }
        }
        Ok(found.into_iter().min_by_key(|&(length, _)| length).map(|(_, step)| step))
    }

    /// The step for a candidate that `strength` refutes, with the number of its inner steps.
    fn refutation(
        &mut self,
        candidate: Candidate,
        strength: Strength,
    ) -> Result<(usize, Step), Cancelled> {
        let start = self.state.assuming(candidate);
        let mut inner = Prover::new(self.zero, start.clone(), strength, &CandidatePlanes::EMPTY);
        let End::Contradiction(empty) = inner.run(false, Goal::Solution)? else {
            unreachable!("a closure does not depend on the order of its deductions");
        };
        let steps = trim(&start, inner.steps, Goal::Empty(empty));
        Ok((steps.len(), Step::Assume { candidate, steps, empty }))
    }
}

/// A base of one line, or else of up to `limit`, for an unsupported candidate of a single plane.
fn shortest_base(
    state: &State,
    suspects: &[(&'static PlaneSet, Squares)],
    limit: usize,
) -> Option<(&'static PlaneSet, Vec<Line>)> {
    for size in 1..=limit {
        for &(set, [unsupported, ..]) in suspects {
            let plane = set.planes[0];
            let base_for = |target| short_base(plane, state.square(plane), target, size);
            if let Some(base) = spots(unsupported).find_map(base_for) {
                let lines = base.into_iter().filter(|&line| line != 0);
                return Some((set, lines.map(|line| plane.line(line)).collect()));
            }
        }
    }
    None
}

/// The limits above 2 to try in turn.
fn sizes_up_to(limit: usize) -> impl Iterator<Item = usize> {
    (3..=limit.min(SMALLEST_UP_TO)).chain((limit > SMALLEST_UP_TO).then_some(limit))
}

/// The strengths to try in turn, by limit and then by rule.
fn strengths_up_to(top: Strength) -> Vec<Strength> {
    let limits = match top.limit {
        ..=2 | ANY_SIZE => vec![top.limit],
        limit => sizes_up_to(limit).collect(),
    };
    let mut strengths = Vec::new();
    for strength in limits.into_iter().flat_map(|limit| Strength::new(top.rule, limit).stages()) {
        if !strengths.contains(&strength) {
            strengths.push(strength);
        }
    }
    strengths
}
