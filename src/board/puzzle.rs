//! A puzzle: the candidates of each cell.

use std::fmt;

use super::{Cell, CellSet, Digit, DigitSet, Grid};

/// A Sudoku to be solved: each cell's candidates, from givens or from pencil marks.
///
/// A puzzle is kept as written. Nothing is deduced, and it may have any number of solutions.
/// It prints as 81 characters with `.` blanks, or as 729 if it has pencil marks.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Puzzle {
    /// Without pencil marks, each set is one digit or all nine.
    cells: [DigitSet; 81],
    has_marks: bool,
}

impl Puzzle {
    /// The board with no givens.
    pub const BLANK: Puzzle = Puzzle { cells: [DigitSet::ALL; 81], has_marks: false };

    /// A puzzle from its givens in row-major order.
    pub fn from_givens(givens: [Option<Digit>; 81]) -> Puzzle {
        Puzzle::from_given_sets(givens.map(|given| given.map_or(DigitSet::ALL, DigitSet::from)))
    }

    /// A pencil-mark puzzle from each cell's candidates in row-major order.
    #[inline]
    pub fn from_marks(marks: [DigitSet; 81]) -> Puzzle {
        Puzzle { cells: marks, has_marks: true }
    }

    /// Whether the puzzle came as pencil marks rather than as givens.
    #[inline]
    pub fn has_marks(&self) -> bool {
        self.has_marks
    }

    /// The digits that `cell` may hold as written: its given, its pencil marks, or all nine.
    #[inline]
    pub fn marks(&self, cell: Cell) -> DigitSet {
        self.cells[cell.index()]
    }

    /// The digit given in `cell`, or its only pencil mark.
    #[inline]
    pub fn given(&self, cell: Cell) -> Option<Digit> {
        self.marks(cell).single()
    }

    /// This puzzle with `digit` given in `cell`, in place of whatever the cell held.
    #[must_use]
    #[inline]
    pub fn with_given(mut self, cell: Cell, digit: Digit) -> Puzzle {
        self.cells[cell.index()] = digit.into();
        self
    }

    /// This puzzle with `cell` cleared, so that it may hold any digit.
    #[must_use]
    #[inline]
    pub fn without_given(mut self, cell: Cell) -> Puzzle {
        self.cells[cell.index()] = DigitSet::ALL;
        self
    }

    /// This puzzle with `marks` in `cell`. One digit is a given and all nine are a blank; any other
    /// set makes it a pencil-mark puzzle.
    #[must_use]
    #[inline]
    pub fn with_marks(mut self, cell: Cell, marks: DigitSet) -> Puzzle {
        self.cells[cell.index()] = marks;
        self.has_marks |= marks.len() != 1 && marks != DigitSet::ALL;
        self
    }

    /// Each cell that has a [given](Puzzle::given), with its digit, in row-major order.
    #[inline]
    pub fn givens(&self) -> impl Iterator<Item = (Cell, Digit)> + Clone {
        Cell::all().filter_map(|cell| Some((cell, self.given(cell)?)))
    }

    /// The cells that have a [given](Puzzle::given).
    #[inline]
    pub fn given_cells(&self) -> CellSet {
        self.givens().map(|(cell, _)| cell).collect()
    }

    /// How many cells have a [given](Puzzle::given): the number of clues.
    #[inline]
    pub fn given_count(&self) -> usize {
        // Summed in a byte, so that the loop becomes vector code.
        self.cells.iter().map(|marks| u8::from(marks.single().is_some())).sum::<u8>().into()
    }

    /// The digits that are given somewhere.
    pub(crate) fn given_digits(&self) -> DigitSet {
        self.givens().map(|(_, digit)| digit).collect()
    }

    /// Whether `grid` is a solution: it keeps every given, and stays within the pencil marks.
    pub fn is_solved_by(&self, grid: &Grid) -> bool {
        grid.is_valid() && Cell::all().all(|cell| self.marks(cell).contains(grid.digit(cell)))
    }

    /// The first two cells that share a house and a given, if any do.
    pub fn clash(&self) -> Option<(Cell, Cell)> {
        if self.has_clash() { self.first_clash(|_, _| true) } else { None }
    }

    /// The first two cells that share a given and a row or column, if any do.
    pub(crate) fn clash_in_a_line(&self) -> Option<(Cell, Cell)> {
        self.first_clash(|a, b| a.row() == b.row() || a.column() == b.column())
    }

    /// The first two peers that share a given, of those that must differ.
    fn first_clash(&self, must_differ: fn(Cell, Cell) -> bool) -> Option<(Cell, Cell)> {
        self.givens().find_map(|(cell, digit)| {
            let clashes = |&peer: &Cell| self.given(peer) == Some(digit) && must_differ(peer, cell);
            let peer = cell.peers().iter().find(clashes)?;
            (peer < cell).then_some((peer, cell))
        })
    }

    /// With a bit for each digit, the union of a house's givens is less than their sum just if one
    /// is repeated. This needs no branch, which matters in a file of millions. The sums fit in 16
    /// bits, since each of the 81 cells adds at most 256 to each of its three houses.
    fn has_clash(&self) -> bool {
        let mut givens = self.cells.map(DigitSet::bits);
        for bits in &mut givens {
            *bits = if *bits & bits.wrapping_sub(1) == 0 { *bits } else { 0 };
        }
        let union = |cells: &[u16]| cells.iter().fold(0, |union, bits| union | bits);
        let (mut unions, mut columns) = (0, [0; 9]);
        for band in givens.as_chunks::<27>().0 {
            let triads: [u16; 9] =
                std::array::from_fn(|at| band[at] | band[9 + at] | band[18 + at]);
            unions += band.as_chunks::<9>().0.iter().map(|row| union(row)).sum::<u16>();
            unions += triads.as_chunks::<3>().0.iter().map(|square| union(square)).sum::<u16>();
            columns = std::array::from_fn(|at| columns[at] | triads[at]);
        }
        unions + columns.iter().sum::<u16>() != 3 * givens.iter().sum::<u16>()
    }

    /// Every cell whose given is also given in one of its peers.
    pub fn clashing_cells(&self) -> CellSet {
        let is_repeated = |&(cell, digit): &(Cell, Digit)| {
            cell.peers().iter().any(|peer| self.given(peer) == Some(digit))
        };
        self.givens().filter(is_repeated).map(|(cell, _)| cell).collect()
    }

    /// The caller vouches that each set is one digit or all nine.
    #[inline]
    pub(crate) fn from_given_sets(cells: [DigitSet; 81]) -> Puzzle {
        debug_assert!(cells.iter().all(|set| set.len() == 1 || *set == DigitSet::ALL));
        Puzzle { cells, has_marks: false }
    }

    #[inline]
    pub(crate) fn cells(&self) -> &[DigitSet; 81] {
        &self.cells
    }
}

/// The blank board.
impl Default for Puzzle {
    fn default() -> Puzzle {
        Puzzle::BLANK
    }
}

/// The puzzle that gives all 81 digits of the grid.
impl From<Grid> for Puzzle {
    fn from(grid: Grid) -> Puzzle {
        Puzzle::from_given_sets(std::array::from_fn(|i| grid.digit(Cell::from_index(i)).into()))
    }
}

impl fmt::Display for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut write = |text: &[u8]| f.pad(str::from_utf8(text).map_err(|_| fmt::Error)?);
        if !self.has_marks {
            let mut text = self.to_bytes();
            for byte in &mut text {
                *byte = if *byte == 0 { b'.' } else { b'0' + *byte };
            }
            return write(&text);
        }
        let mut text = [[b'.'; 9]; 81];
        for (places, marks) in text.iter_mut().zip(self.cells) {
            for digit in marks {
                places[digit.index()] = digit.ascii();
            }
        }
        write(text.as_flattened())
    }
}

impl fmt::Debug for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Puzzle({self})")
    }
}
