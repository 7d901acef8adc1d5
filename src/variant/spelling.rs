//! A rule as text: its name, any number, and its cells.
//!
//! Two shapes are written more briefly. A straight line is its two ends, and a jigsaw is a map of
//! the 81 cells with a symbol for each region.

use std::fmt;
use std::str::FromStr;

use super::error::{RuleError, quoted};
use super::geometry::{check_regions, regions_by};
use super::kind::{Number, RuleKind, Shape};
use super::rule::Rule;
use crate::board::Cell;

/// In a jigsaw's map, a cell that is in no region.
const NO_REGION: char = '.';

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (name, takes, shape) = self.kind().form();
        f.write_str(name)?;
        match (takes, self.number()) {
            (Number::Usually(usual), Some(number)) if number == usual => {}
            (_, Some(number)) => write!(f, " {number}")?,
            (_, None) => {}
        }
        match (shape, self.cells()) {
            (Shape::Regions, cells) => write!(f, " {}", map_of(cells)),
            (Shape::RowOrColumn | Shape::Diagonal, [first, .., last]) => {
                write!(f, " {first} {last}")
            }
            (_, cells) => cells.iter().try_for_each(|cell| write!(f, " {cell}")),
        }
    }
}

/// Reads a rule in any letter case. Spaces or commas separate its words.
impl FromStr for Rule {
    type Err = RuleError;

    fn from_str(text: &str) -> Result<Rule, RuleError> {
        let text = text.trim();
        let words = text.split(|c: char| c.is_whitespace() || c == ',');
        let mut words = words.filter(|word| !word.is_empty()).peekable();
        let kind: RuleKind = words.next().unwrap_or_default().parse()?;
        let fault = |cause: String| RuleError::in_rule(text, cause);
        if kind.shape() == Shape::Regions {
            return Rule::new(kind, None, regions_of(&String::from_iter(words)).map_err(fault)?);
        }
        let number = words.next_if(|word| word.bytes().all(|byte| byte.is_ascii_digit()));
        let number = number.map(|word| word.parse().map_err(|_| "its number is too large".into()));
        let cells: Result<Vec<Cell>, String> = words.map(cell).collect();
        Rule::new(kind, number.transpose().map_err(fault)?, cells.map_err(fault)?)
    }
}

fn cell(word: &str) -> Result<Cell, String> {
    let cause = |_| format!("{} is not a cell of the board, r1c1 to r9c9", quoted(word));
    word.parse().map_err(cause)
}

fn map_of(regions: &[Cell]) -> String {
    let mut map = [NO_REGION; 81];
    for (region, symbol) in regions.chunks(9).zip('1'..='9') {
        region.iter().for_each(|cell| map[cell.index()] = symbol);
    }
    String::from_iter(map)
}

/// The cells of a map's regions, nine by nine.
fn regions_of(map: &str) -> Result<Vec<Cell>, String> {
    let symbols = Vec::from_iter(map.chars().map(|symbol| symbol.to_ascii_lowercase()));
    let cells = symbols.len();
    if cells != 81 {
        return Err(format!("it needs a region's symbol for each of 81 cells, not {cells}"));
    }
    let regions = regions_by(|cell| {
        let symbol = symbols[cell.index()];
        (symbol != NO_REGION).then_some(symbol as usize)
    });
    check_regions(&regions).map(|()| regions.concat())
}
