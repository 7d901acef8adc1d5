//! Nine rows to a puzzle.

use super::row::{Layout, Row};
use super::value::{Value, count_up};
use crate::board::{Digit, DigitSet, Puzzle};
use crate::text::entry::{Entry, Outcome};
use crate::text::error::{ParseError, ParseErrorKind as Kind, counted, quoted};

/// The puzzle that these rows, of which there is at least one, make together.
pub fn assemble(rows: &[&Row]) -> Outcome {
    let line = rows[0].line;
    if let Some(puzzle) = plain_givens(rows) {
        return Ok(Entry::new(puzzle, line));
    }
    check_all(rows)?;
    let columns = cell_columns(rows);
    let width = usual_width(rows);
    let values = || rows.iter().flat_map(|row| &row.values);
    let groups = values().filter(|value| value.is_group()).count();
    let has_marks = groups > values().filter_map(Value::blank_mark).count();
    for (number, row) in (1..).zip(rows) {
        let width = if columns.is_some() { row.values.len() } else { width };
        check_shape(row, rows, width, has_marks)
            .map_err(|fault| Kind::Shape.at(row.line, format!("row {number} {fault}")))?;
    }
    let Some(columns) = columns else {
        let cause = format!("rows have {width} cells, 9 needed; it is unclear which are spare");
        return Err(Kind::Ambiguous.at(line, cause));
    };
    let cell = |index: usize| (&rows[index / 9].values[columns[index % 9]], rows[index / 9].line);
    of_cells(cell, has_marks, line)
}

/// The puzzle of the cells, each of which comes as its value and its line.
pub fn of_cells<'a>(
    cell: impl Fn(usize) -> (&'a Value, u64),
    has_marks: bool,
    line: u64,
) -> Outcome {
    let mut cells = [DigitSet::ALL; 81];
    for (index, set) in cells.iter_mut().enumerate() {
        let (value, line) = cell(index);
        *set = candidates(value, has_marks, index, line)?;
    }
    let values = || (0..81).map(|index| cell(index).0);
    let marks = || values().filter_map(Value::blank_mark);
    let nine = Value::Digits(Digit::from_index(8).into());
    if marks().any(|mark| mark == b'0')
        && marks().any(|mark| mark != b'0')
        && marks().count() < 81
        && values().all(|value| *value != nine)
    {
        let cause = "has 0 beside other blanks, and no 9: its digits may run from 0 to 8";
        return Err(Kind::Ambiguous.at(line, cause));
    }
    let puzzle = if has_marks { Puzzle::from_marks(cells) } else { Puzzle::from_given_sets(cells) };
    Ok(Entry::new(puzzle, line))
}

/// The common case in one pass: nine even rows of nine givens and blanks, with one blank mark.
fn plain_givens(rows: &[&Row]) -> Option<Puzzle> {
    let is_plain = |row: &&Row| {
        matches!(row.layout, Layout::Packed | Layout::Spaced)
            && row.values.len() == 9
            && !row.uneven
    };
    if rows.len() != 9 || !rows.iter().all(is_plain) {
        return None;
    }
    let (mut cells, mut blank) = ([DigitSet::ALL; 81], None);
    for (cells, row) in cells.chunks_mut(9).zip(rows) {
        for (cell, value) in cells.iter_mut().zip(&row.values) {
            match value {
                Value::Blank(mark) if *blank.get_or_insert(mark) == mark => {}
                Value::Digits(set) if set.single().is_some() => *cell = *set,
                _ => return None,
            }
        }
    }
    Some(Puzzle::from_given_sets(cells))
}

/// Checks the rows as a whole.
fn check_all(rows: &[&Row]) -> Result<(), ParseError> {
    let line = rows[0].line;
    let count = rows.len();
    let is_collapsed = |row: &&&Row| {
        let is_digit = |value: &Value| matches!(value, Value::Digits(_)) && !value.is_group();
        row.values.len() < 9 && row.values.iter().all(is_digit)
    };
    if count != 9 && count >= 4 && rows.iter().all(|row| row.values.len() == count) {
        return Err(ParseError::other_size(line, count));
    }
    if count >= 17 && rows.iter().all(|row| row.values.len() == 3) && count != 27 {
        return Err(ParseError::coordinates(line));
    }
    let cause = if count == 1 && !rows[0].is_sound() {
        "neither a puzzle nor a row; on one line, each blank needs a mark such as '.'".into()
    } else if rows.iter().filter(is_collapsed).count() > count.max(4) / 2 {
        "rows have fewer than 9 cells and no blank marks, so the columns are unknown".into()
    } else if count != 9 {
        let is_hollow = |row: &&Row| row.filler() == Some(b' ');
        let unclear = count > 9 && rows.iter().any(is_hollow);
        let hint = if unclear { "; it is unclear which empty rows belong to it" } else { "" };
        format!("the grid starting here has {}, 9 needed{hint}", counted(count, "row"))
    } else {
        return Ok(());
    };
    Err(Kind::Shape.at(line, cause))
}

/// The width that most rows have, if they are wide enough; a row that differs is at fault.
fn usual_width(rows: &[&Row]) -> usize {
    let is_usual = |&width: &usize| rows.iter().filter(|row| row.values.len() == width).count() > 4;
    rows.iter().map(|row| row.values.len()).find(is_usual).unwrap_or(9).max(9)
}

/// Which nine columns hold the cells, if that is certain. The others are labels or empty.
fn cell_columns(rows: &[&Row]) -> Option<Vec<usize>> {
    // With every blank marked, it does not matter which rows end in a separator.
    let fills_nine = |row: &&Row| {
        row.values.len() >= 9
            && row.values.iter().enumerate().all(|(i, value)| (*value == Value::EMPTY) == (i >= 9))
    };
    if rows.iter().all(fills_nine) {
        return Some((0..9).collect());
    }
    let width = rows[0].values.len();
    if width < 9 || rows.iter().any(|row| row.values.len() != width) {
        return None;
    }
    let column = |index: usize| rows.iter().map(move |row| &row.values[index]);
    let first = usize::from(width > 9 && count_up(column(0)));
    let is_used = |index| column(first + index).any(|value| *value != Value::EMPTY);
    Some(nine_of(width - first, is_used)?.iter().map(|index| first + index).collect())
}

/// Which nine of `count` rows or columns are the grid's, if only one choice takes in all that are
/// used. The nine lie side by side between margins, or in threes between spacers.
pub fn nine_of(count: usize, is_used: impl Fn(usize) -> bool) -> Option<Vec<usize>> {
    let used: Vec<usize> = (0..count).filter(|&index| is_used(index)).collect();
    let first = used.first().copied().unwrap_or(0);
    let choices = [0, 1].into_iter().flat_map(|spacer| {
        let nine = move |start| (0..9).map(|i| start + i + i / 3 * spacer).collect::<Vec<_>>();
        (first.saturating_sub(10)..=first).map(nine)
    });
    let mut choices =
        choices.filter(|nine| nine[8] < count && used.iter().all(|index| nine.contains(index)));
    choices.next().filter(|_| choices.next().is_none())
}

/// Checks that a row has its cells where the other rows have theirs.
fn check_shape(row: &Row, rows: &[&Row], width: usize, has_marks: bool) -> Result<(), String> {
    let count = row.values.len();
    let is_marked =
        |other: &&Row| other.values.iter().filter_map(Value::blank_mark).any(|mark| mark != b' ');
    if row.layout == Layout::Placed && (has_marks || rows.iter().any(is_marked)) {
        let written = row.values.iter().filter(|&value| *value != Value::EMPTY).count();
        return Err(format!("has {}, 9 needed", counted(written, "cell")));
    }
    if count != width {
        let cells = counted(count, if has_marks { "candidate group" } else { "cell" });
        let wanted = if width == 9 { "9 needed".into() } else { format!("the others {width}") };
        return Err(format!("has {cells}, {wanted}"));
    }
    let is_out_of_line = |other: &&Row| match (row.layout, other.layout) {
        (Layout::Placed, _) => other.box_width != row.box_width,
        (Layout::Fields { framed: false }, Layout::Fields { framed: true }) => true,
        _ => false,
    };
    if rows.iter().any(is_out_of_line) {
        return Err("does not line up with the others, so its columns are unknown".into());
    }
    if row.uneven || has_marks && row.layout == Layout::Packed {
        return Err("does not have three cells in each box".into());
    }
    Ok(())
}

/// The candidates of the cell with this index, which is written as `value` on `line`.
fn candidates(
    value: &Value,
    has_marks: bool,
    index: usize,
    line: u64,
) -> Result<DigitSet, ParseError> {
    let place = || format!("in row {}, column {}", index / 9 + 1, index % 9 + 1);
    let out_of_range = |number: &str| format!("value {number} {} is out of range", place());
    let (line, cause) = match value {
        Value::Blank(_) if !has_marks => return Ok(DigitSet::ALL),
        Value::Digits(set) if has_marks || set.len() == 1 => return Ok(*set),
        Value::Blank(_) => {
            (line, format!("a blank {} of pencil marks could mean all digits or none", place()))
        }
        Value::Digits(set) if set.is_empty() => {
            (line, format!("no candidates {}, in a grid that is not pencil marks", place()))
        }
        Value::Digits(set) => (line, out_of_range(&set.to_string())),
        Value::Wrong(text, line) if text.parse::<i32>().is_ok() => (*line, out_of_range(text)),
        Value::Wrong(text, line) => {
            let what = if text.chars().count() == 1 { "character" } else { "text" };
            (*line, format!("unexpected {what} {} {}", quoted(text), place()))
        }
    };
    Err(Kind::Cell.at(line, cause))
}
