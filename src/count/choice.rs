//! The choice between the band sum and visiting every solution.

use super::bands::{Plan, Purpose};
use super::tree::rough_size;
use crate::board::Puzzle;
use crate::solver;

/// This many solutions are enumerated in less time than it takes to weigh the methods.
const FEW: u64 = 4096;
/// A limit this small is reached in about the time that it takes to weigh them.
const SMALL_LIMIT: u64 = 1 << 16;
/// The solver alone counts this many times as fast as a tree's cost says, since it writes no grid.
const SOLVER_SPEED: f64 = 3.0;
/// A sum of fewer model nanoseconds is not worth weighing against enumeration.
pub const CHEAP_SUM: f64 = 2e7;
/// The model nanoseconds of planning a sum and setting it up.
pub const PLANNING: f64 = 3e6;

/// How to count. The count is the same either way.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Default, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "lowercase"))]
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

/// The quickest way to do a job. It depends on the puzzle alone, as shards and samples must.
pub enum Approach<S> {
    /// The solutions were enumerated on the way, and there are this many.
    Few(u64),
    /// Visit every solution, for about this many model nanoseconds.
    Enumerate(f64),
    /// Run these sums.
    Sum(S),
}

/// One or more planned sums, of known cost.
pub trait Costed {
    /// In model nanoseconds.
    fn cost(&self) -> f64;
}

impl Costed for Plan {
    fn cost(&self) -> f64 {
        self.cost
    }
}

/// Chooses for a job that needs every solution. `plan` is called only if there are many.
pub fn choose<S: Costed>(puzzle: &Puzzle, plan: impl FnOnce() -> S) -> Approach<S> {
    if let Some(count) = few(puzzle) {
        return Approach::Few(count);
    }
    let sums = plan();
    if sums.cost() < CHEAP_SUM {
        return Approach::Sum(sums);
    }
    let enumeration = rough_size(puzzle).cost();
    if sums.cost() < enumeration { Approach::Sum(sums) } else { Approach::Enumerate(enumeration) }
}

/// Chooses for a count that may stop at `limit`.
///
/// Enumeration's cost grows with the limit from nothing, and a sum's from that of its first
/// terms. Changing over where they meet keeps the cost smooth.
pub fn choose_up_to(puzzle: &Puzzle, limit: u128, plan: impl FnOnce() -> Plan) -> Approach<Plan> {
    if limit <= SMALL_LIMIT.into() {
        return Approach::Enumerate(0.0);
    }
    if let Some(count) = few(puzzle) {
        return Approach::Few(count);
    }
    let size = rough_size(puzzle);
    let share = size.share_for(limit);
    let enumeration = share * size.cost() / SOLVER_SPEED;
    if enumeration < PLANNING {
        return Approach::Enumerate(enumeration);
    }
    let plan = plan();
    let sum = plan.first_terms_cost + share * (plan.cost - plan.first_terms_cost);
    if sum < enumeration { Approach::Sum(plan) } else { Approach::Enumerate(enumeration) }
}

/// The model nanoseconds of a whole count, by the method that would be chosen.
pub fn cost(puzzle: &Puzzle) -> f64 {
    /// The solver's cost of setting out, and of each solution.
    const START: f64 = 2e3;
    const SOLUTION: f64 = 100.0;
    match choose(puzzle, || Plan::new(puzzle, Purpose::Count)) {
        Approach::Few(count) => START + SOLUTION * count as f64,
        Approach::Enumerate(cost) => PLANNING + cost,
        Approach::Sum(plan) => PLANNING + plan.cost,
    }
}

/// The count, if it is small enough to enumerate at once.
pub fn few(puzzle: &Puzzle) -> Option<u64> {
    Some(solver::count_up_to(puzzle, FEW + 1)).filter(|&count| count <= FEW)
}
