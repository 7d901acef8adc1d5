//! Making and minimising puzzles under variant rules.

use celldance::{
    Cell, CellSet, ClueLayout, GenerateError, Generated, Generator, Level, Minimizer, NotUnique,
    Puzzle, Variant,
};
use proptest::prelude::*;

use super::{has_layout, layouts, without};
use crate::support::oracle::{self, seeded};
use crate::support::{on_threads, run};

const RULES: [&str; 5] = [
    "diagonals",
    "anti-knight",
    "windoku; anti-king",
    "cage 7 r1c1 r1c2 r1c3; cage 17 r5c5 r5c6; thermo r9c1 r8c2 r7c3 r6c4; arrow r3c7 r4c7 r4c8",
    "disjoint-groups; thermo r1c1 r2c2 r3c3 r4c4",
];

fn blank(rules: &str) -> Variant {
    Variant::new(Puzzle::BLANK, rules.parse().unwrap())
}

fn take(generator: &Generator<Variant>, count: usize) -> Vec<Generated<Variant>> {
    generator.puzzles().unwrap().take(count).collect()
}

/// By the listing, which shares no search with the generator's solver.
fn is_unique(variant: &Variant) -> bool {
    variant.solutions().take(2).count() == 1
}

fn cleared(variant: &Variant, cells: CellSet) -> Variant {
    Variant::new(without(variant.without_rules(), cells), variant.rules().clone())
}

fn assert_minimal(variant: &Variant, layout: ClueLayout) {
    assert!(is_unique(variant), "{variant}");
    let clues = variant.without_rules().given_cells();
    assert!(has_layout(clues, layout));
    for cell in clues {
        assert!(!is_unique(&cleared(variant, layout.partners(cell))), "{variant}: {cell}");
    }
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn puzzles_are_unique_and_minimal_under_their_rules(seed: u64, layout in layouts(), rules in 0..5usize) {
        let draft = blank(RULES[rules]);
        let generator = draft.generator().layout(layout).seed(seed);
        let made = on_threads(1, || take(&generator, 3));
        prop_assert_eq!(&on_threads(3, || take(&generator, 3)), &made);
        prop_assert_ne!(made[0].solution, made[1].solution);
        let Generated { puzzle, solution, .. } = &made[2];
        prop_assert!(puzzle.rules() == draft.rules() && puzzle.is_solved_by(solution));
        assert_minimal(puzzle, layout);

        let full = Variant::new((*solution).into(), draft.rules().clone());
        let minimal = Minimizer::new().layout(layout).seed(seed).minimize_variant(&full).unwrap();
        prop_assert!(minimal.is_solved_by(solution));
        assert_minimal(&minimal, layout);
    }
}

#[test]
fn the_other_wishes_hold_under_rules() {
    let draft = blank("diagonals");
    let made = &take(&draft.generator().clues(30..=30), 1)[0].puzzle;
    assert!(is_unique(made) && made.without_rules().given_count() == 30);
    // Classic rules would let the two empty rows swap.
    let cells = Cell::all().filter(|cell| cell.row() >= 2 && cell.index() % 2 == 0);
    let cells = CellSet::from_iter(cells);
    let made = &take(&draft.generator().pattern(cells.into()), 1)[0].puzzle;
    assert!(is_unique(made) && made.without_rules().given_cells() == cells);

    let first: CellSet = cells.iter().take(8).collect();
    let fewest = &take(&cleared(made, first).generator().fewest(true), 1)[0];
    assert!(is_unique(&fewest.puzzle) && fewest.is_proven_least);
    let refusal = draft.generator().level(Level::Easy).puzzles().err();
    assert_eq!(refusal, Some(GenerateError::NoRatingUnderRules));
}

#[test]
fn a_rule_that_could_go_is_named() {
    // Two solutions, which differ in r1c3 and three other cells.
    let puzzle: Puzzle = crate::support::TRICK.parse().unwrap();
    let digit = &oracle::solutions(&puzzle)[0][2..3];
    let rules = format!("cage {digit} r1c3; cage 10 r1c1 r1c2");
    let variant = Variant::new(puzzle, rules.parse().unwrap());
    let redundant = Minimizer::new().redundant_in_variant(&variant).unwrap();
    assert_eq!(redundant.rules, ["cage 10 r1c1 r1c2".parse().unwrap()]);
    let can_go = |&cell: &Cell| is_unique(&cleared(&variant, cell.into()));
    assert_eq!(redundant.clues, puzzle.given_cells().iter().filter(can_go).collect());
    assert_eq!(
        Minimizer::new().redundant_in_variant(&blank("diagonals")),
        Err(NotUnique::Multiple)
    );

    let out = run(&["minimize", "--redundant"], variant.to_string());
    assert_eq!(out.stdout, format!("{}\tcage 10 r1c1 r1c2\n", redundant.clues));
}

#[test]
fn the_commands_keep_the_rules_in_every_format() {
    let made = &take(&blank("diagonals").generator().seed(4), 1)[0].puzzle;
    for format in ["line", "grid", "json", "csv", "link"] {
        let out = run(&["generate", "--rule", "diagonals", "--seed", "4", "--format", format], "");
        assert_eq!(run(&["convert"], &out.stdout).stdout, format!("{made}\n"), "{}", out.stdout);
    }
    for format in ["line", "grid"] {
        let out = run(&["minimize", "--format", format], made.to_string());
        assert_eq!(run(&["convert"], &out.stdout).stdout, format!("{made}\n"), "{}", out.stdout);
    }
    let out = run(&["generate", "--rule", "diagonals", "--level", "easy"], "");
    assert!(out.status == 2 && out.stderr.contains("diagonals"), "{}", out.stderr);
}
