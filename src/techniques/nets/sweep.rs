//! Which assumptions are followed, and in what order.

use rayon::prelude::*;

use super::Power;
use super::cases;
use super::deduction::{Deduction, Split};
use super::distances::Distances;
use super::graph::Graph;
use super::net::Net;
use super::tracer::Tracer;
use super::trail::{Trail, place_of};
use crate::board::{Digit, DigitSet};
use crate::progress::Cancelled;
use crate::techniques::finding::{Claim, Finding, Reason};
use crate::techniques::marks::Marks;
use crate::techniques::scale::SeRating;
use crate::techniques::technique::Technique;

/// Called often during a long search, from any thread, to report progress and to stop it.
pub(in crate::techniques) type Pulse<'a> = &'a (dyn Fn() -> Result<(), Cancelled> + Sync);

/// The search for nets on marks that change as steps are taken.
#[derive(Default)]
pub(in crate::techniques) struct Nets {
    /// The digits that had no Nishio, and have not changed since.
    quiet: DigitSet,
    /// What the last sweep found besides its best, with the best of them last.
    leads: Vec<Deduction>,
    lead_power: Option<Power>,
    /// The hardest net so far.
    hardest: SeRating,
}

impl Nets {
    /// Notes that these digits have lost a candidate.
    pub fn forget(&mut self, digits: DigitSet) {
        self.quiet = self.quiet - digits;
    }

    /// The next net, on marks where no easier technique applies. Powers whose ratings start above
    /// `max` are not tried.
    pub fn next(
        &mut self,
        marks: &Marks,
        max: SeRating,
        pulse: Pulse,
    ) -> Result<Option<Finding>, Cancelled> {
        // Most marks have few enough candidates for a set of them to be four words.
        let found = match marks.live().len() <= 4 * 64 {
            true => self.next_on(&Graph::<4>::new(marks), marks, max, pulse)?,
            false => self.next_on(&Graph::<12>::new(marks), marks, max, pulse)?,
        };
        self.hardest = found.iter().fold(self.hardest, |most, finding| most.max(finding.rating));
        Ok(found)
    }

    fn next_on<const WORDS: usize>(
        &mut self,
        graph: &Graph<WORDS>,
        marks: &Marks,
        max: SeRating,
        pulse: Pulse,
    ) -> Result<Option<Finding>, Cancelled> {
        let mut sweep = Sweep { graph, pulse, trails: Vec::new() };
        for power in Power::ALL.into_iter().take_while(|power| power.technique().rating() <= max) {
            if power == Power::Singles
                && let Some(finding) = self.follow_leads(&mut sweep, marks)?
            {
                return Ok(Some(finding));
            }
            let found = match power {
                Power::OneDigit => self.nishio(graph),
                Power::Links => multiple_chains(graph, false).into_iter().next(),
                _ => {
                    let assumptions = cases::assumptions(graph, &graph.start);
                    let mut deductions = sweep.run(power, assumptions)?;
                    deductions.first().copied().map(|best| {
                        let hardest = self.hardest.max(rating(power, &best));
                        deductions.retain(|deduction| rating(power, deduction) <= hardest);
                        deductions.reverse();
                        (self.leads, self.lead_power) = (deductions, Some(power));
                        sweep.finding(power, best)
                    })
                }
            };
            if found.is_some() {
                return Ok(found);
            }
        }
        Ok(None)
    }

    fn nishio<const WORDS: usize>(&mut self, graph: &Graph<WORDS>) -> Option<Finding> {
        let mut best: Option<Deduction> = None;
        for digit in DigitSet::ALL - self.quiet {
            match nishios(graph, digit).into_iter().min() {
                Some(least) => best = Some(best.map_or(least, |best| best.min(least))),
                None => self.quiet = self.quiet | digit.into(),
            }
        }
        best.map(|best| nishio_finding(graph, best))
    }

    /// A net from the last sweep that still removes something, and is no harder than the hardest.
    fn follow_leads<const WORDS: usize>(
        &mut self,
        sweep: &mut Sweep<WORDS>,
        marks: &Marks,
    ) -> Result<Option<Finding>, Cancelled> {
        let graph = sweep.graph;
        let is_live = |claim: &Claim| marks.live().contains(claim.candidate);
        while let Some(lead) = self.leads.pop() {
            let assumptions = Vec::from_iter(lead.split.assumptions(graph, &graph.start));
            if !is_live(&lead.conclusion) || !assumptions.iter().all(is_live) {
                continue;
            }
            let powers = Power::ALL.into_iter().filter(|&power| power >= Power::Singles);
            for power in powers.take_while(|&power| Some(power) <= self.lead_power) {
                match sweep.run(power, assumptions.iter().copied())?.first() {
                    Some(best) if rating(power, best) > self.hardest => break,
                    Some(&best) => return Ok(Some(sweep.finding(power, best))),
                    None => {}
                }
            }
        }
        Ok(None)
    }
}

/// The trails of many assumptions on one set of marks.
struct Sweep<'a, const WORDS: usize> {
    graph: &'a Graph<WORDS>,
    pulse: Pulse<'a>,
    trails: Vec<Trail<WORDS>>,
}

impl<const WORDS: usize> Sweep<'_, WORDS> {
    /// Follows the assumptions, and gives what they prove, least first.
    fn run(
        &mut self,
        power: Power,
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
        if power <= Power::Patterns {
            let mut tracer = Tracer::new(graph);
            for (claim, trail) in jobs {
                tracer.follow(claim, &graph.start, power, trail);
            }
        } else {
            jobs.into_par_iter().try_for_each_init(
                || Tracer::new(graph),
                |tracer, (claim, trail)| {
                    tracer.follow(claim, &graph.start, power, trail);
                    pulse()
                },
            )?;
        }
        Ok(cases::compare(graph, &graph.start, &mut self.trails))
    }

    /// A deduction of the last run as a finding.
    fn finding(&self, power: Power, deduction: Deduction) -> Finding {
        let graph = self.graph;
        let assumptions = deduction.split.assumptions(graph, &graph.start);
        let trails = assumptions.map(|claim| &self.trails[place_of(claim, graph)]);
        finding(power, &deduction, Net::of_trails(graph, &graph.start, deduction, trails))
    }
}

/// The claims about `digit` that leave a house no place for it.
fn nishios<const WORDS: usize>(graph: &Graph<WORDS>, digit: Digit) -> Vec<Deduction> {
    let places = graph.places_alone(digit);
    let (mut tracer, mut trail) = (Tracer::new(graph), Trail::default());
    let refutation = |claim| {
        tracer.follow(claim, &places, Power::OneDigit, &mut trail);
        let clash = trail.clash?;
        trail.measure(graph, &places);
        Some(Deduction::refuting(claim, trail.clash_size(clash, &places)))
    };
    cases::assumptions(graph, &places).filter_map(refutation).collect()
}

fn nishio_finding<const WORDS: usize>(graph: &Graph<WORDS>, deduction: Deduction) -> Finding {
    let places = graph.places_alone(deduction.conclusion.candidate.digit());
    finding(Power::OneDigit, &deduction, Net::of_singles(graph, &places, deduction))
}

/// The least cell or region forcing chain or, if `wants_all`, the least for each conclusion.
fn multiple_chains<const WORDS: usize>(graph: &Graph<WORDS>, wants_all: bool) -> Vec<Finding> {
    let distances = Distances::new(graph, &graph.start);
    let deductions = distances.multiple_chains(wants_all).into_iter();
    let to_finding = |deduction| {
        finding(Power::Links, &deduction, Net::of_links(graph, &graph.start, &distances, deduction))
    };
    deductions.take(if wants_all { usize::MAX } else { 1 }).map(to_finding).collect()
}

fn rating(power: Power, deduction: &Deduction) -> SeRating {
    power.technique().rating().for_claims(deduction.size)
}

fn finding(power: Power, deduction: &Deduction, net: Net) -> Finding {
    let technique = match (power, deduction.split) {
        (Power::Links, Split::Places(..)) => Technique::RegionChains,
        _ => power.technique(),
    };
    let found = Finding::concluding(technique, deduction.conclusion, Reason::Net(net));
    Finding { rating: rating(power, deduction), ..found }
}

/// The least net of `technique` for each conclusion, whether or not an easier technique applies.
pub(in crate::techniques) fn all_uses(marks: &Marks, technique: Technique) -> Vec<Finding> {
    let graph = &Graph::<12>::new(marks);
    let is_wanted = |power: &Power| power.technique().rating() == technique.rating();
    let mut found = match Power::ALL.into_iter().find(is_wanted) {
        Some(Power::OneDigit) => {
            let deductions = Digit::all().flat_map(|digit| nishios(graph, digit));
            deductions.map(|deduction| nishio_finding(graph, deduction)).collect()
        }
        Some(Power::Links) if graph.len() > 0 => multiple_chains(graph, true),
        Some(Power::Links) | None => Vec::new(),
        Some(power) => {
            let mut sweep = Sweep { graph, pulse: &|| Ok(()), trails: Vec::new() };
            let deductions = sweep.run(power, cases::assumptions(graph, &graph.start));
            let deductions = deductions.expect("the pulse never cancels");
            deductions.into_iter().map(|deduction| sweep.finding(power, deduction)).collect()
        }
    };
    found.retain(|finding| finding.technique == technique);
    found
}
