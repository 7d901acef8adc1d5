//! Counting work, so that long searches report now and then and can be cancelled.

use std::cell::Cell;

use crate::progress::{Cancelled, Watcher};

/// About a millisecond of work.
const TICKS_PER_REPORT: u64 = 1 << 14;

/// Counts ticks, each about one node of a search.
pub(crate) struct WorkCounter<'a> {
    watcher: Watcher<'a>,
    ticks: Cell<u64>,
}

impl<'a> WorkCounter<'a> {
    pub fn new(watcher: Watcher<'a>) -> WorkCounter<'a> {
        WorkCounter { watcher, ticks: Cell::new(0) }
    }

    #[inline]
    pub fn ticks(&self) -> u64 {
        self.ticks.get()
    }

    #[inline]
    pub fn tick(&self, ticks: u64) -> Result<(), Cancelled> {
        let before = self.ticks.replace(self.ticks.get() + ticks);
        if before / TICKS_PER_REPORT == self.ticks.get() / TICKS_PER_REPORT {
            return Ok(());
        }
        self.watcher.report(self.ticks.get() as f64, None)
    }
}
