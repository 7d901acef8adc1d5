//! The search for a variant's solutions, in no particular order.
//!
//! While solutions are scarce it is *careful*: it propagates thoroughly, and branches where it has
//! learnt to. While they come easily it is *brisk*: it fills just the cells where a rule can still
//! be broken, and hands what is left to the classic solver.

use std::ops::ControlFlow;

use super::branching::{FailureRates, Impacts, Size};
use super::marks::Marks;
use super::network::Network;
use super::propagation::Effort;
use crate::board::{Candidate, CellSet, DigitSet, Grid};
use crate::solver::{Budget, Node, Search};
use crate::vector::Cpu;

/// A search that has found nothing in so many nodes starts again, with what it has learnt. An
/// early mistake would otherwise cost it a whole subtree.
const RESTARTS: [u64; 3] = [200, 3000, u64::MAX];
/// A search for no more solutions than this is always careful, and so alike on every processor.
pub const FEW_SOLUTIONS: u64 = 16;
/// Each solution pays for so many brisk nodes, and the search can save up for the most.
const CREDIT_A_SOLUTION: i64 = 8;
const MOST_CREDIT: i64 = 500;
/// A search that runs so far into debt is a hard one, and repays a survey.
const DEBT_OF_A_HARD_SEARCH: i64 = 1000;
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
pub struct Harvest {
    pub solutions: u64,
    /// The solutions themselves, if they are wanted. The caller may take them out at any report.
    pub grids: Option<Vec<Grid>>,
    /// How many candidates were assumed, and how many sweeps the classic solver made.
    pub work: u64,
    /// Whether the caller will stop at a few solutions, and so is told of each.
    pub wants_few: bool,
}

impl Harvest {
    /// For a caller that wants the solutions themselves, but no more than `most`.
    pub fn of_grids(most: u64) -> Harvest {
        Harvest { grids: Some(Vec::new()), wants_few: most <= FEW_SOLUTIONS, ..Harvest::default() }
    }
}

/// What searches on one network have learnt. Each gains from those before it.
#[derive(Clone, Default)]
pub struct Explorer {
    impacts: Impacts,
    failure_rates: FailureRates,
    /// Whether every candidate has been tried once, to learn its impact.
    has_surveyed: bool,
    /// What recent solutions have earned, less one for each node since.
    credit: i64,
}

/// One call of [`Explorer::visit`].
struct Walk<'a> {
    explorer: &'a mut Explorer,
    network: &'a Network,
    root: Marks,
    harvest: &'a mut Harvest,
    report: &'a mut dyn FnMut(&mut Harvest) -> ControlFlow<()>,
    /// The boards that wait for the classic solver.
    classic: Vec<Node>,
    nodes: u64,
    /// The node after which to start again. Once something is found, that is never.
    patience: u64,
}

enum Interruption {
    Restart,
    Stop,
}

impl Explorer {
    /// Adds the solutions of propagated marks to `harvest`. `report` is called often, and the
    /// search ends early if it breaks.
    pub fn visit(
        &mut self,
        network: &Network,
        root: Marks,
        harvest: &mut Harvest,
        report: &mut dyn FnMut(&mut Harvest) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let classic = Vec::new();
        let mut walk =
            Walk { explorer: self, network, root, harvest, report, classic, nodes: 0, patience: 0 };
        for nodes in RESTARTS {
            walk.patience = walk.nodes.saturating_add(nodes);
            match walk.descend(&mut { walk.root }).and_then(|()| walk.hand_over()) {
                Err(Interruption::Stop) => return ControlFlow::Break(()),
                Err(Interruption::Restart) if walk.survey() => {}
                Err(Interruption::Restart) | Ok(()) => break,
            }
        }
        (walk.report)(walk.harvest)
    }
}

impl Walk<'_> {
    /// Visits every solution of `marks`, which it may change.
    fn descend(&mut self, marks: &mut Marks) -> Result<(), Interruption> {
        Cpu::best().vectorised(
            #[inline(always)]
            || {
                if marks.open().is_empty() {
                    return self.gather(marks);
                }
                if self.harvest.wants_few {
                    return self.branch_carefully(marks);
                }
                let is_brisk = self.explorer.credit > 0;
                match self.network.at_risk(marks) {
                    CellSet::EMPTY if marks.open().len() > NEARLY_FULL => {
                        self.patience = u64::MAX;
                        self.classic.push(Node::new(&marks.to_puzzle()));
                        if is_brisk && self.classic.len() < BATCH {
                            Ok(())
                        } else {
                            self.hand_over()
                        }
                    }
                    CellSet::EMPTY => self.branch_briskly(marks, marks.open()),
                    at_risk if is_brisk => self.branch_briskly(marks, at_risk),
                    _ => self.branch_carefully(marks),
                }
            },
        )
    }

    #[inline(always)]
    fn branch_carefully(&mut self, marks: &Marks) -> Result<(), Interruption> {
        let size = Size::of(marks);
        for &candidate in self.explorer.impacts.best_fork(marks, self.network).candidates() {
            self.count_node()?;
            let mut child = *marks;
            let fits = self.network.assume(
                &mut child,
                candidate.cell(),
                candidate.digit().into(),
                Effort::Thorough,
            );
            self.explorer.impacts.learn(
                candidate,
                size,
                if fits { Size::of(&child) } else { Size::NOTHING },
            );
            if fits {
                self.descend(&mut child)?;
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn branch_briskly(&mut self, marks: &mut Marks, cells: CellSet) -> Result<(), Interruption> {
        let cell = self.explorer.failure_rates.best_cell(marks, cells);
        let effort = Effort::fitting(marks);
        let mut digits = marks.digits(cell).into_iter();
        while let Some(digit) = digits.next() {
            self.count_node()?;
            // The last digit needs no copy of the marks.
            let child = if digits.len() == 0 { &mut *marks } else { &mut { *marks } };
            let fits = self.network.assume(child, cell, digit.into(), effort);
            self.explorer.failure_rates.learn(cell, fits);
            if fits {
                self.descend(child)?;
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn gather(&mut self, solved: &Marks) -> Result<(), Interruption> {
        if let Some(grids) = &mut self.harvest.grids {
            grids.push(solved.to_grid());
        }
        self.earn(1);
        if self.harvest.wants_few { self.report() } else { Ok(()) }
    }

    fn earn(&mut self, solutions: u64) {
        self.harvest.solutions += solutions;
        if solutions > 0 {
            self.patience = u64::MAX;
            let credit = self.explorer.credit.max(0) + CREDIT_A_SOLUTION * solutions as i64;
            self.explorer.credit = credit.min(MOST_CREDIT);
        }
    }

    #[inline(always)]
    fn count_node(&mut self) -> Result<(), Interruption> {
        self.nodes += 1;
        self.harvest.work += 1;
        self.explorer.credit -= 1;
        if self.nodes > self.patience {
            return Err(Interruption::Restart);
        }
        match -self.explorer.credit {
            // The boards that are waiting may renew the credit.
            0 => self.hand_over()?,
            DEBT_OF_A_HARD_SEARCH => _ = self.survey(),
            _ => {}
        }
        if self.nodes.is_multiple_of(NODES_A_REPORT) { self.report() } else { Ok(()) }
    }

    fn report(&mut self) -> Result<(), Interruption> {
        (self.report)(self.harvest).continue_value().ok_or(Interruption::Stop)
    }

    /// Has the classic solver finish the boards that wait for it.
    fn hand_over(&mut self) -> Result<(), Interruption> {
        let mut search = Search::resume(Cpu::best(), std::mem::take(&mut self.classic), None);
        while !search.is_finished() {
            let solutions = search.run(SLICE, self.harvest.grids.as_mut());
            self.harvest.work += std::mem::take(&mut search.sweeps);
            self.earn(solutions);
            self.report()?;
        }
        Ok(())
    }

    /// Tries every candidate of the root, unless that has been done before, and strikes those that
    /// fail. False means that there is no solution.
    fn survey(&mut self) -> bool {
        if std::mem::replace(&mut self.explorer.has_surveyed, true) {
            return true;
        }
        let root = &mut self.root;
        for cell in root.open() {
            for digit in root.digits(cell) {
                self.harvest.work += 1;
                let mut child = *root;
                let fits = self.network.assume(&mut child, cell, digit.into(), Effort::Thorough);
                let after = if fits { Size::of(&child) } else { Size::NOTHING };
                self.explorer.impacts.reset(Candidate::new(cell, digit), Size::of(root), after);
                let others = DigitSet::ALL - digit.into();
                if !fits && !self.network.assume(root, cell, others, Effort::Thorough) {
                    return false;
                }
            }
        }
        true
    }
}
