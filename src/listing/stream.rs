//! Handing a reader the solutions in batches, from this thread at first and then from all.

use std::ops::ControlFlow;

use super::lister::Lister;
use super::piece::{Piece, Start};
use super::plain::Plain;
use super::pruned::Shortcuts;
use super::record::Record;
use super::relay;
use super::rules::SudokuRules;
use super::tables::{Tables, Terms};
use super::task::Task;
use crate::board::{Cell, Grid, Puzzle};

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
    /// Products of band fillings, if the puzzle's tables are small enough.
    Unordered,
}

impl Mode {
    /// The shortcuts that this mode may take while it keeps the order.
    pub(super) fn shortcuts(self) -> Shortcuts {
        match self {
            Mode::Plain | Mode::Chain => Shortcuts::None,
            Mode::Ordered | Mode::Unordered => Shortcuts::Sorted,
        }
    }
}

/// Gives `visit` the solutions from `start` on, a batch at a time and an empty batch when none is
/// ready. Returns the resumes made and the threads that were at its disposal.
pub(crate) fn list<T: Record>(
    puzzle: &Puzzle,
    start: Start,
    mode: Mode,
    visit: &mut dyn FnMut(&[T]) -> ControlFlow<()>,
) -> (u64, usize) {
    let pieces = Piece::whole(puzzle).starting(start);
    if mode == Mode::Plain {
        let mut lister = Lister::new(Plain::new(), pieces);
        list_alone(&mut lister, usize::MAX, visit);
        return (lister.resumes(), 1);
    }

    let threads = rayon::current_num_threads();
    let most_alone = match mode {
        Mode::Unordered => IN_ORDER,
        _ if threads > 1 => ALONE,
        _ => usize::MAX,
    };
    let mut shortcuts = mode.shortcuts();
    let mut lister = Lister::pruned(shortcuts, pieces);
    let last = list_alone(&mut lister, most_alone, visit);
    let mut resumes = lister.resumes();
    let Some(last) = last else { return (resumes, threads) };

    if mode == Mode::Unordered {
        if let Some(tasks) = products_after(puzzle, &Grid::from_ascii(*last.digits())) {
            return (resumes + relay::list(tasks, shortcuts, visit), threads);
        }
        shortcuts = Shortcuts::Unsorted;
    }
    let rest = lister.into_rest();
    if threads == 1 {
        let mut lister = Lister::pruned(shortcuts, rest);
        list_alone(&mut lister, usize::MAX, visit);
        resumes += lister.resumes();
    } else {
        resumes += relay::list(rest.into_iter().map(Task::Search).collect(), shortcuts, visit);
    }
    (resumes, threads)
}

/// Lists on this thread. If it stops because it has listed `most`, gives the last of them.
fn list_alone<T: Record>(
    lister: &mut Lister<impl SudokuRules<Solution = T>>,
    most: usize,
    visit: &mut dyn FnMut(&[T]) -> ControlFlow<()>,
) -> Option<T> {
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

/// The solutions after `last` as tasks, the earliest last: a search for those that share its top
/// band, and products for the others. Nothing if the puzzle does not suit that.
fn products_after(puzzle: &Puzzle, last: &Grid) -> Option<Vec<Task>> {
    let tables = Tables::new(&Piece::whole(puzzle).propagated()?.node).filter(Terms::suit)?;
    let terms = Terms::after(tables, last);
    let top_band = Cell::all().take(27);
    let same_top = top_band.fold(*puzzle, |puzzle, cell| puzzle.with_given(cell, last.digit(cell)));
    let searches = Piece::whole(&same_top).starting(Start::After(*last));
    Some([Task::Copy(terms)].into_iter().chain(searches.into_iter().map(Task::Search)).collect())
}
