//! A record to its entry: which of its boards is the puzzle, and what the other parts are.

use std::borrow::Cow;
use std::collections::VecDeque;

use super::attempt::{Attempts, settle};
use super::entry::{Entry, Field, Outcome, is_full, keeps};
use super::error::{MARKED_INVALID, ParseError, ParseErrorKind as Kind, named_rule, quoted};
use super::names::{self, Role};
use crate::board::Puzzle;

/// Where a record comes from.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Origin {
    Prose,
    Table,
    Object,
    /// An object that is only a part of another record.
    Inner,
}

/// A key, heading or label, and what it says. A parser works that out once for all its records.
#[derive(Clone)]
pub struct Name {
    pub bytes: Vec<u8>,
    pub text: String,
    pub role: Role,
    /// It is the name of other rules, or its value may be one.
    is_rule: bool,
    is_kind: bool,
    is_title: bool,
}

impl Name {
    pub fn new(bytes: &[u8]) -> Name {
        let text = String::from_utf8_lossy(bytes).trim().to_owned();
        let is_kind = names::is_in("variant type kind mode constraint", &text);
        let is_title = names::is_in("title name ruleset url link", &text);
        let is_rule = text.len() > 1 && names::is_a_rule(&text);
        Name { bytes: bytes.into(), role: Role::of(&text), text, is_rule, is_kind, is_title }
    }

    pub fn label(text: &str) -> Name {
        let (text, role) =
            (text.trim_matches(|c: char| !c.is_alphanumeric()).into(), Role::of(text));
        Name { bytes: Vec::new(), text, role, is_rule: false, is_kind: false, is_title: false }
    }
}

/// One field of a record, or one board of a line.
pub struct Part<'a> {
    pub name: &'a Name,
    pub role: Role,
    pub value: &'a [u8],
    pub is_json: bool,
    /// `None` if its value does not resemble a board.
    pub board: Option<Outcome>,
}

impl<'a> Part<'a> {
    pub fn new(name: &'a Name, value: &'a [u8], board: Option<Outcome>) -> Part<'a> {
        // A detail that holds a board was misjudged: `source` may well be the puzzle.
        let role =
            if name.role == Role::Detail && board.is_some() { Role::Unknown } else { name.role };
        Part { name, role, value, is_json: false, board }
    }

    pub fn text(&self) -> Cow<'a, str> {
        String::from_utf8_lossy(self.value.trim_ascii())
    }

    pub fn is(&self, name: &str) -> bool {
        self.name.text.eq_ignore_ascii_case(name)
    }

    fn puzzle(&self) -> Option<&Puzzle> {
        Some(&self.board.as_ref()?.as_ref().ok()?.puzzle)
    }

    fn board_or_cause(&self, line: u64) -> Outcome {
        let holds =
            || format!("{} holds {}, not a board", quoted(&self.name.text), quoted(&self.text()));
        self.board.clone().unwrap_or_else(|| Err(Kind::NoPuzzle.at(line, holds())))
    }

    /// How strongly it claims to be the puzzle. A full grid is a solution whatever it is called, and
    /// an unreadable value without blanks may be a solution or a serial number.
    pub fn claim(&self) -> (u8, Role) {
        let has_blanks =
            || self.value.len() > 60 && self.value.iter().any(|byte| b".0_".contains(byte));
        let weight = match &self.board {
            None => return (0, Role::Notes),
            Some(Ok(entry)) if is_full(&entry.puzzle) || self.role == Role::Notes => 1,
            Some(board) if self.role < Role::Unknown => 1 + u8::from(board.is_ok()),
            Some(Err(error))
                if self.role == Role::Unknown
                    && (error.kind() == Kind::Encoded || !has_blanks()) =>
            {
                2
            }
            Some(_) => 3,
        };
        (weight, self.role)
    }

    /// The name by which it speaks of other rules, if it does. A table's columns are carried, unless
    /// they say the puzzle's kind.
    fn named_rule(&self, origin: Origin, is_stated: bool) -> Option<Cow<'a, str>> {
        let (name, text) = (self.name, self.text());
        let is_list =
            self.is_json && text.starts_with(['[', '{']) && text.contains(char::is_alphanumeric);
        if name.is_rule && origin != Origin::Table && (is_list || names::is_in("true yes 1", &text))
        {
            return Some(name.text.as_str().into());
        }
        let is_title = name.is_title && origin != Origin::Table && names::names_a_rule(&text);
        (!is_stated && (is_title || name.is_kind && names::is_a_rule(&text))).then_some(text)
    }
}

/// The records of one input, on their way out.
#[derive(Default)]
pub struct Records {
    pub ready: VecDeque<Outcome>,
    pub attempts: Option<Attempts>,
    /// The input is the value of one field, so its boards stand alone.
    pub is_field: bool,
    /// A title that names other rules, which holds for the puzzles after it.
    pub title: Option<String>,
}

impl Records {
    /// Whether each record is an attempt without its puzzle.
    pub fn has_attempts_alone(&self) -> bool {
        self.attempts.as_ref().is_some_and(|attempts| attempts.against.is_some())
    }

    pub fn reads_titles(&self) -> bool {
        !self.is_field && !self.has_attempts_alone()
    }

    pub fn push(&mut self, outcome: Outcome) {
        self.ready.push_back(outcome.and_then(|entry| match (&self.title, &self.attempts) {
            (Some(title), _) if entry.rules().is_none() => Err(named_rule(entry.line, title)),
            (_, Some(attempts)) => settle(entry, attempts),
            _ => Ok(entry),
        }));
    }

    /// The record's puzzle, with its rules, its other boards and its fields.
    pub fn entry(&mut self, parts: &[Part<'_>], origin: Origin, line: u64) -> Outcome {
        let mut place = parts.iter().position(|part| part.is("puzzle"));
        let outcome = self.boards(parts, origin, line, &mut place);
        let (mut outcome, rules) =
            (with_rules(outcome, parts, origin, line), rules_place(parts, origin));
        let carried =
            parts.iter().enumerate().filter(|&(at, _)| ![place, rules].contains(&Some(at)));
        let field = |(_, part): (_, &Part<'_>)| Field {
            name: part.name.bytes.clone(),
            value: part.value.into(),
            is_json: part.is_json,
        };
        match &mut outcome {
            _ if origin == Origin::Prose => {}
            Ok(entry) => entry.rest().fields.extend(carried.map(field)),
            Err(error) => error.fields.extend(carried.map(field)),
        }
        outcome
    }

    /// The puzzle with the other boards attached. `place` becomes that of the puzzle's part.
    fn boards(
        &mut self,
        parts: &[Part<'_>],
        origin: Origin,
        line: u64,
        place: &mut Option<usize>,
    ) -> Outcome {
        let (is_ours, is_named) =
            (is_ours(parts), parts.iter().any(|part| part.claim().1 >= Role::Board));
        *place = match *place {
            None if is_ours && parts.iter().any(|part| part.is("error")) => {
                return Err(Kind::MarkedInvalid.at(line, MARKED_INVALID));
            }
            Some(at) if is_ours => Some(at),
            _ if self.has_attempts_alone()
                && !is_named
                && matches!(origin, Origin::Table | Origin::Object) =>
            {
                None
            }
            _ => Some(leader(parts, self.attempts.is_some(), line)?),
        };
        let mut entry = place
            .map_or(Ok(Entry::new(Puzzle::BLANK, line)), |at| parts[at].board_or_cause(line))?;
        let is_open = origin != Origin::Inner && entry.board(Role::Attempt).is_none();
        let attempts = self.attempts.as_mut().filter(|_| is_open);
        let attempt =
            attempts.map_or(Ok(None), |attempts| attempts.choose(parts, *place, origin, line))?;
        for (at, part) in parts.iter().enumerate().filter(|(at, _)| Some(*at) != *place) {
            // Where its name does not say what a board is, its cells do.
            let is_later = |board: &Puzzle| *board != entry.puzzle && keeps(board, &entry.puzzle);
            let role = match (part.role, part.puzzle()) {
                _ if attempt == Some(at) => Role::Attempt,
                _ if part.board.is_none() || entry.other_boards().len() >= 16 => continue,
                (Role::Notes, _) if is_ours => Role::Unknown,
                (Role::Unknown | Role::Board, Some(board)) if is_later(board) => {
                    if is_full(board) && board.clash().is_none() {
                        Role::Solution
                    } else {
                        Role::Progress
                    }
                }
                (role, _) => role,
            };
            let board = part.board_or_cause(line);
            if let Some(rules) = board.as_ref().ok().and_then(Entry::rules) {
                entry = entry.with_rules(&rules.to_string())?;
            }
            entry.attach(&part.name.text, role, board.map(|other| other.puzzle));
        }
        Ok(entry)
    }
}

/// The place of the board that the others come from. Beside an attempt, only names and order count.
fn leader(parts: &[Part<'_>], has_attempt: bool, line: u64) -> Result<usize, ParseError> {
    let claim = |&at: &usize| {
        (if has_attempt { 3 } else { parts[at].claim().0 }, parts[at].role, parts[at].is("puzzle"))
    };
    let boards = (0..parts.len()).filter(|&at| parts[at].board.is_some());
    let best = boards.clone().rev().max_by_key(claim);
    // No solution takes the place of a puzzle that is missing.
    let is_count =
        |part: &Part<'_>| part.value.len() <= 2 && names::is_in("given clue", &part.name.text);
    let missing = parts
        .iter()
        .position(|part| part.role >= Role::Board && part.board.is_none() && !is_count(part));
    let mut leader = match (best, missing) {
        (Some(best), _) if parts[best].claim().0 == 3 || parts[best].role == Role::Puzzle => best,
        _ => missing.or(best).ok_or_else(|| Kind::NoPuzzle.at(line, "no puzzle found"))?,
    };
    let best = claim(&leader);
    for at in boards.filter(|&at| !has_attempt && parts[at].role >= Role::Unknown) {
        let Some(puzzle) = parts[leader].puzzle() else { break };
        match parts[at].puzzle() {
            Some(board) if keeps(board, puzzle) => {}
            Some(board) if keeps(puzzle, board) && board.given_count() > 0 => leader = at,
            _ if claim(&at) != best => {}
            Some(_) => {
                return Err(Kind::SeveralPuzzles.at(
                    line,
                    "different puzzles in one record; give each a line, or name one 'puzzle'",
                ));
            }
            None => leader = at,
        }
    }
    let is_mask = |board: &Puzzle| {
        board.givens().all(|(_, digit)| digit.get() == 1) && board.given_count() > 9
    };
    let is_cut =
        |part: &Part<'_>| part.value.ends_with(&[b'0'; 64]) && !part.value[..14].contains(&b'0');
    if parts[leader].puzzle().is_some_and(is_mask) {
        return Err(Kind::Ambiguous.at(line, "a mask of 0 and 1, not a puzzle"));
    } else if parts.iter().any(is_cut) {
        return Err(
            Kind::Rounded.at(line, "a spreadsheet rounded the boards; export the columns as text")
        );
    }
    Ok(leader)
}

/// Whether one of our own commands wrote the record.
fn is_ours(parts: &[Part<'_>]) -> bool {
    ["file", "line"].iter().all(|key| parts.iter().any(|part| part.is(key)))
}

/// Where the rules are stated. In CSV that 0.2.0 wrote, a column before `puzzle` is carried.
fn rules_place(parts: &[Part<'_>], origin: Origin) -> Option<usize> {
    let place = parts.iter().position(|part| part.is("rules"))?;
    let is_before = parts[place..].iter().any(|part| part.is("puzzle"));
    (!(origin == Origin::Table && is_before && is_ours(parts))).then_some(place)
}

/// Adds the rules that the parts state, and refuses those that they only name.
pub fn with_rules(outcome: Outcome, parts: &[Part<'_>], origin: Origin, line: u64) -> Outcome {
    let stated = rules_place(parts, origin).map(|at| parts[at].text());
    let outcome = match stated.filter(|text| !["", "null", "[]"].contains(&&**text)) {
        Some(text) => outcome.and_then(|entry| entry.with_rules(&text)),
        None => outcome,
    };
    let is_stated = outcome.as_ref().is_ok_and(|entry| entry.rules().is_some());
    // The text in our own output was carried from an input that has been checked.
    let speaks = |name: &Name| name.is_rule || name.is_kind || name.is_title;
    let mut checked =
        parts.iter().filter(|part| speaks(part.name) && (part.is_json || !is_ours(parts)));
    let name = checked.find_map(|part| part.named_rule(origin, is_stated));
    name.map_or(outcome, |name| Err(named_rule(line, &name)))
}
