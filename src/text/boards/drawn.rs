//! The fast path for drawn grids: the commonest rows and rules, each in one pass over its bytes.

use super::row::{Layout, Row};
use super::symbols::digit;
use super::value::Value;

/// The row, if the line is nine cells, all packed or all spaced, with bars only around boxes.
pub fn row(bytes: &[u8], line: u64) -> Option<Row> {
    let (mut cells, mut places, mut count) = ([0; 9], [0; 9], 0);
    // Where the bar stands that has so many boxes to its left.
    let mut bars = [None; 4];
    for (at, &byte) in bytes.iter().enumerate() {
        if byte == b'|' && count % 3 == 0 && bars[count / 3].is_none() {
            bars[count / 3] = Some(at);
        } else if byte != b' ' {
            *cells.get_mut(count)? = byte;
            places[count] = at;
            count += 1;
        }
    }
    if !cells.iter().all(|&byte| byte.is_ascii_digit() | (byte == b'.') | (byte == b'_')) {
        return None;
    }
    let touches_next = |cell: usize| places[cell] + 1 == places[cell + 1];
    let layout = match touches_next(0) {
        true if [1, 3, 4, 6, 7].into_iter().all(touches_next) => Layout::Packed,
        false if !(1..8).any(touches_next) => Layout::Spaced,
        _ => return None,
    };
    let box_width = match bars {
        [None, None, None, None] => None,
        [None, Some(a), Some(b), None] => Some(b - a - 1),
        [Some(a), Some(b), Some(c), Some(d)] if b - a == c - b && c - b == d - c => Some(b - a - 1),
        _ => return None,
    };
    let value = |&byte: &u8| digit(byte).map_or(Value::Blank(byte), |d| Value::Digits(d.into()));
    let row = Row::new(line, cells.iter().map(value).collect(), layout);
    Some(Row { box_width, first_apart: layout == Layout::Spaced, ..row })
}

/// Whether the line is a rule with corners, which no row has.
pub fn is_rule(bytes: &[u8]) -> bool {
    let draws = |byte: u8| (byte == b'-') | (byte == b'+') | (byte == b'|') | (byte == b' ');
    bytes.first().is_some_and(|&byte| draws(byte))
        && bytes.iter().fold(true, |all, &byte| all & draws(byte))
        && bytes.contains(&b'+')
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Every insertion and replacement of one character, in each style of row.
    #[test]
    fn the_fast_path_agrees_with_the_general_one() {
        let styles =
            ["| 5 3 _ | _ 7 _ | 1 _ _ |", " 5 3 . | . 7 . | 1 . .", "53.|.7.|1..", "530 070 100"];
        let mut rows = 0;
        for (style, new) in styles.iter().flat_map(|s| ["", " ", "|", ".", "1"].map(|new| (s, new)))
        {
            for (start, end) in (0..style.len()).flat_map(|at| [(at, at), (at, at + 1)]) {
                let text = [&style[..start], new, &style[end..]].concat();
                if let Some(row) = row(text.as_bytes(), 1) {
                    assert_eq!(Some(row), Row::parse(&text, 1), "{text}");
                    rows += 1;
                }
            }
        }
        assert!(rows > 200);
    }
}
