//! The live candidates of a puzzle under way, and the singles among them.

use super::bits::Bits;
use super::line::Line;
use super::plane::{CandidatePlanes, EVERY_FIELD, Family, Plane, Square, spots};
use crate::board::{Candidate, Cell, CellSet, DigitSet, House, Puzzle};

const ALL_PLANES: u64 = (1 << 36) - 1;

/// A line has lost its last candidate.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(crate) struct Contradiction(pub Line);

/// The live candidates, with enough bookkeeping that no rule looks twice at the same thing.
#[derive(Clone)]
pub(crate) struct State {
    live: CandidatePlanes,
    placed: CellSet,
    /// How many live candidates each line has.
    lengths: [u8; 324],
    /// The lines that are empty, or whose last candidate is not placed yet.
    short_lines: Bits<6>,
    /// One bit a plane. The other planes hold no pattern of up to `cleared_to` lines.
    stale_planes: u64,
    cleared_to: usize,
}

impl State {
    /// The state with the givens placed. Pencil marks start with nothing placed.
    pub fn new(puzzle: &Puzzle) -> State {
        let marks = if puzzle.has_marks() { *puzzle.cells() } else { marks_of_givens(puzzle) };
        let live = CandidatePlanes::from_marks(&marks);
        let mut lengths = [0; 324];
        let (of_cells, of_houses) = lengths.split_at_mut(81);
        for (length, digits) in of_cells.iter_mut().zip(marks) {
            *length = digits.len() as u8;
        }
        for (house, lengths) in of_houses.as_chunks_mut::<9>().0.iter_mut().enumerate() {
            let square = live.square(Plane::from_index(9 + house));
            *lengths =
                std::array::from_fn(|d| ((square >> (9 * d)) as u16 & 0o777).count_ones() as u8);
        }
        let short_lines = Bits::matching(&lengths, |&length| length <= 1);
        let placed = CellSet::EMPTY;
        let mut state =
            State { live, placed, lengths, short_lines, stale_planes: ALL_PLANES, cleared_to: 0 };
        if !puzzle.has_marks() {
            for (cell, digit) in puzzle.givens() {
                // Two givens that clash have removed each other.
                if marks[cell.index()].contains(digit) {
                    state.mark_placed(Candidate::new(cell, digit));
                }
            }
        }
        state
    }

    #[inline]
    pub fn live(&self) -> &CandidatePlanes {
        &self.live
    }

    /// The live candidates of `plane`.
    #[inline]
    pub fn square(&self, plane: Plane) -> Square {
        self.live.square(plane)
    }

    /// The live candidates of `line`.
    pub fn on_line(&self, line: Line) -> impl Iterator<Item = Candidate> {
        line.candidates().into_iter().filter(|&candidate| self.live.contains(candidate))
    }

    /// How many live candidates `line` has.
    #[inline]
    pub fn length(&self, line: Line) -> usize {
        self.lengths[line.index()].into()
    }

    /// Whether `candidate` is live and not placed.
    #[inline]
    pub fn is_open(&self, candidate: Candidate) -> bool {
        self.live.contains(candidate) && !self.placed.contains(candidate.cell())
    }

    /// The placed candidates of a digit's plane.
    #[inline]
    pub fn placed_in(&self, digit: Plane) -> Square {
        self.square(digit) & self.placed.bits()
    }

    #[inline]
    pub fn is_solved(&self) -> bool {
        self.placed == CellSet::ALL
    }

    /// The live candidates as pencil marks.
    pub fn marks(&self) -> Puzzle {
        let digits = |cell| self.on_line(Line::from_index(cell)).map(Candidate::digit).collect();
        Puzzle::from_marks(std::array::from_fn(digits))
    }

    /// Removes a live candidate.
    #[inline]
    pub fn remove(&mut self, candidate: Candidate) {
        debug_assert!(self.live.contains(candidate));
        self.live.remove(candidate);
        for address in candidate.addresses() {
            self.stale_planes |= 1 << address.plane.index();
        }
        for line in candidate.lines().map(Line::index) {
            self.lengths[line] -= 1;
            self.short_lines.insert_if(self.lengths[line] <= 1, line);
        }
    }

    /// Removes some live candidates of one plane.
    #[inline]
    pub fn remove_square(&mut self, plane: Plane, square: Square) {
        for spot in spots(square) {
            self.remove(plane.candidate(spot));
        }
    }

    /// Removes whatever `other` has lost, and tells whether there was anything.
    pub fn intersect(&mut self, other: &State) -> bool {
        let mut any = 0;
        for plane in Family::Digits.planes() {
            let lost = self.square(plane) & !other.square(plane);
            self.remove_square(plane, lost);
            any |= lost;
        }
        any != 0
    }

    /// Places an open candidate, which removes everything linked to it.
    pub fn place(&mut self, candidate: Candidate) {
        let [in_digit, in_row, ..] = candidate.addresses();
        let peers = candidate.cell().peers().bits();
        self.remove_square(in_digit.plane, self.square(in_digit.plane) & peers);
        let cellmates = EVERY_FIELD << (in_row.spot % 9) & !(1 << in_row.spot);
        self.remove_square(in_row.plane, self.square(in_row.plane) & cellmates);
        self.mark_placed(candidate);
    }

    #[inline]
    fn mark_placed(&mut self, candidate: Candidate) {
        self.placed = self.placed | candidate.cell().into();
        for line in candidate.lines() {
            self.short_lines.remove(line.index());
        }
    }

    /// A copy with `candidate` placed.
    pub fn assuming(&self, candidate: Candidate) -> State {
        let mut copy = self.clone();
        copy.place(candidate);
        copy
    }

    /// Fails if some line is empty.
    pub fn check(&self) -> Result<(), Contradiction> {
        let empty = self.short_lines.map(Line::from_index).find(|&line| self.length(line) == 0);
        empty.map_or(Ok(()), |line| Err(Contradiction(line)))
    }

    /// An open candidate that is alone on a line, with that line.
    #[inline]
    pub fn next_single(&self) -> Result<Option<(Candidate, Line)>, Contradiction> {
        let Some(line) = { self.short_lines }.next().map(Line::from_index) else { return Ok(None) };
        let (plane, square) = line.in_plane();
        let last = spots(self.square(plane) & square).next().ok_or(Contradiction(line))?;
        Ok(Some((plane.candidate(last), line)))
    }

    /// Places singles until there is none.
    pub fn place_singles(&mut self) -> Result<(), Contradiction> {
        while let Some((candidate, _)) = self.next_single()? {
            self.place(candidate);
        }
        Ok(())
    }

    /// A plane that may hold a pattern of up to `limit` lines. The caller must remove the targets
    /// of all such patterns, since the plane is not offered again until it changes.
    #[inline]
    pub fn take_stale_plane(&mut self, limit: usize) -> Option<Plane> {
        if limit > self.cleared_to {
            self.stale_planes = ALL_PLANES;
        }
        let plane = spots(self.stale_planes.into()).next().map(Plane::from_index)?;
        self.cleared_to = limit;
        self.mark_cleared(plane);
        Some(plane)
    }

    /// Notes that the changes to `plane` since it was taken can have made no new pattern.
    #[inline]
    pub fn mark_cleared(&mut self, plane: Plane) {
        self.stale_planes &= !(1 << plane.index());
    }
}

/// What the givens leave of each cell's candidates. Two that clash remove each other.
fn marks_of_givens(puzzle: &Puzzle) -> [DigitSet; 81] {
    let (mut once, mut twice) = ([DigitSet::EMPTY; 27], [DigitSet::EMPTY; 27]);
    for (cell, digit) in puzzle.givens() {
        for house in House::of(cell).map(House::index) {
            twice[house] = twice[house] | once[house] & digit.into();
            once[house] = once[house] | digit.into();
        }
    }
    std::array::from_fn(|index| {
        let cell = Cell::from_index(index);
        let taken = if puzzle.given(cell).is_some() { &twice } else { &once };
        House::of(cell)
            .iter()
            .fold(puzzle.marks(cell), |digits, house| digits - taken[house.index()])
    })
}
