//! Every way to get a variant's solutions, on boards large enough to reach the hand-over to the
//! classic solver and the listing's shortcut.
//!
//! Each grid of one list is checked against the definitions, and the list must ascend and be as
//! long as the classic list less the grids that break a rule.

use celldance::{BigUint, Cell, Digit, Method, RuleKind, Shard, Variant};
use rand::seq::IndexedRandom;
use rayon::prelude::*;

use super::listed;
use super::random::{is_global, puzzle_of, rules_and_grid};
use crate::support::on_threads;
use crate::support::oracle::rng;

const BOARDS: u64 = 40;

/// A variant with 1,000 to 50,000 solutions.
fn board(seed: u64) -> Variant {
    let rng = &mut rng(seed);
    let local = Vec::from_iter(RuleKind::all().filter(|&kind| !is_global(kind)));
    let mut kinds = Vec::from_iter(local.sample(rng, 2).copied());
    let global =
        [RuleKind::Jigsaw, RuleKind::AntiKing, RuleKind::RisingDiagonal, RuleKind::Windoku];
    kinds.extend(global.get(seed as usize % 10));
    let (rules, grid) = rules_and_grid(&kinds, 1 + seed as usize % 2, rng);
    let mut variants = (10..30).rev().cycle().map(|clues| {
        Variant::new(puzzle_of(&grid, clues, seed.is_multiple_of(3), rng), rules.clone())
    });
    let sizes = BigUint::from(1000_u16)..BigUint::from(50_000_u16);
    variants
        .find(|variant| sizes.contains(&variant.counter().limit(50_000_u16).run().solutions))
        .unwrap()
}

/// Returns whether the list was also held against the classic one, and whether a shortcut was used.
fn compare_ways(variant: &Variant) -> (bool, bool) {
    let expected = listed(variant.listing());
    assert!(expected.is_sorted_by(|a, b| a < b), "{variant}");
    assert!(expected.iter().all(|grid| variant.is_solved_by(grid)), "{variant}");
    let classic = variant.without_rules();
    let is_compared = variant.rules().iter().all(|rule| !is_global(rule.kind()))
        && classic.counter().limit(200_000_u32).run().solutions < 200_000_u32.into();
    if is_compared {
        assert_eq!(
            classic.solutions().filter(|grid| variant.is_solved_by(grid)).count(),
            expected.len(),
            "{variant}"
        );
    }

    assert!(listed(variant.listing().chain_only()) == expected, "{variant}");
    assert!(variant.listing().cursor().eq(expected.iter().copied()), "{variant}");
    let mut any_order = listed(variant.listing().any_order());
    any_order.sort();
    assert!(any_order == expected, "{variant}");
    let shards = || (1..=3_u8).map(|part| Shard::new(part, 3_u8).unwrap());
    assert!(
        shards()
            .flat_map(|shard| listed(variant.listing().shard(shard)))
            .eq(expected.iter().copied()),
        "{variant}"
    );
    let (middle, skip) = (expected.len() / 4, expected.len() / 2);
    let rest = variant.listing().after(expected[middle]).skip(skip).limit(5_u8);
    assert_eq!(listed(rest), expected[middle + 1 + skip..][..5], "{variant}");
    assert!(
        variant.samples(1).take(20).all(|grid| expected.binary_search(&grid).is_ok()),
        "{variant}"
    );

    let total = BigUint::from(expected.len());
    for method in [Method::Auto, Method::Enumerate, Method::Bands] {
        assert_eq!(variant.counter().method(method).run().solutions, total, "{method:?} {variant}");
        assert_eq!(variant.counter().method(method).limit(999_u16).run().solutions, 999_u16.into());
    }
    assert_eq!(
        shards().map(|shard| variant.counter().shard(shard).run().solutions).sum::<BigUint>(),
        total,
        "{variant}"
    );
    let (counts, cell) = (variant.candidate_counts(), Cell::new(4, 4).unwrap());
    for digit in Digit::all() {
        assert_eq!(
            counts.get(cell, digit),
            expected.iter().filter(|grid| grid.digit(cell) == digit).count().into(),
            "{variant}"
        );
    }
    let resumes = variant.listing().for_each_batch(|_| std::ops::ControlFlow::Continue(())).resumes;
    (is_compared, resumes < expected.len() as u64)
}

#[test]
fn every_way_gives_the_true_solutions_of_large_variants() {
    let soak = |seed| on_threads(1 + 2 * (seed as usize % 2), || compare_ways(&board(seed)));
    let (compared, cut_short): (Vec<bool>, Vec<bool>) =
        (0..BOARDS).into_par_iter().map(soak).unzip();
    let count = |flags: &[bool]| flags.iter().filter(|&&flag| flag).count();
    assert!(count(&compared) >= 5, "too few lists were held against the classic ones");
    assert!(count(&cut_short) >= 20, "the shortcut was hardly reached");
}
