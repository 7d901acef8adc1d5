//! A puzzle as read, with the rest of its record.

use super::{Cell, CellSet, DigitSet, Game, Kind, ParseError, Puzzle, Role, Rules, Variant};

/// What stands in one place of the input: a board, or a failed attempt at one.
pub type Outcome = Result<Entry, ParseError>;

/// A puzzle, where it stood in the input, and what stood beside it.
#[derive(Clone, PartialEq, Eq, Debug)]
#[non_exhaustive]
pub struct Entry<P = Puzzle> {
    /// A [`Puzzle`], or a [`Variant`] from a reader [with rules](super::Reader::with_rules).
    pub puzzle: P,
    /// The line on which it starts, counting from 1.
    pub line: u64,
    /// Boxed, so that a bare puzzle allocates nothing.
    pub(super) rest: Option<Box<Rest>>,
}

#[derive(Clone, PartialEq, Eq, Default, Debug)]
pub struct Rest {
    pub boards: Vec<OtherBoard>,
    pub fields: Vec<Field>,
    pub source_line: Option<Vec<u8>>,
    /// The rules that the record states, until the reader moves them into the puzzle.
    pub rules: Option<Rules>,
    /// The cells of the puzzle that hold a player's entry, as `+5` does, or a player's notes.
    pub played: CellSet,
}

/// A board beside the puzzle in its record: a solution, a saved game or a player's answer.
#[derive(Clone, PartialEq, Eq, Debug)]
pub struct OtherBoard {
    /// Its key, label or column, if it has one.
    pub name: Option<String>,
    /// The board as written, which may be unfinished or break the rules; or why it is unreadable.
    pub board: Result<Puzzle, ParseError>,
    pub(super) role: Role,
}

/// A column of a table's row, or a key of a JSON object.
#[derive(Clone, PartialEq, Eq, Debug)]
pub struct Field {
    /// Its heading or key, as the bytes that came in.
    pub name: std::sync::Arc<[u8]>,
    /// Its value, likewise, but without the quotes and escapes of CSV or JSON.
    pub value: Vec<u8>,
    /// Whether the value is JSON other than a string: a number, a list, `null` and so on.
    pub is_json: bool,
}

pub fn as_text(field: &Field) -> (&str, &str) {
    let text = |bytes| str::from_utf8(bytes).unwrap_or("\u{fffd}");
    (text(&field.name), text(&field.value))
}

impl<P> Entry<P> {
    pub(super) fn new(puzzle: P, line: u64) -> Entry<P> {
        Entry { puzzle, line, rest: None }
    }

    /// The record's other boards, in the order of the input.
    pub fn other_boards(&self) -> &[OtherBoard] {
        self.rest.as_ref().map_or(&[], |rest| &rest.boards)
    }

    /// The player's answer among the other boards. Only a reader
    /// [with attempts](super::Reader::with_attempts) makes sure that it is not the solution.
    pub fn attempt(&self) -> Option<&Result<Puzzle, ParseError>> {
        let roles = [Role::Attempt, Role::Progress, Role::Answer, Role::Unknown, Role::Solution];
        roles.into_iter().find_map(|role| self.board(role))
    }

    /// Each column of its table or key of its object, but for the puzzle and its rules, in order.
    pub fn fields(&self) -> &[Field] {
        self.rest.as_ref().map_or(&[], |rest| &rest.fields)
    }

    /// The names and values of the [fields](Entry::fields). One that is not UTF-8 is `�`.
    pub fn columns(&self) -> impl Iterator<Item = (&str, &str)> {
        self.fields().iter().map(as_text)
    }

    /// The bytes of a record of one line, unless that is just the puzzle's 81 cells.
    pub fn source_line(&self) -> Option<&[u8]> {
        self.rest.as_ref()?.source_line.as_deref()
    }

    pub(super) fn board(&self, role: Role) -> Option<&Result<Puzzle, ParseError>> {
        self.other_boards().iter().find(|other| other.role == role).map(|other| &other.board)
    }

    fn game_of(&self, written: &Puzzle) -> Result<Game, ParseError> {
        let played = self.rest.as_ref().map_or(CellSet::EMPTY, |rest| rest.played);
        let mut game = Game::new(*written);
        if !played.is_empty() {
            let placed = Puzzle::from_givens(written.cells().map(DigitSet::single));
            game = Game::from_progress(played.iter().fold(placed, Puzzle::without_given), written);
        }
        let roles = [Role::Progress, Role::Attempt];
        for other in self.other_boards().iter().filter(|other| roles.contains(&other.role)) {
            game = Game::from_progress(*game.puzzle(), &other.board.clone()?);
        }
        let Some(notes) = self.board(Role::Notes).cloned().transpose()? else { return Ok(game) };
        let open = Cell::all().filter(|&cell| !game.filled().contains(cell));
        Ok(open.fold(game, |game, cell| game.with_notes(cell, notes.marks(cell))))
    }
}

impl Entry {
    /// The givens, with the record's entries and notes; or why its saved progress cannot be read.
    pub fn game(&self) -> Result<Game, ParseError> {
        self.game_of(&self.puzzle)
    }

    /// Whether this entry is a full, valid grid that fills the blanks of `puzzle`.
    pub fn completes(&self, puzzle: &Puzzle) -> bool {
        let fills_blanks = self.puzzle.given_count() == 81 && puzzle.given_count() < 81;
        fills_blanks && keeps(&self.puzzle, puzzle) && self.puzzle.clash().is_none()
    }

    pub(super) fn rest(&mut self) -> &mut Rest {
        self.rest.get_or_insert_default()
    }

    pub(super) fn attach(&mut self, name: &str, role: Role, board: Result<Puzzle, ParseError>) {
        let name = (!name.is_empty()).then(|| name.into());
        // Most records have one, and a batch holds thousands of records.
        self.rest().boards.reserve_exact(1);
        self.rest().boards.push(OtherBoard { name, board, role });
    }

    pub(super) fn rules(&self) -> Option<&Rules> {
        self.rest.as_ref()?.rules.as_ref()
    }

    /// Adds the rules that are stated in `text`.
    pub(super) fn with_rules(mut self, text: &str) -> Outcome {
        let all = text.parse().and_then(|more| self.rules().unwrap_or(&Rules::CLASSIC).and(&more));
        self.rest().rules = Some(all.map_err(|error| Kind::Variant.at(self.line, error))?);
        Ok(self)
    }
}

impl Entry<Variant> {
    /// The game as for a classic entry, and the rules under which it is played.
    pub fn game(&self) -> Result<(Game, &Rules), ParseError> {
        Ok((self.game_of(self.puzzle.without_rules())?, self.puzzle.rules()))
    }
}

/// Whether `later` could come from working on `puzzle`.
pub fn keeps(later: &Puzzle, puzzle: &Puzzle) -> bool {
    let pairs = later.cells().iter().zip(puzzle.cells());
    pairs.fold(DigitSet::EMPTY, |added, (&later, &before)| added | (later - before)).is_empty()
}
