//! For tests: which of the listing's quicker routes a pool of threads has taken.

use std::cell::RefCell;
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

#[derive(Clone, Copy, Debug)]
pub(crate) enum Route {
    /// The look-ahead refuted a board.
    Refutation,
    Relay,
    // The chain alone.
    LowerBandVectors,
    PairedBoard,
    FreeBand,
    // The shortcuts, each when it has finished a board.
    LastBand,
    Subtree,
    TablesByTops,
    TablesByTerms,
    Products,
}

/// The routes that some threads have taken, a bit for each.
#[derive(Clone, Default)]
pub(crate) struct RouteLog(Arc<AtomicU32>);

thread_local! {
    /// Tests run side by side, so no log is global.
    static LOG: RefCell<RouteLog> = RefCell::default();
}

impl RouteLog {
    /// Logs the calling thread's routes here from now on.
    pub fn attach(&self) {
        LOG.set(self.clone());
    }

    pub fn has(&self, route: Route) -> bool {
        self.0.load(Relaxed) >> route as u32 & 1 != 0
    }
}

impl Route {
    pub const ALL: [Route; 10] = {
        use Route::*;
        [
            Refutation,
            Relay,
            LowerBandVectors,
            PairedBoard,
            FreeBand,
            LastBand,
            Subtree,
            TablesByTops,
            TablesByTerms,
            Products,
        ]
    };

    pub(super) fn log(self) {
        // Writing only once keeps the threads from contending.
        LOG.with_borrow(|log| {
            if !log.has(self) {
                log.0.fetch_or(1 << self as u32, Relaxed);
            }
        });
    }
}
