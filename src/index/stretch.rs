//! A stretch of the solutions in order: where it starts and how long it is.

use num_bigint::BigUint;
use num_traits::ToPrimitive;

use super::order::{nth, rank};
use crate::board::{Grid, Puzzle};
use crate::count::{self, Shard};
use crate::listing::Start;
use crate::progress::{Cancelled, Watcher};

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
    pub fn locate(
        &self,
        puzzle: &Puzzle,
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

        let mut first = BigUint::ZERO;
        if let Some(grid) = &self.after {
            first = (rank(puzzle, grid, watcher)? + u128::from(puzzle.is_solved_by(grid))).into();
        }
        if let Some(shard) = &self.shard {
            let range = shard.range(&count::total(puzzle, watcher)?.into());
            first = first.max(range.start);
            let start = &first + &self.skip;
            if start >= range.end {
                return Ok(None);
            }
            length = length.min(cap(&(range.end - start)));
        }
        let grid = nth(puzzle, &(first + &self.skip), watcher)?;
        Ok(grid.map(|grid| (Start::At(grid), length)))
    }
}
