//! Which band and stack to make the cross of.

use std::array::from_fn;

use super::super::layout::{Layout, Orientation, relaxed};
use super::fillings::BoxFillings;
use crate::board::Puzzle;
use crate::fillings::partition::{ORDERS, Partition};

/// The fillings of an empty box: 9!.
const ALL_FILLINGS: f64 = 362_880.0;
/// An empty box has 216 fillings for each partition, and 8 at most beside a neighbour.
const FILLINGS_A_BOUND: f64 = 27.0;

/// How many times more trials a box's marks cause, if it lies outside the cross.
#[derive(Clone, Copy)]
struct Loss {
    /// In the middle stack, whose column partitions are drawn among those that fit.
    in_middle: f64,
    /// In the last stack, whose marks are only tested.
    in_last: f64,
}

impl Loss {
    fn of(fillings: &BoxFillings) -> Loss {
        let fitting: u32 = Partition::all().map(|columns| fillings.count(columns)).sum();
        let bounds: u32 = Partition::all().map(|columns| fillings.most_beside(columns)).sum();
        let fitting = f64::from(fitting.max(1));
        Loss {
            in_middle: FILLINGS_A_BOUND * f64::from(bounds) / fitting,
            in_last: ALL_FILLINGS / fitting,
        }
    }
}

/// The way to turn the puzzle that leaves the loosest boxes outside the cross.
pub fn best_orientation(puzzle: &Puzzle) -> Orientation {
    let puzzle = relaxed(puzzle);
    let mut weighed = Vec::new();
    for transposed in [false, true] {
        let upright = Orientation { transposed, bands: ORDERS[0], stacks: ORDERS[0] };
        let layout = Layout::new(&puzzle, upright);
        let loss_of = |band, stack| Loss::of(&BoxFillings::new(layout.columns_of(band, stack)));
        let losses: [[Loss; 3]; 3] = from_fn(|band| from_fn(|stack| loss_of(band, stack)));
        for bands in ORDERS {
            for stacks @ [_, middle, last] in ORDERS {
                let in_band =
                    |&band: &usize| losses[band][middle].in_middle * losses[band][last].in_last;
                let loss: f64 = bands[1..].iter().map(in_band).product();
                weighed.push((loss, Orientation { transposed, bands, stacks }));
            }
        }
    }
    let best = weighed.into_iter().min_by(|a, b| a.0.total_cmp(&b.0));
    best.expect("there are 72 ways").1
}
