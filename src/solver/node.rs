//! One state of the search, and how its candidates are laid out.
//!
//! A *band* is three boxes side by side: rows 1-3, 4-6 or 7-9. One 32-bit word holds the places
//! left for one digit in one band, an idea from zhouyundong's solver and its heir JCZSolve:
//!
//! ```text
//!  bit  29 28       20   19 18       10    9 8         0
//!        _ ccc ccc ccc    _ ccc ccc ccc    _ ccc ccc ccc
//!          third row        second row       first row      (column 1 is the lowest bit)
//! ```
//!
//! Each `ccc` is a *triad*: the three cells that a row shares with a box. Each `_` is a guard bit,
//! always clear, that catches a carry so that one addition can test all three rows.

use crate::board::{Cell, Digit, DigitSet, Puzzle};
use crate::vector::Words;

/// The distance in bits from one row of a band to the next.
pub(super) const ROW: u32 = 10;

/// A pattern of one row, repeated in all three.
pub(super) const fn every_row(pattern: u32) -> u32 {
    pattern | pattern << ROW | pattern << (2 * ROW)
}

/// Every cell of a band.
pub(super) const BAND: u32 = every_row(0o777);

/// The word of digit `d` and band `b` is at `3 * d + b`. From here on, one word a band marks the
/// cells that are *open*: those with more than one candidate.
pub(super) const OPEN: usize = 27;
pub(super) const WORDS: usize = 30;

/// The candidates of every cell at one point of a search.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(crate) struct Node(pub(super) [u32; WORDS]);

/// A cell as the kernel addresses it.
#[derive(Clone, Copy)]
pub(super) struct CellBit {
    pub band: usize,
    /// The cell's bit in its band's words.
    pub bit: u32,
}

impl From<Cell> for CellBit {
    #[inline(always)]
    fn from(cell: Cell) -> CellBit {
        CellBit { band: cell.row() / 3, bit: 1 << (cell.row() % 3 * ROW as usize + cell.column()) }
    }
}

/// Opens the guard bits in a band's 27 cells.
#[inline(always)]
pub(super) const fn with_guards(cells: u32) -> u32 {
    cells & 0o777 | (cells & 0o777_000) << 1 | (cells & 0o777_000_000) << 2
}

/// The inverse of [`with_guards`].
#[inline(always)]
pub(super) fn without_guards<W: Words>(word: W) -> W {
    word & W::splat(0o777)
        | word.down(1) & W::splat(0o777_000)
        | word.down(2) & W::splat(0o777_000_000)
}

impl Node {
    /// No candidates at all.
    pub const EMPTY: Node = Node([0; WORDS]);

    /// Turns each cell's digits into each digit's cells.
    #[inline(always)]
    pub(super) fn from_puzzle<W: Words>(puzzle: &Puzzle) -> Node {
        let mut places = [0; OPEN];
        for band in 0..3 {
            // Cells are read 32 at a time, so the last band's must start early.
            let start = (27 * band).min(81 - 32);
            let mut marks = [0; 32];
            for (marks, cell) in marks.iter_mut().zip(&puzzle.cells()[start..]) {
                *marks = cell.bits();
            }
            for (digit, cells) in W::split_bits(&marks).into_iter().enumerate() {
                places[3 * digit + band] = cells >> (27 * band - start);
            }
        }
        Node::from_places(places)
    }

    /// A node from the 27 digit words, given without guard bits.
    #[inline(always)]
    pub(super) fn from_places(places: [u32; OPEN]) -> Node {
        let mut node = Node::EMPTY;
        for (word, cells) in node.0.iter_mut().zip(places) {
            *word = with_guards(cells);
        }
        for band in 0..3 {
            node.0[OPEN + band] = node.at_least::<2>(band)[1];
        }
        node
    }

    /// The cells of `band` with at least 1, 2, ... `N` candidates.
    #[inline(always)]
    pub(super) fn at_least<const N: usize>(&self, band: usize) -> [u32; N] {
        let mut cells = [0; N];
        for digit in 0..9 {
            let places = self.0[3 * digit + band];
            for count in (1..N).rev() {
                cells[count] |= cells[count - 1] & places;
            }
            cells[0] |= places;
        }
        cells
    }

    /// The digits left in `cell`.
    #[inline]
    pub fn digits(&self, cell: Cell) -> DigitSet {
        let CellBit { band, bit } = cell.into();
        let present = |digit: usize| u16::from(self.0[3 * digit + band] & bit != 0) << digit;
        DigitSet::from_bits((0..9).map(present).sum())
    }

    /// Strikes from `cell` every digit that is not in `digits`.
    #[inline]
    pub fn restrict(&mut self, cell: Cell, digits: DigitSet) {
        let CellBit { band, bit } = cell.into();
        if (self.digits(cell) & digits).len() < 2 {
            self.0[OPEN + band] &= !bit;
        }
        for digit in Digit::all() {
            self.0[3 * digit.index() + band] &= if digits.contains(digit) { !0 } else { !bit };
        }
    }

    /// The first cell in row-major order that has more than one candidate.
    #[inline]
    pub fn first_open(&self) -> Option<Cell> {
        let band = (0..3).find(|band| self.0[OPEN + band] != 0)?;
        let offset = without_guards(self.0[OPEN + band]).trailing_zeros() as usize;
        Some(Cell::from_index(27 * band + offset))
    }

    /// How many candidates are left, from 81 for a solution to 729.
    #[inline]
    pub fn candidates(&self) -> u32 {
        self.0[..OPEN].iter().map(|word| word.count_ones()).sum()
    }

    /// The cells of `band` where `digit` may go: bit `9 * row + column`, counting within the band.
    #[inline]
    pub fn places(&self, digit: Digit, band: usize) -> u32 {
        without_guards(self.0[3 * digit.index() + band])
    }

    /// The same candidates as pencil marks.
    pub fn to_puzzle(self) -> Puzzle {
        Puzzle::from_marks(std::array::from_fn(|index| self.digits(Cell::from_index(index))))
    }
}
