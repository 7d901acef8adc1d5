//! The solutions with each digit in each cell of the top band, from one pass over the sum.
//!
//! A count multiplies each completion by the top band's number of fillings. Here the completions
//! flow the other way through the band, and are credited to the fillings themselves. For the box
//! that is *examined*, second or last, with the *other* of those two:
//!
//! ```text
//! by_class[column class of the other] = completions, summed over that class's partitions
//! by_rows[row class of the other]     = by_class, summed over the classes that cross it
//! by_crossing[examined row partition] = by_rows, summed over the row options that have it
//! ```
//!
//! Each is a vector over eight column partitions of the examined box. A column partition and a
//! row partition make a filling, so the last line holds the solutions with each filling.

use std::array::from_fn;
use std::sync::Mutex;

use super::band::RowOption;
use super::boxes::{Class, Fits};
use super::partition::{Partition, crossing};
use super::sum::{Sum, Terms};
use super::symmetry::{Swaps, Twins};
use crate::board::Cell;
use crate::progress::{Cancelled, Watcher};
use crate::vector::Packed;

const ABREAST: usize = 8;

/// For each digit, a number of solutions.
pub type ByDigit = [u128; 9];

/// The top band's counts by row and column.
type BandCounts = [[ByDigit; 9]; 3];

impl Sum {
    /// The counts for those of the `cells` that lie in the top band.
    pub fn marginals(
        &self,
        cells: &[Cell],
        watcher: Watcher<'_>,
    ) -> Result<Vec<(Cell, ByDigit)>, Cancelled> {
        let cell = |&(row, column): &(usize, usize)| self.plan.orientation.cell(row, column);
        let places = (0..27).map(|place| (place / 9, place % 9));
        let places: Vec<_> = places.filter(|place| cells.contains(&cell(place))).collect();
        let [first, second, last] = [0, 1, 2].map(|i| places.iter().any(|place| place.1 / 3 == i));
        // The first box comes with either of the others.
        let mut sides = Vec::new();
        if second {
            sides.push(Side::new(self, 1, first && !last));
        }
        if last || (first && !second) {
            sides.push(Side::new(self, 2, first));
        }

        // Ledgers are large, so they are reused rather than made for each member.
        let ledgers = Mutex::new(Vec::new());
        let ledgers = || ledgers.lock().expect("a panic has already ended the sum");
        self.map(
            0..self.choices(),
            |_| true,
            watcher,
            |terms| {
                let spare = ledgers().pop();
                let mut ledger = spare.unwrap_or_else(|| Ledger::new(&sides));
                for (index, side) in sides.iter().enumerate() {
                    self.cpu.vectorised(
                        #[inline(always)]
                        || side.credit(&terms, &mut ledger.fillings[index], &mut ledger.counts),
                    );
                }
                ledgers().push(ledger);
            },
        )?;

        let mut counts = BandCounts::default();
        for ledger in ledgers().drain(..) {
            ledger.pay_into(self, &sides, &mut counts);
        }
        let averaged = |&(row, column): &(usize, usize)| self.averaged(&counts, row, column);
        Ok(places.iter().map(|place| (cell(place), averaged(place))).collect())
    }

    /// The sum visits one solution of many that symmetries connect, so each count must be shared
    /// out among the cells and digits that those symmetries exchange.
    fn averaged(&self, counts: &BandCounts, row: usize, column: usize) -> ByDigit {
        let (stack, twins) = (column / 3, Twins::of(&self.plan.layout));
        let column_swaps = Swaps::of_columns(&self.plan.layout, stack);
        from_fn(|digit| {
            let (mut sum, mut images) = (0, 0);
            for rows in self.top.swaps.orders() {
                for columns in column_swaps.orders() {
                    for twin in twins.family(digit) {
                        sum += counts[rows[row]][stack * 3 + columns[column % 3]][twin];
                        images += 1;
                    }
                }
            }
            sum * u128::from(self.scale) / images
        })
    }
}

/// What some members have credited so far.
struct Ledger {
    /// For each side, the solutions with each of [`Side::fillings`].
    fillings: Vec<Vec<u128>>,
    /// The counts of the first box.
    counts: BandCounts,
}

impl Ledger {
    fn new(sides: &[Side]) -> Ledger {
        let fillings = sides.iter().map(|side| vec![0; side.fillings.len()]).collect();
        Ledger { fillings, counts: BandCounts::default() }
    }

    fn pay_into(&self, sum: &Sum, sides: &[Side], counts: &mut BandCounts) {
        let own = self.counts.as_flattened().as_flattened();
        counts.as_flattened_mut().as_flattened_mut().iter_mut().zip(own).for_each(|(c, n)| *c += n);
        for (side, solutions) in sides.iter().zip(&self.fillings) {
            for (&(index, rows), &solutions) in side.fillings.iter().zip(solutions) {
                let columns = sum.partitions[side.examined][usize::from(index)];
                credit_box(counts, side.examined, [rows, columns], solutions);
            }
        }
    }
}

fn credit_box(
    counts: &mut BandCounts,
    stack: usize,
    [rows, columns]: [Partition; 2],
    solutions: u128,
) {
    for (row, digits) in crossing(rows, columns).into_iter().enumerate() {
        for (column, digit) in digits.into_iter().enumerate() {
            counts[row][stack * 3 + column][digit] += solutions;
        }
    }
}

/// The examination of the second box or the last.
struct Side {
    examined: usize,
    other: usize,
    /// Whether the first box is credited too.
    with_first: bool,
    /// The examined box's fillings, by the index of their column partition and by their rows.
    fillings: Vec<(u16, Partition)>,
    /// For each row class of the other box, the column classes that cross it.
    crossed_by: Vec<Vec<Class>>,
}

impl Side {
    fn new(sum: &Sum, examined: usize, with_first: bool) -> Side {
        let other = 3 - examined;
        let fits = Fits::new(sum.plan.layout.columns_of(0, examined));
        let mut fillings = Vec::new();
        for (index, &columns) in (0..).zip(&sum.partitions[examined]) {
            fits.crossings(columns, |rows| fillings.push((index, rows)));
        }
        let mut crossed_by = vec![Vec::new(); sum.top.boxes[other].rows.len()];
        for (class, rows) in (0..).zip(&sum.top.boxes[other].crossings) {
            rows.iter().for_each(|&row| crossed_by[usize::from(row)].push(class));
        }
        Side { examined, other, with_first, fillings, crossed_by }
    }

    #[inline(always)]
    fn credit(&self, terms: &Terms<'_>, fillings: &mut [u128], counts: &mut BandCounts) {
        let (sum, weight) = (terms.sum, u128::from(terms.member.weight));
        let options: Vec<&RowOption> = sum.top.options_for(terms.class).collect();
        let mut other_rows: Vec<_> = options.iter().map(|o| o.classes[self.other]).collect();
        other_rows.sort_unstable();
        other_rows.dedup();
        let mut crossings: Vec<_> = options.iter().map(|o| o.rows[self.examined].index()).collect();
        crossings.sort_unstable();
        crossings.dedup();

        let mut by_class = vec![Packed::ZERO; sum.top.boxes[self.other].columns.len()];
        let mut by_rows = vec![Packed::ZERO; self.crossed_by.len()];
        let mut by_crossing = vec![Packed::<u64, ABREAST>::ZERO; Partition::COUNT];
        let firsts: Vec<_> = options.chunk_by(|a, b| a.rows[0] == b.rows[0]).collect();
        let mut by_first = vec![Packed::<u64, ABREAST>::ZERO; firsts.len()];
        let mut fitting =
            vec![Packed::<u64, ABREAST>::ZERO; sum.top.boxes[self.examined].rows.len()];
        let mut fillings = self.fillings.iter().zip(fillings).peekable();
        for (piece, classes) in sum.classes[self.examined].chunks(ABREAST).enumerate() {
            self.gather(terms, piece * ABREAST, &mut by_class);
            for &rows in &other_rows {
                let rows = usize::from(rows);
                by_rows[rows] = Packed::sum(&by_class, &self.crossed_by[rows]);
            }
            crossings.iter().for_each(|&rows| by_crossing[rows] = Packed::ZERO);
            for option in &options {
                let solutions = &by_rows[usize::from(option.classes[self.other])];
                by_crossing[option.rows[self.examined].index()].add(solutions);
            }
            let is_here = |&(&(index, _), _): &_| usize::from(index) / ABREAST == piece;
            while let Some((&(index, rows), solutions)) = fillings.next_if(is_here) {
                let more = by_crossing[rows.index()].0[usize::from(index) % ABREAST];
                *solutions += u128::from(more) * weight;
            }

            if self.with_first {
                fitting.fill(Packed::ZERO);
                for (place, &class) in classes.iter().enumerate() {
                    for &rows in &sum.top.boxes[self.examined].crossings[usize::from(class)] {
                        fitting[usize::from(rows)].0[place] = u64::MAX;
                    }
                }
                for (options, total) in firsts.iter().zip(&mut by_first) {
                    let mut sum = *total;
                    for option in *options {
                        let solutions = by_rows[usize::from(option.classes[self.other])].0;
                        let fits = fitting[usize::from(option.classes[self.examined])].0;
                        sum.add(&Packed(from_fn(|i| solutions[i] & fits[i])));
                    }
                    *total = sum;
                }
            }
        }
        for (options, solutions) in firsts.iter().zip(by_first) {
            let solutions = u128::from(solutions.0.iter().sum::<u64>()) * weight;
            if solutions > 0 {
                credit_box(counts, 0, [options[0].rows[0], terms.member.partition], solutions);
            }
        }
    }

    /// Sums the completions by the other box's class, for the examined partitions from `start`.
    /// The last partition fills any places left over, which nothing reads.
    #[inline(always)]
    fn gather(&self, terms: &Terms<'_>, start: usize, by_class: &mut [Packed<u64, ABREAST>]) {
        by_class.fill(Packed::ZERO);
        let classes = terms.sum.classes[self.other].iter().map(|&class| usize::from(class));
        let last = terms.sum.classes[self.examined].len() - 1;
        let examined: [usize; ABREAST] = from_fn(|place| last.min(start + place));
        if self.examined == 2 {
            let columns = examined.map(|index| usize::from(terms.columns[index]));
            for (class, row) in classes.zip(&terms.rows) {
                by_class[class].add(&Packed(from_fn(|place| row[columns[place]])));
            }
        } else {
            let rows = examined.map(|index| terms.rows[index]);
            for (class, &column) in classes.zip(&terms.columns) {
                by_class[class].add(&Packed(from_fn(|place| rows[place][usize::from(column)])));
            }
        }
    }
}
