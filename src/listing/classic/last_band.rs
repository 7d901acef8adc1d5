//! Finishing the last band in one go.
//!
//! Once six rows are filled, the ways to fill the last three depend only on the digits that each
//! column lacks.

use crate::fillings::{places_of, with_fillings, write_last_band};
use crate::listing::form::SolutionForm;
use crate::solver::Node;

/// An empty last band has room for each digit in nine triads, 81 in all. A clue takes four to six.
const NEARLY_EMPTY: u32 = 70;

/// Whether the last band has so few clues that reaching it through the cells, and finishing it
/// here, is quicker than handing the solver a larger subtree.
pub(super) fn is_nearly_empty(board: &Node) -> bool {
    triads_left(board) >= NEARLY_EMPTY
}

/// Whether the last band has no clue, so that no other shortcut is quicker.
pub(super) fn is_empty(board: &Node) -> bool {
    triads_left(board) == 81
}

fn triads_left(board: &Node) -> u32 {
    let triads = |places: &u32| ((places | places >> 1 | places >> 2) & 0o111_111_111).count_ones();
    places_of(board, 2).iter().map(triads).sum()
}

/// Adds in order the solutions of a propagated `board` whose first six rows are `grid`'s.
pub(super) fn complete<T: SolutionForm>(board: &Node, grid: &T, found: &mut Vec<T>) {
    with_fillings(&places_of(board, 2), |fillings| {
        let start = found.len();
        found.resize(start + fillings.len(), *grid);
        let grids = found[start..].iter_mut().map_while(T::digits_mut);
        grids.zip(fillings.rows()).for_each(|(grid, rows)| write_last_band(rows, grid));
    });
}
