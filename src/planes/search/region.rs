//! A plane set cut out of a state, as the search for its permutations sees it.
//!
//! This is the definition taken literally. It serves where tables cannot: for a few chosen lines,
//! for planes with too many permutations to list, and for triples of houses.

use crate::board::Candidate;
use crate::planes::geometry::{Bits, Line, Plane, PlaneSet, Squares, State, spots};

/// The open candidates of some planes, and the lines that they own.
pub(crate) struct Outline {
    pub candidates: Vec<Candidate>,
    pub lines: Bits<6>,
}

impl Outline {
    pub fn new(planes: &[Plane], state: &State) -> Outline {
        let live = |&plane: &Plane| spots(state.square(plane)).map(move |s| plane.candidate(s));
        let candidates: Vec<_> =
            planes.iter().flat_map(live).filter(|&c| state.is_open(c)).collect();
        let mut inside = [0; 324];
        let mut lines = Bits::EMPTY;
        for line in candidates.iter().flat_map(|candidate| candidate.lines()) {
            inside[line.index()] += 1;
            lines.insert_if(inside[line.index()] == state.length(line), line.index());
        }
        Outline { candidates, lines }
    }

    /// The numbers of the candidates that lie in `squares`.
    pub fn numbers<const WORDS: usize>(&self, set: &PlaneSet, squares: Squares) -> Bits<WORDS> {
        let mut numbers = Bits::EMPTY;
        for (number, &candidate) in self.candidates.iter().enumerate() {
            let inside = |(index, spot): (usize, u8)| squares[index] >> spot & 1 != 0;
            numbers.insert_if(set.locate(candidate).is_some_and(inside), number);
        }
        numbers
    }

    /// How many 64-bit words a set of its candidates or of its lines needs.
    pub fn words(&self) -> usize {
        self.candidates.len().max(self.lines.len()).div_ceil(64)
    }
}

/// An outline with its candidates and lines numbered from 0, so that a set of either is short.
pub(crate) struct Region<'a, const WORDS: usize> {
    pub candidates: &'a [Candidate],
    pub lines: Vec<Line>,
    /// For each line, its candidates.
    pub members: Vec<Bits<WORDS>>,
    /// For each candidate, the lines it serves.
    pub serves: Vec<Bits<WORDS>>,
    /// For each candidate, those linked to it along any line, owned or not.
    pub links: Vec<Bits<WORDS>>,
}

/// The part of a permutation that is still to be chosen: one of `candidates` for each of `lines`.
#[derive(Clone, Copy)]
pub(crate) struct Subproblem<const WORDS: usize> {
    pub candidates: Bits<WORDS>,
    pub lines: Bits<WORDS>,
}

impl<'a, const WORDS: usize> Region<'a, WORDS> {
    pub fn new(outline: &'a Outline) -> Self {
        let mut on_line = [Bits::EMPTY; 324];
        for (index, candidate) in outline.candidates.iter().enumerate() {
            for line in candidate.lines() {
                on_line[line.index()].insert(index);
            }
        }
        let links_of = |(index, candidate): (usize, &Candidate)| {
            let lines = candidate.lines().into_iter();
            lines.fold(Bits::EMPTY, |all, line| all | on_line[line.index()]).without(index)
        };
        let mut region = Region {
            candidates: &outline.candidates,
            lines: Vec::with_capacity(64),
            members: Vec::with_capacity(64),
            serves: vec![Bits::EMPTY; outline.candidates.len()],
            links: outline.candidates.iter().enumerate().map(links_of).collect(),
        };
        for line in outline.lines {
            // A box often has the same candidates as a row. Keeping both would double searches.
            if !region.members.contains(&on_line[line]) {
                for candidate in on_line[line] {
                    region.serves[candidate].insert(region.lines.len());
                }
                region.lines.push(Line::from_index(line));
                region.members.push(on_line[line]);
            }
        }
        region
    }

    /// What is left to choose of a permutation that has `candidate`.
    pub fn subproblem_with(&self, candidate: usize) -> Subproblem<WORDS> {
        let candidates = Bits::below(self.links.len());
        let lines = Bits::below(self.lines.len());
        self.after(Subproblem { candidates, lines }, candidate)
    }

    /// What is left of `subproblem` once `pick` is chosen.
    #[inline]
    pub fn after(&self, subproblem: Subproblem<WORDS>, pick: usize) -> Subproblem<WORDS> {
        Subproblem {
            candidates: subproblem.candidates - self.links[pick],
            lines: subproblem.lines - self.serves[pick],
        }
    }

    /// The subproblem's line with the fewest candidates, and those candidates.
    #[inline]
    pub fn tightest(&self, subproblem: Subproblem<WORDS>) -> Option<(usize, Bits<WORDS>)> {
        let mut best = None;
        let mut fewest = usize::MAX;
        for line in subproblem.lines {
            let choices = self.members[line] & subproblem.candidates;
            if choices.len() < fewest {
                best = Some((line, choices));
                fewest = choices.len();
                if fewest <= 1 {
                    break;
                }
            }
        }
        best
    }
}
