//! The plan for a request, or the reason that no puzzle can meet it.

use super::difficulty::{self, Wanted};
use super::few_solutions::all_up_to;
use super::plan::{TryMethod, TryPlan};
use super::random;
use super::request::{GenerateError, GenerateRequest, MOST_CLUES_BEYOND_EASY};
use super::rivals::{Found, MOST_SOLUTIONS, Rivals};
use crate::board::{CellSet, House, Puzzle};
use crate::constraints::Solver;
use crate::solver::Verdict;
use crate::techniques::{Level, Technique};

/// No puzzle of givens has fewer (McGuire, Tugemann and Civario).
const LEAST_GIVENS: usize = 17;
/// The most ways to finish a small draft that are rated, to see if any is as hard as is wanted.
const MOST_RATED: usize = 5000;

pub(super) fn plan_for(request: &GenerateRequest) -> Result<TryPlan, GenerateError> {
    let &GenerateRequest { draft, ref rules, layout, seed, .. } = request;
    let (solver, difficulty) = (Solver::new(rules), Wanted::of(request)?);
    let verdict = solver.solve(&draft);
    let &some_solution = verdict.solution().ok_or(GenerateError::NoSolution)?;
    let possible = possible_counts(request, matches!(verdict, Verdict::Unique(_)));
    let mut plan = TryPlan {
        draft,
        rules: rules.clone(),
        solver,
        some_solution,
        layout,
        difficulty,
        seed,
        method: match request.clues {
            _ if request.wants_fewest => TryMethod::Fewest,
            Some(_) => TryMethod::Counted,
            None => TryMethod::Minimal,
        },
        fixed: layout.complete(draft.given_cells()),
        lower_bound: possible[0],
        counts: wanted_counts(request, possible)?,
    };
    if let Some(cells) = request.pattern.map(|pattern| pattern.cells()) {
        check_pattern(request, &plan, cells)?;
        plan =
            TryPlan { method: TryMethod::Pattern, fixed: cells, counts: vec![cells.len()], ..plan };
    }
    check_fullness(&plan, verdict)?;
    if (request.clues.is_some() || request.pattern.is_some() || plan.difficulty.is_some())
        && let Some(grids) = all_up_to(&plan.solver, &draft, MOST_SOLUTIONS)
    {
        let rivals = Rivals::new(grids, plan.fixed, layout);
        check_room(&plan, &rivals)?;
        check_difficulty(&plan, &rivals)?;
    }
    Ok(plan)
}

fn check_pattern(
    request: &GenerateRequest,
    plan: &TryPlan,
    cells: CellSet,
) -> Result<(), GenerateError> {
    if let Some(cell) = (plan.draft.given_cells() - cells).iter().next() {
        return Err(GenerateError::ClueOffPattern(cell));
    }
    if cells.len() < least_givens(request) {
        return Err(GenerateError::TooFewClues);
    }
    let swappable = lines_that_can_swap(&plan.draft, cells).filter(|_| plan.rules.is_empty());
    if let Some((first, second)) = swappable {
        return Err(GenerateError::PatternLetsLinesSwap(first, second));
    }
    let has_layout = plan.layout.complete(cells) == cells;
    if has_layout && cells.len() < plan.lower_bound {
        return Err(GenerateError::PatternLeavesSeveral);
    }
    if !has_layout || !plan.counts.contains(&cells.len()) {
        return Err(GenerateError::PatternConflicts);
    }
    Ok(())
}

/// Refuses a level that the draft, or so many clues, have already settled otherwise.
fn check_fullness(plan: &TryPlan, verdict: Verdict) -> Result<(), GenerateError> {
    let Some(wanted) = &plan.difficulty else { return Ok(()) };
    if let Verdict::Unique(solution) = verdict {
        let level =
            difficulty::unless_extreme(&plan.puzzle(&Found { solution, clues: plan.fixed }))
                .map_or(Level::Extreme, |difficulty| difficulty.level);
        let is_too_hard = level > wanted.highest().level() && !may_add_needless_clues(plan);
        if level < wanted.lowest().level() || is_too_hard {
            return Err(GenerateError::DraftHasLevel { level });
        }
    }
    if wanted.lowest().level() > Level::Easy && plan.least_clues() > MOST_CLUES_BEYOND_EASY {
        return Err(GenerateError::TooFullForLevel);
    }
    Ok(())
}

/// Refuses a draft whose few solutions all need more clues than are allowed.
fn check_room(plan: &TryPlan, rivals: &Rivals) -> Result<(), GenerateError> {
    match plan.method {
        _ if rivals.is_enough(plan.most_clues()) => Ok(()),
        TryMethod::Pattern => Err(GenerateError::PatternLeavesSeveral),
        _ => Err(GenerateError::DraftNeedsMore { least: plan.most_clues() + 1 }),
    }
}

/// Refuses a draft that has few minimal puzzles, none of which is or leads to what is wanted.
fn check_difficulty(plan: &TryPlan, rivals: &Rivals) -> Result<(), GenerateError> {
    let Some(wanted) = &plan.difficulty else { return Ok(()) };
    let mut ratings = Vec::new();
    let may_meet_request = |found: &Found| {
        let Some(difficulty) = difficulty::unless_extreme(&plan.puzzle(found)) else {
            return true;
        };
        ratings.push(difficulty.rating);
        // A needless clue makes a puzzle no harder, unless it spoils a unique rectangle.
        let bound = wanted.lowest().min(Technique::UniqueRectangle.rating());
        let may_lead_there = may_add_needless_clues(plan) && difficulty.rating >= bound;
        wanted.admits(difficulty) || may_lead_there || ratings.len() > MOST_RATED
    };
    let found = rivals.find(plan.most_clues(), &mut random::for_search(0, 0), may_meet_request);
    match (found, ratings.iter().min().zip(ratings.iter().max())) {
        (None, Some((&easiest, &hardest))) => {
            Err(GenerateError::DraftLacksDifficulty { easiest, hardest })
        }
        _ => Ok(()),
    }
}

fn may_add_needless_clues(plan: &TryPlan) -> bool {
    plan.method != TryMethod::Minimal && plan.most_clues() > plan.fixed.len()
}

/// Two lines of a band or a stack that have no clue, and the same pencil marks.
fn lines_that_can_swap(draft: &Puzzle, clues: CellSet) -> Option<(House, House)> {
    let is_empty = |line: &House| (line.cells() & clues).is_empty();
    let marks = |line: House| line.cells().iter().map(|cell| draft.marks(cell));
    let empty = House::all().take(18).filter(is_empty);
    empty.clone().find_map(|first| {
        let can_swap = |&second: &House| {
            let is_in_chute = second.index() / 3 == first.index() / 3;
            second.index() > first.index() && is_in_chute && marks(first).eq(marks(second))
        };
        Some((first, empty.clone().find(can_swap)?))
    })
}

fn least_givens(request: &GenerateRequest) -> usize {
    if request.draft.has_marks() || !request.rules.is_empty() { 0 } else { LEAST_GIVENS }
}

/// The counts that the draft and the layout allow, in ascending order.
fn possible_counts(request: &GenerateRequest, is_finished: bool) -> Vec<usize> {
    let draft = &request.draft;
    let least = least_givens(request).max(draft.given_count() + usize::from(!is_finished));
    let mut counts = request.layout.clue_counts(draft.given_cells());
    counts.retain(|&count| count >= least);
    counts
}

/// Those of the possible `counts` that are in the range asked for.
fn wanted_counts(
    request: &GenerateRequest,
    mut counts: Vec<usize>,
) -> Result<Vec<usize>, GenerateError> {
    let &GenerateRequest { draft, layout, .. } = request;
    let wanted = request.clues.clone().unwrap_or(0..=81);
    if wanted.is_empty() {
        return Err(GenerateError::EmptyRange);
    }
    if *wanted.start() > 81 {
        return Err(GenerateError::TooManyClues);
    }
    if *wanted.end() < least_givens(request) {
        return Err(GenerateError::TooFewClues);
    }
    if *wanted.end() < counts[0] && draft.given_count() >= least_givens(request) {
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
