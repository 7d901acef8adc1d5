//! The value of `--set`.

use std::str::FromStr;

use celldance::{Cell, Digit, DigitSet, Puzzle};

/// A cell and what it is to hold: `r1c6=7`, `r1c6=.` or `r1c6=135`.
#[derive(Clone, Copy)]
pub struct Edit {
    cell: Cell,
    marks: DigitSet,
}

impl Edit {
    pub fn apply(self, puzzle: Puzzle) -> Puzzle {
        puzzle.with_marks(self.cell, self.marks)
    }
}

impl FromStr for Edit {
    type Err = String;

    fn from_str(text: &str) -> Result<Edit, String> {
        let (cell, value) =
            text.split_once('=').ok_or("write a cell and its digit, as in r1c6=7")?;
        let cell = cell.trim().parse::<Cell>().map_err(|error| error.to_string())?;
        let digit = |byte: u8| Digit::new(byte.wrapping_sub(b'0'));
        let marks = match value.trim() {
            "." | "0" | "_" => Some(DigitSet::ALL),
            digits => digits.bytes().map(digit).collect::<Option<DigitSet>>().filter(|set| {
                // `11` is more likely a slip than the mark 1 twice.
                !set.is_empty() && set.len() == digits.len()
            }),
        };
        let marks = marks.ok_or("a cell takes a digit, '.' to clear it, or marks such as 135")?;
        Ok(Edit { cell, marks })
    }
}
