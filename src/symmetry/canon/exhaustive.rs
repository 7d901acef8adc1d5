//! The form of any givens at all: for each order of the columns, the best order of the rows.

use std::collections::BTreeMap;

use super::draft::{Draft, NEW, PackedRow};
use super::lines::{LineGivens, Lines, members};
use crate::symmetry::permutation::LINE_ORDERS;

/// A draft that shows the least puzzle, and the number of moves that give that puzzle.
pub(super) fn least(lines: &Lines) -> (Draft, u32) {
    // Orders that give one puzzle, up to its labels, are searched once. Otherwise a board of 81
    // ones would visit every move.
    let mut starts = BTreeMap::new();
    for transposed in [false, true] {
        for &columns in LINE_ORDERS.iter() {
            let start = Draft::new(transposed, columns);
            let mut labelled = start;
            let rows = members(start.choices).map(|line| show(&mut labelled, &lines.0[line]));
            starts.entry(rows.collect::<Vec<_>>()).or_insert((start, 0)).1 += 1;
        }
    }
    let first = Draft::new(false, LINE_ORDERS[0]);
    let mut best = Best { rows: [PackedRow::MAX; 9], draft: first, moves: 0 };
    for (start, orders) in starts.into_values() {
        best.search(lines, &start, 0, orders);
    }
    (best.draft, best.moves)
}

/// Labels the new digits of `line`, and gives the row that it shows.
fn show(draft: &mut Draft, line: &LineGivens) -> PackedRow {
    let mut row = 0;
    for column in 0..9 {
        let digit = draft.digit(line, column);
        if draft.labels[digit] == NEW {
            draft.labels[digit] = draft.labels.iter().map(|&label| u8::from(label != NEW)).sum();
        }
        row = row << 4 | PackedRow::from(draft.labels[digit]);
    }
    row
}

/// The least puzzle so far.
struct Best {
    rows: [PackedRow; 9],
    draft: Draft,
    moves: u32,
}

impl Best {
    /// Tries every way to go on from row `row` of `draft`, which stands for `orders` drafts.
    fn search(&mut self, lines: &Lines, draft: &Draft, row: usize, orders: u32) {
        if row == 9 {
            self.draft = *draft;
            self.moves += orders;
            return;
        }
        for line in members(draft.choices) {
            let mut next = *draft;
            let shown = show(&mut next, &lines.0[line]);
            if shown < self.rows[row] {
                self.rows[row..].fill(PackedRow::MAX);
                self.rows[row] = shown;
                self.moves = 0;
            }
            if shown == self.rows[row] {
                next.push(row, line);
                self.search(lines, &next, row + 1, orders);
            }
        }
    }
}
