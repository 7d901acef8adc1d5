//! The solutions of one puzzle: all the lanes share one stack of nodes.

use super::branch::Style;
use super::flips::Flips;
use super::node::Node;
use super::sweep::{LaneSet, NodeLanes};
use super::weighted;
use crate::board::Grid;
use crate::vector::{Cpu, InstructionSet, Kernel, Words};

/// After this many forks without a solution, the weighted search takes over.
pub(super) const STALLED_FORKS: u32 = 4096;

/// Fewer forks than this between solutions mean that few branches fail.
const DENSE_FORKS: u32 = 32;

/// How far one call should go. It may find a few solutions more, since they come in groups.
#[derive(Clone, Copy)]
pub(crate) struct Budget {
    pub solutions: u64,
    /// Sweeps of the lanes, each about a third of a microsecond.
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
    fruitless_forks: u32,
    /// Whether the last solution came easily.
    is_dense: bool,
    /// Sweeps made so far.
    pub sweeps: u64,
}

impl Search {
    pub fn new(cpu: Cpu, root: Node) -> Search {
        Search::resume(cpu, vec![root], Some(root))
    }

    /// Takes over the nodes that another search has left, and its root if it found nothing.
    pub fn resume(cpu: Cpu, nodes: Vec<Node>, root: Option<Node>) -> Search {
        Search { cpu, stack: nodes, root, fruitless_forks: 0, is_dense: false, sweeps: 0 }
    }

    /// Drops what is left, and starts on `node`.
    pub fn restart(&mut self, node: &Node) {
        self.stack.clear();
        self.stack.push(*node);
        self.root = Some(*node);
        self.fruitless_forks = 0;
    }

    pub fn is_finished(&self) -> bool {
        self.stack.is_empty()
    }

    /// Searches until the end or the end of `budget`, and returns how many solutions it found.
    /// They are added to `grids`, if that is given.
    pub fn run(&mut self, budget: Budget, grids: Option<&mut Vec<Grid>>) -> u64 {
        self.cpu.run(SearchCall { search: self, budget, grids })
    }

    /// The same on one lane, which takes the nodes in the order that a lane of a batch does.
    pub(super) fn run_in_order(&mut self, budget: Budget, grids: Option<&mut Vec<Grid>>) -> u64 {
        SearchCall { search: self, budget, grids }.search::<u32>()
    }
}

struct SearchCall<'a> {
    search: &'a mut Search,
    budget: Budget,
    grids: Option<&'a mut Vec<Grid>>,
}

impl Kernel for SearchCall<'_> {
    type Output = u64;

    #[inline(always)]
    fn run<I: InstructionSet>(self) -> u64 {
        self.search::<I::Words>()
    }
}

impl SearchCall<'_> {
    #[inline(always)]
    fn search<W: Words>(self) -> u64 {
        let SearchCall { search, budget, mut grids } = self;
        let stack = &mut search.stack;
        let mut lanes = NodeLanes::<W>::new();
        let mut flips = Flips::new();
        let mut busy = 0;
        let mut found = 0;
        let mut sweeps = 0;
        loop {
            // A lane with flips stands for more than its node, so it must be seen to its end.
            let in_budget = found < budget.solutions && sweeps < budget.sweeps;
            if !in_budget && flips.lanes == 0 || busy == 0 && stack.is_empty() {
                break;
            }
            for lane in LaneSet(NodeLanes::<W>::ALL & !busy) {
                let Some(node) = stack.last() else { break };
                lanes.put(lane, node);
                stack.pop();
                busy |= 1 << lane;
            }

            let swept = lanes.sweep();
            sweeps += 1;
            let is_dense = search.is_dense && search.fruitless_forks < DENSE_FORKS;
            let may_flip = if is_dense && in_budget { busy } else { flips.lanes };
            let solved = swept.solved & busy;
            let paired = swept.paired & may_flip;
            if solved | paired != 0 {
                lanes.read_digits();
            }
            for lane in LaneSet(solved) {
                found += flips.solutions(lane);
                if let Some(grids) = &mut grids {
                    flips.write::<W>(lane, lanes.digits(lane), grids);
                }
                search.is_dense = search.fruitless_forks < DENSE_FORKS;
                search.fruitless_forks = 0;
                search.root = None;
            }
            for lane in LaneSet(paired & swept.settled) {
                flips.add(lane, lanes.flip(lane));
                lanes.guess(lane);
            }
            busy &= !(swept.solved | swept.dead);
            flips.lanes &= busy;

            // A paired lane that has not settled yet is worth another sweep.
            let stuck = swept.stuck & busy & !paired;
            for lane in LaneSet(stuck) {
                lanes.fork(lane, if is_dense { Style::Quick } else { Style::Careful }, stack);
            }
            search.fruitless_forks += stuck.count_ones();
            if search.fruitless_forks >= STALLED_FORKS {
                lanes.push_all_onto(stack, busy & !flips.lanes);
                busy = flips.lanes;
                // One refutation of the root is far cheaper than one for each node beneath it.
                if let Some(root) = search.root.take_if(|_| busy == 0) {
                    *stack = vec![root];
                }
                sweeps += weighted::raise_a_solution(stack);
                search.fruitless_forks = 0;
            }
        }
        lanes.push_all_onto(stack, busy);
        search.sweeps += sweeps;
        found
    }
}
