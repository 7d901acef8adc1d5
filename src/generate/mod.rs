//! Making, finishing, minimising and checking puzzles. Each module uses only those above it:
//!
//! | Module | Holds |
//! |---|---|
//! | `layout`, `pattern`, `difficulty` | What a setter may ask for: a symmetry, the very cells, how hard |
//! | `removal`, `sliced` | Taking clues away, one question at a time; the answers, hundreds at once |
//! | `minimize` | Removal, for a puzzle that is given |
//! | `few_solutions`, `rivals` | A draft's few solutions, and the clues that single one out |
//! | `request`, `plan`, `refusals` | What is asked for, what each try must come to, and why none can |
//! | `grids` | The random solutions that tries start from |
//! | `fewest`, `climb` | The searches for few clues, and for the digits of a pattern |
//! | `tries` | One round of tries by any of these methods, on every core |
//! | `repeats`, `stream` | The distinct puzzles among the tries, in order |
//! | `check` | Judging a player's attempt |

mod check;
mod climb;
mod difficulty;
mod few_solutions;
mod fewest;
mod grids;
mod layout;
mod minimize;
mod pattern;
mod plan;
mod random;
mod refusals;
mod removal;
mod repeats;
mod request;
mod rivals;
mod sliced;
mod stream;
#[cfg(test)]
mod tests;
mod tries;

pub use check::Check;
pub(crate) use check::check;
pub use layout::{ClueLayout, ParseClueLayoutError};
pub use minimize::Redundant;
pub(crate) use minimize::{minimize_all, minimize_variant, redundant_in_all, redundant_in_variant};
pub use pattern::{CluePattern, ParseCluePatternError};
pub use request::GenerateError;
pub(crate) use request::GenerateRequest;
pub(crate) use stream::Assemble;
pub use stream::{Generated, Puzzles};
