//! Which boards get [tables](crate::fillings), from which solutions are copied and not searched for.

use std::sync::Arc;

use super::{last_band, ordered};
use crate::fillings::Tables;
use crate::solver::Node;

/// Whether there are tables for a board, and so for every board that the chain reaches from it.
#[derive(Clone)]
pub(super) enum Tabling {
    /// None yet, but a board with fewer candidates than this may get some.
    Below(u32),
    Ready(Arc<Tables>),
    /// They would be slower than the other shortcuts.
    Declined,
}

impl Tabling {
    pub const UNTRIED: Tabling = Tabling::Below(u32::MAX);

    /// Builds the tables of a propagated board, if they will speed up a list in order.
    pub fn attempt(&mut self, board: &Node) {
        if !matches!(*self, Tabling::Below(candidates) if board.candidates() < candidates) {
            return;
        }
        if board.first_open().is_none_or(|open| open.row() >= 6) || last_band::is_empty(board) {
            return *self = Tabling::Declined;
        }
        *self = match Tables::new(board) {
            Some(tables) if ordered::pays(&tables) => Tabling::Ready(Arc::new(tables)),
            None if !last_band::is_roomy(board) => Tabling::Below(board.candidates()),
            _ => Tabling::Declined,
        };
    }
}
