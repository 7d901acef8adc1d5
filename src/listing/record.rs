//! The forms that a solution can be written in.

use crate::board::Grid;

/// A solution as it lies in a batch. Writing it in its final form saves the reader a copy, which
/// is a good part of the cost of a fast list.
pub(crate) trait Record: Copy + Send + 'static {
    /// The caller vouches that `digits` is, or is about to be made, a valid completion.
    fn from_digits(digits: [u8; 81]) -> Self;

    fn digits(&self) -> &[u8; 81];

    fn digits_mut(&mut self) -> &mut [u8; 81];

    #[inline]
    fn from_grid(grid: &Grid) -> Self {
        Self::from_digits(*grid.as_ascii())
    }
}

impl Record for Grid {
    #[inline]
    fn from_digits(digits: [u8; 81]) -> Grid {
        let mut grid = Grid::UNWRITTEN;
        *grid.ascii_mut() = digits;
        grid
    }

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
    #[inline]
    fn from_digits(digits: [u8; 81]) -> [u8; 82] {
        let mut line = [b'\n'; 82];
        *line.digits_mut() = digits;
        line
    }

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
