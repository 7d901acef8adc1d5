//! None, one or many for a batch of puzzles: each lane searches a puzzle of its own.

use super::branch::Style;
use super::node::Node;
use super::search::STALLED_FORKS;
use super::sweep::{LaneSet, NodeLanes};
use super::verdict::Verdict;
use crate::board::{Grid, Puzzle};
use crate::vector::{InstructionSet, Kernel, MAX_LANES, Twice, Words};

/// A puzzle that the batch gave up on, with the nodes that are still to be searched.
pub(super) struct Unfinished {
    pub index: usize,
    pub nodes: Vec<Node>,
}

/// Writes each puzzle's verdict. For an unfinished one it covers only the part searched so far.
pub(super) struct SolveBatch<'a> {
    pub puzzles: &'a [Puzzle],
    pub verdicts: &'a mut [Verdict],
}

/// One lane's depth-first search.
#[derive(Default)]
struct LaneSearch {
    index: usize,
    stack: Vec<Node>,
    forks: u32,
}

impl LaneSearch {
    fn give_up<W: Words>(&mut self, lanes: &NodeLanes<W>, lane: usize) -> Unfinished {
        lanes.push_onto(&mut self.stack, lane);
        Unfinished { index: self.index, nodes: std::mem::take(&mut self.stack) }
    }
}

impl Kernel for SolveBatch<'_> {
    type Output = Vec<Unfinished>;

    #[inline(always)]
    fn run<I: InstructionSet>(self) -> Vec<Unfinished> {
        self.solve::<Twice<I::Words>>()
    }
}

impl SolveBatch<'_> {
    #[inline(always)]
    fn solve<W: Words>(self) -> Vec<Unfinished> {
        let mut lanes = NodeLanes::<W>::new();
        let mut searches: [LaneSearch; 2 * MAX_LANES] = Default::default();
        let mut waiting = self.puzzles.iter().enumerate();
        let mut unfinished = Vec::new();
        let mut busy = 0;
        loop {
            for lane in LaneSet(NodeLanes::<W>::ALL & !busy) {
                let Some((index, puzzle)) = waiting.next() else { break };
                searches[lane].index = index;
                searches[lane].forks = 0;
                lanes.put(lane, &Node::from_puzzle::<W>(puzzle));
                busy |= 1 << lane;
            }
            // The last few puzzles go faster one at a time, spread over all the lanes.
            if busy.count_ones() as usize <= W::LANES / 4 {
                unfinished.extend(LaneSet(busy).map(|lane| searches[lane].give_up(&lanes, lane)));
                return unfinished;
            }

            let swept = lanes.sweep();
            if swept.solved & busy != 0 {
                lanes.read_digits();
            }
            for lane in LaneSet(swept.solved & busy) {
                let mut grid = Grid::UNWRITTEN;
                lanes.digits(lane).write::<W>(&mut grid);
                debug_assert!(
                    grid.is_valid() && self.puzzles[searches[lane].index].is_solved_by(&grid)
                );
                if self.verdicts[searches[lane].index].add(grid) {
                    searches[lane].stack.clear();
                }
            }
            for lane in LaneSet((swept.solved | swept.dead) & busy) {
                let stack = &mut searches[lane].stack;
                match stack.last() {
                    Some(node) => lanes.put(lane, node),
                    None => busy ^= 1 << lane,
                }
                stack.pop();
            }
            for lane in LaneSet(swept.stuck & busy) {
                let search = &mut searches[lane];
                search.forks += 1;
                if search.forks < STALLED_FORKS {
                    lanes.fork(lane, Style::Careful, &mut search.stack);
                } else {
                    unfinished.push(search.give_up(&lanes, lane));
                    busy ^= 1 << lane;
                }
            }
        }
    }
}
