//! Rating and explaining by the permutations of planes, after logel. `docs/patterns.md` has the
//! definitions.
//!
//! Each layer uses only those above it:
//!
//! | Layer | Files | Job |
//! |---|---|---|
//! | Geometry | `line`, `plane`, `sets`, `state` | Candidates, lines and planes; what is live |
//! | Tables | `sieve`, `tables`, `join`, `two_line` | What a plane set eliminates, quickly |
//! | Search | `work`, `region`, `search`, `witnesses`, `base` | The same for any set, and with how few lines |
//! | Closures | `finder`, `level_zero`, `level_one` | Rules applied until nothing changes |
//! | Ratings | `rung`, `climb` | The lowest rung and the least size that solve a puzzle |
//! | Proofs | `pattern`, `proof`, `trim`, `prover`, `explain` | The deductions, written down |
//!
//! Removing candidates never disables a deduction. So a closure is the same in whatever order it
//! is reached, and work done on one state holds for every smaller one. All the shortcuts here
//! rest on that.

mod base;
mod bits;
mod climb;
mod explain;
mod finder;
mod join;
mod level_one;
mod level_zero;
mod line;
mod pattern;
mod plane;
mod proof;
mod prover;
mod region;
mod rung;
mod search;
mod sets;
mod sieve;
mod state;
mod tables;
#[cfg(test)]
mod tests;
mod trim;
mod two_line;
mod witnesses;
mod work;

pub(crate) use climb::{rate, size};
pub(crate) use explain::{explain, why_forced, why_not};
pub use line::{Line, LineKind, ParseLineError};
pub use pattern::Pattern;
pub(crate) use proof::marks_after;
pub use proof::{End, Forced, Proof, Step, Why};
pub use rung::{Ladder, ParseRatingError, ParseRungError, Rating, Rung};
