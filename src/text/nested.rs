//! Puzzles in brackets: JSON, JSON Lines, and the lists of Python, C and their kin.
//!
//! A JSON library would refuse most of these, lose the line numbers and hold a whole file in
//! memory. So this is a scanner with a stack of open brackets. When one closes, its content is
//! judged by shape: nine values are a row, nine rows or 81 values a puzzle. Where an object holds
//! several boards, its keys choose.

use super::assemble::{assemble, candidates};
use super::error::quoted;
use super::one_line::{self, NEARLY_A_PUZZLE, is_full, is_mask};
use super::parser::read_inner;
use super::row::{Layout, Row};
use super::symbols::{LONG_RUN, names_a_puzzle, names_a_solution};
use super::tokens::{Token, find_opening, next_token, unquote};
use super::value::Value;
use super::{Entry, Outcome, ParseError};
use crate::board::{DigitSet, Puzzle};

/// How deep brackets may be nested.
const DEEPEST: usize = 64;

/// An object with more boards than this is a collection, and hands them on as they come.
const MOST_HELD: usize = 64;

/// A list stops keeping its values, and its rows, when it has far too many for a puzzle.
const MOST_VALUES: usize = 1000;
const MOST_ROWS: usize = 30;

/// How strongly a key claims to hold an object's puzzle. Only the strongest claims count.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Claim {
    Solution,
    /// Something that is no puzzle, where one was to be expected.
    Failed,
    /// A full grid under any other key.
    FullGrid,
    Unnamed,
    /// The `error` of our own JSON output.
    Error,
    Named,
}

/// An open bracket and what has been seen in it. It is an object once it has a key.
#[derive(Default)]
struct Bracket {
    line: u64,
    key: Option<String>,
    values: Vec<Value>,
    rows: Vec<Row>,
    boards: Vec<(Claim, Outcome)>,
    /// The claim of the boards that have been handed on already.
    handed_on: Option<Claim>,
}

#[derive(Default)]
pub struct Nest {
    open: Vec<Bracket>,
    found: Vec<Outcome>,
    /// The outermost bracket was opened the way a record of JSON Lines is.
    in_record: bool,
    /// Brackets went too deep and no puzzle has come since, so there is no more to say.
    is_lost: bool,
}

impl Nest {
    pub fn is_open(&self) -> bool {
        !self.open.is_empty()
    }

    /// A puzzle has been read, so a fault in the brackets is news again.
    pub fn recover(&mut self) {
        self.is_lost = false;
    }

    /// The text before a bracket that opens data, such as `board = `, if the line has one.
    pub fn text_before(text: &str) -> Option<&str> {
        let before = &text[..find_opening(text)?];
        one_line::read(before).is_none().then_some(before)
    }

    /// Reads a line and returns what it completes; `None` if it is an ordinary line after all,
    /// whose brackets close again and hold no board.
    pub fn read(&mut self, text: &str, line: u64, is_inner: bool) -> Option<Vec<Outcome>> {
        // One record of JSON Lines that is cut short must not swallow the next.
        let starts_record = text.starts_with("{\"");
        if starts_record && self.in_record && !self.awaits_records() {
            self.found = self.abandon();
        }
        if !self.is_open() {
            self.in_record = starts_record;
        }
        let was_open = self.is_open();
        let mut rest = text;
        loop {
            if !self.is_open() {
                let (outside, inside) = rest.split_at(find_opening(rest).unwrap_or(rest.len()));
                if was_open || !self.found.is_empty() {
                    let outside = outside.split('#').next().and_then(one_line::read);
                    self.found.extend(outside.map(|puzzle| Entry::on_line(puzzle, line)));
                }
                rest = inside;
            }
            match next_token(&mut rest) {
                None => break,
                Some(Token::Open) if self.open.len() == DEEPEST => {
                    self.give_up(Some(line), &format!("brackets nest more than {DEEPEST} deep"));
                    self.is_lost = true;
                    return Some(std::mem::take(&mut self.found));
                }
                Some(Token::Open) => self.open.push(Bracket { line, ..Bracket::default() }),
                Some(Token::Close) => self.close(),
                Some(Token::Key(key)) => {
                    self.innermost().key = Some(key.chars().take(40).collect())
                }
                Some(Token::Item(item)) => self.item(item, line, is_inner),
            }
        }
        let is_data = was_open || self.is_open() || !self.found.is_empty();
        is_data.then(|| std::mem::take(&mut self.found))
    }

    /// Whether the innermost bracket is a list that may well hold objects.
    fn awaits_records(&self) -> bool {
        let [_, .., list] = &self.open[..] else { return false };
        list.key.is_none() && list.values.is_empty() && list.rows.is_empty()
    }

    /// Ends brackets that were never closed.
    pub fn abandon(&mut self) -> Vec<Outcome> {
        self.give_up(None, "the bracket opened here is never closed");
        std::mem::take(&mut self.found)
    }

    /// Keeps the boards that are whole, but for that of a record, which the error stands for.
    fn give_up(&mut self, line: Option<u64>, cause: &str) {
        let Some(opened) = self.open.last().map(|bracket| bracket.line) else { return };
        for bracket in std::mem::take(&mut self.open) {
            let boards: Vec<Outcome> = strongest(bracket.boards).collect();
            if boards.len() > 1 || !self.in_record {
                self.found.extend(boards);
            }
        }
        if !self.is_lost {
            self.found.push(Err(ParseError::at(line.unwrap_or(opened), cause)));
        }
    }

    fn innermost(&mut self) -> &mut Bracket {
        self.open.last_mut().expect("tokens are read only from an opening bracket on")
    }

    /// A number, a word or a string.
    fn item(&mut self, raw: &str, line: u64, is_inner: bool) {
        let text = unquote(raw);
        let board = match &*text {
            text if text.len() < 7 => None,
            text if text.contains(['\n', '[']) && !is_inner => read_inner(text),
            text => one_line::read(text),
        };
        let key = self.innermost().key.as_deref();
        let is_named = key.is_some_and(names_a_puzzle);
        if key == Some("error") && raw != text && !text.is_empty() {
            let cause = "marked invalid by an earlier command";
            self.hold(Some(Claim::Error), Err(ParseError::at(line, cause)));
        } else if let Some(board) = board {
            let is_serial = board.is_err() && key.is_some() && text.len() < NEARLY_A_PUZZLE;
            self.hold(
                (is_serial && !is_named).then_some(Claim::Failed),
                Entry::on_line(board, line),
            );
        } else if let Some(key) = key {
            if is_named && text.parse::<u32>().is_err() {
                let cause = format!("{} holds {}, not a puzzle", quoted(key), quoted(&text));
                self.hold(Some(Claim::Failed), Err(ParseError::at(line, cause)));
            }
        } else if let Some(row) = (text.len() >= 7).then(|| Row::parse(&text, line)).flatten()
            && row.values.len() > 1
        {
            keep(&mut self.innermost().rows, row, MOST_ROWS);
        } else {
            // In a list 12 is a number, not two candidates.
            let value = Some(Value::of_field(text.trim(), line)).filter(|value| !value.is_group());
            let value =
                value.unwrap_or_else(|| Value::Wrong(text.chars().take(40).collect(), line));
            keep(&mut self.innermost().values, value, MOST_VALUES);
        }
    }

    fn close(&mut self) {
        let Some(Bracket { line, key, values, mut rows, boards, .. }) = self.open.pop() else {
            return;
        };
        strongest(boards).for_each(|board| self.hold(None, board));
        let cells = values.iter().filter(|value| !value.is_wrong()).count();
        let is_row = |row: &Row| (8..=10).contains(&row.values.len());
        let is_square = rows.len() >= 4 && rows.iter().all(|row| row.values.len() == rows.len());
        let has_cells = rows.iter().flat_map(|row| &row.values).any(|value| !value.is_wrong());
        if rows.len() >= 2 && has_cells && (rows.iter().any(is_row) || is_square) {
            // A `null` or a number among the rows stands where a row should.
            rows.extend((0..cells).map(|_| Row::new(line, Vec::new(), Layout::Spaced)));
            self.hold(None, assemble(&Vec::from_iter(&rows)));
        } else if cells >= LONG_RUN && cells > values.len() / 2 {
            self.hold(None, flat_puzzle(&values, line));
        } else if let Some(outer) = self.open.last_mut()
            && (cells > 0 || values.len() == 9)
            && values.len() <= MOST_ROWS
            && key.is_none()
            && outer.key.is_none()
        {
            keep(&mut outer.rows, Row::new(line, values, Layout::Spaced), MOST_ROWS);
        }
    }

    /// Gives a board to the nearest object, whose key says what it is unless `claim` does.
    fn hold(&mut self, claim: Option<Claim>, board: Outcome) {
        // A list of boards is taken whole, full grids and all.
        let is_listed = self.open.last().is_some_and(|bracket| bracket.key.is_none());
        let object = self.open.iter_mut().rev().find(|bracket| bracket.key.is_some());
        let Some(Bracket { key: Some(key), boards, handed_on, .. }) = object else {
            return self.found.push(board);
        };
        let board = board.and_then(|entry| {
            if names_a_puzzle(key) || !is_mask(&entry.puzzle) {
                return Ok(entry);
            }
            let cause = format!("{} holds a mask of 0 and 1, not a puzzle", quoted(key));
            Err(ParseError::at(entry.line, cause))
        });
        let claim = claim.unwrap_or_else(|| match &board {
            _ if names_a_solution(key) => Claim::Solution,
            _ if names_a_puzzle(key) => Claim::Named,
            Ok(entry) if is_full(&entry.puzzle) && !is_listed => Claim::FullGrid,
            _ => Claim::Unnamed,
        });
        if Some(claim) >= *handed_on {
            boards.push((claim, board));
        }
        if boards.len() > MOST_HELD {
            *handed_on = boards.iter().map(|&(claim, _)| claim).max();
            self.found.extend(strongest(std::mem::take(boards)));
        }
    }
}

fn keep<T>(items: &mut Vec<T>, item: T, most: usize) {
    if items.len() < most {
        items.push(item);
    }
}

fn strongest(boards: Vec<(Claim, Outcome)>) -> impl Iterator<Item = Outcome> {
    let best = boards.iter().map(|&(claim, _)| claim).max();
    boards.into_iter().filter(move |&(claim, _)| Some(claim) == best).map(|(_, board)| board)
}

/// A list of all the cells.
fn flat_puzzle(values: &[Value], line: u64) -> Outcome {
    if values.len() != 81 {
        let or_more = if values.len() == MOST_VALUES { " or more" } else { "" };
        return Err(ParseError::at(line, format!("{}{or_more} cells, 81 needed", values.len())));
    }
    let mut cells = [DigitSet::ALL; 81];
    for (index, value) in values.iter().enumerate() {
        cells[index] = candidates(value, false, index, line)?;
    }
    Ok(Entry::new(Puzzle::from_given_sets(cells), line))
}
