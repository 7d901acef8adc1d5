//! The fast paths, for how big collections come: lines and records with 81 digits and dots.
//!
//! The loops over a line's cells have no branch, so the compiler turns them into vector code. The
//! same source is compiled for each instruction set: AVX2 can shift each lane by its own amount.

use super::{DigitSet, Entry, Field, Name, Puzzle, Role, lossy, names, prose, reader::Batch};
use crate::vector::Cpu;

/// Appends the plain lines at the start of `text`, counting them in `line`, and returns their
/// length. It stops at a full grid after a puzzle, and leaves that puzzle in `open`.
pub fn lines<P>(text: &[u8], open: &mut Option<Puzzle>, line: &mut u64, out: &mut Batch<P>) -> usize
where
    P: From<Puzzle>,
{
    let (mut rest, mut last) = (text, None);
    out.reserve(text.len() / 82);
    Cpu::best().vectorised(
        #[inline(always)]
        || {
            while let Some((cells, end)) = rest.split_first_chunk() {
                let ([b'\n', after @ ..] | [b'\r', b'\n', after @ ..]) = end else { break };
                match has_blanks(cells) {
                    Some(true) => last = Some(cells),
                    Some(false) if last.is_none() && open.is_none() => {}
                    _ => break,
                }
                *line += 1;
                out.push(Ok(Entry::new(convert(cells).into(), *line)));
                rest = after;
            }
        },
    );
    *open = last.map(convert).or(*open);
    text.len() - rest.len()
}

/// The entry of a record that plainly has a named puzzle, and only solutions and words beside it.
/// Each field is a name, a value, and whether that is JSON.
pub fn record(fields: &[(&Name, &[u8], bool)], line: u64) -> Option<Entry> {
    let (mut entry, mut found) = (Entry::new(Puzzle::BLANK, line), 0);
    for &(name @ &Name { role, .. }, value, is_json) in fields {
        let is_nested = is_json && matches!(value, [b'[' | b'{', ..]);
        let is_title = name.is_title && names::names_a_rule(&lossy(value));
        let is_needed = ["puzzle", "rules"].iter().any(|key| name.text.eq_ignore_ascii_case(key));
        let is_plain = !(is_nested || is_title || name.is_rule || name.is_kind || is_needed);
        // A mask has only 1s, and a number that a spreadsheet has cut ends in zeros.
        let is_puzzle = || value.iter().any(|&b| b > b'1') && !value.ends_with(&[b'0'; 64]);
        match puzzle(value).map(|board| (board.given_count() == 81, board)) {
            Some((false, board)) if role >= Role::Board && is_puzzle() => {
                (entry.puzzle, found) = (board, found + 1);
                continue;
            }
            Some((true, b)) if role.is_solution() => entry.attach(&name.text, role, Ok(b)),
            None if is_plain && prose::is_word(value, role) => {}
            _ => return None,
        }
        entry.rest().fields.push(Field { name: name.bytes.clone(), value: value.into(), is_json });
    }
    (found == 1).then_some(entry)
}

/// The puzzle, if `bytes` are one plain line.
pub fn puzzle(bytes: &[u8]) -> Option<Puzzle> {
    let cells = bytes.try_into().ok()?;
    Cpu::best().vectorised(
        #[inline(always)]
        || if has_blanks(cells).is_some() { Some(convert(cells)) } else { None },
    )
}

/// `None` unless the cells are digits, with either dots or zeros for blanks.
#[inline(always)]
fn has_blanks(cells: &[u8; 81]) -> Option<bool> {
    let is_digit = |byte: u8| byte.wrapping_sub(b'1') < 9;
    let only = |blank: u8| cells.iter().fold(true, |all, &b| all & (is_digit(b) | (b == blank)));
    let has_one = |cells: &[u8]| cells.iter().fold(false, |has, &byte| has | (byte < b'1'));
    (only(b'.') || only(b'0')).then_some(has_one(&cells[..32]) || has_one(&cells[32..]))
}

#[inline(always)]
fn convert(cells: &[u8; 81]) -> Puzzle {
    let mut sets = [DigitSet::EMPTY; 81];
    for (set, &byte) in sets.iter_mut().zip(cells) {
        // Both blanks, `.` and `0`, come before `1`.
        let bits = if byte < b'1' { u16::MAX } else { 1 << (byte.wrapping_sub(b'1') % 16) };
        *set = DigitSet::from_bits(bits);
    }
    Puzzle::from_given_sets(sets)
}
