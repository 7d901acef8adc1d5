//! One puzzle's clues being taken away in a given order.
//!
//! A removal asks one question over and over: with this cell blank, does any solution put another
//! digit there? Whoever answers, the result depends on the order alone.

use rand::Rng;
use rand::seq::SliceRandom;

use super::layout::ClueLayout;
use crate::board::{Cell, CellSet, DigitSet, Grid, Puzzle};
use crate::constraints::Solver;
use crate::progress::{Cancelled, Watcher};
use crate::solver;

/// A puzzle with one solution, on its way to fewer clues.
#[derive(Clone)]
pub(super) struct Removal<'a> {
    /// The pencil marks that a cell has when it is not a clue.
    pub marks: &'a Puzzle,
    pub solution: Grid,
    pub clues: CellSet,
    layout: ClueLayout,
    /// No clue goes that would leave fewer than this.
    floor: usize,
    /// One cell of each set of partners. The first `waiting` are still to be tried, last first.
    order: [Cell; 81],
    waiting: usize,
    /// The clues as they were before the partners now on trial, and those not yet asked about.
    before: CellSet,
    on_trial: CellSet,
}

impl<'a> Removal<'a> {
    /// Starts from `clues`, with none waiting to be tried.
    pub fn new(marks: &'a Puzzle, solution: Grid, clues: CellSet, layout: ClueLayout) -> Self {
        Removal {
            marks,
            solution,
            clues,
            layout,
            floor: 0,
            order: [Cell::from_index(0); 81],
            waiting: 0,
            before: clues,
            on_trial: CellSet::EMPTY,
        }
    }

    /// Will try each of `leaders`, with its partners, in a random order.
    pub fn trying(mut self, leaders: CellSet, rng: &mut impl Rng) -> Self {
        for (place, cell) in self.order.iter_mut().zip(leaders) {
            *place = cell;
        }
        self.waiting = leaders.len();
        self.order[..self.waiting].shuffle(rng);
        self
    }

    /// Will try `leader` and its partners, and no others.
    pub fn trying_only(mut self, leader: Cell) -> Self {
        self.order[0] = leader;
        self.waiting = 1;
        self
    }

    pub fn down_to(mut self, floor: usize) -> Self {
        self.floor = floor;
        self
    }

    /// Takes the next clue away and names it; `None` when all have been tried.
    #[inline(always)]
    pub fn take_next(&mut self) -> Option<Cell> {
        loop {
            if let Some(cell) = self.on_trial.iter().next() {
                self.on_trial = self.on_trial - cell.into();
                self.clues = self.clues - cell.into();
                return Some(cell);
            }
            self.waiting = self.waiting.checked_sub(1)?;
            let leader = self.order[self.waiting];
            // Most removals have no layout, and this is their innermost loop.
            if self.layout == ClueLayout::None && self.clues.len() > self.floor {
                self.before = self.clues;
                self.clues = self.clues - leader.into();
                return Some(leader);
            }
            let partners = self.layout.partners(leader) & self.clues;
            if (self.clues - partners).len() >= self.floor {
                self.before = self.clues;
                self.on_trial = partners;
            }
        }
    }

    /// Puts back the clue just taken, which is needed, and any partners that went before it.
    /// Returns them all.
    #[inline(always)]
    pub fn put_back(&mut self) -> CellSet {
        let taken = self.before - self.clues;
        self.clues = self.before;
        self.on_trial = CellSet::EMPTY;
        taken
    }

    /// Asks the solver whether `cell`, just taken, is needed.
    pub fn is_needed(&self, cell: Cell) -> bool {
        solver::first(&self.question(cell)).is_some()
    }

    /// Runs the removal to its end under the solver's rules, and returns the clues that are left.
    pub fn finish_under(
        mut self,
        solver: &Solver,
        watcher: Watcher<'_>,
    ) -> Result<CellSet, Cancelled> {
        while let Some(cell) = self.take_next() {
            if solver.first_with(&self.question(cell), watcher)?.is_some() {
                self.put_back();
            }
        }
        Ok(self.clues)
    }

    /// The puzzle that has a solution only if `cell`, just taken, is needed.
    fn question(&self, cell: Cell) -> Puzzle {
        let puzzle = with_clues(self.marks, &self.solution, self.clues);
        puzzle.with_marks(cell, puzzle.marks(cell) - self.solution.digit(cell).into())
    }
}

/// The puzzle that gives `solution` in `clues`, and elsewhere has the pencil marks of `marks`.
pub(super) fn with_clues(marks: &Puzzle, solution: &Grid, clues: CellSet) -> Puzzle {
    let mut puzzle = Puzzle::BLANK;
    if marks.has_marks() {
        let cleared = |set: DigitSet| if set.len() == 1 { DigitSet::ALL } else { set };
        puzzle = Puzzle::from_marks(marks.cells().map(cleared));
    }
    for cell in clues {
        puzzle = puzzle.with_given(cell, solution.digit(cell));
    }
    puzzle
}

/// Runs the removals to their ends, with the solver answering a question from each at a time.
pub(super) fn finish_by_solver(mut removals: Vec<&mut Removal<'_>>) {
    let mut questions = Vec::new();
    while !removals.is_empty() {
        questions.clear();
        removals.retain_mut(|removal| {
            let Some(cell) = removal.take_next() else { return false };
            questions.push(removal.question(cell));
            true
        });
        for (removal, verdict) in removals.iter_mut().zip(solver::solve_all(&questions)) {
            if verdict.solution().is_some() {
                removal.put_back();
            }
        }
    }
}
