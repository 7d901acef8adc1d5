//! The number of solutions, within a limit or a shard.

use super::bands::{Plan, Purpose};
use super::choice::{Approach, CHEAP_SUM, Method, choose, choose_up_to};
use super::counted::Counted;
use super::enumeration::{by_chains, by_solver};
use super::shard::Shard;
use super::subtraction::Subtraction;
use super::summing::by_bands;
use super::tree::rough_size;
use crate::board::Puzzle;
use crate::progress::{Cancelled, Watcher};

/// An enumeration with a limit stays on one thread if it costs fewer model nanoseconds than this.
const ONE_THREAD: f64 = 2e8;

/// A sum over marks takes about this many times its model cost, next to a sum over givens, since
/// its table entries need two layers.
const MARKS_PENALTY: f64 = 3.0;

/// What to count, and how.
#[derive(Clone, Default, Debug)]
pub struct Request {
    pub method: Method,
    pub limit: Option<u128>,
    pub shard: Option<Shard>,
}

/// The exact count.
pub fn total(puzzle: &Puzzle, watcher: Watcher<'_>) -> Result<u128, Cancelled> {
    Ok(count(puzzle, &Request::default(), watcher)?.1.solutions)
}

/// The smaller of `limit` and the count.
pub fn up_to(puzzle: &Puzzle, limit: u128, watcher: Watcher<'_>) -> Result<u128, Cancelled> {
    Ok(count(puzzle, &Request { limit: Some(limit), ..Request::default() }, watcher)?.1.solutions)
}

/// The count asked for, and the method that found it.
pub fn count(
    puzzle: &Puzzle,
    request: &Request,
    watcher: Watcher<'_>,
) -> Result<(Method, Counted), Cancelled> {
    let limit = request.limit.unwrap_or(u128::MAX);
    let shard = request.shard.as_ref();
    let plan = || Plan::new(puzzle, Purpose::Count);
    let approach = match request {
        Request { method: Method::Enumerate, .. } => Approach::Enumerate(f64::INFINITY),
        Request { method: Method::Bands, .. } => Approach::Sum(plan()),
        // The shards of one count must agree on the method, whatever their limits.
        Request { limit: Some(limit), shard: None, .. } => choose_up_to(puzzle, *limit, plan),
        _ => choose(puzzle, plan),
    };
    Ok(match approach {
        Approach::Few(all) => {
            let part = shard.map_or(0..all, |shard| shard.part_of(all));
            let solutions = limit.min((part.end - part.start).into());
            (Method::Enumerate, Counted { solutions, ..Counted::default() })
        }
        Approach::Enumerate(cost)
            if cost < ONE_THREAD && shard.is_none() && request.limit.is_some() =>
        {
            (Method::Enumerate, by_solver(puzzle, limit, watcher)?)
        }
        Approach::Enumerate(_) => (Method::Enumerate, by_chains(puzzle, limit, shard, watcher)?),
        Approach::Sum(plan) => (Method::Bands, by_sums(puzzle, plan, limit, shard, watcher)?),
    })
}

/// By the planned sum, or by several simpler ones if they should be quicker.
fn by_sums(
    puzzle: &Puzzle,
    plan: Plan,
    limit: u128,
    shard: Option<&Shard>,
    watcher: Watcher<'_>,
) -> Result<Counted, Cancelled> {
    // A shard must not be negative, as a part of a subtraction could be.
    if puzzle.has_marks() && shard.is_none() && plan.cost > CHEAP_SUM {
        let budget = rough_size(puzzle).share_for(limit) * plan.cost * MARKS_PENALTY;
        if let Some(subtraction) = Subtraction::within(puzzle, budget) {
            let counted = subtraction.count(watcher)?;
            return Ok(Counted { solutions: counted.solutions.min(limit), ..counted });
        }
    }
    by_bands(plan, limit, shard, watcher)
}
