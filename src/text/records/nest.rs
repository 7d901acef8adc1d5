//! Lists and objects as they open and close, whichever parser finds them.
//!
//! Nothing is kept as a tree. A closing list becomes a row or a board, and a closing object a cell
//! or the puzzles of a record, so memory stays bounded however long the input is.

use super::cell_object::{CellObject, Details, flag};
use super::lists::{List, Shape};
use super::regions::Regions;
use super::tokens::unquote;
use crate::text::boards::row::Row;
use crate::text::boards::value::Value;
use crate::text::choice::{Named, Purpose, Record, is_mask};
use crate::text::entry::Outcome;
use crate::text::error::{Likeness, ParseError, ParseErrorKind as Kind, quoted};
use crate::text::names::{self, Role, bare};

/// How deep brackets may be nested.
const DEEPEST: usize = 64;

/// An object with more boards, or more in its lists, is a collection and hands them on.
const MOST_KEYS: usize = 64;
const MOST_LISTED: usize = 10_000;

/// Brackets have gone too deep, and all are given up.
pub struct TooDeep;

/// An open bracket and what has been seen in it.
#[derive(Default)]
struct Bracket {
    symbol: u8,
    line: u64,
    list: List,
    /// What it holds under keys, once it has one.
    object: Option<Box<Object>>,
    is_occupied: bool,
    has_boards: bool,
    /// A variant's rule, which waits for the puzzle that it applies to.
    rule: Option<ParseError>,
}

#[derive(Default)]
struct Object {
    /// The latest key as written, and [bare].
    key: String,
    bare_key: String,
    /// The latest key has a place among the members already.
    is_key_used: bool,
    members: Vec<Named>,
    cell: CellObject,
    /// What the latest key holds, if it is one for regions.
    regions: Regions,
    /// How many cells it holds under keys such as `A1`, or in rows under keys.
    keyed_cells: usize,
    /// How many of the keys `file` and `line` it has. Our own output has both.
    our_keys: usize,
    /// It has handed on puzzles, so a list of solutions can no longer join them.
    has_handed_on: bool,
}

#[derive(Default)]
pub struct Nest {
    pub purpose: Purpose,
    /// The outermost bracket was opened the way a record of JSON Lines is.
    pub is_record: bool,
    open: Vec<Bracket>,
    found: Vec<Outcome>,
    /// Brackets went too deep and no puzzle has come since, so there is no more to say.
    is_lost: bool,
}

impl Nest {
    pub fn new(purpose: Purpose) -> Nest {
        Nest { purpose, ..Nest::default() }
    }

    pub fn is_open(&self) -> bool {
        !self.open.is_empty()
    }

    /// Whether a record of JSON Lines is open at a place where no other object can start.
    pub fn is_in_broken_record(&self) -> bool {
        let awaits_objects = matches!(&self.open[..], [_, .., last] if last.object.is_none() && last.list.is_empty());
        self.is_open() && self.is_record && !awaits_objects
    }

    /// A puzzle has been read, so a fault in the brackets is news again.
    pub fn recover(&mut self) {
        self.is_lost = false;
    }

    pub fn has_found(&self) -> bool {
        !self.found.is_empty()
    }

    pub fn push_found(&mut self, outcome: Option<Outcome>) {
        self.found.extend(outcome);
    }

    /// The entries that are settled.
    pub fn take_found(&mut self) -> Vec<Outcome> {
        std::mem::take(&mut self.found)
    }

    pub fn open(&mut self, symbol: u8, line: u64) -> Result<(), TooDeep> {
        if self.open.len() == DEEPEST {
            self.give_up(Kind::Limit.at(line, format!("brackets nest more than {DEEPEST} deep")));
            self.is_lost = true;
            return Err(TooDeep);
        }
        self.open.push(Bracket { symbol, line, ..Bracket::default() });
        Ok(())
    }

    pub fn key(&mut self, key: &str) {
        let Some(bracket) = self.open.last_mut() else { return };
        let object = bracket.object.get_or_insert_default();
        object.key.clear();
        object.key.extend(key.chars().take(64));
        object.bare_key = bare(key);
        object.is_key_used = false;
        object.regions = Regions::default();
        object.our_keys += usize::from(key == "file" || key == "line");
        if object.members.len() >= MOST_KEYS {
            self.hand_on();
        }
    }

    /// A number, a word or a string as written, and the board in it if there is one.
    pub fn scalar(&mut self, item: &str, board: Option<Outcome>, line: u64) {
        let text = unquote(item);
        let mut objects = self.open.iter_mut().filter_map(|bracket| bracket.object.as_mut());
        if let Some(object) = objects.find(|object| Regions::is_key(&object.bare_key)) {
            object.regions.note(&text);
        }
        let key = self.open.iter().rev().find_map(|bracket| bracket.object.as_ref());
        let rule = key.and_then(|object| names::rule(&object.key, &text));
        let rule = rule.map(|rule| ParseError::variant(line, rule));
        let Some(bracket) = self.open.last_mut() else { return };
        bracket.is_occupied = true;
        bracket.rule = bracket.rule.take().or(rule);
        let Some(object) = &mut bracket.object else {
            let row = (board.is_none() && text.len() >= 7).then(|| {
                Row::parse(item, line).filter(Row::is_sound).or_else(|| Row::parse(&text, line))
            });
            return match (board, row.flatten().filter(|row| row.values.len() > 1)) {
                (Some(board), _) => self.hold(board),
                (None, Some(row)) => bracket.list.push_row(row, Vec::new()),
                (None, None) => bracket.list.push_value(Value::of_item(&text, line), None),
            };
        };
        if object.key == "error" && item != text && !text.is_empty() {
            self.hold(Err(ParseError::marked_invalid(line)));
        } else if let Some(board) = board {
            self.hold(board);
        } else {
            object.note(&text, line);
            let is_answer =
                self.purpose == Purpose::Attempts && Role::of(&object.key) == Role::Answer;
            let is_count_or_flag = || text.parse::<u32>().is_ok() || flag(&text).is_some();
            if is_answer || Role::of_puzzle(&object.bare_key).is_some() && !is_count_or_flag() {
                let cause =
                    format!("{} holds {}, not a puzzle", quoted(&object.key), quoted(&text));
                self.hold(Err(Kind::NoPuzzle.at(line, cause).like(Likeness::None)));
            }
        }
    }

    pub fn close(&mut self) {
        let Some(mut bracket) = self.open.pop() else { return };
        let line = bracket.line;
        let mut boards = Vec::new();
        match std::mem::take(&mut bracket.list).shape(line) {
            Shape::Board(board) => boards.push(board),
            Shape::Row(row, details) if bracket.object.is_none() => {
                self.push_row(row, details, bracket.symbol)
            }
            _ => {}
        }
        let is_ours = bracket.object.as_ref().is_some_and(|object| object.our_keys == 2);
        let mut rule = bracket.rule.filter(|_| !is_ours);
        if let Some(mut object) = bracket
            .object
            .or_else(|| (bracket.symbol == b'{' && !bracket.is_occupied).then(Box::default))
        {
            if object.keyed_cells >= 17 {
                let error = ParseError::coordinates(line).like(Likeness::Board);
                object.members.push(Named::new("", Err(error)));
            }
            boards.extend(object.puzzles(self.purpose));
            if !boards.is_empty()
                && let Some(rule) = rule.take()
            {
                boards.fill(Err(rule));
            }
            if let Some(outer @ Bracket { object: None, .. }) = self.open.last_mut()
                && boards.is_empty()
            {
                let (value, details) = object.cell.finish(line);
                outer.list.push_value(value, Some(details));
            }
        }
        if let Some(outer) = self.open.last_mut() {
            outer.is_occupied = true;
            if let Some(object) =
                outer.object.as_ref().filter(|object| names::lists_a_rule(&object.bare_key))
                && bracket.is_occupied
            {
                if !object.regions.are_boxes() {
                    outer.rule.get_or_insert(ParseError::variant(line, &object.key));
                }
                return;
            }
        }
        for board in boards {
            self.hold(board);
        }
        // A rule without a puzzle applies to the record around it, if there is one.
        let is_in_record = self.open.iter().any(|outer| outer.object.is_some());
        match (rule, self.open.last_mut()) {
            (Some(rule), Some(outer)) if is_in_record && !bracket.has_boards => {
                outer.rule = outer.rule.take().or(Some(rule))
            }
            (Some(rule), _) => self.hold(Err(rule)),
            (None, _) => {}
        }
    }

    fn push_row(&mut self, mut row: Row, details: Vec<Details>, symbol: u8) {
        match self.open.last_mut() {
            Some(Bracket { object: Some(object), .. }) => {
                object.keyed_cells += if row.values.len() == 9 { 2 } else { 0 }
            }
            // A call around one cell, as in `Some(5)`.
            Some(outer) if symbol == b'(' && row.values.len() == 1 => {
                outer.list.push_value(row.values.remove(0), None)
            }
            Some(outer) => outer.list.push_row(row, details),
            None => {}
        }
    }

    /// Gives a board to the nearest object, under its latest key.
    fn hold(&mut self, board: Outcome) {
        let Some(innermost) = self.open.last_mut() else { return self.found.push(board) };
        innermost.has_boards = true;
        let mut objects = self.open.iter_mut().rev().filter_map(|bracket| bracket.object.as_mut());
        let Some(object) = objects.next() else { return self.found.push(board) };
        let listed = object.hold(board);
        if listed * (1 + objects.count()) > MOST_LISTED {
            self.hand_on();
        }
    }

    /// Settles the boards that open objects hold, without waiting for their other keys.
    fn hand_on(&mut self) {
        let mut rule = None;
        for bracket in &mut self.open {
            rule = rule.or(bracket.rule.clone());
            if let Some(object) = &mut bracket.object {
                let puzzles = object.puzzles(self.purpose).into_iter();
                self.found.extend(puzzles.map(|puzzle| rule.clone().map_or(puzzle, Err)));
            }
        }
    }

    /// Drops a lone parenthesis with a few values in it, such as a title may leave open.
    pub fn forget_remark(&mut self) {
        if let [Bracket { symbol: b'(', object: None, list, .. }] = &self.open[..]
            && list.is_short()
        {
            self.open.clear();
        }
    }

    /// Ends brackets that were never closed.
    pub fn abandon(&mut self) {
        if let Some(bracket) = self.open.last() {
            self.give_up(Kind::Shape.at(bracket.line, "the bracket opened here is never closed"));
        }
    }

    /// Keeps the boards that are whole, but for that of a record, which the error stands for.
    fn give_up(&mut self, error: ParseError) {
        let before = self.found.len();
        self.hand_on();
        if self.is_record && self.found[before..].iter().flatten().count() <= 1 {
            self.found.truncate(before);
        }
        self.open.clear();
        self.is_record = false;
        if !self.is_lost {
            self.found.push(Err(error));
        }
    }
}

impl Object {
    /// Takes in a value that is no board.
    fn note(&mut self, text: &str, line: u64) {
        self.cell.note(&self.bare_key, text, line);
        let names_a_cell =
            self.bare_key.len() <= 4 && self.bare_key.contains(|c: char| c.is_ascii_digit());
        self.keyed_cells += usize::from(names_a_cell && text.len() <= 1);
    }

    /// Takes in a board, and tells how many the latest key now has.
    fn hold(&mut self, board: Outcome) -> usize {
        let board = board.and_then(|entry| {
            if !is_mask(&entry.puzzle) || Role::of(&self.key) >= Role::Board {
                return Ok(entry);
            }
            let cause = format!("{} holds a mask of 0 and 1, not a puzzle", quoted(&self.key));
            Err(Kind::Ambiguous.at(entry.line, cause).like(Likeness::Board))
        });
        match self.members.last_mut().filter(|_| self.is_key_used) {
            Some(member) => member.boards.push(board),
            None => self.members.push(Named::new(&self.key, board)),
        }
        self.is_key_used = true;
        self.members.iter().map(|member| member.boards.len()).sum()
    }

    /// Takes out the puzzles among the boards that it holds.
    fn puzzles(&mut self, purpose: Purpose) -> Vec<Outcome> {
        let mut members = std::mem::take(&mut self.members);
        if self.has_handed_on {
            members.retain(|member| member.role > Role::Answer);
        }
        self.has_handed_on |= members.iter().any(|member| member.role > Role::Answer);
        let record = Record::new(members, purpose);
        let puzzles = match self.our_keys {
            2 => Vec::from_iter(record.main_puzzle(true)),
            _ => record.puzzles(),
        };
        puzzles.into_iter().flat_map(|member| member.boards).collect()
    }
}
