//! Rows, columns and boxes, and the cells that share one.

use std::fmt;
use std::str::FromStr;

use super::cell::{Cell, CellSet};

/// Nine cells that must hold each digit once. Houses sort as rows, columns, then boxes, and print
/// as `row 3`, `column 1` or `box 9`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct House(u8);

/// The shape of a [`House`].
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Debug)]
#[non_exhaustive]
pub enum HouseKind {
    /// Nine cells side by side.
    Row,
    /// Nine cells one above another.
    Column,
    /// Three cells by three. Boxes are numbered in reading order.
    Box,
}

impl House {
    /// The 27 houses: rows, columns, then boxes.
    #[inline]
    pub fn all() -> impl DoubleEndedIterator<Item = House> + ExactSizeIterator + Clone {
        (0..27).map(House)
    }

    /// Whether this is a row, a column or a box.
    #[inline]
    pub const fn kind(self) -> HouseKind {
        match self.0 / 9 {
            0 => HouseKind::Row,
            1 => HouseKind::Column,
            _ => HouseKind::Box,
        }
    }

    /// The house's place among those of its kind, 0 to 8.
    #[inline]
    pub const fn position(self) -> usize {
        self.index() % 9
    }

    /// Rows are 0 to 8, columns 9 to 17, and boxes 18 to 26.
    #[inline]
    pub(crate) const fn from_index(index: usize) -> House {
        debug_assert!(index < 27);
        House(index as u8)
    }

    #[inline]
    pub(crate) const fn index(self) -> usize {
        self.0 as usize
    }

    /// The row, column and box of `cell`.
    #[inline]
    pub const fn of(cell: Cell) -> [House; 3] {
        [
            House::from_index(cell.row()),
            House::from_index(9 + cell.column()),
            House::from_index(18 + cell.box_index()),
        ]
    }

    /// The house's nine cells.
    #[inline]
    pub const fn cells(self) -> CellSet {
        const FIRST_ROW: u128 = 0o777;
        const FIRST_COLUMN: u128 = 0o001_001_001_001_001_001_001_001_001;
        const FIRST_BOX: u128 = 0o007_007_007;
        let place = self.0 % 9;
        CellSet::from_bits(match self.0 / 9 {
            0 => FIRST_ROW << (9 * place),
            1 => FIRST_COLUMN << place,
            _ => FIRST_BOX << (place / 3 * 27 + place % 3 * 3),
        })
    }
}

impl Cell {
    /// Every cell that this one sees: the rest of its row, of its column and of its box.
    #[inline]
    pub fn peers(self) -> CellSet {
        static PEERS: [CellSet; 81] = {
            let mut peers = [CellSet::EMPTY; 81];
            let mut index = 0;
            while index < 81 {
                let [row, column, square] = House::of(Cell::from_index(index));
                let seen = row.cells().bits() | column.cells().bits() | square.cells().bits();
                peers[index] = CellSet::from_bits(seen & !(1 << index));
                index += 1;
            }
            peers
        };
        PEERS[self.index()]
    }
}

impl fmt::Display for House {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let kind = match self.kind() {
            HouseKind::Row => "row",
            HouseKind::Column => "column",
            HouseKind::Box => "box",
        };
        write!(f, "{kind} {}", self.position() + 1)
    }
}

/// The text is not a [`House`].
#[derive(Clone, Copy, PartialEq, Eq, Debug, thiserror::Error)]
#[error("a house is a row, column or box and a number from 1 to 9, written like row 4")]
#[non_exhaustive]
pub struct ParseHouseError;

impl FromStr for House {
    type Err = ParseHouseError;

    fn from_str(text: &str) -> Result<House, ParseHouseError> {
        let is_named = |house: &House| house.to_string().eq_ignore_ascii_case(text);
        House::all().find(is_named).ok_or(ParseHouseError)
    }
}

impl fmt::Debug for House {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
