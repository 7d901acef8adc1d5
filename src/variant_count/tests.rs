//! The ways of sampling and estimating, which the cost model would not all choose for small
//! puzzles.

use std::collections::HashMap;
use std::hash::Hash;

use super::VariantCounter;
use super::descent::descend;
use super::mirrors::merged_pieces;
use super::pieces::{Cutter, TwinClasses};
use super::plan::{Assessment, CountPlan, Strategy};
use super::remainders::Handover;
use super::sample::SamplingMethod;
use crate::board::{Grid, Puzzle};
use crate::count::{Cross, Method, Request, Trials};
use crate::progress::unwatched;
use crate::variant::Variant;

/// Two bands of a grid without their 7s, 8s and 9s, which are therefore twins.
const LOWER_BANDS: &str = "214365...365...214...214365531642...642...531...531642";

fn variant(givens: &str, rules: &str) -> Variant {
    Variant::new(givens.parse().unwrap(), rules.parse().unwrap())
}

fn plan_of(counter: &VariantCounter) -> CountPlan {
    match unwatched(|watcher| counter.assess(counter.puzzle(), Method::Auto, 1, watcher)) {
        Assessment::Many(plan) => *plan,
        Assessment::Few(_) => panic!("{} has too few solutions", counter.variant),
    }
}

/// Whether Pearson's statistic is within four standard deviations, for so many equally likely
/// kinds.
fn looks_uniform<T: Hash + Eq>(kinds: usize, draws: impl Iterator<Item = T>) -> bool {
    let mut seen = HashMap::new();
    draws.for_each(|draw| *seen.entry(draw).or_insert(0.0) += 1.0);
    assert!(seen.len() <= kinds);
    let (total, freedom) = (seen.values().sum::<f64>(), kinds as f64 - 1.0);
    let statistic = seen.values().map(|n| n * n).sum::<f64>() * kinds as f64 / total - total;
    (statistic - freedom) / (2.0 * freedom).sqrt() < 4.0
}

/// Holds a method of sampling to the chi-square test, on some `feature` of the solutions.
fn assert_uniform<T: Hash + Eq>(
    counter: &VariantCounter,
    method: &SamplingMethod,
    kinds: usize,
    feature: fn(&Grid) -> T,
) {
    let draw = |numbers| unwatched(|watcher| counter.draw(method, 7, numbers, watcher));
    let draws = draw(0..12 * kinds as u64);
    assert!(draws.iter().all(|grid| counter.variant.is_solved_by(grid)));
    assert!(looks_uniform(kinds, draws.iter().map(feature)), "{}", counter.variant);
    assert_eq!(draw(10..20), draws[10..20]);

    // The test can fail: now half of the solutions come twice as often as the rest.
    let mut sorted = draws.clone();
    sorted.sort();
    assert!(!looks_uniform(kinds, draws.iter().chain(&sorted[..sorted.len() / 2]).map(feature)));
}

#[test]
fn every_way_of_sampling_by_index_is_uniform() {
    let givens = format!("{:.<27}{LOWER_BANDS}", "123456");
    for (rules, has_twins) in
        [("extra-region r2c2 r3c5 r2c8 r1c9", true), ("thermo r2c2 r3c3 r2c4", false)]
    {
        let variant = variant(&givens, rules);
        let (counter, puzzle) = (VariantCounter::new(&variant), variant.without_rules());
        assert_eq!(TwinClasses::of(&counter.network, puzzle).relabellings() > 1.0, has_twins);
        let solutions = Vec::from_iter(variant.solutions());
        let by_index = |strategy| {
            let plan = Box::new(CountPlan { strategy, ..plan_of(&counter) });
            let pieces =
                unwatched(|watcher| counter.counted_pieces(&plan, puzzle, plan.twins, watcher));
            SamplingMethod::ByIndex(plan, pieces)
        };
        for method in [
            SamplingMethod::Among(solutions.clone()),
            by_index(Strategy::Enumerate),
            by_index(Strategy::Sum(Handover::as_givens(&counter.network, puzzle))),
            by_index(Strategy::Sum(Handover::AsMarks)),
        ] {
            assert_uniform(&counter, &method, solutions.len(), |grid| *grid);
        }
    }
}

#[test]
fn sampling_by_rejection_is_uniform() {
    let counter =
        VariantCounter::new(&Variant::new(Puzzle::BLANK, "thermo r1c1 r1c2 r1c3".parse().unwrap()));
    let marks = counter.network.start(&Puzzle::BLANK).unwrap().to_puzzle();
    let method = SamplingMethod::Rejection(Box::new(Cross::new(&marks).unwrap()));
    // Each of the 84 rising triples starts equally many grids.
    assert_uniform(&counter, &method, 84, |grid| grid.as_ascii()[..3].to_vec());
}

#[test]
#[cfg_attr(target_family = "wasm", ignore = "slow, and it has no vector code of its own")]
fn estimates_fall_within_two_standard_errors_as_often_as_they_should() {
    let givens = format!("{:.>81}", &LOWER_BANDS[18..]);
    let variant = variant(&givens, "cage 12 r1c1 r1c2 r2c1; arrow r3c4 r4c4 r4c5");
    let counter = VariantCounter::new(&variant);
    let marks = counter.network.start(variant.without_rules()).unwrap();
    let count: f64 = variant.count().to_string().parse().unwrap();
    let run = |rng: &mut _| descend(&counter.network, marks, Strategy::Enumerate, 8, rng).leaves;
    let is_within = |&seed: &u64| {
        let estimate =
            unwatched(|watcher| Trials { run: &run, cost: 0.0 }.estimate(seed, 32, watcher));
        (estimate.value - count).abs() < 2.0 * estimate.standard_error
    };
    let within = (0..200).filter(is_within).count();
    assert!((178..=198).contains(&within), "{within} of 200");
}

#[test]
fn merging_mirror_images_keeps_the_count() {
    for (rules, count) in
        [("anti-knight; anti-king; non-consecutive", 72), ("anti-knight; anti-king", 4 * 362_880)]
    {
        let counter = VariantCounter::new(&Variant::new(Puzzle::BLANK, rules.parse().unwrap()));
        let plan @ CountPlan { twins, .. } = plan_of(&counter);
        let pieces = merged_pieces(&Cutter { network: &counter.network, twins });
        assert!(pieces.iter().any(|piece| piece.weight as f64 >= 4.0 * twins.relabellings()));
        let counts = unwatched(|watcher| {
            counter.enumerate(&plan, &pieces, &Request::default(), None, watcher)
        });
        let weighted = pieces.iter().zip(counts).map(|(piece, count)| piece.weighted(count));
        assert_eq!(weighted.sum::<u128>(), count);
    }
}
