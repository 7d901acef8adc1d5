//! Loose pencil marks: samples, candidates, estimates and proofs that need no count.

mod boards;

use std::collections::HashMap;
use std::ops::ControlFlow;

use celldance::{BigUint, Cancelled, Candidate, Cell, Digit, Grid, Method, Puzzle, Rating, Why};
use proptest::prelude::*;

use crate::counting::too_big_to_count;
use crate::support::on_threads;
use crate::support::oracle::{self, random_marks, seeded};
use boards::{odd_corners, odd_even, slow_marks, struck};

fn obeys(grid: &Grid, puzzle: &Puzzle) -> bool {
    Puzzle::from(*grid).clash().is_none() && puzzle.is_solved_by(grid)
}

fn candidates_of(puzzle: &Puzzle) -> impl Iterator<Item = (Cell, Digit)> {
    Cell::all().flat_map(|cell| puzzle.marks(cell).iter().map(move |digit| (cell, digit)))
}

/// The rows of `slow-marks.tsv` that have solutions, and a seeded board of each kind.
fn solvable_boards() -> Vec<Puzzle> {
    let slow = slow_marks();
    let rows = [1, 3, 6, 7, 8, 9, 10].map(|row| slow[row - 1]);
    [&rows[..], &[odd_even(1, 20), odd_corners(1), struck(1, 120, 0), struck(1, 30, 4)]].concat()
}

#[test]
fn every_solvable_board_has_a_sample() {
    for puzzle in solvable_boards() {
        assert!(obeys(&puzzle.samples(1).next().unwrap(), &puzzle), "{puzzle}");
    }
}

#[test]
fn samples_by_rejection_pass_the_chi_square_test() {
    const EACH: usize = 40;
    // Marks within one row leave each of that row's orders as likely as any other. These leave
    // 5 x 4 x 4 ways to fill its three marked cells. The unit tests cover whole solutions.
    let cells = [0, 4, 8].map(|column| Cell::new(4, column).unwrap());
    let parity = |rest| Digit::all().filter(|digit| digit.get() % 2 == rest).collect();
    let marked = cells.into_iter().zip([1, 1, 0]);
    let puzzle =
        marked.fold(Puzzle::BLANK, |puzzle, (cell, rest)| puzzle.with_marks(cell, parity(rest)));
    let mut seen = HashMap::new();
    for grid in puzzle.samples(1).take(80 * EACH) {
        assert!(obeys(&grid, &puzzle));
        *seen.entry(cells.map(|cell| grid.digit(cell))).or_insert(0.0) += 1.0;
    }
    let statistic: f64 = seen.values().map(|n| f64::powi(n - EACH as f64, 2) / EACH as f64).sum();
    assert_eq!(seen.len(), 80);
    assert!((statistic - 79.0).abs() < 3.5 * (2.0 * 79f64).sqrt(), "{statistic}");
}

#[test]
fn a_seed_fixes_samples_by_rejection_whatever_the_threads_batches_and_cancellings() {
    let puzzle = too_big_to_count();
    let expected: Vec<_> = on_threads(1, || puzzle.samples(4).take(300).collect());
    let mut samples = puzzle.samples(4);
    let mut batched = Vec::new();
    for most in [1, 99, 200] {
        let stop_halfway = |progress: celldance::Progress| match progress.done < 500.0 {
            true => ControlFlow::Continue(()),
            false => ControlFlow::Break(()),
        };
        assert_eq!(samples.next_batch_with(100_000, stop_halfway), Err(Cancelled));
        let batch = || samples.next_batch_with(most, |_| ControlFlow::Continue(())).unwrap();
        batched.extend(on_threads(3, batch));
    }
    assert_eq!(batched, expected);
}

#[test]
fn estimates_of_loose_marks_agree_with_known_shares_of_all_grids() {
    // Marks within one row are met by that share of the orders of the digits.
    let odd = [1, 3, 5, 7, 9].into_iter().filter_map(Digit::new).collect();
    let three_odd = (0..3).map(|stack| Cell::new(4, 3 * stack).unwrap());
    let puzzle = three_odd.fold(Puzzle::BLANK, |puzzle, cell| puzzle.with_marks(cell, odd));
    let count = 6.670_903_752_021_073e21 * (5.0 * 4.0 * 3.0) / (9.0 * 8.0 * 7.0);
    let estimate = puzzle.estimate(1);
    assert!((estimate.value - count).abs() <= 4.0 * estimate.standard_error + 1e-9 * count);

    let estimate = slow_marks()[6].estimate(1);
    assert!((0.08..0.1).contains(&(estimate.value / 6.671e21)), "{estimate:?}");
    assert!((1e-3..0.01).contains(&(estimate.standard_error / estimate.value)), "{estimate:?}");
}

#[test]
fn the_candidates_of_odd_corners_follow_from_counting() {
    let marks = slow_marks()[5].candidates();
    let at = |row, column| marks.marks(Cell::new(row, column).unwrap()).to_string();
    assert_eq!([at(2, 2), at(0, 2), at(2, 0), at(2, 3)], ["13579", "2468", "2468", "13579"]);
}

/// Each board has a cell whose parity only counting settles. Without that, these take minutes.
#[test]
fn the_candidates_of_odd_even_boards_are_those_that_the_listing_finds() {
    let rows = include_str!("../data/slow-candidates.tsv").lines();
    for puzzle in rows.filter(|row| !row.starts_with('#')).map(|row| row.parse::<Puzzle>().unwrap())
    {
        let marks = puzzle.candidates();
        assert_ne!(marks, puzzle);
        // The digits of one parity are alike, so 1 and 2 stand for them.
        for (cell, digit) in candidates_of(&puzzle).filter(|(_, digit)| digit.get() <= 2) {
            let is_solvable = puzzle.with_given(cell, digit).solutions().next().is_some();
            assert_eq!(marks.marks(cell).contains(digit), is_solvable, "{cell} {digit}");
        }
    }
}

#[test]
fn odd_corners_are_explained_as_far_as_the_ladder_goes() {
    let puzzle = odd_corners(2);
    let proof = puzzle.explain();
    assert_eq!(proof.rating, Rating::Multiple);
    let (left, truly) = (puzzle.marks_after(&proof.steps), puzzle.candidates());
    let unrefuted =
        candidates_of(&left).filter(|&(cell, digit)| !truly.marks(cell).contains(digit));
    let mut expected: Vec<_> = unrefuted.map(|(cell, digit)| Candidate::new(cell, digit)).collect();
    expected.sort_by_key(|candidate| (candidate.digit(), candidate.cell()));
    assert_eq!(proof.unrefuted, expected);
    assert!(candidates_of(&truly).all(|(cell, digit)| left.marks(cell).contains(digit)));
    assert!(matches!(slow_marks()[5].why_not("r3c3n2".parse().unwrap()), Why::Removed(_)));
}

#[test]
fn a_limit_just_past_a_threshold_starts_no_sum() {
    for puzzle in [Puzzle::BLANK, too_big_to_count(), slow_marks()[0]] {
        for limit in [4096u32, 4097, 65_536, 65_537] {
            let count = puzzle.counter().limit(limit).run();
            assert_eq!((count.solutions, count.method), (BigUint::from(limit), Method::Enumerate));
        }
    }
}

proptest! {
    #![proptest_config(seeded(6))]

    #[test]
    fn candidates_of_loose_marks_are_those_that_can_be_given(seed: u64, cells in 30usize..60) {
        let puzzle = odd_even(seed, cells);
        let puzzle = (0..3).map(|column| Cell::new(0, column).unwrap()).fold(puzzle, |puzzle, cell| {
            puzzle.with_given(cell, puzzle.solve().solution().unwrap().digit(cell))
        });
        let marks = puzzle.candidates();
        for (cell, digit) in candidates_of(&puzzle).skip(seed as usize % 7).step_by(7) {
            let is_solvable = puzzle.with_given(cell, digit).solve().solution().is_some();
            prop_assert_eq!(marks.marks(cell).contains(digit), is_solvable);
        }
    }

    #[test]
    fn samples_of_tight_marks_are_solutions(seed: u64) {
        let puzzle = random_marks(seed, 0.4);
        let all = oracle::solutions(&puzzle);
        prop_assert!(puzzle.samples(seed).take(20).all(|grid| all.contains(&grid.to_string())));
    }
}
