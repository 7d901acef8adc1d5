//! Keeping the puzzles distinct, and noticing that a draft has no more.

use std::collections::HashSet;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use super::plan::{TryMethod, TryPlan};
use super::rivals::Found;
use crate::board::Puzzle;

/// A draft is taken to have no more puzzles after this many repeats in a row, and as many again for
/// every hundred puzzles met.
const PATIENCE: u64 = 2000;
/// A search counts as this many quick tries.
const SEARCH_EFFORT: u64 = 200;
/// The most puzzles that are remembered although they were not acceptable.
const MOST_REJECTED: usize = 1 << 20;

/// What a try came to.
pub(super) struct Tried {
    pub found: Found,
    is_accepted: bool,
    effort: u64,
}

impl Tried {
    pub fn quickly(found: Found, is_accepted: bool) -> Tried {
        Tried { found, is_accepted, effort: 1 }
    }

    pub fn by_search(found: Found, is_accepted: bool) -> Tried {
        Tried { found, is_accepted, effort: SEARCH_EFFORT }
    }
}

/// The puzzles met so far.
pub(super) struct Repeats {
    /// Their hashes, of which a collision only costs a puzzle. Nothing is kept of uniform tries on
    /// the blank board, whose 6.7 x 10^21 grids do not come twice.
    seen: Option<HashSet<u64>>,
    rejected: usize,
    /// The effort that has gone into repeats since the last new puzzle.
    wasted: u64,
}

impl Repeats {
    pub fn new(plan: &TryPlan) -> Repeats {
        let is_uniform =
            matches!(plan.method, TryMethod::Minimal | TryMethod::Counted) && plan.rules.is_empty();
        let may_repeat = !is_uniform || plan.draft != Puzzle::BLANK;
        Repeats { seen: may_repeat.then(HashSet::new), rejected: 0, wasted: 0 }
    }

    /// Whether the next try has made an acceptable puzzle that is new.
    pub fn admits(&mut self, tried: &Tried) -> bool {
        if self.is_draft_exhausted() {
            return false;
        }
        let Some(seen) = &mut self.seen else { return tried.is_accepted };
        let hash = BuildHasherDefault::<DefaultHasher>::default().hash_one(tried.found);
        if seen.contains(&hash) {
            self.wasted += tried.effort;
            return false;
        }
        self.wasted = 0;
        if tried.is_accepted || self.rejected < MOST_REJECTED {
            seen.insert(hash);
            self.rejected += usize::from(!tried.is_accepted);
        }
        tried.is_accepted
    }

    /// Whether the tries have long brought nothing but repeats.
    pub fn is_draft_exhausted(&self) -> bool {
        let met = self.seen.as_ref().map_or(0, HashSet::len) as u64;
        self.wasted >= PATIENCE + PATIENCE * met / 100
    }
}
