//! Striking the candidates that no filling of their band, or of their stack, has.
//!
//! This settles counting arguments, such as where a box's odd digits must go, on which a search
//! through the digits spends a long time.

use std::array::from_fn;

use super::super::layout::Layout;
use super::super::plan::Chute;
use super::fillings::BoxFillings;
use crate::board::{DigitSet, Puzzle};
use crate::fillings::partition::{Partition, triples};

/// Pencil marks with the same solutions, each of which is in a filling of its band and in a
/// filling of its stack.
pub fn narrowed(puzzle: &Puzzle) -> Puzzle {
    let mut marks = *puzzle.cells();
    let chutes = [false, true].map(Chute::side_by_side).concat();
    // How many chutes in a row are known to have nothing to strike.
    let mut settled = 0;
    for chute in chutes.iter().cycle() {
        let before = marks;
        let orientation = chute.on_top();
        let band = used_in_top_band(&Layout::new(&Puzzle::from_marks(marks), orientation));
        for (row, cells) in band.into_iter().enumerate() {
            for (column, used) in cells.into_iter().enumerate() {
                marks[orientation.cell(row, column).index()] = DigitSet::from_bits(used);
            }
        }
        settled = if marks == before { settled + 1 } else { 1 };
        if settled == chutes.len() {
            break;
        }
    }
    Puzzle::from_marks(marks)
}

/// The candidates of the top band that some filling of it has, by row and column.
fn used_in_top_band(layout: &Layout) -> [[u16; 9]; 3] {
    let boxes: [_; 3] = from_fn(|stack| BoxFillings::new(layout.rows_of(0, stack)));
    let fits: [Vec<bool>; 3] =
        from_fn(|stack| Partition::all().map(|rows| boxes[stack].count(rows) > 0).collect());
    let mut is_used = [[false; Partition::COUNT]; 3];
    for first in Partition::all().filter(|first| fits[0][first.index()]) {
        for [second, third] in first.partners() {
            if fits[1][second.index()] & fits[2][third.index()] {
                is_used[0][first.index()] = true;
                is_used[1][second.index()] = true;
                is_used[2][third.index()] = true;
            }
        }
    }

    let mut band = [[0; 9]; 3];
    for stack in 0..3 {
        let mut is_in_row = [[false; 512]; 3];
        for rows in Partition::all().filter(|rows| is_used[stack][rows.index()]) {
            for (row, triple) in rows.triples().into_iter().enumerate() {
                is_in_row[row][usize::from(triple)] = true;
            }
        }
        for row in 0..3 {
            for &triple in triples().iter().filter(|&&triple| is_in_row[row][usize::from(triple)]) {
                let reach = boxes[stack].reach(row, triple);
                for place in 0..3 {
                    band[row][stack * 3 + place] |= reach.at(place);
                }
            }
        }
    }
    band
}
