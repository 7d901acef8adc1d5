//! A list in any order: for each term in turn, the product of its three lists of fillings.

use std::marker::PhantomData;
use std::ops::Range;
use std::sync::Arc;

use crate::board::Grid;
use crate::fillings::{BandTable, BandText, Filling, Partial, Tables, key_of_band};
use crate::listing::form::{SolutionForm, room};
use crate::listing::size_limit::SizeLimit;
use crate::listing::task::{LARGEST_TASK, TASK, Task, TaskOutput};
use crate::solver::Node;

/// With fewer solutions than this to a term, passing over the empty terms costs more than a search.
const FEWEST_A_TERM: f64 = 1e-3;

struct Factors {
    /// The options of each stack.
    options: [Vec<[u16; 3]>; 3],
    bands: [BandTable; 3],
    /// The mean number of solutions in a term, roughly.
    mean_solutions: f64,
}

/// A run of terms. They are numbered by their option for the first stack, then second, then third.
pub struct TermRun<T> {
    factors: Arc<Factors>,
    numbers: Range<u64>,
    /// How many pairs of a top and a middle filling of the first term are copied already.
    pairs_done: usize,
    /// The key of a top band. The solutions with this or a lesser one are left out.
    listed_top: u64,
    form: PhantomData<T>,
}

impl<T: SolutionForm> Task for TermRun<T> {
    type Solution = T;
    type Scratch = ();

    fn divide(mut self, _: &mut SizeLimit) -> (Option<Self>, Vec<Self>) {
        let kept = (TASK as f64 / self.factors.mean_solutions).ceil() as u64;
        let numbers = self.numbers.start.saturating_add(kept)..self.numbers.end;
        self.numbers.end = self.numbers.end.min(numbers.start);
        let rest = TermRun { factors: Arc::clone(&self.factors), numbers, pairs_done: 0, ..self };
        (Some(self), if rest.numbers.is_empty() { Vec::new() } else { vec![rest] })
    }

    fn candidates(&self) -> Option<u32> {
        None
    }

    fn run(self, _: &mut (), mut found: Vec<T>) -> TaskOutput<Self> {
        let rest = Vec::from_iter(self.copy(&mut found, LARGEST_TASK));
        TaskOutput { found, rest, resumes: 0 }
    }
}

impl<T: SolutionForm> TermRun<T> {
    /// The solutions of a propagated board whose top band sorts after that of `last`. Nothing if
    /// its tables are too large to go through term by term, or too empty.
    pub fn after(board: &Node, last: &Grid) -> Option<Self> {
        let (options, bands) = Tables::new(board)?.into_band_tables(board)?;
        let mean_solutions = bands.iter().map(BandTable::mean_fillings).product();
        (mean_solutions >= FEWEST_A_TERM).then(|| TermRun {
            numbers: 0..options.iter().map(|options| options.len() as u64).product(),
            factors: Arc::new(Factors { options, bands, mean_solutions }),
            pairs_done: 0,
            listed_top: key_of_band(last.as_ascii(), 0),
            form: PhantomData,
        })
    }

    /// Adds the solutions to `found`. If it comes to hold `most`, stops and returns what is left.
    pub fn copy(mut self, found: &mut Vec<T>, most: usize) -> Option<Self> {
        let Factors { options: [first, second, third], bands, .. } = &*self.factors;
        let (seconds, thirds) = (second.len() as u64, third.len() as u64);
        let mut lists: [BandBuffer; 3] = Default::default();
        while !self.numbers.is_empty() {
            // One pass takes the terms that share their first two options.
            let pass = self.numbers.start / thirds;
            let start = (self.numbers.start - pass * thirds) as usize;
            let end = (self.numbers.end - pass * thirds).min(thirds) as usize;
            let firsts = first[(pass / seconds) as usize];
            let seconds = second[(pass % seconds) as usize];
            // Written out, since `map` does not inline this lookup, which costs a tenth of the
            // time.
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
                    let columns = third[option];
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
struct BandBuffer {
    fillings: Vec<Filling>,
    texts: Vec<BandText>,
}

impl BandBuffer {
    #[inline(always)]
    fn texts(
        &mut self,
        band: &BandTable,
        partials: &[Partial],
        third_columns: u16,
        keep: impl Fn(Filling) -> bool,
    ) -> &[BandText] {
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
fn copy_product<T: SolutionForm>(
    [tops, middles, bottoms]: [&[BandText]; 3],
    done: usize,
    found: &mut Vec<T>,
    most: usize,
) -> Option<usize> {
    let pairs = tops.len() * middles.len();
    if done == 0 && found.len() + pairs * bottoms.len() <= most {
        let mut grids = room(found, pairs * bottoms.len()).iter_mut().filter_map(T::digits_mut);
        for top in tops {
            for middle in middles {
                for (bottom, grid) in bottoms.iter().zip(&mut grids) {
                    BandText::write_bands([top, middle, bottom], grid);
                }
            }
        }
        return None;
    }
    for pair in done..pairs {
        if found.len() >= most {
            return Some(pair);
        }
        let (top, middle) = (&tops[pair / middles.len()], &middles[pair % middles.len()]);
        let grids = room(found, bottoms.len()).iter_mut().filter_map(T::digits_mut);
        for (bottom, grid) in bottoms.iter().zip(grids) {
            BandText::write_bands([top, middle, bottom], grid);
        }
    }
    None
}
