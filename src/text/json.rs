//! JSON and JSON Lines. An object is a record, and a list is a board or a collection.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::sync::Arc;

use serde_json::value::RawValue;

use super::entry::Outcome;
use super::error::{ParseError, ParseErrorKind as Kind, quoted};
use super::names::{self, Role};
use super::prose;
use super::record::{self, Name, Origin, Part, Records};
use super::source::{LONGEST, Line};

/// The keys under which our own commands write lists that name cells.
const OUR_LISTS: &str = "steps cells redundant counts wrong_entries lost_notes";
const NO_PUZZLE: &str = "no puzzle found; a board is a string or a list of digits, not of objects";

#[derive(Default)]
pub struct Json {
    /// The top-level value so far, which starts on `line`, and where the scan of it stands.
    value: Vec<u8>,
    line: u64,
    depth: usize,
    is_in_string: bool,
    is_escaped: bool,
    /// The keys seen so far, since a stream repeats them.
    names: Vec<Arc<Name>>,
    /// The addresses of the value's line ends.
    line_ends: Vec<usize>,
}

impl Json {
    /// Whether an input that starts with this line is JSON.
    pub fn is_opened_by(line: &[u8]) -> bool {
        let start =
            Vec::from_iter(line.iter().copied().filter(|byte| !byte.is_ascii_whitespace()).take(2));
        matches!(start[..], [b'{' | b'['] | [b'{', b'"'] | [b'[', b'{' | b'[' | b'"'])
            && !line.ends_with(b"\"],")
    }

    pub fn read(&mut self, line: &Line, records: &mut Records) -> Result<(), ParseError> {
        // A record that was cut short ends where the next one starts.
        let is_cut_short = self.value.starts_with(b"{\"")
            && (self.depth == 1 || !self.value.ends_with(b",\n"))
            && !matches!(self.value.trim_ascii_end().last(), Some(b'['));
        if is_cut_short && line.bytes.starts_with(b"{") {
            self.finish(records);
        }
        self.line = if self.value.is_empty() { line.number } else { self.line };
        self.scan(&line.bytes, records)?;
        self.scan(if line.is_cut { b"" } else { b"\n" }, records)
    }

    /// Reads each top-level value as it ends. A list that is too long is read item by item.
    fn scan(&mut self, bytes: &[u8], records: &mut Records) -> Result<(), ParseError> {
        for &byte in bytes {
            self.value.push(byte);
            let (depth, is_escaped) = (self.depth, std::mem::take(&mut self.is_escaped));
            match byte {
                b'\n' => self.is_in_string = false,
                b'"' if !is_escaped => self.is_in_string = !self.is_in_string,
                _ if self.is_in_string => self.is_escaped = byte == b'\\' && !is_escaped,
                b'[' | b'{' => self.depth += 1,
                b']' | b'}' => self.depth = depth.saturating_sub(1),
                _ => {}
            }
            if self.depth == 0 && !self.is_in_string && b"]},\n".contains(&byte) {
                self.value.pop_if(|_| depth == 0 && byte != b'\n');
                self.finish(records);
            } else if self.value.len() > LONGEST && self.value.starts_with(b"[") {
                (self.depth, self.is_in_string, self.is_escaped) = (0, false, false);
                let items = std::mem::take(&mut self.value);
                self.scan(&items[1..], records)?;
            } else if self.value.len() > LONGEST || self.depth > 64 {
                return Err(Kind::Limit
                    .at(self.line, "JSON over 4 MiB long or 64 deep; write one record a line"));
            }
        }
        Ok(())
    }

    /// Reads the value so far.
    pub fn finish(&mut self, records: &mut Records) {
        let value = std::mem::take(&mut self.value);
        self.line_ends =
            memchr::memchr_iter(b'\n', &value).map(|at| value.as_ptr().addr() + at).collect();
        let line = self.line_of(value.trim_ascii());
        let error = |kind: Kind, cause: &str| vec![Err(kind.at(line, cause))];
        let boards = match str::from_utf8(value.trim_ascii()) {
            Err(_) => error(Kind::NotText, "the JSON is not UTF-8; save it as UTF-8"),
            Ok("") => Vec::new(),
            Ok(json) if json.starts_with(['{', '[', '"']) => self.item(json, records),
            Ok(text) if self.boards(text, Role::Puzzle, Origin::Inner, records).is_empty() => {
                Vec::new()
            }
            Ok(_) => error(Kind::Shape, prose::MIXED),
        };
        boards.into_iter().for_each(|board| records.push(board));
        self.line += self.line_ends.len() as u64;
        (self.depth, self.is_in_string) = (0, false);
    }

    fn line_of(&self, json: &[u8]) -> u64 {
        self.line + self.line_ends.partition_point(|&end| end < json.as_ptr().addr()) as u64
    }

    /// The boards of a value in a place that is meant to have one.
    fn item(&mut self, json: &str, records: &mut Records) -> Vec<Outcome> {
        let boards = self.boards(json, Role::Unknown, Origin::Object, records);
        if boards.is_empty() {
            vec![Err(Kind::NoPuzzle.at(self.line_of(json.as_bytes()), NO_PUZZLE))]
        } else {
            boards
        }
    }

    fn boards(
        &mut self,
        json: &str,
        role: Role,
        origin: Origin,
        records: &mut Records,
    ) -> Vec<Outcome> {
        let line = self.line_of(json.as_bytes());
        let has_keys = || json.contains("\":") || json.contains("\" :") || json.starts_with("{\"");
        let parsed = match json.as_bytes()[0] {
            b'{' if has_keys() || json.contains('"') => serde_json::from_str(json)
                .map(|members| self.object(members, origin, line, records)),
            b'[' if has_keys()
                || json[1..].trim_start().split('"').nth(1).is_some_and(|first| {
                    first.len() > 40 && json[1..].trim_start().starts_with('"')
                }) =>
            {
                serde_json::from_str(json).map(|items| self.list(items, records))
            }
            // Each innermost list is a line of prose, as it would be in any program's source.
            b'[' | b'{' => Ok(prose::boards(json.split_inclusive([']', '}']).map(|list| {
                let list = list.trim_start_matches(|c: char| c == ',' || c.is_whitespace());
                let text = Vec::from_iter(list.split_whitespace()).join(" ");
                (if text.len() == 1 { String::new() } else { text }, self.line_of(list.as_bytes()))
            }))),
            _ => Ok(Vec::from_iter(prose::field(text(json).as_bytes(), role, line))),
        };
        parsed.unwrap_or_else(|error| {
            let cause = error.to_string().split(" at line").take(1).collect::<String>();
            vec![Err(
                Kind::Shape.at(line + error.line() as u64 - 1, format!("not valid JSON: {cause}"))
            )]
        })
    }

    /// A collection, unless none of its items has a board.
    fn list(&mut self, items: Vec<&RawValue>, records: &mut Records) -> Vec<Outcome> {
        if items.len() > LONGEST / 81 {
            return vec![Err(
                Kind::Limit.at(self.line, "a list of too many items that are no boards")
            )];
        }
        let boards = Vec::from_iter(items.iter().flat_map(|item| self.item(item.get(), records)));
        let is_nothing =
            |board: &Outcome| board.as_ref().is_err_and(|error| error.cause() == NO_PUZZLE);
        if boards.iter().all(is_nothing) { Vec::new() } else { boards }
    }

    fn name(&mut self, key: &str) -> Arc<Name> {
        let known = self.names.iter().find(|name| name.bytes == key.as_bytes()).cloned();
        known.unwrap_or_else(|| {
            self.names.truncate(63);
            self.names.push(Name::new(key.as_bytes()).into());
            self.names[self.names.len() - 1].clone()
        })
    }

    fn object(
        &mut self,
        members: BTreeMap<String, &RawValue>,
        origin: Origin,
        line: u64,
        records: &mut Records,
    ) -> Vec<Outcome> {
        if members.keys().any(|key| key.len() >= 81) || members.len() > LONGEST / 81 {
            return vec![Err(
                Kind::Ambiguous.at(line, "boards as keys are not read; write one record a line")
            )];
        }
        let mut values = Vec::from_iter(
            members.iter().map(|(key, json)| (self.name(key), json.get(), text(json.get()))),
        );
        values.sort_by_key(|(_, json, _)| json.as_ptr());
        let (mut parts, mut lists, mut unknown) = (Vec::new(), Vec::new(), None);
        for (name, json, text) in &values {
            let is_nested = json.starts_with(['[', '{']);
            let is_ours = name.text == "file"
                || is_nested
                    && names::is_in(OUR_LISTS, name.text.trim_start_matches("input_"))
                    && !(name.role == Role::Detail && json.contains('{'));
            let is_record = name.role == Role::Unknown && !records.has_attempts_alone();
            let origin = if is_record { Origin::Object } else { Origin::Inner };
            let mut boards =
                if is_ours { Vec::new() } else { self.boards(json, name.role, origin, records) };
            if is_nested
                && !is_ours
                && !boards.iter().any(Result::is_ok)
                && names_cells(&name.text, json)
            {
                let cause = "names cells in a form that is not read; it may be a rule or a game";
                let error = Kind::Variant.at(line, format!("{} {cause}", quoted(&name.text)));
                if name.role.is_played() {
                    boards = vec![Err(error)]
                } else if name.role < Role::Board || boards.is_empty() {
                    unknown = Some(error)
                }
            } else if let (true, [Err(error)]) = (is_nested, &boards[..])
                && error.kind() == Kind::Variant
            {
                unknown = Some(error.clone());
            }
            let part = Part::new(name, text.as_bytes(), boards.first().cloned());
            parts.push(Part { is_json: !json.starts_with('"'), ..part });
            lists.push(boards);
        }
        let best = parts.iter().map(Part::claim).max();
        let leaders = || {
            parts
                .iter()
                .zip(&lists)
                .filter(|(part, _)| Some(part.claim()) == best)
                .map(|(_, boards)| boards)
        };
        let is_record = |part: &Part<'_>| part.board.is_some() || part.is("puzzle");
        let entry =
            leaders().all(|boards| boards.len() <= 1).then(|| records.entry(&parts, origin, line));
        let boards = match entry {
            Some(Err(error)) if error.kind() == Kind::NoPuzzle && !parts.iter().any(is_record) => {
                return Vec::from_iter(unknown.map(Err));
            }
            Some(entry)
                if !entry.as_ref().is_err_and(|error| error.kind() == Kind::SeveralPuzzles) =>
            {
                vec![entry]
            }
            _ => leaders()
                .flatten()
                .map(|board| record::with_rules(board.clone(), &parts, origin, line))
                .collect(),
        };
        boards
            .into_iter()
            .map(|board| board.and_then(|entry| unknown.clone().map_or(Ok(entry), Err)))
            .collect()
    }
}

/// A string without its quotes and escapes, and any other value as written.
fn text(json: &str) -> Cow<'_, str> {
    match json.strip_prefix('"').and_then(|json| json.strip_suffix('"')) {
        Some(text) if text.contains('\\') => {
            serde_json::from_str::<String>(json).map_or(text.into(), Cow::from)
        }
        text => text.unwrap_or(json).into(),
    }
}

/// Whether a list or an object speaks of cells: by name, by row and column, or in lists of its own.
fn names_cells(key: &str, json: &str) -> bool {
    let json = json.replace(char::is_whitespace, "").to_ascii_lowercase();
    let words = ["cell\":", "cells\":", "\"row\":", "\"r\":", "[true,", "[false,"];
    let has_cell = json.as_bytes().windows(4).any(|four| {
        matches!(
            four,
            [b'r', b'0'..=b'9', b'c', b'0'..=b'9']
                | [b'"', b'a'..=b'i', b'1'..=b'9', b'"']
                | [b'[' | b':', b'[', b'0'..=b'9', _]
        )
    });
    has_cell
        || json.matches('{').count() == 81
        || words.iter().any(|word| json.contains(word))
        || key.to_lowercase().contains("cell") && json.len() > 2
}
