//! Text outside any container: titles, comments, lines of cells and drawn grids.

use crate::board::Puzzle;
use crate::text::boards::grids::{Gap, Rows};
use crate::text::boards::line;
use crate::text::boards::row::{LONGEST_ROW, Row};
use crate::text::boards::symbols::{count_cells, is_rule, is_strokes};
use crate::text::choice::{Named, Purpose, Record, Sequence};
use crate::text::entry::{Entry, Outcome};
use crate::text::error::{ParseError, ParseErrorKind as Kind, quoted};
use crate::text::names;

/// What a spreadsheet writes in place of a value that it has lost. These open no comment.
const SPREADSHEET_ERRORS: [&str; 6] = ["#DIV/0!", "#N/A", "#NAME?", "#NUM!", "#REF!", "#VALUE!"];

#[derive(Default)]
pub struct Prose {
    pub entries: Sequence,
    rows: Rows,
    /// A line of 81 dashes: a rule if a row comes next, and otherwise the blank puzzle.
    dashes: Option<u64>,
    /// The last title, and its line, if it has enough cells to be a row that we failed to read.
    doubtful_title: Option<(u64, String)>,
}

/// The puzzle of one line, or why it has none; `None` if the line makes no attempt at one.
pub fn line_puzzle(text: &str, line: u64, purpose: Purpose) -> Option<Outcome> {
    let mut boards = line::boards(text, line);
    if boards.len() < 2 {
        return boards.pop();
    }
    let boards = boards.into_iter().map(|board| Named::new("", board));
    Record::new(boards, purpose).only_puzzle(line)?.boards.pop()
}

impl Prose {
    pub fn new(purpose: Purpose) -> Prose {
        Prose { entries: Sequence::new(purpose), ..Prose::default() }
    }

    pub fn is_at_rest(&self) -> bool {
        self.rows.is_empty() && self.dashes.is_none() && self.entries.is_at_rest()
    }

    /// Reads a line, and tells whether it was a title, which may head a table.
    pub fn read(&mut self, whole: &str, line: u64) -> bool {
        let mut text = without_comment(whole);
        // A row may have `#` for its bars, or try it for its blanks.
        let is_row =
            |row: Row| row.is_sound() && row.box_width.is_some() || row.has_unknown_blank();
        if text.len() < whole.len()
            && whole.matches('#').count() > 1
            && whole.contains(' ')
            && Row::parse(whole, line).is_some_and(is_row)
        {
            text = whole;
        }
        if let Some(name) = section_name(text) {
            self.settle();
            self.entries.section(name);
            return false;
        }
        match Row::parse(text, line) {
            Some(row) if row.is_sound() => self.push_row(row),
            _ if text.trim().is_empty() => {
                self.skip(Gap::EMPTY_LINE);
                return whole.starts_with("#,")
                    || whole.starts_with("#;")
                    || whole.starts_with("#\t");
            }
            _ if is_one_stroke(text, 81) && !self.rows.ends_on(line - 1) => {
                self.settle();
                self.dashes = Some(line);
            }
            // No rule is as long as pencil marks without any candidate.
            _ if is_rule(text) && !is_one_stroke(text, 729) => self.skip(Gap::RULE),
            row => return self.read_words(text, row, line),
        }
        false
    }

    /// A line that is no sound row and no part of a frame.
    fn read_words(&mut self, text: &str, damaged_row: Option<Row>, line: u64) -> bool {
        let is_marks_row = damaged_row.as_ref().is_some_and(Row::is_marks);
        let puzzle = line_puzzle(text, line, self.entries.purpose);
        if let Some(puzzle) = puzzle.filter(|puzzle| puzzle.is_ok() || !is_marks_row) {
            self.label(line::label(text));
            self.emit(puzzle);
            return false;
        }
        if let Some(row) =
            damaged_row.filter(|row| !row.is_lone_number() || self.rows.ends_damaged())
        {
            self.push_row(row);
            return false;
        }
        let setting = text.split_once([':', '=']);
        if let Some(rule) = setting.and_then(|(key, value)| names::rule(key.trim(), value.trim())) {
            self.emit(Err(ParseError::variant(line, rule)));
        }
        let is_doubtful = count_cells(text) >= 9;
        if is_doubtful && self.rows.len() == 8 && self.rows.is_unfinished() {
            self.doubtful_title = Some((line, quoted(text.trim())));
        }
        let has_words = text.split(|c: char| !c.is_alphabetic()).any(|word| word.len() > 3);
        if count_cells(text) >= 5
            && text.len() < LONGEST_ROW
            && !has_words
            && self.rows.is_unfinished()
        {
            // In the middle of a grid, this is a row however damaged.
            self.push_row(Row::of_text(text, line));
            return false;
        }
        self.label(text);
        self.doubtful_title = is_doubtful.then(|| (line, quoted(text.trim())));
        true
    }

    /// A title, or the words before a board.
    pub fn label(&mut self, text: &str) {
        self.settle();
        self.entries.label(text);
    }

    pub fn push_row(&mut self, row: Row) {
        self.dashes.take_if(|line| *line + 1 == row.line);
        if self.dashes.is_some() {
            self.settle();
        }
        let grids = self.rows.push(row);
        self.push_grids(grids);
    }

    pub fn skip(&mut self, gap: Gap) {
        let grids = self.rows.skip(gap);
        self.push_grids(grids);
    }

    /// Puts in the entry that comes next in the input.
    pub fn emit(&mut self, outcome: Outcome) {
        self.settle();
        self.entries.push(outcome);
    }

    pub fn extend(&mut self, outcomes: Vec<Outcome>) {
        for outcome in outcomes {
            self.emit(outcome);
        }
    }

    /// Ends the rows under way: what comes next is no part of them.
    pub fn settle(&mut self) {
        let grids = self.rows.settle();
        self.push_grids(grids);
        if let Some(line) = self.dashes.take() {
            self.entries.push(Ok(Entry::new(Puzzle::BLANK, line)));
        }
    }

    fn push_grids(&mut self, grids: Vec<Outcome>) {
        for grid in grids {
            let grid = grid.map_err(|error| self.with_doubt(error));
            self.entries.push(grid);
        }
    }

    /// A grid that lacks one row may have it in the title beside it.
    fn with_doubt(&self, error: ParseError) -> ParseError {
        match (&self.doubtful_title, error.line()) {
            (Some((line, title)), Some(start))
                if error.cause().contains("has 8 rows")
                    && start <= line + 2
                    && *line <= start + 12 =>
            {
                Kind::Shape
                    .at(start, format!("a row is missing, or unreadable on line {line}: {title}"))
            }
            _ => error,
        }
    }

    /// The input has paused: hands on what looks whole.
    pub fn pause(&mut self) {
        if self.dashes.is_some() || self.rows.looks_whole() {
            self.settle();
        }
        if self.rows.is_empty() {
            self.entries.release();
        }
    }

    pub fn finish(&mut self) {
        self.settle();
        self.entries.release();
    }
}

/// The line up to its comment. A `#` in mid-line opens one only if it stands alone.
pub fn without_comment(text: &str) -> &str {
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
        && line::boards(&text[..at], 0).is_empty();
    if is_number_sign { text } else { &text[..at] }
}

/// The name in a line like `[Puzzle]`.
fn section_name(text: &str) -> Option<&str> {
    let name = text.trim().strip_prefix('[')?.strip_suffix(']')?.trim();
    (!name.is_empty() && name.bytes().all(|byte| byte.is_ascii_alphabetic())).then_some(name)
}

/// Whether `text` is `length` characters that draw rules and blanks alike.
fn is_one_stroke(text: &str, length: usize) -> bool {
    let text = text.trim();
    text.len() == length
        && is_strokes(text.as_bytes())
        && text.matches(&text[..1]).count() == length
}
