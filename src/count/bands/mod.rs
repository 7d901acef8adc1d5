//! The band counter: an exact count without visiting a solution.
//!
//! A filled box is two partitions of the digits into triples, one by column and one by row. Once
//! every box has its column partition the bands no longer interact, and each has some number of
//! row fillings. So the count is a sum, over one option for each stack, of the product of three
//! table entries. The idea is Felgenhauer, Jarvis and Russell's, for the blank board. Here the sum
//! is grouped by the column partitions `a`, `b` and `c` of the top band:
//!
//! ```text
//! count                = sum over a, b, c of  fillings of the top band * completions(a, b, c)
//! completions(a, b, c) = sum over the options under a, b and c of
//!                                             fillings of the middle * fillings of the bottom
//! ```
//!
//! Nearly all the work is in the completions, and they know nothing of the top band's clues. So
//! they need computing only once for each orbit of the lower bands' symmetry, which is far larger
//! than the puzzle's own.
//!
//! In reading order:
//!
//! | Module | Holds |
//! |---|---|
//! | `classes` | The [partitions](crate::fillings) that a box cannot tell apart |
//! | `stack`, `band` | A stack's options; a band's table of fillings |
//! | `layout`, `symmetry`, `plan` | The ways to turn the puzzle, and the cheapest of them |
//! | `branch` | The orbits of `a`, which rayon splits |
//! | `lower`, `table`, `kernel` | The completions |
//! | `sum` | The count |
//! | `marginals`, `draw` | From the same terms: candidate counts and samples |
//! | `cross` | From the same partitions, with no sum: samples and estimates |

mod band;
mod branch;
mod classes;
mod cross;
mod draw;
mod kernel;
mod layout;
mod lower;
mod marginals;
mod plan;
mod stack;
mod sum;
mod symmetry;
mod table;
#[cfg(test)]
mod tests;

pub use cross::{Cross, narrowed};
pub use draw::{NumberedSum, Ticket, tickets_among};
pub use layout::relaxed;
pub use marginals::ByDigit;
pub use plan::{Chute, Plan, Purpose};
pub use sum::Sum;
