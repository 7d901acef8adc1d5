//! Hints.

use std::ops::ControlFlow;

use crate::board::Puzzle;
use crate::progress::{Cancelled, Progress, Watcher, unwatched};
use crate::techniques::{self, Hint, HintStep, Technique};

impl Puzzle {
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
    /// Of forcing chains of every kind, there is the shortest for each conclusion.
    ///
    /// A puzzle with no solution has none, and one with several has none that
    /// [assumes](Technique::assumes_unique) otherwise.
    pub fn steps_by(&self, technique: Technique) -> Vec<HintStep> {
        techniques::steps_by(self, technique)
    }
}
