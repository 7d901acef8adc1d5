//! Rules that are stated are delivered, and rules that are only named are refused.

use celldance::{ParseErrorKind, Puzzle, Variant};

use super::{PUZZLE, assert_all_read, filled, packed, read};
use crate::support::run;

const RULES: &str = "anti-king; cage 15 r1c1 r1c2";

#[test]
fn stated_rules_reach_a_variant_and_never_a_classic_puzzle() {
    let grid = packed(PUZZLE);
    let texts = [
        format!("@ rules: {RULES}"),
        format!("Killer 7: @ RULES: {}\t$\tunique", RULES.to_uppercase()),
        format!("Killer Sudoku\n{grid}rules: anti-king\nRules: cage 15 r1c1 r1c2\n"),
        format!("id,puzzle,rules\n1,@,{RULES}"),
        format!("Rules,puzzle\n{RULES},@"),
        format!("id,puzzle\n1,@ rules: {RULES}"),
        format!(r#"{{"title":"Killer","rules":"{RULES}","puzzle":"@"}}"#),
        r#"{"rules":"anti-king","more":{"grid":"@ rules: cage 15 r1c1 r1c2"}}"#.into(),
    ];
    for text in texts.map(|text| filled(&text)) {
        let variant: Variant = text.parse().expect(&text);
        let mut rules = Vec::from_iter(variant.rules().iter().map(ToString::to_string));
        rules.sort();
        assert_eq!(
            (variant.without_rules().to_string(), rules.join("; ")),
            (PUZZLE.into(), RULES.into())
        );
        assert_eq!(text.parse::<Puzzle>().unwrap_err().kind(), ParseErrorKind::Variant, "{text}");
    }
}

#[test]
fn rules_that_are_only_named_or_are_not_understood_are_refused() {
    let grid = packed(PUZZLE);
    let texts = [
        format!("Killer Sudoku\n{grid}"),
        format!("#DJigsaw 12\n{grid}"),
        format!("rules: anti-king\n{grid}"),
        format!("{grid}rules: normal rules apply"),
        "# Sudoku-X collection\n\nWeek 1\n@\nWeek 2\n^".into(),
        "Thermo set\nid,puzzle\n1,@".into(),
        "@ windoku".into(),
        "https://example.org/killersudoku.htm?bd=@".into(),
        "puzzle: @\ncages:\n  - 15 r1c1 r1c2".into(),
        "puzzle,variant\n@,Diagonal".into(),
        r#"{"puzzle":"@","type":"x"}"#.into(),
        r#"{"puzzle":"@","name":"Arrow Sudoku 3"}"#.into(),
        r#"{"game":{"grid":"@"},"options":{"antiKing":true}}"#.into(),
        r#"{"puzzles":["@","^"],"diagonal":1}"#.into(),
        r#"{"puzzle":"@","even":[3,17]}"#.into(),
        r#"{"puzzle":"@","cages":"15:r1c1,r1c2"}"#.into(),
        r#"{"puzzle":"@","zones":[["A1","A2"]]}"#.into(),
        r#"{"puzzle":"@","lines":[[[0,1],[0,2]]],"file":"a","line":1}"#.into(),
    ];
    for text in texts.map(|text| filled(&text)) {
        let found = Vec::from_iter(celldance::Reader::new(text.as_bytes()).with_rules());
        assert!(found.iter().all(Result::is_err), "{text}: {found:?}");
    }
}

#[test]
fn a_caption_that_names_a_rule_refuses_the_grid_above_it() {
    let boxed = run(&["convert", "--format", "grid"], PUZZLE).stdout.trim_end().to_owned() + "\n";
    // Each text, with `@` for a grid, and which of its entries are puzzles.
    let cases: [(&str, &[bool]); 14] = [
        ("@Killer Sudoku", &[false]),
        ("@# Killer Sudoku\n", &[false]),
        ("No. 7\n@Killer Sudoku\n", &[false]),
        ("No. 7\n@Killer Sudoku\n2024-01-15\n", &[false]),
        ("No. 7\n@Killer Sudoku\nNo. 8, classic\n@", &[false, true]),
        ("No. 7\n@Killer Sudoku\n\n@", &[false, false]),
        ("@Killer Sudoku\n@", &[false, false]),
        ("Week 3\n\n@Classic\n@Killer Sudoku\n@Classic", &[true, false, false]),
        // The line is the title of the next grid.
        ("No. 7\n@No. 8\n@Killer Sudoku\n@", &[true, true, false]),
        ("# No. 7\n@# Killer Sudoku\n@", &[true, false]),
        ("@\nKiller Sudoku\n@", &[true, false]),
        // An empty line has let the grid go, so the error comes after it.
        ("@\nKiller Sudoku", &[true, false]),
        ("@rules: classic\nKiller Sudoku", &[true]),
        ("@Hard, with an X-Wing", &[true]),
    ];
    for (template, expected) in cases {
        for grid in [&packed(PUZZLE), &boxed] {
            let found = read(template.replace('@', grid));
            assert_eq!(Vec::from_iter(found.iter().map(Result::is_ok)), expected, "{template}");
            let mut causes = found.iter().filter_map(|entry| entry.as_ref().err());
            assert!(causes.all(|cause| cause.contains("Killer Sudoku' names other rules")));
        }
    }
    let run = run(&["count"], packed(PUZZLE) + "Killer Sudoku\n");
    assert_eq!((run.status, &*run.stdout), (2, "invalid\n"));
}

#[test]
fn names_that_are_no_rules_are_carried() {
    let templates = [
        "Diagonal symmetry, X-Wing and Skyscraper\n@",
        "Sudoku 9 x 9\n@ skyscraper",
        "Killer moves\n@ rules: classic",
        "name,puzzle,diagonal,rules\nKiller,@,yes,",
        "rules,puzzle,file,line\nhouse rules,@,a,1",
        r#"{"puzzle":"@","tags":["hard"],"box":[3,3],"antiknight":false,"cages":[]}"#,
        r#"{"name":"Killer","puzzle":"@","file":"killer.txt","line":1,"cells":["r1c1"]}"#,
    ];
    assert_all_read(templates.map(filled), &[PUZZLE]);
}

#[test]
fn rules_survive_a_pipe_in_every_format() {
    let line = format!("{PUZZLE} rules: {RULES}\n");
    for format in ["line", "grid", "json", "csv"] {
        let flags =
            ["convert", "--rule", "anti-king", "--rule", "cage 15 r1c1 r1c2", "--format", format];
        let printed = run(&flags, format!("{PUZZLE}\n{PUZZLE} rules: anti-king")).stdout;
        assert_eq!(run(&["convert"], &printed).stdout, line.repeat(2), "{printed}");
    }
    let marks = run(&["convert", "--format", "marks"], &line).stdout;
    assert_eq!(marks.parse::<Variant>().unwrap().rules().to_string(), RULES);
    let late = run(&["convert", "--format", "csv"], format!("{PUZZLE}\n{line}"));
    assert!(late.status == 2 && read(late.stdout)[1].is_err());
}

#[test]
fn commands_for_classic_puzzles_refuse_rules_by_name() {
    for command in
        ["hint", "rate", "explain", "canon", "convert --shuffle", "count --up-to-symmetry"]
    {
        let arguments = Vec::from_iter(command.split(' '));
        let run = run(&arguments, format!("{PUZZLE} rules: anti-king"));
        assert_eq!((run.status, &*run.stdout), (2, "invalid\n"), "{command}");
        assert!(run.stderr.contains("'anti-king'"), "{}", run.stderr);
    }
}
