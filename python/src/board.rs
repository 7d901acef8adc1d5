//! One puzzle.

use celldance::render::{self, Colour, Record};
use celldance::{Cell, Digit, DigitSet, Minimizer, Puzzle, SeRating};
use pyo3::prelude::*;

use crate::solutions::Solutions;
use crate::{threads, value_error};

#[pyclass(frozen, eq, hash, module = "celldance._engine")]
#[derive(PartialEq, Eq, Hash)]
pub struct Board(pub Puzzle);

/// `max_rating`, or the top of the scale.
pub fn rating_bound(text: Option<&str>) -> PyResult<SeRating> {
    text.map_or(Ok(SeRating::MAX), str::parse).map_err(value_error)
}

/// No puzzle has more than 6.7 x 10^21 solutions.
fn to_int(count: celldance::BigUint) -> PyResult<u128> {
    count.try_into().map_err(value_error)
}

#[pymethods]
impl Board {
    #[staticmethod]
    fn parse(text: &str) -> PyResult<Board> {
        text.parse().map(Board).map_err(value_error)
    }

    #[staticmethod]
    fn from_givens(givens: &[u8]) -> PyResult<Board> {
        Puzzle::from_bytes(givens.try_into().map_err(value_error)?).map(Board).map_err(value_error)
    }

    #[staticmethod]
    fn from_marks(marks: Vec<[bool; 9]>) -> PyResult<Board> {
        let set = |flags: [bool; 9]| -> DigitSet {
            Digit::all().zip(flags).filter_map(|(digit, flag)| flag.then_some(digit)).collect()
        };
        let marks: [_; 81] = marks.try_into().map_err(|_| value_error("a board has 81 cells"))?;
        Ok(Board(Puzzle::from_marks(marks.map(set))))
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }

    fn givens(&self) -> [u8; 81] {
        self.0.to_bytes()
    }

    fn marks(&self) -> Vec<bool> {
        let flags = |marks: DigitSet| Digit::all().map(move |digit| marks.contains(digit));
        Cell::all().flat_map(|cell| flags(self.0.marks(cell))).collect()
    }

    fn has_marks(&self) -> bool {
        self.0.has_marks()
    }

    fn boxed(&self) -> String {
        render::puzzle(&self.0)
    }

    fn svg(&self) -> String {
        render::puzzle_svg(&self.0)
    }

    fn solve(&self, py: Python<'_>) -> Option<Board> {
        py.detach(|| self.0.solve()).solution().map(|&grid| Board(grid.into()))
    }

    fn count(&self, py: Python<'_>, limit: u128) -> PyResult<u128> {
        let counter = match limit {
            u128::MAX => self.0.counter(),
            _ => self.0.counter().limit(limit),
        };
        to_int(threads::run(py, |stop| counter.run_with(stop.callback()))?.solutions)
    }

    fn count_up_to_symmetry(&self, py: Python<'_>) -> PyResult<u128> {
        let orbits = threads::run(py, |stop| self.0.count_up_to_symmetry_with(stop.callback()))?;
        to_int(orbits.map_err(value_error)?.count)
    }

    fn solutions(&self, py: Python<'_>, start: u128) -> PyResult<Solutions> {
        let listing = self.0.listing().skip(start);
        threads::run(py, |stop| listing.cursor_with(stop.callback())).map(Solutions::new)
    }

    fn candidate_counts(&self, py: Python<'_>) -> PyResult<Vec<u128>> {
        let counts = &threads::run(py, |stop| self.0.candidate_counts_with(stop.callback()))?;
        let of_cell = |cell| Digit::all().map(move |digit| to_int(counts.get(cell, digit)));
        Cell::all().flat_map(of_cell).collect()
    }

    /// The rating in tenths, the level and the hardest technique.
    fn rate(
        &self,
        py: Python<'_>,
        max_rating: Option<&str>,
    ) -> PyResult<(u8, &'static str, Option<&'static str>)> {
        let max = rating_bound(max_rating)?;
        let rated = threads::run(py, |stop| self.0.difficulty_with(max, stop.callback()))?;
        let difficulty = rated.map_err(value_error)?;
        let technique = difficulty.technique.map(|technique| technique.name());
        Ok((difficulty.rating.tenths(), difficulty.level.name(), technique))
    }

    /// The hint as JSON, in words, and as a picture.
    fn hint(&self, py: Python<'_>) -> PyResult<(String, String, String)> {
        let hint = threads::run(py, |stop| self.0.hint_with(stop.callback()))?;
        let json = Record::default().with_hint(&hint).to_json();
        let words = render::hint(&self.0, &hint, false, Colour::Off);
        Ok((json, words, render::hint_svg(&self.0, &hint)))
    }

    fn minimize(&self, py: Python<'_>, seed: u64, layout: &str) -> PyResult<Board> {
        let minimizer = Minimizer::new().seed(seed).layout(layout.parse().map_err(value_error)?);
        py.detach(|| minimizer.minimize(&self.0)).map(Board).map_err(value_error)
    }

    /// The form, and the number of automorphisms.
    fn canonical(&self) -> PyResult<(Board, u32)> {
        let canonical = self.0.canonical().map_err(value_error)?;
        Ok((Board(canonical.form), canonical.automorphisms))
    }
}
