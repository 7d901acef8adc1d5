//! The tuned rules. They drop only digits that lead to no solution, so the order is kept.
//!
//! - Every digit is propagated, and the driver passes over the cells that this decides.
//! - When dead ends pile up, the solver looks ahead before each step, so no puzzle stalls.
//! - With shortcuts, a board that has few solutions left is finished in one go, without a resume.

use std::marker::PhantomData;

use super::last_band::{self, LastBand};
use super::lookahead::Lookahead;
use super::piece::{Piece, digits_above};
use super::record::Record;
use super::rules::SudokuRules;
use super::subtree::Subtrees;
use super::tables::{Finisher, Tabling};
use crate::board::{Cell, Digit, Digits, Grid};
use crate::chain::Rules;
use crate::solver::Node;
use crate::vector::Cpu;

/// Tables take about as long to build as this many solutions take to find without them.
const WORTH_TABLES: usize = 3000;

/// What the rules may finish without the cells.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Shortcuts {
    /// Nothing: every choice is a cell's.
    None,
    /// Last bands and small subtrees, in lexicographic order.
    Sorted,
    /// The same, in the order that they are found.
    Unsorted,
}

pub(super) struct Pruned<T> {
    cpu: Cpu,
    shortcuts: Shortcuts,
    /// The digits that the cells hold, from left to right.
    choices: Vec<(Cell, Digit)>,
    /// The piece, and the board after each choice. A board's place here is its *depth*.
    boards: Vec<Node>,
    /// Without shortcuts, takes the place of `boards` for the choices in rows 7 to 9.
    last_band: LastBand,
    lookahead: Lookahead,
    subtrees: Subtrees,
    /// What holds for the board at `tabled_depth` and for those after it.
    tabling: Tabling,
    tabled_depth: usize,
    finisher: Finisher,
    listed: usize,
    propagations: u64,
    record: PhantomData<T>,
}

impl<T: Record> Pruned<T> {
    pub fn new(cpu: Cpu, shortcuts: Shortcuts) -> Pruned<T> {
        Pruned {
            cpu,
            shortcuts,
            choices: Vec::new(),
            boards: Vec::new(),
            last_band: LastBand::default(),
            lookahead: Lookahead::new(cpu),
            subtrees: Subtrees::new(cpu),
            tabling: Tabling::Untried,
            tabled_depth: 0,
            finisher: Finisher::default(),
            listed: 0,
            propagations: 0,
            record: PhantomData,
        }
    }

    /// The pieces of the board that the chain has yet to search, the earliest last, when `in_play`
    /// cells stand in the driver's row.
    pub fn rest(&self, in_play: usize) -> Vec<Piece> {
        let (mut pieces, mut node) = (Vec::new(), Node::EMPTY);
        for depth in (0..in_play).take_while(|&depth| !self.lookahead.is_dead(depth)) {
            node = *self.boards.get(depth).unwrap_or(&node);
            let is_tabled = depth >= self.tabled_depth;
            let tabling = if is_tabled { self.tabling.clone() } else { Tabling::Untried };
            let mut piece = Piece { node, tabling };
            if let Some(&(cell, digit)) = self.choices.get(depth) {
                piece.node.restrict(cell, digits_above(digit));
                node.restrict(cell, digit.into());
                if piece.node.digits(cell).is_empty() {
                    continue;
                }
            }
            pieces.push(piece);
        }
        pieces
    }

    fn board(&self) -> &Node {
        self.boards.last().expect("a piece is loaded")
    }

    /// Propagates the newest board, and says whether it may have a solution.
    fn propagate(&mut self) -> bool {
        self.propagations += 1;
        self.boards.last_mut().is_some_and(|board| board.propagate(self.cpu))
    }

    /// Adds every solution of the board to `found`, if a shortcut can. `open` is its first open cell.
    fn finish(&mut self, open: Cell, found: &mut Vec<T>) -> bool {
        let board = *self.board();
        if open.row() >= 6 {
            last_band::complete(&board, &self.solution(), found);
            return true;
        }
        if let Some(grid) = self.lookahead.only_solution() {
            found.push(T::from_grid(grid));
            return true;
        }
        if self.listed >= WORTH_TABLES {
            self.try_tables();
        }
        if let Tabling::Ready(tables) = &self.tabling {
            return open.row() > 0 && self.finisher.finish(tables, &board, found);
        }
        // The first choice is always a generator's, so that a lazy reader pays for one branch.
        if self.choices.is_empty() || !self.subtrees.is_small(&board) || last_band::is_roomy(&board)
        {
            return false;
        }
        let is_whole = self.subtrees.finish(&board, self.shortcuts == Shortcuts::Sorted, found);
        if !is_whole {
            self.lookahead.suspect();
        }
        is_whole
    }

    /// Tables serve more solutions the earlier their board, so the earliest that fits gets them.
    fn try_tables(&mut self) {
        while matches!(self.tabling, Tabling::Untried) && self.tabled_depth < self.boards.len() {
            self.tabling = Tabling::attempt(&self.boards[self.tabled_depth]);
            self.tabled_depth += usize::from(matches!(self.tabling, Tabling::Untried));
        }
    }

    /// Takes note of how many solutions a board that needs no more choices had.
    fn finished(&mut self, solutions: usize) {
        self.listed = self.listed.saturating_add(solutions);
        match solutions {
            0 => self.lookahead.dead_end(),
            _ => self.lookahead.solved(self.boards.len()),
        }
    }
}

impl<T: Record> Rules for Pruned<T> {
    type Value = Digit;
    type Values = Digits;
    type Solution = T;

    fn cells(&self) -> usize {
        81
    }

    #[inline]
    fn values(&mut self, cell: usize) -> Digits {
        let cell = Cell::from_index(cell);
        let in_last_band = self.last_band.is_entered();
        if in_last_band { self.last_band.digits(cell) } else { self.board().digits(cell) }
            .into_iter()
    }

    #[inline]
    fn write(&mut self, cell: usize, &digit: &Digit) -> bool {
        let cell = Cell::from_index(cell);
        if self.last_band.is_entered() {
            let fits = self.last_band.write(cell, digit);
            self.choices.extend(fits.then_some((cell, digit)));
            return fits;
        }
        let mut board = *self.board();
        board.restrict(cell, digit.into());
        self.boards.push(board);
        self.choices.push((cell, digit));
        let fits = self.propagate() && self.lookahead.admits(&self.boards, &self.choices);
        if !fits {
            self.lookahead.dead_end();
            self.erase(cell.index());
        }
        fits
    }

    #[inline]
    fn erase(&mut self, _: usize) {
        self.choices.pop();
        if self.last_band.erase() {
            return;
        }
        self.boards.pop();
        self.lookahead.retreat(self.boards.len());
        if self.tabled_depth >= self.boards.len() {
            self.tabling = Tabling::Untried;
            self.tabled_depth = self.boards.len();
        }
    }

    #[inline]
    fn solution(&self) -> T {
        match self.last_band.is_entered() {
            true => T::from_grid(self.last_band.grid()),
            false => T::from_grid(&self.board().decided_digits(self.cpu)),
        }
    }

    #[inline]
    fn advance(&mut self, _: Option<usize>, found: &mut Vec<T>) -> Option<usize> {
        let known = found.len();
        let in_last_band = self.last_band.is_entered();
        match if in_last_band { self.last_band.first_open() } else { self.board().first_open() } {
            None => found.push(self.solution()),
            Some(open) if self.shortcuts == Shortcuts::None => {
                if open.row() >= 6 && !in_last_band {
                    let board = *self.board();
                    self.lookahead.dead_end();
                    let fits = self.last_band.enter(&board, board.decided_digits(self.cpu));
                    return if fits { self.advance(None, found) } else { None };
                }
                return Some(open.index());
            }
            Some(open) if self.finish(open, found) => {}
            Some(open) => return Some(open.index()),
        }
        debug_assert!(
            found[known..].iter().all(|grid| Grid::from_ascii(*grid.digits()).is_valid())
        );
        self.finished(found.len() - known);
        None
    }
}

impl<T: Record> SudokuRules for Pruned<T> {
    fn load(&mut self, piece: Piece) -> bool {
        self.last_band.leave();
        self.lookahead.restart();
        self.boards.clear();
        self.boards.push(piece.node);
        self.tabling = piece.tabling;
        self.tabled_depth = 0;
        self.propagate()
    }

    fn digit(&self, cell: Cell) -> Option<Digit> {
        let in_last_band = self.last_band.is_entered() && cell.row() >= 6;
        if in_last_band { self.last_band.digits(cell) } else { self.board().digits(cell) }.single()
    }

    fn work(&self) -> u64 {
        self.propagations + self.lookahead.work() + self.subtrees.work() + self.finisher.work
    }
}
