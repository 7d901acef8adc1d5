//! The search for a variant's solutions, in no particular order.
//!
//! While solutions are scarce it propagates thoroughly, and branches by each candidate's impact.
//! While they are plentiful it fills just the cells where a rule can still be broken, and hands
//! what is left to the classic solver.

use super::branching::{FailureRates, Impacts, SearchSize};
use super::marks::Marks;
use super::network::Network;
use super::propagation::Effort;
use crate::board::{Candidate, CellSet, DigitSet, Grid};
use crate::solver::{Budget, Node, Search};
use crate::vector::Cpu;

/// A search that has found nothing in so many nodes starts again, with what it has learnt. An
/// early mistake would otherwise cost it a whole subtree.
const RESTARTS: [u64; 3] = [200, 3000, u64::MAX];
/// A search for no more solutions than this treats them as scarce, so it runs alike on every
/// processor.
pub const FEW_SOLUTIONS: u64 = 16;
/// Solutions count as plentiful while there is *credit*. A node takes 1 from it, and a solution
/// adds this much, up to the most.
const CREDIT_A_SOLUTION: i64 = 8;
const MOST_CREDIT: i64 = 500;
/// A search whose credit falls to this is a hard one, and gains by trying every candidate once.
const CREDIT_OF_A_HARD_SEARCH: i64 = -1000;
/// The caller hears from the search after at most so many nodes.
const NODES_A_REPORT: u64 = 256;
/// A board with no more open cells is finished in less time than it takes to hand it over.
const NEARLY_FULL: usize = 8;
/// The classic solver takes boards in batches, which fill its lanes.
const BATCH: usize = 32;
/// What the classic solver does between two reports.
const SLICE: Budget = Budget { solutions: 4096, sweeps: 4096 };

/// What a search has found so far.
#[derive(Default)]
pub struct Findings {
    pub solutions: u64,
    /// The solutions themselves, if they are wanted. The caller may take them out at any report.
    pub grids: Option<Vec<Grid>>,
    /// How many candidates were assumed, and how many sweeps the classic solver made.
    pub work: u64,
    /// Whether the caller will stop at a few solutions, and so is told of each.
    pub wants_few: bool,
}

impl Findings {
    /// For a caller that wants the solutions themselves, but no more than `most`.
    pub fn of_grids(most: u64) -> Findings {
        let wants_few = most <= FEW_SOLUTIONS;
        Findings { grids: Some(Vec::new()), wants_few, ..Findings::default() }
    }
}

/// Searches the boards of one network. What it learns from one board speeds up the next.
#[derive(Clone, Default)]
pub struct VariantSearch {
    impacts: Impacts,
    failure_rates: FailureRates,
    /// Whether every candidate has been tried once, to learn its impact.
    has_tried_all: bool,
    /// See [`CREDIT_A_SOLUTION`].
    credit: i64,
}

/// One call of [`VariantSearch::visit`].
struct Traversal<'a> {
    search: &'a mut VariantSearch,
    network: &'a Network,
    root: Marks,
    findings: &'a mut Findings,
    go_on: &'a mut dyn FnMut(&mut Findings) -> bool,
    /// The boards that wait for the classic solver.
    classic: Vec<Node>,
    nodes: u64,
    /// The node after which to start again. Once something is found, that is never.
    restart_at: u64,
}

enum Interruption {
    Restart,
    Stop,
}

impl VariantSearch {
    /// Adds the solutions of propagated marks to `findings`. `go_on` is asked often, and once
    /// at the end. The search stops, and returns false, as soon as it says no.
    pub fn visit(
        &mut self,
        network: &Network,
        root: Marks,
        findings: &mut Findings,
        go_on: &mut dyn FnMut(&mut Findings) -> bool,
    ) -> bool {
        let (search, classic) = (self, Vec::new());
        let mut traversal =
            Traversal { search, network, root, findings, go_on, classic, nodes: 0, restart_at: 0 };
        for nodes in RESTARTS {
            traversal.restart_at = traversal.nodes.saturating_add(nodes);
            match traversal.descend(&mut { traversal.root }).and_then(|()| traversal.hand_over()) {
                Err(Interruption::Stop) => return false,
                Err(Interruption::Restart) if traversal.try_every_candidate() => {}
                Err(Interruption::Restart) | Ok(()) => break,
            }
        }
        (traversal.go_on)(traversal.findings)
    }
}

impl Traversal<'_> {
    /// Visits every solution of `marks`, which it may change.
    fn descend(&mut self, marks: &mut Marks) -> Result<(), Interruption> {
        Cpu::best().vectorised(
            #[inline(always)]
            || {
                if marks.open().is_empty() {
                    return self.gather(marks);
                }
                if self.findings.wants_few {
                    return self.branch_by_impact(marks);
                }
                let are_plentiful = self.search.credit > 0;
                match self.network.at_risk(marks) {
                    CellSet::EMPTY if marks.open().len() > NEARLY_FULL => {
                        self.restart_at = u64::MAX;
                        self.classic.push(Node::new(&marks.to_puzzle()));
                        if are_plentiful && self.classic.len() < BATCH {
                            Ok(())
                        } else {
                            self.hand_over()
                        }
                    }
                    CellSet::EMPTY => self.branch_by_failure_rate(marks, marks.open()),
                    at_risk if are_plentiful => self.branch_by_failure_rate(marks, at_risk),
                    _ => self.branch_by_impact(marks),
                }
            },
        )
    }

    #[inline(always)]
    fn branch_by_impact(&mut self, marks: &Marks) -> Result<(), Interruption> {
        let size = SearchSize::of(marks);
        for &candidate in self.search.impacts.best_alternatives(marks, self.network).candidates() {
            self.count_node()?;
            let mut child = *marks;
            let (cell, digit) = (candidate.cell(), candidate.digit());
            let fits = self.network.assume(&mut child, cell, digit.into(), Effort::Thorough);
            let after = if fits { SearchSize::of(&child) } else { SearchSize::NOTHING };
            self.search.impacts.learn(candidate, size, after);
            if fits {
                self.descend(&mut child)?;
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn branch_by_failure_rate(
        &mut self,
        marks: &mut Marks,
        cells: CellSet,
    ) -> Result<(), Interruption> {
        let cell = self.search.failure_rates.best_cell(marks, cells);
        let effort = Effort::fitting(marks);
        let mut digits = marks.digits(cell).into_iter();
        while let Some(digit) = digits.next() {
            self.count_node()?;
            // The last digit needs no copy of the marks.
            let child = if digits.len() == 0 { &mut *marks } else { &mut { *marks } };
            let fits = self.network.assume(child, cell, digit.into(), effort);
            self.search.failure_rates.learn(cell, fits);
            if fits {
                self.descend(child)?;
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn gather(&mut self, solved: &Marks) -> Result<(), Interruption> {
        if let Some(grids) = &mut self.findings.grids {
            grids.push(solved.to_grid());
        }
        self.add_solutions(1);
        if self.findings.wants_few { self.report() } else { Ok(()) }
    }

    fn add_solutions(&mut self, solutions: u64) {
        self.findings.solutions += solutions;
        if solutions > 0 {
            self.restart_at = u64::MAX;
            let credit = self.search.credit.max(0) + CREDIT_A_SOLUTION * solutions as i64;
            self.search.credit = credit.min(MOST_CREDIT);
        }
    }

    #[inline(always)]
    fn count_node(&mut self) -> Result<(), Interruption> {
        self.nodes += 1;
        self.findings.work += 1;
        self.search.credit -= 1;
        if self.nodes > self.restart_at {
            return Err(Interruption::Restart);
        }
        match self.search.credit {
            // The boards that are waiting may renew the credit.
            0 => self.hand_over()?,
            CREDIT_OF_A_HARD_SEARCH => _ = self.try_every_candidate(),
            _ => {}
        }
        if self.nodes.is_multiple_of(NODES_A_REPORT) { self.report() } else { Ok(()) }
    }

    fn report(&mut self) -> Result<(), Interruption> {
        (self.go_on)(self.findings).then_some(()).ok_or(Interruption::Stop)
    }

    /// Has the classic solver finish the boards that wait for it.
    fn hand_over(&mut self) -> Result<(), Interruption> {
        let mut solver = Search::resume(Cpu::best(), std::mem::take(&mut self.classic), None);
        while !solver.is_finished() {
            let solutions = solver.run(SLICE, self.findings.grids.as_mut());
            self.findings.work += std::mem::take(&mut solver.sweeps);
            self.add_solutions(solutions);
            self.report()?;
        }
        Ok(())
    }

    /// Tries every candidate of the root, unless that has been done before, and strikes those that
    /// fail. False means that there is no solution.
    fn try_every_candidate(&mut self) -> bool {
        if std::mem::replace(&mut self.search.has_tried_all, true) {
            return true;
        }
        let root = &mut self.root;
        for cell in root.open() {
            for digit in root.digits(cell) {
                self.findings.work += 1;
                let mut child = *root;
                let fits = self.network.assume(&mut child, cell, digit.into(), Effort::Thorough);
                let after = if fits { SearchSize::of(&child) } else { SearchSize::NOTHING };
                self.search.impacts.reset(Candidate::new(cell, digit), SearchSize::of(root), after);
                let others = DigitSet::ALL - digit.into();
                if !fits && !self.network.assume(root, cell, others, Effort::Thorough) {
                    return false;
                }
            }
        }
        true
    }
}
