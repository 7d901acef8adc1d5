//! The solutions of one puzzle: all the lanes share one stack of nodes.

use super::branch::Style;
use super::flips::Flips;
use super::lanes::{Kernel, Lanes, dispatch};
use super::node::Node;
use super::rack::{LaneSet, Rack};
use super::stubborn;
use crate::board::Grid;
use crate::vector::Cpu;

/// After this many forks without a solution, the stubborn search takes over.
pub(super) const PATIENCE: u32 = 4096;

/// Fewer forks than this between solutions mean that few branches fail.
const RICH: u32 = 32;

/// How far one call should go. It may find a few solutions more, since they come in groups.
#[derive(Clone, Copy)]
pub(crate) struct Budget {
    pub solutions: u64,
    /// Sweeps of the rack, each about a third of a microsecond.
    pub sweeps: u64,
}

impl Budget {
    pub const fn solutions(solutions: u64) -> Budget {
        Budget { solutions, sweeps: u64::MAX }
    }
}

/// A search that can pause and go on. It finds the solutions in no particular order.
pub(crate) struct Search {
    cpu: Cpu,
    /// What is left to search. No two nodes share a solution.
    stack: Vec<Node>,
    /// Until a solution is found, the node that the search began with.
    root: Option<Node>,
    /// Forks since the last solution.
    barren: u32,
    /// Whether the last solution came easily.
    is_rich: bool,
    /// Sweeps made so far.
    pub sweeps: u64,
}

impl Search {
    pub fn new(cpu: Cpu, root: Node) -> Search {
        Search::resume(cpu, vec![root], Some(root))
    }

    /// Takes over the nodes that another search has left, and its root if it found nothing.
    pub(super) fn resume(cpu: Cpu, nodes: Vec<Node>, root: Option<Node>) -> Search {
        Search { cpu, stack: nodes, root, barren: 0, is_rich: false, sweeps: 0 }
    }

    /// Drops what is left, and starts on `node`.
    pub fn restart(&mut self, node: &Node) {
        self.stack.clear();
        self.stack.push(*node);
        (self.root, self.barren) = (Some(*node), 0);
    }

    pub fn is_finished(&self) -> bool {
        self.stack.is_empty()
    }

    /// Searches until the end or the end of `budget`, and returns how many solutions it found.
    /// They are added to `grids`, if that is given.
    pub fn run(&mut self, budget: Budget, grids: Option<&mut Vec<Grid>>) -> u64 {
        dispatch(self.cpu, Run { search: self, budget, grids })
    }

    /// The same on one lane, which takes the nodes in the order that a lane of a batch does.
    pub(super) fn run_in_order(&mut self, budget: Budget, grids: Option<&mut Vec<Grid>>) -> u64 {
        Run { search: self, budget, grids }.run::<u32>()
    }
}

struct Run<'a> {
    search: &'a mut Search,
    budget: Budget,
    grids: Option<&'a mut Vec<Grid>>,
}

impl Kernel for Run<'_> {
    type Output = u64;

    #[inline(always)]
    fn run<L: Lanes>(self) -> u64 {
        let Run { search, budget, mut grids } = self;
        let stack = &mut search.stack;
        let mut rack = Rack::<L>::new();
        let mut flips = Flips::new();
        let (mut busy, mut found, mut sweeps) = (0, 0, 0);
        loop {
            // A lane with flips stands for more than its node, so it must be seen to its end.
            let in_budget = found < budget.solutions && sweeps < budget.sweeps;
            if !in_budget && flips.lanes == 0 || busy == 0 && stack.is_empty() {
                break;
            }
            for lane in LaneSet(Rack::<L>::ALL & !busy) {
                let Some(node) = stack.last() else { break };
                rack.put(lane, node);
                stack.pop();
                busy |= 1 << lane;
            }

            let swept = rack.sweep();
            sweeps += 1;
            let is_rich = search.is_rich && search.barren < RICH;
            let may_flip = if is_rich && in_budget { busy } else { flips.lanes };
            let (solved, paired) = (swept.solved & busy, swept.paired & may_flip);
            if solved | paired != 0 {
                rack.read_digits();
            }
            for lane in LaneSet(solved) {
                found += flips.solutions(lane);
                if let Some(grids) = &mut grids {
                    flips.write::<L>(lane, rack.digits(lane), grids);
                }
                (search.is_rich, search.barren) = (search.barren < RICH, 0);
                search.root = None;
            }
            for lane in LaneSet(paired & swept.settled) {
                flips.add(lane, rack.flip(lane));
                rack.guess(lane);
            }
            busy &= !(swept.solved | swept.dead);
            flips.lanes &= busy;

            // A paired lane that has not settled yet is worth another sweep.
            let stuck = swept.stuck & busy & !paired;
            for lane in LaneSet(stuck) {
                rack.fork(lane, if is_rich { Style::Quick } else { Style::Careful }, stack);
            }
            search.barren += stuck.count_ones();
            if search.barren >= PATIENCE {
                LaneSet(busy & !flips.lanes).for_each(|lane| _ = rack.push_onto(stack, lane));
                busy = flips.lanes;
                // One refutation of the root is far cheaper than one for each node beneath it.
                if let Some(root) = search.root.take_if(|_| busy == 0) {
                    *stack = vec![root];
                }
                sweeps += stubborn::dig(stack);
                search.barren = 0;
            }
        }
        LaneSet(busy).for_each(|lane| _ = rack.push_onto(stack, lane));
        search.sweeps += sweeps;
        found
    }
}
