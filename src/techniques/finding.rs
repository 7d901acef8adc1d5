//! What a search for a technique is given, and what it finds.

use std::ops::ControlFlow;

use super::marks::{CandidateSet, Changes, HouseSet, PencilMarks};
use super::nets::Net;
use super::scale::SeRating;
use super::technique::Technique;
use crate::board::{Candidate, Cell, CellSet, Digit, DigitSet, House};

/// Whether a search is to go on.
pub(crate) type Flow = ControlFlow<()>;
pub(crate) const GO_ON: Flow = ControlFlow::Continue(());

/// One search for a technique: where to look, and where to report.
pub(crate) struct Scan<'a> {
    pub marks: &'a PencilMarks,
    /// A pattern that lies in one house, or has one digit, need only be sought in these.
    pub changed: Changes,
    /// Whether every use is wanted. Otherwise the easier techniques are known to be exhausted, and
    /// a pattern that one of them would have covered may be passed over.
    pub wants_all: bool,
    /// Whether the filled cells alone, without the pencil marks, are known to leave one solution.
    pub needs_no_marks: bool,
    /// A use that rates higher than this may be passed over.
    pub max: SeRating,
    pub visit: &'a mut dyn FnMut(Finding) -> Flow,
}

impl Scan<'_> {
    /// Reports a finding, unless it changes nothing.
    pub fn report(&mut self, finding: Finding) -> Flow {
        if finding.is_useful() { (self.visit)(finding) } else { GO_ON }
    }
}

/// One use of a technique.
#[derive(Clone, Debug)]
pub(crate) struct Finding {
    pub technique: Technique,
    pub rating: SeRating,
    pub place: Option<Candidate>,
    pub eliminate: CandidateSet,
    pub reason: Reason,
}

impl Finding {
    pub fn placing(technique: Technique, candidate: Candidate, reason: Reason) -> Finding {
        let nothing = Finding::eliminating(technique, CandidateSet::EMPTY, reason);
        Finding { place: Some(candidate), ..nothing }
    }

    pub fn eliminating(technique: Technique, eliminate: CandidateSet, reason: Reason) -> Finding {
        Finding { technique, rating: technique.rating(), place: None, eliminate, reason }
    }

    /// Places the claim's candidate, or rules it out.
    pub fn concluding(technique: Technique, claim: Claim, reason: Reason) -> Finding {
        match claim.is_true {
            true => Finding::placing(technique, claim.candidate, reason),
            false => Finding::eliminating(technique, claim.candidate.into(), reason),
        }
    }

    /// This finding, rated `tenths` higher.
    pub fn harder_by(self, tenths: usize) -> Finding {
        Finding { rating: self.rating.plus(tenths), ..self }
    }

    pub fn is_useful(&self) -> bool {
        self.place.is_some() || !self.eliminate.is_empty()
    }

    pub fn apply(&self, marks: &mut PencilMarks) {
        match self.place {
            Some(candidate) => marks.place(candidate),
            None => marks.eliminate(&self.eliminate),
        }
    }
}

/// Why a finding holds, in the terms of its family. Binary serde formats store a variant by its
/// position, so new ones go last.
#[derive(Clone, PartialEq, Eq, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) enum Reason {
    /// The digit has no other place in this house.
    HiddenSingle(House),
    /// The cell has no other candidate.
    NakedSingle,
    /// In `base` the digit lies within `cover`. The direct form leaves it one place in `single_in`.
    Locked { digit: Digit, base: House, cover: House, single_in: Option<House> },
    /// The cells can hold only the digits.
    Naked(Subset),
    /// The digits can go only in the cells.
    Hidden(Subset),
    /// In the `base` houses the digit lies within as many `cover` houses.
    Fish { digit: Digit, base: HouseSet, cover: HouseSet },
    /// Whatever `pivot` holds, it or a pincer holds `digit`.
    Wing { pivot: Cell, pincers: [Cell; 2], digit: Digit },
    /// With only `digits` in `cells`, the two could swap.
    Loop { cells: CellSet, digits: DigitSet, escape: Escape },
    /// Without `extras`, every empty cell could swap its two candidates.
    Grave { extras: CandidateSet, escape: Escape },
    /// Each pairing that is ruled out would empty one of the `excluders`, or repeat a digit.
    AlignedPair { pair: [Cell; 2], excluders: CellSet },
    /// A chain from this claim ends in its opposite. It is traced only if it is to be shown.
    Forcing { start: Claim, links: Links },
    /// Each claim implies the next, and the last is the first again.
    Cycle(Vec<Claim>),
    /// Only in a hint that 0.2.0 stored.
    #[cfg(feature = "serde")]
    Ladder(Vec<super::LadderStep>),
    /// Only a search shows it.
    Search,
    /// As [`Reason::AlignedPair`], for three cells.
    AlignedTriple { triple: [Cell; 3], excluders: CellSet },
    /// A chain that branches.
    Net(Net),
}

/// As many cells of a house as digits.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Subset {
    pub house: House,
    pub cells: CellSet,
    pub digits: DigitSet,
}

/// A pattern that would allow a second solution must be broken by one of its *extra* candidates.
/// This is what follows from that. Players number the cases as types 1 to 4.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) enum Escape {
    /// Type 1: the extras are all in one cell.
    OneCell,
    /// Type 2: the extras are all one digit.
    OneDigit,
    /// Type 3: the extras act as one more cell, which completes this naked subset.
    Naked(Subset),
    /// Type 3: the two cells with extras act as one, which completes this hidden subset.
    Hidden(Subset),
    /// Type 4: in `house`, only the two cells with extras can hold `digit`.
    Locked { house: House, digit: Digit },
}

impl Escape {
    /// The type by which players know the case.
    pub(crate) fn number(self) -> u8 {
        match self {
            Escape::OneCell => 1,
            Escape::OneDigit => 2,
            Escape::Naked(_) | Escape::Hidden(_) => 3,
            Escape::Locked { .. } => 4,
        }
    }
}

/// How a chain may get from a false candidate to a true one.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) enum Links {
    /// By a digit's only other place in a house. The chain keeps to one digit.
    Places,
    /// By a cell's only other candidate.
    Cells,
    /// Either way.
    Both,
}

/// That a candidate is true, or that it is false.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Claim {
    /// The digit and the cell that the claim is about.
    pub candidate: Candidate,
    /// Whether the cell holds the digit.
    pub is_true: bool,
}

impl Claim {
    pub(super) fn on(candidate: Candidate) -> Claim {
        Claim { candidate, is_true: true }
    }

    pub(super) fn off(candidate: Candidate) -> Claim {
        Claim { candidate, is_true: false }
    }

    pub(super) fn opposite(self) -> Claim {
        Claim { is_true: !self.is_true, ..self }
    }
}
