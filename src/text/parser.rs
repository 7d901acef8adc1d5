//! Lines to entries: decides what each line is, and remembers what the lines before it began.

use std::collections::VecDeque;

use super::nested::Nest;
use super::one_line::{self, is_full, keeps};
use super::passage::Passage;
use super::row::Row;
use super::symbols::{is_rule, is_strokes, names_a_solution, simplify};
use super::table::Table;
use super::{Entry, OtherBoard, Outcome, ParseError};
use crate::board::Puzzle;

/// After so many lines of binary data, the input is not a damaged text but no text at all.
const MOST_BINARY_LINES: u32 = 10;

/// Sections of an `.sdk` file that hold a player's progress.
const PROGRESS_SECTIONS: [&str; 3] = ["state", "pencilmarks", "colours"];

/// What a spreadsheet writes in place of a value that it has lost. These open no comment.
const SPREADSHEET_ERRORS: [&str; 6] = ["#DIV/0!", "#N/A", "#NAME?", "#NUM!", "#REF!", "#VALUE!"];

/// What the lines above say about the next puzzle.
#[derive(Clone, Copy, PartialEq, Eq, Default)]
enum Heading {
    #[default]
    None,
    /// It may be the solution of the last one.
    Solution,
    /// It is a game in progress.
    Progress,
}

#[derive(Default)]
pub struct Parser {
    passage: Passage,
    nest: Nest,
    table: Option<Table>,
    /// A line of 81 dashes: a rule if a row comes next, and otherwise the blank puzzle.
    dashes: Option<u64>,
    heading: Heading,
    in_markup_comment: bool,
    binary_lines: u32,
    last_puzzle: Option<Puzzle>,
    ready: VecDeque<Outcome>,
    found_any: bool,
    finished: bool,
    /// This parser reads a field or a string for another, and so starts no third.
    is_inner: bool,
    pub has_attempts: bool,
}

/// Reads the text of a table's field or of a string, which may hold a whole grid or list.
pub fn read_inner(text: &str) -> Option<Result<Puzzle, String>> {
    let mut parser = Parser { is_inner: true, ..Parser::default() };
    text.lines().for_each(|line| parser.read(line, 1));
    parser.close();
    let first = parser.pop()?.map(|entry| entry.puzzle).map_err(|error| error.cause().into());
    let is_alone = first.is_err() || parser.pop().is_none();
    Some(if is_alone { first } else { Err("several puzzles in one field".into()) })
}

impl Parser {
    /// The next entry that is settled.
    pub fn pop(&mut self) -> Option<Outcome> {
        self.ready.pop_front()
    }

    pub fn is_finished(&self) -> bool {
        self.finished
    }

    /// Whether a plain line would now be a puzzle, with no other effect than [`Parser::note`].
    pub fn is_at_rest(&self) -> bool {
        self.passage.is_empty()
            && !self.nest.is_open()
            && self.dashes.is_none()
            && self.heading == Heading::None
            && !self.in_markup_comment
    }

    /// Takes note of a puzzle that has been handed out.
    pub fn note(&mut self, puzzle: Puzzle) {
        self.last_puzzle = Some(puzzle);
        self.found_any = true;
        self.nest.recover();
    }

    pub fn read(&mut self, text: &str, line: u64) {
        if text.contains('\0') {
            self.binary_lines += 1;
            return match self.binary_lines {
                ..MOST_BINARY_LINES => self.refuse(ParseError::at(line, "binary data, not text")),
                _ => self.give_up(ParseError::at(line, "binary data; the rest is not read")),
            };
        }
        let text = simplify(text);
        let is_markup = text.trim_start().starts_with('<') || self.in_markup_comment;
        if is_markup && !self.nest.is_open() {
            self.read_markup(&text, line);
        } else {
            self.read_text(&text, line);
        }
    }

    /// Puts an error in the place of a line that cannot be read at all.
    pub fn refuse(&mut self, error: ParseError) {
        self.settle();
        self.emit(Err(error));
    }

    /// The input has run dry for now: settles a grid that looks whole, and tells if there was one.
    pub fn pause(&mut self) -> bool {
        let is_due = self.dashes.is_some() || self.passage.looks_whole();
        if is_due {
            self.settle();
        }
        is_due
    }

    /// The input is over.
    pub fn finish(&mut self) {
        self.close();
        if !self.found_any {
            self.ready.push_back(Err(ParseError::overall("no puzzle found")));
        }
        self.abort();
    }

    pub fn give_up(&mut self, error: ParseError) {
        self.close();
        self.ready.push_back(Err(error));
        self.abort();
    }

    pub fn abort(&mut self) {
        self.finished = true;
    }

    fn close(&mut self) {
        self.settle();
        self.nest.abandon().into_iter().for_each(|outcome| self.emit(outcome));
    }

    /// XML and HTML. A puzzle may be an attribute, and the text between two tags counts as a line.
    fn read_markup(&mut self, text: &str, line: u64) {
        for (index, piece) in text.split('<').enumerate() {
            self.in_markup_comment |= index > 0 && piece.starts_with("!--");
            let end = if self.in_markup_comment { "-->" } else { ">" };
            let (tag, content) = piece.split_once(end).unwrap_or((piece, ""));
            if self.in_markup_comment {
                self.in_markup_comment = tag.len() == piece.len();
            } else if one_line::read(tag).is_some()
                || names_a_solution(tag) && !tag.starts_with('/')
            {
                self.read_words(tag, None, line);
            } else if index > 0 {
                self.passage.skip_rule();
            }
            if !content.trim().is_empty() {
                self.read_text(content, line);
            }
        }
    }

    fn read_text(&mut self, whole: &str, line: u64) {
        let mut text = without_comment(whole);
        // A row may have `#` for its bars.
        if text.len() < whole.len()
            && whole.matches('#').count() > 1
            && Row::parse(whole, line).is_some_and(|row| row.is_sound() && row.box_width.is_some())
        {
            text = whole;
        }
        if !self.nest.is_open() {
            if let Some(name) = section_name(text) {
                self.settle();
                let is_progress = PROGRESS_SECTIONS.iter().any(|s| name.eq_ignore_ascii_case(s));
                self.heading = if is_progress { Heading::Progress } else { Heading::None };
                return self.read_title(name);
            }
            if let Some(table) = &mut self.table
                && !text.trim().is_empty()
                && !is_rule(text)
            {
                if table.is_total(text) {
                    return;
                }
                if let Some(puzzle) = table.read(whole, line) {
                    let columns = table.columns();
                    let mut outcome = Entry::on_line(puzzle, line);
                    match &mut outcome {
                        Ok(entry) => {
                            for (name, field) in columns.iter() {
                                let Some(board) = one_line::read(field) else { continue };
                                let board = board.map_err(|cause| ParseError::at(line, cause));
                                entry.add_board(OtherBoard { name: Some(name.into()), board });
                            }
                            entry.set_columns(columns);
                        }
                        Err(error) => error.columns = columns,
                    }
                    self.settle();
                    return self.emit(outcome);
                }
            }
        }
        let label = if self.nest.is_open() { None } else { Nest::text_before(text) };
        if (self.nest.is_open() || label.is_some())
            && let Some(outcomes) = self.nest.read(whole, line, self.is_inner)
        {
            label.inspect(|label| self.read_title(label));
            return outcomes.into_iter().for_each(|outcome| self.emit(outcome));
        }
        match Row::parse(text, line) {
            Some(row) if row.is_sound() => self.push_row(row),
            _ if text.trim().is_empty() => self.passage.skip_empty_line(),
            _ if is_blank_or_rule(text) && !self.passage.ends_on(line - 1) => {
                self.settle();
                self.dashes = Some(line);
            }
            _ if is_rule(text) && !is_blank_marks(text) => self.passage.skip_rule(),
            row => self.read_words(text, row, line),
        }
    }

    /// A line that is no sound row and no part of a frame or list.
    fn read_words(&mut self, text: &str, damaged_row: Option<Row>, line: u64) {
        if self.has_attempts
            && let [Ok(puzzle), others @ ..] = &one_line::boards(text)[..]
        {
            let mut entry = Entry::new(*puzzle, line);
            for board in others {
                let board = board.clone().map_err(|cause| ParseError::at(line, cause));
                entry.add_board(OtherBoard { name: None, board });
            }
            self.settle();
            return self.emit(Ok(entry));
        }
        let is_marks_row = damaged_row.as_ref().is_some_and(Row::is_marks);
        if let Some(puzzle) = one_line::read(text).filter(|puzzle| puzzle.is_ok() || !is_marks_row)
        {
            if puzzle.as_ref().is_ok_and(is_full) {
                self.read_title(one_line::label(text));
            }
            return self.emit_line(puzzle, line);
        }
        match damaged_row {
            Some(row) if !row.is_lone_number() || self.passage.ends_damaged() => self.push_row(row),
            _ => {
                self.read_title(text);
                if !self.is_inner {
                    self.table = Table::from_header(text).or(self.table.take());
                }
            }
        }
    }

    fn read_title(&mut self, text: &str) {
        self.settle();
        if self.heading != Heading::Progress && text.contains(char::is_alphabetic) {
            self.heading = if names_a_solution(text) { Heading::Solution } else { Heading::None };
        }
    }

    fn push_row(&mut self, row: Row) {
        self.dashes.take_if(|line| *line + 1 == row.line);
        if self.dashes.is_some() {
            self.settle();
        }
        self.passage.push(row).into_iter().for_each(|outcome| self.emit(outcome));
    }

    /// Ends the rows under way: what comes next is no part of them.
    fn settle(&mut self) {
        self.passage.settle().into_iter().for_each(|outcome| self.emit(outcome));
        if let Some(line) = self.dashes.take() {
            self.emit(Ok(Entry::new(Puzzle::BLANK, line)));
        }
    }

    fn emit_line(&mut self, puzzle: Result<Puzzle, String>, line: u64) {
        self.settle();
        self.emit(Entry::on_line(puzzle, line));
    }

    fn emit(&mut self, outcome: Outcome) {
        let is_wanted = match (self.heading, &outcome) {
            (Heading::Progress, Err(_)) => return,
            (Heading::Progress, Ok(_)) => false,
            (Heading::Solution, Ok(Entry { puzzle, .. })) => !self
                .last_puzzle
                .is_some_and(|last| is_full(puzzle) && !is_full(&last) && keeps(puzzle, &last)),
            _ => true,
        };
        self.heading = Heading::None;
        if is_wanted {
            if let Ok(entry) = &outcome {
                self.note(entry.puzzle);
            }
            self.found_any = true;
            self.ready.push_back(outcome);
        }
    }
}

/// The line up to its comment. A `#` in mid-line opens one only if it stands alone.
fn without_comment(text: &str) -> &str {
    let content = text.trim_start();
    if SPREADSHEET_ERRORS.iter().any(|error| content.starts_with(error)) {
        return text;
    }
    if content.starts_with(['#', '%']) || content.starts_with("//") {
        return "";
    }
    let bytes = text.as_bytes();
    let opens_comment = |&at: &usize| {
        let after = bytes[at..].strip_prefix(b"#").or(bytes[at..].strip_prefix(b"//"));
        text[..at].ends_with([' ', '\t']) && matches!(after, Some([] | [b' ', ..]))
    };
    let Some(at) = memchr::memchr2_iter(b'#', b'/', bytes).find(opens_comment) else { return text };
    // In `Puzzle # 7: 003020600…` it is a number sign.
    let is_number_sign = text[at + 1..].trim_start().starts_with(|c: char| c.is_ascii_digit())
        && text[..at].trim_end().ends_with(char::is_alphabetic)
        && one_line::read(&text[..at]).is_none();
    if is_number_sign { text } else { &text[..at] }
}

/// The name in a line like `[Puzzle]`.
fn section_name(text: &str) -> Option<&str> {
    let name = text.trim().strip_prefix('[')?.strip_suffix(']')?.trim();
    (!name.is_empty() && name.bytes().all(|byte| byte.is_ascii_alphabetic())).then_some(name)
}

fn is_blank_or_rule(text: &str) -> bool {
    is_one_stroke(text, 81)
}

/// Pencil marks with no candidate at all; no rule is that long.
fn is_blank_marks(text: &str) -> bool {
    is_one_stroke(text, 729)
}

/// Whether `text` is `length` characters that draw rules and blanks alike.
fn is_one_stroke(text: &str, length: usize) -> bool {
    let text = text.trim();
    text.len() == length
        && is_strokes(text.as_bytes())
        && text.matches(&text[..1]).count() == length
}
