//! Which net is the next step.
//!
//! The Explainer sweeps through every assumption for each step, takes the least net, and throws the
//! rest away. Here the rest are kept as *leads*. One that still holds, and is no harder than a net
//! already taken, cannot raise the rating, so it is taken without a new sweep. That halves the time
//! and very seldom changes a rating.

use super::Toolkit;
use super::cases;
use super::deduction::Deduction;
use super::graph::Graph;
use super::sweep::{Pulse, Sweep, multiple_chains, nishio_finding, nishios, rating};
use crate::board::DigitSet;
use crate::progress::Cancelled;
use crate::techniques::finding::{Claim, Finding};
use crate::techniques::marks::PencilMarks;
use crate::techniques::scale::SeRating;

/// The search for nets on marks that change as steps are taken.
#[derive(Default)]
pub(in crate::techniques) struct Nets {
    /// The digits that had no Nishio, and have not changed since.
    quiet: DigitSet,
    /// What the last sweep found besides its best, with the best of them last.
    leads: Vec<(Toolkit, Deduction)>,
    /// The hardest net so far.
    hardest: SeRating,
}

impl Nets {
    /// Notes that these digits have lost a candidate.
    pub fn forget(&mut self, digits: DigitSet) {
        self.quiet = self.quiet - digits;
    }

    /// The next net, on marks where no easier technique applies. Toolkits whose ratings start above
    /// `max` are not tried.
    pub fn next(
        &mut self,
        marks: &PencilMarks,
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
        marks: &PencilMarks,
        max: SeRating,
        pulse: Pulse,
    ) -> Result<Option<Finding>, Cancelled> {
        let mut sweep = Sweep::new(graph, pulse);
        for toolkit in
            Toolkit::ALL.into_iter().take_while(|toolkit| toolkit.technique().rating() <= max)
        {
            if toolkit == Toolkit::Singles
                && let Some(finding) = self.follow_leads(&mut sweep, marks)?
            {
                return Ok(Some(finding));
            }
            let found = match toolkit {
                Toolkit::OneDigit => self.nishio(graph),
                Toolkit::Links => multiple_chains(graph, false).into_iter().next(),
                _ => self.sweep_all(&mut sweep, toolkit)?,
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

    /// The least net of all. Those that rate no higher than the hardest become the leads.
    fn sweep_all<const WORDS: usize>(
        &mut self,
        sweep: &mut Sweep<WORDS>,
        toolkit: Toolkit,
    ) -> Result<Option<Finding>, Cancelled> {
        let graph = sweep.graph;
        let deductions = sweep.run(toolkit, cases::assumptions(graph, &graph.start))?;
        let Some((best, others)) = deductions.split_first() else { return Ok(None) };
        let hardest = self.hardest.max(rating(toolkit, best));
        let leads = others.iter().rev().filter(|lead| rating(toolkit, lead) <= hardest);
        self.leads = leads.map(|&lead| (toolkit, lead)).collect();
        Ok(Some(sweep.finding(toolkit, *best)))
    }

    /// A net from the last sweep that still removes something, and is no harder than the hardest.
    fn follow_leads<const WORDS: usize>(
        &mut self,
        sweep: &mut Sweep<WORDS>,
        marks: &PencilMarks,
    ) -> Result<Option<Finding>, Cancelled> {
        let graph = sweep.graph;
        let is_live = |claim: &Claim| marks.live().contains(claim.candidate);
        while let Some((found_with, lead)) = self.leads.pop() {
            let assumptions = Vec::from_iter(lead.split.assumptions(graph, &graph.start));
            if !is_live(&lead.conclusion) || !assumptions.iter().all(is_live) {
                continue;
            }
            // The steps since then may have made a smaller toolkit enough.
            let toolkits = Toolkit::ALL.into_iter().filter(|&toolkit| toolkit >= Toolkit::Singles);
            for toolkit in toolkits.take_while(|&toolkit| toolkit <= found_with) {
                match sweep.run(toolkit, assumptions.iter().copied())?.first() {
                    Some(best) if rating(toolkit, best) > self.hardest => break,
                    Some(&best) => return Ok(Some(sweep.finding(toolkit, best))),
                    None => {}
                }
            }
        }
        Ok(None)
    }
}
