//! Calls over many boards. They come and go as flat arrays, 81 bytes a board.

use std::ops::Range;

use celldance::{
    Cancelled, Cell, Check, Difficulty, Level, Minimizer, NotUnique, Puzzle, SeRating, Symmetry,
    Technique, Verdict,
};
use numpy::{IntoPyArray, PyArray1, PyReadonlyArray1};
use pyo3::exceptions::PyMemoryError;
use pyo3::prelude::*;
use rayon::prelude::*;

use crate::board::{Board, rating_bound};
use crate::threads::Stop;
use crate::{threads, value_error};

pub type Bytes<'py> = Bound<'py, PyArray1<u8>>;
pub type Cells = [u8; 81];

/// So many boards fill the solver's lanes, and take it milliseconds.
const QUICK_CHUNK: usize = 1024;
/// For slower work, since Ctrl-C is mostly noticed between chunks.
const SLOW_CHUNK: usize = 64;

/// Boards from Python. They are copied, since another thread may change the array during the call.
struct Boards(Vec<u8>);

impl Boards {
    fn new(array: PyReadonlyArray1<'_, u8>) -> PyResult<Boards> {
        let bytes = array.as_slice().map_err(value_error)?.to_vec();
        let largest = bytes.iter().fold(0, |largest, &byte| byte.max(largest));
        match bytes.len() % 81 == 0 && largest <= 9 {
            true => Ok(Boards(bytes)),
            false => Err(value_error("a board is 81 numbers from 0 to 9")),
        }
    }

    fn len(&self) -> usize {
        self.0.len() / 81
    }

    fn puzzles(&self, rows: Range<usize>) -> Vec<Puzzle> {
        let puzzle = |cells| Puzzle::from_bytes(cells).expect("`new` has checked the numbers");
        self.0.as_chunks().0[rows].iter().map(puzzle).collect()
    }

    /// Gives `work` the puzzles a chunk at a time on every thread, with the row of the chunk's first.
    /// It gives a board and a code for each.
    fn map<'py, Results: IntoIterator<Item = (Cells, u8)>>(
        &self,
        py: Python<'py>,
        chunk: usize,
        work: impl Fn(usize, Vec<Puzzle>) -> Results + Sync,
    ) -> PyResult<(Bytes<'py>, Bytes<'py>)> {
        let mut boards = vec![[0; 81]; self.len()];
        let mut codes = vec![0; self.len()];
        threads::run(py, |stop| {
            let chunks = boards.par_chunks_mut(chunk).zip(codes.par_chunks_mut(chunk));
            chunks.enumerate().try_for_each(|(index, (boards, codes))| {
                let first = index * chunk;
                let results = work(first, self.puzzles(first..first + boards.len()));
                for (row, (board, code)) in results.into_iter().enumerate() {
                    boards[row] = board;
                    codes[row] = code;
                }
                stop.check()
            })
        })?;
        Ok((flat(py, boards), codes.into_pyarray(py)))
    }
}

pub fn flat(py: Python<'_>, boards: Vec<Cells>) -> Bytes<'_> {
    boards.into_flattened().into_pyarray(py)
}

/// Room for `count` boards, or `MemoryError`.
fn room_for(count: usize) -> PyResult<Vec<Cells>> {
    let mut boards = Vec::new();
    match boards.try_reserve_exact(count) {
        Ok(()) => Ok(boards),
        Err(_) => Err(PyMemoryError::new_err(format!("no room for {count} boards"))),
    }
}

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
    Boards::new(puzzles)?.map(py, QUICK_CHUNK, |_, puzzles| {
        celldance::solve_all(&puzzles).into_iter().map(|verdict| match verdict {
            Verdict::None => ([0; 81], 0),
            Verdict::Unique(grid) => (grid.to_bytes(), 1),
            Verdict::Multiple(grid) => (grid.to_bytes(), 2),
        })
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
    if puzzles.len() != attempts.len() {
        return Err(value_error("each puzzle needs one attempt"));
    }
    puzzles.map(py, SLOW_CHUNK, |first, puzzles| {
        let attempts = attempts.puzzles(first..first + puzzles.len());
        puzzles.into_iter().zip(attempts).map(|(puzzle, attempt)| match puzzle.check(&attempt) {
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
        })
    })
}

/// Three bytes a puzzle: its rating in tenths, and its level and its technique as places in the two
/// lists of names that follow.
#[pyfunction]
pub fn rate<'py>(
    puzzles: PyReadonlyArray1<'py, u8>,
    max_rating: Option<&str>,
) -> PyResult<(Bytes<'py>, Vec<&'static str>, Vec<&'static str>)> {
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
            [rating.tenths(), place(&levels, level.name()), place(&techniques, technique)]
        }
        Err(NotUnique::NoSolution) => [0, place(&levels, "none"), 0],
        Err(_) => [0, place(&levels, "multiple"), 0],
    };
    // The quick ratings come in chunks. An extreme puzzle is then rated again, and can be stopped.
    let quick_max = max.min(SeRating::MAX_DIABOLICAL);
    let rate = |first: usize, stop: &Stop| -> Result<Vec<[u8; 3]>, Cancelled> {
        stop.check()?;
        let puzzles = puzzles.puzzles(first..puzzles.len().min(first + SLOW_CHUNK));
        let quick = puzzles.iter().zip(Puzzle::difficulties_up_to(&puzzles, quick_max));
        let finish = |(puzzle, quick): (&Puzzle, Result<Difficulty, NotUnique>)| match quick {
            Ok(found) if max > quick_max && found.level == Level::Extreme => {
                puzzle.difficulty_with(max, stop.callback()).map(row)
            }
            _ => Ok(row(quick)),
        };
        quick.map(finish).collect()
    };
    let chunks: Vec<_> = threads::run(py, |stop| {
        let firsts = (0..puzzles.len()).into_par_iter().step_by(SLOW_CHUNK);
        firsts.map(|first| rate(first, stop)).collect()
    })?;
    Ok((chunks.concat().into_flattened().into_pyarray(py), levels, techniques))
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
    Boards::new(puzzles)?.map(py, 4 * QUICK_CHUNK, |first, puzzles| {
        let results = minimizer.numbered_from(first as u64).minimize_all(&puzzles);
        results.into_iter().zip(puzzles).map(|(result, puzzle)| {
            (result.unwrap_or(puzzle).to_bytes(), solution_count(result.as_ref().err()))
        })
    })
}

#[pyfunction]
pub fn canon<'py>(puzzles: PyReadonlyArray1<'py, u8>) -> PyResult<Bytes<'py>> {
    let py = puzzles.py();
    // Givens that clash take a millisecond.
    let (forms, _) = Boards::new(puzzles)?.map(py, SLOW_CHUNK, |_, puzzles| {
        let form = |puzzle: Puzzle| puzzle.canonical().expect("bytes hold no pencil marks").form;
        puzzles.into_iter().map(move |puzzle| (form(puzzle).to_bytes(), 0))
    })?;
    Ok(forms)
}

#[pyfunction]
pub fn shuffle<'py>(boards: PyReadonlyArray1<'py, u8>, seed: u64) -> PyResult<Bytes<'py>> {
    let py = boards.py();
    let (shuffled, _) = Boards::new(boards)?.map(py, QUICK_CHUNK, |first, boards| {
        let image = move |(row, board)| (Symmetry::random(seed, row).apply(&board).to_bytes(), 0);
        (first as u64..).zip(boards).map(image)
    })?;
    Ok(shuffled)
}

/// What `generate` is asked for.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Settings {
    seed: u64,
    layout: String,
    clues: Option<(usize, usize)>,
    level: Option<String>,
    fewest: bool,
}

/// New puzzles and their solutions.
#[pyfunction]
pub fn generate<'py>(
    py: Python<'py>,
    draft: &Board,
    count: usize,
    settings: Settings,
) -> PyResult<(Bytes<'py>, Bytes<'py>)> {
    let mut generator = draft.0.generator().seed(settings.seed).fewest(settings.fewest);
    generator = generator.layout(settings.layout.parse().map_err(value_error)?);
    if let Some((least, most)) = settings.clues {
        generator = generator.clues(least..=most);
    }
    if let Some(level) = settings.level {
        generator = generator.level(level.parse().map_err(value_error)?);
    }
    let (mut puzzles, mut solutions) = (room_for(count)?, room_for(count)?);
    let outcome = threads::run(py, |stop| {
        let mut stream = match generator.puzzles() {
            Ok(stream) => stream,
            Err(refusal) => return Ok(Err(refusal)),
        };
        while puzzles.len() < count {
            for made in stream.next_batch_with(count - puzzles.len(), stop.callback())? {
                puzzles.push(made.puzzle.to_bytes());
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
