//! The files in `tests/formats`, as they are and as other programs would save them.

use super::{Trickle, formats, puzzles, read, read_from, samples};
use crate::support::{run, shared};

#[test]
fn accepted_files_convert_from_a_path_and_from_standard_input() {
    for sample in samples() {
        let path = sample.path.to_str().unwrap();
        for run in [run(&["convert", path], ""), run(&["convert"], &sample.bytes)] {
            assert_eq!((run.status, &run.stdout), (0, &sample.expected), "{path}: {}", run.stderr);
        }
    }
}

#[test]
fn refused_files_name_their_line_and_cause() {
    // Each file, words of its cause, and its output: `p` for a puzzle, `-` for `invalid`.
    let cases = [
        ("line_80_cells.txt", "80 cells, 81 needed", "pp-p"),
        ("line_82_cells.txt", "82 cells, 81 needed", "p-"),
        ("line_letter_o.txt", "unexpected character 'O' at column 31", "-"),
        ("csv_scientific_notation.csv", "scientific notation; export the column as text", "--"),
        ("csv_leading_zeros_lost.csv", "79 digits, 81 needed; leading zeros", "p-"),
        ("grid_eight_rows.txt", "the grid starting here has 8 rows", "-p"),
        ("grid_rows_of_8_and_10.txt", "row 4 has 8 cells", "-"),
        ("grid_blanks_collapsed.txt", "fewer than 9 cells and no blank marks", "-"),
        ("json_value_10.json", "value 10 in row 6, column 3 is out of range", "-"),
        ("marks_row_of_8.txt", "row 5 has 8 candidate groups, 9 needed", "-"),
        ("sukaku_728.txt", "728 characters, 729 needed", "-"),
        ("sixteen_by_sixteen.txt", "256 cells: a 16x16 puzzle, only 9x9 is read", "-"),
        ("no_puzzle.txt", "no puzzle found", ""),
    ];
    let causes = std::fs::read_to_string(formats().join("refuse/CAUSES.tsv")).unwrap();
    assert_eq!(causes.lines().skip(1).count(), cases.len());
    for (row, (name, cause, places)) in causes.lines().skip(1).zip(cases) {
        let line = row.strip_prefix(name).unwrap().split('\t').nth(1).unwrap();
        let place = if line == "0" { ": ".into() } else { format!(":{line}: ") };
        let path = formats().join("refuse").join(name);
        for file in [path.to_str().unwrap(), "-"] {
            let run = run(&["convert", file], std::fs::read(&path).unwrap());
            let first = run.stderr.lines().next().unwrap();
            assert!(
                first.starts_with(&format!("{file}{place}")) && first.contains(cause),
                "{first}"
            );
            let kind = |line: &str| if line == "invalid" { '-' } else { 'p' };
            assert_eq!(run.stdout.lines().map(kind).collect::<String>(), places, "{name}");
            assert_eq!(run.status, 2);
        }
    }
}

#[test]
fn saving_a_file_another_way_changes_nothing() {
    for sample in samples() {
        let text = sample.text();
        let utf16 = |text: &str, bytes: fn(u16) -> [u8; 2]| -> Vec<u8> {
            text.encode_utf16().flat_map(bytes).collect()
        };
        let each_line = |write: fn(&str) -> String| text.lines().map(write).collect::<String>();
        let ways: [(&str, Vec<u8>); 16] = [
            ("CRLF", text.replace('\n', "\r\n").into()),
            ("CR", text.replace('\n', "\r").into()),
            ("no last line end", text.trim_end_matches('\n').into()),
            ("UTF-8 mark", format!("\u{feff}{text}").into()),
            ("UTF-16LE", utf16(&format!("\u{feff}{text}"), u16::to_le_bytes)),
            ("UTF-16BE", utf16(&format!("\u{feff}{text}"), u16::to_be_bytes)),
            ("Latin-1 comment", [b"# tr\xe8s difficile\n", text.as_bytes()].concat()),
            ("title", format!("Week 12, set 3 (9x9) [hard]\n\n{text}\n\nPage 1 of 2\n").into()),
            ("date", format!("2024-01-15 12:30:00.123456\n{text}").into()),
            ("code tags", format!("[code]{}[/code]", text.trim_end_matches('\n')).into()),
            ("fence", format!("```text\n{text}\n```\n").into()),
            ("quoted", each_line(|line| format!("> {line}\n")).into()),
            ("indented", each_line(|line| format!("    {line}  \n")).into()),
            ("double spaced", text.replace('\n', "\n\n").into()),
            ("hard spaces", text.replace(' ', "\u{a0}").into()),
            ("capitals", text.to_uppercase().into()),
        ];
        for (way, bytes) in ways {
            // Only prose comes in a forum's wrapping.
            if ["hard spaces", "code tags", "quoted"].contains(&way) && text.starts_with(['<', '{'])
            {
                continue;
            }
            assert_eq!(read(bytes), puzzles(sample.expected.lines()), "{:?}, {way}", sample.path);
        }
    }
}

#[test]
fn files_of_lines_and_grids_may_be_joined() {
    let mut samples = samples();
    let is_prose = |name: &str| {
        !["csv", ".json", ".opensudoku"].iter().any(|kind| name.contains(kind))
            || name.contains("sheet")
    };
    samples.retain(|sample| is_prose(sample.path.file_name().unwrap().to_str().unwrap()));
    let texts: Vec<String> = samples.iter().map(|sample| sample.text()).collect();
    for (first, first_text) in samples.iter().zip(&texts) {
        for (second, second_text) in samples.iter().zip(&texts) {
            let expected = puzzles(first.expected.lines().chain(second.expected.lines()));
            let joined = format!("{}\n\n\n{second_text}", first_text.trim_end_matches('\n'));
            assert_eq!(read(joined), expected, "{:?} and {:?}", first.path, second.path);
        }
    }
}

#[test]
fn it_makes_no_difference_how_the_bytes_arrive() {
    for sample in samples() {
        for size in [1, 2, 7, 83] {
            let found = read_from(Trickle(&sample.bytes, size));
            assert_eq!(found, puzzles(sample.expected.lines()), "{:?} by {size}", sample.path);
        }
    }
}

#[test]
#[ignore = "needs CELLDANCE_SHARED"]
fn the_public_collections_read_as_their_first_column() {
    let files = ["puzzles", "counts"].map(|folder| shared(folder).read_dir().unwrap());
    let mut total = 0;
    for path in files.into_iter().flatten().map(|entry| entry.unwrap().path()) {
        let text = std::fs::read_to_string(&path).unwrap();
        let expected =
            puzzles(text.lines().filter(|l| !l.starts_with('#')).map(|line| &line[..81]));
        assert!(read(&text) == expected, "{path:?}");
        total += expected.len();
    }
    assert!(total > 100_000);
}
