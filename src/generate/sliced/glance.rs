//! The questions that can be answered at a glance, which are over half of them.

use crate::board::{Cell, CellSet, Grid, House};

/// The longest cycle of digits that is looked for. Longer ones are seldom free of clues.
const LONGEST_CYCLE: usize = 4;

/// A solution and its clues, arranged by house.
pub(super) struct Glance {
    /// Each line's digits by place, and its places by digit: nine rows, then nine columns.
    digits: [[u8; 9]; 18],
    places: [[u8; 9]; 18],
    /// The digits that the clues give in each house, and the houses in which they give each digit.
    given_digits: [u16; 27],
    given_houses: [u32; 9],
}

/// Each cell's row, column and box.
static HOUSES: [[u8; 3]; 81] = {
    let mut houses = [[0; 3]; 81];
    let mut index = 0;
    while index < 81 {
        let [row, column, square] = House::of(Cell::from_index(index));
        houses[index] = [row.index() as u8, column.index() as u8, square.index() as u8];
        index += 1;
    }
    houses
};

impl Glance {
    #[inline(always)]
    pub fn new(solution: &Grid, clues: CellSet) -> Glance {
        let mut glance = Glance {
            digits: [[0; 9]; 18],
            places: [[0; 9]; 18],
            given_digits: [0o777; 27],
            given_houses: [(1 << 27) - 1; 9],
        };
        for row in 0..9 {
            for column in 0..9 {
                let digit = solution.digit(Cell::from_index(9 * row + column)).index();
                glance.digits[row][column] = digit as u8;
                glance.digits[9 + column][row] = digit as u8;
                glance.places[row][digit] = column as u8;
                glance.places[9 + column][digit] = row as u8;
            }
        }
        for cell in CellSet::ALL - clues {
            glance.toggle(cell);
        }
        glance
    }

    /// Notes that the clue in `cell` has come or gone.
    #[inline(always)]
    pub fn toggle(&mut self, cell: Cell) {
        let (houses, digit) = self.locate(cell);
        for house in houses {
            self.given_digits[house] ^= 1 << digit;
            self.given_houses[digit] ^= 1 << house;
        }
    }

    /// Whether `clues` make the blank `cell` a naked single, or a hidden one in its row or box.
    #[inline(always)]
    pub fn is_single(&self, cell: Cell, clues: CellSet) -> bool {
        /// The cells of a band that are in some of its rows, and in some of its boxes.
        const ROWS: [u32; 8] = spread(0o777, 9);
        const BOXES: [u32; 8] = spread(0o007_007_007, 3);

        let ([row, column, square], digit) = self.locate(cell);
        let seen = self.given_digits[row] | self.given_digits[column] | self.given_digits[square];

        let (band, houses) = (row / 3, self.given_houses[digit] as usize);
        let ruled_out = ROWS[houses >> (3 * band) & 7]
            | BOXES[houses >> (18 + 3 * band) & 7]
            | ((houses >> 9 & 0o777) as u32 * 0o001_001_001)
            | (clues.bits() >> (27 * band)) as u32
            | 1 << (cell.index() - 27 * band);
        let is_alone = |house: u32| house & !ruled_out == 0;
        (seen | 1 << digit == 0o777)
            | is_alone(ROWS[1 << (row % 3)])
            | is_alone(BOXES[1 << (square % 3)])
    }

    /// Whether the blank `cell` is on a cycle of blanks in two lines of one band or stack. The two
    /// lines can then trade those digits, which makes a second solution.
    #[inline(always)]
    pub fn is_on_blank_cycle(&self, cell: Cell) -> bool {
        let ([row, column, _], digit) = self.locate(cell);
        let mut is_found = false;
        for line in [row, column] {
            for step in [1, 2] {
                let other = line / 3 * 3 + (line + step) % 3;
                let (mut next, mut cycle) = (digit, 0);
                for _ in 0..LONGEST_CYCLE {
                    next = self.digits[other][usize::from(self.places[line][next])].into();
                    cycle |= 1 << next;
                }
                let is_closed = cycle >> digit & 1 != 0;
                let given = self.given_digits[line] | self.given_digits[other];
                is_found |= is_closed & (cycle & given == 0);
            }
        }
        is_found
    }

    /// The indices of a cell's houses and of its digit.
    #[inline(always)]
    fn locate(&self, cell: Cell) -> ([usize; 3], usize) {
        let [row, column, square] = HOUSES[cell.index()];
        let houses = [usize::from(row), usize::from(column), usize::from(square)];
        (houses, self.digits[houses[0]][houses[1] - 9].into())
    }
}

/// For each subset of three, the union of those copies of `pattern`, `distance` bits apart.
const fn spread(pattern: u32, distance: u32) -> [u32; 8] {
    let (first, second, third) = (pattern, pattern << distance, pattern << (2 * distance));
    [0, first, second, first | second, third, first | third, second | third, first | second | third]
}
