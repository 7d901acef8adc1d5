//! Cutting a puzzle into pieces: smaller puzzles whose solutions, joined in order, are its own.

use crate::board::{Cell, Digit, Grid};
use crate::solver::Node;
use crate::vector::Cpu;

/// Where in the order a listing begins.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Start {
    First,
    At(Grid),
    After(Grid),
}

/// The pieces that hold the solutions from `start` on, the earliest last.
///
/// A grid sorts after another if it follows it up to some cell and has a greater digit there.
/// Each cell gives one piece.
pub(super) fn from(mut node: Node, start: Start) -> Vec<Node> {
    let (Start::At(grid) | Start::After(grid)) = start else { return vec![node] };
    let mut pieces = Vec::new();
    for cell in Cell::all() {
        let (digits, digit) = (node.digits(cell), grid.digit(cell));
        if digits.iter().any(|other| other > digit) {
            pieces
                .push_mut(node)
                .restrict(cell, Digit::all().filter(|&other| other > digit).collect());
        }
        if !digits.contains(digit) {
            return pieces;
        }
        node.restrict(cell, digit.into());
    }
    pieces.extend(matches!(start, Start::At(_)).then_some(node));
    pieces
}

/// The first branch: a piece for each digit of the first open cell, in order and propagated.
/// Nothing if no cell is open.
pub(super) fn first_branch(node: &Node) -> Option<Vec<Node>> {
    let cell = node.first_open()?;
    let piece = |digit: Digit| {
        let mut piece = *node;
        piece.restrict(cell, digit.into());
        piece.propagate(Cpu::best()).then_some(piece)
    };
    Some(node.digits(cell).iter().filter_map(piece).collect())
}

/// About `wanted` pieces, in order. After the first branch, the piece that looks largest is
/// split again and again.
pub(super) fn into_pieces(mut node: Node, wanted: usize) -> Vec<Node> {
    let mut pieces =
        Vec::from_iter(node.propagate(Cpu::best()).then_some((node.candidates(), node)));
    // Splitting a piece may leave fewer, so the number of splits is bounded too.
    for _ in 0..2 * wanted {
        let largest = (0..pieces.len()).max_by_key(|&index| pieces[index].0);
        let Some(index) = largest.filter(|_| pieces.len() < wanted) else { break };
        let Some(parts) = first_branch(&pieces[index].1) else { break };
        pieces.splice(index..=index, parts.into_iter().map(|part| (part.candidates(), part)));
    }
    pieces.into_iter().map(|(_, piece)| piece).collect()
}
