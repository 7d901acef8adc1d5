//! What the listing asks of any rules for Sudoku.

use super::piece::Piece;
use crate::board::{Cell, Digit, Digits};
use crate::chain::Rules;

/// Rules for the 81 cells of a Sudoku.
pub(super) trait SudokuRules: Rules<Value = Digit, Values = Digits> + 'static {
    /// Sets out a piece. False if it plainly has no solution.
    fn load(&mut self, piece: Piece) -> bool;

    /// The cell's digit, if it has been given, written or deduced.
    fn digit(&self, cell: Cell) -> Option<Digit>;

    /// Work done beyond the resumes, in units of about one resume.
    fn work(&self) -> u64;
}
