//! Tables with a header: CSV, TSV and Markdown.

use std::borrow::Cow;
use std::ops::Range;

use csv_core::{ReadRecordResult, ReaderBuilder};
use memchr::memchr_iter;

use super::error::ParseErrorKind as Kind;
use super::names::Role;
use super::prose;
use super::record::{Name, Origin, Part, Records};
use super::row::Row;
use super::source::{LONGEST, Line};

const MOST_FIELDS: usize = 2000;

pub struct Table {
    pub header: Line,
    /// Each heading with its column, or with the 81 that make a board.
    headings: Vec<(Name, Range<usize>)>,
    separator: u8,
    csv: csv_core::Reader,
    /// The fields of the record that starts on `line`, and where each ends.
    text: Vec<u8>,
    ends: Vec<usize>,
    line: u64,
    is_in_quotes: bool,
}

impl Table {
    /// The table that this line would open, if it could be a header.
    pub fn open(header: &Line) -> Option<Table> {
        let count = |&separator: &u8| memchr_iter(separator, &header.bytes).count();
        let separator = (*b"|;,\t").into_iter().max_by_key(count).filter(|s| count(s) > 0)?;
        let csv = ReaderBuilder::new().delimiter(separator).build();
        let (header, headings, text, ends) = (header.clone(), Vec::new(), Vec::new(), Vec::new());
        let mut table =
            Table { header, headings, separator, csv, text, ends, line: 0, is_in_quotes: false };
        (table.split(&table.header.bytes.clone()) == ReadRecordResult::Record).then_some(())?;
        let names =
            Vec::from_iter((0..table.ends.len()).map(|at| Name::new(table.field(at).trim_ascii())));
        // 81 headings that differ only in their rising numbers, as `c0` to `c80`, are one.
        let stem = |name: &Name| name.text.replace(char::is_numeric, "");
        let number =
            |name: &Name| name.text.replace(|c: char| !c.is_numeric(), "").parse::<u32>().ok();
        for run in names
            .chunk_by(|a, b| stem(a) == stem(b) && number(a).is_some() && number(a) < number(b))
        {
            let (board, width) =
                ([Name::new(stem(&run[0]).as_bytes())], if run.len() == 81 { 81 } else { 1 });
            for name in if width == 81 { &board } else { run } {
                let start = table.width();
                table.headings.push((name.clone(), start..start + width));
            }
        }
        let is_data = |(name, _): &(Name, _)| {
            has_board(&name.bytes) || matches!(name.bytes[..], [b'0'..=b'9'])
        };
        let is_comment = names[0].text.len() > 1 && names[0].text.starts_with(['#', '%']);
        (!is_comment && !table.headings.iter().any(is_data)).then_some(table)
    }

    fn width(&self) -> usize {
        self.headings.last().map_or(0, |(_, columns)| columns.end)
    }

    /// Whether the next line shows that the header is one, and not a title with a comma in it.
    pub fn is_confirmed_by(&self, line: &[u8]) -> bool {
        let count = memchr_iter(self.separator, line).count() + 1;
        let is_named = self
            .headings
            .iter()
            .any(|(name, _)| !matches!(name.role, Role::Unknown | Role::Detail));
        let is_sentence = self.header.bytes.windows(2).any(|two| two == b", ");
        let is_grid = Row::read(&String::from_utf8_lossy(line), 0, 0).is_some()
            || self.separator == b'|' && count > 10;
        let is_quoted = memchr_iter(b'"', line).count() % 2 == 1;
        match has_board(line) {
            _ if self.width() > self.headings.len() => true,
            true => is_named && count > 1 || count == self.width() && !is_sentence,
            false => is_named && !is_sentence && (is_quoted || count >= self.width() && !is_grid),
        }
    }

    /// Adds a line to the record. A quoted field may go on for several lines.
    fn split(&mut self, line: &[u8]) -> ReadRecordResult {
        let (length, count) =
            if self.is_in_quotes { (self.text.len(), self.ends.len()) } else { (0, 0) };
        self.text.resize((length + line.len() + 2).min(LONGEST), 0);
        self.ends.resize((count + line.len() + 1).min(MOST_FIELDS), 0);
        let (text, ends) = (&mut self.text[length..], &mut self.ends[count..]);
        let (result, _, written, ended) = self.csv.read_record(&[line, b"\n"].concat(), text, ends);
        self.text.truncate(length + written);
        self.ends.truncate(count + ended);
        self.is_in_quotes = result == ReadRecordResult::InputEmpty;
        result
    }

    fn field(&self, at: usize) -> &[u8] {
        let Some(&end) = self.ends.get(at) else { return b"" };
        let field = &self.text[at.checked_sub(1).map_or(0, |before| self.ends[before])..end];
        if self.separator == b'|' { field.trim_ascii() } else { field }
    }

    pub fn read(&mut self, line: &Line, records: &mut Records) {
        if !self.is_in_quotes
            && (line.bytes == self.header.bytes
                || line.bytes.starts_with(b"# ")
                || !line.bytes.iter().any(|byte| byte.is_ascii_alphanumeric() || *byte == b'.'))
        {
            return;
        }
        self.line = if self.is_in_quotes { self.line } else { line.number };
        match self.split(&line.bytes) {
            ReadRecordResult::InputEmpty => {}
            ReadRecordResult::Record => self.record(records),
            _ => {
                self.csv.reset();
                records
                    .push(Err(Kind::Limit
                        .at(self.line, "over 2,000 fields or 4 MiB; is a quote left open?")));
            }
        }
    }

    fn record(&self, records: &mut Records) {
        let value = |(_, columns): &(Name, Range<usize>)| match columns.len() {
            1 => Cow::from(self.field(columns.start)),
            _ => Vec::from_iter(columns.clone().map(|at| self.field(at))).join(&b',').into(),
        };
        let values = Vec::from_iter(self.headings.iter().map(value));
        let cells = self
            .headings
            .iter()
            .zip(&values)
            .filter(|((name, _), value)| name.text.len() + value.len() > 0);
        let parts = Vec::from_iter(cells.map(|((name, _), value)| {
            Part::new(name, value, prose::field(value, name.role, self.line))
        }));
        let (count, width) = (self.ends.len(), self.width());
        let is_remark = || {
            count == 1 && records.reads_titles()
                || self.text.to_ascii_lowercase().starts_with(b"total")
        };
        if parts.iter().all(|part| part.board.is_none()) && is_remark() {
            return;
        }
        // Fields may be left off the end, unless that could have moved a solution into view.
        let is_short = count < width && parts.iter().all(|part| part.claim().0 < 3);
        let mut outcome = records.entry(&parts, Origin::Table, self.line);
        if is_short || (width..count).any(|at| !self.field(at).trim_ascii().is_empty()) {
            outcome =
                Err(Kind::Shape
                    .at(self.line, format!("{count} fields, but the header has {width}")));
        }
        records.push(outcome);
    }

    pub fn finish(&self, records: &mut Records) {
        if self.is_in_quotes {
            records.push(Err(Kind::Shape.at(self.line, "a quote is never closed")));
        }
    }
}

/// Whether some text has a board or an attempt at one, as a header never has.
fn has_board(text: &[u8]) -> bool {
    super::line::read(&String::from_utf8_lossy(text), 1, &mut Records::default()).is_some()
}
