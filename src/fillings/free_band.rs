//! Propagation in a last band that has no clue, for a chain that makes every choice.
//!
//! Row 7 may be any [transversal](super::transversals), so its cells keep the digits of those that
//! are left. Each column then has two digits to go, and each digit two columns. They form cycles,
//! and the first cell of a cycle decides all of it.

use std::ops::Range;

use super::picks::{Picks, Places};
use super::transversals::list_transversals;
use crate::board::{Cell, Digit, DigitSet};

const ROW_7: usize = 54;
const ROW_8: usize = 63;

/// Rows are ASCII, with the first column in the lowest byte.
#[derive(Default)]
pub struct FreeBand {
    /// In ascending order.
    transversals: Vec<u128>,
    /// The sum of the three rows.
    total: u128,
    /// Each column's digits, and the sum of each digit's three columns.
    columns: [DigitSet; 9],
    column_sums: [u8; 9],
    /// The cells of each cycle as bytes of ones, in the order of their first cells.
    cycles: Vec<u128>,
    /// As the chain entered the band, and after each choice. Empty while the chain is above it.
    states: Vec<FreeBandState>,
}

#[derive(Clone)]
struct FreeBandState {
    /// The transversals that are left.
    left: Range<usize>,
    /// Once only one is: row 8, with the lower digit in the first cell of each open cycle.
    eighth: u128,
    decided_cycles: usize,
    open: Option<(Cell, DigitSet)>,
}

impl FreeBand {
    /// Takes over a band in which the three cells of each column have the same three digits.
    pub fn enter(&mut self, band: &Places) {
        let picks = Picks::of(band).expect("each column has three digits");
        list_transversals(&picks, &mut self.transversals);
        (self.total, self.columns, self.column_sums) = (picks.total(), Default::default(), [0; 9]);
        for (pick, digit) in picks.digits.map(usize::from).into_iter().enumerate() {
            self.columns[pick / 3] = self.columns[pick / 3] | Digit::from_index(digit).into();
            self.column_sums[digit] += pick as u8 / 3;
        }
        self.keep_transversals(0..self.transversals.len());
    }

    pub fn leave(&mut self) {
        self.states.clear();
    }

    #[inline]
    pub fn is_entered(&self) -> bool {
        !self.states.is_empty()
    }

    /// The first open cell and its digits.
    #[inline]
    pub fn open(&self) -> Option<(Cell, DigitSet)> {
        self.states.last()?.open
    }

    /// Writes one of the open cell's digits. None of them is a dead end.
    pub fn write(&mut self, cell: Cell, digit: Digit) {
        let FreeBandState { left, eighth, decided_cycles, .. } = self.state().clone();
        if let Some(column) = cell.index().checked_sub(ROW_8) {
            let turned = (eighth ^ self.ninth(&left, eighth)) & self.cycles[decided_cycles];
            let eighth = if digit_in(eighth, column) == digit { eighth } else { eighth ^ turned };
            return self.keep_cycles(left, eighth, decided_cycles + 1);
        }
        let (mut lower, mut equal) = (0, 0);
        for &row in &self.transversals[left.clone()] {
            lower += usize::from(digit_in(row, cell.index() - ROW_7) < digit);
            equal += usize::from(digit_in(row, cell.index() - ROW_7) == digit);
        }
        self.keep_transversals(left.start + lower..left.start + lower + equal);
    }

    /// Undoes a choice. False if there was none in this band, which the chain has then left.
    #[inline]
    pub fn erase(&mut self) -> bool {
        self.states.pop();
        self.is_entered()
    }

    /// The three rows, once no cell is open.
    #[inline]
    pub fn rows(&self) -> [u128; 3] {
        let FreeBandState { left, eighth, .. } = self.state();
        [self.transversals[left.start], *eighth, self.ninth(left, *eighth)]
    }

    /// The digit of a cell in this band, if it is decided.
    pub fn digit(&self, cell: Cell) -> Option<Digit> {
        let FreeBandState { left, decided_cycles, .. } = self.state();
        if cell.index() < ROW_8 {
            return self.digits_among(left, cell.column()).single();
        }
        let has_it = |cycle: &u128| cycle >> (8 * cell.column()) & 1 != 0;
        let is_decided = self.cycles[..*decided_cycles].iter().any(has_it);
        is_decided.then(|| digit_in(self.rows()[cell.row() - 6], cell.column()))
    }

    #[inline]
    fn state(&self) -> &FreeBandState {
        self.states.last().expect("the chain is in this band")
    }

    #[inline]
    fn ninth(&self, left: &Range<usize>, eighth: u128) -> u128 {
        self.total - self.transversals[left.start] - eighth
    }

    #[inline]
    fn digits_among(&self, left: &Range<usize>, column: usize) -> DigitSet {
        self.transversals[left.clone()].iter().map(|&row| digit_in(row, column)).collect()
    }

    #[inline]
    fn keep_transversals(&mut self, left: Range<usize>) {
        let (first, last) = (self.transversals[left.start], self.transversals[left.end - 1]);
        if first == last {
            let eighth = self.find_cycles(first);
            return self.keep_cycles(left, eighth, 0);
        }
        let column = (first ^ last).trailing_zeros() as usize / 8;
        let open = Some((Cell::from_index(ROW_7 + column), self.digits_among(&left, column)));
        self.states.push(FreeBandState { left, eighth: 0, decided_cycles: 0, open });
    }

    #[inline]
    fn keep_cycles(&mut self, left: Range<usize>, eighth: u128, decided_cycles: usize) {
        let open = self.cycles.get(decided_cycles).map(|cycle| {
            let column = cycle.trailing_zeros() as usize / 8;
            let digits =
                self.columns[column] - digit_in(self.transversals[left.start], column).into();
            (Cell::from_index(ROW_8 + column), digits)
        });
        self.states.push(FreeBandState { left, eighth, decided_cycles, open });
    }

    /// Finds the cycles beneath this row 7, and returns the least row 8.
    fn find_cycles(&mut self, seventh: u128) -> u128 {
        let (mut digits_left, mut columns_left) = (self.columns, self.column_sums);
        for (column, digits) in digits_left.iter_mut().enumerate() {
            *digits = *digits - digit_in(seventh, column).into();
            columns_left[digit_in(seventh, column).index()] -= column as u8;
        }
        let lowest = |digits: DigitSet| Digit::from_index(digits.bits().trailing_zeros() as usize);
        let (mut eighth, mut unvisited) = (0, 0o777u32);
        self.cycles.clear();
        while unvisited != 0 {
            let mut column = unvisited.trailing_zeros() as usize;
            let (mut digit, mut cycle) = (lowest(digits_left[column]), 0);
            while unvisited >> column & 1 != 0 {
                unvisited ^= 1 << column;
                cycle |= BYTES[column];
                eighth |= BYTES[column] & (u128::from(digit.ascii()) * (u128::MAX / 0xff));
                // The column's other digit goes in row 9, and so in row 8 of its own other column.
                digit = lowest(digits_left[column] - digit.into());
                column = usize::from(columns_left[digit.index()]) - column;
            }
            self.cycles.push(cycle);
        }
        eighth
    }
}

/// Each column's byte of a row, full of ones.
const BYTES: [u128; 9] = {
    let (mut bytes, mut column) = ([0xff; 9], 1);
    while column < 9 {
        bytes[column] <<= 8 * column;
        column += 1;
    }
    bytes
};

#[inline(always)]
fn digit_in(row: u128, column: usize) -> Digit {
    Digit::from_index(usize::from((row >> (8 * column)) as u8 - b'1'))
}
