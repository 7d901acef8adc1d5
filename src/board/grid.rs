//! A completed Sudoku.

use std::fmt;

use super::{Cell, Digit};

/// A completed Sudoku: every row and column holds each digit once. So does every box, unless the
/// grid solves a [variant](crate::Variant) that does away with boxes.
///
/// Grids sort lexicographically and print as 81 digits, row by row.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Grid([u8; 81]);

impl Grid {
    /// The digit in `cell`.
    #[inline]
    pub fn digit(&self, cell: Cell) -> Digit {
        Digit::from_index(usize::from(self.0[cell.index()] - b'1'))
    }

    /// The 81 digits as the ASCII characters `1` to `9`, row by row.
    #[inline]
    pub fn as_ascii(&self) -> &[u8; 81] {
        &self.0
    }

    /// The caller vouches that `digits` is a valid completion.
    #[inline]
    pub(crate) fn from_ascii(digits: [u8; 81]) -> Grid {
        let grid = Grid(digits);
        debug_assert!(grid.is_valid(), "{grid} repeats a digit");
        grid
    }

    /// The caller vouches for the rows and the columns.
    #[inline]
    pub(crate) fn from_latin_square(digits: [u8; 81]) -> Grid {
        Grid(digits)
    }

    /// Whether every house holds every digit. The engines assert this in debug builds.
    pub(crate) fn is_valid(&self) -> bool {
        let mut houses = [0u16; 27];
        for (row, symbols) in self.0.as_chunks::<9>().0.iter().enumerate() {
            for (column, symbol) in symbols.iter().enumerate() {
                let digit = 1u16.unbounded_shl(symbol.wrapping_sub(b'1').into());
                houses[row] |= digit;
                houses[9 + column] |= digit;
                houses[18 + row / 3 * 3 + column / 3] |= digit;
            }
        }
        houses == [0o777; 27]
    }

    /// Room for a grid, to be filled in place through [`Grid::ascii_mut`].
    pub(crate) const UNWRITTEN: Grid = Grid([b'1'; 81]);

    #[inline]
    pub(crate) fn ascii_mut(&mut self) -> &mut [u8; 81] {
        &mut self.0
    }
}

impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(str::from_utf8(&self.0).map_err(|_| fmt::Error)?)
    }
}

impl fmt::Debug for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Grid({self})")
    }
}
