//! Visiting every solution of some pieces, on every thread.

use std::ops::ControlFlow;
use std::sync::Mutex;

use rayon::prelude::*;

use super::VariantCounter;
use super::pieces::Piece;
use crate::board::Grid;
use crate::constraints::{Explorer, Harvest};
use crate::progress::{Cancelled, Watcher};

/// What the threads have done between them.
#[derive(Default)]
struct Score {
    /// Each solution as often as its piece's weight says.
    solutions: u128,
    pieces: usize,
    is_cancelled: bool,
}

impl Score {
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
    /// weighted sum, which is `expected` to be about so large, reaches `limit`.
    pub(super) fn enumerate(
        &self,
        explorer: &Explorer,
        pieces: &[Piece],
        expected: f64,
        limit: u128,
        visit: Option<GridVisit<'_>>,
        watcher: Watcher<'_>,
    ) -> Result<Vec<u128>, Cancelled> {
        let score = Mutex::new(Score::default());
        let add = |solutions: u128, finished: usize| {
            let mut score = score.lock().expect("a panic has already ended the count");
            score.solutions += solutions;
            score.pieces += finished;
            score.is_cancelled |= watcher
                .report(score.done(pieces.len(), expected), Some(pieces.len() as f64))
                .is_err();
            if score.is_cancelled || score.solutions >= limit {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        };
        let count = |explorer: &mut Explorer, piece: &Piece| {
            let mut harvest = Harvest { grids: visit.map(|_| Vec::new()), ..Harvest::default() };
            let mut scored = 0;
            let mut report = |harvest: &mut Harvest| {
                if let Some((visit, grids)) = visit.zip(harvest.grids.as_mut()) {
                    visit(piece, grids);
                    grids.clear();
                }
                let new = harvest.solutions - std::mem::replace(&mut scored, harvest.solutions);
                add(u128::from(new) * u128::from(piece.weight), 0)
            };
            if let Some(marks) =
                add(0, 0).continue_value().and_then(|()| self.network.start(&piece.puzzle))
            {
                let _ = explorer.visit(&self.network, marks, &mut harvest, &mut report);
            }
            let _ = add(0, 1);
            harvest.solutions.into()
        };
        // The pieces differ much in size, so any that is left must be free to go to another thread.
        let counts = pieces.par_iter().with_max_len(1).map_with(explorer.clone(), count).collect();
        match score.into_inner().expect("a panic has already ended the count").is_cancelled {
            true => Err(Cancelled),
            false => Ok(counts),
        }
    }
}
