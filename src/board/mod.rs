//! The vocabulary that every engine shares: digits, cells, houses, puzzles, grids and games.

#[cfg(feature = "serde")]
pub(crate) mod as_text;
mod bit_set;
mod bytes;
mod candidate;
mod cell;
mod digit;
mod game;
mod grid;
mod house;
mod puzzle;
mod sorting;

pub use bytes::BytesError;
pub use candidate::{Candidate, ParseCandidateError};
pub use cell::{Cell, CellSet, Cells, ParseCellError};
pub use digit::{Digit, DigitSet, Digits, ParseDigitError};
pub use game::Game;
pub use grid::Grid;
pub use house::{House, HouseKind, ParseHouseError};
pub use puzzle::Puzzle;
pub(crate) use sorting::arranged;
