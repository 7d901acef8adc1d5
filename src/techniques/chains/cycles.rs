//! Cycles, and what they rule out.

use std::ops::ControlFlow;

use super::tree::{Tip, Tree};
use crate::board::{Candidate, Cell, CellSet, Digit, DigitSet};
use crate::techniques::finding::{Claim, GO_ON, Links};
use crate::techniques::marks::Marks;
use crate::techniques::sets::CandidateSet;
use crate::techniques::technique::Technique;

pub(super) fn technique(links: Links) -> Technique {
    match links {
        Links::Places => Technique::XCycle,
        Links::Cells => Technique::YCycle,
        Links::Both => Technique::Cycle,
    }
}

/// The claims of the shortest cycle through `start` that rules something out, and what that is.
pub(super) fn shortest(
    marks: &Marks,
    links: Links,
    start: Candidate,
    longest: usize,
) -> Option<(Vec<Claim>, CandidateSet)> {
    let mut found = None;
    let _ = Tree::new(marks, links, Claim::on(start)).grow(longest, |tree, tip| {
        if tip.on != start
            || tip.length < 2
            || tree.back_from(tip).skip(1).any(|t| t.off == tip.off)
        {
            return GO_ON;
        }
        let targets = targets(marks, tree.back_from(tip));
        if targets.is_empty() {
            return GO_ON;
        }
        found = Some((tree.claims(tip), targets));
        ControlFlow::Break(())
    });
    found
}

/// The candidates in other cells that see their digit in both halves of the cycle.
fn targets(marks: &Marks, cycle: impl Iterator<Item = Tip>) -> CandidateSet {
    let mut seen_by = [CandidateSet::EMPTY; 2];
    let mut cells = CellSet::EMPTY;
    for tip in cycle {
        for (seen, candidate) in seen_by.iter_mut().zip([tip.on, tip.off]) {
            seen.insert(candidate.cell().peers(), candidate.digit());
            cells = cells | candidate.cell().into();
        }
    }
    (seen_by[0] & seen_by[1] & *marks.live()) - CandidateSet::of(cells, DigitSet::ALL)
}

/// Candidates that may lie on a Y-cycle that rules something out.
pub(super) fn bivalue_starts(marks: &Marks) -> CandidateSet {
    // Each cell of the cycle sees both of its digits in other cells of the cycle.
    let mut core = marks.bivalue();
    loop {
        let before = core;
        for cell in before {
            let near = cell.peers() & core;
            if marks.digits(cell).iter().any(|digit| (near & marks.cells(digit)).is_empty()) {
                core = core - cell.into();
            }
        }
        if core == before {
            break;
        }
    }
    let mut starts = CandidateSet::EMPTY;
    for digit in Digit::all() {
        let mut cells = (core & marks.cells(digit)).iter();
        while let Some(cell) = cells.next() {
            let rivals = cell.peers() & marks.cells(digit);
            let shares_a_rival =
                |other: Cell| rivals.contains(other) && !(rivals & other.peers()).is_empty();
            if cells.clone().any(shares_a_rival) {
                starts.insert(cell, digit);
            }
        }
    }
    starts
}
