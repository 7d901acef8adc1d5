//! What can be deduced about one digit, in every lane at once and without a branch.
//!
//! Within a band, a digit takes one triad in each row and one in each box: a permutation of the
//! 3x3 triads. A triad that lies on no such permutation is struck, which covers pointing and
//! claiming. The same holds for the columns of a stack. Reasoning about triads is tdoku's idea;
//! here all of a digit's 27 row triads are packed into one word, and its 27 column triads into
//! another, so that one formula tests three bands or three stacks.

use super::node::{ROW, every_row};
use crate::vector::Words;

/// One digit's places in the three bands.
pub(super) type DigitPlaces<W> = [W; 3];

const GUARDS: u32 = every_row(0o1000);

/// The bits of `yes` where `mask` is set, and of `no` elsewhere.
#[inline(always)]
fn select<W: Words>(mask: u32, yes: W, no: W) -> W {
    no ^ (W::splat(mask) & (yes ^ no))
}

/// The highest bit of each triad that is not empty.
#[inline(always)]
pub(super) fn occupied_triads<W: Words>(word: W) -> W {
    let low_two = W::splat(every_row(0o333));
    ((word & low_two).plus(low_two) | word) & W::splat(every_row(0o444))
}

/// Every cell of each row that is not empty.
#[inline(always)]
pub(super) fn occupied_rows<W: Words>(word: W) -> W {
    let carries = word.plus(W::splat(every_row(0o777))) & W::splat(GUARDS);
    carries.minus(carries.down(9))
}

/// Each row takes the place of the one before it. Leaves rubbish above the band, which the next
/// rotation would let in.
#[inline(always)]
fn next_row<W: Words>(word: W) -> W {
    select((1 << (2 * ROW)) - 1, word.down(ROW), word.up(2 * ROW))
}

/// The entries of 3x3 matrices that lie on a permutation. The matrices' rows are the word's rows;
/// `next` and `previous` are the word with the matrices' columns rotated either way.
#[inline(always)]
fn on_a_permutation<W: Words>(entries: W, next: W, previous: W) -> W {
    // The two other rows must cover the two other columns, one way round or the other.
    entries & next_row((next & next_row(previous)) | (previous & next_row(next)))
}

/// Strikes the triads that no way of filling their band uses.
#[inline(always)]
pub(super) fn lock_rows<W: Words>([top, middle, bottom]: DigitPlaces<W>) -> DigitPlaces<W> {
    // Each triad's three bits now stand for that triad in the three bands.
    let triads =
        occupied_triads(top).down(2) | occupied_triads(middle).down(1) | occupied_triads(bottom);
    let next = select(every_row(0o077), triads.down(3), triads.up(6));
    let previous = select(every_row(0o007), triads.down(6), triads.up(3));
    let kept = on_a_permutation(triads, next, previous);

    let mut places = [top, middle, bottom];
    for (band, word) in (0..).zip(&mut places) {
        let marks = kept & W::splat(every_row(0o111) << band);
        *word = *word & marks.up(3 - band).minus(marks.down(band));
    }
    places
}

/// Strikes the column triads that no way of filling their stack uses. Also returns the column
/// triads that are left: one row a band, one bit a column.
#[inline(always)]
pub(super) fn lock_columns<W: Words>([top, middle, bottom]: DigitPlaces<W>) -> (DigitPlaces<W>, W) {
    let first = top | top.down(ROW) | top.down(2 * ROW);
    let second = middle.up(ROW) | middle | middle.down(ROW);
    let third = bottom.up(2 * ROW) | bottom.up(ROW) | bottom;
    let triads = select(0o777, first, select(0o777 << ROW, second, third));
    let next = select(every_row(0o333), triads.down(1), triads.up(2));
    let previous = select(every_row(0o111), triads.down(2), triads.up(1));
    let kept = on_a_permutation(triads, next, previous);

    let first = kept & W::splat(0o777);
    let second = kept & W::splat(0o777 << ROW);
    let third = kept & W::splat(0o777 << (2 * ROW));
    let places = [
        top & (first | first.up(ROW) | first.up(2 * ROW)),
        middle & (second.down(ROW) | second | second.up(ROW)),
        bottom & (third.down(2 * ROW) | third.down(ROW) | third),
    ];
    (places, kept)
}

/// Where the digit is a cell's last candidate, strikes its other places in that row. The two
/// locks then clear the box and the column.
#[inline(always)]
pub(super) fn place_naked_singles<W: Words>(word: W, open: W) -> W {
    word & !(open & occupied_rows(word & !open))
}

/// Every cell of each row in which the digit still has several places.
#[inline(always)]
pub(super) fn undecided_rows<W: Words>(word: W) -> W {
    occupied_rows(word & word.minus(W::splat(every_row(1))))
}

/// Whether any row has more than one of these cells.
#[inline(always)]
pub(super) fn repeats_in_a_row(cells: u32) -> bool {
    cells & (cells | GUARDS).wrapping_sub(every_row(1)) != 0
}
