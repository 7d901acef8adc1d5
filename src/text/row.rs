//! A line as one row of a grid.

use memchr::memchr_iter;

use super::token::{self, EMPTY, Token, is_cell, is_frame};

/// The cells of a row, which may be too few or too many.
pub struct Row {
    pub cells: Vec<Token>,
    pub line: u64,
    /// How many empty lines are above it.
    pub gap: usize,
    /// It could as well be a number, a date or a remark beside the grid.
    pub may_be_caption: bool,
}

impl Row {
    /// The row, unless `text` is plainly something else.
    pub fn read(text: &str, line: u64, gap: usize) -> Option<Row> {
        let (label, body) = split_label(text.get(..400).map_or(text, |_| ""));
        // A corner gives most borders away before their cells are looked at.
        (!body.contains('+') || !is_drawn(text)).then_some(())?;
        let cells = fields(body, 9).unwrap_or_else(|| framed(body));
        let strange = Vec::from_iter(cells.iter().filter(|c| matches!(c, Token::Unreadable(_))));
        let known = cells.iter().filter(|&cell| *cell != EMPTY).count() - strange.len();
        let is_nine = cells.len() == 9 && strange.is_empty();
        let is_foreign = |c| !is_cell(c) && !is_frame(c);
        let is_row = match strange[..] {
            _ if !label.is_empty() => is_nine,
            // A rating such as 7.1/1.2/1.2 has nine cells too.
            _ if body.contains('/') && body.trim().len() < 16 => false,
            // Without a digit, only nine cells tell a row from a line of the frame.
            _ if is_drawn(text) && !is_nine || text.contains("|-|") || text.contains(":-") => false,
            // It would be a row but for a slip, or an unknown blank mark.
            [first @ Token::Unreadable(mark), ..] if body.contains(is_foreign) => {
                let is_one_mark = mark.len() == 1 && strange.iter().all(|&other| other == first);
                cells.len() >= 8 && (known >= 2 * strange.len() || is_one_mark)
            }
            _ => (1..=40).contains(&cells.len()),
        };
        let is_number = cells.len() != 9 && body.split(is_frame).count() < 7;
        let may_be_caption = !label.is_empty() || cells.len() <= 6 || is_number && cells.len() < 20;
        is_row.then_some(Row { cells, line, gap, may_be_caption })
    }

    /// The one mark of a row that could as well be frame: all dashes, say, or all empty.
    pub fn filler(&self) -> Option<&Token> {
        let is_filler = matches!(self.cells[0], Token::Blank('-' | '_' | '*' | ' '));
        self.cells.first().filter(|&first| is_filler && self.cells.iter().all(|cell| cell == first))
    }
}

/// Whether a line is drawn with dashes or the like, and has no digit or word.
fn is_drawn(text: &str) -> bool {
    !text.contains(|c: char| c.is_alphanumeric() && c != 'o')
        && ["-", "=", "~", "+", "#", "____", "****"].iter().any(|stroke| text.contains(stroke))
}

/// A name before the cells, as in `Row 1:` or `board = [`; and the cells, less a comment.
pub fn split_label(text: &str) -> (&str, &str) {
    // Several number signs are blanks, and no comment.
    let has_one_sign = memchr_iter(b'#', text.as_bytes()).count() == 1;
    let is_mark = |two: &[u8]| matches!(two, b"% " | b"//" | b"/*" | b"<-");
    let is_comment = |two: &[u8]| is_mark(two) || has_one_sign && two == b"# ";
    let text = &text[..text.as_bytes().windows(2).position(is_comment).unwrap_or(text.len())];
    let head = text.split([',', ';', '|', '\t']).next().unwrap_or(text);
    let is_letter = |c: char| c.is_alphabetic() && !is_cell(c);
    let end = head.rfind(['=', ':', '[', '(', '{']).map_or(0, |end| end + 1);
    text.split_at(if end <= 60 && head[..end].contains(is_letter) { end } else { 0 })
}

/// The cells of a line that one separator cuts into at least `width` fields, which may be empty.
pub fn fields(text: &str, width: usize) -> Option<Vec<Token>> {
    let is_enough = |text: &str, c| memchr_iter(c as u8, text.as_bytes()).count() >= width - 1;
    let separator = ['\t', ',', ';', '|', '&'].into_iter().find(|&c| is_enough(text, c))?;
    let end = text.rfind(']').or(text.rfind([')', '}']));
    let list = end.map(|end| &text[..end]).filter(|list| is_enough(list, separator));
    let words = list.unwrap_or(text).split(separator).map(|word| word.trim_end_matches(is_frame));
    let words = words.filter_map(|word| word.rsplit(['[', '(', '{']).next());
    let mut words = Vec::from_iter(words.map(|word| word.trim_start_matches(is_frame)));
    if separator == '|' && words.len() > width + 1 && matches!(words[..], ["", .., ""]) {
        words = words[1..words.len() - 1].into();
    }
    words.drain(..usize::from(words.len() > width && is_label(words[0].as_bytes())));
    // Where the blanks have a mark, a separator at the end opens no further field.
    if words.iter().position(|word| word.is_empty()) == Some(width) && words.len() == width + 1 {
        words.pop();
    }
    // In a program's list, 12 is not two candidates, and nothing is no blank.
    let is_program = list.is_some() && !text.contains('"');
    let cell = |word: &str| match word.len() != 1 && word.bytes().all(|b| b.is_ascii_digit()) {
        true if is_program => Token::Unreadable(word.into()),
        _ => Token::of(word.as_bytes()),
    };
    Some(words.into_iter().map(cell).collect())
}

/// Cells with frame between them: each by itself, in threes, or all nine together.
fn framed(text: &str) -> Vec<Token> {
    let mut groups = Vec::with_capacity(12);
    groups.extend(token::groups(text));
    let is_packed = |g: &[&[u8]]| g.len() < 9 && g.iter().all(|group| group.len() * g.len() == 9);
    if let [first, rest @ ..] = &groups[..]
        && (is_label(first) && rest.len() >= 9 || first.len() <= 2 && is_packed(rest))
    {
        groups.remove(0);
    }
    groups.pop_if(|last| is_label(last) && text.matches('|').count() == 4);
    let cells: Vec<Token> = match groups.len() == 1 || is_packed(&groups) {
        true => groups.into_iter().flat_map(Token::spell).collect(),
        false => groups.into_iter().map(Token::of).collect(),
    };
    (cells.len() < 9).then(|| by_position(text)).flatten().unwrap_or(cells)
}

/// The cells of three boxes between bars, where a space is a blank and the place gives the column.
fn by_position(text: &str) -> Option<Vec<Token>> {
    let pieces = Vec::from_iter(text.split(['|', '!']));
    let [_, left, middle, right, _] = pieces[..] else { return None };
    let (width, boxes) = (middle.len(), [left, middle, right].concat());
    let margin = usize::from(width > 5);
    let places = [margin, width / 2, width.checked_sub(margin + 1)?];
    let fits = |(i, c): (_, char)| c == ' ' || c.is_ascii_digit() && places.contains(&(i % width));
    let is_even = width >= 3 && width % 2 == 1 && left.len() == width && right.len() == width;
    let cell =
        |at: usize| Token::of(boxes[at / 3 * width + places[at % 3]..][..1].trim().as_bytes());
    (is_even && boxes.char_indices().all(fits)).then(|| (0..9).map(cell).collect())
}

/// `A` to `J`, `r1` or `Row 1`, perhaps with Markdown's emphasis.
fn is_label(word: &[u8]) -> bool {
    let word = str::from_utf8(word).map_or(word, |word| word.trim_matches('*').as_bytes());
    matches!(word, [b'a'..=b'j' | b'A'..=b'J'] | [b'r' | b'R', .., b'0'..=b'9'])
}
