//! Why a word that looks like a board is none.

use super::symbols::{count_cells, is_blank, is_cell, misplaced_mark};
use super::word::{NEARLY_A_PUZZLE, is_rounded, offset, without_signs};
use crate::text::error::{Likeness, ParseError, ParseErrorKind as Kind, quoted};

/// The fault of `word`, a slice of `text`, which is line number `line`.
pub fn diagnose(word: &str, text: &str, line: u64) -> ParseError {
    let likeness = match word.len() {
        _ if is_rounded(word) => Likeness::Board,
        ..NEARLY_A_PUZZLE => Likeness::Faint,
        _ if word.bytes().any(is_blank) => Likeness::Puzzle,
        _ => Likeness::Board,
    };
    fault(word, text, line).like(likeness)
}

fn fault(word: &str, text: &str, line: u64) -> ParseError {
    if is_rounded(word) {
        return rounded(line, "a number in scientific notation");
    }
    let column = |at: usize| text[..offset(word, text) + at].chars().count() + 1;
    let unsigned = without_signs(word);
    let length = unsigned.as_deref().unwrap_or(word).chars().count();
    if matches!(length, 36 | 144 | 256 | 625) && (length > 81 || !word.contains(['7', '8', '9'])) {
        return ParseError::other_size(line, length.isqrt());
    }
    let is_stray = |c: char| !(c.is_ascii() && is_cell(c as u8) || c == '+' && unsigned.is_some());
    if let Some((at, stray)) = word.match_indices(is_stray).next() {
        let cause = format!("unexpected character {} at column {}", quoted(stray), column(at));
        return Kind::Cell.at(line, cause);
    }
    let cause = match (length, misplaced_mark(word.as_bytes())) {
        (729, Some(at)) => format!(
            "729 characters, but not pencil marks: the {} at column {} is in the place of {}",
            &word[at..=at],
            column(at),
            at % 9 + 1
        ),
        (600..=900, _) => format!("{length} characters, 729 needed"),
        (..81, _) if !word.starts_with('0') && word.bytes().all(|byte| byte.is_ascii_digit()) => {
            let hint = if word.contains('0') { "; leading zeros were probably lost" } else { "" };
            format!("{length} digits, 81 needed{hint}")
        }
        _ => format!("{} cells, 81 needed", count_cells(word)),
    };
    Kind::Shape.at(line, cause)
}

pub fn rounded(line: u64, to: &str) -> ParseError {
    let cause = format!("a spreadsheet rounded the puzzle to {to}; export the column as text");
    Kind::Rounded.at(line, cause)
}
