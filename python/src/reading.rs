//! Puzzles from a Python file.

use std::io::{self, Read};

use celldance::Reader;
use pyo3::prelude::*;
use pyo3::types::PyBytes;

use crate::arrays::{Bytes, Cells, flat};
use crate::errors::{reserve, value_error};

/// A Python function that gives up to so many bytes, as `read` does.
struct Source(Py<PyAny>);

impl Read for Source {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let read = Python::attach(|py| -> PyResult<usize> {
            py.check_signals()?;
            let bytes = self.0.bind(py).call1((buffer.len(),))?;
            Ok(bytes.cast::<PyBytes>()?.as_bytes().read(buffer)?)
        });
        // PyO3 takes the exception out again when this becomes a `PyErr`.
        read.map_err(io::Error::other)
    }
}

/// All the puzzles of a file, which messages call `name`.
#[pyfunction]
pub fn read<'py>(py: Python<'py>, source: Py<PyAny>, name: &str) -> PyResult<Bytes<'py>> {
    let fault = |line: Option<u64>, cause: &str| match line {
        Some(line) => value_error(format_args!("{name}:{line}: {cause}")),
        None => value_error(format_args!("{name}: {cause}")),
    };
    let boards = py.detach(|| -> PyResult<Vec<Cells>> {
        let mut reader = Reader::new(Source(source));
        let (mut entries, mut boards) = (Vec::new(), Vec::new());
        loop {
            reader.read_batch(&mut entries, 1024)?;
            if entries.is_empty() {
                return Ok(boards);
            }
            reserve(&mut boards, entries.len())?;
            for entry in entries.drain(..) {
                let entry = entry.map_err(|error| fault(error.line(), error.cause()))?;
                if entry.puzzle.has_marks() {
                    return Err(fault(Some(entry.line), "an array cannot hold pencil marks"));
                }
                boards.push(entry.puzzle.to_bytes());
            }
        }
    })?;
    Ok(flat(py, boards))
}
