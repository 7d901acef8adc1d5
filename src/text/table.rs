//! Tables with a header: CSV, TSV and Markdown.

use std::{borrow::Cow, ops::Range};

use csv_core::{ReadRecordResult, ReaderBuilder};
use memchr::memchr_iter;

use super::*;

const TOO_LONG: &str = "a quote is left open, or the record has over 2,000 fields or 4 MiB";

#[derive(Default)]
pub struct Table {
    pub header: Line,
    /// Each heading with its column, or with the 81 that make a board.
    headings: Vec<(Name, Range<usize>)>,
    width: usize,
    separator: u8,
    csv: csv_core::Reader,
    /// The fields of the record that starts on `line`, and where each ends.
    text: Vec<u8>,
    ends: Vec<usize>,
    pub line: u64,
    pub is_in_quotes: bool,
}

impl Table {
    /// The table that this line would open, if it could be a header.
    pub fn open(header: &Line) -> Option<Table> {
        let count = |&separator: &u8| memchr_iter(separator, &header.bytes).count();
        let separator = (*b"|;,\t").into_iter().max_by_key(count).filter(|s| count(s) > 0)?;
        let csv = ReaderBuilder::new().delimiter(separator).build();
        let mut table = Table { header: header.clone(), separator, csv, ..Table::default() };
        (table.split(&header.bytes) == ReadRecordResult::Record).then_some(())?;
        let names = (0..table.ends.len()).map(|at| Name::new(table.field(at).trim_ascii()));
        // 81 headings that differ only in their rising numbers, as `c0` to `c80`, are one.
        let stem = |name: &Name| name.text.replace(char::is_numeric, "");
        let number = |n: &Name| n.text.replace(|c: char| !c.is_numeric(), "").parse::<u32>().ok();
        let rises = |a: &_, b: &_| stem(a) == stem(b) && (Some(0)..number(b)).contains(&number(a));
        for run in Vec::from_iter(names).chunk_by(rises) {
            let board = [Name::new(stem(&run[0]).as_bytes())];
            let (run, width) = if run.len() == 81 { (&board[..], 81) } else { (run, 1) };
            for name in run {
                table.headings.push((name.clone(), table.width..table.width + width));
                table.width += width;
            }
        }
        let is_data = |bytes: &[u8]| has_board(bytes) || matches!(bytes, [b'0'..=b'9']);
        let is_title = matches!(table.text[..], [b'#', b' ', ..]) || *table.field(0) == *table.text;
        let has_data = table.headings.iter().any(|(name, _)| is_data(&name.bytes));
        (!is_title && !has_data).then_some(table)
    }

    /// Whether the next line shows that the header is one, and not a title with a comma in it.
    pub fn is_confirmed_by(&self, line: &[u8]) -> bool {
        let count = memchr_iter(self.separator, line).count() + 1;
        let is_board = |role| !matches!(role, Role::Unknown | Role::Detail);
        let is_named = self.headings.iter().any(|(name, _)| is_board(name.role));
        let is_sentence = lossy(&self.header.bytes).contains(", ");
        let is_row = Row::read(&lossy(line), 0, 0).is_some();
        let is_grid = is_row || self.separator == b'|' && count > 10;
        let is_quoted = memchr_iter(b'"', line).count() % 2 == 1;
        match has_board(line) {
            _ if self.width > self.headings.len() => true,
            true => is_named && count > 1 || count == self.width && !is_sentence,
            false => is_named && !is_sentence && (is_quoted || count >= self.width && !is_grid),
        }
    }

    /// Adds a line to the record. A quoted field may go on for several lines.
    fn split(&mut self, line: &[u8]) -> ReadRecordResult {
        if !self.is_in_quotes && memchr::memchr(b'"', line).is_none() {
            self.text.clear();
            self.ends.clear();
            for end in memchr_iter(self.separator, line).chain([line.len()]).take(2000) {
                self.text.extend(&line[self.text.len() + self.ends.len()..end]);
                self.ends.push(self.text.len());
            }
            return ReadRecordResult::Record;
        }
        let so_far = self.is_in_quotes.then_some((self.text.len(), self.ends.len()));
        let (length, count) = so_far.unwrap_or_default();
        self.text.resize((length + line.len() + 2).min(LONGEST), 0);
        self.ends.resize((count + line.len() + 1).min(2000), 0);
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
        let is_empty = !line.bytes.iter().any(|&b| b.is_ascii_alphanumeric() || b == b'.');
        let is_idle = is_empty || line.bytes == self.header.bytes || line.bytes.starts_with(b"# ");
        self.line = if self.is_in_quotes { self.line } else { line.number };
        let reopens = self.is_in_quotes && matches!(line.bytes[..], [b'"', b'A'..=b'z', ..]);
        match (self.is_in_quotes || !is_idle).then(|| self.split(&line.bytes)) {
            None | Some(ReadRecordResult::InputEmpty) => {}
            Some(ReadRecordResult::Record) if !reopens => self.record(records),
            Some(_) => {
                self.csv.reset();
                records.push(Kind::Limit.fail(self.line, TOO_LONG));
            }
        }
    }

    fn record(&self, records: &mut Records) {
        let (line, count, width) = (self.line, self.ends.len(), self.width);
        let fields = self.headings.iter().map(|(name, at)| (name, self.field(at.start), false));
        let fields = fields.filter(|(name, value, _)| name.text.len() + value.len() > 0);
        let is_plain = records.attempts.is_none() && [width, self.headings.len()] == [count; 2];
        if is_plain && let Some(entry) = plain::record(&Vec::from_iter(fields), line) {
            return records.push(Ok(entry));
        }
        let value = |(_, columns): &(Name, Range<usize>)| match columns.len() {
            1 => Cow::from(self.field(columns.start)),
            _ => Vec::from_iter(columns.clone().map(|at| self.field(at))).join(&b',').into(),
        };
        let values = Vec::from_iter(self.headings.iter().map(value));
        let fields = self.headings.iter().zip(&values).map(|((name, _), value)| (name, &**value));
        let part = |(name, v)| Part::new(name, v, prose::field(v, name.role, line, records));
        let parts = fields.filter(|(name, value)| name.text.len() + value.len() > 0).map(part);
        let parts = Vec::from_iter(parts);
        let is_total = self.text.get(..5).is_some_and(|text| text.eq_ignore_ascii_case(b"total"));
        let is_remark = is_total || count == 1 && records.is_document();
        // Fields may be left off the end, unless that could have moved a solution into view.
        let is_short = count < width && parts.iter().all(|part| part.claim().0 < 3);
        let outcome = match is_short || (width..count).any(|at| self.field(at) != b"") {
            _ if is_remark && parts.iter().all(|part| part.board.is_none()) => return,
            true => Kind::Shape.fail(line, format!("{count} fields, but the header has {width}")),
            false => Record { parts, origin: Origin::Table, line }.entry(records),
        };
        records.push(outcome);
    }
}

/// Whether some text has a board or an attempt at one, as a header never has.
fn has_board(text: &[u8]) -> bool {
    line::read(&lossy(text), 1, &mut Records::default()).is_some()
}
