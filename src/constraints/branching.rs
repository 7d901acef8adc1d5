//! Choosing where to branch, from what earlier branches did.
//!
//! The search branches on *alternatives*, candidates of which exactly one is true: a cell's digits,
//! or a digit's places in a house. For each candidate we remember what share of the search is left
//! once it is assumed, where a failure leaves nothing. The best alternatives leave the least
//! between them. This is Philippe Refalo's impact-based search.

use super::marks::Marks;
use super::network::Network;
use crate::board::{Candidate, Cell, CellSet, Digit};

/// How far one observation moves what is remembered.
const LEARNING_RATE: f32 = 0.1;

/// Even a candidate that always fails costs a node, and a share of 0 would mean that it is struck.
const LEAST_SHARE: f32 = 1e-4;

/// A cell's share in the size of a search, by its number of candidates: the tenth root, since most
/// ways to fill the cells clash. A table keeps the choice the same on every machine.
const SIZE: [f32; 10] = [1.0, 1.0, 1.0718, 1.1161, 1.1487, 1.1746, 1.1962, 1.2148, 1.2311, 1.2457];

/// A rough measure of the search that is left on a board.
#[derive(Clone, Copy)]
pub struct SearchSize(f32);

impl SearchSize {
    /// What a contradiction leaves.
    pub const NOTHING: SearchSize = SearchSize(0.0);

    #[inline(always)]
    pub fn of(marks: &Marks) -> SearchSize {
        let mut columns = [1.0; 9];
        for row in marks.cells.as_chunks::<9>().0 {
            for (size, digits) in columns.iter_mut().zip(row) {
                *size *= SIZE[digits.len()];
            }
        }
        SearchSize(columns.iter().product())
    }
}

/// For each candidate, the share of the search that it usually leaves.
#[derive(Clone)]
pub struct Impacts([[f32; 9]; 81]);

impl Default for Impacts {
    fn default() -> Impacts {
        Impacts([[0.5; 9]; 81])
    }
}

/// Up to nine candidates of which exactly one is true.
pub struct Alternatives {
    candidates: [Candidate; 9],
    count: usize,
}

impl Alternatives {
    #[inline(always)]
    fn of(candidates: impl Iterator<Item = Candidate>) -> Alternatives {
        let mut choice = Alternatives { candidates: [Candidate::from_index(0); 9], count: 0 };
        for candidate in candidates {
            choice.candidates[choice.count] = candidate;
            choice.count += 1;
        }
        choice
    }

    #[inline(always)]
    fn at(cell: Cell, marks: &Marks) -> Alternatives {
        Alternatives::of(marks.digits(cell).iter().map(|digit| Candidate::new(cell, digit)))
    }

    #[inline(always)]
    pub fn candidates(&self) -> &[Candidate] {
        &self.candidates[..self.count]
    }
}

impl Impacts {
    fn of(&mut self, candidate: Candidate) -> &mut f32 {
        &mut self.0[candidate.cell().index()][candidate.digit().index()]
    }

    /// Takes note that assuming `candidate` shrank a search from `before` to `after`.
    #[inline(always)]
    pub fn learn(&mut self, candidate: Candidate, before: SearchSize, after: SearchSize) {
        let share = self.of(candidate);
        *share += LEARNING_RATE * (after.0 / before.0 + LEAST_SHARE - *share);
    }

    /// The same, in place of all that was learnt.
    pub fn reset(&mut self, candidate: Candidate, before: SearchSize, after: SearchSize) {
        *self.of(candidate) = after.0 / before.0 + LEAST_SHARE;
    }

    /// The best alternatives of a board with open cells. The likeliest candidate comes first.
    #[inline(always)]
    pub fn best_alternatives(&self, marks: &Marks, network: &Network) -> Alternatives {
        let mut shares = [[0.0; 9]; 81];
        let (mut least, mut best_cell) = (f32::INFINITY, Cell::from_index(0));
        for cell in marks.open() {
            let digits = marks.digits(cell);
            let own = &mut shares[cell.index()];
            for digit in Digit::all() {
                let share = self.0[cell.index()][digit.index()];
                own[digit.index()] = if digits.contains(digit) { share } else { 0.0 };
            }
            let total = own.iter().sum();
            if total < least {
                (least, best_cell) = (total, cell);
            }
        }
        // A sum tightens as its cells fill, which their candidates do not show at once. Without
        // sums, it is a digit's places that run out.
        least *= if network.has_sums { 0.7 } else { 1.25 };
        let mut best_house = None;
        for house in &network.houses {
            let mut totals = [0.0; 9];
            for cell in house {
                for digit in 0..9 {
                    totals[digit] += shares[cell.index()][digit];
                }
            }
            for digit in Digit::all() {
                let total = totals[digit.index()];
                if (0.0 < total) & (total < least) {
                    (least, best_house) = (total, Some((house, digit)));
                }
            }
        }
        let mut choice = match best_house {
            None => Alternatives::at(best_cell, marks),
            Some((house, digit)) => {
                let places = house.iter().filter(|&&cell| marks.digits(cell).contains(digit));
                Alternatives::of(places.map(|&cell| Candidate::new(cell, digit)))
            }
        };
        let share =
            |candidate: Candidate| shares[candidate.cell().index()][candidate.digit().index()];
        choice.candidates[..choice.count].sort_by(|&a, &b| share(b).total_cmp(&share(a)));
        choice
    }
}

/// For each cell, how often a digit that was assumed there has failed lately. It serves a search
/// that finds solutions too quickly to spend time on impacts.
#[derive(Clone)]
pub struct FailureRates([f32; 81]);

impl Default for FailureRates {
    fn default() -> FailureRates {
        FailureRates([0.0; 81])
    }
}

impl FailureRates {
    #[inline(always)]
    pub fn learn(&mut self, cell: Cell, fits: bool) {
        // Aiming a little above 0 keeps the rates from sinking to where floats are slow.
        let observed = if fits { 0.001 } else { 0.9 };
        self.0[cell.index()] += LEARNING_RATE * (observed - self.0[cell.index()]);
    }

    /// The one of some open `cells` in which the fewest digits should fit.
    #[inline(always)]
    pub fn best_cell(&self, marks: &Marks, cells: CellSet) -> Cell {
        let (mut fewest, mut best) = (f32::INFINITY, Cell::from_index(0));
        for cell in cells {
            let fitting = marks.digits(cell).len() as f32 * (1.0 - self.0[cell.index()]);
            if fitting < fewest {
                (fewest, best) = (fitting, cell);
            }
        }
        best
    }
}
