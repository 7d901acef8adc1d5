//! Input that is malformed or could be read in two ways.

use super::{OTHER, PUZZLE, SOLUTION, boxes, lists, packed, read, rows, sheet, spread};
use crate::support::{snapshot, snapshot_run};

/// `text` without its line `number`.
fn without_line(text: &str, number: usize) -> String {
    (1..).zip(text.lines()).filter(|line| line.0 != number).map(|l| l.1.to_owned() + "\n").collect()
}

#[test]
fn each_fault_is_named_and_loses_no_other_puzzle() {
    let zeros = PUZZLE.replace('.', "0");
    let framed = |blank| rows(PUZZLE, |_, row| format!("| {} |", boxes(row, blank, " ", " | ")));
    let banded = rows(PUZZLE, |n, row| format!("{row}{}", if n % 3 == 0 { "\n" } else { "" }));
    let marks = rows(SOLUTION, |_, row| spread(row, "", " ").replace('9', "19"));
    let last_column_empty = rows(PUZZLE, |_, row| format!(",{},", spread(&row[..8], "", ",")));
    let mask = PUZZLE.replace(|c: char| c.is_ascii_digit(), "1").replace('.', "0");
    let cases = [
        ("two puzzles on a line", format!("{PUZZLE} {OTHER}")),
        ("two puzzles run together", format!("{PUZZLE}{OTHER}")),
        ("a wrapped line", format!("{}\n{}", &PUZZLE[..79], &PUZZLE[79..])),
        ("a space in a line", format!("{} {}", &PUZZLE[..40], &PUZZLE[40..])),
        ("spaces for blanks in a line", PUZZLE.replace('.', " ")),
        ("an unknown blank", PUZZLE.replace('.', "o")),
        ("pairs of blanks merged", PUZZLE.replace("...", "‥")),
        ("an escape", PUZZLE.replacen('6', "\x1b", 1)),
        ("a short puzzle and its solution", format!("{},{SOLUTION}", &zeros[1..])),
        ("a rounded puzzle and its solution", format!("6,01041E+79;{SOLUTION}")),
        ("a spreadsheet's error", format!("puzzle,solution\n#NUM!,{SOLUTION}")),
        ("an empty puzzle column", format!("puzzle,solution\n,{SOLUTION}")),
        ("a record without its puzzle", format!("id,puzzle,solution\n1,{SOLUTION}")),
        ("80 cells set apart", spread(&PUZZLE[1..], "0", " ")),
        ("82 fields", format!("7,{}", spread(PUZZLE, "", ","))),
        ("nine puzzles run together", PUZZLE.repeat(9)),
        ("a bad removal", format!(":0000:x:{PUZZLE}:310::")),
        ("numbers cut to 15 digits", format!("{:0<81},{:0<81}", &zeros[1..16], &SOLUTION[..15])),
        (
            "the same in a table",
            format!("quiz,key\n{:0<81},{:0<81}", &zeros[1..16], &SOLUTION[..15]),
        ),
        (
            "grids side by side",
            rows(PUZZLE, |_, row| format!("|{}|  {row}", boxes(row, ".", "", "|"))),
        ),
        ("null among the rows", lists(PUZZLE).replacen("],", "],null,", 1)),
        ("a mask beside a solution", format!("solution,mask\n{SOLUTION},{mask}")),
        ("the same in JSON", format!(r#"{{"solution":"{SOLUTION}","mask":{}}}"#, lists(&mask))),
        ("an earlier failure", "invalid".into()),
        ("an earlier failure in JSON", format!(r#"{{"file":"{PUZZLE}","line":2,"error":"80"}}"#)),
        ("eight rows", without_line(&packed(PUZZLE), 5)),
        ("ten rows", packed(PUZZLE) + "1.......2\n"),
        ("a missing band", banded[31..].into()),
        ("seventeen rows", without_line(&packed(PUZZLE), 5) + &packed(OTHER)),
        ("a letter in a row", packed(PUZZLE).replacen('8', "B", 1)),
        ("a short first row", packed(PUZZLE)[1..].into()),
        ("ten columns", rows(PUZZLE, |_, row| spread(row, "0", " ") + " 0")),
        ("a missing blank", framed(".").replacen('.', " ", 1)),
        ("collapsed spaces in a frame", framed(" ").replace("   ", " ")),
        ("a number in a sheet", sheet(PUZZLE).replacen('8', "10", 1)),
        ("text in a sheet", sheet(PUZZLE).replacen('6', "#REF!", 1)),
        ("a short row in a sheet", sheet(PUZZLE).replacen(",,", ",", 1)),
        ("margins on both sides", last_column_empty),
        ("a spare empty row", sheet(PUZZLE).replacen("\n8", "\n,,,,,,,,\n8", 1)),
        (
            "empty rows on both sides",
            format!(",,,,,,,,\n{}", sheet(&format!("{}.........", &PUZZLE[..72]))),
        ),
        ("a ruler as long as a puzzle", "-".repeat(81)),
        ("two kinds of blank", PUZZLE.replacen('.', "x", 9)),
        ("number signs for blanks", rows(OTHER, |_, row| spread(row, "#", " "))),
        ("a repeated mark", marks.replacen("19", "119", 1)),
        ("six by six", "1 . . 4 . 6\n".repeat(6)),
        ("a short list", lists(PUZZLE).replacen("0,", "", 1)),
        ("a number in a list", lists(PUZZLE).replacen('6', "16", 1)),
        ("a negative number in a list", lists(PUZZLE).replacen('6', "-6", 1)),
        ("80 in a list", format!("[{}]", spread(&PUZZLE[1..], "0", ","))),
        ("a bad puzzle and its solution", format!(r#"{{"puzzle":null,"solution":"{SOLUTION}"}}"#)),
        ("deep brackets", "[".repeat(65)),
    ];
    let mut report = String::new();
    for (name, text) in cases {
        // A table or JSON stands alone. Lines and grids stand between two good puzzles.
        let is_alone =
            text.starts_with(['{', '[']) || text.lines().next().unwrap().ends_with(['n', 'y', 'k']);
        let mut errors =
            read(if is_alone { text } else { format!("{OTHER}\n{text}\n\n\n{}", packed(OTHER)) });
        if !is_alone {
            let ends = [errors.remove(0), errors.pop().expect(name)];
            assert_eq!(ends, [Ok(OTHER.into()), Ok(OTHER.into())], "{name}");
        }
        assert!(!errors.is_empty() && errors.iter().all(Result::is_err), "{name}: {errors:?}");
        report += &format!("{name}\n");
        report.extend(errors.iter().map(|error| format!("    {}\n", error.as_ref().unwrap_err())));
    }
    snapshot("reading_refusals", &report);
}

#[test]
fn a_record_cut_short_loses_no_other() {
    let record = format!(r#"{{"puzzle":"{PUZZLE}","file":"a.txt","line":1}}"#);
    for length in 2..record.len() {
        let found = read(format!("{}\n{record}\n{record}\n", &record[..length]));
        assert!(found[0].is_err(), "{length}: {found:?}");
        assert_eq!(found[1..], [Ok(PUZZLE.into()), Ok(PUZZLE.into())], "{length}");
    }
}

#[test]
fn other_kinds_of_file_are_named() {
    let cause =
        "line 1: binary data, an archive, or UTF-16 without its mark; save it as UTF-8 text";
    for bytes in [&b"\x1f\x8b\x08\0\0\n"[..], b"1\x002\0", b"%PDF-1.7\n"] {
        assert_eq!(read(bytes), [Err(cause.into())]);
    }
}

#[test]
fn convert_keeps_its_output_aligned() {
    let input = format!("{PUZZLE}\n{}\n11{}\n", &PUZZLE[1..], &OTHER[2..]);
    snapshot_run("convert_line", &["convert"], &input);
    snapshot_run("convert_json", &["convert", "--format", "json"], &input);
    snapshot_run("convert_grid", &["convert", "--format", "grid"], &input);
    let marks = "tests/formats/accept/marks_hodoku.txt";
    snapshot_run("convert_marks", &["convert", marks, "--format", "marks"], "");
}

#[test]
fn arguments_that_name_nothing_are_told_apart() {
    let missing = "collections/2024-01-15/puzzles-20240115120000123456789.txt";
    let arguments = ["convert", "hardest", missing, "tests", "a\x1b[2J.txt", &PUZZLE[1..], PUZZLE];
    let run = crate::support::run(&arguments, "");
    assert_eq!((run.status, run.stdout), (2, format!("invalid\n{PUZZLE}\n")));
    let not_found = std::fs::File::open(missing).unwrap_err();
    let expected = [
        "hardest: no such file, and no built-in puzzle (blank, newspaper, hard, demo, killer, miracle)".into(),
        format!("{missing}: {not_found}"),
        "tests: a directory, not a file".into(),
        format!("a\\u{{1b}}[2J.txt: {not_found}"),
        "argument:1: 80 cells, 81 needed".into(),
    ];
    assert_eq!(run.stderr.lines().collect::<Vec<_>>(), expected);
}
