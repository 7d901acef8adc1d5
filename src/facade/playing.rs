//! Helping the player of a game.

use std::ops::ControlFlow;

use crate::board::Game;
use crate::generate::Check;
use crate::progress::{Cancelled, Progress, Watcher, unwatched};
use crate::techniques::{self, Extent, Hint, HintStep, Mistakes};

impl Game {
    /// Every wrong entry, and every cell whose notes have lost the true digit. `None` if the game
    /// can still be finished, or if its puzzle has no solution.
    pub fn mistakes(&self) -> Option<Mistakes> {
        match self.puzzle().check(&self.progress()) {
            Check::Wrong(faults) => Some(Mistakes::among(self, faults)),
            Check::Right | Check::Open | Check::NoSolution => None,
        }
    }

    /// The [mistakes](Game::mistakes) if there are any, and otherwise the easiest steps up to the
    /// next digit. No step is given that the notes show as done.
    ///
    /// ```
    /// use celldance::{Game, HintEnd};
    ///
    /// let mut game = Game::new(
    ///     "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79"
    ///         .parse()?,
    /// );
    /// while let Some(step) = game.hint().steps.first() {
    ///     game = game.with_step(step);
    /// }
    /// assert_eq!(game.hint().end, HintEnd::Solved);
    /// # Ok::<(), celldance::ParseError>(())
    /// ```
    pub fn hint(&self) -> Hint {
        unwatched(|watcher| self.hint_up_to(Extent::NextDigit, watcher))
    }

    /// [`Game::hint`] with progress. There is no total.
    pub fn hint_with(
        &self,
        progress: impl Fn(Progress) -> ControlFlow<()> + Sync,
    ) -> Result<Hint, Cancelled> {
        self.hint_up_to(Extent::NextDigit, Watcher(&progress))
    }

    /// Like [`Game::hint`], with every step to the solution, as the rater takes them. From the
    /// start of a game, the hardest of them gives the puzzle its rating.
    pub fn all_steps(&self) -> Hint {
        unwatched(|watcher| self.hint_up_to(Extent::WholeGrid, watcher))
    }

    /// [`Game::all_steps`] with progress. There is no total.
    pub fn all_steps_with(
        &self,
        progress: impl Fn(Progress) -> ControlFlow<()> + Sync,
    ) -> Result<Hint, Cancelled> {
        self.hint_up_to(Extent::WholeGrid, Watcher(&progress))
    }

    /// This game after `step`: its digit [placed](Game::with_placed), or its candidates
    /// [eliminated](Game::with_eliminated).
    #[must_use]
    pub fn with_step(self, step: &HintStep) -> Game {
        let game = step.eliminate.iter().copied().fold(self, Game::with_eliminated);
        step.place.iter().copied().fold(game, Game::with_placed)
    }

    fn hint_up_to(&self, extent: Extent, watcher: Watcher<'_>) -> Result<Hint, Cancelled> {
        techniques::hint_for_game(self, self.mistakes(), extent, watcher)
    }
}
