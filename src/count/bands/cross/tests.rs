//! Rejection held against the reference, on puzzles small enough that `Samples` would list them.

use proptest::prelude::*;

use super::{Cross, narrowed};
use crate::board::{Cell, Digit, Puzzle};
use crate::count::stream;
use crate::oracle::{self, random_givens, random_marks, seeded, small_puzzle};

/// Puzzles with tens to thousands of solutions: givens, tight marks, and odd and even cells.
fn small_puzzles() -> Vec<Puzzle> {
    let grid = random_givens(3, 81);
    let mut odd_even = grid;
    for (cell, digit) in grid.givens().filter(|(cell, _)| cell.index() % 7 != 0) {
        let like = Digit::all().filter(|other| other.get() % 2 == digit.get() % 2);
        odd_even = odd_even.with_marks(cell, like.collect());
    }
    let has_some = |puzzle: &Puzzle| (20..400).contains(&crate::solver::count_up_to(puzzle, 400));
    let marks = (0..).map(|seed| random_marks(seed, 0.35)).find(has_some).unwrap();
    let first_cells = Cell::all().filter(|cell| cell.index() % 9 == 4);
    let mut more_given = first_cells.scan(odd_even, |puzzle, cell| {
        let before = *puzzle;
        *puzzle = puzzle.with_given(cell, grid.given(cell).unwrap());
        Some(before)
    });
    vec![random_givens(5, 29), marks, more_given.find(has_some).unwrap()]
}

#[test]
fn accepted_attempts_pass_the_chi_square_test() {
    const EACH: usize = 8;
    for puzzle in small_puzzles() {
        let solutions = oracle::solutions(&puzzle);
        let cross = Cross::new(&puzzle).unwrap();
        let mut rng = stream(1, 0);
        let mut seen = vec![0.0; solutions.len()];
        let mut attempts = 0.0;
        let accepted = std::iter::repeat_with(|| {
            attempts += 1.0;
            cross.attempt(&mut rng)
        });
        let draws = EACH * solutions.len();
        for grid in accepted.flatten().take(draws) {
            seen[solutions.binary_search(&grid.to_string()).unwrap()] += 1.0;
        }
        let statistic: f64 = seen.iter().map(|n| (n - EACH as f64).powi(2) / EACH as f64).sum();
        let freedom = solutions.len() as f64 - 1.0;
        assert!(
            (statistic - freedom).abs() < 3.5 * (2.0 * freedom).sqrt(),
            "{statistic}, {puzzle}"
        );
        let predicted = draws as f64 * cross.attempts_a_grid(solutions.len() as f64);
        assert!((attempts / predicted - 1.0).abs() < 4.0 / (draws as f64).sqrt(), "{puzzle}");
    }
}

#[test]
fn estimates_centre_on_the_count() {
    const TRIALS: u64 = 100;
    for puzzle in small_puzzles() {
        let count = oracle::solutions(&puzzle).len() as f64;
        let cross = Cross::new(&puzzle).unwrap();
        let errors = (0..TRIALS).map(|trial| cross.estimate(2000, &mut stream(2, trial)) - count);
        let errors: Vec<f64> = errors.collect();
        let spread = errors.iter().map(|error| error * error).sum::<f64>().sqrt();
        assert!(errors.iter().sum::<f64>().abs() < 3.5 * spread, "{puzzle}");
        assert!(spread / (TRIALS as f64) < 0.2 * count, "{spread}, {puzzle}");
    }
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn narrowing_keeps_every_solution(seed: u64) {
        let puzzle = small_puzzle(seed);
        prop_assert_eq!(oracle::solutions(&narrowed(&puzzle)), oracle::solutions(&puzzle));
    }
}
