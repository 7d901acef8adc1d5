//! XY-wings and XYZ-wings.
//!
//! A *pivot* with the candidates x and y sees two *pincers*, one with x and z and one with y and z.
//! One pincer must hold z, so no cell that sees both can. In an XYZ-wing the pivot has z too, and
//! must be seen as well.

use crate::board::{Cell, CellSet, Digit, DigitSet};
use crate::techniques::finding::{Finding, Flow, GO_ON, Reason, Scan};
use crate::techniques::marks::CandidateSet;
use crate::techniques::technique::Technique;

pub(crate) fn xy(scan: &mut Scan) -> Flow {
    let marks = scan.marks;
    let bivalue = marks.bivalue();
    for pivot in bivalue {
        let near = pivot.peers() & bivalue;
        let mut digits = marks.digits(pivot).into_iter();
        let (Some(x), Some(y)) = (digits.next(), digits.next()) else { continue };
        let with_y = (near & marks.cells(y)) - marks.cells(x);
        for first in (near & marks.cells(x)) - marks.cells(y) {
            let Some(z) = (marks.digits(first) - x.into()).single() else { continue };
            for second in with_y & marks.cells(z) {
                report(scan, Technique::XyWing, pivot, [first, second], z, CellSet::ALL)?;
            }
        }
    }
    GO_ON
}

pub(crate) fn xyz(scan: &mut Scan) -> Flow {
    let marks = scan.marks;
    let [_, bivalue, trivalue] = marks.cells_by_count();
    for pivot in trivalue {
        let mut pincers = pivot.peers() & bivalue;
        for foreign in DigitSet::ALL - marks.digits(pivot) {
            pincers = pincers - marks.cells(foreign);
        }
        let mut pincers = pincers.iter();
        while let Some(first) = pincers.next() {
            for second in pincers.clone() {
                if let Some(z) = (marks.digits(first) & marks.digits(second)).single() {
                    report(scan, Technique::XyzWing, pivot, [first, second], z, pivot.peers())?;
                }
            }
        }
    }
    GO_ON
}

/// Reports that `digit` is ruled out of the cells of `within` that see both pincers.
fn report(
    scan: &mut Scan,
    technique: Technique,
    pivot: Cell,
    pincers: [Cell; 2],
    digit: Digit,
    within: CellSet,
) -> Flow {
    let targets = scan.marks.cells(digit) & within & pincers[0].peers() & pincers[1].peers();
    if targets.is_empty() {
        return GO_ON;
    }
    let reason = Reason::Wing { pivot, pincers, digit };
    scan.report(Finding::eliminating(technique, CandidateSet::of(targets, digit), reason))
}
