//! Candidates, lines and patterns as a player would name them.

use crate::board::{Candidate, CellSet, Digit, DigitSet};
use crate::planes::{Line, LineKind, Pattern};
use crate::render::words::{TIE, joined};

/// `r4c5=7`.
pub fn placement(candidate: Candidate) -> String {
    format!("{}={}", candidate.cell(), candidate.digit())
}

/// `r4c5<>7`.
pub fn removal(candidate: Candidate) -> String {
    format!("{}<>{}", candidate.cell(), candidate.digit())
}

/// `row 4`, unless the line is a cell's.
pub fn house(line: Line) -> Option<String> {
    match line.kind() {
        LineKind::Cell(_) => None,
        LineKind::Row(row, _) => Some(format!("row{TIE}{}", row + 1)),
        LineKind::Column(column, _) => Some(format!("column{TIE}{}", column + 1)),
        LineKind::Box(square, _) => Some(format!("box{TIE}{}", square + 1)),
    }
}

/// `r4c5 is 2 or 7`, `7 in row 4 is at r4c5 or r4c6`.
pub fn choice(line: Line, live: &[Candidate]) -> String {
    match house(line) {
        None => format!("{line} is {}", joined(live.iter().map(|c| c.digit()), "or")),
        Some(house) => {
            let places = joined(live.iter().map(|c| c.cell()), "or");
            format!("{} in {house} is at {places}", line.candidates()[0].digit())
        }
    }
}

/// `r4c5 has no digit left`, `row 4 has no place for 7`.
pub fn emptied(line: Line) -> String {
    match house(line) {
        None => format!("{line} has no digit left"),
        Some(house) => format!("{house} has no place for {}", line.candidates()[0].digit()),
    }
}

/// `a 1 in r4c2 or r4c8, or an 8 in r7c2`.
pub fn any_of(candidates: &[Candidate]) -> String {
    let digits: DigitSet = candidates.iter().map(|c| c.digit()).collect();
    let in_cells = |digit: Digit| {
        let cells: CellSet =
            candidates.iter().filter(|c| c.digit() == digit).map(|c| c.cell()).collect();
        let article = if digit.get() == 8 { "an" } else { "a" };
        format!("{article} {digit} in {}", joined(cells, "or"))
    };
    digits.iter().map(in_cells).collect::<Vec<_>>().join(", or ")
}

/// The pattern's familiar name, or else what kind of reasoning it is.
pub fn title(pattern: &Pattern) -> String {
    if let Some(name) = pattern.name() {
        return name[..1].to_ascii_uppercase() + &name[1..];
    }
    let size = pattern.base().len();
    let title = match pattern.evidence().all(|(_, live)| live.len() <= 2) {
        _ if size == 1 => "One choice".into(),
        true => format!("Chain of {size} either-or choices"),
        false => format!("Net of {size} linked choices"),
    };
    let live = pattern.evidence().flat_map(|(_, live)| live);
    match live.map(|candidate| candidate.digit()).collect::<DigitSet>().single() {
        Some(digit) => format!("{title} for the {digit}s"),
        None => title,
    }
}
