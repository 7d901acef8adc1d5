//! Tables with a header, parsed by `csv` a record at a time.

use std::borrow::Cow;
use std::io::{Cursor, SeekFrom};

use csv::{ByteRecord, Position, ReaderBuilder};

use super::header::{Fields, Header};
use super::prose::Prose;
use crate::text::boards::line;
use crate::text::boards::symbols::is_rule;
use crate::text::window::{Lookahead, Starved, Window, count_line_ends, decode};

type Parser = csv::Reader<Cursor<Vec<u8>>>;

const SEPARATORS: [u8; 4] = *b",;\t|";
/// A line with more fields is neither a header nor a record.
const MOST_FIELDS: usize = 2000;

/// The table that the input is in, if any.
#[derive(Default)]
pub struct Tables {
    header: Option<Header>,
    /// The header's separator, as an index into [`SEPARATORS`].
    separator: usize,
    /// A parser for each separator, since one is costly to build.
    parsers: [Option<Box<Parser>>; 4],
    record: ByteRecord,
    lookahead: Lookahead,
}

impl Tables {
    /// Takes a title for a header, if it could be one.
    pub fn note_title(&mut self, text: &str, line: u64) {
        let count =
            |&index: &usize| memchr::memchr_iter(SEPARATORS[index], text.as_bytes()).count();
        let mut separators: Vec<usize> =
            (0..4).filter(|index| (1..MOST_FIELDS).contains(&count(index))).collect();
        separators.sort_by_key(|index| std::cmp::Reverse(count(index)));
        for separator in separators {
            self.split(separator, text.as_bytes());
            let Some(header) = Header::new(&fields(&self.record), line) else { continue };
            // A remark with a comma in it does not end a table that names its puzzles.
            let is_running = |old: &Header| old.named.is_some() && old.last_line + 1 == line;
            let is_named = header.named.is_some();
            let is_taken = |old: &Header| is_running(old) || old.last_line == line;
            if is_named || !self.header.as_ref().is_some_and(is_taken) {
                self.header = Some(header);
                self.separator = separator;
            }
            if is_named {
                return;
            }
        }
    }

    /// Reads the record that starts with the line `text`, and returns how many bytes and line ends
    /// are in it. Gives `None` if the line is no record.
    pub fn read(
        &mut self,
        text: &str,
        window: &Window,
        prose: &mut Prose,
    ) -> Result<Option<(usize, u64)>, Starved> {
        let Some(header) = &self.header else { return Ok(None) };
        let (separator, width) = (self.separator, header.headings.len());
        let bare = bare_fields(text, separator);
        let is_json = text.starts_with("{\"") || text.starts_with("[[") || text.starts_with("[\"");
        if bare.len() > MOST_FIELDS
            || bare.len() == 1 && !text.starts_with('"')
            || is_json
            || is_rule(text)
        {
            return Ok(None);
        }
        let mut length = window.line(usize::MAX)?.len();
        let mut line_ends = 0;
        // Without quotes or a byte order mark, there is nothing to parse.
        let is_bare =
            !text.starts_with('\u{feff}') && memchr::memchr(b'"', text.as_bytes()).is_none();
        if !is_bare && self.split(separator, text.as_bytes()).is_none() {
            match self.split_lines(separator, width, window)? {
                Some(whole) => length = whole,
                None => drop(self.split(separator, text.as_bytes())),
            }
            line_ends = count_line_ends(&window.unread()[..length]);
        }
        let fields = if is_bare { bare } else { fields(&self.record) };
        let line = window.line_number();
        let record = Fields { text, line, fields: &fields, purpose: prose.entries.purpose };
        let header = self.header.as_mut().expect("the table is still there");
        let Some(puzzle) = header.read(&record) else {
            return Ok(None);
        };
        header.last_line = line + line_ends;
        header.has_records = true;
        // A sum of puzzles can have 81 digits.
        let is_total = fields[0].trim_matches([' ', ':']).eq_ignore_ascii_case("total")
            && puzzle.as_ref().ok().is_none_or(|entry| entry.puzzle.clash().is_some());
        if !is_total {
            prose.emit(puzzle);
        }
        Ok(Some((length, line_ends)))
    }

    /// Parses a record whose quoted field runs on over further lines, and returns its length.
    /// Gives `None` if the quote seems a stray one, which would swallow other records.
    fn split_lines(
        &mut self,
        separator: usize,
        width: usize,
        window: &Window,
    ) -> Result<Option<usize>, Starved> {
        let (bytes, is_all) = self.lookahead.view(window)?;
        let Some(length) = self.split(separator, bytes) else {
            if !is_all {
                return Err(Starved);
            }
            self.lookahead.give_up(window);
            return Ok(None);
        };
        let fields = fields(&self.record);
        let spanning = fields.iter().filter(|field| field.contains(['\n', '\r']));
        let is_record = |text: &str| {
            text.as_bytes().contains(&SEPARATORS[separator])
                && line::boards(text, 0).iter().any(Result::is_ok)
        };
        let swallows = spanning.flat_map(|field| field.split(['\n', '\r'])).any(is_record);
        Ok((fields.len() <= width + 1 && fields.len() >= width && !swallows).then_some(length))
    }

    /// Parses the first record of `bytes`, and returns its length unless a quote is left open.
    fn split(&mut self, separator: usize, bytes: &[u8]) -> Option<usize> {
        let parser = self.parsers[separator].get_or_insert_with(|| {
            let mut builder = ReaderBuilder::new();
            builder.delimiter(SEPARATORS[separator]).has_headers(false).flexible(true);
            Box::new(builder.buffer_capacity(1024).from_reader(Cursor::default()))
        });
        // Only an open quote makes the parser read past the first of these line ends.
        let input = parser.get_mut().get_mut();
        bytes.clone_into(input);
        input.extend(b"\n\n");
        parser.seek_raw(SeekFrom::Start(0), Position::new()).ok()?;
        parser.read_byte_record(&mut self.record).ok()?;
        (parser.position().byte() as usize).checked_sub(1).filter(|&length| length <= bytes.len())
    }
}

fn fields(record: &ByteRecord) -> Vec<Cow<'_, str>> {
    record.iter().map(decode).collect()
}

/// The text between the separators, quoted or not. It stops once there are too many fields.
fn bare_fields(text: &str, separator: usize) -> Vec<Cow<'_, str>> {
    let (mut fields, mut start) = (Vec::new(), 0);
    for end in memchr::memchr_iter(SEPARATORS[separator], text.as_bytes()).take(MOST_FIELDS) {
        fields.push(text[start..end].into());
        start = end + 1;
    }
    fields.push(text[start..].into());
    fields
}
