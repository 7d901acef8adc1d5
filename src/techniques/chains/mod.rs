//! Cycles and forcing chains.
//!
//! Two candidates that cannot both be true are *weakly* linked. The only two of a cell, or the only
//! two places of a digit in a house, cannot both be false, and are *strongly* linked. A chain takes
//! the two kinds in turn, and its *length* here is its number of strong links.
//!
//! - A forcing chain leads from a claim to its opposite, which must therefore hold.
//! - A cycle leads from a claim back to itself, so its candidates are true and false in turn.
//!   Which half is true is not known.
//!
//! `reach` finds how long the shortest forcing chain is, from all candidates at once. `tree` traces
//! the chains from one candidate, and `cycles` uses it where a cycle may pass.

mod cycles;
mod reach;
mod tree;

use cycles::Cycle;
use reach::Reach;
use tree::Tree;
pub(super) use tree::trace;

use super::finding::{Claim, Finding, Flow, GO_ON, Links, Reason, Scan};
use super::marks::{CandidateSet, PencilMarks};
use super::scale::SeRating;
use super::technique::Technique;
use crate::board::{Candidate, DigitSet};

/// No chain is longer, since it would make some candidate true twice.
const LONGEST: usize = 729;

/// A shorter one is a naked subset.
const SHORTEST_Y_CYCLE: usize = 4;

/// The Explainer takes the chain that comes first in this order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Rank {
    rating: SeRating,
    /// How many different claims the chain makes.
    claims: usize,
    links: Links,
    start: Candidate,
    is_open: bool,
}

impl Rank {
    fn new(technique: Technique, claims: usize, links: Links, start: Candidate) -> Rank {
        let is_open =
            !matches!(technique, Technique::XCycle | Technique::YCycle | Technique::Cycle);
        Rank { rating: technique.rating().for_claims(claims), claims, links, start, is_open }
    }
}

/// The chains found so far.
struct FoundChains<'a> {
    marks: &'a PencilMarks,
    wants_all: bool,
    max: SeRating,
    /// Unless all are wanted, only the best.
    found: Vec<(Rank, Finding)>,
}

/// Reports the easiest chain, or if all are wanted, the shortest for each candidate.
pub(super) fn find(scan: &mut Scan) -> Flow {
    // A chain of any length goes before the techniques from 7.5 on, even if it rates higher.
    let max = if scan.max > SeRating::MAX_DIABOLICAL { SeRating::MAX } else { scan.max };
    let mut chains =
        FoundChains { marks: scan.marks, wants_all: scan.wants_all, max, found: Vec::new() };
    for digit in scan.changed.digits {
        let has_links = scan.marks.houses_with_two(digit).iter().nth(1).is_some();
        if !has_links || !chains.explore(Links::Places, digit.into()) {
            scan.changed.digits = scan.changed.digits - digit.into();
        }
    }
    chains.add_y_cycles();
    chains.explore(Links::Both, DigitSet::ALL);
    chains.found.sort_by_cached_key(|&(rank, _)| rank);
    for (_, finding) in chains.found {
        scan.report(finding)?;
    }
    GO_ON
}

impl FoundChains<'_> {
    /// Adds the chains on `digits`, shortest first. Returns whether there may be any.
    fn explore(&mut self, links: Links, digits: DigitSet) -> bool {
        if !self.is_worth(cycles::technique(links), 4) {
            return true;
        }
        match digits.iter().map(|digit| self.marks.cells(digit).len()).sum() {
            0 => false,
            1..=64 => self.explore_with(Reach::<1>::new(self.marks, links, digits), links),
            65..=128 => self.explore_with(Reach::<2>::new(self.marks, links, digits), links),
            129..=256 => self.explore_with(Reach::<4>::new(self.marks, links, digits), links),
            _ => self.explore_with(Reach::<12>::new(self.marks, links, digits), links),
        }
    }

    fn explore_with<const WORDS: usize>(&mut self, mut reach: Reach<WORDS>, links: Links) -> bool {
        let mut has_chains = false;
        for length in 1..=LONGEST {
            if !self.is_worth(cycles::technique(links), 2 * length) {
                return true;
            }
            if !reach.lengthen() {
                break;
            }
            // A cycle that rules something out gives forcing chains too, which are no longer.
            if reach.has_refutations() {
                has_chains = true;
                for [start, next] in reach.cycle_links() {
                    let mut tree = Tree::new(self.marks, links, self.marks.live());
                    let cycle = cycles::shortest(self.marks, &mut tree, start, Some(next), length);
                    self.add_cycle(links, cycle);
                }
                for refutation in reach.take_refutations() {
                    self.add_forcing(refutation, links, 2 * length + 2);
                    if !self.wants_all {
                        break;
                    }
                }
            }
        }
        has_chains
    }

    fn add_forcing(&mut self, start: Claim, links: Links, claims: usize) {
        let technique = match links {
            Links::Places if claims <= 6 => Technique::TurbotFish,
            Links::Places => Technique::XChain,
            Links::Cells | Links::Both => Technique::ForcingChain,
        };
        let reason = Reason::Forcing { start, links };
        let finding = Finding::concluding(technique, start.opposite(), reason);
        self.add(Rank::new(technique, claims, links, start.candidate), finding);
    }

    fn add_y_cycles(&mut self) {
        if !self.is_worth(Technique::YCycle, 2 * SHORTEST_Y_CYCLE) {
            return;
        }
        let cells = cycles::y_cycle_cells(self.marks);
        if cells.is_empty() {
            return;
        }
        let within = CandidateSet::of(cells, DigitSet::ALL) & *self.marks.live();
        let mut tree = Tree::new(self.marks, Links::Cells, &within);
        let mut longest = LONGEST;
        for start in within.iter() {
            if longest < SHORTEST_Y_CYCLE {
                break;
            }
            let cycle = cycles::shortest(self.marks, &mut tree, start, None, longest);
            if let Some(cycle) = cycle.as_ref().filter(|_| !self.wants_all) {
                longest = cycle.claims.len() / 2 - 1;
            }
            self.add_cycle(Links::Cells, cycle);
        }
    }

    fn add_cycle(&mut self, links: Links, cycle: Option<Cycle>) {
        let Some(Cycle { claims, targets }) = cycle else { return };
        let technique = cycles::technique(links);
        let first =
            claims.iter().fold(claims[0].candidate, |least, claim| least.min(claim.candidate));
        let rank = Rank::new(technique, claims.len() - 1, links, first);
        self.add(rank, Finding::eliminating(technique, targets, Reason::Cycle(claims)));
    }

    /// Whether a chain of this kind and size could be wanted.
    fn is_worth(&self, technique: Technique, claims: usize) -> bool {
        let rating = technique.rating().for_claims(claims);
        match self.found.first() {
            _ if self.wants_all => true,
            Some((best, _)) => (rating, claims) <= (best.rating, best.claims),
            None => rating <= self.max,
        }
    }

    fn add(&mut self, rank: Rank, finding: Finding) {
        let finding = Finding { rating: rank.rating, ..finding };
        if self.wants_all {
            let effect = |finding: &Finding| (finding.technique, finding.place, finding.eliminate);
            if self.found.iter().all(|(_, other)| effect(other) != effect(&finding)) {
                self.found.push((rank, finding));
            }
        } else if self.found.first().map_or(rank.rating <= self.max, |(best, _)| rank < *best) {
            self.found.clear();
            self.found.push((rank, finding));
        }
    }
}
