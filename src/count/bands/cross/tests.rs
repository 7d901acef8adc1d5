//! Rejection held against the reference, on puzzles small enough that `Samples` would list them.

use proptest::prelude::*;

use super::{Cross, narrowed};
use crate::board::{Digit, Puzzle};
use crate::count::stream;
use crate::oracle::{self, random_givens, seeded, small_puzzle};
use crate::solver;

/// Givens, and fewer givens with odd and even cells.
fn small_puzzles() -> [Puzzle; 2] {
    let with_parities = |seed| {
        let givens = random_givens(seed, 27);
        let marked = random_givens(seed, 34);
        let marked = marked.givens().filter(|&(cell, _)| givens.given(cell).is_none());
        marked.fold(givens, |puzzle, (cell, digit)| {
            let like = Digit::all().filter(|other| other.get() % 2 == digit.get() % 2);
            puzzle.with_marks(cell, like.collect())
        })
    };
    [quickest(|seed| random_givens(seed, 31)), quickest(with_parities)]
}

/// Of some seeds' puzzles with a fair number of solutions, the one that takes the fewest attempts.
fn quickest(puzzle_of: impl Fn(u64) -> Puzzle) -> Puzzle {
    let has_some = |puzzle: &Puzzle| (30..400).contains(&solver::count_up_to(puzzle, 400));
    let attempts = |puzzle: &Puzzle| Cross::new(puzzle).unwrap().attempts_a_grid(1.0) as u64;
    (0..300).map(puzzle_of).filter(has_some).min_by_key(attempts).unwrap()
}

#[test]
fn accepted_attempts_pass_the_chi_square_test() {
    const EACH: usize = 10;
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
