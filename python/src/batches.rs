//! Calls over many boards.

use celldance::{
    Cell, Check, Difficulty, Level, Minimizer, NotUnique, Puzzle, SeRating, Symmetry, Technique,
    Verdict,
};
use numpy::PyReadonlyArray1;
use pyo3::prelude::*;

use crate::arrays::{Boards, Bytes};
use crate::board::rating_bound;
use crate::errors::value_error;

/// So many boards fill the solver's lanes, and take it milliseconds.
const QUICK_CHUNK: usize = 1024;
/// For slower work, since Ctrl-C is mostly noticed between chunks.
const SLOW_CHUNK: usize = 64;

/// The code for how many solutions a puzzle has: 0, 1, or 2 for several.
fn solution_count(refusal: Option<&NotUnique>) -> u8 {
    match refusal {
        Some(NotUnique::NoSolution) => 0,
        None => 1,
        Some(_) => 2,
    }
}

/// A solution of each puzzle, and how many it has.
#[pyfunction]
pub fn solve<'py>(puzzles: PyReadonlyArray1<'py, u8>) -> PyResult<(Bytes<'py>, Bytes<'py>)> {
    let py = puzzles.py();
    Boards::new(puzzles)?.map(py, QUICK_CHUNK, |_, puzzles, _| {
        Ok(celldance::solve_all(&puzzles).into_iter().map(|verdict| match verdict {
            Verdict::None => ([0; 81], 0),
            Verdict::Unique(grid) => (grid.to_bytes(), 1),
            Verdict::Multiple(grid) => (grid.to_bytes(), 2),
        }))
    })
}

/// Each attempt's cells at fault, and its verdict: right, open, wrong or none, from 0.
#[pyfunction]
pub fn check<'py>(
    puzzles: PyReadonlyArray1<'py, u8>,
    attempts: PyReadonlyArray1<'py, u8>,
) -> PyResult<(Bytes<'py>, Bytes<'py>)> {
    let py = puzzles.py();
    let (puzzles, attempts) = (Boards::new(puzzles)?, Boards::new(attempts)?);
    if puzzles.count() != attempts.count() {
        return Err(value_error("each puzzle needs one attempt"));
    }
    puzzles.map(py, SLOW_CHUNK, |first, puzzles, _| {
        let attempts = attempts.puzzles(first..first + puzzles.len());
        Ok(puzzles.into_iter().zip(attempts).map(|(puzzle, attempt)| {
            match puzzle.check(&attempt) {
                Check::Right => ([0; 81], 0),
                Check::Open => ([0; 81], 1),
                Check::Wrong(cells) => {
                    let mut faults = [0; 81];
                    for cell in cells.iter().map(Cell::index) {
                        faults[cell] = 1;
                    }
                    (faults, 2)
                }
                _ => ([0; 81], 3),
            }
        }))
    })
}

/// Two bytes and a code for each puzzle, and two lists of names. The bytes are its level and its
/// technique as places in those lists, and the code is its rating in tenths.
type Rated<'py> = (Bytes<'py>, Bytes<'py>, Vec<&'static str>, Vec<&'static str>);

#[pyfunction]
pub fn rate<'py>(
    puzzles: PyReadonlyArray1<'py, u8>,
    max_rating: Option<&str>,
) -> PyResult<Rated<'py>> {
    let py = puzzles.py();
    let (puzzles, max) = (Boards::new(puzzles)?, rating_bound(max_rating)?);
    let levels =
        Vec::from_iter(["none", "multiple"].into_iter().chain(Level::ALL.map(Level::name)));
    let techniques = Vec::from_iter([""].into_iter().chain(Technique::all().map(Technique::name)));
    let place =
        |names: &[&str], name| names.iter().take_while(|&&other| other != name).count() as u8;
    let row = |result: Result<Difficulty, NotUnique>| match result {
        Ok(Difficulty { rating, level, technique, .. }) => {
            let technique = technique.map_or("", Technique::name);
            ([place(&levels, level.name()), place(&techniques, technique)], rating.tenths())
        }
        Err(NotUnique::NoSolution) => ([place(&levels, "none"), 0], 0),
        Err(_) => ([place(&levels, "multiple"), 0], 0),
    };
    // The quick ratings come in chunks. An extreme puzzle is then rated again, and can be stopped.
    let quick_max = max.min(SeRating::MAX_DIABOLICAL);
    let (places, tenths) = puzzles.map(py, SLOW_CHUNK, |_, puzzles, stop| {
        let quick = puzzles.iter().zip(celldance::difficulties_up_to(&puzzles, quick_max));
        let finish = |(puzzle, quick): (&Puzzle, Result<Difficulty, NotUnique>)| match quick {
            Ok(found) if max > quick_max && found.level == Level::Extreme => {
                puzzle.difficulty_with(max, stop.callback()).map(row)
            }
            _ => Ok(row(quick)),
        };
        quick.map(finish).collect::<Result<Vec<_>, _>>()
    })?;
    Ok((places, tenths, levels, techniques))
}

/// Each puzzle minimised, and how many solutions it has.
#[pyfunction]
pub fn minimize<'py>(
    puzzles: PyReadonlyArray1<'py, u8>,
    seed: u64,
    layout: &str,
) -> PyResult<(Bytes<'py>, Bytes<'py>)> {
    let py = puzzles.py();
    let minimizer = Minimizer::new().seed(seed).layout(layout.parse().map_err(value_error)?);
    Boards::new(puzzles)?.map(py, 4 * QUICK_CHUNK, |first, puzzles, _| {
        let results = minimizer.numbered_from(first as u64).minimize_all(&puzzles);
        Ok(results.into_iter().zip(puzzles).map(|(result, puzzle)| {
            (result.unwrap_or(puzzle).to_bytes(), solution_count(result.as_ref().err()))
        }))
    })
}

#[pyfunction]
pub fn canon<'py>(puzzles: PyReadonlyArray1<'py, u8>) -> PyResult<Bytes<'py>> {
    let py = puzzles.py();
    // Givens that clash take a millisecond.
    let (forms, _) = Boards::new(puzzles)?.map(py, SLOW_CHUNK, |_, puzzles, _| {
        let form = |puzzle: Puzzle| puzzle.canonical().expect("bytes hold no pencil marks").form;
        Ok(puzzles.into_iter().map(move |puzzle| (form(puzzle).to_bytes(), 0)))
    })?;
    Ok(forms)
}

#[pyfunction]
pub fn shuffle<'py>(boards: PyReadonlyArray1<'py, u8>, seed: u64) -> PyResult<Bytes<'py>> {
    let py = boards.py();
    let (shuffled, _) = Boards::new(boards)?.map(py, QUICK_CHUNK, |first, boards, _| {
        let image = move |(row, board)| (Symmetry::random(seed, row).apply(&board).to_bytes(), 0);
        Ok((first as u64..).zip(boards).map(image))
    })?;
    Ok(shuffled)
}
