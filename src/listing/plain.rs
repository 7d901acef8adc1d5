//! The plain rules: a digit fits if its row, column and box lack it. Nothing is deduced.

use std::marker::PhantomData;

use super::piece::Piece;
use super::record::Record;
use super::rules::SudokuRules;
use crate::board::{Cell, Digit, DigitSet, Digits, House, Puzzle};
use crate::chain::Rules;

pub(super) struct Plain<T> {
    puzzle: Puzzle,
    digits: [Option<Digit>; 81],
    /// The digits that each house holds.
    used: [DigitSet; 27],
    record: PhantomData<T>,
}

impl<T> Plain<T> {
    pub fn new() -> Plain<T> {
        let used = [DigitSet::EMPTY; 27];
        Plain { puzzle: Puzzle::BLANK, digits: [None; 81], used, record: PhantomData }
    }
}

impl<T: Record> Rules for Plain<T> {
    type Value = Digit;
    type Values = Digits;
    type Solution = T;

    fn cells(&self) -> usize {
        81
    }

    fn values(&mut self, cell: usize) -> Digits {
        let cell = Cell::from_index(cell);
        let [row, column, square] = House::of(cell).map(|house| self.used[house.index()]);
        (self.puzzle.marks(cell) - (row | column | square)).into_iter()
    }

    fn write(&mut self, cell: usize, &digit: &Digit) -> bool {
        self.digits[cell] = Some(digit);
        for house in House::of(Cell::from_index(cell)) {
            self.used[house.index()] = self.used[house.index()] | digit.into();
        }
        true
    }

    fn erase(&mut self, cell: usize) {
        let digit: DigitSet = self.digits[cell].take().into_iter().collect();
        for house in House::of(Cell::from_index(cell)) {
            self.used[house.index()] = self.used[house.index()] - digit;
        }
    }

    fn solution(&self) -> T {
        T::from_digits(self.digits.map(|digit| digit.map_or(0, Digit::ascii)))
    }

    /// Passes over the givens.
    fn advance(&mut self, written: Option<usize>, found: &mut Vec<T>) -> Option<usize> {
        let next = (written.unwrap_or(0)..81).find(|&cell| self.digits[cell].is_none());
        if next.is_none() {
            found.push(self.solution());
        }
        next
    }
}

impl<T: Record> SudokuRules for Plain<T> {
    fn load(&mut self, piece: Piece) -> bool {
        let puzzle = piece.node.to_puzzle();
        *self = Plain { puzzle, ..Plain::new() };
        for (cell, digit) in puzzle.givens() {
            self.write(cell.index(), &digit);
        }
        puzzle.clash().is_none() && !puzzle.cells().contains(&DigitSet::EMPTY)
    }

    fn digit(&self, cell: Cell) -> Option<Digit> {
        self.digits[cell.index()]
    }

    fn work(&self) -> u64 {
        0
    }
}
