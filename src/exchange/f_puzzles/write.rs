//! From a puzzle and its rules to f-puzzles JSON.

use serde_json::{Map, Value, json};

use super::{Form, KEYS, TEXTS};
use crate::board::{Cell, DigitSet};
use crate::exchange::{self, link};
use crate::variant::RuleKind::{self, *};
use crate::variant::geometry::direction;
use crate::variant::{Rule, Variant};

/// A puzzle in the form that f-puzzles and SudokuPad open. [`Reader`](crate::Reader) reads it back.
///
/// ```
/// use celldance::{FPuzzles, Puzzle, Variant};
///
/// let variant = Variant::new(Puzzle::BLANK, "anti-knight; cage 15 r1c1 r1c2".parse()?);
/// let link = FPuzzles::new(&variant)?.title("Knights").to_link();
/// assert_eq!(link.parse::<Variant>()?, variant);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, PartialEq, Eq, Debug)]
#[must_use]
pub struct FPuzzles {
    /// The keys stand in the order of the rules, so that these read back in their order.
    members: Vec<(&'static str, Value)>,
}

/// The puzzle has something that f-puzzles cannot hold.
#[derive(Clone, PartialEq, Eq, Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ExportError {
    /// A rule that it has no key for, or not with this number.
    #[error("f-puzzles cannot hold the rule '{0}'")]
    Rule(RuleKind),
    /// `non-consecutive` beside a dot: in f-puzzles that rule does not hold across a dot.
    #[error("f-puzzles cannot hold the rule 'non-consecutive' together with dots")]
    NonConsecutiveWithDots,
    /// A cell without a candidate.
    #[error("f-puzzles cannot hold {0}, which has no candidate")]
    EmptyCell(Cell),
}

impl FPuzzles {
    /// The puzzle with its rules, and a drawing of each that needs an extension of f-puzzles.
    pub fn new(variant: &Variant) -> Result<FPuzzles, ExportError> {
        let mut puzzle = FPuzzles { members: vec![("size", 9.into()), ("grid", grid(variant)?)] };
        let has_dots =
            variant.rules().iter().any(|rule| matches!(rule.kind(), WhiteDot | BlackDot));
        for rule in variant.rules().iter() {
            match rule.kind() {
                Jigsaw | NoBoxes => {}
                NonConsecutive if has_dots => return Err(ExportError::NonConsecutiveWithDots),
                NonConsecutive => puzzle.set("nonconsecutive", true.into()),
                Diagonals => ["diagonal+", "diagonal-"]
                    .into_iter()
                    .for_each(|key| puzzle.set(key, true.into())),
                Windoku => exchange::windows().iter().try_for_each(|window| puzzle.add(window))?,
                AllBlackDots => puzzle.push("negative", "ratio".into()),
                _ => puzzle.add(rule)?,
            }
        }
        Ok(puzzle)
    }

    /// Gives the puzzle a title.
    pub fn title(self, title: &str) -> FPuzzles {
        self.with_text(TEXTS[0], title)
    }

    /// Names the puzzle's author.
    pub fn author(self, author: &str) -> FPuzzles {
        self.with_text(TEXTS[1], author)
    }

    /// Adds the rules in words, for the solver to read.
    pub fn ruleset(self, ruleset: &str) -> FPuzzles {
        self.with_text(TEXTS[2], ruleset)
    }

    /// The JSON on one line. It is ASCII, so a terminal obeys none of its texts.
    pub fn to_json(&self) -> String {
        let members =
            Vec::from_iter(self.members.iter().map(|(key, value)| format!("\"{key}\":{value}")));
        let escape = |unit: u16| match u8::try_from(unit) {
            Ok(byte @ ..0x7f) => char::from(byte).to_string(),
            _ => format!("\\u{unit:04x}"),
        };
        format!("{{{}}}", members.join(",")).encode_utf16().map(escape).collect()
    }

    /// The link that opens the puzzle in SudokuPad.
    pub fn to_link(&self) -> String {
        link::write(&self.to_json())
    }

    fn with_text(mut self, key: &'static str, text: &str) -> FPuzzles {
        self.set(key, text.into());
        self
    }

    fn set(&mut self, key: &'static str, value: Value) {
        self.members.retain(|(other, _)| *other != key);
        self.members.push((key, value));
    }

    fn push(&mut self, key: &'static str, item: Value) {
        match self.members.iter_mut().find(|(other, _)| *other == key) {
            Some((_, Value::Array(items))) => items.push(item),
            _ => self.set(key, json!([item])),
        }
    }

    fn add(&mut self, rule: &Rule) -> Result<(), ExportError> {
        let kind = match rule.kind() {
            V => X,
            PillArrow => Arrow,
            kind => kind,
        };
        let &(key, _, form, extension) =
            KEYS.iter().find(|row| row.1 == kind).ok_or(ExportError::Rule(kind))?;
        match form {
            Form::Flag => self.set(key, true.into()),
            Form::Cell => {
                rule.cells().iter().for_each(|&cell| self.push(key, json!({ "cell": name(cell) })))
            }
            // The extension knows only the usual difference.
            Form::Lines if kind == Lockout && rule.clue() != 4 => {
                return Err(ExportError::Rule(kind));
            }
            // In f-puzzles a total of 0 means that there is none.
            Form::Cells if kind == Cage && rule.number() == Some(0) => {
                return Err(ExportError::Rule(kind));
            }
            _ => self.push(key, clue(rule, form)),
        }
        if let Some((tag, colour)) = extension {
            for (key, mut drawing) in drawings(rule, form, colour) {
                drawing["fromConstraint"] = tag.into();
                self.push(key, drawing);
            }
        }
        Ok(())
    }
}

fn grid(variant: &Variant) -> Result<Value, ExportError> {
    let regions = variant.rules().regions();
    let mut items = Vec::new();
    for cell in Cell::all() {
        let marks = variant.without_rules().marks(cell);
        let mut item = match marks.single() {
            Some(digit) => json!({ "value": digit.get(), "given": true }),
            None if marks == DigitSet::ALL => Map::new().into(),
            None if marks.is_empty() => return Err(ExportError::EmptyCell(cell)),
            None => json!({ "givenPencilMarks": Vec::from_iter(marks.iter().map(u8::from)) }),
        };
        let region = regions.iter().position(|region| region.contains(cell));
        if region != Some(cell.box_index()) {
            item["region"] = region.into();
        }
        items.push(item);
    }
    Ok(items.chunks(9).map(Value::from).collect())
}

/// The rule's entry in the list under its key.
fn clue(rule: &Rule, form: Form) -> Value {
    let cells = rule.cells();
    let mut clue = match (rule.kind(), form) {
        (AllXv, _) => return "xv".into(),
        (X | V, _) => {
            let letter = rule.kind().to_string().to_ascii_uppercase();
            return json!({ "cells": names(cells), "value": letter });
        }
        (Quadruple, _) => return json!({ "cells": names(cells), "values": rule.listed_digits() }),
        (Lockout, _) => return json!({ "lines": [names(cells)] }),
        (Clone, _) => {
            let (first, second) = cells.split_at(cells.len() / 2);
            return json!({ "cells": names(first), "cloneCells": names(second) });
        }
        (Arrow | PillArrow, _) => {
            let (bulb, shaft) = cells.split_at(rule.number().unwrap_or(1) as usize);
            let distance = |cell: &&Cell| {
                cell.row().abs_diff(shaft[0].row()) + cell.column().abs_diff(shaft[0].column())
            };
            let start = bulb.iter().min_by_key(distance).expect("a bulb has a cell");
            return json!({ "cells": names(bulb), "lines": [names(&[&[*start], shaft].concat())] });
        }
        (LittleKiller, _) => {
            let (down, right) = step(cells);
            let direction =
                [if down < 0 { "U" } else { "D" }, if right < 0 { "L" } else { "R" }].concat();
            json!({ "cell": outside(cells), "direction": direction, "cells": names(cells) })
        }
        (_, Form::Outside) => json!({ "cell": outside(cells) }),
        (_, Form::Lines) => json!({ "lines": [names(cells)] }),
        _ => json!({ "cells": names(cells) }),
    };
    // A dot with its usual number is drawn without one.
    match (rule.kind(), rule.number()) {
        (WhiteDot, Some(1)) | (BlackDot, Some(2)) | (_, None) => {}
        (_, Some(number)) => clue["value"] = number.to_string().into(),
    }
    clue
}

/// What shows the rule to a program without the extension, each under its key.
fn drawings(rule: &Rule, form: Form, colour: &str) -> Vec<(&'static str, Value)> {
    let cells = rule.cells();
    let shape = |cell: &Cell, size: f64| {
        json!({
            "cells": [name(*cell)], "baseC": "#EAEAEA", "outlineC": colour,
            "width": size, "height": size,
        })
    };
    let ends = [cells[0], cells[cells.len() - 1]];
    let text = |text: String, size: f64| {
        ("text", json!({ "cells": [outside(cells)], "value": text, "fontC": colour, "size": size }))
    };
    let mut drawings = match form {
        Form::Outside => {
            let mark = if rule.kind() == XSum { "◯" } else { "▯" };
            vec![text(mark.into(), 1.2), text(rule.clue().to_string(), 0.6)]
        }
        Form::Lines => {
            vec![("line", json!({ "lines": [names(cells)], "outlineC": colour, "width": 0.2 }))]
        }
        _ => {
            vec![("cage", json!({ "cells": names(cells), "outlineC": colour, "fontC": "#000000" }))]
        }
    };
    match rule.kind() {
        SlowThermo => drawings.push(("circle", shape(&ends[0], 0.8))),
        DoubleArrow => drawings.extend(ends.iter().map(|end| ("circle", shape(end, 0.85)))),
        Lockout => drawings.extend(ends.iter().map(|end| {
            let mut diamond = shape(end, 0.55);
            diamond["angle"] = 45.into();
            ("rectangle", diamond)
        })),
        _ => {}
    }
    drawings
}

/// One step along a straight line. A diagonal of one cell runs across its corner of the board.
fn step(line: &[Cell]) -> (isize, isize) {
    match line {
        [first, second, ..] => direction(*first, *second),
        _ if line[0].row() == line[0].column() => (-1, 1),
        _ => (1, 1),
    }
}

/// The place outside the grid from which a straight line starts.
fn outside(line: &[Cell]) -> String {
    let (down, right) = step(line);
    format!("R{}C{}", line[0].row() as isize + 1 - down, line[0].column() as isize + 1 - right)
}

fn name(cell: Cell) -> String {
    cell.to_string().to_ascii_uppercase()
}

fn names(cells: &[Cell]) -> Vec<String> {
    cells.iter().copied().map(name).collect()
}
