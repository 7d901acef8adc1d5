//! What programs, lists and people put around a row, taken off again.

use std::borrow::Cow;

use super::symbols::{Symbols, count_cells};

/// The row without quotes, brackets and bullets, with `|` for its bars and a bare digit for its
/// number.
pub fn bare_row(text: &str) -> Cow<'_, str> {
    const WRAPPING: Symbols = Symbols::of(b":\"'`[](){}");
    let text = text.trim_end_matches([' ', '\\']);
    // LaTeX's `sudoku` package ends each row with a dot.
    let latex =
        text.strip_suffix('.').filter(|row| row.ends_with('|') && row.matches('|').count() == 10);
    let mut text = without_lead(latex.unwrap_or(text));
    if let Some(bar) = other_bar(&text) {
        text = text.replace(bar, "|").into();
    }
    if text.bytes().any(|byte| WRAPPING.has(byte)) {
        let is_wrapping = |c: char| c.is_ascii() && WRAPPING.has(c as u8);
        text = text.replace("[ ]", "[.]").replace(is_wrapping, " ").into();
    }
    text
}

fn without_lead(text: &str) -> Cow<'_, str> {
    let content = text.trim_start_matches(' ');
    let numbered = ["row ", "row", "r"].into_iter().find_map(|word| {
        let (lead, rest) = content.split_at_checked(word.len())?;
        let is_number = rest.starts_with(|c: char| c.is_ascii_digit());
        (lead.eq_ignore_ascii_case(word) && is_number).then_some(rest)
    });
    // A dash may be a blank, but not before a list, a string or nine packed cells.
    let is_item = |rest: &&str| {
        rest.starts_with(['[', '"', '\'']) || rest.len() == 9 && count_cells(rest) == 9
    };
    let listed = content.strip_prefix("- ").filter(is_item);
    let assigned =
        || Some(content.split_once('=')?.1).filter(|rest| rest.trim_start().starts_with("\"\"\""));
    match (numbered.or(listed).or_else(assigned), content.as_bytes()) {
        (Some(rest), _) => rest.into(),
        (None, [b'1'..=b'9', b'.', b' ', ..]) if count_cells(content) == 11 => {
            content.replacen('.', "", 1).into()
        }
        _ => text.into(),
    }
}

/// The character that parts the boxes or cells, if it is not `|`.
fn other_bar(text: &str) -> Option<char> {
    const BARS: Symbols = Symbols::of(b"!:+/#I*");
    let is_bar = |&bar: &char| {
        let count = text.matches(bar).count();
        match bar {
            '!' => count > 1,
            _ if text.contains('|') => false,
            ':' => count > 1,
            // Not the slashes of a rating, `7.1/1.2/1.2`.
            '/' => text.matches(" / ").count() == 2,
            // A star is a blank too, unless the row is complete without it.
            '*' => matches!(count, 2 | 4) && count_cells(text) == 9 + count,
            _ => matches!(count, 2 | 4),
        }
    };
    text.bytes().filter(|&byte| BARS.has(byte)).map(char::from).find(is_bar)
}
