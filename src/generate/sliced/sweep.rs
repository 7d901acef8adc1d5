//! One pass over the nine digits, each of which sees what the earlier ones have placed.
//!
//! The rules are the solver's. A digit takes one *triad*, the three cells that a box shares with
//! a line, in each line and box of a band or stack. A triad on no such permutation is struck, and
//! the digit is placed where it is then alone in its box, or where its cell is forced.

use super::boards::{Boards, CellCounts};
use crate::vector::Words;

/// One fact about each triad of a band or a stack: by line, then by box.
type Triads<W> = [[W; 3]; 3];

/// One digit's row triads by band, and its column triads by stack.
struct TriadPlaces<W> {
    rows: [Triads<W>; 3],
    columns: [Triads<W>; 3],
}

/// The index of a cell, from its box's band and stack and its row and column within that box.
#[inline(always)]
fn cell_at(band: usize, stack: usize, row: usize, column: usize) -> usize {
    27 * band + 9 * row + 3 * stack + column
}

#[inline(always)]
fn any<W: Words>([first, second, third]: [W; 3]) -> W {
    first | second | third
}

impl<W: Words> Boards<W> {
    /// Sweeps every lane, and returns those in which each digit still fits every house.
    #[inline(always)]
    pub fn sweep(&mut self) -> W {
        let none = W::splat(0);
        let mut places = TriadPlaces { rows: [[[none; 3]; 3]; 3], columns: [[[none; 3]; 3]; 3] };
        let mut fits = !none;
        // A digit's candidates take the place of its placements until the next are known.
        for (cells, &is_barred) in self.placed.iter_mut().zip(&self.is_barred) {
            let houses = Houses::holding(cells, &self.tallies);
            find_candidates(cells, &self.tallies, &houses, is_barred, &mut places);
            for triads in &mut places.rows {
                fits = fits & keep_permutations(triads);
            }
            for triads in &mut places.columns {
                fits = fits & keep_permutations(triads);
            }
            place_singles(cells, &mut self.tallies, &places);
        }
        fits
    }
}

/// The houses that already hold a digit.
struct Houses<W> {
    rows: [[W; 3]; 3],
    columns: [[W; 3]; 3],
    /// By band, then by stack.
    boxes: [[W; 3]; 3],
}

impl<W: Words> Houses<W> {
    /// Also drops the placements in cells that have been emptied since the last sweep.
    #[inline(always)]
    fn holding(cells: &mut [W; 81], tallies: &[CellCounts<W>; 81]) -> Houses<W> {
        let none = [[W::splat(0); 3]; 3];
        let mut houses = Houses { rows: none, columns: none, boxes: none };
        for band in 0..3 {
            let mut rows = [W::splat(0); 3];
            for stack in 0..3 {
                let mut in_box = W::splat(0);
                let mut columns = houses.columns[stack];
                for (row, in_row) in rows.iter_mut().enumerate() {
                    let mut triad = W::splat(0);
                    for (column, in_column) in columns.iter_mut().enumerate() {
                        let cell = cell_at(band, stack, row, column);
                        let placed = cells[cell] & tallies[cell].was_filled;
                        cells[cell] = placed;
                        triad = triad | placed;
                        *in_column = *in_column | placed;
                    }
                    *in_row = *in_row | triad;
                    in_box = in_box | triad;
                }
                houses.columns[stack] = columns;
                houses.boxes[band][stack] = in_box;
            }
            houses.rows[band] = rows;
        }
        houses
    }
}

/// Adds to a digit's placements the empty cells that see none, and notes the triads with any.
#[inline(always)]
fn find_candidates<W: Words>(
    cells: &mut [W; 81],
    tallies: &[CellCounts<W>; 81],
    houses: &Houses<W>,
    is_barred: W,
    places: &mut TriadPlaces<W>,
) {
    for band in 0..3 {
        for stack in 0..3 {
            let mut columns = [W::splat(0); 3];
            for row in 0..3 {
                let seen = houses.rows[band][row] | houses.boxes[band][stack];
                let mut triad = W::splat(0);
                for (column, in_column) in columns.iter_mut().enumerate() {
                    let cell = cell_at(band, stack, row, column);
                    let tally = &tallies[cell];
                    let struck = seen | houses.columns[stack][column] | tally.is_asked & is_barred;
                    let candidate = cells[cell] | tally.is_empty & !struck;
                    cells[cell] = candidate;
                    triad = triad | candidate;
                    *in_column = *in_column | candidate;
                }
                places.rows[band][row][stack] = triad;
            }
            for (column, triad) in columns.into_iter().enumerate() {
                places.columns[stack][column][band] = triad;
            }
        }
    }
}

/// Strikes the triads that lie on no permutation, and returns the lanes that have one.
#[inline(always)]
fn keep_permutations<W: Words>(triads: &mut Triads<W>) -> W {
    let all = *triads;
    for (line, kept) in triads.iter_mut().enumerate() {
        let (one, other) = (all[(line + 1) % 3], all[(line + 2) % 3]);
        for (place, kept) in kept.iter_mut().enumerate() {
            let (next, last) = ((place + 1) % 3, (place + 2) % 3);
            *kept = *kept & (one[next] & other[last] | one[last] & other[next]);
        }
    }
    // A dead lane must keep its placements, which it may backtrack to.
    let has_one = any(triads[0]);
    for kept in triads.as_flattened_mut() {
        *kept = *kept | !has_one;
    }
    has_one
}

/// Turns a digit's candidates back into placements, new ones included, and tallies them.
#[inline(always)]
fn place_singles<W: Words>(
    cells: &mut [W; 81],
    tallies: &mut [CellCounts<W>; 81],
    places: &TriadPlaces<W>,
) {
    for band in 0..3 {
        for stack in 0..3 {
            let mut candidates = [W::splat(0); 9];
            let (mut once, mut twice) = (W::splat(0), W::splat(0));
            for (place, candidate) in candidates.iter_mut().enumerate() {
                let (row, column) = (place / 3, place % 3);
                *candidate = cells[cell_at(band, stack, row, column)]
                    & places.rows[band][row][stack]
                    & places.columns[stack][column][band];
                twice = twice | once & *candidate;
                once = once | *candidate;
            }
            for (place, candidate) in candidates.into_iter().enumerate() {
                let cell = cell_at(band, stack, place / 3, place % 3);
                let tally = &mut tallies[cell];
                let placed = candidate & (!twice | tally.is_forced & tally.once);
                cells[cell] = placed;
                tally.is_empty = tally.is_empty & !placed;
                tally.thrice = tally.thrice | tally.twice & candidate;
                tally.twice = tally.twice | tally.once & candidate;
                tally.once = tally.once | candidate;
            }
        }
    }
}
