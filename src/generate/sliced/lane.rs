//! One removal in one lane: its next question, and what an answer does to it.

use super::boards::Boards;
use super::glance::Glance;
use crate::board::Cell;
use crate::generate::removal::Removal;
use crate::vector::Words;

/// Each method takes `bit`, the set that holds this lane alone.
pub(super) struct Lane<'a> {
    /// The removal's place among the results.
    pub index: usize,
    pub removal: Removal<'a>,
    /// The cell that the lane is asking about.
    asked: Cell,
    glance: Glance,
}

impl<'a> Lane<'a> {
    #[inline(always)]
    pub fn new(index: usize, removal: Removal<'a>) -> Lane<'a> {
        let glance = Glance::new(&removal.solution, removal.clues);
        Lane { index, removal, asked: Cell::from_index(0), glance }
    }

    /// Takes clues away up to one that needs a search, and asks about that. False if the removal
    /// has ended.
    #[inline(always)]
    pub fn ask_next<W: Words>(&mut self, boards: &mut Boards<W>, bit: W) -> bool {
        while let Some(cell) = self.removal.take_next() {
            boards.remove_clue(bit, cell);
            self.glance.toggle(cell);
            if self.glance.is_single(cell, self.removal.clues) {
                continue;
            }
            if self.glance.is_on_blank_cycle(cell) {
                self.put_back(boards, bit);
                continue;
            }
            self.asked = cell;
            boards.toggle_question(bit, cell, self.removal.solution.digit(cell));
            return true;
        }
        false
    }

    #[inline(always)]
    pub fn answer<W: Words>(&mut self, boards: &mut Boards<W>, bit: W, is_needed: bool) {
        boards.toggle_question(bit, self.asked, self.removal.solution.digit(self.asked));
        if is_needed {
            self.put_back(boards, bit);
        }
    }

    pub fn ask_solver(&self) -> bool {
        self.removal.is_needed(self.asked)
    }

    /// Gives the removal up between two questions.
    pub fn leave(mut self) -> (usize, Removal<'a>) {
        if self.ask_solver() {
            self.removal.put_back();
        }
        (self.index, self.removal)
    }

    #[inline(always)]
    fn put_back<W: Words>(&mut self, boards: &mut Boards<W>, bit: W) {
        for cell in self.removal.put_back() {
            self.glance.toggle(cell);
            boards.restore_clue(bit, cell, self.removal.solution.digit(cell));
        }
    }
}
