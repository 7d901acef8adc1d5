//! The puzzle as the sum sees it: turned, and with its bands and stacks in the order of work.

use std::array::from_fn;

use crate::board::{Cell, DigitSet, Puzzle};
use crate::fillings::BoxMarks;
use crate::fillings::partition::Order;

/// A symmetry of the board.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Orientation {
    pub transposed: bool,
    pub bands: Order,
    pub stacks: Order,
}

impl Orientation {
    /// The puzzle's cell that comes to lie in this row and column.
    #[inline]
    pub fn cell(self, row: usize, column: usize) -> Cell {
        let row = self.bands[row / 3] * 3 + row % 3;
        let column = self.stacks[column / 3] * 3 + column % 3;
        Cell::from_index(if self.transposed { column * 9 + row } else { row * 9 + column })
    }
}

/// Each cell's candidates as bits, by row and column.
#[derive(Clone, PartialEq, Eq, Debug)]
pub struct Layout(pub [[u16; 9]; 9]);

impl Layout {
    pub fn new(puzzle: &Puzzle, orientation: Orientation) -> Layout {
        Layout(from_fn(|row| from_fn(|column| puzzle.marks(orientation.cell(row, column)).bits())))
    }

    /// The three rows of a box.
    pub fn rows_of(&self, band: usize, stack: usize) -> BoxMarks {
        from_fn(|row| from_fn(|column| self.0[band * 3 + row][stack * 3 + column]))
    }

    /// The three columns of a box.
    pub fn columns_of(&self, band: usize, stack: usize) -> BoxMarks {
        from_fn(|column| from_fn(|row| self.0[band * 3 + row][stack * 3 + column]))
    }

    pub fn band(&self, band: usize) -> &[[u16; 9]] {
        &self.0[band * 3..][..3]
    }

    /// The same lower bands under an empty top band.
    pub fn without_top(&self) -> Layout {
        let mut lower = self.clone();
        lower.0[..3].fill([DigitSet::ALL.bits(); 9]);
        lower
    }
}

/// The puzzle with every candidate put back that a placed digit rules out anyway. The solutions
/// are the same, but a clue no longer spoils the symmetry of the bands that it looks into.
pub fn relaxed(puzzle: &Puzzle) -> Puzzle {
    if !puzzle.has_marks() {
        return *puzzle;
    }
    Puzzle::from_marks(from_fn(|index| {
        let cell = Cell::from_index(index);
        let ruled_out = cell.peers().iter().filter_map(|peer| puzzle.given(peer));
        match puzzle.marks(cell) {
            marks if marks.len() > 1 => marks | ruled_out.collect(),
            placed => placed,
        }
    }))
}
