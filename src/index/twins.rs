//! The digits that a puzzle does not tell apart. Exchanging two turns a solution into another.

use crate::board::{Digit, DigitSet, Puzzle};

/// The digits that are candidates in just the same cells as `digit`, itself included.
pub fn twins(puzzle: &Puzzle, digit: Digit) -> DigitSet {
    puzzle.cells().iter().fold(DigitSet::ALL, |twins, &marks| {
        if marks.contains(digit) { twins & marks } else { twins - marks }
    })
}

/// Whether all these digits are twins, so that their counts in any cell are equal.
pub fn are_twins(puzzle: &Puzzle, digits: DigitSet) -> bool {
    digits.iter().next().is_none_or(|first| (digits - twins(puzzle, first)).is_empty())
}
