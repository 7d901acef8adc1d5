//! Rungs and sizes.

use rand::RngExt;
use std::collections::BTreeSet;
use std::ops::ControlFlow;

use celldance::{Cancelled, Ladder, Puzzle, Rating, Rung, Symmetry};
use proptest::prelude::*;

use super::{EASTER_MONSTER, ESCARGOT, INKALA, LOKI, go_on, unique_puzzle};
use crate::support::oracle;
use crate::support::shared_rows;

fn rung_and_size(puzzle: &Puzzle) -> (Rating, Option<usize>) {
    let rating = puzzle.rate();
    (rating, rating.rung().and_then(|rung| puzzle.size_at(rung)))
}

#[test]
fn famous_puzzles_keep_their_rung_and_size_under_symmetry() {
    let famous =
        [(ESCARGOT, Rung::L1TwoLine, 2), (INKALA, Rung::L1Pairs, 3), (LOKI, Rung::Triples, 11)];
    let mut rng = oracle::rng(7);
    for (text, rung, size) in famous {
        let puzzle: Puzzle = text.parse().unwrap();
        for puzzle in [puzzle, Symmetry::random(rng.random(), 0).apply(&puzzle)] {
            assert_eq!(rung_and_size(&puzzle), (Rating::Rung(rung), Some(size)), "{puzzle}");
        }
    }
    let monster: Puzzle = EASTER_MONSTER.parse().unwrap();
    for puzzle in [monster, Symmetry::random(rng.random(), 0).apply(&monster)] {
        assert_eq!(puzzle.rate(), Rating::Rung(Rung::L1Triples), "{puzzle}");
    }
}

#[test]
fn rungs_and_sizes_survive_every_symmetry() {
    let mut seen = BTreeSet::new();
    for seed in 0..60 {
        let (puzzle, mut rng) = (unique_puzzle(seed), oracle::rng(seed));
        let expected = rung_and_size(&puzzle);
        for _ in 0..3 {
            let image = Symmetry::random(rng.random(), 0).apply(&puzzle);
            assert_eq!(rung_and_size(&image), expected, "{puzzle} and {image}");
        }
        seen.insert(expected.0);
    }
    assert!(seen.len() >= 5, "the puzzles should span the ladder: {seen:?}");
}

#[test]
fn a_limit_below_the_size_raises_the_rung() {
    let mut raised = 0;
    for puzzle in (100..140).map(unique_puzzle) {
        let (rating, Some(size @ 1..)) = rung_and_size(&puzzle) else { continue };
        let limited = |size| puzzle.rate_with(Ladder::new().max_size(size), go_on).unwrap();
        assert_eq!(limited(size), rating, "{puzzle}");
        assert!(limited(size - 1) > rating, "{puzzle}");
        raised += 1;
    }
    assert!(raised >= 10);
}

#[test]
fn the_ladder_can_be_cut_short() {
    let puzzle: Puzzle = INKALA.parse().unwrap();
    assert_eq!(puzzle.rate_with(Ladder::new().max_size(2), go_on), Ok(Rating::Beyond));
    assert_eq!(puzzle.size_at(Rung::Triples), None);
    assert_eq!(puzzle.size_at_with(Rung::L1Pairs, Ladder::new().max_size(2), go_on), Ok(None));
    let easy = oracle::random_givens(1, 70);
    assert_eq!(easy.rate(), Rating::Rung(Rung::Singles));
    let level_one = easy.rate_with(Ladder::new().level_one(true), go_on);
    assert_eq!(level_one, Ok(Rating::Rung(Rung::L1Singles)));
}

#[test]
fn long_calls_can_be_cancelled() {
    let (puzzle, stop) = (INKALA.parse::<Puzzle>().unwrap(), |_| ControlFlow::Break(()));
    assert_eq!(puzzle.rate_with(Ladder::new(), stop), Err(Cancelled));
    assert_eq!(puzzle.size_at_with(Rung::L1Pairs, Ladder::new(), stop), Err(Cancelled));
    assert_eq!(puzzle.explain_with(Ladder::new(), stop), Err(Cancelled));
    assert_eq!(puzzle.why_not_with("r1c2n4".parse().unwrap(), Ladder::new(), stop), Err(Cancelled));
}

proptest! {
    #![proptest_config(oracle::seeded(100))]

    #[test]
    fn only_puzzles_with_one_solution_get_a_rung(seed: u64) {
        let puzzle = oracle::small_puzzle(seed);
        match oracle::first_solutions(&puzzle, 2).len() {
            0 => prop_assert_eq!(puzzle.rate(), Rating::None),
            1 => prop_assert!(puzzle.rate().rung().is_some()),
            _ => prop_assert_eq!(puzzle.rate(), Rating::Multiple),
        }
    }
}

#[test]
#[ignore = "needs CELLDANCE_SHARED"]
fn all_reference_rungs_are_reproduced() {
    let rows = shared_rows("puzzles/rungs.tsv");
    assert_eq!(rows.len(), 300);
    for row in rows {
        assert_eq!(row[0].parse::<Puzzle>().unwrap().rate().to_string(), row[1], "{}", row[0]);
    }
}
