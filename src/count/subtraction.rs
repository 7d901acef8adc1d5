//! A count of a few marked cells, as a signed sum of counts of plain givens.
//!
//! Marks spoil the symmetry and hardly shrink the sum, but givens are always quick. A marked cell's
//! solutions are those with each of its digits given, or those with the cell blank less those with
//! each struck digit given. Doing so for every marked cell is inclusion and exclusion.
//!
//! Two things shorten the result. Terms that differ by a relabelling are merged. And a *lone*
//! digit, which is given only once, can be removed: its cell holds either a digit that is given
//! elsewhere, or any of the others equally often. What is left has few digits and much symmetry.

use std::collections::BTreeMap;

use rand::seq::SliceRandom;

use super::bands::{Plan, Purpose, relaxed};
use super::choice::PLANNING;
use super::counted::Counted;
use super::random::stream;
use super::stage::stage;
use super::summing::by_bands;
use crate::board::{Cell, Digit, DigitSet, Puzzle};
use crate::progress::{Cancelled, Watcher};

/// With more terms than this, their counts take longer than the largest sum.
const MOST_TERMS: f64 = (1 << 18) as f64;
/// The model nanoseconds that a term must have in its budget to be worth writing down.
const WORTH_WRITING: f64 = 1e4;
/// How many terms are planned to judge the cost of them all.
const TRIED: usize = 8;
/// The weight of a term that counts once. Removing lone digits divides a weight by each of 1 to 9
/// at most once, so weights stay whole. They add up to under 2^45, and counts are below 2^73.
const ONCE: i128 = 362_880;

/// Puzzles of plain givens with weights, whose counts add up to that of a marked puzzle.
pub struct Subtraction {
    terms: Vec<(Puzzle, i128)>,
    /// In model nanoseconds.
    cost: f64,
}

impl Subtraction {
    /// The puzzle's subtraction, if it should cost less than `budget` model nanoseconds.
    pub fn within(puzzle: &Puzzle, budget: f64) -> Option<Subtraction> {
        let marks = relaxed(puzzle);
        let marked = Cell::all().filter(|&cell| ![1, 9].contains(&marks.marks(cell).len()));
        let cells: Vec<_> = marked.map(|cell| (cell, cases(marks.marks(cell)))).collect();
        let size: f64 = cells.iter().map(|(_, cases)| cases.len() as f64).product();
        if cells.is_empty() || size > MOST_TERMS.min(budget / WORTH_WRITING) {
            return None;
        }
        let mut plain = WeightedGivens::default();
        plain.expand(Puzzle::from_givens(marks.cells().map(DigitSet::single)), &cells, ONCE);
        let most_terms = MOST_TERMS.min(budget / PLANNING) as usize;
        let shortened = plain.clone().without_lone_digits(most_terms);
        let both = shortened.into_iter().chain([plain]).filter(|terms| terms.0.len() <= most_terms);
        let cheaper = both.map(Subtraction::new).min_by(|a, b| a.cost.total_cmp(&b.cost));
        cheaper.filter(|subtraction| subtraction.cost < budget)
    }

    fn new(terms: WeightedGivens) -> Subtraction {
        let mut terms: Vec<_> = terms.0.into_iter().filter(|&(_, weight)| weight != 0).collect();
        // Mixing the sizes makes progress even, and the first few typical.
        terms.shuffle(&mut stream(0, 0));
        let tried = &terms[..TRIED.min(terms.len())];
        let costs = tried.iter().map(|(term, _)| PLANNING + Plan::new(term, Purpose::Count).cost);
        let cost = costs.sum::<f64>() / tried.len().max(1) as f64 * terms.len() as f64;
        Subtraction { terms, cost }
    }

    pub fn count(&self, watcher: Watcher<'_>) -> Result<Counted, Cancelled> {
        let mut total = 0;
        let mut terms = 0;
        for (done, (term, weight)) in (0..).map(f64::from).zip(&self.terms) {
            let part = stage(watcher, done..done + 1.0, self.terms.len() as f64);
            let counted =
                by_bands(Plan::new(term, Purpose::Count), u128::MAX, None, Watcher(&part))?;
            total += weight * counted.solutions as i128;
            terms += counted.terms;
        }
        Ok(Counted { solutions: (total / ONCE) as u128, terms, ..Counted::default() })
    }
}

/// What a marked cell holds in one term, if anything, and that term's sign.
type Case = (Option<Digit>, i128);

/// The shorter of the two ways to account for a cell's marks.
fn cases(marks: DigitSet) -> Vec<Case> {
    let struck = DigitSet::ALL - marks;
    if marks.len() <= struck.len() {
        marks.iter().map(|digit| (Some(digit), 1)).collect()
    } else {
        struck.iter().map(|digit| (Some(digit), -1)).chain([(None, 1)]).collect()
    }
}

/// Weights by givens. The digits of each are numbered in the order that they first appear.
#[derive(Clone, Default)]
struct WeightedGivens(BTreeMap<Puzzle, i128>);

impl WeightedGivens {
    fn add(&mut self, givens: &Puzzle, weight: i128) {
        let mut labels = [None; 9];
        let mut unused = Digit::all();
        let relabelled = givens.cells().map(|marks| {
            let label = &mut labels[marks.single()?.index()];
            *label = label.or_else(|| unused.next());
            *label
        });
        *self.0.entry(Puzzle::from_givens(relabelled)).or_default() += weight;
    }

    /// Adds a term for each choice of cases that do not clash.
    fn expand(&mut self, givens: Puzzle, cells: &[(Cell, Vec<Case>)], weight: i128) {
        let Some(((cell, cases), rest)) = cells.split_first() else {
            return self.add(&givens, weight);
        };
        for &(digit, sign) in cases {
            if let Some(givens) = digit.map_or(Some(givens), |digit| placed(&givens, *cell, digit))
            {
                self.expand(givens, rest, sign * weight);
            }
        }
    }

    /// The same total from terms with no lone digit; `None` if they get far more than `most`.
    fn without_lone_digits(mut self, most: usize) -> Option<WeightedGivens> {
        // Each removal gives terms with one digit fewer, which the next round takes up.
        for digits in (1..=9).rev() {
            for (givens, weight) in std::mem::take(&mut self.0) {
                let lone = lone_cell(&givens).filter(|_| givens.given_digits().len() == digits);
                let Some(cell) = lone else {
                    self.add(&givens, weight);
                    continue;
                };
                let rest = givens.without_given(cell);
                let given = rest.given_digits();
                let share = weight / (DigitSet::ALL - given).len() as i128;
                self.add(&rest, share);
                for term in given.iter().filter_map(|digit| placed(&rest, cell, digit)) {
                    self.add(&term, -share);
                }
                // Later rounds merge some of them again.
                if self.0.len() > 4 * most {
                    return None;
                }
            }
        }
        Some(self)
    }
}

/// The givens with one more, unless it clashes.
fn placed(givens: &Puzzle, cell: Cell, digit: Digit) -> Option<Puzzle> {
    let is_free = cell.peers().iter().all(|peer| givens.given(peer) != Some(digit));
    is_free.then(|| givens.with_given(cell, digit))
}

/// A cell whose digit is given nowhere else.
fn lone_cell(givens: &Puzzle) -> Option<Cell> {
    let is_lone = |digit| givens.givens().filter(|&(_, other)| other == digit).count() == 1;
    givens.givens().find(|&(_, digit)| is_lone(digit)).map(|(cell, _)| cell)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::progress::unwatched;

    #[test]
    fn both_kinds_of_terms_give_the_share_that_one_row_allows() {
        // The digits of a row are in every order equally often.
        let parity = |rest| Digit::all().filter(|digit| digit.get() % 2 == rest).collect();
        let cells = [(0, 1), (4, 1), (8, 0)]
            .map(|(column, rest)| (Cell::new(4, column).unwrap(), cases(parity(rest))));
        let mut plain = WeightedGivens::default();
        plain.expand(Puzzle::BLANK, &cells, ONCE);
        for terms in [plain.clone().without_lone_digits(100).unwrap(), plain] {
            let counted = unwatched(|watcher| Subtraction::new(terms).count(watcher));
            assert_eq!(
                counted.solutions,
                6_670_903_752_021_072_936_960 / (9 * 8 * 7) * (5 * 4 * 4)
            );
        }
    }
}
