//! A puzzle's rung and its size.

use super::closure::{LevelOne, LevelZero};
use super::geometry::{CandidatePlanes, State};
use super::rule::{ANY_SIZE, Strength};
use super::rung::{Ladder, Rating, Rung};
use crate::board::{Grid, Puzzle};
use crate::progress::{Cancelled, Watcher};
use crate::solver::{self, Verdict};
use crate::vector::Cpu;

/// The lowest rung of `ladder` that solves the puzzle.
pub(crate) fn rate(
    puzzle: &Puzzle,
    ladder: Ladder,
    watcher: Watcher<'_>,
) -> Result<Rating, Cancelled> {
    match solver::solve(puzzle) {
        Verdict::None => Ok(Rating::None),
        Verdict::Multiple(_) => Ok(Rating::Multiple),
        Verdict::Unique(grid) => {
            let mut zero = LevelZero::new(Cpu::best(), ladder.all_triples, watcher);
            RungSearch::new(puzzle, &grid, ladder, &mut zero).rating()
        }
    }
}

/// The least pattern limit at which `rung` solves the puzzle, if it does.
pub(crate) fn size(
    puzzle: &Puzzle,
    rung: Rung,
    ladder: Ladder,
    watcher: Watcher<'_>,
) -> Result<Option<usize>, Cancelled> {
    let Verdict::Unique(grid) = solver::solve(puzzle) else { return Ok(None) };
    let mut zero = LevelZero::new(Cpu::best(), ladder.all_triples, watcher);
    RungSearch::new(puzzle, &grid, ladder, &mut zero).size(rung)
}

/// Tries the rungs on a puzzle with one solution.
///
/// Knowing the solution only spares the search for deductions that cannot exist.
pub(crate) struct RungSearch<'a, 'watch> {
    zero: &'a mut LevelZero<'watch>,
    start: State,
    solution: CandidatePlanes,
    ladder: Ladder,
}

/// A state on which ever stronger rules work in turn, each going on where the last one stopped.
struct Attempt {
    state: State,
    level_one: Option<LevelOne>,
}

impl<'a, 'watch> RungSearch<'a, 'watch> {
    pub fn new(
        puzzle: &Puzzle,
        grid: &Grid,
        ladder: Ladder,
        zero: &'a mut LevelZero<'watch>,
    ) -> Self {
        let mut start = State::new(puzzle);
        start.place_singles().expect("the puzzle has a solution");
        RungSearch { zero, start, solution: CandidatePlanes::from(*grid), ladder }
    }

    pub fn rating(&mut self) -> Result<Rating, Cancelled> {
        for level in Rung::ALL.chunks(5).skip(usize::from(self.ladder.level_one)) {
            let mut attempt = self.attempt(level[0]);
            for &rung in level {
                if self.solves(&mut attempt, Strength::new(rung.rule(), self.ladder.max_size))? {
                    return Ok(Rating::Rung(rung));
                }
            }
        }
        Ok(Rating::Beyond)
    }

    pub fn size(&mut self, rung: Rung) -> Result<Option<usize>, Cancelled> {
        // If the rung solves the puzzle at all, some limit is enough and the loop ends.
        if !self.solves(&mut self.attempt(rung), Strength::new(rung.rule(), ANY_SIZE))? {
            return Ok(None);
        }
        let mut attempt = self.attempt(rung);
        for limit in 0..=self.ladder.max_size {
            if self.solves(&mut attempt, Strength::new(rung.rule(), limit))? {
                return Ok(Some(limit));
            }
        }
        Ok(None)
    }

    fn attempt(&self, rung: Rung) -> Attempt {
        Attempt { state: self.start.clone(), level_one: rung.is_level_one().then(LevelOne::new) }
    }

    fn solves(&mut self, attempt: &mut Attempt, strength: Strength) -> Result<bool, Cancelled> {
        let Attempt { state, level_one } = attempt;
        match level_one {
            Some(level_one) => level_one.close(self.zero, state, strength, &self.solution)?,
            None => _ = self.zero.close(state, strength, &self.solution)?,
        }
        Ok(state.is_solved())
    }
}
