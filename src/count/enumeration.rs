//! Visiting every solution, for the jobs where that beats summing.

use std::ops::ControlFlow;
use std::sync::LazyLock;

use rand::seq::SliceRandom;

use super::counted::Counted;
use super::random::stream;
use super::shard::Shard;
use super::stage::stage;
use super::tree;
use crate::board::{Grid, Puzzle};
use crate::listing::{self, Classic, Mode, Start};
use crate::progress::{Cancelled, Progress, Watcher};
use crate::solver::{Budget, Node, Search};
use crate::vector::Cpu;

/// The shards of an enumeration are dealt this many pieces of the search tree.
const PIECES: usize = 1 << 14;
/// After this many solutions, an enumeration's total is guessed from [`GUESSES`] descents.
const WORTH_A_GUESS: f64 = 2e6;
const GUESSES: u64 = 16;
/// Some milliseconds of the solver's work.
const SWEEPS_A_REPORT: u64 = 1 << 15;

/// Counts up to `limit` on this thread, with nothing to set up.
pub fn by_solver(puzzle: &Puzzle, limit: u128, watcher: Watcher<'_>) -> Result<Counted, Cancelled> {
    let limit = u64::try_from(limit).unwrap_or(u64::MAX);
    let mut search = Search::new(Cpu::best(), Node::new(puzzle));
    let mut found = 0;
    loop {
        found += search.run(Budget { solutions: limit - found, sweeps: SWEEPS_A_REPORT }, None);
        if found >= limit || search.is_finished() {
            return Ok(Counted { solutions: found.min(limit).into(), ..Counted::default() });
        }
        watcher.report(found as f64, Some(limit as f64))?;
    }
}

/// Counts up to `limit` on rayon's threads.
pub fn by_chains(
    puzzle: &Puzzle,
    limit: u128,
    shard: Option<&Shard>,
    watcher: Watcher<'_>,
) -> Result<Counted, Cancelled> {
    let mut counted = Counted::default();
    let mut add = |piece: &Puzzle, watcher: Watcher<'_>| {
        let left = (limit - counted.solutions).try_into().ok();
        let found = listing::count(Classic::from(piece), left, watcher)?;
        counted.solutions += u128::from(found.solutions);
        counted.resumes += found.resumes;
        Ok(())
    };
    if let Some(shard) = shard {
        // Neighbours are alike in size, so they are shuffled before they are dealt.
        let mut pieces = tree::split(puzzle, PIECES);
        pieces.shuffle(&mut stream(0, 0));
        let part = shard.part_of(pieces.len() as u64);
        let pieces = &pieces[part.start as usize..part.end as usize];
        for (done, piece) in (0..).map(f64::from).zip(pieces) {
            add(piece, Watcher(&stage(watcher, done..done, pieces.len() as f64)))?;
        }
    } else {
        add(puzzle, Watcher(&with_guessed_total(puzzle, limit, watcher)))?;
    }
    Ok(counted)
}

/// Visits the first `limit` solutions in order, each with its number.
pub fn visit(
    puzzle: &Puzzle,
    limit: u128,
    watcher: Watcher<'_>,
    mut visit: impl FnMut(u128, &Grid),
) -> Result<(), Cancelled> {
    let report = with_guessed_total(puzzle, limit, watcher);
    let mut listed = 0;
    let mut is_cancelled = false;
    listing::list(Classic::from(puzzle), Start::First, Mode::Ordered, &mut |grids: &[Grid]| {
        for (number, grid) in (listed..limit).zip(grids) {
            visit(number, grid);
        }
        listed += grids.len() as u128;
        is_cancelled = report(Progress { done: listed as f64, total: None }).is_break();
        if is_cancelled || listed >= limit {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    });
    if is_cancelled { Err(Cancelled) } else { Ok(()) }
}

/// A callback for an enumeration, which cannot know its total: a long one gets a rough guess.
fn with_guessed_total(
    puzzle: &Puzzle,
    limit: u128,
    watcher: Watcher<'_>,
) -> impl Fn(Progress) -> ControlFlow<()> + Sync {
    let guess = LazyLock::new(move || {
        let descents = (0..GUESSES).map(|number| tree::descend(puzzle, &mut stream(0, number)));
        (descents.map(|size| size.solutions).sum::<f64>() / GUESSES as f64).min(limit as f64)
    });
    move |Progress { done, .. }| {
        let total = (done > WORTH_A_GUESS).then(|| guess.max(done));
        (watcher.0)(Progress { done, total })
    }
}
