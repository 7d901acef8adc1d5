//! The code that every cell runs, with the line lit at which the active generator is paused.

use celldance::{Move, Show};

use super::parts::{BACK, FORWARD};
use crate::cli::Console;

/// The loop of `chain/cell.rs`, abridged to fit beside the board.
const LINES: [&str; 9] = [
    "loop { // in every cell",
    "  for digit in values() {",
    "    if write(digit) {",
    "      yield Forward;",
    "      erase();",
    "    }",
    "  }",
    "  yield Back;",
    "}",
];

/// The width of every line, with the pointer before it.
const WIDTH: usize = 27;

pub fn listing(show: &Show, console: &Console) -> Vec<String> {
    let paused_at = show.last_move().map(|step| match step {
        Move::Back(_) => ("yield Back;", BACK),
        Move::Forward(..) | Move::Solution(_) => ("yield Forward;", FORWARD),
    });
    let line = |text: &str| match paused_at.filter(|(lit, _)| text.ends_with(lit)) {
        Some((_, style)) => console.paint(style, format!("{:<WIDTH$}", format!("> {text}"))),
        None => format!("  {text:<0$}", WIDTH - 2),
    };
    LINES.map(line).into()
}
