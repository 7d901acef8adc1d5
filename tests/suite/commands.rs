//! Slices of a list, `sample`, `candidates`, and what every command shares.

use std::ops::ControlFlow;

use celldance::{Puzzle, Shard};
use proptest::prelude::*;

use crate::support::{oracle, run, snapshot_run};

const COMMANDS: [&str; 11] = [
    "list",
    "count",
    "solve",
    "sample",
    "candidates",
    "rate",
    "explain",
    "convert",
    "watch",
    "completions",
    "man",
];

proptest! {
    #![proptest_config(oracle::seeded(40))]

    #[test]
    fn shard_after_skip_and_limit_apply_in_that_order(
        seed: u64, k in 1..=3usize, after: Option<prop::sample::Index>, skip in 0..4usize, limit in 0..30usize,
    ) {
        let puzzle = oracle::random_givens(seed, 31);
        let all = oracle::solutions(&puzzle);
        let after = after.map(|index| index.get(&all));
        let shard = &all[all.len() * (k - 1) / 3..all.len() * k / 3];
        let expected: Vec<_> = shard.iter().filter(|&grid| Some(grid) > after).skip(skip).take(limit).cloned().collect();

        let mut listing = puzzle.listing().limit(limit).skip(skip).shard(Shard::new(k, 3u8).unwrap());
        if let Some(grid) = after {
            listing = listing.after(grid.parse().unwrap());
        }
        let mut listed = Vec::new();
        listing.for_each_batch(|grids| {
            listed.extend(grids.iter().map(ToString::to_string));
            ControlFlow::Continue(())
        });
        prop_assert_eq!(listed, expected);
    }
}

#[test]
fn list_shards_join_to_the_list_even_when_some_are_empty() {
    let shard = |k: u8| run(&["list", "newspaper", "--shard", &format!("{k}/7")], "");
    assert!((1..=7).all(|k| shard(k).status == 0));
    assert_eq!(
        String::from_iter((1..=7).map(|k| shard(k).stdout)),
        run(&["list", "newspaper"], "").stdout
    );
}

#[test]
fn skip_reaches_the_last_grid_and_beyond() {
    let last = (Puzzle::BLANK.count() - 1u8).to_string();
    let first = Puzzle::BLANK.solutions().next().unwrap();
    let mirrored = first.as_ascii().map(|digit| char::from(b'1' + b'9' - digit));
    assert_eq!(
        run(&["list", "blank", "--skip", &last], "").stdout,
        String::from_iter(mirrored) + "\n"
    );
    let beyond = run(&["list", "blank", "--skip", "1e40"], "");
    assert_eq!((beyond.status, &*beyond.stdout), (0, ""));
}

#[test]
fn a_seed_gives_the_same_samples_on_any_number_of_threads() {
    let draw = |seed, threads| {
        run(&["sample", "blank", "-n", "300", "--seed", seed, "-j", threads], "").stdout
    };
    assert_eq!(draw("7", "1").lines().count(), 300);
    assert_eq!(draw("7", "1"), draw("7", "3"));
    assert_ne!(draw("7", "1"), draw("8", "1"));
    snapshot_run(
        "sample",
        &["sample", "newspaper", "-", "hard", "-n", "3", "--seed", "1"],
        &format!("11{}", ".".repeat(79)),
    );
}

#[test]
fn candidates_prints_each_format() {
    for format in ["line", "grid", "marks", "json", "svg"] {
        snapshot_run(
            &format!("candidates_{format}"),
            &["candidates", "newspaper", "--format", format],
            "",
        );
    }
    snapshot_run("candidates_counts", &["candidates", "newspaper", "--counts"], "");
    let none = run(&["candidates"], format!("11{}", ".".repeat(79)));
    assert_eq!((none.status, none.stdout), (1, ".".repeat(729) + "\n"));
}

#[test]
fn a_heat_map_reads_back_as_its_pencil_marks() {
    for puzzle in ["newspaper", "blank", "hard"] {
        let map = run(&["candidates", puzzle, "--format", "grid", "--counts"], "").stdout;
        let marks = run(&["candidates", puzzle], "").stdout;
        assert_eq!(run(&["candidates"], map).stdout, marks, "{puzzle}");
    }
}

#[test]
fn the_best_clues_are_those_that_leave_the_fewest_solutions() {
    let puzzle = oracle::random_givens(3, 28);
    let left = |(cell, digit)| oracle::solutions(&puzzle.with_given(cell, digit)).len();
    let marks = puzzle.candidates();
    let open = celldance::Cell::all().filter(|&cell| marks.given(cell).is_none());
    let clues: Vec<_> =
        open.flat_map(|cell| marks.marks(cell).iter().map(move |digit| (cell, digit))).collect();
    let fewest = clues.iter().copied().map(left).min().unwrap();
    let expected: Vec<_> = clues.into_iter().filter(|&clue| left(clue) == fewest).collect();
    assert_eq!(puzzle.candidate_counts().best_clues(), expected);
}

#[test]
fn bad_usage_is_status_2_with_a_message() {
    let misuses = [
        "list blank --order any --skip 1",
        "list blank --order any --shard 1/2",
        "list blank --after 123",
        "list blank --limit 1,5",
        "list blank --shard 3/2",
        "list blank --format svg",
        "solve blank -j 0",
        "candidates blank --counts --format marks",
        "dance",
    ];
    for misuse in misuses {
        let run = run(&Vec::from_iter(misuse.split(' ')), "");
        assert_eq!((run.status, &*run.stdout, run.stderr.is_empty()), (2, "", false), "{misuse}");
    }
}

#[test]
fn every_command_has_help_with_an_example_a_manual_entry_and_completions() {
    let (manual, script) = (run(&["man"], "").stdout, run(&["completions", "bash"], "").stdout);
    for command in COMMANDS {
        assert!(
            run(&[command, "--help"], "").stdout.contains(&format!("  celldance {command}")),
            "{command}"
        );
        assert!(manual.contains(&format!("CELLDANCE {}", command.to_uppercase())), "{command}");
        assert!(script.contains(&format!("celldance,{command})")), "{command}");
    }
    assert!(manual.contains(".SS INPUT") && !manual.contains(".SH INPUT"));
}

#[test]
fn the_version_names_the_vector_path() {
    let expected =
        format!("celldance {} ({})\n", env!("CARGO_PKG_VERSION"), celldance::instruction_set());
    assert_eq!(run(&["--version"], "").stdout, expected);
}
