//! The plain rules: a digit fits if it breaks no rule with the digits so far. Nothing is deduced.

use std::marker::PhantomData;

use super::board::Board;
use super::form::SolutionForm;
use super::rules::{CELLS, SudokuRules};
use crate::board::{Cell, Digit, DigitSet, Digits, House, Puzzle};
use crate::chain::Rules;

/// The digits that are given or written.
pub(crate) struct Written {
    pub digits: [Option<Digit>; 81],
    /// The digits in each row, column and box.
    houses: [DigitSet; 27],
}

impl Written {
    const NOTHING: Written = Written { digits: [None; 81], houses: [DigitSet::EMPTY; 27] };

    /// The digits in the cell's row, column and box.
    #[inline]
    pub fn seen_by(&self, cell: Cell) -> DigitSet {
        let [row, column, square] = House::of(cell).map(|house| self.houses[house.index()]);
        row | column | square
    }
}

pub(super) struct Plain<B, T> {
    /// Nothing if the givens break a rule.
    board: Option<B>,
    marks: Puzzle,
    written: Written,
    form: PhantomData<T>,
}

impl<B, T> Default for Plain<B, T> {
    fn default() -> Self {
        Plain { board: None, marks: Puzzle::BLANK, written: Written::NOTHING, form: PhantomData }
    }
}

impl<B: Board, T: SolutionForm> Rules for Plain<B, T> {
    type Value = Digit;
    type Values = Digits;
    type Solution = T;

    fn cells(&self) -> usize {
        CELLS
    }

    fn values(&mut self, cell: usize) -> Digits {
        let cell = Cell::from_index(cell);
        let allowed = self.board.as_ref().map(|board| board.allowed(&self.written, cell));
        (self.marks.marks(cell) & allowed.unwrap_or_default()).into_iter()
    }

    fn write(&mut self, cell: usize, &digit: &Digit) -> bool {
        let Written { digits, houses } = &mut self.written;
        digits[cell] = Some(digit);
        for house in House::of(Cell::from_index(cell)) {
            houses[house.index()] = houses[house.index()] | digit.into();
        }
        true
    }

    fn erase(&mut self, cell: usize) {
        let Written { digits, houses } = &mut self.written;
        let digit: DigitSet = digits[cell].take().into_iter().collect();
        for house in House::of(Cell::from_index(cell)) {
            houses[house.index()] = houses[house.index()] - digit;
        }
    }

    fn solution(&self) -> T {
        let solution = T::from_digits(&self.written.digits.map(|d| d.map_or(0, Digit::ascii)));
        debug_assert!(self.board.as_ref().is_some_and(|board| solution.solves(board)));
        solution
    }

    /// Passes over the givens.
    fn advance(&mut self, written: Option<usize>, _: &mut Vec<T>) -> Option<usize> {
        self.board.as_ref()?;
        let is_open = |&cell: &usize| self.written.digits[cell].is_none();
        Some((written.unwrap_or(0)..CELLS).find(is_open).unwrap_or(CELLS))
    }
}

impl<B: Board, T: SolutionForm> SudokuRules for Plain<B, T> {
    type Board = B;

    fn load(&mut self, board: B) {
        let marks = board.marks();
        *self = Plain { marks, ..Plain::default() };
        let mut is_sound = !marks.cells().contains(&DigitSet::EMPTY);
        for (cell, digit) in marks.givens() {
            is_sound &= board.allowed(&self.written, cell).contains(digit);
            self.write(cell.index(), &digit);
        }
        self.board = is_sound.then_some(board);
    }

    fn digit(&self, cell: Cell) -> Option<Digit> {
        self.written.digits[cell.index()]
    }
}
