//! The solutions numbered in whatever order is cheapest, so that a random number draws one.
//!
//! A sample starts from a *ticket*: a number drawn uniformly below the count. Sample `i` has
//! random streams of its own, so it does not depend on the thread count or on the batches.

use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering};

use rand::RngExt;
use rand::distr::Uniform;
use rayon::prelude::*;

use super::bands::{NumberedSum, Plan, Purpose, Sum, Ticket, tickets_among};
use super::choice::{Approach, choose, few};
use super::random::streams;
use super::tree::{self, rough_size};
use crate::board::{Grid, Puzzle};
use crate::progress::{Cancelled, Watcher};
use crate::vector::Cpu;
use crate::{listing, solver};

/// Solutions are kept in a list if there are at most this many: 5 MB.
const LONGEST_LIST: u128 = 1 << 16;
/// A search tree is cut into pieces of about this many model nanoseconds.
const PIECE_COST: f64 = 2e4;
const MOST_PIECES: usize = 1 << 15;

/// How a puzzle's solutions are to be numbered.
pub struct NumberingPlan {
    puzzle: Puzzle,
    approach: Approach<Plan>,
}

impl NumberingPlan {
    /// The quickest way. A batch of grids may then cost as much again, however small it is.
    pub fn quickest(puzzle: &Puzzle) -> NumberingPlan {
        NumberingPlan {
            puzzle: *puzzle,
            approach: choose(puzzle, || Plan::new(puzzle, Purpose::Terms)),
        }
    }

    /// A way after which even one grid at a time is cheap.
    pub fn by_search(puzzle: &Puzzle) -> NumberingPlan {
        let approach = few(puzzle)
            .map_or_else(|| Approach::Enumerate(rough_size(puzzle).cost()), Approach::Few);
        NumberingPlan { puzzle: *puzzle, approach }
    }

    /// The model nanoseconds of [`NumberingPlan::run`]; `None` if the solutions are few.
    pub fn cost(&self) -> Option<f64> {
        match &self.approach {
            Approach::Few(_) => None,
            Approach::Enumerate(cost) => Some(*cost),
            Approach::Sum(plan) => Some(plan.cost),
        }
    }

    pub fn run(&self, watcher: Watcher<'_>) -> Result<Numbering, Cancelled> {
        let list = || Numbering::List(listing::solutions(&self.puzzle).collect());
        Ok(match &self.approach {
            Approach::Few(_) => list(),
            Approach::Enumerate(cost) => match Pieces::new(&self.puzzle, *cost, watcher)? {
                pieces if pieces.total() <= LONGEST_LIST => Numbering::List(pieces.all()),
                pieces => Numbering::Pieces(pieces),
            },
            Approach::Sum(plan) => {
                let sum = Sum::new(Cpu::best(), plan.clone());
                Numbering::Sum(Box::new(NumberedSum::new(sum, watcher)?))
            }
        })
    }
}

/// A puzzle's solutions, each with a number.
pub enum Numbering {
    List(Vec<Grid>),
    Pieces(Pieces),
    Sum(Box<NumberedSum>),
}

impl Numbering {
    /// The seed's samples with these numbers; none if there is no solution.
    pub fn grids(
        &self,
        seed: u64,
        numbers: Range<u64>,
        watcher: Watcher<'_>,
    ) -> Result<Vec<Grid>, Cancelled> {
        let Ok(any_solution) = Uniform::new(0, self.total()) else { return Ok(Vec::new()) };
        let streams = streams(seed);
        let stream = |sample: usize, step: u64| {
            streams((numbers.start + sample as u64).wrapping_mul(2) + step)
        };
        let ticket = |sample| Ticket { solution: stream(sample, 0).sample(any_solution), sample };
        let samples = (0..(numbers.end - numbers.start) as usize).into_par_iter();
        let mut tickets: Vec<_> = samples.with_min_len(4096).map(ticket).collect();
        let mut grids = match self {
            Numbering::List(grids) => {
                return Ok(tickets.iter().map(|ticket| grids[ticket.solution as usize]).collect());
            }
            Numbering::Pieces(pieces) => {
                tickets.par_sort_unstable();
                pieces.redeem(&tickets, watcher)?
            }
            Numbering::Sum(sum) => {
                tickets.par_sort_unstable();
                sum.redeem(&tickets, |sample| stream(sample, 1), watcher)?
            }
        };
        grids.sort_by_cached_key(|&(sample, _)| sample);
        Ok(grids.into_iter().map(|(_, grid)| grid).collect())
    }

    fn total(&self) -> u128 {
        match self {
            Numbering::List(grids) => grids.len() as u128,
            Numbering::Pieces(pieces) => pieces.total(),
            Numbering::Sum(sum) => sum.total,
        }
    }
}

/// Puzzles that share out the solutions, each with the numbers of its own.
pub struct Pieces(Vec<(Puzzle, Range<u128>)>);

impl Pieces {
    fn new(puzzle: &Puzzle, cost: f64, watcher: Watcher<'_>) -> Result<Pieces, Cancelled> {
        let pieces = tree::split(puzzle, MOST_PIECES.min((cost / PIECE_COST) as usize));
        let done = AtomicUsize::new(0);
        let count = |piece: &Puzzle| {
            watcher
                .report(done.fetch_add(1, Ordering::Relaxed) as f64, Some(pieces.len() as f64))?;
            Ok(u128::from(solver::count_up_to(piece, u64::MAX)))
        };
        let counts: Vec<u128> = pieces.par_iter().map(count).collect::<Result<_, _>>()?;
        let mut numbered = Vec::new();
        let mut next = 0;
        for (piece, count) in pieces.into_iter().zip(counts).filter(|&(_, count)| count > 0) {
            numbered.push((piece, next..next + count));
            next += count;
        }
        Ok(Pieces(numbered))
    }

    fn total(&self) -> u128 {
        self.0.last().map_or(0, |(_, numbers)| numbers.end)
    }

    fn all(&self) -> Vec<Grid> {
        self.0.par_iter().flat_map_iter(|(piece, _)| listing::solutions(piece)).collect()
    }

    /// The solution of each ticket, with its sample's index. The tickets are in order.
    fn redeem(
        &self,
        tickets: &[Ticket],
        watcher: Watcher<'_>,
    ) -> Result<Vec<(usize, Grid)>, Cancelled> {
        let piece_of =
            |ticket: &Ticket| self.0.partition_point(|(_, numbers)| numbers.end <= ticket.solution);
        let mut wanted: Vec<usize> = tickets.iter().map(piece_of).collect();
        wanted.dedup();
        let done = AtomicUsize::new(0);
        let redeem_in = |&index: &usize| {
            watcher
                .report(done.fetch_add(1, Ordering::Relaxed) as f64, Some(wanted.len() as f64))?;
            let (piece, numbers) = &self.0[index];
            let mut solutions = numbers.clone().zip(listing::solutions(piece));
            let mut grids = Vec::new();
            for equals in tickets_among(tickets, numbers).chunk_by(|a, b| a.solution == b.solution)
            {
                let found = solutions.find(|&(number, _)| number == equals[0].solution);
                let (_, grid) = found.expect("the piece was counted");
                grids.extend(equals.iter().map(|ticket| (ticket.sample, grid)));
            }
            Ok(grids)
        };
        Ok(wanted.par_iter().map(redeem_in).collect::<Result<Vec<_>, _>>()?.concat())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::oracle::{self, random_givens};
    use crate::progress::unwatched;

    #[test]
    fn pieces_give_each_solution_one_number() {
        let puzzle = random_givens(5, 29);
        let pieces = unwatched(|watcher| Pieces::new(&puzzle, 10.0 * PIECE_COST, watcher));
        let twice = (0..2 * pieces.total() as usize)
            .map(|sample| Ticket { solution: sample as u128 / 2, sample });
        let tickets: Vec<_> = twice.collect();
        let grids = unwatched(|watcher| pieces.redeem(&tickets, watcher));
        let mut grids: Vec<_> = grids.iter().map(|(_, grid)| grid.to_string()).collect();
        grids.sort();
        let expected = oracle::solutions(&puzzle).into_iter().flat_map(|grid| [grid.clone(), grid]);
        assert_eq!(grids, expected.collect::<Vec<_>>());
    }
}
