//! Every grid of the "miracle" Sudoku, on all threads. Beyond the usual rules, no digit repeats a
//! king's or a knight's move away, and cells that share a side hold no consecutive digits.
//!
//! A `Variant` has these rules built in. Here they are written by hand, to show the public `chain`.
//!
//!     cargo run --release --example miracle

use celldance::chain::{self, Rules};
use rayon::prelude::*;

/// The digits of the cells that are written so far, row by row.
#[derive(Clone, Default)]
struct Miracle(Vec<u8>);

/// How many rows and columns apart two cells are.
fn distance(here: usize, there: usize) -> (usize, usize) {
    ((here / 9).abs_diff(there / 9), (here % 9).abs_diff(there % 9))
}

fn must_differ(here: usize, there: usize) -> bool {
    let same_box = here / 27 == there / 27 && here % 9 / 3 == there % 9 / 3;
    same_box || matches!(distance(here, there), (0, _) | (_, 0) | (1, 1) | (1, 2) | (2, 1))
}

impl Rules for Miracle {
    type Value = u8;
    type Values = Vec<u8>;
    type Solution = String;

    fn cells(&self) -> usize {
        81
    }

    /// Offers only the digits that fit, so `write` has nothing to check.
    fn values(&mut self, here: usize) -> Vec<u8> {
        let mut banned = 0;
        for (there, &digit) in self.0.iter().enumerate() {
            if matches!(distance(here, there), (0, 1) | (1, 0)) {
                banned |= 0b111 << (digit - 1);
            } else if must_differ(here, there) {
                banned |= 1 << digit;
            }
        }
        (1..=9).filter(|digit| banned >> digit & 1 == 0).collect()
    }

    fn write(&mut self, _here: usize, &digit: &u8) -> bool {
        self.0.push(digit);
        true
    }

    fn erase(&mut self, _here: usize) {
        self.0.pop();
    }

    fn solution(&self) -> String {
        self.0.iter().map(u8::to_string).collect()
    }
}

fn main() {
    let grids: Vec<String> = chain::par_solutions(Miracle::default()).collect();
    for grid in &grids {
        println!("{grid}");
    }
    println!("{} solutions", grids.len());
}
