//! From a solution's number in lexicographic order to the solution, and back.
//!
//! Both walk the cells in row-major order, and count the solutions with each smaller digit there.

use num_bigint::BigUint;

use super::VariantCounter;
use crate::board::{Cell, Grid, Puzzle};
use crate::count::Request;
use crate::index::Numbered;
use crate::listing::{Ruled, Solutions};
use crate::progress::{Cancelled, Watcher};

/// The chain lists so many solutions in less time than the counts to skip them take.
const NEAR: u128 = 16_384;

impl VariantCounter {
    fn up_to(
        &self,
        puzzle: &Puzzle,
        limit: Option<u128>,
        watcher: Watcher<'_>,
    ) -> Result<u128, Cancelled> {
        let request = Request { limit, ..Request::default() };
        Ok(self.count_within(puzzle, &request, watcher)?.1.solutions)
    }
}

impl Numbered for VariantCounter {
    fn total(&self, watcher: Watcher<'_>) -> Result<u128, Cancelled> {
        self.up_to(self.puzzle(), None, watcher)
    }

    fn contains(&self, grid: &Grid) -> bool {
        self.variant.is_solved_by(grid)
    }

    fn rank(&self, grid: &Grid, watcher: Watcher<'_>) -> Result<u128, Cancelled> {
        let (mut puzzle, mut rank) = (*self.puzzle(), 0);
        for cell in Cell::all() {
            let Some(marks) = self.network.start(&puzzle) else { break };
            for smaller in marks.digits(cell).iter().filter(|&digit| digit < grid.digit(cell)) {
                rank += self.up_to(&puzzle.with_given(cell, smaller), None, watcher)?;
            }
            if !marks.digits(cell).contains(grid.digit(cell)) {
                break;
            }
            puzzle = puzzle.with_given(cell, grid.digit(cell));
        }
        Ok(rank)
    }

    fn nth(&self, index: &BigUint, watcher: Watcher<'_>) -> Result<Option<Grid>, Cancelled> {
        // No puzzle has anything like 2^127 solutions.
        let Ok(mut index) = i128::try_from(index).map(i128::unsigned_abs) else { return Ok(None) };
        let mut puzzle = *self.puzzle();
        while index >= NEAR {
            let Some(marks) = self.network.start(&puzzle) else { return Ok(None) };
            let Some(cell) = marks.open().iter().next() else { return Ok(None) };
            // The last digit needs no count: the solution is there or nowhere.
            let mut digits = marks.digits(cell).into_iter();
            while let Some(digit) = digits.next() {
                puzzle = puzzle.with_given(cell, digit);
                if digits.len() == 0 {
                    break;
                }
                match self.up_to(&puzzle, Some(index + 1), watcher)? {
                    enough if enough > index => break,
                    passed => index -= passed,
                }
            }
        }
        Ok(Solutions::new(Ruled::new(&self.variant).with_puzzle(&puzzle)).nth(index as usize))
    }
}
