//! A list in any order: for each term in turn, the product of its three lists of fillings.

use std::marker::PhantomData;
use std::ops::Range;
use std::sync::Arc;

use super::band::{Band, Filling, Partial, room, write_bands};
use super::boxes::{self, Text};
use super::layout::Tables;
use crate::board::Grid;
use crate::listing::record::Record;
use crate::listing::size_limit::SizeLimit;
use crate::listing::task::{Delivery, LARGEST_TASK, TASK, Task};

/// With fewer solutions than this to a term, passing over the empty terms costs more than a search.
const FEWEST_A_TERM: f64 = 1e-3;

/// A run of terms. They are numbered by their option for the first stack, then second, then third.
pub struct Terms<T> {
    tables: Arc<Tables>,
    numbers: Range<u64>,
    /// How many pairs of a top and a middle filling of the first term are copied already.
    pairs_done: usize,
    /// The key of a top band. The solutions with this or a lesser one are left out.
    listed_top: u64,
    record: PhantomData<T>,
}

impl<T: Record> Task for Terms<T> {
    type Solution = T;
    type Tools = ();

    fn divide(mut self, _: &mut SizeLimit) -> (Option<Self>, Vec<Self>) {
        let kept = (TASK as f64 / self.tables.mean_solutions()).ceil() as u64;
        let numbers = self.numbers.start.saturating_add(kept)..self.numbers.end;
        self.numbers.end = self.numbers.end.min(numbers.start);
        let rest = Terms { tables: Arc::clone(&self.tables), numbers, pairs_done: 0, ..self };
        (Some(self), if rest.numbers.is_empty() { Vec::new() } else { vec![rest] })
    }

    fn candidates(&self) -> Option<u32> {
        None
    }

    fn run(self, _: &mut (), mut found: Vec<T>) -> Delivery<Self> {
        let rest = Vec::from_iter(self.copy(&mut found, LARGEST_TASK));
        Delivery { found, rest, resumes: 0 }
    }
}

impl<T: Record> Terms<T> {
    /// Whether these tables are neither too large to go through term by term, nor too empty.
    pub fn suit(tables: &Tables) -> bool {
        tables.has_room_for_top && tables.mean_solutions() >= FEWEST_A_TERM
    }

    /// The solutions whose top band sorts after that of `last`.
    pub fn after(tables: Tables, last: &Grid) -> Self {
        let digit =
            |stack: usize, cell: usize| last.as_ascii()[cell / 3 * 9 + 3 * stack + cell % 3];
        let key = |stack| boxes::key(std::array::from_fn(|cell| digit(stack, cell).into()), stack);
        let listed_top = key(0) | key(1) | key(2);
        let (numbers, tables) = (0..tables.terms(), Arc::new(tables));
        Terms { tables, numbers, pairs_done: 0, listed_top, record: PhantomData }
    }

    /// Adds the solutions to `found`. If it comes to hold `most`, stops and returns what is left.
    pub fn copy(mut self, found: &mut Vec<T>, most: usize) -> Option<Self> {
        let Tables { stacks: [first, second, third], bands, .. } = &*self.tables;
        let (seconds, thirds) = (second.options.len() as u64, third.options.len() as u64);
        let mut lists: [List; 3] = Default::default();
        while !self.numbers.is_empty() {
            // One pass takes the terms that share their first two options.
            let pass = self.numbers.start / thirds;
            let start = (self.numbers.start - pass * thirds) as usize;
            let end = (self.numbers.end - pass * thirds).min(thirds) as usize;
            let firsts = first.options[(pass / seconds) as usize];
            let seconds = second.options[(pass % seconds) as usize];
            // Written out, since `map` does not inline this lookup, which costs a tenth of the time.
            let slice = |band: usize| bands[band].slice(firsts[band]);
            let slices = [slice(0), slice(1), slice(2)];
            let live = [0, 1, 2].map(|band| slices[band].live(seconds[band]));
            let partials = [0, 1, 2].map(|band| slices[band].partials(seconds[band]));

            let live_in_all = |word: usize| live[0][word] & live[1][word] & live[2][word];

            for word in start / 64..end.div_ceil(64) {
                let mut options = live_in_all(word);
                while options != 0 {
                    let option = 64 * word + options.trailing_zeros() as usize;
                    options &= options - 1;
                    if !(start..end).contains(&option) {
                        continue;
                    }
                    let columns = third.options[option];
                    let [tops, middles, bottoms] = &mut lists;
                    let is_new = |top: Filling| bands[0].key(top) > self.listed_top;
                    let texts = [
                        tops.texts(&bands[0], partials[0], columns[0], is_new),
                        middles.texts(&bands[1], partials[1], columns[1], |_| true),
                        bottoms.texts(&bands[2], partials[2], columns[2], |_| true),
                    ];
                    let done = std::mem::take(&mut self.pairs_done);
                    if let Some(done) = copy_product(texts, done, found, most) {
                        self.numbers.start = pass * thirds + option as u64;
                        self.pairs_done = done;
                        return Some(self);
                    }
                }
            }
            self.numbers.start = (pass + 1) * thirds;
        }
        None
    }
}

/// Room for one band's fillings in a term.
#[derive(Default)]
struct List {
    fillings: Vec<Filling>,
    texts: Vec<Text>,
}

impl List {
    #[inline(always)]
    fn texts(
        &mut self,
        band: &Band,
        partials: &[Partial],
        third_columns: u16,
        keep: impl Fn(Filling) -> bool,
    ) -> &[Text] {
        self.texts.clear();
        for &filling in &*band.fillings(partials, third_columns, &mut self.fillings) {
            if keep(filling) {
                self.texts.push(band.text(filling));
            }
        }
        &self.texts
    }
}

/// Adds a term's solutions to `found`, after those of the first `done` pairs of a top and a middle.
/// If `found` comes to hold `most`, stops and returns how many pairs are done.
#[inline]
fn copy_product<T: Record>(
    [tops, middles, bottoms]: [&[Text]; 3],
    done: usize,
    found: &mut Vec<T>,
    most: usize,
) -> Option<usize> {
    let pairs = tops.len() * middles.len();
    if done == 0 && found.len() + pairs * bottoms.len() <= most {
        let mut records = room(found, pairs * bottoms.len()).iter_mut();
        for top in tops {
            for middle in middles {
                for (bottom, record) in bottoms.iter().zip(&mut records) {
                    write_bands(record, top, middle, bottom);
                }
            }
        }
        return None;
    }
    for pair in done..pairs {
        if found.len() >= most {
            return Some(pair);
        }
        for (bottom, record) in bottoms.iter().zip(room(found, bottoms.len())) {
            write_bands(
                record,
                &tops[pair / middles.len()],
                &middles[pair % middles.len()],
                bottom,
            );
        }
    }
    None
}
