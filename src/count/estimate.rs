//! Unbiased estimates: the mean of independent trials, each unbiased on its own.
//!
//! A trial takes random terms of the band sum. Where nearly all terms are zero, as they are for
//! tight pencil marks, it makes a random descent of the search tree instead.

use std::ops::Range;

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use rayon::prelude::*;

use super::bands::{Plan, Probe, Purpose, Sum};
use super::tree;
use crate::board::Puzzle;
use crate::progress::{Cancelled, Watcher};
use crate::vector::Cpu;

const TERMS_A_TRIAL: u32 = 256;
/// The trials that only measure the variance, to fix the kind and number of those that count.
const PILOT: u64 = 48;
/// The relative standard error that this number aims at.
const AIM: f64 = 0.007;
/// A puzzle that needs more trials than this to take terms has too few that are not zero.
const MOST_TRIALS: u64 = 1 << 16;
const DESCENTS: u64 = 2048;

/// An estimate of the number of solutions.
#[derive(Clone, Copy, PartialEq, Debug)]
#[non_exhaustive]
pub struct Estimate {
    /// Its mean over all seeds is the exact count.
    pub value: f64,
    /// The standard error of the value, itself estimated. It is zero for a puzzle with so few
    /// solutions that they were counted.
    pub standard_error: f64,
}

type Trial<'a> = &'a (dyn Fn(&mut ChaCha8Rng) -> f64 + Sync);

pub(crate) fn estimate(
    puzzle: &Puzzle,
    seed: u64,
    watcher: Watcher<'_>,
) -> Result<Estimate, Cancelled> {
    if let Some(count) = super::few(puzzle) {
        return Ok(Estimate { value: count as f64, standard_error: 0.0 });
    }
    let probe = Probe::new(Sum::new(Cpu::best(), Plan::new(puzzle, Purpose::Terms)));
    let by_terms: Trial<'_> = &|rng| probe.estimate(TERMS_A_TRIAL, rng);
    let by_descent: Trial<'_> = &|rng| tree::descend(puzzle, rng).solutions;

    // Stopping when the error looks small would bias the mean, so the pilot is thrown away.
    let pilot = mean_of(by_terms, seed, 0..PILOT, |_| watcher.report(0.0, None))?;
    let needed = PILOT as f64 * square(pilot.standard_error / (AIM * pilot.value));
    let (trial, trials) = match needed <= MOST_TRIALS as f64 {
        true => (by_terms, PILOT.max(needed as u64)),
        false => (by_descent, DESCENTS),
    };
    let report = |done: usize| watcher.report(done as f64, Some(trials as f64));
    mean_of(trial, seed, PILOT..PILOT + trials, report)
}

/// The mean of the trials with these numbers, each of which has its own random stream.
fn mean_of(
    trial: Trial<'_>,
    seed: u64,
    numbers: Range<u64>,
    report: impl Fn(usize) -> Result<(), Cancelled>,
) -> Result<Estimate, Cancelled> {
    let mut values: Vec<f64> = Vec::new();
    for numbers in numbers.collect::<Vec<_>>().chunks(32 * rayon::current_num_threads()) {
        report(values.len())?;
        values.par_extend(numbers.par_iter().map(|&number| trial(&mut stream(seed, number))));
    }
    let n = values.len() as f64;
    let value = values.iter().sum::<f64>() / n;
    let squares: f64 = values.iter().map(|trial| square(trial - value)).sum();
    Ok(Estimate { value, standard_error: (squares / (n - 1.0) / n).sqrt() })
}

/// `powi` may round differently from one machine to the next.
fn square(x: f64) -> f64 {
    x * x
}

/// The random numbers of one of a seed's many independent trials.
pub(crate) fn stream(seed: u64, trial: u64) -> ChaCha8Rng {
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    rng.set_stream(trial);
    rng
}
