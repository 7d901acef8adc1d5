//! Counts that are too large to list.

use std::ops::ControlFlow;

use celldance::{BigUint, Cancelled, Cell, Digit, Method, Puzzle, Shard, Variant};

use super::{listed, on_blank};

const FACTORIAL_9: u64 = 362_880;

/// A draft with over a billion solutions.
fn draft() -> Variant {
    let givens =
        ".........627.....................1........59......9....36...........6............";
    Variant::new(givens.parse().unwrap(), "cage 6 r5c6 r4c6; arrow r7c5 r8c5 r9c5".parse().unwrap())
}

#[test]
fn whole_board_rules_have_their_published_counts() {
    assert_eq!(on_blank("anti-knight; anti-king; non-consecutive").count(), 72_u8.into());
    assert_eq!(on_blank("anti-knight; anti-king").count(), (4 * FACTORIAL_9).into());
    // Mathimagics, on the New Sudoku Players' Forum.
    assert_eq!(on_blank("diagonals").count(), (153_255_603_504 * FACTORIAL_9).into());
}

#[test]
fn a_rule_within_one_box_keeps_its_share_of_all_grids() {
    let all = Puzzle::BLANK.count();
    let count = on_blank("thermo r1c1 r1c2 r2c2 r3c3").counter().run();
    assert_eq!((count.solutions, count.method), (&all / 24_u8, Method::Bands));
    // Two of the 36 pairs of digits total 5.
    assert_eq!(on_blank("v r5c5 r5c6").count(), all / 18_u8);
}

#[test]
fn a_draft_has_one_count_by_its_shards_and_its_candidates() {
    let (draft, total) = (draft(), BigUint::from(128_374_996_664_u64));
    assert_eq!(draft.count(), total);
    assert_eq!(draft.counter().limit(1_u64 << 33).run().solutions, (1_u64 << 33).into());
    let shards = (1..=2_u8)
        .map(|part| draft.counter().shard(Shard::new(part, 2_u8).unwrap()).run().solutions);
    assert_eq!(shards.sum::<BigUint>(), total);

    let (counts, cell, digit) =
        (draft.candidate_counts(), Cell::new(8, 8).unwrap(), Digit::new(4).unwrap());
    assert_eq!(counts.total(), total);
    let given = Variant::new(draft.without_rules().with_given(cell, digit), draft.rules().clone());
    assert_eq!(counts.get(cell, digit), given.count());
}

#[test]
fn twins_are_divided_out_and_share_their_counts() {
    let variant = on_blank("anti-knight; anti-king");
    let (counts, corner) = (variant.candidate_counts(), Cell::new(0, 0).unwrap());
    assert!(Digit::all().all(|digit| counts.get(corner, digit) == (4 * FACTORIAL_9 / 9).into()));
    let far = listed(variant.listing().skip(4 * FACTORIAL_9 - 1));
    assert!(far.len() == 1 && far[0].to_string().starts_with("987654321"));
}

#[test]
fn a_skip_in_a_draft_agrees_with_the_list() {
    let draft = draft();
    let far = listed(draft.listing().skip(1_000_000_u32).limit(40_001_u16));
    assert_eq!(listed(draft.listing().skip(1_040_000_u32).limit(1_u8)), far[40_000..]);
}

#[test]
fn hopeless_counts_can_be_cancelled() {
    for rules in ["anti-king", "no-boxes", "windoku; thermo r1c1 r1c2"] {
        let is_far = std::sync::atomic::AtomicU32::new(0);
        let stop = |_| match is_far.fetch_add(1, std::sync::atomic::Ordering::Relaxed) < 100 {
            true => ControlFlow::Continue(()),
            false => ControlFlow::Break(()),
        };
        assert_eq!(on_blank(rules).counter().run_with(stop), Err(Cancelled), "{rules}");
    }
}

#[test]
fn an_estimate_lies_near_the_count() {
    let estimate = on_blank("disjoint-groups").estimate(1);
    // From the New Sudoku Players' Forum.
    let count = 554_191_840_696.0 * FACTORIAL_9 as f64;
    assert!(estimate.exact_count().is_none() && estimate.standard_error < 0.1 * count);
    assert!((estimate.value - count).abs() < 4.0 * estimate.standard_error, "{estimate:?}");
}
