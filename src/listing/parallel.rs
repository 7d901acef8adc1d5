//! Enumerating on many threads, where no reader is waiting for the solutions in order.

use std::marker::PhantomData;

use rayon::prelude::*;

use super::board::Board;
use super::form::SolutionForm;
use super::piece::first_branch;
use super::rules::{PrunedRules, SudokuRules};
use super::shortcuts::WithShortcuts;
use crate::board::Grid;
use crate::chain::{self, Branch, Tally};
use crate::progress::{Cancelled, Watcher};

pub(crate) fn par_solutions<B: Board>(board: B) -> impl ParallelIterator<Item = Grid> + use<B> {
    chain::list_branches(PieceBranch(board, PhantomData))
}

/// Counts by visiting every solution, or the first `limit`. None is written out.
pub(crate) fn count(
    board: impl Board,
    limit: Option<u64>,
    watcher: Watcher<'_>,
) -> Result<Tally, Cancelled> {
    let report = |so_far: Tally| watcher.report(so_far.solutions as f64, limit.map(|n| n as f64));
    let whole = PieceBranch::<_, ()>(board, PhantomData);
    chain::count_branches(whole, limit.unwrap_or(u64::MAX), report)
}

/// A board as a branch of the search, whose solutions are written as `T`.
struct PieceBranch<B, T>(B, PhantomData<T>);

impl<B: Board, T: SolutionForm> Branch for PieceBranch<B, T> {
    type Rules = WithShortcuts<B, T>;

    fn size(&self) -> usize {
        self.0.candidates() as usize
    }

    fn split(&self) -> Option<Vec<Self>> {
        let Some(board) = self.0.clone().propagated() else { return Some(Vec::new()) };
        Some(first_branch(&board)?.into_iter().map(|part| PieceBranch(part, PhantomData)).collect())
    }

    fn into_rules(self) -> (WithShortcuts<B, T>, Option<usize>) {
        let mut rules = WithShortcuts::loaded(self.0);
        if T::UNWRITTEN.to_grid().is_none() {
            rules.allow_any_order();
        }
        (rules, None)
    }
}
