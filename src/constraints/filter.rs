//! The constraints on more than two cells, each as a function from candidates to fewer candidates.

use super::automaton::Automaton;
use super::cage::CageFillings;
use super::family::SetFamily;
use super::propagation::{Effort, Propagation};
use super::sum::WeightedSum;
use crate::board::{Cell, CellSet, DigitSet};
use crate::vector::Cpu;

/// What a filter says of a constraint that can still be met.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Standing {
    /// Some ways to fill its cells would break it, or it cannot tell.
    Open,
    /// It holds however its cells are filled, if peers get different digits.
    Satisfied,
}

/// What a list of cells must hold.
#[derive(Debug)]
pub enum Condition {
    /// Different digits that are one of these sets: a cage with a total, or a renban.
    Combination(SetFamily, Vec<Overlap>),
    Sum(WeightedSum),
    Automaton(Automaton),
    /// The first half of the cells hold the same digits as the second, in any order.
    SameDigits,
}

impl Condition {
    /// Strikes what the cells' own candidates rule out. `None` means that it cannot be met.
    fn apply(&self, cells: &mut [DigitSet]) -> Option<Standing> {
        Cpu::best().vectorised(
            #[inline(always)]
            || match self {
                Condition::Combination(sets, _) => {
                    CageFillings::new(cells).keep(*sets, cells).map(|_| Standing::Open)
                }
                Condition::Sum(sum) => sum.apply(cells),
                Condition::Automaton(automaton) => automaton.apply(cells),
                Condition::SameDigits => Some(keep_shared_digits(cells)),
            },
        )
    }
}

/// How a cage lies across a house.
#[derive(Debug)]
pub struct Overlap {
    /// The cells of the house that are not in the cage.
    rest_of_house: Vec<Cell>,
    /// The places in the cage of its cells that are not in the house.
    rest_of_cage: Vec<usize>,
}

/// A [`Condition`] on some cells of the board.
#[derive(Debug)]
pub struct Filter {
    pub scope: CellSet,
    condition: Condition,
    cells: Vec<Cell>,
}

impl Filter {
    pub fn new(cells: Vec<Cell>, condition: Condition) -> Filter {
        Filter { scope: cells.iter().copied().collect(), condition, cells }
    }

    pub fn combination(cells: Vec<Cell>, sets: SetFamily, houses: &[[Cell; 9]]) -> Filter {
        let overlap = |house: &[Cell; 9]| Overlap {
            rest_of_house: house.iter().copied().filter(|cell| !cells.contains(cell)).collect(),
            rest_of_cage: (0..cells.len())
                .filter(|&place| !house.contains(&cells[place]))
                .collect(),
        };
        let shared = |house: &[Cell; 9]| house.iter().filter(|cell| cells.contains(cell)).count();
        let overlaps = houses.iter().filter(|house| shared(house) >= 2).map(overlap).collect();
        Filter::new(cells, Condition::Combination(sets, overlaps))
    }

    /// The digits that this filter alone leaves in one of its cells.
    pub fn allows(&self, cell: Cell, digits: impl Fn(Cell) -> DigitSet) -> DigitSet {
        let mut kept = Vec::from_iter(self.cells.iter().map(|&cell| digits(cell)));
        let place = self.cells.iter().position(|&own| own == cell);
        self.condition.apply(&mut kept).and(place).map_or(DigitSet::EMPTY, |place| kept[place])
    }

    /// Strikes candidates, so that a second call would strike no more from its own cells. `None`
    /// means that the condition cannot be met.
    #[inline(always)]
    pub(super) fn propagate(&self, propagation: &mut Propagation<'_>) -> Option<Standing> {
        let mut room = [DigitSet::EMPTY; 81];
        let kept = &mut room[..self.cells.len()];
        for (digits, &cell) in kept.iter_mut().zip(&self.cells) {
            *digits = propagation.marks.digits(cell);
        }
        let standing = match &self.condition {
            Condition::Combination(sets, overlaps) => {
                self.combine(*sets, overlaps, kept, propagation)?
            }
            condition => condition.apply(kept)?,
        };
        for (&digits, &cell) in kept.iter().zip(&self.cells) {
            propagation.narrow(cell, digits);
        }
        Some(standing)
    }

    #[inline(always)]
    fn combine(
        &self,
        mut sets: SetFamily,
        overlaps: &[Overlap],
        kept: &mut [DigitSet],
        propagation: &mut Propagation<'_>,
    ) -> Option<Standing> {
        let is_thorough = propagation.effort == Effort::Thorough;
        if is_thorough {
            // A digit that has no place in the rest of a house is in the cage, and in that house.
            let mut forced = DigitSet::EMPTY;
            for overlap in overlaps {
                let elsewhere =
                    overlap.rest_of_house.iter().map(|&cell| propagation.marks.digits(cell));
                let elsewhere = union(elsewhere);
                forced = forced | (DigitSet::ALL - elsewhere);
                overlap
                    .rest_of_cage
                    .iter()
                    .for_each(|&place| kept[place] = kept[place] & elsewhere);
            }
            sets = sets.holding(forced, kept.len());
        }
        let needed = CageFillings::new(kept).keep(sets, kept)?;
        if is_thorough {
            self.claim(needed, kept, propagation);
        }
        let has_one_set = union(kept.iter().copied()).len() == kept.len();
        Some(if has_one_set { Standing::Satisfied } else { Standing::Open })
    }

    /// Strikes each digit that the cells need from whatever sees all its places among them.
    #[inline(always)]
    fn claim(&self, needed: DigitSet, kept: &[DigitSet], propagation: &mut Propagation<'_>) {
        for digit in needed {
            let mut seeing = CellSet::ALL - self.scope;
            for (digits, cell) in kept.iter().zip(&self.cells) {
                // A mask and not a branch, which the processor could not predict.
                let unless_there =
                    CellSet::from_bits(u128::from(digits.contains(digit)).wrapping_sub(1));
                seeing = seeing & (propagation.network.peers[cell.index()] | unless_there);
            }
            propagation.strike(digit, seeing);
        }
    }
}

#[inline(always)]
fn union(cells: impl Iterator<Item = DigitSet>) -> DigitSet {
    cells.fold(DigitSet::EMPTY, |union, digits| union | digits)
}

#[inline(always)]
fn keep_shared_digits(cells: &mut [DigitSet]) -> Standing {
    let (first, second) = cells.split_at(cells.len() / 2);
    let shared = union(first.iter().copied()) & union(second.iter().copied());
    cells.iter_mut().for_each(|digits| *digits = *digits & shared);
    Standing::Open
}
