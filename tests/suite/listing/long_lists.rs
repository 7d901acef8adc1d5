//! Lists that are long enough for the tables and the workers to take over.

use std::ops::ControlFlow;
use std::sync::{Mutex, mpsc};
use std::time::Duration;

use celldance::{Cell, Grid, Puzzle, Symmetry};
use rayon::prelude::*;

use super::{listed, texts};
use crate::support::{on_threads, oracle};

/// Twenty scattered clues, with 213,454 solutions.
const SCATTERED: &str =
    "...9......8..756....6....4.....1..9..2...97.....2..1..8...4......2.....8...8....3";

/// A strictly ascending list of as many solutions as there are can only be the right one.
fn assert_is_whole_list(puzzle: &Puzzle, grids: &[Grid]) {
    assert_eq!(puzzle.count(), grids.len().into(), "{puzzle}");
    assert!(grids.is_sorted_by(|a, b| a < b), "{puzzle}");
    let is_valid = |grid: &Grid| Grid::from_bytes(&grid.to_bytes()).is_ok();
    assert!(grids.iter().step_by(7).all(|grid| puzzle.is_solved_by(grid) && is_valid(grid)));
}

#[test]
fn every_mode_gives_the_whole_list_of_a_sparse_puzzle() {
    let scattered: Puzzle = SCATTERED.parse().unwrap();
    let grid = scattered.solutions().next().unwrap();
    // With its top band given, a list can be divided only in the middle band.
    let top_given = Cell::all().take(27).chain(Cell::all().skip(27).step_by(8));
    let top_given = top_given.fold(Puzzle::BLANK, |p, cell| p.with_given(cell, grid.digit(cell)));
    let marked = Cell::all().step_by(13).fold(scattered, |puzzle, cell| {
        puzzle.with_marks(cell, puzzle.marks(cell) - "5".parse().unwrap())
    });
    let shuffles = (0..2).map(|index| Symmetry::random(1, index).apply(&scattered));
    for puzzle in shuffles.chain([top_given, marked]) {
        let expected: Vec<Grid> = puzzle.solutions().collect();
        assert!(expected.len() > 10_000, "{puzzle}");
        assert_is_whole_list(&puzzle, &expected);
        assert_eq!(texts(expected[..5000].to_vec()), oracle::first_solutions(&puzzle, 5000));
        assert!(puzzle.listing().cursor().eq(expected.iter().copied()));
        assert!(listed(puzzle.listing().chain_only(), 2) == expected);
        let middle = expected.len() / 2;
        for threads in [1, 3] {
            assert!(listed(puzzle.listing(), threads) == expected);
            let rest = listed(puzzle.listing().after(expected[middle]), threads);
            assert!(rest == expected[middle + 1..]);
            let mut unordered = listed(puzzle.listing().any_order(), threads);
            unordered.sort_unstable();
            assert!(unordered == expected);
        }
    }
}

#[test]
fn shortcuts_change_nothing_on_puzzles_too_large_to_finish() {
    for clues in [2, 6, 9, 12, 14, 16] {
        let puzzle = oracle::random_givens(clues as u64, clues);
        let listing = puzzle.listing().limit(60_000u32);
        assert!(listed(listing.clone(), 2) == listed(listing.clone().chain_only(), 1), "{puzzle}");
        let mut unordered = listed(listing.any_order(), 2);
        unordered.sort_unstable();
        unordered.dedup();
        assert_eq!(unordered.len(), 60_000);
        assert!(unordered.iter().all(|grid| puzzle.is_solved_by(grid)));
    }
}

#[test]
fn a_cancelled_cursor_loses_nothing() {
    let puzzle: Puzzle = SCATTERED.parse().unwrap();
    let mut cursor = puzzle.listing().limit(9000u32).cursor();
    let (mut grids, mut cancelled) = (Vec::new(), 0);
    loop {
        match cursor.next_with(|_| ControlFlow::Break(())) {
            Ok(Some(grid)) => grids.push(grid),
            Ok(None) => break,
            Err(_) => cancelled += 1,
        }
    }
    assert!(cancelled > 0 && puzzle.solutions().take(9000).eq(grids));
}

#[test]
fn rayon_jobs_may_hold_a_lock_while_they_list() {
    let (sender, receiver) = mpsc::channel();
    std::thread::spawn(move || {
        let total = Mutex::new(0);
        let list = |job: u32| {
            let mut total = total.lock().unwrap();
            let listing = SCATTERED.parse::<Puzzle>().unwrap().listing();
            let listing = listing.skip(job % 2 * 100_000).limit(40_000u32);
            *total += listing.for_each_batch(|_| ControlFlow::Continue(())).solutions;
        };
        on_threads(3, || (0..12).into_par_iter().with_max_len(1).for_each(list));
        sender.send(total.into_inner().unwrap())
    });
    assert_eq!(receiver.recv_timeout(Duration::from_secs(120)), Ok(12 * 40_000));
}
