//! Progress through a job that is made of several counts.

use std::ops::{ControlFlow, Range};
use std::sync::Mutex;

use rayon::prelude::*;

use crate::progress::{Cancelled, Progress, Watcher};

/// A progress callback for one stage, which takes the job through `span` on its way to `total`.
pub fn stage(
    watcher: Watcher<'_>,
    span: Range<f64>,
    total: f64,
) -> impl Fn(Progress) -> ControlFlow<()> + Sync {
    move |progress| {
        let share = progress.total.filter(|&all| all > 0.0).map_or(0.0, |all| progress.done / all);
        let done = span.start + share.min(1.0) * (span.end - span.start);
        (watcher.0)(Progress { done, total: Some(total) })
    }
}

/// Does the parts of a job on every thread. Each is an equal share of the progress.
pub fn for_each_part<T: Sync>(
    parts: &[T],
    watcher: Watcher<'_>,
    work: impl Fn(&T, Watcher<'_>) -> Result<(), Cancelled> + Sync,
) -> Result<(), Cancelled> {
    // How far each part has come, and the sum of those.
    let shares = Mutex::new((vec![0.0; parts.len()], 0.0));
    let advance = |part: usize, share: f64| {
        let (shares, done) = &mut *shares.lock().expect("a panic has already ended the job");
        let gain = (share - shares[part]).max(0.0);
        shares[part] += gain;
        *done += gain;
        (watcher.0)(Progress { done: *done, total: Some(parts.len() as f64) })
    };
    parts.par_iter().enumerate().with_max_len(1).try_for_each(|(number, part)| {
        let own = |progress: Progress| advance(number, progress.done);
        work(part, Watcher(&stage(Watcher(&own), 0.0..1.0, 1.0)))?;
        advance(number, 1.0).continue_value().ok_or(Cancelled)
    })
}
