//! The sample files, damaged: by one slip at a time, and by a seeded fuzzer.

use std::io::Read;
use std::time::{Duration, Instant};

use celldance::{Entry, FPuzzles, ParseError, Puzzle, ReadError, Reader, Variant};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::{Sample, Trickle, inputs, kinds, lists, puzzles, read, samples};

/// Fails if a slip gave other puzzles than the sample's without any error.
fn assert_never_misread(slips: impl Fn(&Sample, &str) -> Vec<String>) {
    let mut misread = Vec::new();
    for sample in samples() {
        let expected = puzzles(sample.expected.lines());
        let is_misread = |text: &String| {
            let found = read(text);
            found != expected && found.iter().all(Result::is_ok)
        };
        misread.extend(slips(&sample, &sample.text()).into_iter().filter(is_misread).take(2));
    }
    assert!(misread.is_empty(), "{}", misread.join("\n\n"));
}

/// The text with each character that `is_target` accepts in turn replaced.
fn replacing(text: &str, is_target: fn(char) -> bool, new: fn(&str) -> String) -> Vec<String> {
    let slip =
        |(at, old): (usize, &str)| [&text[..at], &new(old), &text[at + old.len()..]].concat();
    text.match_indices(is_target).map(slip).collect()
}

#[test]
fn a_lost_or_doubled_cell_is_never_misread() {
    assert_never_misread(|sample, text| {
        let is_marks = sample.expected.lines().any(|line| line.len() == 729);
        let is_cell = |c: char| c.is_ascii_digit() || ".-_*xX·,\t".contains(c);
        // Losing a candidate, or the digit of a field, leaves another well-formed puzzle.
        let is_blank_or_separator = |c: char| ".-_*xX·,\t".contains(c);
        let has_optional_digits = is_marks || !text.contains(['.', '0']) || text.contains("|   |");
        let lost = if has_optional_digits { is_blank_or_separator } else { is_cell };
        [replacing(text, lost, |_| String::new()), replacing(text, is_cell, |c| c.repeat(2))]
            .concat()
    });
}

#[test]
fn a_letter_for_a_digit_is_never_misread() {
    assert_never_misread(|_, text| replacing(text, |c| c.is_ascii_digit(), |_| "l".into()));
}

#[test]
fn a_lost_or_doubled_row_is_never_misread() {
    assert_never_misread(|sample, text| {
        let lines: Vec<&str> = text.split_inclusive('\n').collect();
        let is_row = |&at: &usize| read(lines[at]).iter().all(Result::is_err);
        // Without a body row, a Markdown table's header row is the first of nine.
        let is_markdown = sample.path.ends_with("markdown_table.md");
        let lost = |at: usize| [&lines[..at], &lines[at + 1..]].concat().concat();
        let doubled = |at: usize| [&lines[..=at], &lines[at..]].concat().concat();
        let rows = (0..lines.len())
            .filter(is_row)
            .filter(|&at| !lines[at].contains("[State]") && !lines[at].contains("<game"));
        rows.clone().filter(|_| !is_markdown).map(lost).chain(rows.map(doubled)).collect()
    });
}

/// Hands over its bytes in pieces of random sizes.
struct Split<'a>(&'a [u8], ChaCha8Rng);

impl Read for Split<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
        let longest = 1 << self.1.random_range(0..8);
        let most = self.1.random_range(1..=longest).min(buffer.len());
        self.0.read(&mut buffer[..most])
    }
}

/// The whole entries, read in turn as puzzles, as records with attempts, and as attempts alone.
fn entries(input: impl Read, case: u64) -> Vec<Result<Entry<Variant>, ParseError>> {
    let reader = Reader::new(input).with_rules();
    let reader = match case % 4 {
        0 => reader.with_attempts(),
        1 => reader.with_attempts_at(Puzzle::BLANK),
        _ => reader,
    };
    let outcome = |entry: Result<Entry<Variant>, ReadError>| match entry {
        Ok(entry) => entry.game().map(|_| ()).map(|()| entry),
        Err(ReadError::Parse(error)) => Err(error),
        Err(error) => panic!("{error}"),
    };
    reader.map(outcome).collect()
}

/// Mutates and splices the samples. No input may make the reader panic, hang, say more than a
/// short line, or depend on how the bytes arrive.
fn fuzz(seed: u64, mut go_on: impl FnMut(u64) -> bool) {
    const PIECES: [&str; 42] = [
        "\n",
        "\r",
        "\n\n",
        " ",
        "\t",
        ",",
        ";",
        "|",
        "||",
        ":",
        "\"",
        "'",
        "\\",
        "[",
        "]",
        "{",
        "}",
        "((",
        "<",
        "<!--",
        "[code]",
        "#",
        "-",
        ".",
        "0",
        "10",
        "∅",
        "é",
        "│",
        "\x1b[1m",
        "\0",
        "{\"puzzle\":",
        "puzzle,solution\n",
        ":0000:x:",
        "123456789\n",
        "Row 1",
        " rules: cage 9 r1c1",
        "\nSolution:\n",
        "+5",
        ":425 426",
        "\"attempt\":",
        "*---*\n",
    ];
    let mut random = ChaCha8Rng::seed_from_u64(seed);
    let mut corpus: Vec<Vec<u8>> = samples().into_iter().map(|sample| sample.bytes).collect();
    let refused = super::formats().join("refuse").read_dir().unwrap();
    corpus.extend(refused.map(|entry| std::fs::read(entry.unwrap().path()).unwrap()));
    corpus.push(format!("{{\"grid\":{:?}}}", lists(super::PUZZLE)).into());
    corpus.push(format!(":0000:x:{}:311 919::", super::PUZZLE).into());
    corpus.extend(inputs::files());
    for line in include_str!("../../data/variants/made.jsonl").lines().step_by(6) {
        let known: serde_json::Value = serde_json::from_str(line).unwrap();
        let json = known["fpuzzles"].to_string();
        let link = json.parse().map(|variant| FPuzzles::new(&variant).unwrap().to_link());
        corpus.extend(
            [json, link.unwrap_or_default(), known["iss"].to_string().replace('"', "")]
                .map(String::into_bytes),
        );
    }
    let kinds = [kinds::records(), kinds::literals(), kinds::unread_forms(), super::games::saves()];
    corpus.extend(kinds.concat().into_iter().map(String::into_bytes));
    corpus.retain(|sample| !sample.is_empty());
    corpus.sort();
    for case in (0..).take_while(|&case| go_on(case)) {
        let mut bytes = corpus.choose(&mut random).unwrap().clone();
        for _ in 0..1 << random.random_range(0..6) {
            let start = random.random_range(0..=bytes.len());
            let longest = 1 << random.random_range(0..8);
            let end = bytes.len().min(start + random.random_range(0..longest));
            let other = corpus.choose(&mut random).unwrap();
            let new: Vec<u8> = match random.random_range(0..6) {
                0 => vec![],
                1 => vec![random.random()],
                2 => bytes[start..end].repeat(random.random_range(2..12)),
                3 => other[random.random_range(0..other.len())..].to_vec(),
                _ => PIECES.choose(&mut random).unwrap().as_bytes().into(),
            };
            bytes.splice(start..end, new);
        }
        let chunk = *[1, 64, 1 << 16].choose(&mut random).unwrap();
        let found = std::panic::catch_unwind(|| entries(Trickle(&bytes, chunk), case));
        let is_tidy = |error: &ParseError| {
            error.cause().len() < 1200 && !error.cause().contains(char::is_control)
        };
        let is_fine = found.as_ref().is_ok_and(|found| {
            !found.is_empty() && found.iter().filter_map(|entry| entry.as_ref().err()).all(is_tidy)
        });
        assert!(is_fine, "{}", bytes.escape_ascii());
        // Malformed or not, a file means the same wherever its reads end.
        let split = Split(&bytes, ChaCha8Rng::seed_from_u64(random.random()));
        let other = if chunk == 1 { entries(&bytes[..], case) } else { entries(split, case) };
        assert_eq!(found.unwrap(), other, "{}", bytes.escape_ascii());
    }
}

#[test]
fn fuzzing_finds_no_panic() {
    match std::env::var("CELLDANCE_FUZZ_SECONDS") {
        Err(_) => fuzz(0, |case| case < 20_000),
        Ok(seconds) => {
            let seconds = seconds.parse().expect("a whole number of seconds");
            let (start, mut cases) = (Instant::now(), 0);
            fuzz(seconds, |case| {
                cases = case;
                start.elapsed() < Duration::from_secs(seconds)
            });
            println!("{cases} cases");
        }
    }
}
