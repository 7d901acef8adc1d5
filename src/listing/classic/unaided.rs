//! The pruned rules, with quicker propagation for the choices in the last band.

use super::Classic;
use super::last_band::LastBand;
use crate::board::{Cell, Digit, Digits};
use crate::chain::Rules;
use crate::listing::board::Board;
use crate::listing::piece::later_digits;
use crate::listing::pruned::Pruned;
use crate::listing::record::Record;
use crate::listing::rules::{CELLS, PrunedRules, SudokuRules};

pub(crate) struct Unaided<T> {
    pruned: Pruned<Classic, T>,
    last_band: LastBand,
    /// The choices that `pruned` has not seen.
    choices: Vec<(Cell, Digit)>,
}

impl<T> Default for Unaided<T> {
    fn default() -> Self {
        Unaided { pruned: Pruned::default(), last_band: LastBand::default(), choices: Vec::new() }
    }
}

impl<T: Record> Rules for Unaided<T> {
    type Value = Digit;
    type Values = Digits;
    type Solution = T;

    fn cells(&self) -> usize {
        CELLS
    }

    fn values(&mut self, cell: usize) -> Digits {
        match self.last_band.is_entered() {
            true => self.last_band.digits(Cell::from_index(cell)).into_iter(),
            false => self.pruned.values(cell),
        }
    }

    fn write(&mut self, cell: usize, digit: &Digit) -> bool {
        if !self.last_band.is_entered() {
            return self.pruned.write(cell, digit);
        }
        let fits = self.last_band.write(Cell::from_index(cell), *digit);
        self.choices.extend(fits.then_some((Cell::from_index(cell), *digit)));
        fits
    }

    fn erase(&mut self, cell: usize) {
        self.choices.pop();
        if !self.last_band.erase() {
            self.pruned.erase(cell);
        }
    }

    fn solution(&self) -> T {
        if !self.last_band.is_entered() {
            return self.pruned.solution();
        }
        let solution = T::from_digits(self.last_band.grid().as_ascii());
        debug_assert!(solution.solves(self.pruned.board()));
        solution
    }

    fn advance(&mut self, written: Option<usize>, found: &mut Vec<T>) -> Option<usize> {
        if !self.last_band.is_entered() {
            let next = self.pruned.advance(written, found)?;
            if !(54..CELLS).contains(&next) {
                return Some(next);
            }
            self.pruned.lookahead.dead_end();
            let board = self.pruned.board();
            self.last_band.enter(&board.node, board.grid()).then_some(())?;
        }
        let open = self.last_band.first_open();
        if open.is_none() {
            self.pruned.lookahead.solved(self.pruned.boards.len());
        }
        Some(open.map_or(CELLS, Cell::index))
    }

    fn work(&self) -> u64 {
        self.pruned.work()
    }
}

impl<T: Record> SudokuRules for Unaided<T> {
    type Board = Classic;

    fn load(&mut self, board: Classic) {
        self.last_band.leave();
        self.pruned.load(board);
    }

    fn digit(&self, cell: Cell) -> Option<Digit> {
        match self.last_band.is_entered() && cell.row() >= 6 {
            true => self.last_band.digits(cell).single(),
            false => self.pruned.digit(cell),
        }
    }
}

impl<T: Record> PrunedRules for Unaided<T> {
    fn rest(&self, in_play: usize) -> Vec<Classic> {
        let above = self.pruned.choices.len();
        if self.choices.is_empty() {
            return self.pruned.rest(in_play);
        }
        let mut pieces = self.pruned.rest(above);
        let mut board = self.pruned.board().clone();
        for &(cell, digit) in &self.choices {
            pieces.extend(later_digits(&board, cell, digit));
            board.restrict(cell, digit.into());
        }
        pieces.extend((in_play > above + self.choices.len()).then_some(board));
        pieces
    }
}
