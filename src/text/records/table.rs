//! Tables with a header, parsed by `csv` a record at a time.

use std::io::{Cursor, SeekFrom};
use std::ops::Range;
use std::sync::Arc;

use csv::{ByteRecord, Position, ReaderBuilder};

use super::literal::field_puzzle;
use super::prose::{Prose, line_puzzle, without_comment};
use crate::text::boards::assemble::of_cells;
use crate::text::boards::line;
use crate::text::boards::symbols::{is_cell, is_rule, simplify};
use crate::text::boards::value::Value;
use crate::text::choice::{Named, Purpose, Record};
use crate::text::entry::{Outcome, is_full};
use crate::text::error::{Likeness, ParseError, ParseErrorKind as Kind, counted, quoted};
use crate::text::names::{self, Role, bare};
use crate::text::window::{Lookahead, Starved, Window, count_line_ends, decode};

const SEPARATORS: [u8; 4] = *b",;\t|";
/// A line with more fields is neither a header nor a record.
const MOST_FIELDS: usize = 2000;

/// The table that the input is in, if any.
#[derive(Default)]
pub struct Tables {
    table: Option<Table>,
    /// A parser for each separator, since one is costly to build.
    parsers: [Option<Box<csv::Reader<Cursor<Vec<u8>>>>>; 4],
    record: ByteRecord,
    lookahead: Lookahead,
}

struct Table {
    /// An index into [`SEPARATORS`].
    separator: usize,
    headings: Vec<Arc<str>>,
    /// Where a board may stand: in one column, or in 81.
    places: Vec<(Range<usize>, Role)>,
    /// The column whose heading most plainly names the puzzle.
    named: Option<usize>,
    /// The last line of the last record, or else of the header.
    last_line: u64,
    /// Until there is a record, the header may be a mere title.
    has_records: bool,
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
            let Some(table) = Table::new(separator, &self.fields(), line) else { continue };
            // A remark with a comma in it does not end a table that names its puzzles.
            let is_running = |old: &Table| old.named.is_some() && old.last_line + 1 == line;
            if table.named.is_some() || !self.table.as_ref().is_some_and(is_running) {
                let is_named = table.named.is_some();
                self.table = Some(table);
                if is_named {
                    return;
                }
            }
        }
    }

    /// Reads the record that starts with the line `text`, and returns its length in bytes. Gives
    /// `None` if the line is no record.
    pub fn read(
        &mut self,
        text: &str,
        window: &Window,
        prose: &mut Prose,
    ) -> Result<Option<usize>, Starved> {
        let Some(table) = &self.table else { return Ok(None) };
        let (separator, width) = (table.separator, table.headings.len());
        let separators = memchr::memchr_iter(SEPARATORS[separator], text.as_bytes()).count();
        let is_json = text.starts_with("{\"") || text.starts_with("[[") || text.starts_with("[\"");
        if separators >= MOST_FIELDS
            || separators == 0 && !text.starts_with('"')
            || is_json
            || is_rule(text)
        {
            return Ok(None);
        }
        let mut length = window.line(usize::MAX)?.len();
        if self.split(separator, text.as_bytes()).is_none() {
            match self.split_lines(separator, width, window)? {
                Some(whole) => length = whole,
                None => drop(self.split(separator, text.as_bytes())),
            }
        }
        let (fields, line) = (self.fields(), window.line_number());
        let table = self.table.as_mut().expect("the table is still there");
        let Some(puzzle) = table.read(&fields, text, line, prose.entries.purpose) else {
            return Ok(None);
        };
        table.last_line = line + count_line_ends(&window.unread()[..length]);
        table.has_records = true;
        // A sum of puzzles can have 81 digits.
        let is_total = bare(&fields[0]) == "total"
            && puzzle.as_ref().ok().is_none_or(|entry| entry.puzzle.clash().is_some());
        if !is_total {
            prose.emit(puzzle);
        }
        Ok(Some(length))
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
        let fields = self.fields();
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

    fn fields(&self) -> Vec<String> {
        self.record.iter().map(|field| decode(field).into_owned()).collect()
    }
}

impl Table {
    fn new(separator: usize, fields: &[String], line: u64) -> Option<Table> {
        let headings: Vec<Arc<str>> = fields.iter().map(|field| field.trim().into()).collect();
        if headings.iter().filter(|heading| !heading.is_empty()).count() < 2 {
            return None;
        }
        // Headings such as `c0` to `c80`, or `A1` to `I9`, have a cell each.
        let is_numbered = |index: usize| headings[index].contains(|c: char| c.is_ascii_digit());
        let (mut places, mut start) = (Vec::new(), 0);
        while start < headings.len() {
            let run = (start..headings.len()).take_while(|&index| is_numbered(index)).count();
            let width = if run > 0 && run.is_multiple_of(81) { 81 } else { 1 };
            places.push((start..start + width, Role::of(&simplify(&headings[start]))));
            start += width;
        }
        let named =
            places.iter().filter(|(columns, role)| columns.len() == 1 && *role >= Role::Board);
        let named = named.rev().max_by_key(|(columns, role)| {
            let name = bare(&headings[columns.start]);
            (*role, name == "puzzle", name.contains("puzzle"))
        });
        let named = named.map(|(columns, _)| columns.start);
        Some(Table { separator, headings, places, named, last_line: line, has_records: false })
    }

    fn column(&self, heading: &str) -> Option<usize> {
        self.headings.iter().position(|other| **other == *heading)
    }

    /// The record's puzzle, or why it has none; `None` if `text` is no record of this table.
    fn read(&self, fields: &[String], text: &str, line: u64, purpose: Purpose) -> Option<Outcome> {
        let width = self.headings.len();
        let fits = fields.len() == width || fields.len() == width + 1 && fields[width].is_empty();
        let field = |column: usize| fields.get(column).map_or("", |field| field.trim());
        let mut boards: Vec<(&Range<usize>, Named)> = Vec::new();
        for (columns, role) in &self.places {
            let name = &self.headings[columns.start];
            let board = match columns.len() {
                1 => self.board(columns.start, *role, field(columns.start), line, purpose),
                _ => fits.then(|| wide_board(&fields[columns.clone()], line)).flatten(),
            };
            boards.extend(board.map(|board| {
                (columns, Named { name: name.to_string(), role: *role, boards: vec![board] })
            }));
        }
        let has_board = |column| {
            let is_board = |board: &Named| {
                board.boards[0].as_ref().err().is_none_or(|error| error.likeness > Likeness::None)
            };
            boards.iter().any(|(columns, board)| columns.start == column && is_board(board))
        };
        let named = self
            .named
            .filter(|&column| has_board(column) || !self.holds_a_count(column, field(column)));
        // A comment is a record only if it has the look of one, and not just its mark before one.
        if without_comment(text).is_empty()
            && (!fits
                || has_board(0)
                || named.is_some_and(|column| column > 0 && !has_board(column))
                || named.is_none() && !(1..width).any(has_board))
        {
            return None;
        }
        let mut failure = None;
        match named {
            Some(column) if !has_board(column) => {
                failure = Some(self.missing(column, fields, text, fits, line)?)
            }
            None if !fits || boards.is_empty() => return None,
            None if self.last_line + 1 < line && !(0..width).any(has_board) => return None,
            _ => {}
        }
        let is_ours = self.column("file").and(self.column("line")).is_some();
        let starts: Vec<(String, Range<usize>)> = boards
            .iter()
            .map(|(columns, board)| (board.name.clone(), (*columns).clone()))
            .collect();
        let record = Record::new(boards.into_iter().map(|(_, board)| board), purpose);
        let chosen =
            if named.is_some() { record.main_puzzle(is_ours) } else { record.only_puzzle(line) };
        let (mut puzzle, taken) = match (failure, chosen) {
            (Some(error), _) => (Err(error), named.map_or(0..0, |column| column..column + 1)),
            (None, chosen) => {
                let mut chosen = chosen?;
                let taken = starts.into_iter().find(|(name, _)| *name == chosen.name)?.1;
                (chosen.boards.pop()?, named.map_or(taken, |column| column..column + 1))
            }
        };
        let others = || fields.iter().enumerate().filter(|(column, _)| !taken.contains(column));
        if let Ok(entry) = &puzzle {
            // A lost separator may have moved another column into the puzzle's place.
            let is_confirmed = || {
                line_puzzle(&simplify(text), line, purpose)
                    .is_some_and(|alone| alone.is_ok_and(|alone| alone.puzzle == entry.puzzle))
            };
            if let Some(error) = line::rounded_to_zeros(others().map(|(_, field)| &**field), line) {
                puzzle = Err(error);
            } else if let Some(rule) = self
                .headings
                .iter()
                .zip(fields)
                .find_map(|(key, value)| names::rule(key, value))
                .filter(|_| !is_ours)
            {
                puzzle = Err(ParseError::variant(line, rule));
            } else if !fits && (is_full(&entry.puzzle) || !is_confirmed()) {
                let cause =
                    format!("{}, but the header has {width}", counted(fields.len(), "field"));
                puzzle = Err(Kind::Shape.at(line, cause));
            }
        }
        // A Markdown table has bars at both ends, and its fields are padded.
        let is_markdown = SEPARATORS[self.separator] == b'|';
        let is_kept = |column: &usize| {
            !taken.contains(column)
                && !(self.headings[*column].is_empty()
                    && field(*column).is_empty()
                    && (is_markdown || *column + 1 == width))
        };
        let value = |column: usize| {
            if is_markdown { field(column) } else { fields.get(column).map_or("", |field| field) }
        };
        let columns = (0..width)
            .filter(is_kept)
            .map(|column| (self.headings[column].clone(), value(column).into()))
            .collect();
        match &mut puzzle {
            Ok(entry) => entry.set_columns(columns),
            Err(error) => error.columns = columns,
        }
        Some(puzzle)
    }

    /// The board in one field. A column for answers has one in every record, if only a failed one.
    fn board(
        &self,
        column: usize,
        role: Role,
        field: &str,
        line: u64,
        purpose: Purpose,
    ) -> Option<Outcome> {
        let is_due = purpose == Purpose::Attempts
            && (role == Role::Answer || role == Role::Solution && !field.is_empty());
        field_puzzle(field, line, purpose).or_else(|| {
            let cause = || {
                format!("the column {} holds {}", quoted(&self.headings[column]), content(field))
            };
            is_due.then(|| Err(Kind::NoPuzzle.at(line, cause()).like(Likeness::None)))
        })
    }

    /// Whether a column such as `Givens` says how many there are.
    fn holds_a_count(&self, column: usize, field: &str) -> bool {
        field.parse::<u8>().is_ok() && bare(&self.headings[column]).starts_with("given")
    }

    /// Why the named column has no puzzle; `None` if the line is better read on its own.
    fn missing(
        &self,
        column: usize,
        fields: &[String],
        text: &str,
        fits: bool,
        line: u64,
    ) -> Option<ParseError> {
        let field = fields.get(column).map_or("", |field| field.trim());
        let is_at_fault = match line_puzzle(&simplify(text), line, Purpose::Puzzles) {
            // Nor may another column stand in for a puzzle that is missing.
            Some(Ok(other)) => {
                is_full(&other.puzzle)
                    || fits
                        && field.parse::<u32>().is_err()
                        && (self.has_records || field.is_empty())
            }
            Some(Err(_)) => fits && self.has_records,
            None if self.has_records => {
                let is_void = fields.iter().all(|field| field.trim().is_empty());
                let is_header = fields.iter().any(|field| Role::of(field) >= Role::Board);
                fits && self.last_line + 1 == line && !is_void && !is_header
            }
            // What is left of a puzzle, such as `#VALUE!`, rather than a cell of a grid.
            None => {
                fits && (field.starts_with('#') || field.len() > 9 && field.bytes().all(is_cell))
            }
        };
        is_at_fault.then(|| {
            Kind::NoPuzzle.at(line, format!("the puzzle's column holds {}", content(field)))
        })
    }
}

fn content(field: &str) -> String {
    if field.is_empty() { "nothing".into() } else { quoted(field) }
}

/// A board with a column for each cell; `None` if they are all empty.
fn wide_board(fields: &[String], line: u64) -> Option<Outcome> {
    let values: Vec<Value> =
        fields.iter().map(|field| Value::of_field(simplify(field).trim(), line)).collect();
    let has_marks = values.iter().all(|value| matches!(value, Value::Digits(_)))
        && values.iter().any(Value::is_group);
    let cells = values.iter().filter(|value| !value.is_wrong()).count();
    (cells > 40 && values.iter().any(|value| *value != Value::EMPTY))
        .then(|| of_cells(|index| (&values[index], line), has_marks, line))
}
