//! What a table's header says about the records under it.

use std::borrow::Cow;
use std::ops::Range;

use super::flat;
use super::literal::field_puzzle;
use super::prose::{line_puzzle, without_comment};
use crate::text::boards::assemble::of_cells;
use crate::text::boards::line::rounded_to_zeros;
use crate::text::boards::symbols::{is_cell, simplify};
use crate::text::boards::value::Value;
use crate::text::choice::{Named, Purpose, Record};
use crate::text::columns::Columns;
use crate::text::entry::{Entry, Outcome, is_full};
use crate::text::error::{Likeness, ParseError, ParseErrorKind as Kind, counted, quoted};
use crate::text::names::{self, Role, bare};

pub struct Header {
    pub headings: Vec<String>,
    /// Where a board may stand: in one column, or in 81.
    places: Vec<(Range<usize>, Role)>,
    /// The column whose heading most plainly names the puzzle.
    pub named: Option<usize>,
    /// The table is our own output.
    is_ours: bool,
    /// The last line of the last record, or else of the header.
    pub last_line: u64,
    /// Until there is a record, the header may be a mere title.
    pub has_records: bool,
}

/// What may be a record: its first line, and its fields.
pub struct Fields<'a> {
    pub text: &'a str,
    pub line: u64,
    pub fields: &'a [Cow<'a, str>],
    pub purpose: Purpose,
}

impl Fields<'_> {
    fn get(&self, column: usize) -> &str {
        self.fields.get(column).map_or("", |field| field.trim())
    }

    /// What the line would be without a header.
    fn read_alone(&self) -> Option<Outcome> {
        line_puzzle(&simplify(self.text), self.line, self.purpose)
    }

    fn holds(&self, column: usize) -> String {
        let field = self.get(column);
        format!("holds {}", if field.is_empty() { "nothing".into() } else { quoted(field) })
    }
}

impl Header {
    pub fn new(fields: &[Cow<'_, str>], line: u64) -> Option<Header> {
        let headings: Vec<String> = fields.iter().map(|field| field.trim().into()).collect();
        if headings.iter().filter(|heading| !heading.is_empty()).count() < 2 {
            return None;
        }
        // Headings such as `c0` to `c80`, or `A1` to `I9`, have a cell each.
        let is_numbered = |heading: &&String| heading.contains(|c: char| c.is_ascii_digit());
        let (mut places, mut start) = (Vec::new(), 0);
        while start < headings.len() {
            let run = headings[start..].iter().take_while(is_numbered).count();
            let width = match run {
                1.. if run.is_multiple_of(81) => 81,
                // With a column lost, another must not make up the number.
                79 | 80 => run,
                _ => 1,
            };
            places.push((start..start + width, Role::of(&headings[start])));
            start += width;
        }
        let plainness = |(columns, role): &&(Range<usize>, Role)| {
            let name = bare(&headings[columns.start]);
            (*role, name == "puzzle", name.contains("puzzle"))
        };
        let named = places.iter().filter(|place| place.0.len() == 1 && place.1 >= Role::Board);
        let named = named.rev().max_by_key(plainness).map(|(columns, _)| columns.start);
        let is_ours = ["file", "line"].iter().all(|key| fields.iter().any(|field| field == key));
        Some(Header { headings, places, named, is_ours, last_line: line, has_records: false })
    }

    /// The record's puzzle, or why it has none; `None` if it is no record of this table.
    pub fn read(&self, record: &Fields<'_>) -> Option<Outcome> {
        let (puzzle, taken) = self.read_flat(record).or_else(|| self.choose(record))?;
        let mut puzzle = puzzle.and_then(|entry| self.check(entry, &taken, record));
        match &mut puzzle {
            Ok(entry) => entry.set_columns(self.other_columns(&taken, record)),
            Err(error) => error.columns = self.other_columns(&taken, record),
        }
        Some(puzzle)
    }

    /// What [`Header::choose`] would give, if [`flat`] can read the record.
    fn read_flat(&self, record: &Fields<'_>) -> Option<(Outcome, Range<usize>)> {
        let is_flat = record.purpose == Purpose::Puzzles
            && self.places.len() == self.headings.len()
            && !without_comment(record.text).is_empty();
        let named = self.named.filter(|_| is_flat)?;
        let fields = (0..self.headings.len()).map(|column| record.get(column));
        Some((Ok(flat::entry(fields, named, record.line)?), named..named + 1))
    }

    /// The record's puzzle, and the columns in which it stands.
    fn choose(&self, record: &Fields<'_>) -> Option<(Outcome, Range<usize>)> {
        let mut boards = Vec::new();
        let mut filled = Vec::new();
        for (columns, role) in &self.places {
            let name = &self.headings[columns.start];
            let board = self.board(columns, record);
            filled.extend(board.is_some().then_some(columns));
            let board = board.or_else(|| self.failed_answer(columns.start, *role, record));
            boards.extend(board.map(|board| Named::with_role(name, *role, board)));
        }
        let is_filled = |column: usize| filled.iter().any(|columns| columns.start == column);
        let named = self.named.filter(|&column| !self.holds_a_count(column, record));
        // `#1` may be a record's name, but `#` before its puzzle makes it a comment.
        let has_puzzle = named.map_or(!filled.is_empty(), is_filled);
        if without_comment(record.text).is_empty()
            && (!self.fits(record) || is_filled(0) || !has_puzzle)
        {
            return None;
        }
        let choice = Record::new(boards, record.purpose);
        Some(match named {
            Some(column) if has_puzzle => {
                (choice.main_puzzle(self.is_ours)?.boards.pop()?, column..column + 1)
            }
            Some(column) => (Err(self.missing(column, record)?), column..column + 1),
            None if self.fits(record) && (has_puzzle || self.last_line + 1 == record.line) => {
                let mut chosen = choice.only_puzzle(record.line)?;
                let taken =
                    filled.iter().find(|columns| self.headings[columns.start] == chosen.name);
                (chosen.boards.pop()?, taken.map_or(0..0, |&columns| columns.clone()))
            }
            None => return None,
        })
    }

    /// Whether the record has a field for each heading. It may end in a separator.
    fn fits(&self, record: &Fields<'_>) -> bool {
        let spare = record.fields.get(self.headings.len()..);
        spare.is_some_and(|spare| spare.len() <= 1 && spare.iter().all(|field| field.is_empty()))
    }

    fn board(&self, columns: &Range<usize>, record: &Fields<'_>) -> Option<Outcome> {
        if columns.len() == 1 {
            return field_puzzle(record.get(columns.start), record.line, record.purpose);
        }
        let value = |column| Value::of_field(simplify(record.get(column)).trim(), record.line);
        let mut in_order = Vec::from_iter(columns.clone());
        in_order.sort_by_cached_key(|&column| cell_order(&self.headings[column]));
        let values: Vec<Value> = in_order.into_iter().map(value).collect();
        let has_marks = values.iter().all(|value| matches!(value, Value::Digits(_)))
            && values.iter().any(Value::is_group);
        let cells = values.iter().filter(|value| !value.is_wrong()).count();
        (self.fits(record) && cells > 40 && values.iter().any(|value| *value != Value::EMPTY)).then(
            || match values.len() {
                81 => of_cells(|index| (&values[index], record.line), has_marks, record.line),
                count => {
                    Err(Kind::Shape.at(record.line, format!("{count} columns of cells, 81 needed")))
                }
            },
        )
    }

    /// A column for answers has one in every record, if only an unreadable one.
    fn failed_answer(&self, column: usize, role: Role, record: &Fields<'_>) -> Option<Outcome> {
        let is_due =
            role == Role::Answer || role == Role::Solution && !record.get(column).is_empty();
        (record.purpose == Purpose::Attempts && is_due).then(|| {
            let cause = format!("{} {}", quoted(&self.headings[column]), record.holds(column));
            Err(Kind::NoPuzzle.at(record.line, cause).like(Likeness::None))
        })
    }

    /// Whether a column such as `Givens` says how many there are.
    fn holds_a_count(&self, column: usize, record: &Fields<'_>) -> bool {
        record.get(column).parse::<u8>().is_ok()
            && bare(&self.headings[column]).starts_with("given")
    }

    /// Why the named column has no puzzle; `None` if the line is better read on its own.
    fn missing(&self, column: usize, record: &Fields<'_>) -> Option<ParseError> {
        let (field, fits) = (record.get(column), self.fits(record));
        let is_at_fault = match record.read_alone() {
            // No other column may stand in for a missing puzzle, though it may for its number.
            Some(Ok(other)) if is_full(&other.puzzle) => true,
            Some(Ok(_)) if field.parse::<u32>().is_ok() => false,
            Some(Ok(_)) => fits && (self.has_records || field.is_empty()),
            Some(Err(_)) => fits && self.has_records,
            None if self.has_records => {
                let is_void = record.fields.iter().all(|field| field.trim().is_empty());
                let is_header = record.fields.iter().any(|field| Role::of(field) >= Role::Board);
                fits && self.last_line + 1 == record.line && !is_void && !is_header
            }
            // What is left of a puzzle, such as `#VALUE!`, rather than a cell of a grid.
            None => {
                fits && (field.starts_with('#') || field.len() > 9 && field.bytes().all(is_cell))
            }
        };
        let cause = format!("the puzzle's column {}", record.holds(column));
        is_at_fault.then(|| Kind::NoPuzzle.at(record.line, cause))
    }

    /// Holds the puzzle, which stands in the columns `taken`, against the rest of its record.
    fn check(&self, entry: Entry, taken: &Range<usize>, record: &Fields<'_>) -> Outcome {
        let others = (0..record.fields.len()).filter(|column| !taken.contains(column));
        if let Some(error) = rounded_to_zeros(others.map(|column| record.get(column)), record.line)
        {
            return Err(error);
        }
        let mut settings = self.headings.iter().zip(record.fields).filter(|_| !self.is_ours);
        if let Some(rule) = settings.find_map(|(key, value)| names::rule(key, value)) {
            return Err(ParseError::variant(record.line, rule));
        }
        // A lost separator may have moved another column into the puzzle's place.
        let is_confirmed =
            || matches!(record.read_alone(), Some(Ok(alone)) if alone.puzzle == entry.puzzle);
        if !self.fits(record) && (is_full(&entry.puzzle) || !is_confirmed()) {
            let fields = counted(record.fields.len(), "field");
            let cause = format!("{fields}, but the header has {}", self.headings.len());
            return Err(Kind::Shape.at(record.line, cause));
        }
        Ok(entry)
    }

    fn other_columns(&self, taken: &Range<usize>, record: &Fields<'_>) -> Columns {
        // A separator at either end of a line, as in Markdown, makes no column.
        let is_edge = |column: usize| {
            (column == 0 || column + 1 == self.headings.len())
                && self.headings[column].is_empty()
                && record.get(column).is_empty()
        };
        let kept =
            (0..self.headings.len()).filter(|&column| !taken.contains(&column) && !is_edge(column));
        let field = |column| {
            if is_edge(0) {
                record.get(column)
            } else {
                record.fields.get(column).map_or("", |field| field)
            }
        };
        Columns::new(kept.map(|column| (self.headings[column].as_str(), field(column))))
    }
}

/// Sorts headings such as `c10`, `r2c1` or `B1` as their cells stand on the board.
fn cell_order(heading: &str) -> (Option<char>, Option<u32>) {
    let digits: String = heading.chars().filter(char::is_ascii_digit).collect();
    (heading.chars().find(|c| c.is_alphabetic()), digits.parse().ok())
}
