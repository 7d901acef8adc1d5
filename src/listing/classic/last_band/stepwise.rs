//! Propagation in the last band alone, where a whole board fits in three words.
//!
//! Nearly all the choices of a long list are made here, so a chain without shortcuts owes its speed
//! to this. A row's word has a bit for each pick, and so three bits for each cell.

use super::picks::{Picks, band_of};
use crate::board::{Cell, Digit, DigitSet, Grid};
use crate::solver::Node;

/// The lowest pick of each column.
const FIRSTS: u32 = 0o111_111_111;

#[derive(Clone, Copy)]
struct Rows {
    /// The picks that each row may still take.
    left: [u32; 3],
    /// Those that it has taken, and whose consequences are drawn.
    taken: [u32; 3],
}

pub struct LastBand {
    picks: Picks,
    /// For each pick, the two others with its digit.
    twins: [u32; 32],
    /// The band as the chain entered it and after each choice. Empty while the chain is above it.
    states: Vec<Rows>,
    /// The digits of the decided cells.
    grid: Grid,
}

impl Default for LastBand {
    fn default() -> LastBand {
        let picks = Picks::default();
        LastBand { picks, twins: [0; 32], states: Vec::new(), grid: Grid::UNWRITTEN }
    }
}

impl LastBand {
    /// Takes over a propagated `board` whose decided cells, six rows at least, are those of `grid`.
    /// False if it has no solution after all: its propagation may leave a digit twice in a row.
    pub fn enter(&mut self, board: &Node, grid: Grid) -> bool {
        self.picks = Picks::of(&band_of(board));
        let mut by_digit = [0; 9];
        for (pick, &digit) in self.picks.digits.iter().enumerate() {
            by_digit[usize::from(digit)] |= 1 << pick;
        }
        for (pick, &digit) in self.picks.digits.iter().enumerate() {
            self.twins[pick] = by_digit[usize::from(digit)] ^ 1 << pick;
        }
        let left = self.picks.banned.map(|banned| (7 * FIRSTS) & !banned);
        let mut rows = Rows { left, taken: [0; 3] };
        self.grid = grid;
        let fits = self.propagate(&mut rows);
        self.states.extend(fits.then_some(rows));
        fits
    }

    pub fn leave(&mut self) {
        self.states.clear();
    }

    #[inline]
    pub fn is_entered(&self) -> bool {
        !self.states.is_empty()
    }

    #[inline]
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    #[inline]
    pub fn first_open(&self) -> Option<Cell> {
        let Rows { left, taken } = self.rows();
        // Two rows decide the third.
        let open = u64::from(left[0] ^ taken[0]) | u64::from(left[1] ^ taken[1]) << 27;
        (open != 0).then(|| Cell::from_index(54 + open.trailing_zeros() as usize / 3))
    }

    #[inline]
    pub fn digits(&self, cell: Cell) -> DigitSet {
        let left = self.rows().left[cell.row() - 6];
        let digit = |pick: usize| (left >> pick & 1) << self.picks.digits[pick];
        let first = 3 * cell.column();
        DigitSet::from_bits((digit(first) | digit(first + 1) | digit(first + 2)) as u16)
    }

    /// Places one of the cell's digits, and all that follows. False if a cell runs empty.
    #[inline]
    pub fn write(&mut self, cell: Cell, digit: Digit) -> bool {
        let mut rows = *self.rows();
        let first = 3 * cell.column();
        let is_lower = |pick: usize| usize::from(self.picks.digits[pick]) < digit.index();
        let pick = first + usize::from(is_lower(first)) + usize::from(is_lower(first + 1));
        rows.left[cell.row() - 6] &= !(7 << first) | 1 << pick;
        let fits = self.propagate(&mut rows);
        self.states.extend(fits.then_some(rows));
        fits
    }

    /// Undoes a choice. False if there was none in this band, which the chain has then left.
    #[inline]
    pub fn erase(&mut self) -> bool {
        self.states.pop();
        self.is_entered()
    }

    #[inline]
    fn rows(&self) -> &Rows {
        self.states.last().expect("the chain is in the last band")
    }

    #[inline]
    fn propagate(&mut self, Rows { left, taken }: &mut Rows) -> bool {
        loop {
            let mut progress = 0;
            for row in 0..3 {
                let mut new = alone_in_their_cells(left[row]) & !taken[row];
                progress |= new;
                taken[row] |= new;
                left[(row + 1) % 3] &= !new;
                left[(row + 2) % 3] &= !new;
                while new != 0 {
                    let pick = new.trailing_zeros() as usize;
                    left[row] &= !self.twins[pick];
                    self.grid.ascii_mut()[54 + 9 * row + pick / 3] = self.picks.ascii(pick);
                    new &= new - 1;
                }
            }
            if progress == 0 {
                return left.iter().all(|row| (row | row >> 1 | row >> 2) & FIRSTS == FIRSTS);
            }
        }
    }
}

#[inline]
fn alone_in_their_cells(picks: u32) -> u32 {
    let (low, middle, high) = (picks, picks >> 1, picks >> 2);
    let crowded = (low & middle | (low | middle) & high) & FIRSTS;
    picks & !(7 * crowded)
}
