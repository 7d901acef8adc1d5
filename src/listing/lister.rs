//! A chain that works through some pieces of a puzzle in turn.

use super::piece::Piece;
use super::pruned::{Pruned, Shortcuts};
use super::record::Record;
use super::rules::SudokuRules;
use crate::chain::Driver;
use crate::vector::Cpu;

/// How much work [`Lister::gather`] does before it returns anyway: a few milliseconds.
const WORK_A_CALL: u64 = 20_000;

pub(super) struct Lister<R: SudokuRules> {
    driver: Driver<'static, R>,
    /// The pieces still to come, the next one last.
    pieces: Vec<Piece>,
}

impl<R: SudokuRules> Lister<R> {
    /// The earliest of `pieces` is the last.
    pub fn new(rules: R, pieces: Vec<Piece>) -> Lister<R> {
        Lister { driver: Driver::new(rules), pieces }
    }

    /// Adds a piece, to be searched before the others that are waiting.
    pub fn push(&mut self, piece: Piece) {
        self.pieces.push(piece);
    }

    /// Steps until `found` holds `wanted` solutions, or the search is over, or it is time for the
    /// caller to look up. One step may add many solutions.
    pub fn gather(&mut self, found: &mut Vec<R::Solution>, wanted: usize) {
        let end = self.work() + WORK_A_CALL;
        while found.len() < wanted && self.work() < end {
            if self.driver.step(found).is_none() {
                let Some(piece) = self.pieces.pop() else { return };
                if self.driver.rules.borrow_mut().load(piece) {
                    self.driver.advance(None, found);
                }
            }
        }
    }

    pub fn is_finished(&self) -> bool {
        self.driver.row.is_empty() && self.pieces.is_empty()
    }

    pub fn resumes(&self) -> u64 {
        self.driver.resumes
    }

    fn work(&self) -> u64 {
        self.driver.resumes + self.driver.rules.borrow().work()
    }
}

impl<T: Record> Lister<Pruned<T>> {
    pub fn pruned(shortcuts: Shortcuts, pieces: Vec<Piece>) -> Self {
        Lister::new(Pruned::new(Cpu::best(), shortcuts), pieces)
    }

    /// The pieces that hold the solutions still to come, the earliest last. Unlike the chain, they
    /// can go to another thread.
    pub fn into_rest(mut self) -> Vec<Piece> {
        self.pieces.extend(self.driver.rules.borrow().rest(self.driver.row.len()));
        self.pieces
    }
}
