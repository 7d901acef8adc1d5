//! The players' named techniques: hints, and Sudoku Explainer's rating.
//!
//! Which techniques there are, their order, their ratings and how ties are broken all follow
//! Nicolas Juillerat's Sudoku Explainer 1.2.1. Read in this order:
//!
//! - `technique` and `scale`: the techniques' names and ratings.
//! - `marks/`: the pencil marks. `finding`: what a search is given, and what it finds.
//! - The searches, easiest first: `patterns/`, `chains/`, and `nets/` for chains that branch.
//! - `order`: which is tried first. `rating` takes the easiest step until the grid is full, and
//!   `hint/` until a digit is placed.

mod chains;
mod finding;
mod hint;
mod marks;
mod nets;
mod order;
mod patterns;
mod rating;
mod scale;
mod technique;

pub use finding::Claim;
pub(crate) use finding::{Escape, Reason, Subset};
#[cfg(feature = "serde")]
pub(crate) use hint::LadderStep;
pub use hint::{DeadEnd, Evidence, Flaw, Hint, HintEnd, HintStep, Link, Mistakes};
pub(crate) use hint::{Extent, hint, hint_for_game, house_of_only, steps_by};
pub(crate) use marks::{CandidateSet, HouseSet};
pub(crate) use nets::{Action, Inference, Need, Net, Split};
pub use rating::{Difficulty, NotUnique};
pub(crate) use rating::{rate, rate_within};
pub use scale::{Level, ParseLevelError, ParseSeRatingError, SeRating};
pub use technique::{ParseTechniqueError, Technique};

#[cfg(feature = "serde")]
crate::board::as_text::serde_as_text!(Level, SeRating, Technique);
