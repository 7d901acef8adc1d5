//! The board under variant rules, and its one shortcut.

use std::sync::{Arc, OnceLock};

use super::board::Board;
use super::plain::Written;
use super::pruned::Pruned;
use super::record::SolutionForm;
use super::shortcuts::Shortcuts;
use super::size_limit::SizeLimit;
use crate::board::{Cell, CellSet, Digit, DigitSet, Grid, Puzzle, arranged};
use crate::constraints::{Effort, Explorer, Marks, Network, Referee};
use crate::solver::Outlook;
use crate::variant::{Rules, Variant};

/// A node of the explorer takes about as long as so many resumes.
const WORK_A_NODE: u64 = 4;
/// The subtree size worth handing to the explorer: enough to repay filling the ruled cells first.
const SUBTREE: u64 = 2048;
/// Past so many solutions, or so much work, the subtree was misjudged and the chain takes it back.
const LARGEST_SUBTREE: u64 = 16 * SUBTREE;
const MOST_WORK: u64 = 16 * SUBTREE;

/// A board under variant rules.
#[derive(Clone)]
pub(crate) struct Ruled {
    rulebook: Arc<Rulebook>,
    marks: Marks,
    /// The cells that were restricted since the last propagation.
    restricted: CellSet,
}

struct Rulebook {
    rules: Rules,
    network: Network,
    /// Only a dance asks which rule struck a digit.
    referee: OnceLock<Referee>,
}

impl Ruled {
    pub fn new(variant: &Variant) -> Ruled {
        let network = Network::new(variant.rules());
        let marks = network.marks(variant.without_rules());
        let rulebook =
            Rulebook { rules: variant.rules().clone(), network, referee: OnceLock::new() };
        Ruled { rulebook: Arc::new(rulebook), marks, restricted: CellSet::ALL }
    }

    /// Another puzzle under the same rules.
    pub fn with_puzzle(&self, puzzle: &Puzzle) -> Ruled {
        Ruled { marks: self.network().marks(puzzle), restricted: CellSet::ALL, ..self.clone() }
    }

    fn network(&self) -> &Network {
        &self.rulebook.network
    }

    /// Why `digit` cannot join the other cells of this board as they stand. `holds` is what to say
    /// of a peer that has it.
    fn objection(&self, cell: Cell, digit: Digit, holds: &str) -> Option<String> {
        let Rulebook { rules, network, referee } = &*self.rulebook;
        let holder = |peers: CellSet| peers.iter().find(|&peer| self.digits(peer) == digit.into());
        if let Some(peer) = holder(network.peers(cell) & cell.peers()) {
            return Some(format!("{peer} {holds}"));
        }
        let referee = referee.get_or_init(|| Referee::new(rules));
        let rule = referee.broken(rules, &self.marks().with_given(cell, digit))?;
        Some(format!("it breaks {}", rule.brief()))
    }
}

impl Board for Ruled {
    type Solver = Explorer;
    type Shortcuts = SmallSubtrees;
    type Unaided<T: SolutionForm> = Pruned<Ruled, T>;

    fn digits(&self, cell: Cell) -> DigitSet {
        self.marks.digits(cell)
    }

    fn restrict(&mut self, cell: Cell, digits: DigitSet) {
        self.marks.restrict(cell, digits);
        self.restricted = self.restricted | cell.into();
    }

    fn propagate(&mut self) -> bool {
        let effort = Effort::fitting(&self.marks);
        self.rulebook.network.propagate(
            &mut self.marks,
            std::mem::take(&mut self.restricted),
            effort,
        )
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

    fn probe(&self, explorer: &mut Explorer) -> (Outlook, u64) {
        let (harvest, _) = explorer.harvest(self.network(), self.marks, 2, u64::MAX);
        let outlook = match harvest.grids.as_deref() {
            Some(&[only]) => Outlook::Unique(only),
            Some(&[first, ..]) => Outlook::Solvable(first),
            _ => Outlook::Dead,
        };
        (outlook, WORK_A_NODE * harvest.work)
    }

    fn allowed(&self, written: &Written, cell: Cell) -> DigitSet {
        self.network().admits(&written.digits, cell)
    }

    fn why_not(&self, choices: &[(Cell, Digit)], cell: Cell, digit: Digit) -> Option<String> {
        let mut board = self.clone();
        for &(cell, digit) in choices {
            board.restrict(cell, digit.into());
        }
        let plain = board.objection(cell, digit, "has it");
        plain.or_else(|| board.propagated()?.objection(cell, digit, "needs it"))
    }
}

/// Finishes a small subtree with the explorer, which may fill its cells in any order.
pub(crate) struct SmallSubtrees {
    limit: SizeLimit,
    explorer: Explorer,
    work: u64,
}

impl Default for SmallSubtrees {
    fn default() -> SmallSubtrees {
        SmallSubtrees { limit: SizeLimit::new(SUBTREE), explorer: Explorer::default(), work: 0 }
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
        let (harvest, is_whole) =
            self.explorer.harvest(board.network(), board.marks, LARGEST_SUBTREE, MOST_WORK);
        self.work += WORK_A_NODE * harvest.work;
        self.limit.learn(candidates, is_whole.then_some(harvest.solutions));
        if let Some(grids) = harvest.grids.filter(|_| is_whole) {
            found.extend(arranged(&grids, in_order).map(|grid| T::from_digits(grid.as_ascii())));
        }
        is_whole
    }

    fn work(&self) -> u64 {
        self.work
    }
}
