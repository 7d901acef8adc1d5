//! The choice between visiting a variant's solutions and summing classic counts.
//!
//! Costs are the model nanoseconds of [`count`], which prices the classic remainders. They depend
//! on the puzzle alone, so that every shard chooses alike.

use std::collections::HashSet;

use super::VariantCounter;
use super::descent::{Descent, descend};
use super::pieces::{Cutter, TwinClasses};
use super::remainders::{Handover, MOST_REMAINDERS, Remainders};
use crate::board::{CellSet, Grid, Puzzle};
use crate::constraints::{Marks, Network, VariantSearch};
use crate::count::{self, Method};
use crate::progress::{Cancelled, Watcher};

/// The cost of a node of the variant search, of a solution that the classic solver finds, and of
/// walking to a filling and finding its form.
const NODE: f64 = 600.0;
const SOLUTION: f64 = 120.0;
const FILLING: f64 = 5e3;
/// An enumeration that is priced below this is not worth weighing against a sum.
const CHEAP: f64 = 5e8;
/// A small descent that reaches no solution may have missed most of the tree.
const CHEAP_IF_DEAD: f64 = CHEAP / 250.0;
/// The prices are rough, so a sum must be this many times as cheap as an enumeration.
const MARGIN: f64 = 2.0;
/// The populations of the first descent, and of those that follow if it finds the work large.
const SMALL_POPULATION: usize = 3;
const POPULATION: usize = 32;
/// So many remainders of a sum are priced, to stand for all.
const PRICED: usize = 3;

#[derive(Clone, Copy, Debug)]
pub enum Strategy {
    /// Visit every solution.
    Enumerate,
    /// Add up a classic count for each filling.
    Sum(Handover),
}

impl Strategy {
    /// The cells among which to branch next. An enumeration starts where a rule can be broken.
    pub fn to_fill(self, network: &Network, marks: &Marks) -> CellSet {
        match self {
            Strategy::Sum(Handover::AsGivens(cells)) => cells & marks.open(),
            Strategy::Sum(Handover::AsMarks) => network.at_risk(marks),
            Strategy::Enumerate => match network.at_risk(marks) {
                CellSet::EMPTY => marks.open(),
                at_risk => at_risk,
            },
        }
    }
}

/// What a first look at a puzzle finds.
pub enum Assessment {
    /// All the solutions, if any.
    Few(Vec<Grid>),
    Many(Box<CountPlan>),
}

pub struct CountPlan {
    pub strategy: Strategy,
    pub cost: f64,
    /// About how many solutions there are, and how many fillings a sum has.
    pub solutions: f64,
    pub fillings: f64,
    /// The puzzle, propagated.
    pub marks: Marks,
    pub twins: TwinClasses,
    /// It has learnt from looking for the first few solutions.
    pub search: VariantSearch,
}

impl VariantCounter {
    /// The solutions of `puzzle` if they are few. Otherwise the quickest plan that `method` allows
    /// for counting them, or the first `limit`.
    pub(super) fn assess(
        &self,
        puzzle: &Puzzle,
        method: Method,
        limit: u128,
        watcher: Watcher<'_>,
    ) -> Result<Assessment, Cancelled> {
        let Some(marks) = self.network.start(puzzle) else {
            return Ok(Assessment::Few(Vec::new()));
        };
        let (mut search, is_auto) = (VariantSearch::default(), method == Method::Auto);
        if is_auto && let Some(few) = search.find_if_few(&self.network, marks, watcher)? {
            return Ok(Assessment::Few(few));
        }
        let twins = TwinClasses::of(&self.network, puzzle);
        let price_enumeration = |population| {
            let size = self.tree_size(marks, Strategy::Enumerate, population);
            let share = (limit as f64 / size.leaves).min(1.0) / twins.relabellings();
            (share * (NODE * size.nodes_at_risk + SOLUTION * size.nodes / 2.0), size.leaves)
        };
        let (mut cost, mut solutions) = price_enumeration(SMALL_POPULATION);
        if !is_auto || cost >= if solutions == 0.0 { CHEAP_IF_DEAD } else { CHEAP } {
            (cost, solutions) = price_enumeration(POPULATION);
        }
        let strategy = Strategy::Enumerate;
        let mut plan = CountPlan { strategy, cost, solutions, fillings: 0.0, marks, twins, search };
        if self.network.keeps_boxes && (!is_auto || cost >= CHEAP) {
            self.weigh_sums(&mut plan, puzzle, method, watcher)?;
        }
        Ok(Assessment::Many(Box::new(plan)))
    }

    /// Changes a plan to the cheaper of the two sums, if that is cheaper still or `method` asks for
    /// it.
    fn weigh_sums(
        &self,
        plan: &mut CountPlan,
        puzzle: &Puzzle,
        method: Method,
        watcher: Watcher<'_>,
    ) -> Result<(), Cancelled> {
        if method == Method::Bands {
            plan.cost = f64::INFINITY;
        }
        for handover in [Handover::as_givens(&self.network, puzzle), Handover::AsMarks] {
            let size = self.tree_size(plan.marks, Strategy::Sum(handover), POPULATION);
            let fillings = size.leaves / plan.twins.relabellings();
            let walk = NODE * size.nodes / plan.twins.relabellings() + FILLING * fillings;
            // A descent that reaches no filling cannot price one.
            if method == Method::Auto && (size.samples.is_empty() || MARGIN * walk >= plan.cost) {
                continue;
            }
            let each = self.mean_remainder_cost(handover, puzzle, &size);
            // Merging can save all but a thousandth of the counts, so it pays to find out.
            let may_merge = matches!(handover, Handover::AsGivens(_))
                && fillings < MOST_REMAINDERS as f64
                && each > 10.0 * FILLING;
            let counts = match may_merge {
                true => self.count_forms(handover, puzzle, plan.twins, watcher)?,
                false => fillings,
            };
            let cost = walk + each * counts;
            let margin = if matches!(plan.strategy, Strategy::Enumerate) { MARGIN } else { 1.0 };
            if margin * cost < plan.cost {
                (plan.strategy, plan.cost, plan.fillings) =
                    (Strategy::Sum(handover), cost, fillings);
            }
        }
        Ok(())
    }

    fn tree_size(&self, marks: Marks, strategy: Strategy, population: usize) -> Descent {
        descend(&self.network, marks, strategy, population, &mut count::stream(0, 0))
    }

    fn mean_remainder_cost(&self, handover: Handover, puzzle: &Puzzle, size: &Descent) -> f64 {
        let priced = size.samples.iter().step_by(size.samples.len().div_ceil(PRICED).max(1));
        let form = |filling| handover.remainder(self.network.ruled(), puzzle, filling).form;
        let costs = Vec::from_iter(priced.map(|filling| count::cost(&form(filling))));
        costs.iter().sum::<f64>() / costs.len().max(1) as f64
    }

    /// How many different remainders a sum has, up to as many as are held at once.
    fn count_forms(
        &self,
        handover: Handover,
        puzzle: &Puzzle,
        twins: TwinClasses,
        watcher: Watcher<'_>,
    ) -> Result<f64, Cancelled> {
        let cutter = Cutter { network: &self.network, twins };
        let mut remainders = Remainders::new(&cutter, handover, puzzle);
        let mut forms = HashSet::new();
        while forms.len() < MOST_REMAINDERS
            && let Some((remainder, _)) = remainders.next(watcher)?
        {
            forms.insert(remainder.form);
        }
        Ok(forms.len() as f64)
    }
}
