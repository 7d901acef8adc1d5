//! Which boards get [tables](crate::fillings), from which solutions are copied and not searched
//! for.

use std::sync::Arc;

use super::{last_band, ordered};
use crate::fillings::Tables;
use crate::solver::Node;

/// Whether there are tables for a board, and so for every board that the chain reaches from it.
#[derive(Clone)]
pub(super) enum TableState {
    /// None yet, but a board with fewer candidates than this may get some.
    Below(u32),
    Ready(Arc<Tables>),
    /// They would be slower than the other shortcuts.
    Declined,
}

impl TableState {
    pub const UNTRIED: TableState = TableState::Below(u32::MAX);

    /// Builds the tables of a propagated board, if they will speed up a list in order.
    pub fn attempt(&mut self, board: &Node) {
        if !matches!(*self, TableState::Below(candidates) if board.candidates() < candidates) {
            return;
        }
        if board.first_open().is_none_or(|open| open.row() >= 6) || last_band::is_empty(board) {
            return *self = TableState::Declined;
        }
        *self = match Tables::new(board) {
            Some(tables) if ordered::pays(&tables) => TableState::Ready(Arc::new(tables)),
            None if !last_band::is_nearly_empty(board) => TableState::Below(board.candidates()),
            _ => TableState::Declined,
        };
    }
}
