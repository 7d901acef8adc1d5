//! A game's mistakes.

use crate::board::{Candidate, CellSet, Game};
use crate::solver;
use crate::techniques::marks::CandidateSet;

/// The entries and notes of a player that contradict the solution.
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

    /// Tells wrong entries from lost notes. With the `faults` cleared, the game can be finished.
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
