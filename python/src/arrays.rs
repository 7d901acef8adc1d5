//! Many boards as they come and go: a flat array, 81 bytes a board.

use std::ops::Range;

use celldance::{Cancelled, Puzzle};
use numpy::{IntoPyArray, PyArray1, PyReadonlyArray1};
use pyo3::prelude::*;
use rayon::prelude::*;

use crate::errors::{room_for, value_error};
use crate::threads::{self, Stop};

pub type Bytes<'py> = Bound<'py, PyArray1<u8>>;
pub type Cells = [u8; 81];

pub fn flat<const N: usize>(py: Python<'_>, rows: Vec<[u8; N]>) -> Bytes<'_> {
    rows.into_flattened().into_pyarray(py)
}

/// Boards from Python. They are copied, since another thread may change the array during the call.
pub struct Boards(Vec<Cells>);

impl Boards {
    pub fn new(array: PyReadonlyArray1<'_, u8>) -> PyResult<Boards> {
        let (rows, rest) = array.as_slice().map_err(value_error)?.as_chunks();
        let mut boards: Vec<Cells> = room_for(rows.len())?;
        boards.extend_from_slice(rows);
        let largest = boards.as_flattened().iter().fold(0, |largest, &byte| byte.max(largest));
        match rest.is_empty() && largest <= 9 {
            true => Ok(Boards(boards)),
            false => Err(value_error("a board is 81 numbers from 0 to 9")),
        }
    }

    pub fn count(&self) -> usize {
        self.0.len()
    }

    pub fn puzzles(&self, rows: Range<usize>) -> Vec<Puzzle> {
        let puzzle = |cells| Puzzle::from_bytes(cells).expect("`new` has checked the numbers");
        self.0[rows].iter().map(puzzle).collect()
    }

    /// Gives `work` the puzzles a chunk at a time on every thread, with the row of the chunk's
    /// first. It gives `N` bytes and a code for each.
    pub fn map<'py, const N: usize, Results: IntoIterator<Item = ([u8; N], u8)>>(
        &self,
        py: Python<'py>,
        chunk: usize,
        work: impl Fn(usize, Vec<Puzzle>, &Stop) -> Result<Results, Cancelled> + Sync,
    ) -> PyResult<(Bytes<'py>, Bytes<'py>)> {
        let (mut rows, mut codes) = (room_for(self.count())?, room_for(self.count())?);
        rows.resize(self.count(), [0; N]);
        codes.resize(self.count(), 0);
        threads::run(py, |stop| {
            let chunks = rows.par_chunks_mut(chunk).zip(codes.par_chunks_mut(chunk));
            chunks.enumerate().try_for_each(|(index, (rows, codes))| {
                let first = index * chunk;
                let results = work(first, self.puzzles(first..first + rows.len()), stop)?;
                for (place, (row, code)) in results.into_iter().enumerate() {
                    rows[place] = row;
                    codes[place] = code;
                }
                stop.check()
            })
        })?;
        Ok((flat(py, rows), codes.into_pyarray(py)))
    }
}
