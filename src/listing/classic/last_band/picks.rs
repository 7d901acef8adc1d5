//! The last band's digits, once six rows are filled and each column lacks just three.
//!
//! A *pick* is one of a column's three digits: number `3 * column + rank`, lowest digit first.

use std::array::from_fn;

use crate::board::Digit;
use crate::solver::Node;

/// Each digit's places in the last band.
pub(super) type Band = [u32; 9];

pub(super) fn band_of(board: &Node) -> Band {
    from_fn(|digit| board.places(Digit::from_index(digit), 2))
}

#[derive(Default)]
pub(super) struct Picks {
    /// The index of each pick's digit.
    pub digits: [u8; 27],
    /// For each row, the picks that its cells' candidates rule out.
    pub banned: [u32; 3],
}

impl Picks {
    /// Propagation has left each digit one column in each stack.
    pub fn of(band: &Band) -> Picks {
        let mut picks = Picks::default();
        let mut ranks = [0; 9];
        for (digit, &places) in (0..).zip(band) {
            let mut columns = (places | places >> 9 | places >> 18) & 0o777;
            let gaps = places ^ (columns * 0o001_001_001);
            for _ in 0..3 {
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
        picks
    }

    #[inline]
    pub fn ascii(&self, pick: usize) -> u8 {
        b'1' + self.digits[pick]
    }
}
