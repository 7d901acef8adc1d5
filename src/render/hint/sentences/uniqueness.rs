//! The words for unique rectangles, unique loops and the BUG.

use super::phrases::{removal, spelled};
use crate::board::{Cell, CellSet, DigitSet};
use crate::render::words::{joined, joined_clauses};
use crate::techniques::{CandidateSet, Escape, HintStep, Subset};

const ASSUMPTION: &str = "This step assumes that the solution is unique";

pub(super) fn unique_loop(
    step: &HintStep,
    cells: CellSet,
    digits: DigitSet,
    escape: Escape,
) -> String {
    let extras_of = |cell| CandidateSet::of(cell, step.digits_in(cell) - digits);
    let extras = cells.iter().map(extras_of).fold(CandidateSet::EMPTY, |all, some| all | some);
    format!(
        "If {} held only {}, then the two digits could swap and give a second solution. \
         {ASSUMPTION}, so {}. {}",
        joined(cells, "and"),
        joined(digits, "and"),
        one_is_true(&extras),
        consequence(step, &extras, escape),
    )
}

pub(super) fn grave(step: &HintStep, extras: CandidateSet, escape: Escape) -> String {
    let in_cell = |cell: Cell| format!("the {} in {cell}", joined(extras.digits_in(cell), "and"));
    format!(
        "Without {}, every empty cell would have two candidates, and every digit two places in each \
         house that needs it. Then any solution would have a twin. {ASSUMPTION}, so {}. {}",
        joined(extras.cells().iter().map(in_cell), "and"),
        one_is_true(&extras),
        consequence(step, &extras, escape),
    )
}

/// `r1c2 is 3 or 4, or r1c5 is 3`.
fn one_is_true(extras: &CandidateSet) -> String {
    let case = |cell: Cell| format!("{cell} is {}", joined(extras.digits_in(cell), "or"));
    joined_clauses(extras.cells().iter().map(case), "or")
}

fn consequence(step: &HintStep, extras: &CandidateSet, escape: Escape) -> String {
    let removal = removal(&step.eliminate);
    let exits = extras.cells();
    match escape {
        Escape::OneCell => format!("So {removal}."),
        Escape::OneDigit => format!(
            "No cell that sees {} can be {} too, so {removal}.",
            if exits.len() == 2 { "both" } else { "them all" },
            extras.digits_in(exits),
        ),
        Escape::Naked(Subset { house, cells, digits }) => format!(
            "In {house}, whichever cell that is joins {} in using up the {} digits {}, so {removal}.",
            joined(cells, "and"),
            spelled(digits.len()),
            joined(digits, "and"),
        ),
        Escape::Hidden(Subset { house, cells, digits }) => format!(
            "Then those two cells take at most one of the {} digits {}. In {house}, the rest can go \
             only in {}, which leaves no room there for any other, so {removal}.",
            spelled(digits.len()),
            joined(digits, "and"),
            joined(cells, "and"),
        ),
        Escape::Locked { house, digit } => format!(
            "The other of the two must be {digit}, which has no other place in {house}, so {removal}."
        ),
    }
}
