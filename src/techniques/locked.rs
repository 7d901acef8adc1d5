//! Pointing and claiming: a digit's places in one house, the *base*, all lie in another, the
//! *cover*. The rest of the cover cannot hold the digit.

use super::finding::{Finding, Flow, GO_ON, Reason, Search};
use super::marks::{cell_at, slots_of};
use super::sets::{CandidateSet, HouseSet, count};
use super::technique::Technique;
use crate::board::{Candidate, CellSet, Digit, House, HouseKind};

const LINES: HouseSet = HouseSet(HouseSet::ROWS.0 | HouseSet::COLUMNS.0);

/// For each mask of two or three slots: whether they lie in one third of a house, as a box's row
/// does, or are three apart, as a box's column is.
static ALIGNMENT: [(bool, bool); 512] = {
    let mut table = [(false, false); 512];
    let mut slots = 1usize;
    while slots < 512 {
        let first = slots.trailing_zeros();
        if slots.count_ones() > 1 {
            table[slots] = (slots >> (first / 3 * 3) <= 0o7, slots & !(0o111 << (first % 3)) == 0);
        }
        slots += 1;
    }
    table
};

pub(super) fn pointing(search: &mut Search) -> Flow {
    eliminating(search, Technique::Pointing, HouseSet::BOXES)
}

pub(super) fn claiming(search: &mut Search) -> Flow {
    eliminating(search, Technique::Claiming, LINES)
}

pub(super) fn direct_pointing(search: &mut Search) -> Flow {
    placing(search, Technique::DirectPointing, HouseSet::BOXES)
}

pub(super) fn direct_claiming(search: &mut Search) -> Flow {
    placing(search, Technique::DirectClaiming, LINES)
}

fn eliminating(search: &mut Search, technique: Technique, bases: HouseSet) -> Flow {
    each_lock(search, bases & search.changed.houses, |search, digit, base, cover, targets| {
        let reason = Reason::Locked { digit, base, cover, single_in: None };
        search.report(Finding::eliminating(technique, CandidateSet::of(targets, digit), reason))
    })
}

/// The direct forms: the lock leaves the digit one place in another house of the base's kind.
fn placing(search: &mut Search, technique: Technique, bases: HouseSet) -> Flow {
    each_lock(search, bases, |search, digit, base, cover, targets| {
        let mut targets = targets;
        while let Some(target) = targets.iter().next() {
            let (house, _) = slots_of(target)[base.index() / 9];
            targets = targets - house.cells();
            let mut left = ((search.marks.cells(digit) & house.cells()) - cover.cells()).iter();
            if let (Some(cell), None) = (left.next(), left.next()) {
                let reason = Reason::Locked { digit, base, cover, single_in: Some(house) };
                search.report(Finding::placing(technique, Candidate::new(cell, digit), reason))?;
            }
        }
        GO_ON
    })
}

/// Visits each lock that rules something out: its digit, base and cover, and the cells it clears.
#[inline]
fn each_lock(
    search: &mut Search,
    bases: HouseSet,
    mut visit: impl FnMut(&mut Search, Digit, House, House, CellSet) -> Flow,
) -> Flow {
    let marks = search.marks;
    for base in bases.boxes_first() {
        let is_box = base.kind() == HouseKind::Box;
        let places = marks.places(base);
        for digit in search.changed.digits & marks.missing(base) {
            let slots = places[digit.index()];
            let (side_by_side, stacked) = ALIGNMENT[usize::from(slots & 0o777)];
            if !(side_by_side | stacked & is_box) {
                continue;
            }
            let [row, column, square] = slots_of(cell_at(base, slots.trailing_zeros() as usize));
            let (cover, _) = match is_box {
                true if side_by_side => row,
                true => column,
                false => square,
            };
            if count(marks.places(cover)[digit.index()]) > count(slots) {
                let targets = (marks.cells(digit) & cover.cells()) - base.cells();
                visit(search, digit, base, cover, targets)?;
            }
        }
    }
    GO_ON
}
