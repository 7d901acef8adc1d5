//! Other spellings of the kinds in `tests/formats`.

use celldance::{Cell, Digit, DigitSet, Grid, Puzzle};

use super::{OTHER, PUZZLE, SOLUTION, assert_all_read, boxes, lists, packed, rows, sheet, spread};

/// Boards whose rows could pass for something else: rules, spacers, column numbers.
fn awkward_boards() -> [String; 5] {
    let blank_row = |row: usize| [&PUZZLE[..row * 9], ".........", &PUZZLE[row * 9 + 9..]].concat();
    [
        PUZZLE.into(),
        SOLUTION.into(),
        blank_row(0),
        blank_row(3),
        format!("123456789{}", &OTHER[9..]),
    ]
}

#[test]
fn a_line_may_have_any_blank_and_any_company() {
    let lines = [
        "@",
        "12. @",
        "12) @",
        "7:@",
        "No. 7\t@\thard",
        "Puzzle # 7: @",
        "Puzzle #7: @ (2 stars)",
        "[7] @",
        "@ [ED=11.9",
        "puzzle=@",
        "grid = '@'",
        "=\"@\"",
        "'@",
        "\"@\",\"$\"",
        "$,@",
        "$ @ 28",
        "@|$|1",
        "| 3 | `@` | hard |",
        "@\t@",
        "@ // $",
        "da39a3ee5e6b4b0d32551234567890123456789012345 @",
        "6670903752021072936960\t@",
        "https://example.org/?@",
        "https://example.org/9x9/@#top",
        "Puzzle: @\nSolution: $",
        ":0000:x:@:::",
        "------------------------- Week 3 -------------------------\n@\n=======================",
        "[\"@\"]",
        "[@]",
        "{\"id\":\"12345678901234567890123\",\"data\":\"@\",\"final\":\"$\"}",
        "{\"solution\":\"$\",\"puzzle\":\"@\",\"error\":null}",
        "{'quiz': '@', 'answer': '$'}",
    ];
    for blank in [".", "0", "_", "*", "x", "X", "-", "·"] {
        let cells = spread(PUZZLE, blank, "");
        assert_all_read(
            lines.map(|line| line.replace('@', &cells).replace('$', SOLUTION)),
            &[PUZZLE],
        );
    }
    assert_all_read([PUZZLE.replace('.', "?")], &[PUZZLE]);
}

#[test]
fn a_line_may_set_its_cells_apart() {
    for board in awkward_boards() {
        let in_rows = |separator| packed(&board).trim_end().replace('\n', separator);
        let lines = [
            spread(&board, "0", " "),
            spread(&board, "0", ", "),
            spread(&board, "0", ",") + ",",
            spread(&board, "", ","),
            spread(&board, "", "\t"),
            format!("[{}]", spread(&board, "0", ",")),
            in_rows(" "),
            in_rows("/"),
            in_rows("|"),
            in_rows(","),
            format!("17 {} ED=7.2", in_rows(" ")),
            rows(&board, |_, row| boxes(row, ".", "", " ")).replace('\n', " "),
        ];
        assert_all_read(lines, &[&board]);
    }
}

#[test]
fn a_grid_may_have_any_blank_separator_and_frame() {
    let separators = [
        ("", ""),
        ("", " "),
        ("", "|"),
        (" ", " "),
        (" ", " | "),
        ("  ", " ! "),
        (" ", " / "),
        (" ", " : "),
    ];
    let fields = [",", ", ", ";", "\t", " | ", " & "].map(|separator| (separator, separator));
    let rules = ["", "\n", "---+---+---\n", "o=====o=====o=====o\n", "- - - + - - - + - - -\n"];
    for board in awkward_boards() {
        for blank in [".", "0", "_", "*", "x", "-", "?", "•"] {
            for (separator, bar) in separators.into_iter().chain(fields) {
                let grid = |rule: &str| {
                    let above = |number| if number == 4 || number == 7 { rule } else { "" };
                    rows(&board, |n, row| above(n).to_owned() + &boxes(row, blank, separator, bar))
                };
                assert_all_read(rules.map(grid), &[&board]);
                assert_all_read(
                    rules.map(|rule| grid(rule) + "\n" + &grid(rule)),
                    &[&board, &board],
                );
            }
        }
    }
}

#[test]
fn a_grid_may_have_labels() {
    for board in awkward_boards() {
        let letter = |number: usize| char::from(b'@' + number as u8);
        let rule = "  +-------+-------+-------+\n";
        let framed = rows(&board, |n, row| {
            let above = if n % 3 == 1 { rule } else { "" };
            format!("{above}{} | {} | {n}", letter(n), boxes(row, ".", " ", " | "))
        });
        let table = rows(&board, |_, row| format!("| {} |", spread(row, " ", " | ")));
        let grids = [
            format!("    1 2 3   4 5 6   7 8 9\n{framed}{rule}"),
            format!("1 2 3 4 5 6 7 8 9\n{}", rows(&board, |_, row| spread(row, ".", " "))),
            format!("|1|2|3|4|5|6|7|8|9|\n{}|\n{table}", "|:-:".repeat(9)),
            format!("|A|B|C|D|E|F|G|H|I|\n{}|\n{table}", "|-".repeat(9)),
            rows(&board, |n, row| format!("{n} {row}")),
            rows(&board, |n, row| format!("{n}. {row}")),
            rows(&board, |n, row| format!("{n}) {}", spread(row, "0", " "))),
            rows(&board, |n, row| format!("Row {n}: {}", spread(row, "0", ", "))),
            rows(&board, |n, row| format!("r{n} {}", boxes(row, ".", "", " "))),
            rows(&board, |n, row| format!("{n} | {}", boxes(row, ".", " ", " | "))),
            rows(&board, |n, row| format!("{},{}", letter(n), spread(row, "", ","))),
            rows(&board, |n, row| format!("{}  <- row {n}", spread(row, ".", " "))),
            ",0,1,2,3,4,5,6,7,8\n".to_owned()
                + &rows(&board, |n, row| format!("{},{}", n - 1, spread(row, "0.0", ","))),
            rows(&board, |_, row| format!("  - {row}")),
            format!("grid = \"\"\"{}\"\"\"", packed(&board).trim_end()),
            rows(&board, |_, row| spread(row, "-1", " ")),
            rows(&board, |_, row| spread(row, "0.000000000000000000e+00", " ")),
            format!("A,B,C,D,E,F,G,H,I\n{}", sheet(&board)),
            format!("Sudoku,week 3,,,,,,,\n{}", sheet(&board)),
            format!("{}\n{}{0}\n", "-".repeat(80), packed(&board)),
            format!("Title\n---------\n{}", packed(&board)),
        ];
        assert_all_read(grids, &[&board]);
    }
}

#[test]
fn a_grid_may_leave_its_blanks_empty() {
    for board in awkward_boards() {
        let framed = |separator, pad: &str| {
            let bar = format!("{pad}|{pad}");
            rows(&board, |_, row| format!("|{pad}{}{pad}|", boxes(row, " ", separator, &bar)))
        };
        let grids = [
            framed("", ""),
            framed(" ", ""),
            framed(" ", " "),
            framed("  ", " "),
            rows(&board, |_, row| format!("║ {} ║", boxes(row, " ", " │ ", " ║ "))),
            rows(&board, |_, row| format!("|| {} ||", boxes(row, " ", " | ", " || "))),
            rows(&board, |_, row| spread(row, "", ";")),
            rows(&board, |_, row| spread(row, "0", ",") + ","),
            rows(&board, |_, row| format!(",{}", spread(row, "", ","))),
            rows(&board, |_, row| format!("\"{}\"", spread(row, "", "\",\""))),
            rows(&board, |_, row| boxes(row, "", ",", ",,")),
            rows(&board, |n, row| {
                spread(row, "", ",") + if n == 3 || n == 6 { "\n,,,,,,,," } else { "" }
            }),
        ];
        assert_all_read(grids, &[&board]);
    }
    let spaced = format!("Week 3,,,,,,,,\n,,,,,,,,\n{},,,,,,,,\n{}", sheet(PUZZLE), sheet(OTHER));
    assert_all_read([spaced], &[PUZZLE, OTHER]);
}

#[test]
fn lists_may_be_in_any_language() {
    for board in awkward_boards() {
        let json = lists(&board);
        let value: serde_json::Value = serde_json::from_str(&json).unwrap();
        let strings = rows(&board, |_, row| format!("  \"{row}\","));
        let texts = [
            format!("{value:#}"),
            json.replace('0', "null"),
            json.replace('0', "None"),
            json.replace('0', "-1"),
            json.replace('0', "\"\""),
            json.replace('0', "'.'"),
            json.replace(',', " ").replace("] [", "]\n ["),
            format!("board = {}", json.replace('[', "(").replace(']', ")")),
            format!("int grid[9][9] = {};", json.replace('[', "{").replace(']', "}")),
            format!("np.array({json}, dtype=np.int8)"),
            format!("let grid = {};", json.replace('[', "vec![")),
            json.replace("],", "],  # a row, 1 of [9]\n"),
            json[1..json.len() - 1].replace("],", "],\n"),
            format!("board:\n- {}", json[1..json.len() - 1].replace("],", "]\n- ")),
            format!("rows = [\n{strings}]"),
            strings,
            format!("{{\"solution\": {},\n \"puzzle\": {json}, \"box\": [3, 3]}}", lists(SOLUTION)),
            format!(
                "{{\"newboard\":{{\"grids\":[{{\"value\":{json},\"solution\":{}}}]}}}}",
                lists(SOLUTION)
            ),
            format!("{{\"grid\": {:?}}}", packed(&board)),
            format!("id,solution,puzzle\n1,\"{}\",\"{json}\"", lists(SOLUTION)),
        ];
        assert_all_read(texts, &[&board]);
    }
    let (first, second) = (lists(PUZZLE), lists(SOLUTION));
    let collections = [
        format!("[{first},{second}]"),
        format!("{first}\n{second}"),
        format!("{{\"set\": [{first},\n{second}]}}"),
        format!("[{{\"board\":{first}}},{{\"board\":{second}}}]"),
        format!("[\n\"{PUZZLE}\",\n\"{SOLUTION}\"\n]"),
    ];
    assert_all_read(collections, &[PUZZLE, SOLUTION]);
    let record = format!("{{\"puzzle\":\"{PUZZLE}\",\"solution\":\"{SOLUTION}\"}}");
    assert_all_read([format!("{{\"all\":[{}]}}", vec![record; 200].join(","))], &[PUZZLE; 200]);
}

#[test]
fn a_header_picks_the_column() {
    let tables = [
        format!("solution,puzzle\n{SOLUTION},{PUZZLE}"),
        format!("state;Initial board\n{OTHER};{PUZZLE}"),
        format!("\"note\",\"state\",\"Quizzes\"\n\"a, \"\"b\"\"\",{OTHER},{PUZZLE}\n,,\n"),
        format!("grid\tpuzzle\n{OTHER}\t{PUZZLE}"),
        format!("| state | puzzle |\n|---|---|\n| {OTHER} | {PUZZLE} |"),
        format!("note,puzzle\n\"two\nlines\",{PUZZLE}"),
        format!("id,puzzle\n1,{PUZZLE}\nid,puzzle\nTotal,1"),
        format!("Sudoku, by week\n1,{PUZZLE}"),
    ];
    assert_all_read(tables, &[PUZZLE]);
}

#[test]
fn a_solution_is_passed_over_only_beside_its_puzzle() {
    let (puzzle, solution) = (packed(PUZZLE), packed(SOLUTION));
    assert_all_read([format!("Puzzle\n{puzzle}Solution\n{solution}")], &[PUZZLE]);
    assert_all_read([format!("[Puzzle]\n{puzzle}[Solution]\n{solution}")], &[PUZZLE]);
    assert_all_read([format!("[State]\n{solution}[Puzzle]\n{puzzle}")], &[PUZZLE]);
    assert_all_read([format!("{puzzle}\n{solution}")], &[PUZZLE]);
    assert_all_read([format!("{OTHER}\nSolution\n{solution}")], &[OTHER, SOLUTION]);
}

#[test]
fn a_library_line_keeps_its_removals() {
    let line = format!(":0300:3:{}:311 919 919:311::", PUZZLE.replacen('6', "+6", 1));
    let givens: Puzzle = PUZZLE.parse().unwrap();
    let mut marks: [DigitSet; 81] =
        Cell::all().map(|c| givens.marks(c)).collect::<Vec<_>>().try_into().unwrap();
    for (index, digit) in [(0, 3), (8, 9)] {
        marks[index] = marks[index] - Digit::new(digit).unwrap().into();
    }
    let expected = Puzzle::from_marks(marks).to_string();
    assert_all_read(
        [format!("4. {line}"), format!("{{\"puzzle\":\"{line}\"}}"), line],
        &[&expected],
    );
}

#[test]
fn pencil_marks_may_be_laid_out_in_any_way() {
    let line = include_str!("../../formats/accept/marks_hodoku.expected").trim_end();
    let placed: Vec<String> = (0..81).map(|cell| line[cell * 9..][..9].into()).collect();
    let groups: Vec<String> = placed.iter().map(|cell| cell.replace('.', "")).collect();
    for cells in [placed, groups] {
        let grid = |separator| cells.chunks(9).map(|row| row.join(separator) + "\n").collect();
        assert_all_read([grid(" "), grid(","), grid("\t"), grid("|"), cells.join(" ")], &[line]);
    }
    assert_all_read([line.replace('.', "0"), format!("7,{line},{SOLUTION}")], &[line]);
}

#[test]
fn a_grid_parses_from_any_format() {
    for text in [SOLUTION.into(), sheet(SOLUTION), lists(SOLUTION), format!("{SOLUTION}\tunique")] {
        assert_eq!(text.parse::<Grid>().unwrap().to_string(), SOLUTION);
    }
    let error = |text: &str| text.parse::<Grid>().unwrap_err().to_string();
    assert_eq!(error(PUZZLE), "not a full grid: r1c1 is not filled in");
    assert_eq!(error(&"1".repeat(81)), "not a valid grid: r1c1 and r1c2 hold the same digit");
    assert_eq!(error(&SOLUTION[1..]), "line 1: 80 cells, 81 needed");
    assert_eq!(error(&[SOLUTION; 2].join("\n")), "line 2: a second puzzle; only one is wanted");
    assert_eq!(error(""), "no puzzle found");
}
