//! The live candidates by number, and the needs that they can meet.

use crate::board::{Candidate, Cell, Digit, DigitSet, House};
use crate::techniques::marks::{
    CandidateSet, HouseSet, LiveNumbers, Numbers, PencilMarks, count, ones, slots_of,
};

/// Candidates of which exactly one is true.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) enum Need {
    /// A cell needs a digit.
    Cell(Cell),
    /// A house needs a place for a digit.
    Place(House, Digit),
}

/// Needs are numbered in four runs of 81, in the order in which the Explainer looks at them.
pub(super) const NEEDS: usize = 4 * 81;
pub(super) const CELL: usize = 0;
pub(super) const BOX: usize = 1;
pub(super) const ROW: usize = 2;
pub(super) const COLUMN: usize = 3;

impl Need {
    /// All nine candidates, live or not.
    pub fn candidates(self) -> CandidateSet {
        match self {
            Need::Cell(cell) => CandidateSet::of(cell, DigitSet::ALL),
            Need::Place(house, digit) => CandidateSet::of(house.cells(), digit),
        }
    }

    pub(super) fn number(self) -> usize {
        match self {
            Need::Cell(cell) => cell.index(),
            Need::Place(house, digit) => 81 + (house.index() + 9) % 27 * 9 + digit.index(),
        }
    }

    pub(super) fn numbered(number: usize) -> Need {
        match number.checked_sub(81) {
            None => Need::Cell(Cell::from_index(number)),
            Some(place) => {
                Need::Place(House::from_index((place / 9 + 18) % 27), Digit::from_index(place % 9))
            }
        }
    }
}

/// One candidate.
pub(super) struct Vertex<const WORDS: usize> {
    /// The candidates that share a need with it.
    pub rivals: Numbers<WORDS>,
    /// Its cell, box, row and column.
    pub needs: [u16; 4],
    /// Its slot in each of them, as a bit.
    pub bits: [u16; 4],
    /// Where its rivals stand in [`Graph::rival_lists`].
    listed: [u16; 2],
}

/// The candidates of one set of marks, of which there are at most `64 * WORDS`.
pub(super) struct Graph<const WORDS: usize> {
    pub numbering: LiveNumbers,
    vertices: Vec<Vertex<WORDS>>,
    rival_lists: Vec<u16>,
    /// By need: its candidates.
    pub members: Vec<Numbers<WORDS>>,
    /// By need and slot: the candidate.
    by_slot: Vec<[u16; 9]>,
    /// The houses with over four empty cells. In the others, a hidden pair is found as a naked one.
    pub mostly_empty: HouseSet,
    /// What remains before anything is assumed.
    pub start: Remaining<WORDS>,
}

/// What is undecided, inside an assumption or outside.
#[derive(Clone)]
pub(super) struct Remaining<const WORDS: usize> {
    pub open: Numbers<WORDS>,
    /// By need: the slots that could still meet it, or [`MET`] and anything.
    pub slots: [u16; NEEDS],
}

/// Marks a need that is met. It has two bits, so that it never looks like a last slot.
pub(super) const MET: u16 = 3 << 14;

impl<const WORDS: usize> Remaining<WORDS> {
    /// How many candidates could still meet `need`: none, if it is met.
    #[inline]
    pub fn count(&self, need: usize) -> usize {
        let slots = self.slots[need];
        if slots < MET { count(slots) } else { 0 }
    }

    /// The needs that at least `LEAST` and at most `MOST` candidates could still meet.
    #[inline]
    pub fn needs<const LEAST: usize, const MOST: usize>(&self) -> impl Iterator<Item = usize> {
        let mut passes = [false; 6 * 64];
        for (passed, &slots) in passes.iter_mut().zip(&self.slots) {
            *passed = has_between::<LEAST, MOST>(slots);
        }
        gathered::<6>(&passes).iter().map(usize::from)
    }

    /// The needs of one kind that have lost candidates since `before`, and are down to
    /// two or three.
    #[inline]
    pub fn narrowed(&self, kind: usize, before: &Self) -> Numbers<2> {
        let [now, before] =
            [self, before].map(|remaining| &remaining.slots.as_chunks::<81>().0[kind]);
        let mut passes = [false; 2 * 64];
        for position in 0..81 {
            passes[position] =
                (now[position] != before[position]) & has_between::<2, 3>(now[position]);
        }
        gathered(&passes)
    }
}

/// Whether a need that is not met has so many slots. It has no branch, so that loops vectorise.
#[inline(always)]
fn has_between<const LEAST: usize, const MOST: usize>(slots: u16) -> bool {
    let without = |lowest: usize| (0..lowest).fold(slots, |rest, _| rest & rest.wrapping_sub(1));
    (slots & MET == 0) & (without(LEAST - 1) != 0) & (MOST == 9 || without(MOST) == 0)
}

/// The places of the flags that are set.
#[inline(always)]
fn gathered<const WORDS: usize>(flags: &[bool]) -> Numbers<WORDS> {
    // The product gathers the lowest bit of each of eight bytes in the highest byte.
    let byte = |flags: &[bool; 8]| {
        (u64::from_le_bytes(flags.map(u8::from)).wrapping_mul(0x0102_0408_1020_4080) >> 56) as u8
    };
    let (eights, _) = flags.as_chunks();
    let word =
        |word| u64::from_le_bytes(std::array::from_fn(|index| byte(&eights[8 * word + index])));
    Numbers::from_words(std::array::from_fn(word))
}

impl<const WORDS: usize> Graph<WORDS> {
    pub fn new(marks: &PencilMarks) -> Self {
        let numbering = LiveNumbers::new(marks, DigitSet::ALL);
        let size = numbering.candidates.len();
        let is_mostly_empty = |house: &House| marks.missing(*house).len() > 4;
        let mut graph = Graph {
            numbering,
            vertices: Vec::with_capacity(size),
            rival_lists: Vec::with_capacity(12 * size),
            members: vec![Numbers::EMPTY; NEEDS],
            by_slot: vec![[0; 9]; NEEDS],
            mostly_empty: House::all().filter(is_mostly_empty).collect(),
            start: Remaining { open: Numbers::EMPTY, slots: [0; NEEDS] },
        };
        for number in 0..size as u16 {
            graph.add_vertex(number);
        }
        for number in 0..size as u16 {
            graph.list_rivals(number);
        }
        graph
    }

    fn add_vertex(&mut self, number: u16) {
        let (cell, digit) = (self.candidate(number).cell(), self.candidate(number).digit());
        let [row, column, square] = slots_of(cell)
            .map(|(house, slot)| (Need::Place(house, digit).number(), usize::from(slot)));
        let positions = [(cell.index(), digit.index()), square, row, column];
        let itself = Numbers::only(number);
        self.start.open = self.start.open | itself;
        for (need, slot) in positions {
            self.members[need] = self.members[need] | itself;
            self.by_slot[need][slot] = number;
            self.start.slots[need] |= 1 << slot;
        }
        self.vertices.push(Vertex {
            rivals: Numbers::EMPTY,
            needs: positions.map(|(need, _)| need as u16),
            bits: positions.map(|(_, slot)| 1 << slot),
            listed: [0, 0],
        });
    }

    /// Lists a candidate's rivals in the Explainer's order, which decides what is found first.
    fn list_rivals(&mut self, number: u16) {
        let vertex = &mut self.vertices[usize::from(number)];
        let needs = vertex.needs.map(usize::from);
        let cell = self.numbering.candidates[usize::from(number)].cell();
        let in_box = |position: usize| 0o7 << (position / 3 * 3);
        let passed =
            [vertex.bits[CELL], vertex.bits[BOX], in_box(cell.column()), in_box(cell.row())];
        // The four needs' slots side by side, so that one loop takes them all.
        let slots = (0..4)
            .map(|kind| u64::from(self.start.slots[needs[kind]] & !passed[kind]) << (16 * kind));
        let first = self.rival_lists.len() as u16;
        for bit in ones(slots.sum::<u64>()) {
            self.rival_lists.push(self.by_slot[needs[bit / 16]][bit % 16]);
        }
        vertex.listed = [first, self.rival_lists.len() as u16];
        let all = needs.iter().fold(Numbers::EMPTY, |all, &need| all | self.members[need]);
        vertex.rivals = all - Numbers::only(number);
    }

    pub fn len(&self) -> usize {
        self.vertices.len()
    }

    #[inline]
    pub fn vertex(&self, number: u16) -> &Vertex<WORDS> {
        &self.vertices[usize::from(number)]
    }

    #[inline]
    pub fn candidate(&self, number: u16) -> Candidate {
        self.numbering.candidates[usize::from(number)]
    }

    #[inline]
    pub fn number(&self, candidate: Candidate) -> u16 {
        self.numbering.of(candidate.cell(), candidate.digit())
    }

    /// A candidate's rivals in its cell, box, row and column, in that order.
    #[inline]
    pub fn rivals(&self, number: u16) -> &[u16] {
        let [first, end] = self.vertex(number).listed.map(usize::from);
        &self.rival_lists[first..end]
    }

    /// The candidates of `need` that are in `slots`.
    #[inline]
    pub fn in_slots(&self, need: usize, slots: u16) -> impl Iterator<Item = u16> {
        let by_slot = &self.by_slot[need];
        ones(slots).map(|slot| by_slot[slot])
    }

    /// The first candidate of `need` that is in `slots`.
    #[inline]
    pub fn first_in(&self, need: usize, slots: u16) -> u16 {
        self.by_slot[need][slots.trailing_zeros() as usize]
    }

    /// What remains if only `open` is undecided.
    pub fn remaining(&self, open: Numbers<WORDS>) -> Remaining<WORDS> {
        let mut slots = [0; NEEDS];
        for number in open.iter() {
            let vertex = self.vertex(number);
            for (need, bit) in vertex.needs.into_iter().zip(vertex.bits) {
                slots[usize::from(need)] |= bit;
            }
        }
        Remaining { open, slots }
    }

    /// The places of `digit`, with no regard to the other candidates of their cells.
    pub fn places_alone(&self, digit: Digit) -> Remaining<WORDS> {
        let boxes = (0..9).map(|square| self.members[81 * BOX + 9 * square + digit.index()]);
        let open = boxes.fold(Numbers::EMPTY, |all, members| all | members);
        let mut remaining = self.remaining(open);
        remaining.slots[..81].fill(MET);
        remaining
    }
}
