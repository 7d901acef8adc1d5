//! What one cell holds, and the board that 81 cells make.

use super::*;

/// The blank of an empty field, or of a word such as `null`.
pub const EMPTY: Token = Token::Blank(' ');

/// One cell as written.
#[derive(Clone, PartialEq, Debug)]
pub enum Token {
    Given(Digit),
    /// A digit that the player has placed: `+5` or `u5`.
    Entry(Digit),
    Marks(DigitSet),
    Blank(char),
    Unreadable(String),
}

pub fn is_cell(c: char) -> bool {
    matches!(c, '0'..='9' | '.' | '_' | '*' | 'x' | 'X' | '-' | '?')
}

/// What stands between cells: space, bars, brackets, quotes and commas.
pub fn is_frame(c: char) -> bool {
    matches!(c, ' ' | '\t' | '|' | '!' | ':' | '/' | ',' | ';' | '&' | '"' | '\'' | '`')
        || matches!(c, '[' | ']' | '(' | ')' | '{' | '}')
}

/// The runs of characters between the frame.
pub fn groups(text: &str) -> impl Iterator<Item = &[u8]> {
    text.as_bytes().split(|&byte| is_frame(byte.into())).filter(|group| !group.is_empty())
}

impl Token {
    /// The cell that a whole word or field stands for.
    pub fn of(word: &[u8]) -> Token {
        let token = match *word {
            [byte @ b'1'..=b'9'] => Digit::from_ascii(byte).map(Token::Given),
            [byte] if is_cell(byte.into()) => Some(Token::Blank(byte.to_ascii_lowercase().into())),
            [b'+' | b'u' | b'U', byte] => Digit::from_ascii(byte).map(Token::Entry),
            [] | [b'-', b'1'] => Some(EMPTY),
            [b'-', _] => None,
            _ if word == "∅".as_bytes() => Some(Token::Marks(DigitSet::EMPTY)),
            _ => placed_marks(word).map(Token::Marks).or_else(|| Token::of_group(word)),
        };
        token.unwrap_or_else(|| Token::Unreadable(lossy(word).into()))
    }

    /// Candidates without a forum post's markers, as in `*35`; a digit written `5.0`; or `null`.
    fn of_group(word: &[u8]) -> Option<Token> {
        if let [_, b'.', zeros @ ..] = word {
            return zeros.iter().all(|byte| b"0eE+".contains(byte)).then(|| Token::of(&word[..1]));
        }
        let digits = word.iter().copied().filter(|byte| !b"*#-+^@%".contains(byte));
        let Some(marks) = digits.clone().map(Digit::from_ascii).collect::<Option<DigitSet>>()
        else {
            return names::is_in("null none nil nan na", &lossy(word)).then_some(EMPTY);
        };
        let token = marks.single().map_or(Token::Marks(marks), Token::Given);
        (marks.len() == digits.count() && !marks.is_empty()).then_some(token)
    }

    /// The cells of a word that has one character for each, or two for an entry.
    pub fn spell(word: &[u8]) -> impl Iterator<Item = Token> {
        // The later bytes of a character are 0x80 to 0xbf in UTF-8.
        word.chunk_by(|a, b| matches!((a, b), (b'+', b'1'..=b'9') | (_, 0x80..0xc0))).map(Token::of)
    }
}

/// Nine characters with digit d in place d, or else a blank mark.
pub fn placed_marks(places: &[u8]) -> Option<DigitSet> {
    let fits = |(d, &b): (Digit, &u8)| Digit::from_ascii(b).map_or(is_cell(b.into()), |is| is == d);
    let is_marks = places.len() == 9 && Digit::all().zip(places).all(fits);
    is_marks.then(|| places.iter().filter_map(|&byte| Digit::from_ascii(byte)).collect())
}

/// The board of these cells. `line_of` gives the line of a row.
pub fn board(cells: &[Token], line_of: impl Fn(usize) -> u64) -> Outcome {
    let mut entry = Entry::new(Puzzle::BLANK, line_of(0));
    if cells.len() != 81 {
        return Err(cell_count(entry.line, cells.len()));
    }
    let (mut sets, mut marked, mut blanks) = ([DigitSet::ALL; 81], CellSet::EMPTY, Vec::new());
    for ((cell, token), set) in Cell::all().zip(cells).zip(&mut sets) {
        match *token {
            Token::Given(digit) => *set = digit.into(),
            Token::Entry(digit) => {
                (*set, entry.rest().played) = (digit.into(), entry.rest().played | cell.into());
            }
            Token::Marks(marks) => (*set, marked) = (marks, marked | cell.into()),
            Token::Blank(mark) => blanks.extend((!blanks.contains(&mark)).then_some(mark)),
            Token::Unreadable(ref text) => {
                let place = format!("in row {}, column {}", cell.row() + 1, cell.column() + 1);
                let cause = match text.parse::<i32>() {
                    Ok(value) => format!("value {value} {place} is out of range"),
                    Err(_) => format!("unexpected {} {place}; a blank is '.' or 0", quoted(text)),
                };
                return Err(Kind::Cell.at(line_of(cell.row()), cause));
            }
        }
    }
    let make = if marked.is_empty() { Puzzle::from_given_sets } else { Puzzle::from_marks };
    entry.puzzle = make(sets);
    // A second kind of blank may mean something: a clue's place, an even cell, the digit 0.
    let cause = match blanks[..] {
        [] | [_] => return Ok(entry),
        _ if entry.puzzle == Puzzle::BLANK => "and no digit: a pattern of clues, not a puzzle",
        ['0', _] | [_, '0'] if cells.contains(&Token::of(b"9")) => return Ok(entry),
        ['0', _] | [_, '0'] => "and no 9: its digits may run from 0 to 8",
        _ => "which may mean different things; use one",
    };
    let marks = format!("'{}' and '{}'", blanks[0], blanks[1]);
    Err(Kind::Ambiguous.at(entry.line, format!("two kinds of blank mark, {marks}, {cause}")))
}
