//! The driver: it holds the cells in a row and steps right or left.

use std::cell::RefCell;
use std::rc::Rc;

use genawaiter::GeneratorState;

use super::cell::{self, CellGenerator, Step};
use super::rules::Rules;

/// A count holds about this many solutions at most, of those that the rules build themselves.
const COUNTED_AT_ONCE: usize = 4096;

pub(crate) struct Driver<'a, R: Rules> {
    pub rules: Rc<RefCell<R>>,
    /// Each is built when the driver first reaches it.
    generators: Vec<Option<CellGenerator<'a, R::Value>>>,
    /// The cells from the left end to the one to be resumed next.
    pub row: Vec<usize>,
    pub resumes: u64,
    /// While the driver only counts, how many solutions it has met and not built.
    pub unbuilt: Option<u64>,
}

impl<'a, R: Rules + 'a> Driver<'a, R> {
    pub fn new(rules: R) -> Self {
        let generators = (0..rules.cells()).map(|_| None).collect();
        let rules = Rc::new(RefCell::new(rules));
        Driver { rules, generators, row: Vec::new(), resumes: 0, unbuilt: None }
    }

    /// Steps right from the cell just `written`, or onto the board. Off the right end lies a
    /// solution, and the same cell will be resumed for its next value.
    #[inline(always)]
    pub fn advance(&mut self, written: Option<usize>, found: &mut Vec<R::Solution>) {
        let mut rules = self.rules.borrow_mut();
        match (rules.advance(written, found), &mut self.unbuilt) {
            (Some(next), _) if next < self.generators.len() => self.row.push(next),
            (Some(_), Some(unbuilt)) => *unbuilt += 1,
            (Some(_), None) => found.push(rules.solution()),
            (None, _) => {}
        }
    }

    /// Resumes one cell, and adds any solutions that its step completes to `found`. Gives nothing
    /// once the driver has stepped off the left end.
    ///
    /// However deep the search, this is the only call on the stack beneath the cell.
    #[inline(always)]
    pub fn step(&mut self, found: &mut Vec<R::Solution>) -> Option<(usize, Step<R::Value>)> {
        let cell = *self.row.last()?;
        let generator = self.generators[cell]
            .get_or_insert_with(|| cell::generator(cell, Rc::clone(&self.rules)));
        let GeneratorState::Yielded(step) = generator.resume() else {
            unreachable!("a cell loops for ever");
        };
        self.resumes += 1;
        match step {
            Step::Forward(_) => self.advance(Some(cell), found),
            Step::Back => _ = self.row.pop(),
            Step::Stay => {}
        }
        Some((cell, step))
    }

    /// Steps until `found` holds `wanted` solutions, or the search is over, or the
    /// [work](Driver::work) has reached `end`. One step may add many solutions.
    pub fn run(&mut self, found: &mut Vec<R::Solution>, wanted: usize, end: u64) {
        while found.len() < wanted && self.work() < end && self.step(found).is_some() {}
    }

    /// Runs for so much `work`, and returns how many solutions it met, with those in `found`.
    pub fn count(&mut self, found: &mut Vec<R::Solution>, work: u64) -> u64 {
        self.unbuilt.get_or_insert(0);
        self.run(found, COUNTED_AT_ONCE, self.work() + work);
        self.unbuilt.replace(0).unwrap_or(0) + found.drain(..).len() as u64
    }

    /// The resumes so far, and what the rules have done besides.
    #[inline]
    pub fn work(&self) -> u64 {
        self.resumes + self.rules.borrow().work()
    }

    /// Gives up the search. The cells that are not in play are already at the start of their loops.
    pub fn abandon(&mut self) {
        for cell in self.row.drain(..) {
            self.generators[cell] = None;
        }
    }

    pub fn is_finished(&self) -> bool {
        self.row.is_empty()
    }
}
