//! The pruned rules. They drop only digits that lead to no solution, so the order is kept.
//!
//! - Every digit is propagated, and the driver passes over the cells that this decides.
//! - When dead ends pile up, a solver looks ahead before each step, so no puzzle stalls.

use std::marker::PhantomData;

use super::board::Board;
use super::form::SolutionForm;
use super::lookahead::Lookahead;
use super::piece::later_digits;
use super::rules::{CELLS, PrunedRules, SudokuRules};
use crate::board::{Cell, Digit, Digits};
use crate::chain::Rules;

pub(crate) struct Pruned<B: Board, T> {
    /// The digits that the cells hold, from left to right.
    pub choices: Vec<(Cell, Digit)>,
    /// The board as loaded, and after each choice. A board's place here is its *depth*. A layer
    /// that propagates by itself leaves out the last few.
    pub boards: Vec<B>,
    pub lookahead: Lookahead<B>,
    /// Whether the board as loaded has a contradiction.
    is_broken: bool,
    propagations: u64,
    form: PhantomData<T>,
}

impl<B: Board, T> Default for Pruned<B, T> {
    fn default() -> Self {
        Pruned {
            choices: Vec::new(),
            boards: Vec::new(),
            lookahead: Lookahead::default(),
            is_broken: true,
            propagations: 0,
            form: PhantomData,
        }
    }
}

impl<B: Board, T> Pruned<B, T> {
    /// The board after the latest choice.
    pub fn board(&self) -> &B {
        self.boards.last().expect("a board is loaded")
    }

    /// False if the look-ahead finds that the choices so far lead nowhere.
    #[inline]
    pub fn may_have_a_solution(&mut self) -> bool {
        let Pruned { lookahead, choices, boards, .. } = self;
        !lookahead.is_looking()
            || lookahead.admits(choices, |depth| board_at(boards, choices, depth))
    }

    /// Takes note that the choices so far lead to a solution.
    #[inline]
    pub fn solved(&mut self) {
        self.lookahead.solved(self.choices.len() + 1);
    }

    /// Takes back the latest choice.
    #[inline]
    pub fn undo(&mut self) {
        self.choices.pop();
        if self.boards.len() > self.choices.len() + 1 {
            self.drop_board();
        }
        self.lookahead.retreat(self.choices.len() + 1);
    }

    #[inline(never)]
    fn drop_board(&mut self) {
        self.boards.pop();
    }

    /// Propagates a board and makes it the newest. False on a contradiction.
    fn push(&mut self, mut board: B) -> bool {
        self.propagations += 1;
        let is_sound = board.propagate();
        self.boards.push(board);
        is_sound
    }
}

// A layer with quicker propagation seldom calls these, and runs faster without them inlined.
impl<B: Board, T: SolutionForm> Rules for Pruned<B, T> {
    type Value = Digit;
    type Values = Digits;
    type Solution = T;

    fn cells(&self) -> usize {
        CELLS
    }

    #[inline(never)]
    fn values(&mut self, cell: usize) -> Digits {
        self.board().digits(Cell::from_index(cell)).into_iter()
    }

    #[inline(never)]
    fn write(&mut self, cell: usize, &digit: &Digit) -> bool {
        let cell = Cell::from_index(cell);
        self.choices.push((cell, digit));
        let fits =
            self.push(self.board().restricted(cell, digit.into())) && self.may_have_a_solution();
        if !fits {
            self.lookahead.dead_end();
            self.undo();
        }
        fits
    }

    fn erase(&mut self, _: usize) {
        self.undo();
    }

    fn solution(&self) -> T {
        let solution = T::from_digits(self.board().grid().as_ascii());
        debug_assert!(solution.solves(&self.boards[0]));
        solution
    }

    #[inline(never)]
    fn advance(&mut self, _: Option<usize>, _: &mut Vec<T>) -> Option<usize> {
        if self.is_broken {
            return None;
        }
        let open = self.board().first_open();
        if open.is_none() {
            self.solved();
        }
        Some(open.map_or(CELLS, Cell::index))
    }

    fn work(&self) -> u64 {
        self.propagations + self.lookahead.work
    }
}

impl<B: Board, T: SolutionForm> SudokuRules for Pruned<B, T> {
    type Board = B;

    fn load(&mut self, board: B) {
        self.lookahead.restart();
        self.choices.clear();
        self.boards.clear();
        self.is_broken = !self.push(board);
    }

    fn digit(&self, cell: Cell) -> Option<Digit> {
        self.board().digits(cell).single()
    }
}

impl<B: Board, T: SolutionForm> PrunedRules for Pruned<B, T> {
    fn rest(&self, in_play: usize) -> Vec<B> {
        let alive = (0..in_play).take_while(|&depth| !self.lookahead.is_dead(depth));
        let piece = |depth: usize| {
            let board = board_at(&self.boards, &self.choices, depth);
            match self.choices.get(depth) {
                Some(&(cell, digit)) => later_digits(&board, cell, digit),
                None => Some(board),
            }
        };
        alive.filter_map(piece).collect()
    }
}

/// The board after `depth` choices.
fn board_at<B: Board>(boards: &[B], choices: &[(Cell, Digit)], depth: usize) -> B {
    let known = depth.min(boards.len() - 1);
    let mut board = boards[known].clone();
    for &(cell, digit) in &choices[known..depth] {
        board.restrict(cell, digit.into());
    }
    board
}
