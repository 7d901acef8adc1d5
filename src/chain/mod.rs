//! Backtracking as a chain of generators, for any rules.
//!
//! Each cell of a problem is a generator that tries its values in turn, and one driver steps
//! between them. No cell calls another, so the search needs no stack, and it stands still between
//! solutions. The idea is that of Benoit Daloze's TRICK 2015 entry, and this crate's own listing
//! runs on this same code.
//!
//! Implement [`Rules`], then ask a [`Chain`] for the solutions or for its [moves](Chain::moves), or
//! give the rules to [`par_solutions`] or [`par_count`]. The calls that end in `_with` report their
//! progress and can be cancelled.
//!
//! ```
//! use celldance::chain::{Chain, Rules};
//!
//! /// Words of three letters in which no letter follows itself.
//! struct Word(String);
//!
//! impl Rules for Word {
//!     type Value = char;
//!     type Values = [char; 2];
//!     type Solution = String;
//!
//!     fn cells(&self) -> usize {
//!         3
//!     }
//!     fn values(&mut self, _cell: usize) -> [char; 2] {
//!         ['a', 'b']
//!     }
//!     fn write(&mut self, _cell: usize, &letter: &char) -> bool {
//!         let fits = !self.0.ends_with(letter);
//!         if fits {
//!             self.0.push(letter);
//!         }
//!         fits
//!     }
//!     fn erase(&mut self, _cell: usize) {
//!         self.0.pop();
//!     }
//!     fn solution(&self) -> String {
//!         self.0.clone()
//!     }
//! }
//!
//! assert!(Chain::new(Word(String::new())).eq(["aba", "bab"]));
//! ```

// In reading order: `rules`, `cell`, `driver`; then `solutions`, `moves` and `parallel`, the three
// ways to use them. `branch` divides a search for `parallel`.
mod branch;
mod cell;
mod driver;
mod moves;
mod parallel;
mod rules;
mod solutions;

pub(crate) use branch::Branch;
pub(crate) use driver::Driver;
pub use moves::{Move, Moves};
pub(crate) use parallel::{Tally, count_branches, list_branches};
pub use parallel::{par_count, par_count_with, par_solutions, par_solutions_with};
pub use rules::Rules;
pub use solutions::Chain;
