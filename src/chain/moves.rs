//! The chain as an iterator of moves, for watching.

use std::fmt;
use std::iter::FusedIterator;

use super::cell::Step;
use super::rules::Rules;
use super::solutions::Chain;

/// One thing that a chain did, with values `V` and solutions `S`.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Move<V, S> {
    /// A cell wrote a value, and the driver stepped right.
    Forward(usize, V),
    /// A cell ran out of values, and the driver stepped left.
    Back(usize),
    /// The driver stepped off the right end.
    Solution(S),
}

/// The moves of a chain. [`Chain::moves`] makes one.
#[must_use = "the search goes only as far as it is read"]
pub struct Moves<'a, R: Rules>(Chain<'a, R>);

impl<'a, R: Rules + 'a> Chain<'a, R> {
    /// Every move from here on, the solutions among them.
    pub fn moves(self) -> Moves<'a, R> {
        Moves(self)
    }
}

impl<'a, R: Rules + 'a> Moves<'a, R> {
    /// The chain as the latest move left it.
    pub fn as_chain(&self) -> &Chain<'a, R> {
        &self.0
    }
}

impl<'a, R: Rules + 'a> Iterator for Moves<'a, R> {
    type Item = Move<R::Value, R::Solution>;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            if let Some(solution) = self.0.found.pop_front() {
                return Some(Move::Solution(solution));
            }
            match self.0.search(|driver, found| driver.step(found))? {
                (cell, Step::Forward(value)) => return Some(Move::Forward(cell, value)),
                (cell, Step::Back) => return Some(Move::Back(cell)),
                (_, Step::Stay) => {}
            }
        }
    }
}

impl<'a, R: Rules + 'a> FusedIterator for Moves<'a, R> {}

impl<R: Rules> fmt::Debug for Moves<'_, R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Moves").field(&self.0).finish()
    }
}
