//! The chain: a generator for each open cell, and one driver that steps between them.
//!
//! The idea is that of Benoit Daloze's TRICK 2015 entry. Cells in row-major order, each trying its
//! digits in ascending order, meet the solutions in lexicographic order. Read in this order:
//!
//! - `cell` and `driver`: the whole mechanism.
//! - `bare` and `pruned`: the two floors that it runs on.
//! - `split`, `relay` and `parallel`: the same on many threads.

mod bare;
mod cell;
mod dance;
mod driver;
mod gauge;
mod last_band;
mod parallel;
mod pruned;
mod relay;
mod solutions;
mod sort;
mod split;
#[cfg(test)]
mod tests;

use std::ops::ControlFlow;

use bare::Bare;
pub use dance::{Dance, Move};
use driver::Chain;
pub(crate) use parallel::{Tally, count, par_solutions};
use pruned::{Pruned, Shortcuts};
pub use solutions::Solutions;
pub(crate) use split::Start;

use crate::board::{Grid, Puzzle};
use crate::solver::Node;
use crate::vector::Cpu;

/// Solutions handed over at a time: few enough to stay in the nearest cache.
const BATCH: usize = 128;
/// The caller's thread lists this many alone. Most puzzles have no more, and never wake a worker.
const SOLO: usize = 20_000;

/// How to list.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(crate) enum Gait {
    /// Every open cell is a generator, on one thread.
    Plain,
    Ordered,
    Unordered,
}

fn tuned_chain(pieces: Vec<Node>, shortcuts: Shortcuts) -> Chain {
    Chain::new(Pruned::new(Cpu::best(), shortcuts), pieces)
}

pub(crate) fn solutions(puzzle: &Puzzle) -> Solutions {
    Solutions::new(tuned_chain(vec![Node::new(puzzle)], Shortcuts::Sorted))
}

pub(crate) fn plain_dance(puzzle: &Puzzle) -> Dance {
    Dance::new(Bare::new(), puzzle)
}

pub(crate) fn pruned_dance(puzzle: &Puzzle) -> Dance {
    Dance::new(Pruned::new(Cpu::best(), Shortcuts::None), puzzle)
}

/// Gives `visit` the solutions from `start` on, a batch at a time and an empty batch when none is
/// ready. Returns the resumes made and the threads that were at its disposal.
pub(crate) fn list(
    puzzle: &Puzzle,
    start: Start,
    gait: Gait,
    visit: &mut dyn FnMut(&[Grid]) -> ControlFlow<()>,
) -> (u64, usize) {
    let root = Node::new(puzzle);
    let (pieces, threads) = (split::from(root, start), rayon::current_num_threads());
    let (mut chain, threads) = match gait {
        Gait::Plain => (Chain::new(Bare::new(), pieces), 1),
        // Workers get their pieces back by the last solution listed, so they always sort.
        Gait::Unordered if threads == 1 => (tuned_chain(pieces, Shortcuts::Unsorted), 1),
        Gait::Unordered | Gait::Ordered => (tuned_chain(pieces, Shortcuts::Sorted), threads),
    };
    let (mut found, mut listed) = (Vec::new(), 0);
    while !chain.is_finished() {
        found.clear();
        // Batches start at one, so that a reader who wants few pays for few.
        chain.gather(&mut found, listed.clamp(1, BATCH));
        listed = listed.saturating_add(found.len());
        if visit(&found).is_break() {
            break;
        }
        if let Some(&last) = found.last().filter(|_| threads > 1 && listed >= SOLO) {
            return (
                chain.resumes + relay::list(split::from(root, Start::After(last)), visit),
                threads,
            );
        }
    }
    (chain.resumes, threads)
}
