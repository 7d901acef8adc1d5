//! One of several equal parts of a job.

use std::fmt;
use std::ops::Range;
use std::str::FromStr;

use num_bigint::BigUint;
use num_traits::ToPrimitive;

/// Part `k` of `n`, counting from 1. It prints as `k/n`.
///
/// ```
/// use celldance::{BigUint, Shard};
///
/// let second = Shard::new(2u8, 3u8).unwrap();
/// assert_eq!(second.range(&BigUint::from(10u8)), 3u8.into()..6u8.into());
/// assert_eq!(Shard::new(4u8, 3u8), None);
/// ```
#[derive(Clone, PartialEq, Eq, Hash, Debug)]
pub struct Shard {
    k: BigUint,
    n: BigUint,
}

impl Shard {
    /// Part `k` of `n`, if `k` is in `1..=n`.
    pub fn new(k: impl Into<BigUint>, n: impl Into<BigUint>) -> Option<Shard> {
        let (k, n) = (k.into(), n.into());
        (BigUint::ZERO < k && k <= n).then_some(Shard { k, n })
    }

    /// This part of `0..total`. The parts follow one another, and their lengths differ by at
    /// most one: part `k` ends at `total * k / n`, rounded down.
    pub fn range(&self, total: &BigUint) -> Range<BigUint> {
        total * (&self.k - 1u8) / &self.n..total * &self.k / &self.n
    }

    /// Its share of the job.
    pub(crate) fn share(&self) -> f64 {
        self.n.to_f64().map_or(0.0, f64::recip)
    }

    /// Whether the job is in no more than this many parts.
    pub(crate) fn has_at_most(&self, parts: u64) -> bool {
        self.n <= parts.into()
    }

    /// [`Shard::range`] for a small total.
    pub(crate) fn part_of(&self, total: u64) -> Range<u64> {
        let Range { start, end } = self.range(&total.into());
        let narrow = |bound: BigUint| bound.to_u64().expect("no bound passes the total");
        narrow(start)..narrow(end)
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.k, self.n)
    }
}

/// The whole job: `1/1`.
impl Default for Shard {
    fn default() -> Shard {
        Shard { k: 1u8.into(), n: 1u8.into() }
    }
}

/// The text is not a [`Shard`].
#[derive(Clone, Copy, PartialEq, Eq, Debug, thiserror::Error)]
#[error("a shard is K/N with K from 1 to N, such as 3/100")]
#[non_exhaustive]
pub struct ParseShardError;

/// Reads `k/n`.
impl FromStr for Shard {
    type Err = ParseShardError;

    fn from_str(text: &str) -> Result<Shard, ParseShardError> {
        let (k, n) = text.split_once('/').ok_or(ParseShardError)?;
        let number = |text: &str| text.parse::<BigUint>().map_err(|_| ParseShardError);
        Shard::new(number(k)?, number(n)?).ok_or(ParseShardError)
    }
}

#[cfg(feature = "serde")]
crate::board::as_text::serde_as_text!(Shard);
