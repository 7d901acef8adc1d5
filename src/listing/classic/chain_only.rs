//! The pruned rules, with quicker propagation for the choices below the top band.
//!
//! Near a solution the board is often *paired*: every open cell has two digits, and each of those
//! has two places in every house. The open cells then fall into groups that do not affect one
//! another, and each group can be filled in two opposite ways. So what a digit strikes there is
//! worked out once, and serves for the cell's other digit and under every earlier choice.

use super::Classic;
use crate::board::{Cell, Digit, DigitSet, Digits};
use crate::chain::Rules;
use crate::fillings::{FreeBand, write_last_band};
use crate::listing::board::Board;
use crate::listing::form::SolutionForm;
use crate::listing::pruned::Pruned;
use crate::listing::rules::{CELLS, PrunedRules, SudokuRules};
use crate::solver::{Choice, LowerBands};
use crate::vector::Cpu;

/// The cells of the top band.
const TOP: usize = 27;
/// Dead ends are so cheap below the top band that only one in this many counts for the look-ahead.
const FAILURES_A_DEAD_END: u32 = 8;

pub(crate) struct ChainOnly<T> {
    /// It knows every choice, but has boards only for those in the top band.
    pruned: Pruned<Classic, T>,
    cpu: Cpu,
    /// The lower bands as the chain entered them, and after each choice there.
    levels: Vec<LowerBoard>,
    /// How many of `levels` stand. None while the chain is in the top band.
    depth: usize,
    /// It takes the place of `levels` in a last band with no clue.
    free_band: FreeBand,
    is_last_band_free: bool,
    /// The digits above `levels`, or above `free_band`.
    top: T,
    failures: u32,
}

#[derive(Clone, Copy)]
struct LowerBoard {
    bands: LowerBands,
    choice: Choice,
    /// On a paired board, the digit that the open cell tried first, and what that one and the other
    /// strike.
    known: Option<Digit>,
    struck: [LowerBands; 2],
}

impl<T: SolutionForm> Default for ChainOnly<T> {
    fn default() -> Self {
        let (bands, choice) = (LowerBands::default(), Choice { open: None, is_paired: false });
        ChainOnly {
            pruned: Pruned::default(),
            cpu: Cpu::best(),
            levels: vec![LowerBoard { bands, choice, known: None, struck: [bands; 2] }],
            depth: 0,
            free_band: FreeBand::default(),
            is_last_band_free: false,
            top: T::UNWRITTEN,
            failures: 0,
        }
    }
}

impl<T: SolutionForm> ChainOnly<T> {
    /// The newest level, if the chain is below the top band.
    #[inline]
    fn level(&self) -> Option<&LowerBoard> {
        self.levels.get(self.depth.wrapping_sub(1))
    }

    /// The first open cell and its digits, if the chain is below the top band.
    #[inline]
    fn open(&self) -> Option<(Cell, DigitSet)> {
        if self.free_band.is_entered() { self.free_band.open() } else { self.level()?.choice.open }
    }

    /// Hands the newest level to `free_band`.
    #[inline(never)]
    fn enter_last_band(&mut self) {
        let bands = &self.levels[self.depth - 1].bands;
        self.free_band.enter(&bands.last_band_places());
        if let Some(digits) = self.top.digits_mut() {
            bands.write_digits(digits, self.cpu);
        }
    }

    /// Takes over the newest board, whose top band is filled. False on a contradiction.
    #[inline(never)]
    fn enter(&mut self) -> bool {
        let (board, level) = (self.pruned.board(), &mut self.levels[0]);
        let bands = LowerBands::new(&board.node);
        if !level.bands.propagate_from(&bands, None, &mut level.choice, self.cpu) {
            self.pruned.lookahead.dead_end();
            return false;
        }
        level.known = None;
        self.is_last_band_free = level.bands.is_last_band_free();
        self.top = T::from_digits(board.grid().as_ascii());
        self.depth = 1;
        true
    }

    /// Works out the level that follows a digit. False on a contradiction.
    #[inline]
    fn place(&mut self, cell: Cell, digit: Digit) -> bool {
        if self.levels.len() == self.depth {
            self.levels.extend_from_within(..);
        }
        let [level, next, ..] = &mut self.levels[self.depth - 1..] else {
            unreachable!("a level has just been added")
        };
        if let Some(first) = level.known {
            took!(PairedBoard);
            next.bands = level.bands.without(&level.struck[usize::from(digit != first)]);
            return true;
        }
        took!(LowerBandVectors);
        let placed = Some((cell, digit));
        if !next.bands.propagate_from(&level.bands, placed, &mut next.choice, self.cpu) {
            return false;
        }
        next.known = None;
        if level.choice.is_paired {
            let struck = level.bands.without(&next.bands);
            (level.known, level.struck) = (Some(digit), [struck, next.bands.in_cells_of(&struck)]);
        }
        true
    }
}

impl<T: SolutionForm> Rules for ChainOnly<T> {
    type Value = Digit;
    type Values = Digits;
    type Solution = T;

    fn cells(&self) -> usize {
        CELLS
    }

    #[inline]
    fn values(&mut self, cell: usize) -> Digits {
        match self.open() {
            Some((_, digits)) => digits.into_iter(),
            None => self.pruned.values(cell),
        }
    }

    #[inline]
    fn write(&mut self, cell: usize, &digit: &Digit) -> bool {
        if self.depth == 0 {
            return self.pruned.write(cell, &digit);
        }
        if self.free_band.is_entered() {
            took!(FreeBand);
            self.free_band.write(Cell::from_index(cell), digit);
            self.pruned.choices.push((Cell::from_index(cell), digit));
            return true;
        }
        if !self.place(Cell::from_index(cell), digit) {
            self.failures = (self.failures + 1) % FAILURES_A_DEAD_END;
            if self.failures == 0 {
                self.pruned.lookahead.dead_end();
            }
            return false;
        }
        self.pruned.choices.push((Cell::from_index(cell), digit));
        self.depth += 1;
        let fits = self.pruned.may_have_a_solution();
        if !fits {
            self.erase(cell);
        }
        fits
    }

    #[inline]
    fn erase(&mut self, _: usize) {
        if !self.free_band.erase() {
            self.depth = self.depth.saturating_sub(1);
        }
        self.pruned.undo();
    }

    #[inline]
    fn solution(&self) -> T {
        // Below the top band, `advance` writes the solutions itself.
        self.pruned.solution()
    }

    #[inline]
    fn advance(&mut self, written: Option<usize>, found: &mut Vec<T>) -> Option<usize> {
        if self.depth == 0 {
            let next = self.pruned.advance(written, found)?;
            if !(TOP..CELLS).contains(&next) {
                return Some(next);
            }
            self.enter().then_some(())?;
        }
        if let Some((cell, _)) = self.open() {
            if self.is_last_band_free && cell.row() >= 6 && !self.free_band.is_entered() {
                self.enter_last_band();
            }
            return Some(cell.index());
        }
        // Written in place, since moving a grid would have to wait for its small stores.
        found.push(self.top);
        match found.last_mut()?.digits_mut() {
            Some(grid) if self.free_band.is_entered() => {
                write_last_band(self.free_band.rows(), grid)
            }
            Some(grid) => self.level()?.bands.write_digits(grid, self.cpu),
            None => {}
        }
        debug_assert!(found.last()?.solves(self.pruned.board()));
        self.pruned.solved();
        None
    }

    #[inline]
    fn work(&self) -> u64 {
        self.pruned.work()
    }
}

impl<T: SolutionForm> SudokuRules for ChainOnly<T> {
    type Board = Classic;

    fn load(&mut self, board: Classic) {
        self.depth = 0;
        self.free_band.leave();
        self.pruned.load(board);
    }

    fn digit(&self, cell: Cell) -> Option<Digit> {
        match self.level().filter(|_| cell.index() >= TOP) {
            Some(_) if self.free_band.is_entered() && cell.row() >= 6 => self.free_band.digit(cell),
            Some(level) => level.bands.digits(cell).single(),
            None => self.pruned.digit(cell),
        }
    }
}

impl<T: SolutionForm> PrunedRules for ChainOnly<T> {
    fn rest(&self, in_play: usize) -> Vec<Classic> {
        self.pruned.rest(in_play)
    }
}
