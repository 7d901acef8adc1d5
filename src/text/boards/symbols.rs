//! What the characters mean.

use std::borrow::Cow;

use crate::board::{Digit, DigitSet};

/// Stands in a pencil-mark grid for a cell that has no candidate left.
pub const NO_CANDIDATES: &str = "∅";

/// So many cells in a run are an attempt at a puzzle, never a title.
pub const LONG_RUN: usize = 20;

/// A set of ASCII characters that is quick to ask.
pub struct Symbols([bool; 256]);

impl Symbols {
    pub const fn of(members: &[u8]) -> Symbols {
        let (mut set, mut index) = ([false; 256], 0);
        while index < members.len() {
            set[members[index] as usize] = true;
            index += 1;
        }
        Symbols(set)
    }

    #[inline]
    pub fn has(&self, byte: u8) -> bool {
        self.0[usize::from(byte)]
    }
}

/// Whether `byte` is one of the marks that people use for a blank.
#[inline]
pub fn is_blank(byte: u8) -> bool {
    const { &Symbols::of(b".0_*xX-?") }.has(byte)
}

/// Whether `byte` is a digit or a blank.
#[inline]
pub fn is_cell(byte: u8) -> bool {
    byte.is_ascii_digit() | is_blank(byte)
}

pub fn count_cells(text: &str) -> usize {
    text.bytes().filter(|&byte| is_cell(byte)).count()
}

/// Whether `text` is only strokes, which underline and decorate as well as stand for blanks.
pub fn is_strokes(text: &[u8]) -> bool {
    text.iter().all(|byte| matches!(byte, b'-' | b'_' | b'*'))
}

#[inline]
pub fn digit(byte: u8) -> Option<Digit> {
    Digit::new(byte.wrapping_sub(b'0'))
}

/// The candidates of a cell written as `byte`: its digit, or all nine.
#[inline]
pub fn candidates(byte: u8) -> DigitSet {
    digit(byte).map_or(DigitSet::ALL, DigitSet::from)
}

/// Where pencil marks break the rule that digit d stands in place d of its cell's nine characters.
pub fn misplaced_mark(marks: &[u8]) -> Option<usize> {
    (0..marks.len()).find(|&i| digit(marks[i]).is_some_and(|digit| digit.index() != i % 9))
}

/// Whether `word` is one cell's candidates, each in its place: `1.3...7..`.
pub fn is_placed_marks(word: &str) -> bool {
    word.len() == 9
        && word.bytes().all(is_cell)
        && !word.bytes().all(is_blank)
        && misplaced_mark(word.as_bytes()).is_none()
}

/// Whether `text` is nothing but a horizontal piece of a frame.
pub fn is_rule(text: &str) -> bool {
    const FRAME: Symbols = Symbols::of(b"-=~_*+o.:'`|!/\\,; \t");
    text.bytes().all(|byte| FRAME.has(byte)) && text.contains(['-', '=', '~', '_', '*', '+'])
}

/// The line with typographic characters turned into their ASCII twins, and forum markup into
/// spaces. Columns stay as they appear.
pub fn simplify(line: &str) -> Cow<'_, str> {
    let is_simple = |byte: u8| matches!(byte, b' '..=b'~' | b'\t');
    let mut line = Cow::Borrowed(line);
    if !line.bytes().fold(true, |simple, byte| simple & is_simple(byte)) {
        line = without_colours(&line).flat_map(str::chars).map(ascii_twin).collect();
        // A word processor's idea of three blanks.
        line = line.replace('…', "...").into();
    }
    let quote_marks = line.len() - line.trim_start_matches(['>', ' ']).len();
    let mut markup = Vec::from_iter(line[..quote_marks].contains('>').then_some(0..quote_marks));
    markup.extend(
        memchr::memchr2_iter(b'[', b'<', line.as_bytes())
            .filter_map(|start| Some(start..start + tag_length(&line.as_bytes()[start..])?)),
    );
    for range in markup {
        line.to_mut().replace_range(range.clone(), &" ".repeat(range.len()));
    }
    line
}

/// The pieces between a terminal's colour codes, which look like `ESC[1;36m`.
fn without_colours(line: &str) -> impl Iterator<Item = &str> {
    let mut pieces = line.split_inclusive('\x1b').peekable();
    let mut code_length = 0;
    std::iter::from_fn(move || {
        let piece = &pieces.next()?[code_length..];
        code_length = pieces.peek().and_then(|next| colour_length(next)).unwrap_or(0);
        Some(&piece[..piece.len() - usize::from(code_length > 0)])
    })
}

fn colour_length(text: &str) -> Option<usize> {
    let after =
        text.strip_prefix('[')?.trim_start_matches(|c: char| c.is_ascii_digit() || c == ';');
    Some(text.len() - after.strip_prefix('m')?.len())
}

fn ascii_twin(c: char) -> char {
    match c {
        '·' | '•' | '∙' | '⋅' | '・' | '◦' | '□' | '☐' => '.',
        '‐'..='―' | '−' => '-',
        '×' => 'x',
        '‘' | '’' => '\'',
        '“' | '”' => '"',
        '│' | '┃' | '║' | '┆' | '┇' | '┊' | '┋' | '╎' | '╏' | '¦' => '|',
        '─'..='╿' => '=',
        '！'..='～' => char::from((u32::from(c) - u32::from('！')) as u8 + b'!'),
        '\t' => c,
        // The byte order mark of a joined file, a zero-width space, DOS's end of file.
        '\u{feff}' | '\u{200b}' | '\u{1a}' => ' ',
        _ if c.is_whitespace() => ' ',
        _ => c,
    }
}

/// The length of the formatting tag, such as `[code]` or `</pre>`, that `text` starts with.
fn tag_length(text: &[u8]) -> Option<usize> {
    const TAGS: [&str; 11] =
        ["code", "pre", "quote", "tt", "b", "i", "u", "font", "size", "color", "spoiler"];
    let close = if text[0] == b'[' { b']' } else { b'>' };
    let end = text.iter().take(48).position(|&byte| byte == close)?;
    let inside = text[1..end].strip_prefix(b"/").unwrap_or(&text[1..end]);
    let name = inside.split(|byte| b"=: ".contains(byte)).next()?;
    let is_tag = TAGS.iter().any(|tag| name.eq_ignore_ascii_case(tag.as_bytes()));
    (is_tag && inside.is_ascii()).then_some(end + 1)
}
