//! A board as one word: 81 cells, or 729 places for pencil marks.

use super::symbols::{
    LONG_RUN, Symbols, candidates, count_cells, digit, is_cell, is_strokes, misplaced_mark,
};
use crate::board::Puzzle;
use crate::text::plain;

/// A damaged word as long as this is no hash or serial number.
pub const NEARLY_A_PUZZLE: usize = 66;

/// The line's words, which end at punctuation that is never a cell.
pub fn words(text: &str) -> impl Iterator<Item = &str> {
    const BREAKS: Symbols = Symbols::of(b" \t,;:|=&/\\#\"'`<>()[]{}");
    // In a link, `?` opens the query; elsewhere it is a blank.
    let is_link = text.contains('?') && (text.contains("://") || text.contains("www."));
    let is_break = move |byte: u8| BREAKS.has(byte) || is_link && byte == b'?';
    let mut rest = text;
    std::iter::from_fn(move || {
        rest = &rest[rest.bytes().position(|byte| !is_break(byte))?..];
        let word;
        (word, rest) = rest.split_at(rest.bytes().position(is_break).unwrap_or(rest.len()));
        Some(word)
    })
}

/// Where `part`, a slice of `text`, starts.
pub fn offset(part: &str, text: &str) -> usize {
    part.as_ptr().addr() - text.as_ptr().addr()
}

pub fn board(word: &str) -> Option<Puzzle> {
    let bytes = word.as_bytes();
    let are_cells = || bytes.iter().all(|&byte| is_cell(byte));
    match bytes.len() {
        81 => plain::puzzle(word).or_else(|| {
            let cells = || std::array::from_fn(|i| candidates(bytes[i]));
            are_cells().then(|| Puzzle::from_given_sets(cells()))
        }),
        729 if are_cells() && misplaced_mark(bytes).is_none() => {
            let marks = |cell: usize| bytes[cell * 9..][..9].iter().filter_map(|&byte| digit(byte));
            Some(Puzzle::from_marks(std::array::from_fn(|cell| marks(cell).collect())))
        }
        82..=162 => board(&without_signs(word)?),
        _ => None,
    }
}

/// The word without the `+` that HoDoKu writes before a placed digit, if it has any.
pub fn without_signs(word: &str) -> Option<String> {
    let is_placed = |after: &str| after.bytes().next().and_then(digit).is_some();
    (word.contains('+') && word.split('+').skip(1).all(is_placed)).then(|| word.replace('+', ""))
}

/// Whether `word` is a board, or so like one that it must not be passed over.
pub fn is_attempt(word: &str) -> bool {
    if word.len() < LONG_RUN {
        return is_rounded(word);
    }
    let is_long_run = |run: &[u8]| run.len() >= LONG_RUN && !is_strokes(run);
    let is_peppered = || {
        // Blanks written with a mark that we do not know, or a Sudoku that needs letters.
        let cells = count_cells(word);
        let length = word.chars().count();
        matches!(length, 79..=83 | 256 | 625 | 729) && cells >= 17
            || length >= 45 && cells * 4 >= length * 3 && !is_hexadecimal(word)
    };
    matches!(word.len(), 81 | 729) && word.bytes().all(is_cell)
        || word.as_bytes().split(|&byte| !is_cell(byte)).any(is_long_run)
        || is_rounded(word)
        || !is_strokes(word.as_bytes()) && is_peppered()
        || without_signs(word).is_some_and(|cells| is_attempt(&cells))
}

/// Whether `word` is a number of 60 to 81 digits in scientific notation.
pub fn is_rounded(word: &str) -> bool {
    word.split_once(['e', 'E']).is_some_and(|(mantissa, exponent)| {
        mantissa.parse::<f64>().is_ok()
            && (mantissa.contains('.') || exponent.starts_with('+'))
            && matches!(exponent.parse(), Ok(59..=80))
    })
}

pub fn is_hexadecimal(word: &str) -> bool {
    word.len() < NEARLY_A_PUZZLE
        && word.bytes().all(|byte| byte.is_ascii_hexdigit())
        && word.bytes().any(|byte| byte.is_ascii_alphabetic())
}
