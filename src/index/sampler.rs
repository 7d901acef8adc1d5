//! Uniformly random solutions by number, for callers that want a few at a time on many threads.

use std::ops::Range;

use crate::board::{Grid, Puzzle};
use crate::count::{self, Cross, Numbering, NumberingPlan};
use crate::progress::{Cancelled, Watcher};

/// If one in this many attempts succeeds, rejection is taken without weighing the other method.
const QUICK_ATTEMPTS: u32 = 64;
/// The attempts that judge this.
const PILOT: u32 = 16 * QUICK_ATTEMPTS;
/// Otherwise the methods are compared as if this many grids were wanted.
const LIKELY_GRIDS: f64 = 200.0;
/// About a millisecond of work.
const ATTEMPTS_A_REPORT: u32 = 1 << 13;

/// A puzzle made ready to give any of a seed's samples, with no cost for each call.
pub(crate) enum Sampler {
    Rejection(Box<Cross>),
    Numbered(Numbering),
}

impl Sampler {
    pub fn new(puzzle: &Puzzle, watcher: Watcher<'_>) -> Result<Sampler, Cancelled> {
        let Some(cross) = Cross::new(puzzle) else {
            return Ok(Sampler::Numbered(Numbering::List(Vec::new())));
        };
        let mut rng = count::stream(0, 0);
        let accepted = (0..PILOT).filter_map(|_| cross.attempt(&mut rng)).count() as u32;
        if accepted * QUICK_ATTEMPTS < PILOT {
            let plan = NumberingPlan::by_search(puzzle);
            let attempts_a_grid = || cross.attempts_a_grid(count::rough_size(puzzle).solutions);
            if plan
                .cost()
                .is_none_or(|cost| cost < LIKELY_GRIDS * attempts_a_grid() * Cross::ATTEMPT_COST)
            {
                return Ok(Sampler::Numbered(plan.run(watcher)?));
            }
        }
        Ok(Sampler::Rejection(Box::new(cross)))
    }

    /// The samples with these numbers; none if there is no solution. Each is exactly uniform, and
    /// depends on the seed and its number alone. Any of the seed's streams may be used.
    pub fn grids(
        &self,
        seed: u64,
        numbers: Range<u64>,
        watcher: Watcher<'_>,
    ) -> Result<Vec<Grid>, Cancelled> {
        let cross = match self {
            Sampler::Numbered(numbering) => return numbering.grids(seed, numbers, watcher),
            Sampler::Rejection(cross) => cross,
        };
        let stream = count::streams(seed);
        let wanted = (numbers.end - numbers.start) as usize;
        let mut grids = Vec::with_capacity(wanted);
        let mut attempts = 0;
        for mut rng in numbers.map(stream) {
            loop {
                attempts = (attempts + 1) % ATTEMPTS_A_REPORT;
                if attempts == 0 {
                    watcher.report(grids.len() as f64, Some(wanted as f64))?;
                }
                if let Some(grid) = cross.attempt(&mut rng) {
                    grids.push(grid);
                    break;
                }
            }
        }
        Ok(grids)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::DigitSet;
    use crate::oracle::random_givens;
    use crate::progress::unwatched;

    fn grids(puzzle: &Puzzle, numbers: Range<u64>) -> Vec<Grid> {
        unwatched(|watcher| Sampler::new(puzzle, watcher)?.grids(7, numbers, watcher))
    }

    #[test]
    fn a_grid_depends_on_its_number_alone() {
        for puzzle in [0, 12, 20, 22, 30].map(|clues| random_givens(1, clues)) {
            let all = grids(&puzzle, 0..40);
            assert_eq!(all[25..], grids(&puzzle, 25..40));
            assert!(all.iter().all(|grid| puzzle.is_solved_by(grid)));
            assert!(all.iter().all(|&grid| Puzzle::from(grid).clash().is_none()));
        }
    }

    #[test]
    fn a_puzzle_with_no_solution_has_no_grid() {
        assert_eq!(grids(&Puzzle::from_marks([DigitSet::EMPTY; 81]), 0..3), []);
    }
}
