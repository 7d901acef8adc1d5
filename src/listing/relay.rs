//! Listing in order on many threads.
//!
//! The solutions still to come are a queue of tasks. The first few go to the workers, and the
//! caller's thread hands on their solutions in the queue's order. Only so many tasks run ahead of
//! the reader, and each stops at a fixed size, so memory is bounded.

use std::collections::VecDeque;
use std::sync::mpsc::Receiver;

use super::size_limit::SizeLimit;
use super::stream::Visit;
use super::task::{TASK, Task, TaskOutput};
use super::workers::Workers;

/// Tasks differ in size, so each worker needs several ahead of it if it is never to be idle.
const TASKS_A_WORKER: usize = 8;
/// The most tasks that are started and not yet read. One reader cannot keep up with more.
const WIDEST_WINDOW: usize = 32;

enum Slot<K: Task> {
    Planned(K),
    /// With the task's [candidates](Task::candidates).
    Started(Option<u32>, Receiver<TaskOutput<K>>),
}

/// Gives `visit` the solutions of `tasks`, whose earliest is last. Returns the resumes made.
pub(super) fn list<K: Task>(tasks: Vec<K>, visit: Visit<'_, K::Solution>) -> u64 {
    let threads = rayon::current_num_threads();
    let mut relay = Relay {
        queue: tasks.into_iter().rev().map(Slot::Planned).collect(),
        workers: Workers::new(threads),
        window: threads.min(3),
        widest_window: WIDEST_WINDOW.min(1 + TASKS_A_WORKER * (threads - 1)),
        started: 0,
        limit: SizeLimit::new(TASK as u64),
    };
    let mut resumes = 0;
    while let Some(output) = relay.next_output() {
        resumes += output.resumes;
        if visit(&output.found).is_break() {
            break;
        }
        for task in output.rest {
            relay.queue.push_front(Slot::Planned(task));
        }
        relay.workers.recycle(output.found);
    }
    resumes
}

struct Relay<K: Task> {
    queue: VecDeque<Slot<K>>,
    workers: Workers<K>,
    /// How many tasks at the head of the queue are to be started.
    window: usize,
    widest_window: usize,
    /// How many anywhere in it are.
    started: usize,
    limit: SizeLimit,
}

impl<K: Task> Relay<K> {
    fn next_output(&mut self) -> Option<TaskOutput<K>> {
        self.fill_window();
        let Slot::Started(candidates, receiver) = self.queue.pop_front()? else {
            unreachable!("the head is always started");
        };
        let output = receiver.try_recv().unwrap_or_else(|_| {
            // The window widens only while the reader is kept waiting, so a slow one holds little.
            self.window = self.widest_window.min(self.window + 1);
            self.workers.wait_for(&receiver)
        });
        self.started -= 1;
        if let Some(candidates) = candidates {
            let solutions = output.rest.is_empty().then_some(output.found.len() as u64);
            self.limit.learn(candidates, solutions);
        }
        Some(output)
    }

    fn fill_window(&mut self) {
        // Tasks that were started and then pushed back count too, but the head always runs.
        let most_started = self.window + self.window / 2;
        let mut index = 0;
        while index < self.window && (index == 0 || self.started < most_started) {
            match self.queue.remove(index) {
                None => return,
                Some(Slot::Planned(task)) => {
                    let (ready, later) = task.divide(&mut self.limit);
                    for task in later.into_iter().rev() {
                        self.queue.insert(index, Slot::Planned(task));
                    }
                    if let Some(task) = ready {
                        self.started += 1;
                        let candidates = task.candidates();
                        let receiver = self.workers.add(task, index == 0);
                        self.queue.insert(index, Slot::Started(candidates, receiver));
                    }
                }
                Some(started) => {
                    self.queue.insert(index, started);
                    index += 1;
                }
            }
        }
    }
}
