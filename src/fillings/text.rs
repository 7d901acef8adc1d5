//! A band's digits, in the form that is copied into a solution.

use std::ops::RangeInclusive;

use crate::board::{Cell, Digit};
use crate::solver::Node;

/// The ASCII digits of a band's 27 cells, with zero for those that are not filled.
#[derive(Clone, Copy, Default)]
#[repr(align(32))]
pub struct BandText([u8; 32]);

impl BandText {
    /// Each row is nine bytes, with the first column in the lowest.
    #[inline(always)]
    pub fn from_rows([first, second, third]: [u128; 3]) -> BandText {
        let mut text = BandText::default();
        text.0[..16].copy_from_slice(&(first | second << 72).to_le_bytes());
        text.0[16..].copy_from_slice(&(second >> 56 | third << 16).to_le_bytes());
        text
    }

    /// The band of three boxes, each of whose texts fills only its own cells.
    #[inline(always)]
    pub fn joined(first: &BandText, second: &BandText, third: &BandText) -> BandText {
        BandText(std::array::from_fn(|cell| first.0[cell] | second.0[cell] | third.0[cell]))
    }

    /// Two numbers that sort as the digits do. Unlike a key, they suit a band that is not filled.
    #[inline(always)]
    pub fn order(&self) -> [u128; 2] {
        let halves = self.0.as_chunks().0;
        [u128::from_be_bytes(halves[0]), u128::from_be_bytes(halves[1])]
    }

    /// The [orders](BandText::order) of the bands that keep the decided cells at the start of a
    /// board's `band`, and lie within the digits of the open cell after them.
    pub fn orders_within(board: &Node, band: usize) -> RangeInclusive<[u128; 2]> {
        let (mut least, mut greatest) = (BandText([0; 32]), BandText([u8::MAX; 32]));
        for (place, cell) in Cell::all().skip(27 * band).take(27).enumerate() {
            let digits = board.digits(cell).iter().map(Digit::ascii);
            least.0[place] = digits.clone().min().unwrap_or(u8::MAX);
            greatest.0[place] = digits.max().unwrap_or(0);
            if least.0[place] != greatest.0[place] {
                break;
            }
        }
        least.order()..=greatest.order()
    }

    /// Writes a solution where it is to stay. Joining the bands first and then moving the grid
    /// would take twice as long, since a load that spans several fresh stores has to wait for them.
    #[inline(always)]
    pub fn write_bands([top, middle, bottom]: [&BandText; 3], grid: &mut [u8; 81]) {
        grid[..32].copy_from_slice(&top.0);
        grid[27..59].copy_from_slice(&middle.0);
        grid[54..70].copy_from_slice(&bottom.0[..16]);
        grid[65..].copy_from_slice(&bottom.0[11..27]);
    }
}

/// Writes the last three rows of a grid. Each is nine bytes, with the first column in the lowest.
#[inline(always)]
pub fn write_last_band([seventh, eighth, ninth]: [u128; 3], grid: &mut [u8; 81]) {
    grid[54..70].copy_from_slice(&seventh.to_le_bytes());
    grid[63..79].copy_from_slice(&eighth.to_le_bytes());
    grid[72..].copy_from_slice(&ninth.to_le_bytes()[..9]);
}

/// One row of a box as three ASCII bytes, from the indices of its digits.
#[inline]
pub fn triad_text([first, second, third]: [usize; 3]) -> u32 {
    0x31_31_31 + (first | second << 8 | third << 16) as u32
}

/// The low bits that a band's *key* leaves clear, for its place in some list.
pub const PLACE_BITS: u32 = 13;

/// A box's part of its band's key: a number that sorts as the band's 27 digits do. The parts
/// combine by a bitwise or. The box's rows are in ASCII.
#[inline(always)]
pub fn box_key(rows: [u32; 3], stack: usize) -> u64 {
    let field = |row: usize| u64::from(triad_key(rows[row], stack));
    let last_row = u64::from(order_of(rows[2])) << (6 - 3 * stack);
    (field(0) << 30 | field(1) << 9 | last_row) << PLACE_BITS
}

/// The key of the band whose first two rows have these [`row_key`]s.
#[inline(always)]
pub fn band_key(first: u32, second: u32, third_row: u128) -> u64 {
    let order = |stack: usize| order_of((third_row >> (24 * stack)) as u32) << (6 - 3 * stack);
    let last_row = u64::from(order(0) | order(1) | order(2));
    (u64::from(first) << 30 | u64::from(second) << 9 | last_row) << PLACE_BITS
}

/// 21 bits that sort as a row does.
#[inline(always)]
pub fn row_key(row: u128) -> u32 {
    (0..3).map(|stack| triad_key((row >> (24 * stack)) as u32, stack)).sum()
}

/// The key of one band of a grid.
#[inline]
pub fn key_of_band(grid: &[u8; 81], band: usize) -> u64 {
    let row = |row: usize| {
        let [eight @ .., ninth] = grid.as_chunks::<9>().0[3 * band + row];
        u128::from(u64::from_le_bytes(eight)) | u128::from(ninth) << 64
    };
    band_key(row_key(row(0)), row_key(row(1)), row(2))
}

/// A triad's part of a [`row_key`]: its rank among the 504. In the last stack, as in a band's last
/// row, what comes before has forced the three digits, so their order is enough.
#[inline(always)]
fn triad_key(triad: u32, stack: usize) -> u32 {
    if stack == 2 {
        return order_of(triad);
    }
    let [a, b, c, _] = triad.to_le_bytes().map(|symbol| u32::from(symbol.wrapping_sub(b'1')));
    let rank = 56 * a + 7 * (b - u32::from(a < b)) + c - u32::from(a < c) - u32::from(b < c);
    rank << (12 - 9 * stack)
}

/// The rank of a triad among the six orders of its digits.
#[inline(always)]
fn order_of(triad: u32) -> u32 {
    let [a, b, c, _] = triad.to_le_bytes();
    2 * (u32::from(a > b) + u32::from(a > c)) + u32::from(b > c)
}
