//! `celldance._engine`: the library's calls, for the Python package beside this crate.
//!
//! The package checks its arguments, and holds the documentation. `_engine.pyi` lists what is here.

mod batches;
mod board;
mod reading;
mod solutions;
mod threads;

use std::fmt::Display;

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

#[pymodule]
mod _engine {
    #[pymodule_export]
    use crate::batches::{canon, check, generate, minimize, rate, samples, shuffle, solve};
    #[pymodule_export]
    use crate::board::Board;
    #[pymodule_export]
    use crate::reading::read;
    #[pymodule_export]
    use crate::solutions::Solutions;
    #[pymodule_export]
    use crate::threads::set_threads;

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}

fn value_error(cause: impl Display) -> PyErr {
    PyValueError::new_err(cause.to_string())
}
