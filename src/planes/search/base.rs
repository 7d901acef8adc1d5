//! Reducing an elimination to a few base lines.
//!
//! A target falls because its subproblem cannot be completed. A *base* is a subset of the
//! subproblem's lines that cannot be completed either.
//!
//! The search for a small base rests on *gaps*. Take compatible picks that serve as many lines as
//! they can; the lines left unserved are a gap. The picks complete any set of lines that avoids
//! the gap, so every base has a line in every gap. The search therefore branches on the lines of
//! a gap that its base so far has missed. When it has missed none, either it is a base, or its own
//! picks give a new gap.

use super::Searcher;
use super::region::{Region, Subproblem};
use crate::planes::geometry::Bits;
use crate::progress::Cancelled;

/// The search for a base of one target.
pub(crate) struct BaseSearch<'a, const WORDS: usize> {
    region: &'a Region<'a, WORDS>,
    subproblem: Subproblem<WORDS>,
    searcher: &'a Searcher<'a>,
    gaps: Vec<Bits<WORDS>>,
    /// For each level of the recursion in turn, the gaps that its base has missed.
    missed: Vec<Bits<WORDS>>,
}

impl<'a, const WORDS: usize> BaseSearch<'a, WORDS> {
    /// `subproblem` must be impossible to complete.
    pub fn new(
        region: &'a Region<'a, WORDS>,
        subproblem: Subproblem<WORDS>,
        searcher: &'a Searcher<'a>,
    ) -> Self {
        BaseSearch { region, subproblem, searcher, gaps: Vec::new(), missed: Vec::new() }
    }

    /// A minimal base of at most `limit` lines, if there is one.
    pub fn within(&mut self, limit: usize) -> Result<Option<Bits<WORDS>>, Cancelled> {
        let base = match self.subproblem.lines.len() <= limit {
            true => Some(self.subproblem.lines),
            false => self.grow(Bits::EMPTY, Bits::EMPTY, limit, 0)?,
        };
        base.map(|base| self.minimise(base)).transpose()
    }

    fn picks_for(&self, lines: Bits<WORDS>) -> Result<Option<Bits<WORDS>>, Cancelled> {
        self.searcher.complete(self.region, Subproblem { lines, ..self.subproblem }, Bits::EMPTY)
    }

    /// Drops every line that `base` can do without, longest first.
    fn minimise(&self, mut base: Bits<WORDS>) -> Result<Bits<WORDS>, Cancelled> {
        let mut lines: Vec<usize> = base.collect();
        lines.sort_by_cached_key(|&line| {
            (self.region.members[line] & self.subproblem.candidates).len()
        });
        for line in lines.into_iter().rev() {
            if self.picks_for(base.without(line))?.is_none() {
                base.remove(line);
            }
        }
        Ok(base)
    }

    /// Adds up to `room` lines to `chosen`, none of them `barred`, to make a base. The gaps that
    /// `chosen` misses are `self.missed[start..]`.
    fn grow(
        &mut self,
        chosen: Bits<WORDS>,
        mut barred: Bits<WORDS>,
        room: usize,
        start: usize,
    ) -> Result<Option<Bits<WORDS>>, Cancelled> {
        self.searcher.work.tick(1)?;
        if self.missed.len() == start {
            let Some(picks) = self.picks_for(chosen)? else { return Ok(Some(chosen)) };
            let gap = self.gap_after(picks);
            self.gaps.push(gap);
            self.missed.push(gap);
        }
        let Some(branches) = narrowest(&self.missed[start..], barred, room) else {
            return Ok(None);
        };
        for line in branches {
            let end = self.missed.len();
            let known = self.gaps.len();
            let only = Bits::EMPTY.with(line);
            for index in start..end {
                if !self.missed[index].meets(only) {
                    self.missed.push(self.missed[index]);
                }
            }
            if let Some(base) = self.grow(chosen | only, barred, room - 1, end)? {
                return Ok(Some(base));
            }
            // The gaps found below miss a larger set of lines, so they miss `chosen` too.
            self.missed.truncate(end);
            self.missed.extend_from_slice(&self.gaps[known..]);
            barred = barred | only;
        }
        Ok(None)
    }

    /// Extends `picks` greedily, and returns the lines that stay unserved.
    fn gap_after(&self, picks: Bits<WORDS>) -> Bits<WORDS> {
        let mut subproblem =
            picks.fold(self.subproblem, |subproblem, pick| self.region.after(subproblem, pick));
        let mut gap = Bits::EMPTY;
        while let Some((line, mut choices)) = self.region.tightest(subproblem) {
            match choices.next() {
                Some(pick) => subproblem = self.region.after(subproblem, pick),
                None => {
                    gap.insert(line);
                    subproblem.lines.remove(line);
                }
            }
        }
        gap
    }
}

/// The gap with the fewest lines that are not barred, as those lines. `None` if `room` lines
/// plainly cannot meet all the gaps, because more than that many gaps are disjoint.
fn narrowest<const WORDS: usize>(
    gaps: &[Bits<WORDS>],
    barred: Bits<WORDS>,
    room: usize,
) -> Option<Bits<WORDS>> {
    let open = gaps.iter().map(|&gap| gap - barred);
    let narrowest = open.clone().min_by_key(|gap| gap.len())?;
    let mut covered = narrowest;
    let mut disjoint = 1;
    for gap in open {
        if !gap.meets(covered) {
            covered = covered | gap;
            disjoint += 1;
        }
    }
    (disjoint <= room).then_some(narrowest)
}
