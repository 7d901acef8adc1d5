//! Sudoku Explainer's rating.

use std::ops::ControlFlow;

use crate::board::Puzzle;
use crate::progress::{Cancelled, Progress, Watcher, unwatched};
use crate::solver::{self, Verdict};
use crate::techniques::{self, Difficulty, NotUnique, SeRating};

impl Puzzle {
    /// How hard the puzzle is for a person: Sudoku Explainer's rating, the level, and the hardest
    /// technique that is needed.
    ///
    /// Most puzzles take microseconds, and the hardest known up to a second or so.
    ///
    /// ```
    /// use celldance::{Level, Puzzle, NotUnique};
    ///
    /// let puzzle: Puzzle =
    ///     "1....7.9..3..2...8..96..5....53..9...1..8...26....4...3......1..4......7..7...3.."
    ///         .parse()?;
    /// let difficulty = puzzle.difficulty()?;
    /// assert_eq!(difficulty.rating.to_string(), "10.5");
    /// assert_eq!(difficulty.level, Level::Extreme);
    /// assert_eq!(Puzzle::BLANK.difficulty(), Err(NotUnique::Multiple));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn difficulty(&self) -> Result<Difficulty, NotUnique> {
        self.difficulty_up_to(SeRating::MAX)
    }

    /// [`Puzzle::difficulty`], but a puzzle that is harder than `max` gets the next tenth as a
    /// [lower bound](SeRating::is_lower_bound). The level is always the true one, so
    /// [`SeRating::MAX_DIABOLICAL`] is the quick way to it.
    pub fn difficulty_up_to(&self, max: SeRating) -> Result<Difficulty, NotUnique> {
        unwatched(|watcher| difficulty(self, solver::solve(self), max, watcher))
    }

    /// [`Puzzle::difficulty_up_to`] with progress, in candidates that are settled. The first few
    /// often take most of the time.
    pub fn difficulty_with(
        &self,
        max: SeRating,
        progress: impl Fn(Progress) -> ControlFlow<()> + Sync,
    ) -> Result<Result<Difficulty, NotUnique>, Cancelled> {
        difficulty(self, solver::solve(self), max, Watcher(&progress))
    }
}

/// [`Puzzle::difficulty`] for many puzzles in turn, faster than one by one.
pub fn difficulties(puzzles: &[Puzzle]) -> Vec<Result<Difficulty, NotUnique>> {
    difficulties_up_to(puzzles, SeRating::MAX)
}

/// [`Puzzle::difficulty_up_to`] for many puzzles in turn, faster than one by one.
pub fn difficulties_up_to(puzzles: &[Puzzle], max: SeRating) -> Vec<Result<Difficulty, NotUnique>> {
    let rate = |(puzzle, verdict)| unwatched(|watcher| difficulty(puzzle, verdict, max, watcher));
    puzzles.iter().zip(solver::solve_all(puzzles)).map(rate).collect()
}

fn difficulty(
    puzzle: &Puzzle,
    verdict: Verdict,
    max: SeRating,
    watcher: Watcher<'_>,
) -> Result<Result<Difficulty, NotUnique>, Cancelled> {
    Ok(match verdict {
        Verdict::None => Err(NotUnique::NoSolution),
        Verdict::Multiple(_) => Err(NotUnique::Multiple),
        Verdict::Unique(_) => Ok(techniques::rate(puzzle, max, watcher)?),
    })
}
