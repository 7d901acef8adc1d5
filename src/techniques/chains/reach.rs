//! What every candidate implies, for all candidates at once.
//!
//! The candidates are numbered, so that a set of them is a few words. Each end of a strong link
//! keeps the set of candidates that would make it true, and the set that would make it false. One
//! round passes these sets along every link, and so lengthens all chains by one.

use std::ops::{BitAnd, BitOr, Sub};

use crate::board::{Candidate, Cell, CellSet, DigitSet, House};
use crate::techniques::finding::{Claim, Links};
use crate::techniques::marks::{Marks, cell_at, slots_of};
use crate::techniques::sets::{count, ones};

/// A set of candidates by their numbers.
#[derive(Clone, Copy, PartialEq)]
struct Numbers<const WORDS: usize>([u64; WORDS]);

impl<const WORDS: usize> Numbers<WORDS> {
    const EMPTY: Self = Numbers([0; WORDS]);

    fn insert(&mut self, number: usize) {
        self.0[number / 64 % WORDS] |= 1 << (number % 64);
    }

    fn contains(self, number: usize) -> bool {
        self.0[number / 64 % WORDS] >> (number % 64) & 1 == 1
    }

    fn is_empty(self) -> bool {
        self.0.iter().fold(0, |all, word| all | word) == 0
    }

    fn iter(self) -> impl Iterator<Item = usize> {
        (0..WORDS).flat_map(move |word| ones(self.0[word]).map(move |bit| 64 * word + bit))
    }
}

impl<const WORDS: usize> BitOr for Numbers<WORDS> {
    type Output = Self;
    fn bitor(self, other: Self) -> Self {
        Numbers(std::array::from_fn(|word| self.0[word] | other.0[word]))
    }
}

impl<const WORDS: usize> BitAnd for Numbers<WORDS> {
    type Output = Self;
    fn bitand(self, other: Self) -> Self {
        Numbers(std::array::from_fn(|word| self.0[word] & other.0[word]))
    }
}

impl<const WORDS: usize> Sub for Numbers<WORDS> {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Numbers(std::array::from_fn(|word| self.0[word] & !other.0[word]))
    }
}

/// One candidate. Only the ends of strong links have anything in their sets.
#[derive(Clone, Copy)]
struct Node<const WORDS: usize> {
    /// The candidates that it is weakly linked to.
    rivals: Numbers<WORDS>,
    /// The candidates that would make it true.
    true_if: Numbers<WORDS>,
    /// The candidates that would make it false.
    false_if: Numbers<WORDS>,
}

/// The implications of chains up to some length, among at most `64 * WORDS` candidates.
pub(super) struct Reach<const WORDS: usize> {
    /// The candidates in ascending order. A candidate's number is its place here.
    candidates: Vec<Candidate>,
    nodes: Vec<Node<WORDS>>,
    strong: Vec<[u16; 2]>,
    /// The weak links between ends of strong links.
    weak: Vec<[u16; 2]>,
    ends: Numbers<WORDS>,
    is_started: bool,
    /// The candidates that would make a rival true.
    refuted: Numbers<WORDS>,
    reported: Numbers<WORDS>,
}

impl<const WORDS: usize> Reach<WORDS> {
    pub fn new(marks: &Marks, links: Links, digits: DigitSet) -> Self {
        let mut candidates = Vec::with_capacity(64 * WORDS);
        let mut numbers = [0u16; 729];
        let mut in_cell = [Numbers::EMPTY; 81];
        let mut in_house = [[Numbers::EMPTY; 27]; 9];
        let mut strong = Vec::with_capacity(64 * WORDS);
        let cells = digits.iter().fold(CellSet::EMPTY, |all, digit| all | marks.cells(digit));
        for cell in cells {
            for digit in marks.digits(cell) & digits {
                let (candidate, number) = (Candidate::new(cell, digit), candidates.len());
                numbers[candidate.index()] = number as u16;
                candidates.push(candidate);
                in_cell[cell.index()].insert(number);
                for (house, _) in slots_of(cell) {
                    in_house[digit.index()][house.index()].insert(number);
                }
            }
            if links == Links::Both && count(marks.digits(cell).bits()) == 2 {
                let last = candidates.len() as u16 - 1;
                strong.push([last - 1, last]);
            }
        }
        for house in House::all() {
            for digit in marks.missing(house) & digits {
                let slots = marks.places(house)[digit.index()];
                if count(slots) == 2 {
                    let pair = [slots.trailing_zeros(), slots.ilog2()];
                    let number = |cell: Cell| numbers[Candidate::new(cell, digit).index()];
                    strong.push(pair.map(|slot| number(cell_at(house, slot as usize))));
                }
            }
        }

        let mut ends = Numbers::EMPTY;
        for &end in strong.as_flattened() {
            ends.insert(end.into());
        }
        let nothing = Numbers::EMPTY;
        let mut nodes =
            vec![Node { rivals: nothing, true_if: nothing, false_if: nothing }; candidates.len()];
        let mut weak = Vec::with_capacity(256 * WORDS);
        let mut earlier = Numbers::EMPTY;
        for end in ends.iter() {
            let (cell, digit) = (candidates[end].cell(), candidates[end].digit());
            let mut itself = Numbers::EMPTY;
            itself.insert(end);
            let houses = slots_of(cell).map(|(house, _)| in_house[digit.index()][house.index()]);
            let rivals = houses.into_iter().fold(in_cell[cell.index()], BitOr::bitor) - itself;
            nodes[end] = Node { rivals, true_if: nothing, false_if: rivals };
            for rival in (rivals & earlier).iter() {
                weak.push([rival as u16, end as u16]);
            }
            earlier = earlier | itself;
        }
        Reach {
            candidates,
            nodes,
            strong,
            weak,
            ends,
            is_started: false,
            refuted: nothing,
            reported: nothing,
        }
    }

    /// Allows chains one strong link more. Returns whether they reach any further.
    pub fn lengthen(&mut self) -> bool {
        let nodes = &mut self.nodes[..];
        if self.is_started {
            for link in &self.weak {
                let [a, b] = link.map(usize::from);
                nodes[a].false_if = nodes[a].false_if | nodes[b].true_if;
                nodes[b].false_if = nodes[b].false_if | nodes[a].true_if;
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
        for link in self.strong.iter().filter(|_| !(refuted & self.ends).is_empty()) {
            let [a, b] = link.map(usize::from);
            for (from, to) in [(a, b), (b, a)] {
                if (self.nodes[to].true_if & refuted).contains(from) {
                    forced.insert(to);
                }
            }
        }
        let candidates = &self.candidates;
        (refuted | forced).iter().map(move |number| Claim {
            candidate: candidates[number],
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
                && self.candidates[a].digit() == self.candidates[b].digit()
        };
        let links = self.weak.iter().map(|link| link.map(usize::from));
        links.filter(is_promising).map(|link| link.map(|end| self.candidates[end]))
    }
}
