//! The library's calls for the web page. Each converts its arguments, makes a call or two, and
//! converts the result. `src/engine/calls.ts` and `results.ts` give the page their types.

mod dance;
mod explore;
mod game;
mod make;
mod rules;
mod solve;
mod values;

use std::ops::ControlFlow;

use celldance::Progress;
use wasm_bindgen::prelude::*;

#[wasm_bindgen(raw_module = "../progress")]
extern "C" {
    /// Tells the page how much of the work is done. False if the page no longer wants it.
    fn report(done: f64, total: Option<f64>) -> bool;
}

/// The progress callback of every long call.
fn watch(progress: Progress) -> ControlFlow<()> {
    flow(report(progress.done, progress.total))
}

/// As [`watch`], for work that is measured here, as a share of the whole.
fn go_on(share: Option<f64>) -> ControlFlow<()> {
    flow(report(share.unwrap_or_default(), share.map(|_| 1.0)))
}

fn flow(may_go_on: bool) -> ControlFlow<()> {
    if may_go_on { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
}
