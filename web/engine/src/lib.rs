//! The library's calls for the web page. Each converts its arguments, makes a call or two, and
//! converts the result. `src/engine/calls.ts` and `results.ts` give the page their types.

mod dance;
mod explore;
mod make;
mod solve;
mod values;

use std::ops::ControlFlow;

use celldance::Progress;
use wasm_bindgen::prelude::*;

#[wasm_bindgen(raw_module = "../progress")]
extern "C" {
    /// Tells the page what share of the work is done. False if the page no longer wants it.
    fn report(share: Option<f64>) -> bool;
}

/// The progress callback of every long call.
fn watch(progress: Progress) -> ControlFlow<()> {
    go_on(progress.total.filter(|&total| total > 0.0).map(|total| progress.done / total))
}

fn go_on(share: Option<f64>) -> ControlFlow<()> {
    if report(share) { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
}
