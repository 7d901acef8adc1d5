//! Asking the solver which boards have a solution, when the chain meets many dead ends.
//!
//! A chain that has gone wrong at one cell would try every way to fill the cells after it. So would
//! a solver that is asked only about the newest board, and it would prove the same thing each time.
//! So the boards are checked from the earliest on, and one refutation serves all that follow.

use super::shading::Shadings;
use crate::board::{Cell, Digit, Grid};
use crate::solver::{Budget, Node, Search};
use crate::vector::Cpu;

/// After this many dead ends without a solution, look ahead.
const SUSPICION: u32 = 24;
/// The search for a second solution gets this many sweeps, and twice those of the first.
const SWEEPS_FOR_A_SECOND: u64 = 16;
/// A search that takes more sweeps than this may be in a trap that counting would show at once.
const SWEEPS_BEFORE_COUNTING: u64 = 250;

pub(super) struct Lookahead {
    search: Search,
    /// Few puzzles need them.
    shadings: Option<Shadings>,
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

impl Lookahead {
    pub fn new(cpu: Cpu) -> Lookahead {
        Lookahead {
            search: Search::new(cpu, Node::EMPTY),
            shadings: None,
            dead_ends: 0,
            alive: 0,
            first_dead: None,
            witness: None,
            first_unique: None,
        }
    }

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
    pub fn suspect(&mut self) {
        self.dead_ends = SUSPICION;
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

    pub fn work(&self) -> u64 {
        self.search.sweeps
    }

    /// False if the last of `boards` is found to have no solution. `choices` lead to it.
    #[inline]
    pub fn admits(&mut self, boards: &[Node], choices: &[(Cell, Digit)]) -> bool {
        let is_looking = self.dead_ends >= SUSPICION || self.first_unique.is_some();
        while is_looking && self.first_dead.is_none() && self.alive < boards.len() {
            if self.has_solution(&boards[self.alive], &choices[..self.alive]) {
                self.alive += 1;
            } else {
                self.first_dead = Some(self.alive);
            }
        }
        self.first_dead.is_none()
    }

    fn has_solution(&mut self, board: &Node, choices: &[(Cell, Digit)]) -> bool {
        let shares = |grid: &Grid| choices.iter().all(|&(cell, digit)| grid.digit(cell) == digit);
        if self.witness.as_ref().is_some_and(shares) {
            return true;
        }
        if self.first_unique.is_some() {
            return false;
        }
        let (mut found, start) = (Vec::new(), self.search.sweeps);
        self.find_solution(board, &mut found);
        if found.is_empty() {
            return false;
        }
        // Most puzzles have one solution, and proving that spares a search for each later cell.
        if found.len() == 1 {
            let sweeps = SWEEPS_FOR_A_SECOND + 2 * (self.search.sweeps - start);
            self.search.run(Budget { solutions: 1, sweeps }, Some(&mut found));
        }
        self.witness = found.iter().min().copied();
        self.first_unique =
            (found.len() == 1 && self.search.is_finished()).then_some(choices.len());
        true
    }

    /// Adds a solution of `board` to `found`, or a few, unless it has none.
    fn find_solution(&mut self, board: &Node, found: &mut Vec<Grid>) {
        if self.shadings.as_ref().is_some_and(|shadings| shadings.refute_as_before(board)) {
            return;
        }
        self.search.restart(board);
        let budget = Budget { solutions: 1, sweeps: SWEEPS_BEFORE_COUNTING };
        let is_open = self.search.run(budget, Some(found)) == 0 && !self.search.is_finished();
        if is_open && !self.shadings.get_or_insert_with(Shadings::new).refute(board) {
            self.search.run(Budget::solutions(1), Some(found));
        }
    }
}
