//! Boards to the puzzle: of the boards that stand together, the one that the others come from.

mod record;
mod sequence;

pub use record::{Named, Record, is_mask};
pub use sequence::Sequence;

/// What the input is read for.
#[derive(Clone, Copy, PartialEq, Eq, Default)]
pub enum Purpose {
    #[default]
    Puzzles,
    /// Each record is a puzzle and a player's answer, which may contradict it.
    Attempts,
}
