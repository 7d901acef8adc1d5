//! A Sudoku with givens and one extra rule: the digits rise along a thermometer.
//!
//! A `Variant` has this rule built in. Here it is written by hand, to show the public `chain`.
//!
//!     cargo run --example thermometer
//!
//! `advance` passes over the givens, and lets the cell with the fewest digits choose next.

use celldance::chain::{Chain, Rules};
use celldance::{Cell, Digit, DigitSet, Digits, Puzzle};

/// It has two solutions under the classic rules.
const PUZZLE: &str =
    "19...8..5..2.5..898.674.........4.92.23.7.81.56.8.........279.393..8.1..2..5...48";
/// From the bulb.
const THERMOMETER: [&str; 3] = ["r1c1", "r2c2", "r1c3"];

struct Thermo {
    /// The givens, and the digits that the generators have written.
    board: Puzzle,
    thermometer: Vec<Cell>,
}

fn cell_at(index: usize) -> Cell {
    Cell::new(index / 9, index % 9).expect("there are 81 cells")
}

impl Thermo {
    /// The digits that no cell in the same row, column or box has.
    fn unseen(&self, cell: Cell) -> DigitSet {
        DigitSet::ALL - cell.peers().iter().filter_map(|peer| self.board.given(peer)).collect()
    }

    fn rises(&self) -> bool {
        self.thermometer
            .iter()
            .filter_map(|&cell| self.board.given(cell))
            .is_sorted_by(|a, b| a < b)
    }
}

impl Rules for Thermo {
    type Value = Digit;
    type Values = Digits;
    type Solution = Puzzle;

    fn cells(&self) -> usize {
        81
    }

    fn values(&mut self, cell: usize) -> Digits {
        self.unseen(cell_at(cell)).into_iter()
    }

    fn write(&mut self, cell: usize, &digit: &Digit) -> bool {
        self.board = self.board.with_given(cell_at(cell), digit);
        let fits = self.rises();
        if !fits {
            self.erase(cell);
        }
        fits
    }

    fn erase(&mut self, cell: usize) {
        self.board = self.board.without_given(cell_at(cell));
    }

    fn solution(&self) -> Puzzle {
        self.board
    }

    /// With no open cell left, the driver steps off the right end, to 81.
    fn advance(&mut self, _written: Option<usize>, _found: &mut Vec<Puzzle>) -> Option<usize> {
        let open = Cell::all().filter(|&cell| self.board.given(cell).is_none());
        Some(open.min_by_key(|&cell| self.unseen(cell).len()).map_or(81, Cell::index))
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let board: Puzzle = PUZZLE.parse()?;
    let thermometer = THERMOMETER.iter().map(|name| name.parse()).collect::<Result<_, _>>()?;
    let solutions: Vec<Puzzle> = Chain::new(Thermo { board, thermometer }).collect();
    for solution in &solutions {
        println!("{solution}");
    }
    println!("The thermometer leaves {} of {} solutions.", solutions.len(), board.count());
    Ok(())
}
