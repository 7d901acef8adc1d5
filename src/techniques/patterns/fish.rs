//! X-wing, swordfish and jellyfish: a digit's places in some rows lie in as many columns, so the
//! rest of those columns cannot hold it. Rows and columns may swap roles.

use crate::board::House;
use crate::techniques::finding::{Finding, Flow, GO_ON, Reason, Scan};
use crate::techniques::marks::{CandidateSet, HouseSet, count, tight_choices};
use crate::techniques::technique::Technique;

const FIRST_ROW: usize = 0;
const FIRST_COLUMN: usize = 9;

pub(crate) fn find(scan: &mut Scan, technique: Technique, size: usize) -> Flow {
    let marks = scan.marks;
    for digit in scan.changed.digits {
        for (first_base, first_cover) in [(FIRST_COLUMN, FIRST_ROW), (FIRST_ROW, FIRST_COLUMN)] {
            let places: [u16; 9] = std::array::from_fn(|line| {
                marks.places(House::from_index(first_base + line))[digit.index()]
            });
            // The other lines form a fish the other way round, which would be a smaller one.
            let open_lines = count(places.iter().fold(0, |all, slots| all | slots));
            if open_lines < 2 * size && !scan.wants_all {
                break;
            }
            tight_choices(&places, size, &mut |base, cover| {
                let base = HouseSet(u32::from(base) << first_base);
                let cover = HouseSet(u32::from(cover) << first_cover);
                let targets = (marks.cells(digit) & cover.cells()) - base.cells();
                let targets = CandidateSet::of(targets, digit);
                let reason = Reason::Fish { digit, base, cover };
                scan.report(Finding::eliminating(technique, targets, reason))
            })?;
        }
    }
    GO_ON
}
