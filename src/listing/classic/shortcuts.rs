//! Which shortcut finishes a classic board, if any does.

use std::ops::ControlFlow;

use super::ordered::TableLister;
use super::products::TermRun;
use super::subtree::Subtrees;
use super::table_state::TableState;
use super::{Classic, last_band};
use crate::board::{Cell, Grid};
use crate::listing::board::Board;
use crate::listing::form::SolutionForm;
use crate::listing::piece::{Start, starting};
use crate::listing::pruned::Pruned;
use crate::listing::relay;
use crate::listing::shortcuts::{Shortcuts, WithShortcuts};
use crate::listing::stream::{Visit, list_pieces};

/// Tables take about as long to build as this many solutions take to find without them.
const WORTH_TABLES: usize = 3000;

#[derive(Default)]
pub(crate) struct BandShortcuts {
    subtrees: Subtrees,
    table_lister: TableLister,
    /// How many solutions the shortcuts have found.
    listed: usize,
}

impl Shortcuts<Classic> for BandShortcuts {
    fn finish<T: SolutionForm>(
        &mut self,
        chain: &mut Pruned<Classic, T>,
        in_order: bool,
        found: &mut Vec<T>,
    ) -> bool {
        let known = found.len();
        let is_finished = self.try_each(chain, in_order, found);
        self.listed = self.listed.saturating_add(found.len() - known);
        if self.listed >= WORTH_TABLES && matches!(chain.board().tables, TableState::Below(_)) {
            build_tables(&mut chain.boards);
        }
        is_finished
    }

    fn work(&self) -> u64 {
        self.subtrees.work() + self.table_lister.work
    }

    fn prepare(board: &mut Classic) {
        board.tables.attempt(&board.node);
    }

    /// A search for the solutions that share the top band of `last`, and products for the others.
    fn list_in_any_order<T: SolutionForm>(
        board: &Classic,
        last: &Grid,
        visit: Visit<'_, T>,
    ) -> Option<u64> {
        let terms = TermRun::after(&board.clone().propagated()?.node, last)?;
        let mut same_top = board.clone();
        for cell in Cell::all().take(27) {
            same_top.restrict(cell, last.digit(cell).into());
        }
        let mut flow = ControlFlow::Continue(());
        let mut visit = |batch: &[T]| {
            debug_assert!(batch.iter().all(|grid| grid.solves(board)));
            flow = if flow.is_continue() { visit(batch) } else { flow };
            flow
        };
        let pieces = starting(same_top, Start::After(*last));
        let resumes = list_pieces::<WithShortcuts<Classic, T>>(pieces, true, &mut visit);
        if visit(&[]).is_continue() {
            took!(Products);
            relay::list(vec![terms], &mut visit);
        }
        Some(resumes)
    }
}

impl BandShortcuts {
    fn try_each<T: SolutionForm>(
        &mut self,
        chain: &mut Pruned<Classic, T>,
        in_order: bool,
        found: &mut Vec<T>,
    ) -> bool {
        let node = chain.board().node;
        let row = node.first_open().map_or(8, Cell::row);
        if row >= 6 {
            took!(LastBand);
            last_band::complete(&node, &T::from_digits(chain.board().grid().as_ascii()), found);
            return true;
        }
        if let Some(grid) = chain.lookahead.only_solution() {
            found.push(T::from_digits(grid.as_ascii()));
            return true;
        }
        if let TableState::Ready(tables) = &chain.board().tables {
            return row > 0 && self.table_lister.finish(tables, &node, found);
        }
        // The first choice is always a generator's, so that a lazy reader pays for one branch.
        if chain.choices.is_empty()
            || !self.subtrees.is_small(&node)
            || last_band::is_nearly_empty(&node)
        {
            return false;
        }
        let is_whole = self.subtrees.finish(&node, in_order, found);
        took!(Subtree if is_whole);
        if !is_whole {
            chain.lookahead.start_looking();
        }
        is_whole
    }
}

/// Tables serve more solutions the earlier their board, so the earliest that fits gets them.
fn build_tables(boards: &mut [Classic]) {
    let mut settled = None;
    for Classic { node, tables } in boards {
        match &settled {
            Some(settled) => tables.clone_from(settled),
            None => {
                tables.attempt(node);
                settled = (!matches!(tables, TableState::Below(_))).then(|| tables.clone());
            }
        }
    }
}
