//! A box's digits by row or by column, and the ways that three boxes in a line agree.

use std::array::from_fn;

use crate::board::{Cell, DigitSet};
use crate::solver::Node;

/// Finding the options of a band or stack may try this many pairs of partitions.
const MOST_PAIRS: usize = 500_000;

/// The candidates of a box, by row and then by column.
pub type BoxMarks = [[DigitSet; 3]; 3];

pub fn box_marks(board: &Node, band: usize, stack: usize) -> BoxMarks {
    let cell = |row, column| Cell::from_index(9 * (3 * band + row) + 3 * stack + column);
    from_fn(|row| from_fn(|column| board.digits(cell(row, column))))
}

pub fn transposed(marks: BoxMarks) -> BoxMarks {
    from_fn(|column| marks.map(|row| row[column]))
}

/// The three digits in each of a box's rows, or in each of its columns: nine bits for each.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Default)]
pub struct Partition(u32);

impl Partition {
    /// The partitions into rows that each row's candidates allow, in ascending order.
    pub fn all_fitting(marks: &BoxMarks) -> Vec<Partition> {
        let [first, second, third] = marks.map(triples_fitting);
        let listed = |fits: [bool; 512]| (0..512).filter(move |&triple| fits[triple as usize]);
        let seconds: Vec<u32> = listed(second).collect();
        let mut partitions = Vec::new();
        for first in listed(first) {
            for &second in &seconds {
                let rest = 0o777 & !(first | second);
                if third[rest as usize] {
                    partitions.push(Partition(first << 18 | second << 9 | rest));
                }
            }
        }
        partitions
    }

    /// The digits of each row or column, as bits.
    pub fn triples(self) -> [u32; 3] {
        [18, 9, 0].map(|shift| self.0 >> shift & 0o777)
    }

    /// The partition of the third box that gives every row or column all nine digits, if these two
    /// share none.
    #[inline]
    pub fn third(self, other: Partition) -> Option<Partition> {
        (self.0 & other.0 == 0).then_some(Partition(0o777_777_777 ^ self.0 ^ other.0))
    }
}

/// For each set of digits, whether three cells with these candidates can hold just that set.
fn triples_fitting([first, second, third]: [DigitSet; 3]) -> [bool; 512] {
    let mut fits = [false; 512];
    for one in first.iter().map(DigitSet::from) {
        for two in (second - one).iter().map(|digit| one | digit.into()) {
            for digit in third - two {
                fits[usize::from((two | digit.into()).bits())] = true;
            }
        }
    }
    fits
}

/// The options of a band's rows or a stack's columns: a partition for each of its three boxes.
pub struct Options {
    /// The partitions that some option gives each box, in ascending order.
    pub partitions: [Vec<Partition>; 3],
    /// Each option's places in those lists, in ascending order.
    pub options: Vec<[u16; 3]>,
}

impl Options {
    /// Whether [`Options::among`] these partitions is quick.
    pub fn are_few(fitting: &[Vec<Partition>; 3]) -> bool {
        let mut lengths = fitting.each_ref().map(Vec::len);
        lengths.sort_unstable();
        lengths[0] * lengths[1] <= MOST_PAIRS
    }

    /// The options among each box's `fitting` partitions, which are in ascending order.
    pub fn among(fitting: &[Vec<Partition>; 3]) -> Options {
        // Two boxes decide the third, so the longest list is only searched.
        let mut boxes = [0, 1, 2];
        boxes.sort_by_key(|&index| fitting[index].len());
        let mut options = Vec::new();
        for (first, &one) in fitting[boxes[0]].iter().enumerate() {
            for (second, &other) in fitting[boxes[1]].iter().enumerate() {
                if let Some(rest) = one.third(other)
                    && let Ok(third) = fitting[boxes[2]].binary_search(&rest)
                {
                    let mut option = [0; 3];
                    for (index, place) in boxes.into_iter().zip([first, second, third]) {
                        option[index] = place as u16;
                    }
                    options.push(option);
                }
            }
        }
        let partitions = from_fn(|index| keep_used(&fitting[index], &mut options, index));
        options.sort_unstable();
        Options { partitions, options }
    }
}

/// The partitions that `options` give the box with this `index`. Renumbers the options to match.
fn keep_used(fitting: &[Partition], options: &mut [[u16; 3]], index: usize) -> Vec<Partition> {
    let mut is_used = vec![false; fitting.len()];
    for option in &*options {
        is_used[usize::from(option[index])] = true;
    }
    let (mut used, mut places) = (Vec::new(), Vec::new());
    for (&partition, is_used) in fitting.iter().zip(is_used) {
        places.push(used.len() as u16);
        used.extend(is_used.then_some(partition));
    }
    for option in options {
        option[index] = places[usize::from(option[index])];
    }
    used
}
