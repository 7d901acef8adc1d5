//! Tables from which the solutions of a sparse puzzle are copied rather than searched for.
//!
//! Say which three digits each column has in each band. The bands then no longer interact: each
//! has a short list of *fillings*, and every way to take one filling from each list is a solution.
//! Such a choice of column digits is a *term*. It is one *option* for each of the three stacks, so
//! three short lists of options give all the terms. The band counter adds up the same terms.
//!
//! In reading order:
//!
//! | Module | Holds |
//! |---|---|
//! | `partition` | A box's digits by row or by column, and the options of a band or stack |
//! | `boxes`, `band` | The fillings of a box, and those of a band in any term |
//! | `layout` | All of those for one board, and what they cost |
//! | `products` | Every term in turn, for a list in any order |
//! | `ordered` | The solutions beneath one board of the chain, in order |

mod band;
mod boxes;
mod layout;
mod ordered;
mod partition;
mod products;

use std::sync::Arc;

pub(super) use layout::Tables;
pub(super) use ordered::Finisher;
pub(super) use products::Terms;

use super::last_band;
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
        if board.first_open().is_none_or(|open| open.row() >= 6) {
            return *self = Tabling::Declined;
        }
        *self = match Tables::new(board) {
            Some(tables) if ordered::pays(&tables) => Tabling::Ready(Arc::new(tables)),
            None if !last_band::is_roomy(board) => Tabling::Below(board.candidates()),
            _ => Tabling::Declined,
        };
    }
}
