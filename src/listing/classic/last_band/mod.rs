//! The last band: finished in one go, or, for a chain without shortcuts, a cell at a time.
//!
//! Once six rows are filled, the ways to fill the last three depend only on the digits that each
//! column lacks. Trading digits between rows 5 and 6 leaves those alone, so the chain meets the
//! same last band several times in quick succession, and recent ones are remembered.

mod fillings;
mod picks;
mod stepwise;

use std::cell::RefCell;

use fillings::Fillings;
use picks::{Band, band_of};
pub(super) use stepwise::LastBand;

use crate::listing::record::Record;
use crate::solver::Node;

/// An empty last band has room for each digit in nine triads, 81 in all. A clue takes four to six.
const ROOMY: u32 = 70;
/// 2^10 bands of a kilobyte or two are remembered.
const SLOT_BITS: u32 = 10;

thread_local! {
    /// Kept by the thread, not the chain, since a worker builds a new chain for every piece.
    static RECENT: RefCell<Vec<(Band, Fillings)>> = const { RefCell::new(Vec::new()) };
}

/// Whether the last band has so few clues that reaching it through the cells, and finishing it
/// here, is quicker than handing the solver a larger subtree.
pub(super) fn is_roomy(board: &Node) -> bool {
    let triads = |places: &u32| ((places | places >> 1 | places >> 2) & 0o111_111_111).count_ones();
    band_of(board).iter().map(triads).sum::<u32>() >= ROOMY
}

/// Adds in order the solutions of a propagated `board` whose first six rows are `grid`'s.
pub(super) fn complete<T: Record>(board: &Node, grid: &T, found: &mut Vec<T>) {
    const GOLDEN_RATIO: u64 = 0x9e37_79b9_7f4a_7c15;
    let band = band_of(board);
    let hash = band.iter().fold(0u64, |hash, &places| {
        (hash.rotate_left(27) ^ u64::from(places)).wrapping_mul(GOLDEN_RATIO)
    });
    RECENT.with_borrow_mut(|recent| {
        recent.resize_with(1 << SLOT_BITS, Default::default);
        let (known, fillings) = &mut recent[(hash >> (64 - SLOT_BITS)) as usize];
        if *known != band {
            *known = band;
            fillings.find(&band);
        }
        fillings.write(grid, found);
    });
}
