//! The inner loops: sifting a list of permutations, several at a time where the processor can.

use crate::planes::geometry::Square;
use crate::vector::{Blocks, Cpu, InstructionSet, Kernel};

/// A test on permutations: of the candidates in `examined`, they must use just those in `used`.
#[derive(Clone, Copy)]
pub(crate) struct Sieve {
    examined: Square,
    used: Square,
}

impl Sieve {
    /// Passes what uses nothing in `forbidden`.
    #[inline]
    pub fn avoiding(forbidden: Square) -> Sieve {
        Sieve { examined: forbidden, used: 0 }
    }

    /// Passes what uses nothing in `taken`, and all of `required` that is not taken.
    #[inline]
    pub fn completing(taken: Square, required: Square) -> Sieve {
        Sieve { examined: taken | required, used: required & !taken }
    }

    /// The candidates used by the permutations that pass.
    #[inline]
    pub fn union(self, cpu: Cpu, list: &[Square]) -> Square {
        cpu.run(Union { sieve: self, list })
    }

    /// Replaces the contents of `passed` by the permutations that pass, and returns their union.
    #[inline]
    pub fn sift(self, cpu: Cpu, list: &[Square], passed: &mut Vec<Square>) -> Square {
        passed.clear();
        self.append(cpu, list, 0, passed)
    }

    /// Appends the permutations that pass, each with `extra` added, and returns their union.
    #[inline]
    pub fn append(self, cpu: Cpu, list: &[Square], extra: Square, to: &mut Vec<Square>) -> Square {
        cpu.run(Append { sieve: self, list, extra, to })
    }

    /// Visits the list a vector at a time, with the choice of its permutations that pass.
    #[inline(always)]
    fn visit<B: Blocks>(self, list: &[Square], mut visit: impl FnMut(B, B::Mask)) {
        let examined = B::repeat(self.examined);
        let used = B::repeat(self.used);
        let chunks = list.chunks_exact(B::COUNT);
        let rest = chunks.remainder();
        for chunk in chunks {
            let permutations = B::from_slice(chunk);
            visit(permutations, (permutations & examined).matches(used, B::COUNT));
        }
        if B::COUNT > 1 {
            let permutations = B::from_slice(rest);
            visit(permutations, (permutations & examined).matches(used, rest.len()));
        }
    }
}

struct Union<'a> {
    sieve: Sieve,
    list: &'a [Square],
}

impl Kernel for Union<'_> {
    type Output = Square;

    #[inline(always)]
    fn run<I: InstructionSet>(self) -> Square {
        let mut union = I::Blocks::repeat(0);
        self.sieve.visit(
            self.list,
            #[inline(always)]
            |permutations: I::Blocks, passed| union = union | permutations.keep(passed),
        );
        union.union()
    }
}

struct Append<'a> {
    sieve: Sieve,
    list: &'a [Square],
    extra: Square,
    to: &'a mut Vec<Square>,
}

impl Kernel for Append<'_> {
    type Output = Square;

    /// Writing every permutation and keeping some spares a branch that cannot be predicted.
    #[inline(always)]
    #[allow(unsafe_code)]
    fn run<I: InstructionSet>(self) -> Square {
        let Append { sieve, list, extra, to } = self;
        to.reserve(list.len() + I::Blocks::COUNT);
        let room = to.spare_capacity_mut();
        let extra = I::Blocks::repeat(extra);
        let mut union = I::Blocks::repeat(0);
        let mut added = 0;
        sieve.visit(
            list,
            #[inline(always)]
            |permutations: I::Blocks, passed| {
                let permutations = permutations | extra;
                // SAFETY: no more than the list is added, and there is room for a vector more.
                let room = unsafe { room.get_unchecked_mut(added..added + I::Blocks::COUNT) };
                added += permutations.compress(passed, room);
                union = union | permutations.keep(passed);
            },
        );
        // SAFETY: so many permutations have just been written.
        unsafe { to.set_len(to.len() + added) };
        union.union()
    }
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::*;

    #[test]
    fn every_tier_sifts_lists_of_every_length() {
        let mut rng = crate::oracle::rng(1);
        for length in (0..40).cycle().take(400) {
            let list: Vec<Square> = (0..length).map(|_| rng.random::<Square>() >> 47).collect();
            let [low, high]: [Square; 2] = [0..64, 64..81].map(|bits| 1 << rng.random_range(bits));
            for sieve in [Sieve::avoiding(low | high), Sieve::completing(high, low)] {
                let passing = list.iter().copied().filter(|&p| p & sieve.examined == sieve.used);
                let union = passing.clone().fold(0, |union, p| union | p);
                let appended: Vec<_> = [7].into_iter().chain(passing.map(|p| p | 1)).collect();
                for cpu in Cpu::available() {
                    let mut to = vec![7];
                    assert_eq!(sieve.union(cpu, &list), union);
                    assert_eq!(
                        sieve.append(cpu, &list, 1, &mut to),
                        union | Square::from(union != 0)
                    );
                    assert_eq!(to, appended);
                }
            }
        }
    }
}
