//! The tries so far and the time left, for a request that takes a while.

use std::ops::ControlFlow;
use std::sync::{Once, OnceLock};
use std::time::{Duration, Instant};

use celldance::Progress;
use celldance::render::grouped;
use indicatif::{HumanDuration, ProgressBar, ProgressFinish};

use crate::cli::Console;

/// The line appears after this long, on a terminal only.
const PATIENCE: Duration = Duration::from_secs(1);
/// A run that has found nothing for this long says so once, even to a log.
const WARNING_TIME: Duration = Duration::from_secs(10);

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
        if self.found == 0 && elapsed > WARNING_TIME {
            self.warned.call_once(|| {
                self.console.note(format_args!("celldance: {}", state()));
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
        let (found, wanted, tries) = (grouped(self.found), grouped(self.wanted), grouped(tries));
        if self.found == 0 && elapsed > WARNING_TIME {
            return format!(
                "no puzzle in {tries} tries: such puzzles are rare, or there may be none"
            );
        }
        if self.found == 0 {
            return format!("0 of {wanted} in {tries} tries");
        }
        let each = elapsed.as_secs_f64() / self.found as f64;
        let left = Duration::try_from_secs_f64(each * (self.wanted - self.found) as f64);
        let left = HumanDuration(left.unwrap_or(Duration::MAX));
        format!("{found} of {wanted} in {tries} tries, about {left} left")
    }

    pub fn summary(&self, tries: u64) -> String {
        let seconds = self.start.elapsed().as_secs_f64();
        let rate = grouped((self.found as f64 / seconds).round());
        let (found, tries) = (grouped(self.found), grouped(tries));
        format!("{found} puzzles from {tries} tries in {seconds:.2} s, {rate} a second")
    }
}
