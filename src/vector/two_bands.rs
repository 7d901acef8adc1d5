//! A vector as the rows of two bands.
//!
//! ```text
//! lane   0  1  2  3 | 4  5  6  7
//! row    0  1  2  0 | 0  1  2  0      of the one band, and of the other
//! ```
//!
//! A band takes 128 bits, within which lanes move cheaply. Its spare lane repeats its first row, so
//! that no test has to mask it out.

use super::twice::Twice;
use super::words::Words;

/// A word for each row of two bands, in memory.
pub type RowWords = [u32; 8];

/// Eight words that can move from row to row.
pub trait TwoBands: Words {
    fn from_rows(words: &RowWords) -> Self;
    fn to_rows(self) -> RowWords;
    /// Each row gets the word of the next row in its band.
    fn next_row(self) -> Self;
    /// Each row gets the word of the row before it in its band.
    fn previous_row(self) -> Self;
    /// The bands change places.
    fn other_band(self) -> Self;
}

/// A vector of four words: half of a [`TwoBands`].
pub trait OneBand: Words {
    fn from_rows(words: [u32; 4]) -> Self;
    fn to_rows(self) -> [u32; 4];
    /// Lane `i` gets the word of lane `from[i]`.
    fn picked(self, from: [u8; 4]) -> Self;
}

impl<W: OneBand> TwoBands for Twice<W> {
    #[inline(always)]
    fn from_rows(&[a, b, c, d, e, f, g, h]: &RowWords) -> Self {
        Twice(W::from_rows([a, b, c, d]), W::from_rows([e, f, g, h]))
    }

    #[inline(always)]
    fn to_rows(self) -> RowWords {
        let ([a, b, c, d], [e, f, g, h]) = (self.0.to_rows(), self.1.to_rows());
        [a, b, c, d, e, f, g, h]
    }

    #[inline(always)]
    fn next_row(self) -> Self {
        Twice(self.0.picked([1, 2, 0, 1]), self.1.picked([1, 2, 0, 1]))
    }

    #[inline(always)]
    fn previous_row(self) -> Self {
        Twice(self.0.picked([2, 0, 1, 2]), self.1.picked([2, 0, 1, 2]))
    }

    #[inline(always)]
    fn other_band(self) -> Self {
        Twice(self.1, self.0)
    }
}
