//! None, one or many, through `solve`.

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use celldance::{Grid, Puzzle};

use crate::support::{command, oracle, run, shared, shared_rows, snapshot_run};

/// Checks a claimed solution without the solver: parsing a grid checks its houses.
fn assert_solves(puzzle: &str, solution: &str) {
    let (puzzle, grid): (Puzzle, Grid) = (puzzle.parse().unwrap(), solution.parse().unwrap());
    assert!(puzzle.is_solved_by(&grid), "{puzzle}");
}

/// Solves a shared collection, checks every solution, and gives the verdicts.
fn verdicts(name: &str) -> Vec<String> {
    let solved = run(&["solve", shared(name).to_str().unwrap()], "").stdout;
    let puzzles = shared_rows(name);
    assert_eq!(solved.lines().count(), puzzles.len(), "{name}");
    let check = |(row, line): (&Vec<String>, &str)| {
        let (solution, verdict) = line.split_once('\t').unwrap();
        match verdict {
            "none" => assert_eq!(solution, row[0]),
            _ => assert_solves(&row[0], solution),
        }
        verdict.to_owned()
    };
    puzzles.iter().zip(solved.lines()).map(check).collect()
}

#[test]
#[ignore = "needs CELLDANCE_SHARED"]
fn every_public_collection_is_solved() {
    let proper = [
        "17-clue.txt",
        "top1465.txt",
        "hardest-11plus.txt",
        "hardest-1106.txt",
        "tridagon.txt",
        "typical.txt",
        "rungs.tsv",
    ];
    for name in proper {
        assert!(
            verdicts(&format!("puzzles/{name}")).iter().all(|verdict| verdict == "unique"),
            "{name}"
        );
    }
    assert!(verdicts("puzzles/two-plus-solutions.txt").iter().all(|verdict| verdict == "multiple"));

    let quiz = "puzzles/ruby-quiz-43.txt";
    for (row, verdict) in shared_rows(quiz).iter().zip(verdicts(quiz)) {
        let found = oracle::first_solutions(&row[0].parse().unwrap(), 2).len();
        assert_eq!(verdict, ["none", "unique", "multiple"][found]);
    }
}

#[test]
fn solve_prints_each_format() {
    let clash = format!("11{}", ".".repeat(79));
    for format in ["line", "grid", "json"] {
        snapshot_run(
            &format!("solve_{format}"),
            &["solve", "hard", "newspaper", "-", "--format", format],
            &clash,
        );
    }
    snapshot_run("solve_with_input", &["solve", "hard", "--with-input"], "");
}

#[test]
fn several_solutions_fail_only_when_one_is_required() {
    assert_eq!(run(&["solve", "newspaper"], "").status, 0);
    assert_eq!(run(&["solve", "newspaper", "--require-unique"], "").status, 1);
    assert_eq!(run(&["solve", "hard", "--require-unique"], "").status, 0);
}

#[test]
fn output_does_not_depend_on_the_thread_count() {
    let puzzles: Vec<String> =
        (0..200).map(|seed| format!("{}\n", oracle::small_puzzle(seed))).collect();
    let input = (puzzles.concat() + "invalid\n").repeat(30);
    let alone = run(&["solve", "-j", "1"], &input);
    assert_eq!((alone.status, alone.stdout.lines().count()), (2, 30 * 201));
    let shared = run(&["solve", "-j", "4"], &input);
    assert!((shared.stdout, shared.stderr) == (alone.stdout, alone.stderr));
}

#[test]
fn a_puzzle_on_a_pipe_is_answered_before_the_next_arrives() {
    for args in [&["solve"][..], &["list", "--limit", "1"]] {
        let mut child = command(args).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let mut stdin = child.stdin.take().unwrap();
        let lines = BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap);
        let mut answers = lines.filter(|line| !line.is_empty());
        for seed in 0..3 {
            let puzzle = oracle::random_givens(seed, 30).to_string();
            writeln!(stdin, "{puzzle}").unwrap();
            assert_solves(&puzzle, &answers.next().unwrap()[..81]);
        }
        drop(stdin);
        assert!(child.wait().unwrap().success());
    }
}

#[test]
#[cfg(target_os = "linux")]
fn idle_threads_take_no_memory_from_a_capped_run() {
    for (command, answer) in [("solve", "\tunique\n"), ("count", "1\n")] {
        let mut shell = std::process::Command::new("sh");
        let script = format!(r#"ulimit -d 62500 && exec "$0" {command} -j8"#);
        shell.args(["-c", &script, env!("CARGO_BIN_EXE_celldance")]);
        let mut input = tempfile::NamedTempFile::new().unwrap();
        input.write_all(run(&["convert", "hard"], "").stdout.repeat(2000).as_bytes()).unwrap();
        let output = shell.stdin(input.reopen().unwrap()).output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        assert_eq!(String::from_utf8(output.stdout).unwrap().matches(answer).count(), 2000);
    }
}
