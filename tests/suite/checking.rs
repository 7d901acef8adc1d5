//! Checking attempts.

use celldance::{Cell, CellSet, Check, Digit, Puzzle};
use proptest::prelude::*;
use rand::RngExt;

use crate::support::oracle::{self, random_givens, random_grid, rng, seeded, small_puzzle};
use crate::support::{TRICK, run, snapshot_run};

/// `grid` with some cells cleared and some overwritten.
fn spoilt(grid: &Puzzle, seed: u64, blanks: usize, slips: usize) -> Puzzle {
    let mut rng = rng(seed);
    let mut attempt = *grid;
    for change in 0..blanks + slips {
        let cell = Cell::all().nth(rng.random_range(0..81)).unwrap();
        attempt = match change < blanks {
            true => attempt.without_given(cell),
            false => attempt.with_given(cell, Digit::new(rng.random_range(1..=9)).unwrap()),
        };
    }
    attempt
}

fn differences(attempt: &Puzzle, solution: &Puzzle) -> CellSet {
    Cell::all().filter(|&cell| (attempt.marks(cell) & solution.marks(cell)).is_empty()).collect()
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn the_faults_are_those_against_a_nearest_solution(seed: u64, blanks in 0..3usize, slips in 0..4usize) {
        let puzzle = small_puzzle(seed);
        let solutions = Vec::from_iter(oracle::solutions(&puzzle).iter().map(|s| s.parse().unwrap()));
        let Some(last) = solutions.last() else {
            prop_assert_eq!(puzzle.check(&puzzle), Check::NoSolution);
            return Ok(());
        };
        let attempt = spoilt(last, seed, 20 * blanks, slips);
        let faults = Vec::from_iter(solutions.iter().map(|solution| differences(&attempt, solution)));
        let least = faults.iter().map(|cells| cells.len()).min().unwrap();
        match puzzle.check(&attempt) {
            Check::Right => prop_assert!(solutions.contains(&attempt)),
            Check::Open => prop_assert!(least == 0 && attempt.given_count() < 81),
            Check::Wrong(cells) => prop_assert!(least > 0 && cells.len() == least && faults.contains(&cells)),
            other => prop_assert!(false, "{other:?}"),
        }
    }
}

#[test]
fn slips_are_found_among_countless_solutions() {
    for seed in 0..20 {
        let grid = random_grid(&mut rng(seed));
        let puzzle = random_givens(seed, seed as usize % 10);
        assert_eq!(puzzle.check(&grid), Check::Right);
        assert_eq!(puzzle.check(&spoilt(&grid, seed, 30, 0)), Check::Open);
        let attempt = spoilt(&grid, seed, 0, 3);
        assert_eq!(puzzle.check(&attempt), Check::Wrong(differences(&attempt, &grid)));
    }
}

#[test]
fn pencil_marks_are_at_fault_if_they_lack_the_right_digit() {
    let puzzle: Puzzle = TRICK.parse().unwrap();
    let cell: Cell = "r1c3".parse().unwrap();
    let right = puzzle.candidates().marks(cell);
    assert_eq!(puzzle.check(&puzzle.with_marks(cell, right | "1".parse().unwrap())), Check::Open);
    let wrong = puzzle.with_marks(cell, "19".parse().unwrap());
    assert_eq!(puzzle.check(&wrong), Check::Wrong(cell.into()));
}

#[test]
fn a_table_of_answers_is_marked_row_by_row() {
    let [first, second] = &oracle::solutions(&TRICK.parse().unwrap())[..] else { panic!() };
    let answers = [first, second, &first.replacen("19", "91", 1), &first.replace('7', "."), "123"];
    let rows = (1..).zip(answers).map(|(id, answer)| format!("{id},{answer},{TRICK}\n"));
    let table = format!("id,answer,puzzle\n{}", String::from_iter(rows));
    snapshot_run("check_table", &["check"], &table);
    snapshot_run("check_table_as_csv", &["check", "--format", "csv"], &table);
}

#[test]
fn an_attempt_alone_needs_a_puzzle_to_be_held_against() {
    let attempt = TRICK.replacen("19.", "199", 1);
    let out = run(&["check", "--against", TRICK], format!("{TRICK}\n{attempt}\n"));
    assert_eq!((out.status, &*out.stdout), (1, "open\nwrong\tr1c3\n"));
    assert_eq!(run(&["check", TRICK, "--against", TRICK], "").status, 0);
    snapshot_run("check_grid", &["check", "--against", TRICK, "--format", "grid"], &attempt);

    let out = run(&["check", &attempt], "");
    assert_eq!((out.status, &*out.stdout), (2, "invalid\n"));
    assert!(out.stderr.contains("--against"), "{}", out.stderr);
    let out = run(&["check", TRICK, "--against", "-"], format!("{TRICK}\n{TRICK}\n"));
    assert_eq!((out.status, &*out.stdout), (2, ""));
    assert!(out.stderr.contains("expected one puzzle"), "{}", out.stderr);
}
