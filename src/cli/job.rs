//! A puzzle to answer.

use celldance::render::Record;
use celldance::{Entry, Puzzle};

/// A puzzle and where it came from.
#[derive(Clone, Copy)]
pub struct Job<'a> {
    pub puzzle: &'a Puzzle,
    pub file: &'a str,
    pub line: u64,
    /// All that was read with the puzzle.
    pub entry: &'a Entry,
    /// How many puzzles came before it, the malformed ones apart.
    pub number: u64,
}

impl Job<'_> {
    /// The keys of [`Job::record`].
    pub const KEYS: [&'static str; 3] = ["puzzle", "file", "line"];

    /// The keys that open every result in JSON and CSV.
    pub fn record(&self) -> Record {
        let record = Record::default().with("puzzle", self.puzzle.to_string());
        record.with("file", self.file).with("line", self.line)
    }
}
