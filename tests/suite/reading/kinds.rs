//! Other files of the kinds in `tests/inputs`.

use celldance::{Entry, ParseErrorKind as Kind, Puzzle, ReadError, Reader};

use super::{OTHER, PUZZLE, SOLUTION, lists, packed, puzzles, read, rows, spread};

/// `PUZZLE` with a few more cells filled in.
pub fn later() -> String {
    format!("{}{}", &SOLUTION[..20], &PUZZLE[20..])
}

/// Puts boards in the place of `@` (the puzzle), `$` (its solution), `~` (a later state) and `^`
/// (another puzzle).
pub fn filled(template: &str) -> String {
    let boards = [('@', PUZZLE), ('$', SOLUTION), ('~', &later()), ('^', OTHER)];
    boards.iter().fold(template.into(), |text, (mark, board)| text.replace(*mark, board))
}

#[track_caller]
fn assert_all_read(texts: impl IntoIterator<Item = String>, expected: &[&str]) {
    let found = texts.into_iter().map(|text| (read(&text), text));
    let wrong = found.filter(|(found, _)| *found != puzzles(expected));
    let wrong: Vec<_> = wrong.map(|(found, text)| format!("{text}\n{found:?}\n")).collect();
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

/// The cells of `PUZZLE`, each written by `write` from its index, its given and its solution.
fn cells(write: impl Fn(usize, Option<char>, char) -> String) -> Vec<String> {
    let pairs = PUZZLE.chars().zip(SOLUTION.chars()).enumerate();
    pairs.map(|(i, (given, digit))| write(i, (given != '.').then_some(given), digit)).collect()
}

fn nested(cells: &[String]) -> String {
    let rows: Vec<String> = cells.chunks(9).map(|row| format!("[{}]", row.join(","))).collect();
    format!("[{}]", rows.join(",\n"))
}

pub fn records() -> Vec<String> {
    let templates = [
        r#"{"board":"~","initial":"@","solution":"$"}"#,
        r#"{"a":"$","b":"~","c":"@"}"#,
        r#"{"puzzle":"~","clues":"@"}"#,
        r#"{"puzzle":"$","solution":"@"}"#,
        r#"{"board":"@","initial":"@"}"#,
        r#"{"game":{"current":"~","history":["@","~"]},"start":{"cells":"@"},"sol":"$"}"#,
        r#"{"puzzle":"@","antiknight":false,"killercage":[],"symmetry":"diagonal","maximum":3}"#,
        r#"{"title":"“Hard” [3], (a)","meta":{"start":"noon"},"data":"@"}"#,
        r#"{"input_puzzle":"^","puzzle":"@","file":"^","line":1,"minimal":"^"}"#,
        "{\n\"solution\"\n:\n\"$\"\n,\n\"grid\"\n:\n\"@\"\n}",
        "{'current': '~', 'original': '@'}",
        "board,initial\n~,@",
        "id,x,y\n1,$,@",
        "puzzle,grid\n7,@",
        "input_puzzle,puzzle,file,line,minimal\n^,@,'=a,1,^",
        "#,puzzle\n#1,@",
        "name;puzzle\n[easy] <b>;@",
        "~ @ $",
        "board: ~\ninitial: @\nsolution: $",
        "solution = $\npuzzle = @\ncurrent = ~",
        "<game current='~' start='@'\n  note='a &gt; b'/>",
        "<game><solution>$</solution><puzzle>@</puzzle><state>~</state></game>",
        "<puzzle><![CDATA[@]]></puzzle>",
        "<!-- never closed\n@",
        "<!-- never closed\n@\n<!-- $ -->",
        "<see below\n@\na > b",
        "Input\n@\nExpected output\n$",
        "https://example.org/a-long-title-about-the-17-clue-puzzles-of-2012-and-more.html\n@",
    ];
    let zeros = "0".repeat(81);
    let mut texts: Vec<String> = templates.map(filled).into();
    texts
        .push(format!(r#"{{"board":"{PUZZLE}","progress":"{zeros}","notes":{:?}}}"#, [[0; 0]; 81]));
    texts.push(format!("{}\n{}\n{PUZZLE}", ";".repeat(80), ",".repeat(70)));
    texts.push(format!("id,puzzle\n1,\"{}\"", packed(PUZZLE)));
    texts.push(format!("id,puzzle,note\n1,\"{}\",\"a\nb\"", lists(PUZZLE).replace("],", "],\n")));
    let headings = |stem| (0..81).map(|cell| format!("{stem}{cell}")).collect::<Vec<_>>().join(",");
    let reversed = |fields: String| Vec::from_iter(fields.rsplit(',')).join(",");
    texts.push(format!("{}\n{}", reversed(headings("c")), reversed(spread(PUZZLE, "0", ","))));
    for blank in ["", "0", "0.0"] {
        let (puzzle, solution) = (spread(PUZZLE, blank, ","), spread(SOLUTION, "", ","));
        texts.push(format!("id,{},{}\n7,{solution},{puzzle}", headings("s"), headings("p")));
        texts.push(format!(",{},level\n0,{puzzle},3", headings("")));
    }
    texts
}

#[test]
fn the_puzzle_is_the_board_that_the_others_come_from() {
    assert_all_read(records(), &[PUZZLE]);
    let collections = [
        r#"{"easy":"@","hard":"^"}"#,
        r#"{"puzzle":"@","bonus":"^"}"#,
        r#"{"solutions":["$","$"],"puzzles":["@","^"]}"#,
        r#"{"puzzle":"@"}{"puzzle":"^"}"#,
        "note,puzzle\n\"stray,@\n\"b\",^",
    ];
    assert_all_read(collections.map(filled).into_iter().take(4), &[PUZZLE, OTHER]);
    let found = read(filled(collections[4]));
    assert!(found.len() == 2 && found[1] == Ok(OTHER.into()), "{found:?}");
}

pub fn literals() -> Vec<String> {
    let each_row = |write: fn(usize, &str) -> String| rows(PUZZLE, write);
    fn digits(row: &str) -> String {
        spread(row, "0", ", ")
    }
    let options = |none: &str, some: &str| {
        nested(&cells(|_, given, _| {
            given.map_or(none.into(), |d| some.replace('5', &d.to_string()))
        }))
    };
    vec![
        format!(
            "int g[81] = {{ /* 9 x 9,\n [1] */\n{}}};",
            each_row(|n, r| format!("{}, // {n}", digits(r)))
        ),
        format!(
            "int[][] g = new int[][] {{\n{}}};",
            each_row(|_, r| format!("new int[] {{{}}},", digits(r)))
        ),
        format!("var g = [9][9]int{{\n{}}}", each_row(|_, r| format!("[9]int{{{}}},", digits(r)))),
        format!(
            "val g = listOf<List<Int>>(\n{})",
            each_row(|_, r| format!("listOf<Int>({}),", digits(r)))
        ),
        format!("g <- rbind(\n{})", each_row(|_, r| format!("c({}),", spread(r, "NA", ",")))),
        format!("g = {{\n{}}}", each_row(|n, r| format!("{{{}}}, -- row {n}", digits(r)))),
        format!(
            "(setq g '(\n{}))",
            each_row(|n, r| format!("({}) ; row {n}", spread(r, "0", " ")))
        ),
        format!(
            "let g = [|\n{}|]",
            each_row(|n, r| format!("[|{}|]; (* {n} *)", spread(r, "0", "; ")))
        ),
        format!("g = [|{}|];", each_row(|_, r| spread(r, "_", ",") + " |")),
        format!("g = [{}];", each_row(|n, r| format!("{}; % row {n}", spread(r, "NaN", " ")))),
        format!("const g = [_][9]u8{{\n{}}};", each_row(|_, r| format!(".{{ {} }},", digits(r)))),
        format!("g = array({})", options("np.nan", "5.")),
        format!("let g = {};", options("None", "Some(5)")),
        format!("let g = {};", options("0u8", "5u8")),
        format!("g = {}", options("Nothing", "Just 5")),
        format!("main() {{\n  solve(`\n{}`)\n}}", packed(PUZZLE)),
        format!("g = parse(\"\"\"\n{}\"\"\")", packed(PUZZLE)),
        format!("g = ({})", each_row(|_, r| format!("'{}'", r.replace('.', " ")))),
        each_row(|_, r| format!("\"{}\",", r.replace('.', " "))),
        format!("[\"{}\"]", PUZZLE.replace('.', " ")),
    ]
}

#[test]
fn comments_types_and_calls_are_not_cells() {
    assert_all_read(literals(), &[PUZZLE]);
}

pub fn boards_of_objects() -> Vec<String> {
    let or_zero = |given: Option<char>| given.unwrap_or('0');
    let by_column = {
        let cells =
            cells(|i, g, _| format!(r#"{{"row":{},"col":{},"n":{}}}"#, i / 9, i % 9, or_zero(g)));
        (0..81).map(|i| cells[i % 9 * 9 + i / 9].clone()).collect::<Vec<_>>()
    };
    let html = |cell: fn(Option<char>) -> String| {
        let cells = cells(|_, given, _| cell(given));
        let rows = cells.chunks(9).map(|row| format!("<tr>\n{}</tr>\n", row.concat()));
        format!("<table>{}</table>", rows.collect::<String>())
    };
    let flagged = |i, given: Option<char>, digit| match given {
        Some(digit) => format!(r#"{{"value":{digit},"given":true}}"#),
        None if i < 9 => format!(r#"{{"value":{digit}}}"#),
        None => "{}".into(),
    };
    vec![
        format!(r#"{{"size":9,"grid":{},"solution":"{SOLUTION}"}}"#, nested(&cells(flagged))),
        nested(&cells(|_, g, d| {
            format!(r#"{{"digit":{d},"isEditable":{},"notes":[1,2]}}"#, g.is_none())
        })),
        nested(&cells(|_, g, d| format!(r#"{{"solution":{d},"value":{}}}"#, or_zero(g)))),
        nested(&cells(|_, g, d| format!("{{current: {d}, initial: {}}}", or_zero(g)))),
        nested(&cells(|_, g, _| g.map_or("null".into(), |d| format!(r#"{{"v":"{d}"}}"#)))),
        format!("[{}]", by_column.join(",")),
        html(|given| {
            format!("  <td class=c>{}</td>\n", given.map_or("&nbsp;".into(), String::from))
        }),
        html(|given| format!("<td>\n<div><b>{}</b></div>\n", String::from_iter(given))),
        html(|given| format!("<td><input readonly value=\"{}\"></td>", String::from_iter(given))),
        format!(
            "<game>\n{}</game>",
            cells(|_, g, d| format!("<cell value=\"{d}\" given=\"{}\"/>\n", g.is_some())).concat()
        ),
        format!(
            "<game>{}</game>",
            cells(|_, g, _| format!("<cell>{}</cell>", or_zero(g))).concat()
        ),
        format!(
            "<game data=\"version: 1&#10;{}\"/>",
            cells(|_, g, d| format!("{d}|1,2,|{}|", u8::from(g.is_none()))).concat()
        ),
    ]
}

#[test]
fn cells_may_be_objects_or_elements() {
    assert_all_read(boards_of_objects(), &[PUZZLE]);
}

#[test]
fn what_is_not_read_keeps_its_place_with_its_true_cause() {
    let mask = nested(&cells(|_, given, _| given.is_some().to_string()));
    let clues = |write: fn(usize, usize, char) -> String| {
        let cells = cells(|i, given, _| given.map_or(String::new(), |d| write(i / 9, i % 9, d)));
        cells.into_iter().filter(|cell| !cell.is_empty()).collect::<Vec<_>>()
    };
    let packed_text = "N4IgzglgXgpiBcBOANCA5gJwgEwQbT2AF9ljSSzKLryBdZQmq8l54x1p7rjtn";
    let mut cases = vec![
        (Kind::Variant, filled(r#"{"diagonal+":true,"grid":"@"}"#)),
        (Kind::Variant, filled(r#"{"grid":"@","killercage":[{"cells":["R1C1"],"value":"9"}]}"#)),
        (Kind::Variant, filled(r#"{"game":{"grid":"@"},"constraints":{"antiKing":true}}"#)),
        (Kind::Variant, filled(r#"{"puzzle":"@","variants":["thermo"]}"#)),
        (Kind::Variant, filled("puzzle,variant\n@,Killer Sudoku")),
        (Kind::Variant, filled("<game type='jigsaw' data='@'/>")),
        (
            Kind::Variant,
            nested(&cells(|i, _, _| if i == 0 { r#"{"region":1}"# } else { "{}" }.into()))
                .replacen("{}", r#"{"region":0}"#, 1),
        ),
        (Kind::Encoded, format!("https://f-puzzles.com/?load={packed_text}")),
        (Kind::Encoded, format!("https://example.org/play#{packed_text}")),
        (Kind::Encoded, "https://sudokupad.app/9f3kq0x2ab".into()),
        (Kind::Encoded, "3x3:a6a1a4a5c8_3a5_6b2g1_8b4a7b6b6c3b7b9a1b4_5g2b7_2a6_9c4a5a8a7a".into()),
        (Kind::Encoded, "3x3db#123456789012345".into()),
        (Kind::Encoded, packed_text.into()),
        (Kind::Encoded, filled(&format!(r#"{{"code":"{packed_text}","solution":"$"}}"#))),
        (Kind::Encoded, clues(|r, c, d| format!("{r}{c}{d}")).join(" ")),
        (Kind::Encoded, format!("[{}]", clues(|r, c, d| format!("[{r},{c},{d}]")).join(","))),
        (
            Kind::Encoded,
            format!(
                "{{{},\"solution\":\"{SOLUTION}\"}}",
                clues(|r, c, d| format!("\"r{r}c{c}\":{d}")).join(",")
            ),
        ),
        (Kind::Cell, format!(r#"{{"grid":"{SOLUTION}","shown":{mask}}}"#)),
        (Kind::Shape, filled(&format!(r#"{{"grid":"$","clues":"{}"}}"#, &PUZZLE[1..]))),
        (Kind::Shape, format!("{}\nSolution: {SOLUTION}", &PUZZLE[1..])),
        (Kind::Shape, PUZZLE[1..].replace('6', "+6").replace('4', "+4").replace('7', "+7")),
        (Kind::OtherSize, "1.3..2.....4..1.".into()),
        (Kind::OtherSize, "1.3.\n.2..\n...4\n..1.".into()),
        (Kind::OtherSize, "[1,0,3,0,0,2,0,0,0,0,0,4,0,0,1,0]".into()),
    ];
    for (blank, separator) in [("o", ""), ("e", " "), ("b", ","), ("#", " "), ("@", " "), ("N", "")]
    {
        cases.push((Kind::Cell, rows(OTHER, |_, row| spread(row, blank, separator))));
    }
    cases.push((Kind::Cell, packed(PUZZLE).replacen("8..4.7", "8ab4c7", 1)));
    let mut wrong = Vec::new();
    for (kind, text) in cases {
        let input = format!("{OTHER}\n{text}\n\n{PUZZLE}\n");
        let found: Vec<_> = Reader::new(input.as_bytes()).collect();
        if !matches!(&found[..], [Ok(_), Err(ReadError::Parse(error)), Ok(_)] if error.kind() == kind)
        {
            wrong.push(format!("{text}\n{found:?}\n"));
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn a_grid_of_nine_rows_is_not_said_to_have_eight() {
    let error = read(format!("Puzzle: {}", packed(PUZZLE))).remove(0).unwrap_err();
    assert_eq!(error, "line 2: a row is missing, or unreadable on line 1: 'Puzzle: .6.1.4.5.'");
}

fn only_entry(reader: Reader<&[u8]>) -> Entry {
    let [entry] = Vec::from_iter(reader).try_into().unwrap();
    entry.unwrap()
}

#[test]
fn an_entry_keeps_its_other_boards_and_columns() {
    let text = filled("id,state,puzzle,\"a, note\"\n7,~,@,\"“x”\n y\"\n");
    let entry = only_entry(Reader::new(text.as_bytes()));
    let state = later();
    assert_eq!(
        Vec::from_iter(entry.columns()),
        [("id", "7"), ("state", &*state), ("a, note", "“x”\n y")]
    );
    let text = filled(r#"{"board":"~","initial":"@","solution":"$"}"#);
    let entry = only_entry(Reader::new(text.as_bytes()));
    let others =
        entry.other_boards().iter().map(|other| (other.name.as_deref(), other.board.clone()));
    assert!(others.eq([(Some("board"), state.parse()), (Some("solution"), SOLUTION.parse())]));
}

#[test]
fn an_attempt_is_kept_however_wrong() {
    let templates = [
        "@ &",
        "@,&",
        "who,attempt,puzzle,solution\nme,&,@,$",
        "a,b\n@,&",
        r#"{"solution":"$","puzzle":"@","answer":"&"}"#,
        r#"{"a":"@","b":"&"}"#,
        "<try puzzle='@' mine='&'/>",
        "@\nMy answer: &",
    ];
    let erased = PUZZLE.replacen('6', ".", 1);
    for template in templates {
        for attempt in [SOLUTION, OTHER, &erased, &"1".repeat(81), &SOLUTION[1..], &PUZZLE[1..]] {
            let text = filled(template).replace('&', attempt);
            let entry = only_entry(Reader::new(text.as_bytes()).with_attempts());
            assert_eq!(entry.puzzle.to_string(), PUZZLE, "{text}");
            let found = entry.attempt().expect(&text).clone().ok();
            assert_eq!(found, attempt.parse::<Puzzle>().ok(), "{text}");
        }
    }
    assert_eq!(only_entry(Reader::new(PUZZLE.as_bytes()).with_attempts()).attempt(), None);
}

#[test]
fn a_title_may_leave_a_parenthesis_open() {
    let titles = ["f(x) = (1, 2", "solve(1", "range = (0, 9 and so on"];
    let bodies = [format!("{PUZZLE}\n{OTHER}"), format!("{}\n{}", packed(PUZZLE), packed(OTHER))];
    let texts = titles.iter().flat_map(|title| bodies.iter().map(move |b| format!("{title}\n{b}")));
    assert_all_read(texts, &[PUZZLE, OTHER]);
    let cells = spread(PUZZLE, "0", ",");
    assert_all_read([format!("grid = ({}\n{})", &cells[..6], &cells[6..])], &[PUZZLE]);
}

#[test]
fn regions_are_a_variant_unless_they_are_the_boxes() {
    // This gives the box of the cell with an index, and also a box's cells in turn.
    let transposed = |i: usize| i / 27 * 27 + i % 9 / 3 * 9 + i / 9 % 3 * 3 + i % 3;
    let spellings: [fn(usize) -> String; 5] = [
        |i| (i / 9).to_string(),
        |i| (i / 9 + 1).to_string(),
        |i| i.to_string(),
        |i| format!("[{},{}]", i / 9, i % 9),
        |i| format!("\"R{}C{}\"", i / 9 + 1, i % 9 + 1),
    ];
    for spell in spellings {
        let mut items: Vec<String> = (0..81).map(transposed).map(spell).collect();
        let record = |items: &[String]| {
            let regions: Vec<String> = items.chunks(9).map(|nine| nine.join(",")).collect();
            format!(r#"{{"regions":[[{}]],"grid":{}}}"#, regions.join("],["), lists(PUZZLE))
        };
        assert_all_read([record(&items)], &[PUZZLE]);
        items.swap(0, 80);
        let found = read(record(&items));
        assert!(matches!(&found[..], [Err(error)] if error.contains("regions")), "{found:?}");
    }
}

#[test]
fn every_style_of_qqwing_is_read() {
    let readable = |board: &str| {
        rows(board, |number, row| {
            let rule = if number == 3 || number == 6 { "\n-------|-------|-------" } else { "" };
            format!(" {}{rule}", super::boxes(row, ".", " ", " | "))
        }) + "\n"
    };
    let styles: [&dyn Fn(&str) -> String; 3] =
        [&|board| format!("{board}\n"), &|board| packed(board) + "\n", &readable];
    let remarks = "1. Round: 1 - Mark given (Row: 1 - Column: 2 - Value: 6)\n\n\
        The solution to the puzzle is unique.\nTime: 13.988 milliseconds\nNumber of Givens: 30\n\
        Number of Pointing Pairs/Triples: 0\nDifficulty: Expert\n";
    for style in styles {
        let (puzzle, other) = (style(PUZZLE), style(OTHER));
        let end = "2 puzzles generated in 0.018614 seconds.\n";
        let with_remarks = format!("{puzzle}{remarks}{other}{remarks}{end}");
        assert_all_read([format!("{puzzle}{other}"), with_remarks], &[PUZZLE, OTHER]);
        assert_all_read([puzzle + &style(SOLUTION) + remarks], &[PUZZLE, SOLUTION]);
    }
    assert_all_read(["Puzzle,\n@,\n", "Puzzle,Solution,\n@,$,\n"].map(filled), &[PUZZLE]);
}

/// With `_` for its blanks, a puzzle takes no fast path.
#[test]
fn the_fast_paths_for_records_agree_with_the_general_one() {
    let templates = [
        "@ &",
        "@\t&",
        "puzzle,NAME\n@,&",
        "NAME,quiz,solution\n&,@,$",
        r#"{"puzzle":"@","NAME":"&"}"#,
        r#"{"NAME":"&","grid":"@","file":"a","line":1}"#,
    ];
    let names = ["solution", "board", "puzzle", "state", "note", "error", "antiknight", "type"];
    let values =
        ["$", "~", "^", "", "1", "7.1/1.2", "hard", "killer", "1.2e80", "1e+80", "invalid"];
    let entries = |text: String| -> Vec<_> {
        let summary = |entry: Entry| {
            let columns: Vec<_> = entry.columns().collect();
            format!("{} {} {:?} {columns:?}", entry.puzzle, entry.line, entry.other_boards())
                .replace('_', ".")
        };
        Reader::new(filled(&text).as_bytes()).map(|entry| entry.ok().map(summary)).collect()
    };
    for template in templates {
        for (name, value) in names.iter().flat_map(|name| values.map(|value| (name, value))) {
            let text = template.replace("NAME", name).replace('&', value);
            let general = text.replace('@', &PUZZLE.replace('.', "_"));
            assert_eq!(entries(text.clone()), entries(general), "{text}");
        }
    }
}
