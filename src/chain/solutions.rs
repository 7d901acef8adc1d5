//! The chain as an iterator of solutions.

use std::cell::Ref;
use std::collections::VecDeque;
use std::fmt;
use std::iter::FusedIterator;
use std::mem;
use std::ops::ControlFlow;

use super::driver::Driver;
use super::rules::Rules;
use crate::progress::{Cancelled, Progress};

/// The work between two reports of progress, in resumes.
pub(super) const WORK_A_REPORT: u64 = 1024;

/// The solutions of some [`Rules`]. The search stands still between one and the next.
///
/// Its [`count`](Iterator::count) builds no solution. The generators share the rules through an
/// `Rc`, so a chain is not `Send`. To use another thread, send it the rules, or see
/// [`par_solutions`](super::par_solutions).
#[must_use = "the search goes only as far as it is read"]
pub struct Chain<'a, R: Rules> {
    driver: Driver<'a, R>,
    /// The solutions of the latest step that are still to be given out.
    pub(super) found: VecDeque<R::Solution>,
}

impl<'a, R: Rules + 'a> Chain<'a, R> {
    /// A chain that stands at the first cell.
    pub fn new(rules: R) -> Self {
        Chain::after(rules, None)
    }

    /// A chain for the cells that follow one that is already `written`.
    pub(super) fn after(rules: R, written: Option<usize>) -> Self {
        let mut chain = Chain { driver: Driver::new(rules), found: VecDeque::new() };
        chain.search(|driver, found| driver.advance(written, found));
        chain
    }

    /// [`Iterator::next`], with reports of the resumes so far while it searches. After they cancel
    /// it, the next call takes up the search again.
    pub fn next_with(
        &mut self,
        mut progress: impl FnMut(Progress) -> ControlFlow<()>,
    ) -> Result<Option<R::Solution>, Cancelled> {
        while self.found.is_empty() && !self.driver.is_finished() {
            self.search(|driver, found| driver.run(found, 1, driver.work() + WORK_A_REPORT));
            if self.found.is_empty() && !self.driver.is_finished() {
                self.report(&mut progress)?;
            }
        }
        Ok(self.found.pop_front())
    }

    /// How many solutions are still to come, with reports of the resumes so far, which can cancel
    /// the count.
    pub fn count_with(
        mut self,
        mut progress: impl FnMut(Progress) -> ControlFlow<()>,
    ) -> Result<u64, Cancelled> {
        let mut solutions = 0;
        loop {
            solutions += self.search(|driver, found| driver.count(found, WORK_A_REPORT));
            if self.driver.is_finished() {
                return Ok(solutions);
            }
            self.report(&mut progress)?;
        }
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

    /// Lends `work` the driver, and the solutions that are waiting.
    pub(super) fn search<T>(
        &mut self,
        work: impl FnOnce(&mut Driver<'a, R>, &mut Vec<R::Solution>) -> T,
    ) -> T {
        let mut found = mem::take(&mut self.found).into();
        let result = work(&mut self.driver, &mut found);
        self.found = found.into();
        result
    }

    fn report(&self, progress: impl FnOnce(Progress) -> ControlFlow<()>) -> Result<(), Cancelled> {
        progress(Progress { done: self.resumes() as f64, total: None })
            .continue_value()
            .ok_or(Cancelled)
    }
}

impl<'a, R: Rules + 'a> Iterator for Chain<'a, R> {
    type Item = R::Solution;

    #[inline]
    fn next(&mut self) -> Option<R::Solution> {
        if self.found.is_empty() {
            self.search(|driver, found| driver.run(found, 1, u64::MAX));
        }
        self.found.pop_front()
    }

    fn count(self) -> usize {
        let solutions = self.count_with(|_| ControlFlow::Continue(())).expect("nothing cancels it");
        solutions.try_into().expect("the count fits a `usize`")
    }
}

impl<'a, R: Rules + 'a> FusedIterator for Chain<'a, R> {}

impl<R: Rules> fmt::Debug for Chain<'_, R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Chain").field("resumes", &self.driver.resumes).finish_non_exhaustive()
    }
}
