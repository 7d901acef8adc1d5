//! The symmetries of the board. Read in this order:
//!
//! - `permutation`, `value`: a symmetry as a value.
//! - `canon`: the canonical form.
//! - `orbits`: counting solutions up to symmetry.

mod canon;
mod orbits;
mod permutation;
mod value;

pub use canon::Canonical;
pub(crate) use canon::canonical;
pub(crate) use orbits::orbits;
pub use orbits::{Orbits, SymmetryClass};
pub use value::{ParseSymmetryError, Symmetry};
