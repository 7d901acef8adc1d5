//! A lower band's table in the form that the kernel multiplies: bytes below 128.
//!
//! Nearly every entry for givens is that small. A row with a larger one is kept as two layers,
//! `low + 128 * high`, and each layer is multiplied out on its own.

use std::borrow::Cow;
use std::sync::OnceLock;

use super::band::{Band, MOST_FILLINGS};
use super::classes::Class;
use super::kernel::ENTRY_BITS;
use crate::vector::Cpu;

const _: () = assert!(MOST_FILLINGS < 1 << (2 * ENTRY_BITS), "two layers hold any entry");

/// A table that could outgrow this many bytes is not kept. Any table for givens is.
const KEPT_BYTES: usize = 46 << 20;

/// The entries for one class of the first box.
#[derive(Clone)]
pub struct Slice {
    width: usize,
    /// The low layer of every row, and after them the high layers.
    bytes: Vec<u8>,
    /// For each row, the row of `bytes` that is its high layer.
    high: Vec<Option<u16>>,
    /// Each row's largest entry.
    largest: Vec<u16>,
}

impl Slice {
    fn new(cpu: Cpu, entries: &[u16], width: usize) -> Slice {
        cpu.vectorised(
            #[inline(always)]
            || {
                let mut bytes = vec![0; entries.len()];
                let mut high = vec![None; entries.len() / width];
                let mut largest = Vec::with_capacity(high.len());
                for (row, entries) in entries.chunks(width).enumerate() {
                    let mut most = 0;
                    for (byte, entry) in bytes[row * width..].iter_mut().zip(entries) {
                        *byte = (entry % (1 << ENTRY_BITS)) as u8;
                        most = most.max(*entry);
                    }
                    largest.push(most);
                    if most >> ENTRY_BITS != 0 {
                        high[row] = Some((bytes.len() / width) as u16);
                        bytes.reserve_exact(width);
                        bytes.extend(entries.iter().map(|entry| (entry >> ENTRY_BITS) as u8));
                    }
                }
                Slice { width, bytes, high, largest }
            },
        )
    }

    /// The low layer of the row for a class of the second box.
    #[inline]
    pub fn low(&self, second: Class) -> &[u8] {
        self.row(second)
    }

    /// The high layer of that row, if it has one.
    #[inline]
    pub fn high(&self, second: Class) -> Option<&[u8]> {
        self.high[usize::from(second)].map(|row| self.row(row))
    }

    /// Whether any row has a high layer.
    #[inline]
    pub fn is_layered(&self) -> bool {
        self.bytes.len() > self.high.len() * self.width
    }

    #[inline]
    fn row(&self, row: u16) -> &[u8] {
        &self.bytes[usize::from(row) * self.width..][..self.width]
    }
}

/// A band, and those slices of its table that have been needed so far.
pub struct FillingTable {
    pub band: Band,
    cpu: Cpu,
    /// Empty if the table is too big to keep.
    kept: Vec<OnceLock<Slice>>,
}

impl FillingTable {
    pub fn new(cpu: Cpu, band: Band) -> FillingTable {
        let mut table = FillingTable { band, cpu, kept: Vec::new() };
        let slices = table.band.boxes[0].columns.len();
        if slices * table.slice_bytes() <= KEPT_BYTES {
            table.kept.resize_with(slices, OnceLock::new);
        }
        table
    }

    /// Makes the table behave as one that is too big to keep.
    #[cfg(test)]
    pub fn keep_nothing(&mut self) {
        self.kept.clear();
    }

    /// The memory that a caller must allow for each slice that it holds.
    pub fn bytes_to_hold(&self) -> usize {
        if self.kept.is_empty() { self.slice_bytes() } else { 0 }
    }

    fn slice_bytes(&self) -> usize {
        2 * self.band.boxes[1].columns.len() * self.band.width()
    }

    pub fn slice(&self, first: Class) -> Cow<'_, Slice> {
        self.kept(first).map_or_else(|| Cow::Owned(self.compute(first)), Cow::Borrowed)
    }

    #[inline]
    fn kept(&self, first: Class) -> Option<&Slice> {
        Some(self.kept.get(usize::from(first))?.get_or_init(|| self.compute(first)))
    }

    fn compute(&self, first: Class) -> Slice {
        let width = self.band.width();
        self.band.with_slice(self.cpu, first, |entries| Slice::new(self.cpu, entries, width))
    }

    /// One entry, from its slice if the table is kept.
    #[inline]
    pub fn entry(&self, classes @ [first, second, third]: [Class; 3]) -> u32 {
        let Some(slice) = self.kept(first) else { return self.band.fillings(classes) };
        let at = |layer: &[u8]| u32::from(layer[usize::from(third)]);
        at(slice.low(second)) + (slice.high(second).map_or(0, at) << ENTRY_BITS)
    }

    /// A number that no entry of this row exceeds.
    #[inline]
    pub fn bound(&self, first: Class, second: Class) -> u32 {
        match self.kept(first) {
            Some(slice) => slice.largest[usize::from(second)].into(),
            None => self.band.options_for(first).count() as u32,
        }
    }
}
