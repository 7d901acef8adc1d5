//! A puzzle to answer.

use std::fmt::Display;

use celldance::render::Record;
use celldance::{Entry, Puzzle, Rules, Variant};

use super::Complaint;

/// A puzzle and where it came from.
#[derive(Clone, Copy)]
pub struct Job<'a> {
    /// It has no rules, unless the command [takes them](super::Pass::with_rules).
    pub variant: &'a Variant,
    pub file: &'a str,
    /// The header line of its table.
    pub header: Option<&'a [u8]>,
    /// All that was read with the puzzle.
    pub entry: &'a Entry<Variant>,
    /// How many puzzles came before it, the malformed ones apart.
    pub number: u64,
}

impl<'a> Job<'a> {
    /// The keys of [`Job::record`] for a classic puzzle.
    pub const KEYS: [&'static str; 3] = ["puzzle", "file", "line"];

    /// The givens or pencil marks.
    pub fn puzzle(&self) -> &'a Puzzle {
        self.variant.without_rules()
    }

    pub fn rules(&self) -> &'a Rules {
        self.variant.rules()
    }

    /// The keys that open every result in JSON and CSV.
    pub fn record(&self) -> Record {
        puzzle_record(self.variant).with("file", self.file).with("line", self.entry.line)
    }

    /// A message that opens with the puzzle's file and line.
    pub fn complaint(&self, cause: impl Display) -> Complaint {
        Complaint::new(self.file, Some(self.entry.line), cause)
    }
}

/// The key `puzzle`, and `rules` if there are any.
pub fn puzzle_record(variant: &Variant) -> Record {
    let record = Record::default().with("puzzle", variant.without_rules().to_string());
    let rules = variant.rules();
    if rules.is_empty() { record } else { record.with("rules", rules.to_string()) }
}
