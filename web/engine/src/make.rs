//! Making puzzles.

use celldance::{Generated, Generator, Minimizer, Rule};
use serde::Serialize;
use wasm_bindgen::prelude::*;

use crate::values::{Answer, Variant, answer, board, indices};
use crate::watch;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Fewest {
    puzzle: Vec<u16>,
    is_least: bool,
}

#[derive(Serialize)]
struct Redundant {
    clues: Vec<usize>,
    rules: Vec<String>,
}

fn first(
    generator: Generator<celldance::Variant>,
) -> Result<Generated<celldance::Variant>, JsError> {
    let made = generator.puzzles()?.next_batch_with(1, watch)?.pop();
    made.ok_or_else(|| JsError::new("no such puzzle was found: try another level or symmetry"))
}

#[wasm_bindgen]
pub fn generate(draft: Variant, level: Option<String>, symmetry: &str, seed: u64) -> Answer {
    let mut generator = draft.0.generator().layout(symmetry.parse()?).seed(seed);
    if let Some(level) = level {
        generator = generator.level(level.parse()?);
    }
    answer(board(first(generator)?.puzzle.without_rules()))
}

#[wasm_bindgen]
pub fn add_fewest(draft: Variant, seed: u64) -> Answer {
    let made = first(draft.0.generator().fewest(true).seed(seed))?;
    answer(Fewest { puzzle: board(made.puzzle.without_rules()), is_least: made.is_proven_least })
}

#[wasm_bindgen]
pub fn minimize(variant: Variant, symmetry: &str, seed: u64) -> Answer {
    let minimizer = Minimizer::new().layout(symmetry.parse()?).seed(seed);
    answer(board(minimizer.minimize_variant_with(&variant.0, watch)??.without_rules()))
}

/// Under rules, there is an answer only for a variant with one solution.
#[wasm_bindgen]
pub fn redundant(variant: Variant) -> Answer {
    answer(match variant.0.classic() {
        Ok(puzzle) => {
            puzzle.redundant_clues().map(|clues| Redundant { clues: indices(clues), rules: vec![] })
        }
        Err(_) => {
            let found = Minimizer::new().redundant_in_variant_with(&variant.0, watch)?.ok();
            found.map(|found| Redundant {
                clues: indices(found.clues),
                rules: found.rules.iter().map(Rule::to_string).collect(),
            })
        }
    })
}
