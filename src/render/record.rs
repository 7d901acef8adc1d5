//! Results as JSON.

use std::io;

use serde::{Serialize, Serializer};
use serde_json::Value;
use serde_json::ser::Formatter;

use super::words::is_control;
use crate::board::{Cell, Digit, Grid};
use crate::index::CandidateCounts;
use crate::solver::Verdict;

/// One result as a JSON object whose keys keep their order. Counts are strings, since they pass
/// 2^53.
///
/// ```
/// use celldance::Verdict;
/// use celldance::render::Record;
///
/// let record = Record::default().with("id", 7).with_verdict(&Verdict::None);
/// assert_eq!(record.to_json(), r#"{"id":7,"verdict":"none","solution":null}"#);
/// ```
#[derive(Clone, PartialEq, Eq, Default, Debug)]
#[must_use]
pub struct Record(Vec<(&'static str, Value)>);

impl Record {
    /// Adds a key.
    pub fn with(mut self, key: &'static str, value: impl Into<Value>) -> Record {
        self.0.push((key, value.into()));
        self
    }

    /// Adds `verdict` and `solution`.
    pub fn with_verdict(self, verdict: &Verdict) -> Record {
        let word = match verdict {
            Verdict::None => "none",
            Verdict::Unique(_) => "unique",
            Verdict::Multiple(_) => "multiple",
        };
        self.with("verdict", word).with("solution", verdict.solution().map(Grid::to_string))
    }

    /// Adds `count`, and `counts`: 81 lists of nine.
    pub fn with_candidate_counts(self, counts: &CandidateCounts) -> Record {
        let of_cell = |cell| Digit::all().map(move |digit| counts.get(cell, digit).to_string());
        let table: Vec<Vec<String>> = Cell::all().map(|cell| of_cell(cell).collect()).collect();
        self.with("count", counts.total().to_string()).with("counts", table)
    }

    /// The value of a key.
    pub fn get(&self, key: &str) -> Option<&Value> {
        self.0.iter().find(|(name, _)| *name == key).map(|(_, value)| value)
    }

    /// The object on one line, with every control character escaped.
    pub fn to_json(&self) -> String {
        let mut bytes = Vec::with_capacity(256);
        self.serialize(&mut serde_json::Serializer::with_formatter(&mut bytes, EscapeControls))
            .expect("writing to memory cannot fail");
        String::from_utf8(bytes).expect("JSON is UTF-8")
    }
}

impl Serialize for Record {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(key, value)| (key, value)))
    }
}

/// JSON itself escapes only the controls below the space, but a terminal obeys the others too.
struct EscapeControls;

impl Formatter for EscapeControls {
    fn write_string_fragment<W: ?Sized + io::Write>(
        &mut self,
        writer: &mut W,
        text: &str,
    ) -> io::Result<()> {
        const DELETE: u8 = 0x7f;
        if text.bytes().max() < Some(DELETE) {
            return writer.write_all(text.as_bytes());
        }
        text.chars().try_for_each(|c| match is_control(c) {
            true => write!(writer, "\\u{:04x}", u32::from(c)),
            false => write!(writer, "{c}"),
        })
    }
}
