//! The fast path: lines of exactly 81 digits and dots, which is how big collections come.
//!
//! The loops over a line's cells have no branch, so the compiler turns them into vector code. The
//! same source is compiled for each instruction set: AVX2 can shift each lane by its own amount.

use crate::board::{DigitSet, Puzzle};
use crate::vector::Cpu;

/// Hands over the plain lines at the start of `bytes`, up to `most`, and returns their length. It
/// stops at a full grid after a puzzle, and leaves that puzzle in `open`.
pub fn lines(
    bytes: &[u8],
    most: usize,
    open: &mut Option<Puzzle>,
    mut take: impl FnMut(Puzzle),
) -> usize {
    let (mut rest, mut last) = (bytes, None);
    Cpu::best().vectorised(
        #[inline(always)]
        || {
            for _ in 0..most {
                let Some((cells, end)) = rest.split_first_chunk() else { break };
                let ([b'\n', after @ ..] | [b'\r', b'\n', after @ ..]) = end else { break };
                match has_blanks(cells) {
                    Some(true) => last = Some(cells),
                    Some(false) if last.is_none() && open.is_none() => {}
                    _ => break,
                }
                take(convert(cells));
                rest = after;
            }
        },
    );
    *open = last.map(convert).or(*open);
    bytes.len() - rest.len()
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
    let mut kinds = 0;
    for &byte in cells {
        let is_other = !byte.is_ascii_digit() & (byte != b'.');
        kinds |= u8::from(byte == b'.') | u8::from(byte == b'0') << 1 | u8::from(is_other) << 2;
    }
    (kinds < 3).then_some(kinds > 0)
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
