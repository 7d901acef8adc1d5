//! Symmetries, canonical forms, and counts of what is essentially different.

pub use crate::symmetry::{ParseSymmetryError, Symmetry};
