//! The tables of one board.

use std::array::from_fn;
use std::ops::Range;

use super::band::{Band, Partial, words_for};
use super::boxes::BoxFillings;
use super::partition::{Options, Partition, box_marks, transposed};
use crate::solver::Node;

/// The memory that the tables may come to take.
const MOST_BYTES: usize = 24 << 20;
/// Of a box's 1,680 partitions into rows, 216 meet any one partition into columns.
const MEETING: f64 = 216.0 / 1680.0;

pub struct Stack {
    /// Its place on the board, from the left.
    pub position: usize,
    /// The partitions into columns of its top, middle and bottom boxes, in ascending order.
    pub options: Vec<[u16; 3]>,
    /// The first option for each partition of the top box, and then the end.
    starts: Vec<usize>,
}

impl Stack {
    fn new(position: usize, columns: &Options) -> Stack {
        let start = |top| columns.options.partition_point(|option| usize::from(option[0]) < top);
        let starts = (0..=columns.partitions[0].len()).map(start).collect();
        Stack { position, options: columns.options.clone(), starts }
    }

    /// The places of the options with this partition of the top box: at most 56.
    #[inline]
    pub fn under(&self, top: u16) -> Range<usize> {
        self.starts[usize::from(top)]..self.starts[usize::from(top) + 1]
    }

    /// The mean length of [`Stack::under`].
    pub fn mean_under(&self) -> f64 {
        self.options.len() as f64 / (self.starts.len() - 1).max(1) as f64
    }
}

pub struct Tables {
    /// The stack with the most options is last, since its options are handled 64 at a time. Each
    /// band has its boxes in this order too.
    pub stacks: [Stack; 3],
    pub bands: [Band; 3],
    /// The fillings of each top box, by their first row and then by their partition into rows.
    pub tops_by_first_row: [Vec<u16>; 3],
    /// Whether the top band's slices fit in memory too. A list in order needs none.
    pub has_room_for_top: bool,
}

impl Tables {
    /// The tables of a propagated board; nothing if they would be too large.
    pub fn new(board: &Node) -> Option<Tables> {
        let marks: [[_; 3]; 3] = from_fn(|band| from_fn(|stack| box_marks(board, band, stack)));
        let fitting_columns: [_; 3] =
            from_fn(|stack| marks.map(|band| Partition::all_fitting(&transposed(band[stack]))));
        let fitting_rows = marks.map(|band| band.each_ref().map(Partition::all_fitting));
        if !fitting_columns.iter().chain(&fitting_rows).all(Options::are_few) {
            return None;
        }

        let columns = fitting_columns.each_ref().map(Options::among);
        let mut order = [0, 1, 2];
        order.sort_by_key(|&stack| columns[stack].options.len());
        let stacks = order.map(|stack| Stack::new(stack, &columns[stack]));
        let columns = order.map(|stack| &columns[stack]);
        let rows = fitting_rows.map(|band| Options::among(&order.map(|stack| band[stack].clone())));
        let [top, middle, bottom] = from_fn(|band| slice_bytes(band, &rows[band], columns));
        if middle + bottom > MOST_BYTES {
            return None;
        }

        let mut bands = Vec::new();
        for (band, rows) in rows.into_iter().enumerate() {
            let fillings = |index: usize| {
                let (stack, by_columns) = (order[index], &columns[index].partitions[band]);
                BoxFillings::new(&marks[band][stack], stack, by_columns, &rows.partitions[index])
            };
            let boxes = [fillings(0)?, fillings(1)?, fillings(2)?];
            let third_columns: Vec<u16> = stacks[2].options.iter().map(|o| o[band]).collect();
            bands.push(Band::new(boxes, rows, &third_columns));
        }
        let bands: [Band; 3] = bands.try_into().ok()?;
        let tops_by_first_row = bands[0].boxes.each_ref().map(by_first_row);
        let has_room_for_top = top + middle + bottom <= MOST_BYTES;
        Some(Tables { stacks, bands, tops_by_first_row, has_room_for_top })
    }

    pub fn terms(&self) -> u64 {
        self.stacks.iter().map(|stack| stack.options.len() as u64).product()
    }

    /// The mean number of solutions in a term, roughly.
    pub fn mean_solutions(&self) -> f64 {
        self.bands.iter().map(Band::mean_fillings).product()
    }
}

/// About how much memory all the slices of a band take.
fn slice_bytes(band: usize, rows: &Options, columns: [&Options; 3]) -> usize {
    let pairs = columns[0].partitions[band].len() * columns[1].partitions[band].len();
    let partials = (rows.options.len() as f64 * MEETING * MEETING) as usize;
    let live = words_for(columns[2].options.len());
    pairs.saturating_mul(partials * size_of::<Partial>() + live * size_of::<u64>()).min(1 << 30)
}

fn by_first_row(fillings: &BoxFillings) -> Vec<u16> {
    let rows = fillings.candidates.iter().zip(&fillings.rows).zip(0u16..=u16::MAX);
    let mut sorted: Vec<u64> = rows
        .map(|((filling, &rows), number)| {
            u64::from(filling.first_row()) << 32 | u64::from(rows) << 16 | u64::from(number)
        })
        .collect();
    sorted.sort_unstable();
    sorted.into_iter().map(|entry| entry as u16).collect()
}
