//! Cells that are objects, as in `{"value": 5, "given": true}`.

use crate::board::{Cell, Puzzle};
use crate::text::boards::value::Value;
use crate::text::entry::{Entry, Outcome, is_full};
use crate::text::error::{Likeness, ParseError, ParseErrorKind as Kind};

/// What a cell says about itself besides its value.
#[derive(Clone, Copy, Default)]
pub struct Details {
    is_given: Option<bool>,
    pub row: Option<u8>,
    column: Option<u8>,
    region: Option<u8>,
    /// It has a flag that we do not know, which may say whether its value is shown.
    has_other_flag: bool,
}

/// The keys of an object so far, on the chance that it is a cell.
#[derive(Default)]
pub struct CellObject {
    value: Option<Value>,
    /// What stands under a key for the given, if that is no flag.
    clue: Option<Value>,
    /// The values under other keys, of which one alone can be the cell's.
    others: Vec<Value>,
    details: Details,
}

impl CellObject {
    /// Takes in a key, which is [bare](crate::text::names::bare), and its value.
    pub fn note(&mut self, key: &str, text: &str, line: u64) {
        let flag = flag(text);
        let value = || Value::of_item(text, line);
        let details = &mut self.details;
        match key.strip_prefix("is").unwrap_or(key) {
            "value" | "val" | "v" | "digit" | "entry" | "number" | "num" => {
                self.value = Some(value())
            }
            "given" | "fixed" | "clue" | "locked" | "readonly" | "initial" | "original"
            | "prefilled" => {
                details.is_given = flag.or(details.is_given);
                self.clue = flag.is_none().then(value);
            }
            "editable" => {
                details.is_given = flag.or(text.parse().ok().map(|n: u8| n > 0)).map(|flag| !flag)
            }
            "type" | "kind"
                if ["given", "fixed", "clue"].contains(&&*text.to_ascii_lowercase()) =>
            {
                details.is_given = Some(true);
            }
            "row" | "r" | "y" => details.row = text.parse().ok(),
            "column" | "col" | "c" | "x" => details.column = text.parse().ok(),
            "region" => details.region = text.parse().ok(),
            "id" | "index" | "box" | "block" | "solution" | "answer" => {}
            _ if flag.is_some() => details.has_other_flag = true,
            _ if self.others.len() < 2 && text.len() < 10 && !value().is_wrong() => {
                self.others.push(value())
            }
            _ => {}
        }
    }

    pub fn finish(mut self, line: u64) -> (Value, Details) {
        let is_digit = |value: &Value| matches!(value, Value::Digits(_));
        // Under such a key as `given`, 1 is either the clue or a flag.
        if let Some(clue) = self.clue.take().filter(|clue| !clue.is_wrong()) {
            self.details.is_given = Some(is_digit(&clue));
            let may_be_flag = !is_digit(&clue) || clue == Value::of_word("1", line);
            if !(may_be_flag && self.value.as_ref().is_some_and(is_digit)) {
                self.value = Some(clue);
            }
        }
        let value = self.value.unwrap_or_else(|| match self.others.len() {
            0 if self.details.is_given != Some(true) => Value::NULL,
            1 => self.others.remove(0),
            _ => Value::Wrong("{…}".into(), line),
        });
        // A cell that holds 0 is as blank as one that holds nothing.
        (if value.blank_mark().is_some() { Value::NULL } else { value }, self.details)
    }
}

/// `true` or `false`, in the capitals of any language.
pub fn flag(text: &str) -> Option<bool> {
    let is = |word| text.eq_ignore_ascii_case(word);
    (is("true") || is("false")).then(|| is("true"))
}

/// The puzzle behind a board of all the cells' values: in their places, and the givens alone.
pub fn apply(entry: Entry, details: &[Details]) -> Outcome {
    let mut cells: Vec<_> = Cell::all().map(|cell| entry.puzzle.marks(cell)).zip(details).collect();
    if cells.len() < 81 {
        return Ok(entry);
    }
    if details.iter().all(|cell| cell.row.is_some() && cell.column.is_some()) {
        cells.sort_by_key(|(_, cell)| (cell.row, cell.column));
    }
    let regions =
        || Cell::all().zip(&cells).filter_map(|(cell, (_, details))| Some((cell, details.region?)));
    let are_boxes =
        |first| regions().all(|(cell, region)| usize::from(region) == cell.box_index() + first);
    if !are_boxes(0) && !are_boxes(1) {
        return Err(ParseError::variant(entry.line, "region"));
    }
    let are_givens_flagged = details.iter().any(|cell| cell.is_given == Some(true));
    let (mut puzzle, mut state) = (Puzzle::BLANK, Puzzle::BLANK);
    for (cell, (marks, details)) in Cell::all().zip(cells) {
        state = state.with_marks(cell, marks);
        if details.is_given.unwrap_or(!are_givens_flagged) {
            puzzle = puzzle.with_marks(cell, marks);
        }
    }
    if is_full(&puzzle) && details.iter().any(|cell| cell.has_other_flag) {
        let cause = "every cell has a digit and flags, and it is unclear which are the givens";
        return Err(Kind::Ambiguous.at(entry.line, cause).like(Likeness::Board));
    }
    Ok(if state == entry.puzzle && state == puzzle {
        entry
    } else {
        Entry::in_progress(puzzle, state, entry.line)
    })
}
