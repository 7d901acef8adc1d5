//! The 36 planes, and sets of candidates stored plane by plane.
//!
//! Every plane is a 9x9 *square* of candidates, held in the low 81 bits of a `u128` as nine
//! fields of nine bits:
//!
//! | Plane    | Field | Bit in the field |
//! |----------|-------|------------------|
//! | a digit  | row   | column           |
//! | a row    | digit | column           |
//! | a column | digit | row              |
//! | a box    | digit | cell of the box  |
//!
//! The rows and columns of the square are lines, and so are the boxes of a digit's square. A
//! permutation of a plane is therefore a permutation matrix, and one piece of code serves all 36.
//! A candidate's position in a square, 0 to 80, is its *spot*.

use super::line::Line;
use crate::board::{Candidate, Cell, DigitSet, Grid, House, Puzzle};

/// Some of the 81 candidates of one plane.
pub(crate) type Square = u128;

/// The first bit of every field. Multiplying a field by it repeats the field nine times.
pub(crate) const EVERY_FIELD: Square = House::from_index(9).cells().bits();

/// The positions of the bits of `square`, lowest first.
#[inline]
pub(crate) fn spots(mut square: Square) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (square != 0).then(|| square.trailing_zeros() as usize);
        square &= square.wrapping_sub(1);
        lowest
    })
}

/// The 81 candidates of one digit (planes 0 to 8) or of one house (9 to 35).
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub(crate) struct Plane(u8);

/// The four families of nine parallel planes.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(crate) enum Family {
    Digits,
    Rows,
    Columns,
    Boxes,
}

impl Family {
    pub const ALL: [Family; 4] = [Family::Digits, Family::Rows, Family::Columns, Family::Boxes];

    #[inline]
    pub const fn plane(self, place: usize) -> Plane {
        Plane::from_index(self as usize * 9 + place)
    }

    #[inline]
    pub fn planes(self) -> impl Iterator<Item = Plane> {
        (0..9).map(move |place| self.plane(place))
    }
}

impl Plane {
    pub fn all() -> impl Iterator<Item = Plane> {
        (0..36).map(Plane)
    }

    #[inline]
    pub const fn from_index(index: usize) -> Plane {
        debug_assert!(index < 36);
        Plane(index as u8)
    }

    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    #[inline]
    pub fn family(self) -> Family {
        Family::ALL[self.index() / 9]
    }

    /// Which of its family the plane is, 0 to 8.
    #[inline]
    pub fn place(self) -> usize {
        self.index() % 9
    }

    /// The candidate at a position of the square.
    #[inline]
    pub fn candidate(self, spot: usize) -> Candidate {
        ADDRESS_TABLE.candidates[self.index()][spot]
    }

    /// The lines that lie wholly inside the plane.
    #[inline]
    pub fn lines(self) -> &'static [Square] {
        static LINES: [Square; 27] = {
            let mut lines = [0; 27];
            let mut index = 0;
            while index < 27 {
                lines[index] = House::from_index(index).cells().bits();
                index += 1;
            }
            lines
        };
        &LINES[..if self.family() == Family::Digits { 27 } else { 18 }]
    }

    /// The line that one of [`Plane::lines`] stands for.
    pub fn line(self, square: Square) -> Line {
        let ends = [square.trailing_zeros(), square.ilog2()];
        let [first, last] = ends.map(|spot| self.candidate(spot as usize).lines());
        first.into_iter().find(|line| last.contains(line)).expect("the ends of a line share it")
    }

    /// For each position, the others that it is linked to.
    #[inline]
    pub fn links(self) -> &'static [Square; 81] {
        static LINKS: [[Square; 81]; 2] = {
            let mut links = [[0; 81]; 2];
            let mut spot = 0;
            while spot < 81 {
                let [row, column, square] = House::of(Cell::from_index(spot));
                links[0][spot] = row.cells().bits() ^ column.cells().bits();
                links[1][spot] = (links[0][spot] | square.cells().bits()) & !(1 << spot);
                spot += 1;
            }
            links
        };
        &LINKS[usize::from(self.family() == Family::Digits)]
    }
}

/// Where a candidate lies in one of its planes.
#[derive(Clone, Copy)]
pub(crate) struct Address {
    pub plane: Plane,
    pub spot: u8,
}

impl Candidate {
    /// The candidate's address in each family.
    #[inline]
    pub(in crate::planes) fn addresses(self) -> [Address; 4] {
        ADDRESS_TABLE.addresses[self.index()]
    }
}

impl Line {
    /// A plane that holds the whole line, and where it lies there.
    #[inline]
    pub(in crate::planes) fn in_plane(self) -> (Plane, Square) {
        // A cell is a column of its row's square; a house's digit is a field of the house's.
        let (group, member) = (self.index() / 9, self.index() % 9);
        let (plane, line) = if group < 9 { (9 + group, 9 + member) } else { (group, member) };
        let plane = Plane::from_index(plane);
        (plane, plane.lines()[line])
    }
}

/// Which candidate lies where in which plane, both ways round.
struct AddressTable {
    addresses: [[Address; 4]; 729],
    candidates: [[Candidate; 81]; 36],
}

static ADDRESS_TABLE: AddressTable = {
    let mut table = AddressTable {
        addresses: [[Address { plane: Plane(0), spot: 0 }; 4]; 729],
        candidates: [[Candidate::from_index(0); 81]; 36],
    };
    let mut index = 0;
    while index < 729 * 4 {
        let candidate = Candidate::from_index(index / 4);
        let family = Family::ALL[index % 4];
        let (cell, digit) = (candidate.cell(), candidate.digit().index());
        let (place, field, bit) = match family {
            Family::Digits => (digit, cell.row(), cell.column()),
            Family::Rows => (cell.row(), digit, cell.column()),
            Family::Columns => (cell.column(), digit, cell.row()),
            Family::Boxes => (cell.box_index(), digit, cell.row() % 3 * 3 + cell.column() % 3),
        };
        let (plane, spot) = (family.plane(place), field * 9 + bit);
        table.addresses[candidate.index()][index % 4] = Address { plane, spot: spot as u8 };
        table.candidates[plane.index()][spot] = candidate;
        index += 1;
    }
    table
};

/// A set of candidates. Each is stored four times, so that any plane can be read off at once.
#[derive(Clone, PartialEq, Eq)]
pub(crate) struct CandidatePlanes([[u64; 2]; 36]);

impl CandidatePlanes {
    pub const EMPTY: CandidatePlanes = CandidatePlanes([[0; 2]; 36]);

    /// The set with these digits in each cell.
    pub fn from_marks(marks: &[DigitSet; 81]) -> CandidatePlanes {
        /// For each set of digits, the first bits of their fields.
        static FIELDS: [Square; 512] = {
            let mut fields = [0; 512];
            let mut digits = 1;
            while digits < 512 {
                fields[digits] = fields[digits >> 1] << 9 | (digits & 1) as Square;
                digits += 1;
            }
            fields
        };
        let mut squares = [0; 36];
        for (house, square) in squares[9..].iter_mut().enumerate() {
            for bit in (0..9).rev() {
                let cell = Plane::from_index(9 + house).candidate(bit).cell();
                *square = *square << 1 | FIELDS[usize::from(marks[cell.index()].bits())];
            }
        }
        for row in (0..9).rev() {
            for digit in 0..9 {
                squares[digit] = squares[digit] << 9 | squares[9 + row] >> (9 * digit) & 0o777;
            }
        }
        CandidatePlanes(squares.map(|square| [square as u64, (square >> 64) as u64]))
    }

    /// The members that lie in `plane`.
    #[inline]
    pub fn square(&self, plane: Plane) -> Square {
        let [low, high] = self.0[plane.index()];
        Square::from(high) << 64 | Square::from(low)
    }

    #[inline]
    pub fn contains(&self, candidate: Candidate) -> bool {
        let Address { plane, spot } = candidate.addresses()[0];
        self.square(plane) >> spot & 1 != 0
    }

    #[inline]
    pub fn remove(&mut self, candidate: Candidate) {
        for Address { plane, spot } in candidate.addresses() {
            self.0[plane.index()][usize::from(spot >= 64)] &= !(1 << (spot % 64));
        }
    }

    /// The members that `other` lacks, digit by digit.
    pub fn difference(&self, other: &CandidatePlanes) -> impl Iterator<Item = Candidate> {
        Family::Digits.planes().flat_map(move |plane| {
            spots(self.square(plane) & !other.square(plane)).map(move |spot| plane.candidate(spot))
        })
    }

    /// How many members `other` has too.
    pub fn shared_with(&self, other: &CandidatePlanes) -> u32 {
        let shared = |plane| (self.square(plane) & other.square(plane)).count_ones();
        Family::Digits.planes().map(shared).sum()
    }
}

/// The 81 candidates of a solution.
impl From<Grid> for CandidatePlanes {
    fn from(grid: Grid) -> CandidatePlanes {
        CandidatePlanes::from_marks(Puzzle::from(grid).cells())
    }
}
