//! Solutions that come free near the leaves of a search.
//!
//! Take a node where every open cell has two candidates and no rule applies. In each house, n open
//! cells hold 2n candidates of n digits, and no digit is single, so each occurs exactly twice.
//! Hence *flipping* every open cell of a solution to its other candidate gives another solution.
//! The search need follow only one branch there, and after k such nodes one solution yields 2^k.

use super::digits::DigitBits;
use crate::board::Grid;
use crate::vector::{MAX_LANES, Words};

/// Each flip is followed by the decision of at least four cells.
const MOST_FLIPS: usize = 81 / 4;

/// The flips that each lane has met on its way down.
pub(super) struct Flips {
    /// One bit for each lane that has any.
    pub lanes: u32,
    counts: [usize; MAX_LANES],
    /// Flip `i` of a lane is at `i * MAX_LANES + lane`.
    changes: Vec<DigitBits>,
}

impl Flips {
    #[inline(always)]
    pub fn new() -> Flips {
        Flips { lanes: 0, counts: [0; MAX_LANES], changes: Vec::new() }
    }

    #[inline(always)]
    fn count(&self, lane: usize) -> usize {
        self.counts[lane] * (self.lanes >> lane & 1) as usize
    }

    #[inline(always)]
    pub fn add(&mut self, lane: usize, flip: DigitBits) {
        let count = self.count(lane);
        debug_assert!(count < MOST_FLIPS);
        if self.changes.len() <= count * MAX_LANES {
            self.changes.resize((count + 1) * MAX_LANES, DigitBits::default());
        }
        self.changes[count * MAX_LANES + lane] = flip;
        self.counts[lane] = count + 1;
        self.lanes |= 1 << lane;
    }

    /// How many solutions the lane's one stands for.
    #[inline(always)]
    pub fn solutions(&self, lane: usize) -> u64 {
        1 << self.count(lane)
    }

    /// Writes them all out, one flip apart, in the order of a Gray code.
    #[inline(always)]
    pub fn write<W: Words>(&self, lane: usize, mut digits: DigitBits, grids: &mut Vec<Grid>) {
        digits.append::<W>(grids);
        for step in 1..self.solutions(lane) {
            digits ^= self.changes[step.trailing_zeros() as usize * MAX_LANES + lane];
            digits.append::<W>(grids);
        }
    }
}
