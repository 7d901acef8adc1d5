//! Results as boxed text, words, pictures and JSON, for any front end.
//!
//! Every call gives a string or bytes, and none looks at a terminal. Wording and looks may improve
//! between versions; JSON keys stay, and boxed grids always read back.
//!
//! ```
//! use celldance::Puzzle;
//! use celldance::render::{self, Colour, HeatMap};
//!
//! let puzzle: Puzzle =
//!     ".6.1.4.5...83.56..........18..4.7..6..6...3..7..9.1..45..........72.69...4.5.8.7."
//!         .parse()?;
//! assert!(render::puzzle(&puzzle).contains("| _ 6 _ | 1 _ 4 | _ 5 _ |"));
//! assert!(render::proof(&puzzle, &puzzle.explain(), Colour::Off).contains("X-wing"));
//! assert!(HeatMap::new(&puzzle, &puzzle.candidate_counts()).svg().starts_with("<svg"));
//! # Ok::<(), celldance::ParseError>(())
//! ```

// One module for each thing that is shown: `hint/`, `proof/`, `heat` and `booklet/`. They share
// `boxed`, `svg`, `record`, `words` and `colour`. A `scene/` is one step on the board, and a
// `drawing/` is a variant's rules.
mod booklet;
mod boxed;
mod colour;
mod drawing;
mod heat;
mod hint;
mod proof;
mod record;
mod scene;
mod svg;
mod words;

pub use booklet::{Booklet, Paper, ParsePaperError, Title, TitleError};
pub use boxed::{frame, labelled_frame, marks, puzzle, solution};
pub use colour::Colour;
pub use drawing::{Drawing, Figure, Ink, Point};
pub use heat::HeatMap;
pub use hint::{Nudge, hint, hint_parts, hint_svg};
pub use proof::{Paragraph, closing, opening, proof, why_forced, why_not, why_not_scene};
pub use record::Record;
pub use scene::Scene;
pub use svg::{puzzle_svg, solution_svg};
pub use words::{escaped, grouped};
