//! The ways that three boxes in a line agree.

use std::array::from_fn;

use super::fits::Fits;
use super::partition::Partition;

/// The most options that are worth listing.
const MOST_OPTIONS: usize = 20_000;

/// The options of a band's rows or a stack's columns: a partition for each of its three boxes, such
/// that every line gets every digit.
pub struct Options {
    /// The partitions that some option gives each box, in ascending order.
    pub partitions: [Vec<Partition>; 3],
    /// Each option's places in those lists, in ascending order.
    pub options: Vec<[u16; 3]>,
}

impl Options {
    /// The options that fit the three boxes; nothing if they are too many.
    pub fn among(boxes: [&Fits; 3]) -> Option<Options> {
        let [firsts, seconds, thirds] = boxes.map(Fits::allowed);
        let mut options = Vec::new();
        for first in Partition::all().filter(|first| firsts[first.index()]) {
            let fit =
                |[second, third]: &&[Partition; 2]| seconds[second.index()] & thirds[third.index()];
            options.extend(first.partners().iter().filter(fit).map(|&[b, c]| [first, b, c]));
            if options.len() > MOST_OPTIONS {
                return None;
            }
        }
        options.sort_unstable();
        let partitions: [Vec<Partition>; 3] = from_fn(|index| {
            let mut is_used = [false; Partition::COUNT];
            options.iter().for_each(|option| is_used[option[index].index()] = true);
            Partition::all().filter(|partition| is_used[partition.index()]).collect()
        });
        let places = partitions.each_ref().map(|partitions| places_among(partitions));
        let placed = |option: [Partition; 3]| from_fn(|index| places[index][option[index].index()]);
        Some(Options { options: options.into_iter().map(placed).collect(), partitions })
    }
}

/// Stands for no place in a list.
pub const NONE: u16 = u16::MAX;

/// The place of every partition among these, by its index.
pub fn places_among(partitions: &[Partition]) -> Vec<u16> {
    let mut places = vec![NONE; Partition::COUNT];
    for (place, partition) in (0..).zip(partitions) {
        places[partition.index()] = place;
    }
    places
}
