//! A line as a record: boards of one word each, or one board whose cells are spread out.

use super::entry::{Entry, Outcome};
use super::error::{ParseErrorKind as Kind, cell_count, named_rule, quoted};
use super::names;
use super::record::{Name, Origin, Part, Records};
use super::token::{self, EMPTY, Token, is_cell, is_frame};
use super::{plain, row};
use crate::board::{Cell, Puzzle};

/// A longer line is searched only for words that are boards.
const LONGEST_SPREAD: usize = 16 << 10;
const ROUNDED: &str = "a spreadsheet rounded the puzzle to a number in scientific notation; export the column as text";
const ENCODED: &str =
    "a link or word in an encoding that is not read; export the puzzle as 81 cells";

/// The words before the line's board, and its puzzle; or `None` if it has no board.
pub fn read(text: &str, line: u64, records: &mut Records) -> Option<(String, Outcome)> {
    let (before, rules, after) = split_rules(text);
    let text = &[before, after].join("\t");
    let is_link = text.contains("://");
    let is_in_word =
        |c: char| c.is_alphanumeric() || c == '+' || is_cell(c) && !(is_link && c == '?');
    let (mut boards, mut end) = (Vec::new(), 0);
    for word in text.split(|c| !is_in_word(c)).filter(|word| word.len() >= 5) {
        let start = word.as_ptr().addr() - text.as_ptr().addr();
        if let Some(board) = word_board(word, start, line) {
            let label = &text[std::mem::replace(&mut end, start + word.len())..start];
            let board = board.and_then(|entry| with_removals(entry, &text[..start], &text[end..]));
            boards.push((label, word, board));
        }
        if boards.len() > 16 {
            return Some((
                String::new(),
                Err(Kind::SeveralPuzzles.at(line, "give each board a line")),
            ));
        }
    }
    let mut words =
        String::from_iter(boards.iter().skip(1).map(|board| board.0).chain([&text[end..]]));
    let is_readable = boards.iter().any(|(.., board)| board.is_ok());
    let (label, outcome) = match (!is_readable).then(|| spread(before, line)).flatten() {
        Some(board) => (row::split_label(before).0, board),
        None if boards.len() <= 1 => boards.pop().map(|(label, _, board)| (label, board))?,
        None => {
            words.extend([" ", boards[0].0]);
            let names = Vec::from_iter(boards.iter().map(|(label, ..)| Name::label(label)));
            let parts = names
                .iter()
                .zip(boards)
                .map(|(name, (_, word, board))| Part::new(name, word.as_bytes(), Some(board)));
            ("", records.entry(&Vec::from_iter(parts), Origin::Prose, line))
        }
    };
    let outcome = match rules {
        Some(rules) => outcome.and_then(|entry| entry.with_rules(rules)),
        None if records.reads_titles() && names::names_a_rule(&words) => {
            Err(named_rule(line, words.trim()))
        }
        None => outcome,
    };
    Some((label.into(), outcome))
}

/// What stands before `rules:`, the rules, and what follows the tab that ends them.
pub fn split_rules(text: &str) -> (&str, Option<&str>, &str) {
    let mut starts = text.match_indices(':').filter_map(|(colon, _)| colon.checked_sub(5));
    let is_keyword = |&at: &usize| text.as_bytes()[at..at + 5].eq_ignore_ascii_case(b"rules");
    let Some(start) = starts.find(is_keyword) else { return (text, None, "") };
    let rest = text[start + 6..].trim_start();
    let (rules, after) = rest.split_once('\t').unwrap_or((rest, ""));
    (&text[..start], Some(rules), after)
}

/// The board that `word` is, or fails to be. `None` for an ordinary word, number or hash.
pub fn word_board(word: &str, start: usize, line: u64) -> Option<Outcome> {
    match (plain::puzzle(word.as_bytes()), word.as_bytes()) {
        (Some(puzzle), _) => return Some(Ok(Entry::new(puzzle, line))),
        (_, [b'0'..=b'9', .., b'e' | b'E', b'+', b'7' | b'8', _]) => {
            return Some(Err(Kind::Rounded.at(line, ROUNDED)));
        }
        (_, bytes) if bytes.len() < 16 || bytes.ends_with(b"e+00") => return None,
        _ => {}
    }
    let count = |test: fn(char) -> bool| word.chars().filter(|&c| test(c)).count();
    let (length, cells, dashes) = (count(|c| c != '+'), count(is_cell), count(|c| c == '-'));
    let is_drawn = count(char::is_alphanumeric) == 0 && count(|c| c != '.') * 2 > length;
    let is_hash = count(|c| c.is_ascii_hexdigit() || c == '-') == length && cells < length;
    let is_small = length == 16 && start == 0 && count(|c| matches!(c, '.' | '0'..='4')) == 16;
    let mut strange = word.char_indices().filter(|&(_, c)| !is_cell(c) && c != '+');
    Some(Err(match (length, strange.next()) {
        _ if is_drawn && word.len() == 81 && [0, 81].contains(&dashes) && !word.contains('.') => {
            Kind::Ambiguous.at(line, "a ruler, or the blank puzzle; write that with dots")
        }
        _ if is_drawn && (length != 81 || dashes > 0) => return None,
        _ if is_hash && length < 70 || length < 20 && !is_small => return None,
        (81, None) => return Some(token::board(&Vec::from_iter(Token::spell(word)), |_| line)),
        (729, None) => match word
            .as_bytes()
            .chunks(9)
            .map(|nine| token::placed_marks(nine).map(Token::Marks))
            .collect::<Option<Vec<_>>>()
        {
            Some(cells) => return Some(token::board(&cells, |_| line)),
            None => Kind::Cell.at(line, "729 characters, but a candidate is out of its place"),
        },
        (700..760, None) => Kind::Shape.at(line, format!("{length} characters, 729 needed")),
        (60..81, None) if count(|c| c.is_ascii_digit()) == length && word.contains('0') => {
            Kind::Shape
                .at(line, format!("{length} digits, 81 needed; leading zeros were probably lost"))
        }
        (_, None) | (144 | 256 | 625, _) => cell_count(line, length),
        (_, Some((at, c)))
            if cells * 5 >= length * 4 || length >= 70 && strange.all(|other| other.1 == c) =>
        {
            let (c, column) = (quoted(&c.to_string()), start + at + 1);
            Kind::Cell.at(line, format!("unexpected character {c} at column {column}"))
        }
        (40.., _) if !is_hash && word.is_ascii() && dashes * 12 < length => {
            Kind::Encoded.at(line, ENCODED)
        }
        _ => return None,
    }))
}

/// Takes away the candidates listed after a colon, each as digit, row, column. One number by itself
/// is a count of solutions, except after `+` digits or among the many colons of a library's line.
fn with_removals(mut entry: Entry, before: &str, after: &str) -> Outcome {
    let Some(list) = after.trim_start().strip_prefix(':') else { return Ok(entry) };
    let words = list.split([':', '\t']).take(1).flat_map(|list| list.split([' ', ',']));
    let numbers =
        words.filter(|word| !word.is_empty()).take_while(|word| word.parse::<u64>().is_ok());
    let is_game = entry.rest.is_some() || before.matches(':').count() > 1 && list.contains(':');
    if !numbers.clone().any(|number| number.len() == 3) || numbers.clone().count() == 1 && !is_game
    {
        return Ok(entry);
    }
    for number in numbers {
        let [Some(digit), Some(row), Some(column)] =
            Vec::from_iter(number.bytes().map(token::digit))[..]
        else {
            let cause = format!("removed candidate {number} is not digit, row, column");
            return Err(Kind::Cell.at(entry.line, cause));
        };
        let (cell, mut marks) =
            (Cell::from_index(row.index() * 9 + column.index()), *entry.puzzle.cells());
        marks[cell.index()] = marks[cell.index()] - digit.into();
        if entry.puzzle.given(cell).is_none() {
            entry.rest().played = entry.rest().played | cell.into();
        }
        entry.puzzle = Puzzle::from_marks(marks);
    }
    Ok(entry)
}

/// 81 cells with frame between them: in fields, one by one, or in groups of 3, 9 or 27.
fn spread(text: &str, line: u64) -> Option<Outcome> {
    if !(80..LONGEST_SPREAD).contains(&text.len()) {
        return (text.len() > 80)
            .then(|| Err(Kind::Limit.at(line, "a very long line; give each board a line")));
    }
    let body = row::split_label(text).1;
    let groups =
        |text| Vec::from_iter(str::split(text, is_frame).filter(|group| !group.is_empty()));
    let all = groups(body);
    let is_board =
        |run: &&[&str]| matches!(run.len(), 3 | 9 | 27) && run.len() * run[0].len() == 81;
    if let Some(run) = all.chunk_by(|a, b| a.len() == b.len()).find(is_board) {
        let cells = run.concat();
        let board = token::board(&Vec::from_iter(Token::spell(&cells)), |_| line);
        let has_no_blank = run.iter().all(|group| group.parse::<u16>().is_ok_and(|n| n % 10 > 0));
        if has_no_blank && board.as_ref().is_ok_and(|entry| entry.puzzle.clash().is_some()) {
            return Some(Err(
                Kind::Encoded.at(line, "clues listed by row and column; give all 81 cells")
            ));
        }
        let is_marks_row = run.iter().all(|group| token::placed_marks(group.as_bytes()).is_some());
        return (!is_marks_row || cells.bytes().all(|byte| token::digit(byte).is_none()))
            .then_some(board);
    }
    if all.len() == 81
        && body.split(row::CLOSERS).any(|list| ![0, 1, 9, 81].contains(&groups(list).len()))
    {
        return Some(Err(Kind::Shape.at(line, "the 81 values are not in nine lists of nine")));
    }
    let cells = row::fields(body, 81).unwrap_or_else(|| all.into_iter().map(Token::of).collect());
    let is_readable =
        cells.iter().filter(|cell| cell.is_readable()).count() > 40.max(cells.len() * 3 / 4);
    let is_drawn =
        cells.iter().all(|cell| [EMPTY, Token::Blank('-'), Token::Blank('*')].contains(cell));
    (is_readable && !is_drawn).then(|| token::board(&cells, |_| line))
}
