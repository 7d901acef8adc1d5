//! The nets of one kind on one set of marks, as findings.

use rayon::prelude::*;

use super::deduction::{Deduction, Split};
use super::distances::Distances;
use super::graph::Graph;
use super::net::Net;
use super::tracer::Tracer;
use super::trail::{Trail, place_of};
use super::{NetKind, cases};
use crate::board::Digit;
use crate::progress::Cancelled;
use crate::techniques::finding::{Claim, Finding, Reason};
use crate::techniques::marks::PencilMarks;
use crate::techniques::scale::SeRating;
use crate::techniques::technique::Technique;

/// Called often during a long search, from any thread, to report progress and to stop it.
pub(in crate::techniques) type Reporter<'a> = &'a (dyn Fn() -> Result<(), Cancelled> + Sync);

/// The trails of many assumptions on one set of marks.
pub(super) struct Sweep<'a, const WORDS: usize> {
    pub graph: &'a Graph<WORDS>,
    report: Reporter<'a>,
    trails: Vec<Trail<WORDS>>,
}

impl<'a, const WORDS: usize> Sweep<'a, WORDS> {
    pub fn new(graph: &'a Graph<WORDS>, report: Reporter<'a>) -> Self {
        Sweep { graph, report, trails: Vec::new() }
    }

    /// Follows the assumptions, and gives what they prove, least first.
    pub fn run(
        &mut self,
        kind: NetKind,
        assumptions: impl Iterator<Item = Claim>,
    ) -> Result<Vec<Deduction>, Cancelled> {
        let (graph, report) = (self.graph, self.report);
        report()?;
        let mut wanted = vec![None; 2 * graph.len()];
        assumptions.for_each(|claim| wanted[place_of(claim, graph)] = Some(claim));
        self.trails.iter_mut().for_each(Trail::clear);
        self.trails.resize_with(wanted.len(), Trail::default);
        let trails = wanted.into_iter().zip(&mut self.trails);
        let jobs = Vec::from_iter(trails.filter_map(|(claim, trail)| Some((claim?, trail))));
        // Only nested trails take long enough to be worth sharing out.
        if kind <= NetKind::Patterns {
            let mut tracer = Tracer::new(graph);
            for (claim, trail) in jobs {
                tracer.follow(claim, &graph.start, kind, trail);
            }
        } else {
            jobs.into_par_iter().try_for_each_init(
                || Tracer::new(graph),
                |tracer, (claim, trail)| {
                    tracer.follow(claim, &graph.start, kind, trail);
                    report()
                },
            )?;
        }
        Ok(cases::compare(graph, &graph.start, &mut self.trails))
    }

    /// A deduction of the last run as a finding.
    pub fn finding(&self, kind: NetKind, deduction: Deduction) -> Finding {
        let graph = self.graph;
        let assumptions = deduction.split.assumptions(graph, &graph.start);
        let trails = assumptions.map(|claim| &self.trails[place_of(claim, graph)]);
        finding(kind, &deduction, Net::of_trails(graph, &graph.start, deduction, trails))
    }
}

/// The claims about `digit` that leave a house no place for it.
pub(super) fn nishios<const WORDS: usize>(graph: &Graph<WORDS>, digit: Digit) -> Vec<Deduction> {
    let places = graph.places_alone(digit);
    let (mut tracer, mut trail) = (Tracer::new(graph), Trail::default());
    let refutation = |claim| {
        tracer.follow(claim, &places, NetKind::OneDigit, &mut trail);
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
    finding(NetKind::OneDigit, &deduction, Net::of_singles(graph, &places, deduction))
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
        finding(NetKind::Links, &deduction, net)
    };
    deductions.take(if wants_all { usize::MAX } else { 1 }).map(to_finding).collect()
}

pub(super) fn rating(kind: NetKind, deduction: &Deduction) -> SeRating {
    kind.technique().rating().for_claims(deduction.size)
}

fn finding(kind: NetKind, deduction: &Deduction, net: Net) -> Finding {
    let technique = match (kind, deduction.split) {
        (NetKind::Links, Split::Places(..)) => Technique::RegionChains,
        _ => kind.technique(),
    };
    let found = Finding::concluding(technique, deduction.conclusion, Reason::Net(net));
    Finding { rating: rating(kind, deduction), ..found }
}

/// The least net of `technique` for each conclusion, whether or not an easier technique applies.
pub(in crate::techniques) fn all_uses(marks: &PencilMarks, technique: Technique) -> Vec<Finding> {
    let graph = &Graph::<12>::new(marks);
    let is_wanted = |kind: &NetKind| kind.technique().rating() == technique.rating();
    let mut found = match NetKind::ALL.into_iter().find(is_wanted) {
        Some(NetKind::OneDigit) => {
            let deductions = Digit::all().flat_map(|digit| nishios(graph, digit));
            deductions.map(|deduction| nishio_finding(graph, deduction)).collect()
        }
        Some(NetKind::Links) if graph.len() > 0 => multiple_chains(graph, true),
        Some(NetKind::Links) | None => Vec::new(),
        Some(kind) => {
            let mut sweep = Sweep::new(graph, &|| Ok(()));
            let deductions = sweep.run(kind, cases::assumptions(graph, &graph.start));
            let deductions = deductions.expect("nothing cancels it");
            deductions.into_iter().map(|deduction| sweep.finding(kind, deduction)).collect()
        }
    };
    found.retain(|finding| finding.technique == technique);
    found
}
