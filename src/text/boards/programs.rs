//! What other programs write on one line: libraries, saved games, links and game ids.

use super::fault::diagnose;
use super::symbols::{candidates, digit, is_blank, is_cell};
use super::word::{self, is_attempt, is_hexadecimal, words};
use crate::board::{Cell, Digit, DigitSet, Puzzle};
use crate::text::entry::{Entry, Outcome};
use crate::text::error::{Likeness, ParseError, ParseErrorKind as Kind, quoted};

/// How links begin that lead to one puzzle, however short its id.
const PLAYERS: [&str; 8] = [
    "sudokupad.app/",
    "sudokupad.svencodes.com/",
    "crackingthecryptic.com/sudoku/",
    "f-puzzles.com/?",
    "sudoku.coach/en/s/",
    "sudokuexchange.com/play/?",
    "puzz.link/p?",
    "pzv.jp/p.html?",
];

/// A line of HoDoKu's library, `:0300:3:puzzle:removed candidates:…`. Without its removals it would
/// be another puzzle, so it is read with them or refused.
pub fn hodoku(text: &str, line: u64) -> Option<Outcome> {
    if let Some(fields) = text.match_indices(':').find_map(|(at, _)| after_code(&text[at + 1..])) {
        return Some(with_removals(fields, text, line).map(|puzzle| Entry::new(puzzle, line)));
    }
    let puzzle = with_removals(after_code(text.trim_start())?, text, line).ok()?;
    let cause = "looks like a HoDoKu library line, but lacks its first ':'";
    puzzle.has_marks().then(|| Err(Kind::Ambiguous.at(line, cause)))
}

/// What follows a technique's code and its digits, if that is an attempt at a puzzle.
fn after_code(text: &str) -> Option<&str> {
    text.get(..4).filter(|start| start.bytes().all(|byte| byte.is_ascii_digit()))?;
    let (code, rest) = text.split_once(':')?;
    let (digits, rest) = rest.split_once(':')?;
    (code.len() <= 8 && digits.len() <= 9 && is_attempt(rest.split(':').next()?)).then_some(rest)
}

/// Each removed candidate is written digit, row, column.
fn with_removals(fields: &str, text: &str, line: u64) -> Result<Puzzle, ParseError> {
    let mut fields = fields.split(':');
    let cells = fields.next().unwrap_or(text).trim();
    let mut puzzle = word::board(cells).ok_or_else(|| diagnose(cells, text, line))?;
    for removal in fields.next().unwrap_or_default().split_whitespace() {
        let numbers: Option<Vec<Digit>> = removal.bytes().map(digit).collect();
        let Some(&[removed, row, column]) = numbers.as_deref() else {
            let cause = format!("removed candidate {} is not digit, row, column", quoted(removal));
            return Err(Kind::Cell.at(line, cause));
        };
        let mut marks = *puzzle.cells();
        let cell = &mut marks[row.index() * 9 + column.index()];
        *cell = *cell - DigitSet::from(removed);
        puzzle = Puzzle::from_marks(marks);
    }
    Ok(puzzle)
}

/// A game that OpenSudoku saved: a version, then `digit|notes|editable|` for each cell.
pub fn open_sudoku(text: &str, line: u64) -> Option<Outcome> {
    let (_version, cells) = text.strip_prefix("version: ")?.split_once(char::is_whitespace)?;
    let fields: Vec<&str> = cells.trim().strip_suffix('|')?.split('|').take(1000).collect();
    let damaged = || Some(Err(Kind::Encoded.at(line, "an OpenSudoku game that cannot be read")));
    if fields.len() < 3 * 81 || !fields.len().is_multiple_of(81) {
        return damaged();
    }
    let (mut puzzle, mut state) = (Puzzle::BLANK, Puzzle::BLANK);
    for (cell, fields) in Cell::all().zip(fields.chunks(fields.len() / 81)) {
        let &[value @ b'0'..=b'9'] = fields[0].as_bytes() else { return damaged() };
        state = state.with_marks(cell, candidates(value));
        match fields[fields.len() - 1] {
            "0" => puzzle = puzzle.with_marks(cell, candidates(value)),
            "1" => {}
            _ => return damaged(),
        }
    }
    Some(Ok(Entry::in_progress(puzzle, state, line)))
}

/// The fault of a line without any board, if it holds a puzzle in a form that is not read.
pub fn unread_form(text: &str, line: u64) -> Option<ParseError> {
    let last = text.split_whitespace().next_back()?.trim_matches(['"', '\'', ',']);
    let is_small_cell = |byte: u8| is_blank(byte) || matches!(byte, b'1'..=b'4');
    let has_game_id = memchr::memchr2(b':', b'#', text.as_bytes()).is_some()
        && (text.split([' ', '\t', '#', '"']).any(is_game_id) || is_game_id(last));
    let cause = if has_game_id {
        "a game id of Simon Tatham's Solo, which is not read; copy the grid as text"
    } else if text.split_whitespace().any(is_packed_link) {
        "the link packs its puzzle in a form that is not read; export it as 81 cells"
    } else if text.split_whitespace().count() <= 3 && !last.contains("://") && is_packed(last) {
        "a long word in an encoding that is not read; a puzzle is 81 digits and blanks"
    } else if last == text.trim() && last.len() == 16 && last.bytes().all(is_small_cell) {
        let has_clue = last.bytes().any(|byte| digit(byte).is_some());
        return has_clue.then(|| ParseError::other_size(line, 4).like(Likeness::Faint));
    } else {
        return None;
    };
    Some(Kind::Encoded.at(line, cause).like(Likeness::Faint))
}

/// `3x3:a2b4_5c…`, or `3x3db#` and a seed.
fn is_game_id(word: &str) -> bool {
    let Some((size, id)) = word.split_once([':', '#']) else { return false };
    matches!(size.as_bytes(), [b'2'..=b'9', b'x', b'2'..=b'9', ..] | [b'4'..=b'9', b'j', ..])
        && id.len() >= 8
        && id.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"_,".contains(&byte))
}

fn is_packed_link(word: &str) -> bool {
    let is_code = |part: &str| {
        let count = |is_counted: fn(&u8) -> bool| part.bytes().filter(is_counted).count();
        let is_prose = count(|byte| b"-_+%.".contains(byte)) * 9 > part.len();
        part.len() >= 40 && count(u8::is_ascii_digit) >= 3 && !is_prose && !is_hexadecimal(part)
    };
    let has_id = |player: &&str| word.split_once(player).is_some_and(|(_, id)| id.len() > 3);
    // Searching for each player is slow, and a file's path seldom looks like a host's.
    let has_host = word.split_once('.').is_some_and(|(_, rest)| rest.contains('/'));
    (word.contains("://") || word.contains("www.")) && words(word).any(is_code)
        || has_host && PLAYERS.iter().any(has_id)
}

/// Whether `word` could be a board in letters, or a puzzle in base 64, but no path or hash.
fn is_packed(word: &str) -> bool {
    let word = word.rsplit([':', '=']).find(|part| !part.is_empty()).unwrap_or(word);
    let count = |is_counted: fn(&u8) -> bool| word.bytes().filter(is_counted).count();
    let is_lettered = word.len() == 81 && count(|&b| b.is_ascii_alphabetic() || is_cell(b)) == 81;
    let is_code = || {
        count(|byte| byte.is_ascii_alphanumeric() || b"+/_-".contains(byte)) == word.len()
            && count(u8::is_ascii_alphanumeric) * 8 > word.len() * 7
            && count(u8::is_ascii_digit) > 0
            && count(u8::is_ascii_hexdigit) < word.len()
    };
    let is_varied = || word.bytes().any(|byte| byte != word.as_bytes()[0]);
    word.len() >= 50 && (is_lettered && is_varied() || is_code())
}
