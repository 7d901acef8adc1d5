//! The soak test: every way to get solutions, on boards large enough to reach every shortcut, on
//! each vector path of this processor.
//!
//! It fails unless the boards do take each of the listing's quicker routes.
//!
//! The plain backtracker is too slow for such boards. Instead each grid of one list is checked
//! against the rules' definition, and the list must ascend and be as long as the count. Only the
//! right list can do that, and every other way must then agree with it.

mod boards;

use std::ops::ControlFlow;

use rayon::prelude::*;

use crate::listing::routes::{Route, RouteLog};
use crate::vector::Cpu;
use crate::{Cell, DigitSet, Grid, House, Listing, Method, Move, Puzzle, Shard, Verdict};

/// How many boards have solutions. A fifth as many again have none.
const BOARDS: u64 = 500;
/// Whether every path takes every board, which takes some minutes. Otherwise each takes one
/// board in [`SHARE`].
const IS_THOROUGH: bool = option_env!("CELLDANCE_SOAK_ALL").is_some();
/// Arm is tested under an emulator. Neither number is a multiple of the three kinds of board.
const SHARE: usize = if cfg!(target_arch = "aarch64") { 50 } else { 20 };
/// A plain listing is stopped after this many batches, each of a millisecond at most.
const PLAIN_BATCHES: usize = 12;

#[test]
#[ignore = "it takes a minute, so `.ci/run` runs it"]
fn the_fastest_path_gives_true_solutions_in_every_way() {
    soak(Cpu::available().pop().unwrap(), 1);
}

#[test]
fn every_path_gives_true_solutions_in_every_way() {
    for cpu in Cpu::available() {
        soak(cpu, if IS_THOROUGH { 1 } else { SHARE });
    }
}

/// Tries one board in every `stride`, half of them on one thread and half on three. The boards
/// with an empty band are tried on both.
fn soak(cpu: Cpu, stride: usize) {
    let seeds = Vec::from_iter((0..BOARDS).step_by(stride));
    let (mut plain_solutions, log) = (0, RouteLog::default());
    for (threads, seeds) in [1, 3].into_iter().zip(seeds.chunks(seeds.len().div_ceil(2))) {
        on_threads(cpu, threads, &log, || {
            for puzzle in boards::WITH_AN_EMPTY_BAND.map(|text| text.parse().unwrap()) {
                compare_ways(&puzzle, &checked_list(&puzzle));
            }
            for (place, &seed) in seeds.iter().enumerate() {
                let puzzle = boards::solvable(seed);
                let expected = checked_list(&puzzle);
                let sizes = boards::FEWEST_SOLUTIONS..=boards::MOST_SOLUTIONS;
                assert!(sizes.contains(&(expected.len() as u64)), "{puzzle}");
                plain_solutions += compare_ways(&puzzle, &expected);
                if place % 5 == 0 {
                    compare_ways(&boards::unsolvable(seed), &[]);
                }
            }
        });
    }
    assert!(plain_solutions > 20 * seeds.len(), "the plain chain was hardly tested");
    for route in Route::ALL {
        let needs_threads = matches!(route, Route::Relay) && cfg!(target_family = "wasm");
        assert!(log.has(route) || needs_threads, "no board took the route {route:?}");
    }
}

#[test]
fn a_digit_twice_in_the_last_band_gives_no_grid() {
    let rows = include_str!("../../tests/data/false-grids.tsv").lines();
    for row in rows.filter(|row| !row.starts_with('#')) {
        let (puzzle, count) = row.split_once('\t').unwrap();
        let puzzle = puzzle.parse().unwrap();
        let expected = checked_list(&puzzle);
        assert_eq!(expected.len().to_string(), count);
        compare_ways(&puzzle, &expected);
    }
}

/// Runs `work` on a pool whose threads all use `cpu` and `log`. WebAssembly has only the calling
/// thread.
fn on_threads(cpu: Cpu, threads: usize, log: &RouteLog, work: impl FnOnce() + Send) {
    let log = log.clone();
    let prepare = move || {
        cpu.choose();
        log.attach();
    };
    if cfg!(target_family = "wasm") {
        prepare();
        return work();
    }
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads);
    pool.start_handler(move |_| prepare()).build().unwrap().install(work);
}

/// The puzzle's solutions, shown to be all of them.
fn checked_list(puzzle: &Puzzle) -> Vec<Grid> {
    let grids: Vec<Grid> = puzzle.solutions().collect();
    let houses = Vec::from_iter(House::all().map(|house| Vec::from_iter(house.cells())));
    for grid in &grids {
        let digits = |cells: &[Cell]| cells.iter().map(|&cell| grid.digit(cell)).collect();
        let is_valid = houses.iter().all(|cells| DigitSet::ALL == digits(cells));
        assert!(is_valid && puzzle.is_solved_by(grid), "{grid} does not solve {puzzle}");
    }
    assert!(grids.is_sorted_by(|a, b| a < b), "{puzzle}");
    assert_eq!(crate::solver::count_up_to(puzzle, u64::MAX), grids.len() as u64, "{puzzle}");
    grids
}

/// Holds every way against `expected`. Returns how many solutions the plain chain got to.
fn compare_ways(puzzle: &Puzzle, expected: &[Grid]) -> usize {
    let agrees = |way: &str, grids: &[Grid]| assert!(grids == expected, "{way}: {puzzle}");
    let listing = || puzzle.listing();
    agrees("in order", &listed(listing(), usize::MAX));
    agrees("chain only", &listed(listing().chain_only(), usize::MAX));
    agrees("rayon", &puzzle.par_solutions().collect::<Vec<_>>());
    agrees("cursor", &Vec::from_iter(listing().cursor()));
    agrees("chain-only cursor", &Vec::from_iter(listing().chain_only().cursor()));

    let solution = |step| if let Move::Solution(grid) = step { Some(grid) } else { None };
    agrees("dance", &Vec::from_iter(puzzle.dance().filter_map(solution)));

    let mut unordered = listed(listing().any_order(), usize::MAX);
    unordered.sort_unstable();
    agrees("any order", &unordered);

    let shard = |k: u8| listed(listing().shard(Shard::new(k, 2u8).unwrap()), usize::MAX);
    agrees("shards", &[shard(1), shard(2)].concat());

    let counted = puzzle.counter().method(Method::Enumerate).run();
    assert_eq!(counted.solutions, expected.len().into(), "count: {puzzle}");

    let is_listed = |grid: &Grid| expected.binary_search(grid).is_ok();
    let samples = Vec::from_iter(puzzle.samples(1).take(20));
    assert_eq!(samples.len(), if expected.is_empty() { 0 } else { 20 }, "samples: {puzzle}");
    assert!(samples.iter().all(is_listed), "samples: {puzzle}");
    match puzzle.solve() {
        Verdict::None => agrees("solve", &[]),
        Verdict::Unique(grid) => agrees("solve", &[grid]),
        Verdict::Multiple(grid) => assert!(is_listed(&grid), "solve: {puzzle}"),
    }

    let plain = listed(listing().plain(), PLAIN_BATCHES);
    assert!(expected.starts_with(&plain), "plain: {puzzle}");
    plain.len()
}

fn listed(listing: Listing, most_batches: usize) -> Vec<Grid> {
    let (mut grids, mut batches) = (Vec::new(), 0);
    listing.for_each_batch(|batch| {
        grids.extend_from_slice(batch);
        batches += 1;
        if batches < most_batches { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    grids
}
