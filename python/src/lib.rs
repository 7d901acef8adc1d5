//! `celldance._engine`: the library's calls, for the Python package beside this crate.
//!
//! The package checks its arguments, and holds the documentation. `_engine.pyi` lists what is here.

mod arrays;
mod batches;
mod board;
mod errors;
mod game;
mod generating;
mod reading;
mod solutions;
mod threads;

use pyo3::prelude::*;

// A fork is safe only because the GIL guards the pools of threads.
#[pymodule(gil_used = true)]
mod _engine {
    #[pymodule_export]
    use crate::batches::{canon, check, minimize, rate, shuffle, solve};
    #[pymodule_export]
    use crate::board::Board;
    #[pymodule_export]
    use crate::game::Game;
    #[pymodule_export]
    use crate::generating::{generate, samples};
    #[pymodule_export]
    use crate::reading::read;
    #[pymodule_export]
    use crate::solutions::Solutions;
    #[pymodule_export]
    use crate::threads::set_threads;

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
