//! The one format of an input, which the first line that is no title or comment decides.

use super::{json::Json, open_sudoku::OpenSudoku, prose::Prose, table::Table, *};

const BINARY: &str = "binary data, an archive, or UTF-16 without its mark; save it as UTF-8 text";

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
    /// The text so far, and its first line.
    Iss(String, u64),
}

#[derive(Default)]
pub struct Parser {
    pub format: Format,
    pub prose: Prose,
    pub records: Records,
}

impl Parser {
    /// An error ends the input.
    pub fn read(&mut self, line: &Line) -> Result<()> {
        if memchr::memchr(0, &line.bytes).is_some() || line.bytes.starts_with(b"%PDF") {
            return Kind::NotText.fail(line.number, BINARY);
        } else if line.bytes.iter().any(|&byte| byte != b' ') {
            self.settle_header(&line.bytes);
        }
        let Parser { format, prose, records } = self;
        if matches!(format, Format::Prose) && !prose.has_cells {
            *format = choose(line);
        }
        match format {
            Format::Json(json) => json.read(line, records)?,
            Format::OpenSudoku(games) => games.read(line, records)?,
            Format::Iss(all, _) if all.len() < LONGEST => all.extend([&*lossy(&line.bytes), "\n"]),
            Format::Iss(..) => return Kind::Limit.fail(line.number, "over 4 MiB of ISS strings"),
            _ if line.is_cut => return Kind::Limit.fail(line.number, "a line of over 4 MiB"),
            Format::Header(_) => {}
            Format::Table(table) => table.read(line, records),
            Format::Prose => prose.read(&lossy(&line.bytes), line.number, records),
        }
        Ok(())
    }

    fn settle_header(&mut self, next: &[u8]) {
        let Format::Header(table) = &mut self.format else { return };
        if table.is_confirmed_by(next) {
            return self.format = Format::Table(std::mem::take(table));
        }
        self.prose.read(&lossy(&table.header.bytes), table.header.number, &mut self.records);
        self.format = Format::Prose;
    }

    pub fn finish(&mut self, last: u64) -> Result<()> {
        self.settle_header(b"");
        let (records, open) = (&mut self.records, "a quote or a tag is never closed");
        match &mut self.format {
            Format::Json(json) => json.finish(records),
            Format::Table(table) if table.is_in_quotes => Kind::Shape.fail(table.line, open)?,
            Format::OpenSudoku(xml) if xml.unread.contains('<') => Kind::Shape.fail(last, open)?,
            Format::Iss(text, first) => {
                for (line, string) in iss::strings(text, *first) {
                    let mixed = || Kind::Shape.fail(line, "other text among ISS strings");
                    records.push(foreign(&string, line, records).unwrap_or_else(mixed));
                }
            }
            Format::Prose => self.prose.finish(records),
            _ => {}
        }
        Ok(())
    }
}

fn choose(line: &Line) -> Format {
    let text = line.bytes.trim_ascii();
    let is_tag = matches!(text, [b'<', b'?' | b'!' | b'a'..=b'z' | b'A'..=b'Z', ..]);
    match text {
        _ if is_tag && !text.starts_with(b"<!--") => Format::OpenSudoku(OpenSudoku::default()),
        _ if Json::is_opened_by(text) => Format::Json(Json::default()),
        _ if line.is_cut || !text.iter().any(u8::is_ascii_alphanumeric) => Format::Prose,
        _ if iss::is_string(lossy(&line.bytes).trim()) => Format::Iss(String::new(), line.number),
        _ => Table::open(line).map_or(Format::Prose, |table| Format::Header(table.into())),
    }
}

/// The puzzle, if `text` is in one of the formats of the room `exchange`.
pub fn foreign(text: &str, line: u64, records: &Records) -> Option<Outcome> {
    let Import { variant, entries, notes, texts } = match exchange::read(text, records.drawings)? {
        Ok(import) => import,
        Err(Refusal::Rule(cause)) => return Some(Kind::Variant.fail(line, cause)),
        Err(Refusal::Encoding(cause)) => return Some(Kind::Encoded.fail(line, cause)),
        Err(Refusal::Size(cause)) => return Some(Kind::OtherSize.fail(line, cause)),
        Err(limit) => return Some(Kind::Limit.fail(line, limit)),
    };
    let mut entry = Entry::new(*variant.without_rules(), line);
    entries.inspect(|&board| entry.attach("entries", Role::Progress, Ok(board)));
    notes.inspect(|&board| entry.attach("notes", Role::Notes, Ok(board)));
    entry.rest().rules = Some(variant.rules().clone());
    let field = |(name, value): (Vec<u8>, _)| Field { name: name.into(), value, is_json: false };
    entry.rest().fields = texts.into_iter().map(field).collect();
    Some(Ok(entry))
}
