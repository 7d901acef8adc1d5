//! A list of regions, which is a variant's rule unless they are the usual boxes.

use crate::board::Cell;

/// A row and a column for each cell.
const MOST_NUMBERS: usize = 2 * 81;

/// The numbers under a key for regions, however they are nested.
#[derive(Default)]
pub struct Regions(Vec<usize>);

impl Regions {
    pub fn is_key(bare_key: &str) -> bool {
        matches!(bare_key, "region" | "regions")
    }

    /// Takes in an item such as `4` or `R1C2`.
    pub fn note(&mut self, item: &str) {
        let numbers = item.split(|c: char| !c.is_ascii_digit()).flat_map(str::parse::<usize>);
        self.0.extend(numbers.take(MOST_NUMBERS + 1 - self.0.len()));
    }

    /// Whether they give each cell its box, or each box its cells, counting from 0 or 1.
    pub fn are_boxes(&self) -> bool {
        let first = usize::from(!self.0.contains(&0));
        let numbers: Vec<usize> = self.0.iter().map(|number| number - first).collect();
        match numbers.len() {
            81 => Cell::all().map(Cell::box_index).eq(numbers.clone()) || fill_boxes(numbers),
            MOST_NUMBERS if numbers.iter().all(|&number| number < 9) => {
                fill_boxes(numbers.chunks(2).map(|pair| pair[0] * 9 + pair[1]).collect())
            }
            _ => false,
        }
    }
}

/// Whether the indices name each cell once, and each nine of them a box.
fn fill_boxes(indices: Vec<usize>) -> bool {
    let box_of = |index: usize| Cell::from_index(index).box_index();
    let is_box = |nine: &[usize]| nine.iter().all(|&index| box_of(index) == box_of(nine[0]));
    (0..81).all(|index| indices.contains(&index)) && indices.chunks(9).all(is_box)
}
