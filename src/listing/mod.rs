//! Listing a Sudoku's solutions, by the generators of [`chain`](crate::chain).
//!
//! Cells in row-major order, each trying its digits in ascending order, meet the solutions in
//! lexicographic order. Read in this order:
//!
//! | Module | Holds |
//! |---|---|
//! | `board` | What the search asks of a board |
//! | `form` | How a solution lies in a batch |
//! | `rules`, `plain`, `pruned` | The two sets of rules that the chain runs on |
//! | `lookahead` | What keeps the pruned chain from stalling |
//! | `shortcuts`, `size_limit` | The layer that may finish a board without the generators, and which boards are small enough |
//! | `piece`, `lister` | Parts of a board, and a chain that works through some |
//! | `solutions`, `cursor` | The iterators |
//! | `dance`, `show` | The moves, and a record of how far they have come, for watching |
//! | `stream`, `relay`, `task`, `workers` | Batches for one reader, from many threads |
//! | `parallel` | Many threads and no single reader |
//! | `classic` | The classic board and its shortcuts |
//! | `ruled` | The board under variant rules |

/// In tests, notes that a route of `routes` was taken. Otherwise it is nothing.
macro_rules! took {
    ($route:ident $(if $condition:expr)?) => {
        #[cfg(test)]
        if true $(&& $condition)? {
            $crate::listing::routes::Route::$route.log();
        }
    };
}

mod board;
mod classic;
mod cursor;
mod dance;
mod form;
mod lister;
mod lookahead;
mod parallel;
mod piece;
mod plain;
mod pruned;
mod relay;
#[cfg(test)]
pub(crate) mod routes;
mod ruled;
mod rules;
mod shortcuts;
mod show;
mod size_limit;
mod solutions;
mod stream;
mod task;
mod workers;

pub(crate) use classic::Classic;
pub use cursor::Cursor;
pub use dance::{Dance, Move, Struck};
pub(crate) use form::SolutionForm;
pub(crate) use parallel::{count, par_solutions};
pub(crate) use piece::Start;
pub(crate) use ruled::Ruled;
pub use show::{Opening, Show};
pub use solutions::Solutions;
pub(crate) use stream::{Mode, Visit, list};

use crate::board::Puzzle;

/// The solutions of a classic puzzle.
pub(crate) fn solutions(puzzle: &Puzzle) -> Solutions {
    Solutions::new(Classic::from(puzzle))
}
