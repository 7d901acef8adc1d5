//! The inner loops: sifting a list of permutations, several at a time where the processor can.
#![allow(unsafe_code)]

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;

use super::plane::Square;
use crate::vector::{Cpu, Tier};

/// A test on permutations: of the candidates in `examined`, they must use just those in `used`.
#[derive(Clone, Copy)]
pub(super) struct Sieve {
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

    #[inline]
    fn passes(self, permutation: Square) -> bool {
        permutation & self.examined == self.used
    }

    /// The candidates used by the permutations that pass.
    #[inline]
    pub fn union(self, cpu: Cpu, list: &[Square]) -> Square {
        match cpu.tier() {
            // SAFETY: a `Cpu` of this tier exists only where its instructions do.
            #[cfg(target_arch = "x86_64")]
            Tier::Avx512 => unsafe { avx512::union(self, list) },
            // SAFETY: likewise.
            #[cfg(target_arch = "x86_64")]
            Tier::Avx2 => unsafe { avx2::union(self, list) },
            Tier::Portable => {
                list.iter().fold(0, |union, &p| union | if self.passes(p) { p } else { 0 })
            }
        }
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
        match cpu.tier() {
            // SAFETY: a `Cpu` of this tier exists only where its instructions do.
            #[cfg(target_arch = "x86_64")]
            Tier::Avx512 => unsafe { avx512::append(self, list, extra, to) },
            // SAFETY: likewise.
            #[cfg(target_arch = "x86_64")]
            Tier::Avx2 => unsafe { avx2::append(self, list, extra, to) },
            Tier::Portable => {
                // Writing every one and keeping some spares a branch that cannot be predicted.
                let start = to.len();
                let mut end = start;
                to.resize(start + list.len(), 0);
                for &permutation in list {
                    to[end] = permutation | extra;
                    end += usize::from(self.passes(permutation));
                }
                to.truncate(end);
                to[start..].iter().fold(0, |union, permutation| union | permutation)
            }
        }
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
                let passing = list.iter().copied().filter(|&p| sieve.passes(p));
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
