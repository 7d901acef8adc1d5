//! Small sets of small numbers.

use std::ops::{BitAnd, BitOr, Sub};

/// A set of numbers below `64 * WORDS`. Iterating takes them in ascending order.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub(crate) struct Bits<const WORDS: usize>([u64; WORDS]);

impl<const WORDS: usize> Bits<WORDS> {
    pub const EMPTY: Self = Bits([0; WORDS]);

    /// The numbers below `end`.
    pub fn below(end: usize) -> Self {
        Bits(std::array::from_fn(|word| {
            !u64::MAX.unbounded_shl(end.saturating_sub(word * 64) as u32)
        }))
    }

    /// The indices of the `items` that pass `test`.
    pub fn matching<T>(items: &[T], test: impl Fn(&T) -> bool) -> Self {
        let mut set = Self::EMPTY;
        for (word, items) in set.0.iter_mut().zip(items.chunks(64)) {
            *word = items.iter().rfold(0, |word, item| word << 1 | u64::from(test(item)));
        }
        set
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    #[inline]
    pub fn len(self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    #[inline]
    pub fn meets(self, other: Self) -> bool {
        !(self & other).is_empty()
    }

    #[inline]
    pub fn insert(&mut self, number: usize) {
        self.insert_if(true, number);
    }

    /// Inserts `number` if `wanted`, without a branch.
    #[inline]
    pub fn insert_if(&mut self, wanted: bool, number: usize) {
        self.0[number / 64] |= u64::from(wanted) << (number % 64);
    }

    #[inline]
    pub fn with(mut self, number: usize) -> Self {
        self.insert(number);
        self
    }

    #[inline]
    pub fn remove(&mut self, number: usize) {
        self.0[number / 64] &= !(1 << (number % 64));
    }

    #[inline]
    pub fn without(mut self, number: usize) -> Self {
        self.remove(number);
        self
    }
}

impl<const WORDS: usize> Iterator for Bits<WORDS> {
    type Item = usize;

    #[inline]
    fn next(&mut self) -> Option<usize> {
        let (index, word) = self.0.iter_mut().enumerate().find(|(_, word)| **word != 0)?;
        let lowest = word.trailing_zeros() as usize;
        *word &= *word - 1;
        Some(index * 64 + lowest)
    }
}

impl<const WORDS: usize> BitAnd for Bits<WORDS> {
    type Output = Self;
    #[inline]
    fn bitand(self, other: Self) -> Self {
        Bits(std::array::from_fn(|word| self.0[word] & other.0[word]))
    }
}

impl<const WORDS: usize> BitOr for Bits<WORDS> {
    type Output = Self;
    #[inline]
    fn bitor(self, other: Self) -> Self {
        Bits(std::array::from_fn(|word| self.0[word] | other.0[word]))
    }
}

impl<const WORDS: usize> Sub for Bits<WORDS> {
    type Output = Self;
    #[inline]
    fn sub(self, other: Self) -> Self {
        Bits(std::array::from_fn(|word| self.0[word] & !other.0[word]))
    }
}
