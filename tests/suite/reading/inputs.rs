//! The files in `tests/inputs`: other programs' output, and what must not be misread.

use std::path::{Path, PathBuf};

use super::read;
use crate::support::run;

fn folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/inputs")
}

pub fn files() -> impl Iterator<Item = Vec<u8>> {
    let paths = folder().read_dir().unwrap().map(|entry| entry.unwrap().path());
    let paths = paths
        .filter(|path| path.extension().unwrap() != "expected" && !path.ends_with("CASES.tsv"));
    paths.map(|path| std::fs::read(path).unwrap())
}

#[test]
fn each_file_has_its_outcome() {
    // The files that may be refused and are, with words of the cause.
    let refused = [
        ("app_xml.xml", "XML that is not OpenSudoku's"),
        ("cell_objects.json", "not of objects"),
        ("cell_objects_with_solution.json", "'puzzleState' names cells in a form that is not read"),
        ("encoded_line_dropped.txt", "an encoding that is not read"),
        ("html_table.html", "HTML"),
        ("latex_sudoku.tex", "rows have 11 cells"),
        ("other_blank_mark.txt", "unexpected 'e' in row 1, column 1"),
        ("quoted_rows_spaces.py", "no blank marks"),
        ("triples_27.txt", "clues listed by row and column"),
        ("variant_rules.json", "'antiknight' names other rules"),
        ("zero_based_null.json", "its digits may run from 0 to 8"),
        ("clue_patterns.txt", "a pattern of clues"),
        ("sparse_cells_save.json", "'cells' names cells in a form that is not read"),
        ("small_empty_row.txt", "a 4x4 puzzle"),
        ("variant_link.txt", "SudokuX.aspx?bd=' names other rules"),
        ("variant_title.txt", "'Sudoku X, number 12' names other rules"),
        ("variant_constraints.json", "'constraints' names cells"),
        ("variant_with_line.json", "'antiknight' names other rules"),
        ("puzzle_as_key.json", "boards as keys"),
    ];
    let cases = std::fs::read_to_string(folder().join("CASES.tsv")).unwrap();
    let mut wrong = Vec::new();
    for case in cases.lines().skip(1) {
        let [name, outcome, _] = case.split('\t').collect::<Vec<_>>()[..] else {
            panic!("{case}");
        };
        let path = folder().join(name);
        let expected = std::fs::read_to_string(path.with_extension("expected")).unwrap();
        let run = run(&["convert", path.to_str().unwrap()], "");
        let is_right = match refused.iter().find(|(file, _)| *file == name) {
            None => run.status == 0 && run.stdout == expected,
            Some((_, cause)) => {
                let mut places = run.stdout.lines().zip(expected.lines());
                let keeps_places = run.stdout.lines().count() == expected.lines().count()
                    && places.all(|(found, expected)| found == "invalid" || found == expected);
                let is_refused = run.stdout.lines().all(|line| line == "invalid");
                outcome != "read"
                    && run.status == 2
                    && run.stderr.contains(cause)
                    && (is_refused || outcome == "either" && keeps_places)
            }
        };
        if !is_right {
            wrong.push(format!("{name}\n{}{}", run.stdout, run.stderr));
        }
    }
    assert_eq!(cases.lines().count(), 46);
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn each_file_reads_the_same_with_other_line_ends_and_letter_case() {
    let puzzles = |bytes: &[u8]| Vec::from_iter(read(bytes).into_iter().map(Result::ok));
    for bytes in files() {
        let text = String::from_utf8_lossy(&bytes).replace("\r\n", "\n");
        // JSON's own words and XML's entities have only one spelling.
        let capitals = ["null", "true", "false"]
            .iter()
            .fold(text.to_uppercase(), |text, word| text.replace(&word.to_uppercase(), word));
        for other in
            [text.replace('\n', "\r\n"), text.replace('\n', "\r"), text.to_lowercase(), capitals]
        {
            assert_eq!(puzzles(other.as_bytes()), puzzles(&bytes), "{other}");
        }
    }
}
