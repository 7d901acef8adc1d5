//! A queue of tasks, and the threads that take them.
//!
//! No thread waits for one that may never come. A worker soon leaves when the queue is empty. While
//! the caller waits it takes tasks itself, so it needs no free worker, and it never runs another of
//! rayon's jobs, which might want a lock that it holds.

use std::collections::VecDeque;
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::sync::{Arc, Mutex, MutexGuard};

use super::task::{LARGEST_TASK, Task, TaskOutput};

/// A worker looks this many times for a task before it leaves, since coming back takes longer.
const LOOKS_FOR_A_TASK: u32 = 300;

/// The caller's end. Dropping it withdraws the tasks that no thread has taken.
pub(super) struct Workers<K: Task> {
    queue: Arc<Mutex<TaskQueue<K>>>,
    scratch: K::Scratch,
}

struct TaskQueue<K: Task> {
    waiting: VecDeque<(K, SyncSender<TaskOutput<K>>)>,
    /// How many more workers may be started.
    unused_threads: usize,
    /// Empty, and kept for their memory.
    buffers: Vec<Vec<K::Solution>>,
}

impl<K: Task> Workers<K> {
    /// The caller counts as one of the `threads`.
    pub fn new(threads: usize) -> Workers<K> {
        let queue = TaskQueue {
            waiting: VecDeque::new(),
            unused_threads: threads - 1,
            buffers: Vec::new(),
        };
        Workers { queue: Arc::new(Mutex::new(queue)), scratch: K::Scratch::default() }
    }

    /// Queues a task, ahead of the others if it is urgent. Returns where its output will arrive.
    pub fn add(&self, task: K, is_urgent: bool) -> Receiver<TaskOutput<K>> {
        let (sender, receiver) = mpsc::sync_channel(1);
        let mut queue = lock(&self.queue);
        let place = if is_urgent { 0 } else { queue.waiting.len() };
        queue.waiting.insert(place, (task, sender));
        if queue.unused_threads > 0 {
            queue.unused_threads -= 1;
            drop(queue);
            let queue = Arc::clone(&self.queue);
            rayon::spawn(move || work(&queue));
        }
        receiver
    }

    /// Runs waiting tasks until this output is ready.
    pub fn wait_for(&mut self, output: &Receiver<TaskOutput<K>>) -> TaskOutput<K> {
        loop {
            if let Ok(output) = output.try_recv() {
                return output;
            }
            if run_first(lock(&self.queue), &mut self.scratch).is_err() {
                return output.recv().expect("a thread that takes a task answers");
            }
        }
    }

    /// Takes back the buffer of an output that has been read.
    pub fn recycle(&self, mut buffer: Vec<K::Solution>) {
        buffer.clear();
        lock(&self.queue).buffers.push(buffer);
    }
}

impl<K: Task> Drop for Workers<K> {
    fn drop(&mut self) {
        lock(&self.queue).waiting.clear();
    }
}

fn lock<K: Task>(queue: &Mutex<TaskQueue<K>>) -> MutexGuard<'_, TaskQueue<K>> {
    queue.lock().expect("no task runs under the lock")
}

/// A worker's whole job.
fn work<K: Task>(queue: &Mutex<TaskQueue<K>>) {
    let mut scratch = K::Scratch::default();
    let mut looks_left = LOOKS_FOR_A_TASK;
    loop {
        match run_first(lock(queue), &mut scratch) {
            Ok(()) => looks_left = LOOKS_FOR_A_TASK,
            Err(mut queue) if looks_left == 0 => return queue.unused_threads += 1,
            Err(queue) => {
                drop(queue);
                looks_left -= 1;
                std::thread::yield_now();
            }
        }
    }
}

/// Takes the first task, and runs it without the lock. If there is none, hands the lock back.
fn run_first<'a, K: Task>(
    mut queue: MutexGuard<'a, TaskQueue<K>>,
    scratch: &mut K::Scratch,
) -> Result<(), MutexGuard<'a, TaskQueue<K>>> {
    let Some((task, sender)) = queue.waiting.pop_front() else { return Err(queue) };
    let buffer = queue.buffers.pop();
    drop(queue);
    // Memory costs time only when it is first written, which a buffer that grew would do twice.
    let buffer = buffer.unwrap_or_else(|| Vec::with_capacity(2 * LARGEST_TASK));
    // If the reader has stopped meanwhile, nobody wants the output.
    _ = sender.send(task.run(scratch, buffer));
    Ok(())
}
