//! The library's values to and from the page's. A cell is its index, and a digit set has bit 0 for
//! the digit 1.

use celldance::{Cell, Digit, DigitSet, Puzzle, Rule, Rules};
use serde::Serialize;
use wasm_bindgen::prelude::*;

/// A value for the page, or the error to throw there.
pub type Answer = Result<JsValue, JsError>;

pub fn answer(value: impl Serialize) -> Answer {
    Ok(serde_wasm_bindgen::to_value(&value)?)
}

#[derive(Serialize)]
pub struct Candidate {
    cell: usize,
    digit: u8,
}

impl Candidate {
    pub fn new(cell: Cell, digit: Digit) -> Candidate {
        Candidate { cell: cell.index(), digit: digit.get() }
    }
}

impl From<&celldance::Candidate> for Candidate {
    fn from(candidate: &celldance::Candidate) -> Candidate {
        Candidate::new(candidate.cell(), candidate.digit())
    }
}

/// A puzzle with its rules, of which a classic one has none.
#[wasm_bindgen]
pub struct Variant(#[wasm_bindgen(skip)] pub celldance::Variant);

#[wasm_bindgen]
impl Variant {
    #[wasm_bindgen(constructor)]
    pub fn new(cells: &[u16], texts: Vec<String>) -> Result<Variant, JsError> {
        Ok(Variant(celldance::Variant::new(puzzle(cells), Rules::new(rules(&texts)?)?)))
    }
}

pub fn rules(texts: &[String]) -> Result<Vec<Rule>, JsError> {
    Ok(texts.iter().map(|text| text.parse()).collect::<Result<_, _>>()?)
}

pub fn texts(rules: &Rules) -> Vec<String> {
    rules.iter().map(Rule::to_string).collect()
}

fn bit(digit: Digit) -> u16 {
    1 << (digit.get() - 1)
}

pub fn puzzle(board: &[u16]) -> Puzzle {
    Cell::all().zip(board).fold(Puzzle::BLANK, |puzzle, (cell, bits)| {
        puzzle.with_marks(cell, Digit::all().filter(|&digit| bits & bit(digit) != 0).collect())
    })
}

pub fn board(puzzle: &Puzzle) -> Vec<u16> {
    sets(|cell| puzzle.marks(cell))
}

pub fn sets(set: impl Fn(Cell) -> DigitSet) -> Vec<u16> {
    Cell::all().map(|cell| set(cell).iter().map(bit).sum()).collect()
}

pub fn indices(cells: impl IntoIterator<Item = Cell>) -> Vec<usize> {
    cells.into_iter().map(Cell::index).collect()
}
