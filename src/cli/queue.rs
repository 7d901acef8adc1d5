//! Putting the workers' answers back in the order of the input.
//!
//! Each batch has a numbered place. The first unfinished batch writes straight through, and the
//! others leave their answers at their places. A timer prints what the first has set aside, so a
//! finished answer never waits for a slow puzzle behind it.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use super::lock;
use super::printer::Printer;
use super::report::{Report, RunSummary};

/// The longest that a finished answer waits.
const PROMPTLY: Duration = Duration::from_millis(20);
/// How many batches a thread may leave waiting behind a slow one.
const BATCHES_AHEAD: usize = 16;
/// How many bytes may wait in all.
const MOST_HELD: usize = 8 << 20;

pub struct Queue<'a> {
    state: Mutex<Turns<'a>>,
    /// Wakes the workers that ran too far ahead.
    advanced: Condvar,
    /// Wakes the timer at the end.
    closed: Condvar,
    /// The bytes of output at the places.
    held: AtomicUsize,
    most_places: usize,
}

struct Turns<'a> {
    printer: Printer<'a>,
    /// The number of the batch whose turn it is.
    first: usize,
    places: BTreeMap<usize, Arc<Mutex<Waiting>>>,
    is_closed: bool,
}

#[derive(Default)]
struct Waiting {
    report: Report,
    is_finished: bool,
}

/// One batch's place in the queue.
pub struct Place<'a> {
    queue: &'a Queue<'a>,
    number: usize,
    waiting: Arc<Mutex<Waiting>>,
    /// Whether it has waited for its turn already, and need not take the lock again.
    has_waited: bool,
}

impl<'a> Queue<'a> {
    pub fn new(printer: Printer<'a>, threads: usize) -> Queue<'a> {
        Queue {
            state: Mutex::new(Turns {
                printer,
                first: 0,
                places: BTreeMap::new(),
                is_closed: false,
            }),
            advanced: Condvar::new(),
            closed: Condvar::new(),
            held: AtomicUsize::new(0),
            most_places: (BATCHES_AHEAD + 1) * threads,
        }
    }

    /// The place of the batch with this number. Every number from 0 must be taken and finished.
    pub fn place(&'a self, number: usize) -> Place<'a> {
        let waiting = Arc::default();
        lock(&self.state).places.insert(number, Arc::clone(&waiting));
        Place { queue: self, number, waiting, has_waited: false }
    }

    /// Runs `work` with the timer beside it.
    pub fn run(&self, work: impl FnOnce()) -> RunSummary {
        /// Stops the timer, also if the work panics.
        struct Closing<'a, 'b>(&'a Queue<'b>);
        impl Drop for Closing<'_, '_> {
            fn drop(&mut self) {
                lock(&self.0.state).is_closed = true;
                self.0.closed.notify_all();
            }
        }
        std::thread::scope(|scope| {
            // Without a timer, answers still come at the end of their batch.
            let timer = std::thread::Builder::new().stack_size(256 << 10);
            timer.spawn_scoped(scope, || self.keep_time()).ok();
            let _closing = Closing(self);
            work();
        });
        lock(&self.state).printer.finish()
    }

    fn keep_time(&self) {
        let mut state = lock(&self.state);
        while !state.is_closed {
            self.print_ready(&mut state);
            let woken = self.closed.wait_timeout(state, PROMPTLY);
            state = woken.unwrap_or_else(PoisonError::into_inner).0;
        }
    }

    /// Prints the finished batches whose turn has come, and what the next has set aside.
    fn print_ready(&self, state: &mut Turns<'_>) {
        let before = (state.first, self.held.load(Relaxed));
        while let Some(place) = state.places.get(&state.first) {
            let mut waiting = lock(place);
            self.held.fetch_sub(waiting.report.out.len(), Relaxed);
            state.printer.print(&mut waiting.report, &[]);
            if !waiting.is_finished {
                break;
            }
            drop(waiting);
            state.places.remove(&state.first);
            state.first += 1;
        }
        if before != (state.first, self.held.load(Relaxed)) {
            self.advanced.notify_all();
        }
    }
}

impl<'a> Place<'a> {
    /// Leaves `report` where the timer finds it, without waiting for the other workers. Gives the
    /// number of bytes now at this place.
    pub fn set_aside(&self, report: &mut Report, lines: &[u8]) -> usize {
        let waiting = &mut lock(&self.waiting).report;
        self.queue.held.fetch_add(report.out.len() + lines.len(), Relaxed);
        waiting.append(report);
        waiting.out.extend_from_slice(lines);
        waiting.out.len()
    }

    /// Writes `report` and then `lines`, or sets them aside if it is not this batch's turn. Waits
    /// while too much is set aside.
    pub fn write(&self, report: &mut Report, lines: &[u8]) {
        self.wait_for_room(self.hand_over(report, lines), usize::MAX);
    }

    /// Writes the last of the batch, and lets the next one have its turn.
    pub fn finish(&self, report: &mut Report) {
        let mut state = self.hand_over(report, &[]);
        lock(&self.waiting).is_finished = true;
        self.queue.print_ready(&mut state);
        self.wait_for_room(state, self.queue.most_places);
    }

    /// Whether every earlier batch is finished.
    pub fn is_first(&self) -> bool {
        lock(&self.queue.state).first == self.number
    }

    /// Waits until every earlier batch is finished.
    pub fn wait_until_first(&mut self) {
        if !self.has_waited {
            self.wait_for_room(lock(&self.queue.state), 0);
            self.has_waited = true;
        }
    }

    /// Writes `report` and ends the run, with the status that it has come to.
    pub fn quit(&self, report: &mut Report) -> ! {
        self.hand_over(report, &[]).printer.finish().status.exit()
    }

    fn hand_over(&self, report: &mut Report, lines: &[u8]) -> MutexGuard<'a, Turns<'a>> {
        let mut state = lock(&self.queue.state);
        self.queue.print_ready(&mut state);
        if state.first == self.number {
            state.printer.print(report, lines);
        } else {
            self.set_aside(report, lines);
        }
        state
    }

    /// The first batch never waits, so the queue always moves.
    fn wait_for_room(&self, state: MutexGuard<'_, Turns<'_>>, most_places: usize) {
        drop(self.queue.advanced.wait_while(state, |state| {
            let is_full = self.queue.held.load(Relaxed) > MOST_HELD;
            state.first < self.number && (is_full || state.places.len() >= most_places)
        }));
    }
}
