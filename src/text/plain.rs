//! The fast path: lines of exactly 81 digits and dots, which is how big collections come.
//!
//! The loops over a line's cells have no branch, so the compiler turns them into vector code. The
//! same source is compiled for each instruction set: AVX2 can shift each lane by its own amount.

use super::entry::{Entry, Outcome};
use crate::board::{DigitSet, Puzzle};
use crate::vector::Cpu;

/// Appends the plain lines at the start of `bytes`, up to `most`, and returns their length in
/// bytes. The first is line number `line`.
pub fn read_lines(
    cpu: Cpu,
    bytes: &[u8],
    line: u64,
    batch: &mut Vec<Outcome>,
    most: usize,
) -> usize {
    cpu.vectorised(
        #[inline(always)]
        || read_portably(bytes, line, batch, most),
    )
}

#[inline(always)]
fn read_portably(bytes: &[u8], first: u64, batch: &mut Vec<Outcome>, most: usize) -> usize {
    let mut rest = bytes;
    for line in (first..).take(most) {
        let (cells, after) = match rest.split_first_chunk() {
            Some((cells, [b'\n', after @ ..] | [b'\r', b'\n', after @ ..])) if is_plain(cells) => {
                (cells, after)
            }
            _ => break,
        };
        if line == first {
            batch.reserve(most.min(bytes.len() / 82));
        }
        batch.push(Ok(Entry::new(convert(cells), line)));
        rest = after;
    }
    bytes.len() - rest.len()
}

/// The puzzle, if `text` is 81 digits and dots.
#[inline]
pub fn puzzle(text: &str) -> Option<Puzzle> {
    let cells = text.as_bytes().try_into().ok()?;
    Cpu::best().vectorised(
        #[inline(always)]
        || if is_plain(cells) { Some(convert(cells)) } else { None },
    )
}

#[inline(always)]
fn is_plain(cells: &[u8; 81]) -> bool {
    let mut plain = true;
    for &byte in cells {
        plain &= byte.is_ascii_digit() | (byte == b'.');
    }
    plain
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
