//! Progress bars for work that lasts over a second, and a warning for work that will take hours.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Once, OnceLock};
use std::time::{Duration, Instant};

use celldance::render::grouped;
use celldance::{Cancelled, Progress};
use indicatif::{HumanDuration, ProgressBar, ProgressFinish, ProgressStyle};

use super::{Console, Job};

const PATIENCE_MS: u64 = 1000;
const REDRAW_MS: u64 = 100;
const BAR_STEPS: u64 = 1000;
/// A job's pace is known well enough after this long.
const TRIAL: Duration = Duration::from_secs(2);
/// A tenth of a short job is done after this long.
const HEAD_START: Duration = Duration::from_millis(500);
const LONG_JOB: Duration = Duration::from_secs(30 * 60);

/// What a long call of the library reports to.
pub type Callback<'a> = dyn Fn(Progress) -> ControlFlow<()> + Sync + 'a;

/// One piece of work's bar. It appears after a second, on a terminal only, and goes when dropped.
pub struct Meter<'a> {
    console: &'a Console,
    /// What is being done: "counting".
    activity: &'static str,
    start: Instant,
    bar: OnceLock<ProgressBar>,
    /// The time since `start`, in milliseconds, before which the bar is left as it is.
    due: AtomicU64,
    /// The puzzle to name if the work proves long, and the advice to give.
    warning: Option<(Job<'a>, &'static str)>,
    judged: Once,
}

impl<'a> Meter<'a> {
    pub fn new(console: &'a Console, activity: &'static str) -> Meter<'a> {
        Meter {
            console,
            activity,
            start: Instant::now(),
            bar: OnceLock::new(),
            due: PATIENCE_MS.into(),
            warning: None,
            judged: Once::new(),
        }
    }

    /// Says so near the start if `job` will take very long. Unlike the bar, this reaches a log too.
    pub fn warning(self, job: Job<'a>, advice: &'static str) -> Meter<'a> {
        Meter { warning: Some((job, advice)), ..self }
    }

    /// Makes a long call of the library, and shows its progress.
    pub fn run<T>(&self, call: impl FnOnce(&Callback<'_>) -> Result<T, Cancelled>) -> T {
        call(&|progress| self.report(progress)).expect("a meter never cancels")
    }

    /// Shows one report of a long call, and lets the call go on.
    pub fn report(&self, progress: Progress) -> ControlFlow<()> {
        self.warn_if_long(progress);
        self.show(progress.done, || progress.total);
        ControlFlow::Continue(())
    }

    /// Whether the work has run for a while and has not done a tenth.
    pub fn has_far_to_go(&self, progress: Progress) -> bool {
        progress.total.is_none_or(|total| progress.done < total / 10.0)
            && self.start.elapsed() > HEAD_START
    }

    /// The same meter, for work that starts again.
    pub fn restarted(self) -> Meter<'a> {
        Meter { start: Instant::now(), due: PATIENCE_MS.into(), ..self }
    }

    fn warn_if_long(&self, Progress { done, total, .. }: Progress) {
        let (Some((job, advice)), Some(total)) = (self.warning, total) else { return };
        let elapsed = self.start.elapsed();
        if done == 0.0 || elapsed < TRIAL {
            return;
        }
        self.judged.call_once(|| {
            let time = Duration::try_from_secs_f64(elapsed.as_secs_f64() * total / done);
            let time = time.unwrap_or(Duration::MAX);
            if time > LONG_JOB {
                let time = HumanDuration(time);
                self.console.note(job.complaint(format!("this will take about {time}; {advice}")));
            }
        });
    }

    /// Shows that `done` units are finished. `total` is asked only once the bar is visible.
    pub fn show(&self, done: f64, total: impl FnOnce() -> Option<f64>) {
        let Some(bars) = &self.console.bars else { return };
        let elapsed = self.start.elapsed();
        let now = elapsed.as_millis() as u64;
        if now < self.due.load(Relaxed) {
            return;
        }
        self.due.store(now + REDRAW_MS, Relaxed);
        let total = total().filter(|&total| total > 0.0);
        let bar = self.bar.get_or_init(|| {
            let bar = bars.add(ProgressBar::new(BAR_STEPS).with_finish(ProgressFinish::AndClear));
            bar.set_prefix(self.activity);
            bar
        });
        let (template, message) = match total {
            Some(total) => {
                let share = (done / total).clamp(0.0, 1.0);
                bar.update(|state| state.set_pos((share * BAR_STEPS as f64) as u64));
                let left = Duration::try_from_secs_f64(elapsed.as_secs_f64() * (1.0 / share - 1.0));
                let left = left.map(|left| format!("{} left", HumanDuration(left)));
                ("{prefix} [{bar:30}] {percent}% {msg}", left.unwrap_or_default())
            }
            None => ("{spinner} {prefix}: {msg}", format!("{} so far", grouped(done.round()))),
        };
        if let Ok(style) = ProgressStyle::with_template(template) {
            bar.set_style(style.progress_chars("=> "));
        }
        bar.set_message(message);
    }
}
