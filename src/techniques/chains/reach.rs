//! What every candidate implies, for all candidates at once.
//!
//! Each end of a strong link keeps the set of candidates that would make it true, and the set that
//! would make it false. One round passes these sets along every link, and so lengthens all chains
//! by one.

use crate::board::{Candidate, CellSet, Digit, DigitSet};
use crate::techniques::finding::{Claim, Links};
use crate::techniques::marks::{
    CandidateSet, LiveNumbers, Numbers, PencilMarks, cell_at, slots_of,
};
use crate::vector::Cpu;

/// What is known of one candidate. Only the ends of strong links have anything in their sets.
#[derive(Clone, Copy)]
struct Implications<const WORDS: usize> {
    /// The candidates that it is weakly linked to.
    rivals: Numbers<WORDS>,
    /// The candidates that would make it true.
    true_if: Numbers<WORDS>,
    /// The candidates that would make it false.
    false_if: Numbers<WORDS>,
}

/// The implications of chains up to some length, among at most `64 * WORDS` candidates.
pub(super) struct Reach<const WORDS: usize> {
    numbering: LiveNumbers,
    nodes: Vec<Implications<WORDS>>,
    strong: Vec<[u16; 2]>,
    /// The weak links between ends of strong links.
    weak: Vec<[u16; 2]>,
    is_started: bool,
    /// The candidates that would make a rival true.
    refuted: Numbers<WORDS>,
    reported: Numbers<WORDS>,
}

impl<const WORDS: usize> Reach<WORDS> {
    pub fn new(marks: &PencilMarks, links: Links, digits: DigitSet) -> Self {
        let numbering = LiveNumbers::new(marks, digits);
        let nothing = Numbers::EMPTY;
        let blank = Implications { rivals: nothing, true_if: nothing, false_if: nothing };
        let mut reach = Reach {
            nodes: vec![blank; numbering.candidates.len()],
            strong: Vec::with_capacity(64 * WORDS),
            weak: Vec::with_capacity(256 * WORDS),
            numbering,
            is_started: false,
            refuted: nothing,
            reported: nothing,
        };
        let bivalue = if links == Links::Both { marks.bivalue() } else { CellSet::EMPTY };
        let mut ends = CandidateSet::EMPTY;
        for digit in digits {
            ends.insert(reach.link_houses(marks, digit, bivalue), digit);
        }
        if links == Links::Both {
            reach.link_cells(marks, &ends);
        }
        reach
    }

    /// Adds the links on one digit, and returns the cells where it ends a strong link.
    fn link_houses(&mut self, marks: &PencilMarks, digit: Digit, bivalue: CellSet) -> CellSet {
        let numbering = &self.numbering;
        let mut ends = bivalue & marks.cells(digit);
        for house in marks.houses_with_two(digit).iter() {
            let slots = marks.places(house)[digit.index()];
            let pair =
                [slots.trailing_zeros(), slots.ilog2()].map(|slot| cell_at(house, slot as usize));
            ends = ends | CellSet::from_iter(pair);
            self.strong.push(pair.map(|cell| numbering.of(cell, digit)));
        }
        let mut in_house = [Numbers::EMPTY; 27];
        for cell in marks.cells(digit) {
            let itself = Numbers::only(numbering.of(cell, digit));
            for (house, _) in slots_of(cell) {
                in_house[house.index()] = in_house[house.index()] | itself;
            }
        }
        let mut later = ends;
        for cell in ends {
            let number = numbering.of(cell, digit);
            let [row, column, square] = slots_of(cell).map(|(house, _)| in_house[house.index()]);
            self.nodes[usize::from(number)].rivals =
                (row | column | square) - Numbers::only(number);
            later = later - cell.into();
            for peer in cell.peers() & later {
                self.weak.push([number, numbering.of(peer, digit)]);
            }
        }
        ends
    }

    /// Adds the links within cells.
    fn link_cells(&mut self, marks: &PencilMarks, ends: &CandidateSet) {
        for cell in ends.cells() {
            let numbers = self.numbering.all_of(cell);
            let all =
                numbers.clone().fold(Numbers::EMPTY, |all, number| all | Numbers::only(number));
            if numbers.len() == 2 {
                self.strong.push([numbers.start, numbers.start + 1]);
            }
            let mut earlier = [0; 9];
            let mut count = 0;
            for (number, digit) in numbers.zip(marks.digits(cell)) {
                if ends[digit].contains(cell) {
                    let node = &mut self.nodes[usize::from(number)];
                    node.rivals = node.rivals | (all - Numbers::only(number));
                    self.weak.extend(earlier[..count].iter().map(|&other| [other, number]));
                    earlier[count] = number;
                    count += 1;
                }
            }
        }
    }

    /// Allows chains one strong link more. Returns whether they reach any further.
    pub fn lengthen(&mut self) -> bool {
        Cpu::best().vectorised(
            #[inline(always)]
            || self.pass_along_links(),
        )
    }

    #[inline(always)]
    fn pass_along_links(&mut self) -> bool {
        let nodes = &mut self.nodes[..];
        if self.is_started {
            for link in &self.weak {
                let [a, b] = link.map(usize::from);
                nodes[a].false_if = nodes[a].false_if | nodes[b].true_if;
                nodes[b].false_if = nodes[b].false_if | nodes[a].true_if;
            }
        } else {
            for node in &mut *nodes {
                node.false_if = node.rivals;
            }
        }
        self.is_started = true;
        let mut gained = Numbers::EMPTY;
        let mut refuted = self.refuted;
        for link in &self.strong {
            let [a, b] = link.map(usize::from);
            for (from, to) in [(a, b), (b, a)] {
                let causes = nodes[from].false_if;
                gained = gained | (causes - nodes[to].true_if);
                refuted = refuted | (causes & nodes[to].rivals);
                nodes[to].true_if = nodes[to].true_if | causes;
            }
        }
        self.refuted = refuted;
        !gained.is_empty()
    }

    pub fn has_refutations(&self) -> bool {
        !self.refuted.is_empty()
    }

    /// The claims that have come to imply their opposites since the last call, by candidate.
    pub fn take_refutations(&mut self) -> impl Iterator<Item = Claim> {
        let refuted = self.refuted - self.reported;
        self.reported = self.refuted;
        // If a candidate would make its strong partner true, the partner cannot be false.
        let mut forced = Numbers::EMPTY;
        for link in self.strong.iter().filter(|_| !refuted.is_empty()) {
            let [a, b] = link.map(usize::from);
            for (from, to) in [(a, b), (b, a)] {
                if (self.nodes[to].true_if & refuted).contains(from as u16) {
                    forced = forced | Numbers::only(to as u16);
                }
            }
        }
        let candidates = &self.numbering.candidates;
        (refuted | forced).iter().map(move |number| Claim {
            candidate: candidates[usize::from(number)],
            is_true: refuted.contains(number),
        })
    }

    /// The weak links that may lie on a cycle that rules something out.
    ///
    /// Such a cycle has a weak link whose ends share a rival, and whatever makes one end false
    /// makes the other true.
    pub fn cycle_links(&self) -> impl Iterator<Item = [Candidate; 2]> {
        let is_promising = move |&[a, b]: &[usize; 2]| {
            let (first, second) = (&self.nodes[a], &self.nodes[b]);
            !(first.rivals & second.rivals & self.refuted).is_empty()
                && (second.rivals - first.true_if).is_empty()
                && self.numbering.candidates[a].digit() == self.numbering.candidates[b].digit()
        };
        let links = self.weak.iter().map(|link| link.map(usize::from));
        links.filter(is_promising).map(|link| link.map(|end| self.numbering.candidates[end]))
    }
}
