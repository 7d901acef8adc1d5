//! Lines and grids, with titles and comments among them.

use std::borrow::Cow;

use super::entry::{Entry, Outcome};
use super::error::{MARKED_INVALID, ParseError, ParseErrorKind as Kind, named_rule, quoted};
use super::grid::{self, MOST_CAPTIONS};
use super::names::{self, Role};
use super::record::Records;
use super::row::{self, Row};
use super::sequence::Sequence;
use super::source::LONGEST;
use super::token::EMPTY;
use super::{line, plain};

/// No more rows are held back to check their number.
const MOST_ROWS: usize = 9000;
pub const MIXED: &str = "JSON and other text are mixed; keep to one format a file";
const MOVES: &str = "saved moves, such as I711, are not read; copy the grid from the program";

#[derive(Default)]
pub struct Prose {
    pub sequence: Sequence,
    /// The rows since the last board or title, the empty lines after them, and the rules under them.
    rows: Vec<Row>,
    gap: usize,
    rules: String,
    is_starred: bool,
    /// A line of text among attempts, which is an unreadable one unless a grid follows.
    stray: Option<ParseError>,
    /// The line of a title that names other rules, until a board follows it.
    unused_title: Option<u64>,
    pub has_cells: bool,
}

impl Prose {
    /// Whether a plain line would now go straight out.
    pub fn is_at_rest(&self) -> bool {
        self.rows.is_empty() && self.sequence.held.is_empty() && self.sequence.label.is_empty()
    }

    pub fn read(&mut self, text: &str, number: u64, records: &mut Records) {
        let text = &*tidy(text);
        let trimmed = text.trim();
        let error =
            |label: &str, kind: Kind, cause| Some((label.into(), Err(kind.at(number, cause))));
        let board = match (trimmed.as_bytes(), line::split_rules(trimmed)) {
            ([], _) if text.matches('\t').count() < 8 => return self.empty_line(records),
            ([b'{', b'"', ..] | [b'[', b'{', b'"', ..], _) => error("", Kind::Shape, MIXED),
            _ if is_comment(trimmed) => {
                self.empty_line(records);
                // In an `.sdk` file, a letter after the sign says what the comment is.
                let title = trimmed.get(2..).filter(|title| names::names_a_rule(title));
                return self.look_for_rule(title.unwrap_or(trimmed), number, records);
            }
            ([b'I' | b'i', _, _, _] | [b'E' | b'e', _, _, _, _, _], _)
                if trimmed[1..].parse::<u32>().is_ok() =>
            {
                error("moves", Kind::Encoded, MOVES)
            }
            _ if trimmed.eq_ignore_ascii_case("invalid") => {
                error("", Kind::MarkedInvalid, MARKED_INVALID)
            }
            (_, ("", Some(rules), _))
                if self.rows.len() >= 9 && self.gap == 0 && self.rules.len() < LONGEST =>
            {
                return self.rules.extend([rules, ";"]);
            }
            (_, ("", Some(rules), _)) if names::is_in("classic standard", rules) => {
                return records.title = None;
            }
            (_, ("", Some(_), _)) => error(
                trimmed,
                Kind::Variant,
                "'rules:' belongs after a line's cells, or directly under a grid",
            ),
            _ => line::read(text, number, records),
        };
        if let Some((label, board)) = board {
            self.flush(records);
            self.title(&label, number, records);
            self.push(board, records);
        } else if let Some(row) = Row::read(text, number, self.gap) {
            self.row(row, row::split_label(text).0, records);
        } else if trimmed.contains(|c: char| c.is_alphanumeric() && c != 'o') {
            let is_under_grid = self.gap == 0 && self.rows.len() >= 9;
            self.flush(records);
            self.title(trimmed, number, records);
            self.gap = 0;
            let is_heading = || {
                trimmed.ends_with(':')
                    || !trimmed.contains(' ') && Role::of(trimmed) != Role::Unknown
            };
            if records.has_attempts_alone() && !is_under_grid && !is_heading() {
                let stray =
                    Kind::NoPuzzle.at(number, format!("{} is not a board", quoted(trimmed)));
                self.stray.replace(stray).into_iter().for_each(|stray| records.push(Err(stray)));
            }
        } else {
            // An empty row over a Markdown table's rule is its header.
            let is_header = |rows: &[Row]| {
                rows.len() == 1
                    && rows[0].filler() == Some(&EMPTY)
                    && trimmed.matches('|').count() >= 8
            };
            self.rows.truncate(if is_header(&self.rows) { 0 } else { MOST_ROWS * 2 });
            self.is_starred |= trimmed.starts_with("*-") && !self.rows.is_empty();
            self.gap = 0;
        }
    }

    fn row(&mut self, row: Row, label: &str, records: &mut Records) {
        let captions = self.rows.iter().take(MOST_CAPTIONS).take_while(|row| row.cells.len() != 9);
        let count = self.rows.len() - captions.count();
        let is_between_grids = count > 0 && count.is_multiple_of(9) && row.may_be_caption;
        if is_between_grids || count >= MOST_ROWS || !self.rules.is_empty() {
            self.flush(records);
        }
        if self.rows.is_empty() && row.cells.len() == 9 {
            self.title(label, row.line, records);
            self.stray.take_if(|_| self.gap == 0 || !self.has_cells);
        }
        self.has_cells |= !row.may_be_caption && row.filler().is_none();
        self.rows.push(row);
        self.gap = 0;
    }

    /// Rows are settled by a gap that is wider than any among the last nine.
    fn empty_line(&mut self, records: &mut Records) {
        self.gap = (self.gap + 1).min(9);
        if self.rows.len() >= 9 && self.rows.iter().rev().take(8).all(|row| row.gap < self.gap) {
            self.flush(records);
        }
    }

    fn title(&mut self, text: &str, number: u64, records: &mut Records) {
        if text.contains(char::is_alphabetic) {
            // A long title is a sentence, and no label.
            self.sequence.label = if text.len() > 60 { String::new() } else { text.into() };
            self.look_for_rule(text, number, records);
        }
    }

    fn look_for_rule(&mut self, text: &str, number: u64, records: &mut Records) {
        let is_rule = names::names_a_rule(text) || line::split_rules(text).1.is_some();
        if is_rule && records.reads_titles()
            || records.title.is_some() && text.to_lowercase().contains("classic")
        {
            (records.title, self.unused_title) =
                (is_rule.then(|| text.into()), is_rule.then_some(number));
        }
    }

    fn push(&mut self, board: Outcome, records: &mut Records) {
        self.stray.take().into_iter().for_each(|stray| records.push(Err(stray)));
        self.sequence.push(board, self.is_starred, records);
        (self.has_cells, self.unused_title) = (true, None);
    }

    /// Turns the rows that are held back into boards.
    fn flush(&mut self, records: &mut Records) {
        let (rows, rules) = (std::mem::take(&mut self.rows), std::mem::take(&mut self.rules));
        let mut boards = match rows.iter().all(|row| row.cells.len() != 9) {
            true if records.has_attempts_alone() || rows.is_empty() => {
                rows.iter().map(|row| grid::board(&[row])).collect()
            }
            _ => grid::boards(&rows),
        };
        if let Some(last) = boards.last_mut().filter(|_| !rules.is_empty()) {
            *last = last.clone().and_then(|entry| entry.with_rules(&rules));
        }
        boards.into_iter().for_each(|board| self.push(board, records));
        self.is_starred = false;
    }

    pub fn finish(&mut self, records: &mut Records) {
        self.flush(records);
        self.sequence.release(records);
        // A title after the last board may be that board's caption.
        let caption = self
            .unused_title
            .take()
            .zip(records.title.as_ref())
            .map(|(line, title)| named_rule(line, title));
        self.stray.take().or(caption).into_iter().for_each(|error| records.push(Err(error)));
    }
}

/// The boards of some numbered lines, which are the value of a field.
pub fn boards(lines: impl Iterator<Item = (impl AsRef<str>, u64)>) -> Vec<Outcome> {
    let (mut prose, mut records) =
        (Prose::default(), Records { is_field: true, ..Records::default() });
    for (text, number) in lines {
        prose.read(text.as_ref(), number, &mut records);
        if records.ready.len() > LONGEST / 81 {
            return vec![Err(Kind::Limit.at(number, "too many boards in one value"))];
        }
    }
    prose.finish(&mut records);
    records.ready.into()
}

/// The board in the value of a field, or `None` if it resembles none.
pub fn field(value: &[u8], role: Role, line: u64) -> Option<Outcome> {
    if let Some(puzzle) = plain::puzzle(value) {
        return Some(Ok(Entry::new(puzzle, line)));
    } else if value.len() < 81
        && (role == Role::Detail
            || value.len() < 16 && role < Role::Board && !value.contains(&b'+'))
    {
        return None;
    }
    let text = String::from_utf8_lossy(value);
    let mut boards = boards(text.lines().map(|text| (text, line)));
    let board = match boards.pop()? {
        Ok(entry) if !boards.is_empty() || !entry.other_boards().is_empty() => {
            Err(Kind::SeveralPuzzles.at(line, "several boards in one field"))
        }
        Ok(entry)
            if role >= Role::Unknown && entry.rules().is_none() && names::names_a_rule(&text) =>
        {
            Err(named_rule(line, &text))
        }
        board => board,
    };
    (role != Role::Detail || board.is_ok()).then_some(board)
}

/// The line without quoting, forum tags and terminal colours, and with ASCII for frames and blanks.
fn tidy(text: &str) -> Cow<'_, str> {
    let quoting = text.len() - text.trim_start_matches(['>', ' ']).len();
    let text = text[..quoting].rfind('>').map_or(text, |at| &text[at + 1..]);
    if text.is_ascii() && !text.contains('[') {
        return text.into();
    }
    let mut pieces = text.split("\x1b[");
    let plain = pieces
        .next()
        .into_iter()
        .chain(pieces.map(|piece| piece.split_once('m').map_or(piece, |(_, rest)| rest)));
    let text = ["[code]", "[/code]", "[CODE]", "[/CODE]"]
        .iter()
        .fold(String::from_iter(plain), |text, tag| text.replace(tag, ""));
    let ascii = |c| match c {
        '│' | '┃' | '║' | '┆' | '┊' | '╎' => '|',
        '\u{2500}'..='\u{257f}' => '=',
        '·' | '•' | '□' => '.',
        '\u{a0}' | '\u{feff}' => ' ',
        _ => c,
    };
    text.chars().map(ascii).collect()
}

/// A number sign that numbers the puzzle after it, or stands for a blank, opens no comment.
fn is_comment(text: &str) -> bool {
    let Some(rest) = text.strip_prefix('#') else {
        return text.starts_with('%') || text.starts_with("//");
    };
    let is_row = text.replace(' ', "").len() == 9 && text.matches('#').count() > 1;
    let mut words = rest.split([' ', '\t', ',', ';', ':']).filter(|word| !word.is_empty());
    let is_number = |word: &str| word.trim_end_matches(['.', ')']).parse::<u32>().is_ok();
    !is_row
        && !(words.next().is_some_and(is_number)
            && words.next().is_some_and(|board| board.len() > 60))
}
