//! Listing in order on many threads.
//!
//! The solutions still to come are a queue of tasks. The first few are on offer to any thread, and
//! the caller's thread hands on their solutions in the queue's order. Only so many tasks run ahead
//! of the reader, and each stops at a fixed size, so memory is bounded.

use std::collections::VecDeque;
use std::ops::ControlFlow;
use std::sync::mpsc::Receiver;

use super::offers::Offers;
use super::piece::Piece;
use super::pruned::Shortcuts;
use super::record::Record;
use super::size_limit::SizeLimit;
use super::tables::Tabling;
use super::task::{Outcome, Task};
use crate::solver::Node;

/// The solutions to aim for in a task: enough to repay handing it over.
const TASK: usize = 2000;
/// Tasks differ in size, so each worker needs several ahead of it if it is never to run dry.
const TASKS_A_WORKER: usize = 8;
/// The most tasks on offer or waiting to be read. One reader cannot keep up with more.
const WIDEST_WINDOW: usize = 32;

enum Slot<T> {
    Planned(Task),
    /// With the board, if the task is a search.
    Offered(Option<Node>, Receiver<Outcome<T>>),
}

/// Gives `visit` the solutions of `tasks`, whose earliest is last. Returns the resumes made.
pub(super) fn list<T: Record>(
    tasks: Vec<Task>,
    shortcuts: Shortcuts,
    visit: &mut dyn FnMut(&[T]) -> ControlFlow<()>,
) -> u64 {
    let threads = rayon::current_num_threads();
    let mut relay = Relay {
        queue: tasks.into_iter().rev().map(Slot::Planned).collect(),
        offers: Offers::new(threads, shortcuts),
        uses_tables: shortcuts != Shortcuts::None,
        window: threads.min(3),
        widest_window: WIDEST_WINDOW.min(1 + TASKS_A_WORKER * (threads - 1)),
        offered: 0,
        limit: SizeLimit::new(TASK as u64),
    };
    let mut resumes = 0;
    while let Some(outcome) = relay.next_outcome() {
        resumes += outcome.resumes;
        if visit(&outcome.found).is_break() {
            break;
        }
        for task in outcome.rest {
            relay.queue.push_front(Slot::Planned(task));
        }
        relay.offers.recycle(outcome.found);
    }
    resumes
}

struct Relay<T: Record> {
    queue: VecDeque<Slot<T>>,
    offers: Offers<T>,
    uses_tables: bool,
    /// How many tasks at the head of the queue are to be on offer.
    window: usize,
    widest_window: usize,
    /// How many anywhere in it are.
    offered: usize,
    limit: SizeLimit,
}

impl<T: Record> Relay<T> {
    fn next_outcome(&mut self) -> Option<Outcome<T>> {
        self.fill_window();
        let Slot::Offered(node, receiver) = self.queue.pop_front()? else {
            unreachable!("the head is always on offer");
        };
        let outcome = receiver.try_recv().unwrap_or_else(|_| {
            // The window widens only while the reader is kept waiting, so a slow one holds little.
            self.window = self.widest_window.min(self.window + 1);
            self.offers.wait_for(&receiver)
        });
        self.offered -= 1;
        if let Some(node) = node {
            self.limit.learn(&node, outcome.rest.is_empty().then_some(outcome.found.len() as u64));
        }
        Some(outcome)
    }

    fn fill_window(&mut self) {
        // Tasks that were offered and then pushed back count too, but the head always runs.
        let most_offered = self.window + self.window / 2;
        let mut index = 0;
        while index < self.window && (index == 0 || self.offered < most_offered) {
            match self.queue.remove(index) {
                None => return,
                Some(Slot::Planned(task)) => {
                    for slot in self.plan(task, index == 0).into_iter().rev() {
                        self.queue.insert(index, slot);
                    }
                }
                Some(offered) => {
                    self.queue.insert(index, offered);
                    index += 1;
                }
            }
        }
    }

    /// The slots that take the place of `task`: its offer if it looks small, or else its parts.
    fn plan(&mut self, task: Task, is_urgent: bool) -> Vec<Slot<T>> {
        match task {
            Task::Copy(mut terms) => {
                let rest = terms.split_off(TASK).map(|rest| Slot::Planned(Task::Copy(rest)));
                [self.offer(Task::Copy(terms), is_urgent)].into_iter().chain(rest).collect()
            }
            Task::Search(piece) if self.limit.admits(&piece.node) => {
                vec![self.offer(Task::Search(piece), is_urgent)]
            }
            Task::Search(piece) => {
                let node = piece.node;
                let parts = self.split(piece);
                // A dead piece is a sign that the pieces are too small.
                if parts.is_empty() {
                    self.limit.learn(&node, Some(0));
                }
                parts.into_iter().map(|part| Slot::Planned(Task::Search(part))).collect()
            }
        }
    }

    /// The first branch of a piece. Its parts share its tables, so those are built here.
    fn split(&self, piece: Piece) -> Vec<Piece> {
        let Some(mut piece) = piece.propagated() else { return Vec::new() };
        if self.uses_tables && matches!(piece.tabling, Tabling::Untried) {
            piece.tabling = Tabling::attempt(&piece.node);
        }
        piece.first_branch().unwrap_or_else(|| vec![piece])
    }

    fn offer(&mut self, task: Task, is_urgent: bool) -> Slot<T> {
        let node = if let Task::Search(piece) = &task { Some(piece.node) } else { None };
        self.offered += 1;
        Slot::Offered(node, self.offers.add(task, is_urgent))
    }
}
