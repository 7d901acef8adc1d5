//! New puzzles, and random solutions.

use celldance::{Generator, Variant};
use pyo3::prelude::*;

use crate::arrays::{Bytes, flat};
use crate::board::Board;
use crate::errors::{room_for, value_error};
use crate::threads;

/// What `generate` is asked for.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Settings {
    seed: u64,
    layout: String,
    pattern: Option<String>,
    clues: Option<(usize, usize)>,
    level: Option<String>,
    ratings: Option<(String, String)>,
    technique: Option<String>,
    fewest: bool,
}

impl Settings {
    fn generator(self, draft: &Variant) -> PyResult<Generator<Variant>> {
        let mut generator = draft.generator().seed(self.seed).fewest(self.fewest);
        generator = generator.layout(self.layout.parse().map_err(value_error)?);
        if let Some(pattern) = self.pattern {
            generator = generator.pattern(pattern.parse().map_err(value_error)?);
        }
        if let Some((least, most)) = self.clues {
            generator = generator.clues(least..=most);
        }
        if let Some(level) = self.level {
            generator = generator.level(level.parse().map_err(value_error)?);
        }
        if let Some((least, most)) = self.ratings {
            let [least, most] = [least, most].map(|rating| rating.parse().map_err(value_error));
            generator = generator.ratings(least?..=most?);
        }
        if let Some(technique) = self.technique {
            generator = generator.technique(technique.parse().map_err(value_error)?);
        }
        Ok(generator)
    }
}

/// New puzzles and their solutions.
#[pyfunction]
pub fn generate<'py>(
    py: Python<'py>,
    draft: &Board,
    count: usize,
    settings: Settings,
) -> PyResult<(Bytes<'py>, Bytes<'py>)> {
    let generator = settings.generator(&draft.0)?;
    let (mut puzzles, mut solutions) = (room_for(count)?, room_for(count)?);
    let outcome = threads::run(py, |stop| {
        let mut stream = match generator.puzzles() {
            Ok(stream) => stream,
            Err(refusal) => return Ok(Err(refusal.to_string())),
        };
        while puzzles.len() < count {
            let batch = stream.next_batch_with(count - puzzles.len(), stop.callback())?;
            if batch.is_empty() {
                let found = puzzles.len();
                return Ok(Err(format!("found only {found} of {count} distinct puzzles")));
            }
            for made in batch {
                puzzles.push(made.puzzle.without_rules().to_bytes());
                solutions.push(made.solution.to_bytes());
            }
            stop.check()?;
        }
        Ok(Ok(()))
    })?;
    outcome.map_err(value_error)?;
    Ok((flat(py, puzzles), flat(py, solutions)))
}

/// Uniformly random solutions; none if the puzzle has none.
#[pyfunction]
pub fn samples<'py>(
    py: Python<'py>,
    board: &Board,
    count: usize,
    seed: u64,
) -> PyResult<Bytes<'py>> {
    let mut grids = room_for(count)?;
    threads::run(py, |stop| {
        let mut samples = board.0.samples(seed);
        loop {
            let batch = samples.next_batch_with(count - grids.len(), stop.callback())?;
            if batch.is_empty() {
                return Ok(());
            }
            grids.extend(batch.iter().map(|grid| grid.to_bytes()));
            stop.check()?;
        }
    })?;
    Ok(flat(py, grids))
}
