//! The vector kernel: propagation, and the search for none, one or many solutions.
//!
//! Other fast solvers spread one board over a vector. This one gives each *lane* of the vector a
//! board of its own. Read in this order:
//!
//! - `node`, `digits`: how a board's candidates are laid out, and how a solution is read off.
//! - `rules`: what is deduced about one digit.
//! - `sweep`: boards side by side, and the sweep that applies the rules to all of them.
//! - `batch`: a puzzle to a lane. `search`: one puzzle over all the lanes.
//! - `weighted`: what takes over when a search stalls.
//! - `probe`, `shading`: whether a board has a solution, even where pencil marks trap a search.
//! - `single`: one node at a time, for callers that choose their own branches.
//! - `lower`: the same for rows 4 to 9 alone, which is quicker.

mod batch;
mod branch;
mod digits;
mod flips;
mod lower;
mod node;
mod probe;
mod rules;
mod search;
mod shading;
mod single;
mod sweep;
#[cfg(test)]
mod tests;
mod verdict;
mod weighted;

use batch::{SolveBatch, Unfinished};
pub(crate) use lower::{Choice, LowerBands};
pub(crate) use node::Node;
pub(crate) use probe::{Outlook, Prober};
pub(crate) use search::{Budget, Search};
pub use verdict::Verdict;

use crate::board::{Grid, Puzzle};
use crate::vector::Cpu;

pub(crate) fn solve(puzzle: &Puzzle) -> Verdict {
    finish(Cpu::best(), puzzle, Verdict::None, vec![Node::new(puzzle)])
}

pub(crate) fn solve_all(puzzles: &[Puzzle]) -> Vec<Verdict> {
    solve_all_on(Cpu::best(), puzzles)
}

fn solve_all_on(cpu: Cpu, puzzles: &[Puzzle]) -> Vec<Verdict> {
    let mut verdicts = vec![Verdict::None; puzzles.len()];
    for Unfinished { index, nodes } in cpu.run(SolveBatch { puzzles, verdicts: &mut verdicts }) {
        verdicts[index] = finish(cpu, &puzzles[index], verdicts[index], nodes);
    }
    verdicts
}

/// Completes a verdict by searching the nodes that are left.
fn finish(cpu: Cpu, puzzle: &Puzzle, so_far: Verdict, nodes: Vec<Node>) -> Verdict {
    let mut found = Vec::from_iter(so_far.solution().copied());
    let wanted = Budget::solutions(2 - found.len() as u64);
    let root = found.is_empty().then(|| Node::new(puzzle));
    Search::resume(cpu, nodes, root).run(wanted, Some(&mut found));
    match (&found[..], so_far) {
        ([], _) => Verdict::None,
        (&[grid], _) => Verdict::Unique(grid),
        (_, Verdict::Unique(grid)) => Verdict::Multiple(grid),
        // Which lane met a solution first depends on the vector's width and on the puzzle's place
        // in its batch. The answer must not, so it is the one that a single lane meets.
        _ => {
            found.clear();
            Search::new(cpu, Node::new(puzzle))
                .run_in_order(Budget::solutions(1), Some(&mut found));
            Verdict::Multiple(found[0])
        }
    }
}

/// Any one solution. Which one depends on the processor.
pub(crate) fn first(puzzle: &Puzzle) -> Option<Grid> {
    let mut found = Vec::new();
    Search::new(Cpu::best(), Node::new(puzzle)).run(Budget::solutions(1), Some(&mut found));
    found.first().copied()
}

/// The smaller of `limit` and the number of solutions, on this thread.
pub(crate) fn count_up_to(puzzle: &Puzzle, limit: u64) -> u64 {
    Search::new(Cpu::best(), Node::new(puzzle)).run(Budget::solutions(limit), None).min(limit)
}

/// The pencil marks that propagation leaves, with the same solutions; `None` on a contradiction.
pub(crate) fn propagate(puzzle: &Puzzle) -> Option<Puzzle> {
    let mut node = Node::new(puzzle);
    node.propagate(Cpu::best()).then(|| node.to_puzzle())
}
