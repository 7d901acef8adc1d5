//! Full houses, hidden singles and naked singles.

use crate::board::{Candidate, Cell, Digit, House, HouseKind};
use crate::techniques::finding::{Finding, Flow, GO_ON, Reason, Scan};
use crate::techniques::marks::{HouseSet, PencilMarks, cell_at};
use crate::techniques::scale::SeRating;
use crate::techniques::technique::Technique;

/// A hidden single is this many tenths harder to see in a row or column than in a box.
const OUTSIDE_A_BOX: usize = 3;
/// The rating of a hidden single in a row or column.
pub(crate) const IN_A_LINE: SeRating = Technique::HiddenSingle.rating().plus(OUTSIDE_A_BOX);

pub(crate) fn full_houses(scan: &mut Scan) -> Flow {
    let marks = scan.marks;
    for house in scan.changed.houses.boxes_first() {
        if let Some(single) =
            marks.missing(house).single().and_then(|d| only_place(marks, house, d))
        {
            let reason = Reason::HiddenSingle(house);
            scan.report(Finding::placing(Technique::FullHouse, single, reason))?;
        }
    }
    GO_ON
}

pub(crate) fn hidden(scan: &mut Scan) -> Flow {
    let marks = scan.marks;
    for house in scan.changed.houses.boxes_first() {
        let extra = if house.kind() == HouseKind::Box { 0 } else { OUTSIDE_A_BOX };
        for single in marks.scarce_digits(house).iter().filter_map(|d| only_place(marks, house, d))
        {
            let reason = Reason::HiddenSingle(house);
            let finding = Finding::placing(Technique::HiddenSingle, single, reason);
            scan.report(finding.harder_by(extra))?;
        }
    }
    GO_ON
}

pub(crate) fn naked(scan: &mut Scan) -> Flow {
    let marks = scan.marks;
    let [cells] = marks.cells_by_count();
    for single in cells.iter().filter_map(|cell| only_digit(marks, cell)) {
        scan.report(Finding::placing(Technique::NakedSingle, single, Reason::NakedSingle))?;
    }
    GO_ON
}

/// Places singles that are rated `ceiling` or less until none is left, in no particular order.
pub(crate) fn place_all(marks: &mut PencilMarks, ceiling: SeRating) {
    if ceiling < Technique::HiddenSingle.rating() {
        return;
    }
    let houses = if ceiling < IN_A_LINE { HouseSet::BOXES } else { HouseSet::ALL };
    loop {
        let before = marks.empty();
        for house in houses.iter() {
            for digit in marks.scarce_digits(house) {
                if let Some(single) = only_place(marks, house, digit) {
                    marks.place(single);
                }
            }
        }
        if ceiling >= Technique::NakedSingle.rating() {
            let [cells] = marks.cells_by_count();
            for cell in cells {
                if let Some(single) = only_digit(marks, cell) {
                    marks.place(single);
                }
            }
        }
        if marks.empty() == before || marks.empty().is_empty() {
            return;
        }
    }
}

#[inline]
fn only_place(marks: &PencilMarks, house: House, digit: Digit) -> Option<Candidate> {
    let slots = marks.places(house)[digit.index()];
    let candidate = || Candidate::new(cell_at(house, slots.trailing_zeros() as usize), digit);
    slots.is_power_of_two().then(candidate)
}

#[inline]
fn only_digit(marks: &PencilMarks, cell: Cell) -> Option<Candidate> {
    Some(Candidate::new(cell, marks.digits(cell).single()?))
}
