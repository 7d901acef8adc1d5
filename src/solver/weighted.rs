//! The search of last resort, which learns where the trouble is.
//!
//! Branching on the cell with the fewest candidates can stall: a sparse puzzle may hide a
//! contradiction in one corner, such as three digits for two cells, while the search fills the
//! rest of the board in every possible way. This search is slower for each node, but it branches
//! on any constraint (a cell, or a digit in a house), gives weight to those that have run empty
//! before, and restarts so that they come first. That is the dom/wdeg rule of Boussemart, Hemery,
//! Lecoutre and Sais.

use super::node::Node;
use crate::board::{Cell, CellSet, Digit, House};

/// Constraints 0 to 80 are the cells; then come 27 houses for each digit.
const CONSTRAINTS: usize = 81 + 9 * 27;
/// Dead ends before the first restart. Each restart allows half as many again.
const FIRST_RESTART: u64 = 16;
/// What a node here costs, in sweeps.
const SWEEPS_A_NODE: u64 = 8;

/// Drops nodes from the top of `stack` until one has a solution, and replaces that one by nodes
/// that cover it, the solution on top. Returns the work done, in sweeps.
#[cold]
pub(super) fn raise_a_solution(stack: &mut Vec<Node>) -> u64 {
    let mut search = WeightedSearch { failures: [1; CONSTRAINTS], nodes: 0 };
    while let Some(node) = stack.pop() {
        if let Some(cover) = search.find(DigitCells::from(&node)) {
            stack.extend(cover.into_iter().map(DigitCells::into_node));
            break;
        }
    }
    search.nodes * SWEEPS_A_NODE
}

struct WeightedSearch {
    /// One more than the number of times that each constraint has run empty.
    failures: [u64; CONSTRAINTS],
    nodes: u64,
}

impl WeightedSearch {
    /// The search's stack at the moment that it meets a solution.
    fn find(&mut self, root: DigitCells) -> Option<Vec<DigitCells>> {
        let mut stack = vec![root];
        let mut dead_ends = 0;
        let mut allowed = FIRST_RESTART;
        while let Some(mut board) = stack.pop() {
            self.nodes += 1;
            match self.propagate(&mut board) {
                Ok(None) => {
                    stack.push(board);
                    return Some(stack);
                }
                Ok(Some((cell, digit))) => {
                    let mut without = board;
                    without.places[digit.index()] = without.places[digit.index()] - cell.into();
                    board.place(cell, digit);
                    stack.extend([without, board]);
                }
                Err(empty) => {
                    self.failures[empty] += 1;
                    dead_ends += 1;
                    if dead_ends > allowed && !stack.is_empty() {
                        stack = vec![root];
                        dead_ends = 0;
                        allowed += allowed / 2;
                    }
                }
            }
        }
        None
    }

    /// Places singles. Gives a candidate of the most promising constraint, or nothing if the board
    /// is solved, or the constraint that ran empty.
    fn propagate(&self, board: &mut DigitCells) -> Result<Option<(Cell, Digit)>, usize> {
        loop {
            let was_open = board.open;
            // The best constraint has the fewest candidates for each failure.
            let mut best = None;
            let mut best_size = 1;
            let mut best_failures = 0;
            for constraint in 0..CONSTRAINTS {
                let Some((size, first)) = board.open_constraint(constraint) else { continue };
                let (cell, digit) = first.ok_or(constraint)?;
                if size == 1 {
                    board.place(cell, digit);
                } else if size * best_failures < best_size * self.failures[constraint] {
                    best = first;
                    best_size = size;
                    best_failures = self.failures[constraint];
                }
            }
            if board.open == was_open {
                return Ok(best);
            }
        }
    }
}

#[derive(Clone, Copy)]
struct DigitCells {
    places: [CellSet; 9],
    /// The cells not yet placed.
    open: CellSet,
}

impl DigitCells {
    fn from(node: &Node) -> DigitCells {
        let places = std::array::from_fn(|digit| {
            let band =
                |band| u128::from(node.places(Digit::from_index(digit), band)) << (27 * band);
            CellSet::from_bits((0..3).map(band).sum())
        });
        DigitCells { places, open: CellSet::ALL }
    }

    fn into_node(self) -> Node {
        Node::from_places(std::array::from_fn(|word| {
            (self.places[word / 3].bits() >> (word % 3 * 27)) as u32
        }))
    }

    fn place(&mut self, cell: Cell, digit: Digit) {
        self.places = self.places.map(|places| places - cell.into());
        self.places[digit.index()] = (self.places[digit.index()] - cell.peers()) | cell.into();
        self.open = self.open - cell.into();
    }

    /// How many candidates a constraint has, and the first of them; nothing if one is placed.
    fn open_constraint(&self, constraint: usize) -> Option<(u64, Option<(Cell, Digit)>)> {
        if let Some(constraint) = constraint.checked_sub(81) {
            let digit = Digit::from_index(constraint / 27);
            let cells = self.places[digit.index()] & House::from_index(constraint % 27).cells();
            let size = cells.bits().count_ones().into();
            (cells - self.open == CellSet::EMPTY)
                .then(|| (size, cells.iter().next().map(|cell| (cell, digit))))
        } else {
            let cell = Cell::from_index(constraint);
            let mut digits = Digit::all().filter(|digit| self.places[digit.index()].contains(cell));
            self.open
                .contains(cell)
                .then(|| (digits.clone().count() as u64, digits.next().map(|digit| (cell, digit))))
        }
    }
}
