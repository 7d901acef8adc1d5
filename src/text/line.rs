//! A line as a record: boards of one word each, or one board whose cells are spread out.

use super::*;

const ROUNDED: &str = "rounded by a spreadsheet to scientific notation; export the column as text";
const ENCODED: &str = "a link or word in an encoding that is not read; export it as 81 cells";
const RULER: &str = "a ruler, or the blank puzzle; write that with dots";
const TRIPLES: &str = "clues listed by row and column; give all 81 cells";
const CROWDED: &str = "a very long line, or one with many boards; give each board a line";

/// The words before the line's board, and its puzzle; or `None` if it has no board.
pub fn read(text: &str, line: u64, records: &mut Records) -> Option<(String, Outcome)> {
    (text.len() >= 80 || text.split_ascii_whitespace().any(|word| word.len() > 4)).then_some(())?;
    let (before, rules, after) = split_rules(text);
    let text = &[before, after].join("\t");
    let query = if text.contains("://") { '?' } else { ' ' };
    let is_in_word = |c: char| c.is_alphanumeric() || c == '+' || is_cell(c) && c != query;
    let (mut labels, mut boards, mut end) = (Vec::new(), Vec::new(), 0);
    for word in text.split(|c| !is_in_word(c)).filter(|word| word.len() >= 5) {
        let start = word.as_ptr().addr() - text.as_ptr().addr();
        if let Some(board) = word_board(word, start, line).filter(|_| boards.len() <= 16) {
            labels.push(&text[std::mem::replace(&mut end, start + word.len())..start]);
            boards.push((word, board.and_then(|e| with_removals(e, &text[..start], &text[end..]))));
        }
    }
    let is_readable = boards.iter().any(|(_, board)| board.is_ok());
    let whole = || format::foreign(before, line, records).or_else(|| spread(before, line));
    let (label, mut outcome) = match ((!is_readable).then(whole).flatten(), boards.len()) {
        (Some(board), _) => (row::split_label(before).0, board),
        (_, 0 | 1) => (labels.pop()?, boards.pop()?.1),
        (_, 17) => ("", Kind::SeveralPuzzles.fail(line, CROWDED)),
        _ => {
            let names = Vec::from_iter(labels.iter().map(|label| Name::new(label.as_bytes())));
            let part = |(name, (word, board))| Part::new(name, str::as_bytes(word), Some(board));
            let parts = names.iter().zip(boards).map(part).collect();
            ("", Record { parts, origin: Origin::Prose, line }.entry(records))
        }
    };
    outcome = outcome.and_then(|entry| rules.into_iter().try_fold(entry, Entry::with_rules));
    let words = labels.concat() + &text[end..];
    let is_named = records.is_document() && names::names_a_rule(&words);
    let is_unstated = is_named && outcome.as_ref().is_ok_and(|entry| entry.rules().is_none());
    Some((label.into(), if is_unstated { Err(named_rule(line, words.trim())) } else { outcome }))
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
fn word_board(word: &str, start: usize, line: u64) -> Option<Outcome> {
    let is_border = || word.len() != 81 && word.bytes().all(|byte| matches!(byte, b'+' | b'-'));
    if let Some(puzzle) = plain::puzzle(word.as_bytes()) {
        return Some(Ok(Entry::new(puzzle, line)));
    } else if let [b'0'..=b'9', .., b'e' | b'E', b'+', b'7' | b'8', _] = word.as_bytes() {
        return Some(Kind::Rounded.fail(line, ROUNDED));
    } else if word.len() < 16 || word.ends_with("e+00") || is_border() {
        return None;
    }
    let count = |test: fn(char) -> bool| word.chars().filter(|&c| test(c)).count();
    let (length, cells, dashes) = (count(|c| c != '+'), count(is_cell), count(|c| c == '-'));
    let is_drawn = count(char::is_alphanumeric) == 0 && count(|c| c != '.') * 2 > length;
    let is_ruler = word.len() == 81 && [0, 81].contains(&dashes) && !word.contains('.');
    let is_hash = count(|c| c.is_ascii_hexdigit() || c == '-') == length && cells < length;
    let is_small = length == 16 && start == 0 && count(|c| matches!(c, '.' | '0'..='4')) == 16;
    let strange = word.char_indices().filter(|&(_, c)| !is_cell(c) && c != '+');
    let (first, is_one_mark) = (strange.clone().next(), |c| strange.clone().all(|s| s.1 == c));
    let marks = |nine| token::placed_marks(nine).map(Token::Marks);
    let misplaced = |nine: &[u8]| Token::Unreadable(lossy(nine).into());
    let nines = word.as_bytes().chunks(9).map(|n| marks(n).unwrap_or_else(|| misplaced(n)));
    Some(match (length, first) {
        _ if is_drawn && is_ruler => Kind::Ambiguous.fail(line, RULER),
        _ if is_drawn && (length != 81 || dashes > 0) => return None,
        _ if is_hash && length < 70 || length < 20 && !is_small => return None,
        (81, None) => token::board(&Vec::from_iter(Token::spell(word.as_bytes())), |_| line),
        (729, None) => token::board(&Vec::from_iter(nines), |_| line),
        (700..760, None) => Kind::Shape.fail(line, format!("{length} characters, 729 needed")),
        (60..81, None) if count(|c| c.is_ascii_digit()) == length && word.contains('0') => {
            let cause = format!("{length} digits, 81 needed; leading zeros were probably lost");
            Kind::Shape.fail(line, cause)
        }
        (_, None) | (144 | 256 | 625, _) => Err(cell_count(line, length)),
        (_, Some((at, c))) if cells * 5 >= length * 4 || length >= 70 && is_one_mark(c) => {
            let (c, column) = (quoted(&c.to_string()), start + at + 1);
            Kind::Cell.fail(line, format!("unexpected character {c} at column {column}"))
        }
        _ if length < 40 || is_hash || !word.is_ascii() || dashes * 12 >= length => return None,
        _ => Kind::Encoded.fail(line, ENCODED),
    })
}

/// Takes away the candidates listed after a colon, each as digit, row, column. One number by itself
/// is a count of solutions, except after `+` digits or among the many colons of a library's line.
fn with_removals(mut entry: Entry, before: &str, after: &str) -> Outcome {
    let Some(list) = after.trim_start().strip_prefix(':') else { return Ok(entry) };
    let words = list.split([':', '\t']).take(1).flat_map(|list| list.split([' ', ',']));
    let words = words.filter(|word| !word.is_empty());
    let numbers = Vec::from_iter(words.take_while(|word| word.parse::<u64>().is_ok()));
    let is_game = entry.rest.is_some() || before.matches(':').count() > 1 && list.contains(':');
    let are_removals = numbers.iter().any(|n| n.len() == 3) && (numbers.len() > 1 || is_game);
    for number in numbers.into_iter().filter(|_| are_removals) {
        let digits = Vec::from_iter(number.bytes().map(Digit::from_ascii));
        let [Some(digit), Some(row), Some(column)] = digits[..] else {
            let cause = format!("removed candidate {number} is not digit, row, column");
            return Kind::Cell.fail(entry.line, cause);
        };
        let cell = Cell::from_index(row.index() * 9 + column.index());
        if entry.puzzle.given(cell).is_none() {
            entry.rest().played = entry.rest().played | cell.into();
        }
        entry.puzzle = entry.puzzle.with_marks(cell, entry.puzzle.marks(cell) - digit.into());
    }
    Ok(entry)
}

/// 81 cells with frame between them: in fields, one by one, or in groups of 3, 9 or 27.
fn spread(text: &str, line: u64) -> Option<Outcome> {
    if !(80..16 << 10).contains(&text.len()) {
        return (text.len() > 80).then(|| Kind::Limit.fail(line, CROWDED));
    }
    let body = row::split_label(text).1;
    let all = Vec::from_iter(token::groups(body));
    let is_board = |run: &&[&[u8]]| matches!((run.len(), run[0].len()), (3, 27) | (9, 9) | (27, 3));
    if let Some(run) = all.chunk_by(|a, b| a.len() == b.len()).find(is_board) {
        let board = token::board(&Vec::from_iter(Token::spell(&run.concat())), |_| line);
        let is_triples = run.iter().all(|g| matches!(g, [b'0'..=b'9', b'0'..=b'9', b'1'..=b'9']));
        let is_marks_row = run.iter().all(|group| token::placed_marks(group).is_some());
        return match board.as_ref().map(|entry| entry.puzzle) {
            Ok(p) if is_triples && p.clash().is_some() => Some(Kind::Encoded.fail(line, TRIPLES)),
            _ => (!is_marks_row).then_some(board),
        };
    }
    let mut lists = body.split([']', ')', '}']).map(|list| token::groups(list).count());
    if all.len() == 81 && lists.any(|length| ![0, 1, 9, 81].contains(&length)) {
        return Some(Kind::Shape.fail(line, "the 81 values are not in nine lists of nine"));
    }
    let one_by_one = || (all.len() > 40).then(|| all.into_iter().map(Token::of).collect());
    let cells = row::fields(body, 81).or_else(one_by_one)?;
    let readable = cells.iter().filter(|cell| !matches!(cell, Token::Unreadable(_))).count();
    let is_stroke = |cell| [EMPTY, Token::Blank('-'), Token::Blank('*')].contains(cell);
    let is_board = readable > 40.max(cells.len() * 3 / 4) && !cells.iter().all(is_stroke);
    is_board.then(|| token::board(&cells, |_| line))
}
