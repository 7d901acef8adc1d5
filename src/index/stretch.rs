//! A stretch of the solutions in order: where it starts and how long it is.

use num_bigint::BigUint;
use num_traits::ToPrimitive;

use super::order::{nth, rank};
use crate::board::{Grid, Puzzle};
use crate::count::{self, Shard};
use crate::listing::Start;
use crate::progress::{Cancelled, Watcher};

/// Solutions that can be counted, and found by their number in lexicographic order.
pub(crate) trait Numbered {
    fn total(&self, watcher: Watcher<'_>) -> Result<u128, Cancelled>;

    fn contains(&self, grid: &Grid) -> bool;

    /// How many solutions sort before `grid`.
    fn rank(&self, grid: &Grid, watcher: Watcher<'_>) -> Result<u128, Cancelled>;

    /// The solution that has `index` others before it.
    fn nth(&self, index: &BigUint, watcher: Watcher<'_>) -> Result<Option<Grid>, Cancelled>;
}

impl Numbered for Puzzle {
    fn total(&self, watcher: Watcher<'_>) -> Result<u128, Cancelled> {
        count::total(self, watcher)
    }

    fn contains(&self, grid: &Grid) -> bool {
        self.is_solved_by(grid)
    }

    fn rank(&self, grid: &Grid, watcher: Watcher<'_>) -> Result<u128, Cancelled> {
        rank(self, grid, watcher)
    }

    fn nth(&self, index: &BigUint, watcher: Watcher<'_>) -> Result<Option<Grid>, Cancelled> {
        nth(self, index, watcher)
    }
}

#[derive(Clone, Default, Debug)]
pub(crate) struct Stretch {
    pub shard: Option<Shard>,
    pub after: Option<Grid>,
    pub skip: BigUint,
    pub limit: Option<BigUint>,
}

impl Stretch {
    pub fn needs_order(&self) -> bool {
        self.shard.is_some() || self.after.is_some() || self.skip != BigUint::ZERO
    }

    /// Where the chain is to start and the most that it is to list; nothing if the stretch is empty.
    /// `solutions` is called only if something must be counted.
    pub fn locate<N: Numbered>(
        &self,
        solutions: impl FnOnce() -> N,
        watcher: Watcher<'_>,
    ) -> Result<Option<(Start, u64)>, Cancelled> {
        // Nobody will read 2^64 solutions.
        let cap = |length: &BigUint| length.to_u64().unwrap_or(u64::MAX);
        let mut length = self.limit.as_ref().map_or(u64::MAX, cap);
        if length == 0 {
            return Ok(None);
        }
        if self.shard.is_none() && self.skip == BigUint::ZERO {
            return Ok(Some((self.after.map_or(Start::First, Start::After), length)));
        }

        let solutions = solutions();
        let mut first = BigUint::ZERO;
        if let Some(grid) = &self.after {
            first = (solutions.rank(grid, watcher)? + u128::from(solutions.contains(grid))).into();
        }
        if let Some(shard) = &self.shard {
            let range = shard.range(&solutions.total(watcher)?.into());
            first = first.max(range.start);
            let start = &first + &self.skip;
            if start >= range.end {
                return Ok(None);
            }
            length = length.min(cap(&(range.end - start)));
        }
        let grid = solutions.nth(&(first + &self.skip), watcher)?;
        Ok(grid.map(|grid| (Start::At(grid), length)))
    }
}
