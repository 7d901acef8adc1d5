//! What can go wrong in reading.

use std::io;

use super::columns::Columns;

/// Why some input is not a puzzle.
///
/// Whatever the message quotes from the input is short, and its control characters are escaped.
#[derive(Clone, PartialEq, Eq, Debug, thiserror::Error)]
#[error("{}{cause}", line.map(|line| format!("line {line}: ")).unwrap_or_default())]
pub struct ParseError {
    kind: ParseErrorKind,
    line: Option<u64>,
    cause: String,
    pub(super) likeness: Likeness,
    pub(super) columns: Columns,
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
    /// A Sudoku with further rules, such as diagonals or cages.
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

/// How much unreadable text resembles a puzzle, which decides its weight beside other boards.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Debug)]
pub enum Likeness {
    /// Only its name promised a board.
    None,
    /// It could be a serial number or a token.
    Faint,
    /// It has the size of a board, but could be a solution or a mask.
    Board,
    Puzzle,
}

impl ParseErrorKind {
    pub(super) fn at(self, line: u64, cause: impl Into<String>) -> ParseError {
        ParseError { line: Some(line), ..self.overall(cause) }
    }

    pub(super) fn overall(self, cause: impl Into<String>) -> ParseError {
        ParseError {
            kind: self,
            line: None,
            cause: cause.into(),
            likeness: Likeness::Puzzle,
            columns: Columns::default(),
        }
    }
}

impl ParseError {
    /// What kind of fault this is.
    ///
    /// ```
    /// use celldance::{ParseErrorKind, Puzzle};
    ///
    /// let error = "1.3..2.....4..1.".parse::<Puzzle>().unwrap_err();
    /// assert_eq!(error.kind(), ParseErrorKind::OtherSize);
    /// ```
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

    /// For a record of a table, its [other columns](super::Entry::columns).
    pub fn columns(&self) -> impl Iterator<Item = (&str, &str)> {
        self.columns.iter()
    }

    pub(super) fn like(self, likeness: Likeness) -> ParseError {
        ParseError { likeness, ..self }
    }

    pub(super) fn marked_invalid(line: u64) -> ParseError {
        ParseErrorKind::MarkedInvalid.at(line, "marked invalid by an earlier command")
    }

    pub(super) fn other_size(line: u64, side: usize) -> ParseError {
        let cause = format!("{} cells: a {side}x{side} puzzle, only 9x9 is read", side * side);
        ParseErrorKind::OtherSize.at(line, cause)
    }

    pub(super) fn variant(line: u64, rule: &str) -> ParseError {
        let cause = format!("{} is a variant's rule; only classic Sudoku is read", quoted(rule));
        ParseErrorKind::Variant.at(line, cause)
    }

    pub(super) fn coordinates(line: u64) -> ParseError {
        let cause = "looks like clues listed by row and column, which are not read; give all cells";
        ParseErrorKind::Encoded.at(line, cause)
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
pub fn quoted(text: &str) -> String {
    const LONGEST: usize = 24;
    let shown: String = text.chars().take(LONGEST).flat_map(char::escape_debug).collect();
    let more = if text.chars().nth(LONGEST).is_some() { "…" } else { "" };
    format!("'{shown}{more}'")
}

/// `1 row`, `8 rows`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
