//! The pruned rules. They drop only digits that lead to no solution, so the order is kept.
//!
//! - Every digit is propagated, and the driver passes over the cells that this decides.
//! - When dead ends pile up, a solver looks ahead before each step, so no puzzle stalls.

use std::marker::PhantomData;

use super::board::Board;
use super::lookahead::Lookahead;
use super::piece::later_digits;
use super::record::Record;
use super::rules::{CELLS, PrunedRules, SudokuRules};
use crate::board::{Cell, Digit, Digits};
use crate::chain::Rules;

pub(crate) struct Pruned<B: Board, T> {
    /// The digits that the cells hold, from left to right.
    pub choices: Vec<(Cell, Digit)>,
    /// The board as loaded, and after each choice. A board's place here is its *depth*.
    pub boards: Vec<B>,
    pub lookahead: Lookahead<B>,
    /// Whether the board as loaded has a contradiction.
    is_broken: bool,
    propagations: u64,
    record: PhantomData<T>,
}

impl<B: Board, T> Default for Pruned<B, T> {
    fn default() -> Self {
        Pruned {
            choices: Vec::new(),
            boards: Vec::new(),
            lookahead: Lookahead::default(),
            is_broken: true,
            propagations: 0,
            record: PhantomData,
        }
    }
}

impl<B: Board, T> Pruned<B, T> {
    /// The board after the latest choice.
    pub fn board(&self) -> &B {
        self.boards.last().expect("a board is loaded")
    }

    /// Propagates a board and makes it the newest. False on a contradiction.
    fn push(&mut self, mut board: B) -> bool {
        self.propagations += 1;
        let is_sound = board.propagate();
        self.boards.push(board);
        is_sound
    }
}

impl<B: Board, T: Record> Rules for Pruned<B, T> {
    type Value = Digit;
    type Values = Digits;
    type Solution = T;

    fn cells(&self) -> usize {
        CELLS
    }

    fn values(&mut self, cell: usize) -> Digits {
        self.board().digits(Cell::from_index(cell)).into_iter()
    }

    fn write(&mut self, cell: usize, &digit: &Digit) -> bool {
        let cell = Cell::from_index(cell);
        self.choices.push((cell, digit));
        let fits = self.push(self.board().restricted(cell, digit.into()))
            && self.lookahead.admits(&self.boards, &self.choices);
        if !fits {
            self.lookahead.dead_end();
            self.erase(cell.index());
        }
        fits
    }

    fn erase(&mut self, _: usize) {
        self.choices.pop();
        self.boards.pop();
        self.lookahead.retreat(self.boards.len());
    }

    fn solution(&self) -> T {
        let solution = T::from_digits(self.board().grid().as_ascii());
        debug_assert!(solution.solves(&self.boards[0]));
        solution
    }

    fn advance(&mut self, _: Option<usize>, _: &mut Vec<T>) -> Option<usize> {
        if self.is_broken {
            return None;
        }
        let open = self.board().first_open();
        if open.is_none() {
            self.lookahead.solved(self.boards.len());
        }
        Some(open.map_or(CELLS, Cell::index))
    }

    fn work(&self) -> u64 {
        self.propagations + self.lookahead.work
    }
}

impl<B: Board, T: Record> SudokuRules for Pruned<B, T> {
    type Board = B;

    fn load(&mut self, board: B) {
        self.lookahead.restart();
        self.boards.clear();
        self.is_broken = !self.push(board);
    }

    fn digit(&self, cell: Cell) -> Option<Digit> {
        self.board().digits(cell).single()
    }
}

impl<B: Board, T: Record> PrunedRules for Pruned<B, T> {
    fn rest(&self, in_play: usize) -> Vec<B> {
        let alive = (0..in_play).take_while(|&depth| !self.lookahead.is_dead(depth));
        let piece = |depth: usize| match (&self.boards[depth], self.choices.get(depth)) {
            (board, Some(&(cell, digit))) => later_digits(board, cell, digit),
            (board, None) => Some(board.clone()),
        };
        alive.filter_map(piece).collect()
    }
}
