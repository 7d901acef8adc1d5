//! What each try at a request must come to, and taking clues away within those bounds.

use rand::Rng;
use rand::seq::IndexedRandom;

use super::difficulty::Wanted;
use super::layout::ClueLayout;
use super::removal::{Removal, with_clues};
use super::rivals::Found;
use super::{random, sliced};
use crate::board::{CellSet, Grid, Puzzle};
use crate::constraints::Solver;
use crate::progress::{Cancelled, Watcher};
use crate::variant::Rules;

/// How the puzzles are sought.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(super) enum TryMethod {
    /// Take every clue that can go from a uniform grid.
    Minimal,
    /// The same, down to one of the counts that are wanted.
    Counted,
    /// Search for as few clues as can be found.
    Fewest,
    /// Search for the digits of the fixed cells.
    Pattern,
}

/// A request that is not known to be impossible.
pub(super) struct TryPlan {
    pub draft: Puzzle,
    pub rules: Rules,
    pub solver: Solver,
    /// One of the draft's solutions.
    pub some_solution: Grid,
    pub layout: ClueLayout,
    pub difficulty: Option<Wanted>,
    pub seed: u64,
    pub method: TryMethod,
    /// The cells that are clues in every puzzle: the pattern, or the draft's and their partners.
    pub fixed: CellSet,
    /// No puzzle that finishes the draft has fewer clues, whatever counts are wanted.
    pub lower_bound: usize,
    /// The numbers of clues that are wanted and may be possible, in ascending order.
    pub counts: Vec<usize>,
}

impl TryPlan {
    pub fn least_clues(&self) -> usize {
        self.counts[0]
    }

    pub fn most_clues(&self) -> usize {
        self.counts[self.counts.len() - 1]
    }

    pub fn puzzle(&self, found: &Found) -> Puzzle {
        with_clues(&self.draft, &found.solution, found.clues)
    }

    pub fn accepts(&self, found: &Found, watcher: Watcher<'_>) -> Result<bool, Cancelled> {
        Ok(self.has_count(found) && self.has_difficulty(found, watcher)?)
    }

    pub fn has_count(&self, found: &Found) -> bool {
        (self.least_clues()..=self.most_clues()).contains(&found.clues.len())
    }

    pub fn has_difficulty(&self, found: &Found, watcher: Watcher<'_>) -> Result<bool, Cancelled> {
        let Some(wanted) = &self.difficulty else { return Ok(true) };
        wanted.is_met_by(&self.puzzle(found), watcher)
    }

    /// Whether the sliced search cannot take the questions, so that each try is far slower.
    pub fn needs_the_solver(&self) -> bool {
        self.draft.has_marks() || !self.rules.is_empty()
    }

    /// Takes clues from each grid, as the try with its number. Not all may be acceptable.
    pub fn try_grids(
        &self,
        grids: impl Iterator<Item = (u64, Grid)>,
        watcher: Watcher<'_>,
    ) -> Result<Vec<Found>, Cancelled> {
        let leaders = self.layout.leaders(CellSet::ALL - self.fixed);
        let removal =
            |number, found| self.removal(found, leaders, &mut random::for_try(self.seed, number));
        let mut tried = Vec::new();
        let start = |(number, solution): (u64, Grid)| {
            let found = Found { solution, clues: CellSet::ALL };
            tried.push((number, found));
            removal(number, found)
        };
        // A clue that the classic rules do not need is not needed with more rules either. So the
        // sliced search, which is far quicker than the solver, takes those away first.
        let left: Vec<CellSet> = match self.rules.keeps_boxes() {
            true => sliced::finish(grids.map(start)),
            false => grids.map(start).map(|removal| removal.clues).collect(),
        };
        let finish = |((number, found), clues): ((u64, Found), CellSet)| {
            let mut found = Found { clues, ..found };
            if !self.rules.is_empty() {
                found.clues = removal(number, found).finish_under(&self.solver, watcher)?;
            }
            Ok(found)
        };
        tried.into_iter().zip(left).map(finish).collect()
    }

    /// Will try those of `leaders` that are clues, in a random order, as far as the counts allow.
    pub fn removal(&self, found: Found, leaders: CellSet, rng: &mut impl Rng) -> Removal<'_> {
        let aim = (self.method == TryMethod::Counted).then(|| self.counts.choose(rng)).flatten();
        let floor = aim.copied().unwrap_or(self.least_clues());
        Removal::new(&self.draft, found.solution, found.clues, self.layout)
            .trying(leaders & found.clues, rng)
            .down_to(floor)
    }
}
