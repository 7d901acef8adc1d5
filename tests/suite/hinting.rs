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
