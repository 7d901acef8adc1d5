//! The inner loop: the last stack's options, for 32 choices of the first two stacks at once.
//!
//! A choice for the first two stacks picks a row of the middle band's table and a row of the
//! bottom band's. An option of the last stack picks an entry from each row, and the two are
//! multiplied. The kernel stands 32 such rows side by side, so that one *column* holds the same
//! entry of them all:
//!
//! ```text
//! byte    0  1  2  3 | 4  5  6  7 | ... | 28 29 30 31      one choice each
//! sum       lane 0   |   lane 1   | ... |    lane 7        32 bits each
//! ```
//!
//! A few instructions then multiply 32 pairs and add each four into their lane. Such a *tile* of
//! 32 choices takes 18 KB for givens, and must stay in the first-level cache. Where that holds
//! 48 KB, a step takes two tiles in one 64-byte vector. With 32 KB, doing so is slower.

use std::array::from_fn;
use std::cell::RefCell;

use super::classes::Class;
use crate::vector::{Column, Cpu, DEPTH, LANES, Multiplication, Products, Rows, Sums, read_scalar};

/// Table entries reach the kernel below 2^7, so that they are bytes with or without a sign.
pub const ENTRY_BITS: u32 = 7;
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
pub type RowPair<'a> = [&'a [u8]; 2];

/// The rows of both tables for 32 choices.
type Tile<'a> = [Rows<'a>; 2];

/// Where a column starts, in steps of [`OFFSET_BYTES`], which an x86 address scales for free.
type Offset = u16;
const OFFSET_BYTES: usize = 2;

/// So many columns lie within reach of an offset.
const REACH: usize = (OFFSET_BYTES << Offset::BITS) / size_of::<Column>();

/// Two columns of zeros, then the middle band's columns, then the bottom band's. With two tiles,
/// their columns alternate. Any offset is within the buffer, so reading needs no bounds check.
#[repr(align(64))]
struct Columns([Column; REACH + 2]);

const ZERO_COLUMNS: usize = 2;

thread_local! {
    static COLUMNS: RefCell<Box<Columns>> = RefCell::new(Box::new(Columns([[0; _]; _])));
}

/// The last stack's options, laid out for multiplying.
pub struct Multiplier {
    cpu: Cpu,
    /// The length of the rows of each table: multiples of 16.
    widths: [usize; 2],
    /// The first column of each table.
    starts: [usize; 2],
    /// How many tiles a step takes.
    tiles: usize,
    /// For each [`ABREAST`] top classes, the most options that one of them has.
    lengths: Vec<usize>,
    /// Those options in turn, each as its two columns. Zeros fill out the shorter lists.
    offsets: Vec<[[Offset; 2]; ABREAST]>,
    /// The row of a lane that has run out of choices.
    zeros: Vec<u8>,
}

impl Multiplier {
    /// `options` gives the classes of the middle and bottom boxes under each top class.
    pub fn new(cpu: Cpu, widths: [usize; 2], options: &[Vec<[Class; 2]>]) -> Multiplier {
        let two_fit = 2 * (widths[0] + widths[1]) * size_of::<Column>() <= CACHED_BYTES;
        let tiles = if cpu.has_double_products() && two_fit { 2 } else { 1 };
        let starts = [ZERO_COLUMNS, ZERO_COLUMNS + widths[0] * tiles];
        assert!(widths.iter().all(|width| width % 16 == 0));
        assert!(starts[1] + widths[1] * tiles <= REACH);
        let offsets_of = |classes: &[Class; 2]| {
            let column = |band: usize| starts[band] + usize::from(classes[band]) * tiles;
            from_fn(|band| (column(band) * size_of::<Column>() / OFFSET_BYTES) as Offset)
        };
        let mut lengths = Vec::new();
        let mut offsets = Vec::new();
        for abreast in options.chunks(ABREAST) {
            let length = abreast.iter().map(Vec::len).max().unwrap_or(0);
            assert!(length <= MOST_OPTIONS);
            lengths.push(length);
            offsets.extend((0..length).map(|i| {
                let option = |top: usize| abreast.get(top)?.get(i);
                from_fn(|top| option(top).map_or([0; 2], offsets_of))
            }));
        }
        let zeros = vec![0; widths[0].max(widths[1])];
        Multiplier { cpu, widths, starts, tiles, lengths, offsets, zeros }
    }

    /// For each top class of the last stack, each lane's sum over its choices and over that
    /// class's options.
    pub fn run(&self, lanes: &[&[RowPair<'_>]]) -> Vec<Sums> {
        assert!(lanes.len() <= LANES && lanes.iter().all(|lane| lane.len() <= LANE_CAPACITY));
        let mut sums = vec![[Sums::default(); ABREAST]; self.lengths.len()];
        COLUMNS.with_borrow_mut(|columns| {
            self.cpu.multiply(Multiplying { multiplier: self, lanes, columns, sums: &mut sums });
        });
        sums.into_flattened()
    }
}

struct Multiplying<'a> {
    multiplier: &'a Multiplier,
    lanes: &'a [&'a [RowPair<'a>]],
    columns: &'a mut Columns,
    sums: &'a mut [[Sums; ABREAST]],
}

impl Multiplication for Multiplying<'_> {
    fn is_double(&self) -> bool {
        self.multiplier.tiles == 2
    }

    #[inline(always)]
    fn run<P: Products>(mut self) {
        assert!(P::COLUMNS == self.multiplier.tiles);
        let zeros = &self.multiplier.zeros[..];
        let mut both_steps = [[[zeros; _]; 2]; 4];
        let (mut tiles, mut next) = both_steps[..2 * P::COLUMNS].split_at_mut(P::COLUMNS);
        let stride = P::COLUMNS * DEPTH;
        let longest = self.lanes.iter().map(|lane| lane.len()).max().unwrap_or(0);
        fill_tiles(tiles, self.lanes, 0, zeros);
        for step in 1..=longest.div_ceil(stride) {
            fill_tiles(next, self.lanes, step * stride, zeros);
            self.transpose::<P>(tiles);
            self.add_products::<P>(next);
            std::mem::swap(&mut tiles, &mut next);
        }
    }
}

impl Multiplying<'_> {
    #[inline(always)]
    fn transpose<P: Products>(&mut self, tiles: &[Tile<'_>]) {
        let Multiplier { starts, widths, .. } = self.multiplier;
        for band in 0..2 {
            for (index, tile) in tiles.iter().enumerate() {
                let columns = &mut self.columns.0[starts[band] + index..];
                P::transpose(&tile[band], &mut columns[..widths[band] * P::COLUMNS]);
            }
        }
    }

    /// Runs every option over the columns, and meanwhile fetches the rows of the `next` step.
    #[inline(always)]
    fn add_products<P: Products>(&mut self, next: &[Tile<'_>]) {
        let bytes = self.columns.0.as_flattened();
        let mut upcoming = next.as_flattened().as_flattened().chunks(P::COLUMNS);
        let mut rest = &self.multiplier.offsets[..];
        for (sums, &length) in self.sums.iter_mut().zip(&self.multiplier.lengths) {
            for row in upcoming.next().unwrap_or_default() {
                P::prefetch(row);
            }
            let mut running = [P::from_sums(Sums::default()); ABREAST];
            for (running, sums) in running.iter_mut().zip(&*sums) {
                *running = P::from_sums(*sums);
            }
            for abreast in rest.split_off(..length).unwrap_or_default() {
                for (running, [left, right]) in running.iter_mut().zip(abreast) {
                    *running =
                        running.multiply_add(factor::<P>(bytes, left), factor::<P>(bytes, right));
                }
            }
            for (sums, running) in sums.iter_mut().zip(running) {
                *sums = running.to_sums();
            }
        }
    }
}

/// The columns that start at `offset`, as many as `P` multiplies at once.
#[inline(always)]
fn factor<'a, P: Products>(columns: &'a [u8], offset: &Offset) -> &'a [u8] {
    let start = usize::from(read_scalar(offset)) * OFFSET_BYTES;
    &columns[start..][..P::COLUMNS * size_of::<Column>()]
}

/// Sets out each lane's next few choices from `start`, and zeros where it has run out.
fn fill_tiles<'a>(tiles: &mut [Tile<'a>], lanes: &[&[RowPair<'a>]], start: usize, zeros: &'a [u8]) {
    for (tile, start) in tiles.iter_mut().zip((start..).step_by(DEPTH)) {
        let [middle, bottom] = tile.each_mut().map(|rows| rows.as_chunks_mut::<DEPTH>().0);
        for ((choices, middle), bottom) in lanes.iter().zip(middle).zip(bottom) {
            for depth in 0..DEPTH {
                [middle[depth], bottom[depth]] = *choices.get(start + depth).unwrap_or(&[zeros; 2]);
            }
        }
    }
}
