//! Pencil marks that trap a search which fills the cells in order.

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use celldance::{Grid, Listing, Puzzle, Verdict};

use super::two_halves;
use crate::support::run;

/// A listing looks up every few milliseconds of work, so counting those times bounds its work with
/// no clock.
fn first_two(listing: Listing) -> Vec<Grid> {
    let (mut grids, mut batches) = (Vec::new(), 0);
    listing.limit(2u8).for_each_batch(|batch| {
        grids.extend_from_slice(batch);
        batches += 1;
        assert!(batches < 100, "the listing has stalled");
        ControlFlow::Continue(())
    });
    grids
}

fn assert_starts_promptly(puzzle: &Puzzle) -> Vec<Grid> {
    let grids = first_two(puzzle.listing());
    assert_eq!(first_two(puzzle.listing().chain_only()), grids, "{puzzle}");
    assert!(grids.is_sorted() && grids.iter().all(|grid| puzzle.is_solved_by(grid)), "{puzzle}");
    grids
}

#[test]
fn the_boards_that_once_stalled_start_promptly() {
    let rows = include_str!("../../data/slow-marks.tsv").lines();
    for row in rows.filter(|row| !row.starts_with('#')) {
        let (puzzle, note) = row.split_once('\t').unwrap();
        let solutions = if note.starts_with("no solution") { 0 } else { 2 };
        assert_eq!(assert_starts_promptly(&puzzle.parse().unwrap()).len(), solutions, "{row}");
    }
}

/// An empty list is followed by asking whether there is any solution. The chain refutes this board
/// 200 times as fast as the solver, for which these copies would take minutes.
#[test]
fn the_command_says_promptly_that_there_is_no_solution() {
    let mut rows = include_str!("../../data/slow-marks.tsv").lines();
    let puzzle = rows.find_map(|row| row.strip_suffix("\tno solution; solve takes 1 to 2 s"));
    let copies = format!("{}\n", puzzle.unwrap()).repeat(300);
    let start = Instant::now();
    let listed = run(&["list", "-j", "1"], copies);
    assert_eq!((listed.status, listed.stdout.trim()), (1, ""));
    assert!(start.elapsed() < Duration::from_secs(60), "the listing has stalled");
}

#[test]
fn odd_even_and_low_high_boards_start_promptly() {
    for puzzle in (0..200).map(two_halves::board) {
        let grids = assert_starts_promptly(&puzzle);
        // Pruning a live digit would lose the least solutions, or all of them.
        match puzzle.solve() {
            Verdict::None => assert_eq!(grids, []),
            Verdict::Unique(grid) => assert_eq!(grids, [grid]),
            Verdict::Multiple(grid) => assert!(grids.len() == 2 && grids[0] <= grid, "{puzzle}"),
        }
    }
}
