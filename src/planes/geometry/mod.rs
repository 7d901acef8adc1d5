//! Candidates, lines, planes and sets of planes, and which candidates are live.

mod bits;
mod line;
mod plane;
mod sets;
mod state;

pub(crate) use bits::Bits;
pub use line::{Line, LineKind, ParseLineError};
pub(crate) use plane::{CandidatePlanes, EVERY_FIELD, Family, Plane, Square, spots};
pub(crate) use sets::{Contact, PlaneSet, Squares};
pub(crate) use state::{Contradiction, State};
