//! Uniform solutions and estimates without a count, from a *cross*: a band and a stack.
//!
//! ```text
//!  1 | 2 | 3     Once box 1 is filled, the band and the stack do not interact. So the five boxes
//! ---+---+---    of the cross are a simpler puzzle, whose fillings are counted and drawn exactly,
//!  4 | 5 | 6     whatever their marks.
//! ---+---+---
//!  7 | 8 | 9     The other four are then guessed, and the trial is rejected if they do not fit.
//! ```
//!
//! The guess has few choices. Boxes 5 and 8 get one of 56 pairs of column partitions, and each then
//! has at most 8 fillings beside its left neighbour. That fixes the rows of box 6, which has at
//! most 8 fillings under box 3, and that fixes box 9. Every solution is reached in one way, and
//! the odds of all are made equal, so an accepted trial is exactly uniform. For the blank board
//! one in eleven is accepted.
//!
//! | Module | Holds |
//! |---|---|
//! | `fillings` | The ways to fill a box |
//! | `partners` | A weighted choice among the 56 pairs |
//! | `narrow` | Marks that no band or stack could use, which would only waste trials |
//! | `orient` | Which band and stack make the cross |
//! | `trial` | The trials |

mod fillings;
mod narrow;
mod orient;
mod partners;
#[cfg(test)]
mod tests;
mod trial;

pub use narrow::narrowed;
pub use trial::Cross;
