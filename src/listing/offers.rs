//! Tasks that any thread may take.
//!
//! No thread waits for one that may never come. A worker leaves when nothing is on offer. While
//! the caller waits it takes offers itself, so it needs no free worker, and it never runs another
//! of rayon's jobs, which might want a lock that it holds.

use std::collections::VecDeque;
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::sync::{Arc, Mutex, MutexGuard};

use super::pruned::Shortcuts;
use super::record::Record;
use super::task::{Outcome, Runner, Task};

/// The caller's end. Dropping it withdraws the offers that no thread has taken.
pub(super) struct Offers<T: Record> {
    shared: Arc<Mutex<Shared<T>>>,
    shortcuts: Shortcuts,
    runner: Runner<T>,
}

struct Shared<T> {
    open: VecDeque<(Task, SyncSender<Outcome<T>>)>,
    /// How many more workers may be called in.
    vacancies: usize,
    /// Empty, and kept for their memory.
    buffers: Vec<Vec<T>>,
}

impl<T: Record> Offers<T> {
    /// The caller counts as one of the `threads`.
    pub fn new(threads: usize, shortcuts: Shortcuts) -> Offers<T> {
        let shared = Shared { open: VecDeque::new(), vacancies: threads - 1, buffers: Vec::new() };
        Offers { shared: Arc::new(Mutex::new(shared)), shortcuts, runner: Runner::new(shortcuts) }
    }

    /// Offers a task, ahead of the others if it is urgent. Returns where its outcome will arrive.
    pub fn add(&self, task: Task, is_urgent: bool) -> Receiver<Outcome<T>> {
        let (sender, receiver) = mpsc::sync_channel(1);
        let mut shared = lock(&self.shared);
        let place = if is_urgent { 0 } else { shared.open.len() };
        shared.open.insert(place, (task, sender));
        if shared.vacancies > 0 {
            shared.vacancies -= 1;
            drop(shared);
            let (shared, shortcuts) = (Arc::clone(&self.shared), self.shortcuts);
            rayon::spawn(move || work(&shared, shortcuts));
        }
        receiver
    }

    /// Works on the open offers until this outcome is ready.
    pub fn wait_for(&mut self, outcome: &Receiver<Outcome<T>>) -> Outcome<T> {
        loop {
            if let Ok(outcome) = outcome.try_recv() {
                return outcome;
            }
            if run_first(lock(&self.shared), &mut self.runner).is_err() {
                return outcome.recv().expect("a thread that takes an offer answers");
            }
        }
    }

    /// Takes back the buffer of an outcome that has been read.
    pub fn recycle(&self, mut buffer: Vec<T>) {
        buffer.clear();
        lock(&self.shared).buffers.push(buffer);
    }
}

impl<T: Record> Drop for Offers<T> {
    fn drop(&mut self) {
        lock(&self.shared).open.clear();
    }
}

fn lock<T>(shared: &Mutex<Shared<T>>) -> MutexGuard<'_, Shared<T>> {
    shared.lock().expect("no task runs under the lock")
}

/// A worker's whole job.
fn work<T: Record>(shared: &Mutex<Shared<T>>, shortcuts: Shortcuts) {
    let mut runner = Runner::new(shortcuts);
    loop {
        if let Err(mut shared) = run_first(lock(shared), &mut runner) {
            shared.vacancies += 1;
            return;
        }
    }
}

/// Takes the first offer, and runs it without the lock. If there is none, hands the lock back.
fn run_first<'a, T: Record>(
    mut shared: MutexGuard<'a, Shared<T>>,
    runner: &mut Runner<T>,
) -> Result<(), MutexGuard<'a, Shared<T>>> {
    let Some((task, sender)) = shared.open.pop_front() else { return Err(shared) };
    let buffer = shared.buffers.pop();
    drop(shared);
    // If the reader has stopped meanwhile, nobody wants the outcome.
    _ = sender.send(runner.run(task, buffer));
    Ok(())
}
