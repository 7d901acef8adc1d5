//! The steps from 7.5 on: what they remove, their words and their pictures.

use std::collections::BTreeMap;

use celldance::render::{self, Colour};
use celldance::{Candidate, Game, Hint, HintStep, Puzzle, Technique};

use super::{famous, proper_marks, rated};
use crate::support::{oracle, snapshot};

/// Each extreme puzzle with its whole path.
fn paths() -> impl Iterator<Item = (Puzzle, Hint)> {
    let extreme = rated().into_iter().filter(|(_, rating)| rating.tenths() >= 75);
    extreme.chain(famous()).map(|(puzzle, _)| (puzzle, Game::new(puzzle).all_steps()))
}

fn assert_keeps(solution: &str, step: &HintStep) {
    let is_true = |c: &Candidate| solution.as_bytes()[c.cell().index()] == b'0' + c.digit().get();
    assert!(step.place.iter().all(is_true), "{}", step.text());
    assert!(!step.eliminate.iter().any(is_true), "{}", step.text());
}

#[test]
fn no_step_removes_a_digit_of_the_solution_and_each_technique_has_words() {
    let mut shortest: BTreeMap<Technique, (Puzzle, Hint)> = BTreeMap::new();
    for (puzzle, path) in paths() {
        let solution = &oracle::solutions(&puzzle)[0];
        for step in &path.steps {
            assert_keeps(solution, step);
            let is_shorter =
                |(_, other): &(_, Hint)| step.lines().len() < other.steps[0].lines().len();
            if step.lines().len() > 1 && shortest.get(&step.technique).is_none_or(is_shorter) {
                let mut alone = path.clone();
                alone.steps = vec![step.clone()];
                shortest.insert(step.technique, (puzzle, alone));
            }
        }
    }
    let mut new = Technique::all().filter(|&technique| technique >= Technique::AlignedTriple);
    assert_eq!(new.find(|technique| !shortest.contains_key(technique)), Some(Technique::Search));
    // The two deepest kinds fill pages, and have no words of their own.
    shortest.retain(|technique, _| {
        (Technique::ForcingChain..=Technique::NestedChain).contains(technique)
    });
    let told =
        shortest.values().map(|(puzzle, hint)| render::hint(puzzle, hint, true, Colour::Off));
    snapshot("hint_long_chains", &Vec::from_iter(told).join("\n"));
}

#[test]
fn no_step_on_pencil_marks_removes_a_digit_of_the_solution() {
    let mut nets = 0;
    for puzzle in (0..40).map(proper_marks) {
        let solution = puzzle.solutions().next().unwrap().to_string();
        for step in Game::new(puzzle).all_steps().steps {
            assert_keeps(&solution, &step);
            nets += usize::from(step.technique >= Technique::Nishio);
        }
    }
    assert!(nets > 20, "{nets}");
}

#[test]
fn the_arrows_of_a_long_chain_have_the_numbers_of_its_lines() {
    let (puzzle, path) = paths().next().unwrap();
    let long = Vec::from_iter(path.steps.iter().filter(|step| step.lines().len() > 1));
    for step in long.iter().filter(|step| !step.evidence.links.is_empty()) {
        let svg = step.scene(&puzzle).svg();
        let labels = svg.lines().filter(|line| line.contains(r#"font-size="9""#));
        let labels = Vec::from_iter(labels.map(|line| line.split(['<', '>']).nth(2).unwrap()));
        assert_eq!(labels.len(), step.evidence.links.len());
        for (label, link) in labels.into_iter().zip(&step.evidence.links) {
            let line =
                step.lines().into_iter().find(|line| line.starts_with(&format!("{label}. ")));
            let cell = link.to.candidate.cell().to_string();
            assert!(line.is_some_and(|line| line.contains(&cell)), "{label}: {}", step.text());
        }
    }
    assert!(long.iter().any(|step| step.technique > Technique::Nishio));
}

#[cfg(feature = "serde")]
#[test]
fn serde_keeps_a_net_and_opens_the_ladder_proofs_that_0_2_0_stored() {
    let hint = famous()[0].0.hint();
    assert_eq!(serde_json::from_str(&serde_json::to_string(&hint).unwrap()).ok(), Some(hint));

    for line in include_str!("../../data/released-0.2.0/ladder-hints.jsonl").lines() {
        let stored: serde_json::Value = serde_json::from_str(line).unwrap();
        let hint: Hint = serde_json::from_value(stored["hint"].clone()).unwrap();
        let difficulty: celldance::Difficulty =
            serde_json::from_value(stored["difficulty"].clone()).unwrap();
        let texts = Vec::from_iter(hint.steps.iter().map(HintStep::text));
        assert!(hint.steps.iter().any(|step| step.technique == Technique::Ladder));
        assert_eq!(
            serde_json::json!({"hint": hint, "texts": texts, "difficulty": difficulty}),
            stored
        );
    }
}
