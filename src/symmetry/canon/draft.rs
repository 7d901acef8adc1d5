//! The first rows of one equivalent puzzle.

use super::lines::{LineGivens, LineSet, Lines};
use crate::board::{DigitSet, Puzzle};
use crate::symmetry::permutation::Permutation;
use crate::symmetry::value::Symmetry;
use crate::vector::InstructionSet;

/// The label of a digit that has not appeared yet. It will be above all the labels in use.
pub(super) const NEW: u8 = 15;

/// A row's nine labels as hexadecimal digits, first column highest, so that rows compare as numbers.
pub(super) type PackedRow = u64;

/// The choices that lead to the first rows of an equivalent puzzle.
#[derive(Clone, Copy)]
#[repr(C, align(16))]
pub(super) struct Draft {
    /// What each digit has become. A blank stays 0.
    pub labels: [u8; 16],
    /// For each column, the cell of a line that it shows.
    pub columns: [u8; 16],
    /// For each row so far, the line that it shows.
    lines: [u8; 9],
    /// The lines that later rows will show.
    unused: LineSet,
    /// Those of them that can be the next row.
    pub choices: LineSet,
    /// The row that they show, once the search has kept only the best.
    pub next_row: PackedRow,
}

impl Draft {
    /// A draft with no rows yet, which will show the puzzle's rows or else its columns.
    #[inline(always)]
    pub fn new(transposed: bool, columns: Permutation) -> Draft {
        let mut labels = [NEW; 16];
        labels[0] = 0;
        let unused = if transposed { 0o777_000 } else { 0o777 };
        let mut padded = [0; 16];
        padded[..9].copy_from_slice(&columns.0);
        Draft {
            labels,
            columns: padded,
            lines: [0; 9],
            unused,
            choices: unused,
            next_row: PackedRow::MAX,
        }
    }

    /// Makes `line` the next row, which is number `row`.
    #[inline(always)]
    pub fn push(&mut self, row: usize, line: usize) {
        self.lines[row] = line as u8;
        self.unused &= !(1 << line);
        let band = 0b111 << (line / 3 * 3);
        self.choices = if row % 3 == 2 { self.unused } else { self.unused & band };
    }

    /// Gives `digit` a label. It writes all the labels, since a vector that is read just after one of
    /// its bytes was written must wait.
    #[inline(always)]
    pub fn relabel(&mut self, digit: usize, label: u8) {
        for (other, old) in (0..).zip(&mut self.labels) {
            *old = (*old).min(if other == digit as u8 { label } else { NEW });
        }
    }

    /// The line that `row` shows.
    #[inline(always)]
    pub fn line(&self, row: usize) -> usize {
        self.lines[row].into()
    }

    /// The labels that `line` would show as a row.
    #[inline(always)]
    pub fn show<I: InstructionSet>(&self, line: &LineGivens) -> LineGivens {
        I::look_up(self.labels, I::look_up(*line, self.columns))
    }

    /// The digit of `line` that goes in `column`.
    #[inline(always)]
    pub fn digit(&self, line: &LineGivens, column: usize) -> usize {
        usize::from(line[usize::from(self.columns[column] & 15)] & 15)
    }

    /// The puzzle that a finished draft shows.
    #[inline(always)]
    pub fn puzzle<I: InstructionSet>(&self, lines: &Lines) -> Puzzle {
        // Each row's padding is overwritten by the next row.
        let mut labels = [0; 96];
        for row in 0..9 {
            labels[9 * row..][..16].copy_from_slice(&self.show::<I>(&lines.0[self.line(row)]));
        }
        let mut cells = [DigitSet::ALL; 81];
        for (marks, label) in cells.iter_mut().zip(labels) {
            let given = (1u32 << (label & 15) >> 1) as u16;
            *marks = DigitSet::from_bits(if label == 0 { u16::MAX } else { given });
        }
        Puzzle::from_given_sets(cells)
    }

    /// The symmetry that leads to a finished draft. Digits with no given keep their order.
    #[inline(always)]
    pub fn symmetry(&self) -> Symmetry {
        let [mut rows, mut columns, mut digits] = [Permutation::IDENTITY; 3];
        let mut used = self.labels.iter().map(|&label| u8::from(label != NEW)).sum::<u8>() - 1;
        let transposes = self.lines[0] >= 9;
        for place in 0..9 {
            rows.0[self.line(place) - 9 * usize::from(transposes)] = place as u8;
            columns.0[usize::from(self.columns[place])] = place as u8;
            let label = self.labels[place + 1];
            used += u8::from(label == NEW);
            digits.0[place] = label.min(used) - 1;
        }
        Symmetry { transposes, rows, columns, digits }
    }
}
