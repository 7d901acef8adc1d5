//! Asking the solver which boards have a solution, when the chain meets many dead ends.
//!
//! A chain that has gone wrong at one cell would try every way to fill the cells after it. So would
//! a solver that is asked only about the newest board, and it would prove the same thing each time.
//! So the boards are checked from the earliest on, and one refutation serves all that follow.

use super::board::Board;
use crate::board::{Cell, Digit, Grid};
use crate::solver::Outlook;

/// After this many dead ends without a solution, look ahead.
const DEAD_ENDS_TO_LOOK: u32 = 24;

pub(crate) struct Lookahead<B: Board> {
    probe_state: B::ProbeState,
    /// What the solver has done, in units of about one resume.
    pub work: u64,
    /// Dead ends since the last solution.
    dead_ends: u32,
    /// How many of the boards are known to have a solution.
    alive: usize,
    /// The depth of the first board that is known to have none.
    first_dead: Option<usize>,
    /// A solution of the piece. Every board whose choices it shares is alive.
    witness: Option<Grid>,
    /// The depth of the first board that is known to have no solution but the witness.
    first_unique: Option<usize>,
}

impl<B: Board> Default for Lookahead<B> {
    fn default() -> Self {
        Lookahead {
            probe_state: B::ProbeState::default(),
            work: 0,
            dead_ends: 0,
            alive: 0,
            first_dead: None,
            witness: None,
            first_unique: None,
        }
    }
}

impl<B: Board> Lookahead<B> {
    /// Forgets the piece, for another.
    pub fn restart(&mut self) {
        self.retreat(0);
        self.witness = None;
    }

    /// Forgets all but the first so many boards.
    #[inline]
    pub fn retreat(&mut self, boards: usize) {
        self.alive = self.alive.min(boards);
        self.first_dead.take_if(|depth| *depth >= boards);
        self.first_unique.take_if(|depth| *depth >= boards);
    }

    #[inline]
    pub fn dead_end(&mut self) {
        self.dead_ends = self.dead_ends.saturating_add(1);
    }

    /// Looks ahead from now until the next solution.
    pub fn start_looking(&mut self) {
        self.dead_ends = DEAD_ENDS_TO_LOOK;
    }

    /// Takes note that the last of so many boards had a solution.
    #[inline]
    pub fn solved(&mut self, boards: usize) {
        self.dead_ends = 0;
        self.alive = boards;
    }

    pub fn is_dead(&self, depth: usize) -> bool {
        self.first_dead.is_some_and(|first| first <= depth)
    }

    /// The solution of a board that was just admitted, if it is known to have no other.
    pub fn only_solution(&self) -> Option<&Grid> {
        self.first_unique.and(self.witness.as_ref())
    }

    /// Whether dead ends have piled up, or more is known, so that [`Lookahead::admits`] has work.
    #[inline]
    pub fn is_looking(&self) -> bool {
        self.dead_ends >= DEAD_ENDS_TO_LOOK
            || self.first_unique.is_some()
            || self.first_dead.is_some()
    }

    /// False if the board that the `choices` lead to is found to have no solution. `board_at` gives
    /// the board after so many of them.
    #[inline(never)]
    pub fn admits(&mut self, choices: &[(Cell, Digit)], board_at: impl Fn(usize) -> B) -> bool {
        while self.first_dead.is_none() && self.alive <= choices.len() {
            if self.has_solution(&choices[..self.alive], &board_at) {
                self.alive += 1;
            } else {
                took!(Refutation);
                self.first_dead = Some(self.alive);
            }
        }
        self.first_dead.is_none()
    }

    fn has_solution(&mut self, choices: &[(Cell, Digit)], board_at: impl Fn(usize) -> B) -> bool {
        let shares = |grid: &Grid| choices.iter().all(|&(cell, digit)| grid.digit(cell) == digit);
        if self.witness.as_ref().is_some_and(shares) {
            return true;
        }
        if self.first_unique.is_some() {
            return false;
        }
        let Some(board) = board_at(choices.len()).propagated() else { return false };
        let (outlook, work) = board.probe(&mut self.probe_state);
        self.work += work;
        let (Outlook::Solvable(grid) | Outlook::Unique(grid)) = outlook else { return false };
        self.witness = Some(grid);
        self.first_unique = matches!(outlook, Outlook::Unique(_)).then_some(choices.len());
        true
    }
}
