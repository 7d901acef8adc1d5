//! The ways to fill a box or a band, on which both counting and listing rest.
//!
//! Say which three digits each column has in each band. The bands then no longer interact: each
//! has a short list of *fillings*, and every way to take one filling from each list is a solution.
//! Such a choice of column digits is a *term*. It is one *option* for each of the three stacks, so
//! three short lists of options give all the terms. A count adds up the terms, and a list copies
//! them out.
//!
//! In reading order:
//!
//! | Module | Holds |
//! |---|---|
//! | `partition`, `fits` | A box's digits by row or by column, and which of those its candidates allow |
//! | `options` | The ways that the three boxes of a band or a stack agree |
//! | `text` | A band's digits, ready to be copied and sorted |
//! | `boxes`, `band` | A table of a box's fillings, and one of a band's in any term |
//! | `picks`, `transversals` | The fillings of a band in one term, with no table |
//! | `free_band` | The same, a cell at a time |
//! | `tops` | The fillings of the top band, once its first row is chosen |
//! | `tables` | All of those for one board |

mod band;
mod boxes;
mod fits;
mod free_band;
mod options;
pub mod partition;
mod picks;
mod tables;
mod text;
mod tops;
mod transversals;

pub use band::{BandTable, Filling, Partial};
pub use fits::{BoxMarks, Fits};
pub use free_band::FreeBand;
pub use picks::places_of;
pub use tables::{LowerBand, Tables, box_marks, transposed};
pub use text::{BandText, PLACE_BITS, key_of_band, write_last_band};
pub use tops::{TopBox, TopBoxes, for_each_top};
pub use transversals::with_fillings;
