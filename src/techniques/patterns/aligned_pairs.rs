//! Aligned pair exclusion.
//!
//! Two cells cannot hold the two candidates of a bivalue cell that they both see, an *excluder*,
//! nor the same digit if they see each other. A digit of one that pairs with no digit of the other
//! is ruled out.

use crate::board::{Cell, CellSet, Digit};
use crate::techniques::finding::{Finding, Flow, GO_ON, Reason, Scan};
use crate::techniques::marks::{CandidateSet, PencilMarks, all_peers};
use crate::techniques::technique::Technique;

pub(crate) fn find(scan: &mut Scan) -> Flow {
    let marks = scan.marks;
    let bivalue = marks.bivalue();
    let mut exclusions = exclusions(marks, bivalue);
    // The Explainer takes pairs in the order of their later cell.
    let later_first =
        |&(cell, _, partner): &(Cell, Digit, Cell)| [cell.max(partner), cell.min(partner)];
    exclusions.sort_by_cached_key(|exclusion| {
        let [later, earlier] = later_first(exclusion);
        81 * later.index() + earlier.index()
    });
    for group in exclusions.chunk_by(|a, b| later_first(a) == later_first(b)) {
        let [second, first] = later_first(&group[0]);
        let mut targets = CandidateSet::EMPTY;
        let mut excluders = CellSet::EMPTY;
        for &(cell, digit, partner) in group {
            targets.insert(cell, digit);
            let near = bivalue & first.peers() & second.peers() & marks.cells(digit);
            for other in marks.digits(partner) - digit.into() {
                excluders = excluders | (near & marks.cells(other)).iter().take(1).collect();
            }
        }
        let reason = Reason::AlignedPair { pair: [first, second], excluders };
        scan.report(Finding::eliminating(Technique::AlignedPair, targets, reason))?;
    }
    GO_ON
}

/// Each cell and digit that would leave some partner cell with nothing, and that partner.
fn exclusions(marks: &PencilMarks, bivalue: CellSet) -> Vec<(Cell, Digit, Cell)> {
    let mut found = Vec::new();
    for digit in Digit::all() {
        let excluders = |other| bivalue & marks.cells(digit) & marks.cells(other);
        // For each other digit: the cells that see an excluder with it and `digit`.
        let mut seen = [CellSet::EMPTY; 9];
        for excluder in bivalue & marks.cells(digit) {
            for other in marks.digits(excluder) - digit.into() {
                seen[other.index()] = seen[other.index()] | excluder.peers();
            }
        }
        seen[digit.index()] = CellSet::ALL;
        let partners = Digit::all()
            .fold(marks.empty(), |cells, other| cells - (marks.cells(other) - seen[other.index()]));
        for partner in partners {
            let mut targets = marks.cells(digit) - partner.into();
            for other in marks.digits(partner) {
                let barred = match other == digit {
                    true => partner.peers(),
                    false => all_peers(excluders(other) & partner.peers()),
                };
                targets = targets & barred;
            }
            found.extend(targets.iter().map(|cell| (cell, digit, partner)));
        }
    }
    found
}
