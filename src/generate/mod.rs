//! Making, finishing, minimising and checking puzzles. Read in this order:
//!
//! - `layout`: which cells are clues together.
//! - `removal`: taking a puzzle's clues away, one question at a time.
//! - `sliced`: the answers to those questions, hundreds at once.
//! - `minimize`: removal, for a puzzle that is given.
//! - `plan`, `stream`: removal, for one uniform grid after another, within the caller's bounds.
//! - `fewest`: finishing a draft with as few clues as can be found.
//! - `check`: judging a player's attempt.

mod check;
mod fewest;
mod layout;
mod minimize;
mod plan;
mod random;
mod removal;
mod sliced;
mod stream;
#[cfg(test)]
mod tests;

pub use check::Check;
pub(crate) use check::check;
pub use layout::{ClueLayout, ParseClueLayoutError};
pub(crate) use minimize::{minimize_all, redundant_in_all};
pub use plan::GenerateError;
pub(crate) use plan::Request;
pub use stream::{Generated, Puzzles};

use crate::board::{Grid, Puzzle};
use crate::listing;

/// Every solution in lexicographic order, unless there are more than `most`.
fn solutions_up_to(puzzle: &Puzzle, most: usize) -> Option<Vec<Grid>> {
    let grids = Vec::from_iter(listing::solutions(puzzle).take(most + 1));
    (grids.len() <= most).then_some(grids)
}
