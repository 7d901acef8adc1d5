//! The fewest clues that single out one of a listed set of solutions.
//!
//! The cells where a solution differs from a rival are an *unavoidable set*: any puzzle with that
//! solution alone has a clue among them. So the task is a least hitting set. The sets are learnt
//! as they are needed, smallest first, and disjoint ones bound the search from below.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use rand::Rng;
use rand::seq::SliceRandom;
use rayon::prelude::*;

use super::layout::ClueLayout;
use super::random;
use crate::board::{Candidate, Cell, CellSet, Grid};
use crate::progress::{Cancelled, Watcher};

/// A draft with at most this many solutions is searched in full.
pub(super) const MOST_SOLUTIONS: usize = 10_000;

/// A finished puzzle: a solution of the draft, and the cells that show it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Found {
    pub solution: Grid,
    pub clues: CellSet,
}

/// Every solution of a draft, arranged to find those that some clues leave.
pub(super) struct Rivals {
    pub grids: Vec<Grid>,
    /// The cells that are clues from the start, partners included.
    fixed: CellSet,
    layout: ClueLayout,
    /// For each grid, the cells where each of the four bits of the digit is set.
    digit_bits: Vec<[u128; 4]>,
    /// For each candidate, one bit for each grid that has it.
    holders: Vec<Vec<u64>>,
}

impl Rivals {
    pub fn new(grids: Vec<Grid>, fixed: CellSet, layout: ClueLayout) -> Rivals {
        let mut digit_bits = vec![[0; 4]; grids.len()];
        let mut holders = vec![vec![0; grids.len().div_ceil(64)]; 729];
        for (index, grid) in grids.iter().enumerate() {
            for cell in Cell::all() {
                let digit = grid.digit(cell);
                holders[Candidate::new(cell, digit).index()][index / 64] |= 1 << (index % 64);
                for (bit, cells) in digit_bits[index].iter_mut().enumerate() {
                    *cells |= u128::from(digit.get() >> bit & 1) << cell.index();
                }
            }
        }
        Rivals { grids, fixed, layout, digit_bits, holders }
    }

    /// The least number of clues that any solution needs, which is at most `enough`, with the
    /// solutions that need no more.
    pub fn least(
        &self,
        enough: usize,
        watcher: Watcher<'_>,
    ) -> Result<(usize, Vec<usize>), Cancelled> {
        let best = AtomicUsize::new(enough);
        let needs = |index: usize| {
            if index.is_multiple_of(64) {
                watcher.report(0.0, None)?;
            }
            let mut search = ClueSearch::new(self, index, random::for_search(0, 0));
            let mut counts = self.fixed.len()..=best.load(Relaxed);
            let count = counts.find(|&most| search.within(most).is_some());
            Ok(count.inspect(|&count| _ = best.fetch_min(count, Relaxed)))
        };
        let counts: Vec<_> =
            (0..self.grids.len()).into_par_iter().map(needs).collect::<Result<_, _>>()?;
        let least = best.into_inner();
        Ok((least, (0..counts.len()).filter(|&index| counts[index] == Some(least)).collect()))
    }

    /// Whether `most` clues can single out any solution.
    pub fn is_enough(&self, most: usize) -> bool {
        let is_enough = |index| self.clues(index, most, random::for_search(0, 0)).is_some();
        (0..self.grids.len()).into_par_iter().any(is_enough)
    }

    /// At most `most` clues that leave only solution `index`.
    pub fn clues(&self, index: usize, most: usize, rng: impl Rng) -> Option<CellSet> {
        ClueSearch::new(self, index, rng).within(most)
    }

    /// The first puzzle of at most `most` clues at which `stop` is true, in a random order. Every
    /// minimal puzzle is met, and some others, but none twice.
    pub fn find(
        &self,
        most: usize,
        rng: &mut impl Rng,
        mut stop: impl FnMut(&Found) -> bool,
    ) -> Option<Found> {
        let mut order = Vec::from_iter(0..self.grids.len());
        order.shuffle(rng);
        order.into_iter().find_map(|index| {
            let found = |clues| Found { solution: self.grids[index], clues };
            let mut search = ClueSearch::new(self, index, &mut *rng);
            search
                .extend(self.fixed, CellSet::EMPTY, most, &mut |clues| stop(&found(clues)))
                .map(found)
        })
    }

    /// The smallest unavoidable set of solution `index` that `clues` miss, with its partners.
    fn smallest_missed(&self, index: usize, clues: CellSet) -> Option<CellSet> {
        let grid = &self.grids[index];
        let holders = |cell| &self.holders[Candidate::new(cell, grid.digit(cell)).index()];
        let mut left = vec![u64::MAX; self.grids.len().div_ceil(64)];
        for cell in clues {
            for (left, holders) in left.iter_mut().zip(holders(cell)) {
                *left &= holders;
            }
        }

        let own = self.digit_bits[index];
        let mut smallest = None;
        let mut size = u32::MAX;
        for (word, mut bits) in left.into_iter().enumerate() {
            while bits != 0 {
                let rival = 64 * word + bits.trailing_zeros() as usize;
                bits &= bits - 1;
                let Some(other) = self.digit_bits.get(rival) else { break };
                let differences = (0..4).fold(0, |all, bit| all | (own[bit] ^ other[bit]));
                if differences != 0 && differences.count_ones() < size {
                    size = differences.count_ones();
                    smallest = Some(differences);
                }
            }
        }
        smallest.map(|cells| self.layout.complete(CellSet::from_bits(cells)))
    }
}

/// The search for one solution's clues.
struct ClueSearch<'a, R> {
    rivals: &'a Rivals,
    index: usize,
    /// The unavoidable sets learnt so far, smallest first.
    known: Vec<CellSet>,
    rng: R,
}

impl<'a, R: Rng> ClueSearch<'a, R> {
    /// Begins with disjoint sets, which often rule the solution out with no search.
    fn new(rivals: &'a Rivals, index: usize, rng: R) -> Self {
        let mut known = Vec::new();
        let mut covered = rivals.fixed;
        while let Some(set) = rivals.smallest_missed(index, covered) {
            known.push(set);
            covered = covered | set;
        }
        ClueSearch { rivals, index, known, rng }
    }

    fn within(&mut self, most: usize) -> Option<CellSet> {
        self.extend(self.rivals.fixed, CellSet::EMPTY, most, &mut |_| true)
    }

    /// Adds to `clues`, but none of `barred`, until they hit every unavoidable set and `stop` is true.
    fn extend(
        &mut self,
        clues: CellSet,
        mut barred: CellSet,
        most: usize,
        stop: &mut impl FnMut(CellSet) -> bool,
    ) -> Option<CellSet> {
        if clues.len() + self.least_to_add(clues, barred)? > most {
            return None;
        }
        let Some(set) = self.missed(clues).map(|set| set - barred).min_by_key(|set| set.len())
        else {
            let Some(set) = self.rivals.smallest_missed(self.index, clues) else {
                return stop(clues).then_some(clues);
            };
            let place = self.known.partition_point(|known| known.len() <= set.len());
            self.known.insert(place, set);
            return self.extend(clues, barred, most, stop);
        };

        let layout = self.rivals.layout;
        let mut choices: Vec<Cell> = layout.leaders(set).iter().collect();
        choices.shuffle(&mut self.rng);
        for cell in choices {
            if let Some(found) = self.extend(clues | layout.partners(cell), barred, most, stop) {
                return Some(found);
            }
            barred = barred | layout.partners(cell);
        }
        None
    }

    fn missed(&self, clues: CellSet) -> impl Iterator<Item = CellSet> {
        self.known.iter().copied().filter(move |&set| (set & clues).is_empty())
    }

    /// A lower bound, from disjoint sets; `None` if some set can no longer be hit.
    fn least_to_add(&self, clues: CellSet, barred: CellSet) -> Option<usize> {
        let mut covered = CellSet::EMPTY;
        let mut least = 0;
        for set in self.missed(clues).map(|set| set - barred) {
            if (set & covered).is_empty() {
                least += set.iter().map(|cell| self.rivals.layout.partners(cell).len()).min()?;
                covered = covered | set;
            }
        }
        Some(least)
    }
}
