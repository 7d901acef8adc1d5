//! An unbiased guess at the size of a search, from one random descent of its tree.
//!
//! A population of boards descends together, as in Rubinstein's stochastic enumeration. At each
//! level some of their children are kept, the roomier ones with better odds, and each one's weight
//! rises to stand for those that were dropped.

use rand::{Rng, RngExt};

use crate::board::{Candidate, Cell, CellSet};
use crate::constraints::{Effort, Marks, Network};

/// What one descent makes of a search tree.
#[derive(Default)]
pub struct Descent {
    pub nodes: f64,
    /// The nodes at which a rule could still be broken.
    pub nodes_at_risk: f64,
    pub leaves: f64,
    /// Some of the leaves, each with the number that it stands for.
    pub samples: Vec<(Marks, f64)>,
}

/// A board of the next level, by the way to it. Most are dropped, so they are not stored whole.
struct Child {
    parent: usize,
    choice: Candidate,
    weight: f64,
    /// Its weight, times a guess at its number of solutions.
    promise: f64,
}

/// Descends until no cell is left `to_fill`, with at most `population` boards at each level.
pub fn descend(
    network: &Network,
    root: Marks,
    to_fill: impl Fn(&Marks) -> CellSet,
    population: usize,
    rng: &mut impl Rng,
) -> Descent {
    let assuming = |mut marks: Marks, choice: Candidate| {
        network
            .assume(&mut marks, choice.cell(), choice.digit().into(), Effort::Thorough)
            .then_some(marks)
    };
    let mut size = Descent::default();
    let mut level = vec![(root, 1.0)];
    while !level.is_empty() {
        let mut children = Vec::new();
        for (parent, &(marks, weight)) in level.iter().enumerate() {
            let Some(cell) = marks.tightest(to_fill(&marks)) else {
                size.leaves += weight;
                size.samples.extend((size.samples.len() < population).then_some((marks, weight)));
                continue;
            };
            let nodes = weight * marks.digits(cell).len() as f64;
            size.nodes += nodes;
            size.nodes_at_risk += if network.at_risk(&marks).is_empty() { 0.0 } else { nodes };
            for choice in marks.digits(cell).iter().map(|digit| Candidate::new(cell, digit)) {
                let child =
                    |marks| Child { parent, choice, weight, promise: weight * room(&marks) };
                children.extend(assuming(marks, choice).map(child));
            }
        }
        let kept = thinned(children, population, rng).into_iter();
        level = kept
            .filter_map(|child| {
                Some((assuming(level[child.parent].0, child.choice)?, child.weight))
            })
            .collect();
    }
    size
}

/// The ways to fill the cells, to the power 1/8. Of the powers tried, this spreads the estimates
/// least. Square roots, unlike `powf`, are the same on every machine.
fn room(marks: &Marks) -> f64 {
    let ways: f64 = Cell::all().map(|cell| marks.digits(cell).len() as f64).product();
    ways.sqrt().sqrt().sqrt()
}

/// Lays the children's promises end to end, and keeps those under `population` evenly spaced pins.
fn thinned(mut children: Vec<Child>, population: usize, rng: &mut impl Rng) -> Vec<Child> {
    if children.len() > population {
        let spacing = children.iter().map(|child| child.promise).sum::<f64>() / population as f64;
        let mut end: f64 = rng.random();
        children.retain_mut(|child| {
            let (start, length) = (end, child.promise / spacing);
            end += length;
            child.weight /= length.min(1.0);
            end.floor() > start.floor()
        });
    }
    children
}
