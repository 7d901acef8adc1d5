//! The 81 cells, and sets of them.

use std::fmt;
use std::str::FromStr;

use super::bit_set::bit_set;

/// One of the 81 cells. Cells sort in row-major order and print as `r4c5`.
///
/// Rows and columns count from 0 in code and from 1 in text.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell(u8);

impl Cell {
    /// The cell in this row and column, if both are in `0..9`.
    #[inline]
    pub const fn new(row: usize, column: usize) -> Option<Cell> {
        if row < 9 && column < 9 { Some(Cell::from_index(row * 9 + column)) } else { None }
    }

    /// The 81 cells in row-major order.
    #[inline]
    pub fn all() -> impl DoubleEndedIterator<Item = Cell> + ExactSizeIterator + Clone {
        (0..81).map(Cell)
    }

    /// The cell's place in row-major order, 0 to 80.
    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// The cell's row, 0 to 8.
    #[inline]
    pub const fn row(self) -> usize {
        self.index() / 9
    }

    /// The cell's column, 0 to 8.
    #[inline]
    pub const fn column(self) -> usize {
        self.index() % 9
    }

    #[inline]
    pub(crate) const fn from_index(index: usize) -> Cell {
        debug_assert!(index < 81);
        Cell(index as u8)
    }

    /// The cell's box in reading order, 0 to 8.
    #[inline]
    pub const fn box_index(self) -> usize {
        self.row() / 3 * 3 + self.column() / 3
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "r{}c{}", self.row() + 1, self.column() + 1)
    }
}

impl fmt::Debug for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// The text is not a [`Cell`].
#[derive(Clone, Copy, PartialEq, Eq, Debug, thiserror::Error)]
#[error("a cell is a row and a column, each from 1 to 9, written like r4c5")]
#[non_exhaustive]
pub struct ParseCellError;

/// Reads `r4c5`, in either case.
impl FromStr for Cell {
    type Err = ParseCellError;

    fn from_str(text: &str) -> Result<Cell, ParseCellError> {
        let place = |symbol: u8| usize::from(symbol.wrapping_sub(b'1'));
        match *text.as_bytes() {
            [b'r' | b'R', row, b'c' | b'C', column] => {
                Cell::new(place(row), place(column)).ok_or(ParseCellError)
            }
            _ => Err(ParseCellError),
        }
    }
}

/// A set of cells. It prints as `r1c3 r4c5`, in row-major order.
///
/// ```
/// use celldance::{Cell, CellSet};
///
/// let [a, b]: [Cell; 2] = ["r1c1".parse()?, "r5c9".parse()?];
/// assert_eq!((a.peers() & b.peers()).to_string(), "r1c9 r5c1");
/// # Ok::<(), celldance::ParseCellError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Default)]
pub struct CellSet(u128);

impl CellSet {
    /// No cell.
    pub const EMPTY: CellSet = CellSet(0);
    /// All 81 cells.
    pub const ALL: CellSet = CellSet((1 << 81) - 1);

    /// Whether `cell` is in the set.
    #[inline]
    pub const fn contains(self, cell: Cell) -> bool {
        self.0 >> cell.0 & 1 != 0
    }

    /// How many cells the set holds.
    #[inline]
    pub const fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// Whether the set holds no cell.
    #[inline]
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// The cells in row-major order.
    #[inline]
    pub fn iter(self) -> Cells {
        Cells(self.0)
    }

    /// Bit `i` is the cell with index `i`. Bits above the 81st are dropped.
    #[inline]
    pub(crate) const fn from_bits(bits: u128) -> CellSet {
        CellSet(bits & Self::ALL.0)
    }

    #[inline]
    pub(crate) const fn bits(self) -> u128 {
        self.0
    }
}

/// The cells of a [`CellSet`], in row-major order.
#[derive(Clone, Debug)]
pub struct Cells(u128);

bit_set!(CellSet, Cell, Cells);

impl fmt::Display for CellSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.iter().map(|cell| cell.to_string()).collect::<Vec<_>>().join(" "))
    }
}

/// Reads cells with spaces between them.
impl FromStr for CellSet {
    type Err = ParseCellError;

    fn from_str(text: &str) -> Result<CellSet, ParseCellError> {
        text.split_whitespace().map(Cell::from_str).collect()
    }
}
