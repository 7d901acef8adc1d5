//! Solving and rating.

use serde::Serialize;
use wasm_bindgen::prelude::*;

use crate::values::{Answer, Variant, answer};
use crate::watch;

#[derive(Serialize)]
struct Verdict {
    kind: &'static str,
    solution: Option<String>,
}

#[derive(Serialize)]
struct Rating {
    rating: String,
    level: String,
}

#[wasm_bindgen]
pub fn solve(variant: Variant) -> Answer {
    let verdict = variant.0.solve_with(watch)?;
    let kind = match verdict {
        celldance::Verdict::None => "none",
        celldance::Verdict::Unique(_) => "unique",
        celldance::Verdict::Multiple(_) => "multiple",
    };
    answer(Verdict { kind, solution: verdict.solution().map(ToString::to_string) })
}

#[wasm_bindgen]
pub fn rate(variant: Variant) -> Answer {
    let difficulty = variant.0.classic()?.difficulty_up_to(celldance::SeRating::MAX_DIABOLICAL)?;
    answer(Rating { rating: difficulty.rating.to_string(), level: difficulty.level.to_string() })
}
