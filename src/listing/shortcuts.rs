//! A layer over the pruned rules that may finish a board in one go, without a resume.

use super::board::Board;
use super::form::SolutionForm;
use super::pruned::Pruned;
use super::rules::{CELLS, PrunedRules, SudokuRules};
use super::stream::Visit;
use crate::board::{Cell, Digit, Digits, Grid};
use crate::chain::Rules;

/// Ways to find all the solutions of some boards faster than the generators do.
pub(crate) trait Shortcuts<B: Board>: Default + 'static {
    /// Adds every solution of the chain's newest board to `found`; or adds none, and returns false.
    fn finish<T: SolutionForm>(
        &mut self,
        chain: &mut Pruned<B, T>,
        in_order: bool,
        found: &mut Vec<T>,
    ) -> bool;

    /// Work done so far, in units of about one resume.
    fn work(&self) -> u64;

    /// Builds what the pieces of a large, propagated board will share.
    fn prepare(_board: &mut B) {}

    /// Gives `visit` the solutions that sort after `last`, in any order, if there is a quicker way
    /// than a chain. Returns the resumes made.
    fn list_in_any_order<T: SolutionForm>(
        _board: &B,
        _last: &Grid,
        _: Visit<'_, T>,
    ) -> Option<u64> {
        None
    }
}

/// The pruned rules, with the board's shortcuts.
pub(crate) struct WithShortcuts<B: Board, T> {
    pruned: Pruned<B, T>,
    shortcuts: B::Shortcuts,
    in_order: bool,
}

impl<B: Board, T> Default for WithShortcuts<B, T> {
    fn default() -> Self {
        WithShortcuts { pruned: Pruned::default(), shortcuts: Default::default(), in_order: true }
    }
}

impl<B: Board, T: SolutionForm> Rules for WithShortcuts<B, T> {
    type Value = Digit;
    type Values = Digits;
    type Solution = T;

    fn advance(&mut self, written: Option<usize>, found: &mut Vec<T>) -> Option<usize> {
        let next = self.pruned.advance(written, found)?;
        let known = found.len();
        if next == CELLS || !self.shortcuts.finish(&mut self.pruned, self.in_order, found) {
            return Some(next);
        }
        debug_assert!(found[known..].iter().all(|grid| grid.solves(self.pruned.board())));
        match found.len() - known {
            0 => self.pruned.lookahead.dead_end(),
            _ => self.pruned.solved(),
        }
        None
    }

    fn work(&self) -> u64 {
        self.pruned.work() + self.shortcuts.work()
    }

    fn cells(&self) -> usize {
        CELLS
    }

    fn values(&mut self, cell: usize) -> Digits {
        self.pruned.values(cell)
    }

    fn write(&mut self, cell: usize, digit: &Digit) -> bool {
        self.pruned.write(cell, digit)
    }

    fn erase(&mut self, cell: usize) {
        self.pruned.erase(cell);
    }

    fn solution(&self) -> T {
        self.pruned.solution()
    }
}

impl<B: Board, T: SolutionForm> SudokuRules for WithShortcuts<B, T> {
    type Board = B;

    fn load(&mut self, board: B) {
        self.pruned.load(board);
    }

    fn digit(&self, cell: Cell) -> Option<Digit> {
        self.pruned.digit(cell)
    }
}

impl<B: Board, T: SolutionForm> PrunedRules for WithShortcuts<B, T> {
    fn rest(&self, in_play: usize) -> Vec<B> {
        self.pruned.rest(in_play)
    }

    fn allow_any_order(&mut self) {
        self.in_order = false;
    }

    fn prepare(board: &mut B) {
        B::Shortcuts::prepare(board);
    }
}
