//! The code that every cell runs, with the line lit at which the active generator is paused.

use celldance::{Move, Show};

use super::parts::{BACK, FAINT, FORWARD};
use crate::cli::console::Console;

/// The loop of `chain/cell.rs`, abridged to fit beside the board.
const LINES: [&str; 10] = [
    "// every cell runs this",
    "loop {",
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
pub const WIDTH: usize = 27;

pub fn listing(show: &Show, console: &Console) -> Vec<String> {
    let paused_at = show.last_move().map(|step| match step {
        Move::Back(_) => ("yield Back;", BACK),
        Move::Forward(..) | Move::Solution(_) => ("yield Forward;", FORWARD),
    });
    let line = |text: &str| match paused_at.filter(|(lit, _)| text.ends_with(lit)) {
        Some((_, style)) => console.paint(style, format!("{:<WIDTH$}", format!("> {text}"))),
        None if text.starts_with("//") => console.paint(FAINT, format!("  {text:<0$}", WIDTH - 2)),
        None => format!("  {text:<0$}", WIDTH - 2),
    };
    LINES.map(line).into()
}
