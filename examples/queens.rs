//! Eight queens, none attacking another, on the chain that lists Sudokus.
//!
//!     cargo run --example queens

use std::ops::Range;

use celldance::chain::{Chain, Rules};

const SIZE: usize = 8;

/// A cell is a row of the chessboard, and its value is the column of that row's queen.
struct Queens {
    columns: Vec<usize>,
}

impl Rules for Queens {
    type Value = usize;
    type Values = Range<usize>;
    type Solution = Vec<usize>;

    fn cells(&self) -> usize {
        SIZE
    }

    fn values(&mut self, _row: usize) -> Range<usize> {
        0..SIZE
    }

    fn write(&mut self, row: usize, &column: &usize) -> bool {
        let attacks = |(above, &other): (usize, &usize)| {
            other == column || other.abs_diff(column) == row - above
        };
        let fits = !self.columns.iter().enumerate().any(attacks);
        if fits {
            self.columns.push(column);
        }
        fits
    }

    fn erase(&mut self, _row: usize) {
        self.columns.pop();
    }

    fn solution(&self) -> Vec<usize> {
        self.columns.clone()
    }
}

fn main() {
    let mut chain = Chain::new(Queens { columns: Vec::new() });
    let first = chain.next().expect("eight queens fit");
    for queen in first {
        println!("{}Q{}", ". ".repeat(queen), " .".repeat(SIZE - 1 - queen));
    }
    println!("That took {} resumes, and the chain now waits.", chain.resumes());
    println!("{} solutions", 1 + chain.count());
}
