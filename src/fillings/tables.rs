//! The tables of one board.

use std::array::from_fn;
use std::ops::Range;
use std::sync::OnceLock;

use super::band::{BandTable, Partial};
use super::boxes::BoxTable;
use super::fits::{BoxMarks, Fits};
use super::options::Options;
use super::partition::Partition;
use super::picks::{Places, places_of};
use super::tops::TopBoxes;
use super::transversals::with_fillings;
use crate::board::Cell;
use crate::solver::Node;

/// The memory that one band's table may come to take.
const MOST_BYTES: usize = 16 << 20;
/// Of a box's 1,680 partitions into rows, 216 meet any one partition into columns.
const MEETING: f64 = 216.0 / 1680.0;
/// With this many fillings to a term, a band is quicker to fill afresh than to tabulate.
const LOOSE: f64 = 40.0;
/// How many terms are tried, to tell how many fillings a band has.
const SAMPLES: usize = 16;

/// The candidates of a box, by row and then by column.
pub fn box_marks(board: &Node, band: usize, stack: usize) -> BoxMarks {
    let cell = |row, column| Cell::from_index(9 * (3 * band + row) + 3 * stack + column);
    from_fn(|row| from_fn(|column| board.digits(cell(row, column)).bits()))
}

pub fn transposed(marks: BoxMarks) -> BoxMarks {
    from_fn(|column| marks.map(|row| row[column]))
}

pub struct StackTables {
    /// Its place on the board, from the left.
    pub position: usize,
    /// Which partitions into columns fit its top, middle and bottom boxes.
    pub fits: [Fits; 3],
    pub partitions: [Vec<Partition>; 3],
    /// Each is a place in those three lists. They are in ascending order.
    pub options: Vec<[u16; 3]>,
    /// The first option for each partition of the top box, and then the end.
    starts: Vec<usize>,
    top_marks: BoxMarks,
    /// The top box's fillings, by their first row. Whichever thread first needs some lists them.
    tops: Vec<OnceLock<TopBoxes>>,
}

impl StackTables {
    fn new(board: &Node, position: usize) -> Option<StackTables> {
        let fits = from_fn(|band| Fits::new(transposed(box_marks(board, band, position))));
        let Options { partitions, options } = Options::among(fits.each_ref())?;
        let start = |top| options.partition_point(|option| usize::from(option[0]) < top);
        let starts = (0..=partitions[0].len()).map(start).collect();
        let (top_marks, tops) = (box_marks(board, 0, position), vec![OnceLock::new(); 9 * 9 * 9]);
        Some(StackTables { position, fits, partitions, options, starts, top_marks, tops })
    }

    /// The places of the options with this partition of the top box: at most 56.
    #[inline]
    pub fn under(&self, top: u16) -> Range<usize> {
        self.starts[usize::from(top)]..self.starts[usize::from(top) + 1]
    }

    /// The fillings of the top box that have this first row of single digits.
    pub fn tops_beneath(&self, first_row: [u16; 3]) -> &TopBoxes {
        let number = first_row.iter().fold(0, |number, digit| 9 * number + digit.trailing_zeros());
        let marks = [first_row, self.top_marks[1], self.top_marks[2]];
        let list = || TopBoxes::new(marks, self.position, &self.partitions[0]);
        self.tops[number as usize].get_or_init(list)
    }
}

/// Where the fillings of the middle or the bottom band come from.
pub enum LowerBand {
    Tabled(Box<BandTable>),
    /// It has so few clues that nearly every term has fillings, which are found when needed.
    Loose(Places),
}

/// The options of each stack.
type OptionLists = [Vec<[u16; 3]>; 3];

pub struct Tables {
    /// The stack with the most options is last, since its options are handled 64 at a time. Each
    /// band has its boxes in this order too.
    pub stacks: [StackTables; 3],
    pub lower: [LowerBand; 2],
    /// For each band, roughly how many fillings it has in a term.
    pub mean_fillings: [f64; 3],
}

impl Tables {
    /// The tables of a propagated board; nothing if they would be too large.
    pub fn new(board: &Node) -> Option<Tables> {
        let mut stacks =
            [StackTables::new(board, 0)?, StackTables::new(board, 1)?, StackTables::new(board, 2)?];
        stacks.sort_by_cached_key(|stack| stack.options.len());
        let mut mean_fillings = from_fn(|band| sampled_fillings(board, &stacks, band));
        let mut lower = |band: usize| {
            if mean_fillings[band] >= LOOSE {
                return Some(LowerBand::Loose(places_of(board, band)));
            }
            let table = band_table(board, &stacks, band)?;
            mean_fillings[band] = table.mean_fillings();
            Some(LowerBand::Tabled(Box::new(table)))
        };
        let lower = [lower(1)?, lower(2)?];
        Some(Tables { stacks, lower, mean_fillings })
    }

    /// A table for every band, if none would be too large. A list in order needs none for the top.
    pub fn into_band_tables(self, board: &Node) -> Option<(OptionLists, [BandTable; 3])> {
        let top = band_table(board, &self.stacks, 0)?;
        let [middle, bottom] = self.lower;
        let table = |source, band| match source {
            LowerBand::Tabled(table) => Some(*table),
            LowerBand::Loose(_) => band_table(board, &self.stacks, band),
        };
        let bands = [top, table(middle, 1)?, table(bottom, 2)?];
        Some((self.stacks.map(|stack| stack.options), bands))
    }

    /// What is left of a band's `places` in the term of these options.
    #[inline]
    pub fn places_in(&self, term: [[u16; 3]; 3], band: usize, places: &Places) -> Places {
        places_in(&self.stacks, term, band, places)
    }
}

#[inline]
fn places_in(
    stacks: &[StackTables; 3],
    term: [[u16; 3]; 3],
    band: usize,
    places: &Places,
) -> Places {
    let mut columns = [0u32; 9];
    for (stack, option) in stacks.iter().zip(term) {
        // A digit's column in the stack, as a bit: 1, 2 or 4.
        let [_, second, third] = stack.partitions[band][usize::from(option[band])].triples();
        for (digit, columns) in columns.iter_mut().enumerate() {
            let column = 1 + (second >> digit & 1) + 3 * (third >> digit & 1);
            *columns |= u32::from(column) << (3 * stack.position);
        }
    }
    from_fn(|digit| places[digit] & (columns[digit] * 0o001_001_001))
}

/// The mean number of a band's fillings in a few terms from all over the lists.
fn sampled_fillings(board: &Node, stacks: &[StackTables; 3], band: usize) -> f64 {
    if stacks[0].options.is_empty() {
        return 0.0;
    }
    let fillings = |sample: usize| {
        const STRIDES: [usize; 3] = [7919, 104_729, 1_299_709];
        let option = |i: usize| stacks[i].options[sample * STRIDES[i] % stacks[i].options.len()];
        let places = places_in(stacks, from_fn(option), band, &places_of(board, band));
        with_fillings(&places, |fillings| fillings.len())
    };
    (0..SAMPLES).map(fillings).sum::<usize>() as f64 / SAMPLES as f64
}

/// The table of a band; nothing if it would be too large.
fn band_table(board: &Node, stacks: &[StackTables; 3], band: usize) -> Option<BandTable> {
    let fits = stacks.each_ref().map(|stack| Fits::new(box_marks(board, band, stack.position)));
    let rows = Options::among(fits.each_ref())?;
    let pairs = stacks[0].partitions[band].len() * stacks[1].partitions[band].len();
    let partials = (rows.options.len() as f64 * MEETING * MEETING) as usize;
    let bytes_a_pair = partials * size_of::<Partial>() + stacks[2].options.len().div_ceil(8);
    if pairs.saturating_mul(bytes_a_pair) > MOST_BYTES {
        return None;
    }
    let table = |index: usize| {
        let StackTables { fits, position, partitions, .. } = &stacks[index];
        BoxTable::new(&fits[band], *position, &partitions[band], &rows.partitions[index])
    };
    let boxes = [table(0)?, table(1)?, table(2)?];
    let third_columns = Vec::from_iter(stacks[2].options.iter().map(|option| option[band]));
    Some(BandTable::new(boxes, rows.options, &third_columns))
}
