//! The lines that candidates lie on.

use std::fmt;
use std::str::FromStr;

use crate::board::{Candidate, Cell, Digit, House};

impl Candidate {
    /// The lines of its cell, and of its digit in its row, column and box.
    #[inline]
    pub(in crate::planes) fn lines(self) -> [Line; 4] {
        INCIDENCE.lines[self.index()]
    }
}

/// Nine candidates of which every solution has exactly one. There are 324: the cells (`r4c5`),
/// and a digit in a row, column or box (`r4n7`, `c5n7`, `b5n7`).
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Line(u16);

/// What the candidates of a [`Line`] have in common. Rows, columns and boxes count from 0.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum LineKind {
    /// The nine digits of a cell.
    Cell(Cell),
    /// The nine places of a digit in a row.
    Row(usize, Digit),
    /// The nine places of a digit in a column.
    Column(usize, Digit),
    /// The nine places of a digit in a box. Boxes are in reading order.
    Box(usize, Digit),
}

impl Line {
    /// Which cell, or which digit in which house, the line stands for.
    pub fn kind(self) -> LineKind {
        let (place, digit) = (self.index() / 9 % 9, Digit::from_index(self.index() % 9));
        match self.index() / 81 {
            0 => LineKind::Cell(Cell::from_index(self.index())),
            1 => LineKind::Row(place, digit),
            2 => LineKind::Column(place, digit),
            _ => LineKind::Box(place, digit),
        }
    }

    /// The line's nine candidates, live or not, in ascending order.
    #[inline]
    pub fn candidates(self) -> [Candidate; 9] {
        INCIDENCE.candidates[self.index()]
    }

    #[inline]
    pub(in crate::planes) const fn from_index(index: usize) -> Line {
        debug_assert!(index < 324);
        Line(index as u16)
    }

    #[inline]
    pub(in crate::planes) const fn index(self) -> usize {
        self.0 as usize
    }

    /// `None` for a cell's line, whose index is the cell's.
    #[inline]
    pub(crate) fn house_and_digit(self) -> Option<(House, Digit)> {
        let index = self.index().checked_sub(81)?;
        Some((House::from_index(index / 9), Digit::from_index(index % 9)))
    }

    const fn in_house(house: House, digit: Digit) -> Line {
        Line::from_index(81 + house.index() * 9 + digit.index())
    }
}

/// Which candidates lie on which lines, both ways round.
struct Incidence {
    lines: [[Line; 4]; 729],
    candidates: [[Candidate; 9]; 324],
}

static INCIDENCE: Incidence = {
    let mut all =
        Incidence { lines: [[Line(0); 4]; 729], candidates: [[Candidate::from_index(0); 9]; 324] };
    let mut filled = [0; 324];
    let mut index = 0;
    while index < 729 * 4 {
        let candidate = Candidate::from_index(index / 4);
        let kind = index % 4;
        let line = match kind {
            0 => Line::from_index(candidate.cell().index()),
            _ => Line::in_house(House::of(candidate.cell())[kind - 1], candidate.digit()),
        };
        all.lines[candidate.index()][kind] = line;
        all.candidates[line.index()][filled[line.index()]] = candidate;
        filled[line.index()] += 1;
        index += 1;
    }
    all
};

impl fmt::Display for Line {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.kind() {
            LineKind::Cell(cell) => write!(f, "{cell}"),
            LineKind::Row(row, digit) => write!(f, "r{}n{digit}", row + 1),
            LineKind::Column(column, digit) => write!(f, "c{}n{digit}", column + 1),
            LineKind::Box(square, digit) => write!(f, "b{}n{digit}", square + 1),
        }
    }
}

impl fmt::Debug for Line {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// The text is not a [`Line`].
#[derive(Clone, Copy, PartialEq, Eq, Debug, thiserror::Error)]
#[error("a line is a cell like r4c5, or a digit in a row, column or box like r4n7, c5n7 or b5n7")]
#[non_exhaustive]
pub struct ParseLineError;

/// Reads `r4c5`, `r4n7`, `c5n7` or `b5n7`, in either case.
impl FromStr for Line {
    type Err = ParseLineError;

    fn from_str(text: &str) -> Result<Line, ParseLineError> {
        let text = text.to_ascii_lowercase();
        let &[outer, place @ b'1'..=b'9', inner, member @ b'1'..=b'9'] = text.as_bytes() else {
            return Err(ParseLineError);
        };
        let kind = [b"rc", b"rn", b"cn", b"bn"].iter().position(|&&kind| kind == [outer, inner]);
        let within_kind = usize::from(place - b'1') * 9 + usize::from(member - b'1');
        Ok(Line::from_index(kind.ok_or(ParseLineError)? * 81 + within_kind))
    }
}

#[cfg(feature = "serde")]
crate::board::as_text::serde_as_text!(Line);
