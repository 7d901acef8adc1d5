//! Exact counts: the choice between enumeration and the band counter.
//!
//! No puzzle has more solutions than the blank board's 6.7 x 10^21, so counts are `u128` here.

pub(crate) mod bands;
pub(crate) mod estimate;
mod shard;
mod stage;
mod subtraction;
pub(crate) mod tree;

use std::ops::{ControlFlow, Range};
use std::sync::{LazyLock, Mutex};

use rand::seq::SliceRandom;

use bands::{Plan, Purpose, Sum};
pub use shard::{ParseShardError, Shard};
pub(crate) use stage::stage;
use subtraction::Subtraction;

use crate::board::Puzzle;
use crate::progress::{Cancelled, Progress, Watcher};
use crate::vector::Cpu;
use crate::{chain, solver};

/// So many solutions are enumerated in about the time that it takes to plan a sum.
const FEW: u64 = 4096;
/// A sum of fewer model nanoseconds is not worth weighing against enumeration.
const CHEAP_SUM: f64 = 2e7;
/// The model nanoseconds of one node of the search tree.
const NODE_COST: f64 = 100.0;
/// The shards of an enumeration are dealt this many pieces of the search tree.
const PIECES: usize = 1 << 14;
/// After so many solutions, an enumeration's total is guessed from so many descents.
const WORTH_A_GUESS: f64 = 2e6;
const GUESSES: u64 = 16;

/// How to count. The count is the same either way.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Default, Debug)]
#[non_exhaustive]
pub enum Method {
    /// Whichever of the others should be quicker.
    #[default]
    Auto,
    /// Visit every solution, with chains that are split on the first branch.
    Enumerate,
    /// Sum products of band fillings, without visiting any solution.
    Bands,
}

/// What to count, and how.
#[derive(Clone, Default, Debug)]
pub(crate) struct Request {
    pub method: Method,
    pub limit: Option<u128>,
    pub shard: Option<Shard>,
}

/// A count and the work that it took.
#[derive(Clone, Copy, Default)]
pub(crate) struct Tally {
    pub solutions: u128,
    pub resumes: u64,
    pub terms: u64,
}

/// The exact count.
pub(crate) fn total(puzzle: &Puzzle, watcher: Watcher<'_>) -> Result<u128, Cancelled> {
    Ok(count(puzzle, &Request::default(), watcher)?.1.solutions)
}

/// The smaller of `limit` and the count.
pub(crate) fn up_to(puzzle: &Puzzle, limit: u128, watcher: Watcher<'_>) -> Result<u128, Cancelled> {
    Ok(count(puzzle, &Request { limit: Some(limit), ..Request::default() }, watcher)?.1.solutions)
}

/// The count asked for, and the method that found it.
pub(crate) fn count(
    puzzle: &Puzzle,
    request: &Request,
    watcher: Watcher<'_>,
) -> Result<(Method, Tally), Cancelled> {
    let limit = request.limit.unwrap_or(u128::MAX);
    let shard = request.shard.as_ref();
    let plan = match request.method {
        Method::Enumerate => None,
        Method::Bands => Some(Plan::new(puzzle, Purpose::Count)),
        Method::Auto => {
            let found = match shard {
                None if limit <= FEW.into() => Some(solver::count_up_to(puzzle, limit as u64)),
                None => few(puzzle),
                Some(shard) => few(puzzle).map(|all| shard.part_of(all)).map(|p| p.end - p.start),
            };
            if let Some(found) = found {
                let tally = Tally { solutions: limit.min(found.into()), ..Tally::default() };
                return Ok((Method::Enumerate, tally));
            }
            Some(Plan::new(puzzle, Purpose::Count))
                .filter(|plan| beats_enumeration(puzzle, plan.cost))
        }
    };
    let Some(plan) = plan else {
        return Ok((Method::Enumerate, by_chains(puzzle, limit, shard, watcher)?));
    };
    // A shard must not be negative, as a part of a subtraction could be.
    if puzzle.has_marks() && shard.is_none() && plan.cost > CHEAP_SUM {
        let needed = (limit as f64 / rough_size(puzzle).solutions).min(1.0);
        if let Some(subtraction) = Subtraction::within(puzzle, needed * plan.cost) {
            let tally = subtraction.count(watcher)?;
            return Ok((Method::Bands, Tally { solutions: tally.solutions.min(limit), ..tally }));
        }
    }
    Ok((Method::Bands, by_bands(plan, limit, shard, watcher)?))
}

/// The count, if it is small enough to enumerate at once.
pub(crate) fn few(puzzle: &Puzzle) -> Option<u64> {
    Some(solver::count_up_to(puzzle, FEW + 1)).filter(|&count| count <= FEW)
}

/// Whether sums of this cost are quicker than visiting every solution. The answer depends on the
/// puzzle alone, as shards and samples must.
pub(crate) fn beats_enumeration(puzzle: &Puzzle, cost: f64) -> bool {
    cost < CHEAP_SUM || cost < NODE_COST * rough_size(puzzle).nodes
}

/// The size of the search tree to within a small factor, as a rule.
pub(crate) fn rough_size(puzzle: &Puzzle) -> tree::TreeSize {
    tree::descend(puzzle, &mut estimate::stream(0, 0))
}

fn by_bands(
    plan: Plan,
    limit: u128,
    shard: Option<&Shard>,
    watcher: Watcher<'_>,
) -> Result<Tally, Cancelled> {
    let sum = Sum::new(Cpu::best(), plan);
    let part = shard.map_or(0..sum.choices(), |shard| shard.part_of(sum.choices()));
    let (solutions, choices) = match limit {
        u128::MAX => (sum.count(part.clone(), watcher)?, part.end - part.start),
        _ => sum_up_to(&sum, part, limit, watcher)?,
    };
    Ok(Tally { solutions, resumes: 0, terms: choices * sum.terms_a_choice() })
}

/// No term is negative, so the limit is certain once any part of the sum reaches it. The parts
/// start small and grow. Also gives the number of choices in the parts begun.
fn sum_up_to(
    sum: &Sum,
    all: Range<u64>,
    limit: u128,
    watcher: Watcher<'_>,
) -> Result<(u128, u64), Cancelled> {
    let choices = all.end - all.start;
    let found = Mutex::new(0);
    let found = || found.lock().expect("a panic has already ended the sum");
    let mut done = 0;
    while *found() < limit && done < choices {
        let part = all.start + done..all.end.min(all.start + 1024 + 8 * done);
        let stage = stage(watcher, done as f64..(part.end - all.start) as f64, choices as f64);
        let report = |progress| {
            stage(progress)?;
            if *found() < limit { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        };
        let summed = sum.map(
            part.clone(),
            |_| true,
            Watcher(&report),
            |terms| {
                let solutions = terms.solutions();
                *found() += solutions;
            },
        );
        if summed.is_err() && *found() < limit {
            return Err(Cancelled);
        }
        done = part.end - all.start;
    }
    Ok((limit.min(*found()), done))
}

fn by_chains(
    puzzle: &Puzzle,
    limit: u128,
    shard: Option<&Shard>,
    watcher: Watcher<'_>,
) -> Result<Tally, Cancelled> {
    let mut tally = Tally::default();
    let mut add = |piece: &Puzzle, watcher: Watcher<'_>| {
        let left = (limit - tally.solutions).try_into().ok();
        let chain::Tally { solutions, resumes } = chain::count(piece, left, watcher)?;
        tally.solutions += u128::from(solutions);
        tally.resumes += resumes;
        Ok(())
    };
    if let Some(shard) = shard {
        // Neighbours are alike in size, so they are shuffled before they are dealt.
        let mut pieces = tree::split(puzzle, PIECES);
        pieces.shuffle(&mut estimate::stream(0, 0));
        let part = shard.part_of(pieces.len() as u64);
        let pieces = &pieces[part.start as usize..part.end as usize];
        for (done, piece) in (0..).map(f64::from).zip(pieces) {
            add(piece, Watcher(&stage(watcher, done..done, pieces.len() as f64)))?;
        }
    } else {
        add(puzzle, Watcher(&with_guessed_total(puzzle, limit, watcher)))?;
    }
    Ok(tally)
}

/// A callback for an enumeration, which cannot know its total: a long one gets a rough guess.
pub(crate) fn with_guessed_total(
    puzzle: &Puzzle,
    limit: u128,
    watcher: Watcher<'_>,
) -> impl Fn(Progress) -> ControlFlow<()> + Sync {
    let guess = LazyLock::new(move || {
        let descents = (0..GUESSES).map(|n| tree::descend(puzzle, &mut estimate::stream(0, n)));
        (descents.map(|size| size.solutions).sum::<f64>() / GUESSES as f64).min(limit as f64)
    });
    move |Progress { done, .. }| {
        let total = (done > WORTH_A_GUESS).then(|| guess.max(done));
        (watcher.0)(Progress { done, total })
    }
}
