//! Making puzzles.

use celldance::{Generated, Generator, Minimizer};
use serde::Serialize;
use wasm_bindgen::prelude::*;

use crate::values::{Answer, answer, board, indices, puzzle};
use crate::watch;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Fewest {
    puzzle: Vec<u16>,
    is_least: bool,
}

fn first(generator: Generator) -> Result<Generated, JsError> {
    let made = generator.puzzles()?.next_batch_with(1, watch)?.pop();
    made.ok_or_else(|| JsError::new("no such puzzle was found: try another level or symmetry"))
}

#[wasm_bindgen]
pub fn generate(draft: &[u16], level: Option<String>, symmetry: &str, seed: u64) -> Answer {
    let mut generator = puzzle(draft).generator().layout(symmetry.parse()?).seed(seed);
    if let Some(level) = level {
        generator = generator.level(level.parse()?);
    }
    answer(board(&first(generator)?.puzzle))
}

#[wasm_bindgen]
pub fn add_fewest(draft: &[u16], seed: u64) -> Answer {
    let made = first(puzzle(draft).generator().fewest(true).seed(seed))?;
    answer(Fewest { puzzle: board(&made.puzzle), is_least: made.is_proven_least })
}

#[wasm_bindgen]
pub fn minimize(cells: &[u16], symmetry: &str, seed: u64) -> Answer {
    let minimizer = Minimizer::new().layout(symmetry.parse()?).seed(seed);
    answer(board(&minimizer.minimize(&puzzle(cells))?))
}

#[wasm_bindgen]
pub fn redundant(cells: &[u16]) -> Answer {
    answer(indices(puzzle(cells).redundant_clues().into_iter().flatten()))
}
