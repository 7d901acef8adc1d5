//! Tables with a header, where the header picks the puzzle's column.

use std::io::{Cursor, SeekFrom};

use std::sync::Arc;

use super::columns::Columns;
use csv::{Position, ReaderBuilder, StringRecord};

use super::error::{counted, quoted};
use super::one_line::{self, ROUNDED, is_full, is_rounded_solution};
use super::parser::read_inner;
use super::symbols::{is_cell, names_a_puzzle};
use crate::board::Puzzle;

pub struct Table {
    splitter: Splitter,
    column: usize,
    width: usize,
    names: Vec<Arc<str>>,
    /// The line of the last record. Until there is one, the header may be a mere title.
    last_record: Option<u64>,
}

impl Table {
    /// The table that `text` heads, if one of its fields is a name for puzzles.
    pub fn from_header(text: &str) -> Option<Table> {
        let separator = [',', ';', '\t', '|'].into_iter().find(|&separator| {
            text.split(separator).any(names_a_puzzle)
                && text.split(separator).filter(|name| !name.trim().is_empty()).count() > 1
        })?;
        let mut splitter = Splitter::new(separator as u8);
        let names = splitter.split(text);
        let is_plainest = |name: &str| name.to_ascii_lowercase().contains("puzzle");
        let columns = (0..names.len()).filter(|&column| names_a_puzzle(&names[column]));
        let column = columns.min_by_key(|&column| !is_plainest(&names[column]))?;
        let names: Vec<Arc<str>> = names.iter().map(|name| name.trim().into()).collect();
        Some(Table { column, width: names.len(), names, splitter, last_record: None })
    }

    /// The other columns of the record just read.
    pub fn columns(&self) -> Columns {
        let fields = self.names.iter().cloned().zip(self.splitter.fields.iter().map(String::from));
        Columns(fields.enumerate().filter(|(at, _)| *at != self.column).map(|(_, f)| f).collect())
    }

    /// Whether `text` sums up the table. A sum of puzzles can have 81 digits.
    pub fn is_total(&self, text: &str) -> bool {
        let first = text.split(char::from(self.splitter.separator)).next().unwrap_or_default();
        first.trim_matches([' ', '"', ':']).eq_ignore_ascii_case("total")
    }

    /// The record's puzzle, or why it has none; `None` if `text` is no record of this table.
    pub fn read(&mut self, text: &str, line: u64) -> Option<Result<Puzzle, String>> {
        if !text.as_bytes().contains(&self.splitter.separator) || text.starts_with(['{', '[']) {
            return None;
        }
        let fields = self.splitter.split(text);
        let field = fields.get(self.column).unwrap_or_default().trim();
        let is_nested = field.starts_with(['[', '{', '(']);
        let picked = if is_nested { read_inner(field) } else { one_line::read(field) };
        let fits = fields.len() == self.width;
        let no_puzzle = || {
            let content = if field.is_empty() { "nothing".into() } else { quoted(field) };
            Err(format!("the puzzle's column holds {content}"))
        };
        let misfit = || {
            Err(format!("{}, but the header has {}", counted(fields.len(), "field"), self.width))
        };
        let result = match picked {
            Some(Ok(_))
                if fields.iter().any(|other| other != field && is_rounded_solution(other)) =>
            {
                Err(ROUNDED.into())
            }
            // A lost separator may have moved another column into the puzzle's place.
            Some(Ok(puzzle)) if !fits && (is_full(&puzzle) || one_line::read(text) != picked) => {
                misfit()
            }
            Some(picked) => picked,
            None => match one_line::read(text) {
                // Nor may another column stand in for a puzzle that is missing.
                Some(Ok(other)) if is_full(&other) => no_puzzle(),
                Some(Ok(_)) if fits && (self.last_record.is_some() || field.is_empty()) => {
                    no_puzzle()
                }
                None if fits && self.last_record == Some(line - 1) => {
                    let is_void = fields.iter().all(|field| field.trim().is_empty());
                    (!is_void && !fields.iter().any(names_a_puzzle)).then(no_puzzle)?
                }
                None if fits && self.last_record.is_none() && is_broken_puzzle(field) => {
                    no_puzzle()
                }
                _ => return None,
            },
        };
        self.last_record = Some(line);
        Some(result)
    }
}

/// Whether a field looks like what is left of a puzzle, such as `#VALUE!`, rather than like
/// a cell of a grid under a title.
fn is_broken_puzzle(field: &str) -> bool {
    field.starts_with('#') || field.len() > 9 && field.bytes().all(is_cell)
}

/// Splits one line at a time into fields. A CSV reader is costly to build, so this one is rewound.
struct Splitter {
    separator: u8,
    reader: csv::Reader<Cursor<Vec<u8>>>,
    fields: StringRecord,
}

impl Splitter {
    fn new(separator: u8) -> Splitter {
        let mut builder = ReaderBuilder::new();
        builder.delimiter(separator).has_headers(false).flexible(true);
        let reader = builder.from_reader(Cursor::default());
        Splitter { separator, reader, fields: StringRecord::new() }
    }

    fn split(&mut self, text: &str) -> &StringRecord {
        text.as_bytes().clone_into(self.reader.get_mut().get_mut());
        let rewound = self.reader.seek_raw(SeekFrom::Start(0), Position::new());
        if !matches!(rewound.and_then(|()| self.reader.read_record(&mut self.fields)), Ok(true)) {
            self.fields.clear();
        }
        &self.fields
    }
}
