//! A band's digits, once each column has just three.
//!
//! A *pick* is one of a column's three digits: number `3 * column + rank`, lowest digit first.

use std::array::from_fn;

use crate::board::Digit;
use crate::solver::Node;

/// Each digit's places in a band: bit `9 * row + column`.
pub type Places = [u32; 9];

pub fn places_of(board: &Node, band: usize) -> Places {
    from_fn(|digit| board.places(Digit::from_index(digit), band))
}

#[derive(Default)]
pub(super) struct Picks {
    /// The index of each pick's digit.
    pub digits: [u8; 27],
    /// For each row, the picks that its cells' candidates rule out.
    pub banned: [u32; 3],
}

impl Picks {
    /// Each digit has at most one column in each stack, and each column three digits. Nothing if a
    /// digit has lost its column.
    pub fn of(band: &Places) -> Option<Picks> {
        let mut picks = Picks::default();
        let mut ranks = [0; 9];
        for (digit, &places) in (0..).zip(band) {
            let mut columns = (places | places >> 9 | places >> 18) & 0o777;
            let gaps = places ^ (columns * 0o001_001_001);
            for _ in 0..3 {
                (columns != 0).then_some(())?;
                let column = columns.trailing_zeros() as usize;
                let pick = 3 * column + ranks[column];
                ranks[column] += 1;
                picks.digits[pick] = digit;
                if gaps != 0 {
                    for row in 0..3 {
                        picks.banned[row] |= (gaps >> (9 * row + column) & 1) << pick;
                    }
                }
                columns &= columns - 1;
            }
        }
        Some(picks)
    }

    /// The sum of any filling's three rows, in ASCII with the first column in the lowest byte.
    pub fn total(&self) -> u128 {
        let column_total = |column: usize| (0..3).map(|rank| self.ascii(3 * column + rank)).sum();
        u128::from_le_bytes(from_fn(|column| if column < 9 { column_total(column) } else { 0 }))
    }

    #[inline]
    pub fn ascii(&self, pick: usize) -> u8 {
        b'1' + self.digits[pick]
    }
}
