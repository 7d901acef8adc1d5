//! Exact counts, limits, shards and estimates.

use std::collections::HashSet;
use std::ops::ControlFlow;
use std::sync::{Condvar, Mutex};
use std::time::Duration;

use celldance::{BigUint, Cancelled, Cell, Digit, DigitSet, Method, Puzzle, Shard, Symmetry};
use proptest::prelude::*;
use rand::RngExt;

use crate::support::oracle::{self, random_givens, random_marks, seeded, small_puzzle};
use crate::support::{TRICK, on_threads, run, shared_rows, snapshot_run};

/// Felgenhauer and Jarvis, 2005.
pub const ALL_GRIDS: &str = "6670903752021072936960";
/// From this project's list of sparse puzzles.
pub const TWELVE_CLUES: (&str, u64) = (
    ".4...........4.8....1.................9....4..........4....9......6.1.....2....6.",
    172_277_700_444,
);
const CLASH: &str =
    "11...............................................................................";
const METHODS: [Method; 3] = [Method::Auto, Method::Enumerate, Method::Bands];

fn count_by(method: Method, puzzle: &Puzzle) -> BigUint {
    puzzle.counter().method(method).run().solutions
}

/// The puzzle as pencil marks, less the given candidates.
pub fn without(puzzle: &Puzzle, gone: impl IntoIterator<Item = (Cell, Digit)>) -> Puzzle {
    let mut marks: Vec<DigitSet> = Cell::all().map(|cell| puzzle.marks(cell)).collect();
    for (cell, digit) in gone {
        marks[cell.index()] = marks[cell.index()] - digit.into();
    }
    Puzzle::from_marks(marks.try_into().unwrap())
}

/// Some clues, and some candidates struck from the other cells.
pub fn clues_and_marks(seed: u64, clues: usize, struck: usize) -> Puzzle {
    let (puzzle, mut rng) = (random_givens(seed, clues), oracle::rng(!seed));
    let open: Vec<_> = Cell::all().filter(|&cell| puzzle.given(cell).is_none()).collect();
    let mut candidate =
        || (open[rng.random_range(0..open.len())], Digit::new(rng.random_range(1..=9)).unwrap());
    without(&puzzle, (0..struck).map(|_| candidate()))
}

/// Marks that leave no symmetry and nearly every candidate: hours of work.
pub fn too_big_to_count() -> Puzzle {
    clues_and_marks(1, 0, 60)
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn every_method_agrees_with_the_reference(seed: u64) {
        let puzzle = small_puzzle(seed);
        let expected = BigUint::from(oracle::solutions(&puzzle).len());
        for method in METHODS {
            prop_assert_eq!(&count_by(method, &puzzle), &expected, "{:?}", method);
        }
    }

    #[test]
    fn a_limit_gives_the_smaller_number(seed: u64, limit in 0usize..40) {
        let puzzle = small_puzzle(seed);
        let expected = BigUint::from(oracle::first_solutions(&puzzle, limit).len());
        for method in METHODS {
            prop_assert_eq!(&puzzle.counter().method(method).limit(limit).run().solutions, &expected);
        }
    }
}

proptest! {
    #![proptest_config(seeded(8))]

    #[test]
    fn bands_equal_enumeration(seed: u64, clues in 22usize..27, density in 0.38..0.46) {
        for puzzle in [random_givens(seed, clues), random_marks(seed, density)] {
            prop_assert_eq!(count_by(Method::Bands, &puzzle), count_by(Method::Enumerate, &puzzle));
        }
    }

    #[test]
    fn a_count_is_the_sum_over_any_cell(seed: u64, clues in 12usize..20, struck in 0usize..3, cell in 0usize..81) {
        let (puzzle, cell) = (clues_and_marks(seed, clues, 5 * struck), Cell::all().nth(cell).unwrap());
        let parts = puzzle.marks(cell).iter().map(|digit| puzzle.with_given(cell, digit).count());
        prop_assert_eq!(parts.sum::<BigUint>(), puzzle.count());
    }

    #[test]
    fn a_count_survives_every_symmetry(seed: u64, clues in prop_oneof![0usize..5, 11usize..20]) {
        let puzzle = clues_and_marks(seed, clues, if clues > 12 { 6 } else { 0 });
        prop_assert_eq!(Symmetry::random(seed, 0).apply(&puzzle).count(), puzzle.count());
    }

    #[test]
    fn shards_add_up_to_the_count(seed: u64, clues in prop_oneof![0usize..3, 13usize..32], n in 1u8..6) {
        let puzzle = random_givens(seed, clues);
        for method in METHODS.into_iter().filter(|&m| m != Method::Enumerate || clues > 24) {
            let shard = |k| puzzle.counter().method(method).shard(Shard::new(k, n).unwrap()).run();
            prop_assert_eq!((1..=n).map(|k| shard(k).solutions).sum::<BigUint>(), puzzle.count());
        }
    }
}

#[test]
fn the_blank_board_is_split_across_workers_with_the_same_total() {
    for threads in [1, 2, 5] {
        // Each worker that has done some of the sum waits here until a second one has too.
        let (workers, arrived) = (Mutex::new(HashSet::new()), Condvar::new());
        let wanted = threads.min(2);
        let count = on_threads(threads, || {
            Puzzle::BLANK.count_with(|progress| {
                if progress.done > 0.0 {
                    let mut workers = workers.lock().unwrap();
                    workers.insert(rayon::current_thread_index().unwrap());
                    arrived.notify_all();
                    let patience = Duration::from_secs(20);
                    drop(arrived.wait_timeout_while(workers, patience, |w| w.len() < wanted));
                }
                ControlFlow::Continue(())
            })
        });
        assert_eq!(count.unwrap().to_string(), ALL_GRIDS);
        assert!(workers.lock().unwrap().len() >= wanted, "on {threads} threads");
    }
}

#[test]
fn shards_share_the_work_evenly_and_ignore_the_thread_count() {
    let puzzle: Puzzle = TWELVE_CLUES.0.parse().unwrap();
    let shard = |k: u8| puzzle.counter().shard(Shard::new(k, 7u8).unwrap()).run();
    let terms: Vec<u64> = (1..=7).map(|k| shard(k).terms).collect();
    let (least, most) = (terms.iter().min().unwrap(), terms.iter().max().unwrap());
    assert!(most - least < least / 100, "{terms:?}");
    assert_eq!(on_threads(1, || shard(3)), on_threads(3, || shard(3)));
}

#[test]
fn struck_candidates_cost_the_solutions_that_have_them() {
    // A struck candidate makes table entries too large for one byte.
    // One strike is summed directly. Four in different bands and stacks are subtracted.
    let strikes = [(4, 4, 5), (0, 1, 2), (8, 8, 3), (7, 0, 4)]
        .map(|(row, column, digit)| (Cell::new(row, column).unwrap(), Digit::new(digit).unwrap()));
    for struck in [&strikes[..1], &strikes[..]] {
        let ((cell, digit), rest) = (struck[0], without(&Puzzle::BLANK, struck[1..].to_vec()));
        let (all, placed) =
            (without(&Puzzle::BLANK, struck.to_vec()), rest.with_given(cell, digit));
        assert_eq!(all.count() + placed.count(), rest.count());
    }
}

#[test]
fn subtraction_agrees_with_the_sum_that_a_shard_must_use() {
    let strikes = [(0, 0, 1), (4, 4, 2), (8, 8, 3)]
        .map(|(row, column, digit)| (Cell::new(row, column).unwrap(), Digit::new(digit).unwrap()));
    let counter = without(&Puzzle::BLANK, strikes).counter();
    let (whole, shard) = (counter.run(), counter.shard(Shard::new(1u8, 1u8).unwrap()).run());
    assert_eq!(whole.solutions, shard.solutions);
    assert!(whole.terms < shard.terms);
}

#[test]
fn a_limit_ends_a_count_that_would_take_hours() {
    let limit = BigUint::from(10u8).pow(12);
    assert_eq!(too_big_to_count().counter().limit(limit.clone()).run().solutions, limit);
}

#[test]
fn a_limit_near_the_count_is_exact() {
    let (puzzle, count): (Puzzle, _) = (TWELVE_CLUES.0.parse().unwrap(), TWELVE_CLUES.1);
    for limit in [count / 3, count - 1, count, count + 1] {
        assert_eq!(puzzle.counter().limit(limit).run().solutions, limit.min(count).into());
    }
}

#[test]
fn a_cancelled_count_gives_no_number() {
    for method in METHODS {
        let counter = too_big_to_count().counter().method(method);
        assert_eq!(counter.run_with(|_| ControlFlow::Break(())), Err(Cancelled));
    }
    assert_eq!(Puzzle::BLANK.estimate_with(1, |_| ControlFlow::Break(())), Err(Cancelled));
}

#[test]
fn estimates_are_unbiased_and_know_their_error() {
    let (puzzle, count): (Puzzle, _) = (TWELVE_CLUES.0.parse().unwrap(), TWELVE_CLUES.1 as f64);
    let estimates: Vec<_> = (0..3).map(|seed| puzzle.estimate(seed)).collect();
    let scores: Vec<_> = estimates.iter().map(|e| (e.value - count) / e.standard_error).collect();
    assert!(scores.iter().all(|score| score.abs() < 3.5), "{scores:?}");
    assert!(scores.iter().any(|score| score.abs() > 0.2), "{scores:?}");
    assert!(estimates.iter().all(|e| e.standard_error < 0.01 * count), "{estimates:?}");
    assert_eq!(on_threads(3, || puzzle.estimate(0)), estimates[0]);
}

#[test]
fn tight_pencil_marks_have_an_estimate_too() {
    let puzzle = random_marks(4, 0.58);
    let (count, estimate) = (f64::from(u32::try_from(puzzle.count()).unwrap()), puzzle.estimate(1));
    assert!(0.0 < estimate.standard_error && estimate.standard_error < 0.1 * count, "{estimate:?}");
    assert!(f64::abs(estimate.value - count) < 3.5 * estimate.standard_error, "{estimate:?}");
}

#[test]
#[ignore = "needs CELLDANCE_SHARED"]
fn every_shared_count_is_reproduced() {
    for (name, rows) in [("sparse", 45), ("top-bands", 44), ("tdoku-tests", 43), ("awkward", 8)] {
        let known = shared_rows(&format!("counts/{name}.tsv"));
        assert_eq!(known.len(), rows);
        for row in known {
            let puzzle: Puzzle = row[0].parse().unwrap();
            let count = puzzle.counter().run();
            assert_eq!(count.solutions.to_string(), row[1], "{puzzle}");
            if count.method != Method::Bands {
                assert_eq!(count_by(Method::Bands, &puzzle), count.solutions, "{puzzle}");
            }
        }
    }
}

#[test]
fn the_command_counts_every_kind_of_puzzle() {
    let input = format!("{}\n{TRICK}\n{CLASH}\n{}\n", TWELVE_CLUES.0, &CLASH[1..]);
    snapshot_run("count_lines", &["count", "blank", "hard", "-"], &input);
    snapshot_run("count_limit", &["count", "--limit", "1e3", "--with-input"], &input);
    snapshot_run("count_json", &["count", "--limit", "1_000", "--format", "json"], &input);
    snapshot_run("count_stats", &["count", "blank", "hard", "--stats", "-j", "1"], "");
    snapshot_run("count_estimate", &["count", "--estimate", "--seed", "1"], &input);
    snapshot_run("count_shard", &["count", "blank", "--shard", "2/3", "--format", "json"], "");
}

#[test]
fn the_command_takes_numbers_of_any_size() {
    assert_eq!(run(&["count", "blank", "--limit", "1e60"], "").stdout, format!("{ALL_GRIDS}\n"));
    assert_eq!(run(&["count", "blank", "--shard", "1/1e60"], "").stdout, "0\n");
    assert_eq!(run(&["count", "hard", "blank", "--limit", "0"], "").stdout, "0\n0\n");
}

#[test]
fn the_command_refuses_flags_that_make_no_sense() {
    for flags in [
        "--shard 0/3",
        "--shard 4/3",
        "--shard 3",
        "--shard 1/2 --limit 5",
        "--shard 1/2 --estimate",
        "--limit 5 --estimate",
        "--method bands --estimate",
        "--seed 1",
    ] {
        let args: Vec<_> = ["count", "blank"].into_iter().chain(flags.split(' ')).collect();
        let refused = run(&args, "");
        assert_eq!((refused.status, &*refused.stdout), (2, ""), "{flags}");
    }
}

#[test]
fn the_blank_board_has_several_branches_to_share_out() {
    assert!(Puzzle::BLANK.counter().run().branches > 1);
}

#[test]
fn a_shard_reads_as_it_prints() {
    let shard: Shard = "3/100".parse().unwrap();
    assert_eq!((shard.to_string(), Some(shard)), ("3/100".into(), Shard::new(3u8, 100u8)));
    assert!(["0/3", "4/3", "3", "1/x", ""].iter().all(|text| text.parse::<Shard>().is_err()));
}
