//! Whether a board has a solution, asked of many related boards in turn.

use super::node::Node;
use super::search::{Budget, Search};
use super::shading::Shadings;
use crate::board::Grid;
use crate::vector::Cpu;

/// The search for a second solution gets this many sweeps, and twice those of the first.
const SWEEPS_FOR_A_SECOND: u64 = 16;
/// A search that takes more sweeps than this may be in a trap that counting would show at once.
const SWEEPS_BEFORE_COUNTING: u64 = 250;

/// What a short search learnt about a board.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(crate) enum Outlook {
    /// It has no solution.
    Dead,
    /// It has this solution, and perhaps others.
    Solvable(Grid),
    /// It has no solution but this.
    Unique(Grid),
}

pub(crate) struct Prober {
    search: Search,
    /// Few puzzles need them.
    shadings: Option<Shadings>,
}

impl Default for Prober {
    fn default() -> Prober {
        Prober { search: Search::new(Cpu::best(), Node::EMPTY), shadings: None }
    }
}

impl Prober {
    /// The board's outlook, and the sweeps that it took.
    pub fn probe(&mut self, board: &Node) -> (Outlook, u64) {
        let (mut found, start) = (Vec::new(), self.search.sweeps);
        self.find_solution(board, &mut found);
        // Most puzzles have one solution, and proving that spares a search for each later cell.
        if found.len() == 1 {
            let sweeps = SWEEPS_FOR_A_SECOND + 2 * (self.search.sweeps - start);
            self.search.run(Budget { solutions: 1, sweeps }, Some(&mut found));
        }
        let outlook = match found.iter().min() {
            None => Outlook::Dead,
            Some(&grid) if found.len() == 1 && self.search.is_finished() => Outlook::Unique(grid),
            Some(&grid) => Outlook::Solvable(grid),
        };
        (outlook, self.search.sweeps - start)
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
