//! The tuned floor. It drops only digits that lead to no solution, so the order is kept.
//!
//! - Every digit is propagated, and the driver passes over the cells that this decides.
//! - When dead ends pile up, the solver looks ahead before each step, so no puzzle stalls.
//! - The last band, and any small subtree, is finished in one go, without a resume.

use super::cell::Floor;
use super::gauge::Gauge;
use super::last_band;
use super::sort::Sorter;
use crate::board::{Cell, Digit, DigitSet, Grid};
use crate::solver::{Budget, Node, Search};
use crate::vector::Cpu;

/// After this many dead ends without a solution, look ahead.
const SUSPICION: u32 = 24;
/// A refutation that takes this many sweeps is likely to be repeated at every level above it.
const COSTLY: u64 = 300;
/// The subtree size worth handing to the solver: enough to fill its lanes, and quick to sort.
const SUBTREE: u64 = 512;
/// Past this the subtree was misjudged, and the chain takes it back.
const SUBTREE_BUDGET: Budget = Budget { solutions: 32 * SUBTREE, sweeps: 50_000 };

/// What the floor may finish without the cells.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Shortcuts {
    /// Nothing: every choice is a cell's.
    None,
    /// Last bands and small subtrees, in lexicographic order.
    Sorted,
    /// The same, in the order that the solver finds them.
    Unsorted,
}

pub(super) struct Pruned {
    cpu: Cpu,
    shortcuts: Shortcuts,
    board: Node,
    /// The board as each cell on the driver's trail found it.
    before: Vec<Node>,
    /// How many of `before` are known to have a solution, and the first that is known to have none.
    alive: usize,
    first_dead: Option<usize>,
    /// Dead ends since the last solution.
    dead_ends: u32,
    propagations: u64,
    /// Every solution of `board`, if the solver has listed them.
    subtree: Vec<Grid>,
    subtrees: Gauge,
    search: Search,
    sorter: Sorter,
}

impl Pruned {
    pub fn new(cpu: Cpu, shortcuts: Shortcuts) -> Pruned {
        Pruned {
            cpu,
            shortcuts,
            board: Node::EMPTY,
            before: Vec::new(),
            alive: 0,
            first_dead: None,
            dead_ends: 0,
            propagations: 0,
            subtree: Vec::new(),
            subtrees: Gauge::new(SUBTREE),
            search: Search::new(cpu, Node::EMPTY),
            sorter: Sorter::default(),
        }
    }

    fn propagate(&mut self) -> bool {
        self.propagations += 1;
        self.board.propagate(self.cpu)
    }

    fn is_last_band(&self, first_open: Cell) -> bool {
        self.shortcuts != Shortcuts::None && first_open.row() >= 6
    }

    /// Asks the solver about the board where that pays. False if it finds no solution.
    fn look_ahead(&mut self) -> bool {
        let Some(first_open) = self.board.first_open() else { return true };
        let may_finish = self.shortcuts != Shortcuts::None;
        let is_small =
            may_finish && self.subtrees.admits(&self.board) && !last_band::is_roomy(&self.board);
        let budget = match () {
            () if self.is_last_band(first_open) => return true,
            () if is_small => SUBTREE_BUDGET,
            // Asking for two finishes a unique solution on the spot.
            () if self.dead_ends >= SUSPICION => Budget::solutions(2),
            () => return true,
        };
        let sweeps = self.search.sweeps;
        self.search.restart(&self.board);
        let found = self.search.run(budget, Some(&mut self.subtree));
        let is_whole = self.search.is_finished();
        if is_small {
            self.subtrees.learn(&self.board, is_whole.then_some(found));
        }
        if !(is_whole && may_finish) {
            self.subtree.clear();
        }
        if found == 0 && self.search.sweeps - sweeps > COSTLY {
            self.find_first_dead();
        }
        found > 0 || !is_whole
    }

    /// Finds by bisection the earliest cell whose board has no solution, so that the cells after
    /// it can step back without asking again.
    fn find_first_dead(&mut self) {
        let search = &mut self.search;
        self.alive += self.before[self.alive..].partition_point(|board| {
            search.restart(board);
            search.run(Budget::solutions(1), None) > 0
        });
        self.first_dead = Some(self.alive).filter(|&depth| depth < self.before.len());
    }
}

impl Floor for Pruned {
    fn lay(&mut self, puzzle: &Node) -> bool {
        self.board = *puzzle;
        self.propagate()
    }

    fn enter(&mut self, cell: Cell) -> DigitSet {
        self.before.push(self.board);
        self.board.digits(cell)
    }

    fn write(&mut self, cell: Cell, digit: Digit) -> bool {
        self.board = *self.before.last().expect("the cell has entered");
        self.board.restrict(cell, digit.into());
        let fits = self.first_dead.is_none() && self.propagate() && self.look_ahead();
        self.dead_ends += u32::from(!fits);
        fits
    }

    fn clear(&mut self, _: Cell) {
        self.board = self.before.pop().expect("the cell has entered");
        self.alive = self.alive.min(self.before.len());
        self.first_dead.take_if(|depth| *depth == self.before.len());
    }

    fn advance(&mut self, found: &mut Vec<Grid>) -> Option<Cell> {
        let known = found.len();
        match self.board.first_open() {
            None => found.push(self.board.decided_digits(self.cpu)),
            Some(_) if !self.subtree.is_empty() => match self.shortcuts {
                Shortcuts::Unsorted => found.append(&mut self.subtree),
                _ => self.sorter.drain_sorted(&mut self.subtree, found),
            },
            Some(cell) if self.is_last_band(cell) => {
                last_band::complete(&self.board, &self.board.decided_digits(self.cpu), found);
            }
            Some(cell) => return Some(cell),
        }
        self.dead_ends = if found.len() > known { 0 } else { self.dead_ends + 1 };
        None
    }

    fn digit(&self, cell: Cell) -> Option<Digit> {
        self.board.digits(cell).single()
    }

    fn effort(&self) -> u64 {
        self.propagations + self.search.sweeps
    }
}
