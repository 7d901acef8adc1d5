//! The board under variant rules, and its one shortcut.

use std::sync::Arc;

use super::board::Board;
use super::form::SolutionForm;
use super::plain::Written;
use super::pruned::Pruned;
use super::shortcuts::Shortcuts;
use super::size_limit::SizeLimit;
use crate::board::{Cell, CellSet, Digit, DigitSet, Grid, Puzzle, arranged};
use crate::constraints::{Effort, Marks, Network, VariantSearch};
use crate::solver::Outlook;
use crate::variant::{Rule, Rules, Variant};

/// A node of the variant search takes about as long as so many resumes.
const WORK_A_NODE: u64 = 4;
/// The subtree size worth handing to the variant search: enough to repay filling the ruled cells
/// first.
const SUBTREE: u64 = 2048;
/// Past so many solutions, or so much work, the subtree was misjudged and the chain takes it back.
const LARGEST_SUBTREE: u64 = 16 * SUBTREE;
const MOST_WORK: u64 = 16 * SUBTREE;

/// A board under variant rules.
#[derive(Clone)]
pub(crate) struct Ruled {
    compiled: Arc<CompiledRules>,
    marks: Marks,
    /// The cells that were restricted since the last propagation.
    restricted: CellSet,
}

struct CompiledRules {
    rules: Rules,
    network: Network,
}

impl Ruled {
    pub fn new(variant: &Variant) -> Ruled {
        let network = Network::new(variant.rules());
        let marks = network.marks(variant.without_rules());
        let compiled = Arc::new(CompiledRules { rules: variant.rules().clone(), network });
        Ruled { compiled, marks, restricted: CellSet::ALL }
    }

    /// Another puzzle under the same rules.
    pub fn with_puzzle(&self, puzzle: &Puzzle) -> Ruled {
        Ruled { marks: self.network().marks(puzzle), restricted: CellSet::ALL, ..self.clone() }
    }

    fn network(&self) -> &Network {
        &self.compiled.network
    }
}

impl Board for Ruled {
    type ProbeState = VariantSearch;
    type Shortcuts = SmallSubtrees;
    type ChainOnly<T: SolutionForm> = Pruned<Ruled, T>;

    fn digits(&self, cell: Cell) -> DigitSet {
        self.marks.digits(cell)
    }

    fn restrict(&mut self, cell: Cell, digits: DigitSet) {
        self.marks.restrict(cell, digits);
        self.restricted = self.restricted | cell.into();
    }

    fn propagate(&mut self) -> bool {
        let effort = Effort::fitting(&self.marks);
        let restricted = std::mem::take(&mut self.restricted);
        self.compiled.network.propagate(&mut self.marks, restricted, effort)
    }

    fn first_open(&self) -> Option<Cell> {
        self.marks.open().iter().find(|&cell| self.digits(cell).len() > 1)
    }

    fn candidates(&self) -> u32 {
        Cell::all().map(|cell| self.digits(cell).len() as u32).sum()
    }

    fn grid(&self) -> Grid {
        self.marks.to_grid()
    }

    fn is_solved_by(&self, grid: &Grid) -> bool {
        Cell::all().all(|cell| self.digits(cell).contains(grid.digit(cell)))
            && self.network().start(&(*grid).into()).is_some()
    }

    fn probe(&self, search: &mut VariantSearch) -> (Outlook, u64) {
        let (findings, _) = search.find_within(self.network(), self.marks, 2, u64::MAX);
        let outlook = match findings.grids.as_deref() {
            Some(&[only]) => Outlook::Unique(only),
            Some(&[first, ..]) => Outlook::Solvable(first),
            _ => Outlook::Dead,
        };
        (outlook, WORK_A_NODE * findings.work)
    }

    fn allowed(&self, written: &Written, cell: Cell) -> DigitSet {
        self.network().admits(&written.digits, cell)
    }

    fn peers(&self, cell: Cell) -> CellSet {
        self.network().peers(cell) & cell.peers()
    }

    fn rule_against(&self, cell: Cell, digit: Digit) -> Option<&Rule> {
        self.compiled.rules.broken_by(&self.marks().with_given(cell, digit))
    }
}

/// Finishes a small subtree with the variant search, which may fill its cells in any order.
pub(crate) struct SmallSubtrees {
    limit: SizeLimit,
    search: VariantSearch,
    work: u64,
}

impl Default for SmallSubtrees {
    fn default() -> SmallSubtrees {
        SmallSubtrees { limit: SizeLimit::new(SUBTREE), search: VariantSearch::default(), work: 0 }
    }
}

impl Shortcuts<Ruled> for SmallSubtrees {
    fn finish<T: SolutionForm>(
        &mut self,
        chain: &mut Pruned<Ruled, T>,
        in_order: bool,
        found: &mut Vec<T>,
    ) -> bool {
        let (board, candidates) = (chain.board(), chain.board().candidates());
        if chain.choices.is_empty() || !self.limit.admits(candidates) {
            return false;
        }
        let (findings, is_whole) =
            self.search.find_within(board.network(), board.marks, LARGEST_SUBTREE, MOST_WORK);
        self.work += WORK_A_NODE * findings.work;
        self.limit.learn(candidates, is_whole.then_some(findings.solutions));
        if let Some(grids) = findings.grids.filter(|_| is_whole) {
            found.extend(arranged(&grids, in_order).map(|grid| T::from_digits(grid.as_ascii())));
        }
        is_whole
    }

    fn work(&self) -> u64 {
        self.work
    }
}
