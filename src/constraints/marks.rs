//! The candidates of a board that is being searched.

use super::houses::HouseMarks;
use crate::board::{Cell, CellSet, DigitSet, Grid, Puzzle};

/// Each cell's candidates, and what propagation has settled about them.
#[derive(Clone, Copy, Debug)]
pub struct Marks {
    pub(super) cells: [DigitSet; 81],
    /// The cells whose digit has not yet been struck from their peers. After propagation, these are
    /// the cells with two candidates or more.
    pub(super) open: CellSet,
    /// For each digit, the cells from which it has not been struck for a peer's sake.
    pub(super) unseen: [CellSet; 9],
    /// The agenda's bits of the filters that hold however the open cells are filled.
    pub(super) satisfied: u128,
    pub(super) houses: HouseMarks,
}

impl Marks {
    #[inline(always)]
    pub fn digits(&self, cell: Cell) -> DigitSet {
        self.cells[cell.index()]
    }

    /// Keeps only `digits` in `cell`. The next propagation must be told of the cell.
    #[inline(always)]
    pub fn restrict(&mut self, cell: Cell, digits: DigitSet) {
        self.cells[cell.index()] = self.digits(cell) & digits;
    }

    #[inline(always)]
    pub fn open(&self) -> CellSet {
        self.open
    }

    /// The first of `cells` with the fewest candidates.
    #[inline(always)]
    pub fn tightest(&self, cells: CellSet) -> Option<Cell> {
        cells.iter().min_by_key(|&cell| self.digits(cell).len())
    }

    /// The candidates, as pencil marks.
    #[inline(always)]
    pub fn to_puzzle(self) -> Puzzle {
        Puzzle::from_marks(self.cells)
    }

    /// The solution, once no cell is open.
    #[inline(always)]
    pub fn to_grid(self) -> Grid {
        debug_assert!(self.open.is_empty());
        Grid::from_latin_square(self.to_puzzle().to_bytes().map(|digit| b'0' + digit))
    }
}
