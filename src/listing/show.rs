//! A dance, and how far it has come. The terminal and the page both draw from this.

use super::dance::{Dance, Move};
use crate::board::{Cell, Digit, DigitSet, Grid, Puzzle};

/// A plain dance is short if it ends within this many moves: some minutes at a watchable pace.
const SHORT: usize = 5000;

/// Why a [`Show`] opened with the dance that it did.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
#[non_exhaustive]
pub enum Opening {
    /// It is the dance that was asked for.
    AsAsked,
    /// Pruning leaves nothing to choose, so the plain dance, which is short, takes its place.
    PlainInstead,
    /// Pruning leaves nothing to choose, and the plain dance is long. Offer it to the user.
    PlainOnOffer,
}

/// A [`Dance`] with a record of its progress, to be drawn after each move.
///
/// ```
/// use celldance::{Puzzle, Show};
///
/// let mut show = Show::new(Puzzle::BLANK.plain_dance()).limit(1);
/// while show.advance().is_some() {}
/// assert_eq!(show.solution(), Puzzle::BLANK.solutions().next());
/// ```
#[derive(Debug)]
pub struct Show {
    dance: Dance,
    marks: Puzzle,
    opening: Opening,
    limit: u64,
    moves: u64,
    last_move: Option<Move>,
    solutions: u64,
    last_solution: Option<Grid>,
    is_over: bool,
}

impl Show {
    /// A show of a dance that has not begun. If that is a pruned dance in which no generator would
    /// step, the plain one may take its place: see [`Show::opening`].
    pub fn new(dance: Dance) -> Show {
        let plain = (!dance.is_plain() && dance.depth() == 0).then(|| dance.restarted(true));
        match plain.filter(|plain| plain.depth() > 0).map(|mut plain| plain.nth(SHORT)) {
            None => Show::starting(dance, Opening::AsAsked, u64::MAX),
            Some(None) => Show::starting(dance.restarted(true), Opening::PlainInstead, u64::MAX),
            Some(Some(_)) => Show::starting(dance, Opening::PlainOnOffer, u64::MAX),
        }
    }

    fn starting(dance: Dance, opening: Opening, limit: u64) -> Show {
        Show {
            marks: dance.marks(),
            dance,
            opening,
            limit,
            moves: 0,
            last_move: None,
            solutions: 0,
            last_solution: None,
            is_over: false,
        }
    }

    /// Ends the show after this many solutions.
    #[must_use]
    pub fn limit(self, solutions: u64) -> Show {
        Show { limit: solutions, ..self }
    }

    /// Goes back to before the first move.
    pub fn restart(&mut self) {
        *self =
            Show::starting(self.dance.restarted(self.dance.is_plain()), self.opening, self.limit);
    }

    /// Starts the plain dance in place of the pruned one, or the other way round.
    pub fn switch(&mut self) {
        let dance = self.dance.restarted(!self.dance.is_plain());
        let has_no_choice = !dance.is_plain() && dance.depth() == 0;
        let opening = if has_no_choice { Opening::PlainOnOffer } else { Opening::AsAsked };
        *self = Show::starting(dance, opening, self.limit);
    }

    /// Makes one move, unless the search or the limit has run out.
    pub fn advance(&mut self) -> Option<Move> {
        let step = if self.is_at_limit() { None } else { self.dance.next() };
        self.is_over = step.is_none();
        if let Move::Solution(grid) = step? {
            self.solutions += 1;
            self.last_solution = Some(grid);
        }
        self.moves += 1;
        self.last_move = step;
        step
    }

    /// The dance, as the last move left it.
    pub fn dance(&self) -> &Dance {
        &self.dance
    }

    /// Why this dance is the one on show.
    pub fn opening(&self) -> Opening {
        self.opening
    }

    /// Whether the puzzle gives the digit of `cell`.
    pub fn is_given(&self, cell: Cell) -> bool {
        self.marks.given(cell).is_some()
    }

    /// How many moves have been made.
    pub fn moves(&self) -> u64 {
        self.moves
    }

    /// The latest move, unless the show has not begun or is over.
    pub fn last_move(&self) -> Option<Move> {
        self.last_move.filter(|_| !self.is_over)
    }

    /// How many solutions have been met.
    pub fn solutions(&self) -> u64 {
        self.solutions
    }

    /// Whether [`Show::advance`] has found that no move is left.
    pub fn is_over(&self) -> bool {
        self.is_over
    }

    /// Whether as many solutions have been met as [`Show::limit`] asked for.
    pub fn is_at_limit(&self) -> bool {
        self.solutions >= self.limit
    }

    /// The cell whose generator made the last move.
    pub fn active(&self) -> Option<Cell> {
        match self.last_move()? {
            Move::Forward(cell, _) | Move::Back(cell) => Some(cell),
            Move::Solution(_) => None,
        }
    }

    /// As [`Dance::tried`], but a generator that has just met a dead end keeps what it tried.
    pub fn tried(&self, cell: Cell) -> DigitSet {
        self.dance.tried_so_far(cell)
    }

    /// The solution to show: the one just found, or at the end the last one. By then the chain
    /// itself has cleared the board, which would look like failure.
    pub fn solution(&self) -> Option<Grid> {
        let is_due = self.is_over || matches!(self.last_move, Some(Move::Solution(_)));
        self.last_solution.filter(|_| is_due)
    }

    /// The digit to show in `cell`.
    pub fn digit(&self, cell: Cell) -> Option<Digit> {
        self.solution().map_or_else(|| self.dance.digit(cell), |grid| Some(grid.digit(cell)))
    }
}
