//! Which candidates of a plane set are in some permutation, found by joining the planes' tables.
//!
//! A permutation of a set is one permutation of each plane, such that no line that crosses the
//! planes is served twice, and every crossing line that the set owns is served once. The other
//! lines that a set can own lie within one plane, and are copies of that plane's own lines once
//! the patterns of size 1 are gone.
//!
//! Joint permutations are never listed. A candidate is *doubted* until one permutation is found
//! that has it, a *witness*. That clears the doubt of all its members.

use super::PlaneTables;
use super::sieve::Sieve;
use crate::planes::geometry::{Contact, EVERY_FIELD, Plane, PlaneSet, Square, Squares, State};
use crate::vector::Cpu;

/// When three planes have no permutation, a join tries every combination. It gives up after this.
const MOST_SIFTED: usize = 400_000;

/// All that the permutations of a set depend on.
#[derive(Clone, Copy, Default)]
pub(crate) struct View {
    pub live: Squares,
    /// The positions whose crossing line the set owns.
    owned: Square,
}

impl View {
    /// `None` for the sets that cannot be joined from tables.
    #[inline]
    pub fn of(set: &PlaneSet, state: &State) -> Option<View> {
        let live = set.squares(|plane| state.square(plane));
        let outside = match set.contact {
            Contact::Crossed => set.others.iter().fold(0, |all, &plane| all | state.square(plane)),
            Contact::Banded { third, stride } => TriadLayout::new(stride).fill(state.square(third)),
            Contact::Mixed => return None,
        };
        Some(View { live, owned: !outside & (EVERY_FIELD * 0o777) })
    }
}

/// Written out, because the derived comparison calls `memcmp`.
impl PartialEq for View {
    #[inline]
    fn eq(&self, other: &View) -> bool {
        let differences = self.live.iter().zip(other.live).map(|(a, b)| a ^ b);
        differences.fold(self.owned ^ other.owned, |any, difference| any | difference) == 0
    }
}

/// Joins tables, and keeps its scratch lists between calls.
#[derive(Default)]
pub(crate) struct Joiner {
    seconds: Vec<Square>,
    thirds: Vec<Square>,
}

impl Joiner {
    /// Leaves in `doubted` only the candidates that are in no permutation of `set`. Returns `None`,
    /// with only some doubts cleared, if the tables are so long that a search would be quicker.
    pub fn clear_doubts(
        &mut self,
        tables: &mut PlaneTables,
        set: &PlaneSet,
        view: &View,
        doubted: &mut Squares,
    ) -> Option<()> {
        let mut support = 0;
        for (&plane, live) in set.planes.iter().zip(view.live) {
            support = tables.update(plane, live)?;
        }
        let cpu = tables.cpu;
        let list = |plane: Plane| tables.permutations(plane);
        match (&set.planes[..], set.contact) {
            (&[a, b], Contact::Banded { stride, .. }) => {
                let triads = TriadLayout::new(stride);
                join_two(cpu, [list(a), list(b)], doubted, |first| {
                    triads.partners(first, view.owned)
                });
            }
            (&[a, b], _) => {
                let partners = |first| Sieve::completing(first, view.owned);
                join_two(cpu, [list(a), list(b)], doubted, partners);
            }
            (&[a, b, c], _) => self.join_three(cpu, [list(a), list(b), list(c)], view, doubted)?,
            _ => doubted[0] &= !support,
        }
        Some(())
    }

    fn join_three(
        &mut self,
        cpu: Cpu,
        lists: [&[Square]; 3],
        view: &View,
        doubted: &mut Squares,
    ) -> Option<()> {
        let mut budget = MOST_SIFTED;
        for [a, b, c] in [[0, 1, 2], [1, 2, 0], [2, 0, 1]] {
            for &first in lists[a] {
                if first & doubted[a] == 0 {
                    continue;
                }
                budget = budget.checked_sub(lists[b].len() + lists[c].len())?;
                // What one of the other two planes cannot serve falls to the last.
                let for_third = Sieve::completing(first, view.owned & !view.live[b]);
                let reach = for_third.sift(cpu, lists[c], &mut self.thirds);
                if reach == 0 {
                    continue;
                }
                let for_second = Sieve::completing(first, view.owned & !reach);
                for_second.sift(cpu, lists[b], &mut self.seconds);
                for &second in &self.seconds {
                    if (first & doubted[a]) | (second & doubted[b]) == 0 {
                        continue;
                    }
                    budget = budget.checked_sub(self.thirds.len())?;
                    let thirds = Sieve::completing(first | second, view.owned);
                    let thirds = thirds.union(cpu, &self.thirds);
                    if thirds != 0 {
                        doubted[a] &= !first;
                        doubted[b] &= !second;
                        doubted[c] &= !thirds;
                    }
                }
            }
        }
        Some(())
    }
}

fn join_two(
    cpu: Cpu,
    lists: [&[Square]; 2],
    doubted: &mut Squares,
    partners_of: impl Fn(Square) -> Sieve,
) {
    let shorter = usize::from(lists[1].len() < lists[0].len());
    for (a, b) in [(shorter, 1 - shorter), (1 - shorter, shorter)] {
        for &first in lists[a] {
            if doubted[a] == 0 {
                break;
            }
            if first & doubted[a] != 0 {
                let partners = partners_of(first).union(cpu, lists[b]);
                doubted[a] &= if partners != 0 { !first } else { !0 };
                doubted[b] &= !partners;
            }
        }
    }
}

/// The three planes of a band are crossed by three lines for each digit. These cut every field
/// into three triads of positions: `aaabbbccc` with stride 1, or `abcabcabc` with stride 3.
#[derive(Clone, Copy)]
struct TriadLayout {
    stride: u32,
}

impl TriadLayout {
    #[inline]
    fn new(stride: u32) -> TriadLayout {
        TriadLayout { stride }
    }

    /// The whole of every triad that `square` touches.
    #[inline]
    fn fill(self, square: Square) -> Square {
        match self.stride {
            1 => ((square | square >> 1 | square >> 2) & (EVERY_FIELD * 0o111)) * 0o007,
            _ => ((square | square >> 3 | square >> 6) & (EVERY_FIELD * 0o007)) * 0o111,
        }
    }

    /// Moves each triad to the next of its field, and the last to the first.
    #[inline]
    fn rotate(self, square: Square) -> Square {
        match self.stride {
            1 => (square & (EVERY_FIELD * 0o077)) << 3 | (square & (EVERY_FIELD * 0o700)) >> 6,
            _ => (square & (EVERY_FIELD * 0o333)) << 1 | (square & (EVERY_FIELD * 0o444)) >> 2,
        }
    }

    /// In each field `first` takes one triad, and its partner must take another. The one left over
    /// goes to the third plane, so it must not be owned.
    #[inline]
    fn partners(self, first: Square, owned: Square) -> Sieve {
        let taken = self.fill(first);
        let missed = self.rotate(owned & !taken);
        // An owned triad that `first` misses forbids the partner both of the others.
        Sieve::avoiding(taken | missed | self.rotate(missed))
    }
}
