//! The dance, as a frame for each move.
//!
//! The page names a frame by its number. The last dance is kept between calls, so going on from it
//! costs nothing; any earlier frame is reached by starting again.

use std::cell::RefCell;

use celldance::{Cancelled, Cell, Dance, Digit, Move, Puzzle};
use serde::Serialize;
use wasm_bindgen::prelude::*;

use crate::go_on;
use crate::values::{Answer, answer, indices, puzzle, sets};

const MOVES_BETWEEN_REPORTS: u64 = 1024;

thread_local! {
    static LAST: RefCell<Option<Show>> = const { RefCell::new(None) };
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Frame {
    r#move: u64,
    kind: &'static str,
    active: Option<usize>,
    digits: Vec<u8>,
    holders: Vec<usize>,
    tried: Vec<u16>,
    left: Vec<u16>,
    resumes: u64,
    solutions: u64,
}

/// A dance, and how far it has come. Its end counts as one more move.
struct Show {
    puzzle: Puzzle,
    is_plain: bool,
    dance: Dance,
    moves: u64,
    last_move: Option<Move>,
    /// The generators that are paused with a digit written, from left to right.
    holders: Vec<Cell>,
    solutions: u64,
}

impl Show {
    fn new(puzzle: Puzzle, is_plain: bool) -> Show {
        let dance = if is_plain { puzzle.plain_dance() } else { puzzle.dance() };
        Show { puzzle, is_plain, dance, moves: 0, last_move: None, holders: vec![], solutions: 0 }
    }

    fn is_over(&self) -> bool {
        self.moves > 0 && self.last_move.is_none()
    }

    fn step(&mut self) {
        self.moves += 1;
        self.last_move = self.dance.next();
        match self.last_move {
            Some(Move::Forward(cell, _)) if self.holders.last() != Some(&cell) => {
                self.holders.push(cell);
            }
            Some(Move::Back(cell)) => _ = self.holders.pop_if(|holder| *holder == cell),
            Some(Move::Solution(_)) => self.solutions += 1,
            Some(Move::Forward(..)) | None => {}
        }
    }

    /// Steps up to move `end` or the end of the dance, or until `stops_at` a move.
    fn run(&mut self, end: u64, stops_at: impl Fn(Move) -> bool) -> Result<(), Cancelled> {
        while self.moves < end && !self.is_over() {
            self.step();
            if self.last_move.is_some_and(&stops_at) {
                break;
            }
            let is_due = self.moves.is_multiple_of(MOVES_BETWEEN_REPORTS);
            if is_due && go_on(Some(self.moves as f64 / end as f64)).is_break() {
                return Err(Cancelled);
            }
        }
        Ok(())
    }

    fn frame(&self) -> Frame {
        let (kind, active) = match self.last_move {
            None if self.is_over() => ("over", None),
            None => ("ready", None),
            Some(Move::Forward(cell, _)) => ("forward", Some(cell)),
            Some(Move::Back(cell)) => ("back", Some(cell)),
            Some(Move::Solution(_)) => ("solution", self.holders.last().copied()),
        };
        Frame {
            r#move: self.moves,
            kind,
            active: active.map(Cell::index),
            digits: Cell::all().map(|cell| self.dance.digit(cell).map_or(0, Digit::get)).collect(),
            holders: indices(self.holders.iter().copied()),
            tried: sets(|cell| self.dance.tried(cell)),
            left: sets(|cell| self.dance.left(cell)),
            resumes: self.dance.resumes(),
            solutions: self.solutions,
        }
    }
}

/// Gives `work` the dance as it stands after `moves` moves.
fn show_at(
    cells: &[u16],
    is_plain: bool,
    moves: u64,
    work: impl FnOnce(&mut Show) -> Answer,
) -> Answer {
    let puzzle = puzzle(cells);
    LAST.with_borrow_mut(|last| {
        last.take_if(|show| {
            show.puzzle != puzzle || show.is_plain != is_plain || show.moves > moves
        });
        let show = last.get_or_insert_with(|| Show::new(puzzle, is_plain));
        show.run(moves, |_| false)?;
        work(show)
    })
}

/// The frames `from` to `to`, both included, or as far as the dance goes.
#[wasm_bindgen]
pub fn frames(cells: &[u16], is_plain: bool, from: f64, to: f64) -> Answer {
    show_at(cells, is_plain, from as u64, |show| {
        let mut frames = vec![show.frame()];
        while show.moves < to as u64 && !show.is_over() {
            show.step();
            frames.push(show.frame());
        }
        answer(frames)
    })
}

/// The frame that is `moves` after `from`, or that of a solution if one comes first.
#[wasm_bindgen]
pub fn advance(cells: &[u16], is_plain: bool, from: f64, moves: f64) -> Answer {
    show_at(cells, is_plain, from as u64, |show| {
        show.run((from + moves) as u64, |last| matches!(last, Move::Solution(_)))?;
        answer(show.frame())
    })
}
