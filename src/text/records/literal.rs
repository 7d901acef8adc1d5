//! Bracketed literals of any language, and JSON that breaks its own rules.

use super::nest::Nest;
use super::prose::{Prose, line_puzzle, without_comment};
use super::tokens::{Token, find_opening, next_token, unquote};
use crate::text::boards::symbols::simplify;
use crate::text::boards::{line, programs};
use crate::text::choice::Purpose;
use crate::text::entry::{Entry, Outcome};
use crate::text::error::{Likeness, ParseErrorKind as Kind};
use crate::text::plain;
use crate::text::window::LONGEST_RECORD;

/// A comment or a string that is still open.
struct Span {
    end: &'static str,
    line: u64,
    /// What a string holds so far.
    string: Option<String>,
}

#[derive(Default)]
pub struct Literal {
    pub nest: Nest,
    span: Option<Span>,
    /// This reads a field for another parser, and so starts no third.
    is_inner: bool,
}

/// The puzzle in a string, an attribute or a table's field, which may hold a whole grid or list.
pub fn field_puzzle(text: &str, line: u64, purpose: Purpose) -> Option<Outcome> {
    if text.len() < 7 {
        return None;
    }
    if let Some(puzzle) = plain::puzzle(text) {
        return Some(Ok(Entry::new(puzzle, line)));
    }
    if let Some(game) = programs::open_sudoku(text, line) {
        return Some(game);
    }
    // Between quotes, a space can be a blank.
    if text.len() == 81 && text.bytes().all(|byte| byte == b' ' || matches!(byte, b'1'..=b'9')) {
        return line_puzzle(&text.replace(' ', "."), line, purpose);
    }
    if memchr::memchr3(b'\n', b'[', b'{', text.as_bytes()).is_none() && !text.contains(['\r', '('])
    {
        return line_puzzle(&simplify(text), line, purpose);
    }
    let mut prose = Prose::new(purpose);
    let mut literal = Literal { is_inner: true, ..Literal::new(purpose) };
    for text in text.lines().flat_map(|text| text.split('\r')).map(simplify) {
        if !literal.read(&text, line, &mut prose) {
            prose.read(&text, line);
        }
    }
    literal.abandon(&mut prose);
    prose.finish();
    Some(match prose.entries.pop()? {
        // Remarks have brackets and numbers too.
        Err(error) if text.len() < 60 || error.kind() == Kind::Shape && is_wordy(text) => {
            Err(error.like(Likeness::Faint))
        }
        Ok(_) if prose.entries.pop().is_some() => {
            Err(Kind::SeveralPuzzles.at(line, "several puzzles in one field"))
        }
        outcome => outcome,
    })
}

fn is_wordy(text: &str) -> bool {
    text.bytes().filter(u8::is_ascii_alphabetic).count() * 2 > text.len()
}

impl Literal {
    pub fn new(purpose: Purpose) -> Literal {
        Literal { nest: Nest::new(purpose), ..Literal::default() }
    }

    /// Looks at the start of a line before any parser does. One record of JSON Lines that is cut
    /// short must not swallow the next.
    pub fn prepare(&mut self, start: &[u8], prose: &mut Prose) {
        if prose.entries.ends_in_a_puzzle() {
            self.nest.recover();
        }
        self.nest.is_record &= self.nest.is_open();
        if start.starts_with(b"{\"") && self.nest.is_in_broken_record() {
            self.abandon(prose);
        }
    }

    /// Reads a line, and tells whether it was a part of a literal. It is not if its brackets close
    /// again and hold no board.
    pub fn read(&mut self, text: &str, line: u64, prose: &mut Prose) -> bool {
        let was_open = self.nest.is_open();
        let label = match was_open {
            true => "",
            false => {
                let Some(at) = find_opening(text).filter(|&at| at < without_comment(text).len())
                else {
                    return false;
                };
                &text[..at]
            }
        };
        if !line::boards(label, line).is_empty() {
            return false;
        }
        if !was_open {
            self.nest.is_record = text.starts_with("{\"");
        }
        self.read_tokens(&text[label.len()..], line, was_open);
        let found = self.nest.take_found();
        let goes_on = self.span.is_some() || without_comment(text).trim_end().ends_with([',', ';']);
        if !was_open && !goes_on && found.is_empty() {
            self.nest.forget_remark();
        }
        if !was_open && !self.nest.is_open() && found.is_empty() {
            return false;
        }
        prose.label(label);
        prose.extend(found);
        true
    }

    fn read_tokens(&mut self, mut rest: &str, line: u64, was_open: bool) {
        // The caller has found the first bracket.
        let mut is_first = true;
        while self.read_span(&mut rest) {
            if !std::mem::take(&mut is_first) && !self.nest.is_open() {
                let (outside, inside) = rest.split_at(find_opening(rest).unwrap_or(rest.len()));
                let is_comment = without_comment(outside).len() < outside.len();
                if was_open || self.nest.has_found() {
                    let outside = outside.split('#').next().unwrap_or_default();
                    self.nest.push_found(line_puzzle(outside, line, self.nest.purpose));
                }
                rest = if is_comment { "" } else { inside };
            }
            match next_token(&mut rest) {
                None => return,
                Some(Token::Open(bracket)) if self.nest.open(bracket, line).is_err() => return,
                Some(Token::Open(_)) => {}
                Some(Token::Close) => self.nest.close(),
                Some(Token::Key(key)) => self.nest.key(&unquote(key)),
                Some(Token::Item(item)) => self.item(item, line),
                Some(Token::Span { end, is_string }) if self.nest.is_open() => {
                    self.span = Some(Span { end, line, string: is_string.then(String::new) });
                }
                Some(Token::Span { .. }) => {}
            }
        }
    }

    /// Takes what belongs to an open comment or string off `rest`, and tells whether that ends it.
    fn read_span(&mut self, rest: &mut &str) -> bool {
        let Some(span) = &mut self.span else { return true };
        let (inside, after) = rest.split_once(span.end).unzip();
        if let Some(string) = span.string.as_mut().filter(|string| string.len() < LONGEST_RECORD) {
            string.push_str(inside.unwrap_or(rest));
            string.push('\n');
        }
        let Some(after) = after else { return false };
        *rest = after;
        if let Some(Span { string: Some(string), line, .. }) = self.span.take() {
            self.item(&format!("\"{}\"", string.trim_matches('\n')), line);
        }
        true
    }

    fn item(&mut self, item: &str, line: u64) {
        let read = if self.is_inner { line_puzzle } else { field_puzzle };
        let board = read(&unquote(item), line, self.nest.purpose);
        self.nest.scalar(item, board, line);
    }

    /// Ends the brackets that were never closed.
    pub fn abandon(&mut self, prose: &mut Prose) {
        self.span = None;
        self.nest.abandon();
        prose.extend(self.nest.take_found());
    }
}
