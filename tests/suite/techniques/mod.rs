//! The named techniques: their rating, and the hints made of them.

mod games;
mod hints;
mod ratings;

use celldance::{Cell, Puzzle, SeRating, Verdict};

use crate::support::oracle;

/// Puzzles from our generator, each with the rating that Sudoku Explainer 1.2.1 gives it.
fn rated() -> Vec<(Puzzle, SeRating)> {
    let rows = include_str!("../../data/explainer.tsv").lines().filter(|row| !row.starts_with('#'));
    let pairs = rows.map(|row| row.split_once('\t').unwrap());
    pairs.map(|(puzzle, rating)| (puzzle.parse().unwrap(), rating.parse().unwrap())).collect()
}

/// Pencil marks with one solution: a random grid, and as many of some random marks as allow that.
fn proper_marks(seed: u64) -> Puzzle {
    let grid = oracle::random_givens(seed, 81);
    let extra = oracle::random_marks(!seed, 0.4);
    Cell::all().fold(grid, |puzzle, cell| {
        let wider = puzzle.with_marks(cell, puzzle.marks(cell) | extra.marks(cell));
        if matches!(wider.solve(), Verdict::Unique(_)) { wider } else { puzzle }
    })
}
