//! List, count, sample and explain the solutions of a 9x9 Sudoku.
//!
//! Everything starts from a [`Puzzle`]: givens or pencil marks, parsed from any common format.
//!
//! ```
//! use celldance::{BigUint, Puzzle};
//!
//! let puzzle: Puzzle =
//!     "19...8..5..2.5..898.674.........4.92.23.7.81.56.8.........279.393..8.1..2..5...48"
//!         .parse()?;
//! for grid in puzzle.solutions().take(10) {
//!     println!("{grid}");
//! }
//! assert_eq!(puzzle.count(), BigUint::from(2u8));
//! # Ok::<(), celldance::ParseError>(())
//! ```
//!
//! | To | Call |
//! |---|---|
//! | Read many puzzles from a stream | [`Reader`] |
//! | Ask "none, one or many?" | [`Puzzle::solve`], [`solve_all`] |
//! | List the solutions lazily, in order | [`Puzzle::solutions`], [`Puzzle::par_solutions`], [`Puzzle::listing`] |
//! | Count them | [`Puzzle::count`], [`Puzzle::counter`], [`Puzzle::estimate`] |
//! | Use them without listing them | [`Puzzle::nth`], [`Puzzle::rank`], [`Puzzle::samples`], [`Puzzle::candidate_counts`] |
//! | See why | [`Puzzle::rate`], [`Puzzle::explain`], [`Puzzle::why_not`] |
//! | Follow the generators | [`Puzzle::dance`], [`Puzzle::plain_dance`] |
//!
//! # Long calls
//!
//! Heavy work runs on rayon's current pool. A call that can run long has a form ending in `_with`,
//! which reports its [`Progress`] and can be cancelled:
//!
//! ```
//! use std::ops::ControlFlow;
//! use celldance::{Cancelled, Puzzle};
//!
//! assert_eq!(Puzzle::BLANK.count_with(|_progress| ControlFlow::Break(())), Err(Cancelled));
//! ```
//!
//! # Features
//!
//! The default feature `cli` builds the command line. A library needs none of its dependencies, so
//! set `default-features = false`.

mod board;
pub mod chain;
mod count;
mod facade;
mod generate;
mod index;
mod listing;
mod planes;
mod progress;
pub mod render;
mod solver;
mod symmetry;
mod techniques;
mod text;
mod vector;

pub use board::*;
#[allow(unused_imports)]
pub use facade::{
    counting::*, explaining::*, generating::*, hinting::*, indexing::*, listing::*, solving::*,
    symmetry::*,
};
pub use num_bigint::BigUint;
pub use progress::{Cancelled, Progress};
pub use text::*;

// Unit tests reach the paths that this processor would not choose. They share the suite's
// reference backtracker, which knows this crate by its name.
#[cfg(test)]
extern crate self as celldance;
#[cfg(test)]
#[path = "../tests/suite/support/oracle.rs"]
mod oracle;
