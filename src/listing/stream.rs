//! Handing a reader the solutions in batches, from this thread at first and then from all.

use std::ops::ControlFlow;

use super::board::Board;
use super::form::SolutionForm;
use super::lister::Lister;
use super::piece::{Start, starting};
use super::plain::Plain;
use super::relay;
use super::rules::{PrunedRules, SudokuRules};
use super::shortcuts::{Shortcuts, WithShortcuts};
use super::task::PieceTask;

/// Solutions handed over at a time: about what a pipe holds.
const BATCH: usize = 800;
/// The caller's thread lists this many alone. Most puzzles have no more, and never wake a worker.
const ALONE: usize = 4000;
/// A list in any order begins in order too, since the first solutions need no tables.
const IN_ORDER: usize = 1000;

/// How to list.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(crate) enum Mode {
    /// Every open cell is a generator, and nothing is deduced. One thread.
    Plain,
    /// Every choice is a generator's, and dead digits are pruned.
    Chain,
    /// The generators choose until a shortcut can finish the board.
    Ordered,
    /// The same, or any quicker way that does not keep the order.
    Unordered,
}

/// The reader of a list. It gets a batch at a time, and an empty batch when none is ready.
pub(crate) type Visit<'a, T> = &'a mut dyn FnMut(&[T]) -> ControlFlow<()>;

/// Gives `visit` the solutions from `start` on. Returns the resumes made, and how many threads
/// it could use.
pub(crate) fn list<B: Board, T: SolutionForm>(
    board: B,
    start: Start,
    mode: Mode,
    visit: Visit<'_, T>,
) -> (u64, usize) {
    let (pieces, threads) = (starting(board.clone(), start), rayon::current_num_threads());
    let resumes = match mode {
        Mode::Plain => {
            let mut lister = Lister::<Plain<B, T>>::new(pieces);
            list_alone(&mut lister, usize::MAX, visit);
            return (lister.driver.resumes, 1);
        }
        Mode::Chain => list_pieces::<B::ChainOnly<T>>(pieces, true, visit),
        Mode::Ordered => list_pieces::<WithShortcuts<B, T>>(pieces, true, visit),
        Mode::Unordered => {
            let mut lister = Lister::<WithShortcuts<B, T>>::new(pieces);
            let last = list_alone(&mut lister, IN_ORDER, visit).and_then(T::to_grid);
            let resumes = lister.driver.resumes;
            let Some(last) = last else { return (resumes, threads) };
            match B::Shortcuts::list_in_any_order(&board, &last, visit) {
                Some(more) => resumes + more,
                None => {
                    resumes + list_pieces::<WithShortcuts<B, T>>(lister.take_rest(), false, visit)
                }
            }
        }
    };
    (resumes, threads)
}

/// Lists `pieces`, whose earliest is last, on all threads. Returns the resumes made.
pub(super) fn list_pieces<R: PrunedRules>(
    pieces: Vec<R::Board>,
    in_order: bool,
    visit: Visit<'_, R::Solution>,
) -> u64 {
    let mut lister = Lister::<R>::new(pieces);
    if !in_order {
        lister.driver.rules.borrow_mut().allow_any_order();
    }
    let most_alone = if rayon::current_num_threads() > 1 { ALONE } else { usize::MAX };
    if list_alone(&mut lister, most_alone, visit).is_none() {
        return lister.driver.resumes;
    }
    took!(Relay);
    let tasks = PieceTask::<R>::of_pieces(lister.take_rest(), in_order);
    lister.driver.resumes + relay::list(tasks, visit)
}

/// Lists on this thread. If it stops because it has listed `most`, gives the last of them.
fn list_alone<R: SudokuRules>(
    lister: &mut Lister<R>,
    most: usize,
    visit: Visit<'_, R::Solution>,
) -> Option<R::Solution> {
    let (mut found, mut listed) = (Vec::new(), 0);
    while !lister.is_finished() {
        if listed >= most {
            return found.pop();
        }
        found.clear();
        // Batches start at one, so that a reader who wants few pays for few.
        lister.gather(&mut found, listed.clamp(1, BATCH));
        listed = (listed + found.len()).min(usize::MAX / 2);
        visit(&found).continue_value()?;
    }
    None
}
