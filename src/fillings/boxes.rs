//! The fillings of one box: a partition into columns and one into rows that meet at every cell.

use std::ops::Range;

use super::fits::Fits;
use super::options::{NONE, places_among};
use super::partition::{Partition, crossing};
use super::text::{BandText, box_key, triad_text};

/// The fillings of a box, numbered in the order of their partitions into columns.
#[derive(Default)]
pub struct BoxTable {
    /// For each partition into columns, the number of the filling with each partition into rows.
    numbers: Vec<u16>,
    pub row_partitions: usize,
    /// The first filling of each partition into columns, and then the end.
    starts: Vec<usize>,
    /// Each filling's partition into rows, as a place in their list.
    pub rows: Vec<u16>,
    pub texts: Vec<BandText>,
    pub keys: Vec<u64>,
}

impl BoxTable {
    /// The fillings that have these partitions, of a box in `stack` whose columns `fits` describes.
    /// Nothing if they are too many to number.
    pub fn new(
        fits: &Fits,
        stack: usize,
        columns: &[Partition],
        rows: &[Partition],
    ) -> Option<Self> {
        let row_places = places_among(rows);
        let mut table = BoxTable {
            numbers: vec![NONE; columns.len() * rows.len()],
            row_partitions: rows.len(),
            starts: vec![0],
            ..BoxTable::default()
        };
        for (place, &by_columns) in columns.iter().enumerate() {
            fits.crossings(by_columns, |by_rows| {
                let row_place = row_places[by_rows.index()];
                if row_place != NONE {
                    table.numbers[place * rows.len() + usize::from(row_place)] =
                        table.rows.len() as u16;
                    table.rows.push(row_place);
                    let digits = crossing(by_rows, by_columns);
                    let text = digits.map(|row| u128::from(triad_text(row)) << (24 * stack));
                    table.texts.push(BandText::from_rows(text));
                    table.keys.push(box_key(digits.map(triad_text), stack));
                }
            });
            table.starts.push(table.rows.len());
            (table.rows.len() < NONE.into()).then_some(())?;
        }
        Some(table)
    }

    /// How many partitions into columns the box has.
    pub fn column_partitions(&self) -> usize {
        self.starts.len() - 1
    }

    /// The numbers of the fillings with this partition into columns.
    pub fn with_columns(&self, columns: u16) -> Range<usize> {
        self.starts[usize::from(columns)]..self.starts[usize::from(columns) + 1]
    }

    /// For each partition into rows, the number of its filling with these columns, or [`NONE`].
    #[inline]
    pub fn numbers_by_rows(&self, columns: u16) -> &[u16] {
        &self.numbers[usize::from(columns) * self.row_partitions..][..self.row_partitions]
    }
}
