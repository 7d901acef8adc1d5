//! The fillings of a band in any term.
//!
//! A filling is an option for the band's rows that meets the term's columns in all three boxes.
//! The options that meet them in the first two boxes are tabulated, and the few that are left are
//! tried against the third.

use std::ops::RangeInclusive;
use std::sync::OnceLock;

use super::boxes::BoxTable;
use super::options::NONE;
use super::text::BandText;

/// A filling of a band, as the number of a filling for each of its boxes.
pub type Filling = [u16; 3];

pub struct BandTable {
    boxes: [BoxTable; 3],
    /// The options for the rows, in ascending order.
    options: Vec<[u16; 3]>,
    /// For each partition of the third box into rows, the options of its stack that meet it.
    met_by_rows: Vec<u64>,
    /// The length of a set of those options, in words.
    words: usize,
    /// For each partition of the first box into columns. Whichever thread first needs one builds
    /// it.
    slices: Vec<OnceLock<PartialFillings>>,
}

/// A *slice* of the table: for one partition of the first box into columns, and each of the second.
#[derive(Default)]
pub struct PartialFillings {
    starts: Vec<u32>,
    partials: Vec<Partial>,
    live: Vec<u64>,
    words: usize,
}

/// Fillings of the first two boxes, and the partition into rows that they leave the third.
#[derive(Clone, Copy, Default)]
pub struct Partial {
    first: u16,
    second: u16,
    third_rows: u16,
}

impl PartialFillings {
    /// The options of the third stack with which the band has a filling, as bits.
    #[inline]
    pub fn live(&self, second: u16) -> &[u64] {
        &self.live[usize::from(second) * self.words..][..self.words]
    }

    #[inline]
    pub fn partials(&self, second: u16) -> &[Partial] {
        let second = usize::from(second);
        &self.partials[self.starts[second] as usize..self.starts[second + 1] as usize]
    }
}

impl BandTable {
    /// `third_columns` gives the third box's columns in each option of its stack.
    pub fn new(boxes: [BoxTable; 3], options: Vec<[u16; 3]>, third_columns: &[u16]) -> BandTable {
        let words = third_columns.len().div_ceil(64).max(1);
        let third = &boxes[2];
        let mut met_by_rows = vec![0; third.row_partitions * words];
        for (option, &columns) in third_columns.iter().enumerate() {
            for &rows in &third.rows[third.with_columns(columns)] {
                met_by_rows[usize::from(rows) * words + option / 64] |= 1 << (option % 64);
            }
        }
        let slices = (0..boxes[0].column_partitions()).map(|_| OnceLock::new()).collect();
        BandTable { boxes, options, met_by_rows, words, slices }
    }

    /// The mean number of fillings in a term, if the boxes' partitions were independent.
    pub fn mean_fillings(&self) -> f64 {
        let share = |fillings: &BoxTable| {
            let pairs = fillings.column_partitions() * fillings.row_partitions;
            fillings.rows.len() as f64 / pairs.max(1) as f64
        };
        self.options.len() as f64 * self.boxes.iter().map(share).product::<f64>()
    }

    #[inline(always)]
    pub fn slice(&self, first: u16) -> &PartialFillings {
        self.slices[usize::from(first)].get_or_init(|| self.build_slice(first))
    }

    fn build_slice(&self, columns: u16) -> PartialFillings {
        let firsts = self.boxes[0].numbers_by_rows(columns);
        let options = self.options.iter().map(|&[a, b, c]| (firsts[usize::from(a)], b, c));
        let options: Vec<_> = options.filter(|&(first, ..)| first != NONE).collect();
        let mut slice =
            PartialFillings { starts: vec![0], words: self.words, ..PartialFillings::default() };
        slice.live.resize(self.boxes[1].column_partitions() * self.words, 0);
        let mut partials = vec![Partial::default(); options.len()];
        for (columns, live) in (0..).zip(slice.live.chunks_exact_mut(self.words)) {
            let seconds = self.boxes[1].numbers_by_rows(columns);
            let mut kept = 0;
            for &(first, second_rows, third_rows) in &options {
                let second = seconds[usize::from(second_rows)];
                partials[kept] = Partial { first, second, third_rows };
                kept += usize::from(second != NONE);
            }
            for partial in &partials[..kept] {
                let met = &self.met_by_rows[usize::from(partial.third_rows) * self.words..];
                for (live, met) in live.iter_mut().zip(met) {
                    *live |= met;
                }
            }
            slice.partials.extend_from_slice(&partials[..kept]);
            slice.starts.push(slice.partials.len() as u32);
        }
        slice.partials.shrink_to_fit();
        slice
    }

    /// The fillings that complete `partials` when the third box has these columns.
    #[inline(always)]
    pub fn fillings<'a>(
        &self,
        partials: &[Partial],
        third_columns: u16,
        buffer: &'a mut Vec<Filling>,
    ) -> &'a mut [Filling] {
        if buffer.len() < partials.len() {
            buffer.resize(partials.len(), [NONE; 3]);
        }
        let buffer = &mut buffer[..partials.len()];
        let thirds = self.boxes[2].numbers_by_rows(third_columns);
        // Which partials fit cannot be predicted, so each is written, and kept without a branch.
        let mut kept = 0;
        for partial in partials {
            let third = thirds[usize::from(partial.third_rows)];
            buffer[kept] = [partial.first, partial.second, third];
            kept += usize::from(third != NONE);
        }
        &mut buffer[..kept]
    }

    /// The fillings that have these partitions into columns.
    #[inline(always)]
    pub fn in_term<'a>(
        &self,
        columns: [u16; 3],
        buffer: &'a mut Vec<Filling>,
    ) -> &'a mut [Filling] {
        self.fillings(self.slice(columns[0]).partials(columns[1]), columns[2], buffer)
    }

    #[inline(always)]
    pub fn text(&self, filling: Filling) -> BandText {
        let part = |index: usize| &self.boxes[index].texts[usize::from(filling[index])];
        BandText::joined(part(0), part(1), part(2))
    }

    /// Moves to the front the fillings whose [order](BandText::order) is among `orders`, and
    /// returns them.
    pub fn keep_among<'a>(
        &self,
        fillings: &'a mut [Filling],
        orders: &RangeInclusive<[u128; 2]>,
    ) -> &'a mut [Filling] {
        let mut kept = 0;
        for place in 0..fillings.len() {
            fillings[kept] = fillings[place];
            kept += usize::from(orders.contains(&self.text(fillings[place]).order()));
        }
        &mut fillings[..kept]
    }

    /// See [`box_key`](super::text::box_key).
    #[inline(always)]
    pub fn key(&self, filling: Filling) -> u64 {
        let part = |index: usize| self.boxes[index].keys[usize::from(filling[index])];
        part(0) | part(1) | part(2)
    }
}
