//! One puzzle.

use celldance::{
    Cell, CellSet, Check, Digit, DigitSet, Minimizer, Puzzle, SeRating, Variant, render,
};
use pyo3::prelude::*;

use crate::errors::value_error;
use crate::threads;

#[pyclass(frozen, eq, hash, module = "celldance._engine")]
#[derive(PartialEq, Eq, Hash)]
pub struct Board(pub Variant);

impl From<Puzzle> for Board {
    fn from(puzzle: Puzzle) -> Board {
        Board(puzzle.into())
    }
}

impl Board {
    /// The puzzle, or a `ValueError` that names its first rule.
    pub fn classic(&self) -> PyResult<&Puzzle> {
        self.0.classic().map_err(value_error)
    }
}

/// Each cell's digits from its nine flags.
pub fn marks_from(flags: Vec<[bool; 9]>) -> PyResult<[DigitSet; 81]> {
    let set = |flags: [bool; 9]| -> DigitSet {
        Digit::all().zip(flags).filter_map(|(digit, flag)| flag.then_some(digit)).collect()
    };
    let flags: [_; 81] = flags.try_into().map_err(|_| value_error("a board has 81 cells"))?;
    Ok(flags.map(set))
}

/// Nine flags for each cell's digits.
pub fn flags(digits: impl Fn(Cell) -> DigitSet) -> Vec<bool> {
    let of_cell = |marks: DigitSet| Digit::all().map(move |digit| marks.contains(digit));
    Cell::all().map(digits).flat_map(of_cell).collect()
}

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
        Puzzle::from_bytes(givens.try_into().map_err(value_error)?)
            .map(Board::from)
            .map_err(value_error)
    }

    #[staticmethod]
    fn from_marks(marks: Vec<[bool; 9]>) -> PyResult<Board> {
        Ok(Puzzle::from_marks(marks_from(marks)?).into())
    }

    /// This board with more rules.
    fn with_rules(&self, rules: &str) -> PyResult<Board> {
        let all = rules.parse().and_then(|more| self.0.rules().and(&more)).map_err(value_error)?;
        Ok(Board(Variant::new(*self.0.without_rules(), all)))
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }

    fn rules(&self) -> String {
        self.0.rules().to_string()
    }

    /// Raises `ValueError` if there are rules.
    fn refuse_rules(&self) -> PyResult<()> {
        self.classic().map(drop)
    }

    fn givens(&self) -> [u8; 81] {
        self.0.without_rules().to_bytes()
    }

    fn marks(&self) -> Vec<bool> {
        flags(|cell| self.0.without_rules().marks(cell))
    }

    fn has_marks(&self) -> bool {
        self.0.without_rules().has_marks()
    }

    fn boxed(&self) -> String {
        render::puzzle(self.0.without_rules()) + &self.0.rules().to_lines()
    }

    fn svg(&self) -> String {
        render::puzzle_svg(self.0.clone())
    }

    fn solve(&self, py: Python<'_>) -> PyResult<Option<Board>> {
        // A classic puzzle takes less time than a trip to the pool.
        let verdict = match self.0.classic() {
            Ok(puzzle) => py.detach(|| puzzle.solve()),
            Err(_) => threads::run(py, |stop| self.0.solve_with(stop.callback()))?,
        };
        Ok(verdict.solution().map(|&grid| Puzzle::from(grid).into()))
    }

    fn count(&self, py: Python<'_>, limit: u128) -> PyResult<u128> {
        let counter = match limit {
            u128::MAX => self.0.counter(),
            _ => self.0.counter().limit(limit),
        };
        to_int(threads::run(py, |stop| counter.run_with(stop.callback()))?.solutions)
    }

    fn count_up_to_symmetry(&self, py: Python<'_>) -> PyResult<u128> {
        let puzzle = self.classic()?;
        let orbits = threads::run(py, |stop| puzzle.count_up_to_symmetry_with(stop.callback()))?;
        to_int(orbits.map_err(value_error)?.count)
    }

    /// The value and its standard error.
    fn estimate(&self, py: Python<'_>, seed: u64) -> PyResult<(f64, f64)> {
        let estimate = threads::run(py, |stop| self.0.estimate_with(seed, stop.callback()))?;
        Ok((estimate.value, estimate.standard_error))
    }

    fn candidates(&self, py: Python<'_>) -> PyResult<Board> {
        threads::run(py, |stop| self.0.candidates_with(stop.callback())).map(Board)
    }

    /// The verdict, the row and column of each cell at fault, and a rule that is broken.
    fn check(
        &self,
        py: Python<'_>,
        attempt: &Board,
    ) -> (String, Vec<(usize, usize)>, Option<String>) {
        let attempt = attempt.0.without_rules();
        let check = py.detach(|| self.0.check(attempt));
        let faults = if let Check::Wrong(cells) = check { cells } else { CellSet::EMPTY };
        let faults = faults.iter().map(|cell| (cell.row(), cell.column())).collect();
        (check.to_string(), faults, self.0.rules().broken_by(attempt).map(ToString::to_string))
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
        let (puzzle, max) = (self.classic()?, rating_bound(max_rating)?);
        let rated = threads::run(py, |stop| puzzle.difficulty_with(max, stop.callback()))?;
        let difficulty = rated.map_err(value_error)?;
        let technique = difficulty.technique.map(|technique| technique.name());
        Ok((difficulty.rating.tenths(), difficulty.level.name(), technique))
    }

    fn minimize(&self, py: Python<'_>, seed: u64, layout: &str) -> PyResult<Board> {
        let minimizer = Minimizer::new().seed(seed).layout(layout.parse().map_err(value_error)?);
        let minimal = match self.0.classic() {
            Ok(puzzle) => py.detach(|| minimizer.minimize(puzzle)).map(Variant::from),
            Err(_) => {
                threads::run(py, |stop| minimizer.minimize_variant_with(&self.0, stop.callback()))?
            }
        };
        minimal.map(Board).map_err(value_error)
    }

    /// The form, and the number of automorphisms.
    fn canonical(&self) -> PyResult<(Board, u32)> {
        let canonical = self.classic()?.canonical().map_err(value_error)?;
        Ok((canonical.form.into(), canonical.automorphisms))
    }
}
