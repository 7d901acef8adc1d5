//! The players' named techniques: hints, and Sudoku Explainer's rating.
//!
//! Which techniques there are, their order, their ratings and how ties are broken all follow
//! Nicolas Juillerat's Sudoku Explainer 1.2.1. Read in this order:
//!
//! - `marks`: the pencil marks. `finding`: what a search is given, and what it finds.
//! - One file a family: `singles`, `locked`, `subsets`, `fish`, `wings`, `loops`, `grave`,
//!   `aligned`, `chains`, `triples` and `nets`.
//! - `order`: which is tried first. `rating` takes the easiest step until the grid is full, and
//!   `hint` until a digit is placed.
//! - `game`: a player's mistakes.

mod aligned;
mod chains;
mod escape;
mod evidence;
mod finding;
mod fish;
mod flaw;
mod game;
mod grave;
mod hint;
mod locked;
mod loops;
mod marks;
mod nets;
mod numbers;
mod order;
mod rating;
mod scale;
mod sets;
mod singles;
#[cfg(feature = "serde")]
mod stored;
mod subsets;
mod technique;
mod triples;
mod wings;

pub(crate) use evidence::house_of_only;
pub use evidence::{Evidence, Link};
pub use finding::Claim;
pub(crate) use finding::{Escape, Reason, Subset};
pub use flaw::{DeadEnd, Flaw};
pub use game::Mistakes;
pub(crate) use hint::{Extent, help, hint, steps_by};
pub use hint::{Hint, HintEnd, HintStep};
pub(crate) use nets::{Deed, Inference, Need, Net, Split};
pub use rating::{Difficulty, NotUnique};
pub(crate) use rating::{rate, rate_within};
pub use scale::{Level, ParseLevelError, ParseSeRatingError, SeRating};
pub(crate) use sets::{CandidateSet, HouseSet};
#[cfg(feature = "serde")]
pub(crate) use stored::LadderStep;
pub use technique::{ParseTechniqueError, Technique};

#[cfg(feature = "serde")]
crate::board::as_text::serde_as_text!(Level, SeRating, Technique);
