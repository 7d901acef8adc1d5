//! Every rule, and random mixes, against the plain backtracker.

use celldance::{
    Cell, Check, Digit, DigitSet, Grid, Method, Move, Puzzle, Rule, RuleKind, Rules, Variant,
    Verdict,
};
use rand::seq::IndexedRandom;
use rayon::prelude::*;

use super::random::{backtrack, is_global, puzzle_of, rules_and_grid};
use super::{listed, on_blank};
use crate::support::oracle::rng;

/// Holds every answer about a variant against the backtracker's list. Returns how many grids the
/// rules turned down, and how many they let through.
fn compare(variant: &Variant) -> (usize, usize) {
    let expected = backtrack(variant);
    assert_eq!(listed(variant.listing()), expected, "{variant}");
    assert_eq!(listed(variant.listing().chain_only()), expected, "{variant}");
    // The plain chain is slow, so it gets the givens of one solution in the top band.
    if let Some(grid) = expected.first() {
        let puzzle = Cell::all().take(27).fold(*variant.without_rules(), |puzzle, cell| {
            puzzle.with_given(cell, grid.digit(cell))
        });
        let alike =
            expected.iter().take_while(|other| other.as_ascii()[..27] == grid.as_ascii()[..27]);
        assert!(
            listed(Variant::new(puzzle, variant.rules().clone()).listing().plain())
                .iter()
                .eq(alike),
            "{variant}"
        );
    }
    for method in [Method::Auto, Method::Enumerate, Method::Bands] {
        assert_eq!(
            variant.counter().method(method).run().solutions,
            expected.len().into(),
            "{method:?} {variant}"
        );
    }
    match variant.solve() {
        Verdict::None => assert_eq!(expected, [], "{variant}"),
        Verdict::Unique(grid) => assert_eq!(expected, [grid], "{variant}"),
        Verdict::Multiple(grid) => {
            assert!(expected.len() > 1 && expected.contains(&grid), "{variant}")
        }
    }
    let (candidates, counts) = (variant.candidates(), variant.candidate_counts());
    for cell in Cell::all() {
        let digits: DigitSet = expected.iter().map(|grid| grid.digit(cell)).collect();
        assert_eq!(candidates.without_rules().marks(cell), digits, "{cell} of {variant}");
        for digit in Digit::all() {
            let count = expected.iter().filter(|grid| grid.digit(cell) == digit).count();
            assert_eq!(counts.get(cell, digit), count.into(), "{cell} of {variant}");
        }
    }
    let all = variant.without_rules().counter().run().solutions.try_into().unwrap_or(usize::MAX);
    (all.saturating_sub(expected.len()), expected.len())
}

/// A variant with these kinds of rule, and some hundreds of solutions if the rules are left out.
fn case(kinds: &[RuleKind], each: usize, seed: u64) -> Variant {
    let rng = &mut rng(seed);
    let (rules, grid) = rules_and_grid(kinds, each, rng);
    let houses = Rules::new(
        rules
            .iter()
            .filter(|rule| matches!(rule.kind(), RuleKind::Jigsaw | RuleKind::NoBoxes))
            .cloned(),
    )
    .unwrap();
    let mut puzzles =
        (20..60).rev().cycle().map(|clues| puzzle_of(&grid, clues, seed % 2 == 1, rng));
    let is_suitable = |puzzle: &Puzzle| {
        let count = Variant::new(*puzzle, houses.clone()).counter().limit(400_u16).run().solutions;
        (60_u16.into()..400_u16.into()).contains(&count)
    };
    Variant::new(puzzles.find(is_suitable).unwrap(), rules)
}

#[test]
fn every_rule_has_the_solutions_of_its_definition() {
    Vec::from_iter(RuleKind::all()).par_iter().for_each(|&kind| {
        let (mut refused, mut kept) = (0, 0);
        for seed in 0..6 {
            let variant = case(&[kind], 1 + seed as usize, seed);
            assert!(variant.rules().iter().any(|rule| rule.kind() == kind), "no {kind} was made");
            let (more_refused, more_kept) = compare(&variant);
            (refused, kept) = (refused + more_refused, kept + more_kept);
        }
        let only_frees = matches!(kind, RuleKind::NoBoxes | RuleKind::Jigsaw);
        assert!(kept >= 6 && (refused > 0 || only_frees), "{kind} was hardly tested");
    });
}

#[test]
fn mixes_of_rules_have_the_solutions_of_their_definitions() {
    let (global, local): (Vec<_>, Vec<_>) = RuleKind::all().partition(|&kind| is_global(kind));
    (0..60).into_par_iter().for_each(|seed| {
        let rng = &mut rng(seed);
        let mut kinds = Vec::from_iter(local.sample(rng, 4).copied());
        kinds.extend(global.choose(rng).filter(|_| seed % 3 == 0));
        let variant = case(&kinds, 1, seed);
        compare(&variant);
        // The rules of another grid leave no solution, as a rule, and must not invent one.
        compare(&Variant::new(
            *variant.without_rules(),
            variant.rules().and(&rules_and_grid(&kinds[..1], 1, rng).0).unwrap(),
        ));
    });
}

#[test]
fn more_filters_than_the_agenda_has_bits_all_hold() {
    let variant = case(&[RuleKind::Cage, RuleKind::Sum, RuleKind::Arrow], 60, 1);
    assert!(variant.rules().len() > 128);
    for left_out in 0..4 {
        let blanked = Cell::all()
            .filter(|cell| cell.index() % 4 == left_out)
            .fold(*variant.without_rules(), Puzzle::without_given);
        let loose = Variant::new(blanked, variant.rules().clone());
        let solutions = listed(loose.listing());
        assert!(!solutions.is_empty() && solutions.iter().all(|grid| loose.is_solved_by(grid)));
    }
    compare(&variant);
}

#[test]
fn a_rule_that_cannot_be_met_leaves_no_solution() {
    let row = "r1c1 r1c2 r1c3 r1c4 r1c5 r1c6 r1c7 r1c8 r1c9";
    for rules in [
        &format!("thermo {row} r2c9"),
        &format!("cage {row} r2c9"),
        &format!("renban {row} r2c9"),
        &format!("cage 44 {row}"),
        "cage 25 r1c1 r1c2 r1c3",
        "sum 4000000000 r1c1 r5c5",
        "white-dot 9 r1c1 r1c2",
        "black-dot 4000000000 r1c1 r1c2",
        "whisper r1c1 r1c1",
        "sandwich 1 r1c1 r1c9",
        "skyscraper 0 r1c1 r9c1",
        "x-sum 46 r1c1 r1c9",
        "pill-arrow 4 r1c1 r1c2 r1c3 r1c4 r2c1",
        "quadruple 111 r1c1 r1c2 r2c1 r2c2",
        "double-arrow r1c1 r1c2",
        "odd r1c1; even r1c1",
    ] {
        let variant = on_blank(rules);
        assert_eq!((variant.solve(), variant.count()), (Verdict::None, 0_u8.into()), "{rules}");
        assert_eq!(
            (variant.solutions().next(), variant.samples(0).next()),
            (None, None),
            "{rules}"
        );
    }
}

#[test]
fn a_wrong_attempt_is_told_which_rule_it_breaks() {
    let variant = on_blank("anti-king; cage 3 r1c1 r1c2; thermo r2c1 r2c2 r2c3");
    let right: Grid = variant.solutions().next().unwrap();
    assert_eq!(variant.check(&right.into()), Check::Right);
    let classic = Puzzle::BLANK.solutions().next().unwrap().into();
    assert!(matches!(variant.check(&classic), Check::Wrong(_)));
    assert_eq!(variant.rules().broken_by(&classic), Some(&variant.rules()[0]));

    let begun = Puzzle::BLANK.with_given("r2c2".parse().unwrap(), "9".parse().unwrap());
    assert_eq!(variant.check(&begun), Check::Wrong("r2c2".parse().unwrap()));
    assert_eq!(variant.rules().broken_by(&begun).map(Rule::brief).unwrap(), "thermo at r2c1");
}

#[test]
fn a_broken_rule_does_not_depend_on_what_was_asked_before() {
    let nine_in =
        |cell: &str| Puzzle::BLANK.with_given(cell.parse().unwrap(), "9".parse().unwrap());
    let rising: Rules = "thermo r1c1 r1c2; thermo r2c1 r2c2".parse().unwrap();
    let falling: Rules = "thermo r1c2 r1c1".parse().unwrap();
    for _ in 0..2 {
        assert_eq!(rising.broken_by(&nine_in("r1c1")), Some(&rising[0]));
        assert_eq!(rising.broken_by(&nine_in("r2c1")), Some(&rising[1]));
        assert_eq!(rising.broken_by(&nine_in("r1c2")), None);
        assert_eq!(falling.broken_by(&nine_in("r1c1")), None);
        assert_eq!(falling.broken_by(&nine_in("r1c2")), Some(&falling[0]));
    }
}

#[test]
fn the_generators_list_a_variant_and_say_what_struck_a_digit() {
    let variant = on_blank("thermo r1c3 r1c2 r1c1");
    let stats = variant
        .listing()
        .chain_only()
        .limit(1000_u16)
        .for_each_batch(|_| std::ops::ControlFlow::Continue(()));
    assert!(stats.resumes >= stats.solutions);
    for (mut dance, first_digit) in [(variant.dance(), "3"), (variant.plain_dance(), "2")] {
        assert_eq!(
            dance.next(),
            Some(Move::Forward("r1c1".parse().unwrap(), first_digit.parse().unwrap()))
        );
        let struck = format!("{:?}", dance.struck());
        assert!(struck.contains("it breaks thermo at r1c3"), "{struck}");
    }
}
