//! The questions that a few solutions answer: none, one or many, and which candidates are true.

use super::marks::Marks;
use super::network::Network;
use super::propagation::Effort;
use super::search::{FEW_SOLUTIONS, Findings, VariantSearch};
use crate::board::{Cell, DigitSet, Grid, Puzzle};
use crate::progress::{Cancelled, Progress, Watcher, unwatched};
use crate::solver::{self, Verdict};
use crate::variant::Rules;

/// Solves any number of puzzles under one set of rules, which may be the classic ones.
pub struct Solver(Option<Network>);

impl Solver {
    pub fn new(rules: &Rules) -> Solver {
        Solver((!rules.is_empty()).then(|| Network::new(rules)))
    }

    /// The solution that is shown for several is the same on every processor.
    pub fn solve_with(&self, puzzle: &Puzzle, watcher: Watcher<'_>) -> Result<Verdict, Cancelled> {
        let Some(network) = &self.0 else { return Ok(solver::solve(puzzle)) };
        let Some(marks) = network.start(puzzle) else { return Ok(Verdict::None) };
        if network.at_risk(&marks).is_empty() && !marks.open().is_empty() {
            return Ok(solver::solve(&marks.to_puzzle()));
        }
        Ok(match VariantSearch::default().find(network, marks, 2, watcher)?[..] {
            [] => Verdict::None,
            [grid] => Verdict::Unique(grid),
            [grid, ..] => Verdict::Multiple(grid),
        })
    }

    pub fn solve(&self, puzzle: &Puzzle) -> Verdict {
        unwatched(|watcher| self.solve_with(puzzle, watcher))
    }

    /// Any one solution. Under variant rules it is the same on every processor.
    pub fn first_with(
        &self,
        puzzle: &Puzzle,
        watcher: Watcher<'_>,
    ) -> Result<Option<Grid>, Cancelled> {
        let Some(network) = &self.0 else { return Ok(solver::first(puzzle)) };
        Ok(network.solutions(puzzle, 1, watcher)?.pop())
    }

    pub fn first(&self, puzzle: &Puzzle) -> Option<Grid> {
        unwatched(|watcher| self.first_with(puzzle, watcher))
    }

    /// The smaller of `limit` and the number of solutions.
    pub fn count_up_to(
        &self,
        puzzle: &Puzzle,
        limit: u64,
        watcher: Watcher<'_>,
    ) -> Result<u64, Cancelled> {
        let Some(network) = &self.0 else { return Ok(solver::count_up_to(puzzle, limit)) };
        Ok(network.solutions(puzzle, limit, watcher)?.len() as u64)
    }

    /// Up to `limit` solutions in any order; nothing if there are no rules to search under.
    pub fn solutions_under_rules(&self, puzzle: &Puzzle, limit: u64) -> Option<Vec<Grid>> {
        let network = self.0.as_ref()?;
        Some(unwatched(|watcher| network.solutions(puzzle, limit, watcher)))
    }
}

impl VariantSearch {
    /// `most` solutions of propagated marks, or all if there are fewer.
    pub fn find(
        &mut self,
        network: &Network,
        marks: Marks,
        most: u64,
        watcher: Watcher<'_>,
    ) -> Result<Vec<Grid>, Cancelled> {
        let mut findings = Findings::of_grids(most);
        let mut watched = Ok(());
        self.visit(network, marks, &mut findings, &mut |findings| {
            watched = watcher.report(findings.work as f64, None);
            watched.is_ok() && findings.solutions < most
        });
        watched.map(|()| findings.grids.into_iter().flatten().take(most as usize).collect())
    }

    /// The solutions of propagated marks until a limit is reached, and whether those are all.
    pub fn find_within(
        &mut self,
        network: &Network,
        marks: Marks,
        most_solutions: u64,
        most_work: u64,
    ) -> (Findings, bool) {
        let mut findings = Findings::of_grids(most_solutions);
        let is_whole = self.visit(network, marks, &mut findings, &mut |findings| {
            findings.solutions < most_solutions && findings.work <= most_work
        });
        (findings, is_whole)
    }

    /// All the solutions, if they are so few that finding them costs little more than solving.
    pub fn find_if_few(
        &mut self,
        network: &Network,
        marks: Marks,
        watcher: Watcher<'_>,
    ) -> Result<Option<Vec<Grid>>, Cancelled> {
        let grids = self.find(network, marks, FEW_SOLUTIONS, watcher)?;
        Ok((grids.len() < FEW_SOLUTIONS as usize).then_some(grids))
    }
}

impl Network {
    /// `most` solutions of `puzzle`, or all if there are fewer.
    fn solutions(
        &self,
        puzzle: &Puzzle,
        most: u64,
        watcher: Watcher<'_>,
    ) -> Result<Vec<Grid>, Cancelled> {
        let Some(marks) = self.start(puzzle) else { return Ok(Vec::new()) };
        VariantSearch::default().find(self, marks, most, watcher)
    }

    /// The candidates that occur in some solution. It searches once for each that no solution so
    /// far has shown, and needs no count.
    pub fn true_candidates(
        &self,
        mut marks: Marks,
        watcher: Watcher<'_>,
    ) -> Result<Puzzle, Cancelled> {
        let mut search = VariantSearch::default();
        let mut seen = [DigitSet::EMPTY; 81];
        let note = |grids: &[Grid], seen: &mut [DigitSet; 81]| {
            for (cell, seen) in Cell::all().zip(seen) {
                *seen = *seen | grids.iter().map(|grid| grid.digit(cell)).collect();
            }
        };
        if let Some(grids) = search.find_if_few(self, marks, watcher)? {
            note(&grids, &mut seen);
            return Ok(Puzzle::from_marks(seen));
        }
        for cell in Cell::all() {
            let at_this_cell =
                |_| (watcher.0)(Progress { done: cell.index() as f64, total: Some(81.0) });
            while let Some(digit) = (marks.digits(cell) - seen[cell.index()]).iter().next() {
                let grids = match self.with_digit(&marks, cell, digit) {
                    Some(assumed) => search.find(self, assumed, 1, Watcher(&at_this_cell))?,
                    None => Vec::new(),
                };
                note(&grids, &mut seen);
                // Each candidate that is refuted makes the later searches shorter.
                if grids.is_empty() {
                    let others = DigitSet::ALL - digit.into();
                    let is_sound = self.assume(&mut marks, cell, others, Effort::Thorough);
                    assert!(is_sound, "the solutions remain");
                }
            }
        }
        Ok(Puzzle::from_marks(seen))
    }
}
