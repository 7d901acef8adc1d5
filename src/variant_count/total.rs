//! The number of solutions, within a limit or a shard.

use super::VariantCounter;
use super::choice::{PricedTactic, Tactic};
use super::mirrors::{has_mirrors, merged_pieces};
use super::pieces::{Cutter, MOST_FOR_TWINS, Piece, TwinClasses, part, shuffled};
use crate::board::Puzzle;
use crate::constraints::Explorer;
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
        let counted =
            |solutions: u128| Counted { solutions: solutions.min(limit), ..Counted::default() };
        let Some(marks) = self.network.start(puzzle).filter(|_| limit > 0) else {
            return Ok((Method::Enumerate, counted(0)));
        };
        if request.method == Method::Enumerate {
            return Ok((Method::Enumerate, self.by_chains(puzzle, request, watcher)?));
        }
        let mut explorer = Explorer::default();
        if request.method == Method::Auto
            && let Some(few) = explorer.find_if_few(&self.network, marks, watcher)?
        {
            let own = request.shard.as_ref().map_or(&few[..], |shard| part(&few, shard));
            return Ok((Method::Enumerate, counted(own.len() as u128)));
        }
        // The shards of one count must agree on the tactic, whatever their limits.
        let planned = if request.shard.is_some() { u128::MAX } else { limit };
        let plan = self.plan(puzzle, marks, request.method, planned, watcher)?;
        let cutter =
            Cutter { network: &self.network, twins: TwinClasses::of(&self.network, puzzle) };
        let mut pieces = vec![Piece::whole(puzzle)];
        if let Tactic::Sum(handover, fillings) = plan.tactic {
            let pieces = self.cut_for(plan.tactic, &cutter, pieces, 1, MOST_FOR_TWINS);
            return Ok((
                Method::Bands,
                counted(self.sum(handover, &pieces, request, fillings, watcher)?),
            ));
        }
        if plan.cost > WORTH_MIRRORS && has_mirrors(puzzle, self.variant.rules()) {
            pieces = merged_pieces(&cutter);
        }
        let pieces = self.pieces_to_enumerate(&plan, &cutter, pieces, request.shard.as_ref());
        let expected = plan.solutions * request.shard.as_ref().map_or(1.0, Shard::share);
        let counts = self.enumerate(&explorer, &pieces, expected, limit, None, watcher)?;
        let weighted =
            pieces.iter().zip(counts).map(|(piece, count)| u128::from(piece.weight) * count);
        Ok((Method::Enumerate, counted(weighted.sum())))
    }

    /// Enough pieces for the threads and for an even progress; or a shard's share of a fixed number.
    pub(super) fn pieces_to_enumerate(
        &self,
        plan: &PricedTactic,
        cutter: &Cutter<'_>,
        pieces: Vec<Piece>,
        shard: Option<&Shard>,
    ) -> Vec<Piece> {
        let wanted = match (shard, rayon::current_num_threads()) {
            (Some(_), _) => MOST_PIECES,
            (None, 1) => (plan.cost / COST_A_PIECE / 2.0) as usize,
            (None, threads) => ((plan.cost / COST_A_PIECE) as usize).max(16 * threads),
        };
        let for_twins = (plan.cost / COST_A_PIECE * 128.0).min(MOST_FOR_TWINS as f64) as usize;
        let pieces = shuffled(self.cut_for(
            Tactic::Enumerate,
            cutter,
            pieces,
            wanted.min(MOST_PIECES),
            for_twins.max(64),
        ));
        shard.map_or(&pieces[..], |shard| part(&pieces, shard)).to_vec()
    }

    /// Has the generators visit every solution, with nothing divided out.
    fn by_chains(
        &self,
        puzzle: &Puzzle,
        request: &Request,
        watcher: Watcher<'_>,
    ) -> Result<Counted, Cancelled> {
        let mut pieces = vec![Piece::whole(puzzle)];
        if let Some(shard) = &request.shard {
            let cutter = Cutter { network: &self.network, twins: TwinClasses::none() };
            let all = shuffled(self.cut_for(Tactic::Enumerate, &cutter, pieces, MOST_PIECES, 0));
            pieces = part(&all, shard).to_vec();
        }
        let board = Ruled::new(&self.variant);
        let mut counted = Counted::default();
        for piece in pieces {
            let left = request
                .limit
                .map(|limit| (limit - counted.solutions).try_into().unwrap_or(u64::MAX));
            let tally = listing::count(board.with_puzzle(&piece.puzzle), left, watcher)?;
            counted.solutions += u128::from(tally.solutions.min(left.unwrap_or(u64::MAX)));
            counted.resumes += tally.resumes;
        }
        Ok(counted)
    }
}
