//! What the search asks of a board. Only `classic` and `ruled` know the rules.

use std::panic::RefUnwindSafe;

use super::form::SolutionForm;
use super::plain::Written;
use super::rules::PrunedRules;
use super::shortcuts::Shortcuts;
use crate::board::{Cell, CellSet, Digit, DigitSet, Grid, Puzzle};
use crate::solver::Outlook;
use crate::variant::Rule;

/// The candidates of the 81 cells, under some rules. It is cloned for every digit written.
pub(crate) trait Board: Clone + Send + Sync + RefUnwindSafe + 'static {
    /// What [`Board::probe`] keeps from one call to the next.
    type ProbeState: Default;
    /// What may finish a board without the generators.
    type Shortcuts: Shortcuts<Self>;
    /// The rules under which the generators make every choice: `Pruned`, unless
    /// the board has a quicker way to propagate.
    type ChainOnly<T: SolutionForm>: PrunedRules<Board = Self, Solution = T>;

    /// The digits left in `cell`.
    fn digits(&self, cell: Cell) -> DigitSet;

    /// Strikes from `cell` every digit that is not in `digits`, and deduces nothing.
    fn restrict(&mut self, cell: Cell, digits: DigitSet);

    /// Strikes digits that no solution has, after any number of restrictions. False means a
    /// contradiction, such as an empty cell. If it leaves no cell open, the board is a solution.
    #[must_use]
    fn propagate(&mut self) -> bool;

    /// The first cell in row-major order that has several digits.
    fn first_open(&self) -> Option<Cell>;

    /// How many candidates are left, from 81 for a solution to 729.
    fn candidates(&self) -> u32;

    /// The digits of a propagated board with no open cell.
    fn grid(&self) -> Grid;

    /// Whether `grid` keeps the rules and the candidates. Debug builds ask this of every solution.
    fn is_solved_by(&self, grid: &Grid) -> bool;

    /// Searches a propagated board for a solution, in any order. Also returns the work done, in
    /// units of about one resume.
    fn probe(&self, state: &mut Self::ProbeState) -> (Outlook, u64);

    /// For the plain chain: the digits that break no rule if they join those `written`. It must
    /// refuse at least any digit that would complete a broken rule.
    fn allowed(&self, written: &Written, cell: Cell) -> DigitSet;

    /// For a dance: the peers in the row and the column of `cell`, and in its box if that counts.
    fn peers(&self, cell: Cell) -> CellSet {
        cell.peers()
    }

    /// For a dance: a variant rule that `digit` would break in `cell`, as the other cells stand.
    fn rule_against(&self, _cell: Cell, _digit: Digit) -> Option<&Rule> {
        None
    }

    /// The candidates, without the rules.
    fn marks(&self) -> Puzzle {
        Puzzle::from_marks(std::array::from_fn(|index| self.digits(Cell::from_index(index))))
    }

    /// A copy with only these `digits` in `cell`.
    fn restricted(&self, cell: Cell, digits: DigitSet) -> Self {
        let mut board = self.clone();
        board.restrict(cell, digits);
        board
    }

    /// Nothing if propagation meets a contradiction.
    fn propagated(mut self) -> Option<Self> {
        self.propagate().then_some(self)
    }
}
