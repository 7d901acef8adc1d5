//! From a solution's number in lexicographic order to the solution, and back.
//!
//! Both walk the cells in row-major order. The solutions with a smaller digit in the next cell all
//! come first, so their counts are subtracted from the number, or added to the rank.

use num_bigint::BigUint;

use super::twins::are_twins;
use crate::board::{Cell, Digit, DigitSet, Grid, Puzzle};
use crate::count::{self, ByDigit};
use crate::progress::{Cancelled, Watcher};
use crate::solver;

/// A rough count is trusted to exceed a number once it is this many times as large.
const MARGIN: f64 = 4.0;
/// The chain lists this many solutions in less time than the counts to skip them take.
const NEAR: u128 = 16_384;

/// The solution that has `index` others before it.
pub(crate) fn nth(
    puzzle: &Puzzle,
    index: &BigUint,
    watcher: Watcher<'_>,
) -> Result<Option<Grid>, Cancelled> {
    // No puzzle has anything like 2^127 solutions.
    let Ok(mut index) = i128::try_from(index).map(i128::unsigned_abs) else { return Ok(None) };
    let mut puzzle = if index < NEAR { *puzzle } else { with_prefix(puzzle, index, watcher)? };
    let mut total = None;
    for cell in Cell::all() {
        if index < NEAR {
            let mut found = None;
            count::visit(&puzzle, index + 1, watcher, |n, &grid| {
                found = (n == index).then_some(grid)
            })?;
            return Ok(found);
        }
        let digits = possible(&puzzle, cell, DigitSet::ALL);
        let digit = match digits.single() {
            Some(only) => only,
            None => {
                let counts = match total {
                    Some(total) if are_twins(&puzzle, digits) => {
                        [total / digits.len().max(1) as u128; 9]
                    }
                    _ => counts_of(&puzzle, cell, digits, watcher)?,
                };
                let Some((digit, within)) = digit_holding(index, digits, &counts) else {
                    return Ok(None);
                };
                index = within;
                total = Some(counts[digit.index()]);
                digit
            }
        };
        puzzle = puzzle.with_given(cell, digit);
    }
    Ok(None)
}

/// The digit whose solutions include number `index`, and that solution's number among them.
fn digit_holding(mut index: u128, digits: DigitSet, counts: &ByDigit) -> Option<(Digit, u128)> {
    for digit in digits.iter() {
        if index < counts[digit.index()] {
            return Some((digit, index));
        }
        index -= counts[digit.index()];
    }
    None
}

/// How many solutions sort before `grid`.
pub(crate) fn rank(puzzle: &Puzzle, grid: &Grid, watcher: Watcher<'_>) -> Result<u128, Cancelled> {
    let mut puzzle = *puzzle;
    let mut rank = 0;
    for cell in Cell::all() {
        let digit = grid.digit(cell);
        let smaller = possible(&puzzle, cell, Digit::all().filter(|&d| d < digit).collect());
        let counts = counts_of(&puzzle, cell, smaller, watcher)?;
        rank += smaller.iter().map(|digit| counts[digit.index()]).sum::<u128>();
        if !puzzle.marks(cell).contains(digit) {
            break;
        }
        puzzle = puzzle.with_given(cell, digit);
    }
    Ok(rank)
}

/// The puzzle with the first cells of its first solution given: about as many as still leave over
/// `index` solutions. An early solution then costs little, even in a puzzle too big to count.
fn with_prefix(puzzle: &Puzzle, index: u128, watcher: Watcher<'_>) -> Result<Puzzle, Cancelled> {
    let mut prefixes = vec![*puzzle];
    if count::few(puzzle).is_none() {
        for cell in Cell::all() {
            let last = prefixes[prefixes.len() - 1];
            let digit = possible(&last, cell, DigitSet::ALL).iter().next();
            prefixes.extend(digit.map(|digit| last.with_given(cell, digit)));
        }
    }
    let looks_enough = |p: &Puzzle| count::rough_size(p).solutions > MARGIN * (index as f64 + 1.0);
    let mut depth = prefixes[1..].partition_point(looks_enough);
    while depth > 0 && count::up_to(&prefixes[depth], index + 1, watcher)? <= index {
        depth -= 1;
    }
    Ok(prefixes[depth])
}

/// Those of the `digits` that some solution has in `cell`.
fn possible(puzzle: &Puzzle, cell: Cell, digits: DigitSet) -> DigitSet {
    let is_solvable = |&digit: &Digit| solver::first(&puzzle.with_given(cell, digit)).is_some();
    (puzzle.marks(cell) & digits).iter().filter(is_solvable).collect()
}

/// The solutions with each digit in `cell`, which are right at least for the `digits`.
fn counts_of(
    puzzle: &Puzzle,
    cell: Cell,
    digits: DigitSet,
    watcher: Watcher<'_>,
) -> Result<ByDigit, Cancelled> {
    match digits.iter().next() {
        None => Ok([0; 9]),
        Some(digit) if are_twins(puzzle, digits) => {
            Ok([count::total(&puzzle.with_given(cell, digit), watcher)?; 9])
        }
        Some(_) => count::in_cell(puzzle, cell, digits, watcher),
    }
}
