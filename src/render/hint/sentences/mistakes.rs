//! A game's mistakes in words.

use crate::board::Candidate;
use crate::render::words::{joined, joined_clauses};
use crate::techniques::Mistakes;

/// How much is told of the notes that have lost their true digit.
#[derive(Clone, Copy)]
pub(super) enum Detail {
    Cells,
    CellsAndDigits,
}

/// `Mend these first: r3c2 and r9c3 are wrong, and r5c7 has lost its 4.`
pub(super) fn mistakes(mistakes: Mistakes, detail: Detail) -> String {
    let wrong = mistakes.wrong_entries();
    let entries = match wrong.len() {
        0 => None,
        1 => Some(format!("{wrong} is wrong")),
        _ => Some(format!("{} are wrong", joined(wrong, "and"))),
    };
    let notes = mistakes.lost_notes().map(|lost: Candidate| match detail {
        Detail::Cells => format!("{} has lost its true digit", lost.cell()),
        Detail::CellsAndDigits => format!("{} has lost its {}", lost.cell(), lost.digit()),
    });
    let these = if mistakes.cells().len() == 1 { "this" } else { "these" };
    format!("Mend {these} first: {}.", joined_clauses(entries.into_iter().chain(notes), "and"))
}
