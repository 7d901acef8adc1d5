//! The bivalue universal grave, or BUG.
//!
//! If every empty cell has two candidates, and every digit two places in each house that needs it,
//! then the candidates that one solution leaves unused form another. So where a few *extra*
//! candidates are all that keep the marks from that state, one of them is true.

use super::escape::{naked_subsets, shared_houses};
use crate::board::{CellSet, DigitSet, House};
use crate::techniques::finding::{Escape, Finding, Flow, GO_ON, Reason, Scan};
use crate::techniques::marks::{CandidateSet, PencilMarks, cells_at, common_peers, count};
use crate::techniques::technique::Technique;

pub(crate) fn find(scan: &mut Scan) -> Flow {
    let marks = scan.marks;
    let exits = marks.empty() - marks.bivalue();
    let Some(extras) = extras(marks, exits) else { return GO_ON };
    let digits = extras.digits_in(exits);
    let mut report = |escape, targets: CandidateSet, harder| {
        let (targets, reason) = (targets & *marks.live(), Reason::Grave { extras, escape });
        scan.report(Finding::eliminating(Technique::Bug, targets, reason).harder_by(harder))
    };
    if exits.len() == 1 {
        return report(Escape::OneCell, CandidateSet::of(exits, DigitSet::ALL - digits), 0);
    }
    if digits.len() == 1 {
        report(Escape::OneDigit, CandidateSet::of(common_peers(exits), digits), 1)?;
    }
    let shared = shared_digits(marks, exits) - digits;
    if let (2, Some(digit), Some(house)) =
        (exits.len(), shared.single(), shared_houses(exits).next())
    {
        let targets = CandidateSet::of(exits, DigitSet::ALL - shared) - extras;
        report(Escape::Locked { house, digit }, targets, 1)?;
    }
    for house in shared_houses(exits).filter(|_| digits.len() > 1) {
        let mut subsets: Vec<_> =
            naked_subsets(marks, house, exits, digits, DigitSet::EMPTY).collect();
        subsets.sort_by_cached_key(|(subset, _)| subset.digits.len());
        for (subset, targets) in subsets {
            report(Escape::Naked(subset), targets, subset.digits.len())?;
        }
    }
    GO_ON
}

/// The candidates of `exits` without which the marks would be a grave, if something could follow.
fn extras(marks: &PencilMarks, exits: CellSet) -> Option<CandidateSet> {
    if exits.is_empty() || shared_digits(marks, exits).is_empty() && common_peers(exits).is_empty()
    {
        return None;
    }
    let mut extras = CandidateSet::EMPTY;
    for house in House::all() {
        for digit in marks.missing(house) {
            let slots = marks.places(house)[digit.index()];
            if count(slots) > 2 {
                let suspects = cells_at(house, slots) & exits;
                match suspects.len() {
                    0 => return None,
                    1 => extras.insert(suspects, digit),
                    _ => {}
                }
            }
        }
    }
    let rest = *marks.live() - extras;
    let has_two_places = |house: House| {
        marks.missing(house).iter().all(|digit| (rest[digit] & house.cells()).len() == 2)
    };
    let is_grave = exits.iter().all(|cell| rest.digits_in(cell).len() == 2)
        && House::all().all(has_two_places);
    is_grave.then_some(extras)
}

fn shared_digits(marks: &PencilMarks, cells: CellSet) -> DigitSet {
    cells.iter().fold(DigitSet::ALL, |digits, cell| digits & marks.digits(cell))
}
