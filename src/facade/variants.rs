//! The calls of a [`Puzzle`] that also hold under variant rules.

use std::ops::ControlFlow;

use num_bigint::BigUint;

use super::counting::Counter;
use super::listing::Listing;
use crate::board::{DigitSet, Puzzle};
use crate::constraints::{Network, Solver};
use crate::count::Estimate;
use crate::generate::{self, Check};
use crate::index::{CandidateCounts, Samples};
use crate::listing::{Dance, Ruled, Solutions};
use crate::progress::{Cancelled, Progress, Watcher, unwatched};
use crate::solver::Verdict;
use crate::variant::Variant;
use crate::variant_count::{self, VariantCounter};

impl Variant {
    /// Finds whether the variant has no solution, one or several.
    pub fn solve(&self) -> Verdict {
        unwatched(|watcher| self.solve_with(watcher.0))
    }

    /// [`Variant::solve`], with progress reports that can cancel it. There is no total.
    pub fn solve_with(
        &self,
        progress: impl Fn(Progress) -> ControlFlow<()> + Sync,
    ) -> Result<Verdict, Cancelled> {
        Solver::new(self.rules()).solve_with(self.without_rules(), Watcher(&progress))
    }

    /// As [`Puzzle::check`]. [`Rules::broken_by`](crate::Rules::broken_by) names a broken rule.
    pub fn check(&self, attempt: &Puzzle) -> Check {
        generate::check(self, attempt)
    }

    /// The solutions in lexicographic order, found lazily by the chain of generators.
    ///
    /// ```
    /// use celldance::{Puzzle, Variant};
    ///
    /// let variant = Variant::new(Puzzle::BLANK, "thermo r1c3 r1c2 r1c1".parse()?);
    /// assert!(variant.solutions().next().unwrap().to_string().starts_with("321456789"));
    /// # Ok::<(), celldance::RuleError>(())
    /// ```
    pub fn solutions(&self) -> Solutions {
        match self.to_marks() {
            Some(puzzle) => puzzle.solutions(),
            None => Solutions::new(Ruled::new(self)),
        }
    }

    /// Starts to describe a listing that streams some or all of the solutions from every thread.
    pub fn listing(&self) -> Listing {
        Listing::of(self.clone())
    }

    /// As [`Puzzle::dance`]. [`Dance::struck`] names the rule that struck a digit.
    pub fn dance(&self) -> Dance {
        self.classic().map_or_else(|_| Dance::new(Ruled::new(self), false), Puzzle::dance)
    }

    /// As [`Puzzle::plain_dance`].
    pub fn plain_dance(&self) -> Dance {
        self.classic().map_or_else(|_| Dance::new(Ruled::new(self), true), Puzzle::plain_dance)
    }

    /// The exact number of solutions, on rayon's threads.
    ///
    /// That is quick if the rules speak of few cells, or leave under some billion solutions. In
    /// between it can take years: see [`Variant::estimate`].
    ///
    /// ```
    /// use celldance::{Puzzle, Variant};
    ///
    /// let miracle = "anti-knight; anti-king; non-consecutive".parse()?;
    /// assert_eq!(Variant::new(Puzzle::BLANK, miracle).count(), 72u8.into());
    /// # Ok::<(), celldance::RuleError>(())
    /// ```
    pub fn count(&self) -> BigUint {
        self.counter().run().solutions
    }

    /// A count with a choice of method, a limit or a shard, and with progress reports.
    pub fn counter(&self) -> Counter {
        Counter::of(self.clone())
    }

    /// An unbiased estimate of the number of solutions, with its standard error. Within one
    /// version, a seed gives the same result on every machine.
    pub fn estimate(&self, seed: u64) -> Estimate {
        unwatched(|watcher| self.estimate_with(seed, watcher.0))
    }

    /// [`Variant::estimate`], with progress reports that can cancel it.
    pub fn estimate_with(
        &self,
        seed: u64,
        progress: impl Fn(Progress) -> ControlFlow<()> + Sync,
    ) -> Result<Estimate, Cancelled> {
        match self.to_marks() {
            Some(puzzle) => puzzle.estimate_with(seed, progress),
            None => VariantCounter::new(self).estimate(seed, Watcher(&progress)),
        }
    }

    /// Solutions drawn independently and exactly uniformly, as by [`Puzzle::samples`]. Unless the
    /// rules are loose, the first costs a count.
    pub fn samples(&self, seed: u64) -> Samples {
        self.to_marks()
            .map_or_else(|| variant_count::samples(self, seed), |puzzle| puzzle.samples(seed))
    }

    /// The pencil marks that occur in some solution, under the same rules. Every cell is empty if
    /// there is none. This needs no count.
    pub fn candidates(&self) -> Variant {
        unwatched(|watcher| self.candidates_with(watcher.0))
    }

    /// [`Variant::candidates`], with progress reports that can cancel it.
    pub fn candidates_with(
        &self,
        progress: impl Fn(Progress) -> ControlFlow<()> + Sync,
    ) -> Result<Variant, Cancelled> {
        let marks = match self.to_marks() {
            Some(puzzle) => puzzle.candidates_with(progress)?,
            None => {
                let network = Network::new(self.rules());
                match network.start(self.without_rules()) {
                    Some(marks) => network.true_candidates(marks, Watcher(&progress))?,
                    None => Puzzle::from_marks([DigitSet::EMPTY; 81]),
                }
            }
        };
        Ok(Variant::new(marks, self.rules().clone()))
    }

    /// How many solutions have each digit in each cell, for the price of a few counts.
    pub fn candidate_counts(&self) -> CandidateCounts {
        unwatched(|watcher| self.candidate_counts_with(watcher.0))
    }

    /// [`Variant::candidate_counts`], with progress reports that can cancel it.
    pub fn candidate_counts_with(
        &self,
        progress: impl Fn(Progress) -> ControlFlow<()> + Sync,
    ) -> Result<CandidateCounts, Cancelled> {
        match self.to_marks() {
            Some(puzzle) => puzzle.candidate_counts_with(progress),
            None => VariantCounter::new(self).by_candidate(Watcher(&progress)).map(CandidateCounts),
        }
    }
}
