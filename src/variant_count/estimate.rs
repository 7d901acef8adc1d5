//! Unbiased estimates: the mean of independent descents.

use super::VariantCounter;
use super::descent::descend;
use super::plan::{Assessment, Strategy};
use crate::count::{Estimate, Method, Request, Trials};
use crate::progress::{Cancelled, Watcher};

/// The model nanoseconds that the descents may take, unless the fewest that will do take more.
const BUDGET: f64 = 1e9;
/// With fewer, their spread says too little about their mean.
const FEWEST_DESCENTS: f64 = 64.0;
/// The model nanoseconds of a descent, for each board of its population.
const COST_A_BOARD: f64 = 2.5e5;
/// Under tight rules a small population often dies out, and a few lucky descents carry the mean.
/// Their spread would then understate the error, so larger populations are tried in turn.
const POPULATIONS: [usize; 4] = [32, 128, 512, 2048];
/// A pilot with a larger relative error is a sign of that.
const STEADY: f64 = 0.15;

impl VariantCounter {
    pub fn estimate(&self, seed: u64, watcher: Watcher<'_>) -> Result<Estimate, Cancelled> {
        let plan = match self.assess(self.puzzle(), Method::Auto, u128::MAX, watcher)? {
            Assessment::Few(grids) => return Ok(Estimate::exact(grids.len() as u128)),
            Assessment::Many(plan) => plan,
        };
        for population in POPULATIONS {
            let cost = COST_A_BOARD * population as f64;
            if plan.cost < FEWEST_DESCENTS * cost {
                break;
            }
            let run = |rng: &mut _| {
                descend(&self.network, plan.marks, Strategy::Enumerate, population, rng).leaves
            };
            let descents = Trials { run: &run, cost };
            let error = descents.pilot_error(seed, watcher)?;
            if error < STEADY || population == POPULATIONS[3] && error.is_finite() {
                let cost_to_aim = descents.cost_to_aim(error).min(BUDGET);
                let trials = (cost_to_aim / cost).max(FEWEST_DESCENTS) as u64;
                return descents.estimate(seed, trials, watcher);
            }
        }
        Ok(Estimate::exact(self.follow(&plan, self.puzzle(), &Request::default(), watcher)?))
    }
}
