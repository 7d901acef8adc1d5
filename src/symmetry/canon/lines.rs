//! The puzzle as 18 lines, any of which can become a row of the form.

use std::iter;

use crate::board::Puzzle;

/// The givens of a row or column, with 0 for a blank. The padding spares bounds checks.
pub(super) type LineGivens = [u8; 16];

/// A set of lines: bits 0 to 8 are the rows, and bits 9 to 17 the columns.
pub(super) type LineSet = u32;

/// The members of a set of lines, in ascending order.
#[inline]
pub(super) fn members(mut set: LineSet) -> impl Iterator<Item = usize> {
    iter::from_fn(move || {
        let lowest = (set != 0).then(|| set.trailing_zeros() as usize);
        set &= set.wrapping_sub(1);
        lowest
    })
}

/// For a cell's marks, its given in the low byte, and above that a counter of four bits for each
/// digit. The sum over a line then shows whether it repeats a digit.
static TALLIES: [u64; 512] = {
    let mut tallies = [0; 512];
    let mut digit = 1;
    while digit <= 9 {
        tallies[1 << (digit - 1)] = 0x10 << (4 * digit) | digit;
        digit += 1;
    }
    tallies
};

/// The bits of the counters that a digit sets only by appearing twice.
const REPEATS: u64 = 0xEEE_EEE_EEE << 8;

/// The nine rows, then the nine columns.
pub(super) struct Lines(pub [LineGivens; 18]);

impl Lines {
    /// The puzzle's lines, and whether any of them has a digit twice.
    #[inline(always)]
    pub fn new(puzzle: &Puzzle) -> (Lines, bool) {
        let mut lines = [[0; 16]; 18];
        let mut column_sums = [0; 9];
        let mut any_sum = 0;
        for (row, cells) in puzzle.cells().as_chunks::<9>().0.iter().enumerate() {
            let mut row_sum = 0;
            for (column, marks) in cells.iter().enumerate() {
                let tally = TALLIES[usize::from(marks.bits() & 511)];
                lines[row][column] = tally as u8;
                lines[9 + column][row] = tally as u8;
                row_sum += tally;
                column_sums[column] += tally;
            }
            any_sum |= row_sum;
        }
        any_sum |= column_sums.into_iter().fold(0, |any, sum| any | sum);
        (Lines(lines), any_sum & REPEATS != 0)
    }

    /// Whether the puzzle is a solved grid, given that no line repeats a digit.
    #[inline(always)]
    pub fn is_grid(&self) -> bool {
        if self.0[0][..9].contains(&0) {
            return false;
        }
        let mut boxes = [0u16; 9];
        for row in 0..9 {
            for column in 0..9 {
                boxes[row / 3 * 3 + column / 3] |= 1 << (self.0[row][column] & 15);
            }
        }
        boxes == [0b11_1111_1110; 9]
    }

    /// The lines that make the least first row. With no digit repeated, that depends only on how
    /// many givens each of a line's three boxes has.
    #[inline(always)]
    pub fn emptiest(&self) -> LineSet {
        let [rows, columns] = [ranks(&self.0[9..]), ranks(&self.0[..9])];
        let mut least = u8::MAX;
        for line in 0..9 {
            least = least.min(rows[line]).min(columns[line]);
        }
        let mut emptiest = 0;
        for line in 0..9 {
            emptiest |= u32::from(rows[line] == least) << line;
            emptiest |= u32::from(columns[line] == least) << (9 + line);
        }
        emptiest
    }
}

/// For each of the lines that cross these nine, its numbers of givens by box, in ascending order, as
/// one number.
#[inline(always)]
fn ranks(crossing: &[LineGivens]) -> [u8; 16] {
    let mut counts = [[0; 16]; 3];
    for (index, line) in crossing.iter().enumerate() {
        for cell in 0..16 {
            counts[index / 3][cell] += line[cell].min(1);
        }
    }
    let mut ranks = [0; 16];
    for (cell, rank) in ranks.iter_mut().enumerate() {
        let [a, b, c] = [counts[0][cell], counts[1][cell], counts[2][cell]];
        let (fewest, most) = (a.min(b).min(c), a.max(b).max(c));
        *rank = 16 * fewest + 4 * (a + b + c - fewest - most) + most;
    }
    ranks
}
