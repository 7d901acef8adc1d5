//! An unbiased guess at the size of a search, from one random descent of its tree.
//!
//! A population of boards descends together, as in Rubinstein's stochastic enumeration. At each
//! level some of their children are kept, with better odds if more candidates are left, and each
//! one's weight rises to stand for those that were dropped.

use rand::{Rng, RngExt};

use super::plan::Strategy;
use crate::board::{Cell, Digit};
use crate::constraints::{Marks, Network};

/// What one descent makes of a search tree.
#[derive(Default)]
pub struct Descent {
    pub nodes: f64,
    /// The nodes at which a rule could still be broken.
    pub nodes_at_risk: f64,
    pub leaves: f64,
    /// Some of the leaves.
    pub samples: Vec<Marks>,
}

/// A board of the next level, as its parent and the digit written. Most are dropped, so they are
/// not stored whole.
struct Child {
    parent: usize,
    cell: Cell,
    digit: Digit,
    weight: f64,
    /// Its weight, times a guess at its number of solutions.
    importance: f64,
}

/// Descends until `strategy` has no cell left to fill, with at most `population` boards a level.
pub fn descend(
    network: &Network,
    root: Marks,
    strategy: Strategy,
    population: usize,
    rng: &mut impl Rng,
) -> Descent {
    let mut size = Descent::default();
    let mut level = vec![(root, 1.0)];
    while !level.is_empty() {
        let mut children = Vec::new();
        for (parent, &(marks, weight)) in level.iter().enumerate() {
            let Some(cell) = marks.tightest(strategy.to_fill(network, &marks)) else {
                size.leaves += weight;
                size.samples.extend((size.samples.len() < population).then_some(marks));
                continue;
            };
            let nodes = weight * marks.digits(cell).len() as f64;
            size.nodes += nodes;
            size.nodes_at_risk += if network.at_risk(&marks).is_empty() { 0.0 } else { nodes };
            for digit in marks.digits(cell) {
                if let Some(child) = network.with_digit(&marks, cell, digit) {
                    let importance = weight * likely_size(&child);
                    children.push(Child { parent, cell, digit, weight, importance });
                }
            }
        }
        let board = |Child { parent, cell, digit, weight, .. }| {
            Some((network.with_digit(&level[parent].0, cell, digit)?, weight))
        };
        level = thinned(children, population, rng).into_iter().filter_map(board).collect();
    }
    size
}

/// The ways to fill the cells, to the power 1/8. Of the powers tried, this spreads the estimates
/// least. Square roots, unlike `powf`, are the same on every machine.
fn likely_size(marks: &Marks) -> f64 {
    let ways: f64 = Cell::all().map(|cell| marks.digits(cell).len() as f64).product();
    ways.sqrt().sqrt().sqrt()
}

/// Systematic sampling: lays the children end to end, each as long as its importance, and keeps
/// those that lie under `population` evenly spaced points.
fn thinned(mut children: Vec<Child>, population: usize, rng: &mut impl Rng) -> Vec<Child> {
    if children.len() > population {
        let spacing =
            children.iter().map(|child| child.importance).sum::<f64>() / population as f64;
        let mut end: f64 = rng.random();
        children.retain_mut(|child| {
            let (start, length) = (end, child.importance / spacing);
            end += length;
            child.weight /= length.min(1.0);
            end.floor() > start.floor()
        });
    }
    children
}
