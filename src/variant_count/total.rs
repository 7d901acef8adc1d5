//! The number of solutions, within a limit or a shard.

use super::VariantCounter;
use super::mirrors::{has_mirrors, merged_pieces};
use super::pieces::{Cutter, MOST_FOR_TWINS, Piece, TwinClasses, part, shuffled};
use super::plan::{Assessment, CountPlan, Strategy};
use crate::board::Puzzle;
use crate::count::{Counted, Method, Request, Shard};
use crate::listing::{self, Ruled};
use crate::progress::{Cancelled, Watcher};

/// An enumeration is cut into pieces of about this cost. One thread does the cutting, so finer
/// pieces would keep the others waiting.
const COST_A_PIECE: f64 = 1.6e7;
const MOST_PIECES: usize = 1 << 14;
/// Merging mirror images takes about a third of this, and saves seven eighths or more.
const WORTH_MIRRORS: f64 = 2e8;

impl VariantCounter {
    /// The count asked for, and the method that found it.
    pub fn count(
        &self,
        request: &Request,
        watcher: Watcher<'_>,
    ) -> Result<(Method, Counted), Cancelled> {
        self.count_within(self.puzzle(), request, watcher)
    }

    /// The same for the variant's rules on another puzzle.
    pub(super) fn count_within(
        &self,
        puzzle: &Puzzle,
        request: &Request,
        watcher: Watcher<'_>,
    ) -> Result<(Method, Counted), Cancelled> {
        let limit = request.limit.unwrap_or(u128::MAX);
        if limit == 0 {
            return Ok((Method::Enumerate, Counted::default()));
        }
        if request.method == Method::Enumerate {
            return Ok((Method::Enumerate, self.by_chains(puzzle, request, watcher)?));
        }
        // The shards of one count must agree on the strategy, whatever their limits.
        let planned = if request.shard.is_some() { u128::MAX } else { limit };
        let (method, solutions) = match self.assess(puzzle, request.method, planned, watcher)? {
            Assessment::Few(grids) => {
                (Method::Enumerate, part(&grids, request.shard.as_ref()).len() as u128)
            }
            Assessment::Many(plan) => {
                let is_sum = matches!(plan.strategy, Strategy::Sum(_));
                let method = if is_sum { Method::Bands } else { Method::Enumerate };
                (method, self.follow(&plan, puzzle, request, watcher)?)
            }
        };
        Ok((method, Counted { solutions: solutions.min(limit), ..Counted::default() }))
    }

    /// The count by a plan for `puzzle`, or at least the limit.
    pub(super) fn follow(
        &self,
        plan: &CountPlan,
        puzzle: &Puzzle,
        request: &Request,
        watcher: Watcher<'_>,
    ) -> Result<u128, Cancelled> {
        if let Strategy::Sum(handover) = plan.strategy {
            return self.sum(handover, puzzle, plan.twins, request, plan.fillings, watcher);
        }
        let pieces = match plan.cost > WORTH_MIRRORS && has_mirrors(puzzle, self.variant.rules()) {
            true => merged_pieces(&Cutter { network: &self.network, twins: plan.twins }),
            false => vec![Piece::whole(puzzle)],
        };
        let pieces = self.pieces_to_enumerate(plan, pieces, request.shard.as_ref());
        let counts = self.enumerate(plan, &pieces, request, None, watcher)?;
        Ok(pieces.iter().zip(counts).map(|(piece, count)| piece.weighted(count)).sum())
    }

    /// Enough pieces for the threads and for an even progress; or a shard's share of a fixed
    /// number.
    pub(super) fn pieces_to_enumerate(
        &self,
        plan: &CountPlan,
        pieces: Vec<Piece>,
        shard: Option<&Shard>,
    ) -> Vec<Piece> {
        let wanted = match (shard, rayon::current_num_threads()) {
            (Some(_), _) => MOST_PIECES,
            (None, 1) => (plan.cost / COST_A_PIECE / 2.0) as usize,
            (None, threads) => ((plan.cost / COST_A_PIECE) as usize).max(16 * threads),
        };
        let for_twins = (plan.cost / COST_A_PIECE * 128.0).min(MOST_FOR_TWINS as f64) as usize;
        let cutter = Cutter { network: &self.network, twins: plan.twins };
        let pieces =
            cutter.cut_up(Strategy::Enumerate, pieces, wanted.min(MOST_PIECES), for_twins.max(64));
        part(&shuffled(pieces), shard).to_vec()
    }

    /// Has the generators visit every solution, with nothing divided out.
    fn by_chains(
        &self,
        puzzle: &Puzzle,
        request: &Request,
        watcher: Watcher<'_>,
    ) -> Result<Counted, Cancelled> {
        let cutter = Cutter { network: &self.network, twins: TwinClasses::none() };
        let wanted = if request.shard.is_some() { MOST_PIECES } else { 1 };
        let pieces =
            shuffled(cutter.cut_up(Strategy::Enumerate, vec![Piece::whole(puzzle)], wanted, 0));
        let board = Ruled::new(&self.variant);
        let mut counted = Counted::default();
        for piece in part(&pieces, request.shard.as_ref()) {
            let left = request.limit.map(|limit| limit - counted.solutions);
            if left == Some(0) {
                break;
            }
            let left = left.map(|left| left.try_into().unwrap_or(u64::MAX));
            let tally = listing::count(board.with_puzzle(&piece.puzzle), left, watcher)?;
            counted.solutions += u128::from(tally.solutions);
            counted.resumes += tally.resumes;
        }
        Ok(counted)
    }
}
