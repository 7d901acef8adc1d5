//! The form row by row, for a puzzle in which no line repeats a digit.
//!
//! Digits are labelled in order of first appearance. With no repeats, the new digits of two rows
//! that agree so far would get the same labels, so rows can be compared before they are labelled.

use std::hint::select_unpredictable;
use std::{mem, slice};

use super::draft::{Draft, PackedRow};
use super::full_grid;
use super::lines::{Lines, members};
use super::ties::{Ties, columns_in, new_digits};
use crate::symmetry::permutation::Permutation;
use crate::vector::InstructionSet;

/// Every way to reach the least first rows.
pub(super) struct FormSearch {
    /// They all show the same rows, and each stands for all the orders of its tied columns, and of
    /// the blank rows in each band.
    pub drafts: Vec<Draft>,
    ties: Ties,
    orders_of_blank_rows: u32,
    labels_used: u8,
}

/// Few puzzles ever have more drafts than this.
const ROOM: usize = 16;

impl FormSearch {
    /// Finds all nine rows.
    #[inline(always)]
    pub fn run<I: InstructionSet>(lines: &Lines) -> FormSearch {
        let mut drafts = Vec::with_capacity(ROOM);
        let (mut search, rows_done) = if lines.is_grid() {
            full_grid::first_two_rows(lines, &mut drafts);
            (FormSearch { drafts, ties: Ties::NONE, orders_of_blank_rows: 1, labels_used: 9 }, 2)
        } else {
            let emptiest = lines.emptiest();
            for transposed in [false, true] {
                let mut draft = Draft::new(transposed, Permutation::IDENTITY);
                draft.choices &= emptiest;
                drafts.push(draft);
            }
            (FormSearch { drafts, ties: Ties::ALL, orders_of_blank_rows: 1, labels_used: 0 }, 0)
        };
        let mut parents = Vec::with_capacity(ROOM);
        for row in rows_done..9 {
            let least = search.narrow_choices::<I>(lines);
            if least == 0 {
                search.choose_one_blank_a_band(row);
            }
            mem::swap(&mut parents, &mut search.drafts);
            search.add_row::<I>(lines, row, least, &parents);
        }
        search
    }

    /// How many moves of the cells give the rows that the drafts show.
    pub fn moves(&self) -> u32 {
        self.drafts.len() as u32 * self.ties.orders() * self.orders_of_blank_rows
    }

    /// The blank lines of a band are interchangeable, so only the first is tried as row `row`.
    #[inline(always)]
    fn choose_one_blank_a_band(&mut self, row: usize) {
        for draft in &mut self.drafts {
            let later_in_a_band = draft.choices << 1 & 0o666_666 | draft.choices << 2 & 0o444_444;
            draft.choices &= !later_in_a_band;
        }
        // Blank rows lead their band, so this one can stand in any place up to its own.
        self.orders_of_blank_rows *= row as u32 % 3 + 1;
    }

    /// Leaves each draft the choices that give its least next row, and gives the least of those rows.
    #[inline(always)]
    fn narrow_choices<I: InstructionSet>(&mut self, lines: &Lines) -> PackedRow {
        let mut least_of_all = PackedRow::MAX;
        for draft in &mut self.drafts {
            let mut least = PackedRow::MAX;
            let mut best = 0;
            for line in members(draft.choices) {
                let row = self.ties.least_row::<I>(draft, &lines.0[line]);
                best = select_unpredictable(row < least, 0, best);
                best |= u32::from(row <= least) << line;
                least = least.min(row);
            }
            draft.choices = best;
            draft.next_row = least;
            least_of_all = least_of_all.min(least);
        }
        least_of_all
    }

    /// Replaces the drafts by all the ways in which `parents` can show `shown` as row `row`.
    #[inline(always)]
    fn add_row<I: InstructionSet>(
        &mut self,
        lines: &Lines,
        row: usize,
        shown: PackedRow,
        parents: &[Draft],
    ) {
        self.drafts.clear();
        for parent in parents {
            for line in members(select_unpredictable(parent.next_row == shown, parent.choices, 0)) {
                // Changing the copy in place is quicker than pushing a changed one.
                let last = self.drafts.len();
                self.drafts.extend_from_slice(slice::from_ref(parent));
                let draft = &mut self.drafts[last];
                if !self.ties.is_empty() {
                    draft.columns = self.ties.least_order::<I>(parent, &lines.0[line]);
                }
                draft.push(row, line);
            }
        }
        if !self.ties.is_empty() {
            self.ties.branch(shown, &mut self.drafts);
            self.ties.refine(shown);
        }
        for column in columns_in(new_digits(shown)) {
            self.labels_used += 1;
            for draft in &mut self.drafts {
                let digit = draft.digit(&lines.0[draft.line(row)], column);
                draft.relabel(digit, self.labels_used);
            }
        }
    }
}
