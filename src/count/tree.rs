//! The search tree that branches on a cell with the fewest candidates.

use std::collections::VecDeque;

use rand::Rng;
use rand::seq::SliceRandom;

use super::random::stream;
use crate::board::{Cell, Puzzle};
use crate::solver;

/// How many nodes of each level a descent keeps.
const POPULATION: usize = 32;
/// The model nanoseconds of one node.
const NODE_COST: f64 = 100.0;

/// The puzzle with each candidate of such a cell placed in turn; `None` if no cell is open.
fn children(puzzle: &Puzzle) -> Option<impl Iterator<Item = Puzzle> + use<>> {
    // A placed cell wraps round to the top.
    let choices = puzzle.cells().map(|marks| (marks.len() as u8).wrapping_sub(2));
    let fewest = choices.into_iter().min().filter(|&fewest| fewest < 8)?;
    let cell = Cell::from_index(choices.iter().position(|&choices| choices == fewest)?);
    let puzzle = *puzzle;
    Some(puzzle.marks(cell).iter().map(move |digit| puzzle.with_given(cell, digit)))
}

/// Puzzles that share out the solutions of this one: at least `wanted`, if it has that many.
pub fn split(puzzle: &Puzzle, wanted: usize) -> Vec<Puzzle> {
    let mut open: VecDeque<_> = solver::propagate(puzzle).into_iter().collect();
    let mut pieces = Vec::new();
    while pieces.len() + open.len() < wanted
        && let Some(node) = open.pop_front()
    {
        match children(&node) {
            Some(children) => open.extend(children.filter_map(|child| solver::propagate(&child))),
            None => pieces.push(node),
        }
    }
    pieces.extend(open);
    pieces
}

/// What one descent makes of the search tree.
pub struct TreeSize {
    pub solutions: f64,
    pub nodes: f64,
}

impl TreeSize {
    /// The model nanoseconds of visiting every solution.
    pub fn cost(&self) -> f64 {
        NODE_COST * self.nodes
    }

    /// The share of a count's work that it takes to reach `limit`.
    pub fn share_for(&self, limit: u128) -> f64 {
        (limit as f64 / self.solutions).min(1.0)
    }
}

/// The tree's size to within a small factor, as a rule. It depends on the puzzle alone.
pub fn rough_size(puzzle: &Puzzle) -> TreeSize {
    descend(puzzle, &mut stream(0, 0))
}

/// An unbiased estimate of the tree's size.
///
/// Knuth's estimator follows one random path and multiplies the numbers of choices along it. Here
/// a population descends together (Rubinstein's stochastic enumeration): at each level a fixed
/// number of all its children is kept at random, and their weight rises to stand for the rest.
/// The living then take the place of dead ends, which lowers the variance.
pub fn descend(puzzle: &Puzzle, rng: &mut impl Rng) -> TreeSize {
    let mut size = TreeSize { solutions: 0.0, nodes: 0.0 };
    let mut population = vec![*puzzle];
    let mut children = Vec::new();
    let mut weight = 1.0;
    while !population.is_empty() {
        size.nodes += weight * population.len() as f64;
        for node in population.drain(..).filter_map(|node| solver::propagate(&node)) {
            match self::children(&node) {
                Some(branches) => children.extend(branches),
                None => size.solutions += weight,
            }
        }
        let all = children.len();
        population.extend_from_slice(children.partial_shuffle(rng, POPULATION).0);
        weight *= all as f64 / population.len().max(1) as f64;
        children.clear();
    }
    size
}
