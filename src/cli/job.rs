//! A puzzle to answer.

use celldance::render::Record;
use celldance::{Entry, Puzzle, Rules, Variant};

/// A puzzle and where it came from.
#[derive(Clone, Copy)]
pub struct Job<'a> {
    /// The givens or pencil marks.
    pub puzzle: &'a Puzzle,
    /// Empty, unless the command [takes rules](super::batch::Pass::with_rules).
    pub rules: &'a Rules,
    pub file: &'a str,
    pub line: u64,
    /// The header line of its table.
    pub header: Option<&'a [u8]>,
    /// All that was read with the puzzle.
    pub entry: &'a Entry<Variant>,
    /// How many puzzles came before it, the malformed ones apart.
    pub number: u64,
}

impl Job<'_> {
    /// The keys of [`Job::record`] for a classic puzzle.
    pub const KEYS: [&'static str; 3] = ["puzzle", "file", "line"];

    /// The keys that open every result in JSON and CSV.
    pub fn record(&self) -> Record {
        let record = Record::default().with("puzzle", self.puzzle.to_string());
        let record = if self.rules.is_empty() {
            record
        } else {
            record.with("rules", self.rules.to_string())
        };
        record.with("file", self.file).with("line", self.line)
    }

    /// The puzzle with its rules. It prints as a line that reads back.
    pub fn variant(&self) -> Variant {
        Variant::new(*self.puzzle, self.rules.clone())
    }

    /// The lines that state the rules, to go directly under a grid.
    pub fn rule_lines(&self) -> String {
        self.rules.to_lines()
    }
}
