//! The formats of f-puzzles, SudokuPad and ISS.

use celldance::{
    ExportError, FPuzzles, ParseErrorKind as Kind, Puzzle, ReadError, Reader, RuleKind, Variant,
};
use serde_json::{Value, json};

use super::{PUZZLE, only_entry};
use crate::support::{run, shared};

fn variant(text: &str) -> Variant {
    let entries = Vec::from_iter(Reader::new(text.as_bytes()).with_rules().with_drawings_ignored());
    match &entries[..] {
        [Ok(entry)] => entry.puzzle.clone(),
        _ => panic!("{text}: {entries:?}"),
    }
}

fn with_rules(rules: &str) -> Variant {
    Variant::new(PUZZLE.parse().unwrap(), rules.parse().unwrap())
}

/// The cells and the rules, in whatever order.
fn unordered(variant: &Variant) -> (Puzzle, Vec<String>) {
    let mut rules = Vec::from_iter(variant.rules().iter().map(ToString::to_string));
    rules.sort();
    (*variant.without_rules(), rules)
}

/// Holds each way to read a known puzzle against its answer, and counts the ISS strings read.
fn check_known(lines: &str, check: impl Fn(&Variant, &Value)) -> usize {
    let mut strings = 0;
    for known in lines.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()) {
        let json = known["fpuzzles"].to_string();
        assert_eq!(
            json.parse::<Variant>().is_err(),
            known["drawings"] == true,
            "{}",
            known["name"]
        );
        let read = variant(&json);
        check(&read, &known);
        let written = FPuzzles::new(&read).unwrap();
        let texts = [written.to_json(), written.to_link(), read.to_string()];
        for text in texts {
            assert_eq!(unordered(&text.parse().expect(&text)), unordered(&read), "{text}");
        }
        if let Some(link) = known["link"].as_str() {
            assert_eq!(unordered(&variant(link)), unordered(&read), "{link}");
        }
        let iss = known["iss"].as_str().unwrap();
        if [".Pair", ".Indexing", ".SameValues"].iter().any(|name| iss.contains(name)) {
            assert_eq!(iss.parse::<Variant>().unwrap_err().kind(), Kind::Variant);
        } else {
            check(&variant(iss), &known);
            let link = format!(
                "https://sigh.github.io/Interactive-Sudoku-Solver/?q={}",
                iss.replace('~', "%7E")
            );
            assert_eq!(variant(&link), variant(iss));
            strings += 1;
        }
    }
    strings
}

#[test]
fn made_puzzles_have_their_counts_from_each_form() {
    let check = |variant: &Variant, known: &Value| {
        let count = known["count"].as_u64().unwrap().min(20_000);
        let found = variant.counter().limit(20_000u32).run().solutions;
        assert_eq!(found.to_string(), count.to_string(), "{}", known["name"]);
    };
    assert_eq!(check_known(include_str!("../../data/variants/made.jsonl"), check), 107);
}

#[test]
#[ignore = "needs CELLDANCE_SHARED"]
fn published_puzzles_keep_their_solutions_in_each_form() {
    let check = |variant: &Variant, known: &Value| {
        if let Some(solution) = known["solution"].as_str() {
            let verdict = variant.check(&solution.parse().unwrap());
            assert_eq!(verdict, celldance::Check::Right, "{}", known["name"]);
        }
    };
    let lines = std::fs::read_to_string(shared("variants/published.jsonl")).unwrap();
    assert!(check_known(&lines, check) > 280);
}

#[test]
fn what_is_written_reads_back_with_its_rules_in_order() {
    let rules = "diagonals; windoku; anti-king; non-consecutive; cage r1c1 r1c3; odd r2c1 r2c2; \
        x-sum 20 r9c2 r1c2; little-killer 5 r9c9; lockout r5c1 r5c2 r5c4; pill-arrow 2 r7c1 r7c2 r8c3";
    let written = FPuzzles::new(&with_rules(rules)).unwrap().title("Zoë\u{1b}").author("A");
    for text in [written.to_json(), written.to_link()] {
        let entry = Reader::new(text.as_bytes()).with_rules().next().unwrap().unwrap();
        assert_eq!(entry.puzzle, with_rules(rules));
        assert!(entry.columns().eq([("title", "Zoë\u{1b}"), ("author", "A")]));
    }
    let json: Value = serde_json::from_str(&written.to_json()).unwrap();
    assert_eq!(json["xsum"], json!([{"cell": "R10C2", "value": "20"}]));
    assert_eq!(json["line"][0]["fromConstraint"], "Lockout");

    let refusal = |rules| FPuzzles::new(&with_rules(rules)).unwrap_err();
    assert_eq!(refusal("sum 3 r1c1 r2c2"), ExportError::Rule(RuleKind::Sum));
    assert_eq!(refusal("lockout 5 r1c1 r1c2 r1c3"), ExportError::Rule(RuleKind::Lockout));
    assert_eq!(
        refusal("non-consecutive; white-dot r1c1 r1c2"),
        ExportError::NonConsecutiveWithDots
    );
}

#[test]
fn a_link_is_read_as_it_is_passed_around() {
    let expected = with_rules("thermo r1c1 r2c2 r3c3; cage 9 r5c1 r5c2");
    let link = FPuzzles::new(&expected).unwrap().to_link();
    let data = link.strip_prefix("https://sudokupad.app/fpuzzles").unwrap();
    assert!(data.contains('+'));
    let texts = [
        format!("Try this killer: {link}?setting-nogrid=1 (hard)"),
        format!("https://www.f-puzzles.com/?load={}", data.replace('+', " ")),
        format!("f-puzzles.com/?load={}", data.replace('+', "%2B").replace('/', "%2F")),
        format!("https://app.crackingthecryptic.com/sudoku/?puzzleid=fpuzzles{data}"),
        format!("sudokupad.app/fpuz{data}"),
        format!("name,puzzle\nA,{link}"),
        format!(r#"[{{"link":"{link}"}}]"#),
    ];
    for text in texts {
        assert_eq!(variant(&text), expected, "{text}");
    }
    assert_eq!(run(&["convert", &link], "").stdout, format!("{expected}\n"));
}

#[test]
fn an_iss_string_may_take_many_lines_or_share_a_file() {
    let lines = ".AntiKnight\n\n# cages\n.Cage~15~R1C1\n  ~R1C2\n.~R5C5_5~R6C6_1_2\n";
    assert_eq!(variant(lines), variant(".AntiKnight.Cage~15~R1C1~R1C2.~R5C5_5~R6C6_1_2"));
    for file in [".AntiKing.~R1C1_1\n.Windoku.~R2C1_1\n", ".~R1C1_1~R2C2_2\n.~R1C1_3\n"] {
        let lines = Reader::new(file.as_bytes()).with_rules().map(|entry| entry.unwrap().line);
        assert!(lines.eq([1, 2]), "{file}");
    }
}

#[test]
fn a_solvers_digits_and_notes_are_a_game() {
    let mut grid = vec![vec![json!({}); 9]; 9];
    grid[0][..3].clone_from_slice(&[
        json!({"value": 1, "given": true}),
        json!({"value": 2}),
        json!({"centerPencilMarks": [3, 4]}),
    ]);
    let entry = only_entry(Reader::new(json!({"size": 9, "grid": grid}).to_string().as_bytes()));
    assert_eq!(entry.puzzle.given_count(), 1);
    assert!(
        entry.game().unwrap().progress().to_string().starts_with("1.........2.........34.....1234")
    );
}

#[test]
fn what_is_not_known_is_refused_by_name() {
    let blank = FPuzzles::new(&Variant::default()).unwrap().to_json();
    let with = |members: &str| blank.replacen('{', &format!("{{{members},"), 1);
    let link = FPuzzles::new(&with_rules("anti-king")).unwrap().to_link();
    let huge = FPuzzles::new(&Variant::default()).unwrap().title(&" ".repeat(1 << 20)).to_link();
    let cases = [
        (with(r#""chessknight":true"#), Kind::Variant, "'chessknight'"),
        (with(r#""negative":["foglight"]"#), Kind::Variant, "foglight"),
        (with(r#""line":[{"lines":[["R1C1","R1C2"]]}]"#), Kind::Variant, "--ignore-drawings"),
        (with(r#""line":[{"lines":[],"fromConstraint":"Renban"}]"#), Kind::Variant, "'line'"),
        (with(r#""killercage":[{"cells":["R1C1","R0C2"]}]"#), Kind::Variant, "'R0C2'"),
        (with(r#""killercage":[{"cells":["R1C1","R1C1"]}]"#), Kind::Variant, "twice"),
        (with(r#""killercage":[{"cells":["R1C1"],"value":">5"}]"#), Kind::Variant, "not a number"),
        (with(r#""ratio":[{"cells":["R1C1","R2C2"]}]"#), Kind::Variant, "do not share a side"),
        (blank.replacen("{}", r#"{"region":1}"#, 1), Kind::Variant, "8 cells, not 9"),
        (blank.replacen("{}", r#"{"value":3,"fixed":true}"#, 1), Kind::Variant, "'fixed'"),
        (r#"{"size":2,"grid":[[{},{}],[{},{}]]}"#.into(), Kind::OtherSize, "9x9"),
        (".Or.Cage~3~R1C1.End".into(), Kind::Variant, "'Or'"),
        (".Modular~4~R1C1~R1C2".into(), Kind::Variant, "Modular~4"),
        (".WhiteDot~R1C1~R3C3".into(), Kind::Variant, "r1c1 shares a side with none"),
        (".Shape~6x6.~R1C1_1".into(), Kind::OtherSize, "6x6"),
        (link[..link.len() - 20].into(), Kind::Encoded, "cut short"),
        (huge, Kind::Limit, "over a million"),
        ("https://sudokupad.app/9f3kq0x2ab".into(), Kind::Encoded, "short link"),
        (
            "https://sudokupad.app/sclN4IgzglgXgpiBcBOANCA5gJwgEwQ".into(),
            Kind::Encoded,
            "f-puzzles link",
        ),
        ("https://sudokumaker.app/?puzzle=N4IgZg".into(), Kind::Encoded, "SudokuMaker"),
    ];
    for (text, kind, cause) in cases {
        let found = Vec::from_iter(Reader::new(text.as_bytes()).with_rules());
        let is_right = matches!(&found[..], [Err(ReadError::Parse(e))] if e.kind() == kind && e.cause().contains(cause));
        assert!(is_right, "{cause}: {found:?}");
    }
}

#[test]
fn convert_writes_both_forms_and_keeps_a_title() {
    let line = format!("{}\n", with_rules("renban r1c1 r1c3"));
    for format in ["f-puzzles", "link"] {
        let table = format!("title,puzzle\nMine,{line}Sum,{PUZZLE} rules: sum 3 r1c1");
        let written = run(&["convert", "--format", format], table);
        assert!(
            written.status == 2 && written.stderr.contains("the rule 'sum'"),
            "{}",
            written.stderr
        );
        assert_eq!(run(&["convert"], &written.stdout).stdout, format!("{line}invalid\n"));
        assert!(
            run(&["convert", "--format", "json"], &written.stdout)
                .stdout
                .starts_with(r#"{"title":"Mine","#)
        );
    }
    let drawn = FPuzzles::new(&with_rules("")).unwrap().to_json().replacen(
        '{',
        r#"{"text":[{"value":"A"}],"#,
        1,
    );
    assert_eq!(run(&["convert"], &drawn).status, 2);
    assert_eq!(run(&["convert", "--ignore-drawings"], &drawn).stdout, format!("{PUZZLE}\n"));
}
