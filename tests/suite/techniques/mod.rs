//! The named techniques: their rating, and the hints made of them.

mod games;
mod hints;
mod long_chains;
mod ratings;

use celldance::{Cell, Puzzle, SeRating, Verdict};

use crate::support::oracle;

/// Puzzles from our generator, each with the rating that Sudoku Explainer 1.2.1 gives it.
fn rated() -> Vec<(Puzzle, SeRating)> {
    let rows = include_str!("../../data/explainer.tsv").lines().filter(|row| !row.starts_with('#'));
    let pairs = rows.map(|row| row.split_once('\t').unwrap());
    pairs.map(|(puzzle, rating)| (puzzle.parse().unwrap(), rating.parse().unwrap())).collect()
}

/// Well-known puzzles with their published ratings: Arto Inkala's AI Escargot and his puzzle of
/// 2012, JPF's Easter Monster, and tarek's Golden Nugget.
fn famous() -> [(Puzzle, SeRating); 4] {
    [
        (
            "1....7.9..3..2...8..96..5....53..9...1..8...26....4...3......1..4......7..7...3..",
            "10.5",
        ),
        (
            "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..",
            "10.7",
        ),
        (
            "1.......2.9.4...5...6...7...5.9.3.......7.......85..4.7.....6...3...9.8...2.....1",
            "11.6",
        ),
        (
            ".......39.....1..5..3.5.8....8.9...6.7...2...1..4.......9.8..5..2....6..4..7.....",
            "11.9",
        ),
    ]
    .map(|(puzzle, rating)| (puzzle.parse().unwrap(), rating.parse().unwrap()))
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
