//! The `hint` command and its pictures.

use celldance::render::Colour;
use celldance::{Candidate, Puzzle};
use serde_json::Value;

use crate::support::{TRICK, oracle, run, snapshot_run, svg_texts};

/// Arto Inkala's "AI Escargot", which has one single and then needs more than the named techniques.
const ESCARGOT: &str =
    "1....7.9..3..2...8..96..5....53..9...1..8...26....4...3......1..4......7..7...3..";

/// The first stage of solving a seeded puzzle at which the hint has a chain.
fn needing_a_chain() -> Puzzle {
    let has_chain = |p: &Puzzle| p.hint().steps.iter().any(|step| !step.evidence.links.is_empty());
    let next =
        |puzzle: &Puzzle| puzzle.hint().placed().map(|c| puzzle.with_given(c.cell(), c.digit()));
    let minimal = |seed| Some(minimal_givens(seed));
    (0..100).flat_map(|seed| std::iter::successors(minimal(seed), next)).find(has_chain).unwrap()
}

#[test]
fn a_hint_is_told_in_each_format() {
    for format in ["line", "grid", "json"] {
        snapshot_run(&format!("hint_{format}"), &["hint", ESCARGOT, "--format", format], "");
    }
}

#[test]
fn the_json_steps_end_in_one_right_digit() {
    for puzzle in [needing_a_chain(), ESCARGOT.parse().unwrap()] {
        let solution = puzzle.solutions().next().unwrap();
        let is_true = |name: &Value| {
            let candidate: Candidate = name.as_str().unwrap().parse().unwrap();
            solution.digit(candidate.cell()) == candidate.digit()
        };
        let json: Value =
            run(&["hint", "--format", "json"], puzzle.to_string()).stdout.parse().unwrap();
        let all = |key| {
            json["steps"]
                .as_array()
                .unwrap()
                .iter()
                .flat_map(move |step| step[key].as_array().unwrap())
        };
        assert!(all("place").map(is_true).eq([true]) && !all("eliminate").any(is_true));
    }
}

#[test]
fn a_chain_is_drawn_with_numbered_arrows_and_a_key() {
    let puzzle = needing_a_chain();
    let hint = puzzle.hint();
    let step = hint.steps.iter().find(|step| !step.evidence.links.is_empty()).unwrap();
    let (scene, links) = (step.scene(&puzzle), step.evidence.links.len());
    assert_eq!(scene.text(Colour::Off).matches("-> ").count(), links);
    assert_eq!(scene.svg().matches(r#"font-size="9""#).count(), links);
    let labels = svg_texts(&run(&["hint", "--format", "svg"], puzzle.to_string()).stdout);
    assert_eq!(labels.iter().filter(|label| *label == "r9").count(), hint.steps.len());
    assert!(
        ["would be true", "rules out", "placed"]
            .iter()
            .all(|key| labels.contains(&key.to_string()))
    );
}

#[test]
fn a_game_s_mistakes_come_first() {
    let hint = |words: &str| {
        let words = words.replace('@', "tests/data/games/");
        let out = run(&Vec::from_iter(words.split(' ')), "");
        (out.status, out.stdout)
    };
    let wrong = (1, "Mend these first: r3c2 and r9c3 are wrong.\n".into());
    assert_eq!(hint("hint @puzzle_and_attempt.csv"), wrong);
    assert_eq!(hint("hint @two_wrong_entries.txt --all"), wrong);
    let lost = (1, "Mend this first: r5c7 has lost its 4.\n".into());
    assert_eq!(hint("hint @lost_mark.txt --against @lost_mark_puzzle.txt"), lost);
    assert_eq!(hint("hint @saved_moves.ss"), (2, "invalid\n".into()));
}

#[test]
fn the_board_after_a_hint_reads_back_until_it_is_solved() {
    let puzzle = needing_a_chain();
    let (against, mut board) = (puzzle.to_string(), puzzle.to_string());
    for _ in puzzle.given_count()..81 {
        let out = run(&["hint", "--against", &against, "--format", "marks"], &board);
        assert_eq!(out.status, 0, "{}", out.stderr);
        board = out.stdout;
    }
    let solution = puzzle.solutions().next().unwrap();
    assert_eq!(board.parse::<Puzzle>().unwrap().to_bytes(), solution.to_bytes());
}

#[test]
fn a_nudge_is_one_line_without_the_answer() {
    assert_eq!(run(&["hint", ESCARGOT, "--nudge"], "").stdout, "Hidden single: look in box 7.\n");
    let json = run(&["hint", ESCARGOT, "--nudge", "--format", "json"], "").stdout;
    assert!(json.contains(r#""technique":"hidden single""#) && !json.contains("r8c3n1"), "{json}");
    assert_eq!(run(&["hint", ESCARGOT, "--nudge", "--format", "marks"], "").status, 2);
}

#[test]
fn all_the_steps_fill_the_grid() {
    let puzzle = needing_a_chain();
    let lines = run(&["hint", "--all"], puzzle.to_string()).stdout;
    let json = run(&["hint", "--all", "--format", "json"], puzzle.to_string()).stdout;
    let json: Value = json.parse().unwrap();
    let steps = json["steps"].as_array().unwrap();
    let placed = steps.iter().flat_map(|step| step["place"].as_array().unwrap());
    assert_eq!((lines.lines().count(), placed.count()), (steps.len(), 81 - puzzle.given_count()));
}

#[test]
fn a_puzzle_without_one_solution_is_told_so() {
    let none = run(&["hint"], format!("11{}", ".".repeat(79)));
    assert!(none.status == 1 && none.stdout.lines().count() == 1, "{}", none.stdout);
    assert!(none.stdout.contains("no solution") && none.stdout.contains("r1c2"), "{}", none.stdout);
    let several = run(&["hint", TRICK], "");
    assert!(several.status == 0 && several.stdout.contains("solutions"), "{}", several.stdout);
}

fn minimal_givens(seed: u64) -> Puzzle {
    let grid = oracle::random_givens(seed, 81);
    celldance::Cell::all().fold(grid, |puzzle, cell| {
        let fewer = puzzle.without_given(cell);
        if matches!(fewer.solve(), celldance::Verdict::Unique(_)) { fewer } else { puzzle }
    })
}
