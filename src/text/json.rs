//! JSON and JSON Lines. An object is a record, and a list is a board or a collection.

use std::{borrow::Cow, collections::BTreeMap, sync::Arc};

use serde_json::value::RawValue;

use super::*;

/// The keys under which our own commands write lists that name cells.
const OUR_LISTS: &str = "steps cells counts redundant redundant_rules wrong_entries lost_notes";
const NO_PUZZLE: &str = "no puzzle found; a board is a string or a list of digits, not of objects";
const TOO_LARGE: &str = "JSON over 4 MiB long or 64 deep; write one record a line";
const NAMES_CELLS: &str = " names cells in a form that is not read; it may be a rule or a game";

type Parsed = serde_json::Result<Vec<Outcome>>;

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
        let start = Vec::from_iter(line.iter().filter(|byte| !byte.is_ascii_whitespace()).take(2));
        matches!(start[..], [b'{' | b'['] | [b'{', b'"'] | [b'[', b'{' | b'[' | b'"'])
            && !line.ends_with(b"\"],")
    }

    pub fn read(&mut self, line: &Line, records: &mut Records) -> Result<()> {
        if let Some(entry) = self.plain_record(line).filter(|_| records.attempts.is_none()) {
            records.push(Ok(entry));
            return Ok(());
        }
        // A record that was cut short ends where the next one starts.
        let is_in_list = self.depth > 1 && matches!(self.value[..], [.., b'[' | b',', b'\n']);
        if self.value.starts_with(b"{\"") && !is_in_list && line.bytes.starts_with(b"{") {
            self.finish(records);
        }
        self.line = if self.value.is_empty() { line.number } else { self.line };
        self.scan(&line.bytes, records)?;
        self.scan(if line.is_cut { b"" } else { b"\n" }, records)
    }

    /// The fast path, for a whole object on a line without escapes, whose keys are known.
    fn plain_record(&self, line: &Line) -> Option<Entry> {
        let is_plain = line.bytes.len() < 4096 && memchr::memchr(b'\\', &line.bytes).is_none();
        let json = str::from_utf8(&line.bytes).ok().filter(|_| is_plain && self.depth == 0)?;
        let members: BTreeMap<&str, &RawValue> = serde_json::from_str(json).ok()?;
        let mut fields = Vec::with_capacity(members.len());
        for (key, json) in members.iter().map(|(key, json)| (key.as_bytes(), json.get())) {
            let name = self.names.iter().find(|name| *name.bytes == *key)?;
            let quote = usize::from(json.starts_with('"'));
            fields.push((&**name, &json.as_bytes()[quote..json.len() - quote], quote == 0));
        }
        fields.sort_unstable_by_key(|field| field.1.as_ptr());
        plain::record(&fields, line.number)
    }

    /// Reads each top-level value as it ends. A list that is too long is read item by item.
    fn scan(&mut self, bytes: &[u8], records: &mut Records) -> Result<()> {
        for piece in bytes.split_inclusive(|byte| !matches!(byte, b'.'..=b'Z' | b'a'..=b'z')) {
            self.value.extend(piece);
            let (byte, depth) = (piece[piece.len() - 1], self.depth);
            let is_escaped = std::mem::take(&mut self.is_escaped) && piece.len() == 1;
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
                let list = std::mem::take(&mut self.value);
                self.scan(&list[1..], records)?;
            } else if self.value.len() > LONGEST || self.depth > 64 {
                return Kind::Limit.fail(self.line, TOO_LARGE);
            }
        }
        Ok(())
    }

    /// Reads the value so far.
    pub fn finish(&mut self, records: &mut Records) {
        let value = std::mem::take(&mut self.value);
        let ends = memchr::memchr_iter(b'\n', &value).map(|at| value.as_ptr().addr() + at);
        self.line_ends.splice(.., ends);
        let line = self.line_of(value.trim_ascii());
        let boards = match str::from_utf8(value.trim_ascii()) {
            Err(_) => vec![Kind::NotText.fail(line, "the JSON is not UTF-8; save it as UTF-8")],
            Ok(json) if json.starts_with(['{', '[', '"']) => self.item(json, records),
            Ok(text) if prose::boards(text.lines().map(|text| (text, line))).is_empty() => vec![],
            Ok(_) => vec![Kind::Shape.fail(line, prose::MIXED)],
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
        let (boards, line) = (self.boards(json, None, records), self.line_of(json.as_bytes()));
        if boards.is_empty() { vec![Kind::NoPuzzle.fail(line, NO_PUZZLE)] } else { boards }
    }

    /// The boards of a value, which has a `role` if it stands under a key.
    fn boards(&mut self, json: &str, role: Option<Role>, records: &mut Records) -> Vec<Outcome> {
        let (line, said) = (self.line_of(json.as_bytes()), role.unwrap_or(Role::Unknown));
        let first_string = || json[1..].trim_start().strip_prefix('"')?.split('"').next();
        let is_collection = || json.contains('{') || first_string().map(str::len) > Some(40);
        let parsed = match json.as_bytes()[0] {
            b'{' if json.contains('"') => self.object(json, role, records),
            b'[' if json.contains('"') && is_collection() => self.list(json, records),
            // Each innermost list is a line of prose, as it would be in any program's source.
            b'[' | b'{' => Ok(prose::boards(json.split_inclusive([']', '}']).map(|list| {
                let list = list.trim_start_matches(|c: char| c == ',' || c.is_whitespace());
                let text = Vec::from_iter(list.split_whitespace()).join(" ");
                (if text.len() == 1 { String::new() } else { text }, self.line_of(list.as_bytes()))
            }))),
            _ => Ok(Vec::from_iter(prose::field(text(json).as_bytes(), said, line, records))),
        };
        parsed.unwrap_or_else(|error| {
            let cause = String::from_iter(error.to_string().split(" at line").take(1));
            let line = line + error.line() as u64 - 1;
            vec![Kind::Shape.fail(line, format!("not valid JSON: {cause}"))]
        })
    }

    /// A collection, unless none of its items has a board.
    fn list(&mut self, json: &str, records: &mut Records) -> Parsed {
        let items: Vec<&RawValue> = serde_json::from_str(json)?;
        let boards = items.iter().flat_map(|item| self.item(item.get(), records));
        let mut boards = Vec::from_iter(boards.take(LONGEST / 81));
        if boards.len() == LONGEST / 81 {
            boards = vec![Kind::Limit.fail(self.line, "too many items that are no boards")];
        }
        let is_nothing = |board: &Outcome| board.as_ref().is_err_and(|e| e.cause() == NO_PUZZLE);
        Ok(if boards.iter().all(is_nothing) { Vec::new() } else { boards })
    }

    fn name(&mut self, key: &str) -> Arc<Name> {
        if let Some(known) = self.names.iter().find(|name| *name.bytes == *key.as_bytes()) {
            return known.clone();
        }
        self.names.truncate(63);
        self.names.push(Name::new(key.as_bytes()).into());
        self.names[self.names.len() - 1].clone()
    }

    fn object(&mut self, json: &str, role: Option<Role>, records: &mut Records) -> Parsed {
        let line = self.line_of(json.as_bytes());
        if let Some(variant) = format::foreign(json, line, records) {
            return Ok(vec![variant]);
        }
        let members: BTreeMap<String, &RawValue> = serde_json::from_str(json)?;
        if members.keys().any(|key| key.len() >= 81) || members.len() > LONGEST / 81 {
            return Ok(vec![Kind::Ambiguous.fail(line, "boards as keys are not read")]);
        }
        let members = members.iter().map(|(key, v)| (self.name(key), v.get(), text(v.get())));
        let mut members = Vec::from_iter(members);
        members.sort_by_cached_key(|(_, json, _)| json.as_ptr().addr());
        let is_part = role.is_some_and(|role| role != Role::Unknown || !records.is_document());
        let origin = if is_part { Origin::Inner } else { Origin::Object };
        let mut record = Record { parts: Vec::with_capacity(members.len()), origin, line };
        // A part holds its value's first board, and `lists` the others.
        let (mut lists, mut refusal) = (Vec::new(), None);
        for (name, json, text) in &members {
            let mut boards = self.member(name, json, records);
            match &boards[..] {
                // Progress that is not read concerns only those who ask for the game.
                _ if name.role.is_played() || !json.starts_with(['[', '{']) => {}
                [Err(error)] if error.kind() == Kind::Variant => refusal = Some(error.clone()),
                _ => {}
            }
            let part = Part::new(name, text.as_bytes(), boards.drain(..boards.len().min(1)).next());
            record.parts.push(Part { is_json: !json.starts_with('"'), ..part });
            lists.push(boards);
        }
        Ok(refusal.map_or_else(|| puzzles(&record, lists, records), |error| vec![Err(error)]))
    }

    fn member(&mut self, name: &Name, json: &str, records: &mut Records) -> Vec<Outcome> {
        let is_nested = json.starts_with(['[', '{']);
        let is_ours = is_nested && names::is_in(OUR_LISTS, name.text.trim_start_matches("input_"));
        if name.text == "file" || is_ours && !(name.role == Role::Detail && json.contains('{')) {
            return Vec::new();
        }
        let boards = self.boards(json, Some(name.role), records);
        let is_unread = boards.iter().all(|board| board.is_err() && name.role < Role::Board);
        match is_nested && is_unread && names_cells(&name.text, json) {
            true => vec![Kind::Variant.fail(self.line, quoted(&name.text) + NAMES_CELLS)],
            false => boards,
        }
    }
}

/// The record's one puzzle; or the boards with the best claim, if they are several or in lists.
fn puzzles(record: &Record, lists: Vec<Vec<Outcome>>, records: &mut Records) -> Vec<Outcome> {
    let best = || record.parts.iter().map(Part::claim).max();
    let is_empty = record.parts.iter().all(|part| part.board.is_none() && !part.is("puzzle"));
    let mut members = record.parts.iter().zip(&lists);
    if members.all(|(part, list)| list.is_empty() || Some(part.claim()) != best()) {
        match record.entry(records) {
            Err(error) if error.kind() == Kind::NoPuzzle && is_empty => return Vec::new(),
            Err(error) if error.kind() == Kind::SeveralPuzzles => {}
            entry => return vec![entry],
        }
    }
    let (best, members) = (best(), record.parts.iter().zip(lists));
    let all = |(part, list): (&Part, Vec<_>)| part.board.clone().into_iter().chain(list);
    let boards = members.filter(|(part, _)| Some(part.claim()) == best).flat_map(all);
    boards.map(|board| record.with_rules(board)).collect()
}

/// A string without its quotes and escapes, and any other value as written.
fn text(json: &str) -> Cow<'_, str> {
    let plain = json.strip_prefix('"').and_then(|json| json.strip_suffix('"'));
    let escaped = plain.filter(|text| text.contains('\\'));
    let unescaped = escaped.and_then(|_| serde_json::from_str(json).ok());
    unescaped.map_or(plain.unwrap_or(json).into(), Cow::Owned)
}

/// Whether a list or an object speaks of cells: by name, by row and column, or in lists of its own.
fn names_cells(key: &str, json: &str) -> bool {
    let json = json.replace(char::is_whitespace, "").to_ascii_lowercase();
    let shape = json.replace(char::is_numeric, "0").replace(|c| matches!(c, 'b' | 'd'..='i'), "a");
    ["cell\":", "cells\":", "\"row\":", "[true,", "[false,"].iter().any(|word| json.contains(word))
        || ["r0c0", "\"a0\"", "\"c0\"", "\"r\":", "[[0", ":[0"].iter().any(|s| shape.contains(s))
        || json.matches('{').count() == 81
        || key.to_ascii_lowercase().contains("cell") && json.len() > 2
}
