//! The classic board, and the ways of listing it that rest on its bands.
//!
//! | Module | Holds |
//! |---|---|
//! | `chain_only` | Quicker propagation for a chain that makes every choice |
//! | `shortcuts` | The choice among the three shortcuts |
//! | `last_band`, `subtree`, `ordered` | The shortcuts |
//! | `sorted` | The bands that `ordered` finds, put in order |
//! | `table_state` | Which boards get the tables that `ordered` needs |
//! | `products` | A list in any order, from the same tables |

mod chain_only;
mod last_band;
mod ordered;
mod products;
mod shortcuts;
mod sorted;
mod subtree;
mod table_state;
#[cfg(test)]
mod tests;

use table_state::TableState;

use super::board::Board;
use super::form::SolutionForm;
use super::plain::Written;
use crate::board::{Cell, DigitSet, Grid, Puzzle};
use crate::solver::{Node, Outlook, Prober};
use crate::vector::Cpu;

/// A board under the classic rules.
#[derive(Clone)]
pub(crate) struct Classic {
    node: Node,
    /// The tables of a board serve its pieces too.
    tables: TableState,
}

impl From<&Puzzle> for Classic {
    fn from(puzzle: &Puzzle) -> Classic {
        Classic { node: Node::new(puzzle), tables: TableState::UNTRIED }
    }
}

impl Board for Classic {
    type ProbeState = Prober;
    type Shortcuts = shortcuts::BandShortcuts;
    type ChainOnly<T: SolutionForm> = chain_only::ChainOnly<T>;

    fn digits(&self, cell: Cell) -> DigitSet {
        self.node.digits(cell)
    }

    fn restrict(&mut self, cell: Cell, digits: DigitSet) {
        self.node.restrict(cell, digits);
    }

    fn propagate(&mut self) -> bool {
        self.node.propagate(Cpu::best())
    }

    fn first_open(&self) -> Option<Cell> {
        self.node.first_open()
    }

    fn candidates(&self) -> u32 {
        self.node.candidates()
    }

    fn grid(&self) -> Grid {
        self.node.decided_digits(Cpu::best())
    }

    fn is_solved_by(&self, grid: &Grid) -> bool {
        let places = |cell: Cell| self.node.places(grid.digit(cell), cell.row() / 3);
        grid.is_valid() && Cell::all().all(|cell| places(cell) >> (cell.index() % 27) & 1 != 0)
    }

    fn probe(&self, prober: &mut Prober) -> (Outlook, u64) {
        prober.probe(&self.node)
    }

    #[inline]
    fn allowed(&self, written: &Written, cell: Cell) -> DigitSet {
        DigitSet::ALL - written.seen_by(cell)
    }
}
