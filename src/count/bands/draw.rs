//! Exactly uniform solutions, drawn from the terms of the sum.
//!
//! A solution is drawn in four steps, each in proportion to the solutions that it leaves: the top
//! band's column partitions, then the lower bands', then each band's rows. Last comes a random
//! symmetry, because the sum holds only one solution of those that the symmetries connect.

use std::array::from_fn;
use std::ops::Range;
use std::sync::Arc;

use rand::distr::weighted::WeightedIndex;
use rand::{Rng, RngExt};
use rayon::prelude::*;

use super::band::Band;
use super::classes::Class;
use super::lower::Lower;
use super::sum::{Sum, TermSums};
use super::symmetry::{Swaps, Twins};
use super::table::FillingTable;
use crate::board::Grid;
use crate::fillings::partition::{Partition, crossing};
use crate::progress::{Cancelled, Watcher};

/// A sample's claim to a solution. Tickets sort by solution.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Ticket {
    /// A number drawn uniformly below the count.
    pub solution: u128,
    /// The sample's place in its batch.
    pub sample: usize,
}

/// Those of the sorted `tickets` that claim one of these solutions.
pub fn tickets_among<'a>(tickets: &'a [Ticket], numbers: &Range<u128>) -> &'a [Ticket] {
    let before = |number| tickets.partition_point(|ticket| ticket.solution < number);
    &tickets[before(numbers.start)..before(numbers.end)]
}

/// A sum whose solutions have been numbered member by member.
pub struct NumberedSum {
    sum: Sum,
    /// The numbers of each member's solutions, by branch.
    numbers: Vec<Vec<Range<u128>>>,
    pub total: u128,
    twins: Twins,
    column_swaps: [Swaps; 3],
}

impl NumberedSum {
    pub fn new(sum: Sum, watcher: Watcher<'_>) -> Result<NumberedSum, Cancelled> {
        let counted = |terms: TermSums<'_>| (terms.place.0, terms.solutions());
        let mut numbers = vec![Vec::new(); sum.branches.len()];
        let mut total = 0;
        for (branch, solutions) in sum.map(0..sum.choices(), |_| true, watcher, counted)? {
            numbers[branch].push(total..total + solutions);
            total += solutions;
        }
        let twins = Twins::of(&sum.plan.layout);
        let column_swaps = from_fn(|stack| Swaps::of_columns(&sum.plan.layout, stack));
        Ok(NumberedSum { sum, numbers, total, twins, column_swaps })
    }

    /// A solution for each of the sorted `tickets`, with its sample's place. `stream` gives a
    /// sample's random numbers.
    ///
    /// The completions are not kept, so the branches that hold a ticket are summed again.
    pub fn redeem<R: Rng>(
        &self,
        tickets: &[Ticket],
        stream: impl Fn(usize) -> R + Sync,
        watcher: Watcher<'_>,
    ) -> Result<Vec<(usize, Grid)>, Cancelled> {
        let among = |numbers: &Range<u128>| tickets_among(tickets, numbers);
        let wanted = |branch: usize| self.numbers[branch].iter().any(|n| !among(n).is_empty());
        let tops = self.sum.map(0..self.sum.choices(), wanted, watcher, |terms| {
            let numbers = &self.numbers[terms.place.0][terms.place.1];
            tops_of(&terms, numbers.start, among(numbers))
        })?;
        let tops = tops.concat();
        let neighbours = tops.par_chunk_by(|(_, a), (_, b)| a[..2] == b[..2]);
        let grids = neighbours.flat_map_iter(|neighbours| {
            let proposal = Proposal::new(&self.sum.lower, neighbours[0].1);
            let stream = &stream;
            let finish =
                move |&(index, tops)| (index, self.finish(tops, &proposal, &mut stream(index)));
            neighbours.iter().map(finish)
        });
        Ok(grids.collect())
    }

    fn finish(&self, tops: [Partition; 3], proposal: &Proposal<'_>, rng: &mut impl Rng) -> Grid {
        let Sum { top, lower, plan, .. } = &self.sum;
        let [middle, bottom] = proposal.lower_columns(tops, rng);
        let bands = [(top, tops), (&lower.tables[0].band, middle), (&lower.tables[1].band, bottom)];
        let relabelled = self.twins.draw(rng);
        let column_orders = self.column_swaps.each_ref().map(|swaps| swaps.draw(rng));
        let mut grid = [0; 81];
        for (index, (band, columns)) in bands.into_iter().enumerate() {
            let rows = draw_rows(band, columns, rng);
            let row_order = band.swaps.draw(rng);
            for stack in 0..3 {
                let columns = columns[stack].reordered(column_orders[stack]);
                let digits = crossing(rows[stack].reordered(row_order), columns);
                for (place, &digit) in digits.as_flattened().iter().enumerate() {
                    let cell = plan.orientation.cell(index * 3 + place / 3, stack * 3 + place % 3);
                    grid[cell.index()] = b'1' + relabelled[digit] as u8;
                }
            }
        }
        Grid::from_ascii(grid)
    }
}

/// Proposes options of the first two stacks, in proportion to a bound on the terms that they can
/// make. It serves every sample with the same top partitions in those stacks.
struct Proposal<'a> {
    lower: &'a Lower,
    /// The classes of the lower boxes in each option of those stacks.
    classes: [Vec<[Class; 2]>; 2],
    /// Over the pairs of options, numbered by the first and then the second.
    pairs: WeightedIndex<u64>,
}

impl Proposal<'_> {
    fn new(lower: &Lower, tops: [Partition; 3]) -> Proposal<'_> {
        let [firsts, seconds] = [0, 1].map(|stack| lower.classes_under(stack, tops[stack]));
        let bound = |first: &[Class; 2], second: &[Class; 2]| -> u64 {
            (0..2).map(|i| u64::from(lower.tables[i].bound(first[i], second[i]))).product()
        };
        let bounds =
            firsts.iter().flat_map(|first| seconds.iter().map(move |second| bound(first, second)));
        let pairs = WeightedIndex::new(bounds).expect("the term has a solution");
        Proposal { lower, classes: [firsts, seconds], pairs }
    }

    /// The column partitions of the middle band and of the bottom band, under these of the top.
    fn lower_columns<R: Rng>(&self, tops: [Partition; 3], rng: &mut R) -> [[Partition; 3]; 2] {
        let Proposal { lower, classes: [firsts, seconds], pairs } = self;
        let lasts = lower.classes_under(2, tops[2]);
        let options = |pair: usize, last: usize| [pair / seconds.len(), pair % seconds.len(), last];
        let classes = |[first, second, last]: [usize; 3], below: usize| {
            [firsts[first][below], seconds[second][below], lasts[last][below]]
        };
        let attempt = |rng: &mut R| {
            let options = options(rng.sample(pairs), rng.random_range(0..lasts.len()));
            let passes = |(index, table): (usize, &Arc<FillingTable>)| {
                let classes = classes(options, index);
                rng.random_range(0..table.bound(classes[0], classes[1])) < table.entry(classes)
            };
            lower.tables.iter().enumerate().all(passes).then_some(options)
        };
        let all = firsts.len() * seconds.len() * lasts.len();
        let nth = |number: usize| options(number / lasts.len(), number % lasts.len());
        let term = |options| (0..2).map(|i| lower.tables[i].entry(classes(options, i))).product();
        let chosen = weighted(all, attempt, nth, term, rng);
        let chosen: [_; 3] = from_fn(|stack| {
            lower.stacks[stack].options(tops[stack]).nth(chosen[stack]).expect("it was listed")
        });
        [0, 1].map(|below| chosen.map(|option| option[below]))
    }
}

/// The top partitions of the term that each ticket falls in. The member's numbers begin at `start`.
fn tops_of(terms: &TermSums<'_>, start: u128, tickets: &[Ticket]) -> Vec<(usize, [Partition; 3])> {
    let mut found = Vec::with_capacity(tickets.len());
    if tickets.is_empty() {
        return found;
    }
    let offset =
        |ticket: &Ticket| (((ticket.solution - start) / terms.weight()) as u64, ticket.sample);
    let mut tickets = tickets.iter().map(offset).peekable();
    let slice = terms.top_slice();
    let [_, seconds, lasts] = &terms.sum.partitions;
    let mut passed = 0;
    for (row, &second) in seconds.iter().enumerate() {
        for (term, &last) in terms.row(&slice, row).zip(lasts) {
            passed += term;
            while let Some((_, index)) = tickets.next_if(|&(offset, _)| offset < passed) {
                found.push((index, [terms.member.partition, second, last]));
            }
        }
        if tickets.peek().is_none() {
            break;
        }
    }
    found
}

/// One of the band's row fillings for these columns, uniformly up to its swaps of rows.
fn draw_rows<R: Rng>(band: &Band, columns: [Partition; 3], rng: &mut R) -> [Partition; 3] {
    let class = |i: usize| band.boxes[i].columns.of(columns[i]).expect("the term counted it");
    let [first, second, third]: [Class; 3] = from_fn(class);
    let firsts = &band.boxes[0].crossings[usize::from(first)];
    let options = |first: usize| &band.options[usize::from(firsts[first])];
    let longest = (0..firsts.len()).map(|first| options(first).len()).max().unwrap_or(0);
    let completes = band.completing(second, third);
    let at = |first, place| options(first).get(place).filter(|option| completes(option));
    let attempt =
        |rng: &mut R| at(rng.random_range(0..firsts.len()), rng.random_range(0..longest)).map(Some);
    let nth = |number| at(number / longest, number % longest);
    let chosen = weighted(firsts.len() * longest, attempt, nth, |o| o.is_some().into(), rng);
    chosen.expect("only fillings have weight").rows
}

/// One of `all` things in proportion to its weight, given an `attempt` that may fail but has those
/// odds when it succeeds.
///
/// Attempts are quick unless the weights are mostly small, so a run of failures gives way to
/// weighing everything. Either way has exactly the right odds, and so has their mixture.
#[inline]
fn weighted<T, R: Rng>(
    all: usize,
    mut attempt: impl FnMut(&mut R) -> Option<T>,
    nth: impl Fn(usize) -> T,
    weight: impl Fn(T) -> u32,
    rng: &mut R,
) -> T {
    (0..all / 4).find_map(|_| attempt(rng)).unwrap_or_else(|| {
        let weights = (0..all).map(|number| u64::from(weight(nth(number))));
        nth(rng.sample(WeightedIndex::new(weights).expect("the term has a solution")))
    })
}
