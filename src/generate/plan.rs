//! Whether a request can be met, and what each try at it must come to.

use rand::seq::IndexedRandom;

use super::difficulty::{self, Wanted};
use super::layout::ClueLayout;
use super::removal::{Removal, with_clues};
use super::request::{GenerateError, MOST_CLUES_BEYOND_EASY, Request};
use super::rivals::{Found, MOST_SOLUTIONS, Rivals, solutions_up_to};
use super::{random, sliced};
use crate::board::{CellSet, Grid, House, Puzzle};
use crate::progress::{Cancelled, Watcher};
use crate::solver::{self, Verdict};
use crate::techniques::{Level, Technique};

/// No puzzle of givens has fewer (McGuire, Tugemann and Civario).
const LEAST_GIVENS: usize = 17;
/// So many ways to finish a small draft are rated, to see if any is as hard as is wanted.
const MOST_RATED: usize = 5000;

/// How the puzzles are sought.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(super) enum Method {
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
#[derive(Clone, Debug)]
pub(super) struct Plan {
    pub draft: Puzzle,
    pub layout: ClueLayout,
    pub difficulty: Option<Wanted>,
    pub seed: u64,
    pub method: Method,
    /// The cells that are clues in every puzzle: the pattern, or the draft's and their partners.
    pub fixed: CellSet,
    /// No puzzle that finishes the draft has fewer clues, whatever counts are wanted.
    pub lower_bound: usize,
    /// The numbers of clues that are wanted and may be possible, in ascending order.
    counts: Vec<usize>,
}

impl Plan {
    pub fn new(request: &Request) -> Result<Plan, GenerateError> {
        let &Request { draft, layout, seed, .. } = request;
        let verdict = solver::solve(&draft);
        if verdict == Verdict::None {
            return Err(GenerateError::NoSolution);
        }
        let possible = possible_counts(request, matches!(verdict, Verdict::Unique(_)));
        let mut plan = Plan {
            draft,
            layout,
            difficulty: Wanted::of(request)?,
            seed,
            method: match request.clues {
                _ if request.wants_fewest => Method::Fewest,
                Some(_) => Method::Counted,
                None => Method::Minimal,
            },
            fixed: layout.complete(draft.given_cells()),
            lower_bound: possible[0],
            counts: wanted_counts(request, possible)?,
        };
        if let Some(pattern) = request.pattern {
            plan = plan.with_pattern(pattern.cells())?;
        }
        plan.check_fullness(verdict)?;
        if (request.clues.is_some() || request.pattern.is_some() || plan.difficulty.is_some())
            && let Some(grids) = solutions_up_to(&draft, MOST_SOLUTIONS)
        {
            let rivals = Rivals::new(grids, plan.fixed, layout);
            plan.check_room(&rivals)?;
            plan.check_difficulty(&rivals)?;
        }
        Ok(plan)
    }

    fn with_pattern(self, cells: CellSet) -> Result<Plan, GenerateError> {
        if let Some(cell) = (self.draft.given_cells() - cells).iter().next() {
            return Err(GenerateError::ClueOffPattern(cell));
        }
        if cells.len() < least_givens(&self.draft) {
            return Err(GenerateError::TooFewClues);
        }
        if let Some((first, second)) = lines_that_can_swap(&self.draft, cells) {
            return Err(GenerateError::PatternLetsLinesSwap(first, second));
        }
        if cells.len() < self.lower_bound && self.layout.complete(cells) == cells {
            return Err(GenerateError::PatternLeavesSeveral);
        }
        if self.layout.complete(cells) != cells || !self.counts.contains(&cells.len()) {
            return Err(GenerateError::PatternConflicts);
        }
        Ok(Plan { method: Method::Pattern, fixed: cells, counts: vec![cells.len()], ..self })
    }

    /// Refuses a level that the draft, or so many clues, have already settled otherwise.
    fn check_fullness(&self, verdict: Verdict) -> Result<(), GenerateError> {
        let Some(wanted) = &self.difficulty else { return Ok(()) };
        if let Verdict::Unique(solution) = verdict {
            let level =
                difficulty::unless_extreme(&self.puzzle(&Found { solution, clues: self.fixed }))
                    .map_or(Level::Extreme, |difficulty| difficulty.level);
            let is_too_hard = level > wanted.highest().level() && !self.may_add_needless_clues();
            if level < wanted.lowest().level() || is_too_hard {
                return Err(GenerateError::DraftHasLevel { level });
            }
        }
        if wanted.lowest().level() > Level::Easy && self.least_clues() > MOST_CLUES_BEYOND_EASY {
            return Err(GenerateError::TooFullForLevel);
        }
        Ok(())
    }

    /// Refuses a draft whose few solutions all need more clues than are allowed.
    fn check_room(&self, rivals: &Rivals) -> Result<(), GenerateError> {
        match self.method {
            _ if rivals.is_enough(self.most_clues()) => Ok(()),
            Method::Pattern => Err(GenerateError::PatternLeavesSeveral),
            _ => Err(GenerateError::DraftNeedsMore { least: self.most_clues() + 1 }),
        }
    }

    /// Refuses a draft that has few minimal puzzles, none of which is or leads to what is wanted.
    fn check_difficulty(&self, rivals: &Rivals) -> Result<(), GenerateError> {
        let Some(wanted) = &self.difficulty else { return Ok(()) };
        let mut ratings = Vec::new();
        let is_hopeful = |found: &Found| {
            let Some(difficulty) = difficulty::unless_extreme(&self.puzzle(found)) else {
                return true;
            };
            ratings.push(difficulty.rating);
            // A needless clue makes a puzzle no harder, unless it spoils a unique rectangle.
            let bound = wanted.lowest().min(Technique::UniqueRectangle.rating());
            let may_lead_there = self.may_add_needless_clues() && difficulty.rating >= bound;
            wanted.admits(difficulty) || may_lead_there || ratings.len() > MOST_RATED
        };
        let hope = rivals.find(self.most_clues(), &mut random::for_search(0, 0), is_hopeful);
        match (hope, ratings.iter().min().zip(ratings.iter().max())) {
            (None, Some((&easiest, &hardest))) => {
                Err(GenerateError::DraftLacksDifficulty { easiest, hardest })
            }
            _ => Ok(()),
        }
    }

    fn may_add_needless_clues(&self) -> bool {
        self.method != Method::Minimal && self.most_clues() > self.fixed.len()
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

    /// Takes clues from each grid, as the try with its number. Not all may be acceptable.
    pub fn try_grids(&self, grids: impl Iterator<Item = (u64, Grid)>) -> Vec<Found> {
        let leaders = self.layout.leaders(CellSet::ALL - self.fixed);
        let mut tried = Vec::new();
        let start = |(number, solution): (u64, Grid)| {
            tried.push(Found { solution, clues: CellSet::ALL });
            let mut rng = random::for_try(self.seed, number);
            let floor =
                (self.method == Method::Counted).then(|| self.counts.choose(&mut rng)).flatten();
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

/// Two lines of a band or a stack that have no clue, and the same pencil marks.
fn lines_that_can_swap(draft: &Puzzle, clues: CellSet) -> Option<(House, House)> {
    let is_empty = |line: &House| (line.cells() & clues).is_empty();
    let marks = |line: House| line.cells().iter().map(|cell| draft.marks(cell));
    let empty = House::all().take(18).filter(is_empty);
    empty.clone().find_map(|first| {
        let is_twin = |&second: &House| {
            let is_in_chute = second.index() / 3 == first.index() / 3;
            second.index() > first.index() && is_in_chute && marks(first).eq(marks(second))
        };
        Some((first, empty.clone().find(is_twin)?))
    })
}

fn least_givens(draft: &Puzzle) -> usize {
    if draft.has_marks() { 0 } else { LEAST_GIVENS }
}

/// The counts that the draft and the layout allow, in ascending order.
fn possible_counts(request: &Request, is_finished: bool) -> Vec<usize> {
    let draft = &request.draft;
    let least = least_givens(draft).max(draft.given_count() + usize::from(!is_finished));
    let mut counts = request.layout.clue_counts(draft.given_cells());
    counts.retain(|&count| count >= least);
    counts
}

/// Those of the possible `counts` that are in the range asked for.
fn wanted_counts(request: &Request, mut counts: Vec<usize>) -> Result<Vec<usize>, GenerateError> {
    let Request { draft, layout, .. } = *request;
    let wanted = request.clues.clone().unwrap_or(0..=81);
    if wanted.is_empty() {
        return Err(GenerateError::EmptyRange);
    }
    if *wanted.start() > 81 {
        return Err(GenerateError::TooManyClues);
    }
    if *wanted.end() < least_givens(&draft) {
        return Err(GenerateError::TooFewClues);
    }
    if *wanted.end() < counts[0] && draft.given_count() >= least_givens(&draft) {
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
