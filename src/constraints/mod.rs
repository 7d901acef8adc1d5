//! Variant rules as constraints: their propagation, and a search on it.
//!
//! Every rule compiles to four kinds of constraint, so adding a rule needs no new propagator.
//!
//! | Constraint | Is propagated by |
//! |---|---|
//! | Cells that all differ | Striking from peers; `houses`; and, if only some sets of digits will do, `cage` on a `family` |
//! | A relation between two cells | `relation` |
//! | A weighted sum | `sum` |
//! | An automaton along a line | `automaton`, built by `line_automata` |
//!
//! Read the rest in this order:
//!
//! | Module | Holds |
//! |---|---|
//! | `compile`, `implied` | The constraints of each rule, and those that follow from them |
//! | `network`, `filter` | All of them, indexed by their cells |
//! | `marks`, `propagation` | A board, and the loop that strikes its candidates |
//! | `branching`, `search` | Where to branch, and the search |
//! | `questions` | None, one or many; true candidates |
//! | `broken_rule` | Which rule is broken |

mod automaton;
mod branching;
mod broken_rule;
mod cage;
mod compile;
mod family;
mod filter;
mod houses;
mod implied;
mod line_automata;
mod marks;
mod network;
mod propagation;
mod questions;
mod relation;
mod search;
mod sum;

pub(crate) use marks::Marks;
pub(crate) use network::Network;
pub(crate) use propagation::Effort;
pub(crate) use questions::Solver;
pub(crate) use search::{Findings, VariantSearch};
