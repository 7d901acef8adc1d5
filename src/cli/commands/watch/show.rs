//! A dance, and what the audience has seen of it.

use celldance::{Cell, Dance, Digit, Grid, Move, Puzzle};

pub struct Show {
    pub puzzle: Puzzle,
    pub is_plain: bool,
    pub dance: Dance,
    /// The generators that are waiting with a digit written, from left to right.
    pub holders: Vec<Cell>,
    pub moves: u64,
    pub last_move: Option<Move>,
    pub solutions: u64,
    pub is_over: bool,
    last_solution: Option<Grid>,
    limit: u64,
}

impl Show {
    pub fn new(puzzle: &Puzzle, is_plain: bool, limit: u64) -> Show {
        let dance = if is_plain { puzzle.plain_dance() } else { puzzle.dance() };
        Show {
            puzzle: *puzzle,
            is_plain,
            dance,
            holders: Vec::new(),
            moves: 0,
            last_move: None,
            solutions: 0,
            is_over: false,
            last_solution: None,
            limit,
        }
    }

    pub fn restart(&mut self) {
        *self = Show::new(&self.puzzle, self.is_plain, self.limit);
    }

    /// Makes one move, unless the search or the limit has run out.
    pub fn advance(&mut self) -> Option<Move> {
        let step = if self.is_at_limit() { None } else { self.dance.next() };
        self.is_over = step.is_none();
        match step? {
            Move::Forward(cell, _) if self.holders.last() != Some(&cell) => self.holders.push(cell),
            Move::Forward(..) => {}
            Move::Back(cell) => _ = self.holders.pop_if(|holder| *holder == cell),
            Move::Solution(grid) => {
                self.solutions += 1;
                self.last_solution = Some(grid);
            }
        }
        self.moves += 1;
        self.last_move = step;
        step
    }

    pub fn is_at_limit(&self) -> bool {
        self.solutions >= self.limit
    }

    /// The cell that made the last move, while the dance lasts.
    pub fn active(&self) -> Option<Cell> {
        match self.last_move.filter(|_| !self.is_over)? {
            Move::Forward(cell, _) | Move::Back(cell) => Some(cell),
            Move::Solution(_) => None,
        }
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
