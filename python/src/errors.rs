//! The exceptions that the engine raises.

use std::fmt::Display;

use pyo3::exceptions::{PyMemoryError, PyValueError};
use pyo3::prelude::*;

pub fn value_error(cause: impl Display) -> PyErr {
    PyValueError::new_err(cause.to_string())
}

/// Makes room for `more` items, or raises `MemoryError`. A vector that grew by itself would abort
/// the interpreter.
pub fn reserve<T>(items: &mut Vec<T>, more: usize) -> PyResult<()> {
    let no_room = |_| PyMemoryError::new_err(format!("no room for {more} more boards"));
    items.try_reserve(more).map_err(no_room)
}

/// An empty vector with room for `count` items, or `MemoryError`.
pub fn room_for<T>(count: usize) -> PyResult<Vec<T>> {
    let mut items = Vec::new();
    reserve(&mut items, count).map(|()| items)
}
