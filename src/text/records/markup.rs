//! XML and HTML, parsed by `quick-xml` a tag at a time.
//!
//! A tag's attributes are a record, and its name is a label for what it holds. The text between
//! tags is prose, and so is a table's row, once its cells are joined.

use quick_xml::errors::{Error, SyntaxError};
use quick_xml::escape::unescape;
use quick_xml::events::{BytesStart, Event};

use super::cell_object::CellObject;
use super::lists::{List, Shape};
use super::literal::field_puzzle;
use super::prose::{Prose, line_puzzle};
use crate::text::boards::grids::Gap;
use crate::text::boards::symbols::simplify;
use crate::text::choice::{Named, Record};
use crate::text::error::{Likeness, ParseError, ParseErrorKind as Kind};
use crate::text::names::{self, Role, bare};
use crate::text::window::{LONGEST_LINE, LONGEST_RECORD, Lookahead, Starved, Window, decode};

/// Tags that change how text looks, and part nothing.
const INLINE: [&str; 11] =
    ["a", "b", "code", "em", "font", "i", "pre", "span", "strong", "tt", "u"];

#[derive(Default)]
pub struct Markup {
    /// The rest of the line is markup.
    is_active: bool,
    /// The text since the last tag that parts it, with a tab between the cells of a table's row.
    text: String,
    line: u64,
    /// Where the table's open cell starts in the text.
    cell_start: Option<usize>,
    /// The `<cell>` elements so far and their first line, and the one that is open.
    cells: Option<(List, u64)>,
    open_cell: Option<CellObject>,
    lookahead: Lookahead,
}

impl Markup {
    pub fn is_active(&self) -> bool {
        self.is_active
    }

    /// Takes over, and says so, if a line that starts so begins with a tag.
    pub fn begin(&mut self, start: &[u8]) -> bool {
        self.is_active =
            start.contains(&b'<') && is_tag(simplify(&decode(start)).trim_start().as_bytes());
        self.is_active
    }

    /// Reads one tag, or the text up to the next tag or the end of the line.
    pub fn step(&mut self, window: &mut Window, prose: &mut Prose) -> Result<(), Starved> {
        if self.text.is_empty() {
            self.line = window.line_number();
        }
        let start = window.line(256)?;
        if start.is_empty() {
            window.consume_line(0);
            self.end_line(prose);
            return Ok(());
        }
        let tag_length = if is_tag(start) { self.read_tag(window, prose)? } else { None };
        let length = tag_length.unwrap_or_else(|| {
            let length = memchr::memchr(b'<', &start[1..]).map_or(start.len(), |at| at + 1);
            // A long text comes in pieces, which must not split a character.
            let is_split = |at: usize| at == 256 && start[255] >= 0x80;
            let whole = || start.iter().rposition(|&byte| byte >= 0xc0).filter(|&at| at > 0);
            let length = is_split(length).then(whole).flatten().unwrap_or(length);
            self.text.push_str(&decode(&start[..length]));
            length
        });
        window.consume(length);
        if self.text.len() > LONGEST_LINE {
            self.flush(prose);
        }
        Ok(())
    }

    /// Reads the tag that the window starts with, and returns its length; `None` if it is none.
    fn read_tag(&mut self, window: &Window, prose: &mut Prose) -> Result<Option<usize>, Starved> {
        let (bytes, is_all) = match self.lookahead.is_fruitless(window) {
            true => (window.line(LONGEST_RECORD / 64)?, true),
            false => window.ahead(LONGEST_RECORD),
        };
        let mut reader = reader_of(bytes);
        match reader.read_event() {
            Err(Error::Syntax(SyntaxError::InvalidBangMarkup)) if bytes.len() > 8 => {
                return Ok(None);
            }
            Err(Error::Syntax(_)) if !is_all => return Err(Starved),
            Err(Error::Syntax(_)) => {
                self.lookahead.give_up(window);
                return Ok(None);
            }
            _ => {}
        }
        let length = reader.buffer_position() as usize;
        let tag = decode(&bytes[..length]);
        // An opener that is never closed must not borrow the end of a later one.
        let is_runaway = match reader_of(tag.as_bytes()).read_event() {
            Ok(Event::Comment(_)) => tag[1..].contains("<!--"),
            Ok(Event::CData(_)) => return Ok(Some("<![CDATA[".len())),
            Ok(Event::Start(start)) => !self.open(&start, false, window.line_number(), prose),
            Ok(Event::Empty(start)) => !self.open(&start, true, window.line_number(), prose),
            Ok(Event::End(end)) if !tag.contains(['\n', '\r']) => {
                self.close(&bare(end.local_name().as_ref()), prose);
                false
            }
            Ok(Event::DocType(_) | Event::Decl(_) | Event::PI(_)) => tag.lines().count() > 3,
            _ => true,
        };
        if is_runaway && tag.len() > 256 {
            self.lookahead.give_up(window);
        }
        Ok((!is_runaway).then_some(length))
    }

    /// Reads an opening tag, and tells whether it really is one.
    fn open(&mut self, tag: &BytesStart<'_>, is_empty: bool, line: u64, prose: &mut Prose) -> bool {
        let purpose = prose.entries.purpose;
        let is_name = |name: &str| {
            name.len() < 64 && name.starts_with(char::is_alphabetic) && !name.contains('\u{a0}')
        };
        let mut attributes = Vec::new();
        for attribute in tag.html_attributes().with_checks(false) {
            match attribute {
                Ok(found) if is_name(found.key.as_ref()) => {
                    attributes.push((found.key.as_ref().to_owned(), unescaped(&found.value)))
                }
                _ => return false,
            }
        }
        if !is_name(tag.name().as_ref()) || tag.name().as_ref().contains("//") {
            return false;
        }
        let name = bare(tag.local_name().as_ref());
        match &*name {
            "td" | "th" => {
                if self.cell_start.is_some() {
                    self.text.truncate(self.text.trim_end_matches(' ').len());
                    self.text.push('\t');
                } else {
                    self.flush(prose);
                }
                self.cell_start = Some(self.text.len());
            }
            "cell" => {
                self.flush(prose);
                let cell = self.open_cell.insert(CellObject::default());
                for (key, value) in &attributes {
                    cell.note(&bare(key), value, line);
                }
                self.cells.get_or_insert_with(|| (List::default(), line));
            }
            "input" if self.cell_start.is_some() => {
                let value = attributes.iter().find(|(key, _)| key.eq_ignore_ascii_case("value"));
                self.text.extend(value.map(|(_, value)| &**value).filter(|value| value.len() < 3));
            }
            // A picture of a digit must not pass for a blank.
            "img" if self.cell_start.is_some() && self.is_cell_short() => self.text.push('▣'),
            _ => self.part(&name, prose),
        }
        let board = |(key, value): &(String, String)| {
            let board = field_puzzle(value, line, purpose)?;
            // Pages are full of tokens and long numbers.
            let is_noise = |error: &ParseError| {
                error.likeness < Likeness::Board || error.kind() == Kind::Cell && value.len() != 81
            };
            let is_expected = key == "data" || Role::of(key) >= Role::Board;
            (is_expected || !board.as_ref().is_err_and(is_noise)).then(|| Named::new(key, board))
        };
        let mut puzzles =
            Record::new(attributes.iter().filter_map(board).take(64), purpose).puzzles();
        // `<values>` within `<puzzle>` is still the puzzle, so only a telling name is a label.
        if Role::of(&name) != Role::Unknown && name != "input" {
            prose.label(&name);
        }
        if let Some(rule) = attributes.iter().find_map(|(key, value)| names::rule(key, value)) {
            puzzles = vec![Named::new("", Err(ParseError::variant(line, rule)))];
        }
        prose.extend(puzzles.into_iter().flat_map(|puzzle| puzzle.boards).collect());
        if is_empty && name == "cell" {
            self.close(&name, prose);
        }
        true
    }

    fn close(&mut self, name: &str, prose: &mut Prose) {
        if name == "cell"
            && let Some(mut cell) = self.open_cell.take()
        {
            let text = std::mem::take(&mut self.text);
            if let Some(board) = line_puzzle(&text, self.line, prose.entries.purpose) {
                return prose.emit(board);
            }
            if !text.trim().is_empty() {
                cell.note("value", text.trim(), self.line);
            }
            let (value, details) = cell.finish(self.line);
            self.cells.get_or_insert_default().0.push_value(value, Some(details));
        } else if self.open_cell.is_none() && !matches!(name, "td" | "th") {
            if name != "row" {
                self.finish_cells(prose);
            }
            self.part(name, prose);
        }
    }

    /// Ends the text at a tag, unless the tag only dresses it or stands within a cell.
    fn part(&mut self, name: &str, prose: &mut Prose) {
        let is_in_cell =
            self.open_cell.is_some() || self.cell_start.is_some() && self.is_cell_short();
        if matches!(name, "tr" | "table") || !INLINE.contains(&name) && !is_in_cell {
            self.flush(prose);
            prose.skip(Gap::RULE);
        }
    }

    /// Whether the table's open cell could be a cell of a grid, and is not a part of the layout.
    fn is_cell_short(&self) -> bool {
        self.cell_start.is_some_and(|start| self.text[start..].trim().len() <= 6)
    }

    fn end_line(&mut self, prose: &mut Prose) {
        if self.is_cell_short() || self.open_cell.is_some() && self.text.trim().len() < 3 {
            self.text.truncate(self.text.trim_end_matches(' ').len());
        } else {
            self.flush(prose);
            self.open_cell = None;
            self.is_active = false;
        }
    }

    fn flush(&mut self, prose: &mut Prose) {
        let is_row = self.cell_start.take().is_some();
        let text = unescaped(&std::mem::take(&mut self.text));
        let text = simplify(text.trim_end_matches("]]>"));
        if is_row || !text.trim().is_empty() {
            prose.read(&text, self.line);
        }
    }

    fn finish_cells(&mut self, prose: &mut Prose) {
        if let Some((cells, line)) = self.cells.take()
            && let Shape::Board(board) = cells.shape(line)
        {
            prose.emit(board);
        }
    }

    pub fn finish(&mut self, prose: &mut Prose) {
        self.flush(prose);
        self.finish_cells(prose);
    }
}

fn is_tag(text: &[u8]) -> bool {
    matches!(text, [b'<', b'/' | b'!' | b'?' | b'a'..=b'z' | b'A'..=b'Z', ..])
}

fn reader_of(bytes: &[u8]) -> quick_xml::Reader<&[u8]> {
    let mut reader = quick_xml::Reader::from_reader(bytes);
    reader.config_mut().allow_unmatched_ends = true;
    reader
}

/// The text with its entities resolved, or as it is if one is unknown.
fn unescaped(text: &str) -> String {
    let text = text.replace("&nbsp;", " ");
    unescape(&text).map_or_else(|_| text.clone(), String::from)
}
