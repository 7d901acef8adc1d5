//! Puzzles from bytes.
//!
//! There is no reader for each file format, because formats differ only in how they dress three
//! shapes: a puzzle on one line, nine rows, and lists in brackets.
//!
//! ```text
//! source ─ lines ─ parser ─┬─ one_line, table ───────────┬─ entries ─ reader
//!    │                     ├─ row ─ passage ─ assemble ──┤
//!    │                     └─ nested ──────── assemble ──┤
//!    └─ plain: bare 81-cell lines, straight from bytes ──┘
//! ```
//!
//! Every step keeps one promise: nothing that might be a cell is dropped or invented to make the
//! numbers come out. Text that could be read in two ways is an error.

mod assemble;
mod columns;
mod entry;
mod error;
mod hodoku;
mod nested;
mod one_line;
mod parser;
mod passage;
mod plain;
mod reader;
mod row;
mod source;
mod symbols;
mod table;
mod tokens;
mod undress;
mod value;

pub use entry::{Entry, OtherBoard};
pub use error::{ParseError, ReadError};
pub use reader::Reader;

use entry::Outcome;
