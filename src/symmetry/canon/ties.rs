//! The columns that nothing has told apart yet.
//!
//! Columns that are blank in every row so far could stand in any order, so that choice is put off.
//! Blanks sort first, so such columns lead their stack, and wholly blank stacks lead the row.

use super::draft::{Draft, PackedRow};
use super::lines::LineGivens;
use crate::vector::InstructionSet;

/// The lowest bit of each column of a [`PackedRow`].
const COLUMNS: PackedRow = 0x111_111_111;

/// The columns of `row` that show a digit with no label yet, as their lowest bits.
#[inline(always)]
pub(super) fn new_digits(row: PackedRow) -> PackedRow {
    // No other label has both of its top bits set.
    row >> 3 & row >> 2 & COLUMNS
}

/// The columns whose lowest bits are set, from left to right.
#[inline(always)]
pub(super) fn columns_in(mut flags: PackedRow) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let highest = flags.checked_ilog2()?;
        flags ^= 1 << highest;
        Some(8 - highest as usize / 4)
    })
}

/// Which columns and stacks may still change places. All drafts that tie share this.
#[derive(Clone, Copy)]
pub(super) struct Ties {
    /// The lowest bit of each column that is tied with the one on its left.
    columns: PackedRow,
    /// For each stack, the part of [`SORTED`] for its number of ties.
    tables: [&'static [u16; 0x1000]; 3],
    /// How many stacks are tied with the one on their left.
    stacks: usize,
}

impl Ties {
    pub const ALL: Ties = Ties { columns: 0x011_011_011, tables: [&SORTED[2]; 3], stacks: 2 };
    pub const NONE: Ties = Ties { columns: 0, tables: [&SORTED[0]; 3], stacks: 0 };

    pub fn is_empty(&self) -> bool {
        self.columns == 0
    }

    /// In how many orders the tied columns can stand.
    pub fn orders(&self) -> u32 {
        let ties = [self.in_stack(0), self.in_stack(1), self.in_stack(2), self.stacks];
        ties.into_iter().map(|ties| [1, 2, 6][ties]).product()
    }

    /// The least row that `line` can be in `draft`.
    #[inline(always)]
    pub fn least_row<I: InstructionSet>(&self, draft: &Draft, line: &LineGivens) -> PackedRow {
        let sorted = self.sorted_stacks(draft.show::<I>(line));
        let mut stacks = [sorted[0] >> 4, sorted[1] >> 4, sorted[2] >> 4];
        sort_leading(&mut stacks, self.stacks);
        stacks[0] << 24 | stacks[1] << 12 | stacks[2]
    }

    /// An order of the draft's columns that gives [`Ties::least_row`].
    #[inline(always)]
    pub fn least_order<I: InstructionSet>(&self, draft: &Draft, line: &LineGivens) -> [u8; 16] {
        let sorted = self.sorted_stacks(draft.show::<I>(line));
        let mut stacks = [sorted[0] << 2, sorted[1] << 2 | 1, sorted[2] << 2 | 2];
        sort_leading(&mut stacks, self.stacks);
        let mut order = 0;
        for (place, stack) in stacks.into_iter().enumerate() {
            let columns = u32::from_le_bytes(ORDERS[stack as usize >> 2 & 7]);
            order |= u128::from(columns + 0x03_03_03 * (stack as u32 & 3)) << (24 * place);
        }
        I::look_up(draft.columns, order.to_le_bytes())
    }

    /// The entries of [`SORTED`] for the three stacks of a row.
    #[inline(always)]
    fn sorted_stacks(&self, labels: LineGivens) -> [PackedRow; 3] {
        let labels = u128::from_le_bytes(labels);
        let sorted = |stack: usize| {
            let bytes = (labels >> (24 * stack)) as u32 & 0xff_ff_ff;
            // The product has the three bytes as its top three hexadecimal digits.
            PackedRow::from(self.tables[stack][bytes.wrapping_mul(0x1001_0010) as usize >> 20])
        };
        [sorted(0), sorted(1), sorted(2)]
    }

    /// Adds the other orders in which `drafts` show `row`. Tied columns that get new digits give the
    /// same row either way round, but with different labels, so a later row must decide.
    #[inline(always)]
    pub fn branch(&self, row: PackedRow, drafts: &mut Vec<Draft>) {
        let new = new_digits(row);
        let pairs = new & new >> 4 & self.columns;
        for column in columns_in(pairs) {
            let follows_a_pair = pairs >> (4 * (9 - column)) & 1 != 0;
            add_swaps(drafts, column, 1, 1 + usize::from(follows_a_pair));
        }
        let stack = |stack: usize| row >> (24 - 12 * stack) & 0xfff;
        for place in 1..self.stacks + 1 {
            if stack(place) != 0 && stack(place) == stack(place - 1) {
                let equals = if stack(place) == stack(0) { place } else { 1 };
                add_swaps(drafts, 3 * place, 3, equals);
            }
        }
    }

    /// Keeps the ties that `row` leaves blank.
    #[inline(always)]
    pub fn refine(&mut self, row: PackedRow) {
        self.columns &= !(row | row >> 1 | row >> 2 | row >> 3);
        for stack in 0..3 {
            self.tables[stack] = &SORTED[self.in_stack(stack)];
        }
        self.stacks = self.is_tied(5) + self.is_tied(8);
    }

    #[inline(always)]
    fn in_stack(&self, stack: usize) -> usize {
        self.is_tied(3 * stack + 1) + self.is_tied(3 * stack + 2)
    }

    /// 1 if `column` is tied with the one on its left, or else 0.
    #[inline(always)]
    fn is_tied(&self, column: usize) -> usize {
        (self.columns >> (32 - 4 * column) & 1) as usize
    }
}

/// Adds copies of each draft in which the `width` columns from `column` on have changed places with
/// each of the `equals` such blocks before them.
#[inline(always)]
fn add_swaps(drafts: &mut Vec<Draft>, column: usize, width: usize, equals: usize) {
    for index in 0..drafts.len() {
        for back in 1..equals + 1 {
            let mut draft = drafts[index];
            for column in column..column + width {
                draft.columns.swap(column, column - back * width);
            }
            drafts.push(draft);
        }
    }
}

/// Sorts the first `ties + 1` values.
#[inline(always)]
fn sort_leading(values: &mut [PackedRow; 3], ties: usize) {
    let mut sort_pair = |first: usize| {
        let (a, b) = (values[first], values[first + 1]);
        values[first] = a.min(b);
        values[first + 1] = a.max(b);
    };
    if ties > 0 {
        sort_pair(0);
    }
    if ties > 1 {
        sort_pair(1);
        sort_pair(0);
    }
}

/// The six orders of three columns, with padding. The first `n!` move only the first `n` columns.
const ORDERS: [[u8; 4]; 8] = [
    [0, 1, 2, 0],
    [1, 0, 2, 0],
    [0, 2, 1, 0],
    [1, 2, 0, 0],
    [2, 0, 1, 0],
    [2, 1, 0, 0],
    [0; 4],
    [0; 4],
];

/// For a stack's number of ties and its three labels: the labels with the tied ones sorted, and as
/// a fourth hexadecimal digit, which of the [`ORDERS`] does that.
static SORTED: [[u16; 0x1000]; 3] = {
    let mut table = [[u16::MAX; 0x1000]; 3];
    let mut index = 0;
    while index < 3 * 0x1000 {
        let (ties, stack) = (index >> 12, index & 0xfff);
        let labels = [stack >> 8, stack >> 4 & 15, stack & 15];
        let mut order = 0;
        while order < [1, 2, 6][ties] {
            let [a, b, c, _] = ORDERS[order];
            let sorted = labels[a as usize] << 8 | labels[b as usize] << 4 | labels[c as usize];
            let entry = (sorted << 4 | order) as u16;
            if entry < table[ties][stack] {
                table[ties][stack] = entry;
            }
            order += 1;
        }
        index += 1;
    }
    table
};
