//! The choice among the ways to lay out the sum.
//!
//! Any band or stack can be on top, the stacks can come in any order, and the relabellings can be
//! those of the whole puzzle or the larger group of the lower bands. Each way's cost is known
//! from the stacks' sizes. Costs are model nanoseconds that depend on the puzzle alone, so every
//! machine makes the same plan.

use rayon::prelude::*;

use super::layout::{Layout, Orientation, relaxed};
use super::stack::Stack;
use super::symmetry::{Swaps, Twins};
use crate::board::{Cell, Puzzle};
use crate::fillings::partition::{ORDERS, Order};

/// A band of the puzzle, or a stack.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Chute {
    pub transposed: bool,
    pub index: usize,
}

impl Chute {
    /// The three bands, or the three stacks.
    pub fn side_by_side(transposed: bool) -> [Chute; 3] {
        [0, 1, 2].map(|index| Chute { transposed, index })
    }

    /// The band and the stack of `cell`.
    pub fn through(cell: Cell) -> [Chute; 2] {
        [(false, cell.row()), (true, cell.column())]
            .map(|(transposed, line)| Chute { transposed, index: line / 3 })
    }

    /// One of the nine columns through a band, or rows through a stack, starting inside the chute.
    pub fn crossing_line(self, line: usize) -> [Cell; 9] {
        std::array::from_fn(|place| self.on_top().cell(place, line))
    }

    /// Whether the puzzle cannot tell the chute's three lines apart.
    pub fn has_like_lines(self, puzzle: &Puzzle) -> bool {
        Swaps::of_rows(&Layout::new(&relaxed(puzzle), self.on_top()), 0).orders() == ORDERS
    }

    /// A way to turn the board that makes this chute the top band.
    pub fn on_top(self) -> Orientation {
        let bands = [0, 1, 2].map(|below| (self.index + below) % 3);
        Orientation { transposed: self.transposed, bands, stacks: ORDERS[0] }
    }
}

/// What a sum is for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    /// Only its total.
    Count,
    /// Its terms one by one, as for samples.
    Terms,
    /// The candidate counts of one cell of the top band.
    Cell,
    /// The candidate counts of the whole top band.
    Band,
}

impl Purpose {
    /// The model nanoseconds spent on each entry of the top band's table.
    fn entry_cost(self) -> f64 {
        match self {
            Purpose::Count | Purpose::Terms => 0.5,
            Purpose::Cell => 1.25,
            Purpose::Band => 2.5,
        }
    }
}

/// One way to lay out a puzzle's sum.
#[derive(Clone, Debug)]
pub struct Plan {
    pub orientation: Orientation,
    pub layout: Layout,
    /// The digits that the lower bands' completions are reduced by.
    pub twins: Twins,
    /// Whether the second and last stacks are [bundled](Stack::bundled).
    pub is_bundled: bool,
    /// About how many nanoseconds the sum takes on one core.
    pub cost: f64,
    /// How many of those it takes to reach the first terms.
    pub first_terms_cost: f64,
}

impl Plan {
    /// The cheapest plan.
    pub fn new(puzzle: &Puzzle, purpose: Purpose) -> Plan {
        Plan::topped_by(puzzle, [false, true].map(Chute::side_by_side).as_flattened(), purpose)
    }

    /// The cheapest plan with one of `tops` on top.
    pub fn topped_by(puzzle: &Puzzle, tops: &[Chute], purpose: Purpose) -> Plan {
        let puzzle = relaxed(puzzle);
        let mut plans: Vec<Plan> = Vec::new();
        for orientation in tops.iter().map(|top| top.on_top()) {
            let layout = Layout::new(&puzzle, orientation);
            if plans.iter().any(|plan| plan.layout == layout) {
                continue;
            }
            let mut groups = vec![Twins::of(&layout), Twins::of(&layout.without_top())];
            groups.dedup();
            for twins in groups {
                let is_bundled = purpose == Purpose::Count && twins == Twins::of(&layout);
                plans.push(Plan {
                    orientation,
                    layout: layout.clone(),
                    twins,
                    is_bundled,
                    cost: 0.0,
                    first_terms_cost: 0.0,
                });
            }
        }
        let costed =
            plans.into_par_iter().with_max_len(1).map(|plan| plan.with_best_order(purpose));
        let plans: Vec<Plan> = costed.collect();
        let cheapest = plans.into_iter().min_by(|a, b| a.cost.total_cmp(&b.cost));
        let plan = cheapest.expect("some band is on top");
        Plan { layout: Layout::new(&puzzle, plan.orientation), ..plan }
    }

    /// Chooses the order of the stacks, and leaves the layout for the caller to rearrange.
    fn with_best_order(self, purpose: Purpose) -> Plan {
        let layout = &self.layout;
        // Each stack's size if it comes first, and if it comes later.
        let sizes = [0, 1, 2].map(|index| {
            let stack = Stack::new(layout, index, self.twins);
            let swaps = Swaps::of_columns(layout, index);
            let size = PlanSize::of(&stack, &swaps);
            [
                size,
                if self.is_bundled {
                    PlanSize::of(&stack.bundled(layout, index), &swaps)
                } else {
                    size
                },
            ]
        });
        let cost =
            |[a, b, c]: Order| self.cost_of([sizes[a][0], sizes[b][1], sizes[c][1]], purpose);
        let costs = ORDERS.into_iter().map(|order| (cost(order), order));
        let (cost, stacks) = costs.min_by(|a, b| a.0.total_cmp(&b.0)).expect("there are six");
        let [_, second, last] = stacks.map(|stack| sizes[stack][1]);
        let first_terms_cost = cost.min(FIRST_TERMS + FIRST_TERMS_A_PAIR * second.tops * last.tops);
        Plan {
            orientation: Orientation { stacks, ..self.orientation },
            cost,
            first_terms_cost,
            ..self
        }
    }

    fn cost_of(&self, [first, second, last]: [PlanSize; 3], purpose: Purpose) -> f64 {
        if first.tops * second.tops * last.tops == 0.0 {
            return 0.0;
        }
        // Orbits are a little more than the share that the group's size suggests.
        let orbits = |all: f64, twins: Twins| (all / twins.relabellings() as f64 + 2.0).min(all);
        let branches = orbits(first.tops, self.twins);
        let rows = orbits(first.tops * second.tops, self.twins);
        let exchanges = if self.layout.band(1) == self.layout.band(2) { 2.0 } else { 1.0 };
        let choices = first.options / first.tops * second.options / second.tops / exchanges;

        // The kernel takes 32 choices a step, and pads each row's to a multiple of four.
        let steps = rows * (choices + 1.5) / 32.0;
        let step = 0.35 * last.options + 0.6 * last.tops + 2.5 * last.classes() + 200.0;
        let completions = 0.7 * branches * second.tops * last.tops;
        let entries =
            orbits(first.fitting, Twins::of(&self.layout)) * second.fitting * last.fitting;
        let slices = (branches * first.options / first.tops).min(first.classes());
        let tables = slices * second.classes() * last.classes();
        steps * step + completions + entries * purpose.entry_cost() + tables + SET_UP
    }
}

/// The model nanoseconds that any sum takes to set up.
const SET_UP: f64 = 1e6;
/// Those that the first terms of a large sum take, with the tables that they need.
const FIRST_TERMS: f64 = 1.4e7;
/// They take this much more for each pair of top classes of the second and last stacks.
const FIRST_TERMS_A_PAIR: f64 = 50.0;

#[derive(Clone, Copy)]
struct PlanSize {
    options: f64,
    tops: f64,
    /// The top partitions that fit, up to the swaps of the whole puzzle.
    fitting: f64,
}

impl PlanSize {
    fn of(stack: &Stack, swaps: &Swaps) -> PlanSize {
        PlanSize {
            options: stack.lengths.iter().sum::<usize>() as f64,
            tops: stack.tops.len() as f64,
            fitting: stack.fitting.iter().filter(|&&top| swaps.leader(top) == top).count() as f64,
        }
    }

    /// About how many classes a lower box has, if its candidates come from givens.
    fn classes(self) -> f64 {
        self.options.min(280.0)
    }
}
