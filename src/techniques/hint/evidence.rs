//! A finding's evidence, in one shape for every technique.

use crate::board::{Candidate, CellSet, DigitSet, House, Puzzle};
use crate::techniques::chains;
use crate::techniques::finding::{Claim, Escape, Finding, Reason, Subset};
use crate::techniques::marks::{CandidateSet, HouseSet, PencilMarks};
use crate::techniques::nets::{Action, Inference, Need, Net};

/// What a picture of a step shows, whatever its technique.
#[derive(Clone, PartialEq, Eq, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Evidence {
    /// The pencil marks before the step. A filled cell has its digit as its only mark.
    pub marks: Puzzle,
    /// The cells that are filled. An empty cell may be down to one mark too.
    pub filled: CellSet,
    /// The houses that the reasoning is about.
    pub houses: Vec<House>,
    /// The cells that the reasoning is about.
    pub cells: CellSet,
    /// The candidates that form the pattern, in ascending order.
    pub pattern: Vec<Candidate>,
    /// For a chain, its links in order. In a single chain, each begins where the one before it
    /// ends.
    pub links: Vec<Link>,
}

/// One link of a chain: if one claim holds, so does the other.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Link {
    /// What is known so far.
    pub from: Claim,
    /// What follows.
    pub to: Claim,
}

/// What a finding rests on.
#[derive(Default)]
pub(crate) struct Grounds {
    houses: Vec<House>,
    pattern: CandidateSet,
    links: Vec<Link>,
    /// The finding holds as long as those of these candidates that are gone stay gone.
    pub premises: CandidateSet,
}

impl Grounds {
    pub fn of(finding: &Finding, marks: &PencilMarks) -> Grounds {
        let mut grounds = Grounds::default();
        let placed = finding.place.map_or(CandidateSet::EMPTY, CandidateSet::from);
        let placed_digit = placed.digits_in(CellSet::ALL);
        match finding.reason {
            Reason::HiddenSingle(house) => grounds.add_places(house, placed_digit),
            Reason::NakedSingle => grounds.add_cells(placed.cells()),
            Reason::Locked { digit, base, cover, single_in } => {
                grounds.add_places(base, digit.into());
                grounds.houses.push(cover);
                if let Some(house) = single_in {
                    grounds.add_house(house, digit.into());
                }
            }
            Reason::Naked(subset) => grounds.add_naked(subset),
            Reason::Hidden(subset) => {
                grounds.add_places(subset.house, subset.digits);
                grounds.add_house(subset.house, placed_digit);
            }
            Reason::Fish { digit, base, cover } => {
                for house in base.iter() {
                    grounds.add_places(house, digit.into());
                }
                grounds.houses.extend(cover.iter());
            }
            Reason::Wing { pivot, pincers: [first, second], .. } => {
                grounds.add_cells(CellSet::from_iter([pivot, first, second]));
            }
            Reason::Loop { cells, escape, .. } => {
                grounds.add_cells(cells);
                grounds.add_escape(escape);
            }
            Reason::Grave { extras, escape } => {
                grounds.pattern = extras;
                grounds.premises = CandidateSet::of(CellSet::ALL, DigitSet::ALL);
                grounds.add_escape(escape);
            }
            Reason::AlignedPair { pair, excluders } => {
                grounds.add_cells(excluders | CellSet::from_iter(pair));
            }
            Reason::Forcing { start, links } => {
                grounds.add_chain(chains::trace(marks, links, start), marks);
            }
            Reason::Cycle(ref claims) => grounds.add_chain(claims.clone(), marks),
            Reason::AlignedTriple { triple, excluders } => {
                grounds.add_cells(excluders | CellSet::from_iter(triple));
            }
            Reason::Net(ref net) => {
                if let Some(Need::Place(house, _)) = net.split.need() {
                    grounds.houses.push(house);
                }
                grounds.add_net(net, false);
            }
            #[cfg(feature = "serde")]
            Reason::Ladder(_) => {}
            Reason::Search => {}
        }
        grounds.pattern = (grounds.pattern | placed) & *marks.live();
        grounds
    }

    /// The evidence as it is to be shown on `marks`.
    pub fn shown_on(&self, marks: &PencilMarks) -> Evidence {
        Evidence {
            marks: marks.to_puzzle(),
            filled: CellSet::ALL - marks.empty(),
            houses: self.houses.clone(),
            cells: self.pattern.cells(),
            pattern: self.pattern.iter().collect(),
            links: self.links.clone(),
        }
    }

    /// The finding rests on which candidates `cells` have.
    fn add_cells(&mut self, cells: CellSet) {
        self.add_pattern(CandidateSet::of(cells, DigitSet::ALL));
    }

    /// The finding rests on where `digits` can go in `house`, and they are part of its pattern.
    fn add_places(&mut self, house: House, digits: DigitSet) {
        self.add_pattern(CandidateSet::of(house.cells(), digits));
        self.add_house(house, digits);
    }

    /// The finding rests on where `digits` can go in `house`.
    fn add_house(&mut self, house: House, digits: DigitSet) {
        self.premises = self.premises | CandidateSet::of(house.cells(), digits);
        if !self.houses.contains(&house) {
            self.houses.push(house);
        }
    }

    fn add_pattern(&mut self, candidates: CandidateSet) {
        self.pattern = self.pattern | candidates;
        self.premises = self.premises | candidates;
    }

    fn add_naked(&mut self, subset: Subset) {
        self.add_cells(subset.cells);
        self.houses.push(subset.house);
    }

    fn add_escape(&mut self, escape: Escape) {
        match escape {
            Escape::OneCell | Escape::OneDigit => {}
            Escape::Naked(subset) => self.add_naked(subset),
            Escape::Hidden(subset) => self.add_places(subset.house, subset.digits),
            Escape::Locked { house, digit } => self.add_places(house, digit.into()),
        }
    }

    fn add_chain(&mut self, claims: Vec<Claim>, marks: &PencilMarks) {
        self.pattern = claims.iter().map(|claim| claim.candidate).collect();
        for strong in claims.windows(2).filter(|pair| pair[1].is_true) {
            let cells: CellSet = strong.iter().map(|claim| claim.candidate.cell()).collect();
            let digit = strong[0].candidate.digit();
            let rests_on = match house_of_only(cells, marks.cells(digit)) {
                Some(house) => CandidateSet::of(house.cells(), digit),
                None => CandidateSet::of(cells, DigitSet::ALL),
            };
            self.premises = self.premises | rests_on;
        }
        self.links = claims.windows(2).map(|pair| Link { from: pair[0], to: pair[1] }).collect();
    }

    /// A net within a net adds to the pattern, but has no links, which would hide the others.
    fn add_net(&mut self, net: &Net, is_nested: bool) {
        if let Some(need) = net.split.need() {
            self.premises = self.premises | need.candidates();
        }
        for case in &net.cases {
            for (index, inference) in case.iter().enumerate() {
                self.add_inference(inference);
                for link in Net::links(case, index) {
                    if !is_nested && !self.links.contains(&link) {
                        self.links.push(link);
                    }
                }
            }
        }
    }

    fn add_inference(&mut self, Inference { premises, action }: &Inference) {
        self.pattern = self.pattern | premises.iter().map(|premise| premise.candidate).collect();
        match action {
            Action::Assume(claim) => self.pattern = self.pattern | claim.candidate.into(),
            Action::Place(_, need) | Action::Empty(need) => self.add_pattern(need.candidates()),
            Action::Pattern { bases, .. } => {
                bases.iter().for_each(|base| self.add_pattern(base.candidates()));
            }
            Action::Nest(net) => self.add_net(net, true),
            Action::Exclude => {}
        }
    }
}

/// A house in which the two `cells` are the only ones of `places`.
pub(crate) fn house_of_only(cells: CellSet, places: CellSet) -> Option<House> {
    let mut houses = HouseSet::around(cells).iter();
    houses.find(|house| cells.len() == 2 && house.cells() & places == cells)
}
