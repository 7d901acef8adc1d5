//! Text to records: the start of each line says which parser reads on from there.
//!
//! One input may mix formats, and may pause anywhere. So no parser owns the stream: each takes one
//! record, tag or line from the window, and hands back.

mod cell_object;
mod flat;
mod header;
mod json;
mod lists;
mod literal;
mod markup;
mod nest;
mod prose;
mod regions;
mod table;
mod tokens;

use json::{Json, JsonLines};
use literal::Literal;
use markup::Markup;
use prose::Prose;
use table::Tables;

use super::boards::grids::Gap;
use super::boards::row::LONGEST_ROW;
use super::boards::symbols::simplify;
use super::boards::{drawn, line};
use super::choice::Purpose;
use super::entry::{Entry, Outcome};
use super::error::{ParseError, ParseErrorKind as Kind};
use super::window::{LONGEST_LINE, Starved, Window, decode};
use crate::board::Puzzle;

/// After so many lines of binary data, the input is not a damaged text but no text at all.
const MOST_BINARY_LINES: u32 = 10;

#[derive(Default)]
pub struct Records {
    /// Takes the lines that no other parser wants, and puts all the entries in order.
    prose: Prose,
    /// Shares its open brackets with `json`, and takes over where the text stops being JSON.
    literal: Literal,
    json: Json,
    json_lines: JsonLines,
    markup: Markup,
    tables: Tables,
    /// The rest of the line is refused, and is to be passed over.
    is_skipping: bool,
    binary_lines: u32,
    is_finished: bool,
}

impl Records {
    pub fn new(purpose: Purpose) -> Records {
        Records { prose: Prose::new(purpose), literal: Literal::new(purpose), ..Records::default() }
    }

    /// The next entry that is settled.
    pub fn pop(&mut self) -> Option<Outcome> {
        self.prose.entries.pop()
    }

    pub fn is_finished(&self) -> bool {
        self.is_finished
    }

    /// Whether a plain line would now be a puzzle, with no other effect than [`Records::note`].
    pub fn is_at_rest(&self) -> bool {
        self.prose.is_at_rest()
            && !self.literal.nest.is_open()
            && !self.markup.is_active()
            && !self.is_skipping
    }

    /// Takes note of a puzzle that the fast path has handed out.
    pub fn note(&mut self, puzzle: Puzzle) {
        self.prose.entries.note(puzzle);
    }

    /// Reads one record, tag or line.
    pub fn step(&mut self, window: &mut Window) -> Result<(), Starved> {
        let start = window.line(LONGEST_ROW)?;
        if window.unread().is_empty() {
            self.finish();
        } else if self.is_skipping {
            self.is_skipping = start.len() == LONGEST_ROW;
            window.consume(window.unread().len().min(start.len() + usize::from(!self.is_skipping)));
        } else if self.markup.is_active() {
            self.markup.step(window, &mut self.prose)?;
        } else if self.read_drawn(start, window.line_number()) {
            window.consume_line(start.len());
        } else {
            self.literal.prepare(start, &mut self.prose);
            let is_free = !self.literal.nest.is_open();
            if is_free && self.markup.begin(start) {
                return Ok(());
            }
            let is_json = self.json.is_open() || is_free && Json::begins(start);
            if is_json && let Some(entry) = self.flat_record(start, window.line_number()) {
                self.prose.emit(Ok(entry));
                window.consume_line(start.len());
            } else if !is_json || !self.read_json(window)? {
                self.read_line(window)?;
            }
        }
        Ok(())
    }

    /// Takes the fast path for a line of a drawn grid, if it is one.
    fn read_drawn(&mut self, text: &[u8], line: u64) -> bool {
        if self.literal.nest.is_open() || text.len() == LONGEST_ROW {
            return false;
        }
        if text.is_empty() {
            self.prose.skip(Gap::EMPTY_LINE);
        } else if let Some(row) = drawn::row(text, line) {
            self.prose.push_row(row);
        } else if drawn::is_rule(text) {
            self.prose.skip(Gap::RULE);
        } else {
            return false;
        }
        true
    }

    /// Takes the fast path for a record of JSON Lines, if it is one.
    fn flat_record(&mut self, text: &[u8], line: u64) -> Option<Entry> {
        let is_whole = !self.json.is_open() && text.len() < LONGEST_ROW;
        let is_wanted = self.prose.entries.purpose == Purpose::Puzzles;
        (is_whole && is_wanted).then(|| self.json_lines.read(text, line))?
    }

    /// Tells whether the text went on as JSON.
    fn read_json(&mut self, window: &mut Window) -> Result<bool, Starved> {
        let nest = &mut self.literal.nest;
        let Some(result) = self.json.step(window, nest)? else { return Ok(false) };
        self.is_skipping = result.is_err();
        self.prose.settle();
        self.prose.extend(nest.take_found());
        Ok(true)
    }

    fn read_line(&mut self, window: &mut Window) -> Result<(), Starved> {
        let bytes = window.line(LONGEST_LINE + 1)?;
        let line = window.line_number();
        if bytes.len() > LONGEST_LINE {
            self.literal.abandon(&mut self.prose);
            let cause = format!("the line is longer than {} MiB", LONGEST_LINE >> 20);
            self.prose.emit(Err(Kind::Limit.at(line, cause)));
            self.is_skipping = true;
            return Ok(());
        }
        if memchr::memchr(0, bytes).is_some() {
            self.binary_lines += 1;
            match self.binary_lines {
                ..MOST_BINARY_LINES => {
                    self.prose.emit(Err(Kind::NotText.at(line, "binary data, not text")))
                }
                _ => self.give_up(Kind::NotText.at(line, "binary data; the rest is not read")),
            }
        } else {
            let raw = decode(bytes);
            let is_free = !self.literal.nest.is_open();
            if is_free
                && let Some((length, lines)) = self.tables.read(&raw, window, &mut self.prose)?
            {
                window.consume_lines(length, lines);
                window.consume_line(0);
                return Ok(());
            }
            if is_free && let Some(puzzle) = line::rated(&raw) {
                self.prose.emit(Ok(Entry::new(puzzle, line)));
            } else {
                let text = simplify(&raw);
                if !self.literal.read(&text, line, &mut self.prose) && self.prose.read(&text, line)
                {
                    self.tables.note_title(&raw, line);
                }
            }
        }
        window.consume_line(bytes.len());
        Ok(())
    }

    /// The input has paused or failed: hands on what looks whole.
    pub fn pause(&mut self) {
        self.prose.pause();
    }

    pub fn give_up(&mut self, error: ParseError) {
        self.prose.emit(Err(error));
        self.finish();
    }

    pub fn abort(&mut self) {
        self.is_finished = true;
    }

    fn finish(&mut self) {
        self.markup.finish(&mut self.prose);
        self.literal.abandon(&mut self.prose);
        self.prose.finish();
        if self.prose.entries.is_untouched() {
            self.prose.entries.section("");
            self.prose.emit(Err(Kind::NoPuzzle.overall("no puzzle found")));
        }
        self.abort();
    }
}
