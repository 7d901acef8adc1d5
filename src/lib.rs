//! List, count, sample and explain the solutions of a 9x9 Sudoku.
//!
//! Everything starts from a [`Puzzle`]: givens or pencil marks, parsed from any common format. A
//! [`Variant`] is a puzzle with further [`Rules`], such as cages or thermometers.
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
//! | List the solutions lazily, in order | [`Puzzle::solutions`], [`Puzzle::par_solutions`], [`Puzzle::listing`], [`Cursor`] |
//! | Count them | [`Puzzle::count`], [`Puzzle::counter`], [`Puzzle::estimate`] |
//! | Use them without listing them | [`Puzzle::nth`], [`Puzzle::rank`], [`Puzzle::samples`], [`Puzzle::candidate_counts`] |
//! | See why | [`Puzzle::rate`], [`Puzzle::explain`], [`Puzzle::why_not`] |
//! | Help a player | [`Game::hint`], [`Puzzle::hint`], [`Puzzle::difficulty`], [`Puzzle::check`] |
//! | Make puzzles | [`Puzzle::generator`], [`Puzzle::minimize`] |
//! | Tell equivalent puzzles | [`Puzzle::canonical`], [`Symmetry`], [`Puzzle::count_up_to_symmetry`] |
//! | Solve, list, count, sample or make a variant | The methods of [`Variant`], [`Reader::with_rules`] |
//! | Write a puzzle for f-puzzles or SudokuPad | [`FPuzzles`] |
//! | Show a result as text, SVG, PDF or JSON | [`render`] |
//! | Follow the generators | [`Puzzle::dance`], [`Puzzle::plain_dance`], [`Show`] |
//! | Run them on rules of your own | [`chain`] |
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
//! set `default-features = false`. The feature `serde` adds `Serialize` and `Deserialize` to the
//! values and results.

mod board;
pub mod chain;
mod constraints;
mod count;
mod exchange;
mod facade;
mod fillings;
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
mod variant;
mod variant_count;
mod vector;

pub use board::{
    BytesError, Candidate, Cell, CellSet, Cells, Digit, DigitSet, Digits, Game, Grid, House,
    HouseKind, ParseCandidateError, ParseCellError, ParseDigitError, ParseHouseError, Puzzle,
};
pub use count::{Estimate, Method, ParseShardError, Shard};
pub use exchange::{ExportError, FPuzzles};
pub use facade::counting::{Count, Counter};
pub use facade::generating::{Generator, Minimizer};
pub use facade::listing::{Listed, Listing};
pub use facade::rating::{difficulties, difficulties_up_to};
pub use facade::solving::{instruction_set, solve_all};
pub use facade::symmetry::PencilMarksError;
pub use generate::{
    Check, ClueLayout, CluePattern, GenerateError, Generated, ParseClueLayoutError,
    ParseCluePatternError, Puzzles, Redundant,
};
pub use index::{CandidateCounts, Samples};
pub use listing::{Cursor, Dance, Move, Opening, Show, Solutions, Struck};
pub use num_bigint::BigUint;
pub use planes::{
    End, Forced, Ladder, Line, LineKind, ParseLineError, ParseRatingError, ParseRungError, Pattern,
    Proof, Rating, Rung, Step, Why,
};
pub use progress::{Cancelled, Progress};
pub use solver::Verdict;
pub use symmetry::{Canonical, Orbits, ParseSymmetryError, Symmetry, SymmetryClass};
pub use techniques::{
    Claim, DeadEnd, Difficulty, Evidence, Flaw, Hint, HintEnd, HintStep, Level, Link, Mistakes,
    NotUnique, ParseLevelError, ParseSeRatingError, ParseTechniqueError, SeRating, Technique,
};
pub use text::{Entry, Field, OtherBoard, ParseError, ParseErrorKind, ReadError, Reader};
pub use variant::{HasRules, Rule, RuleError, RuleKind, Rules, Variant};

// Unit tests reach the paths that this processor would not choose. They share the suite's
// reference backtracker, which knows this crate by its name.
#[cfg(test)]
extern crate self as celldance;
#[cfg(test)]
#[path = "../tests/suite/support/oracle.rs"]
mod oracle;
#[cfg(test)]
mod soak;
