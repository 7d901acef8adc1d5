//! The solutions as a numbered set.

use std::ops::ControlFlow;

use num_bigint::BigUint;

use crate::board::{Grid, Puzzle};
use crate::index::{self, CandidateCounts, Samples};
use crate::progress::{Cancelled, Progress, Watcher, unwatched};

impl Puzzle {
    /// Solution number `index` in lexicographic order, counting from 0, without visiting the
    /// earlier ones; `None` if there are not that many.
    ///
    /// ```
    /// use celldance::{BigUint, Puzzle};
    ///
    /// let index = BigUint::from(10u8).pow(20);
    /// let grid = Puzzle::BLANK.nth(&index).unwrap();
    /// assert_eq!(Puzzle::BLANK.rank(&grid), index);
    /// ```
    pub fn nth(&self, index: &BigUint) -> Option<Grid> {
        unwatched(|watcher| self.nth_with(index, watcher.0))
    }

    /// [`Puzzle::nth`], with progress reports that can cancel it. It makes a series of ever
    /// smaller counts, and the progress starts again with each.
    pub fn nth_with(
        &self,
        index: &BigUint,
        progress: impl Fn(Progress) -> ControlFlow<()> + Sync,
    ) -> Result<Option<Grid>, Cancelled> {
        index::nth(self, index, Watcher(&progress))
    }

    /// How many solutions sort before `grid`, which need not be a solution itself. This is the
    /// inverse of [`Puzzle::nth`].
    pub fn rank(&self, grid: &Grid) -> BigUint {
        unwatched(|watcher| self.rank_with(grid, watcher.0))
    }

    /// [`Puzzle::rank`], with progress reports as for [`Puzzle::nth_with`].
    pub fn rank_with(
        &self,
        grid: &Grid,
        progress: impl Fn(Progress) -> ControlFlow<()> + Sync,
    ) -> Result<BigUint, Cancelled> {
        index::rank(self, grid, Watcher(&progress)).map(BigUint::from)
    }

    /// Solutions drawn independently and exactly uniformly, for ever and in bounded memory.
    ///
    /// Within one version, a seed gives the same grids on every machine and thread count. As a
    /// rule they need no count, and at worst the first costs about three.
    /// [`Samples::next_batch_with`] reports progress.
    ///
    /// ```
    /// let grids: Vec<_> = celldance::Puzzle::BLANK.samples(7).take(2).collect();
    /// assert_ne!(grids[0], grids[1]);
    /// ```
    pub fn samples(&self, seed: u64) -> Samples {
        Samples::new(*self, seed)
    }

    /// The pencil marks that occur in some solution. Every cell is empty if there is none.
    ///
    /// ```
    /// use celldance::{Cell, Digit, Puzzle};
    ///
    /// let [corner, next] = [0, 1].map(|column| Cell::new(0, column).unwrap());
    /// let puzzle = Puzzle::BLANK.with_given(corner, Digit::new(5).unwrap());
    /// assert_eq!(puzzle.candidates().marks(next).to_string(), "12346789");
    /// ```
    pub fn candidates(&self) -> Puzzle {
        unwatched(|watcher| index::candidates(self, watcher))
    }

    /// [`Puzzle::candidates`], with progress reports that can cancel it.
    pub fn candidates_with(
        &self,
        progress: impl Fn(Progress) -> ControlFlow<()> + Sync,
    ) -> Result<Puzzle, Cancelled> {
        index::candidates(self, Watcher(&progress))
    }

    /// How many solutions have each digit in each cell, for the price of a few counts.
    ///
    /// ```
    /// use celldance::{Cell, Digit, Puzzle};
    ///
    /// let counts = Puzzle::BLANK.candidate_counts();
    /// let fives = counts.get(Cell::new(4, 4).unwrap(), Digit::new(5).unwrap());
    /// assert_eq!(fives * 9u8, counts.total());
    /// ```
    pub fn candidate_counts(&self) -> CandidateCounts {
        unwatched(|watcher| index::candidate_counts(self, watcher))
    }

    /// [`Puzzle::candidate_counts`], with progress reports that can cancel it.
    pub fn candidate_counts_with(
        &self,
        progress: impl Fn(Progress) -> ControlFlow<()> + Sync,
    ) -> Result<CandidateCounts, Cancelled> {
        index::candidate_counts(self, Watcher(&progress))
    }
}
