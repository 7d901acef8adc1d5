//! The boards on one line, among labels, ratings and links.

use super::fault::{diagnose, rounded};
use super::programs;
use super::symbols::{LONG_RUN, Symbols, count_cells, is_cell, is_strokes};
use super::value::Value;
use super::word::{self, is_attempt, is_hexadecimal, is_rounded, offset, words};
use crate::board::{DigitSet, Puzzle};
use crate::text::entry::{Entry, Outcome, is_full};
use crate::text::error::{ParseError, ParseErrorKind as Kind};
use crate::text::plain;

/// A line has its puzzle and at most this many later states or solutions.
const MOST_BOARDS: usize = 100;

/// Each board of the line, or why it is none. Empty if the line makes no attempt at one.
pub fn boards(text: &str, line: u64) -> Vec<Outcome> {
    if let Some(puzzle) = word::board(text) {
        return vec![Ok(Entry::new(puzzle, line))];
    }
    let after_invalid = text.trim().strip_prefix("invalid");
    if after_invalid.is_some_and(|rest| rest.is_empty() || rest.starts_with(['\t', ','])) {
        return vec![Err(ParseError::marked_invalid(line))];
    }
    if is_remark(text) {
        return Vec::new();
    }
    if let Some(board) = programs::hodoku(text, line) {
        return vec![board];
    }
    let read = |word| match word::board(word) {
        Some(puzzle) => Some((word, Some(puzzle))),
        None => is_attempt(word).then_some((word, None)),
    };
    let mut found: Vec<_> = words(text).filter_map(read).take(MOST_BOARDS + 1).collect();
    if found.len() > MOST_BOARDS {
        return vec![Err(Kind::SeveralPuzzles.at(line, "over 100 boards on one line"))];
    }
    let puzzles = || found.iter().filter_map(|(_, puzzle)| puzzle.as_ref());
    let readable = puzzles().count();
    if readable > 1
        && let Some(error) = rounded_to_zeros(words(text), line)
    {
        return vec![Err(error)];
    }
    let full_grids_only = puzzles().all(is_full);
    let spread = (full_grids_only && text.len() - 81 * readable >= LONG_RUN)
        .then(|| spread_board(text, line))
        .flatten()
        .filter(|spread| spread.is_ok() || readable == found.len());
    if readable == 0 && spread.is_none() {
        // A packed puzzle may have the length and the digits of a damaged one.
        let is_lettered = |word: &str| word.bytes().filter(u8::is_ascii_alphabetic).count() > 20;
        let is_packed =
            |(word, _): &(&str, _)| is_lettered(word) && word.len() != 256 && !has_one_letter(word);
        if found.iter().all(is_packed)
            && let Some(error) = programs::unread_form(text, line)
        {
            return vec![Err(error)];
        }
    }
    found.retain(|(word, puzzle)| {
        puzzle.is_some() || spread.is_none() && !(readable > 0 && is_hexadecimal(word))
    });
    let boards =
        found.into_iter().map(|(word, puzzle)| puzzle.ok_or_else(|| diagnose(word, text, line)));
    spread.into_iter().chain(boards).map(|board| Ok(Entry::new(board?, line))).collect()
}

/// Whether `text` is a name, a date or a path, too short and simple for any form of a puzzle.
fn is_remark(text: &str) -> bool {
    let is_simple =
        |byte: u8| byte.is_ascii_alphanumeric() | const { &Symbols::of(b" ./_-") }.has(byte);
    // A link has a slash after a dot, and a rounded number a digit.
    let mut from_dot = text.bytes().skip_while(|&byte| byte != b'.');
    text.len() < 50
        && text.bytes().all(is_simple)
        && count_cells(text) < 16
        && !from_dot.any(|byte| byte == b'/' || byte.is_ascii_digit())
}

/// The fast path for 81 digits and dots with a rating after them, too short to be another board.
pub fn rated(text: &str) -> Option<Puzzle> {
    const GAPS: Symbols = Symbols::of(b" \t,;");
    let (cells, rating) = text.split_at_checked(81)?;
    let is_simple =
        |byte: u8| byte.is_ascii_alphanumeric() || b"./".contains(&byte) || GAPS.has(byte);
    let is_rating = rating.len() < LONG_RUN
        && GAPS.has(rating.bytes().next()?)
        && rating.bytes().all(is_simple)
        && !words(rating).any(is_rounded);
    is_rating.then(|| plain::puzzle(cells))?
}

/// Whether all the word's letters are the same, as an unknown blank mark would be.
fn has_one_letter(word: &str) -> bool {
    let mut letters = word.bytes().filter(u8::is_ascii_alphabetic);
    let first = letters.next();
    letters.all(|letter| Some(letter) == first)
}

/// The text before the line's first attempt at a board, or else before its last word.
pub fn label(text: &str) -> &str {
    if text.bytes().take(LONG_RUN).all(is_cell) {
        return "";
    }
    let first = words(text).find(|word| is_attempt(word)).or_else(|| words(text).last());
    first.map_or(text, |word| &text[..offset(word, text)])
}

/// An error if one of the words is what a spreadsheet leaves of a full grid: 15 digits, and then
/// zeros. The puzzle beside it has then lost its later clues too.
pub fn rounded_to_zeros<'a>(
    mut words: impl Iterator<Item = &'a str>,
    line: u64,
) -> Option<ParseError> {
    let is_cut = |word: &str| {
        word.len() == 81 && word.trim_end_matches('0').len() == 15 && word.find('0') == Some(15)
    };
    words.any(is_cut).then(|| rounded(line, "a number"))
}

/// A board whose cells are set apart: one to a field, or in even groups of 1, 3, 9 or 27.
fn spread_board(text: &str, line: u64) -> Option<Result<Puzzle, ParseError>> {
    let miscount = |count: usize| Kind::Shape.at(line, format!("{count} cells, 81 needed"));
    let finish = |cells: String| word::board(&cells).ok_or_else(|| miscount(cells.len()));
    if let Some(marks) = spread_marks(text) {
        return Some(Ok(marks));
    }
    // Here an empty field is a blank, so no separator may be passed over. Without a single cell,
    // the line is a banner.
    let is_separator = |&c: &char| text.matches(c).count() >= 60 && text.bytes().any(is_cell);
    for separator in [',', ';', '\t'].into_iter().filter(is_separator) {
        let fields = text.split(separator).map(|field| field.trim_matches([' ', '"', '\'']));
        let cell = |field: &str| match *field.as_bytes() {
            [] => Some('.'),
            [byte] if is_cell(byte) => Some(char::from(byte)),
            _ => None,
        };
        if let Some(mut cells) = fields.map(cell).collect::<Option<String>>() {
            if cells.len() == 82 && text.ends_with(separator) && !text.starts_with(separator) {
                cells.pop();
                // With empty fields about, the spare one might be any of them.
                if text.contains(&String::from_iter([separator; 2])) {
                    return Some(Err(miscount(82)));
                }
            }
            return Some(finish(cells));
        }
    }
    let (mut longest, mut run, mut group) = (String::new(), String::new(), 0);
    for word in words(text).chain([""]) {
        let is_group = matches!(word.len(), 1 | 3 | 9 | 27) && word.bytes().all(is_cell);
        if !is_group || word.len() != group {
            let ended = std::mem::take(&mut run);
            if ended.len() >= LONG_RUN && longest.len() >= LONG_RUN {
                return Some(Err(Kind::Ambiguous.at(line, "the line holds several runs of cells")));
            }
            if group == 3 && are_coordinates(&ended) {
                return Some(Err(ParseError::coordinates(line)));
            }
            longest = std::cmp::max_by_key(longest, ended, String::len);
        }
        if is_group {
            group = word.len();
            run.push_str(word);
        }
    }
    (longest.len() >= LONG_RUN && !is_strokes(longest.as_bytes())).then(|| finish(longest))
}

/// Whether groups of three make more sense as row, column and digit than as cells.
fn are_coordinates(cells: &str) -> bool {
    let mut triples: Vec<&[u8]> = cells.as_bytes().chunks(3).collect();
    triples.sort_unstable();
    triples.len() >= 17
        && cells.bytes().all(|byte| byte.is_ascii_digit())
        && triples.iter().all(|triple| triple[2] != b'0')
        && triples.windows(2).all(|pair| pair[0][..2] != pair[1][..2])
        && word::board(cells).is_none_or(|board| board.clash().is_some())
}

/// Pencil marks as 81 groups of candidates.
fn spread_marks(text: &str) -> Option<Puzzle> {
    let group = |word| match Value::of_word(word, 0) {
        Value::Digits(set) => Some(set),
        _ => None,
    };
    let groups: Vec<DigitSet> = words(text).take(82).map(group).collect::<Option<_>>()?;
    let marks = Puzzle::from_marks(groups.try_into().ok()?);
    (!is_full(&marks)).then_some(marks)
}
