//! The driver: it holds the cells in a row and steps right or left.

use std::cell::RefCell;
use std::rc::Rc;

use genawaiter::GeneratorState;

use super::cell::{self, Generator, Step};
use super::rules::Rules;

pub(crate) struct Driver<'a, R: Rules> {
    pub rules: Rc<RefCell<R>>,
    /// Each is built when the driver first reaches it.
    generators: Vec<Option<Generator<'a, R::Value>>>,
    /// The cells from the left end to the one to be resumed next.
    pub row: Vec<usize>,
    pub resumes: u64,
}

impl<'a, R: Rules + 'a> Driver<'a, R> {
    pub fn new(rules: R) -> Self {
        let generators = (0..rules.cells()).map(|_| None).collect();
        Driver { rules: Rc::new(RefCell::new(rules)), generators, row: Vec::new(), resumes: 0 }
    }

    /// Steps right from the cell just `written`, or onto the board. Off the right end lies a
    /// solution, and the same cell will be resumed for its next value.
    #[inline]
    pub fn advance(&mut self, written: Option<usize>, found: &mut Vec<R::Solution>) {
        if let Some(next) = self.rules.borrow_mut().advance(written, found) {
            self.row.push(next);
        }
    }

    /// Resumes one cell, and adds any solutions that its step completes to `found`. Gives nothing
    /// once the driver has stepped off the left end.
    ///
    /// However deep the search, this is the only call on the stack beneath the cell.
    #[inline]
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
        }
        Some((cell, step))
    }
}
