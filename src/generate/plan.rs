//! What is asked of the generator, whether it can be done, and one batch of tries at it.

use std::ops::RangeInclusive;

use rand::seq::IndexedRandom;

use super::fewest::{MOST_SOLUTIONS, Rivals};
use super::layout::ClueLayout;
use super::removal::{Removal, with_clues};
use super::{random, sliced, solutions_up_to};
use crate::board::{CellSet, Grid, Puzzle};
use crate::solver::{self, Verdict};
use crate::techniques::{self, Level};

/// No puzzle of givens has fewer (McGuire, Tugemann and Civario).
const LEAST_GIVENS: usize = 17;
/// With more clues, some house has one blank, or four blanks make two solutions.
const MOST_CLUES_BEYOND_EASY: usize = 76;

/// The caller's wishes, as they were given.
#[derive(Clone, Debug, Default)]
pub(crate) struct Request {
    pub draft: Puzzle,
    pub layout: ClueLayout,
    pub clues: Option<RangeInclusive<usize>>,
    pub level: Option<Level>,
    pub seed: u64,
    pub wants_fewest: bool,
}

/// Why no puzzle can meet a request.
#[derive(Clone, Copy, PartialEq, Eq, Debug, thiserror::Error)]
#[non_exhaustive]
pub enum GenerateError {
    /// The draft has no solution.
    #[error("the draft has no solution, and more clues cannot mend that")]
    NoSolution,
    /// The range of clue counts ends before it starts.
    #[error("the range of clues ends before it starts")]
    EmptyRange,
    /// Fewer than 17 clues were asked for.
    #[error("no puzzle with one solution has fewer than 17 clues")]
    TooFewClues,
    /// More than 81 clues were asked for.
    #[error("a puzzle has at most 81 clues")]
    TooManyClues,
    /// The draft cannot be finished within the clues asked for.
    #[error("the draft needs at least {least} clues in all")]
    DraftNeedsMore {
        /// No finished puzzle has fewer clues than this.
        least: usize,
    },
    /// The layout makes no pattern with a number of clues that was asked for.
    #[error("{layout} symmetry cannot make that many clues: the nearest count is {nearest}")]
    ClueCountOffLayout {
        /// The layout that was asked for.
        layout: ClueLayout,
        /// A count that it can make.
        nearest: usize,
    },
    /// So many clues leave only easy puzzles.
    #[error("every puzzle with more than {MOST_CLUES_BEYOND_EASY} clues is easy")]
    TooFullForLevel,
    /// The draft is finished, at a level that no clues allowed can change to the one asked for.
    #[error("the draft already has one solution, and its level is {level}")]
    DraftHasLevel {
        /// The draft's level.
        level: Level,
    },
}

/// A finished puzzle: a solution of the draft, and the cells that show it.
#[derive(Clone, Copy)]
pub(super) struct Found {
    pub solution: Grid,
    pub clues: CellSet,
}

/// A request that is not known to be impossible.
#[derive(Clone, Debug)]
pub(super) struct Plan {
    pub draft: Puzzle,
    pub layout: ClueLayout,
    pub level: Option<Level>,
    pub seed: u64,
    pub wants_fewest: bool,
    /// The draft's clues and their partners.
    pub fixed: CellSet,
    /// The numbers of clues that are wanted and may be possible, in ascending order.
    counts: Vec<usize>,
    /// Whether each try aims for one of `counts`, instead of removing all that it can.
    is_aimed: bool,
}

impl Plan {
    pub fn new(request: &Request) -> Result<Plan, GenerateError> {
        let &Request { draft, layout, level, seed, wants_fewest, .. } = request;
        let verdict = solver::solve(&draft);
        if verdict == Verdict::None {
            return Err(GenerateError::NoSolution);
        }
        let plan = Plan {
            draft,
            layout,
            level,
            seed,
            wants_fewest,
            fixed: layout.complete(draft.given_cells()),
            counts: clue_counts(request, matches!(verdict, Verdict::Unique(_)))?,
            is_aimed: request.clues.is_some() && !wants_fewest,
        };
        if request.clues.is_some() {
            plan.check_room()?;
        }
        if let Some(level) = level {
            plan.check_level(level, verdict)?;
        }
        Ok(plan)
    }

    /// Refuses a draft whose few solutions all need more clues than are allowed.
    fn check_room(&self) -> Result<(), GenerateError> {
        let Some(grids) = solutions_up_to(&self.draft, MOST_SOLUTIONS) else { return Ok(()) };
        if Rivals::new(grids, self.fixed, self.layout).is_enough(self.most_clues()) {
            return Ok(());
        }
        Err(GenerateError::DraftNeedsMore { least: self.most_clues() + 1 })
    }

    fn check_level(&self, wanted: Level, verdict: Verdict) -> Result<(), GenerateError> {
        if let Verdict::Unique(solution) = verdict {
            let level =
                level_up_to(&with_clues(&self.draft, &solution, self.fixed), Level::Extreme);
            let level = level.expect("no level is above extreme");
            let may_add = if self.is_aimed { self.most_clues() } else { self.least_clues() };
            if level < wanted || (level > wanted && may_add == self.fixed.len()) {
                return Err(GenerateError::DraftHasLevel { level });
            }
        }
        if wanted > Level::Easy && self.least_clues() > MOST_CLUES_BEYOND_EASY {
            return Err(GenerateError::TooFullForLevel);
        }
        Ok(())
    }

    pub fn least_clues(&self) -> usize {
        self.counts[0]
    }

    pub fn most_clues(&self) -> usize {
        self.counts[self.counts.len() - 1]
    }

    pub fn puzzle(&self, found: &Found) -> Puzzle {
        with_clues(&self.draft, &found.solution, found.clues)
    }

    pub fn accepts(&self, found: &Found) -> bool {
        (self.least_clues()..=self.most_clues()).contains(&found.clues.len())
            && self.level.is_none_or(|level| level_up_to(&self.puzzle(found), level) == Some(level))
    }

    /// Takes clues from each grid, as the try with its number. Not all may be acceptable.
    pub fn try_grids(&self, grids: impl Iterator<Item = (u64, Grid)>) -> Vec<Found> {
        let leaders = self.layout.leaders(CellSet::ALL - self.fixed);
        let mut tried = Vec::new();
        let start = |(number, solution): (u64, Grid)| {
            tried.push(Found { solution, clues: CellSet::ALL });
            let mut rng = random::for_try(self.seed, number);
            let floor = if self.is_aimed { self.counts.choose(&mut rng) } else { None };
            Removal::new(&self.draft, solution, CellSet::ALL, self.layout)
                .trying(leaders, &mut rng)
                .down_to(floor.copied().unwrap_or(self.least_clues()))
        };
        let left = sliced::finish(grids.map(start));
        for (found, clues) in tried.iter_mut().zip(left) {
            found.clues = clues;
        }
        tried
    }
}

fn level_up_to(puzzle: &Puzzle, ceiling: Level) -> Option<Level> {
    techniques::rate_up_to(puzzle, ceiling).map(|difficulty| difficulty.level)
}

/// The counts in the range asked for that the draft and the layout allow.
fn clue_counts(request: &Request, is_finished: bool) -> Result<Vec<usize>, GenerateError> {
    let Request { draft, layout, .. } = *request;
    let wanted = request.clues.clone().unwrap_or(0..=81);
    let least_givens = if draft.has_marks() { 0 } else { LEAST_GIVENS };
    if wanted.is_empty() {
        return Err(GenerateError::EmptyRange);
    }
    if *wanted.start() > 81 {
        return Err(GenerateError::TooManyClues);
    }
    if *wanted.end() < least_givens {
        return Err(GenerateError::TooFewClues);
    }

    let least = least_givens.max(draft.given_count() + usize::from(!is_finished));
    let mut counts = layout.clue_counts(draft.given_cells());
    counts.retain(|&count| count >= least);
    if *wanted.end() < counts[0] && draft.given_count() >= least_givens {
        return Err(GenerateError::DraftNeedsMore { least: counts[0] });
    }
    let nearest = counts.iter().copied().min_by_key(|count| count.abs_diff(*wanted.end()));
    counts.retain(|count| wanted.contains(count));
    match nearest {
        Some(nearest) if counts.is_empty() => {
            Err(GenerateError::ClueCountOffLayout { layout, nearest })
        }
        _ => Ok(counts),
    }
}
