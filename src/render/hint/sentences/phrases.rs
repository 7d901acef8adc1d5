//! The phrases that the hints' sentences share.

use crate::board::{Candidate, Cell, CellSet, Digit, DigitSet, House, HouseKind};
use crate::render::words::{joined, joined_clauses};
use crate::techniques::{CandidateSet, Claim, HintStep, HouseSet};

impl HintStep {
    /// The candidates that `cell` has before the step.
    pub(super) fn digits_in(&self, cell: Cell) -> DigitSet {
        self.evidence.marks.marks(cell)
    }

    /// The empty cells that have `digit` as a candidate before the step.
    pub(super) fn places_of(&self, digit: Digit) -> CellSet {
        let empty = CellSet::ALL - self.evidence.filled;
        empty.iter().filter(|&cell| self.digits_in(cell).contains(digit)).collect()
    }
}

/// `r1c2 is 5`, `r1c2 is not 5`.
pub(super) fn stated(Claim { candidate, is_true }: Claim) -> String {
    format!("{} is {}{}", candidate.cell(), if is_true { "" } else { "not " }, candidate.digit())
}

/// A small number in words.
pub(super) fn spelled(number: usize) -> &'static str {
    ["no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"][number]
}

/// `row 2`, or `rows 2, 5 and 8`, for houses of one kind.
pub(super) fn houses(houses: HouseSet) -> String {
    let numbers = houses.iter().map(|house| house.position() + 1);
    match Vec::from_iter(houses.iter())[..] {
        [house] => house.to_string(),
        _ => format!("{} {}", kind_of(houses), joined(numbers, "and")),
    }
}

/// `rows`, `columns` or `boxes`.
pub(super) fn kind_of(houses: HouseSet) -> &'static str {
    match houses.iter().next().map(House::kind) {
        Some(HouseKind::Row) => "rows",
        Some(HouseKind::Column) => "columns",
        _ => "boxes",
    }
}

/// What a chain shows: the digit that it places, or the candidates that it removes.
pub(super) fn conclusion(step: &HintStep) -> String {
    match step.place.first() {
        Some(&candidate) => stated(Claim { candidate, is_true: true }),
        None => removal(&step.eliminate),
    }
}

/// `remove 5 from r1c7 and r1c8`. Digits that leave the same cells are named together.
pub(super) fn removal(candidates: &[Candidate]) -> String {
    let set = CandidateSet::from_iter(candidates.iter().copied());
    let mut groups: Vec<(DigitSet, CellSet)> = Vec::new();
    for digit in set.digits_in(CellSet::ALL) {
        match groups.iter_mut().find(|(_, cells)| *cells == set[digit]) {
            Some((digits, _)) => *digits = *digits | digit.into(),
            None => groups.push((digit.into(), set[digit])),
        }
    }
    let phrase = |&(digits, cells): &(DigitSet, CellSet)| {
        format!("{} from {}", joined(digits, "and"), joined(cells, "and"))
    };
    format!("remove {}", joined_clauses(groups.iter().map(phrase), "and"))
}
