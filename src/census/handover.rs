//! Counting as a sum of classic counts, one for each filling of the ruled cells.

use std::collections::{BTreeMap, HashMap};
use std::ops::ControlFlow;
use std::sync::{Mutex, MutexGuard};

use super::Census;
use super::pieces::Piece;
use crate::board::{Cell, CellSet, DigitSet, Puzzle};
use crate::constraints::{Effort, Marks, Network};
use crate::count::{self, Request, Shard};
use crate::progress::{Cancelled, Watcher};
use crate::symmetry::{self, Canonical, Symmetry};

/// So many classic puzzles are held at once, waiting or counted: about 60 MB.
pub const MOST_TERMS: usize = 1 << 17;
/// With fewer terms than this for each shard, every term is sharded instead.
const TERMS_A_SHARD: u64 = 32;

/// When a filling is handed to the classic engines.
#[derive(Clone, Copy, Debug)]
pub enum Handover {
    /// When these cells are filled, which leaves only givens. Those have canonical forms, so
    /// equivalent fillings are merged.
    AsGivens(CellSet),
    /// As soon as no rule can be broken. There are fewer fillings, but they have pencil marks.
    AsMarks,
}

/// The classic puzzle that a filling leaves.
#[derive(Clone, Copy)]
pub struct Term {
    /// Its canonical form, or the puzzle itself if it has pencil marks.
    pub form: Puzzle,
    /// What turns the puzzle into that form.
    pub symmetry: Symmetry,
}

impl Handover {
    /// The ruled cells are to be filled, and so are those with pencil marks.
    pub fn as_givens(network: &Network, puzzle: &Puzzle) -> Handover {
        let marked: CellSet =
            Cell::all().filter(|&cell| puzzle.marks(cell) != DigitSet::ALL).collect();
        Handover::AsGivens(network.ruled() | marked)
    }

    pub fn to_fill(self, network: &Network, marks: &Marks) -> CellSet {
        match self {
            Handover::AsGivens(cells) => cells & marks.open(),
            Handover::AsMarks => network.at_risk(marks),
        }
    }

    pub fn term(self, ruled: CellSet, puzzle: &Puzzle, filling: &Marks) -> Term {
        let cells = if let Handover::AsGivens(cells) = self { cells } else { ruled };
        let digits =
            |cell| if cells.contains(cell) { filling.digits(cell) } else { puzzle.marks(cell) };
        let classic =
            Cell::all().fold(Puzzle::BLANK, |classic, cell| classic.with_marks(cell, digits(cell)));
        if classic.has_marks() {
            return Term { form: classic, symmetry: Symmetry::IDENTITY };
        }
        let Canonical { form, symmetry, .. } = symmetry::canonical(&classic);
        Term { form, symmetry }
    }
}

/// Classic puzzles, each with the number of fillings that it stands for. They are kept in order,
/// so that every machine gives a shard the same ones.
pub type Terms = BTreeMap<Puzzle, u128>;

impl Census {
    /// Gives `visit` the classic puzzle of each filling of a piece.
    pub(super) fn for_each_filling<B>(
        &self,
        handover: Handover,
        puzzle: &Puzzle,
        watcher: Watcher<'_>,
        mut visit: impl FnMut(Term) -> Result<ControlFlow<B>, Cancelled>,
    ) -> Result<ControlFlow<B>, Cancelled> {
        let ruled = self.network.ruled();
        let mut stack = Vec::from_iter(self.network.start(puzzle));
        let mut nodes = 0_u64;
        while let Some(marks) = stack.pop() {
            nodes += 1;
            if nodes.is_multiple_of(1024) {
                watcher.report(0.0, None)?;
            }
            let Some(cell) = marks.tightest(handover.to_fill(&self.network, &marks)) else {
                match visit(handover.term(ruled, puzzle, &marks))? {
                    ControlFlow::Continue(()) => continue,
                    stop => return Ok(stop),
                }
            };
            for digit in marks.digits(cell) {
                let mut child = marks;
                if self.network.assume(&mut child, cell, digit.into(), Effort::Thorough) {
                    stack.push(child);
                }
            }
        }
        Ok(ControlFlow::Continue(()))
    }

    /// The weighted count of some pieces, or at least `limit`. It is reported in fillings, of which
    /// there are about `expected`.
    pub(super) fn sum(
        &self,
        handover: Handover,
        pieces: &[Piece],
        request: &Request,
        expected: f64,
        watcher: Watcher<'_>,
    ) -> Result<u128, Cancelled> {
        let limit = request.limit.unwrap_or(u128::MAX);
        let (mut total, mut terms) = (0, Terms::new());
        let (mut fillings_counted, mut fillings_met) = (0.0, 0.0);
        let mut count_terms = |terms: &mut Terms, fillings_met: f64, all: f64| {
            let stage = count::stage(watcher, fillings_counted..fillings_met, all);
            let left = Request { limit: Some(limit - total), ..request.clone() };
            total += self.add_up(std::mem::take(terms), &left, Watcher(&stage))?;
            fillings_counted = fillings_met;
            Ok(if total >= limit {
                ControlFlow::Break(total)
            } else {
                ControlFlow::Continue(total)
            })
        };
        for piece in pieces {
            let walked = self.for_each_filling(handover, &piece.puzzle, watcher, |term| {
                *terms.entry(term.form).or_default() += u128::from(piece.weight);
                fillings_met += 1.0;
                if terms.len() < MOST_TERMS {
                    return Ok(ControlFlow::Continue(()));
                }
                Ok(count_terms(&mut terms, fillings_met, expected.max(fillings_met))?
                    .map_continue(drop))
            })?;
            if let ControlFlow::Break(total) = walked {
                return Ok(total);
            }
        }
        let (ControlFlow::Break(total) | ControlFlow::Continue(total)) =
            count_terms(&mut terms, fillings_met, fillings_met)?;
        Ok(total)
    }

    /// Counts the terms, or one shard of them, on every thread.
    fn add_up(
        &self,
        terms: Terms,
        request: &Request,
        watcher: Watcher<'_>,
    ) -> Result<u128, Cancelled> {
        let terms = super::total::shuffled(Vec::from_iter(terms));
        let (terms, shard) = match &request.shard {
            Some(shard) if !shard.has_at_most(terms.len() as u64 / TERMS_A_SHARD) => {
                (&terms[..], Some(shard))
            }
            Some(shard) => (super::total::part(&terms, shard), None),
            None => (&terms[..], None),
        };
        let total = Mutex::new(0);
        let total = || total.lock().expect("a panic has already ended the count");
        count::for_each_part(terms, watcher, |(form, weight), watcher| {
            if request.limit.is_none_or(|limit| *total() < limit) {
                let solutions = self.classic_count(form, shard, watcher)?;
                *total() += weight * solutions;
            }
            Ok(())
        })?;
        Ok(*total())
    }

    fn classic_count(
        &self,
        form: &Puzzle,
        shard: Option<&Shard>,
        watcher: Watcher<'_>,
    ) -> Result<u128, Cancelled> {
        if shard.is_some() {
            let request = Request { shard: shard.cloned(), ..Request::default() };
            return Ok(count::count(form, &request, watcher)?.1.solutions);
        }
        if let Some(&known) = self.known().get(form) {
            return Ok(known);
        }
        let solutions = count::total(form, watcher)?;
        let mut known = self.known();
        if known.len() < MOST_TERMS {
            known.insert(*form, solutions);
        }
        Ok(solutions)
    }

    fn known(&self) -> MutexGuard<'_, HashMap<Puzzle, u128>> {
        self.known.lock().expect("a panic has already ended the count")
    }
}
