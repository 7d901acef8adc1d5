//! Repairs a draft that has several solutions: finishes it with as few clues as possible, says
//! which of the setter's own clues could then go, and checks a player's first move.
//!
//!     cargo run --release --example repair [PUZZLE]

use std::error::Error;

use celldance::{Cell, Digit, Puzzle};

const DRAFT: &str =
    "...8.......7...524...2..1...9..6..5...........8..1..7...1..5...964...2.......3...";

fn main() -> Result<(), Box<dyn Error>> {
    let draft: Puzzle = std::env::args().nth(1).as_deref().unwrap_or(DRAFT).parse()?;
    println!("The draft has {} solutions.", draft.count());

    let made = draft
        .generator()
        .fewest(true)
        .puzzles()?
        .next()
        .expect("a draft that is not refused can be finished");
    let puzzle = made.puzzle;
    for cell in puzzle.given_cells() - draft.given_cells() {
        println!("Add {cell}={}.", made.solution.digit(cell));
    }
    if made.is_proven_least {
        println!("No fewer clues will do.");
    }
    println!("{puzzle}");

    if let Some(cells) = puzzle.redundant_clues().filter(|cells| !cells.is_empty()) {
        println!("Any one of these could now go: {cells}.");
        println!("{}", puzzle.minimize(0)?);
    }

    if let Some(cell) = Cell::all().find(|&cell| puzzle.given(cell).is_none()) {
        let digit: Digit = "1".parse()?;
        let check = puzzle.check(&puzzle.with_given(cell, digit));
        println!("A game that opens with {cell}={digit} is {check}.");
    }
    Ok(())
}
