//! A boxed grid, a proof in words and a heat map as SVG, with the library alone.
//!
//! ```text
//! cargo run --no-default-features --example render
//! ```

use celldance::render::{self, Colour, HeatMap};
use celldance::{ParseError, Puzzle};

fn main() -> Result<(), ParseError> {
    let puzzle: Puzzle =
        "19...8..5..2.5..898.674.........4.92.23.7.81.56.8.........279.393..8.1..2..5...48"
            .parse()?;
    println!("{}", render::puzzle(&puzzle));
    println!("{}", render::proof(&puzzle, &puzzle.explain(), Colour::Off));
    print!("{}", HeatMap::new(&puzzle, &puzzle.candidate_counts()).svg());
    Ok(())
}
