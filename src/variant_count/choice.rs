//! The choice between visiting a variant's solutions and summing classic counts.
//!
//! Costs are the model nanoseconds of [`count`], which prices the classic terms. They depend on the
//! puzzle alone, so that every shard chooses alike.

use std::collections::HashSet;

use super::VariantCounter;
use super::descent::{Descent, descend};
use super::handover::{Handover, MOST_TERMS, Terms};
use super::pieces::{Cutter, MOST_FOR_TWINS, Piece, TwinClasses};
use crate::board::{CellSet, Puzzle};
use crate::constraints::Marks;
use crate::count::{self, Method};
use crate::progress::{Cancelled, Watcher};

/// The cost of a node of the variant search, of a solution that the classic solver finds, and of
/// walking to a filling and finding its form.
const NODE: f64 = 600.0;
const SOLUTION: f64 = 120.0;
const FILLING: f64 = 5e3;
/// An enumeration that a glance prices below this is not worth weighing against a sum.
const CHEAP: f64 = 5e8;
/// A glance that reaches no solution may have missed most of the tree.
const CHEAP_IF_DEAD: f64 = CHEAP / 250.0;
/// The prices are rough, so a sum must be this many times as cheap as an enumeration.
const MARGIN: f64 = 2.0;
/// The populations of that glance, and of a closer look.
const GLANCE: usize = 3;
const CLOSE_LOOK: usize = 32;
/// So many terms of a sum are priced, to stand for all.
const PRICED: usize = 3;

#[derive(Clone, Copy, Debug)]
pub enum Tactic {
    Enumerate,
    /// A sum over about this many fillings.
    Sum(Handover, f64),
}

pub struct PricedTactic {
    pub tactic: Tactic,
    pub cost: f64,
    /// About how many solutions there are.
    pub solutions: f64,
}

impl VariantCounter {
    /// The quickest way by `method` to the solutions of `puzzle`, or to the first `limit`.
    pub(super) fn plan(
        &self,
        puzzle: &Puzzle,
        marks: Marks,
        method: Method,
        limit: u128,
        watcher: Watcher<'_>,
    ) -> Result<PricedTactic, Cancelled> {
        let twins = TwinClasses::of(&self.network, puzzle);
        let enumeration = |population| {
            let size = self.tree_size(marks, |marks| self.to_fill(marks), population);
            let share = (limit as f64 / size.leaves).min(1.0) / twins.relabellings();
            let cost = share * (NODE * size.nodes_at_risk + SOLUTION * size.nodes / 2.0);
            PricedTactic { tactic: Tactic::Enumerate, cost, solutions: size.leaves }
        };
        let glance = enumeration(GLANCE);
        let has_died_out = glance.solutions == 0.0;
        let cheap = if has_died_out { CHEAP_IF_DEAD } else { CHEAP };
        if method == Method::Auto && glance.cost < cheap {
            return Ok(glance);
        }
        let mut best = enumeration(CLOSE_LOOK);
        if !self.network.keeps_boxes || method == Method::Auto && best.cost < CHEAP {
            return Ok(best);
        }
        if method == Method::Bands {
            best.cost = f64::INFINITY;
        }
        for handover in [Handover::as_givens(&self.network, puzzle), Handover::AsMarks] {
            let size =
                self.tree_size(marks, |marks| handover.to_fill(&self.network, marks), CLOSE_LOOK);
            let fillings = size.leaves / twins.relabellings();
            let walk = NODE * size.nodes / twins.relabellings() + FILLING * fillings;
            // A descent that reaches no filling cannot price one.
            if method == Method::Auto && (size.samples.is_empty() || MARGIN * walk >= best.cost) {
                continue;
            }
            let term = self.mean_term_cost(handover, puzzle, &size);
            // Merging can save all but a thousandth of the terms, so it pays to find out.
            let may_merge = matches!(handover, Handover::AsGivens(_))
                && fillings < MOST_TERMS as f64
                && term > 10.0 * FILLING;
            let terms = if may_merge {
                self.count_forms(handover, puzzle, twins, watcher)?
            } else {
                fillings
            };
            let cost = walk + term * terms;
            let margin = if matches!(best.tactic, Tactic::Enumerate) { MARGIN } else { 1.0 };
            if margin * cost < best.cost {
                best = PricedTactic { tactic: Tactic::Sum(handover, fillings), cost, ..best };
            }
        }
        Ok(best)
    }

    /// The cells that an enumeration fills next: first those where a rule can still be broken.
    pub(super) fn to_fill(&self, marks: &Marks) -> CellSet {
        match self.network.at_risk(marks) {
            CellSet::EMPTY => marks.open(),
            at_risk => at_risk,
        }
    }

    /// Pieces for a tactic: at least `wanted`, if the puzzle can be cut so finely.
    pub(super) fn cut_for(
        &self,
        tactic: Tactic,
        cutter: &Cutter<'_>,
        pieces: Vec<Piece>,
        wanted: usize,
        most: usize,
    ) -> Vec<Piece> {
        cutter.cut_up(pieces, wanted, most, |marks| match tactic {
            Tactic::Enumerate => self.to_fill(marks),
            Tactic::Sum(handover, _) => handover.to_fill(&self.network, marks),
        })
    }

    fn tree_size(
        &self,
        marks: Marks,
        to_fill: impl Fn(&Marks) -> CellSet,
        population: usize,
    ) -> Descent {
        descend(&self.network, marks, to_fill, population, &mut count::stream(0, 0))
    }

    fn mean_term_cost(&self, handover: Handover, puzzle: &Puzzle, size: &Descent) -> f64 {
        let priced = size.samples.iter().step_by(size.samples.len().div_ceil(PRICED).max(1));
        let term =
            |(filling, _): &(Marks, f64)| handover.term(self.network.ruled(), puzzle, filling).form;
        let costs = Vec::from_iter(priced.map(|sample| count::cost(&term(sample))));
        costs.iter().sum::<f64>() / costs.len().max(1) as f64
    }

    /// How many different terms a sum has, up to as many as are held at once.
    fn count_forms(
        &self,
        handover: Handover,
        puzzle: &Puzzle,
        twins: TwinClasses,
        watcher: Watcher<'_>,
    ) -> Result<f64, Cancelled> {
        let cutter = Cutter { network: &self.network, twins };
        let pieces = self.cut_for(
            Tactic::Sum(handover, 0.0),
            &cutter,
            vec![Piece::whole(puzzle)],
            1,
            MOST_FOR_TWINS,
        );
        let mut walk = Terms::new(&self.network, handover, &pieces);
        let mut forms = HashSet::new();
        while forms.len() < MOST_TERMS
            && let Some((term, _)) = walk.next(watcher)?
        {
            forms.insert(term.form);
        }
        Ok(forms.len() as f64)
    }
}
