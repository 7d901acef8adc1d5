//! Hints and the familiar rating.

use std::ops::ControlFlow;

use crate::board::Puzzle;
use crate::progress::{Cancelled, Progress, Watcher, unwatched};
use crate::solver::{self, Verdict};
use crate::techniques;
pub use crate::techniques::{
    Claim, DeadEnd, Difficulty, Evidence, Flaw, Hint, HintEnd, HintStep, Level, Link, NotUnique,
    ParseLevelError, ParseSeRatingError, ParseTechniqueError, SeRating, Technique,
};

impl Puzzle {
    /// How hard the puzzle is for a person: Sudoku Explainer's rating, the level, and the hardest
    /// technique that is needed.
    ///
    /// ```
    /// use celldance::{Level, Puzzle, NotUnique};
    ///
    /// let puzzle: Puzzle =
    ///     "1....7.9..3..2...8..96..5....53..9...1..8...26....4...3......1..4......7..7...3.."
    ///         .parse()?;
    /// let difficulty = puzzle.difficulty()?;
    /// assert_eq!(difficulty.rating.to_string(), "7.5+");
    /// assert_eq!(difficulty.level, Level::Extreme);
    /// assert_eq!(Puzzle::BLANK.difficulty(), Err(NotUnique::Multiple));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn difficulty(&self) -> Result<Difficulty, NotUnique> {
        difficulty_given(self, solver::solve(self))
    }

    /// The easiest steps up to the next digit that can be placed, and no further.
    ///
    /// The puzzle may be half filled, or have pencil marks. A cell with one mark counts as filled.
    ///
    /// ```
    /// use celldance::{Puzzle, Technique};
    ///
    /// let puzzle: Puzzle =
    ///     "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79"
    ///         .parse()?;
    /// let hint = puzzle.hint();
    /// assert_eq!(hint.steps[0].technique, Technique::HiddenSingle);
    /// assert_eq!(hint.placed(), Some("r1c6n8".parse()?));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn hint(&self) -> Hint {
        unwatched(|watcher| techniques::hint(self, watcher))
    }

    /// [`Puzzle::hint`] with progress. There is no total.
    pub fn hint_with(
        &self,
        progress: impl Fn(Progress) -> ControlFlow<()> + Sync,
    ) -> Result<Hint, Cancelled> {
        techniques::hint(self, Watcher(&progress))
    }

    /// The uses of one named technique on the puzzle as it stands, even if an easier one applies.
    /// Of forcing chains, there is the shortest for each candidate.
    ///
    /// A puzzle with no solution has none, and one with several has none that
    /// [assumes](Technique::assumes_unique) otherwise.
    pub fn steps_by(&self, technique: Technique) -> Vec<HintStep> {
        techniques::steps_by(self, technique)
    }
}

/// [`Puzzle::difficulty`] for many puzzles on this thread, faster than one by one.
pub fn difficulties(puzzles: &[Puzzle]) -> Vec<Result<Difficulty, NotUnique>> {
    let verdicts = solver::solve_all(puzzles);
    puzzles
        .iter()
        .zip(verdicts)
        .map(|(puzzle, verdict)| difficulty_given(puzzle, verdict))
        .collect()
}

fn difficulty_given(puzzle: &Puzzle, verdict: Verdict) -> Result<Difficulty, NotUnique> {
    match verdict {
        Verdict::None => Err(NotUnique::NoSolution),
        Verdict::Multiple(_) => Err(NotUnique::Multiple),
        Verdict::Unique(_) => {
            Ok(techniques::rate_up_to(puzzle, Level::Extreme).expect("no level is above extreme"))
        }
    }
}
