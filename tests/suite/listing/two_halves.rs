//! Seeded odd/even and low/high boards, the pencil marks that are hardest to list in order.

use celldance::{Cell, DigitSet, Puzzle};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

/// A board on which an eighth to two thirds of the cells are told their half of the digits, and a
/// few their digit. Half the boards follow a grid; of the others, many have no solution.
pub fn board(seed: u64) -> Puzzle {
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    let half: DigitSet = ["13579", "1234"][seed as usize % 2].parse().unwrap();
    let grid = Puzzle::BLANK.solutions().nth(rng.random_range(0..5000)).unwrap();
    let grid = celldance::Symmetry::random(seed, 0).apply_to_grid(&grid);
    let follows_grid = rng.random_bool(0.5);
    let marked = rng.random_range(0.12..0.67);
    let given = [0.0, 0.03][rng.random_range(0..2)];
    Cell::all().fold(Puzzle::BLANK, |puzzle, cell| {
        let digit = grid.digit(cell);
        let is_in_half = if follows_grid { half.contains(digit) } else { rng.random_bool(0.5) };
        if rng.random_bool(given) {
            puzzle.with_given(cell, digit)
        } else if rng.random_bool(marked) {
            puzzle.with_marks(cell, if is_in_half { half } else { DigitSet::ALL - half })
        } else {
            puzzle
        }
    })
}
