//! What the listing asks of the rules that it gives the chain.

use super::board::Board;
use super::form::SolutionForm;
use crate::board::{Cell, Digit, Digits};
use crate::chain::Rules;

/// The number of cells. As a place in the driver's row, it is off the right end.
pub(crate) const CELLS: usize = 81;

/// Rules for the cells of a Sudoku.
pub(crate) trait SudokuRules:
    Rules<Value = Digit, Values = Digits, Solution: SolutionForm> + Default + 'static
{
    type Board: Board;

    /// Sets out a board, in place of any other.
    fn load(&mut self, board: Self::Board);

    /// The cell's digit, if it has been given, written or deduced.
    fn digit(&self, cell: Cell) -> Option<Digit>;

    fn loaded(board: Self::Board) -> Self {
        let mut rules = Self::default();
        rules.load(board);
        rules
    }
}

/// Rules whose search can stop, and go on elsewhere.
pub(crate) trait PrunedRules: SudokuRules {
    /// The pieces that the chain has yet to search, the earliest last, when `in_play` cells stand
    /// in the driver's row.
    fn rest(&self, in_play: usize) -> Vec<Self::Board>;

    /// Lets the solutions come out of order, where that is quicker.
    fn allow_any_order(&mut self) {}

    /// Builds what the pieces of a large, propagated board will share.
    fn prepare(_board: &mut Self::Board) {}
}
