//! A part of a list that one thread can do by itself, in bounded memory.

use super::board::Board;
use super::form::SolutionForm;
use super::lister::Lister;
use super::piece::first_branch;
use super::rules::PrunedRules;
use super::size_limit::SizeLimit;

/// The solutions to aim for in a task: enough to repay handing it over.
pub(super) const TASK: usize = 3000;
/// A task that finds more than this stops, and hands back the rest of itself.
pub(super) const LARGEST_TASK: usize = 8000;
/// A search also stops once it has kept a solution waiting for this many [`Lister::gather`]s.
const MOST_CALLS: usize = 8;

/// Some of the solutions still to come.
pub(super) trait Task: Send + Sized + 'static {
    type Solution: SolutionForm;
    /// What a thread keeps from one task to the next.
    type Scratch: Default;

    /// A task of about [`TASK`] solutions to run now, if there is one, and the tasks that follow.
    fn divide(self, limit: &mut SizeLimit) -> (Option<Self>, Vec<Self>);

    /// The candidates of its board, if a [`SizeLimit`] is to learn from its size.
    fn candidates(&self) -> Option<u32>;

    /// Adds its solutions to `found`, which is empty.
    fn run(self, scratch: &mut Self::Scratch, found: Vec<Self::Solution>) -> TaskOutput<Self>;
}

/// What a thread made of a task.
pub(super) struct TaskOutput<K: Task> {
    pub found: Vec<K::Solution>,
    /// What it did not get to, the earliest last.
    pub rest: Vec<K>,
    pub resumes: u64,
}

/// A piece to search with the rules `R`.
pub(super) struct PieceTask<R: PrunedRules> {
    piece: R::Board,
    in_order: bool,
}

impl<R: PrunedRules> PieceTask<R> {
    pub fn of_pieces(pieces: Vec<R::Board>, in_order: bool) -> Vec<Self> {
        pieces.into_iter().map(|piece| PieceTask { piece, in_order }).collect()
    }
}

impl<R: PrunedRules> Task for PieceTask<R> {
    type Solution = R::Solution;
    /// A chain, with the memory that its shortcuts have come to need.
    type Scratch = Option<Lister<R>>;

    fn divide(self, limit: &mut SizeLimit) -> (Option<Self>, Vec<Self>) {
        let candidates = self.piece.candidates();
        if limit.admits(candidates) {
            return (Some(self), Vec::new());
        }
        let parts = self.piece.propagated().map_or(Vec::new(), |mut piece| {
            R::prepare(&mut piece);
            first_branch(&piece).unwrap_or_else(|| vec![piece])
        });
        // A dead piece is a sign that the pieces are too small.
        if parts.is_empty() {
            limit.learn(candidates, Some(0));
        }
        (None, Self::of_pieces(parts, self.in_order))
    }

    fn candidates(&self) -> Option<u32> {
        Some(self.piece.candidates())
    }

    fn run(self, chain: &mut Option<Lister<R>>, mut found: Vec<R::Solution>) -> TaskOutput<Self> {
        let lister = chain.get_or_insert_with(|| Lister::new(Vec::new()));
        if !self.in_order {
            lister.driver.rules.borrow_mut().allow_any_order();
        }
        lister.pieces.push(self.piece);
        let (earlier_resumes, mut calls) = (lister.driver.resumes, 0);
        while !lister.is_finished() && found.len() < LARGEST_TASK && calls < MOST_CALLS {
            lister.gather(&mut found, LARGEST_TASK);
            calls += usize::from(!found.is_empty());
        }
        let resumes = lister.driver.resumes - earlier_resumes;
        TaskOutput { found, rest: Self::of_pieces(lister.take_rest(), self.in_order), resumes }
    }
}
