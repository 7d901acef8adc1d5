//! What a list is, judged by its shape: nine values are a row, nine rows or 81 values a board.

use super::cell_object::{self, Details};
use crate::text::boards::assemble::{assemble, of_cells};
use crate::text::boards::row::{Layout, Row};
use crate::text::boards::symbols::LONG_RUN;
use crate::text::boards::value::Value;
use crate::text::entry::Outcome;
use crate::text::error::{Likeness, ParseError, ParseErrorKind as Kind};

/// A list stops keeping its values, and its rows, when it has far too many for a board.
const MOST_VALUES: usize = 1000;
const MOST_ROWS: usize = 100;
const WIDEST_ROW: usize = 30;

/// The members of an open list that are no boards.
#[derive(Default)]
pub struct List {
    values: Vec<Value>,
    /// One for each value, here or in a row.
    details: Vec<Details>,
    rows: Vec<Row>,
    objects: usize,
}

pub enum Shape {
    Board(Outcome),
    Row(Row, Vec<Details>),
    Other,
}

impl List {
    pub fn is_empty(&self) -> bool {
        self.values.len() == self.objects && self.rows.is_empty()
    }

    /// Whether it has some values, but less than a row.
    pub fn is_short(&self) -> bool {
        (1..8).contains(&self.values.len()) && self.rows.iter().all(|row| row.values.len() < 8)
    }

    pub fn push_value(&mut self, value: Value, details: Option<Details>) {
        if self.values.len() < MOST_VALUES {
            self.values.push(value);
            self.details.push(details.unwrap_or_default());
            self.objects += usize::from(details.is_some());
        }
    }

    pub fn push_row(&mut self, row: Row, details: Vec<Details>) {
        if self.rows.len() < MOST_ROWS {
            self.rows.push(row);
            self.details.extend(details);
        }
    }

    /// What the list, which opened on `line`, amounts to.
    pub fn shape(mut self, line: u64) -> Shape {
        let cells = self.values.iter().filter(|value| !value.is_wrong()).count();
        let is_row = |row: &Row| (8..=10).contains(&row.values.len());
        let has_rows = self.rows.iter().any(is_row);
        if self.rows.iter().filter(|row| is_row(row)).count() >= 8 {
            // The `[9]` of a type such as `[9]int`.
            self.rows.retain(|row| row.values.len() > 1);
        }
        let are_all = |width| self.rows.iter().all(|row| row.values.len() == width);
        let is_square = self.rows.len() >= 4 && are_all(self.rows.len());
        let in_rows = || self.rows.iter().flat_map(|row| &row.values);
        let has_cells = in_rows().any(|value| !value.is_wrong());
        let board =
            if self.rows.len() >= 17 && are_all(3) && in_rows().all(|value| !value.is_wrong())
                || (17..81).contains(&self.objects)
                    && self.details.iter().all(|cell| cell.row.is_some())
            {
                Err(ParseError::coordinates(line).like(Likeness::Board))
            } else if self.rows.len() == 81
                || self.rows.len() == 9 && self.rows.iter().all(is_row) && !has_cells
            {
                return unknown_cells(in_rows(), line);
            } else if self.rows.len() >= 2 && has_cells && (has_rows || is_square) {
                // A `null` or a number among the rows stands where a row should.
                self.rows.extend((0..cells).map(|_| Row::new(line, Vec::new(), Layout::Spaced)));
                assemble(&Vec::from_iter(&self.rows))
            } else if self.values.len() == 81 && cells <= 40 {
                return unknown_cells(self.values.iter(), line);
            } else if self.is_flat_board(cells) {
                self.flat_board(line)
            } else if (cells > 0 || self.values.len() == 9) && self.values.len() <= WIDEST_ROW {
                self.details.truncate(self.values.len());
                return Shape::Row(Row::new(line, self.values, Layout::Spaced), self.details);
            } else {
                return Shape::Other;
            };
        Shape::Board(board.and_then(|entry| cell_object::apply(entry, &self.details)))
    }

    fn is_flat_board(&self, cells: usize) -> bool {
        // Objects are many things, so only their number shows that they are cells.
        let is_about_right = self.objects == 0 || (79..=83).contains(&self.values.len());
        let is_small_board = self.values.len() == 16
            && self.objects == 0
            && self.values.iter().all(Value::is_below_five);
        (cells >= LONG_RUN || is_small_board) && cells > self.values.len() / 2 && is_about_right
    }

    fn flat_board(&self, line: u64) -> Outcome {
        match self.values.len() {
            81 => of_cells(|index| (&self.values[index], line), false, line),
            count @ (16 | 256) => {
                Err(ParseError::other_size(line, count.isqrt()).like(Likeness::Faint))
            }
            MOST_VALUES => {
                Err(Kind::Shape.at(line, format!("{MOST_VALUES} or more cells, 81 needed")))
            }
            count => {
                let likeness = if count < 60 { Likeness::Faint } else { Likeness::Puzzle };
                Err(Kind::Shape.at(line, format!("{count} cells, 81 needed")).like(likeness))
            }
        }
    }
}

/// Something with a board's shape but not its digits, such as a mask. It must not be passed over
/// for a solution beside it, unless it is the same everywhere and so says nothing.
fn unknown_cells<'a>(mut values: impl Iterator<Item = &'a Value>, line: u64) -> Shape {
    let text =
        |value: &'a Value| if let Value::Wrong(text, _) = value { Some(&**text) } else { None };
    let first = values.next().and_then(text).filter(|&first| first != "{…}");
    if first.is_some() && values.all(|value| text(value) == first) {
        return Shape::Other;
    }
    let cause = "has the shape of a board, but its cells are not digits and blanks";
    Shape::Board(Err(Kind::Cell.at(line, cause).like(Likeness::Board)))
}
