//! Listing in order on many threads.
//!
//! The solutions still to come are a queue of tasks. The first few are on offer to any thread, and
//! the caller's thread hands on their solutions in the queue's order. Only so many tasks run ahead
//! of the reader, and each stops at a fixed size, so memory is bounded.
//!
//! No thread waits for one that may never come. A worker leaves when nothing is on offer. While
//! the caller waits it takes offers itself, so it needs no free worker, and it never runs another
//! of rayon's jobs, which might want a lock that it holds.

use std::collections::VecDeque;
use std::ops::ControlFlow;
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::sync::{Arc, Mutex, MutexGuard};

use super::lister::Lister;
use super::piece::Piece;
use super::pruned::Shortcuts;
use super::record::Record;
use super::size_limit::SizeLimit;
use super::tables::{Tabling, Terms};
use crate::solver::Node;

/// The solutions to aim for in a task: enough to repay handing it over.
const TASK: usize = 4000;
/// A task that grows past this stops, and the rest of it goes back in the queue.
const LARGEST_TASK: usize = 16_000;
/// So does a search that has kept a solution waiting for this many calls of [`Lister::gather`].
const MOST_CALLS: usize = 8;
/// The most tasks on offer or waiting to be read. One reader cannot keep up with more.
const WIDEST_WINDOW: usize = 48;

/// Some of the solutions still to come.
pub(super) enum Task {
    Search(Piece),
    Copy(Terms),
}

enum Slot<T> {
    Planned(Task),
    /// With the board, if the task is a search.
    Offered(Option<Node>, Receiver<Outcome<T>>),
}

/// What a thread made of a task.
struct Outcome<T> {
    found: Vec<T>,
    /// What it did not get to, the earliest last.
    rest: Vec<Task>,
    resumes: u64,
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
        offers: Arc::new(Offers { shortcuts, state: Mutex::new((VecDeque::new(), threads - 1)) }),
        window: threads.min(3),
        widest_window: (4 * threads - 3).min(WIDEST_WINDOW),
        offered: 0,
        limit: SizeLimit::new(TASK as u64),
        buffers: Vec::new(),
    };
    let mut resumes = 0;
    while let Some(mut outcome) = relay.next_outcome() {
        resumes += outcome.resumes;
        if visit(&outcome.found).is_break() {
            break;
        }
        for task in outcome.rest {
            relay.queue.push_front(Slot::Planned(task));
        }
        outcome.found.clear();
        relay.buffers.push(outcome.found);
    }
    relay.offers.lock().0.clear();
    resumes
}

struct Relay<T> {
    queue: VecDeque<Slot<T>>,
    offers: Arc<Offers<T>>,
    /// How many tasks at the head of the queue are to be on offer, and how many anywhere in it are.
    window: usize,
    offered: usize,
    widest_window: usize,
    limit: SizeLimit,
    /// Empty, and kept for their memory.
    buffers: Vec<Vec<T>>,
}

impl<T: Record> Relay<T> {
    fn next_outcome(&mut self) -> Option<Outcome<T>> {
        self.fill_window();
        let Slot::Offered(node, reply) = self.queue.pop_front()? else {
            unreachable!("the head is always on offer");
        };
        let outcome = reply.try_recv().unwrap_or_else(|_| {
            // The window widens only while the reader is kept waiting, so a slow one holds little.
            self.window = self.widest_window.min(self.window + 1);
            self.offers.wait_for(&reply)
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
        while index < self.queue.len().min(self.window)
            && (index == 0 || self.offered < most_offered)
        {
            let Some(Slot::Planned(_)) = self.queue.get(index) else {
                index += 1;
                continue;
            };
            let Some(Slot::Planned(task)) = self.queue.remove(index) else { unreachable!() };
            for slot in self.plan(task, index == 0).into_iter().rev() {
                self.queue.insert(index, slot);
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
        if self.offers.shortcuts != Shortcuts::None && matches!(piece.tabling, Tabling::Untried) {
            piece.tabling = Tabling::attempt(&piece.node);
        }
        piece.first_branch().unwrap_or_else(|| vec![piece])
    }

    fn offer(&mut self, task: Task, is_urgent: bool) -> Slot<T> {
        let node = if let Task::Search(piece) = &task { Some(piece.node) } else { None };
        let (reply, receiver) = mpsc::sync_channel(1);
        let found = self.buffers.pop().unwrap_or_default();
        self.offers.add(Offer { task, found, reply }, is_urgent);
        self.offered += 1;
        Slot::Offered(node, receiver)
    }
}

struct Offer<T> {
    task: Task,
    found: Vec<T>,
    reply: SyncSender<Outcome<T>>,
}

struct Offers<T> {
    shortcuts: Shortcuts,
    /// The offers that no thread has taken, and how many more workers may be called in.
    state: Mutex<(VecDeque<Offer<T>>, usize)>,
}

impl<T: Record> Offers<T> {
    fn lock(&self) -> MutexGuard<'_, (VecDeque<Offer<T>>, usize)> {
        self.state.lock().expect("no task runs under the lock")
    }

    fn add(self: &Arc<Self>, offer: Offer<T>, is_urgent: bool) {
        let (open, vacancies) = &mut *self.lock();
        open.insert(if is_urgent { 0 } else { open.len() }, offer);
        if *vacancies > 0 {
            *vacancies -= 1;
            let offers = Arc::clone(self);
            rayon::spawn(move || offers.work());
        }
    }

    /// A worker's whole job.
    fn work(&self) {
        loop {
            let mut state = self.lock();
            let Some(offer) = state.0.pop_front() else {
                state.1 += 1;
                return;
            };
            drop(state);
            self.run(offer);
        }
    }

    fn wait_for(&self, reply: &Receiver<Outcome<T>>) -> Outcome<T> {
        loop {
            if let Ok(outcome) = reply.try_recv() {
                return outcome;
            }
            let Some(offer) = self.lock().0.pop_front() else {
                return reply.recv().expect("a thread that takes an offer answers");
            };
            self.run(offer);
        }
    }

    fn run(&self, Offer { task, mut found, reply }: Offer<T>) {
        let outcome = match task {
            Task::Search(piece) => search(piece, self.shortcuts, found),
            Task::Copy(terms) => {
                let rest = terms.copy(&mut found, LARGEST_TASK).map(Task::Copy);
                Outcome { found, rest: Vec::from_iter(rest), resumes: 0 }
            }
        };
        // If the reader has stopped meanwhile, nobody wants the result.
        _ = reply.send(outcome);
    }
}

fn search<T: Record>(piece: Piece, shortcuts: Shortcuts, mut found: Vec<T>) -> Outcome<T> {
    let mut lister = Lister::pruned(shortcuts, vec![piece]);
    let mut calls = 0;
    while !lister.is_finished() && found.len() < LARGEST_TASK && calls < MOST_CALLS {
        lister.gather(&mut found, LARGEST_TASK);
        calls += usize::from(!found.is_empty());
    }
    let resumes = lister.resumes();
    Outcome { found, rest: lister.into_rest().into_iter().map(Task::Search).collect(), resumes }
}
