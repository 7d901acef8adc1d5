//! The solutions as an iterator that any thread may use.

use std::collections::VecDeque;
use std::ops::ControlFlow;
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use celldance::{Cancelled, Cursor, Grid, Puzzle};
use pyo3::prelude::*;
use pyo3::sync::MutexExt;

use crate::board::Board;
use crate::threads::{self, Stop};

/// A trip to the pool costs as much as hundreds of solutions, so it fetches up to this many.
const MOST_AHEAD: usize = 1024;
/// It waits no longer than this for solutions that nobody has asked for yet.
const PATIENCE: Duration = Duration::from_millis(1);

#[pyclass(frozen, module = "celldance._engine")]
pub struct Solutions(Mutex<State>);

struct State {
    cursor: Cursor,
    ahead: VecDeque<Grid>,
}

#[pymethods]
impl Solutions {
    #[new]
    fn new(py: Python<'_>, board: &Board, start: u128) -> PyResult<Solutions> {
        let listing = board.0.listing().skip(start);
        let cursor = threads::run(py, |stop| listing.cursor_with(stop.callback()))?;
        Ok(Solutions(Mutex::new(State { cursor, ahead: VecDeque::new() })))
    }

    fn __iter__(this: PyRef<'_, Self>) -> PyRef<'_, Self> {
        this
    }

    fn __next__(&self, py: Python<'_>) -> PyResult<Option<Board>> {
        let state = &mut *self.0.lock_py_attached(py).unwrap_or_else(PoisonError::into_inner);
        if state.ahead.is_empty() {
            threads::run(py, |stop| state.fetch(stop))?;
        }
        Ok(state.ahead.pop_front().map(|grid| Board::from(Puzzle::from(grid))))
    }
}

impl State {
    /// Finds the next solution, and those that follow quickly. Stopping it loses none.
    fn fetch(&mut self, stop: &Stop) -> Result<(), Cancelled> {
        self.ahead.extend(self.cursor.next_with(stop.callback())?);
        let start = Instant::now();
        let in_time = || start.elapsed() < PATIENCE;
        let progress =
            |_| if in_time() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) };
        while self.ahead.len() < MOST_AHEAD
            && in_time()
            && let Ok(Some(grid)) = self.cursor.next_with(progress)
        {
            self.ahead.push_back(grid);
        }
        Ok(())
    }
}
