//! How many puzzles got each answer, for the summary that closes a run.

use std::fmt::Display;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use celldance::render::grouped;

/// A count for each answer, in the order in which they are shown.
pub struct Tally(Vec<(String, AtomicU64)>);

impl Tally {
    pub fn new(answers: impl IntoIterator<Item = impl Display>) -> Tally {
        Tally(answers.into_iter().map(|name| (name.to_string(), AtomicU64::new(0))).collect())
    }

    pub fn add(&self, answer: &str) {
        if let Some((_, count)) = self.0.iter().find(|(name, _)| name == answer) {
            count.fetch_add(1, Relaxed);
        }
    }

    /// The counts, and then that of the malformed puzzles.
    pub fn counts(&self, invalid: u64) -> Vec<(&str, u64)> {
        let counts = self.0.iter().map(|(name, count)| (name.as_str(), count.load(Relaxed)));
        counts.chain([("invalid", invalid)]).collect()
    }
}

/// `2 right, 1 wrong`.
pub fn line(counts: &[(&str, u64)]) -> String {
    let counted = counts.iter().map(|(name, count)| format!("{} {name}", grouped(count)));
    Vec::from_iter(counted).join(", ")
}

/// A line with a bar for each count that is not 0.
pub fn chart(counts: &[(&str, u64)], total: u64) -> String {
    const LONGEST_BAR: f64 = 40.0;
    let width = grouped(total).len();
    let line = |&(name, count): &(&str, u64)| {
        let share = count as f64 / total as f64;
        let bar = "#".repeat((share * LONGEST_BAR).ceil() as usize);
        format!("{name:<12} {:>width$} {:>6.1}%  {bar}\n", grouped(count), 100.0 * share)
    };
    counts.iter().filter(|(_, count)| *count > 0).map(line).collect()
}
