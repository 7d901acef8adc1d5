//! One line as a row of a grid.
//!
//! A row keeps all that it finds, too many cells and wrong ones included. Whether a tenth cell is
//! a label or a mistake shows only beside the other rows, so `assemble` judges that.

use std::borrow::Cow;

use super::symbols::{LONG_RUN, count_cells, digit, is_cell, is_placed_marks, is_rule};
use super::trim::bare_row;
use super::value::{Value, count_up};

/// No row is longer, however it is padded.
pub const LONGEST_ROW: usize = 400;
/// Nor has it more values, a spreadsheet's empty margins included.
const MOST_VALUES: usize = 40;

/// How a row tells its cells apart.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Layout {
    /// A character each: `53..7....`, `53.|.7.|...`.
    Packed,
    /// Spaces between them: `5 3 . | . 7 . | . . .`.
    Spaced,
    /// A field each, which may be empty: `5,3,,,7,,,,`.
    Fields { framed: bool },
    /// Their place between the bars, with spaces for blanks: `| 5 3   |   7   |       |`.
    Placed,
}

#[derive(Clone, PartialEq, Debug)]
pub struct Row {
    pub line: u64,
    pub values: Vec<Value>,
    pub layout: Layout,
    /// The distance between its bars, if that is even.
    pub box_width: Option<usize>,
    /// Its bars or spaces do not group the cells in threes.
    pub uneven: bool,
    /// The line is as long as a whole puzzle, and has as many digits as one.
    pub is_long: bool,
    /// Its first cell stands apart, as a label would.
    pub first_apart: bool,
}

impl Row {
    pub fn new(line: u64, values: Vec<Value>, layout: Layout) -> Row {
        Row {
            line,
            values,
            layout,
            box_width: None,
            uneven: false,
            is_long: false,
            first_apart: true,
        }
    }

    /// The line as a row, if it is one or comes close.
    pub fn parse(text: &str, line: u64) -> Option<Row> {
        let mut run = 0;
        let overruns = |byte| {
            run = if is_cell(byte) { run + 1 } else { 0 };
            run > LONG_RUN
        };
        // A rule may have a dash to a column, as Markdown's `|:-:|` does, but no row has corners.
        let is_frame = || is_rule(text) && (text.contains('+') || text.contains(":-"));
        if text.is_empty() || text.len() > LONGEST_ROW || text.bytes().any(overruns) || is_frame() {
            return None;
        }
        if let Some(row) = Row::of_quoted(text, line) {
            return Some(row);
        }
        let text = bare_row(text);
        let row = Row::of_text(&text, line);
        if row.is_sound() {
            return Some(row);
        }
        let is_stray = |c: &char| !(c.is_ascii() && is_cell(*c as u8) || " \t|,;&".contains(*c));
        let strays = text.chars().filter(is_stray).count();
        let cells = count_cells(&text);
        let right = row.values.iter().filter(|value| !value.is_wrong()).count();
        let has_digit = row.values.iter().any(|value| matches!(value, Value::Digits(_)));
        let comes_close = strays == 0 && cells > 0
            || strays <= 2 && cells.max(right) >= 6
            || has_digit && right >= 8 && row.values.len() - right == 1
            || row.has_unknown_blank() && !is_rule(&text);
        let is_long = cells >= 17 && text.trim().len() >= 50;
        (comes_close && row.values.len() <= MOST_VALUES).then_some(Row { is_long, ..row })
    }

    /// The line as a row, however little it is one.
    pub fn of_text(text: &str, line: u64) -> Row {
        Row::of_fields(text, line).unwrap_or_else(|| Row::of_words(text, line))
    }

    /// Whether this is nine cells, perhaps with a label or with empty margins.
    pub fn is_sound(&self) -> bool {
        let most = match self.layout {
            Layout::Fields { .. } => MOST_VALUES,
            _ => 9 + usize::from(self.first_apart),
        };
        (9..=most).contains(&self.values.len())
            && !self.uneven
            && !self.values.iter().any(Value::is_wrong)
    }

    /// Whether this is some groups of candidates and nothing else.
    pub fn is_marks(&self) -> bool {
        self.values.len() <= 12
            && self.values.iter().all(|value| matches!(value, Value::Digits(_)))
            && self.values.iter().any(Value::is_group)
    }

    /// Whether this is a number such as a count of grids.
    pub fn is_lone_number(&self) -> bool {
        let is_small_row = self.values.len() == 4 && self.values.iter().all(Value::is_below_five);
        self.layout == Layout::Packed && self.values.len() <= 5 && !self.uneven && !is_small_row
    }

    pub fn numbers_the_columns(&self) -> bool {
        count_up(self.values.iter().filter(|&value| *value != Value::EMPTY))
    }

    /// The mark that fills this row, if the row could as well be a rule or a spacer.
    pub fn filler(&self) -> Option<u8> {
        let mark = self.values.first()?.blank_mark()?;
        let draws = b" -".contains(&mark) || self.layout == Layout::Packed && b"_*".contains(&mark);
        (draws && self.values.iter().all(|value| value.blank_mark() == Some(mark))).then_some(mark)
    }

    /// Whether this is nine cells, but for one unknown character that stands for each blank.
    pub fn has_unknown_blank(&self) -> bool {
        let mut others = self.values.iter().filter(|value| !matches!(value, Value::Digits(_)));
        let Some(mark @ Value::Wrong(text, _)) = others.next() else { return false };
        self.values.len() == 9 && text.chars().count() == 1 && others.all(|other| other == mark)
    }

    /// Nine characters between quotes, where a space can be a blank: `" 23   7  ",`.
    fn of_quoted(text: &str, line: u64) -> Option<Row> {
        let text = text.trim_matches([' ', '\t', ',', '+', ';', '-', '\\']);
        let [open @ (b'"' | b'\''), cells @ .., close] = text.as_bytes() else { return None };
        let value = |&byte: &u8| match byte {
            b' ' => Some(Value::EMPTY),
            _ => digit(byte).map(|digit| Value::Digits(digit.into())),
        };
        let values = cells.iter().map(value).collect::<Option<Vec<_>>>()?;
        (open == close && values.len() == 9).then(|| Row::new(line, values, Layout::Packed))
    }

    fn of_fields(text: &str, line: u64) -> Option<Row> {
        let is_one_word = |field: &&str| {
            let is_note = field.contains(|c: char| c.is_alphabetic() && !"xXu".contains(c));
            !field.contains(['\t', '|', ',', ';']) && (is_note || !field.contains(' '))
        };
        let is_frequent =
            |separator: &u8| text.bytes().filter(|byte| byte == separator).count() >= 5;
        b",;|&\t".iter().copied().filter(is_frequent).map(char::from).find_map(|separator| {
            let mut fields: Vec<&str> = text.split(separator).map(without_emphasis).collect();
            if !fields.iter().all(is_one_word) {
                return None;
            }
            let is_bordered = matches!(fields[..], ["", .., ""]);
            let framed = separator == '|' && is_bordered && fields.len() != 9;
            if framed {
                fields = fields[1..fields.len() - 1].to_vec();
            }
            // Tabs may only indent a row or part its boxes, and bars may be those of a frame.
            let is_packed =
                fields.iter().any(|field| field.len() > 1 && field.bytes().all(is_cell))
                    && fields.iter().filter(|field| !field.is_empty()).count() <= 3;
            if fields.len() < 9 && (is_packed || fields.len() < 6) || are_rows(&fields) {
                return None;
            }
            if fields.len() > 9 && is_label(fields[0]) {
                fields.remove(0);
            }
            let values = fields.iter().map(|field| Value::of_field(field, line)).collect();
            Some(Row::new(line, values, Layout::Fields { framed }))
        })
    }

    fn of_words(text: &str, line: u64) -> Row {
        let fields = text.trim_end_matches([',', ';', ' ']).split([',', ';']);
        let has_empty_field = fields.skip(1).any(|field| field.trim().is_empty());
        let mut text = Cow::Borrowed(text);
        if text.contains("||") || text.contains([',', ';', '\t']) {
            text = text.replace("||", "|").replace([',', ';', '\t'], " ").into();
        }
        let parts = between_margins(&text);
        let mut boxes: Vec<Vec<&str>> =
            parts.iter().map(|part| part.split_ascii_whitespace().collect()).collect();
        // A letter that comes again is no label but a blank mark that we do not know.
        let is_unique =
            |word: &str| boxes.iter().flatten().filter(|other| **other == word).count() == 1;
        if boxes[0].first().is_some_and(|word| is_label(word) && is_unique(word)) {
            boxes[0].remove(0);
        }
        let mut row = Row::of_boxes(&boxes, line);
        if !row.is_sound()
            && let Some(last) = boxes.last_mut()
            && let Some(note) = last.iter().position(|word| starts_a_note(word))
        {
            last.truncate(note);
            // A title may well start with a number of nine digits.
            let bare = Row::of_boxes(&boxes, line);
            if bare.is_sound() && (bare.layout == Layout::Spaced || text.contains(['.', '|'])) {
                row = bare;
            }
        }
        row.uneven |= has_empty_field;
        if let [first, middle, last] = parts[..] {
            let is_framed = text.matches('|').count() == 4;
            let is_even = !is_framed || first.len() == middle.len() && last.len() == middle.len();
            row.box_width = is_even.then_some(middle.len());
            if is_even
                && !row.is_sound()
                && let Some(values) = by_place(first, middle, last)
            {
                return Row { box_width: row.box_width, ..Row::new(line, values, Layout::Placed) };
            }
        }
        row
    }

    /// From the words between each two bars.
    fn of_boxes(boxes: &[Vec<&str>], line: u64) -> Row {
        let words = boxes.concat();
        let layout =
            if words.len() <= 4 || are_rows(&words) { Layout::Packed } else { Layout::Spaced };
        let value = |word| Value::of_word(word, line);
        let values =
            match layout {
                Layout::Packed => {
                    words.iter().flat_map(|w| w.split_inclusive(|_| true)).map(value).collect()
                }
                // In `5. . 3`, the dot is no decimal point.
                _ => words
                    .iter()
                    .map(|&word| {
                        if word.ends_with('.') { value(word) } else { Value::of_field(word, line) }
                    })
                    .collect(),
            };
        let mut row = Row::new(line, values, layout);
        if layout == Layout::Spaced && row.values.iter().any(Value::is_wrong) {
            let groups: Option<Vec<_>> =
                words.iter().map(|word| Value::of_marked_group(word, line)).collect();
            if let Some(groups) = groups.filter(|groups| groups.iter().any(Value::is_group)) {
                row.values = groups;
            }
        }
        row.first_apart = layout == Layout::Spaced || words.first().is_some_and(|w| w.len() == 1);
        let sizes: Vec<usize> = match layout {
            Layout::Packed => words.iter().map(|word| word.chars().count()).collect(),
            _ => boxes.iter().map(Vec::len).filter(|&size| size > 0).collect(),
        };
        // The first group may have a label in it.
        row.uneven = sizes.iter().skip(1).any(|size| size % 3 != 0) && sizes.iter().any(|&s| s > 1)
            || sizes.len() > 1 && row.values.len() < 9;
        row
    }
}

/// Whether each word is a whole row, rather than a cell's nine places for candidates.
fn are_rows(words: &[&str]) -> bool {
    let filled = || words.iter().filter(|word| !word.is_empty());
    filled().next().is_some()
        && filled().all(|word| word.len() == 9 && word.bytes().all(is_cell))
        && (filled().count() < 5 || !filled().all(|word| is_placed_marks(word)))
}

/// `A` to `J` or `R1` to `R9`, as rows are named.
fn is_label(word: &str) -> bool {
    let number = ["row", "Row", "ROW", "r", "R"].iter().find_map(|lead| word.strip_prefix(lead));
    matches!(word.as_bytes(), [b'a'..=b'j' | b'A'..=b'J'])
        || number.is_some_and(|number| matches!(number.trim().as_bytes(), [b'0'..=b'9']))
}

/// The field without its padding, and without Markdown's `**` around it.
fn without_emphasis(field: &str) -> &str {
    let field = field.trim();
    let bold = field.strip_prefix("**").and_then(|rest| rest.strip_suffix("**"));
    bold.filter(|inside| inside.contains(char::is_alphanumeric)).unwrap_or(field)
}

fn starts_a_note(word: &str) -> bool {
    word.starts_with(['<', '#'])
        || word.bytes().filter(|&byte| byte.is_ascii_alphabetic() && !is_cell(byte)).count() >= 2
}

/// The parts between the bars, less a label left of the frame and a note right of it.
fn between_margins(text: &str) -> Vec<&str> {
    let parts: Vec<&str> = text.split('|').collect();
    let is_short = |part: &str| part.trim().len() <= 2;
    match parts[..] {
        [left, a, b, c, right] if is_short(left) && count_cells(right) < 9 => vec![a, b, c],
        [a, b, c, right] if right.trim().is_empty() => vec![a, b, c],
        [left, a, b, c] if is_short(left) => vec![a, b, c],
        _ => parts,
    }
}

/// The cells of three boxes that hold only digits and spaces, each digit exactly in its place.
fn by_place(first: &str, middle: &str, last: &str) -> Option<Vec<Value>> {
    let width = middle.len();
    let places = match width {
        3 => [0, 1, 2],
        5 => [0, 2, 4],
        7 => [1, 3, 5],
        9 => [1, 4, 7],
        11 => [1, 5, 9],
        _ => return None,
    };
    // Without an outer frame, the outer boxes are measured from the inner bars.
    let first = format!("{:>width$}", first.trim_start());
    let last = format!("{:<width$}", last.trim_end());
    let mut values = vec![Value::EMPTY; 9];
    for (index, part) in [&first, middle, &last].into_iter().enumerate() {
        for (at, byte) in part.bytes().enumerate().filter(|&(_, byte)| byte != b' ') {
            let column = places.iter().position(|&place| place == at && part.len() == width)?;
            values[index * 3 + column] = Value::Digits(digit(byte)?.into());
        }
    }
    Some(values)
}
