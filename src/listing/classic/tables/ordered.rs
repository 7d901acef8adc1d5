//! The solutions beneath one board of the chain, in order.
//!
//! The chain has chosen the first row at least. The top bands that fit are listed and sorted. Each
//! allows a few terms, whose middle bands are sorted together, and each of those has its term's
//! sorted bottom bands. So bands are sorted, which are few, and never solutions.

use std::array::from_fn;
use std::ops::Range;

use super::band::{Band, Filling, room, write_bands};
use super::boxes::{Candidates, PLACE_BITS, Text};
use super::layout::Tables;
use super::partition::box_marks;
use crate::listing::record::Record;
use crate::solver::Node;

/// A board that seems to have more solutions than this is left to the chain to divide.
const MOST_EXPECTED: f64 = 3000.0;
/// So is one that turns out to have more than this, or more bands to sort.
const MOST_FOUND: usize = 20_000;

/// Whether listing by these tables is likely to beat listing by the solver.
pub fn pays(tables: &Tables) -> bool {
    // In nanoseconds. Only their ratios matter.
    const A_TOP: f64 = 50.0;
    const A_PAIR_OF_OPTIONS: f64 = 3.0;
    const A_SOLVED_GRID: f64 = 200.0;
    let [first, second, third] = tables.stacks.each_ref().map(|stack| stack.mean_under());
    let solutions_a_top = first * second * third * lower_solutions_a_term(tables);
    A_TOP + first * second * A_PAIR_OF_OPTIONS < solutions_a_top * A_SOLVED_GRID
}

fn lower_solutions_a_term(tables: &Tables) -> f64 {
    tables.bands[1].mean_fillings() * tables.bands[2].mean_fillings()
}

/// Finishes boards from their tables, and keeps its buffers from one to the next.
#[derive(Default)]
pub struct Finisher {
    /// The fillings of each top box that fit the board, by their partition into rows.
    top_boxes: [Vec<u16>; 3],
    /// For each option of the top band's rows, the runs of `top_boxes` that take it.
    top_options: Vec<[Range<usize>; 3]>,
    tops: Sorted<Filling>,
    lower: LowerBands,
    /// Work done so far, in units of about one resume.
    pub work: u64,
}

impl Finisher {
    /// Adds every solution of `board` to `found` in order; or none, if they are too many.
    ///
    /// The board must follow from that of the tables by choices in row-major order, which have
    /// decided the first row but not the sixth.
    pub fn finish<T: Record>(&mut self, tables: &Tables, board: &Node, found: &mut Vec<T>) -> bool {
        let marks = |band| {
            let marks = |index: usize| box_marks(board, band, tables.stacks[index].position);
            from_fn(|index| Candidates::of(&marks(index)))
        };
        // Until the top band is decided, the tables imply all that the middle band has lost.
        let middle = board.first_open().is_some_and(|open| open.row() >= 3).then(|| marks(1));
        self.find_top_options(tables, marks(0));
        let (tops, solutions) = self.expected(tables, middle.as_ref());
        if solutions > MOST_EXPECTED || tops > MOST_FOUND {
            return false;
        }

        self.list_tops(&tables.bands[0]);
        let start = found.len();
        for &top in self.tops.iter() {
            self.work += 1;
            let most = MOST_FOUND - (found.len() - start);
            if !self.lower.list(tables, top, middle.as_ref(), most) {
                found.truncate(start);
                return false;
            }
            self.lower.copy(&tables.bands[0].text(top), found);
        }
        true
    }

    fn find_top_options(&mut self, tables: &Tables, marks: [Candidates; 3]) {
        let boxes = &tables.bands[0].boxes;
        let runs: [Vec<_>; 3] = from_fn(|index| {
            let (fillings, kept) = (&boxes[index], &mut self.top_boxes[index]);
            let of = |number: &u16| fillings.candidates[usize::from(*number)];
            let (sorted, first_row) = (&tables.tops_by_first_row[index], marks[index].first_row());
            let sorted = &sorted[sorted.partition_point(|n| of(n).first_row() < first_row)..];
            let same_row = sorted.iter().take_while(|n| of(n).first_row() == first_row);
            kept.clear();
            kept.extend(same_row.filter(|number| of(number).is_within(marks[index])));

            let rows = |number: &u16| usize::from(fillings.rows[usize::from(*number)]);
            let mut end = 0;
            let runs = kept.chunk_by(|a, b| rows(a) == rows(b)).map(|run| {
                end += run.len();
                (fillings.row_partitions[rows(&run[0])], end - run.len()..end)
            });
            runs.collect()
        });
        self.top_options.clear();
        for (one, first) in &runs[0] {
            for (other, second) in &runs[1] {
                if let Some(rest) = one.third(*other)
                    && let Some((_, third)) = runs[2].iter().find(|run| run.0 == rest)
                {
                    self.top_options.push([first.clone(), second.clone(), third.clone()]);
                }
            }
        }
    }

    /// The number of top bands, and a guess at the number of solutions.
    fn expected(&self, tables: &Tables, middle: Option<&[Candidates; 3]>) -> (usize, f64) {
        let options_under = |index: usize, top: u16| {
            let stack = &tables.stacks[index];
            let under = stack.under(tables.bands[0].boxes[index].columns[usize::from(top)]);
            let Some(marks) = middle else { return under.len() as f64 };
            // An option counts for the share of its middle box's fillings that fit.
            let fillings = &tables.bands[1].boxes[index];
            let share = |option: &[u16; 3]| {
                let all = &fillings.candidates[fillings.with_columns(option[1])];
                let fitting = all.iter().filter(|filling| filling.is_within(marks[index]));
                fitting.count() as f64 / all.len().max(1) as f64
            };
            stack.options[under].iter().map(share).sum()
        };
        let (mut tops, mut terms) = (0, 0.0);
        for runs in &self.top_options {
            let runs: [_; 3] = from_fn(|index| &self.top_boxes[index][runs[index].clone()]);
            let options =
                |index: usize| runs[index].iter().map(move |&top| options_under(index, top));
            tops += runs.iter().map(|run| run.len()).product::<usize>();
            terms += (0..3).map(|index| options(index).sum::<f64>()).product::<f64>();
        }
        (tops, terms * lower_solutions_a_term(tables))
    }

    fn list_tops(&mut self, band: &Band) {
        self.tops.clear();
        for [firsts, seconds, thirds] in &self.top_options {
            for &first in &self.top_boxes[0][firsts.clone()] {
                for &second in &self.top_boxes[1][seconds.clone()] {
                    for &third in &self.top_boxes[2][thirds.clone()] {
                        self.tops.push(band.key([first, second, third]), [first, second, third]);
                    }
                }
            }
        }
        self.tops.sort();
    }
}

/// The middle and bottom bands that go with one top band.
#[derive(Default)]
struct LowerBands {
    /// Each with its run of `bottoms`.
    middles: Sorted<(Text, Range<usize>)>,
    bottoms: Vec<Text>,
    solutions: usize,
    buffers: [Vec<Filling>; 2],
}

impl LowerBands {
    /// Lists those under `top` whose middle band is within `marks`. False if they make more
    /// solutions than `most`.
    fn list(
        &mut self,
        tables: &Tables,
        top: Filling,
        marks: Option<&[Candidates; 3]>,
        most: usize,
    ) -> bool {
        let Tables { stacks, bands: [top_band, middle_band, bottom_band], .. } = tables;
        let [firsts, seconds, thirds] =
            from_fn(|i| stacks[i].under(top_band.boxes[i].columns[usize::from(top[i])]));
        let [middle_buffer, bottom_buffer] = &mut self.buffers;
        self.middles.clear();
        self.bottoms.clear();
        self.solutions = 0;
        for first in &stacks[0].options[firsts] {
            let (middle_slice, bottom_slice) =
                (middle_band.slice(first[1]), bottom_band.slice(first[2]));
            for second in &stacks[1].options[seconds.clone()] {
                let mut live = bits(middle_slice.live(second[1]), &thirds)
                    & bits(bottom_slice.live(second[2]), &thirds);
                while live != 0 {
                    let third = stacks[2].options[thirds.start + live.trailing_zeros() as usize];
                    live &= live - 1;
                    let partials = middle_slice.partials(second[1]);
                    let mut middles = &*middle_band.fillings(partials, third[1], middle_buffer);
                    if let Some(marks) = marks {
                        let all = middles.len();
                        middles = keep_within(middle_band, marks, &mut middle_buffer[..all]);
                        if middles.is_empty() {
                            continue;
                        }
                    }
                    let partials = bottom_slice.partials(second[2]);
                    let bottoms = bottom_band.fillings(partials, third[2], bottom_buffer);
                    self.solutions += middles.len() * bottoms.len();
                    if self.solutions > most {
                        return false;
                    }
                    bottoms.sort_unstable_by_key(|&bottom| bottom_band.key(bottom));
                    let run = self.bottoms.len()..self.bottoms.len() + bottoms.len();
                    for &bottom in &*bottoms {
                        self.bottoms.push(bottom_band.text(bottom));
                    }
                    for &middle in middles {
                        let text = middle_band.text(middle);
                        self.middles.push(middle_band.key(middle), (text, run.clone()));
                    }
                }
            }
        }
        self.middles.sort();
        true
    }

    fn copy<T: Record>(&self, top: &Text, found: &mut Vec<T>) {
        let mut records = room(found, self.solutions).iter_mut();
        for (middle, run) in self.middles.iter() {
            for (bottom, record) in self.bottoms[run.clone()].iter().zip(&mut records) {
                write_bands(record, top, middle, bottom);
            }
        }
    }
}

/// Moves the fillings that are within `marks` to the front, and returns them.
fn keep_within<'a>(
    band: &Band,
    marks: &[Candidates; 3],
    fillings: &'a mut [Filling],
) -> &'a [Filling] {
    let mut kept = 0;
    for place in 0..fillings.len() {
        let filling = fillings[place];
        let fits = |i: usize| band.boxes[i].candidates[usize::from(filling[i])].is_within(marks[i]);
        fillings[kept] = filling;
        kept += usize::from(fits(0) & fits(1) & fits(2));
    }
    &fillings[..kept]
}

/// The bits of `words` in a range shorter than 64.
#[inline]
fn bits(words: &[u64], range: &Range<usize>) -> u64 {
    let word = range.start / 64;
    let pair = u128::from(words[word]) | u128::from(words[word + 1]) << 64;
    (pair >> (range.start % 64)) as u64 & ((1 << range.len()) - 1)
}

/// A list that is sorted by keys alone, each of which carries the place of its item.
#[derive(Default)]
struct Sorted<I> {
    items: Vec<I>,
    keys: Vec<u64>,
}

const _: () = assert!(MOST_FOUND < 1 << PLACE_BITS);

impl<I> Sorted<I> {
    fn clear(&mut self) {
        self.items.clear();
        self.keys.clear();
    }

    #[inline]
    fn push(&mut self, key: u64, item: I) {
        self.keys.push(key | self.items.len() as u64);
        self.items.push(item);
    }

    fn sort(&mut self) {
        self.keys.sort_unstable();
    }

    #[inline]
    fn iter(&self) -> impl Iterator<Item = &I> {
        self.keys.iter().map(|key| &self.items[(key % (1 << PLACE_BITS)) as usize])
    }
}
