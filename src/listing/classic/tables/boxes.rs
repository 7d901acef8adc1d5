//! The fillings of one box: a partition into columns and one into rows that meet at every cell.

use std::ops::Range;

use super::partition::{BoxMarks, Partition};

/// Stands for no filling. A box has fewer than this many.
pub const NONE: u16 = u16::MAX;
/// The low bits that a key leaves clear, for the place of its filling in some list.
pub const PLACE_BITS: u32 = 17;

/// A set of digits for each cell of a box: nine bits and a guard bit, the first cell highest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Candidates(u128);

impl Candidates {
    const ONES: u128 = ((1 << 90) - 1) / 1023;

    fn from_fn(digits: impl Fn(usize, usize) -> u32) -> Candidates {
        Candidates((0..9).fold(0, |bits, cell| bits << 10 | u128::from(digits(cell / 3, cell % 3))))
    }

    pub fn of(marks: &BoxMarks) -> Candidates {
        Candidates::from_fn(|row, column| marks[row][column].bits().into())
    }

    #[inline]
    pub fn is_within(self, other: Candidates) -> bool {
        self.0 & !other.0 == 0
    }

    #[inline]
    pub fn first_row(self) -> u32 {
        (self.0 >> 60) as u32
    }

    /// Adding 511 to a cell's bits carries into its guard, unless they are all clear.
    #[inline]
    fn fills_every_cell(self) -> bool {
        (self.0 + 511 * Self::ONES) & (512 * Self::ONES) == 512 * Self::ONES
    }

    /// The index of each cell's lowest digit.
    fn digits(self) -> [u32; 9] {
        std::array::from_fn(|cell| ((self.0 >> (80 - 10 * cell)) as u32).trailing_zeros())
    }
}

/// The ASCII digits of a band's 27 cells, with zero for those that are not filled.
#[derive(Clone, Copy, Default)]
#[repr(align(32))]
pub struct Text(pub [u8; 32]);

/// The fillings of a box, numbered by their partition into columns and then by that into rows.
pub struct BoxFillings {
    /// For each partition into columns, the number of the filling with each partition into rows.
    numbers: Vec<u16>,
    pub row_partitions: Vec<Partition>,
    /// The first filling of each partition into columns, and then the end.
    starts: Vec<usize>,
    /// Each filling's partitions, as places in their lists.
    pub columns: Vec<u16>,
    pub rows: Vec<u16>,
    pub candidates: Vec<Candidates>,
    /// The texts and the keys of a band's three boxes combine by a bitwise or.
    pub texts: Vec<Text>,
    pub keys: Vec<u64>,
}

impl BoxFillings {
    /// The fillings of a box in `stack`; nothing if they are too many to number.
    pub fn new(
        marks: &BoxMarks,
        stack: usize,
        column_partitions: &[Partition],
        row_partitions: &[Partition],
    ) -> Option<BoxFillings> {
        let allowed = Candidates::of(marks).0;
        let spread = |rows: &Partition| Candidates::from_fn(|row, _| rows.triples()[row]).0;
        let by_rows: Vec<u128> = row_partitions.iter().map(|rows| spread(rows) & allowed).collect();
        let mut numbers = vec![NONE; column_partitions.len() * by_rows.len()];
        let (mut starts, mut columns, mut rows, mut candidates) = (vec![0], vec![], vec![], vec![]);
        for (column, partition) in column_partitions.iter().enumerate() {
            let by_columns = Candidates::from_fn(|_, column| partition.triples()[column]).0;
            for (row, by_rows) in by_rows.iter().enumerate() {
                let filling = Candidates(by_columns & by_rows);
                if filling.fills_every_cell() {
                    let number = u16::try_from(rows.len()).ok().filter(|&number| number != NONE)?;
                    numbers[column * row_partitions.len() + row] = number;
                    columns.push(column as u16);
                    rows.push(row as u16);
                    candidates.push(filling);
                }
            }
            starts.push(rows.len());
        }
        let written = |filling: &Candidates| {
            let digits = filling.digits();
            (text(digits, stack), key(digits, stack))
        };
        let (texts, keys) = candidates.iter().map(written).unzip();
        let row_partitions = row_partitions.to_vec();
        Some(BoxFillings {
            numbers,
            row_partitions,
            starts,
            columns,
            rows,
            candidates,
            texts,
            keys,
        })
    }

    /// How many partitions into columns the box has.
    pub fn column_partitions(&self) -> usize {
        self.starts.len() - 1
    }

    /// The numbers of the fillings with this partition into columns.
    pub fn with_columns(&self, columns: u16) -> Range<usize> {
        self.starts[usize::from(columns)]..self.starts[usize::from(columns) + 1]
    }

    /// For each partition into rows, the number of its filling with these columns, or [`NONE`].
    #[inline]
    pub fn numbers_by_rows(&self, columns: u16) -> &[u16] {
        let width = self.row_partitions.len();
        &self.numbers[usize::from(columns) * width..][..width]
    }
}

fn text(digits: [u32; 9], stack: usize) -> Text {
    let mut text = Text::default();
    for (cell, digit) in digits.into_iter().enumerate() {
        text.0[cell / 3 * 9 + 3 * stack + cell % 3] = b'1' + digit as u8;
    }
    text
}

/// A box's part of a number that sorts as its band's 27 digits do.
///
/// Each row of the box has a field, which holds the row's rank among the ways to write it with the
/// digits that the rows above leave. In the last box and the last row the three digits are forced
/// by what comes before, so only their order is ranked. That makes 47 bits for the band.
pub fn key(digits: [u32; 9], stack: usize) -> u64 {
    const SHIFTS: [[u32; 3]; 3] = [[38, 29, 26], [19, 12, 9], [6, 3, 0]];
    let mut key = 0;
    for (row, shifts) in SHIFTS.iter().enumerate() {
        let end = if stack == 2 { 3 * row + 3 } else { 9 };
        let rank = (3 * row..3 * row + 3).fold(0, |rank, cell| {
            let lower = digits[cell..end].iter().filter(|&&later| later < digits[cell]).count();
            rank * (end - cell) + lower
        });
        key |= (rank as u64) << shifts[stack];
    }
    key << PLACE_BITS
}
