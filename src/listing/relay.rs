//! Listing in order on many threads.
//!
//! The solutions still to come are a queue of tasks. The first few are on offer to any thread, and
//! the caller's thread hands on their solutions in the queue's order. Only so many tasks run ahead
//! of the reader, and each stops at a fixed size, so memory is bounded.

use std::collections::VecDeque;
use std::sync::mpsc::Receiver;

use super::offers::Offers;
use super::size_limit::SizeLimit;
use super::stream::Visit;
use super::task::{Delivery, TASK, Task};

/// Tasks differ in size, so each worker needs several ahead of it if it is never to run dry.
const TASKS_A_WORKER: usize = 8;
/// The most tasks on offer or waiting to be read. One reader cannot keep up with more.
const WIDEST_WINDOW: usize = 32;

enum Slot<K: Task> {
    Planned(K),
    /// With the task's [candidates](Task::candidates).
    Offered(Option<u32>, Receiver<Delivery<K>>),
}

/// Gives `visit` the solutions of `tasks`, whose earliest is last. Returns the resumes made.
pub(super) fn list<K: Task>(tasks: Vec<K>, visit: Visit<'_, K::Solution>) -> u64 {
    let threads = rayon::current_num_threads();
    let mut relay = Relay {
        queue: tasks.into_iter().rev().map(Slot::Planned).collect(),
        offers: Offers::new(threads),
        window: threads.min(3),
        widest_window: WIDEST_WINDOW.min(1 + TASKS_A_WORKER * (threads - 1)),
        offered: 0,
        limit: SizeLimit::new(TASK as u64),
    };
    let mut resumes = 0;
    while let Some(delivery) = relay.next_delivery() {
        resumes += delivery.resumes;
        if visit(&delivery.found).is_break() {
            break;
        }
        for task in delivery.rest {
            relay.queue.push_front(Slot::Planned(task));
        }
        relay.offers.recycle(delivery.found);
    }
    resumes
}

struct Relay<K: Task> {
    queue: VecDeque<Slot<K>>,
    offers: Offers<K>,
    /// How many tasks at the head of the queue are to be on offer.
    window: usize,
    widest_window: usize,
    /// How many anywhere in it are.
    offered: usize,
    limit: SizeLimit,
}

impl<K: Task> Relay<K> {
    fn next_delivery(&mut self) -> Option<Delivery<K>> {
        self.fill_window();
        let Slot::Offered(candidates, receiver) = self.queue.pop_front()? else {
            unreachable!("the head is always on offer");
        };
        let delivery = receiver.try_recv().unwrap_or_else(|_| {
            // The window widens only while the reader is kept waiting, so a slow one holds little.
            self.window = self.widest_window.min(self.window + 1);
            self.offers.wait_for(&receiver)
        });
        self.offered -= 1;
        if let Some(candidates) = candidates {
            self.limit
                .learn(candidates, delivery.rest.is_empty().then_some(delivery.found.len() as u64));
        }
        Some(delivery)
    }

    fn fill_window(&mut self) {
        // Tasks that were offered and then pushed back count too, but the head always runs.
        let most_offered = self.window + self.window / 2;
        let mut index = 0;
        while index < self.window && (index == 0 || self.offered < most_offered) {
            match self.queue.remove(index) {
                None => return,
                Some(Slot::Planned(task)) => {
                    let (ready, later) = task.divide(&mut self.limit);
                    for task in later.into_iter().rev() {
                        self.queue.insert(index, Slot::Planned(task));
                    }
                    if let Some(task) = ready {
                        self.offered += 1;
                        let candidates = task.candidates();
                        let receiver = self.offers.add(task, index == 0);
                        self.queue.insert(index, Slot::Offered(candidates, receiver));
                    }
                }
                Some(offered) => {
                    self.queue.insert(index, offered);
                    index += 1;
                }
            }
        }
    }
}
