//! Many boards, one to a bit.
//!
//! Each `W` is a set of lanes: those in which some fact holds. A board is kept as its placed digits
//! alone. Candidates are worked out afresh in every sweep, so that undoing a guess only has to
//! empty some cells.

use crate::board::{Cell, Digit};
use crate::vector::Words;

/// A number from 0 to 15 in each lane, lowest bit first.
pub(super) type Depth<W> = [W; 4];

/// What a sweep reads and writes about one cell.
#[derive(Clone, Copy)]
pub(super) struct CellCounts<W> {
    /// It had a digit when the sweep began.
    pub was_filled: W,
    pub is_empty: W,
    /// The question is about it.
    pub is_asked: W,
    /// It takes the next of its candidates that comes up while `once` is set. A retry starts with
    /// `once` clear, and so passes over the first.
    pub is_forced: W,
    /// The sweep has met at least one, two or three candidates.
    pub once: W,
    pub twice: W,
    pub thrice: W,
}

/// What the search remembers about one cell.
#[derive(Clone, Copy)]
pub(super) struct History<W> {
    pub is_clue: W,
    /// Its digit is a guess with another still to be tried.
    pub is_guess: W,
    /// How many such guesses stood when it was filled.
    pub depth: Depth<W>,
}

pub(super) struct Boards<W> {
    /// For each digit and cell, whether the digit is there. It means nothing in an empty cell.
    pub placed: [[W; 81]; 9],
    pub tallies: [CellCounts<W>; 81],
    pub histories: [History<W>; 81],
    /// The digit that the asked cell may not take.
    pub is_barred: [W; 9],
    /// How many guesses stand.
    pub depth: Depth<W>,
}

impl<W: Words> Boards<W> {
    /// Boards with no clues.
    #[inline(always)]
    pub fn new() -> Boards<W> {
        let none = W::splat(0);
        let tally = CellCounts {
            was_filled: none,
            is_empty: !none,
            is_asked: none,
            is_forced: none,
            once: none,
            twice: none,
            thrice: none,
        };
        Boards {
            placed: [[none; 81]; 9],
            tallies: [tally; 81],
            histories: [History { is_clue: none, is_guess: none, depth: [none; 4] }; 81],
            is_barred: [none; 9],
            depth: [none; 4],
        }
    }

    /// Gives a clue to lanes that have been swept since they were last cleared.
    #[inline(always)]
    pub fn add_clue(&mut self, lanes: W, cell: Cell, digit: Digit) {
        let placed = &mut self.placed[digit.index()][cell.index()];
        *placed = *placed | lanes;
        let is_clue = &mut self.histories[cell.index()].is_clue;
        *is_clue = *is_clue | lanes;
    }

    /// Gives a clue in a cell that a search may have filled.
    #[inline(always)]
    pub fn restore_clue(&mut self, lanes: W, cell: Cell, digit: Digit) {
        for placed in &mut self.placed {
            placed[cell.index()] = placed[cell.index()] & !lanes;
        }
        self.add_clue(lanes, cell, digit);
    }

    #[inline(always)]
    pub fn remove_clue(&mut self, lanes: W, cell: Cell) {
        let is_clue = &mut self.histories[cell.index()].is_clue;
        *is_clue = *is_clue & !lanes;
    }

    #[inline(always)]
    pub fn clear(&mut self, lanes: W) {
        for history in &mut self.histories {
            history.is_clue = history.is_clue & !lanes;
        }
    }

    /// Bars `digit` from `cell`, or lifts that bar.
    #[inline(always)]
    pub fn toggle_question(&mut self, lanes: W, cell: Cell, digit: Digit) {
        let is_asked = &mut self.tallies[cell.index()].is_asked;
        *is_asked = *is_asked ^ lanes;
        self.is_barred[digit.index()] = self.is_barred[digit.index()] ^ lanes;
    }
}
