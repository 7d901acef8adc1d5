//! One deduction written out, with only the claims that it needs.

use super::NetKind;
use super::deduction::{Deduction, Split};
use super::distances::Distances;
use super::graph::{Graph, Need, Remaining};
use super::tracer::Tracer;
use super::trail::{Cause, Event, Trail};
use crate::board::Candidate;
use crate::techniques::finding::Claim;
use crate::techniques::hint::Link;
use crate::techniques::marks::Numbers;
use crate::techniques::technique::Technique;

/// A proof by cases, or by contradiction.
#[derive(Clone, PartialEq, Eq, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Net {
    pub split: Split,
    /// For each assumption, the inferences in order. The first makes the assumption, and the last
    /// reaches the conclusion or a contradiction.
    pub cases: Vec<Vec<Inference>>,
    pub conclusion: Claim,
}

#[derive(Clone, PartialEq, Eq, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Inference {
    pub premises: Vec<Premise>,
    pub action: Action,
}

/// A candidate that is false because of an earlier inference of the same case.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Premise {
    pub candidate: Candidate,
    pub source: usize,
}

/// What an inference does with its premises.
#[derive(Clone, PartialEq, Eq, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) enum Action {
    /// Makes the case's assumption.
    Assume(Claim),
    /// Only this candidate is left for the need.
    Place(Candidate, Need),
    /// The `bases` lie within the `covers`, whose other candidates are false.
    Pattern { technique: Technique, bases: Vec<Need>, covers: Vec<Need>, removed: Vec<Candidate> },
    /// A net within this one.
    Nest(Net),
    /// The one premise is what was to be shown.
    Exclude,
    /// Nothing is left for the need.
    Empty(Need),
}

impl Inference {
    /// The candidate that the inference assumes or finds to be true.
    pub fn made_true(&self) -> Option<Claim> {
        match self.action {
            Action::Assume(claim) if claim.is_true => Some(claim),
            Action::Place(candidate, _) => Some(Claim::on(candidate)),
            _ => None,
        }
    }
}

impl Net {
    /// The links of one inference of a case: to each premise from the true candidate that it
    /// follows from, and from there to the one that it leads to.
    pub fn links(case: &[Inference], index: usize) -> impl Iterator<Item = Link> {
        case[index].premises.iter().flat_map(move |premise| {
            let between = Claim::off(premise.candidate);
            let cause = case[premise.source].made_true().map(|from| Link { from, to: between });
            cause.into_iter().chain(case[index].made_true().map(|to| Link { from: between, to }))
        })
    }

    /// The net of a deduction along strong links.
    pub(super) fn of_links<const WORDS: usize>(
        graph: &Graph<WORDS>,
        remaining: &Remaining<WORDS>,
        distances: &Distances<WORDS>,
        Deduction { split, conclusion, .. }: Deduction,
    ) -> Net {
        let case = |assumption| {
            let mut case =
                vec![Inference { premises: Vec::new(), action: Action::Assume(assumption) }];
            let mut add = |candidate, action| {
                let premises = vec![Premise { candidate, source: case.len() - 1 }];
                case.push(Inference { premises, action });
            };
            for hop in distances.route(assumption, conclusion) {
                let need = Need::numbered(hop.need.into());
                add(graph.candidate(hop.off), Action::Place(graph.candidate(hop.on), need));
            }
            if !conclusion.is_true {
                add(conclusion.candidate, Action::Exclude);
            }
            case
        };
        Net { split, cases: split.assumptions(graph, remaining).map(case).collect(), conclusion }
    }

    /// The net of a deduction from the measured `trails` of its assumptions.
    pub(super) fn of_trails<'a, const WORDS: usize>(
        graph: &Graph<WORDS>,
        remaining: &Remaining<WORDS>,
        deduction: Deduction,
        trails: impl Iterator<Item = &'a Trail<WORDS>>,
    ) -> Net {
        let case = |trail| CaseWriter { graph, before: remaining, trail }.write(deduction);
        let Deduction { split, conclusion, .. } = deduction;
        Net { split, cases: trails.map(case).collect(), conclusion }
    }

    /// The net of a deduction by singles, whose trails are followed again.
    pub(super) fn of_singles<const WORDS: usize>(
        graph: &Graph<WORDS>,
        remaining: &Remaining<WORDS>,
        deduction: Deduction,
    ) -> Net {
        let mut tracer = Tracer::new(graph);
        let trails = Vec::from_iter(deduction.split.assumptions(graph, remaining).map(|claim| {
            let mut trail = Trail::default();
            tracer.follow(claim, remaining, NetKind::Singles, &mut trail);
            trail.measure(graph, remaining);
            trail
        }));
        Net::of_trails(graph, remaining, deduction, trails.iter())
    }
}

/// Writes the part of a measured trail that a deduction needs.
struct CaseWriter<'a, const WORDS: usize> {
    graph: &'a Graph<WORDS>,
    before: &'a Remaining<WORDS>,
    trail: &'a Trail<WORDS>,
}

impl<const WORDS: usize> CaseWriter<'_, WORDS> {
    fn write(&self, deduction: Deduction) -> Vec<Inference> {
        let events = &self.trail.events;
        let target = self.graph.number(deduction.conclusion.candidate);
        // A case ends with a closing inference, unless its last event places the conclusion.
        let (closing, wanted) = match (deduction.split, events[events.len() - 1]) {
            (Split::Wrong(_), Event::Last { need, .. }) => {
                (Some(Action::Empty(Need::numbered(need.into()))), self.members(need))
            }
            _ => {
                ((!deduction.conclusion.is_true).then_some(Action::Exclude), Numbers::only(target))
            }
        };
        let mut used = wanted;
        let mut is_needed = vec![false; events.len()];
        let mut pending = Vec::from_iter(wanted.iter());
        while let Some(number) = pending.pop() {
            let source = self.trail.source(number);
            if !std::mem::replace(&mut is_needed[source], true) {
                let premises = self.premises(events[source]);
                pending.extend(premises.iter());
                used = used | premises;
            }
        }
        let kept = Vec::from_iter((0..events.len()).filter(|&index| is_needed[index]));
        let inference = |premises: Numbers<WORDS>, action| {
            let premise = |number| Premise {
                candidate: self.graph.candidate(number),
                source: kept.partition_point(|&index| index < self.trail.source(number)),
            };
            Inference { premises: premises.iter().map(premise).collect(), action }
        };
        let kept_events = kept.iter().map(|&index| events[index]);
        kept_events
            .map(|event| inference(self.premises(event), self.action(event, used)))
            .chain(closing.map(|action| inference(wanted, action)))
            .collect()
    }

    fn members(&self, need: u16) -> Numbers<WORDS> {
        self.graph.members[usize::from(need)] & self.before.open
    }

    fn premises(&self, event: Event) -> Numbers<WORDS> {
        match event {
            Event::Assumed(_) | Event::Denied(_) => Numbers::EMPTY,
            Event::Last { number, need } => self.members(need) - Numbers::only(number),
            Event::Struck(place) => self.trail.strikes[usize::from(place)].premises,
        }
    }

    /// Of what a pattern removes, only the `used` candidates are named.
    fn action(&self, event: Event, used: Numbers<WORDS>) -> Action {
        let graph = self.graph;
        let strike = match event {
            Event::Assumed(number) => return Action::Assume(Claim::on(graph.candidate(number))),
            Event::Denied(number) => return Action::Assume(Claim::off(graph.candidate(number))),
            Event::Last { number, need } => {
                return Action::Place(graph.candidate(number), Need::numbered(need.into()));
            }
            Event::Struck(place) => &self.trail.strikes[usize::from(place)],
        };
        match strike.cause {
            Cause::Pattern(confinement) => {
                let [bases, covers] = [confinement.bases, confinement.covers].map(|needs| {
                    let [a, b] = needs.map(|need| Need::numbered(need.into()));
                    if a == b { vec![a] } else { vec![a.min(b), a.max(b)] }
                });
                let removed = (strike.removed & used).iter().map(|number| graph.candidate(number));
                let technique = confinement.technique;
                Action::Pattern { technique, bases, covers, removed: removed.collect() }
            }
            Cause::Links(deduction, open) => {
                let remaining = graph.remaining(open);
                let distances = Distances::new(graph, &remaining);
                Action::Nest(Net::of_links(graph, &remaining, &distances, deduction))
            }
            Cause::Singles(deduction, open) => {
                Action::Nest(Net::of_singles(graph, &graph.remaining(open), deduction))
            }
        }
    }
}
