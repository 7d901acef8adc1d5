//! A record to its entry: which of its boards is the puzzle, and what the other parts are.

use std::{borrow::Cow, collections::VecDeque};

use super::{attempt::Attempts, *};

pub const MARKED_INVALID: &str = "marked invalid by an earlier command";
const SEVERAL: &str = "different puzzles in one record; give each a line, or name one 'puzzle'";
const ROUNDED: &str = "a spreadsheet rounded the boards; export the columns as text";

/// The records of one input, on their way out.
#[derive(Default)]
pub struct Records {
    pub ready: VecDeque<Outcome>,
    pub attempts: Option<Attempts>,
    pub drawings: Drawings,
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

    /// Whether the input is a document, in which titles count and a solution may follow its puzzle.
    pub fn is_document(&self) -> bool {
        !self.is_field && !self.has_attempts_alone()
    }

    pub fn push(&mut self, outcome: Outcome) {
        self.ready.push_back(match (outcome, &self.title, &self.attempts) {
            (Ok(e), Some(title), _) if e.rules().is_none() => Err(named_rule(e.line, title)),
            (Ok(entry), _, Some(attempts)) => attempt::settle(entry, attempts),
            (outcome, ..) => outcome,
        });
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
        let is_misjudged = name.role == Role::Detail && board.is_some();
        let role = if is_misjudged { Role::Unknown } else { name.role };
        Part { name, role, value, is_json: false, board }
    }

    pub fn text(&self) -> Cow<'a, str> {
        lossy(self.value.trim_ascii())
    }

    pub fn is(&self, name: &str) -> bool {
        self.name.text.eq_ignore_ascii_case(name)
    }

    fn puzzle(&self) -> Option<&Puzzle> {
        Some(&self.board.as_ref()?.as_ref().ok()?.puzzle)
    }

    /// How strongly it claims to be the puzzle. A full grid is a solution whatever it is called,
    /// and an unreadable value without blanks may be a solution or a serial number.
    pub fn claim(&self) -> (u8, Role) {
        let has_blanks = || self.value.len() > 60 && self.text().contains(['.', '0', '_']);
        let weight = match (&self.board, self.role) {
            (None, _) => return (0, Role::Notes),
            (Some(Ok(entry)), role) if entry.puzzle.given_count() == 81 || role == Role::Notes => 1,
            (Some(board), role) if role < Role::Unknown => 1 + u8::from(board.is_ok()),
            (Some(Err(e)), Role::Unknown) if e.kind() == Kind::Encoded || !has_blanks() => 2,
            _ => 3,
        };
        (weight, self.role)
    }
}

/// Where a record comes from. An inner object is only a part of another record.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Origin {
    Prose,
    Table,
    Object,
    Inner,
}

/// A line, a table's row or an object.
pub struct Record<'a> {
    pub parts: Vec<Part<'a>>,
    pub origin: Origin,
    pub line: u64,
}

impl Record<'_> {
    /// The record's puzzle, with its rules, its other boards and its fields.
    pub fn entry(&self, records: &mut Records) -> Outcome {
        let puzzle = self.puzzle_place(records);
        let taken = [*puzzle.as_ref().unwrap_or(&None), self.rules_place()];
        let mut outcome = self.with_rules(puzzle.and_then(|at| self.with_boards(at, records)));
        let fields = match &mut outcome {
            _ if self.origin == Origin::Prose => return outcome,
            Ok(entry) => &mut entry.rest().fields,
            Err(error) => &mut error.fields,
        };
        for (_, part) in (0..).zip(&self.parts).filter(|&(at, _)| !taken.contains(&Some(at))) {
            let (name, value) = (part.name.bytes.clone(), part.value.into());
            fields.push(Field { name, value, is_json: part.is_json });
        }
        outcome
    }

    pub fn place(&self, name: &str) -> Option<usize> {
        self.parts.iter().position(|part| part.is(name))
    }

    /// Whether one of our own commands wrote the record.
    fn is_ours(&self) -> bool {
        self.place("file").and(self.place("line")).is_some()
    }

    /// `None` for a record that needs no puzzle, since the caller has it.
    fn puzzle_place(&self, records: &Records) -> Result<Option<usize>> {
        let is_listed = matches!(self.origin, Origin::Table | Origin::Object);
        let is_unnamed = || self.parts.iter().all(|part| part.claim().1 < Role::Board);
        match (self.is_ours(), self.place("puzzle"), self.place("error")) {
            (true, Some(at), _) => Ok(Some(at)),
            (true, _, Some(_)) => Kind::MarkedInvalid.fail(self.line, MARKED_INVALID),
            _ if records.has_attempts_alone() && is_listed && is_unnamed() => Ok(None),
            _ => self.source(records.attempts.is_some()).map(Some),
        }
    }

    /// The place of the board that the others come from. Beside an attempt, names and order decide.
    fn source(&self, has_attempt: bool) -> Result<usize> {
        let Record { parts, line, .. } = self;
        let weight = |at: usize| if has_attempt { 0 } else { parts[at].claim().0 };
        let claim = |&at: &usize| (weight(at), parts[at].role, parts[at].is("puzzle"));
        let boards = (0..parts.len()).filter(|&at| parts[at].board.is_some());
        // No solution takes the place of a puzzle that is missing.
        let is_count = |p: &Part| p.value.len() < 3 && names::is_in("given clue", &p.name.text);
        let is_due = |p: &Part| p.role >= Role::Board || p.role == Role::Unknown && p.value == b"";
        let is_missing = |p: &Part| p.board.is_none() && is_due(p) && !is_count(p);
        let best = boards.clone().rev().max_by_key(claim);
        let sure = best.filter(|&at| parts[at].claim().0 == 3 || parts[at].role == Role::Puzzle);
        let best = sure.or_else(|| parts.iter().position(is_missing)).or(best);
        let mut source = best.ok_or_else(|| Kind::NoPuzzle.at(*line, "no puzzle found"))?;
        for at in boards.filter(|&at| !has_attempt && parts[at].role >= Role::Unknown) {
            let Some(puzzle) = parts[source].puzzle() else { break };
            match parts[at].puzzle() {
                Some(board) if keeps(board, puzzle) => {}
                Some(board) if keeps(puzzle, board) && board.given_count() > 0 => source = at,
                _ if Some(claim(&at)) != best.as_ref().map(claim) => {}
                Some(_) => return Kind::SeveralPuzzles.fail(*line, SEVERAL),
                None => source = at,
            }
        }
        let is_mask = |p: &Puzzle| p.givens().all(|(_, d)| d.get() == 1) && p.given_count() > 9;
        let is_cut = |p: &Part| p.value.ends_with(&[b'0'; 64]) && !p.value[..14].contains(&b'0');
        match parts[source].puzzle().is_some_and(is_mask) {
            true => Kind::Ambiguous.fail(*line, "a mask of 0 and 1, not a puzzle"),
            false if parts.iter().any(is_cut) => Kind::Rounded.fail(*line, ROUNDED),
            false => Ok(source),
        }
    }

    fn board(&self, at: usize) -> Outcome {
        let (part, name) = (&self.parts[at], &self.parts[at].name.text);
        let cause = || format!("{} holds {}, not a board", quoted(name), quoted(&part.text()));
        part.board.clone().unwrap_or_else(|| Kind::NoPuzzle.fail(self.line, cause()))
    }

    /// The puzzle at `place`, with the other boards attached.
    fn with_boards(&self, place: Option<usize>, records: &mut Records) -> Outcome {
        let blank = || Ok(Entry::new(Puzzle::BLANK, self.line));
        let mut entry = place.map_or_else(blank, |at| self.board(at))?;
        let lacks_attempt = self.origin != Origin::Inner && entry.board(Role::Attempt).is_none();
        let attempts = records.attempts.as_mut().filter(|_| lacks_attempt);
        let attempt = attempts.map_or(Ok(None), |attempts| attempts.choose(self, place))?;
        for (at, part) in self.parts.iter().enumerate().filter(|(at, _)| Some(*at) != place) {
            let later = part.puzzle().filter(|&b| *b != entry.puzzle && keeps(b, &entry.puzzle));
            let role = match (part.role, later) {
                _ if attempt == Some(at) => Role::Attempt,
                _ if part.board.is_none() || entry.other_boards().len() >= 16 => continue,
                (Role::Notes | Role::Puzzle, _) if self.is_ours() => Role::Unknown,
                (role, _) if later.is_none() || role < Role::Unknown => role,
                // Where its name does not say what a board is, its cells do.
                (_, Some(b)) if b.given_count() == 81 && b.clash().is_none() => Role::Solution,
                _ => Role::Progress,
            };
            let board = self.board(at);
            if let Some(rules) = board.as_ref().ok().and_then(Entry::rules) {
                entry = entry.with_rules(&rules.to_string())?;
            }
            entry.attach(&part.name.text, role, board.map(|other| other.puzzle));
        }
        Ok(entry)
    }

    /// Where the rules are stated. In CSV that 0.2.0 wrote, a column before `puzzle` is carried.
    fn rules_place(&self) -> Option<usize> {
        let is_old = |at| self.origin == Origin::Table && Some(at) < self.place("puzzle");
        self.place("rules").filter(|&at| !(is_old(at) && self.is_ours()))
    }

    /// Adds the rules that the record states, and refuses those that it only names.
    pub fn with_rules(&self, mut outcome: Outcome) -> Outcome {
        let stated = self.rules_place().map(|at| self.parts[at].text());
        if let Some(text) = stated.filter(|text| !["", "null", "[]"].contains(&&**text)) {
            outcome = outcome.and_then(|entry| entry.with_rules(&text));
        }
        // The text in our own output was carried from an input that has been checked.
        let is_stated = self.is_ours() || outcome.as_ref().is_ok_and(|e| e.rules().is_some());
        let has_keys = matches!(self.origin, Origin::Object | Origin::Inner);
        for part @ Part { name, is_json, .. } in &self.parts {
            let is_on = |text: &str| match text.starts_with(['[', '{']) {
                true => *is_json && text.contains(char::is_alphanumeric),
                _ if text.len() > 8 => !is_json && !is_stated && text.contains(char::is_numeric),
                false => (*is_json || !is_stated) && names::is_in("true yes 1", text),
            };
            let is_title = || has_keys && name.is_title && names::names_a_rule(&part.text());
            if has_keys && name.is_rule && is_on(&part.text()) {
                return Err(named_rule(self.line, &name.text));
            } else if !is_stated && (is_title() || name.is_kind && names::is_a_rule(&part.text())) {
                return Err(named_rule(self.line, &part.text()));
            }
        }
        outcome
    }
}
