//! The tries so far and the time left, for a request that takes a while.

use std::ops::ControlFlow;
use std::sync::{Once, OnceLock};
use std::time::{Duration, Instant};

use celldance::Progress;
use celldance::render::grouped;
use indicatif::{HumanDuration, ProgressBar, ProgressFinish};

use crate::cli::console::Console;

/// The line appears after this long, on a terminal only.
const PATIENCE: Duration = Duration::from_secs(1);
/// A run that has found nothing for this long says so once, even to a log.
const BARE_TIME: Duration = Duration::from_secs(10);

pub struct Tries<'a> {
    console: &'a Console,
    wanted: u64,
    pub found: u64,
    start: Instant,
    line: OnceLock<ProgressBar>,
    warned: Once,
}

impl<'a> Tries<'a> {
    pub fn new(console: &'a Console, wanted: u64) -> Tries<'a> {
        let (line, warned) = (OnceLock::new(), Once::new());
        Tries { console, wanted, found: 0, start: Instant::now(), line, warned }
    }

    /// The callback to hand to the library.
    pub fn show(&self, progress: Progress) -> ControlFlow<()> {
        let elapsed = self.start.elapsed();
        let state = || self.state(progress.done, elapsed);
        if self.found == 0 && progress.done > 0.0 && elapsed > BARE_TIME {
            self.warned.call_once(|| {
                self.console.note(format_args!("celldance: such puzzles are rare: {}", state()));
            });
        }
        if let Some(bars) = self.console.bars.as_ref().filter(|_| elapsed > PATIENCE) {
            let spinner = || ProgressBar::new_spinner().with_finish(ProgressFinish::AndClear);
            let line = self.line.get_or_init(|| bars.add(spinner()));
            line.set_message(state());
            line.tick();
        }
        ControlFlow::Continue(())
    }

    fn state(&self, tries: f64, elapsed: Duration) -> String {
        // Before the first puzzle, the time so far is only a lower bound on the time for each.
        let each = elapsed.as_secs_f64() / self.found.max(1) as f64;
        let left = Duration::try_from_secs_f64(each * (self.wanted - self.found) as f64);
        let left = HumanDuration(left.unwrap_or(Duration::MAX));
        let bound = if self.found == 0 { "probably over" } else { "about" };
        let (found, wanted, tries) = (grouped(self.found), grouped(self.wanted), grouped(tries));
        format!("{found} of {wanted} in {tries} tries, {bound} {left} left")
    }

    pub fn summary(&self, tries: u64) -> String {
        let seconds = self.start.elapsed().as_secs_f64();
        let rate = grouped((self.found as f64 / seconds).round());
        let (found, tries) = (grouped(self.found), grouped(tries));
        format!("{found} puzzles from {tries} tries in {seconds:.2} s, {rate} a second")
    }
}
