//! The symmetries of the board.

mod permutation;
mod value;

pub use value::{ParseSymmetryError, Symmetry};
