//! Reading puzzles, and `convert`.

mod attempts;
mod carried;
mod damage;
mod exchange;
mod flags;
mod games;
mod inputs;
mod kinds;
mod refusals;
mod released;
mod round_trip;
mod rules;
mod samples;
mod spellings;
mod streams;

use std::io::Read;
use std::path::{Path, PathBuf};

use celldance::{Entry, ReadError, Reader};

/// The example of Ruby Quiz 43, and its solution.
const PUZZLE: &str =
    ".6.1.4.5...83.56..2.......18..4.7..6..6...3..7..9.1..45.......2..72.69...4.5.8.7.";
const SOLUTION: &str =
    "963174258178325649254689731821437596496852317735961824589713462317246985642598173";
/// Arto Inkala, 2012.
const OTHER: &str =
    "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..";

/// Every entry of `input`: the puzzle as it prints, or the error.
fn read_from(input: impl Read) -> Vec<Result<String, String>> {
    let show = |error: ReadError| error.to_string();
    Reader::new(input).map(|entry| entry.map(|e| e.puzzle.to_string()).map_err(show)).collect()
}

fn read(input: impl AsRef<[u8]>) -> Vec<Result<String, String>> {
    read_from(input.as_ref())
}

fn puzzles<T: ToString>(lines: impl IntoIterator<Item = T>) -> Vec<Result<String, String>> {
    lines.into_iter().map(|line| Ok(line.to_string())).collect()
}

#[track_caller]
fn assert_all_read(texts: impl IntoIterator<Item = String>, expected: &[&str]) {
    let found = texts.into_iter().map(|text| (read(&text), text));
    let wrong = found.filter(|(found, _)| *found != puzzles(expected));
    let wrong: Vec<_> = wrong.map(|(found, text)| format!("{text}\n{found:?}\n")).collect();
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

/// `PUZZLE` with a few more cells filled in.
fn later() -> String {
    format!("{}{}", &SOLUTION[..20], &PUZZLE[20..])
}

/// Puts boards in the place of `@` (the puzzle), `$` (its solution), `~` (a later state) and `^`
/// (another puzzle).
fn filled(template: &str) -> String {
    let boards = [('@', PUZZLE), ('$', SOLUTION), ('~', &later()), ('^', OTHER)];
    boards.iter().fold(template.into(), |text, (mark, board)| text.replace(*mark, board))
}

#[track_caller]
fn only_entry(reader: Reader<&[u8]>) -> Entry {
    let [entry] = Vec::from_iter(reader).try_into().unwrap();
    entry.unwrap()
}

/// The rows of `puzzle`, each written by `write` from its number and its cells.
fn rows(puzzle: &str, write: impl Fn(usize, &str) -> String) -> String {
    (0..9).map(|row| write(row + 1, &puzzle[row * 9..][..9]) + "\n").collect()
}

/// The cells with `blank` for each blank and `separator` between them.
fn spread(cells: &str, blank: &str, separator: &str) -> String {
    let cells = cells.chars().map(|cell| if cell == '.' { blank.into() } else { cell.to_string() });
    cells.collect::<Vec<String>>().join(separator)
}

/// A row in three boxes, with `bar` between them.
fn boxes(row: &str, blank: &str, separator: &str, bar: &str) -> String {
    [0, 3, 6].map(|start| spread(&row[start..][..3], blank, separator)).join(bar)
}

fn packed(puzzle: &str) -> String {
    rows(puzzle, |_, row| row.into())
}

fn sheet(puzzle: &str) -> String {
    rows(puzzle, |_, row| spread(row, "", ","))
}

/// As JSON, on one line.
fn lists(puzzle: &str) -> String {
    let rows = rows(puzzle, |_, row| format!("[{}]", spread(row, "0", ",")));
    format!("[{}]", rows.trim_end().replace('\n', ","))
}

/// A sample file to accept, and the puzzles in it.
struct Sample {
    path: PathBuf,
    bytes: Vec<u8>,
    expected: String,
}

fn formats() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/formats")
}

fn samples() -> Vec<Sample> {
    let entries = formats().join("accept").read_dir().unwrap();
    let mut paths: Vec<PathBuf> = entries.map(|entry| entry.unwrap().path()).collect();
    paths.retain(|path| path.extension().unwrap() != "expected");
    paths.sort();
    assert_eq!(paths.len(), 45);
    let load = |path: PathBuf| Sample {
        bytes: std::fs::read(&path).unwrap(),
        expected: std::fs::read_to_string(path.with_extension("expected")).unwrap(),
        path,
    };
    paths.into_iter().map(load).collect()
}

impl Sample {
    /// The content with LF line ends and no byte order mark.
    fn text(&self) -> String {
        encoding_rs::UTF_8.decode(&self.bytes).0.replace("\r\n", "\n")
    }
}

/// Hands over its bytes a few at a time, as a slow pipe does.
struct Trickle<'a>(&'a [u8], usize);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
        let most = self.1.min(buffer.len());
        self.0.read(&mut buffer[..most])
    }
}
