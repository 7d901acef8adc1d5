//! Exact counts and estimates, and the one place that chooses a method.
//!
//! No puzzle has more solutions than the blank board's 6.7 x 10^21, so counts are `u128` here.
//! Costs are model nanoseconds that depend on the puzzle alone, so every machine chooses alike.
//!
//! In reading order:
//!
//! | Module | Holds |
//! |---|---|
//! | `bands` | The band sum, and rejection from a cross of five boxes |
//! | `tree`, `enumeration` | The search tree's size and pieces; visits to every solution |
//! | `choice` | Which of those two a job takes |
//! | `summing`, `subtraction`, `total` | The count, within a limit or a shard |
//! | `by_candidate`, `numbering`, `estimate` | Candidate counts, uniform draws, estimates |

mod bands;
mod by_candidate;
mod choice;
mod counted;
mod enumeration;
mod estimate;
mod numbering;
mod random;
mod shard;
mod stage;
mod subtraction;
mod summing;
mod total;
mod tree;

pub(crate) use bands::{ByDigit, Cross, narrowed};
pub(crate) use by_candidate::{by_candidate, in_cell};
pub use choice::Method;
pub(crate) use choice::{cost, few};
pub(crate) use counted::Counted;
pub(crate) use enumeration::visit;
pub use estimate::Estimate;
pub(crate) use estimate::{Trials, estimate};
pub(crate) use numbering::{Numbering, NumberingPlan};
pub(crate) use random::{stream, streams};
pub use shard::{ParseShardError, Shard};
pub(crate) use stage::{for_each_part, stage};
pub(crate) use total::{Request, count, total, up_to};
pub(crate) use tree::rough_size;
