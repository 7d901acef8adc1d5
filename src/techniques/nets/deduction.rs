//! A conclusion, and how it was reached.

use super::graph::{CELL, Graph, Need, Remaining};
use crate::board::{Candidate, Cell, House};
use crate::techniques::finding::Claim;
use crate::techniques::marks::Numbers;

/// What a net assumes. Of two nets of one size, the Explainer takes the first in this order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) enum Split {
    /// That the candidate is true, and then that it is false.
    Either(Candidate),
    /// Each candidate of the cell in turn.
    Cell(Cell),
    /// Each place for a digit in the house in turn, of which this is the first.
    Places(Candidate, House),
    /// This claim, which turns out to be wrong.
    Wrong(Claim),
}

impl Split {
    /// The need whose candidates are the cases.
    pub fn need(self) -> Option<Need> {
        match self {
            Split::Cell(cell) => Some(Need::Cell(cell)),
            Split::Places(first, house) => Some(Need::Place(house, first.digit())),
            Split::Either(_) | Split::Wrong(_) => None,
        }
    }

    pub(super) fn on<const WORDS: usize>(
        need: usize,
        graph: &Graph<WORDS>,
        remaining: &Remaining<WORDS>,
    ) -> Split {
        match Need::numbered(need) {
            Need::Cell(cell) => Split::Cell(cell),
            Need::Place(house, _) => {
                Split::Places(graph.candidate(graph.first_in(need, remaining.slots[need])), house)
            }
        }
    }

    pub(super) fn assumptions<const WORDS: usize>(
        self,
        graph: &Graph<WORDS>,
        remaining: &Remaining<WORDS>,
    ) -> impl Iterator<Item = Claim> {
        let claims = match self {
            Split::Either(candidate) => [Some(Claim::on(candidate)), Some(Claim::off(candidate))],
            Split::Wrong(claim) => [Some(claim), None],
            Split::Cell(_) | Split::Places(..) => [None, None],
        };
        let (need, slots) =
            self.need().map_or((0, 0), |need| (need.number(), remaining.slots[need.number()]));
        let cases = graph.in_slots(need, slots).map(|number| Claim::on(graph.candidate(number)));
        claims.into_iter().flatten().chain(cases)
    }
}

/// A conclusion, with just enough to find its net again. The *least* in this order is taken.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Debug)]
pub(super) struct Deduction {
    pub size: usize,
    pub split: Split,
    pub conclusion: Claim,
}

impl Deduction {
    /// The claim is wrong, by a net of this size.
    pub fn refuting(claim: Claim, size: usize) -> Deduction {
        Deduction { size, split: Split::Wrong(claim), conclusion: claim.opposite() }
    }

    /// The candidate that is false, or the others in the cell of the one that is true.
    pub fn removed<const WORDS: usize>(&self, graph: &Graph<WORDS>) -> Numbers<WORDS> {
        let number = graph.number(self.conclusion.candidate);
        let cell = graph.members[usize::from(graph.vertex(number).needs[CELL])];
        if self.conclusion.is_true { cell - Numbers::only(number) } else { Numbers::only(number) }
    }
}

/// The least deduction of each conclusion.
#[derive(Default)]
pub(super) struct LeastDeductions {
    /// By claim: where its deduction stands, if it has one.
    places: Vec<Option<u16>>,
    deductions: Vec<Deduction>,
}

impl LeastDeductions {
    #[inline]
    pub fn offer(&mut self, deduction: Deduction) {
        // Most searches find nothing, and never pay for the table.
        self.places.resize(2 * 729, None);
        let Claim { candidate, is_true } = deduction.conclusion;
        match &mut self.places[2 * candidate.index() + usize::from(is_true)] {
            Some(place) => {
                let least = &mut self.deductions[usize::from(*place)];
                *least = deduction.min(*least);
            }
            place => {
                *place = Some(self.deductions.len() as u16);
                self.deductions.push(deduction);
            }
        }
    }

    pub fn sorted(mut self) -> Vec<Deduction> {
        self.deductions.sort_unstable();
        self.deductions
    }
}
