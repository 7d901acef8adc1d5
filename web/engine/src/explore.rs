//! Reading a puzzle, and counting and listing its solutions.

use celldance::{BigUint, Cancelled, Cell, Digit, Reader};
use serde::Serialize;
use wasm_bindgen::prelude::*;

use crate::values::{Answer, Candidate, answer, board, indices, puzzle};
use crate::{go_on, watch};

#[derive(Serialize)]
struct Reading {
    puzzle: Vec<u16>,
    others: usize,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Estimate {
    value: f64,
    standard_error: f64,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct HeatMap {
    total: u128,
    counts: Vec<Vec<u128>>,
    best_clues: Vec<Candidate>,
}

/// A `u128` becomes a `bigint` in the page.
fn whole(count: BigUint) -> u128 {
    count.try_into().expect("even the blank board has fewer than 2^73 solutions")
}

#[wasm_bindgen]
pub fn read(bytes: &[u8]) -> Answer {
    let mut reader = Reader::new(bytes);
    let first = reader.next().ok_or_else(|| JsError::new("it is empty"))??;
    answer(Reading { puzzle: board(&first.puzzle), others: reader.count() })
}

#[wasm_bindgen]
pub fn write(cells: &[u16]) -> String {
    puzzle(cells).to_string()
}

#[wasm_bindgen]
pub fn clashes(cells: &[u16]) -> Answer {
    answer(indices(puzzle(cells).clashing_cells()))
}

#[wasm_bindgen]
pub fn count(cells: &[u16]) -> Answer {
    answer(whole(puzzle(cells).count_with(watch)?))
}

#[wasm_bindgen]
pub fn estimate(cells: &[u16]) -> Answer {
    let estimate = puzzle(cells).estimate_with(0, watch)?;
    answer(Estimate { value: estimate.value, standard_error: estimate.standard_error })
}

#[wasm_bindgen]
pub fn candidates(cells: &[u16]) -> Answer {
    answer(board(&puzzle(cells).candidates_with(watch)?))
}

#[wasm_bindgen]
pub fn heat_map(cells: &[u16]) -> Answer {
    let counts = puzzle(cells).candidate_counts_with(watch)?;
    let by_digit = |cell| Digit::all().map(|digit| whole(counts.get(cell, digit))).collect();
    let best_clues = counts.best_clues().into_iter();
    answer(HeatMap {
        total: whole(counts.total()),
        counts: Cell::all().map(by_digit).collect(),
        best_clues: best_clues.map(|(cell, digit)| Candidate::new(cell, digit)).collect(),
    })
}

/// The lines that `celldance list --skip SKIP --limit LIMIT` prints, with `--after` if given.
#[wasm_bindgen]
pub fn list(
    cells: &[u16],
    after: Option<String>,
    skip: u128,
    limit: u32,
) -> Result<Vec<u8>, JsError> {
    let mut listing = puzzle(cells).listing().skip(skip).limit(limit);
    if let Some(grid) = after {
        listing = listing.after(grid.parse()?);
    }
    let mut lines = Vec::new();
    let mut listed = 0;
    let mut is_cancelled = false;
    let visit = |grids: &[celldance::Grid]| {
        for grid in grids {
            lines.extend_from_slice(grid.as_ascii());
            lines.push(b'\n');
        }
        listed += grids.len();
        let flow = go_on(Some(listed as f64 / f64::from(limit)));
        is_cancelled |= flow.is_break();
        flow
    };
    listing.for_each_batch_with(visit, watch)?;
    if is_cancelled { Err(Cancelled.into()) } else { Ok(lines) }
}
