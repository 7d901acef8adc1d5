//! The one format of an input, which the first line that is no title or comment decides.

use super::error::{ParseError, ParseErrorKind as Kind};
use super::json::Json;
use super::open_sudoku::OpenSudoku;
use super::prose::Prose;
use super::record::Records;
use super::source::Line;
use super::table::Table;

/// How files begin that people take for puzzle files, and what to tell them.
const NOT_TEXT: [(&[u8], &str); 4] = [
    (b"PK\x03\x04", "a zip archive or a workbook, not text; unpack it, or save it as CSV"),
    (b"\x1f\x8b", "compressed with gzip, not text; unpack it first"),
    (b"%PDF", "a PDF document, not text"),
    (b"{\\rtf", "an RTF document; save it as plain text"),
];
const BINARY: &str = "binary data, or UTF-16 without a byte order mark; save it as UTF-8";

#[derive(Default)]
pub enum Format {
    /// This also reads the titles before any other format.
    #[default]
    Prose,
    /// The last line was a header or a title, as the next will show.
    Header(Box<Table>),
    Table(Box<Table>),
    Json(Json),
    OpenSudoku(OpenSudoku),
}

#[derive(Default)]
pub struct Parser {
    pub format: Format,
    pub prose: Prose,
    pub records: Records,
    /// The latest line that was too long.
    long_line: u64,
}

impl Parser {
    /// An error ends the input.
    pub fn read(&mut self, line: &Line) -> Result<(), ParseError> {
        let is_kind = |(sign, _): &&(&[u8], _)| line.number == 1 && line.bytes.starts_with(sign);
        if let Some((_, cause)) = NOT_TEXT.iter().find(is_kind) {
            return Err(Kind::NotText.at(0, cause));
        } else if line.bytes.contains(&0) {
            return Err(Kind::NotText.at(line.number, BINARY));
        }
        if matches!(self.format, Format::Header(_)) && line.bytes.iter().any(|&byte| byte != b' ') {
            self.settle_header(&line.bytes);
        }
        if matches!(self.format, Format::Prose)
            && !self.prose.has_cells
            && line.number != self.long_line
        {
            self.format = choose(line);
        }
        match &mut self.format {
            Format::Json(json) => json.read(line, &mut self.records)?,
            Format::OpenSudoku(games) => games.read(line, &mut self.records)?,
            _ if line.number == self.long_line => {}
            _ if line.is_cut => {
                self.long_line = line.number;
                self.prose.finish(&mut self.records);
                self.records
                    .push(Err(Kind::Limit.at(line.number, "the line is longer than 4 MiB")));
            }
            Format::Header(_) => {}
            Format::Table(table) => table.read(line, &mut self.records),
            Format::Prose => self.read_prose(line),
        }
        Ok(())
    }

    fn read_prose(&mut self, line: &Line) {
        self.prose.read(&String::from_utf8_lossy(&line.bytes), line.number, &mut self.records);
    }

    fn settle_header(&mut self, next: &[u8]) {
        match std::mem::take(&mut self.format) {
            Format::Header(table) if table.is_confirmed_by(next) => {
                self.format = Format::Table(table)
            }
            Format::Header(title) => self.read_prose(&title.header),
            format => self.format = format,
        }
    }

    pub fn finish(&mut self, line: u64) {
        self.settle_header(b"");
        match &mut self.format {
            Format::Json(json) => json.finish(&mut self.records),
            Format::Table(table) => table.finish(&mut self.records),
            Format::OpenSudoku(games) if games.unread.trim().is_empty() => {}
            Format::OpenSudoku(_) => {
                self.records.push(Err(Kind::Shape.at(line, "a tag is not closed")))
            }
            Format::Prose | Format::Header(_) => self.prose.finish(&mut self.records),
        }
    }
}

fn choose(line: &Line) -> Format {
    match line.bytes.trim_ascii() {
        [b'<', b'?' | b'!' | b'a'..=b'z' | b'A'..=b'Z', rest @ ..] if !rest.starts_with(b"--") => {
            Format::OpenSudoku(OpenSudoku::default())
        }
        text if Json::is_opened_by(text) => Format::Json(Json::default()),
        text if line.is_cut || !text.iter().any(u8::is_ascii_alphanumeric) => Format::Prose,
        _ => Table::open(line).map_or(Format::Prose, |table| Format::Header(table.into())),
    }
}
