//! The strings of Interactive Sudoku Solver: items such as `.Cage~15~R1C1~R1C2`, one after another.

use std::collections::HashSet;

use super::{Import, Refusal, cell};
use crate::board::{Cell, Digit, DigitSet, Puzzle};
use crate::variant::RuleKind::{self, *};
use crate::variant::geometry::{beside, check_regions, ray, regions_by, square};
use crate::variant::{Rule, Variant, quoted};

const MOST_ARGUMENTS: usize = 200;

/// The items that are one of our rules as they stand: any number, and then any cells.
const SAME: [(&str, RuleKind); 21] = [
    ("AntiKnight", AntiKnight),
    ("AntiKing", AntiKing),
    ("AntiConsecutive", NonConsecutive),
    ("DisjointSets", DisjointGroups),
    ("Windoku", Windoku),
    ("StrictXV", AllXv),
    ("NoBoxes", NoBoxes),
    ("Thermo", Thermo),
    ("Arrow", Arrow),
    ("Renban", Renban),
    ("Between", Between),
    ("Palindrome", Palindrome),
    ("RegionSumLine", RegionSum),
    ("Entropic", Entropic),
    ("Zipper", Zipper),
    ("DoubleArrow", DoubleArrow),
    ("AllDifferent", ExtraRegion),
    ("Cage", Cage),
    ("Sum", Sum),
    ("Whisper", Whisper),
    ("Lockout", Lockout),
];

/// The items that bind each pair of their cells that share a side.
const PAIRS: [(&str, RuleKind); 5] =
    [("WhiteDot", WhiteDot), ("BlackDot", BlackDot), ("X", X), ("V", V), ("GreaterThan", Thermo)];

/// Whether `text` starts like an ISS string, and not like cells whose first is blank.
pub fn is_string(text: &str) -> bool {
    let Some(rest) = text.strip_prefix('.') else { return false };
    let (name, after) = rest.split_at(rest.bytes().take_while(u8::is_ascii_alphabetic).count());
    let has_argument =
        matches!(after.as_bytes(), [b'~', b'R' | b'r' | b'C' | b'c' | b'-' | b'0'..=b'9', ..]);
    let is_name = name.starts_with(char::is_uppercase) && name.contains(|c| matches!(c, 'a'..='w'));
    has_argument || is_name && (after.trim().is_empty() || after.starts_with(['.', '~']))
}

/// The strings of a whole input, each after its line, where the first line is `first`.
///
/// White space means nothing in a string, so it may have an item on each line. The lines are a
/// string each if most have several items, or if two of them give the same cell.
pub fn strings(text: &str, first: u64) -> Vec<(u64, String)> {
    let is_content = |(_, line): &(u64, &str)| !line.is_empty() && !line.starts_with(['#', '`']);
    let lines = Vec::from_iter((first..).zip(text.lines().map(str::trim)).filter(is_content));
    let whole = lines.iter().filter(|(_, line)| is_string(line) && line.matches('.').count() > 1);
    let given = |line: &str| -> HashSet<String> {
        let givens =
            line.split('.').filter(|item| item.starts_with('~')).flat_map(|item| item.split('~'));
        givens.filter_map(|given| Some(given.split_once('_')?.0.to_owned())).collect()
    };
    let mut seen = HashSet::new();
    let has_repeat = lines.iter().flat_map(|(_, line)| given(line)).any(|cell| !seen.insert(cell));
    match has_repeat || 2 * whole.count() > lines.len() {
        true => lines.into_iter().map(|(number, line)| (number, line.into())).collect(),
        false => vec![(first, lines.into_iter().map(|(_, line)| line).collect())],
    }
}

pub fn read(text: &str) -> Result<Import, Refusal> {
    let text = text.replace(char::is_whitespace, "");
    let has_boxes = !text.split('.').any(|item| item == "NoBoxes");
    let (mut puzzle, mut rules) = (Puzzle::BLANK, Vec::new());
    for item in text.split('.').filter(|item| !item.is_empty()) {
        let mut words = item.split('~');
        let item = Item {
            name: words.next().unwrap_or_default(),
            arguments: words.take(MOST_ARGUMENTS + 1).collect(),
        };
        match item.name {
            _ if item.arguments.len() > MOST_ARGUMENTS => return Err(item.malformed()),
            "" | "Given" => puzzle = item.arguments.iter().try_fold(puzzle, with_given)?,
            "Jigsaw" => rules.extend(item.regions(has_boxes)?),
            _ => rules.extend(item.rules()?),
        }
        super::check_count(&rules)?;
    }
    if rules.iter().any(|rule| rule.kind() == Jigsaw) {
        rules.retain(|rule| rule.kind() != NoBoxes);
    }
    Ok(Import {
        variant: Variant::new(puzzle, super::with_usual_names(rules)?),
        ..Import::default()
    })
}

/// `R1C1_5`, or `R1C1_1_3` for candidates.
fn with_given(puzzle: Puzzle, given: &&str) -> Result<Puzzle, Refusal> {
    let (name, digits) = given.split_once('_').unwrap_or((given, ""));
    let marks: Result<DigitSet, _> = digits.split('_').map(str::parse::<Digit>).collect();
    let cause = || format!("the given {} is not a cell and digits, as R1C1_5 is", quoted(given));
    let (marks, cell) = (marks.map_err(|_| Refusal::Rule(cause()))?, cell(name, "Given")?);
    Ok(puzzle.with_marks(cell, marks & puzzle.marks(cell)))
}

struct Item<'a> {
    name: &'a str,
    arguments: Vec<&'a str>,
}

impl Item<'_> {
    fn rules(&self) -> Result<Vec<Rule>, Refusal> {
        let kind_in = |table: &[(&str, RuleKind)]| {
            table.iter().find(|row| row.0 == self.name).map(|row| row.1)
        };
        let rule = match (self.name, &self.arguments[..]) {
            ("Shape", ["9x9"] | ["9x9", "9" | "1-9"]) => return Ok(Vec::new()),
            ("Shape", shape) => {
                let shape = quoted(&shape.join("~"));
                return Err(Refusal::Size(format!("the shape {shape}; only 9x9 is read")));
            }
            ("StrictKropki", []) => {
                return Ok([AllWhiteDots, AllBlackDots].map(Rule::global).into());
            }
            ("Diagonal", ["1"]) => Ok(Rule::global(RisingDiagonal)),
            ("Diagonal", ["-1"]) => Ok(Rule::global(FallingDiagonal)),
            ("Cage", ["0", cells @ ..]) => Rule::new(Cage, None, self.cells(cells)?),
            ("Modular", ["3", cells @ ..]) => Rule::new(Modular, None, self.cells(cells)?),
            ("PillArrow", [length, cells @ ..]) => {
                let (length, mut cells) = (self.number(length)?, self.cells(cells)?);
                cells.get_mut(..length as usize).unwrap_or_default().sort_unstable();
                Rule::new(PillArrow, Some(length), cells)
            }
            ("Quad", [corner, digits @ ..]) => {
                let cells = square(cell(corner, self.name)?).ok_or_else(|| self.malformed())?;
                Rule::new(Quadruple, Some(self.number(&digits.concat())?), cells.into())
            }
            ("Sandwich", [total, line]) => {
                Rule::new(Sandwich, Some(self.number(total)?), self.ends(line)?.into())
            }
            ("LittleKiller", [total, first]) => {
                Rule::new(LittleKiller, Some(self.number(total)?), self.diagonal(first)?)
            }
            ("XSum", [line, clues @ ..]) if clues.len() <= 2 => {
                return self.at_both_ends(XSum, line, clues);
            }
            ("Skyscraper", [line, clues @ ..]) if clues.len() <= 2 => {
                return self.at_both_ends(Skyscraper, line, clues);
            }
            (_, cells) => match (kind_in(&SAME), kind_in(&PAIRS)) {
                (Some(kind), _) => {
                    let number = cells.first().and_then(|first| first.parse().ok());
                    Rule::new(kind, number, self.cells(&cells[usize::from(number.is_some())..])?)
                }
                (_, Some(kind)) => return self.pairs(kind, &self.cells(cells)?),
                _ => return Err(self.malformed()),
            },
        };
        Ok(vec![rule?])
    }

    /// A rule for each two cells that share a side. A thermometer rises from the later one.
    fn pairs(&self, kind: RuleKind, cells: &[Cell]) -> Result<Vec<Rule>, Refusal> {
        let is_alone = |cell: &&Cell| !cells.iter().any(|&other| beside(**cell).contains(other));
        if let Some(alone) = cells.iter().find(is_alone) {
            let cause = "shares a side with none of its other cells";
            return Err(Refusal::Rule(format!("{}: {alone} {cause}", quoted(self.name))));
        }
        let later = |(at, &first): (usize, &Cell)| {
            cells[at + 1..].iter().map(move |&second| [first, second])
        };
        let pairs =
            cells.iter().enumerate().flat_map(later).filter(|&[a, b]| beside(a).contains(b));
        let rule = |[a, b]: [Cell; 2]| {
            Rule::new(kind, None, if kind == Thermo { vec![b, a] } else { vec![a, b] })
        };
        Ok(pairs.map(rule).collect::<Result<_, _>>()?)
    }

    /// The clue at the top or left, and then the opposite one. Either may be empty.
    fn at_both_ends(
        &self,
        kind: RuleKind,
        line: &str,
        clues: &[&str],
    ) -> Result<Vec<Rule>, Refusal> {
        let [first, last] = self.ends(line)?;
        let clues =
            clues.iter().zip([[first, last], [last, first]]).filter(|(clue, _)| !clue.is_empty());
        clues
            .map(|(clue, ends)| Ok(Rule::new(kind, Some(self.number(clue)?), ends.into())?))
            .collect()
    }

    /// Regions that stand beside the boxes are extra ones. A symbol with the cells of several
    /// regions marks those that are in none.
    fn regions(&self, has_boxes: bool) -> Result<Vec<Rule>, Refusal> {
        let map =
            self.arguments.last().filter(|map| map.len() == 81).ok_or_else(|| self.malformed())?;
        let mut regions = regions_by(|cell| Some(map.as_bytes()[cell.index()].into()));
        regions.retain(|region| region.len() == 9 || region.len() % 9 != 0);
        check_regions(&regions).map_err(|cause| Refusal::Rule(format!("'Jigsaw': {cause}")))?;
        match has_boxes {
            true => {
                regions.into_iter().map(|cells| Ok(Rule::new(ExtraRegion, None, cells)?)).collect()
            }
            false => Ok(vec![Rule::new(Jigsaw, None, regions.concat())?]),
        }
    }

    /// The ends of the row `R3` or the column `C2`.
    fn ends(&self, line: &str) -> Result<[Cell; 2], Refusal> {
        let end = |place| match line.starts_with(['R', 'r']) {
            true => format!("{line}C{place}").parse().map_err(|_| self.malformed()),
            false => format!("R{place}{line}").parse().map_err(|_| self.malformed()),
        };
        Ok([end(1)?, end(9)?])
    }

    /// The diagonal that starts at a cell on the board's edge. From the left edge it runs down to
    /// the right, and at each further edge, clockwise, it turns a quarter.
    fn diagonal(&self, first: &str) -> Result<Vec<Cell>, Refusal> {
        let first = cell(first, self.name)?;
        let step = match (first.row(), first.column()) {
            (0..8, 0) => (1, 1),
            (0, _) => (1, -1),
            (1..8, 8) => (-1, -1),
            (8, 1..8) => (-1, 1),
            _ => return Err(self.malformed()),
        };
        Ok(ray(first, step))
    }

    fn cells(&self, names: &[&str]) -> Result<Vec<Cell>, Refusal> {
        names.iter().map(|name| cell(name, self.name)).collect()
    }

    fn number(&self, text: &str) -> Result<u32, Refusal> {
        text.parse().map_err(|_| self.malformed())
    }

    fn malformed(&self) -> Refusal {
        let item = quoted(&[&[self.name][..], &self.arguments].concat().join("~"));
        Refusal::Rule(format!("{item} is not a rule of ISS that is read, or not in this form"))
    }
}
