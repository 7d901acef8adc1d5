//! Cutting a puzzle into pieces: smaller puzzles whose solutions, joined in order, are its own.

use super::tables::Tabling;
use crate::board::{Cell, Digit, DigitSet, Grid, Puzzle};
use crate::solver::Node;
use crate::vector::Cpu;

/// Where in the order a listing begins.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Start {
    First,
    At(Grid),
    After(Grid),
}

/// A puzzle with its first cells chosen, and perhaps some digits struck from the next.
#[derive(Clone)]
pub(super) struct Piece {
    pub node: Node,
    /// The tables of a larger piece serve this one too.
    pub tabling: Tabling,
}

pub(super) fn digits_above(digit: Digit) -> DigitSet {
    DigitSet::from_bits(!1 << digit.index())
}

impl Piece {
    pub fn whole(puzzle: &Puzzle) -> Piece {
        Piece { node: Node::new(puzzle), tabling: Tabling::Untried }
    }

    /// The pieces that hold the solutions from `start` on, the earliest last.
    ///
    /// A grid sorts after another if it follows it up to some cell and has a greater digit there.
    /// Each cell gives one piece.
    pub fn starting(mut self, start: Start) -> Vec<Piece> {
        let (Start::At(grid) | Start::After(grid)) = start else { return vec![self] };
        let mut pieces = Vec::new();
        for cell in Cell::all() {
            let (digits, digit) = (self.node.digits(cell), grid.digit(cell));
            if !(digits & digits_above(digit)).is_empty() {
                pieces.push(self.restricted(cell, digits_above(digit)));
            }
            if !digits.contains(digit) {
                return pieces;
            }
            self.node.restrict(cell, digit.into());
        }
        pieces.extend(matches!(start, Start::At(_)).then_some(self));
        pieces
    }

    /// The first branch: a piece for each digit of the first open cell, in order and propagated.
    /// Nothing if no cell is open.
    pub fn first_branch(&self) -> Option<Vec<Piece>> {
        let cell = self.node.first_open()?;
        let digits = self.node.digits(cell).iter();
        Some(digits.filter_map(|digit| self.restricted(cell, digit.into()).propagated()).collect())
    }

    /// About `wanted` pieces, in order. After the first branch, the piece that looks largest is
    /// split again and again.
    pub fn into_parts(self, wanted: usize) -> Vec<Piece> {
        let sized = |piece: Piece| (piece.node.candidates(), piece);
        let mut pieces = Vec::from_iter(self.propagated().map(sized));
        // Splitting a piece may leave fewer, so the number of splits is bounded too.
        for _ in 0..2 * wanted {
            let largest = (0..pieces.len()).max_by_key(|&index| pieces[index].0);
            let Some(index) = largest.filter(|_| pieces.len() < wanted) else { break };
            let Some(parts) = pieces[index].1.first_branch() else { break };
            pieces.splice(index..=index, parts.into_iter().map(sized));
        }
        pieces.into_iter().map(|(_, piece)| piece).collect()
    }

    /// Nothing if propagation meets a contradiction.
    pub fn propagated(mut self) -> Option<Piece> {
        self.node.propagate(Cpu::best()).then_some(self)
    }

    fn restricted(&self, cell: Cell, digits: DigitSet) -> Piece {
        let mut piece = self.clone();
        piece.node.restrict(cell, digits);
        piece
    }
}
