//! Rating and explaining by the permutations of planes, after logel. `docs/patterns.md` has the
//! definitions.
//!
//! Each layer uses only those above it:
//!
//! | Layer | Job |
//! |---|---|
//! | `rule`, `rung` | The ladder's rules and rungs, as values |
//! | `geometry/` | Candidates, lines and planes; what is live |
//! | `tables/` | What a plane set eliminates, quickly |
//! | `search/` | The same for any set, and with how few lines |
//! | `closure/` | Rules applied until nothing changes |
//! | `rating` | The lowest rung and the least size that solve a puzzle |
//! | `proof/` | The deductions, written down |
//!
//! Removing candidates never disables a deduction. So a closure is the same in whatever order it
//! is reached, and work done on one state holds for every smaller one. All the shortcuts here
//! rest on that.

mod closure;
mod geometry;
mod proof;
mod rating;
mod rule;
mod rung;
mod search;
mod tables;
#[cfg(test)]
mod tests;

pub use geometry::{Line, LineKind, ParseLineError};
pub use proof::{End, Forced, Pattern, Proof, Step, Why};
pub(crate) use proof::{explain, marks_after, why_forced, why_not};
pub(crate) use rating::{rate, size};
pub use rung::{Ladder, ParseRatingError, ParseRungError, Rating, Rung};
