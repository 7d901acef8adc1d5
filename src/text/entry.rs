//! A puzzle as read, with the rest of its record.

use super::columns::Columns;
use super::error::ParseError;
use crate::board::Puzzle;

/// What stands in one place of the input: a puzzle, or a failed attempt at one.
pub type Outcome = Result<Entry, ParseError>;

/// A puzzle, where it stood in the input, and what stood beside it.
///
/// ```
/// use celldance::{Puzzle, Reader};
///
/// let (puzzle, answer) = (format!("5{}", ".".repeat(80)), "5".repeat(81));
/// let text = format!("id,puzzle,answer\n7,{puzzle},{answer}\n");
/// let entry = Reader::new(text.as_bytes()).next().unwrap()?;
/// assert_eq!(entry.columns().next(), Some(("id", "7")));
/// assert_eq!(entry.other_boards()[0].name.as_deref(), Some("answer"));
/// assert_eq!(entry.attempt(), Some(&answer.parse::<Puzzle>()));
/// # Ok::<(), celldance::ReadError>(())
/// ```
#[derive(Clone, PartialEq, Eq, Debug)]
#[non_exhaustive]
pub struct Entry {
    /// The puzzle.
    pub puzzle: Puzzle,
    /// The line on which it starts, counting from 1.
    pub line: u64,
    /// Boxed, so that a bare puzzle allocates nothing.
    rest: Option<Box<Rest>>,
}

#[derive(Clone, PartialEq, Eq, Debug, Default)]
struct Rest {
    boards: Vec<OtherBoard>,
    columns: Columns,
}

/// A board beside the puzzle in its record: a solution, a saved game or a player's answer.
#[derive(Clone, PartialEq, Eq, Debug)]
#[non_exhaustive]
pub struct OtherBoard {
    /// Its key, label or column, if it has one.
    pub name: Option<String>,
    /// The board as written, which may be unfinished or break the rules; or why it is unreadable.
    pub board: Result<Puzzle, ParseError>,
}

impl Entry {
    #[inline]
    pub(super) fn new(puzzle: Puzzle, line: u64) -> Entry {
        Entry { puzzle, line, rest: None }
    }

    /// The record's other boards, in the order of the input.
    pub fn other_boards(&self) -> &[OtherBoard] {
        self.rest.as_ref().map_or(&[], |rest| &rest.boards)
    }

    /// The player's answer among the [other boards](Entry::other_boards), or `None` if there is
    /// none. One that is called the solution counts only if it is the only one.
    pub fn attempt(&self) -> Option<&Result<Puzzle, ParseError>> {
        let is_solution = |name: &str| name.to_ascii_lowercase().contains("solution");
        let boards = self.other_boards().iter();
        boards.min_by_key(|other| other.name.as_deref().is_some_and(is_solution)).map(|o| &o.board)
    }

    /// The heading and the text of each column of its table but the puzzle's, in order.
    pub fn columns(&self) -> impl Iterator<Item = (&str, &str)> {
        self.rest.iter().flat_map(|rest| rest.columns.iter())
    }

    pub(super) fn add_board(&mut self, board: OtherBoard) {
        self.rest.get_or_insert_default().boards.push(board);
    }

    pub(super) fn set_columns(&mut self, columns: Columns) {
        self.rest.get_or_insert_default().columns = columns;
    }
}
