//! Cycles, and what they rule out.

use super::tree::{Tip, Tree};
use crate::board::{Candidate, CellSet, Digit, DigitSet};
use crate::techniques::finding::{Claim, Links};
use crate::techniques::marks::{CandidateSet, PencilMarks, all_peers};
use crate::techniques::technique::Technique;

pub(super) struct Cycle {
    /// The first is true, and is also the last.
    pub claims: Vec<Claim>,
    pub targets: CandidateSet,
}

pub(super) fn technique(links: Links) -> Technique {
    match links {
        Links::Places => Technique::XCycle,
        Links::Cells => Technique::YCycle,
        Links::Both => Technique::Cycle,
    }
}

/// The shortest cycle that rules something out, and leaves `start` for `next` if that is given.
pub(super) fn shortest(
    marks: &PencilMarks,
    tree: &mut Tree,
    start: Candidate,
    next: Option<Candidate>,
    longest: usize,
) -> Option<Cycle> {
    tree.find(next.map_or(Claim::on(start), Claim::off), longest, |tree, tip| {
        if tip.on == start && tip.length > 1 { closed_by(marks, tree, tip) } else { None }
    })
    .map(|cycle| *cycle)
}

/// The cycle that `tip` closes, if it rules something out. It is boxed to keep the search's
/// results small.
#[inline(never)]
fn closed_by(marks: &PencilMarks, tree: &Tree, tip: Tip) -> Option<Box<Cycle>> {
    let targets = targets(marks, tree.back_from(tip));
    let claims = || [vec![Claim::on(tip.on)], tree.claims(tip)].concat();
    (!targets.is_empty()).then(|| Box::new(Cycle { claims: claims(), targets }))
}

/// The candidates in other cells that see their digit in both halves of the cycle.
fn targets(marks: &PencilMarks, cycle: impl Iterator<Item = Tip>) -> CandidateSet {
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

/// The bivalue cells that may lie on a Y-cycle that rules something out.
///
/// Cycles that share a cell form a cluster, in which any one digit decides all the others. Most
/// clusters rule nothing out even as a whole, and so none of their cycles does. A cluster of up to
/// three cells is a naked subset.
pub(super) fn y_cycle_cells(marks: &PencilMarks) -> CellSet {
    let mut core = linked_both_ways(marks, marks.bivalue());
    let mut promising = CellSet::EMPTY;
    while let Some(cell) = core.iter().next() {
        let mut digits = marks.digits(cell).into_iter();
        let (Some(first), Some(second)) = (digits.next(), digits.next()) else { break };
        let [one_way, other_way] =
            [first, second].map(|digit| ruled_out(marks, core, Candidate::new(cell, digit)));
        // A cell is in the cluster if the two ways rule out different candidates of it.
        let spared = (*marks.live() - one_way - other_way).cells();
        let cluster = (one_way.cells() & other_way.cells()) - spared;
        // The wrong way may run into a contradiction, and rule out both candidates of a cell.
        let leaves_each_a_digit = (cluster - (*marks.live() - one_way).cells()).is_empty();
        let half = if leaves_each_a_digit { one_way } else { other_way };
        let sees_both_halves = |digit| {
            let cells = marks.cells(digit) & cluster;
            let seen = all_peers(cells & half[digit]) & all_peers(cells - half[digit]);
            !(seen & marks.cells(digit)).is_empty()
        };
        if cluster.iter().nth(3).is_some() && Digit::all().any(sees_both_halves) {
            promising = promising | cluster;
        }
        core = core - cluster;
    }
    promising
}

/// The largest subset of `cells` in which each cell sees both of its digits in other cells.
fn linked_both_ways(marks: &PencilMarks, mut cells: CellSet) -> CellSet {
    loop {
        let before = cells;
        for cell in before {
            let near = cell.peers() & cells;
            if marks.digits(cell).iter().any(|digit| (near & marks.cells(digit)).is_empty()) {
                cells = cells - cell.into();
            }
        }
        if cells == before {
            return cells;
        }
    }
}

/// The candidates of the bivalue `cells` that are false if `start` is, each forcing the next.
fn ruled_out(marks: &PencilMarks, cells: CellSet, start: Candidate) -> CandidateSet {
    let mut all = CandidateSet::from(start);
    spread(marks, cells, start, &mut all);
    all
}

fn spread(marks: &PencilMarks, cells: CellSet, off: Candidate, all: &mut CandidateSet) {
    for digit in marks.digits(off.cell()) - off.digit().into() {
        let new = (off.cell().peers() & cells & marks.cells(digit)) - all[digit];
        all.insert(new, digit);
        for cell in new {
            spread(marks, cells, Candidate::new(cell, digit), all);
        }
    }
}
