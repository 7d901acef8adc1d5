//! Small pieces of English.

use std::fmt::Display;

use textwrap::{Options, WordSeparator, WordSplitter};

use crate::board::{Candidate, Digit};

/// The width of running text.
pub(super) const COLUMNS: usize = 79;

/// A whole number with commas between its thousands.
pub fn grouped(number: impl Display) -> String {
    let mut text = number.to_string();
    let sign = usize::from(text.starts_with('-'));
    for place in (1 + sign..text.len()).rev().skip(2).step_by(3) {
        text.insert(place, ',');
    }
    text
}

/// `text` with its control characters spelled out, so that it is safe to show on a terminal.
pub fn escaped(text: &str) -> String {
    let spell = |c: char| if is_control(c) { c.escape_default().to_string() } else { c.into() };
    text.chars().map(spell).collect()
}

/// The marks of writing direction count too: they reorder a line as surely as an escape does.
pub(super) fn is_control(c: char) -> bool {
    c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// `1 step`, `2 steps`.
pub(super) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

pub(super) fn capitalised(text: impl ToString) -> String {
    let mut text = text.to_string();
    if let Some(first) = text.get_mut(..1) {
        first.make_ascii_uppercase();
    }
    text
}

/// `a 6`, `an 8`.
pub(super) fn with_article(digit: Digit) -> String {
    format!("{} {digit}", if digit.get() == 8 { "an" } else { "a" })
}

/// `r4c5=7`.
pub(super) fn equation(candidate: Candidate) -> String {
    format!("{}={}", candidate.cell(), candidate.digit())
}

/// `r4c5<>7`.
pub(super) fn inequation(candidate: Candidate) -> String {
    format!("{}<>{}", candidate.cell(), candidate.digit())
}

/// `a`, `a or b`, `a, b or c`, with `word` before the last.
pub(super) fn joined(items: impl IntoIterator<Item = impl Display>, word: &str) -> String {
    join(&mut items.into_iter().map(|item| item.to_string()), "", word)
}

/// As [`joined`], with a comma before `word` too, for clauses that may hold lists of their own.
pub(super) fn joined_clauses(clauses: impl IntoIterator<Item = String>, word: &str) -> String {
    join(&mut clauses.into_iter(), ",", word)
}

/// It has dozens of callers, and so is not generic.
fn join(items: &mut dyn Iterator<Item = String>, comma: &str, word: &str) -> String {
    let items = Vec::from_iter(items);
    match items.split_last() {
        Some((last, rest @ [_, ..])) => format!("{}{comma} {word} {last}", rest.join(", ")),
        _ => items.concat(),
    }
}

/// Stands for a space at which a line must not break.
pub(super) const NO_BREAK: char = '\u{a0}';

/// `text` in lines of at most `columns`, the first after the margin `first` and the others after
/// `rest`.
pub(super) fn wrapped(text: &str, columns: usize, first: &str, rest: &str) -> String {
    let options = Options::new(columns)
        .initial_indent(first)
        .subsequent_indent(rest)
        .word_separator(WordSeparator::AsciiSpace)
        .word_splitter(WordSplitter::NoHyphenation)
        .break_words(false);
    textwrap::fill(text, options).replace(NO_BREAK, " ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn thousands_are_grouped() {
        let numbers = [0, 999, 1000, 123_456, 1_234_567, -123, -1234];
        assert_eq!(numbers.map(grouped).join(" "), "0 999 1,000 123,456 1,234,567 -123 -1,234");
    }
}
