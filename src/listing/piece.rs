//! Cutting a board into pieces: boards whose solutions, joined in order, are its own.

use super::board::Board;
use crate::board::{Cell, Digit, DigitSet, Grid};

/// Where in the order a listing begins.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Start {
    First,
    At(Grid),
    After(Grid),
}

/// The pieces that hold the solutions from `start` on, the earliest last.
///
/// A grid sorts after another if it follows it up to some cell and has a greater digit there.
/// Each cell gives one piece.
pub(super) fn starting<B: Board>(mut board: B, start: Start) -> Vec<B> {
    let (Start::At(grid) | Start::After(grid)) = start else { return vec![board] };
    let mut pieces = Vec::new();
    for cell in Cell::all() {
        let digit = grid.digit(cell);
        pieces.extend(later_digits(&board, cell, digit));
        if !board.digits(cell).contains(digit) {
            return pieces;
        }
        board.restrict(cell, digit.into());
    }
    pieces.extend(matches!(start, Start::At(_)).then_some(board));
    pieces
}

/// A piece for each digit of the first open cell, in order and propagated. Nothing if no cell is
/// open.
pub(super) fn first_branch<B: Board>(board: &B) -> Option<Vec<B>> {
    let cell = board.first_open()?;
    let digits = board.digits(cell).iter();
    Some(digits.filter_map(|digit| board.restricted(cell, digit.into()).propagated()).collect())
}

/// The piece of `board` that has a greater digit in `cell`, unless there is no such digit.
pub(super) fn later_digits<B: Board>(board: &B, cell: Cell, digit: Digit) -> Option<B> {
    let later = board.digits(cell) & digits_above(digit);
    (!later.is_empty()).then(|| board.restricted(cell, later))
}

pub(super) fn digits_above(digit: Digit) -> DigitSet {
    DigitSet::from_bits(!1 << digit.index())
}
