//! A variant's rules: reading, making and drawing them.

use celldance::render::{Drawing, Figure};
use celldance::{Cell, Check, Rules};
use serde::Serialize;
use wasm_bindgen::prelude::*;

use crate::values::{Answer, Variant, answer, indices, puzzle, rules, texts};

#[derive(Serialize)]
struct Rule {
    text: String,
    kind: String,
    number: Option<u32>,
    cells: Vec<usize>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Picture {
    under: String,
    over: String,
    numbered: Vec<usize>,
    has_boxes: bool,
    has_outside_clues: bool,
}

#[wasm_bindgen]
pub fn read_rules(text: &str) -> Result<Vec<String>, JsError> {
    Ok(texts(&text.parse()?))
}

/// The text of a new rule, if it is well formed and can stand beside the `others`.
#[wasm_bindgen]
pub fn make_rule(
    kind: &str,
    number: Option<u32>,
    cells: &[u8],
    others: Vec<String>,
) -> Result<String, JsError> {
    let cells = cells.iter().filter_map(|&index| Cell::all().nth(index.into())).collect();
    let rule = celldance::Rule::new(kind.parse()?, number, cells)?;
    Rules::new(rules(&others)?.into_iter().chain([rule.clone()]))?;
    Ok(rule.to_string())
}

/// The parts of each rule.
#[wasm_bindgen]
pub fn describe(texts: Vec<String>) -> Answer {
    let describe = |(rule, text): (celldance::Rule, String)| Rule {
        text,
        kind: rule.kind().to_string(),
        number: rule.number(),
        cells: indices(rule.cells().to_vec()),
    };
    answer(Vec::from_iter(rules(&texts)?.into_iter().zip(texts).map(describe)))
}

#[wasm_bindgen]
pub fn picture(texts: Vec<String>) -> Answer {
    let drawing = Drawing::of(&Rules::new(rules(&texts)?)?);
    let svg = |figures: &[Figure]| figures.iter().map(Figure::to_string).collect();
    answer(Picture {
        under: svg(&drawing.under),
        over: svg(&drawing.over),
        numbered: indices(drawing.numbered),
        has_boxes: drawing.has_boxes,
        has_outside_clues: drawing.has_outside_clues,
    })
}

/// The cells of `attempt` that must be cleared before it can be finished.
#[wasm_bindgen]
pub fn wrong_entries(variant: Variant, attempt: &[u16]) -> Answer {
    answer(match variant.0.check(&puzzle(attempt)) {
        Check::Wrong(cells) => indices(cells),
        _ => Vec::new(),
    })
}
