//! The sliced search on every processor path, held against the solver alone.

use super::layout::ClueLayout;
use super::removal::{Removal, finish_by_solver};
use super::{random, sliced};
use crate::board::{CellSet, Puzzle};
use crate::vector::Cpu;
use crate::{Symmetry, oracle};

/// Arto Inkala's puzzle, whose questions outlast the lanes' patience.
const HARD: &str =
    "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..";

/// Mostly full grids; also hard puzzles with a spare clue, drafts with several solutions, and
/// pencil marks.
fn puzzle(number: u64) -> Puzzle {
    match number % 16 {
        0 => {
            let hard = Symmetry::random(0, number).apply(&HARD.parse().unwrap());
            let blank = (CellSet::ALL - hard.given_cells()).iter().next().unwrap();
            hard.with_given(blank, hard.solve().solution().unwrap().digit(blank))
        }
        1 => oracle::random_givens(number, 30),
        2 => oracle::random_marks(number, 0.2),
        _ => oracle::random_grid(&mut oracle::rng(number)),
    }
}

#[test]
fn every_path_leaves_the_clues_that_the_solver_does() {
    // More than the widest vector has lanes, so that lanes are used again.
    let puzzles = Vec::from_iter((0..700).map(puzzle));
    let removals = Vec::from_iter(puzzles.iter().zip(0..).map(|(puzzle, number)| {
        let layout = ClueLayout::ALL[number as usize % ClueLayout::ALL.len()];
        let clues = puzzle.given_cells();
        Removal::new(puzzle, *puzzle.solve().solution().unwrap(), clues, layout)
            .trying(layout.leaders(clues), &mut random::for_try(0, number))
            .down_to([0, 0, 0, 30, 80][number as usize % 5])
    }));
    let mut finished = removals.clone();
    finish_by_solver(finished.iter_mut().collect());
    let expected = Vec::from_iter(finished.iter().map(|removal| removal.clues));
    for cpu in Cpu::available() {
        cpu.choose();
        assert_eq!(sliced::finish(removals.iter().cloned()), expected, "{}", cpu.name());
    }
}
