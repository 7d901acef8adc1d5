//! Running the engine on every core, without the GIL, until it ends or Ctrl-C comes.
//!
//! Rayon's global pool is never used: a forked process would inherit it without its threads. Each
//! call borrows a whole pool instead, so a short call never waits behind a long one either.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;
use std::{mem, process};

use celldance::{Cancelled, Progress};
use pyo3::exceptions::{PyOSError, PyRuntimeError};
use pyo3::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

/// How often a waiting caller lets Python's signal handlers run.
const POLL: Duration = Duration::from_millis(50);
const MOST_IDLE_POOLS: usize = 4;

/// Whether the caller has been interrupted.
#[derive(Default)]
pub struct Stop(AtomicBool);

impl Stop {
    pub fn check(&self) -> Result<(), Cancelled> {
        if self.0.load(Relaxed) { Err(Cancelled) } else { Ok(()) }
    }

    /// The progress callback to hand to a library call.
    pub fn callback(&self) -> impl Fn(Progress) -> ControlFlow<()> + Sync + Copy {
        |_| self.check().map_or(ControlFlow::Break(()), ControlFlow::Continue)
    }
}

/// Runs `work` on a pool. If a signal handler raises, `work` is told to stop and that is the error.
pub fn run<T: Send>(
    py: Python<'_>,
    work: impl FnOnce(&Stop) -> Result<T, Cancelled> + Send,
) -> PyResult<T> {
    let pool = Pools::lock(py).borrow()?;
    let stop = &Stop::default();
    let outcome = py.detach(|| {
        pool.threads.in_place_scope(|scope| {
            let (sender, receiver) = mpsc::channel();
            scope.spawn(move |_| drop(sender.send(work(stop))));
            loop {
                match receiver.recv_timeout(POLL) {
                    Ok(Ok(result)) => return Ok(result),
                    Err(RecvTimeoutError::Timeout) => {
                        Python::attach(|py| py.check_signals())
                            .inspect_err(|_| stop.0.store(true, Relaxed))?;
                    }
                    _ => return Err(PyRuntimeError::new_err("the engine gave no result")),
                }
            }
        })
    });
    Pools::lock(py).give_back(pool);
    outcome
}

/// Sets the number of threads for later calls. With 0, rayon chooses.
#[pyfunction]
pub fn set_threads(py: Python<'_>, threads: usize) {
    let mut pools = Pools::lock(py);
    pools.size = threads;
    pools.idle.clear();
}

struct Pool {
    threads: ThreadPool,
    /// The size that was asked for.
    size: usize,
}

/// The pools that no call is using.
struct Pools {
    idle: Vec<Pool>,
    size: usize,
    /// The process that has their threads.
    process: u32,
}

impl Pools {
    /// The lock is held only with the GIL, so no thread holds it when Python forks.
    fn lock(_: Python<'_>) -> MutexGuard<'static, Pools> {
        static POOLS: Mutex<Pools> = Mutex::new(Pools { idle: Vec::new(), size: 0, process: 0 });
        let mut pools = POOLS.lock().unwrap_or_else(PoisonError::into_inner);
        if pools.process != process::id() {
            // Dropping them would signal threads that this process does not have.
            mem::forget(mem::take(&mut pools.idle));
            pools.process = process::id();
        }
        pools
    }

    fn borrow(&mut self) -> PyResult<Pool> {
        if let Some(pool) = self.idle.pop() {
            return Ok(pool);
        }
        match ThreadPoolBuilder::new().num_threads(self.size).build() {
            Ok(threads) => Ok(Pool { threads, size: self.size }),
            Err(error) => Err(PyOSError::new_err(format!("cannot start threads: {error}"))),
        }
    }

    fn give_back(&mut self, pool: Pool) {
        if pool.size == self.size && self.idle.len() < MOST_IDLE_POOLS {
            self.idle.push(pool);
        }
    }
}
