//! The chain as an iterator of solutions.

use std::cell::Ref;
use std::fmt;
use std::iter::FusedIterator;

use super::cell::Step;
use super::driver::Driver;
use super::rules::Rules;

/// The solutions of some [`Rules`], each found only when it is asked for.
///
/// The generators share the rules through an `Rc`, so a chain is not `Send`. To use another thread,
/// send it the rules, or see [`par_solutions`](super::par_solutions).
#[must_use = "the search goes only as far as it is read"]
pub struct Chain<'a, R: Rules> {
    driver: Driver<'a, R>,
    /// The solutions of the latest step that are still to be given out, the next one last.
    pub(super) found: Vec<R::Solution>,
}

impl<'a, R: Rules + 'a> Chain<'a, R> {
    /// A chain that stands at the first cell.
    pub fn new(rules: R) -> Self {
        Chain::after(rules, None)
    }

    /// A chain for the cells that follow one that is already `written`.
    pub(super) fn after(rules: R, written: Option<usize>) -> Self {
        let mut chain = Chain { driver: Driver::new(rules), found: Vec::new() };
        chain.driver.advance(written, &mut chain.found);
        chain.found.reverse();
        chain
    }

    /// The board as it stands.
    pub fn rules(&self) -> Ref<'_, R> {
        self.driver.rules.borrow()
    }

    /// The cells from the left end to the next to be resumed. Its length is the search's depth.
    pub fn row(&self) -> &[usize] {
        &self.driver.row
    }

    /// How many times a cell's generator has been resumed so far.
    pub fn resumes(&self) -> u64 {
        self.driver.resumes
    }

    /// Resumes one cell. Every earlier solution must have been given out.
    pub(super) fn step(&mut self) -> Option<(usize, Step<R::Value>)> {
        let step = self.driver.step(&mut self.found);
        self.found.reverse();
        step
    }
}

impl<'a, R: Rules + 'a> Iterator for Chain<'a, R> {
    type Item = R::Solution;

    fn next(&mut self) -> Option<R::Solution> {
        while self.found.is_empty() {
            self.step()?;
        }
        self.found.pop()
    }
}

impl<'a, R: Rules + 'a> FusedIterator for Chain<'a, R> {}

impl<R: Rules> fmt::Debug for Chain<'_, R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Chain").field("resumes", &self.driver.resumes).finish_non_exhaustive()
    }
}
