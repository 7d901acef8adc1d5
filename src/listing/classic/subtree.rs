//! Finishing a small subtree with the solver, and putting its solutions in order.

use crate::board::{Grid, arranged};
use crate::listing::form::SolutionForm;
use crate::listing::size_limit::SizeLimit;
use crate::solver::{Budget, Node, Search};
use crate::vector::Cpu;

/// The subtree size worth handing to the solver: enough to fill its lanes, and quick to sort.
const SUBTREE: u64 = 512;
/// Past this many solutions the subtree was misjudged, and the chain takes it back.
const LARGEST_SUBTREE: u64 = 32 * SUBTREE;
/// It is also taken back if this many sweeps find nothing, since the look-ahead refutes it sooner.
const FRUITLESS_SWEEPS: u64 = 200;

pub(super) struct Subtrees {
    limit: SizeLimit,
    search: Search,
    grids: Vec<Grid>,
}

impl Default for Subtrees {
    fn default() -> Subtrees {
        let search = Search::new(Cpu::best(), Node::EMPTY);
        Subtrees { limit: SizeLimit::new(SUBTREE), search, grids: Vec::new() }
    }
}

impl Subtrees {
    pub fn is_small(&self, board: &Node) -> bool {
        self.limit.admits(board.candidates())
    }

    pub fn work(&self) -> u64 {
        self.search.sweeps
    }

    /// Adds every solution of `board` to `found`; or none, if it is not so small after all.
    pub fn finish<T: SolutionForm>(
        &mut self,
        board: &Node,
        in_order: bool,
        found: &mut Vec<T>,
    ) -> bool {
        let keeps_grids = T::UNWRITTEN.to_grid().is_some();
        let solutions = self.solve(board, keeps_grids);
        self.limit.learn(board.candidates(), solutions);
        let Some(solutions) = solutions else { return false };
        if !keeps_grids {
            found.resize(found.len() + solutions as usize, T::UNWRITTEN);
        }
        found.extend(arranged(&self.grids, in_order).map(|grid| T::from_digits(grid.as_ascii())));
        true
    }

    /// How many solutions the board has, unless the search gives up.
    fn solve(&mut self, board: &Node, keeps_grids: bool) -> Option<u64> {
        self.grids.clear();
        self.search.restart(board);
        let mut found = 0;
        while !self.search.is_finished() {
            let solutions = LARGEST_SUBTREE.saturating_sub(found);
            let budget = Budget { solutions, sweeps: FRUITLESS_SWEEPS };
            match self.search.run(budget, keeps_grids.then_some(&mut self.grids)) {
                0 => break,
                more => found += more,
            }
        }
        self.search.is_finished().then_some(found)
    }
}
