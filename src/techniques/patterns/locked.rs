//! Pointing and claiming: a digit's places in one house, the *base*, all lie in another, the
//! *cover*. The rest of the cover cannot hold the digit.

use crate::board::{Candidate, CellSet, Digit, DigitSet, House, HouseKind};
use crate::techniques::finding::{Finding, Flow, GO_ON, Reason, Scan};
use crate::techniques::marks::{CandidateSet, HouseSet, cell_at, count, slots_of};
use crate::techniques::technique::Technique;

/// Two or three slots in one third of a house, such as a row of a box.
const SIDE_BY_SIDE: u8 = 1;
/// Two or three slots that are three apart, as a column of a box is.
const STACKED: u8 = 2;

/// [`SIDE_BY_SIDE`], [`STACKED`] or 0.
#[inline]
fn shape(slots: u16) -> u8 {
    static SHAPES: [u8; 512] = {
        let mut shapes = [0; 512];
        let mut slots = 1usize;
        while slots < 512 {
            let first = slots.trailing_zeros();
            shapes[slots] = match slots.count_ones() {
                2 | 3 if slots >> (first / 3 * 3) <= 0o7 => SIDE_BY_SIDE,
                2 | 3 if slots & !(0o111 << (first % 3)) == 0 => STACKED,
                _ => 0,
            };
            slots += 1;
        }
        shapes
    };
    SHAPES[usize::from(slots & 0o777)]
}

/// Pointing has boxes as its `bases`, and claiming has rows and columns.
pub(crate) fn find(scan: &mut Scan, technique: Technique, bases: HouseSet) -> Flow {
    each_lock(scan, bases & scan.changed.houses, |scan, digit, base, cover, targets| {
        let reason = Reason::Locked { digit, base, cover, single_in: None };
        scan.report(Finding::eliminating(technique, CandidateSet::of(targets, digit), reason))
    })
}

/// The direct forms: the lock leaves the digit one place in another house of the base's kind.
pub(crate) fn direct(scan: &mut Scan, technique: Technique, bases: HouseSet) -> Flow {
    each_lock(scan, bases, |scan, digit, base, cover, mut targets| {
        while let Some(target) = targets.iter().next() {
            let (house, _) = slots_of(target)[base.index() / 9];
            targets = targets - house.cells();
            let mut left = ((scan.marks.cells(digit) & house.cells()) - cover.cells()).iter();
            if let (Some(cell), None) = (left.next(), left.next()) {
                let reason = Reason::Locked { digit, base, cover, single_in: Some(house) };
                scan.report(Finding::placing(technique, Candidate::new(cell, digit), reason))?;
            }
        }
        GO_ON
    })
}

/// Visits each lock that rules something out: its digit, base and cover, and the cells it clears.
#[inline]
fn each_lock(
    scan: &mut Scan,
    bases: HouseSet,
    mut visit: impl FnMut(&mut Scan, Digit, House, House, CellSet) -> Flow,
) -> Flow {
    let marks = scan.marks;
    for base in bases.boxes_first() {
        let is_box = base.kind() == HouseKind::Box;
        let places = marks.places(base);
        let shapes = if is_box { SIDE_BY_SIDE | STACKED } else { SIDE_BY_SIDE };
        let is_locked = places.iter().map(|&slots| shape(slots) & shapes != 0);
        let locked =
            is_locked.rev().fold(0, |digits, is_locked| digits << 1 | u16::from(is_locked));
        for digit in scan.changed.digits & DigitSet::from_bits(locked) {
            let slots = places[digit.index()];
            let [row, column, square] = slots_of(cell_at(base, slots.trailing_zeros() as usize));
            let (cover, _) = match is_box {
                true if shape(slots) == SIDE_BY_SIDE => row,
                true => column,
                false => square,
            };
            if count(marks.places(cover)[digit.index()]) > count(slots) {
                let targets = (marks.cells(digit) & cover.cells()) - base.cells();
                visit(scan, digit, base, cover, targets)?;
            }
        }
    }
    GO_ON
}
