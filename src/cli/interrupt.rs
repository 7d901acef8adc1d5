//! Letting a signal end the process only between two writes, so that no line is cut.

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};

use super::lock;

/// Held by the thread that handles a signal. No write starts meanwhile.
static GATE: Mutex<()> = Mutex::new(());
static IS_WRITING: AtomicBool = AtomicBool::new(false);

/// Runs `write`, which no signal interrupts. One thread writes at a time.
pub fn hold_during<T>(write: impl FnOnce() -> T) -> T {
    static WRITER: Mutex<()> = Mutex::new(());
    let _writer = lock(&WRITER);
    let gate = lock(&GATE);
    IS_WRITING.store(true, SeqCst);
    drop(gate);
    let written = write();
    IS_WRITING.store(false, SeqCst);
    written
}

/// Hands the signals that ask a process to end to a thread of their own. Call it before any other
/// thread starts.
///
/// They are blocked rather than caught, so one that the parent had ignored is still ignored, and
/// the handlers that `watch` sets still run.
#[cfg(unix)]
pub fn listen() {
    use nix::sys::signal::{SigSet, Signal::*, raise};

    // From the keyboard, `kill` and a dropped connection; then from schedulers and time limits.
    let signals = [SIGINT, SIGQUIT, SIGTERM, SIGHUP, SIGUSR1, SIGUSR2, SIGALRM, SIGXCPU];
    let signals = SigSet::from_iter(signals);
    let relay = move || {
        while let Ok(signal) = signals.wait() {
            let _gate = finish_writing();
            signals.thread_unblock().and_then(|()| raise(signal)).ok();
            signals.thread_block().ok();
        }
    };
    signals.thread_block().ok();
    if std::thread::Builder::new().stack_size(64 << 10).spawn(relay).is_err() {
        signals.thread_unblock().ok();
    }
}

#[cfg(not(unix))]
pub fn listen() {}

/// Shuts the gate and waits for the write under way, but not for ever on a reader that has stopped.
#[cfg(unix)]
fn finish_writing() -> std::sync::MutexGuard<'static, ()> {
    use std::time::{Duration, Instant};

    const PATIENCE: Duration = Duration::from_secs(5);
    let gate = lock(&GATE);
    // A larger pipe takes the rest of the write even if nobody is reading.
    #[cfg(target_os = "linux")]
    nix::fcntl::fcntl(std::io::stdout(), nix::fcntl::F_SETPIPE_SZ(1 << 20)).ok();
    let start = Instant::now();
    while IS_WRITING.load(SeqCst) && start.elapsed() < PATIENCE {
        std::thread::sleep(Duration::from_millis(1));
    }
    gate
}
