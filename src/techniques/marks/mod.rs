//! A player's pencil marks, kept in three views so that each technique reads the one it needs.

mod numbers;
mod sets;

pub(crate) use numbers::{LiveNumbers, Numbers};
pub(crate) use sets::{
    CandidateSet, HouseSet, all_peers, common_peers, count, ones, tight_choices,
};

use crate::board::{Candidate, Cell, CellSet, Digit, DigitSet, House, Puzzle};

/// The cells of each house in row-major order. A cell's place in this order is its *slot*.
static HOUSE_CELLS: [[Cell; 9]; 27] = {
    let mut cells = [[Cell::from_index(0); 9]; 27];
    let mut index = 0;
    while index < 81 * 3 {
        let (house, slot) = SLOTS[index / 3][index % 3];
        cells[house.index()][slot as usize] = Cell::from_index(index / 3);
        index += 1;
    }
    cells
};

/// Each cell's row, column and box, with its slot in each.
static SLOTS: [[(House, u8); 3]; 81] = {
    let mut slots = [[(House::from_index(0), 0); 3]; 81];
    let mut index = 0;
    while index < 81 {
        let [row, column, square] = House::of(Cell::from_index(index));
        let (down, across) = (index as u8 / 9, index as u8 % 9);
        slots[index] = [(row, across), (column, down), (square, down % 3 * 3 + across % 3)];
        index += 1;
    }
    slots
};

#[inline]
pub(crate) fn cell_at(house: House, slot: usize) -> Cell {
    HOUSE_CELLS[house.index()][slot]
}

/// The cells of `house` whose slots are set in the mask.
#[inline]
pub(crate) fn cells_at(house: House, slots: u16) -> CellSet {
    ones(slots).map(|slot| cell_at(house, slot)).collect()
}

/// The row, column and box of `cell`, with its slot in each.
#[inline]
pub(crate) fn slots_of(cell: Cell) -> [(House, u8); 3] {
    SLOTS[cell.index()]
}

/// The houses and the digits that have lost a candidate.
#[derive(Clone, Copy, Default)]
pub(crate) struct Changes {
    pub houses: HouseSet,
    pub digits: DigitSet,
}

impl Changes {
    pub const EVERYTHING: Changes = Changes { houses: HouseSet::ALL, digits: DigitSet::ALL };

    #[inline]
    pub fn add(&mut self, other: Changes) {
        self.houses.0 |= other.houses.0;
        self.digits = self.digits | other.digits;
    }
}

/// The digits placed so far, and the candidates of the empty cells. A filled cell has none.
#[derive(Clone)]
pub(crate) struct PencilMarks {
    /// By digit: the cells where it is a candidate.
    live: CandidateSet,
    /// By cell: its candidates.
    digits: [DigitSet; 81],
    /// By house and digit: the slots where it is a candidate.
    places: [[u16; 9]; 27],
    /// By house: the digits that it still needs.
    missing: [DigitSet; 27],
    /// By house: the digits with at most one place in it.
    scarce: [u16; 27],
    filled: [DigitSet; 81],
    empty: CellSet,
    changes: Changes,
}

impl PencilMarks {
    /// Fills each cell that has a given or one mark, and takes its digit from the cells it sees.
    pub fn new(puzzle: &Puzzle) -> PencilMarks {
        PencilMarks::with_filled(puzzle, puzzle.given_cells())
    }

    /// Like [`PencilMarks::new`], but a cell with one mark stays empty unless it is among `filled`.
    pub fn with_filled(puzzle: &Puzzle, filled: CellSet) -> PencilMarks {
        let mut marks = PencilMarks {
            live: CandidateSet::EMPTY,
            digits: [DigitSet::EMPTY; 81],
            places: [[0; 9]; 27],
            missing: [DigitSet::ALL; 27],
            scarce: [0; 27],
            filled: [DigitSet::EMPTY; 81],
            empty: CellSet::ALL,
            changes: Changes::EVERYTHING,
        };
        for cell in filled {
            marks.fill(cell, puzzle.marks(cell));
        }
        for cell in marks.empty {
            let slots = slots_of(cell);
            let needed = |digits, (house, _): &(House, u8)| digits & marks.missing(*house);
            let digits = slots.iter().fold(puzzle.marks(cell), needed);
            marks.digits[cell.index()] = digits;
            for digit in digits {
                marks.live.insert(cell, digit);
                for (house, slot) in slots {
                    marks.places[house.index()][digit.index()] |= 1 << slot;
                }
            }
        }
        for (scarce, places) in marks.scarce.iter_mut().zip(&marks.places) {
            for (digit, &slots) in places.iter().enumerate() {
                *scarce |= u16::from(has_at_most_one(slots)) << digit;
            }
        }
        marks
    }

    /// The marks as a puzzle, in which a filled cell has its digit as its only mark.
    pub fn to_puzzle(&self) -> Puzzle {
        Puzzle::from_marks(std::array::from_fn(|cell| self.digits[cell] | self.filled[cell]))
    }

    #[inline]
    pub fn live(&self) -> &CandidateSet {
        &self.live
    }

    /// The cells where `digit` is a candidate.
    #[inline]
    pub fn cells(&self, digit: Digit) -> CellSet {
        self.live[digit]
    }

    /// The cells that have any of `digits` as a candidate.
    #[inline]
    pub fn cells_with_any(&self, digits: DigitSet) -> CellSet {
        digits.iter().fold(CellSet::EMPTY, |cells, digit| cells | self.cells(digit))
    }

    /// The candidates of `cell`.
    #[inline]
    pub fn digits(&self, cell: Cell) -> DigitSet {
        self.digits[cell.index()]
    }

    /// For each digit, the slots of `house` where it is a candidate.
    #[inline]
    pub fn places(&self, house: House) -> &[u16; 9] {
        &self.places[house.index()]
    }

    /// The houses where `digit` has exactly two places.
    #[inline]
    pub fn houses_with_two(&self, digit: Digit) -> HouseSet {
        let has_two = self.places.iter().map(|places| count(places[digit.index()]) == 2);
        HouseSet(has_two.rev().fold(0, |houses, has_two| houses << 1 | u32::from(has_two)))
    }

    /// The digits that `house` still needs.
    #[inline]
    pub fn missing(&self, house: House) -> DigitSet {
        self.missing[house.index()]
    }

    /// The digits that `house` needs and has at most one place for.
    #[inline]
    pub fn scarce_digits(&self, house: House) -> DigitSet {
        self.missing(house) & DigitSet::from_bits(self.scarce[house.index()])
    }

    #[inline]
    pub fn empty(&self) -> CellSet {
        self.empty
    }

    /// The cells with exactly one candidate, with two, and so on up to `N`.
    #[inline]
    pub fn cells_by_count<const N: usize>(&self) -> [CellSet; N] {
        let mut at_least = [CellSet::EMPTY; N];
        let mut more = CellSet::EMPTY;
        for digit in Digit::all() {
            let mut carry = self.cells(digit);
            for cells in &mut at_least {
                let already = *cells & carry;
                *cells = *cells | carry;
                carry = already;
            }
            more = more | carry;
        }
        std::array::from_fn(|index| at_least[index] - *at_least.get(index + 1).unwrap_or(&more))
    }

    /// The cells with exactly two candidates.
    #[inline]
    pub fn bivalue(&self) -> CellSet {
        self.cells_by_count::<2>()[1]
    }

    /// What has changed since the last call.
    #[inline]
    pub fn take_changes(&mut self) -> Changes {
        std::mem::take(&mut self.changes)
    }

    pub fn place(&mut self, candidate: Candidate) {
        let (cell, digit) = (candidate.cell(), candidate.digit());
        self.remove(self.cells(digit) & (cell.peers() | cell.into()), digit);
        for other in self.digits(cell) {
            self.live.remove(cell, other);
            self.unmark(cell, other);
        }
        self.fill(cell, digit.into());
    }

    pub fn eliminate(&mut self, candidates: &CandidateSet) {
        for digit in Digit::all() {
            self.remove(candidates[digit] & self.cells(digit), digit);
        }
    }

    #[inline]
    fn fill(&mut self, cell: Cell, digit: DigitSet) {
        self.filled[cell.index()] = digit;
        self.empty = self.empty - cell.into();
        for (house, _) in slots_of(cell) {
            self.missing[house.index()] = self.missing(house) - digit;
        }
    }

    #[inline]
    fn remove(&mut self, cells: CellSet, digit: Digit) {
        self.live.remove(cells, digit);
        for cell in cells {
            self.unmark(cell, digit);
        }
    }

    /// Takes a candidate out of every view but `live`.
    #[inline]
    fn unmark(&mut self, cell: Cell, digit: Digit) {
        self.digits[cell.index()] = self.digits(cell) - digit.into();
        self.changes.digits = self.changes.digits | digit.into();
        for (house, slot) in slots_of(cell) {
            let slots = &mut self.places[house.index()][digit.index()];
            *slots &= !(1 << slot);
            self.scarce[house.index()] |= u16::from(has_at_most_one(*slots)) << digit.index();
            self.changes.houses.0 |= 1 << house.index();
        }
    }
}

#[inline]
fn has_at_most_one(slots: u16) -> bool {
    slots & slots.wrapping_sub(1) == 0
}
