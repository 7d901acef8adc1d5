//! What can go wrong in reading.

use std::io;

use super::columns::Columns;

/// Why some input is not a puzzle.
///
/// Whatever the message quotes from the input is short, and its control characters are escaped.
#[derive(Clone, PartialEq, Eq, Debug, thiserror::Error)]
#[error("{}{cause}", line.map(|line| format!("line {line}: ")).unwrap_or_default())]
pub struct ParseError {
    line: Option<u64>,
    cause: String,
    pub(super) columns: Columns,
}

impl ParseError {
    pub(super) fn at(line: u64, cause: impl Into<String>) -> ParseError {
        ParseError { line: Some(line), cause: cause.into(), columns: Columns::default() }
    }

    pub(super) fn overall(cause: impl Into<String>) -> ParseError {
        ParseError { line: None, cause: cause.into(), columns: Columns::default() }
    }

    /// The line at fault, counting from 1; `None` if it is the input as a whole.
    pub fn line(&self) -> Option<u64> {
        self.line
    }

    /// What is wrong, without the line.
    pub fn cause(&self) -> &str {
        &self.cause
    }

    /// For a record of a table, its [other columns](super::Entry::columns).
    pub fn columns(&self) -> impl Iterator<Item = (&str, &str)> {
        self.columns.iter()
    }
}

/// Why a [`Reader`](super::Reader) has no puzzle to give.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ReadError {
    /// One puzzle is malformed. Reading goes on with the next.
    #[error(transparent)]
    Parse(#[from] ParseError),
    /// The input failed. Reading is over.
    #[error(transparent)]
    Io(#[from] io::Error),
}

/// A piece of input, made safe and short enough for a message.
pub(super) fn quoted(text: &str) -> String {
    const LONGEST: usize = 24;
    let shown: String = text.chars().take(LONGEST).flat_map(char::escape_debug).collect();
    let more = if text.chars().nth(LONGEST).is_some() { "…" } else { "" };
    format!("'{shown}{more}'")
}

/// `1 row`, `8 rows`.
pub(super) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// The cause for a Sudoku of another size.
pub(super) fn other_size(side: usize) -> String {
    format!("{} cells: a {side}x{side} puzzle, only 9x9 is read", side * side)
}
