//! The forms that a solution can be written in.

use crate::board::Grid;

/// A solution as it lies in a batch. Writing it in its final form saves the reader a copy, which
/// is a good part of the cost of a fast list.
pub(crate) trait Record: Copy + Send + 'static {
    /// Room for a solution, to be filled in place through [`Record::digits_mut`].
    const UNWRITTEN: Self;

    fn digits(&self) -> &[u8; 81];

    fn digits_mut(&mut self) -> &mut [u8; 81];

    /// The caller vouches that `digits` is, or is about to be made, a valid completion.
    #[inline]
    fn from_digits(digits: [u8; 81]) -> Self {
        let mut record = Self::UNWRITTEN;
        *record.digits_mut() = digits;
        record
    }

    #[inline]
    fn from_grid(grid: &Grid) -> Self {
        Self::from_digits(*grid.as_ascii())
    }
}

impl Record for Grid {
    const UNWRITTEN: Grid = Grid::UNWRITTEN;

    #[inline]
    fn digits(&self) -> &[u8; 81] {
        self.as_ascii()
    }

    #[inline]
    fn digits_mut(&mut self) -> &mut [u8; 81] {
        self.ascii_mut()
    }
}

/// A line of text: the digits and a line feed.
impl Record for [u8; 82] {
    const UNWRITTEN: [u8; 82] = [b'\n'; 82];

    #[inline]
    fn digits(&self) -> &[u8; 81] {
        let [digits @ .., _] = self;
        digits
    }

    #[inline]
    fn digits_mut(&mut self) -> &mut [u8; 81] {
        let [digits @ .., _] = self;
        digits
    }
}
