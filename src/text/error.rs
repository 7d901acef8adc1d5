//! What can go wrong in reading.

use super::entry::{Field, as_text};
use crate::variant::quoted;

pub type Result<T, E = ParseError> = std::result::Result<T, E>;

/// Why some input is not a puzzle. What it quotes from the input is short and safe to show.
#[derive(Clone, PartialEq, Eq, Debug, thiserror::Error)]
#[error("{}{cause}", line.map(|line| format!("line {line}: ")).unwrap_or_default())]
pub struct ParseError {
    kind: ParseErrorKind,
    line: Option<u64>,
    cause: String,
    pub(super) fields: Vec<Field>,
}

/// The kinds of [`ParseError`], for a program to tell apart.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum ParseErrorKind {
    /// The input, or the place for the puzzle in a record, holds none.
    NoPuzzle,
    /// Several puzzles stand where one is wanted.
    SeveralPuzzles,
    /// Too many or too few cells or rows, or a bracket that is never closed.
    Shape,
    /// A cell holds something that is no digit, blank or group of candidates.
    Cell,
    /// A Sudoku that is not 9x9.
    OtherSize,
    /// A Sudoku with further rules that are not wanted, not known or not well formed.
    Variant,
    /// A packed link, a game id or another program's own encoding.
    Encoded,
    /// The text could be read in two ways.
    Ambiguous,
    /// A spreadsheet took the puzzle for a number, and rounded it.
    Rounded,
    /// The placeholder that an earlier command left for a malformed puzzle.
    MarkedInvalid,
    /// Binary data, or a kind of file that is not text.
    NotText,
    /// A line is too long, or brackets nest too deep.
    Limit,
    /// A full, valid grid is wanted, and the board is not one.
    NotAGrid,
}

impl ParseErrorKind {
    /// An error of this kind. Line 0 stands for the input as a whole.
    pub fn at(self, line: u64, cause: impl ToString) -> ParseError {
        let line = (line > 0).then_some(line);
        ParseError { kind: self, line, cause: cause.to_string(), fields: Vec::new() }
    }

    pub(super) fn fail<T>(self, line: u64, cause: impl ToString) -> Result<T> {
        Err(self.at(line, cause))
    }
}

impl ParseError {
    /// What kind of fault this is.
    pub fn kind(&self) -> ParseErrorKind {
        self.kind
    }

    /// The line at fault, counting from 1; `None` if it is the input as a whole.
    pub fn line(&self) -> Option<u64> {
        self.line
    }

    /// What is wrong, without the line.
    pub fn cause(&self) -> &str {
        &self.cause
    }

    /// The record's [other fields](super::Entry::fields).
    pub fn fields(&self) -> &[Field] {
        &self.fields
    }

    /// The same fields [as text](super::Entry::columns).
    pub fn columns(&self) -> impl Iterator<Item = (&str, &str)> {
        self.fields.iter().map(as_text)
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
    Io(#[from] std::io::Error),
}

/// A title, key or link that names a rule without stating it.
pub fn named_rule(line: u64, name: &str) -> ParseError {
    let advice = "state the puzzle's rules after 'rules:', or write 'rules: classic'";
    ParseErrorKind::Variant.at(line, format!("{} names other rules; {advice}", quoted(name)))
}

/// A board of `count` cells, which may be a Sudoku of another size.
pub fn cell_count(line: u64, count: usize) -> ParseError {
    let Some(side) = [4, 6, 12, 16, 25].into_iter().find(|side| side * side == count) else {
        return ParseErrorKind::Shape.at(line, format!("{count} cells, 81 needed"));
    };
    let cause = format!("{count} cells: a {side}x{side} puzzle, only 9x9 is read");
    ParseErrorKind::OtherSize.at(line, cause)
}
