//! A puzzle as read, with the rest of its record.

use std::sync::OnceLock;

use super::columns::Columns;
use super::error::ParseError;
use super::names::Role;
use crate::board::{Digit, DigitSet, Puzzle};

/// An entry keeps no more of its record's boards, which bounds its memory.
const MOST_OTHER_BOARDS: usize = 16;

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

#[derive(Clone, Debug, Default)]
struct Rest {
    /// If none was attached, the boards are the columns' full grids, made when they are asked for.
    boards: OnceLock<Vec<OtherBoard>>,
    columns: Columns,
}

impl Rest {
    fn boards(&self) -> &Vec<OtherBoard> {
        let grid = |(heading, field): (&str, &str)| {
            Some(OtherBoard::new(heading, Ok(full_board(field.trim())?)))
        };
        let grids = self.columns.iter().filter_map(grid);
        self.boards.get_or_init(|| grids.take(MOST_OTHER_BOARDS).collect())
    }
}

impl PartialEq for Rest {
    fn eq(&self, other: &Rest) -> bool {
        self.columns == other.columns && self.boards() == other.boards()
    }
}

impl Eq for Rest {}

/// A board beside the puzzle in its record: a solution, a saved game or a player's answer.
#[derive(Clone, PartialEq, Eq, Debug)]
#[non_exhaustive]
pub struct OtherBoard {
    /// Its key, label or column, if it has one.
    pub name: Option<String>,
    /// The board as written, which may be unfinished or break the rules; or why it is unreadable.
    pub board: Result<Puzzle, ParseError>,
}

impl OtherBoard {
    fn new(name: &str, board: Result<Puzzle, ParseError>) -> OtherBoard {
        OtherBoard { name: (!name.is_empty()).then(|| name.to_owned()), board }
    }
}

impl Entry {
    #[inline]
    pub(super) fn new(puzzle: Puzzle, line: u64) -> Entry {
        Entry { puzzle, line, rest: None }
    }

    /// A saved game: its puzzle, and the board as the player left it.
    pub(super) fn in_progress(puzzle: Puzzle, state: Puzzle, line: u64) -> Entry {
        let mut entry = Entry::new(puzzle, line);
        if state != puzzle {
            entry.attach("", Ok(Entry::new(state, line)));
        }
        entry
    }

    /// The record's other boards, in the order of the input; at most 16.
    pub fn other_boards(&self) -> &[OtherBoard] {
        self.rest.as_ref().map_or(&[], |rest| rest.boards())
    }

    /// The player's answer among the [other boards](Entry::other_boards), or `None` if there is
    /// none. One named `attempt` or `answer` comes first, and one named `solution` last.
    pub fn attempt(&self) -> Option<&Result<Puzzle, ParseError>> {
        let rank = |other: &&OtherBoard| match other.name.as_deref().map(Role::of) {
            Some(Role::Answer) => 0,
            Some(Role::Solution) => 3,
            _ => 1 + u8::from(other.board.is_err()),
        };
        self.other_boards().iter().min_by_key(rank).map(|other| &other.board)
    }

    /// The heading and the text of each column of its table but the puzzle's, in order.
    pub fn columns(&self) -> impl Iterator<Item = (&str, &str)> {
        self.rest.iter().flat_map(|rest| rest.columns.iter())
    }

    /// Whether this entry is no new puzzle but the answer to `puzzle`: a full, valid grid that
    /// fills its blanks.
    #[inline]
    pub fn completes(&self, puzzle: &Puzzle) -> bool {
        is_full(&self.puzzle)
            && !is_full(puzzle)
            && keeps(&self.puzzle, puzzle)
            && self.puzzle.clash().is_none()
    }

    /// Takes in another board of the record, with those that it had taken in itself.
    pub(super) fn attach(&mut self, name: &str, other: Outcome) {
        match other {
            Ok(entry) => {
                self.attach_board(name, Ok(entry.puzzle));
                for OtherBoard { name, board } in entry.other_boards() {
                    self.attach_board(name.as_deref().unwrap_or_default(), board.clone());
                }
            }
            Err(error) => self.attach_board(name, Err(error)),
        }
    }

    #[inline]
    pub(super) fn attach_board(&mut self, name: &str, board: Result<Puzzle, ParseError>) {
        let rest = self.rest.get_or_insert_default();
        if rest.boards().len() < MOST_OTHER_BOARDS {
            let boards = rest.boards.get_mut().expect("the boards have just been made");
            // Most records have one, and a batch holds thousands of records.
            boards.reserve_exact(1);
            boards.push(OtherBoard::new(name, board));
        }
    }

    pub(super) fn set_columns(&mut self, columns: Columns) {
        self.rest.get_or_insert_default().columns = columns;
    }
}

/// Whether `text` gives all 81 digits, be they right or wrong.
#[inline]
pub fn is_full_line(text: &str) -> bool {
    text.len() == 81 && text.bytes().fold(true, |all, byte| all & matches!(byte, b'1'..=b'9'))
}

/// The board, if [`is_full_line`].
pub fn full_board(text: &str) -> Option<Puzzle> {
    let given = |cell: usize| Digit::new(text.as_bytes()[cell] - b'0');
    is_full_line(text).then(|| Puzzle::from_givens(std::array::from_fn(given)))
}

/// Whether each cell has exactly one candidate.
#[inline]
pub fn is_full(board: &Puzzle) -> bool {
    // A few cells at a time, without a branch: one such test settles nearly every puzzle.
    let is_filled =
        |row: &[DigitSet]| row.iter().fold(true, |all, set| all & set.single().is_some());
    board.cells().chunks(8).all(is_filled)
}

/// Whether `later` could come from working on `puzzle`.
pub fn keeps(later: &Puzzle, puzzle: &Puzzle) -> bool {
    let pairs = later.cells().iter().zip(puzzle.cells());
    pairs.fold(DigitSet::EMPTY, |added, (&later, &before)| added | (later - before)).is_empty()
}
