//! Which net is the next step.
//!
//! The Explainer sweeps through every assumption for each step, takes the least net, and throws the
//! rest away. Here the rest are saved. One that still holds, and is no harder than a net
//! already taken, cannot raise the rating, so it is taken without a new sweep. That halves the time
//! and very seldom changes a rating.

use super::deduction::Deduction;
use super::graph::Graph;
use super::sweep::{Reporter, Sweep, multiple_chains, nishio_finding, nishios, rating};
use super::{NetKind, cases};
use crate::board::DigitSet;
use crate::progress::Cancelled;
use crate::techniques::finding::{Claim, Finding};
use crate::techniques::marks::PencilMarks;
use crate::techniques::scale::SeRating;

/// The search for nets on marks that change as steps are taken.
#[derive(Default)]
pub(in crate::techniques) struct NetFinder {
    /// The digits that had no Nishio, and have not changed since.
    without_nishio: DigitSet,
    /// The nets that the last sweep found and that were not taken, the least last.
    saved: Vec<(NetKind, Deduction)>,
    /// The hardest net so far.
    hardest: SeRating,
}

impl NetFinder {
    /// Notes that these digits have lost a candidate.
    pub fn forget(&mut self, digits: DigitSet) {
        self.without_nishio = self.without_nishio - digits;
    }

    /// The next net, on marks where no easier technique applies. Kinds whose ratings start above
    /// `max` are not tried.
    pub fn next(
        &mut self,
        marks: &PencilMarks,
        max: SeRating,
        report: Reporter,
    ) -> Result<Option<Finding>, Cancelled> {
        // Most marks have few enough candidates for a set of them to be four words.
        let found = match marks.live().len() <= 4 * 64 {
            true => self.next_on(&Graph::<4>::new(marks), marks, max, report)?,
            false => self.next_on(&Graph::<12>::new(marks), marks, max, report)?,
        };
        self.hardest = found.iter().fold(self.hardest, |most, finding| most.max(finding.rating));
        Ok(found)
    }

    fn next_on<const WORDS: usize>(
        &mut self,
        graph: &Graph<WORDS>,
        marks: &PencilMarks,
        max: SeRating,
        report: Reporter,
    ) -> Result<Option<Finding>, Cancelled> {
        let mut sweep = Sweep::new(graph, report);
        for kind in NetKind::ALL.into_iter().take_while(|kind| kind.technique().rating() <= max) {
            if kind == NetKind::Singles
                && let Some(finding) = self.retry_saved(&mut sweep, marks)?
            {
                return Ok(Some(finding));
            }
            let found = match kind {
                NetKind::OneDigit => self.nishio(graph),
                NetKind::Links => multiple_chains(graph, false).into_iter().next(),
                _ => self.sweep_all(&mut sweep, kind)?,
            };
            if found.is_some() {
                return Ok(found);
            }
        }
        Ok(None)
    }

    fn nishio<const WORDS: usize>(&mut self, graph: &Graph<WORDS>) -> Option<Finding> {
        let mut best: Option<Deduction> = None;
        for digit in DigitSet::ALL - self.without_nishio {
            match nishios(graph, digit).into_iter().min() {
                Some(least) => best = Some(best.map_or(least, |best| best.min(least))),
                None => self.without_nishio = self.without_nishio | digit.into(),
            }
        }
        best.map(|best| nishio_finding(graph, best))
    }

    /// The least net of all. The others that rate no higher than the hardest are saved.
    fn sweep_all<const WORDS: usize>(
        &mut self,
        sweep: &mut Sweep<WORDS>,
        kind: NetKind,
    ) -> Result<Option<Finding>, Cancelled> {
        let graph = sweep.graph;
        let deductions = sweep.run(kind, cases::assumptions(graph, &graph.start))?;
        let Some((best, others)) = deductions.split_first() else { return Ok(None) };
        let hardest = self.hardest.max(rating(kind, best));
        let saved = others.iter().rev().filter(|other| rating(kind, other) <= hardest);
        self.saved = saved.map(|&other| (kind, other)).collect();
        Ok(Some(sweep.finding(kind, *best)))
    }

    /// A net from the last sweep that still removes something, and is no harder than the hardest.
    fn retry_saved<const WORDS: usize>(
        &mut self,
        sweep: &mut Sweep<WORDS>,
        marks: &PencilMarks,
    ) -> Result<Option<Finding>, Cancelled> {
        let graph = sweep.graph;
        let is_live = |claim: &Claim| marks.live().contains(claim.candidate);
        while let Some((found_with, other)) = self.saved.pop() {
            let assumptions = Vec::from_iter(other.split.assumptions(graph, &graph.start));
            if !is_live(&other.conclusion) || !assumptions.iter().all(is_live) {
                continue;
            }
            // The steps since then may have made an easier kind of net enough.
            let kinds = NetKind::ALL.into_iter().filter(|&kind| kind >= NetKind::Singles);
            for kind in kinds.take_while(|&kind| kind <= found_with) {
                match sweep.run(kind, assumptions.iter().copied())?.first() {
                    Some(best) if rating(kind, best) > self.hardest => break,
                    Some(&best) => return Ok(Some(sweep.finding(kind, best))),
                    None => {}
                }
            }
        }
        Ok(None)
    }
}
