//! Visiting every solution of some pieces, on every thread.

use std::sync::Mutex;

use rayon::prelude::*;

use super::pieces::Piece;
use super::plan::CountPlan;
use super::{VariantCounter, lock};
use crate::board::Grid;
use crate::constraints::{Findings, VariantSearch};
use crate::count::{Request, Shard};
use crate::progress::{Cancelled, Watcher};

/// What the threads have done between them.
#[derive(Default)]
struct Totals {
    /// Each solution as often as its piece's weight says.
    solutions: u128,
    pieces: usize,
    is_cancelled: bool,
}

impl Totals {
    /// How much is done, in pieces. Until many are finished, the solutions tell that better.
    fn done(&self, pieces: usize, expected: f64) -> f64 {
        const MANY: usize = 64;
        let by_solutions = self.solutions as f64 / expected * pieces as f64;
        let most = (self.pieces + 1).min(pieces) as f64;
        if self.pieces < MANY { by_solutions.min(most) } else { self.pieces as f64 }
    }
}

/// Is given some solutions of a piece.
pub type GridVisit<'a> = &'a (dyn Fn(&Piece, &[Grid]) + Sync);

impl VariantCounter {
    /// The number of solutions of each piece, without its weight. They are cut short once their
    /// weighted sum reaches the limit. With a shard, the pieces are those of that shard.
    pub(super) fn enumerate(
        &self,
        plan: &CountPlan,
        pieces: &[Piece],
        request: &Request,
        visit: Option<GridVisit<'_>>,
        watcher: Watcher<'_>,
    ) -> Result<Vec<u128>, Cancelled> {
        let expected = plan.solutions * request.shard.as_ref().map_or(1.0, Shard::share);
        let limit = request.limit.unwrap_or(u128::MAX);
        let totals = Mutex::new(Totals::default());
        // Adds to the totals and reports them. Returns whether to go on.
        let add = |solutions: u128, finished: usize| {
            let mut totals = lock(&totals);
            totals.solutions += solutions;
            totals.pieces += finished;
            let done = totals.done(pieces.len(), expected);
            totals.is_cancelled |= watcher.report(done, Some(pieces.len() as f64)).is_err();
            !totals.is_cancelled && totals.solutions < limit
        };
        let count = |search: &mut VariantSearch, piece: &Piece| {
            let mut findings = Findings { grids: visit.map(|_| Vec::new()), ..Findings::default() };
            let mut reported = 0;
            let mut report = |findings: &mut Findings| {
                if let Some((visit, grids)) = visit.zip(findings.grids.as_mut()) {
                    visit(piece, grids);
                    grids.clear();
                }
                let new = findings.solutions - std::mem::replace(&mut reported, findings.solutions);
                add(piece.weighted(new.into()), 0)
            };
            if add(0, 0)
                && let Some(marks) = self.network.start(&piece.puzzle)
            {
                search.visit(&self.network, marks, &mut findings, &mut report);
            }
            add(0, 1);
            findings.solutions.into()
        };
        // The pieces differ much in size, so any that is left must be free to go to another thread.
        let counts =
            pieces.par_iter().with_max_len(1).map_with(plan.search.clone(), count).collect();
        match lock(&totals).is_cancelled {
            true => Err(Cancelled),
            false => Ok(counts),
        }
    }
}
