//! Other files of the kinds in `tests/inputs`.

use celldance::Reader;

use super::{
    OTHER, PUZZLE, SOLUTION, assert_all_read, filled, later, lists, only_entry, packed, read, rows,
    spread,
};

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
        "My puzzles,,\n,,\nid,puzzle,solution\n1,@,$\n,,\nTotal,1,",
        "sep=;\nid;quiz\n1;@",
        "<!-- ^ -->\n@",
        "input_puzzle,puzzle,file,line,minimal\n^,@,'=a,1,^",
        "#,puzzle\n#1,@",
        "name;puzzle\n[easy] <b>;@",
        "~ @ $",
        "board: ~\ninitial: @\nsolution: $",
        "solution = $\npuzzle = @\ncurrent = ~",
        "<!-- never closed\n@",
        "<!-- never closed\n@\n<!-- $ -->",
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
        r#"{"x":["@","^"],"y":["$","$"]}"#,
        r#"{"data":[["@","$",1],["^",null,2]]}"#,
        r#"{"set":{"title":"Week 3","games":[{"grid":"@"},{"grid":"^"}]}}"#,
        r#"{"solutions":["$","$"],"puzzles":["@","^"]}"#,
        r#"{"puzzle":"@"}{"puzzle":"^"}"#,
    ];
    assert_all_read(collections.map(filled), &[PUZZLE, OTHER]);
}

pub fn literals() -> Vec<String> {
    let each_row = |write: fn(usize, &str) -> String| rows(PUZZLE, write);
    fn digits(row: &str) -> String {
        spread(row, "0", ", ")
    }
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
        format!("g = [|{}|];", each_row(|_, r| spread(r, "_", ",") + " |")),
        format!("g = [{}];", each_row(|n, r| format!("{}; % row {n}", spread(r, "NaN", " ")))),
        format!("const g = [_][9]u8{{\n{}}};", each_row(|_, r| format!(".{{ {} }},", digits(r)))),
        each_row(|_, r| format!("[\"{}\"],", spread(r, ".", "\",\""))),
        format!("main() {{\n  solve(`\n{}`)\n}}", packed(PUZZLE)),
        format!("g = parse(\"\"\"\n{}\"\"\")", packed(PUZZLE)),
    ]
}

#[test]
fn comments_types_and_calls_are_not_cells() {
    assert_all_read(literals(), &[PUZZLE]);
}

/// Forms that no general rule covers, and records that lack their puzzle.
pub fn unread_forms() -> Vec<String> {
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
    let mask = nested(&cells(|_, given, _| given.is_some().to_string()));
    let clues = |write: fn(usize, usize, char) -> String| {
        let cells = cells(|i, given, _| given.map_or(String::new(), |d| write(i / 9, i % 9, d)));
        cells.into_iter().filter(|cell| !cell.is_empty()).collect::<Vec<_>>()
    };
    let code = "N4IgzglgXgpiBcBOANCA5gJwgEwQbT2AF9ljSSzKLryBdZQmq8l54x1p7rjtn";
    vec![
        format!(r#"{{"code":"{code}","solution":"{SOLUTION}"}}"#),
        format!("https://example.org/play#{code}"),
        filled("id,x,y\n1,,$"),
        filled("note,puzzle\n\"stray,@\n\"b\",^"),
        format!(r#"{{"grid":"{SOLUTION}","shown":{mask}}}"#),
        format!(r#"{{"grid":"{}","fixed":{mask}}}"#, later()),
        format!(r#"{{"grid":"{SOLUTION}","clues":"{}"}}"#, &PUZZLE[1..]),
        format!(
            r#"{{"clues":{{{}}},"solution":"{SOLUTION}"}}"#,
            clues(|r, c, d| format!("\"r{r}c{c}\":{d}")).join(",")
        ),
        format!("[{}]", clues(|r, c, d| format!("[{r},{c},{d}]")).join(",")),
        clues(|r, c, d| format!("{r}{c}{d}")).join(" "),
        rows(PUZZLE, |_, row| spread(row, " ", " & ") + " \\\\"),
        rows(PUZZLE, |_, row| format!("'{}',", row.replace('.', " "))),
        format!(r#"{{"board":{},"solution":"{SOLUTION}"}}"#, nested(&cells(flagged))),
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
fn what_no_general_rule_covers_is_refused() {
    for text in unread_forms() {
        let found = read(&text);
        assert!(found.iter().all(Result::is_err), "{text}\n{found:?}");
    }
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
fn a_title_may_leave_a_parenthesis_open() {
    let titles = ["f(x) = (1, 2", "solve(1", "range = (0, 9 and so on"];
    let bodies = [format!("{PUZZLE}\n{OTHER}"), format!("{}\n{}", packed(PUZZLE), packed(OTHER))];
    let texts = titles.iter().flat_map(|title| bodies.iter().map(move |b| format!("{title}\n{b}")));
    assert_all_read(texts, &[PUZZLE, OTHER]);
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
        assert_all_read([puzzle + &style(SOLUTION) + remarks], &[PUZZLE]);
    }
    assert_all_read(["Puzzle,\n@,\n", "Puzzle,Solution,\n@,$,\n"].map(filled), &[PUZZLE]);
}

/// With `_` for its blanks, a puzzle takes no fast path. Every byte is tried in every place.
#[test]
fn the_fast_path_agrees_with_the_general_one() {
    let mut plain_lines = 0;
    for (place, byte) in (0..81).flat_map(|place| (b' '..=255).map(move |byte| (place, byte))) {
        let mut line = Vec::from(PUZZLE);
        line[place] = byte;
        let general = line.iter().map(|&byte| if byte == b'.' { b'_' } else { byte }).collect();
        let after_a_puzzle =
            |line: Vec<u8>| read([OTHER.as_bytes(), b"\n", &line, b"\n"].concat()).remove(1).ok();
        if byte != b'_' && byte != b'#' && byte != b'%' {
            let found = after_a_puzzle(line);
            assert_eq!(found, after_a_puzzle(general), "{byte} at {place}");
            plain_lines += usize::from(found.is_some());
        }
    }
    assert_eq!(plain_lines, 81 * 11);
}

/// With `_` for its blanks, a record takes the general path. The first object teaches the keys.
#[test]
fn the_fast_path_for_records_agrees_with_the_general_one() {
    let templates = [
        "puzzle,NAME\n@,&",
        "NAME,quiz,solution\n&,@,$",
        "NAME,grid,file,line\n&,@,a,1",
        "{\"puzzle\":\"@\",\"NAME\":\"&\"}\n",
        "{\"NAME\":&,\"grid\":\"@\",\"file\":\"a\",\"line\":1}\n",
    ];
    let names = [
        "solution",
        "answer",
        "board",
        "puzzle",
        "clues",
        "state",
        "note",
        "name",
        "antiknight",
        "type",
        "rules",
        "x",
    ];
    let values =
        ["$", "~", "^", "", "1", "true", "[[1]]", "hard", "killer", "windoku", "1e+80", "invalid"];
    let entries = |text: String| -> Vec<_> {
        let summary = |entry: celldance::Entry| {
            format!(
                "{} {} {:?} {:?}",
                entry.puzzle,
                entry.line,
                entry.other_boards(),
                entry.fields()
            )
        };
        let text = filled(&text).repeat(if text.starts_with('{') { 2 } else { 1 });
        Reader::new(text.as_bytes()).map(|entry| entry.ok().map(summary)).collect()
    };
    for template in templates {
        for (name, value) in names.iter().flat_map(|name| values.map(|value| (name, value))) {
            let text = template.replace("NAME", name).replace('&', value);
            let general = text.replace('@', &PUZZLE.replace('.', "_"));
            // A puzzle that is carried as a field keeps its spelling.
            let plain = |entries: Vec<Option<String>>| format!("{entries:?}").replace("95", "46");
            assert_eq!(plain(entries(text.clone())), plain(entries(general)), "{text}");
        }
    }
}
