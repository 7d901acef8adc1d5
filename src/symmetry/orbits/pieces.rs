//! The solutions that one move fixes, as an exact-cover problem.
//!
//! A *template* is the nine cells of one digit in a grid. Up to the labels of the digits that have
//! no given, a solution is a way to cut the board into nine templates. A move fixes it if it takes
//! each of those templates to another. So the templates come in cycles, and the cells of such a
//! cycle, a *piece*, are whole cycles of cells. The pieces must cover each cycle of cells once.

use std::array;

use super::cover::Cover;
use crate::board::{Cell, CellSet, Digit, Puzzle};
use crate::symmetry::permutation::Permutation;
use crate::symmetry::value::Symmetry;

/// The cell that a digit takes in each row.
pub(super) type Template = [u8; 9];

/// Those of the 46,656 templates that hold all the givens of one digit, or none, and no other given.
pub(super) fn templates(puzzle: &Puzzle) -> Vec<Template> {
    let givens = puzzle.given_cells();
    let of_digit = |digit| puzzle.givens().filter(move |given| given.1 == digit);
    let allowed: Vec<CellSet> =
        Digit::all().map(|digit| of_digit(digit).map(|(cell, _)| cell).collect()).collect();
    let all = Permutation::all_where(|before, column| {
        before[before.len() / 3 * 3..].iter().all(|other| other / 3 != column / 3)
    });
    (all.into_iter())
        .map(|columns| array::from_fn(|row| 9 * row as u8 + columns.0[row]))
        .filter(|template: &Template| {
            let cells: CellSet =
                template.iter().map(|&cell| Cell::from_index(cell.into())).collect();
            allowed.contains(&(cells & givens))
        })
        .collect()
}

/// The problem whose covers are the solutions that `symmetry` fixes. It is not the identity.
pub(super) fn cover(symmetry: Symmetry, templates: &[Template]) -> Cover {
    let mut images = [0; 256];
    for cell in Cell::all() {
        images[cell.index()] = symmetry.apply_to_cell(cell).index() as u8;
    }
    let cycles = cell_cycles(&images);
    // Only a swap of two lines has more than 64 cycles. It fixes a box, and so every digit, but
    // moves cells within a line, so it fixes no grid.
    if cycles.len() > 64 {
        return Cover::new(1, &[]);
    }
    let mut cycle_bits = [0u64; 256];
    for (index, cycle) in cycles.iter().enumerate() {
        for &cell in cycle {
            cycle_bits[usize::from(cell)] = 1 << index;
        }
    }
    let cell_bits: [u128; 256] = array::from_fn(|cell| 1 << (cell % 128));
    let cells_of = |template: &Template| template.iter().map(|&c| cell_bits[usize::from(c)]).sum();
    // A cycle of templates is taken once, from its least member.
    let leads_a_cycle = |template: &&Template| {
        let first: u128 = cells_of(template);
        let mut image = **template;
        loop {
            image = image.map(|cell| images[usize::from(cell)]);
            let cells = cells_of(&image);
            if cells <= first || cells & first != 0 {
                return cells == first;
            }
        }
    };
    let piece = |template: &Template| {
        template.iter().fold(0, |piece, &cell| piece | cycle_bits[usize::from(cell)])
    };
    Cover::new(cycles.len(), &Vec::from_iter(templates.iter().filter(leads_a_cycle).map(piece)))
}

/// The cycles into which a move sorts the cells.
fn cell_cycles(images: &[u8; 256]) -> Vec<Vec<u8>> {
    let mut cycles: Vec<Vec<u8>> = Vec::new();
    for first in 0..81 {
        let next = |&cell: &u8| Some(images[usize::from(cell)]).filter(|&image| image != first);
        let cycle: Vec<u8> = std::iter::successors(Some(first), next).collect();
        if cycle.iter().all(|&cell| cell >= first) {
            cycles.push(cycle);
        }
    }
    cycles
}
