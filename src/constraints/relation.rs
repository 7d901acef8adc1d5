//! A relation between the digits of two cells.

use crate::board::{Digit, DigitSet};

/// For each digit of one cell, the digits that it allows in the other.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Relation([DigitSet; 9]);

/// A [`Relation`] from candidates to candidates. One table of 512 entries would take 1 kB, so the
/// candidates are looked up in two halves.
#[derive(Clone, Debug)]
pub struct RelationTable {
    low: [DigitSet; 32],
    high: [DigitSet; 16],
}

impl Relation {
    pub fn new(holds: impl Fn(u32, u32) -> bool) -> Relation {
        Relation(std::array::from_fn(|own| digits_where(|other| holds(own as u32 + 1, other))))
    }

    /// The same relation, seen from the other cell.
    pub fn reversed(self) -> Relation {
        Relation::new(|own, other| self.0[other as usize - 1].bits() >> (own - 1) & 1 != 0)
    }

    pub fn and(self, other: Relation) -> Relation {
        Relation(std::array::from_fn(|digit| self.0[digit] & other.0[digit]))
    }

    /// The digits that may stand in both cells at once.
    pub fn repeatable(self) -> DigitSet {
        Digit::all().filter(|digit| self.0[digit.index()].contains(*digit)).collect()
    }

    pub fn to_table(self) -> RelationTable {
        fn unions<const N: usize>(allowed: &[DigitSet]) -> [DigitSet; N] {
            let mut unions = [DigitSet::EMPTY; N];
            for bits in 1..N {
                unions[bits] = unions[bits & (bits - 1)] | allowed[bits.trailing_zeros() as usize];
            }
            unions
        }
        RelationTable { low: unions(&self.0[..5]), high: unions(&self.0[5..]) }
    }
}

impl RelationTable {
    /// The digits of the other cell that go with at least one of `digits`.
    #[inline(always)]
    pub fn supported_by(&self, digits: DigitSet) -> DigitSet {
        let bits = usize::from(digits.bits());
        self.low[bits & 31] | self.high[bits >> 5 & 15]
    }
}

fn digits_where(holds: impl Fn(u32) -> bool) -> DigitSet {
    Digit::all().filter(|digit| holds(digit.get().into())).collect()
}
