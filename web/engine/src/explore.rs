//! Reading a puzzle, and counting and listing its solutions.

use celldance::render::Drawing;
use celldance::{BigUint, Cell, Digit, FPuzzles, Progress, Reader};
use serde::Serialize;
use wasm_bindgen::prelude::*;

use crate::values::{Answer, Candidate, Variant, answer, board, indices, texts};
use crate::{go_on, watch};

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Reading {
    puzzle: Vec<u16>,
    rules: Vec<String>,
    others: usize,
    has_drawings: bool,
}

#[derive(Serialize)]
struct Clashes {
    cells: Vec<usize>,
    rule: Option<Broken>,
}

#[derive(Serialize)]
struct Broken {
    name: String,
    cells: Vec<usize>,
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
    // The error would print the count, and the code for that is a hundredth of the page.
    let Ok(count) = count.try_into() else { unreachable!("there are fewer than 2^93 grids") };
    count
}

#[wasm_bindgen]
pub fn read(text: &str) -> Answer {
    let mut reader = Reader::of_text(text).with_drawings_ignored().with_rules();
    let first = reader.next().ok_or_else(|| JsError::new("it is empty"))??.puzzle;
    answer(Reading {
        puzzle: board(first.without_rules()),
        rules: texts(first.rules()),
        others: reader.count(),
        // Only drawings make the usual reader refuse what this one takes.
        has_drawings: matches!(Reader::of_text(text).with_rules().next(), Some(Err(_))),
    })
}

#[wasm_bindgen]
pub fn sudoku_pad_link(variant: Variant) -> Result<String, JsError> {
    Ok(FPuzzles::new(&variant.0)?.to_link())
}

#[wasm_bindgen]
pub fn write(variant: Variant) -> String {
    variant.0.to_string()
}

#[wasm_bindgen]
pub fn clashes(variant: Variant) -> Answer {
    let (board, rules) = (variant.0.without_rules(), variant.0.rules());
    let cells = match Drawing::of(rules).has_boxes {
        true => indices(board.clashing_cells()),
        false => indices(variant.0.clash().into_iter().flat_map(<[Cell; 2]>::from)),
    };
    let rule = rules.broken_by(board);
    answer(Clashes {
        cells,
        rule: rule.map(|rule| Broken { name: rule.brief(), cells: indices(rule.cells().to_vec()) }),
    })
}

#[wasm_bindgen]
pub fn count(variant: Variant) -> Answer {
    answer(whole(variant.0.counter().run_with(watch)?.solutions))
}

#[wasm_bindgen]
pub fn estimate(variant: Variant) -> Answer {
    let estimate = variant.0.estimate_with(0, watch)?;
    answer(Estimate { value: estimate.value, standard_error: estimate.standard_error })
}

#[wasm_bindgen]
pub fn candidates(variant: Variant) -> Answer {
    answer(board(variant.0.candidates_with(watch)?.without_rules()))
}

#[wasm_bindgen]
pub fn heat_map(variant: Variant) -> Answer {
    let counts = variant.0.candidate_counts_with(watch)?;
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
    variant: Variant,
    after: Option<String>,
    skip: u128,
    limit: u32,
) -> Result<Vec<u8>, JsError> {
    let mut listing = variant.0.listing().skip(skip).limit(limit);
    if let Some(grid) = after {
        listing = listing.after(grid.parse()?);
    }
    let mut cursor = listing.cursor_with(watch)?;
    let report = |listed: Progress| go_on(Some(listed.done / f64::from(limit)));
    let mut lines = Vec::new();
    while let Some(grid) = cursor.next_with(report)? {
        lines.extend_from_slice(grid.as_ascii());
        lines.push(b'\n');
    }
    Ok(lines)
}
