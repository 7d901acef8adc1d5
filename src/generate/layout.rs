//! The symmetry of a puzzle's pattern of clues.

use std::fmt;
use std::str::FromStr;

use crate::board::{Cell, CellSet};

/// A symmetry of the cells that hold clues, whatever their digits.
///
/// The cells that it maps onto one another are *partners*: all are clues, or none is.
///
/// ```
/// use celldance::ClueLayout;
///
/// let layout: ClueLayout = "half-turn".parse()?;
/// assert_eq!(layout.partners("r1c2".parse()?).to_string(), "r1c2 r9c8");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "kebab-case"))]
#[non_exhaustive]
pub enum ClueLayout {
    /// Any pattern.
    #[default]
    None,
    /// The same upside down, as in most newspapers.
    HalfTurn,
    /// The same after a turn of 90 degrees.
    QuarterTurn,
    /// The same from left to right.
    Mirror,
    /// The same from top to bottom.
    Flip,
    /// The same on both sides of the diagonal from r1c1 to r9c9.
    Diagonal,
    /// All of these at once.
    Full,
}

impl ClueLayout {
    /// Every layout.
    pub const ALL: &[ClueLayout] = &[
        ClueLayout::None,
        ClueLayout::HalfTurn,
        ClueLayout::QuarterTurn,
        ClueLayout::Mirror,
        ClueLayout::Flip,
        ClueLayout::Diagonal,
        ClueLayout::Full,
    ];

    /// The name that it prints as, such as `half-turn`.
    pub const fn name(self) -> &'static str {
        match self {
            ClueLayout::None => "none",
            ClueLayout::HalfTurn => "half-turn",
            ClueLayout::QuarterTurn => "quarter-turn",
            ClueLayout::Mirror => "mirror",
            ClueLayout::Flip => "flip",
            ClueLayout::Diagonal => "diagonal",
            ClueLayout::Full => "full",
        }
    }

    /// `cell` with its partners: one, two, four or eight cells.
    #[inline]
    pub fn partners(self, cell: Cell) -> CellSet {
        let (row, column) = (cell.row(), cell.column());
        let at = |row: usize, column: usize| CellSet::from(Cell::from_index(9 * row + column));
        let turns = |row, column| {
            at(row, column) | at(column, 8 - row) | at(8 - row, 8 - column) | at(8 - column, row)
        };
        match self {
            ClueLayout::None => cell.into(),
            ClueLayout::HalfTurn => at(row, column) | at(8 - row, 8 - column),
            ClueLayout::QuarterTurn => turns(row, column),
            ClueLayout::Mirror => at(row, column) | at(row, 8 - column),
            ClueLayout::Flip => at(row, column) | at(8 - row, column),
            ClueLayout::Diagonal => at(row, column) | at(column, row),
            ClueLayout::Full => turns(row, column) | turns(column, row),
        }
    }

    /// `cells` with all their partners.
    pub(super) fn complete(self, cells: CellSet) -> CellSet {
        cells.iter().fold(cells, |all, cell| all | self.partners(cell))
    }

    /// The first cell of each set of partners within `cells`.
    #[inline]
    pub(super) fn leaders(self, cells: CellSet) -> CellSet {
        if self == ClueLayout::None {
            return cells;
        }
        let leads = |&cell: &Cell| (self.partners(cell) & cells).iter().next() == Some(cell);
        cells.iter().filter(leads).collect()
    }

    /// The numbers of clues that a pattern can have if it includes `fixed`, in ascending order.
    pub(super) fn clue_counts(self, fixed: CellSet) -> Vec<usize> {
        let fixed = self.complete(fixed);
        let mut counts = 1u128 << fixed.len();
        for leader in self.leaders(CellSet::ALL - fixed) {
            counts |= counts << self.partners(leader).len();
        }
        (0..=81).filter(|count| counts >> count & 1 != 0).collect()
    }
}

impl fmt::Display for ClueLayout {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// The text is not a [`ClueLayout`].
#[derive(Clone, Copy, PartialEq, Eq, Debug, thiserror::Error)]
#[error("a symmetry is none, half-turn, quarter-turn, mirror, flip, diagonal or full")]
#[non_exhaustive]
pub struct ParseClueLayoutError;

impl FromStr for ClueLayout {
    type Err = ParseClueLayoutError;

    fn from_str(text: &str) -> Result<ClueLayout, ParseClueLayoutError> {
        let named = ClueLayout::ALL.iter().find(|layout| layout.name() == text);
        named.copied().ok_or(ParseClueLayoutError)
    }
}
