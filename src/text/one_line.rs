//! A puzzle on one line, among labels, ratings, links and its solution.
//!
//! The line falls into words at punctuation that is never a cell. A word of 81 cells is a puzzle,
//! and one of 729 is pencil marks. Any other word with a long run of cells is a damaged one.

use super::error::{other_size, quoted};
use super::symbols::{
    LONG_RUN, Symbols, candidates, count_cells, digit, is_blank, is_cell, is_strokes,
    misplaced_mark,
};
use super::value::Value;
use super::{hodoku, plain};
use crate::board::{Cell, DigitSet, Puzzle};

/// A damaged word as long as this is no hash or serial number.
pub const NEARLY_A_PUZZLE: usize = 66;

/// A line has its puzzle and at most this many later states or solutions.
const MOST_BOARDS: usize = 100;
pub const ROUNDED: &str = "a spreadsheet rounded the puzzle to a number; export the column as text";
const SEVERAL: &str =
    "different puzzles on one line; give each a line, or name the column in a header";

/// The line's puzzle, or why it has none; `None` if the line makes no attempt at one.
pub fn read(text: &str) -> Option<Result<Puzzle, String>> {
    if let Some(puzzle) = plain::puzzle(text) {
        return Some(Ok(puzzle));
    }
    let after_invalid = text.trim().strip_prefix("invalid");
    if after_invalid.is_some_and(|rest| rest.is_empty() || rest.starts_with(['\t', ','])) {
        return Some(Err("marked invalid by an earlier command".into()));
    }
    if let Some(puzzle) = hodoku::read(text) {
        return Some(puzzle);
    }
    let (mut puzzles, mut damaged) = (Vec::new(), Vec::new());
    for word in words(text) {
        match word_puzzle(word) {
            Some(puzzle) => puzzles.push(puzzle),
            None => damaged.extend(Some(word).filter(|word| is_attempt(word))),
        }
        if puzzles.len() + damaged.len() > MOST_BOARDS {
            return Some(Err(SEVERAL.into()));
        }
    }
    if puzzles.len() > 1 && words(text).any(is_rounded_solution) {
        return Some(Err(ROUNDED.into()));
    }
    let has_open = !puzzles.iter().all(is_full);
    if !has_open
        && text.len() - 81 * puzzles.len() >= LONG_RUN
        && let Some(spread) = spread_puzzle(text)
        && (spread.is_ok() || damaged.is_empty())
    {
        return Some(spread);
    }
    // A full grid beside a damaged word is the solution of a damaged puzzle. Beside a puzzle with
    // blanks, only a word that looks like another such puzzle matters.
    let matters = |word: &&&str| word.len() >= NEARLY_A_PUZZLE && word.bytes().any(is_blank);
    let is_hash = |word: &&&str| !puzzles.is_empty() && is_hexadecimal(word);
    match damaged.iter().find(|word| (!has_open || matters(word)) && !is_hash(word)) {
        Some(word) => Some(Err(diagnose(word, text))),
        None => (!puzzles.is_empty()).then(|| choose(&puzzles)),
    }
}

/// Every board on the line.
pub fn boards(text: &str) -> Vec<Result<Puzzle, String>> {
    let boards = words(text).filter(|word| word.len() >= NEARLY_A_PUZZLE && is_attempt(word));
    boards
        .take(MOST_BOARDS)
        .map(|word| word_puzzle(word).ok_or_else(|| diagnose(word, text)))
        .collect()
}

/// The text before the line's first attempt at a puzzle.
pub fn label(text: &str) -> &str {
    words(text).find(|word| is_attempt(word)).map_or(text, |word| &text[..offset(word, text)])
}

pub fn is_full(puzzle: &Puzzle) -> bool {
    puzzle.cells().iter().all(|set| set.single().is_some())
}

/// Whether the board has more than nine 1s and no other digit. Beside a solution, such a board says
/// which cells are shown, or else which are hidden.
pub fn is_mask(board: &Puzzle) -> bool {
    let mut givens = Cell::all().filter_map(|cell| board.given(cell));
    givens.try_fold(0, |ones, digit| (digit.index() == 0).then_some(ones + 1)) > Some(9)
}

/// Whether `later` could come from working on `puzzle`.
pub fn keeps(later: &Puzzle, puzzle: &Puzzle) -> bool {
    Cell::all().all(|cell| (later.marks(cell) - puzzle.marks(cell)).is_empty())
}

/// Of several boards on a line, the puzzle is the one that the others come from.
fn choose(boards: &[Puzzle]) -> Result<Puzzle, String> {
    let is_source = |puzzle: &&Puzzle| {
        boards.iter().all(|other| {
            other == *puzzle || is_full(other) && !is_full(puzzle) || keeps(other, puzzle)
        })
    };

    match boards.iter().find(is_source) {
        Some(board) if boards.len() > 1 && is_mask(board) => {
            Err("a mask of 0 and 1 and a solution, but no puzzle".into())
        }
        source => source.copied().ok_or_else(|| SEVERAL.into()),
    }
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    const BREAKS: Symbols = Symbols::of(b" \t,;:|=&/\\#\"'`<>()[]{}");
    // In a link, `?` opens the query; elsewhere it is a blank.
    let is_link = text.contains('?') && (text.contains("://") || text.contains("www."));
    let is_break = move |byte: u8| BREAKS.has(byte) || is_link && byte == b'?';
    let mut rest = text;
    std::iter::from_fn(move || {
        rest = &rest[rest.bytes().position(|byte| !is_break(byte))?..];
        let word;
        (word, rest) = rest.split_at(rest.bytes().position(is_break).unwrap_or(rest.len()));
        Some(word)
    })
}

/// Where `part`, a slice of `text`, starts.
fn offset(part: &str, text: &str) -> usize {
    part.as_ptr().addr() - text.as_ptr().addr()
}

pub fn is_attempt(word: &str) -> bool {
    if word.len() < LONG_RUN {
        return is_rounded(word);
    }
    let is_long_run = |run: &[u8]| run.len() >= LONG_RUN && !is_strokes(run);
    let is_peppered = || {
        // Blanks written with a mark that we do not know, or a Sudoku that needs letters.
        let cells = count_cells(word);
        let length = word.chars().count();
        matches!(length, 79..=83 | 256 | 625 | 729) && cells >= 17
            || length >= 45 && cells * 4 >= length * 3 && !is_hexadecimal(word)
    };
    matches!(word.len(), 81 | 729) && word.bytes().all(is_cell)
        || word.as_bytes().split(|&byte| !is_cell(byte)).any(is_long_run)
        || is_rounded(word)
        || !is_strokes(word.as_bytes()) && is_peppered()
}

/// Whether `word` is a number of 60 to 81 digits in scientific notation.
fn is_rounded(word: &str) -> bool {
    word.split_once(['e', 'E']).is_some_and(|(mantissa, exponent)| {
        mantissa.parse::<f64>().is_ok()
            && (mantissa.contains('.') || exponent.starts_with('+'))
            && matches!(exponent.parse(), Ok(59..=80))
    })
}

/// Whether `word` is what a spreadsheet leaves of a full grid: 15 digits, and then zeros.
pub fn is_rounded_solution(word: &str) -> bool {
    word.len() == 81
        && word.ends_with('0')
        && word.find('0') == Some(15)
        && word.trim_end_matches('0').len() == 15
}

fn is_hexadecimal(word: &str) -> bool {
    word.len() < NEARLY_A_PUZZLE
        && word.bytes().all(|byte| byte.is_ascii_hexdigit())
        && word.bytes().any(|byte| byte.is_ascii_alphabetic())
}

pub fn word_puzzle(word: &str) -> Option<Puzzle> {
    let bytes = word.as_bytes();
    let are_cells = || bytes.iter().all(|&byte| is_cell(byte));
    match bytes.len() {
        81 if let Some(puzzle) = plain::puzzle(word) => Some(puzzle),
        81 if are_cells() => {
            Some(Puzzle::from_given_sets(std::array::from_fn(|i| candidates(bytes[i]))))
        }
        729 if are_cells() && misplaced_mark(bytes).is_none() => {
            let marks = |cell: usize| bytes[cell * 9..][..9].iter().filter_map(|&byte| digit(byte));
            Some(Puzzle::from_marks(std::array::from_fn(|cell| marks(cell).collect())))
        }
        _ => None,
    }
}

/// Why `word`, a slice of the line `text`, is no puzzle.
pub fn diagnose(word: &str, text: &str) -> String {
    let column = |at: usize| text[..offset(word, text) + at].chars().count() + 1;
    let length = word.chars().count();
    if is_rounded(word) {
        return ROUNDED.replace("number", "number in scientific notation");
    }
    if matches!(length, 36 | 144 | 256 | 625) && (length > 81 || !word.contains(['7', '8', '9'])) {
        return other_size(length.isqrt());
    }
    if let Some((at, stray)) =
        word.match_indices(|c: char| !c.is_ascii() || !is_cell(c as u8)).next()
    {
        return format!("unexpected character {} at column {}", quoted(stray), column(at));
    }
    match (length, misplaced_mark(word.as_bytes())) {
        (729, Some(at)) => format!(
            "729 characters, but not pencil marks: the {} at column {} is in the place of {}",
            &word[at..=at],
            column(at),
            at % 9 + 1
        ),
        (600..=900, _) => format!("{length} characters, 729 needed"),
        (..81, _) if !word.starts_with('0') && word.bytes().all(|byte| byte.is_ascii_digit()) => {
            let hint = if word.contains('0') { "; leading zeros were probably lost" } else { "" };
            format!("{length} digits, 81 needed{hint}")
        }
        _ => format!("{length} cells, 81 needed"),
    }
}

/// A puzzle whose cells are set apart: one to a field, or in even groups of 1, 3, 9 or 27.
fn spread_puzzle(text: &str) -> Option<Result<Puzzle, String>> {
    let finish = |cells: String| {
        word_puzzle(&cells).ok_or_else(|| format!("{} cells, 81 needed", cells.len()))
    };
    if let Some(marks) = spread_marks(text) {
        return Some(Ok(marks));
    }
    // Here an empty field is a blank, so no separator may be passed over.
    for separator in [',', ';', '\t'].into_iter().filter(|&c| text.matches(c).count() >= 60) {
        let fields = text.split(separator).map(|field| field.trim_matches([' ', '"', '\'']));
        let cell = |field: &str| match *field.as_bytes() {
            [] => Some('.'),
            [byte] if is_cell(byte) => Some(char::from(byte)),
            _ => None,
        };
        if let Some(mut cells) = fields.map(cell).collect::<Option<String>>() {
            if cells.len() == 82 && text.ends_with(separator) && !text.starts_with(separator) {
                cells.pop();
                // With empty fields about, the spare one might be any of them.
                if text.contains(&String::from_iter([separator; 2])) {
                    return Some(Err("82 cells, 81 needed".into()));
                }
            }
            return Some(finish(cells));
        }
    }
    let (mut longest, mut run, mut group) = (String::new(), String::new(), 0);
    for word in words(text).chain([""]) {
        let is_group = matches!(word.len(), 1 | 3 | 9 | 27) && word.bytes().all(is_cell);
        if !is_group || word.len() != group {
            let ended = std::mem::take(&mut run);
            if ended.len() >= LONG_RUN && longest.len() >= LONG_RUN {
                return Some(Err("the line holds several runs of cells".into()));
            }
            longest = std::cmp::max_by_key(longest, ended, String::len);
        }
        if is_group {
            group = word.len();
            run.push_str(word);
        }
    }

    (longest.len() >= LONG_RUN && !is_strokes(longest.as_bytes())).then(|| finish(longest))
}

/// Pencil marks as 81 groups of candidates.
fn spread_marks(text: &str) -> Option<Puzzle> {
    let group = |word| match Value::of_word(word, 0) {
        Value::Digits(set) => Some(set),
        _ => None,
    };
    let groups: Vec<DigitSet> = words(text).take(82).map(group).collect::<Option<_>>()?;
    let marks = Puzzle::from_marks(groups.try_into().ok()?);
    (!is_full(&marks)).then_some(marks)
}
