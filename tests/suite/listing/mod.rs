//! The chain, through the library and through `list`.

mod any_rules;
mod long_lists;
mod stalls;
mod two_halves;

use std::io::{BufRead, BufReader};
use std::ops::ControlFlow;
use std::process::Stdio;

use celldance::render::{self, Colour};
use celldance::{Cell, CellSet, DigitSet, Grid, Listing, Move, Puzzle, Symmetry};
use proptest::prelude::*;
use rand::RngExt;
use rayon::prelude::*;

use crate::support::oracle;
use crate::support::{TRICK, command, on_threads, run, shared_rows, snapshot_run};

fn texts(grids: impl IntoIterator<Item = Grid>) -> Vec<String> {
    grids.into_iter().map(|grid| grid.to_string()).collect()
}

fn listed(listing: Listing, threads: usize) -> Vec<Grid> {
    let mut grids = Vec::new();
    on_threads(threads, || {
        listing.for_each_batch(|batch| {
            grids.extend_from_slice(batch);
            ControlFlow::Continue(())
        })
    });
    grids
}

proptest! {
    #![proptest_config(oracle::seeded(100))]

    #[test]
    fn every_way_of_listing_agrees_with_the_reference(seed: u64, threads in 1..5usize) {
        let puzzle = oracle::small_puzzle(seed);
        let expected = oracle::solutions(&puzzle);
        prop_assert_eq!(&texts(puzzle.solutions()), &expected);
        prop_assert_eq!(&texts(listed(puzzle.listing(), threads)), &expected);
        prop_assert_eq!(&texts(listed(puzzle.listing().plain(), threads)), &expected);
        prop_assert_eq!(&texts(on_threads(threads, || puzzle.par_solutions().collect::<Vec<_>>())), &expected);
        prop_assert_eq!(&texts(listed(puzzle.listing().chain_only(), threads)), &expected);
        prop_assert_eq!(&texts(puzzle.listing().cursor()), &expected);
        prop_assert_eq!(&texts(puzzle.listing().chain_only().cursor()), &expected);
        let mut unordered = listed(puzzle.listing().any_order(), threads);
        unordered.sort();
        prop_assert_eq!(&texts(unordered), &expected);
    }

    #[test]
    fn after_keeps_exactly_the_later_solutions(seed: u64, pick: prop::sample::Index) {
        let puzzle = oracle::small_puzzle(seed);
        let all = oracle::solutions(&puzzle);
        let stranger = oracle::random_grid(&mut oracle::rng(!seed)).to_string();
        for bound in [&stranger, if all.is_empty() { &stranger } else { pick.get(&all) }] {
            let expected: Vec<String> = all.iter().filter(|&grid| grid > bound).cloned().collect();
            let listing = puzzle.listing().after(bound.parse().unwrap());
            prop_assert_eq!(&texts(listed(listing.clone(), 1)), &expected);
            prop_assert_eq!(&texts(listed(listing.clone().chain_only(), 1)), &expected);
            prop_assert_eq!(&texts(listing.cursor()), &expected);
            prop_assert_eq!(&texts(listed(listing.plain(), 1)), &expected);
        }
    }

    #[test]
    fn the_last_band_heeds_pencil_marks(seed: u64, kept in 0.7..1.0) {
        let mut rng = oracle::rng(seed);
        let grid = oracle::random_grid(&mut rng);
        let marks = |cell: Cell| match cell.row() {
            0..6 => grid.marks(cell),
            _ => DigitSet::ALL.iter().filter(|_| rng.random_bool(kept)).collect(),
        };
        let puzzle = Puzzle::from_marks(Cell::all().map(marks).collect::<Vec<_>>().try_into().unwrap());
        prop_assert_eq!(texts(puzzle.solutions()), oracle::solutions(&puzzle));
        prop_assert_eq!(texts(listed(puzzle.listing().chain_only(), 1)), oracle::solutions(&puzzle));
    }

    #[test]
    fn a_cursor_starts_at_any_index(seed: u64, skip in 0..40usize, limit in 0..40usize) {
        let puzzle = oracle::small_puzzle(seed);
        let expected = Vec::from_iter(oracle::first_solutions(&puzzle, skip + limit).into_iter().skip(skip));
        let cursor = puzzle.listing().skip(skip).limit(limit).cursor();
        prop_assert_eq!(std::thread::spawn(|| texts(cursor)).join().unwrap(), expected);
    }

    #[test]
    fn a_dance_shows_what_each_generator_has_tried(seed: u64, is_plain: bool) {
        let puzzle = oracle::small_puzzle(seed);
        let mut dance = if is_plain { puzzle.plain_dance() } else { puzzle.dance() };
        for _ in 0..500 {
            match dance.next() {
                Some(Move::Forward(cell, digit)) => {
                    prop_assert_eq!(dance.digit(cell), Some(digit));
                    prop_assert_eq!(dance.tried(cell).iter().last(), Some(digit));
                    prop_assert!(dance.left(cell).iter().all(|left| left > digit));
                    prop_assert!(dance.row().contains(&cell));
                }
                Some(Move::Back(cell)) => {
                    prop_assert!((dance.tried(cell) | dance.left(cell)).is_empty());
                    prop_assert!(dance.digit(cell).is_none() && !dance.row().contains(&cell));
                }
                Some(Move::Solution(grid)) => {
                    prop_assert!(Cell::all().all(|cell| dance.digit(cell) == Some(grid.digit(cell))));
                }
                None => break,
            }
        }
    }
}

/// Long enough for the workers to take over, and for pieces to overflow.
#[test]
fn long_lists_are_the_same_at_any_thread_count() {
    let expected = oracle::first_solutions(&Puzzle::BLANK, 60_000);
    for threads in [1, 3] {
        assert_eq!(texts(listed(Puzzle::BLANK.listing().limit(60_000u32), threads)), expected);
    }
    for clues in [0, 4, 12, 18, 21] {
        let puzzle = oracle::random_givens(clues as u64, clues);
        let alone: Vec<Grid> = puzzle.solutions().take(400_000).collect();
        assert!(alone.is_sorted_by(|a, b| a < b));
        for threads in [2, 5] {
            assert!(listed(puzzle.listing().limit(400_000u32), threads) == alone, "{puzzle}");
        }
    }
}

#[test]
fn one_solution_of_the_blank_board_costs_few_resumes() {
    let mut solutions = Puzzle::BLANK.solutions();
    assert_eq!(solutions.resumes(), 0);
    assert!(solutions.next().is_some());
    assert!((1..=81).contains(&solutions.resumes()), "{solutions:?}");
    assert!(Puzzle::BLANK.par_solutions().find_any(|_| true).is_some());
}

#[test]
fn a_finished_iterator_stays_finished() {
    let mut solutions = TRICK.parse::<Puzzle>().unwrap().solutions();
    assert_eq!(solutions.by_ref().count(), 2);
    assert_eq!([solutions.next(), solutions.next()], [None, None]);
}

#[test]
fn the_stack_does_not_grow_with_the_depth_of_the_search() {
    for (mut dance, least_depth) in [(Puzzle::BLANK.plain_dance(), 81), (Puzzle::BLANK.dance(), 40)]
    {
        let (mut sizes, mut deepest) = (Vec::new(), 0);
        while !matches!(dance.next().unwrap(), Move::Solution(_)) {
            sizes.push(dance.stack_bytes());
            deepest = deepest.max(dance.depth());
        }
        sizes.dedup();
        assert!(deepest >= least_depth, "{deepest}");
        assert!(matches!(sizes[..], [1..4096]), "{sizes:?}");
    }
}

#[test]
#[ignore = "needs CELLDANCE_SHARED"]
fn published_counts_come_out_by_listing() {
    for row in shared_rows("counts/tdoku-tests.tsv") {
        let puzzle: Puzzle = row[0].parse().unwrap();
        assert_eq!(puzzle.solutions().count().to_string(), row[1]);
        assert_eq!(puzzle.par_solutions().count().to_string(), row[1]);
    }
}

#[test]
#[ignore = "needs CELLDANCE_SHARED"]
fn no_shuffle_of_an_awkward_puzzle_stalls_the_chain() {
    let mut rng = oracle::rng(0);
    for row in shared_rows("counts/awkward.tsv") {
        for _ in 0..25 {
            let mut solutions =
                Symmetry::random(rng.random(), 0).apply(&row[0].parse().unwrap()).solutions();
            assert_eq!(solutions.by_ref().take(2).count(), row[1].parse::<usize>().unwrap().min(2));
            assert!(solutions.resumes() < 1000, "{solutions:?}");
        }
    }
}

#[test]
fn list_prints_each_format() {
    snapshot_run("list_newspaper", &["list", "newspaper"], "");
    snapshot_run("list_grid", &["list", "--format", "grid"], TRICK);
    snapshot_run(
        "list_json",
        &["list", "--format", "json", "--limit", "1"],
        &format!("{TRICK}\n{}\n", &TRICK[1..]),
    );
}

#[test]
fn list_keeps_the_place_of_every_puzzle() {
    let clash = format!("11{}", ".".repeat(79));
    snapshot_run("list_mixed", &["list"], &format!("{TRICK}\n{clash}\n{}\n{TRICK}\n", &TRICK[1..]));
    assert_eq!(run(&["list"], &clash).status, 1);
    assert_eq!(run(&["list", "--limit", "0"], TRICK).status, 0);
}

#[test]
fn stats_show_real_resumes_with_and_without_shortcuts() {
    let resumes = |extra: &[&str]| {
        let run = run(&[&["list", "newspaper", "--stats", "-j", "1"], extra].concat(), "");
        assert_eq!(run.stdout.lines().count(), 5);
        let resumes = run.stderr.strip_prefix("solutions=5 resumes=").unwrap();
        resumes.strip_suffix(" threads=1\n").unwrap().parse::<u64>().unwrap()
    };
    assert!((1..resumes(&["--plain"])).contains(&resumes(&[])));
}

#[test]
fn flags_that_conflict_are_refused() {
    let conflicts = [
        "--plain --method chain",
        "--plain --method auto",
        "--plain --order any",
        "--method chain --order any",
        "--skip 1 --order any",
    ];
    for flags in conflicts {
        let run =
            run(&Vec::from_iter(["list", "newspaper"].into_iter().chain(flags.split(' '))), "");
        assert_eq!((run.status, &run.stdout[..]), (2, ""), "{flags}");
        let mut names = flags.split(' ').filter(|word| word.starts_with("--"));
        assert!(names.all(|name| run.stderr.contains(name)), "{}", run.stderr);
    }
    assert_eq!(run(&["list", "newspaper", "--plain", "--order", "lex"], "").status, 0);
    assert_eq!(run(&["list", "newspaper", "--method", "auto", "--order", "any"], "").status, 0);
}

#[test]
fn after_resumes_an_interrupted_run() {
    let whole = run(&["list", "blank", "--limit", "1_000"], "").stdout;
    let (head, tail) = whole.split_at(82 * 400);
    assert_eq!(
        run(&["list", "blank", "--after", head.lines().last().unwrap(), "--limit", "6e2"], "")
            .stdout,
        tail
    );
}

#[test]
fn a_closed_pipe_ends_an_endless_list_quietly() {
    for threads in ["1", "3"] {
        let mut list = command(&["list", "blank", "-j", threads]);
        let mut child = list.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        assert_eq!(
            BufReader::new(child.stdout.take().unwrap()).lines().take(50_000).count(),
            50_000
        );
        let output = child.wait_with_output().unwrap();
        assert_eq!((output.status.code(), &output.stderr[..]), (Some(0), &b""[..]));
    }
}

#[test]
fn method_chain_gives_the_same_list_with_a_resume_for_every_solution() {
    let list = ["list", "blank", "--limit", "30000", "--stats"];
    let expected = run(&list, "").stdout;
    for threads in ["1", "3"] {
        let run = run(&[&list[..], &["--method", "chain", "-j", threads]].concat(), "");
        assert!(run.stdout == expected);
        let resumes = run.stderr.split([' ', '=']).nth(3).unwrap();
        assert!(resumes.parse::<u64>().unwrap() >= 30_000, "{}", run.stderr);
    }
}

#[test]
fn a_file_of_puzzles_is_listed_in_order_on_any_number_of_threads() {
    let puzzles = (0..40).map(|seed| oracle::random_givens(seed, 18 + seed as usize % 12));
    let input: String = puzzles.clone().map(|puzzle| format!("{puzzle}\n")).collect();
    let lines = |puzzle: Puzzle| puzzle.solutions().take(9000).map(|g| format!("{g}\n")).collect();
    let expected = puzzles.map(lines).collect::<Vec<String>>().join("\n");
    for threads in ["1", "4"] {
        assert!(run(&["list", "--limit", "9000", "-j", threads], &input).stdout == expected);
    }
}

#[test]
fn in_colour_list_marks_the_cells_that_changed() {
    let output = command(&["list", TRICK, "--format", "grid"]).env("CLICOLOR_FORCE", "1").output();
    let puzzle: Puzzle = TRICK.parse().unwrap();
    let [first, second] = puzzle.solutions().collect::<Vec<_>>()[..] else { panic!() };
    let changed = Cell::all().filter(|&cell| first.digit(cell) != second.digit(cell)).collect();
    let boards = [(first, CellSet::EMPTY), (second, changed)]
        .map(|(grid, marked)| render::solution(&puzzle, &grid, marked, Colour::Ansi));
    assert_eq!(String::from_utf8(output.unwrap().stdout).unwrap(), boards.join("\n"));
}

#[test]
fn a_cursor_may_be_held_across_a_caught_panic() {
    let cursor = Puzzle::BLANK.listing().cursor();
    let first = std::panic::catch_unwind(|| cursor.clone().next());
    assert_eq!(first.unwrap(), Puzzle::BLANK.solutions().next());
}
