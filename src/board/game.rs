//! A game: a puzzle, and what a player has written on it.

use super::{Candidate, Cell, CellSet, Digit, DigitSet, Puzzle};

/// A puzzle in a player's hands: its givens, the digits entered, and the notes.
///
/// A game is kept as written, mistakes included. A cell's *notes* are the digits that the player
/// still allows there, so a cell without notes has all nine. A single note is not an entry.
///
/// ```
/// use celldance::{Cell, Digit, Game, Puzzle};
///
/// let puzzle: Puzzle =
///     "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79"
///         .parse()?;
/// let (cell, eight): (Cell, Digit) = ("r1c6".parse()?, "8".parse()?);
/// let game = Game::new(puzzle).with_entry(cell, eight);
/// assert_eq!(game.entry(cell), Some(eight));
/// assert_eq!(game.puzzle(), &puzzle);
/// assert_eq!(game.progress(), puzzle.with_given(cell, eight));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct Game {
    puzzle: Puzzle,
    /// Each cell's entry or notes.
    written: [DigitSet; 81],
    /// The cells in which `written` is an entry.
    entered: CellSet,
}

impl Game {
    /// A game of `puzzle` in which nothing is written yet.
    pub fn new(puzzle: Puzzle) -> Game {
        Game { puzzle, written: [DigitSet::ALL; 81], entered: CellSet::EMPTY }
    }

    /// The game of `puzzle` that a second board shows. In a cell that is not given, one digit is an
    /// entry, and other pencil marks are notes. The board need not repeat the givens.
    pub fn from_progress(puzzle: Puzzle, progress: &Puzzle) -> Game {
        Cell::all().fold(Game::new(puzzle), |game, cell| match progress.given(cell) {
            Some(digit) => game.with_entry(cell, digit),
            None => game.with_notes(cell, progress.marks(cell)),
        })
    }

    /// The puzzle as it was set.
    pub fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    /// The digit that the player has entered in `cell`.
    pub fn entry(&self, cell: Cell) -> Option<Digit> {
        self.written[cell.index()].single().filter(|_| self.entered.contains(cell))
    }

    /// The player's notes in `cell`: all nine digits if there are none, or if it has an entry.
    pub fn notes(&self, cell: Cell) -> DigitSet {
        if self.entered.contains(cell) { DigitSet::ALL } else { self.written[cell.index()] }
    }

    /// The cells that have a given or an entry.
    pub fn filled(&self) -> CellSet {
        self.puzzle.given_cells() | self.entered
    }

    /// Whether the player has written anything.
    pub fn is_begun(&self) -> bool {
        self.written != [DigitSet::ALL; 81]
    }

    /// This game with `digit` entered in `cell`, in place of its entry or notes.
    ///
    /// Repeating a given enters nothing. Another digit over a given is kept, as a mistake.
    #[must_use]
    pub fn with_entry(self, cell: Cell, digit: Digit) -> Game {
        let mut game = self.cleared(cell);
        if game.puzzle.given(cell) != Some(digit) {
            game.written[cell.index()] = digit.into();
            game.entered = game.entered | cell.into();
        }
        game
    }

    /// This game with `notes` in `cell`, in place of its entry or notes. A given takes no notes.
    #[must_use]
    pub fn with_notes(self, cell: Cell, notes: DigitSet) -> Game {
        let mut game = self.cleared(cell);
        if game.puzzle.given(cell).is_none() {
            game.written[cell.index()] = notes;
        }
        game
    }

    /// This game with a digit entered, and struck from the notes of the cells that it sees.
    #[must_use]
    pub fn with_placed(self, placed: Candidate) -> Game {
        let has_notes = |&peer: &Cell| self.notes(peer) != DigitSet::ALL;
        let noted = placed.cell().peers().iter().filter(has_notes);
        let strike =
            |game: Game, peer| game.with_notes(peer, game.notes(peer) - placed.digit().into());
        noted.fold(self.with_entry(placed.cell(), placed.digit()), strike)
    }

    /// This game with the cell's other [candidates](Game::candidates) as its notes, unless the
    /// cell is filled.
    #[must_use]
    pub fn with_eliminated(self, gone: Candidate) -> Game {
        if self.filled().contains(gone.cell()) {
            return self;
        }
        self.with_notes(gone.cell(), self.candidates().marks(gone.cell()) - gone.digit().into())
    }

    /// This game with no entry and no notes in `cell`.
    #[must_use]
    pub fn cleared(mut self, cell: Cell) -> Game {
        self.written[cell.index()] = DigitSet::ALL;
        self.entered = self.entered - cell.into();
        self
    }

    /// The puzzle with the entries and notes written over it, as one board. That is the attempt
    /// which [`Puzzle::check`] takes.
    pub fn progress(&self) -> Puzzle {
        Cell::all().fold(self.puzzle, |board, cell| match self.entry(cell) {
            Some(digit) => board.with_given(cell, digit),
            None => board.with_marks(cell, self.puzzle.marks(cell) & self.notes(cell)),
        })
    }

    /// Ordinary pencil marks: each empty cell's notes, less the digits that it sees. A filled cell
    /// has its digit. Nothing else is deduced.
    pub fn candidates(&self) -> Puzzle {
        let (progress, filled) = (self.progress(), self.filled());
        Puzzle::from_marks(std::array::from_fn(|index| {
            let cell = Cell::from_index(index);
            let seen = if filled.contains(cell) { CellSet::EMPTY } else { cell.peers() & filled };
            seen.iter().fold(progress.marks(cell), |marks, peer| marks - progress.marks(peer))
        }))
    }
}

impl From<Puzzle> for Game {
    fn from(puzzle: Puzzle) -> Game {
        Game::new(puzzle)
    }
}

impl From<&Puzzle> for Game {
    fn from(puzzle: &Puzzle) -> Game {
        Game::new(*puzzle)
    }
}

impl From<&Game> for Game {
    fn from(game: &Game) -> Game {
        *game
    }
}
