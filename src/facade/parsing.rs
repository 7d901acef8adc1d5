//! Reading one board from a string.

use std::str::FromStr;

use crate::board::{BytesError, Grid, Puzzle};
use crate::text::{ParseError, ParseErrorKind, Reader, plain_puzzle};
use crate::variant::Variant;

/// Reads exactly one classic puzzle, in any format that [`Reader`] knows.
impl FromStr for Puzzle {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Puzzle, ParseError> {
        plain_puzzle(text.as_bytes()).map_or_else(|| only_puzzle(Reader::of_text(text)), Ok)
    }
}

/// Reads exactly one puzzle with any rules that it has, in any format that [`Reader`] knows.
impl FromStr for Variant {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Variant, ParseError> {
        only_puzzle(Reader::of_text(text).with_rules())
    }
}

/// Reads one full grid that breaks no rule, in any format that [`Reader`] knows.
impl FromStr for Grid {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Grid, ParseError> {
        let digits = Puzzle::from_str(text)?.to_bytes();
        let cause = |error| match error {
            BytesError::Blank(cell) => format!("not a full grid: {cell} is not filled in"),
            clash => format!("not a valid grid: {clash}"),
        };
        Grid::from_bytes(&digits).map_err(|error| ParseErrorKind::NotAGrid.at(0, cause(error)))
    }
}

fn only_puzzle<P: From<Puzzle>>(mut reader: Reader<&[u8], P>) -> Result<P, ParseError> {
    let mut batch = Vec::new();
    for _ in 0..2 {
        reader.read_batch(&mut batch, 1).expect("reading a slice cannot fail");
    }
    // A text with no puzzle has an error in its place, so the batch is never empty.
    let first = batch.remove(0)?;
    let Some(second) = batch.pop() else { return Ok(first.puzzle) };
    Err(ParseErrorKind::SeveralPuzzles.at(second?.line, "a second puzzle; only one is wanted"))
}
