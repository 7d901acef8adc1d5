//! Hints: the easiest steps up to the next digit.

mod evidence;
mod flaw;
mod mistakes;
#[cfg(feature = "serde")]
mod stored;

use evidence::Grounds;
pub(crate) use evidence::house_of_only;
pub use evidence::{Evidence, Link};
pub use flaw::{DeadEnd, Flaw};
pub use mistakes::Mistakes;
#[cfg(feature = "serde")]
pub(crate) use stored::LadderStep;

use super::finding::{Finding, Reason};
use super::marks::{CandidateSet, PencilMarks};
use super::order::{StepFinder, all_uses};
use super::scale::SeRating;
use super::technique::Technique;
use crate::board::{Candidate, CellSet, Game, Grid, Puzzle};
use crate::progress::{Cancelled, Watcher};
use crate::solver::{self, Verdict};

/// The easiest steps up to the next digit that can be placed or, from [`Game::all_steps`], to the
/// last.
#[derive(Clone, PartialEq, Eq, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Hint {
    /// The steps in order. Up to the next digit, only the last places one, and it needs all the
    /// others.
    pub steps: Vec<HintStep>,
    /// Where they lead, or why there are none.
    pub end: HintEnd,
    /// Whether the puzzle has more than one solution. The steps then hold in all of them.
    pub has_several_solutions: bool,
}

/// Where a [`Hint`] leads.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum HintEnd {
    /// The last step places this digit.
    Placed(Candidate),
    /// The grid is full: it was already, or all the steps fill it.
    Solved,
    /// The puzzle has several solutions, and they differ in every empty cell.
    Stuck,
    /// The puzzle has no solution.
    NoSolution(Flaw),
    /// The game has mistakes, which must be mended before any step.
    Mistaken(Mistakes),
}

/// How far a hint goes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Extent {
    NextDigit,
    WholeGrid,
}

/// One use of a technique.
#[derive(Clone, PartialEq, Eq, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct HintStep {
    /// The technique.
    pub technique: Technique,
    /// How hard the step is.
    pub rating: SeRating,
    /// The digit that the step places, if any.
    pub place: Vec<Candidate>,
    /// The candidates that it rules out, in ascending order. A step that places a digit lists none.
    pub eliminate: Vec<Candidate>,
    /// Whether the step holds only because the puzzle has one solution.
    pub assumes_unique: bool,
    /// What to show.
    pub evidence: Evidence,
    pub(crate) reason: Reason,
}

impl Hint {
    /// The digit that the hint places.
    pub fn placed(&self) -> Option<Candidate> {
        match self.end {
            HintEnd::Placed(candidate) => Some(candidate),
            _ => None,
        }
    }
}

impl HintStep {
    fn new(finding: Finding, grounds: &Grounds, marks: &PencilMarks) -> HintStep {
        HintStep {
            technique: finding.technique,
            rating: finding.rating,
            place: Vec::from_iter(finding.place),
            eliminate: finding.eliminate.iter().collect(),
            assumes_unique: finding.technique.assumes_unique(),
            evidence: grounds.shown_on(marks),
            reason: finding.reason,
        }
    }
}

/// The hint for a board on which givens cannot be told from entries.
pub(crate) fn hint(puzzle: &Puzzle, watcher: Watcher<'_>) -> Result<Hint, Cancelled> {
    steps(&Game::new(*puzzle), Extent::NextDigit, watcher)
}

/// The hint for a game whose `mistakes` are known. No given is ever a suspect.
pub(crate) fn hint_for_game(
    game: &Game,
    mistakes: Option<Mistakes>,
    extent: Extent,
    watcher: Watcher<'_>,
) -> Result<Hint, Cancelled> {
    let verdict = solver::solve(game.puzzle());
    let end = match mistakes {
        Some(mistakes) => HintEnd::Mistaken(mistakes),
        None if verdict == Verdict::None => {
            HintEnd::NoSolution(Flaw::of(game.puzzle(), CellSet::EMPTY))
        }
        None => return steps(game, extent, watcher),
    };
    let has_several_solutions = matches!(verdict, Verdict::Multiple(_));
    Ok(Hint { steps: Vec::new(), end, has_several_solutions })
}

fn steps(game: &Game, extent: Extent, watcher: Watcher<'_>) -> Result<Hint, Cancelled> {
    let board = game.progress();
    let verdict = solver::solve(&board);
    let has_several_solutions = matches!(verdict, Verdict::Multiple(_));
    let Some(solution) = verdict.solution() else {
        let end = HintEnd::NoSolution(Flaw::of(&board, board.given_cells()));
        return Ok(Hint { steps: Vec::new(), end, has_several_solutions });
    };
    let start = PencilMarks::with_filled(&board, game.filled());
    let mut finder = StepFinder::new(start.clone(), !has_several_solutions);
    let mut taken = Vec::new();
    let end = loop {
        if finder.marks.empty().is_empty() {
            break HintEnd::Solved;
        }
        let Some(certain) = certain_digit(&finder.marks, solution) else { break HintEnd::Stuck };
        let placed = place_a_digit(&mut finder, certain, &mut taken, watcher)?;
        if extent == Extent::NextDigit {
            taken = needed(taken);
            break HintEnd::Placed(placed);
        }
    };
    Ok(Hint { steps: replay(start, taken), end, has_several_solutions })
}

/// Takes the easiest steps until one places a digit, and adds them to `taken`.
fn place_a_digit(
    finder: &mut StepFinder,
    certain: Candidate,
    taken: &mut Vec<(Finding, Grounds)>,
    watcher: Watcher<'_>,
) -> Result<Candidate, Cancelled> {
    loop {
        let report = || watcher.report(taken.len() as f64, None);
        report()?;
        let by_trial = || Finding::placing(Technique::Search, certain, Reason::Search);
        let finding = finder.easiest(&report)?.unwrap_or_else(by_trial);
        let grounds = Grounds::of(&finding, &finder.marks);
        finding.apply(&mut finder.marks);
        let placed = finding.place;
        taken.push((finding, grounds));
        if let Some(candidate) = placed {
            return Ok(candidate);
        }
    }
}

/// Every use of `technique` on the puzzle's marks as they stand.
pub(crate) fn steps_by(puzzle: &Puzzle, technique: Technique) -> Vec<HintStep> {
    match solver::solve(puzzle) {
        Verdict::None => return Vec::new(),
        Verdict::Multiple(_) if technique.assumes_unique() => return Vec::new(),
        Verdict::Multiple(_) | Verdict::Unique(_) => {}
    }
    let marks = PencilMarks::new(puzzle);
    let filled = Puzzle::from_givens(std::array::from_fn(|cell| puzzle.cells()[cell].single()));
    let needs_no_marks = technique.assumes_unique() && solver::count_up_to(&filled, 2) == 1;
    let to_step = |finding| {
        let grounds = Grounds::of(&finding, &marks);
        HintStep::new(finding, &grounds, &marks)
    };
    all_uses(&marks, technique, needs_no_marks).into_iter().map(to_step).collect()
}

/// A digit that every solution has in one of the empty cells.
fn certain_digit(marks: &PencilMarks, solution: &Grid) -> Option<Candidate> {
    let puzzle = marks.to_puzzle();
    let mut cells = Vec::from_iter(marks.empty());
    cells.sort_by_cached_key(|&cell| std::cmp::Reverse(marks.digits(cell).len()));
    while let Some(cell) = cells.pop() {
        let digit = solution.digit(cell);
        match solver::first(&puzzle.with_marks(cell, marks.digits(cell) - digit.into())) {
            None => return Some(Candidate::new(cell, digit)),
            Some(other) => cells.retain(|&cell| other.digit(cell) == solution.digit(cell)),
        }
    }
    None
}

/// The last step, and those that it rests on.
fn needed(taken: Vec<(Finding, Grounds)>) -> Vec<(Finding, Grounds)> {
    let mut premises = CandidateSet::EMPTY;
    let mut kept = Vec::new();
    for (finding, grounds) in taken.into_iter().rev() {
        if kept.is_empty() || !(finding.eliminate & premises).is_empty() {
            premises = premises | grounds.premises;
            kept.push((finding, grounds));
        }
    }
    kept.reverse();
    kept
}

/// Takes the steps again, so that each is shown on the marks that the player would have.
fn replay(mut marks: PencilMarks, taken: Vec<(Finding, Grounds)>) -> Vec<HintStep> {
    let mut steps = Vec::new();
    for (finding, grounds) in taken {
        let before = marks.clone();
        finding.apply(&mut marks);
        steps.push(HintStep::new(finding, &grounds, &before));
    }
    steps
}
