//! The whole list of a draft that has few solutions.

use crate::board::{Grid, Puzzle};
use crate::constraints::Solver;
use crate::listing;

/// Every solution under the solver's rules in lexicographic order, unless there are more than
/// `most`.
pub(super) fn all_up_to(solver: &Solver, puzzle: &Puzzle, most: usize) -> Option<Vec<Grid>> {
    // A classic puzzle is listed several times as fast as it is searched.
    let list = || listing::solutions(puzzle).take(most + 1).collect();
    let mut grids = solver.solutions_under_rules(puzzle, most as u64 + 1).unwrap_or_else(list);
    if grids.len() > most {
        return None;
    }
    grids.sort_unstable();
    Some(grids)
}
