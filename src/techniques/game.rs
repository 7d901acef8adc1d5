//! What the techniques have to do with a game: its mistakes, and taking a step in it.

use super::hint::HintStep;
use super::sets::CandidateSet;
use crate::board::{Candidate, Cell, CellSet, DigitSet, Game};
use crate::solver;

/// What a player has written that rules the solution out.
///
/// Of several solutions, the one that needs the fewest changes counts, as in
/// [`Puzzle::check`](crate::Puzzle::check).
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Mistakes {
    wrong_entries: CellSet,
    lost_notes: CandidateSet,
}

impl Mistakes {
    /// The cells whose entry is wrong.
    pub fn wrong_entries(&self) -> CellSet {
        self.wrong_entries
    }

    /// The true digits that their cells' notes have lost, in row-major order.
    pub fn lost_notes(&self) -> impl Iterator<Item = Candidate> + use<> {
        self.lost_notes.iter()
    }

    /// The cells that have a mistake of either kind.
    pub fn cells(&self) -> CellSet {
        self.wrong_entries | self.lost_notes.cells()
    }

    /// Sorts the `faults`, which are cells without which the game can be finished.
    pub(crate) fn among(game: &Game, faults: CellSet) -> Mistakes {
        let mended = faults.iter().fold(*game, Game::cleared);
        let solution = solver::first(&mended.progress()).expect("the faults are cleared");
        let wrong_entries = faults & game.filled();
        let true_digit = |cell| Candidate::new(cell, solution.digit(cell));
        Mistakes {
            wrong_entries,
            lost_notes: (faults - wrong_entries).iter().map(true_digit).collect(),
        }
    }
}

/// `game` with the step's digit entered, or its candidates struck from the notes.
pub(crate) fn with_step(mut game: Game, step: &HintStep) -> Game {
    let candidates = game.candidates();
    let eliminated = CandidateSet::from_iter(step.eliminate.iter().copied());
    for cell in eliminated.cells() - game.filled() {
        game = game.with_notes(cell, candidates.marks(cell) - eliminated.digits_in(cell));
    }
    for placed in &step.place {
        game = game.with_entry(placed.cell(), placed.digit());
        let has_notes = |&peer: &Cell| game.notes(peer) != DigitSet::ALL;
        let noted: CellSet = placed.cell().peers().iter().filter(has_notes).collect();
        for peer in noted {
            game = game.with_notes(peer, game.notes(peer) - placed.digit().into());
        }
    }
    game
}
