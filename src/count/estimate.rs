//! Unbiased estimates: the mean of independent trials, each unbiased on its own.
//!
//! A trial fills a band and a stack at random, and counts some of the ways to finish the other four
//! boxes. Where nearly all of those fail, as they do for tight pencil marks, it makes a random
//! descent of the search tree instead.

use std::ops::Range;

use num_bigint::BigUint;
use rand_chacha::ChaCha8Rng;
use rayon::prelude::*;

use super::bands::{Cross, Plan, Purpose};
use super::choice::{Approach, CHEAP_SUM, PLANNING, choose};
use super::random::streams;
use super::total::total;
use super::tree;
use crate::board::Puzzle;
use crate::progress::{Cancelled, Watcher};

/// The relative standard error that the number of trials aims at.
const AIM: f64 = 0.007;
/// The model nanoseconds that the trials may take in all, whatever error that leaves.
const MOST_COST: f64 = 5e8;
/// Nor may they take more than this many exact counts.
const MOST_COUNTS: f64 = 3.0;
/// The trials that only measure the variance, to fix the kind and number of those that count.
/// An estimate never rests on fewer.
const PILOT: u64 = 24;
/// A pilot with a larger relative error has met too few solutions to judge by.
const VAGUE: f64 = 0.3;
const CROSSES_A_TRIAL: u32 = 96;
/// The model nanoseconds of a descent.
const DESCENT_COST: f64 = 7e5;

/// An estimate of the number of solutions.
#[derive(Clone, Copy, PartialEq, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Estimate {
    /// Its mean over all seeds is the exact count.
    pub value: f64,
    /// The standard error of the value, itself estimated. It is zero if there is an
    /// [exact count](Estimate::exact_count).
    pub standard_error: f64,
    #[cfg_attr(feature = "serde", serde(default))]
    exact_count: Option<ExactCount>,
}

/// A count that a float would round. Serde stores it as a decimal string.
#[derive(Clone, Copy, PartialEq, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct ExactCount(#[cfg_attr(feature = "serde", serde(with = "crate::board::as_text"))] u128);

impl Estimate {
    /// The number of solutions, if they were quicker to count than to estimate.
    pub fn exact_count(&self) -> Option<BigUint> {
        self.exact_count.map(|count| count.0.into())
    }

    pub(crate) fn exact(count: u128) -> Estimate {
        Estimate { value: count as f64, standard_error: 0.0, exact_count: Some(ExactCount(count)) }
    }

    fn relative_error(self) -> f64 {
        if self.value > 0.0 { self.standard_error / self.value } else { f64::INFINITY }
    }
}

/// One kind of trial.
#[derive(Clone, Copy)]
pub struct Trials<'a> {
    pub run: &'a (dyn Fn(&mut ChaCha8Rng) -> f64 + Sync),
    /// The model nanoseconds of one.
    pub cost: f64,
}

pub fn estimate(puzzle: &Puzzle, seed: u64, watcher: Watcher<'_>) -> Result<Estimate, Cancelled> {
    let (exact_cost, is_sum) = match choose(puzzle, || Plan::new(puzzle, Purpose::Count)) {
        Approach::Few(count) => return Ok(Estimate::exact(count.into())),
        Approach::Enumerate(cost) if cost < 2.0 * CHEAP_SUM => {
            return total(puzzle, watcher).map(Estimate::exact);
        }
        Approach::Enumerate(cost) => (cost, false),
        Approach::Sum(plan) => (PLANNING + plan.cost, true),
    };
    let cross = Cross::new(puzzle).expect("the puzzle has solutions");
    let crosses = Trials {
        run: &|rng| cross.estimate(CROSSES_A_TRIAL, rng),
        cost: f64::from(CROSSES_A_TRIAL) * Cross::ESTIMATE_COST,
    };
    let descents = Trials { run: &|rng| tree::descend(puzzle, rng).solutions, cost: DESCENT_COST };

    // Stopping when the error looks small would bias the mean, so the pilots are thrown away.
    let cost_by_crosses = crosses.cost_to_aim(crosses.pilot_error(seed, watcher)?);
    // A sum's cost is known well enough to rely on. An enumeration's is a guess.
    if is_sum && MOST_COUNTS * exact_cost < cost_by_crosses.min(MOST_COST) {
        return total(puzzle, watcher).map(Estimate::exact);
    }
    let budget = MOST_COST.min(MOST_COUNTS * exact_cost);
    let (trials, cost) = match cost_by_crosses {
        cost if cost <= budget => (crosses, cost),
        cost if cost < descents.cost_to_aim(descents.pilot_error(seed, watcher)?) => {
            (crosses, budget)
        }
        _ => (descents, budget),
    };
    trials.estimate(seed, PILOT.max((cost / trials.cost) as u64), watcher)
}

impl Trials<'_> {
    /// The relative error of a pilot run.
    pub fn pilot_error(self, seed: u64, watcher: Watcher<'_>) -> Result<f64, Cancelled> {
        Ok(self.mean(seed, 0..PILOT, |_| watcher.report(0.0, None))?.relative_error())
    }

    /// What it would cost to reach the [`AIM`], as a pilot with this error suggests.
    pub fn cost_to_aim(self, error: f64) -> f64 {
        if error < VAGUE { PILOT as f64 * square(error / AIM) * self.cost } else { f64::INFINITY }
    }

    /// The mean of `count` trials, none of which was in the pilot.
    pub fn estimate(
        self,
        seed: u64,
        count: u64,
        watcher: Watcher<'_>,
    ) -> Result<Estimate, Cancelled> {
        let report = |done: usize| watcher.report(done as f64, Some(count as f64));
        self.mean(seed, PILOT..PILOT + count, report)
    }

    /// The mean of the trials with these numbers, each of which has its own random stream.
    fn mean(
        self,
        seed: u64,
        numbers: Range<u64>,
        report: impl Fn(usize) -> Result<(), Cancelled>,
    ) -> Result<Estimate, Cancelled> {
        let stream = streams(seed);
        let mut values: Vec<f64> = Vec::new();
        for numbers in numbers.collect::<Vec<_>>().chunks(32 * rayon::current_num_threads()) {
            report(values.len())?;
            values.par_extend(numbers.par_iter().map(|&number| (self.run)(&mut stream(number))));
        }
        let n = values.len() as f64;
        let value = values.iter().sum::<f64>() / n;
        let squares: f64 = values.iter().map(|trial| square(trial - value)).sum();
        Ok(Estimate { value, standard_error: (squares / (n - 1.0) / n).sqrt(), exact_count: None })
    }
}

/// `powi` may round differently from one machine to the next.
fn square(x: f64) -> f64 {
    x * x
}
