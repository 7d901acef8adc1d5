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
//!
//! The vectors add 64-bit numbers without a check, and cannot overflow:
//!
//! | Number | Sums at most | Stays below |
//! |---|---|---|
//! | A completion | 56 x 56 x 56 products of two bands' fillings, each at most 1,728 | 2^39 |
//! | `by_class`, `by_rows` | The completions of the 216 partitions that cross one | 2^47 |
//! | `by_crossing` | The 56 row options with one partition in the examined box | 2^53 |
//! | `by_first`, all places together | 56 row options, each crossed by 216 examined partitions | 2^61 |

use std::array::from_fn;
use std::sync::Mutex;

use super::band::RowOption;
use super::classes::Class;
use super::sum::{Sum, TermSums};
use super::symmetry::{Swaps, Twins};
use crate::board::Cell;
use crate::fillings::Fits;
use crate::fillings::partition::{Partition, crossing};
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
        let mut boxes = Vec::new();
        if second {
            boxes.push(ExaminedBox::new(self, 1, first && !last));
        }
        if last || (first && !second) {
            boxes.push(ExaminedBox::new(self, 2, first));
        }

        // Subtotals are large, so they are reused rather than made for each member.
        let subtotals = Mutex::new(Vec::new());
        let subtotals = || subtotals.lock().expect("a panic has already ended the sum");
        self.map(
            0..self.choices(),
            |_| true,
            watcher,
            |terms| {
                let spare = subtotals().pop();
                let mut subtotal = spare.unwrap_or_else(|| Subtotal::new(&boxes));
                for (index, examined) in boxes.iter().enumerate() {
                    self.cpu.vectorised(
                        #[inline(always)]
                        || {
                            examined.credit(
                                &terms,
                                &mut subtotal.fillings[index],
                                &mut subtotal.counts,
                            )
                        },
                    );
                }
                subtotals().push(subtotal);
            },
        )?;

        let mut counts = BandCounts::default();
        for subtotal in subtotals().drain(..) {
            subtotal.add_to(self, &boxes, &mut counts);
        }
        let averaged = |&(row, column): &(usize, usize)| self.averaged(&counts, row, column);
        Ok(places.iter().map(|place| (cell(place), averaged(place))).collect())
    }

    /// The sum visits one solution of many that symmetries connect, so each count must be shared
    /// out among the cells and digits that those symmetries exchange.
    fn averaged(&self, counts: &BandCounts, row: usize, column: usize) -> ByDigit {
        let stack = column / 3;
        let twins = Twins::of(&self.plan.layout);
        let column_swaps = Swaps::of_columns(&self.plan.layout, stack);
        from_fn(|digit| {
            let mut sum = 0;
            let mut images = 0;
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
struct Subtotal {
    /// For each examined box, the solutions with each of [`ExaminedBox::fillings`].
    fillings: Vec<Vec<u128>>,
    /// The counts of the first box.
    counts: BandCounts,
}

impl Subtotal {
    fn new(boxes: &[ExaminedBox]) -> Subtotal {
        let fillings = boxes.iter().map(|examined| vec![0; examined.fillings.len()]).collect();
        Subtotal { fillings, counts: BandCounts::default() }
    }

    fn add_to(&self, sum: &Sum, boxes: &[ExaminedBox], counts: &mut BandCounts) {
        let own = self.counts.as_flattened().as_flattened();
        for (count, more) in counts.as_flattened_mut().as_flattened_mut().iter_mut().zip(own) {
            *count += more;
        }
        for (examined, solutions) in boxes.iter().zip(&self.fillings) {
            for (&(index, rows), &solutions) in examined.fillings.iter().zip(solutions) {
                let columns = sum.partitions[examined.stack][usize::from(index)];
                credit_box(counts, examined.stack, [rows, columns], solutions);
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

/// The second box or the last, as it is examined.
struct ExaminedBox {
    /// The stack of this box, and of the other.
    stack: usize,
    other: usize,
    /// Whether the first box is credited too.
    with_first: bool,
    /// The examined box's fillings, by the index of their column partition and by their rows.
    fillings: Vec<(u16, Partition)>,
    /// For each row class of the other box, the column classes that cross it.
    crossed_by: Vec<Vec<Class>>,
}

impl ExaminedBox {
    fn new(sum: &Sum, examined: usize, with_first: bool) -> ExaminedBox {
        let other = 3 - examined;
        let fits = Fits::new(sum.plan.layout.columns_of(0, examined));
        let mut fillings = Vec::new();
        for (index, &columns) in (0..).zip(&sum.partitions[examined]) {
            fits.crossings(columns, |rows| fillings.push((index, rows)));
        }
        let mut crossed_by = vec![Vec::new(); sum.top.boxes[other].rows.len()];
        for (class, rows) in (0..).zip(&sum.top.boxes[other].crossings) {
            for &row in rows {
                crossed_by[usize::from(row)].push(class);
            }
        }
        ExaminedBox { stack: examined, other, with_first, fillings, crossed_by }
    }

    #[inline(always)]
    fn credit(&self, terms: &TermSums<'_>, fillings: &mut [u128], counts: &mut BandCounts) {
        let sum = terms.sum;
        let weight = u128::from(terms.member.weight);
        let options: Vec<&RowOption> = sum.top.options_for(terms.class).collect();
        let mut other_rows: Vec<_> =
            options.iter().map(|o| usize::from(o.classes[self.other])).collect();
        other_rows.sort_unstable();
        other_rows.dedup();
        let mut crossings: Vec<_> = options.iter().map(|o| o.rows[self.stack].index()).collect();
        crossings.sort_unstable();
        crossings.dedup();

        let mut by_class = vec![Packed::ZERO; sum.top.boxes[self.other].columns.len()];
        let mut by_rows = vec![Packed::ZERO; self.crossed_by.len()];
        let mut by_crossing = vec![Packed::<u64, ABREAST>::ZERO; Partition::COUNT];
        let firsts: Vec<_> = options.chunk_by(|a, b| a.rows[0] == b.rows[0]).collect();
        let mut by_first = vec![Packed::<u64, ABREAST>::ZERO; firsts.len()];
        let mut fitting = vec![Packed::<u64, ABREAST>::ZERO; sum.top.boxes[self.stack].rows.len()];
        let mut fillings = self.fillings.iter().zip(fillings).peekable();
        for (piece, classes) in sum.classes[self.stack].chunks(ABREAST).enumerate() {
            self.gather(terms, piece * ABREAST, &mut by_class);
            for &rows in &other_rows {
                by_rows[rows] = Packed::sum(&by_class, &self.crossed_by[rows]);
            }
            for &rows in &crossings {
                by_crossing[rows] = Packed::ZERO;
            }
            for option in &options {
                let solutions = &by_rows[usize::from(option.classes[self.other])];
                by_crossing[option.rows[self.stack].index()].add(solutions);
            }
            let is_here = |&(&(index, _), _): &_| usize::from(index) / ABREAST == piece;
            while let Some((&(index, rows), solutions)) = fillings.next_if(is_here) {
                let more = by_crossing[rows.index()].0[usize::from(index) % ABREAST];
                *solutions += u128::from(more) * weight;
            }

            if self.with_first {
                fitting.fill(Packed::ZERO);
                for (place, &class) in classes.iter().enumerate() {
                    for &rows in &sum.top.boxes[self.stack].crossings[usize::from(class)] {
                        fitting[usize::from(rows)].0[place] = u64::MAX;
                    }
                }
                for (options, total) in firsts.iter().zip(&mut by_first) {
                    let mut sum = *total;
                    for option in *options {
                        let solutions = by_rows[usize::from(option.classes[self.other])].0;
                        let fits = fitting[usize::from(option.classes[self.stack])].0;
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
    fn gather(&self, terms: &TermSums<'_>, start: usize, by_class: &mut [Packed<u64, ABREAST>]) {
        by_class.fill(Packed::ZERO);
        let classes = terms.sum.classes[self.other].iter().map(|&class| usize::from(class));
        let last = terms.sum.classes[self.stack].len() - 1;
        let examined: [usize; ABREAST] = from_fn(|place| last.min(start + place));
        if self.stack == 2 {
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
