//! The inner loop: the last stack's options, for 32 choices of the first two stacks at once.
//!
//! A choice for the first two stacks picks a row of the middle band's table and a row of the
//! bottom band's. An option of the last stack picks an entry from each row, and the two are
//! multiplied. The kernel stands 32 such rows side by side, so that one vector holds the same
//! entry of them all:
//!
//! ```text
//! byte    0  1  2  3 | 4  5  6  7 | ... | 28 29 30 31      one choice each
//! sum       lane 0   |   lane 1   | ... |    lane 7        32 bits each
//! ```
//!
//! One instruction then multiplies 32 pairs and adds each four into their lane. Such a *sheet* of
//! 32 choices takes 18 KB for givens, and must stay in the first-level cache. Where that holds
//! 48 KB, a step takes two sheets in one 64-byte vector. With 32 KB, doing so is slower.

#[cfg(target_arch = "x86_64")]
mod x86;

use super::boxes::Class;
use crate::vector::{Cpu, Tier};

/// Table entries reach the kernel below 2^7, so that they are bytes with or without a sign.
pub const ENTRY_BITS: u32 = 7;
pub const LANES: usize = 8;
/// How many choices a lane takes in one step.
pub const DEPTH: usize = 4;
/// How many choices a lane may take in all.
pub const LANE_CAPACITY: usize = 256;
/// How many top classes are summed side by side, to hide the multiplier's latency.
const ABREAST: usize = 4;

/// How much of a 48 KB cache the columns may take.
const CACHED_BYTES: usize = 40 << 10;

/// A top class is at most the six orders of one partition, each with 56 options.
const MOST_OPTIONS: usize = 6 * 56;

// A lane's sum for a top class has one product for each of its choices and each option.
const _: () =
    assert!(((LANE_CAPACITY * MOST_OPTIONS) as u64) << (2 * ENTRY_BITS) <= i32::MAX as u64);

/// A row of the middle band's table and a row of the bottom band's.
pub type Choice<'a> = [&'a [u8]; 2];

/// One sum for each lane.
pub type Sums = [u32; LANES];

/// The same entry of 32 rows.
#[derive(Clone, Copy)]
#[repr(C, align(32))]
struct Column([u8; LANES * DEPTH]);

/// Offsets count in words of this many bytes, which an x86 address scales for free.
const WORD: usize = 8;

type Offsets = [u16; 2];

/// The last stack's options, laid out for the kernel.
pub struct Kernel {
    cpu: Cpu,
    /// The length of the rows of each table: multiples of 16.
    widths: [usize; 2],
    /// How many sheets of 32 choices a step takes. Their columns alternate.
    sheets: usize,
    /// For each [`ABREAST`] top classes, the most options that one of them has.
    lengths: Vec<usize>,
    /// Those options in turn. Each is the offsets of its two columns, the middle band's
    /// first. Every offset is that of a column in `0..=width`; the last is all zero, and
    /// fills out the shorter lists.
    offsets: Vec<[Offsets; ABREAST]>,
}

impl Kernel {
    /// `options` gives the classes of the middle and bottom boxes under each top class.
    pub fn new(cpu: Cpu, widths: [usize; 2], options: &[Vec<[Class; 2]>]) -> Kernel {
        let both_sheets = 2 * (widths[0] + widths[1]) * size_of::<Column>();
        let sheets = if cpu.has_wide_vnni() && both_sheets <= CACHED_BYTES { 2 } else { 1 };
        let words = sheets * size_of::<Column>() / WORD;
        assert!(widths.iter().all(|width| width % 16 == 0 && width * words < 1 << 16));
        let pack = |columns: [usize; 2]| {
            assert!(columns[0] <= widths[0] && columns[1] <= widths[1]);
            columns.map(|column| (column * words) as u16)
        };
        let (mut lengths, mut offsets) = (Vec::new(), Vec::new());
        for abreast in options.chunks(ABREAST) {
            let length = abreast.iter().map(Vec::len).max().unwrap_or(0);
            assert!(length <= MOST_OPTIONS);
            lengths.push(length);
            offsets.extend((0..length).map(|i| {
                std::array::from_fn(|top| {
                    let option = abreast.get(top).and_then(|options| options.get(i));
                    pack(option.map_or(widths, |classes| classes.map(usize::from)))
                })
            }));
        }
        Kernel { cpu, widths, sheets, lengths, offsets }
    }

    /// For each top class of the last stack, each lane's sum over its choices and over that
    /// class's options.
    pub fn run(&self, lanes: &[&[Choice<'_>]]) -> Vec<Sums> {
        assert!(lanes.len() <= LANES && lanes.iter().all(|lane| lane.len() <= LANE_CAPACITY));
        let mut sums = vec![[0; LANES]; self.lengths.len() * ABREAST];
        let mut room = self.widths.map(|width| vec![Column([0; _]); (width + 2) * self.sheets]);
        let mut columns = room.each_mut().map(|room| {
            // No vector should straddle two cache lines.
            let start = room.as_ptr().addr() / size_of::<Column>() % self.sheets;
            &mut room[start..]
        });
        let zeros = vec![0; self.widths[0].max(self.widths[1])];
        let longest = lanes.iter().map(|lane| lane.len()).max().unwrap_or(0);
        let mut stages = vec![[[&zeros[..]; _]; 2]; 2 * self.sheets];
        let (mut sheets, mut next) = stages.split_at_mut(self.sheets);
        let stride = self.sheets * DEPTH;
        deal(lanes, 0, &zeros, sheets);
        for step in 1..=longest.div_ceil(stride) {
            deal(lanes, step * stride, &zeros, next);
            match self.cpu.tier() {
                Tier::Portable => self.step(&sheets[0], &mut columns, &mut sums),
                #[cfg(target_arch = "x86_64")]
                Tier::Avx2 | Tier::Avx512 => {
                    x86::Step { kernel: self, sheets, next }.run(&mut columns, &mut sums);
                }
            }
            std::mem::swap(&mut sheets, &mut next);
        }
        sums
    }

    fn step(&self, rows: &Sheet<'_>, columns: &mut [&mut [Column]; 2], sums: &mut [Sums]) {
        for band in 0..2 {
            for (place, row) in rows[band].iter().enumerate() {
                let entries = columns[band].iter_mut().zip(&row[..self.widths[band]]);
                entries.for_each(|(column, &entry)| column.0[place] = entry);
            }
        }
        for (sums, options) in sums.chunks_mut(ABREAST).zip(self.groups()) {
            for (top, sums) in sums.iter_mut().enumerate() {
                let mut products = [0u32; LANES * DEPTH];
                for offsets in options {
                    let offsets = offsets[top];
                    let [middle, bottom] = [0, 1]
                        .map(|i| &columns[i][offsets[i] as usize * WORD / size_of::<Column>()].0);
                    for place in 0..LANES * DEPTH {
                        products[place] += u32::from(middle[place]) * u32::from(bottom[place]);
                    }
                }
                for (sum, products) in sums.iter_mut().zip(products.chunks(DEPTH)) {
                    *sum += products.iter().sum::<u32>();
                }
            }
        }
    }

    /// The options of each [`ABREAST`] top classes.
    #[inline(always)]
    fn groups(&self) -> impl Iterator<Item = &[[Offsets; ABREAST]]> {
        let mut rest = &self.offsets[..];
        self.lengths.iter().filter_map(move |&length| rest.split_off(..length))
    }
}

/// The rows of one table for 32 choices.
type Rows<'a> = [&'a [u8]; LANES * DEPTH];

/// The rows of both tables for 32 choices.
type Sheet<'a> = [Rows<'a>; 2];

/// Sets out each lane's next few choices from `start`, and zeros where it has run out.
fn deal<'a>(lanes: &[&[Choice<'a>]], start: usize, zeros: &'a [u8], sheets: &mut [Sheet<'a>]) {
    for (sheet, start) in sheets.iter_mut().zip((start..).step_by(DEPTH)) {
        let [middle, bottom] = sheet.each_mut().map(|rows| rows.as_chunks_mut::<DEPTH>().0);
        for ((choices, middle), bottom) in lanes.iter().zip(middle).zip(bottom) {
            for depth in 0..DEPTH {
                [middle[depth], bottom[depth]] = *choices.get(start + depth).unwrap_or(&[zeros; 2]);
            }
        }
    }
}
