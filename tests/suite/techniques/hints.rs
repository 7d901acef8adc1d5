//! Hints, against the reference backtracker.

use std::collections::BTreeMap;
use std::ops::ControlFlow;

use celldance::{
    Cancelled, Candidate, Cell, DeadEnd, Hint, HintEnd, HintStep, House, Link, Puzzle, Technique,
};

use super::{proper_marks, rated};
use crate::support::{TRICK, oracle, snapshot};

fn has(marks: &Puzzle, candidate: Candidate) -> bool {
    marks.marks(candidate.cell()).contains(candidate.digit())
}

/// The marks that a player has after taking `step`.
fn after(step: &HintStep) -> Puzzle {
    let without = |marks: Puzzle, gone: &Candidate| {
        marks.with_marks(gone.cell(), marks.marks(gone.cell()) - gone.digit().into())
    };
    let marks = step.eliminate.iter().fold(step.evidence.marks, without);
    step.place.iter().fold(marks, |marks, placed| marks.with_given(placed.cell(), placed.digit()))
}

/// Whether the link follows from the rules and the marks alone.
fn holds(link: Link, marks: &Puzzle) -> bool {
    let (from, to) = (link.from.candidate, link.to.candidate);
    let is_pair = |house: &House| {
        let places = house.cells().iter().filter(|&cell| marks.marks(cell).contains(to.digit()));
        house.cells().contains(from.cell()) && places.count() == 2
    };
    let is_strong = match from.cell() == to.cell() {
        true => marks.marks(to.cell()).len() == 2,
        false => House::of(to.cell()).iter().any(is_pair),
    };
    from.is_linked_to(to)
        && link.from.is_true != link.to.is_true
        && (link.from.is_true || is_strong)
}

/// The step does something, keeps every solution, and has evidence that fits its marks.
fn check_step(step: &HintStep, solutions: &[String]) {
    let (marks, links) = (&step.evidence.marks, &step.evidence.links);
    let context = format!("{marks}: {}", step.text());
    for solution in solutions {
        let is_true =
            |c: &Candidate| solution.as_bytes()[c.cell().index()] == b'0' + c.digit().get();
        assert!(step.place.iter().all(is_true) && !step.eliminate.iter().any(is_true), "{context}");
    }
    assert_ne!(step.place.is_empty(), step.eliminate.is_empty(), "{context}");
    let mut named = step.place.iter().chain(&step.eliminate).chain(&step.evidence.pattern);
    assert!(named.all(|&candidate| has(marks, candidate)), "{context}");
    // A net's links lean on one another. The library's own tests check each net as a whole.
    if step.technique < Technique::Nishio {
        assert!(links.iter().all(|&link| holds(link, marks)), "{context}");
        assert!(links.windows(2).all(|pair| pair[0].to == pair[1].from), "{context}");
    }
    assert_eq!(step.assumes_unique, step.text().contains("assumes that the solution is unique"));
    assert!(!step.assumes_unique || solutions.len() == 1, "{context}");
}

/// Each step starts from the last one's marks, and only the last places a digit.
fn check_hint(hint: &Hint, solutions: &[String]) {
    for step in &hint.steps {
        check_step(step, solutions);
    }
    for pair in hint.steps.windows(2) {
        assert!(pair[0].place.is_empty());
        assert_eq!(after(&pair[0]), pair[1].evidence.marks);
    }
    assert_eq!(hint.steps.last().map(|step| step.place[0]), hint.placed());
}

/// The first 20 solutions. On loose marks the reference takes minutes, so there they come from the
/// chain, which other tests hold against it.
fn some_solutions(puzzle: &Puzzle) -> Vec<String> {
    match puzzle.has_marks() {
        true => puzzle.solutions().take(20).map(|grid| grid.to_string()).collect(),
        false => oracle::first_solutions(puzzle, 20),
    }
}

/// The hints of a player who writes in each digit, and keeps no marks of their own.
fn follow(mut puzzle: Puzzle) -> Vec<HintStep> {
    let solutions = some_solutions(&puzzle);
    let mut steps = Vec::new();
    loop {
        let hint = puzzle.hint();
        check_hint(&hint, &solutions);
        let Some(placed) = hint.placed() else {
            assert_eq!(hint.end, HintEnd::Solved, "{puzzle}");
            return steps;
        };
        assert_eq!(puzzle.given(placed.cell()), None);
        puzzle = puzzle.with_given(placed.cell(), placed.digit());
        steps.extend(hint.steps);
    }
}

#[test]
fn following_hints_solves_a_puzzle() {
    for (puzzle, _) in rated() {
        let placed = follow(puzzle).iter().filter(|step| !step.place.is_empty()).count();
        assert_eq!(placed + puzzle.given_count(), 81);
    }
}

#[test]
fn each_pattern_is_told_in_sentences() {
    let mut texts = BTreeMap::new();
    for (puzzle, _) in rated().into_iter().filter(|(_, rating)| rating.tenths() < 65) {
        for step in follow(puzzle).into_iter().filter(|step| step.technique < Technique::Cycle) {
            texts.entry(step.technique.name()).or_insert_with(|| step.text());
        }
    }
    let told = texts.iter().map(|(name, text)| format!("{name}: {text}"));
    snapshot("hint_words", &Vec::from_iter(told).join("\n"));
}

#[test]
fn following_hints_solves_pencil_marks() {
    let steps = (0..30).flat_map(|seed| follow(proper_marks(seed)));
    assert!(steps.filter(|step| !step.eliminate.is_empty()).count() > 10);
}

#[test]
#[ignore = "needs CELLDANCE_SHARED"]
fn following_hints_solves_the_hardest_puzzles() {
    for name in ["puzzles/hardest-1106.txt", "puzzles/tridagon.txt"] {
        let steps = follow(crate::support::shared_rows(name)[0][0].parse().unwrap());
        assert!(steps.iter().any(|step| step.technique >= Technique::NestedChain));
    }
}

/// A hint leaves out the steps that its digit does not need. What is left must stand by itself.
#[test]
fn each_pattern_is_there_on_the_marks_that_it_shows() {
    let steps = rated().into_iter().step_by(3).flat_map(|(puzzle, _)| follow(puzzle));
    for step in steps.filter(|step| step.place.is_empty() && step.technique < Technique::XCycle) {
        let uses = step.evidence.marks.steps_by(step.technique);
        let covers = |other: &HintStep| step.eliminate.iter().all(|c| other.eliminate.contains(c));
        assert!(uses.iter().any(covers), "{}: {}", step.evidence.marks, step.text());
    }
}

#[test]
fn no_use_of_any_technique_loses_a_solution() {
    let stuck = |(puzzle, _)| follow(puzzle).into_iter().rfind(|step| step.place.is_empty());
    let midway = rated().into_iter().filter_map(stuck).map(|step| step.evidence.marks);
    let full = Puzzle::from(rated()[0].0.solutions().next().unwrap());
    let last_cell = [full.without_given(Cell::all().next().unwrap())];
    let random = (0..40).map(proper_marks).chain((0..40).map(oracle::small_puzzle));
    let mut used = Vec::new();
    for (index, puzzle) in midway.chain(last_cell).chain(random).enumerate() {
        let solutions = some_solutions(&puzzle);
        // A board has hundreds of nets, so only some boards are searched for them.
        let is_tried = |technique: &Technique| *technique <= Technique::Nishio || index % 20 == 0;
        for step in
            Technique::all().filter(is_tried).flat_map(|technique| puzzle.steps_by(technique))
        {
            check_step(&step, &solutions);
            used.push(step.technique);
        }
    }
    let unused = Technique::all().filter(|technique| !used.contains(technique));
    assert_eq!(Vec::from_iter(unused), [Technique::Search]);
}

#[test]
fn a_hint_knows_how_many_solutions_there_are() {
    for puzzle in (0..150).map(oracle::small_puzzle) {
        let (hint, solutions) = (puzzle.hint(), oracle::solutions(&puzzle));
        check_hint(&hint, &solutions);
        let remark = hint.remark().unwrap_or_default();
        assert_eq!(remark.contains("no solution"), solutions.is_empty(), "{puzzle}");
        assert_eq!(remark.contains("several solutions"), solutions.len() > 1, "{puzzle}");
        assert_eq!(hint.has_several_solutions, solutions.len() > 1);
        if let HintEnd::NoSolution(flaw) = hint.end {
            let mends =
                |&cell: &Cell| !oracle::first_solutions(&puzzle.without_given(cell), 1).is_empty();
            assert!(hint.steps.is_empty() && flaw.suspects.iter().all(|cell| mends(&cell)));
        }
    }
}

#[test]
fn hints_stop_where_the_solutions_part() {
    let mut puzzle: Puzzle = TRICK.parse().unwrap();
    while let Some(placed) = puzzle.hint().placed() {
        puzzle = puzzle.with_given(placed.cell(), placed.digit());
    }
    let solutions = oracle::solutions(&TRICK.parse().unwrap());
    let shared = solutions[0].bytes().zip(solutions[1].bytes()).filter(|(a, b)| a == b);
    assert_eq!((puzzle.given_count(), puzzle.hint().end), (shared.count(), HintEnd::Stuck));
    assert_eq!(Puzzle::BLANK.hint().end, HintEnd::Stuck);
}

#[test]
fn a_clash_is_named() {
    let puzzle: Puzzle = format!("1...1{}", ".".repeat(76)).parse().unwrap();
    let hint = puzzle.hint();
    let HintEnd::NoSolution(flaw) = hint.end else { panic!("{hint:?}") };
    assert!(matches!(flaw.dead_end, Some(DeadEnd::Clash(..))));
    assert_eq!(
        hint.remark().unwrap(),
        "This puzzle has no solution: r1c1 and r1c5 see each other, and both hold 1. \
         It has one if you clear r1c1 or r1c5."
    );
}

#[test]
fn a_hint_can_be_cancelled() {
    assert_eq!(rated()[0].0.hint_with(|_| ControlFlow::Break(())), Err(Cancelled));
}
