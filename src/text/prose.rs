//! Lines and grids, with titles and comments among them.

use super::{ParseErrorKind::Encoded, grid::MOST_CAPTIONS, sequence::Sequence, *};

/// No more rows are held back to check their number.
const MOST_ROWS: usize = 9000;
pub const MIXED: &str = "JSON and other text are mixed; keep to one format a file";
const MOVES: &str = "saved moves, such as I711, are not read; copy the grid from the program";
const STRAY_RULES: &str = "'rules:' belongs after a line's cells, or directly under a grid";

#[derive(Default)]
pub struct Prose {
    pub sequence: Sequence,
    /// The rows since the last board or title, and the empty lines or rules under them.
    rows: Vec<Row>,
    gap: usize,
    rules: String,
    is_starred: bool,
    /// The line directly under the rows, if it names other rules. It is the next grid's title
    /// instead if that grid starts at once, and these rows have a title directly above them too.
    caption: Option<String>,
    is_titled: bool,
    /// What is wrong with a line of text unless it proves to be a title: among attempts it is an
    /// unreadable one, and the name of other rules may be the caption of the board before it.
    stray: Option<ParseError>,
    pub has_cells: bool,
}

impl Prose {
    /// Whether a plain line would now go straight out.
    pub fn is_at_rest(&self) -> bool {
        let Sequence { held, label, .. } = &self.sequence;
        self.has_cells && self.rows.is_empty() && held.is_empty() && label.is_empty()
    }

    pub fn read(&mut self, text: &str, number: u64, records: &mut Records) {
        let text = &*tidy(text);
        let trimmed = text.trim();
        let fail = |label: &str, kind: Kind, cause| Some((label.into(), kind.fail(number, cause)));
        let is_under_grid = self.gap == 0 && self.rows.len() >= 9 && self.caption.is_none();
        let takes_rules = is_under_grid && self.rules.len() < LONGEST;
        let is_caption = |records: &Records| is_under_grid && names_rules(trimmed, records);
        let is_comment = is_comment(trimmed);
        self.is_titled &= !trimmed.is_empty();
        // `I711` or `E75002` is a digit that Simple Sudoku saved as entered or excluded.
        let is_move = matches!((trimmed.get(..1), trimmed.len()), (Some("I"), 4) | (Some("E"), 6));
        let board = match (trimmed, line::split_rules(trimmed)) {
            ("", _) if text.matches('\t').count() < 8 => return self.empty_line(records),
            _ if is_comment && is_caption(records) => return self.caption = Some(trimmed.into()),
            _ if is_comment => {
                self.is_titled |= !is_under_grid;
                self.empty_line(records);
                return self.look_for_rule(trimmed, number, records);
            }
            _ if trimmed.trim_start_matches('[').starts_with("{\"") => fail("", Kind::Shape, MIXED),
            _ if is_move && trimmed[1..].parse::<u32>().is_ok() => fail("moves", Encoded, MOVES),
            ("invalid" | "INVALID", _) => fail("", Kind::MarkedInvalid, MARKED_INVALID),
            (_, ("", Some(rules), _)) if takes_rules => return self.rules.extend([rules, ";"]),
            (_, ("", Some("classic" | "standard"), _)) => return records.title = None,
            (_, ("", Some(_), _)) => fail(trimmed, Kind::Variant, STRAY_RULES),
            _ => line::read(text, number, records),
        };
        if let Some((label, board)) = board {
            self.title(&label, number, records);
            self.push(board, records);
        } else if let Some(row) = Row::read(text, number, self.gap) {
            self.row(row, text, records);
        } else if is_caption(records) {
            self.caption = Some(trimmed.into());
        } else if trimmed.contains(|c: char| c.is_alphanumeric() && c != 'o') {
            self.is_titled |= !is_under_grid;
            self.title(trimmed, number, records);
            let is_heading = || !trimmed.contains(' ') && Role::of(trimmed) != Role::Unknown;
            let is_title = is_under_grid || trimmed.ends_with(':');
            if records.has_attempts_alone() && !is_title && !is_heading() {
                let stray = Kind::NoPuzzle.at(number, quoted(trimmed) + " is not a board");
                records.ready.extend(self.stray.replace(stray).map(Err));
            }
        } else {
            // An empty row over a Markdown table's border is its header.
            let is_markdown = self.rows.len() == 1 && trimmed.matches('|').count() >= 8;
            self.rows.pop_if(|row| is_markdown && row.filler() == Some(&EMPTY));
            self.is_starred |= trimmed.starts_with("*-") && !self.rows.is_empty();
        }
        self.gap = 0;
    }

    fn row(&mut self, row: Row, text: &str, records: &mut Records) {
        if let Some(title) = self.caption.take_if(|_| self.is_titled && !row.may_be_caption) {
            self.title(&title, row.line, records);
        }
        let captions = self.rows.iter().take(MOST_CAPTIONS).take_while(|row| row.cells.len() != 9);
        let count = self.rows.len() - captions.count();
        let is_between_grids = count > 0 && count.is_multiple_of(9) && row.may_be_caption;
        let is_closed = !self.rules.is_empty() || self.caption.is_some();
        if is_between_grids || is_closed || count >= MOST_ROWS {
            self.flush(records);
        }
        if self.rows.is_empty() && row.cells.len() == 9 {
            self.title(row::split_label(text).0, row.line, records);
            self.stray.take_if(|_| self.gap == 0 || !self.has_cells);
        }
        self.has_cells |= !row.may_be_caption && row.filler().is_none();
        self.rows.push(row);
    }

    /// Rows are settled by a gap that is wider than any among the last nine.
    fn empty_line(&mut self, records: &mut Records) {
        self.gap = (self.gap + 1).min(9);
        if self.rows.len() >= 9 && self.rows.iter().rev().take(8).all(|row| row.gap < self.gap) {
            self.flush(records);
        }
    }

    fn title(&mut self, text: &str, number: u64, records: &mut Records) {
        self.flush(records);
        if text.contains(char::is_alphabetic) {
            // A long title is a sentence, and no label.
            self.sequence.label = if text.len() > 60 { String::new() } else { text.into() };
            self.look_for_rule(text, number, records);
        }
    }

    fn look_for_rule(&mut self, text: &str, number: u64, records: &mut Records) {
        if names_rules(text, records) {
            (records.title, self.stray) = (Some(text.into()), Some(named_rule(number, text)));
        } else if records.title.is_some() && text.to_ascii_lowercase().contains("classic") {
            records.title = None;
        }
    }

    fn push(&mut self, board: Outcome, records: &mut Records) {
        records.ready.extend(self.stray.take().filter(|_| !records.is_document()).map(Err));
        self.sequence.push(board, self.is_starred, records);
        self.has_cells = true;
    }

    /// Turns the rows that are held back into boards.
    fn flush(&mut self, records: &mut Records) {
        records.title = self.caption.take().or(records.title.take());
        let (rows, rules) = (std::mem::take(&mut self.rows), std::mem::take(&mut self.rules));
        let is_grid = !records.has_attempts_alone() || rows.iter().any(|row| row.cells.len() == 9);
        let mut boards = match is_grid && !rows.is_empty() {
            true => grid::boards(&rows),
            false => rows.iter().map(|row| grid::board(&[row])).collect(),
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
        records.ready.extend(self.stray.take().map(Err));
    }
}

/// Whether a title or a comment speaks of other rules.
fn names_rules(text: &str, records: &Records) -> bool {
    // In an `.sdk` file, a letter after the sign says what the comment is.
    let after_letter = text.strip_prefix('#').and_then(|text| text.get(1..));
    let is_named = || after_letter.into_iter().chain([text]).any(names::names_a_rule);
    records.is_document() && (line::split_rules(text).1.is_some() || is_named())
}

/// The boards of some numbered lines, which are the value of a field.
pub fn boards(lines: impl Iterator<Item = (impl AsRef<str>, u64)>) -> Vec<Outcome> {
    let mut records = Records { is_field: true, ..Records::default() };
    let mut prose = Prose::default();
    for (text, number) in lines {
        prose.read(text.as_ref(), number, &mut records);
        if records.ready.len() > LONGEST / 81 {
            return vec![Kind::Limit.fail(number, "too many boards in one value")];
        }
    }
    prose.finish(&mut records);
    records.ready.into()
}

/// Whether a value is too short for a board, and for the remains of one.
pub fn is_word(value: &[u8], role: Role) -> bool {
    let is_short = value.len() < 16 && !value.contains(&b'+') && value != b"invalid";
    is_short || value.len() < 81 && role == Role::Detail
}

/// The board in the value of a field, or `None` if it resembles none.
pub fn field(value: &[u8], role: Role, line: u64, records: &Records) -> Option<Outcome> {
    if let Some(puzzle) = plain::puzzle(value) {
        return Some(Ok(Entry::new(puzzle, line)));
    } else if is_word(value, role) {
        return None;
    }
    let text = lossy(value);
    let mut boards = Vec::from_iter(format::foreign(&text, line, records));
    boards = if boards.is_empty() { self::boards(text.lines().map(|t| (t, line))) } else { boards };
    let is_named = role >= Role::Unknown && names::names_a_rule(&text);
    let is_several = |entry: &Entry| entry.rules().is_none() && !entry.other_boards().is_empty();
    let board = boards.pop()?.and_then(|entry| match !boards.is_empty() || is_several(&entry) {
        true => Kind::SeveralPuzzles.fail(line, "several boards in one field"),
        false if is_named && entry.rules().is_none() => Err(named_rule(line, &text)),
        false => Ok(entry),
    });
    (role != Role::Detail || board.is_ok()).then_some(board)
}

/// The line without quoting, forum tags and terminal colours, and with ASCII for frames and blanks.
fn tidy(text: &str) -> std::borrow::Cow<'_, str> {
    let quoting = text.len() - text.trim_start_matches(['>', ' ']).len();
    let text = text[..quoting].rfind('>').map_or(text, |at| &text[at + 1..]);
    if text.is_ascii() && !text.contains('[') {
        return text.into();
    }
    // A colour runs from the escape to an `m`.
    let coloured = format!("m{text}");
    let pieces = coloured.split('\x1b').map(|piece| piece.split_once('m').map_or(piece, |p| p.1));
    let tags = ["[code]", "[/code]", "[CODE]", "[/CODE]"];
    let text = tags.iter().fold(String::from_iter(pieces), |text, tag| text.replace(tag, ""));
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
    let mut words = text.split(['#', ' ', '\t', ',', ';', ':']).filter(|word| !word.is_empty());
    let is_number = |word: &str| word.trim_end_matches(['.', ')']).parse::<u32>().is_ok();
    let mut numbered = || words.next().filter(|word| is_number(word)).and(words.next());
    let is_row = || text.replace(' ', "").len() == 9 && text.matches('#').count() > 1;
    let is_remark = ["%", "//", "<!--"].iter().any(|sign| text.starts_with(sign));
    is_remark || text.starts_with('#') && !is_row() && numbered().is_none_or(|w| w.len() <= 60)
}
