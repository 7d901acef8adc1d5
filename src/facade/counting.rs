//! Exact counts and estimates.

use std::ops::ControlFlow;

use num_bigint::BigUint;

use crate::board::Puzzle;
use crate::count::{self, Estimate, Method, Request, Shard};
use crate::progress::{Cancelled, Progress, Watcher, unwatched};
use crate::variant::Variant;
use crate::variant_count::VariantCounter;

impl Puzzle {
    /// The exact number of solutions, on rayon's threads.
    ///
    /// Most sets of givens take well under a second, and the slowest known take a few seconds.
    /// Pencil marks that leave nearly every candidate but no symmetry can take hours: see
    /// [`Puzzle::estimate`] and [`Counter::shard`].
    ///
    /// ```
    /// use celldance::Puzzle;
    ///
    /// assert_eq!(Puzzle::BLANK.count().to_string(), "6670903752021072936960");
    /// ```
    pub fn count(&self) -> BigUint {
        self.counter().run().solutions
    }

    /// [`Puzzle::count`], with progress reports that can cancel it.
    pub fn count_with(
        &self,
        progress: impl Fn(Progress) -> ControlFlow<()> + Sync,
    ) -> Result<BigUint, Cancelled> {
        Ok(self.counter().run_with(progress)?.solutions)
    }

    /// A count with a choice of method, a limit or a shard, and with statistics.
    ///
    /// ```
    /// use celldance::{BigUint, Puzzle, Shard};
    ///
    /// let half = |k: u8| Puzzle::BLANK.counter().shard(Shard::new(k, 2u8).unwrap()).run();
    /// assert_eq!(half(1).solutions + half(2).solutions, Puzzle::BLANK.count());
    /// assert_eq!(Puzzle::BLANK.counter().limit(10u8).run().solutions, BigUint::from(10u8));
    /// ```
    pub fn counter(&self) -> Counter {
        Counter::of((*self).into())
    }

    /// A quick unbiased estimate of the number of solutions, with its standard error: under 1% for
    /// most puzzles. Within one version, a seed gives the same result on every machine.
    ///
    /// ```
    /// let estimate = celldance::Puzzle::BLANK.estimate(1);
    /// assert!((estimate.value - 6.671e21).abs() < 4.0 * estimate.standard_error);
    /// ```
    pub fn estimate(&self, seed: u64) -> Estimate {
        unwatched(|watcher| count::estimate(self, seed, watcher))
    }

    /// [`Puzzle::estimate`], with progress reports that can cancel it.
    pub fn estimate_with(
        &self,
        seed: u64,
        progress: impl Fn(Progress) -> ControlFlow<()> + Sync,
    ) -> Result<Estimate, Cancelled> {
        count::estimate(self, seed, Watcher(&progress))
    }
}

/// A count that is being set up. [`Puzzle::counter`] makes one.
#[derive(Clone, Debug)]
#[must_use = "nothing is counted until `run` is called"]
pub struct Counter {
    variant: Variant,
    request: Request,
}

impl Counter {
    pub(super) fn of(variant: Variant) -> Counter {
        Counter { variant, request: Request::default() }
    }

    /// Counts by this method instead of the one that should be quicker.
    pub fn method(mut self, method: Method) -> Counter {
        self.request.method = method;
        self
    }

    /// Gives the smaller of `limit` and the count, as soon as that is certain.
    pub fn limit(mut self, limit: impl Into<BigUint>) -> Counter {
        self.request.limit = limit.into().try_into().ok();
        self
    }

    /// Does one equal share of the work, and gives a partial sum.
    ///
    /// The shards add up to the count if one version of this library made them all, with the same
    /// [`Counter::method`]. The machines and thread counts may differ.
    pub fn shard(mut self, shard: Shard) -> Counter {
        self.request.shard = Some(shard);
        self
    }

    /// Counts, on rayon's threads.
    pub fn run(&self) -> Count {
        unwatched(|watcher| self.run_with(watcher.0))
    }

    /// [`Counter::run`], with progress reports that can cancel it.
    pub fn run_with(
        &self,
        progress: impl Fn(Progress) -> ControlFlow<()> + Sync,
    ) -> Result<Count, Cancelled> {
        let (method, counted) = match self.variant.to_marks() {
            Some(puzzle) => count::count(&puzzle, &self.request, Watcher(&progress))?,
            None => VariantCounter::new(&self.variant).count(&self.request, Watcher(&progress))?,
        };
        let count::Counted { solutions, resumes, terms, branches } = counted;
        Ok(Count { solutions: solutions.into(), method, resumes, terms, branches })
    }
}

/// A count, and the work that it took. The work may change between versions.
#[derive(Clone, PartialEq, Eq, Hash, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Count {
    /// The number of solutions, within the limit and the shard.
    #[cfg_attr(feature = "serde", serde(with = "crate::board::as_text"))]
    pub solutions: BigUint,
    /// The method that was used: never [`Method::Auto`].
    pub method: Method,
    /// How often a chain resumed a cell's generator.
    pub resumes: u64,
    /// How many terms of the band sum were taken on.
    pub terms: u64,
    /// How many branches the band sum's first choice has, up to symmetry. Rayon shares them among
    /// its threads. It is 0 for an enumeration, and for a count that is made of several sums.
    pub branches: u64,
}
