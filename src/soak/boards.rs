//! Boards for the soak test.

use rand::RngExt;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;

use crate::{Cell, Digit, DigitSet, Puzzle, oracle, solver};

pub const FEWEST_SOLUTIONS: u64 = 1000;
pub const MOST_SOLUTIONS: u64 = 50_000;

/// Seeded boards seldom have a band with no clue, for which the listing has routes of its own.
pub const WITH_AN_EMPTY_BAND: [&str; 3] = [
    "...........................61..3.489.7..54.12......3..25.87..367...231.883.4..2..",
    "2..3....7..372.1.6.7..54238...........................4592873.1768...52.312.6.87.",
    "..5....3...83..5.226.95.48185.693....41.289..3794.5..............................",
];

/// A board of [`FEWEST_SOLUTIONS`] to [`MOST_SOLUTIONS`]. In turn its clues are scattered, lopsided
/// and pencil marks.
pub fn solvable(seed: u64) -> Puzzle {
    let mut rng = oracle::rng(seed);
    // Small boards are the most frequent, since the time goes with the solutions.
    let spread = (MOST_SOLUTIONS / FEWEST_SOLUTIONS) as f64;
    let wanted = FEWEST_SOLUTIONS as f64 * spread.powf(0.9 * rng.random::<f64>().powi(5));
    loosened(seed, wanted as u64, &mut rng)
}

/// A board that has no solution, though propagation finds nothing wrong with it.
pub fn unsolvable(seed: u64) -> Puzzle {
    let mut rng = oracle::rng(!seed);
    loop {
        let puzzle = loosened(seed, rng.random_range(5..500), &mut rng);
        let marks = solver::propagate(&puzzle).expect("the puzzle has solutions");
        let guesses = Cell::all().flat_map(|cell| marks.marks(cell).iter().map(move |d| (cell, d)));
        let mut guessed = guesses.map(|(cell, digit)| puzzle.with_given(cell, digit));
        let is_hidden =
            |wrong: &Puzzle| solver::propagate(wrong).is_some() && solver::first(wrong).is_none();
        if let Some(wrong) = guessed.find(is_hidden) {
            return wrong;
        }
    }
}

/// A full grid, to whose cells candidates are added until it has `wanted` solutions.
fn loosened(seed: u64, wanted: u64, rng: &mut ChaCha8Rng) -> Puzzle {
    let mut puzzle = oracle::random_grid(rng);
    for (cell, digits) in loosenings(seed, rng) {
        let looser = puzzle.with_marks(cell, puzzle.marks(cell) | digits);
        let solutions = solver::count_up_to(&looser, MOST_SOLUTIONS + 1);
        if solutions <= MOST_SOLUTIONS {
            puzzle = looser;
            if solutions >= wanted {
                break;
            }
        }
    }
    puzzle
}

/// The candidates to add to each cell, in the order that gives this seed's kind of board.
fn loosenings(seed: u64, rng: &mut ChaCha8Rng) -> Vec<(Cell, DigitSet)> {
    let has_marks = seed % 3 == 2;
    let density = if has_marks { rng.random_range(0.65..0.95) } else { 1.0 };
    let digits = |cell| (cell, Digit::all().filter(|_| rng.random_bool(density)).collect());
    let mut steps = Vec::from_iter(Cell::all().map(digits));
    steps.shuffle(rng);
    // Every lopsided board, and some of the marked, lose the clues of one band or stack first.
    if seed % 3 == 1 || has_marks && rng.random_bool(0.3) {
        let chute = rng.random_range(0..4);
        let is_in_chute = |cell: Cell| cell.row() / 3 == chute || chute == 3 && cell.column() < 3;
        steps.sort_by_cached_key(|&(cell, _)| !(is_in_chute(cell) && rng.random_bool(0.9)));
    }
    steps
}
