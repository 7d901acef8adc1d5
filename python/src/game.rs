//! A game, and its hints.

use celldance::render::{self, Colour, Record};
use celldance::{Candidate, Cell, Digit, Hint, Reader};
use pyo3::prelude::*;

use crate::board::{Board, flags, marks_from};
use crate::errors::value_error;
use crate::threads;

#[pyclass(frozen, eq, hash, module = "celldance._engine")]
#[derive(PartialEq, Eq, Hash)]
pub struct Game(celldance::Game);

/// The hint as JSON, in words, as a picture, and as a nudge.
type Told = (String, String, String, String);

#[pymethods]
impl Game {
    #[new]
    fn new(puzzle: &Board, progress: Option<&Board>) -> PyResult<Game> {
        let puzzle = *puzzle.classic()?;
        Ok(Game(match progress {
            Some(progress) => celldance::Game::from_progress(puzzle, progress.classic()?),
            None => puzzle.into(),
        }))
    }

    /// The game of the first record, with its saved entries and notes.
    #[staticmethod]
    fn parse(text: &str) -> PyResult<Game> {
        let entry = Reader::new(text.as_bytes()).next().ok_or_else(|| value_error("no puzzle"))?;
        entry.map_err(value_error)?.game().map(Game).map_err(value_error)
    }

    /// This game with just these entries and notes.
    fn rewritten(&self, entries: [u8; 81], notes: Vec<[bool; 9]>) -> PyResult<Game> {
        let notes = marks_from(notes)?;
        let write = |game: celldance::Game, cell: Cell| match Digit::new(entries[cell.index()]) {
            Some(digit) => game.with_entry(cell, digit),
            None => game.with_notes(cell, notes[cell.index()]),
        };
        Ok(Game(Cell::all().fold(self.0, write)))
    }

    fn puzzle(&self) -> Board {
        Board::from(*self.0.puzzle())
    }

    fn entries(&self) -> Vec<u8> {
        Cell::all().map(|cell| self.0.entry(cell).map_or(0, Digit::get)).collect()
    }

    fn notes(&self) -> Vec<bool> {
        flags(|cell| self.0.notes(cell))
    }

    fn candidates(&self) -> Board {
        Board::from(self.0.candidates())
    }

    /// Both lists name candidates, as in `r1c2n3`.
    fn after(&self, place: Vec<String>, eliminate: Vec<String>) -> PyResult<Game> {
        let candidate = |name: &str| name.parse::<Candidate>().map_err(value_error);
        let mut game = self.0;
        for name in eliminate {
            game = game.with_eliminated(candidate(&name)?);
        }
        for name in place {
            game = game.with_placed(candidate(&name)?);
        }
        Ok(Game(game))
    }

    fn hint(&self, py: Python<'_>) -> PyResult<Told> {
        Ok(self.tell(&threads::run(py, |stop| self.0.hint_with(stop.callback()))?))
    }

    /// The hint for a board on which givens cannot be told from entries.
    fn puzzle_hint(&self, py: Python<'_>) -> PyResult<Told> {
        Ok(self.tell(&threads::run(py, |stop| self.0.puzzle().hint_with(stop.callback()))?))
    }

    /// Every step, as the JSON of a hint.
    fn steps(&self, py: Python<'_>) -> PyResult<String> {
        let hint = threads::run(py, |stop| self.0.all_steps_with(stop.callback()))?;
        Ok(Record::default().with_hint(&hint).to_json())
    }
}

impl Game {
    fn tell(&self, hint: &Hint) -> Told {
        let json = Record::default().with_hint(hint).to_json();
        let words = render::hint(self.0, hint, false, Colour::Off);
        (json, words, render::hint_svg(self.0, hint), hint.nudge().text)
    }
}
