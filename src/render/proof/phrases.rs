//! Candidates, lines and patterns as a player would name them.

use crate::board::{Candidate, CellSet, Digit, DigitSet};
use crate::planes::{Line, Pattern};
use crate::render::words::{NO_BREAK, capitalised, joined, with_article};

/// `row 4`, unless the line is a cell's.
pub fn house(line: Line) -> Option<String> {
    let (house, _) = line.house_and_digit()?;
    Some(house.to_string().replace(' ', &NO_BREAK.to_string()))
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
        format!("{} in {}", with_article(digit), joined(cells, "or"))
    };
    digits.iter().map(in_cells).collect::<Vec<_>>().join(", or ")
}

/// The pattern's familiar name, or else what kind of reasoning it is.
pub fn title(pattern: &Pattern) -> String {
    if let Some(name) = pattern.name() {
        return capitalised(name);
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
