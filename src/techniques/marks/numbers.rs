//! Numbers for the live candidates, so that a set of them is a few words.

use std::ops::{BitAnd, BitOr, Range, Sub};

use super::PencilMarks;
use super::sets::count;
use crate::board::{Candidate, Cell, Digit, DigitSet};

/// The candidates on some digits, numbered in ascending order.
pub(crate) struct LiveNumbers {
    pub candidates: Vec<Candidate>,
    /// For each cell, the number of its first candidate, and its digits.
    cells: [(u16, DigitSet); 81],
}

impl LiveNumbers {
    #[inline]
    pub fn new(marks: &PencilMarks, digits: DigitSet) -> LiveNumbers {
        let candidates = Vec::with_capacity(32 * digits.len());
        let mut numbering = LiveNumbers { candidates, cells: [(0, DigitSet::EMPTY); 81] };
        for cell in marks.cells_with_any(digits) {
            let digits = marks.digits(cell) & digits;
            numbering.cells[cell.index()] = (numbering.candidates.len() as u16, digits);
            for digit in digits {
                numbering.candidates.push(Candidate::new(cell, digit));
            }
        }
        numbering
    }

    #[inline]
    pub fn of(&self, cell: Cell, digit: Digit) -> u16 {
        let (first, digits) = self.cells[cell.index()];
        first + count(digits.bits() & ((1 << digit.index()) - 1)) as u16
    }

    #[inline]
    pub fn all_of(&self, cell: Cell) -> Range<u16> {
        let (first, digits) = self.cells[cell.index()];
        first..first + count(digits.bits()) as u16
    }
}

/// A set of small numbers, which mostly stand for candidates.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Numbers<const WORDS: usize>([u64; WORDS]);

impl<const WORDS: usize> Numbers<WORDS> {
    pub const EMPTY: Self = Numbers([0; WORDS]);

    #[inline]
    pub fn from_words(words: [u64; WORDS]) -> Self {
        Numbers(words)
    }

    #[inline]
    pub fn only(number: u16) -> Self {
        let bit = 1 << (number % 64);
        Numbers(std::array::from_fn(|word| if word == usize::from(number / 64) { bit } else { 0 }))
    }

    #[inline]
    pub fn contains(&self, number: u16) -> bool {
        self.0[usize::from(number / 64) % WORDS] >> (number % 64) & 1 == 1
    }

    #[inline]
    pub fn len(self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self.0.iter().fold(0, |all, word| all | word) == 0
    }

    #[inline]
    pub fn iter(self) -> impl Iterator<Item = u16> {
        let (mut word, mut bits) = (0, self.0[0]);
        std::iter::from_fn(move || {
            while bits == 0 {
                word += 1;
                bits = *self.0.get(word)?;
            }
            let lowest = bits.trailing_zeros();
            bits &= bits - 1;
            Some(64 * word as u16 + lowest as u16)
        })
    }
}

impl<const WORDS: usize> Default for Numbers<WORDS> {
    fn default() -> Self {
        Self::EMPTY
    }
}

impl<const WORDS: usize> BitOr for Numbers<WORDS> {
    type Output = Self;
    fn bitor(self, other: Self) -> Self {
        Numbers(std::array::from_fn(|word| self.0[word] | other.0[word]))
    }
}

impl<const WORDS: usize> BitAnd for Numbers<WORDS> {
    type Output = Self;
    fn bitand(self, other: Self) -> Self {
        Numbers(std::array::from_fn(|word| self.0[word] & other.0[word]))
    }
}

impl<const WORDS: usize> Sub for Numbers<WORDS> {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Numbers(std::array::from_fn(|word| self.0[word] & !other.0[word]))
    }
}
