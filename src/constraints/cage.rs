//! The ways to fill some cells with different digits.

use super::family::SetFamily;
use crate::board::DigitSet;

/// The sets of digits that up to nine cells can hold, found by adding one open cell at a time.
pub struct CageFillings {
    /// By their size: the sets that the filled cells and the first few open ones can hold.
    sets: [SetFamily; 10],
    /// The digits of the filled cells.
    placed: DigitSet,
}

impl CageFillings {
    #[inline(always)]
    pub fn new(cells: &[DigitSet]) -> CageFillings {
        let filled = || cells.iter().filter(|digits| digits.single().is_some());
        let placed = filled().fold(DigitSet::EMPTY, |placed, &digits| placed | digits);
        let mut fillings = CageFillings { sets: [SetFamily::EMPTY; 10], placed };
        let mut size = placed.len();
        let mut sets =
            if filled().count() == size { SetFamily::only(placed) } else { SetFamily::EMPTY };
        fillings.sets[size] = sets;
        for &digits in cells.iter().filter(|digits| digits.single().is_none()) {
            sets = sets.grown(size, digits);
            size += 1;
            fillings.sets[size] = sets;
        }
        fillings
    }

    /// A bit for each total that the `size` cells can have.
    #[inline(always)]
    pub fn totals(&self, size: usize) -> u64 {
        self.sets[size].totals(size)
    }

    /// Works back from the sets that are `allowed`, and keeps exactly the candidates that lead to
    /// one. Gives the digits that the open cells then need, or `None` if there is no filling.
    #[inline(always)]
    pub fn keep(&self, allowed: SetFamily, cells: &mut [DigitSet]) -> Option<DigitSet> {
        let mut size = cells.len();
        let mut wanted = allowed.and(self.sets[size]);
        if wanted.is_empty() {
            return None;
        }
        let needed = wanted.common_digits(size) - self.placed;
        for digits in cells.iter_mut().rev().filter(|digits| digits.single().is_none()) {
            size -= 1;
            (wanted, *digits) = self.sets[size].leading_to(wanted, size, *digits);
        }
        Some(needed)
    }
}
