//! Naked and hidden pairs, triples and quads.
//!
//! The other empty cells of a house with a naked subset form a hidden one, and the other way
//! round. Only the easier of the two needs to be found.

use crate::board::{Candidate, DigitSet, House};
use crate::techniques::finding::{Finding, Flow, GO_ON, Reason, Scan, Subset};
use crate::techniques::marks::{
    CandidateSet, PencilMarks, cell_at, cells_at, count, tight_choices,
};
use crate::techniques::technique::Technique;

pub(crate) fn naked(scan: &mut Scan, technique: Technique, size: usize) -> Flow {
    let marks = scan.marks;
    for house in houses_to_search(scan, size, 2 * size) {
        let digits = std::array::from_fn(|slot| marks.digits(cell_at(house, slot)).bits());
        tight_choices(&digits, size, &mut |slots, digits| {
            let subset = subset(house, slots, digits);
            let targets = CandidateSet::of(house.cells() - subset.cells, subset.digits);
            let reason = Reason::Naked(subset);
            scan.report(Finding::eliminating(technique, targets & *marks.live(), reason))
        })?;
    }
    GO_ON
}

pub(crate) fn hidden(scan: &mut Scan, technique: Technique, size: usize) -> Flow {
    let marks = scan.marks;
    for house in houses_to_search(scan, size, 2 * size + 1) {
        tight_choices(marks.places(house), size, &mut |digits, slots| {
            let subset = subset(house, slots, digits);
            let targets = CandidateSet::of(subset.cells, DigitSet::ALL - subset.digits);
            let reason = Reason::Hidden(subset);
            scan.report(Finding::eliminating(technique, targets & *marks.live(), reason))
        })?;
    }
    GO_ON
}

/// The direct form: the hidden subset leaves another digit one place in the house.
pub(crate) fn direct_hidden(scan: &mut Scan, technique: Technique, size: usize) -> Flow {
    let marks = scan.marks;
    for house in houses_to_search(scan, size, size + 1) {
        tight_choices(marks.places(house), size, &mut |digits, slots| {
            let Some(single) = single_left(marks, house, slots) else { return GO_ON };
            let reason = Reason::Hidden(subset(house, slots, digits));
            scan.report(Finding::placing(technique, single, reason))
        })?;
    }
    GO_ON
}

/// A digit that has places among `taken`, and just one other in the house.
fn single_left(marks: &PencilMarks, house: House, taken: u16) -> Option<Candidate> {
    marks.missing(house).iter().find_map(|digit| {
        let slots = marks.places(house)[digit.index()];
        let left = slots & !taken;
        let single = || Candidate::new(cell_at(house, left.trailing_zeros() as usize), digit);
        (left != slots && left.is_power_of_two()).then(single)
    })
}

/// The changed houses with at least `least` empty cells, below which a subset's complement is the
/// easier one to find.
fn houses_to_search<'a>(
    scan: &Scan<'a>,
    size: usize,
    least: usize,
) -> impl Iterator<Item = House> + use<'a> {
    let marks = scan.marks;
    let least = if scan.wants_all { size + 1 } else { least };
    let houses = scan.changed.houses.boxes_first();
    houses.filter(move |&house| count(marks.missing(house).bits()) >= least)
}

fn subset(house: House, slots: u16, digits: u16) -> Subset {
    Subset { house, cells: cells_at(house, slots), digits: DigitSet::from_bits(digits) }
}
