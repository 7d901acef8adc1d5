//! Seeded boards of the kinds in `slow-marks.tsv`. Each has a solution. The benchmark uses them too.

use celldance::{Cell, Digit, DigitSet, Grid, Puzzle, Symmetry};
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;

/// The boards of `slow-marks.tsv`, some of which have no solution.
pub fn slow_marks() -> Vec<Puzzle> {
    let rows =
        include_str!("../../data/slow-marks.tsv").lines().filter(|row| !row.starts_with('#'));
    rows.map(|row| row.split('\t').next().unwrap().parse().unwrap()).collect()
}

/// A blank board in which so many cells are known to be odd or even.
pub fn odd_even(seed: u64, cells: usize) -> Puzzle {
    let grid = grid(seed);
    let mark = |puzzle: Puzzle, cell| puzzle.with_marks(cell, like(grid.digit(cell).get()));
    some_of(Cell::all(), cells, seed).into_iter().fold(Puzzle::BLANK, mark)
}

/// Sixteen odd cells, four in each of four boxes, under a random symmetry. Counting arguments rule
/// out many candidates here, which a search through the digits finds hard.
pub fn odd_corners(seed: u64) -> Puzzle {
    let is_outer = |line: usize| !(2..7).contains(&line);
    let corners = Cell::all().filter(|cell| is_outer(cell.row()) && is_outer(cell.column()));
    let upright = corners.fold(Puzzle::BLANK, |puzzle, cell| puzzle.with_marks(cell, like(1)));
    Symmetry::random(seed, 0).apply(&upright)
}

/// A blank board with some candidates struck, and then some cells given.
pub fn struck(seed: u64, candidates: usize, givens: usize) -> Puzzle {
    let grid = grid(seed);
    let all = Cell::all().flat_map(|cell| Digit::all().map(move |digit| (cell, digit)));
    let wrong = all.filter(|&(cell, digit)| grid.digit(cell) != digit);
    let mut puzzle = Puzzle::BLANK;
    for (cell, digit) in some_of(wrong, candidates, seed) {
        puzzle = puzzle.with_marks(cell, puzzle.marks(cell) - digit.into());
    }
    for cell in some_of(Cell::all(), givens, !seed) {
        puzzle = puzzle.with_given(cell, grid.digit(cell));
    }
    puzzle
}

fn grid(seed: u64) -> Grid {
    Puzzle::BLANK.samples(seed).next().unwrap()
}

/// The digits with the parity of `number`.
fn like(number: u8) -> DigitSet {
    Digit::all().filter(|digit| digit.get() % 2 == number % 2).collect()
}

fn some_of<T>(all: impl Iterator<Item = T>, count: usize, seed: u64) -> Vec<T> {
    let mut all: Vec<T> = all.collect();
    all.shuffle(&mut ChaCha8Rng::seed_from_u64(seed));
    all.truncate(count);
    all
}
