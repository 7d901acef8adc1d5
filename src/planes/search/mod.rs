//! The search for a permutation of a region, which remembers the subproblems that it found
//! impossible.
//!
//! Loose pencil marks pose subproblems that fail for a reason of counting, such as six places for
//! five odd digits. A plain search then tries those digits in every order, and does so again for
//! each target. So a long search keeps its failures in a form that ignores which digit is which.
//!
//! `witnesses` uses it to find what a set eliminates, and `base` to find with how few lines.

mod base;
mod region;
mod witnesses;
mod work;

use std::cell::RefCell;
use std::collections::HashSet;

pub(crate) use base::BaseSearch;
pub(crate) use region::{Outline, Region, Subproblem};
pub(crate) use witnesses::Witnesses;
use work::WorkCounter;

use super::geometry::Bits;
use crate::progress::{Cancelled, Watcher};

/// A search turns to its memory after this many nodes. Nearly all end sooner.
const LONG_SEARCH: u64 = 128;
/// A failure that took fewer nodes is as quick to find again as to look up.
const WORTH_KEEPING: u64 = 6;
/// How many failures are remembered, at 160 bytes each.
const MOST_KEPT: usize = 100_000;

/// Completes subproblems, for any regions of any states.
pub(crate) struct Searcher<'a> {
    pub work: WorkCounter<'a>,
    impossible: RefCell<HashSet<SubproblemShape>>,
}

impl<'a> Searcher<'a> {
    pub fn new(watcher: Watcher<'a>) -> Searcher<'a> {
        Searcher { work: WorkCounter::new(watcher), impossible: RefCell::default() }
    }

    /// Compatible picks that serve all the subproblem's lines, if there are any. It tries the
    /// `preferred` candidates first.
    pub fn complete<const WORDS: usize>(
        &self,
        region: &Region<'_, WORDS>,
        subproblem: Subproblem<WORDS>,
        preferred: Bits<WORDS>,
    ) -> Result<Option<Bits<WORDS>>, Cancelled> {
        self.search(region, subproblem, preferred, self.work.ticks() + LONG_SEARCH)
    }

    /// The search counts as long once the work reaches `long_at`.
    fn search<const WORDS: usize>(
        &self,
        region: &Region<'_, WORDS>,
        subproblem: Subproblem<WORDS>,
        preferred: Bits<WORDS>,
        long_at: u64,
    ) -> Result<Option<Bits<WORDS>>, Cancelled> {
        self.work.tick(1)?;
        let start = self.work.ticks();
        let Some((_, choices)) = region.tightest(subproblem) else { return Ok(Some(Bits::EMPTY)) };
        let is_fork = choices.len() > 1;
        if is_fork && start >= long_at && self.is_impossible(region, subproblem) {
            return Ok(None);
        }
        for pick in (choices & preferred).chain(choices - preferred) {
            if let Some(picks) =
                self.search(region, region.after(subproblem, pick), preferred, long_at)?
            {
                return Ok(Some(picks.with(pick)));
            }
        }
        if is_fork && self.work.ticks() >= long_at.max(start + WORTH_KEEPING) {
            self.remember(region, subproblem);
        }
        Ok(None)
    }

    #[cold]
    fn is_impossible<const WORDS: usize>(
        &self,
        region: &Region<'_, WORDS>,
        subproblem: Subproblem<WORDS>,
    ) -> bool {
        self.impossible.borrow().contains(&SubproblemShape::of(region, subproblem))
    }

    #[cold]
    fn remember<const WORDS: usize>(
        &self,
        region: &Region<'_, WORDS>,
        subproblem: Subproblem<WORDS>,
    ) {
        let mut impossible = self.impossible.borrow_mut();
        if impossible.len() >= MOST_KEPT {
            impossible.clear();
        }
        impossible.insert(SubproblemShape::of(region, subproblem));
    }
}

/// A subproblem as it lies on the board, up to a relabelling of the digits.
#[derive(PartialEq, Eq, Hash)]
struct SubproblemShape {
    /// The cells that are to be served, as bits.
    cells: u128,
    /// For each digit, in sorted order: the cells of its candidates in the low 81 bits, and above
    /// them the 27 houses in which it is to be served.
    digits: [u128; 9],
}

impl SubproblemShape {
    fn of<const WORDS: usize>(
        region: &Region<'_, WORDS>,
        subproblem: Subproblem<WORDS>,
    ) -> SubproblemShape {
        let mut shape = SubproblemShape { cells: 0, digits: [0; 9] };
        let mut on_lines = Bits::EMPTY;
        for number in subproblem.lines {
            on_lines = on_lines | region.members[number];
            match region.lines[number].house_and_digit() {
                Some((house, digit)) => shape.digits[digit.index()] |= 1 << (81 + house.index()),
                None => shape.cells |= 1 << region.lines[number].index(),
            }
        }
        for number in subproblem.candidates & on_lines {
            let candidate = region.candidates[number];
            shape.digits[candidate.digit().index()] |= 1 << candidate.cell().index();
        }
        shape.digits.sort_unstable();
        shape
    }
}
