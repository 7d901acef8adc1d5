//! Enumerating on many threads, where no reader is waiting for the solutions in order.
//!
//! A chain cannot move between threads, so rayon is handed pieces of the puzzle, and each worker
//! builds a chain of its own.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use rayon::prelude::*;

use super::lister::Lister;
use super::piece::Piece;
use super::pruned::Shortcuts;
use super::solutions::Solutions;
use crate::board::{Grid, Puzzle};
use crate::progress::{Cancelled, Watcher};

/// Pieces differ widely in size, so each thread needs many for the work to even out.
const PIECES_A_THREAD: usize = 32;
/// Solutions counted between reports.
const BATCH: u64 = 1024;

/// What an enumeration found, and what it cost.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(crate) struct Tally {
    pub solutions: u64,
    pub resumes: u64,
}

fn pieces(puzzle: &Puzzle) -> impl IndexedParallelIterator<Item = Piece> + use<> {
    let threads = rayon::current_num_threads();
    let wanted = if threads == 1 { 1 } else { PIECES_A_THREAD * threads };
    Piece::whole(puzzle).into_parts(wanted).into_par_iter().with_max_len(1)
}

pub(crate) fn par_solutions(puzzle: &Puzzle) -> impl ParallelIterator<Item = Grid> + use<> {
    pieces(puzzle).flat_map_iter(Solutions::new)
}

/// Counts by visiting every solution, or the first `limit`.
pub(crate) fn count(
    puzzle: &Puzzle,
    limit: Option<u64>,
    watcher: Watcher<'_>,
) -> Result<Tally, Cancelled> {
    let (solutions, most) = (AtomicU64::new(0), limit.unwrap_or(u64::MAX));
    let count_piece = |piece| {
        let mut lister = Lister::pruned(Shortcuts::Unsorted, vec![piece]);
        let mut found: Vec<Grid> = Vec::new();
        let mut so_far = solutions.load(Relaxed);
        while !lister.is_finished() && so_far < most {
            found.clear();
            lister.gather(&mut found, (most - so_far).min(BATCH) as usize);
            so_far = solutions.fetch_add(found.len() as u64, Relaxed) + found.len() as u64;
            watcher.report(so_far as f64, limit.map(|limit| limit as f64))?;
        }
        Ok(lister.resumes())
    };
    let resumes = pieces(puzzle).map(count_piece).try_reduce(|| 0, |a, b| Ok(a + b))?;
    Ok(Tally { solutions: solutions.into_inner().min(most), resumes })
}
