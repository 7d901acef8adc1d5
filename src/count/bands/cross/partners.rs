//! The partitions of a band's or stack's other two boxes, drawn by weight.

use rand::distr::weighted::WeightedIndex;
use rand::{Rng, RngExt};

use crate::fillings::partition::Partition;

/// Each partition has this many pairs of partners.
const PAIRS: u32 = 56;

/// For each partition of one box, its partners in proportion to the product of their weights.
pub struct WeightedPartners {
    totals: Vec<u32>,
    /// By partition. It is empty if all weights are equal, as they are in empty boxes.
    odds: Vec<Option<WeightedIndex<u32>>>,
}

impl WeightedPartners {
    /// `weights` has the weight of every partition of either box, each at most 216. A partition
    /// that is not `wanted` may get no partners.
    pub fn new(wanted: impl Fn(Partition) -> bool, weights: &[Vec<u32>; 2]) -> WeightedPartners {
        if weights.iter().all(|weights| weights.iter().all(|&weight| weight == weights[0])) {
            let totals = vec![PAIRS * weights[0][0] * weights[1][0]; Partition::COUNT];
            return WeightedPartners { totals, odds: Vec::new() };
        }
        let weight = |[a, b]: &[Partition; 2]| weights[0][a.index()] * weights[1][b.index()];
        // Making the odds fails only if every weight is zero.
        let odds_of =
            |first: Partition| WeightedIndex::new(first.partners().iter().map(weight)).ok();
        let odds: Vec<_> =
            Partition::all().map(|first| wanted(first).then(|| odds_of(first))?).collect();
        let totals = odds.iter().map(|odds| odds.as_ref().map_or(0, WeightedIndex::total_weight));
        WeightedPartners { totals: totals.collect(), odds }
    }

    /// The weight of all the partners of `first`.
    #[inline(always)]
    pub fn total(&self, first: Partition) -> u32 {
        self.totals[first.index()]
    }

    /// The largest total.
    pub fn most(&self) -> u32 {
        self.totals.iter().copied().max().unwrap_or(0)
    }

    /// Partners for `first`, whose total must not be zero.
    #[inline(always)]
    pub fn draw(&self, first: Partition, rng: &mut impl Rng) -> [Partition; 2] {
        let pair = match self.odds.get(first.index()) {
            Some(odds) => rng.sample(odds.as_ref().expect("the total is not zero")),
            None => rng.random_range(0..PAIRS) as usize,
        };
        first.partners()[pair]
    }
}
