//! Merging the pieces of a blank board that are mirror images, under rules that have no direction.

use std::collections::BTreeMap;

use super::pieces::{Cutter, Piece};
use crate::board::{Cell, Puzzle};
use crate::variant::{RuleKind, Rules};

/// Cutting stops at so many pieces. By then hardly any is its own mirror image.
const ENOUGH: usize = 1000;

/// Whether turning or mirroring a solution gives another, and so does taking each digit from 10.
pub fn has_mirrors(puzzle: &Puzzle, rules: &Rules) -> bool {
    use RuleKind::*;
    let kinds = [AntiKnight, AntiKing, NonConsecutive, Diagonals, DisjointGroups, Windoku, NoBoxes];
    *puzzle == Puzzle::BLANK && rules.iter().all(|rule| kinds.contains(&rule.kind()))
}

/// Pieces of the blank board, each of which also stands for its images.
///
/// The board is filled outwards, a cell and its images at a time, so that an image of a piece is
/// another piece.
pub fn merged_pieces(cutter: &Cutter<'_>) -> Vec<Piece> {
    let mut pieces = vec![Piece::whole(&Puzzle::BLANK)];
    for (row, column) in [(4, 4), (3, 4), (3, 3), (2, 4), (2, 2)] {
        if pieces.len() >= ENOUGH {
            break;
        }
        let mut cells = images(Cell::from_index(9 * row + column)).to_vec();
        cells.sort_unstable();
        cells.dedup();
        for cell in cells {
            let cut = |piece: &Piece| {
                Some(cutter.cut(piece, &cutter.network.start(&piece.puzzle)?, cell))
            };
            pieces = pieces.iter().filter_map(cut).flatten().collect();
        }
        let mut merged = BTreeMap::new();
        for piece in pieces {
            let form = least_image(&piece.puzzle, cutter.network.ignores_values);
            let add = |same: &mut Piece| same.weight += piece.weight;
            merged.entry(form).and_modify(add).or_insert(piece);
        }
        pieces = merged.into_values().collect();
    }
    pieces
}

/// Where the eight turns and reflections of the board take a cell.
fn images(cell: Cell) -> [Cell; 8] {
    std::array::from_fn(|image| {
        let flip = |place: usize, bit: usize| if image & bit != 0 { 8 - place } else { place };
        let (row, column) = (flip(cell.row(), 1), flip(cell.column(), 2));
        Cell::from_index(if image & 4 != 0 { 9 * column + row } else { 9 * row + column })
    })
}

/// The same for all the images of some givens, and different for any other givens.
fn least_image(puzzle: &Puzzle, may_relabel: bool) -> [u8; 81] {
    let mut boards = [[0; 81]; 8];
    for (cell, digit) in puzzle.givens() {
        for (board, image) in boards.iter_mut().zip(images(cell)) {
            board[image.index()] = digit.get();
        }
    }
    let least = |board: [u8; 81]| match may_relabel {
        true => in_order_of_appearance(board),
        false => board.min(board.map(|digit| (10 - digit) % 10)),
    };
    boards.map(least).into_iter().min().expect("there are eight images")
}

fn in_order_of_appearance(board: [u8; 81]) -> [u8; 81] {
    let (mut labels, mut last) = ([0; 10], 0);
    board.map(|digit| {
        if digit != 0 && labels[usize::from(digit)] == 0 {
            last += 1;
            labels[usize::from(digit)] = last;
        }
        labels[usize::from(digit)]
    })
}
