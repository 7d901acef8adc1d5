//! The fast path for records: a plain puzzle under its name, perhaps with solutions and remarks.
//!
//! That is how big tables and JSON Lines come, and it leaves nothing to choose.

use super::literal::field_puzzle;
use crate::text::choice::Purpose;
use crate::text::entry::{Entry, is_full_line};
use crate::text::plain;

/// The record's entry without its other boards, given the text of each field and which one is the
/// puzzle. Gives `None` unless the puzzle has blanks and every other board is a full grid.
pub fn entry<'a>(fields: impl Iterator<Item = &'a str>, named: usize, line: u64) -> Option<Entry> {
    let mut puzzle = None;
    for (index, text) in fields.enumerate() {
        if index == named {
            puzzle = plain::puzzle(text).filter(|_| !is_full_line(text));
        } else if !is_full_line(text) && field_puzzle(text, line, Purpose::Puzzles).is_some() {
            return None;
        }
    }
    Some(Entry::new(puzzle?, line))
}
