//! The bands beneath one board, put in order and copied out as solutions.

use std::ops::{Range, RangeInclusive};

use crate::fillings::{BandText, Filling, LowerBand, PLACE_BITS, Tables, TopBox, with_fillings};
use crate::listing::form::{SolutionForm, room};
use crate::solver::Node;

/// A board that turns out to have more solutions than this is left to the chain to divide.
pub const MOST_FOUND: usize = 30_000;
/// The most bands that can be sorted together. A board with more is left to the chain too.
const MOST_SORTED: usize = 1 << PLACE_BITS;

/// So few bands are sorted fastest with their keys worked out for each comparison.
const FEW: usize = 4;

/// An option for each stack.
pub type StackOptions = [[u16; 3]; 3];

/// The lower bands that go with some top bands.
#[derive(Clone)]
pub struct TermClass {
    middles: Range<usize>,
    pub solutions: usize,
}

#[derive(Default)]
pub struct SortedBands {
    tops: BandList,
    middles: BandList,
    bottoms: Vec<BandText>,
    /// The class of each top band, and the run of bottom bands of each term.
    classes: Vec<TermClass>,
    terms: Vec<Range<usize>>,
    solutions: usize,
    /// The middle bands that the board allows, if the chain has got that far.
    middle_orders: Option<RangeInclusive<[u128; 2]>>,
    buffer: Vec<Filling>,
    bottom_keys: Vec<u64>,
}

/// Bands, each with the place of its class or its term.
#[derive(Default)]
struct BandList {
    bands: Vec<(BandText, usize)>,
    /// Only these are sorted, a run at a time. Each carries the place of its band in that run.
    keys: Vec<u64>,
}

impl BandList {
    fn clear(&mut self) {
        self.bands.clear();
        self.keys.clear();
    }

    /// Adds a band to the run that begins at `start`.
    #[inline(always)]
    fn push(&mut self, start: usize, key: u64, text: BandText, owner: usize) {
        self.bands.push((text, owner));
        self.keys.push(key | (self.keys.len() - start) as u64);
    }

    /// The bands of a run, in order.
    #[inline(always)]
    fn run(&self, run: Range<usize>) -> impl Iterator<Item = &(BandText, usize)> {
        let bands = &self.bands[run.clone()];
        self.keys[run].iter().map(|&key| &bands[key as usize % MOST_SORTED])
    }
}

impl SortedBands {
    /// From now on keeps only the middle bands that fit this board, if one is given.
    pub fn allow_middles(&mut self, board: Option<&Node>) {
        self.middle_orders = board.map(|board| BandText::orders_within(board, 1));
    }

    #[inline]
    pub fn clear(&mut self) {
        self.tops.clear();
        self.middles.clear();
        self.bottoms.clear();
        self.solutions = 0;
        self.classes.clear();
        self.terms.clear();
    }

    /// Opens a class. It takes its terms, is closed, and then takes its top bands.
    #[inline(always)]
    pub fn class(&self) -> TermClass {
        TermClass { middles: self.middles.keys.len()..self.middles.keys.len(), solutions: 0 }
    }

    #[inline(always)]
    pub fn add_term(&mut self, tables: &Tables, term: StackOptions, class: &mut TermClass) {
        if class.solutions > MOST_FOUND {
            return;
        }
        let columns = |band: usize| [term[0][band], term[1][band], term[2][band]];
        let (start, orders) = (class.middles.start, self.middle_orders.as_ref());
        match &tables.lower[0] {
            LowerBand::Tabled(table) => {
                let mut fillings = table.in_term(columns(1), &mut self.buffer);
                if let Some(orders) = orders {
                    fillings = table.keep_among(fillings, orders);
                }
                for &filling in &*fillings {
                    let (key, text) = (table.key(filling), table.text(filling));
                    self.middles.push(start, key, text, self.terms.len());
                }
            }
            LowerBand::Loose(places) => with_fillings(&tables.places_in(term, 1, places), |all| {
                for (key, text) in all.among(orders.unwrap_or(&([0; 2]..=[u128::MAX; 2]))) {
                    self.middles.push(start, key, text, self.terms.len());
                }
            }),
        }
        let middles = self.middles.keys.len() - class.middles.end;
        if middles == 0 {
            return;
        }

        let first_bottom = self.bottoms.len();
        match &tables.lower[1] {
            LowerBand::Tabled(table) => {
                let fillings = table.in_term(columns(2), &mut self.buffer);
                if fillings.len() <= FEW {
                    fillings.sort_unstable_by_key(|&filling| table.key(filling));
                    fillings.iter().for_each(|&filling| self.bottoms.push(table.text(filling)));
                } else {
                    let keys = fillings.iter().zip(0..).map(|(&f, place)| table.key(f) | place);
                    self.bottom_keys.clear();
                    self.bottom_keys.extend(keys);
                    self.bottom_keys.sort_unstable();
                    for &key in &self.bottom_keys {
                        self.bottoms.push(table.text(fillings[key as usize % MOST_SORTED]));
                    }
                }
            }
            LowerBand::Loose(places) => with_fillings(&tables.places_in(term, 2, places), |all| {
                self.bottoms.extend(all.rows().map(BandText::from_rows));
            }),
        }
        class.middles.end += middles;
        class.solutions += middles * (self.bottoms.len() - first_bottom);
        self.terms.push(first_bottom..self.bottoms.len());
    }

    /// Sorts a class. Nothing if it has too many solutions.
    #[inline(always)]
    pub fn close(&mut self, class: &TermClass) -> Option<()> {
        (class.middles.len() <= MOST_SORTED && class.solutions <= MOST_FOUND).then_some(())?;
        self.middles.keys[class.middles.clone()].sort_unstable();
        Some(())
    }

    /// Nothing if that makes too many solutions.
    #[inline(always)]
    pub fn add_top(&mut self, tables: &Tables, top: [&TopBox; 3], class: &TermClass) -> Option<()> {
        if class.solutions == 0 {
            return Some(());
        }
        let text = top_text(tables, top);
        self.tops.push(0, top[0].key | top[1].key | top[2].key, text, self.classes.len());
        self.classes.push(class.clone());
        self.solutions += class.solutions;
        (self.tops.keys.len() <= MOST_SORTED && self.solutions <= MOST_FOUND).then_some(())
    }

    /// Adds every solution to `found`, in order.
    pub fn copy<T: SolutionForm>(&mut self, found: &mut Vec<T>) {
        self.tops.keys.sort_unstable();
        for (top, class) in self.tops.run(0..self.tops.keys.len()) {
            self.copy_class(top, &self.classes[*class], found);
        }
    }

    /// Adds the solutions with one top band to `found`, in order.
    #[inline(always)]
    pub fn copy_class<T: SolutionForm>(
        &self,
        top: &BandText,
        class: &TermClass,
        found: &mut Vec<T>,
    ) {
        let mut grids = room(found, class.solutions).iter_mut().map_while(T::digits_mut);
        for (middle, term) in self.middles.run(class.middles.clone()) {
            for (bottom, grid) in self.bottoms[self.terms[*term].clone()].iter().zip(&mut grids) {
                BandText::write_bands([top, middle, bottom], grid);
            }
        }
    }
}

/// The band of these boxes, which are in the order of the tables' stacks.
#[inline(always)]
pub fn top_text(tables: &Tables, top: [&TopBox; 3]) -> BandText {
    let mut in_place = top;
    for (filling, stack) in top.into_iter().zip(&tables.stacks) {
        in_place[stack.position] = filling;
    }
    let part = |stack: usize, row: usize| u128::from(in_place[stack].rows[row]) << (24 * stack);
    let row = |row: usize| part(0, row) | part(1, row) | part(2, row);
    BandText::from_rows([row(0), row(1), row(2)])
}
