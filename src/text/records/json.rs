//! JSON and JSON Lines, parsed by `serde_json`.
//!
//! A record is parsed whole. A collection may be larger than memory, so it is entered instead, and
//! each of its members is parsed on its own.

use std::fmt;

use serde::Deserializer as _;
use serde::de::{MapAccess, SeqAccess, Visitor};
use serde_json::Deserializer;
use serde_json::value::RawValue;

use super::flat;
use super::literal::field_puzzle;
use super::nest::{Nest, TooDeep};
use super::tokens::unquote;
use crate::text::boards::row::LONGEST_ROW;
use crate::text::entry::{Entry, full_board};
use crate::text::names::{self, Role, bare};
use crate::text::window::{
    LONGEST_LINE, LONGEST_RECORD, Lookahead, Starved, Window, count_line_ends,
};

#[derive(Default)]
pub struct Json {
    /// The opening brackets of the collections that have been entered.
    entered: Vec<u8>,
    /// A key has been read, and its value comes next.
    after_key: bool,
    lookahead: Lookahead,
}

impl Json {
    /// Whether a line that starts so is worth trying. A short list may be a row or a remark.
    pub fn begins(start: &[u8]) -> bool {
        match start.trim_ascii() {
            [b'{', ..] => true,
            [b'[', rest @ ..] => {
                matches!(rest.trim_ascii(), [] | [b'[' | b'{', ..]) || start.len() == LONGEST_ROW
            }
            _ => false,
        }
    }

    pub fn is_open(&self) -> bool {
        !self.entered.is_empty()
    }

    /// Reads one value or bracket into `nest`. Gives `None` where the text stops being JSON.
    pub fn step(
        &mut self,
        window: &mut Window,
        nest: &mut Nest,
    ) -> Result<Option<Result<(), TooDeep>>, Starved> {
        let is_gap = |byte: &&u8| byte.is_ascii_whitespace() || b",:".contains(byte);
        let gap = window.unread().iter().take_while(is_gap).count();
        let result = match window.unread()[gap..] {
            [] => {
                window.consume(gap);
                Some(Ok(()))
            }
            [b']' | b'}', ..] => {
                window.consume(gap + 1);
                self.entered.pop();
                self.after_key = false;
                nest.close();
                Some(Ok(()))
            }
            [first, ..] => {
                window.consume(gap);
                self.read_value(first, window, nest)?
            }
        };
        if !matches!(result, Some(Ok(()))) {
            self.entered.clear();
        }
        Ok(result)
    }

    fn read_value(
        &mut self,
        first: u8,
        window: &mut Window,
        nest: &mut Nest,
    ) -> Result<Option<Result<(), TooDeep>>, Starved> {
        let is_container = matches!(first, b'[' | b'{');
        // The outermost list is a collection, and so is whatever has proved too long.
        let is_collection =
            if self.is_open() { self.lookahead.is_fruitless(window) } else { first == b'[' };
        if is_container && is_collection {
            return Ok(Some(self.enter(first, window, nest)));
        }
        let (bytes, is_all) =
            if is_container { self.lookahead.view(window)? } else { window.ahead(LONGEST_LINE) };
        // Cut after a separator, so that the cut itself is never an error of syntax.
        let is_cut = !is_all
            || bytes.len() >= LONGEST_RECORD && (is_container || bytes.len() == LONGEST_LINE);
        let cut = || memchr::memrchr3(b',', b'\n', b'\r', bytes).map_or(0, |at| at + 1);
        let text = if is_cut { &bytes[..cut()] } else { bytes };
        match Deserializer::from_slice(text).into_iter::<&RawValue>().next() {
            Some(Ok(value)) => {
                let is_key = self.entered.last() == Some(&b'{') && !self.after_key;
                let mut walk = Walk { nest, text, counted: 0, line: window.line_number() };
                let result = if is_key {
                    walk.key(value);
                    Ok(())
                } else {
                    walk.value(value)
                };
                self.after_key = is_key;
                window.consume(value.get().len());
                Ok(Some(result))
            }
            Some(Err(error)) if !error.is_eof() => {
                if error.line() > 16 {
                    self.lookahead.give_up(window);
                }
                Ok(None)
            }
            _ if !is_all => Err(Starved),
            _ => {
                self.lookahead.give_up(window);
                Ok((is_container && is_cut).then(|| self.enter(first, window, nest)))
            }
        }
    }

    fn enter(&mut self, bracket: u8, window: &mut Window, nest: &mut Nest) -> Result<(), TooDeep> {
        self.entered.push(bracket);
        self.after_key = false;
        window.consume(1);
        nest.open(bracket, window.line_number())
    }
}

/// The fast path for JSON Lines, whose records mostly have the keys of the one before.
#[derive(Default)]
pub struct JsonLines {
    /// The latest record's keys as written.
    keys: Vec<String>,
    /// Which of them names the puzzle, if they suit [`flat`].
    named: Option<usize>,
}

impl JsonLines {
    /// The entry of a line that is one small object of strings and numbers, if [`flat`] reads it.
    pub fn read(&mut self, text: &[u8], line: u64) -> Option<Entry> {
        let mut parser = Deserializer::from_str(str::from_utf8(text).ok()?);
        let members = parser.deserialize_map(Members).ok()?;
        parser.end().ok()?;
        let keys =
            members.iter().filter_map(|&(key, _)| key?.get().strip_prefix('"')?.strip_suffix('"'));
        if !keys.clone().eq(&self.keys) {
            self.keys = keys.map(String::from).collect();
            self.named = only_puzzle_key(&self.keys);
        }
        let named = self.named?;
        let mut fields = Vec::with_capacity(members.len());
        for (key, (_, value)) in self.keys.iter().zip(members) {
            let text = unquote(value.get());
            if value.get().starts_with(['[', '{']) || names::rule(key, &text).is_some() {
                return None;
            }
            fields.push((key.as_str(), text));
        }
        let mut entry = flat::entry(fields.iter().map(|(_, text)| &**text), named, line)?;
        for (key, text) in &fields {
            if let Some(grid) = full_board(text) {
                entry.attach_board(key, Ok(grid));
            }
        }
        Some(entry)
    }
}

/// Which key alone names the puzzle, unless the keys need the care that [`Nest`] takes.
fn only_puzzle_key(keys: &[String]) -> Option<usize> {
    let is_simple = |key: &String| key.len() <= 64 && key != "error" && !key.contains(['\\', '\'']);
    let mut named = (0..keys.len()).filter(|&at| Role::of_puzzle(&bare(&keys[at])).is_some());
    named
        .next()
        .filter(|_| named.next().is_none() && keys.len() <= 16 && keys.iter().all(is_simple))
}

/// A walk through a value that has been checked, in the order of the text and with its lines.
struct Walk<'a> {
    nest: &'a mut Nest,
    text: &'a [u8],
    /// The line on which byte number `counted` of the text stands.
    line: u64,
    counted: usize,
}

impl Walk<'_> {
    fn key(&mut self, key: &RawValue) {
        self.nest.key(&unquote(key.get()));
    }

    fn value(&mut self, value: &RawValue) -> Result<(), TooDeep> {
        let raw = value.get();
        let start = raw.as_ptr().addr() - self.text.as_ptr().addr();
        self.line += count_line_ends(&self.text[self.counted..start]);
        self.counted = start;
        let first @ (b'[' | b'{') = raw.as_bytes()[0] else {
            let board = field_puzzle(&unquote(raw), self.line, self.nest.purpose);
            self.nest.scalar(raw, board, self.line);
            return Ok(());
        };
        self.nest.open(first, self.line)?;
        for (key, member) in
            Deserializer::from_str(raw).deserialize_any(Members).unwrap_or_default()
        {
            if let Some(key) = key {
                self.key(key);
            }
            self.value(member)?;
        }
        self.nest.close();
        Ok(())
    }
}

/// Splits a list or an object into its members. A map would lose their order and repeated keys.
struct Members;

impl<'de> Visitor<'de> for Members {
    type Value = Vec<(Option<&'de RawValue>, &'de RawValue)>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list or an object")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Self::Value, A::Error> {
        let members = std::iter::from_fn(|| list.next_element().transpose());
        members.map(|member| Ok((None, member?))).collect()
    }

    fn visit_map<A: MapAccess<'de>>(self, mut object: A) -> Result<Self::Value, A::Error> {
        let mut members = Vec::with_capacity(8);
        while let Some((key, value)) = object.next_entry()? {
            members.push((Some(key), value));
        }
        Ok(members)
    }
}
