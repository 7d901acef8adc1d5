//! The reference backtracker that every engine is held against, and seeded puzzles to feed both.
#![allow(dead_code, reason = "the unit tests and the suite each use a part")]

use celldance::{Cell, Digit, DigitSet, Puzzle, Symmetry};
use proptest::test_runner::{Config, RngSeed};
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

/// Every solution as 81 digits, in lexicographic order.
pub fn solutions(puzzle: &Puzzle) -> Vec<String> {
    first_solutions(puzzle, usize::MAX)
}

/// The first `limit` solutions in lexicographic order, by trying each digit in each cell in turn.
pub fn first_solutions(puzzle: &Puzzle, limit: usize) -> Vec<String> {
    let mut search = Search {
        puzzle: *puzzle,
        used: [DigitSet::EMPTY; 27],
        text: String::new(),
        found: Vec::new(),
        limit,
    };
    for cell in Cell::all() {
        if let Some(given) = puzzle.given(cell) {
            if !search.fits(cell, given) {
                return Vec::new();
            }
            search.place(cell, given);
        }
    }
    search.fill();
    search.found
}

struct Search {
    puzzle: Puzzle,
    /// The digits in each row, column and box.
    used: [DigitSet; 27],
    /// The digits of the cells filled so far.
    text: String,
    found: Vec<String>,
    limit: usize,
}

impl Search {
    fn fill(&mut self) {
        let Some(cell) = Cell::new(self.text.len() / 9, self.text.len() % 9) else {
            return self.found.push(self.text.clone());
        };
        let is_given = self.puzzle.given(cell).is_some();
        for digit in self.puzzle.marks(cell).iter() {
            if self.found.len() < self.limit && (is_given || self.fits(cell, digit)) {
                let used = self.used;
                self.place(cell, digit);
                self.text.push(char::from(b'0' + digit.get()));
                self.fill();
                self.text.pop();
                self.used = used;
            }
        }
    }

    fn fits(&self, cell: Cell, digit: Digit) -> bool {
        houses(cell).into_iter().all(|house| !self.used[house].contains(digit))
    }

    fn place(&mut self, cell: Cell, digit: Digit) {
        for house in houses(cell) {
            self.used[house] = self.used[house] | digit.into();
        }
    }
}

fn houses(cell: Cell) -> [usize; 3] {
    [cell.row(), 9 + cell.column(), 18 + cell.row() / 3 * 3 + cell.column() / 3]
}

/// A proptest configuration that tries the same `cases` on every run.
pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(81), failure_persistence: None, ..Config::default() }
}

/// The random numbers of a seed.
pub fn rng(seed: u64) -> ChaCha8Rng {
    ChaCha8Rng::seed_from_u64(seed)
}

/// A full grid: the first completion of three random boxes on the diagonal, shuffled.
pub fn random_grid(rng: &mut ChaCha8Rng) -> Puzzle {
    let mut puzzle = Puzzle::BLANK;
    for corner in [0, 3, 6] {
        let mut digits: Vec<Digit> = Digit::all().collect();
        digits.shuffle(rng);
        for (i, digit) in digits.into_iter().enumerate() {
            puzzle = puzzle.with_given(Cell::new(corner + i / 3, corner + i % 3).unwrap(), digit);
        }
    }
    Symmetry::random(rng.random(), 0).apply(&first_solutions(&puzzle, 1)[0].parse().unwrap())
}

/// `clues` cells of a random grid, so there is at least one solution.
pub fn random_givens(seed: u64, clues: usize) -> Puzzle {
    let mut rng = rng(seed);
    let grid = random_grid(&mut rng);
    let mut cells: Vec<Cell> = Cell::all().collect();
    cells.shuffle(&mut rng);
    let give = |puzzle: Puzzle, &cell: &Cell| puzzle.with_given(cell, grid.given(cell).unwrap());
    cells[..clues].iter().fold(Puzzle::BLANK, give)
}

/// Pencil marks: a random grid, and each other candidate with probability `density`.
pub fn random_marks(seed: u64, density: f64) -> Puzzle {
    let mut rng = rng(seed);
    let grid = random_grid(&mut rng);
    let mut cells = Cell::all();
    Puzzle::from_marks(std::array::from_fn(|_| {
        let extra: DigitSet = Digit::all().filter(|_| rng.random_bool(density)).collect();
        grid.marks(cells.next().unwrap()) | extra
    }))
}

/// A puzzle that the reference finishes quickly: givens or marks, with none to thousands of
/// solutions.
pub fn small_puzzle(seed: u64) -> Puzzle {
    let mut rng = rng(!seed);
    let puzzle = match rng.random_range(0..3) {
        0 => random_marks(seed, rng.random_range(0.1..0.42)),
        _ => random_givens(seed, rng.random_range(26..40)),
    };
    if rng.random_bool(0.75) {
        return puzzle;
    }
    let cell = Cell::all().nth(rng.random_range(0..81)).unwrap();
    puzzle.with_given(cell, Digit::new(rng.random_range(1..=9)).unwrap())
}
