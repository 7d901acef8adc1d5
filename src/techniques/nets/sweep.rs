//! The nets of one toolkit on one set of marks, as findings.

use rayon::prelude::*;

use super::Toolkit;
use super::cases;
use super::deduction::{Deduction, Split};
use super::distances::Distances;
use super::graph::Graph;
use super::net::Net;
use super::tracer::Tracer;
use super::trail::{Trail, place_of};
use crate::board::Digit;
use crate::progress::Cancelled;
use crate::techniques::finding::{Claim, Finding, Reason};
use crate::techniques::marks::PencilMarks;
use crate::techniques::scale::SeRating;
use crate::techniques::technique::Technique;

/// Called often during a long search, from any thread, to report progress and to stop it.
pub(in crate::techniques) type Pulse<'a> = &'a (dyn Fn() -> Result<(), Cancelled> + Sync);

/// The trails of many assumptions on one set of marks.
pub(super) struct Sweep<'a, const WORDS: usize> {
    pub graph: &'a Graph<WORDS>,
    pulse: Pulse<'a>,
    trails: Vec<Trail<WORDS>>,
}

impl<'a, const WORDS: usize> Sweep<'a, WORDS> {
    pub fn new(graph: &'a Graph<WORDS>, pulse: Pulse<'a>) -> Self {
        Sweep { graph, pulse, trails: Vec::new() }
    }

    /// Follows the assumptions, and gives what they prove, least first.
    pub fn run(
        &mut self,
        toolkit: Toolkit,
        assumptions: impl Iterator<Item = Claim>,
    ) -> Result<Vec<Deduction>, Cancelled> {
        let (graph, pulse) = (self.graph, self.pulse);
        pulse()?;
        let mut wanted = vec![None; 2 * graph.len()];
        assumptions.for_each(|claim| wanted[place_of(claim, graph)] = Some(claim));
        self.trails.iter_mut().for_each(Trail::clear);
        self.trails.resize_with(wanted.len(), Trail::default);
        let trails = wanted.into_iter().zip(&mut self.trails);
        let jobs = Vec::from_iter(trails.filter_map(|(claim, trail)| Some((claim?, trail))));
        // Only nested trails take long enough to be worth sharing out.
        if toolkit <= Toolkit::Patterns {
            let mut tracer = Tracer::new(graph);
            for (claim, trail) in jobs {
                tracer.follow(claim, &graph.start, toolkit, trail);
            }
        } else {
            jobs.into_par_iter().try_for_each_init(
                || Tracer::new(graph),
                |tracer, (claim, trail)| {
                    tracer.follow(claim, &graph.start, toolkit, trail);
                    pulse()
                },
            )?;
        }
        Ok(cases::compare(graph, &graph.start, &mut self.trails))
    }

    /// A deduction of the last run as a finding.
    pub fn finding(&self, toolkit: Toolkit, deduction: Deduction) -> Finding {
        let graph = self.graph;
        let assumptions = deduction.split.assumptions(graph, &graph.start);
        let trails = assumptions.map(|claim| &self.trails[place_of(claim, graph)]);
        finding(toolkit, &deduction, Net::of_trails(graph, &graph.start, deduction, trails))
    }
}

/// The claims about `digit` that leave a house no place for it.
pub(super) fn nishios<const WORDS: usize>(graph: &Graph<WORDS>, digit: Digit) -> Vec<Deduction> {
    let places = graph.places_alone(digit);
    let (mut tracer, mut trail) = (Tracer::new(graph), Trail::default());
    let refutation = |claim| {
        tracer.follow(claim, &places, Toolkit::OneDigit, &mut trail);
        let clash = trail.clash?;
        trail.measure(graph, &places);
        Some(Deduction::refuting(claim, trail.clash_size(clash, &places)))
    };
    cases::assumptions(graph, &places).filter_map(refutation).collect()
}

pub(super) fn nishio_finding<const WORDS: usize>(
    graph: &Graph<WORDS>,
    deduction: Deduction,
) -> Finding {
    let places = graph.places_alone(deduction.conclusion.candidate.digit());
    finding(Toolkit::OneDigit, &deduction, Net::of_singles(graph, &places, deduction))
}

/// The least cell or region forcing chain or, if `wants_all`, the least for each conclusion.
pub(super) fn multiple_chains<const WORDS: usize>(
    graph: &Graph<WORDS>,
    wants_all: bool,
) -> Vec<Finding> {
    let distances = Distances::new(graph, &graph.start);
    let deductions = distances.multiple_chains(wants_all).into_iter();
    let to_finding = |deduction| {
        let net = Net::of_links(graph, &graph.start, &distances, deduction);
        finding(Toolkit::Links, &deduction, net)
    };
    deductions.take(if wants_all { usize::MAX } else { 1 }).map(to_finding).collect()
}

pub(super) fn rating(toolkit: Toolkit, deduction: &Deduction) -> SeRating {
    toolkit.technique().rating().for_claims(deduction.size)
}

fn finding(toolkit: Toolkit, deduction: &Deduction, net: Net) -> Finding {
    let technique = match (toolkit, deduction.split) {
        (Toolkit::Links, Split::Places(..)) => Technique::RegionChains,
        _ => toolkit.technique(),
    };
    let found = Finding::concluding(technique, deduction.conclusion, Reason::Net(net));
    Finding { rating: rating(toolkit, deduction), ..found }
}

/// The least net of `technique` for each conclusion, whether or not an easier technique applies.
pub(in crate::techniques) fn all_uses(marks: &PencilMarks, technique: Technique) -> Vec<Finding> {
    let graph = &Graph::<12>::new(marks);
    let is_wanted = |toolkit: &Toolkit| toolkit.technique().rating() == technique.rating();
    let mut found = match Toolkit::ALL.into_iter().find(is_wanted) {
        Some(Toolkit::OneDigit) => {
            let deductions = Digit::all().flat_map(|digit| nishios(graph, digit));
            deductions.map(|deduction| nishio_finding(graph, deduction)).collect()
        }
        Some(Toolkit::Links) if graph.len() > 0 => multiple_chains(graph, true),
        Some(Toolkit::Links) | None => Vec::new(),
        Some(toolkit) => {
            let mut sweep = Sweep::new(graph, &|| Ok(()));
            let deductions = sweep.run(toolkit, cases::assumptions(graph, &graph.start));
            let deductions = deductions.expect("the pulse never cancels");
            deductions.into_iter().map(|deduction| sweep.finding(toolkit, deduction)).collect()
        }
    };
    found.retain(|finding| finding.technique == technique);
    found
}
