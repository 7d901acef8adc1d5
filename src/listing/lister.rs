//! A chain that works through some pieces of a board in turn.

use super::rules::{PrunedRules, SudokuRules};
use crate::chain::Driver;

/// How much work [`Lister::gather`] does before it returns anyway: a few milliseconds.
const WORK_A_CALL: u64 = 20_000;

pub(super) struct Lister<R: SudokuRules> {
    pub driver: Driver<'static, R>,
    /// The pieces still to come, the next one last.
    pub pieces: Vec<R::Board>,
}

impl<R: SudokuRules> Lister<R> {
    /// The earliest of `pieces` is the last.
    pub fn new(pieces: Vec<R::Board>) -> Lister<R> {
        Lister { driver: Driver::new(R::default()), pieces }
    }

    /// Steps until `found` holds `wanted` solutions, or the search is over, or a few milliseconds
    /// have passed, by the count of work. One step may add many solutions.
    pub fn gather(&mut self, found: &mut Vec<R::Solution>, wanted: usize) {
        let end = self.driver.work() + WORK_A_CALL;
        while found.len() < wanted && self.driver.work() < end {
            if self.driver.is_finished() {
                let Some(piece) = self.pieces.pop() else { return };
                self.driver.rules.borrow_mut().load(piece);
                self.driver.advance(None, found);
            }
            self.driver.run(found, wanted, end);
        }
    }

    pub fn is_finished(&self) -> bool {
        self.driver.is_finished() && self.pieces.is_empty()
    }
}

impl<R: PrunedRules> Lister<R> {
    /// Stops, and gives up the pieces that hold the solutions still to come, the earliest last.
    /// Unlike the chain, they can go to another thread.
    pub fn take_rest(&mut self) -> Vec<R::Board> {
        self.pieces.extend(self.driver.rules.borrow().rest(self.driver.row.len()));
        self.driver.abandon();
        std::mem::take(&mut self.pieces)
    }
}
