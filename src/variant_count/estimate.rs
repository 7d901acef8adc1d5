//! Unbiased estimates: the mean of independent descents.

use super::VariantCounter;
use super::descent::descend;
use crate::constraints::Explorer;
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
        let Some(marks) = self.network.start(self.puzzle()) else { return Ok(Estimate::exact(0)) };
        if let Some(few) = Explorer::default().find_if_few(&self.network, marks, watcher)? {
            return Ok(Estimate::exact(few.len() as u128));
        }
        let exact_cost = self.plan(self.puzzle(), marks, Method::Auto, u128::MAX, watcher)?.cost;
        for population in POPULATIONS {
            let cost = COST_A_BOARD * population as f64;
            if exact_cost < FEWEST_DESCENTS * cost {
                break;
            }
            let run = |rng: &mut _| {
                descend(&self.network, marks, |marks| self.to_fill(marks), population, rng).leaves
            };
            let descents = Trials { run: &run, cost };
            let error = descents.pilot_error(seed, watcher)?;
            if error < STEADY || population == POPULATIONS[3] && error.is_finite() {
                let cost_to_aim = descents.cost_to_aim(error).min(BUDGET);
                return descents.estimate(
                    seed,
                    (cost_to_aim / cost).max(FEWEST_DESCENTS) as u64,
                    watcher,
                );
            }
        }
        Ok(Estimate::exact(self.count(&Request::default(), watcher)?.1.solutions))
    }
}
