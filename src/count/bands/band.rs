//! A band's row fillings: in how many ways it can be filled once its columns have their digits.
//!
//! The number depends on the class of each box's column partition, so it makes a table of three
//! dimensions. The table is computed a slice at a time, for one class of the first box:
//!
//! ```text
//! partial[row class 2][class 3] = row options whose first box fits the slice, whose second has
//!                                 that row class, and whose third fits class 3
//! slice[class 2][class 3]       = the sum of partial over the row classes that fit class 2
//! ```

use std::cell::Cell;

use super::classes::{Class, Classes};
use super::layout::Layout;
use super::symmetry::Swaps;
use crate::fillings::Fits;
use crate::fillings::partition::Partition;
use crate::vector::{Cpu, Packed};

/// Table rows are computed, and padded, in pieces of this many entries.
pub const PIECE: usize = 32;

/// A slice entry cannot pass this: the first box has 6 x 6 x 6 row partitions, and each of those
/// has 56 partners.
pub const MOST_FILLINGS: u32 = 216 * 56;

/// One of a band's boxes.
pub struct BandBox {
    pub columns: Classes,
    pub rows: Classes,
    /// For each column class, the row classes that make a filling with it.
    pub crossings: Vec<Vec<Class>>,
    /// The same as a matrix, by column class and then by row class.
    matrix: Vec<bool>,
}

impl BandBox {
    fn new(layout: &Layout, band: usize, stack: usize, wanted: &[Partition]) -> BandBox {
        let fits = Fits::new(layout.columns_of(band, stack));
        let columns = Classes::by_crossings(&fits, wanted.iter().copied());
        let rows = Classes::by_crossings(&Fits::new(layout.rows_of(band, stack)), Partition::all());
        let mut matrix = vec![false; columns.len() * rows.len()];
        let crossings = columns.leaders.iter().enumerate().map(|(class, &leader)| {
            let crossed = &mut matrix[class * rows.len()..];
            let mut found = Vec::with_capacity(36);
            fits.crossings(leader, |crossing| {
                let row = rows.of(crossing).expect("the rows of a filling fit the box");
                if !std::mem::replace(&mut crossed[usize::from(row)], true) {
                    found.push(row);
                }
            });
            found
        });
        BandBox { crossings: crossings.collect(), columns, rows, matrix }
    }

    /// For each row class, whether it makes a filling with this column class.
    #[inline]
    fn crossed(&self, columns: Class) -> &[bool] {
        &self.matrix[usize::from(columns) * self.rows.len()..][..self.rows.len()]
    }

    /// The matrix as 0 and 1, by piece of the column classes and then by row class.
    fn pieces(&self) -> Vec<Vec<Packed<u16, PIECE>>> {
        let pieces = self.crossings.chunks(PIECE).map(|crossings| {
            let mut piece = vec![Packed::ZERO; self.rows.len()];
            for (place, rows) in crossings.iter().enumerate() {
                for &row in rows {
                    piece[usize::from(row)].0[place] = 1;
                }
            }
            piece
        });
        pieces.collect()
    }
}

/// Row partitions for the three boxes that give every row every digit.
#[derive(Clone, Copy)]
pub struct RowOption {
    pub rows: [Partition; 3],
    pub classes: [Class; 3],
}

pub struct Band {
    pub boxes: [BandBox; 3],
    /// By the row class of the first box. Of the options that differ by `swaps` only one is kept,
    /// so every number of fillings here is that many times too small.
    pub options: Vec<Vec<RowOption>>,
    pub swaps: Swaps,
    /// Which rows cross which columns in the third box.
    pieces: Vec<Vec<Packed<u16, PIECE>>>,
}

impl Band {
    /// A band of `layout` whose boxes will be asked about the `wanted` column partitions.
    pub fn new(layout: &Layout, band: usize, wanted: [&[Partition]; 3]) -> Band {
        let boxes: [_; 3] = std::array::from_fn(|i| BandBox::new(layout, band, i, wanted[i]));
        let swaps = Swaps::of_rows(layout, band);
        let mut options = vec![Vec::new(); boxes[0].rows.len()];
        for first in Partition::all().filter(|&first| swaps.leader(first) == first) {
            let Some(class) = boxes[0].rows.of(first) else { continue };
            options[usize::from(class)].extend(first.partners().iter().filter_map(|&[b, c]| {
                let classes = [class, boxes[1].rows.of(b)?, boxes[2].rows.of(c)?];
                Some(RowOption { rows: [first, b, c], classes })
            }));
        }
        Band { pieces: boxes[2].pieces(), boxes, options, swaps }
    }

    /// The row options whose first box fits this column class.
    #[inline]
    pub fn options_for(&self, first: Class) -> impl Iterator<Item = &RowOption> {
        let rows = &self.boxes[0].crossings[usize::from(first)];
        rows.iter().flat_map(|&row| &self.options[usize::from(row)])
    }

    /// Tests whether an option's second and third boxes fit these column classes.
    #[inline]
    pub fn completing(&self, second: Class, third: Class) -> impl Fn(&RowOption) -> bool {
        let (second, third) = (self.boxes[1].crossed(second), self.boxes[2].crossed(third));
        |option| second[usize::from(option.classes[1])] & third[usize::from(option.classes[2])]
    }

    /// One entry of the table.
    pub fn fillings(&self, [first, second, third]: [Class; 3]) -> u32 {
        let completes = self.completing(second, third);
        self.options_for(first).map(|option| u32::from(completes(option))).sum()
    }

    /// The length of a slice's rows, padding included.
    pub fn width(&self) -> usize {
        self.boxes[2].columns.len().next_multiple_of(PIECE)
    }

    /// The table's entries for one class of the first box, by second class and then by third.
    pub fn slice(&self, cpu: Cpu, first: Class) -> Vec<u16> {
        let mut slice = Vec::new();
        self.write_slice(cpu, first, &mut slice);
        slice
    }

    /// Lends [`Band::slice`] to `read`, in a buffer that this thread reuses.
    pub fn with_slice<T>(&self, cpu: Cpu, first: Class, read: impl FnOnce(&[u16]) -> T) -> T {
        thread_local! {
            static SPARE: Cell<Vec<u16>> = const { Cell::new(Vec::new()) };
        }
        let mut slice = SPARE.take();
        self.write_slice(cpu, first, &mut slice);
        let result = read(&slice);
        SPARE.set(slice);
        result
    }

    fn write_slice(&self, cpu: Cpu, first: Class, slice: &mut Vec<u16>) {
        let second = &self.boxes[1];
        let width = self.width();
        slice.resize(second.columns.len() * width, 0);
        let mut partial = vec![Packed::ZERO; second.rows.len()];
        let mut options = Vec::new();
        for &rows in &self.boxes[0].crossings[usize::from(first)] {
            options.extend(self.options[usize::from(rows)].iter().map(|option| option.classes));
        }
        cpu.vectorised(
            #[inline(always)]
            || {
                for (piece, fits) in self.pieces.iter().enumerate() {
                    partial.fill(Packed::ZERO);
                    for &[_, second, third] in &options {
                        partial[usize::from(second)].add(&fits[usize::from(third)]);
                    }
                    for (row, crossings) in slice.chunks_mut(width).zip(&second.crossings) {
                        let sum = Packed::sum(&partial, crossings);
                        row[piece * PIECE..][..PIECE].copy_from_slice(&sum.0);
                    }
                }
            },
        );
    }
}
