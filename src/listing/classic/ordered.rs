//! The solutions beneath one board of the chain, in order, from its [tables](crate::fillings).
//!
//! The chain has chosen the first row at least, which leaves each stack a few options. A term is
//! *live* if both lower bands have a filling in it. The live terms with the same columns in the top
//! band make a *class*: they share their top bands, so their middle bands are sorted together, and
//! each of those has its term's sorted bottom bands. So bands are sorted, and never solutions.

use std::array::from_fn;

use super::sorted::{MOST_FOUND, SortedBands, StackOptions, TermClass, top_text};
use crate::fillings::partition::{rank, triples};
use crate::fillings::{Fits, LowerBand, Tables, TopBoxes, box_marks, for_each_top, transposed};
use crate::listing::form::SolutionForm;
use crate::solver::Node;

/// A board that seems to have more solutions than this is left to the chain to divide.
const MOST_EXPECTED: f64 = 3000.0;
/// A loose top or middle band meets its terms again beneath every choice, so its boards are larger.
const MOST_IF_LOOSE: f64 = 5000.0;
/// They are larger still if the middle band's fillings come from a table, and are then filtered.
const MOST_IF_TABLED: f64 = 12_000.0;
/// A board with more pairs of options than this to look through is left to the chain as well.
const MOST_PAIRS: usize = 50_000;
/// A band with this many fillings to a term is *loose*. If the top is, it is quicker to start
/// below.
const LOOSE: f64 = 5.0;

/// Whether listing by these tables is likely to beat listing by the solver.
pub fn pays(tables: &Tables) -> bool {
    // In nanoseconds. Only their ratios matter.
    const A_PAIR_OF_OPTIONS: f64 = 3.0;
    const AN_OPTION: f64 = 0.006;
    const A_SOLVED_GRID: f64 = 200.0;
    let [top, middle, bottom] = tables.mean_fillings;
    let (top, thirds) = (top.max(0.1), tables.stacks[2].options.len() as f64);
    // Each pair of options is met under this many first rows: 1,000 if the top band has no clue.
    let first_rows = 70.0 * top.sqrt();
    first_rows * (A_PAIR_OF_OPTIONS + thirds * AN_OPTION)
        < thirds * top * middle * bottom * A_SOLVED_GRID
}

/// Finishes boards from their tables, and keeps its buffers from one to the next.
#[derive(Default)]
pub struct TableLister {
    /// The fillings that the board leaves each top box.
    tops: [TopBoxes; 3],
    /// For each top box, the places of its fillings by the [`rank`] of their second row.
    by_second_row: [Vec<Vec<u16>>; 3],
    /// For each partition of the third top box that is left, its group. The others are stale.
    third_groups: Vec<usize>,
    /// Live terms, each after the group of its third top box.
    terms: Vec<(usize, StackOptions)>,
    /// Top bands: each one's key, and the places of its boxes.
    top_bands: Vec<(u64, [u16; 3])>,
    sorted: SortedBands,
    /// Work done so far, in units of about one resume.
    pub work: u64,
}

impl TableLister {
    /// Adds every solution of `board` to `found` in order; or none, if they are too many.
    ///
    /// The board must follow from that of the tables by choices in row-major order, which have
    /// decided the first row but not the sixth.
    pub fn finish<T: SolutionForm>(
        &mut self,
        tables: &Tables,
        board: &Node,
        found: &mut Vec<T>,
    ) -> bool {
        for (tops, stack) in self.tops.iter_mut().zip(&tables.stacks) {
            let marks = box_marks(board, 0, stack.position);
            tops.narrow_from(stack.tops_beneath(marks[0]), marks);
        }
        // Until the top band is decided, the tables imply all that the middle band has lost.
        let is_in_middle = board.first_open().is_some_and(|open| open.row() >= 3);
        let [_, middles, bottoms] = tables.mean_fillings;
        let options: [usize; 3] = from_fn(|index| self.options(tables, index));
        let pairs = options[0] * options[1];
        let has_several_tops =
            self.tops.iter().any(|tops| tops.fillings.len() > 2 * tops.groups.len());
        let is_top_loose = tables.mean_fillings[0] >= LOOSE && has_several_tops;
        let most = match tables.lower[0] {
            LowerBand::Tabled(_) if middles >= LOOSE => MOST_IF_TABLED,
            LowerBand::Tabled(_) if !is_top_loose => MOST_EXPECTED,
            _ => MOST_IF_LOOSE,
        };
        // A rough guess, of four top bands to a term, settles small boards without the slower one.
        let is_large = |terms: f64| terms * middles * bottoms > most;
        let left = |index| self.options_left(tables, index, is_in_middle.then_some(board));
        if pairs > MOST_PAIRS
            || is_large(4.0 * (pairs * options[2]) as f64)
                && is_large(terms_beneath_tops(&from_fn(left)))
        {
            return false;
        }
        self.work += 1 + pairs as u64 / 16;

        self.sorted.allow_middles(is_in_middle.then_some(board));
        let known = found.len();
        let listed = match is_top_loose {
            true => self.list_by_terms(tables, found),
            false => self.list_by_tops(tables, found),
        };
        if listed.is_none() {
            found.truncate(known);
        }
        took!(TablesByTerms if is_top_loose && found.len() > known);
        took!(TablesByTops if !is_top_loose && found.len() > known);
        listed.is_some()
    }

    /// How many options a stack has left.
    fn options(&self, tables: &Tables, index: usize) -> usize {
        self.tops[index]
            .groups
            .iter()
            .map(|group| tables.stacks[index].under(group.columns).len())
            .sum()
    }

    /// For each second row of a top box, by [`rank`], how many options stand beneath its fillings.
    /// An option counts for the share of its middle box's fillings that fit `middle`.
    fn options_left(&self, tables: &Tables, index: usize, middle: Option<&Node>) -> [f32; 84] {
        let stack = &tables.stacks[index];
        let fits = middle.map(|board| Fits::new(transposed(box_marks(board, 1, stack.position))));
        let mut left = [0.0; 84];
        for top in &self.tops[index].fillings {
            let options = &stack.options[stack.under(top.columns)];
            left[rank(top.second_row)] += fits.as_ref().map_or(options.len() as f32, |fits| {
                let partitions =
                    options.iter().map(|option| stack.partitions[1][usize::from(option[1])]);
                partitions.map(|p| fits.fillings(p) as f32 / stack.fits[1].fillings(p) as f32).sum()
            });
        }
        left
    }

    /// Finds each top band, and then the live terms beneath it. Nothing if they are too many.
    fn list_by_tops<T: SolutionForm>(&mut self, tables: &Tables, found: &mut Vec<T>) -> Option<()> {
        let [firsts, seconds, thirds] = self.tops.each_ref().map(|tops| &tops.fillings);
        for (by_row, tops) in self.by_second_row.iter_mut().zip(&self.tops) {
            by_row.resize(triples().len(), Vec::new());
            by_row.iter_mut().for_each(Vec::clear);
            for (place, top) in (0..).zip(&tops.fillings) {
                by_row[rank(top.second_row)].push(place);
            }
        }
        let [lefts, centres] = [0, 1].map(|index| {
            let rows = triples().iter().zip(&self.by_second_row[index]);
            Vec::from_iter(rows.filter(|(_, places)| !places.is_empty()))
        });
        self.top_bands.clear();
        for &(left_row, left) in &lefts {
            for &(row, centre) in centres.iter().filter(|(row, _)| *row & left_row == 0) {
                for &third in &self.by_second_row[2][rank(!(left_row | row))] {
                    for &second in centre {
                        let key = seconds[usize::from(second)].key | thirds[usize::from(third)].key;
                        let band = |&first: &u16| {
                            (key | firsts[usize::from(first)].key, [first, second, third])
                        };
                        self.top_bands.extend(left.iter().map(band));
                    }
                }
                (self.top_bands.len() <= MOST_FOUND).then_some(())?;
            }
        }
        self.top_bands.sort_unstable_by_key(|&(key, _)| key);

        // One top band at a time, so that its lower bands are still in the cache when they are
        // copied.
        let most = found.len() + MOST_FOUND;
        for &(_, [first, second, third]) in &self.top_bands {
            let top = [
                &firsts[usize::from(first)],
                &seconds[usize::from(second)],
                &thirds[usize::from(third)],
            ];
            self.sorted.clear();
            let class = list_class(
                tables,
                [top[0].columns, top[1].columns, top[2].columns],
                &mut self.sorted,
            )?;
            if class.solutions > 0 {
                self.sorted.copy_class(&top_text(tables, top), &class, found);
            }
            (found.len() <= most).then_some(())?;
        }
        Some(())
    }

    /// Finds the live terms, 64 at a time, and then the top bands of each class.
    fn list_by_terms<T: SolutionForm>(
        &mut self,
        tables: &Tables,
        found: &mut Vec<T>,
    ) -> Option<()> {
        self.sorted.clear();
        let stack = &tables.stacks[2];
        let mut words: Vec<(usize, u64)> = Vec::new();
        self.third_groups.resize(stack.partitions[0].len(), 0);
        for (place, group) in self.tops[2].groups.iter().enumerate() {
            self.third_groups[usize::from(group.columns)] = place;
            for option in stack.under(group.columns) {
                match words.last_mut().filter(|(word, _)| *word == option / 64) {
                    Some((_, bits)) => *bits |= 1 << (option % 64),
                    None => words.push((option / 64, 1 << (option % 64))),
                }
            }
        }
        for (first, one) in self.tops[0].groups.iter().enumerate() {
            for (second, other) in self.tops[1].groups.iter().enumerate() {
                self.terms.clear();
                for_each_live_term(tables, [one.columns, other.columns], &words, |term| {
                    self.terms.push((self.third_groups[usize::from(term[2][0])], term));
                });
                self.terms.sort_unstable_by_key(|&(third, _)| third);
                for terms in self.terms.chunk_by(|a, b| a.0 == b.0) {
                    let mut class: Option<TermClass> = None;
                    let mut fits = Some(());
                    for_each_top(self.tops.each_ref(), [first, second, terms[0].0], |top| {
                        // The lower bands are listed only for a class that has a top band.
                        let class = class.get_or_insert_with(|| {
                            let mut class = self.sorted.class();
                            terms.iter().for_each(|&(_, term)| {
                                self.sorted.add_term(tables, term, &mut class)
                            });
                            fits = self.sorted.close(&class);
                            class
                        });
                        fits = fits.and_then(|()| self.sorted.add_top(tables, top, class));
                    });
                    fits?;
                }
            }
        }
        self.sorted.copy(found);
        Some(())
    }
}

/// The sum, over the top bands, of the terms beneath each.
fn terms_beneath_tops([firsts, seconds, thirds]: &[[f32; 84]; 3]) -> f64 {
    let rows = |options: &[f32; 84]| {
        Vec::from_iter(
            triples().iter().copied().zip(*options).filter(|&(_, options)| options > 0.0),
        )
    };
    let (seconds, mut terms) = (rows(seconds), 0.0);
    for (first, first_options) in rows(firsts) {
        for &(second, second_options) in &seconds {
            let is_apart = f32::from(first & second == 0);
            terms += is_apart * first_options * second_options * thirds[rank(!(first | second))];
        }
    }
    terms.into()
}

/// Lists the class with these top partitions. Nothing if it has too many solutions.
#[inline(never)]
fn list_class(tables: &Tables, tops: [u16; 3], sorted: &mut SortedBands) -> Option<TermClass> {
    let thirds = tables.stacks[2].under(tops[2]);
    let bits = ((1u128 << thirds.len()) - 1) << (thirds.start % 64);
    let words = [(thirds.start / 64, bits as u64), (thirds.start / 64 + 1, (bits >> 64) as u64)];
    let mut class = sorted.class();
    let words = &words[..1 + usize::from(words[1].1 != 0)];
    for_each_live_term(tables, [tops[0], tops[1]], words, |term| {
        sorted.add_term(tables, term, &mut class)
    });
    sorted.close(&class).map(|()| class)
}

/// Visits the live terms with these partitions of the first two top boxes, and one of some options
/// of the third stack. Those are a set, given by its words that are not empty.
#[inline(always)]
fn for_each_live_term(
    tables: &Tables,
    [first_top, second_top]: [u16; 2],
    thirds: &[(usize, u64)],
    mut visit: impl FnMut(StackOptions),
) {
    let [first_stack, second_stack, third_stack] = &tables.stacks;
    for &first in &first_stack.options[first_stack.under(first_top)] {
        let slice = |band: usize| match &tables.lower[band - 1] {
            LowerBand::Tabled(table) => Some(table.slice(first[band])),
            LowerBand::Loose(_) => None,
        };
        let (middle, bottom) = (slice(1), slice(2));
        for &second in &second_stack.options[second_stack.under(second_top)] {
            let middle = middle.map(|slice| slice.live(second[1]));
            let bottom = bottom.map(|slice| slice.live(second[2]));
            for &(word, mut bits) in thirds {
                bits &= middle.map_or(!0, |live| live[word]) & bottom.map_or(!0, |live| live[word]);
                while bits != 0 {
                    let third = third_stack.options[64 * word + bits.trailing_zeros() as usize];
                    visit([first, second, third]);
                    bits &= bits - 1;
                }
            }
        }
    }
}
