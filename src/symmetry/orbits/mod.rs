//! Solutions up to symmetry, by Burnside's lemma: the number of orbits is the average, over the
//! group, of the solutions that a member fixes.
//!
//! Relabelling the digits that have no given fixes no solution and just divides every count. What is
//! left is the group of moves of the cells, and conjugate moves fix equally many.
//!
//! - `moves`: the group and its conjugacy classes.
//! - `pieces`: the solutions that a move fixes, as an exact-cover problem.
//! - `cover`: counting the covers.

mod cover;
mod moves;
mod pieces;

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use num_bigint::BigUint;
use rayon::prelude::*;

use super::canon;
use super::value::Symmetry;
use crate::board::Puzzle;
use crate::count;
use crate::progress::{Cancelled, Progress, Watcher};

/// A puzzle's solutions up to symmetry, from [`Puzzle::count_up_to_symmetry`].
#[derive(Clone, PartialEq, Eq, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Orbits {
    /// How many solutions are essentially different.
    #[cfg_attr(feature = "serde", serde(with = "crate::board::as_text"))]
    pub count: BigUint,
    /// How many solutions there are in all.
    #[cfg_attr(feature = "serde", serde(with = "crate::board::as_text"))]
    pub solutions: BigUint,
    /// How many moves of the cells keep the puzzle, up to relabelling.
    pub automorphisms: u32,
    /// How many relabellings keep it: those of the digits that have no given.
    pub relabellings: u32,
    /// The conjugacy classes of those moves that fix a solution, the identity's first.
    pub classes: Vec<SymmetryClass>,
}

impl Orbits {
    /// How many symmetries keep the puzzle: the order of its group.
    pub fn symmetries(&self) -> u64 {
        u64::from(self.automorphisms) * u64::from(self.relabellings)
    }
}

/// A conjugacy class of the moves that keep a puzzle.
#[derive(Clone, PartialEq, Eq, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct SymmetryClass {
    /// One of its moves, with a relabelling under which that keeps the puzzle.
    pub symmetry: Symmetry,
    /// How many moves it has.
    pub size: u32,
    /// How many solutions each move fixes, up to the relabellings that keep the puzzle.
    #[cfg_attr(feature = "serde", serde(with = "crate::board::as_text"))]
    pub fixed: BigUint,
}

/// The solutions of a puzzle of givens, up to the symmetries that keep it.
pub(crate) fn orbits(puzzle: &Puzzle, watcher: Watcher<'_>) -> Result<Orbits, Cancelled> {
    let automorphisms = canon::canonical(puzzle).automorphisms;
    let relabellings: u32 = (1..=9 - puzzle.given_digits().len() as u32).product();
    let is_symmetric = automorphisms > 1;
    // With symmetry, the plain count is the smallest part of the work.
    let at_the_start = |_| (watcher.0)(Progress { done: 0.0, total: Some(1.0) });
    let solutions =
        count::total(puzzle, if is_symmetric { Watcher(&at_the_start) } else { watcher })?;
    let mut classes = Vec::new();
    if solutions > 0 {
        let fixed = (solutions / u128::from(relabellings)).into();
        classes.push(SymmetryClass { symmetry: Symmetry::IDENTITY, size: 1, fixed });
        if is_symmetric {
            classes.extend(other_classes(puzzle, watcher)?);
        }
    }
    let fixed: BigUint = classes.iter().map(|class| &class.fixed * class.size).sum();
    let count = fixed / automorphisms;
    Ok(Orbits { count, solutions: solutions.into(), automorphisms, relabellings, classes })
}

/// The classes, other than the identity's, that fix a solution.
fn other_classes(puzzle: &Puzzle, watcher: Watcher<'_>) -> Result<Vec<SymmetryClass>, Cancelled> {
    let keep_going = || watcher.report(0.0, Some(1.0));
    let moves = &moves::classes(puzzle, keep_going)?[1..];
    let templates = pieces::templates(puzzle);
    let covers: Vec<_> = (moves.par_iter())
        .map(|&(symmetry, _)| keep_going().map(|()| pieces::cover(symmetry, &templates)))
        .collect::<Result<_, _>>()?;
    let total = covers.iter().map(|cover| cover.work()).sum::<u64>().max(1);
    let done = AtomicU64::new(0);
    let advance = |work| {
        let done = done.fetch_add(work, Relaxed) + work;
        watcher.report(done as f64 / total as f64, Some(1.0))
    };
    let fixed: Vec<u64> =
        covers.par_iter().map(|cover| cover.count(advance)).collect::<Result<_, _>>()?;
    let classes = moves.iter().zip(fixed).filter(|&(_, fixed)| fixed > 0);
    let class = |(&(symmetry, size), fixed): (_, u64)| SymmetryClass {
        symmetry: relabelled_to_keep(puzzle, symmetry),
        size,
        fixed: fixed.into(),
    };
    Ok(classes.map(class).collect())
}

/// Adds to a move of the cells the relabelling under which it keeps `puzzle`.
fn relabelled_to_keep(puzzle: &Puzzle, mut symmetry: Symmetry) -> Symmetry {
    for (cell, digit) in puzzle.givens() {
        let image = puzzle.given(symmetry.apply_to_cell(cell)).expect("givens move to givens");
        symmetry.digits.0[digit.index()] = image.index() as u8;
    }
    symmetry
}
