//! Tasks that any thread may take.
//!
//! No thread waits for one that may never come. A worker soon leaves when nothing is on offer. While
//! the caller waits it takes offers itself, so it needs no free worker, and it never runs another
//! of rayon's jobs, which might want a lock that it holds.

use std::collections::VecDeque;
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::sync::{Arc, Mutex, MutexGuard};

use super::task::{Delivery, LARGEST_TASK, Task};

/// A worker looks this many times for an offer before it leaves, since coming back takes longer.
const PATIENCE: u32 = 300;

/// The caller's end. Dropping it withdraws the offers that no thread has taken.
pub(super) struct Offers<K: Task> {
    shared: Arc<Mutex<Shared<K>>>,
    tools: K::Tools,
}

struct Shared<K: Task> {
    open: VecDeque<(K, SyncSender<Delivery<K>>)>,
    /// How many more workers may be called in.
    vacancies: usize,
    /// Empty, and kept for their memory.
    buffers: Vec<Vec<K::Solution>>,
}

impl<K: Task> Offers<K> {
    /// The caller counts as one of the `threads`.
    pub fn new(threads: usize) -> Offers<K> {
        let shared = Shared { open: VecDeque::new(), vacancies: threads - 1, buffers: Vec::new() };
        Offers { shared: Arc::new(Mutex::new(shared)), tools: K::Tools::default() }
    }

    /// Offers a task, ahead of the others if it is urgent. Returns where its delivery will arrive.
    pub fn add(&self, task: K, is_urgent: bool) -> Receiver<Delivery<K>> {
        let (sender, receiver) = mpsc::sync_channel(1);
        let mut shared = lock(&self.shared);
        let place = if is_urgent { 0 } else { shared.open.len() };
        shared.open.insert(place, (task, sender));
        if shared.vacancies > 0 {
            shared.vacancies -= 1;
            drop(shared);
            let shared = Arc::clone(&self.shared);
            rayon::spawn(move || work(&shared));
        }
        receiver
    }

    /// Works on the open offers until this delivery is ready.
    pub fn wait_for(&mut self, delivery: &Receiver<Delivery<K>>) -> Delivery<K> {
        loop {
            if let Ok(delivery) = delivery.try_recv() {
                return delivery;
            }
            if run_first(lock(&self.shared), &mut self.tools).is_err() {
                return delivery.recv().expect("a thread that takes an offer answers");
            }
        }
    }

    /// Takes back the buffer of a delivery that has been read.
    pub fn recycle(&self, mut buffer: Vec<K::Solution>) {
        buffer.clear();
        lock(&self.shared).buffers.push(buffer);
    }
}

impl<K: Task> Drop for Offers<K> {
    fn drop(&mut self) {
        lock(&self.shared).open.clear();
    }
}

fn lock<K: Task>(shared: &Mutex<Shared<K>>) -> MutexGuard<'_, Shared<K>> {
    shared.lock().expect("no task runs under the lock")
}

/// A worker's whole job.
fn work<K: Task>(shared: &Mutex<Shared<K>>) {
    let mut tools = K::Tools::default();
    let mut patience = PATIENCE;
    loop {
        match run_first(lock(shared), &mut tools) {
            Ok(()) => patience = PATIENCE,
            Err(mut shared) if patience == 0 => return shared.vacancies += 1,
            Err(shared) => {
                drop(shared);
                patience -= 1;
                std::thread::yield_now();
            }
        }
    }
}

/// Takes the first offer, and runs it without the lock. If there is none, hands the lock back.
fn run_first<'a, K: Task>(
    mut shared: MutexGuard<'a, Shared<K>>,
    tools: &mut K::Tools,
) -> Result<(), MutexGuard<'a, Shared<K>>> {
    let Some((task, sender)) = shared.open.pop_front() else { return Err(shared) };
    let buffer = shared.buffers.pop();
    drop(shared);
    // Memory costs time only when it is first written, which a buffer that grew would do twice.
    let buffer = buffer.unwrap_or_else(|| Vec::with_capacity(2 * LARGEST_TASK));
    // If the reader has stopped meanwhile, nobody wants the delivery.
    _ = sender.send(task.run(tools, buffer));
    Ok(())
}
