//! Puzzles from bytes, in four stages.
//!
//! | Stage | Where |
//! |---|---|
//! | Bytes to text | `source`, which fills a `window` |
//! | Text to records | `records`: a parser each for JSON, CSV, XML, literals and prose |
//! | Record to boards | `boards`: lines of cells, nine rows, pencil marks |
//! | Boards to the puzzle | `choice`: the board that the others come from |
//!
//! Every stage keeps one promise: nothing that might be a cell is dropped or invented to make the
//! numbers come out. What cannot be read, or could be read in two ways, is an error in its place.

mod boards;
mod choice;
mod columns;
mod entry;
mod error;
mod names;
mod plain;
mod reader;
mod records;
mod source;
mod window;

pub use entry::{Entry, OtherBoard};
pub use error::{ParseError, ParseErrorKind, ReadError};
pub use reader::Reader;
