//! The fillings of the top band, once its first row is chosen.
//!
//! Three boxes then make a band if their second rows share no digit. A partition into columns
//! leaves a box at most eight fillings, since each column's other two digits go either way round.

use std::ops::Range;

use super::fits::BoxMarks;
use super::partition::{Partition, Triple, crossing, digits};
use super::text::{box_key, triad_text};

/// A set of digits for each cell of a box, in nine bits each.
#[derive(Clone, Copy)]
struct BoxCandidates(u128);

impl BoxCandidates {
    /// The marks are by row.
    fn new(marks: BoxMarks) -> BoxCandidates {
        let cells = marks.as_flattened().iter();
        BoxCandidates(cells.fold(0, |bits, &digits| bits << 9 | u128::from(digits)))
    }

    /// Those of a filling, from the indices of its digits.
    fn of_digits(digits: [[usize; 3]; 3]) -> BoxCandidates {
        BoxCandidates::new(digits.map(|row| row.map(|digit| 1 << digit)))
    }

    #[inline]
    fn is_within(self, other: BoxCandidates) -> bool {
        self.0 & !other.0 == 0
    }
}

/// A filling of a top box.
#[derive(Clone, Copy)]
pub struct TopBox {
    candidates: BoxCandidates,
    pub key: u64,
    /// Each row's three digits in ASCII.
    pub rows: [u32; 3],
    pub second_row: Triple,
    second_digits: [u8; 3],
    /// Its partition into columns, as a place in the stack's list.
    pub columns: u16,
}

/// The fillings that have one partition into columns.
#[derive(Clone)]
pub struct SameColumns {
    pub columns: u16,
    fillings: Range<u16>,
    /// For each digit, those of the fillings whose second row has it, as bits.
    with_digit: [u8; 16],
    all: u8,
}

impl SameColumns {
    /// Those of the fillings whose second row shares no digit with that of `other`, as bits.
    #[inline(always)]
    fn apart_from(&self, other: &TopBox) -> u8 {
        let with = |place: usize| self.with_digit[usize::from(other.second_digits[place] % 16)];
        self.all & !(with(0) | with(1) | with(2))
    }
}

/// Fillings of a top box that share their first row, by their partition into columns.
#[derive(Clone, Default)]
pub struct TopBoxes {
    pub fillings: Vec<TopBox>,
    pub groups: Vec<SameColumns>,
}

impl TopBoxes {
    /// Those that have one of these `partitions`, within `marks` whose first row is decided.
    pub(super) fn new(marks: BoxMarks, stack: usize, partitions: &[Partition]) -> TopBoxes {
        let (first_row, allowed) = (marks[0], BoxCandidates::new(marks));
        let mut tops = TopBoxes::default();
        for (columns, &by_columns) in (0..).zip(partitions) {
            let triples = by_columns.triples();
            if (0..3).any(|column| triples[column] & first_row[column] == 0) {
                continue;
            }
            let pairs = [0, 1, 2].map(|column| digits(triples[column] ^ first_row[column]));
            for turns in 0..8 {
                let second_row = (0..3).map(|column| 1 << pairs[column][turns >> column & 1]).sum();
                let by_rows = Partition::starting(first_row.iter().sum(), second_row);
                let digits = crossing(by_rows, by_columns);
                let (candidates, rows) = (BoxCandidates::of_digits(digits), digits.map(triad_text));
                if candidates.is_within(allowed) {
                    let (key, second_digits) = (box_key(rows, stack), digits[1].map(|d| d as u8));
                    tops.push(TopBox { candidates, key, rows, second_row, second_digits, columns });
                }
            }
        }
        tops
    }

    /// Becomes those of `all` that are within `marks`.
    pub fn narrow_from(&mut self, all: &TopBoxes, marks: BoxMarks) {
        let allowed = BoxCandidates::new(marks);
        self.fillings.clear();
        self.groups.clear();
        for &top in all.fillings.iter().filter(|top| top.candidates.is_within(allowed)) {
            self.push(top);
        }
    }

    #[inline(always)]
    fn push(&mut self, top: TopBox) {
        let place = self.fillings.len() as u16;
        self.fillings.push(top);
        if self.groups.last().is_none_or(|group| group.columns != top.columns) {
            let fillings = place..place;
            self.groups.push(SameColumns {
                columns: top.columns,
                fillings,
                with_digit: [0; 16],
                all: 0,
            });
        }
        let Some(group) = self.groups.last_mut() else { return };
        let bit = group.all + 1;
        group.all |= bit;
        for digit in top.second_digits {
            group.with_digit[usize::from(digit % 16)] |= bit;
        }
        group.fillings.end += 1;
    }
}

/// Visits the top bands that take one group of each box.
#[inline(always)]
pub fn for_each_top(
    boxes: [&TopBoxes; 3],
    groups: [usize; 3],
    mut visit: impl FnMut([&TopBox; 3]),
) {
    let group = |index: usize| &boxes[index].groups[groups[index]];
    let fillings = |index: usize| {
        let Range { start, end } = group(index).fillings;
        &boxes[index].fillings[start.into()..end.into()]
    };
    let (firsts, seconds, thirds) = (fillings(0), fillings(1), fillings(2));
    // One loop over all the pairs that fit is mispredicted less than a loop within a loop.
    let mut pairs = 0;
    let mut thirds_apart = [[0; 8]; 2];
    for (place, first) in firsts.iter().enumerate() {
        thirds_apart[0][place % 8] = group(2).apart_from(first);
        pairs |= u64::from(group(1).apart_from(first)) << (8 * place);
    }
    for (apart, second) in thirds_apart[1].iter_mut().zip(seconds) {
        *apart = group(2).apart_from(second);
    }
    let (mut bands, mut found) = ([[0; 3]; 65], 0);
    while pairs != 0 {
        let (first, second) = (pairs.trailing_zeros() as u8 / 8, pairs.trailing_zeros() as u8 % 8);
        let third = thirds_apart[0][usize::from(first)] & thirds_apart[1][usize::from(second)];
        bands[found] = [first, second, third.trailing_zeros() as u8];
        found += usize::from(third != 0);
        pairs &= pairs - 1;
    }
    for &[first, second, third] in &bands[..found] {
        visit([
            &firsts[usize::from(first)],
            &seconds[usize::from(second)],
            &thirds[usize::from(third)],
        ]);
    }
}
