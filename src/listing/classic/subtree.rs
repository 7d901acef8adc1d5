//! Finishing a small subtree with the solver, and putting its solutions in order.

use crate::board::Grid;
use crate::listing::record::SolutionForm;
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
    /// Part of a grid's digits in the high bits, and its index in the low ones. Sorting these moves
    /// each grid only once.
    keys: Vec<u128>,
}

impl Default for Subtrees {
    fn default() -> Subtrees {
        let search = Search::new(Cpu::best(), Node::EMPTY);
        Subtrees { limit: SizeLimit::new(SUBTREE), search, grids: Vec::new(), keys: Vec::new() }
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
        self.keys.clear();
        self.keys.extend(0..self.grids.len() as u128);
        if in_order {
            sort_from_band(0, &mut self.keys, &self.grids);
        }
        let grids = self.keys.iter().map(|&key| self.grids[index_of(key)].as_ascii());
        found.extend(grids.map(T::from_digits));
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

fn index_of(key: u128) -> usize {
    key as u32 as usize
}

/// Sorts grids that agree in the bands before `band`.
fn sort_from_band(band: usize, keys: &mut [u128], grids: &[Grid]) {
    for key in &mut *keys {
        let index = index_of(*key);
        let rows = grids[index].as_ascii()[27 * band..][..27].as_chunks().0;
        let digits = rows.iter().fold(0, |digits, row| digits << 32 | u128::from(packed(row)));
        *key = digits << 32 | index as u128;
    }
    keys.sort_unstable();
    if band < 2 {
        for ties in keys.chunk_by_mut(|a, b| a >> 32 == b >> 32).filter(|ties| ties.len() > 1) {
            sort_from_band(band + 1, ties, grids);
        }
    }
}

/// A row's first eight digits, which fix the ninth, at four bits each.
fn packed([eight @ .., _]: &[u8; 9]) -> u32 {
    let mut digits = u64::from_be_bytes(*eight) & 0x0f0f_0f0f_0f0f_0f0f;
    digits = (digits | digits >> 4) & 0x00ff_00ff_00ff_00ff;
    digits = (digits | digits >> 8) & 0x0000_ffff_0000_ffff;
    (digits | digits >> 16) as u32
}
