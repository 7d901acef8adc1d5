//! A part of a list that one thread can do by itself, in bounded memory.

use super::lister::Lister;
use super::piece::Piece;
use super::pruned::{Pruned, Shortcuts};
use super::record::Record;
use super::tables::Terms;

/// A task that finds more than this stops, and hands back the rest of itself.
const LARGEST_TASK: usize = 8000;
/// So does a search that has kept a solution waiting for this many calls of [`Lister::gather`].
const MOST_CALLS: usize = 8;

/// Some of the solutions still to come.
pub(super) enum Task {
    Search(Piece),
    Copy(Terms),
}

/// What a thread made of a task.
pub(super) struct Outcome<T> {
    pub found: Vec<T>,
    /// What it did not get to, the earliest last.
    pub rest: Vec<Task>,
    pub resumes: u64,
}

/// Runs one thread's tasks. A chain that has finished a piece is kept for the next.
pub(super) struct Runner<T: Record> {
    shortcuts: Shortcuts,
    idle: Option<Lister<Pruned<T>>>,
}

impl<T: Record> Runner<T> {
    pub fn new(shortcuts: Shortcuts) -> Runner<T> {
        Runner { shortcuts, idle: None }
    }

    /// The solutions go in `buffer`, which is empty, or in a new one.
    pub fn run(&mut self, task: Task, buffer: Option<Vec<T>>) -> Outcome<T> {
        // Memory costs time only when it is first written, which a buffer that grew would do twice.
        let mut found = buffer.unwrap_or_else(|| Vec::with_capacity(2 * LARGEST_TASK));
        match task {
            Task::Search(piece) => self.search(piece, found),
            Task::Copy(terms) => {
                let rest = terms.copy(&mut found, LARGEST_TASK).map(Task::Copy);
                Outcome { found, rest: Vec::from_iter(rest), resumes: 0 }
            }
        }
    }

    fn search(&mut self, piece: Piece, mut found: Vec<T>) -> Outcome<T> {
        let mut lister = self.idle.take().unwrap_or_else(|| Lister::pruned(self.shortcuts, vec![]));
        let earlier_resumes = lister.resumes();
        lister.push(piece);
        let mut calls = 0;
        while !lister.is_finished() && found.len() < LARGEST_TASK && calls < MOST_CALLS {
            lister.gather(&mut found, LARGEST_TASK);
            calls += usize::from(!found.is_empty());
        }
        let resumes = lister.resumes() - earlier_resumes;
        if lister.is_finished() {
            self.idle = Some(lister);
            return Outcome { found, rest: Vec::new(), resumes };
        }
        Outcome { found, rest: lister.into_rest().into_iter().map(Task::Search).collect(), resumes }
    }
}
