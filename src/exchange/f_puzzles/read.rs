//! From f-puzzles JSON to a puzzle and its rules.

use std::collections::BTreeMap;

use serde_json::Value;
use serde_json::value::RawValue;

use super::{Form, KEYS, TEXTS};
use crate::board::{Cell, Digit, DigitSet, Puzzle};
use crate::exchange::{self, Drawings, Import, Refusal};
use crate::variant::RuleKind::{self, *};
use crate::variant::geometry::{check_regions, ray};
use crate::variant::{Rule, Rules, Variant, quoted};

/// The keys that hold no rule and no drawing.
const IGNORED_KEYS: [&str; 9] = [
    "size",
    "grid",
    "solution",
    "disabledlogic",
    "truecandidatesoptions",
    "highlightConflicts",
    "successMessage",
    "fogofwar",
    "foglight",
];
const DRAWINGS: [&str; 5] = ["line", "circle", "rectangle", "text", "cage"];
/// SudokuPad takes a cage whose value starts with one of these, and a colon, for a message.
const MESSAGES: [&str; 5] = ["msgcorrect", "msgincorrect", "title", "author", "solution"];
const CELL_KEYS: [&str; 11] = [
    "value",
    "given",
    "givenPencilMarks",
    "centerPencilMarks",
    "cornerPencilMarks",
    "region",
    "parity",
    "c",
    "cArray",
    "highlight",
    "highlightArray",
];

/// The puzzle, if `json` is an object whose `grid` is rows of objects.
pub fn read(json: &str, drawings: Drawings) -> Option<Result<Import, Refusal>> {
    memchr::memmem::find(json.as_bytes(), b"\"grid\"")?;
    let members: BTreeMap<String, &RawValue> = serde_json::from_str(json).ok()?;
    let grid = members.get("grid")?.get().bytes().filter(|byte| !byte.is_ascii_whitespace());
    grid.take(3).eq(*b"[[{").then_some(())?;
    if json.len() > exchange::lz_string::LONGEST {
        return Some(Err(Refusal::Limit));
    }
    // The rules keep the order in which they stand.
    let mut members = Vec::from_iter(members);
    members.sort_by_cached_key(|(_, value)| value.get().as_ptr().addr());
    let parsed = members
        .into_iter()
        .map(|(key, value)| Some((key, serde_json::from_str(value.get()).ok()?)));
    Some(import(&parsed.collect::<Option<Vec<_>>>()?, drawings))
}

fn import(members: &[(String, Value)], drawings: Drawings) -> Result<Import, Refusal> {
    let (mut import, mut puzzle, mut rules) = (Import::default(), Puzzle::BLANK, Vec::new());
    for (key, value) in members.iter().filter(|(_, value)| !is_nothing(value)) {
        match KEYS.iter().find(|row| row.0 == key) {
            Some(&(_, kind, form, _)) => rules.extend(rules_under(key, value, kind, form)?),
            None if key == "grid" => puzzle = read_grid(value, &mut import, &mut rules)?,
            None if TEXTS.contains(&&**key) => {
                import.texts.extend(value.as_str().map(|text| (key.as_bytes().into(), text.into())))
            }
            None if IGNORED_KEYS.contains(&&**key) => {}
            None if !DRAWINGS.contains(&&**key) => {
                let key = quoted(key);
                return Err(Refusal::Rule(format!(
                    "{key} is not a key of f-puzzles that is known"
                )));
            }
            None if drawings == Drawings::Ignored
                || list(value, key)?.iter().all(|drawing| is_explained(drawing, members)) => {}
            None => {
                let advice = "if it is only decoration, add --ignore-drawings";
                return Err(Refusal::Rule(format!(
                    "a drawing under '{key}' has no rule behind it, and may show one; {advice}"
                )));
            }
        }
        exchange::check_count(&rules)?;
    }
    // Without dots there is nothing to except, and the rule has a plainer name.
    if !rules.iter().any(|rule| matches!(rule.kind(), WhiteDot | BlackDot | AllBlackDots)) {
        for rule in rules.iter_mut().filter(|rule| rule.kind() == AllWhiteDots) {
            *rule = Rule::global(NonConsecutive);
        }
    }
    Ok(Import { variant: Variant::new(puzzle, exchange::with_usual_names(rules)?), ..import })
}

fn is_nothing(value: &Value) -> bool {
    matches!(value, Value::Null | Value::Bool(false))
        || value == ""
        || value.as_array().is_some_and(Vec::is_empty)
}

/// Whether a drawing shows a rule that the file states too, or is a cage that holds a message.
fn is_explained(drawing: &Value, members: &[(String, Value)]) -> bool {
    let is_extension = |key: &str| KEYS.iter().any(|row| row.0 == key && row.3.is_some());
    let mut stated = members.iter().filter(|(key, value)| is_extension(key) && !is_nothing(value));
    match drawing["fromConstraint"]
        .as_str()
        .map(|tag| tag.replace([' ', '-'], "").to_ascii_lowercase())
    {
        Some(tag) => stated.any(|(key, _)| tag.contains(key) || key.contains(&tag)),
        None if drawing["isNewConstraint"] == true || drawing["isLLConstraint"] == true => {
            stated.next().is_some()
        }
        None => {
            let message = drawing["value"].as_str().and_then(|text| text.split_once(':'));
            message.is_some_and(|(name, _)| MESSAGES.contains(&name))
        }
    }
}

/// The givens. Entries and notes go to `import`, and regions and parities to `rules`.
fn read_grid(grid: &Value, import: &mut Import, rules: &mut Vec<Rule>) -> Result<Puzzle, Refusal> {
    let rows = list(grid, "grid")?;
    if rows.len() != 9 || rows.iter().any(|row| row.as_array().is_none_or(|row| row.len() != 9)) {
        let cause = format!("a grid of {} rows that is not 9x9; only 9x9 is read", rows.len());
        return Err(Refusal::Size(cause));
    }
    let (mut puzzle, mut regions) = (Puzzle::BLANK, vec![Vec::new(); 9]);
    let (mut odd, mut even) = (Vec::new(), Vec::new());
    for cell in Cell::all() {
        let item = &rows[cell.row()][cell.column()];
        let fault = |cause: String| Refusal::Rule(format!("{cell} of 'grid' {cause}"));
        let keys = item.as_object().ok_or_else(|| fault("is not an object".into()))?;
        if let Some(key) = keys.keys().find(|key| !CELL_KEYS.contains(&key.as_str())) {
            return Err(fault(format!(
                "has {}, which f-puzzles has not; a board of cells as objects is read only in its form",
                quoted(key)
            )));
        }
        let digits = |key: &str| {
            digits(&item[key]).ok_or_else(|| fault(format!("has a '{key}' that is not 1 to 9")))
        };
        let (value, notes) = (digits("value")?, digits("centerPencilMarks")?);
        let given = if item["given"] == true { value } else { DigitSet::ALL };
        puzzle = puzzle.with_marks(cell, given & digits("givenPencilMarks")?);
        for (board, marks) in [(&mut import.entries, value), (&mut import.notes, notes)] {
            if marks != DigitSet::ALL && item["given"] != true {
                *board = Some(board.unwrap_or_default().with_marks(cell, marks));
            }
        }
        match keys.get("region").map_or(Some(cell.box_index() as u64), Value::as_u64) {
            Some(region @ 0..9) => regions[region as usize].push(cell),
            None if item["region"].is_null() => {}
            _ => return Err(fault("has a 'region' that is not 0 to 8".into())),
        }
        match item["parity"].as_str() {
            Some("Odd") => odd.push(cell),
            Some("Even") => even.push(cell),
            _ if is_nothing(&item["parity"]) => {}
            _ => return Err(fault("has an unknown 'parity'".into())),
        }
    }
    for (kind, cells) in
        [(Odd, odd), (Even, even)].into_iter().filter(|(_, cells)| !cells.is_empty())
    {
        rules.push(Rule::new(kind, None, cells)?);
    }
    rules.extend(region_rule(regions)?);
    Ok(puzzle)
}

/// A digit or a list of them. Nothing, or 0, allows all nine.
fn digits(value: &Value) -> Option<DigitSet> {
    let digit = |value: &Value| Digit::new(number(value)?.try_into().ok()?);
    match value {
        _ if is_nothing(value) || value == 0 => Some(DigitSet::ALL),
        Value::Array(digits) => digits.iter().map(digit).collect(),
        _ => digit(value).map(DigitSet::from),
    }
}

/// The rule that replaces the boxes, unless the regions are the boxes.
fn region_rule(mut regions: Vec<Vec<Cell>>) -> Result<Option<Rule>, Refusal> {
    regions.retain(|region| !region.is_empty());
    check_regions(&regions).map_err(Refusal::Rule)?;
    let boxes = Rules::CLASSIC.regions();
    let count =
        regions.iter().filter(|cells| boxes.contains(&cells.iter().copied().collect())).count();
    let kind = if regions.is_empty() { NoBoxes } else { Jigsaw };
    Ok((count < 9).then(|| Rule::new(kind, None, regions.concat())).transpose()?)
}

fn rules_under(key: &str, value: &Value, kind: RuleKind, form: Form) -> Result<Vec<Rule>, Refusal> {
    let clues = || Ok::<_, Refusal>(list(value, key)?.iter().map(|item| Clue { key, item }));
    let mut rules = Vec::new();
    match form {
        Form::Flag if value == true => rules.push(Rule::global(kind)),
        Form::Flag => return Err(Refusal::Rule(format!("'{key}' is neither true nor false"))),
        Form::Cell => {
            let mut cells = clues()?
                .map(|clue| clue.cell(&clue.item["cell"]))
                .collect::<Result<Vec<_>, _>>()?;
            cells.sort_unstable();
            cells.dedup();
            rules.push(Rule::new(kind, None, cells)?);
        }
        _ => {
            for clue in clues()? {
                rules.extend(clue.rules(kind, form)?);
                exchange::check_count(&rules)?;
            }
        }
    }
    Ok(rules)
}

fn list<'a>(value: &'a Value, key: &str) -> Result<&'a Vec<Value>, Refusal> {
    value.as_array().ok_or_else(|| Refusal::Rule(format!("'{key}' lacks a list")))
}

/// A number, which f-puzzles writes as a string.
fn number(value: &Value) -> Option<u32> {
    value
        .as_str()
        .map_or(value.as_u64().and_then(|n| n.try_into().ok()), |text| text.trim().parse().ok())
}

/// One entry of the list under a key.
struct Clue<'a> {
    key: &'a str,
    item: &'a Value,
}

impl Clue<'_> {
    fn rules(&self, kind: RuleKind, form: Form) -> Result<Vec<Rule>, Refusal> {
        let item = self.item;
        let mut keys = item.as_object().into_iter().flat_map(|item| item.keys());
        // The keys of colours end in `C`.
        let known = ["cell", "cells", "cloneCells", "lines", "value", "values", "direction"];
        if let Some(key) = keys.find(|key| !known.contains(&key.as_str()) && !key.ends_with('C')) {
            return Err(self.fault(format_args!("{} is not known", quoted(key))));
        }
        let cells = || self.cells(&item["cells"]);
        let rule = match (kind, form) {
            (AllXv, _) if item == "xv" => Ok(Rule::global(AllXv)),
            (AllXv, _) if item == "ratio" => Ok(Rule::global(AllBlackDots)),
            (AllXv, _) => {
                return Err(self.fault(format_args!("{} is not known", quoted(&item.to_string()))));
            }
            // A clue that was placed and left empty says nothing.
            (X | LittleKiller, _) | (_, Form::Outside) if is_nothing(&item["value"]) => {
                return Ok(Vec::new());
            }
            (Quadruple, _) if is_nothing(&item["values"]) => return Ok(Vec::new()),
            (X, _) if item["value"] == "X" || item["value"] == "x" => Rule::new(X, None, cells()?),
            (X, _) if item["value"] == "V" || item["value"] == "v" => Rule::new(V, None, cells()?),
            (X, _) => return Err(self.fault("its value is neither X nor V")),
            (Quadruple, _) => {
                let digit = |value| Some(digits(value)?.single()?.to_string());
                let listed: Option<String> =
                    list(&item["values"], self.key)?.iter().map(digit).collect();
                let number = listed.and_then(|listed| listed.parse().ok());
                let number = number.ok_or_else(|| self.fault("its values are not digits"))?;
                Rule::new(kind, Some(number), cells()?)
            }
            (Clone, _) => match (cells()?, self.cells(&item["cloneCells"])?) {
                (first, second) if first.len() == second.len() => {
                    Rule::new(kind, None, [first, second].concat())
                }
                _ => return Err(self.fault("its two halves differ in size")),
            },
            (Arrow, _) => return self.arrows(),
            (LittleKiller, _) if item["cells"].is_array() => {
                Rule::new(kind, self.value()?, cells()?)
            }
            (LittleKiller, _) | (_, Form::Outside) => {
                Rule::new(kind, self.value()?, self.line_from_outside()?)
            }
            (_, Form::Lines) => {
                let rule = |line| Ok(Rule::new(kind, self.value()?, line)?);
                return self.lines()?.into_iter().map(rule).collect();
            }
            (Cage, _) => Rule::new(kind, self.value()?.filter(|&total| total > 0), cells()?),
            _ => Rule::new(kind, self.value()?, cells()?),
        };
        Ok(vec![rule?])
    }

    /// Each line starts in the bulb. A bulb of several cells is a pill, read from the top left.
    fn arrows(&self) -> Result<Vec<Rule>, Refusal> {
        let mut bulb = self.cells(&self.item["cells"])?;
        bulb.sort_unstable();
        let (kind, length) =
            if bulb.len() == 1 { (Arrow, None) } else { (PillArrow, Some(bulb.len() as u32)) };
        let lines = self.lines()?.into_iter().filter(|line| line.len() > 1);
        lines.map(|line| Ok(Rule::new(kind, length, [&bulb, &line[1..]].concat())?)).collect()
    }

    /// The row, column or diagonal that a clue outside the grid looks along.
    fn line_from_outside(&self) -> Result<Vec<Cell>, Refusal> {
        let name = self.item["cell"].as_str().unwrap_or_default().to_ascii_uppercase();
        let first = || {
            let (row, column) = name.strip_prefix('R')?.split_once('C')?;
            let (row, column): (u8, u8) = (row.parse().ok()?, column.parse().ok()?);
            let inwards = |place| isize::from(place == 0) - isize::from(place == 10);
            let step = match self.item["direction"].as_str() {
                Some("UL") => (-1, -1),
                Some("UR") => (-1, 1),
                Some("DL") => (1, -1),
                Some("DR") => (1, 1),
                _ => (inwards(row), inwards(column)),
            };
            let place = |place: u8, step: isize| usize::from(place).checked_add_signed(step - 1);
            Some((Cell::new(place(row, step.0)?, place(column, step.1)?)?, step))
                .filter(|_| step != (0, 0))
        };
        let (first, step) = first().ok_or_else(|| {
            self.fault(format_args!("{} is not a place outside the grid", quoted(&name)))
        })?;
        Ok(ray(first, step))
    }

    fn value(&self) -> Result<Option<u32>, Refusal> {
        let value = &self.item["value"];
        let fault =
            || self.fault(format_args!("its value {} is not a number", quoted(&value.to_string())));
        (!is_nothing(value)).then(|| number(value).ok_or_else(fault)).transpose()
    }

    fn lines(&self) -> Result<Vec<Vec<Cell>>, Refusal> {
        list(&self.item["lines"], self.key)?.iter().map(|line| self.cells(line)).collect()
    }

    fn cells(&self, names: &Value) -> Result<Vec<Cell>, Refusal> {
        list(names, self.key)?.iter().map(|name| self.cell(name)).collect()
    }

    fn cell(&self, name: &Value) -> Result<Cell, Refusal> {
        exchange::cell(name.as_str().unwrap_or_default(), self.key)
    }

    fn fault(&self, cause: impl std::fmt::Display) -> Refusal {
        Refusal::Rule(format!("'{}': {cause}", self.key))
    }
}
