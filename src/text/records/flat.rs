//! The fast path for records: a plain puzzle under its name, perhaps with solutions and remarks.
//!
//! That is how big tables and JSON Lines come, and it leaves nothing to choose.

use super::literal::field_puzzle;
use crate::text::choice::Purpose;
use crate::text::entry::{Entry, is_full};
use crate::text::plain;

/// The record's entry, given the name and the text of each field and which one is the puzzle.
/// Gives `None` unless the puzzle has blanks and every other board is a full grid.
pub fn entry<'a>(
    fields: impl Iterator<Item = (&'a str, &'a str)> + Clone,
    named: usize,
    line: u64,
) -> Option<Entry> {
    let (_, text) = fields.clone().nth(named)?;
    let mut entry = Entry::new(plain::puzzle(text).filter(|puzzle| !is_full(puzzle))?, line);
    for (_, (name, text)) in fields.enumerate().filter(|&(index, _)| index != named) {
        match plain::puzzle(text) {
            Some(grid) if is_full(&grid) => entry.attach_board(name, Ok(grid)),
            None if field_puzzle(text, line, Purpose::Puzzles).is_none() => {}
            _ => return None,
        }
    }
    Some(entry)
}
