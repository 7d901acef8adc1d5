//! Finding what one plane set eliminates: by tables where they serve, and by search elsewhere.

use std::collections::HashMap;

use crate::board::Candidate;
use crate::planes::geometry::{Bits, CandidatePlanes, Line, Plane, PlaneSet, Squares, State};
use crate::planes::search::{BaseSearch, Outline, Region, Searcher, Witnesses};
use crate::planes::tables::{Joiner, PlaneTables, View};
use crate::progress::{Cancelled, Watcher};
use crate::vector::Cpu;

/// How many failed searches are remembered, at about 150 bytes each.
const MOST_REMEMBERED: usize = 100_000;

/// A target and a minimal base for it.
pub(crate) type Elimination = (Candidate, Vec<Line>);

/// Examines plane sets, for any number of states of one puzzle.
pub(crate) struct Finder<'a> {
    pub tables: PlaneTables,
    pub searcher: Searcher<'a>,
    joiner: Joiner,
    witnesses: HashMap<&'static [Plane], Witnesses>,
    /// For a set's candidates and owned lines, a size up to which they hold no pattern.
    searched_to: HashMap<(Squares, Bits<6>), usize>,
}

impl<'a> Finder<'a> {
    pub fn new(cpu: Cpu, watcher: Watcher<'a>) -> Finder<'a> {
        Finder {
            tables: PlaneTables::new(cpu),
            searcher: Searcher::new(watcher),
            joiner: Joiner::default(),
            witnesses: HashMap::new(),
            searched_to: HashMap::new(),
        }
    }

    /// The candidates of `set` that are in none of its permutations. Those in `trusted` are known
    /// to be in a solution. The state must have no single, nor for several planes any pattern of
    /// size 1.
    #[inline]
    pub fn unsupported(
        &mut self,
        set: &'static PlaneSet,
        state: &State,
        view: Option<&View>,
        trusted: &CandidatePlanes,
    ) -> Result<Squares, Cancelled> {
        self.searcher.work.tick(4)?;
        let mut doubted = set.squares(|plane| state.square(plane) & !trusted.square(plane));
        let join = |view| self.joiner.clear_doubts(&mut self.tables, set, view, &mut doubted);
        if view.and_then(join).is_some() || doubted == [0; 3] {
            return Ok(doubted);
        }
        let witnesses = self.witnesses.entry(&set.planes).or_default();
        witnesses.unsupported(set, state, doubted, &self.searcher)
    }

    /// One of the `unsupported` candidates of `set` that has a base of at most `limit` lines.
    pub fn eliminate(
        &mut self,
        set: &PlaneSet,
        state: &State,
        unsupported: Squares,
        limit: usize,
    ) -> Result<Option<Elimination>, Cancelled> {
        if unsupported == [0; 3] {
            return Ok(None);
        }
        let outline = Outline::new(&set.planes, state);
        let key = (set.squares(|plane| state.square(plane)), outline.lines);
        if self.searched_to.get(&key).is_some_and(|&size| size >= limit) {
            return Ok(None);
        }
        let found = match outline.words() {
            ..=1 => self.search_bases::<1>(set, &outline, unsupported, limit)?,
            2 => self.search_bases::<2>(set, &outline, unsupported, limit)?,
            _ => self.search_bases::<4>(set, &outline, unsupported, limit)?,
        };
        if found.is_none() {
            if self.searched_to.len() >= MOST_REMEMBERED {
                self.searched_to.clear();
            }
            self.searched_to.insert(key, limit);
        }
        Ok(found)
    }

    fn search_bases<const WORDS: usize>(
        &self,
        set: &PlaneSet,
        outline: &Outline,
        targets: Squares,
        limit: usize,
    ) -> Result<Option<Elimination>, Cancelled> {
        let region = Region::<WORDS>::new(outline);
        for target in outline.numbers::<WORDS>(set, targets) {
            let mut search =
                BaseSearch::new(&region, region.subproblem_with(target), &self.searcher);
            if let Some(base) = search.within(limit)? {
                let base = base.map(|line| region.lines[line]).collect();
                return Ok(Some((outline.candidates[target], base)));
            }
        }
        Ok(None)
    }
}
