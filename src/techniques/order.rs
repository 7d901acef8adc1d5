//! The order in which the techniques are tried.

use std::ops::ControlFlow;

use super::chains;
use super::finding::{Finding, Flow, GO_ON, Scan};
use super::marks::{Changes, HouseSet, PencilMarks};
use super::nets::{self, NetFinder, Reporter};
use super::patterns::{
    aligned_pairs, aligned_triples, bug, fish, locked, loops, singles, subsets, wings,
};
use super::scale::SeRating;
use super::technique::Technique::{self, *};
use crate::progress::Cancelled;

/// The search for one technique, or for a family whose members are ranked together.
struct Detector {
    /// The easiest technique that the search finds. It also finds those up to the next detector's.
    first: Technique,
    /// Once a puzzle has this rating, the detector is skipped: other techniques make the same
    /// deductions, and cannot raise the rating.
    needless_from: SeRating,
    find: fn(&mut Scan) -> Flow,
}

const fn detector(first: Technique, find: fn(&mut Scan) -> Flow) -> Detector {
    Detector { first, needless_from: SeRating::MAX, find }
}

impl Detector {
    const fn needless_from(self, rating: SeRating) -> Detector {
        Detector { needless_from: rating, ..self }
    }
}

/// Sudoku Explainer 1.2.1's order. The nets come after these.
static DETECTORS: [Detector; 25] = [
    detector(FullHouse, singles::full_houses).needless_from(singles::IN_A_LINE),
    detector(HiddenSingle, singles::hidden).needless_from(singles::IN_A_LINE),
    detector(DirectPointing, |s| locked::direct(s, DirectPointing, HouseSet::BOXES))
        .needless_from(Pointing.rating()),
    // Wherever this places a digit, so does direct pointing from the third box along the line.
    detector(DirectClaiming, |s| locked::direct(s, DirectClaiming, HouseSet::LINES))
        .needless_from(SeRating::from_tenths(0)),
    detector(DirectHiddenPair, |s| subsets::direct_hidden(s, DirectHiddenPair, 2))
        .needless_from(HiddenPair.rating()),
    detector(NakedSingle, singles::naked).needless_from(NakedSingle.rating()),
    detector(DirectHiddenTriple, |s| subsets::direct_hidden(s, DirectHiddenTriple, 3))
        .needless_from(HiddenTriple.rating()),
    detector(Pointing, |s| locked::find(s, Pointing, HouseSet::BOXES)),
    detector(Claiming, |s| locked::find(s, Claiming, HouseSet::LINES)),
    detector(NakedPair, |s| subsets::naked(s, NakedPair, 2)),
    detector(XWing, |s| fish::find(s, XWing, 2)),
    detector(HiddenPair, |s| subsets::hidden(s, HiddenPair, 2)),
    detector(NakedTriple, |s| subsets::naked(s, NakedTriple, 3)),
    detector(Swordfish, |s| fish::find(s, Swordfish, 3)),
    detector(HiddenTriple, |s| subsets::hidden(s, HiddenTriple, 3)),
    detector(XyWing, wings::xy),
    detector(XyzWing, wings::xyz),
    detector(UniqueRectangle, loops::find),
    detector(NakedQuad, |s| subsets::naked(s, NakedQuad, 4)),
    detector(Jellyfish, |s| fish::find(s, Jellyfish, 4)),
    detector(HiddenQuad, |s| subsets::hidden(s, HiddenQuad, 4)),
    detector(Bug, bug::find),
    detector(AlignedPair, aligned_pairs::find),
    detector(XCycle, chains::find),
    detector(AlignedTriple, aligned_triples::find),
];

/// Finds the easiest step on marks that change as steps are taken.
pub(super) struct StepFinder {
    pub marks: PencilMarks,
    /// Whether the puzzle is known to have just one solution.
    is_unique: bool,
    /// For each detector, what has changed since it last found nothing.
    unsearched: [Changes; DETECTORS.len()],
    nets: NetFinder,
}

impl StepFinder {
    pub fn new(marks: PencilMarks, is_unique: bool) -> StepFinder {
        StepFinder {
            marks,
            is_unique,
            unsearched: [Changes::EVERYTHING; DETECTORS.len()],
            nets: NetFinder::default(),
        }
    }

    /// The next step, unless only trial and error is left.
    pub fn easiest(&mut self, report: Reporter) -> Result<Option<Finding>, Cancelled> {
        match self.without_nets(SeRating::default(), SeRating::MAX) {
            None => self.net(SeRating::MAX, report),
            found => Ok(found),
        }
    }

    /// The next step, once [`StepFinder::without_nets`] has found none. It can take long.
    pub fn net(&mut self, max: SeRating, report: Reporter) -> Result<Option<Finding>, Cancelled> {
        if max < Nishio.rating() { Ok(None) } else { self.nets.next(&self.marks, max, report) }
    }

    /// The easiest step that is no net, for a puzzle that is already rated `reached`, and whose
    /// singles up to that rating are placed. Techniques that can no longer matter, or that start
    /// above `max`, are left out.
    pub fn without_nets(&mut self, reached: SeRating, max: SeRating) -> Option<Finding> {
        let changes = self.marks.take_changes();
        self.nets.forget(changes.digits);
        for unsearched in &mut self.unsearched {
            unsearched.add(changes);
        }
        let mut found = None;
        let mut visit = |finding| {
            found = Some(finding);
            ControlFlow::Break(())
        };
        for (detector, unsearched) in DETECTORS.iter().zip(&mut self.unsearched) {
            if detector.first.rating() > max {
                break;
            }
            if detector.needless_from <= reached
                || detector.first.assumes_unique() && !self.is_unique
            {
                continue;
            }
            let mut scan = Scan {
                marks: &self.marks,
                changed: *unsearched,
                wants_all: false,
                needs_no_marks: false,
                max,
                visit: &mut visit,
            };
            if (detector.find)(&mut scan).is_break() {
                // A search may have dropped from `changed` the digits on which it found nothing.
                *unsearched = scan.changed;
                break;
            }
            *unsearched = Changes::default();
        }
        found
    }
}

/// Every use of a named technique on `marks`, whether or not an easier one applies.
pub(super) fn all_uses(
    marks: &PencilMarks,
    technique: Technique,
    needs_no_marks: bool,
) -> Vec<Finding> {
    if technique >= Nishio {
        return nets::all_uses(marks, technique);
    }
    let mut found = Vec::new();
    let mut visit = |finding: Finding| {
        found.extend((finding.technique == technique).then_some(finding));
        GO_ON
    };
    if let Some(detector) = DETECTORS.iter().rfind(|detector| detector.first <= technique) {
        let mut scan = Scan {
            marks,
            changed: Changes::EVERYTHING,
            wants_all: true,
            needs_no_marks,
            max: SeRating::MAX,
            visit: &mut visit,
        };
        let _ = (detector.find)(&mut scan);
    }
    found
}
