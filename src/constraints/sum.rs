//! A weighted sum of cells with a fixed total.
//!
//! The cells fall into groups, the *addends*, within which all digits differ. Each finds the totals
//! that it can have, those sets of numbers are added up, and each keeps the totals that fit.

use std::ops::Range;

use super::cage::CageFillings;
use super::family::{SetFamily, total_of};
use super::filter::Standing;
use crate::board::{Cell, CellSet, DigitSet};

/// Cells with weights, and what they add up to.
#[derive(Clone, PartialEq, Eq, Debug)]
pub struct Equation {
    pub weights: [i32; 81],
    pub total: i64,
}

impl Equation {
    pub fn new(weighted: impl IntoIterator<Item = (Cell, i32)>, total: i64) -> Equation {
        let mut weights = [0; 81];
        weighted.into_iter().for_each(|(cell, weight)| weights[cell.index()] += weight);
        Equation { weights, total }
    }

    pub fn sum(cells: impl IntoIterator<Item = Cell>, total: i64) -> Equation {
        Equation::new(cells.into_iter().map(|cell| (cell, 1)), total)
    }

    /// The `left` cells total `excess` more than the `right` ones.
    pub fn balance(left: &[Cell], right: &[Cell], excess: i64) -> Equation {
        let both = left.iter().map(|&cell| (cell, 1)).chain(right.iter().map(|&cell| (cell, -1)));
        Equation::new(both, excess)
    }

    pub fn cells(&self) -> CellSet {
        Cell::all().filter(|cell| self.weights[cell.index()] != 0).collect()
    }
}

/// An [`Equation`] as a filter. Its cells are listed addend by addend.
#[derive(Clone, PartialEq, Eq, Debug)]
pub struct WeightedSum {
    pub addends: Vec<Addend>,
    pub total: i64,
}

/// Cells of one weight that all see one another.
#[derive(Clone, PartialEq, Eq, Debug)]
pub struct Addend {
    /// Where they stand in the sum's list of cells.
    pub places: Range<usize>,
    pub weight: i64,
}

/// What an addend with open cells can add to the sum.
#[derive(Clone, Copy)]
struct OpenAddend<'a> {
    addend: &'a Addend,
    /// A bit for each total of its cells.
    totals: u64,
    /// Of those, the one that adds the least, given the weight's sign.
    cheapest: i64,
    /// A bit for each amount that the addends before this one can add above their least.
    before: u64,
}

/// A sum with this much slack strikes too little to repay its filtering.
const LOOSE: i64 = 6;
/// Sums of more open addends than this are too loose to strike anything, and can wait.
const MOST_OPEN_ADDENDS: usize = 12;

impl WeightedSum {
    /// Sorts the cells into few addends, by taking the largest group of peers again and again.
    pub fn new(equation: &Equation, peers: &[CellSet; 81]) -> (WeightedSum, Vec<Cell>) {
        let weight = |cell: Cell| equation.weights[cell.index()];
        let mut left = equation.cells();
        let (mut addends, mut cells) = (Vec::new(), Vec::new());
        while let Some(group) =
            left.iter().map(|cell| group_around(cell, left, peers, weight)).max_by_key(Vec::len)
        {
            left = left - group.iter().copied().collect();
            addends.push(Addend {
                places: cells.len()..cells.len() + group.len(),
                weight: weight(group[0]).into(),
            });
            cells.extend(group);
        }
        (WeightedSum { addends, total: equation.total }, cells)
    }

    /// Keeps the candidates that fit the total. `None` means that it cannot be reached.
    #[inline(always)]
    pub fn apply(&self, cells: &mut [DigitSet]) -> Option<Standing> {
        let open_cells =
            |cells: &[DigitSet]| cells.iter().filter(|digits| digits.single().is_none()).count();
        if open_cells(cells) > 2 && self.slack(cells) >= LOOSE {
            return Some(Standing::Open);
        }
        let unused = OpenAddend { addend: &self.addends[0], totals: 0, cheapest: 0, before: 0 };
        let mut open = [unused; MOST_OPEN_ADDENDS];
        let mut count = 0;
        // How far the total, and the greatest sum of the cells, lie above their least sum.
        let (mut slack, mut spread) = (self.total, 0);
        for addend in &self.addends {
            let totals = totals_of(&cells[addend.places.clone()]);
            if totals == 0 {
                return None;
            }
            let (low, high) = (i64::from(totals.trailing_zeros()), i64::from(totals.ilog2()));
            let cheapest = if addend.weight > 0 { low } else { high };
            slack -= addend.weight * cheapest;
            spread += addend.weight.abs() * (high - low);
            if let Some(slot) = open.get_mut(count) {
                *slot = OpenAddend { addend, totals, cheapest, before: 0 };
            }
            count += usize::from(low < high);
        }
        match open.get_mut(..count) {
            _ if !(0..=spread).contains(&slack) => None,
            Some(open) if slack < 64 => {
                keep_fitting(open, slack, cells)?;
                Some(if count == 0 || open_cells(cells) <= 1 {
                    Standing::Satisfied
                } else {
                    Standing::Open
                })
            }
            Some(open) => self.keep_within_bounds(open, slack, spread, cells),
            None => Some(Standing::Open),
        }
    }

    /// Roughly how far the total lies from the least or the most that the cells can add up to.
    #[inline(always)]
    pub fn slack(&self, cells: &[DigitSet]) -> i64 {
        let (mut least, mut most) = (0, 0);
        for addend in &self.addends {
            let (mut low, mut high) = (0_u16, 0_u16);
            // Each cell takes its lowest digit, or the next that no earlier cell has taken.
            for digits in &cells[addend.places.clone()] {
                let (up, down) = (digits.bits(), digits.bits().reverse_bits() >> 7);
                low |= low + (up & up.wrapping_neg());
                high |= high + (down & down.wrapping_neg());
            }
            let low = total_of(DigitSet::from_bits(low));
            let high = 10 * addend.places.len() as i64 - total_of(DigitSet::from_bits(high));
            least += addend.weight * if addend.weight > 0 { low } else { high };
            most += addend.weight * if addend.weight > 0 { high } else { low };
        }
        (self.total - least).min(most - self.total)
    }

    /// For a slack too large for a word: keeps the totals that leave neither too much nor too
    /// little to the other addends. That moves the bounds, so it then starts again.
    #[inline(never)]
    fn keep_within_bounds(
        &self,
        open: &[OpenAddend<'_>],
        slack: i64,
        spread: i64,
        cells: &mut [DigitSet],
    ) -> Option<Standing> {
        let before = cells.to_vec();
        for addend in open {
            let widest = addend.extras().map(|(_, extra)| i64::from(extra)).max().unwrap_or(0);
            let fitting = slack - (spread - widest)..=slack;
            let fit = addend.extras().filter(|&(_, extra)| fitting.contains(&extra.into()));
            addend.keep(fit.fold(0, |kept, (total, _)| kept | 1 << total), cells);
        }
        if cells == before { Some(Standing::Open) } else { self.apply(cells) }
    }
}

/// Keeps the totals of each addend with which the others can take up exactly the `slack`.
#[inline(always)]
fn keep_fitting(open: &mut [OpenAddend<'_>], slack: i64, cells: &mut [DigitSet]) -> Option<()> {
    let mut reached = 1_u64;
    for addend in open.iter_mut() {
        addend.before = std::mem::take(&mut reached);
        for (_, extra) in addend.extras() {
            reached |= addend.before.unbounded_shl(extra);
        }
    }
    let mut wanted = reached & 1 << slack;
    if wanted == 0 {
        return None;
    }
    for addend in open.iter().rev() {
        let (mut earlier, mut kept) = (0, 0);
        for (total, extra) in addend.extras() {
            let leading = wanted.unbounded_shr(extra) & addend.before;
            earlier |= leading;
            kept |= u64::from(leading != 0) << total;
        }
        wanted = earlier;
        addend.keep(kept, cells);
    }
    Some(())
}

impl OpenAddend<'_> {
    /// Each total of the addend, with what it adds to the sum above the addend's least.
    #[inline(always)]
    fn extras(&self) -> impl Iterator<Item = (u32, u32)> + use<> {
        let (weight, cheapest, mut totals) = (self.addend.weight, self.cheapest, self.totals);
        std::iter::from_fn(move || {
            let total = (totals != 0).then(|| totals.trailing_zeros())?;
            totals &= totals - 1;
            Some((total, (weight * (i64::from(total) - cheapest)) as u32))
        })
    }

    /// Keeps the addend's candidates that are part of one of these totals.
    #[inline(always)]
    fn keep(&self, totals: u64, cells: &mut [DigitSet]) {
        match &mut cells[self.addend.places.clone()] {
            _ if totals == self.totals => {}
            [digits] => *digits = DigitSet::from_bits((totals >> 1) as u16),
            cells => {
                if CageFillings::new(cells)
                    .keep(SetFamily::totalling(cells.len(), totals), cells)
                    .is_none()
                {
                    cells.fill(DigitSet::EMPTY);
                }
            }
        }
    }
}

/// `first` and as many of the `cells` of its weight as see it and one another.
fn group_around(
    first: Cell,
    cells: CellSet,
    peers: &[CellSet; 81],
    weight: impl Fn(Cell) -> i32,
) -> Vec<Cell> {
    let mut group = vec![first];
    let mut fitting: CellSet = (cells & peers[first.index()])
        .iter()
        .filter(|&cell| weight(cell) == weight(first))
        .collect();
    while let Some(next) = fitting
        .iter()
        .max_by_key(|cell| (fitting & peers[cell.index()]).len())
        .filter(|_| group.len() < 9)
    {
        group.push(next);
        fitting = fitting & peers[next.index()];
    }
    group
}

/// A bit for each total that some cells can have with different digits.
#[inline(always)]
fn totals_of(cells: &[DigitSet]) -> u64 {
    let totals = |digits: DigitSet| u64::from(digits.bits()) << 1;
    match *cells {
        [digits] => totals(digits),
        [first, second] => {
            first.iter().fold(0, |sums, digit| sums | totals(second - digit.into()) << digit.get())
        }
        _ => CageFillings::new(cells).totals(cells.len()),
    }
}
