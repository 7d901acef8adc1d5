//! None, one or many.

use crate::board::Puzzle;
use crate::solver::{self, Verdict};
use crate::vector::Cpu;

impl Puzzle {
    /// Finds whether the puzzle has no solution, one or several.
    pub fn solve(&self) -> Verdict {
        solver::solve(self)
    }
}

/// Solves many puzzles on this thread, several times faster than one by one.
pub fn solve_all(puzzles: &[Puzzle]) -> Vec<Verdict> {
    solver::solve_all(puzzles)
}

/// Names the vector code chosen for this processor, such as `avx2` or `portable`.
pub fn instruction_set() -> &'static str {
    Cpu::best().name()
}
