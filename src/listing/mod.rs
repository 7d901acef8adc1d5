//! Listing a Sudoku's solutions, by the generators of [`chain`](crate::chain).
//!
//! Cells in row-major order, each trying its digits in ascending order, meet the solutions in
//! lexicographic order. Read in this order:
//!
//! | Module | Holds |
//! |---|---|
//! | `rules`, `plain`, `pruned` | The two sets of rules that the chain runs on |
//! | `lookahead`, `shading` | What keeps the pruned chain from stalling |
//! | `last_band`, `tables`, `subtree` | Three ways to finish a board without the generators |
//! | `piece`, `lister` | Parts of a puzzle, and a chain that works through some |
//! | `solutions`, `cursor`, `dance` | The iterators |
//! | `stream`, `relay`, `task`, `offers` | Batches for one reader, from many threads |
//! | `parallel` | Many threads and no single reader |

mod cursor;
mod dance;
mod last_band;
mod lister;
mod lookahead;
mod offers;
mod parallel;
mod piece;
mod plain;
mod pruned;
mod record;
mod relay;
mod rules;
mod shading;
mod size_limit;
mod solutions;
mod stream;
mod subtree;
mod tables;
mod task;
#[cfg(test)]
mod tests;

pub use cursor::Cursor;
pub use dance::{Dance, Move};
pub(crate) use parallel::{count, par_solutions};
pub(crate) use piece::Start;
pub(crate) use record::Record;
pub use solutions::Solutions;
pub(crate) use solutions::solutions;
pub(crate) use stream::{Mode, list};
