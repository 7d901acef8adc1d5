//! One word or field as a cell.

use super::symbols::{NO_CANDIDATES, digit, is_blank, is_placed_marks};
use crate::board::DigitSet;

/// What is written in one place of a row.
#[derive(Clone, PartialEq, Eq, Debug)]
pub enum Value {
    /// A blank and its mark, which is a space for an empty field.
    Blank(u8),
    /// A digit, or a group of candidates.
    Digits(DigitSet),
    /// Anything else, and the line on which it stands.
    Wrong(Box<str>, u64),
}

impl Value {
    pub const EMPTY: Value = Value::Blank(b' ');

    /// `null`, `-1` or the like.
    pub const NULL: Value = Value::Blank(b'n');

    /// A word of a row. In an `.sdx` file, `u5` is a 5 that the player placed.
    pub fn of_word(word: &str, line: u64) -> Value {
        let digits = word.strip_prefix(['u', 'U']).filter(|rest| rest.len() == 1).unwrap_or(word);
        let set: DigitSet = digits.bytes().filter_map(digit).collect();
        match *word.as_bytes() {
            [] => Value::EMPTY,
            [byte] if is_blank(byte) => Value::Blank(byte),
            _ if is_placed_marks(word) => Value::Digits(set),
            // Nine digits out of order are a row.
            _ if set == DigitSet::ALL => Value::Wrong(word.into(), line),
            _ if set.len() == digits.len() || word == NO_CANDIDATES => Value::Digits(set),
            _ => Value::Wrong(word.into(), line),
        }
    }

    /// A field of a spreadsheet or an item of a list, where programs have their own spellings.
    pub fn of_field(field: &str, line: u64) -> Value {
        const NOTHING: [&str; 9] =
            ["-1", "null", "none", "nil", "nan", "na", "undefined", "nothing", "missing"];
        if field.len() < 2 {
            return Value::of_word(field, line);
        }
        if NOTHING.iter().any(|word| field.eq_ignore_ascii_case(word)) {
            return Value::NULL;
        }
        let is_float =
            field.starts_with(|c: char| c.is_ascii_digit()) && field.contains(['.', 'e', 'E']);
        let number = if is_float { field.parse().ok() } else { None };
        match (0..=9).find(|&whole| number == Some(f64::from(whole))) {
            Some(whole) => Value::of_word(&u8::to_string(&whole), line),
            None => Value::of_word(field, line),
        }
    }

    /// An item of a list, where 12 is a number and not two candidates.
    pub fn of_item(item: &str, line: u64) -> Value {
        let item: String = item.trim().chars().take(40).collect();
        let number = item.strip_suffix('.').filter(|digit| digit.parse::<u8>().is_ok());
        // NumPy writes `np.nan`.
        let value = Value::of_field(number.unwrap_or(item.trim_start_matches("np.")), line);
        if value.is_group() { Value::Wrong(item.into(), line) } else { value }
    }

    /// A group of candidates without what a forum post marks it with, as in `*35`, `-26` or `a17`.
    pub fn of_marked_group(word: &str, line: u64) -> Option<Value> {
        let is_marker = |c: char| matches!(c, 'a'..='h' | 'A'..='H') || "*#-+^@%$!~".contains(c);
        let mut digits = word.trim_matches(is_marker).to_owned();
        // A candidate that the post goes on to remove, as in `35-7`, is still there.
        digits.retain(|c| c != '-');
        Some(Value::of_word(&digits, line)).filter(|value| matches!(value, Value::Digits(_)))
    }

    pub fn is_group(&self) -> bool {
        matches!(self, Value::Digits(set) if set.len() != 1)
    }

    /// Whether this could be a cell of a 4x4 puzzle.
    pub fn is_below_five(&self) -> bool {
        self.blank_mark().is_some() || self.number().is_some_and(|number| number < 5)
    }

    pub fn is_wrong(&self) -> bool {
        matches!(self, Value::Wrong(..))
    }

    pub fn blank_mark(&self) -> Option<u8> {
        if let Value::Blank(mark) = self { Some(*mark) } else { None }
    }

    /// The value as a label would use it, 0 to 9.
    fn number(&self) -> Option<usize> {
        match self {
            Value::Blank(b'0') => Some(0),
            Value::Digits(set) => set.single().map(|digit| digit.index() + 1),
            _ => None,
        }
    }
}

/// Whether the values count from 1 to 9 or from 0 to 8, as the labels of rows and columns do.
pub fn count_up<'a>(values: impl Iterator<Item = &'a Value> + Clone) -> bool {
    [0, 1]
        .into_iter()
        .any(|first| values.clone().map(Value::number).eq((first..first + 9).map(Some)))
}
