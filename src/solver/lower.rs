//! Propagation in rows 4 to 9 alone, once the top band is filled.
//!
//! Nearly all the choices of a long list are made there, and those rows fit in three vectors. Each
//! vector has a lane for each row, and one column of each stack:
//!
//! ```text
//!  bit  29 28      20   19 18      10    9 8       0
//!        _ 987654321     _ 987654321     _ 987654321      a cell's digits, and a guard bit
//!          column 7        column 4        column 1       in the first vector
//! ```
//!
//! The union of the three vectors is then the digits of every triad.

use std::ops::{BitAnd, BitOr, BitXor, Not};

use super::node::{BAND as DIGITS, Node, ROW as STACK, every_row as every_stack};
use super::rules::occupied_rows as occupied;
use crate::board::{Cell, Digit, DigitSet};
use crate::vector::{Cpu, InstructionSet, Kernel, RowWords, TwoBands, Words};

const GUARDS: u32 = every_stack(0o1000);

/// Applies a function to each vector of some [`TriadCells`]. A function that is passed as a value is not
/// always inlined, and so would not be compiled for the instruction set.
macro_rules! each {
    ($cells:expr, $($function:path),+) => {{
        let cells = $cells;
        $(let cells = TriadCells($function(cells.0), $function(cells.1), $function(cells.2));)+
        cells
    }};
}

/// The candidates of rows 4 to 9, or some of them.
#[derive(Clone, Copy, Default)]
#[repr(align(32))]
pub(crate) struct LowerBands([RowWords; 3]);

/// What is left to choose after propagation.
#[derive(Clone, Copy)]
pub(crate) struct Choice {
    /// The first open cell in row-major order, and its digits.
    pub open: Option<(Cell, DigitSet)>,
    /// Whether every open cell has two digits, and each of those has two places in every house.
    pub is_paired: bool,
}

/// For each cell of rows 4 to 9, its lowest bit in every lane of its row.
static CELLS: [LowerBands; 54] = {
    let mut cells = [LowerBands([[0; 8]; 3]); 54];
    let mut cell = 0;
    while cell < 54 {
        let (row, column) = (cell / 9, cell % 9);
        let (lane, bit) = (row / 3 * 4 + row % 3, 1 << (column as u32 / 3 * STACK));
        cells[cell].0[column % 3][lane] = bit;
        cells[cell].0[column % 3][if row % 3 == 0 { lane + 3 } else { lane }] = bit;
        cell += 1;
    }
    cells
};

impl LowerBands {
    /// The lower bands of a propagated board whose top band is filled.
    pub fn new(node: &Node) -> LowerBands {
        let mut bands = LowerBands::default();
        for (column, rows) in (0..).zip(&mut bands.0) {
            for (lane, word) in rows.iter_mut().enumerate() {
                for digit in 0..9 {
                    let places = node.0[3 * digit + 1 + lane / 4] >> (lane as u32 % 4 % 3 * STACK);
                    // The product moves bits 0, 3 and 6 to bits 0, 10 and 20, among others.
                    let spread = (places >> column & 0o111) * (1 | 1 << 7 | 1 << 14);
                    *word |= (spread & every_stack(1)) << digit;
                }
            }
        }
        bands
    }

    /// The digits left in a cell of these bands.
    #[inline]
    pub fn digits(&self, cell: Cell) -> DigitSet {
        let (row, column) = (cell.row() - 3, cell.column());
        let word = self.0[column % 3][row / 3 * 4 + row % 3];
        DigitSet::from_bits((word >> (column as u32 / 3 * STACK)) as u16)
    }

    /// Whether the last band's three rows have the same candidates. Choices above it keep that so.
    pub fn is_last_band_free(&self) -> bool {
        self.0.iter().all(|rows| rows[4] == rows[5] && rows[5] == rows[6])
    }

    /// Each digit's places in a last band that is free: bit `9 * row + column`.
    pub fn last_band_places(&self) -> [u32; 9] {
        let mut places = [0; 9];
        for cell in Cell::all().skip(54).take(9) {
            self.digits(cell)
                .iter()
                .for_each(|d| places[d.index()] |= 0o001_001_001 << cell.column());
        }
        places
    }

    /// Makes `self` and `choice` what follows from `before`, once any `placed` digit is in its cell.
    /// False on a contradiction.
    #[inline]
    pub fn propagate_from(
        &mut self,
        before: &LowerBands,
        placed: Option<(Cell, Digit)>,
        choice: &mut Choice,
        cpu: Cpu,
    ) -> bool {
        cpu.run(PropagateLower { before, placed, after: self, choice })
    }

    /// The candidates that are not in `other`.
    #[inline]
    pub fn without(&self, other: &LowerBands) -> LowerBands {
        self.zip(other, |mine, theirs| mine & !theirs)
    }

    /// The candidates of the cells in which `other` has any.
    #[inline]
    pub fn in_cells_of(&self, other: &LowerBands) -> LowerBands {
        self.zip(other, |mine, theirs| mine & occupied(theirs))
    }

    #[inline(always)]
    fn zip(&self, other: &LowerBands, combine: impl Fn(u32, u32) -> u32) -> LowerBands {
        let mut result = *self;
        for (mine, theirs) in result.0.as_flattened_mut().iter_mut().zip(other.0.as_flattened()) {
            *mine = combine(*mine, *theirs);
        }
        result
    }

    /// Writes the digits of these bands, which are filled, into a grid in ASCII.
    #[inline]
    pub fn write_digits(&self, grid: &mut [u8; 81], cpu: Cpu) {
        cpu.run(WriteDigits(self, grid));
    }
}

struct PropagateLower<'a> {
    before: &'a LowerBands,
    placed: Option<(Cell, Digit)>,
    after: &'a mut LowerBands,
    choice: &'a mut Choice,
}

impl Kernel for PropagateLower<'_> {
    type Output = bool;

    #[inline(always)]
    fn run<I: InstructionSet>(self) -> bool {
        let mut cells = TriadCells::<I::TwoBands>::load(self.before);
        if let Some((cell, digit)) = self.placed {
            let lowest = TriadCells::<I::TwoBands>::load(&CELLS[cell.index() - 27]);
            let others = I::TwoBands::splat(every_stack(0o777 ^ 1 << digit.index()));
            cells = cells & !(each!(lowest, occupied) & TriadCells::all(others));
        }
        let Some((cells, open)) = cells.settled() else { return false };
        self.after.0 = [cells.0.to_rows(), cells.1.to_rows(), cells.2.to_rows()];

        // Bit `10 * stack + column`, so that the bits of a row ascend from left to right.
        let marks = open
            & TriadCells(
                Words::splat(every_stack(1)),
                Words::splat(every_stack(2)),
                Words::splat(every_stack(4)),
            );
        let by_column = marks.triads();
        let open_lanes = !by_column.equals(I::TwoBands::splat(0)) & 0xff;
        if open_lanes == 0 {
            self.choice.open = None;
            return true;
        }
        let lane = open_lanes.trailing_zeros() as usize;
        let bit = by_column.to_rows()[lane].trailing_zeros() as usize;
        let (stack, column) = (bit / STACK as usize, bit % STACK as usize);
        let cell = Cell::from_index(27 + 9 * (lane - lane / 4) + 3 * stack + column);
        let digits = DigitSet::from_bits((self.after.0[column][lane] >> (bit - column)) as u16);
        *self.choice = Choice { open: Some((cell, digits)), is_paired: cells.are_paired(open) };
        true
    }
}

/// The first, second and third cell of every triad.
#[derive(Clone, Copy)]
struct TriadCells<W>(W, W, W);

impl<W: TwoBands> TriadCells<W> {
    #[inline(always)]
    fn load(LowerBands([first, second, third]): &LowerBands) -> Self {
        TriadCells(W::from_rows(first), W::from_rows(second), W::from_rows(third))
    }

    #[inline(always)]
    fn all(words: W) -> Self {
        TriadCells(words, words, words)
    }

    #[inline(always)]
    fn triads(self) -> W {
        self.0 | self.1 | self.2
    }

    /// For each cell, the digits of the other two in its triad.
    #[inline(always)]
    fn neighbours(self) -> Self {
        TriadCells(self.1 | self.2, self.0 | self.2, self.0 | self.1)
    }

    /// All the digit bits of the cells with several digits. No cell may be empty.
    #[inline(always)]
    fn open(self) -> Self {
        each!(self, without_lowest, occupied)
    }

    /// Applies the rules until they decide no more cells. Also gives the cells that are left open.
    #[inline(always)]
    fn settled(mut self) -> Option<(Self, Self)> {
        let mut open = self.open();
        loop {
            self = self.place_naked_singles(open).lock_columns().lock_rows().place_hidden_singles();
            let guards = each!(self, guards_if_any);
            let empty_cells = (guards.0 & guards.1 & guards.2) ^ W::splat(GUARDS);
            let missing_digits = !(self.triads() | other_stacks(self.triads())) & W::splat(DIGITS);
            if any(empty_cells | missing_digits) {
                return None;
            }
            let was_open = std::mem::replace(&mut open, self.open());
            if !any(open.triads()) {
                return self.keeps_boxes_and_columns().then_some((self, open));
            }
            if !any((open ^ was_open).triads()) {
                return Some((self, open));
            }
        }
    }

    /// Strikes each decided digit from the rest of its row and box.
    #[inline(always)]
    fn place_naked_singles(self, open: Self) -> Self {
        let decided = self & !open;
        let triads = decided.triads();
        let other_triads = triads.next_row() | triads.previous_row() | other_stacks(triads);
        self & !(decided.neighbours() | TriadCells::all(other_triads))
    }

    /// The top band leaves a digit two columns in each stack. It can take one of them only if the
    /// other band has room for it in the other.
    #[inline(always)]
    fn lock_columns(self) -> Self {
        self & each!(self, whole_band, W::other_band).neighbours()
    }

    /// A digit takes one triad in each row and one in each box. See [`super::rules`].
    #[inline(always)]
    fn lock_rows(self) -> Self {
        let (next, previous) = (next_stack(self.triads()), previous_stack(self.triads()));
        let one_way = next.next_row() & previous.previous_row();
        let other_way = previous.next_row() & next.previous_row();
        self & TriadCells::all(one_way | other_way)
    }

    /// Where a digit has one cell left in its row, strikes the others from that cell.
    #[inline(always)]
    fn place_hidden_singles(self) -> Self {
        let elsewhere = self.neighbours() | TriadCells::all(other_stacks(self.triads()));
        self & !(elsewhere & each!(self & !elsewhere, occupied))
    }

    /// Whether cells that are all decided repeat no digit in a box or a column.
    #[inline(always)]
    fn keeps_boxes_and_columns(self) -> bool {
        let in_both_bands = each!(self, whole_band) & each!(self, W::other_band);
        !any(in_both_bands.triads() | (whole_band(self.triads()) ^ W::splat(DIGITS)))
    }

    /// See [`Choice::is_paired`]. If no cell has three digits, an even number of places is two.
    #[inline(always)]
    fn are_paired(self, open: Self) -> bool {
        let guarded = each!(self, without_lowest) | TriadCells::all(W::splat(GUARDS));
        let third_digits = each!(guarded, without_lowest).triads();
        let open = self & open;
        let by_band = open ^ each!(open, W::next_row) ^ each!(open, W::previous_row);
        let columns = (by_band ^ each!(by_band, W::other_band)).triads();
        let boxes = by_band.0 ^ by_band.1 ^ by_band.2;
        let triads = open.0 ^ open.1 ^ open.2;
        let rows = triads ^ next_stack(triads) ^ previous_stack(triads);
        !any((third_digits | columns | boxes | rows) & W::splat(DIGITS))
    }
}

macro_rules! cellwise {
    ($($operator:ident $method:ident),+) => {$(
        impl<W: TwoBands> $operator for TriadCells<W> {
            type Output = Self;
            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                TriadCells(self.0.$method(other.0), self.1.$method(other.1), self.2.$method(other.2))
            }
        }
    )+};
}
cellwise!(BitAnd bitand, BitOr bitor, BitXor bitxor);

impl<W: TwoBands> Not for TriadCells<W> {
    type Output = Self;
    #[inline(always)]
    fn not(self) -> Self {
        TriadCells(!self.0, !self.1, !self.2)
    }
}

#[inline(always)]
fn any<W: TwoBands>(words: W) -> bool {
    words.equals(W::splat(0)) != 0xff
}

/// The guard bit of each cell that has a digit.
#[inline(always)]
fn guards_if_any<W: TwoBands>(cells: W) -> W {
    cells.plus(W::splat(DIGITS)) & W::splat(GUARDS)
}

/// Clears the lowest bit of each cell, which must have one.
#[inline(always)]
fn without_lowest<W: TwoBands>(cells: W) -> W {
    cells & cells.minus(W::splat(every_stack(1)))
}

/// The union of a band's three rows, in each of them.
#[inline(always)]
fn whole_band<W: TwoBands>(words: W) -> W {
    words | words.next_row() | words.previous_row()
}

/// These three leave rubbish above the third stack.
#[inline(always)]
fn next_stack<W: TwoBands>(words: W) -> W {
    words.down(STACK) | words.up(2 * STACK)
}

#[inline(always)]
fn previous_stack<W: TwoBands>(words: W) -> W {
    words.down(2 * STACK) | words.up(STACK)
}

#[inline(always)]
fn other_stacks<W: TwoBands>(words: W) -> W {
    next_stack(words) | previous_stack(words)
}

struct WriteDigits<'a>(&'a LowerBands, &'a mut [u8; 81]);

impl Kernel for WriteDigits<'_> {
    type Output = ();

    #[inline(always)]
    fn run<I: InstructionSet>(self) {
        let WriteDigits(bands, grid) = self;
        let TriadCells(first, second, third) =
            each!(TriadCells::<I::TwoBands>::load(bands), in_binary);
        let mut triads = [[0; 8]; 3];
        for (stack, triads) in (0..).zip(&mut triads) {
            let shift = stack * STACK;
            let numbers = TriadCells(first.down(shift), second.down(shift), third.down(shift));
            let bytes = numbers & TriadCells::all(Words::splat(15));
            let text = bytes.0 | bytes.1.up(8) | bytes.2.up(16);
            *triads = text.plus(Words::splat(u32::from_le_bytes(*b"1111"))).to_rows();
        }
        // Each triad's fourth byte is overwritten by the next triad, but for the last one's.
        for (row, lane) in [0, 1, 2, 4, 5, 6].into_iter().enumerate() {
            for (stack, triads) in triads.iter().enumerate() {
                let (start, bytes) = (27 + 9 * row + 3 * stack, triads[lane].to_le_bytes());
                match start {
                    78 => grid[start..].copy_from_slice(&bytes[..3]),
                    _ => grid[start..][..4].copy_from_slice(&bytes),
                }
            }
        }
    }
}

/// Each decided cell's digit less one, as a number.
#[inline(always)]
fn in_binary<W: TwoBands>(cells: W) -> W {
    let mut numbers = W::splat(0);
    for (place, digits_with_it) in (0..).zip([0o252, 0o314, 0o360, 0o400]) {
        let has_it = guards_if_any(cells & W::splat(every_stack(digits_with_it)));
        numbers = numbers | has_it.down(9 - place);
    }
    numbers
}
