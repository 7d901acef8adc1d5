//! The ways of sampling and estimating, which the cost model would not all choose for small puzzles.

use std::collections::HashMap;
use std::hash::Hash;

use super::VariantCounter;
use super::choice::Tactic;
use super::descent::descend;
use super::handover::Handover;
use super::mirrors::merged_pieces;
use super::pieces::{Cutter, TwinClasses};
use super::sample::Way;
use crate::board::{Grid, Puzzle};
use crate::constraints::Explorer;
use crate::count::{Cross, Trials};
use crate::progress::unwatched;
use crate::variant::Variant;

/// Two bands of a grid without their 7s, 8s and 9s, which are therefore twins.
const LOWER_BANDS: &str = "214365...365...214...214365531642...642...531...531642";

fn variant(givens: &str, rules: &str) -> Variant {
    Variant::new(givens.parse().unwrap(), rules.parse().unwrap())
}

/// Whether Pearson's statistic is within four standard deviations, for so many equally likely kinds.
fn looks_uniform<T: Hash + Eq>(kinds: usize, draws: impl Iterator<Item = T>) -> bool {
    let mut seen = HashMap::new();
    draws.for_each(|draw| *seen.entry(draw).or_insert(0.0) += 1.0);
    assert!(seen.len() <= kinds);
    let (total, freedom) = (seen.values().sum::<f64>(), kinds as f64 - 1.0);
    let statistic = seen.values().map(|n| n * n).sum::<f64>() * kinds as f64 / total - total;
    (statistic - freedom) / (2.0 * freedom).sqrt() < 4.0
}

/// Holds a way of sampling to the chi-square test, on some `feature` of the solutions.
fn assert_uniform<T: Hash + Eq>(
    counter: &VariantCounter,
    way: &Way,
    kinds: usize,
    feature: fn(&Grid) -> T,
) {
    let draw = |numbers| unwatched(|watcher| counter.draw(way, 7, numbers, watcher));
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
fn every_way_of_sampling_by_number_is_uniform() {
    let givens = format!("{:.<27}{LOWER_BANDS}", "123456");
    for (rules, has_twins) in
        [("extra-region r2c2 r3c5 r2c8 r1c9", true), ("thermo r2c2 r3c3 r2c4", false)]
    {
        let variant = variant(&givens, rules);
        let (counter, puzzle) = (VariantCounter::new(&variant), variant.without_rules());
        assert_eq!(TwinClasses::of(&counter.network, puzzle).relabellings() > 1.0, has_twins);
        let solutions = Vec::from_iter(variant.solutions());
        let numbered = |tactic| {
            unwatched(|watcher| counter.numbered(tactic, 0.0, Explorer::default(), watcher))
        };
        for way in [
            Way::Among(solutions.clone()),
            numbered(Tactic::Enumerate),
            numbered(Tactic::Sum(Handover::as_givens(&counter.network, puzzle), 0.0)),
            numbered(Tactic::Sum(Handover::AsMarks, 0.0)),
        ] {
            assert_uniform(&counter, &way, solutions.len(), |grid| *grid);
        }
    }
}

#[test]
fn sampling_by_rejection_is_uniform() {
    let counter =
        VariantCounter::new(&Variant::new(Puzzle::BLANK, "thermo r1c1 r1c2 r1c3".parse().unwrap()));
    let marks = counter.network.start(&Puzzle::BLANK).unwrap().to_puzzle();
    let way = Way::Rejection(Box::new(Cross::new(&marks).unwrap()));
    // Each of the 84 rising triples starts equally many grids.
    assert_uniform(&counter, &way, 84, |grid| grid.as_ascii()[..3].to_vec());
}

#[test]
#[cfg_attr(target_family = "wasm", ignore = "slow, and it has no vector code of its own")]
fn estimates_fall_within_two_standard_errors_as_often_as_they_should() {
    let givens = format!("{:.>81}", &LOWER_BANDS[18..]);
    let variant = variant(&givens, "cage 12 r1c1 r1c2 r2c1; arrow r3c4 r4c4 r4c5");
    let counter = VariantCounter::new(&variant);
    let marks = counter.network.start(variant.without_rules()).unwrap();
    let count: f64 = variant.count().to_string().parse().unwrap();
    let run = |rng: &mut _| {
        descend(&counter.network, marks, |marks| counter.to_fill(marks), 8, rng).leaves
    };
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
        let twins = TwinClasses::of(&counter.network, &Puzzle::BLANK);
        let pieces = merged_pieces(&Cutter { network: &counter.network, twins });
        assert!(pieces.iter().any(|piece| piece.weight as f64 >= 4.0 * twins.relabellings()));
        let counts = unwatched(|watcher| {
            counter.enumerate(&Explorer::default(), &pieces, 0.0, u128::MAX, None, watcher)
        });
        assert_eq!(
            pieces
                .iter()
                .zip(counts)
                .map(|(piece, count)| u128::from(piece.weight) * count)
                .sum::<u128>(),
            count
        );
    }
}
