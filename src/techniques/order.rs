//! The order in which the techniques are tried.

use std::ops::ControlFlow;

use super::finding::{Finding, Flow, GO_ON, Search};
use super::marks::{Changes, Marks};
use super::nets::{self, Nets, Pulse};
use super::scale::SeRating;
use super::technique::Technique::{self, *};
use super::{aligned, chains, fish, grave, locked, loops, singles, subsets, triples, wings};
use crate::progress::Cancelled;

/// The search for one technique, or for a family whose members are ranked together.
struct Rule {
    /// The easiest technique that the search finds. It may find any before the next rule's.
    first: Technique,
    /// Once a puzzle has this rating, other rules that cannot raise it do all that this one does.
    needless_from: SeRating,
    find: fn(&mut Search) -> Flow,
}

const fn rule(first: Technique, find: fn(&mut Search) -> Flow) -> Rule {
    Rule { first, needless_from: SeRating::MAX, find }
}

impl Rule {
    const fn needless_from(self, rating: SeRating) -> Rule {
        Rule { needless_from: rating, ..self }
    }
}

/// Sudoku Explainer 1.2.1's order. The nets come after these.
static RULES: [Rule; 25] = [
    rule(FullHouse, singles::full_houses).needless_from(singles::IN_A_LINE),
    rule(HiddenSingle, singles::hidden).needless_from(singles::IN_A_LINE),
    rule(DirectPointing, locked::direct_pointing).needless_from(Pointing.rating()),
    // Wherever this places a digit, so does direct pointing from the third box along the line.
    rule(DirectClaiming, locked::direct_claiming).needless_from(SeRating::from_tenths(0)),
    rule(DirectHiddenPair, |s| subsets::direct_hidden(s, DirectHiddenPair, 2))
        .needless_from(HiddenPair.rating()),
    rule(NakedSingle, singles::naked).needless_from(NakedSingle.rating()),
    rule(DirectHiddenTriple, |s| subsets::direct_hidden(s, DirectHiddenTriple, 3))
        .needless_from(HiddenTriple.rating()),
    rule(Pointing, locked::pointing),
    rule(Claiming, locked::claiming),
    rule(NakedPair, |s| subsets::naked(s, NakedPair, 2)),
    rule(XWing, |s| fish::find(s, XWing, 2)),
    rule(HiddenPair, |s| subsets::hidden(s, HiddenPair, 2)),
    rule(NakedTriple, |s| subsets::naked(s, NakedTriple, 3)),
    rule(Swordfish, |s| fish::find(s, Swordfish, 3)),
    rule(HiddenTriple, |s| subsets::hidden(s, HiddenTriple, 3)),
    rule(XyWing, wings::xy),
    rule(XyzWing, wings::xyz),
    rule(UniqueRectangle, loops::find),
    rule(NakedQuad, |s| subsets::naked(s, NakedQuad, 4)),
    rule(Jellyfish, |s| fish::find(s, Jellyfish, 4)),
    rule(HiddenQuad, |s| subsets::hidden(s, HiddenQuad, 4)),
    rule(Bug, grave::find),
    rule(AlignedPair, aligned::find),
    rule(XCycle, chains::find),
    rule(AlignedTriple, triples::find),
];

/// Finds the easiest step on marks that change as steps are taken.
pub(super) struct Finder {
    pub marks: Marks,
    /// Whether the puzzle is known to have just one solution.
    is_unique: bool,
    /// For each rule, what has changed since it last found nothing.
    unsearched: [Changes; RULES.len()],
    nets: Nets,
}

impl Finder {
    pub fn new(marks: Marks, is_unique: bool) -> Finder {
        Finder {
            marks,
            is_unique,
            unsearched: [Changes::EVERYTHING; RULES.len()],
            nets: Nets::default(),
        }
    }

    /// The next step, unless only trial and error is left.
    pub fn easiest(&mut self, pulse: Pulse) -> Result<Option<Finding>, Cancelled> {
        self.easiest_within(SeRating::default(), SeRating::MAX, pulse)
    }

    /// As [`Finder::easiest`], for a puzzle that is already rated `reached`, and whose singles up to
    /// that rating are placed. Rules that can no longer matter, or start above `max`, are left out.
    pub fn easiest_within(
        &mut self,
        reached: SeRating,
        max: SeRating,
        pulse: Pulse,
    ) -> Result<Option<Finding>, Cancelled> {
        match self.by_rules(reached, max) {
            None if max >= Nishio.rating() => self.nets.next(&self.marks, max, pulse),
            found => Ok(found),
        }
    }

    /// As [`Finder::easiest_within`] without the nets, and so always quick.
    pub fn by_rules(&mut self, reached: SeRating, max: SeRating) -> Option<Finding> {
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
        for (rule, unsearched) in RULES.iter().zip(&mut self.unsearched) {
            if rule.first.rating() > max {
                break;
            }
            if rule.needless_from <= reached || rule.first.assumes_unique() && !self.is_unique {
                continue;
            }
            let mut search = Search {
                marks: &self.marks,
                changed: *unsearched,
                wants_all: false,
                needs_no_marks: false,
                max,
                visit: &mut visit,
            };
            if (rule.find)(&mut search).is_break() {
                // A search may have struck out the digits on which it found nothing.
                *unsearched = search.changed;
                break;
            }
            *unsearched = Changes::default();
        }
        found
    }
}

/// Every use of a named technique on `marks`, whether or not an easier one applies.
pub(super) fn all_uses(marks: &Marks, technique: Technique, needs_no_marks: bool) -> Vec<Finding> {
    if technique >= Nishio {
        return nets::all_uses(marks, technique);
    }
    let mut found = Vec::new();
    let mut visit = |finding: Finding| {
        found.extend((finding.technique == technique).then_some(finding));
        GO_ON
    };
    if let Some(rule) = RULES.iter().rfind(|rule| rule.first <= technique) {
        let mut search = Search {
            marks,
            changed: Changes::EVERYTHING,
            wants_all: true,
            needs_no_marks,
            max: SeRating::MAX,
            visit: &mut visit,
        };
        let _ = (rule.find)(&mut search);
    }
    found
}
