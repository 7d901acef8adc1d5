//! One rule, and what makes it well formed.

use super::error::RuleError;
use super::geometry::{self, straight_line};
use super::kind::{Number, RuleKind, Shape};
use crate::board::{Cell, CellSet, Digit, DigitSet};

/// No rule needs more: a clone of the whole board has this many.
const MOST_CELLS: usize = 162;

/// One rule of a variant: a kind, any number, and its cells. It prints as `cage 15 r1c1 r1c2`.
///
/// A rule is always well formed, though it may be one that no grid can keep.
///
/// ```
/// use celldance::{Rule, RuleKind};
///
/// let rule: Rule = "Sandwich 12 R3C1 R3C9".parse()?;
/// assert_eq!((rule.kind(), rule.number(), rule.cells().len()), (RuleKind::Sandwich, Some(12), 9));
/// assert!("white-dot r1c1 r5c5".parse::<Rule>().is_err());
/// # Ok::<(), celldance::RuleError>(())
/// ```
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash, Debug)]
pub struct Rule {
    kind: RuleKind,
    number: Option<u32>,
    cells: Vec<Cell>,
}

impl Rule {
    /// The rule, if it is well formed. [`RuleKind`] says what the number and the cells mean.
    ///
    /// A clue outside the grid takes its row, column or diagonal from the clue's end: all the
    /// cells, or just the first and the last. A jigsaw takes its regions' cells, nine by nine.
    pub fn new(kind: RuleKind, number: Option<u32>, cells: Vec<Cell>) -> Result<Rule, RuleError> {
        let written = Rule { kind, number, cells };
        written.normalised().map_err(|cause| RuleError::in_rule(&written.to_string(), cause))
    }

    /// A rule on the whole board, which takes no number and no cells.
    pub(crate) fn global(kind: RuleKind) -> Rule {
        debug_assert!(kind.shape() == Shape::Board);
        Rule { kind, number: None, cells: Vec::new() }
    }

    /// Which rule this is.
    pub fn kind(&self) -> RuleKind {
        self.kind
    }

    /// The rule's number, also where it is the usual one and is not written.
    pub fn number(&self) -> Option<u32> {
        self.number
    }

    /// The rule's cells, in order. A rule on the whole board has none.
    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }

    /// The rule in a few words, which tell it from others of its kind: `cage 15 at r1c1`.
    pub fn brief(&self) -> String {
        let number = self.number.map(|number| format!(" {number}")).unwrap_or_default();
        match (self.kind.shape(), &self.cells[..]) {
            (Shape::Regions, _) => self.kind.to_string(),
            (Shape::RowOrColumn | Shape::Diagonal, _) | (_, [] | [_] | [_, _]) => self.to_string(),
            (_, [first, ..]) => format!("{}{number} at {first}", self.kind),
        }
    }

    /// The number of a rule whose kind always has one.
    pub(crate) fn clue(&self) -> u32 {
        self.number.expect("this kind of rule has a number")
    }

    /// The digits of the number, as a quadruple lists them.
    pub(crate) fn listed_digits(&self) -> Vec<u8> {
        self.clue().to_string().bytes().map(|digit| digit - b'0').collect()
    }

    /// The digits that `odd` or `even` allows; nothing for any other rule.
    pub(crate) fn parity(&self) -> Option<DigitSet> {
        let remainder =
            [RuleKind::Even, RuleKind::Odd].iter().position(|&kind| kind == self.kind)?;
        Some(Digit::all().filter(|digit| usize::from(digit.get() % 2) == remainder).collect())
    }

    /// The rule in its normal form, so that equal rules compare equal; or what is wrong with it.
    fn normalised(&self) -> Result<Rule, String> {
        let (_, takes, shape) = self.kind.form();
        let number = match (takes, self.number) {
            (Number::Never, Some(_)) => return Err("it takes no number".into()),
            (Number::Needed, None) => return Err("it needs a number before its cells".into()),
            (Number::Usually(usual), None) => Some(usual),
            (_, number) => number,
        };
        let rule = Rule { kind: self.kind, number, cells: shaped(&self.cells, shape)? };
        match rule.kind {
            RuleKind::Quadruple => check_quadruple(&rule.listed_digits())?,
            RuleKind::PillArrow => check_pill(rule.clue() as usize, &rule.cells)?,
            _ => {}
        }
        Ok(rule)
    }
}

/// All the cells of a rule of this shape, from those that were written.
fn shaped(cells: &[Cell], shape: Shape) -> Result<Vec<Cell>, String> {
    let require = |holds: bool, cause: &str| if holds { Ok(()) } else { Err(cause.to_owned()) };
    let count = cells.len();
    require(count <= MOST_CELLS, &format!("it has more than {MOST_CELLS} cells"))?;
    if !matches!(shape, Shape::Line(_) | Shape::Halves) {
        check_distinct(cells)?;
    }
    match shape {
        Shape::Board => require(count == 0, "it holds on the whole board, and takes no cells")?,
        Shape::Regions => {
            require(count > 0 && count.is_multiple_of(9), "each region needs nine cells")?;
            let mut regions = Vec::from_iter(cells.chunks(9).map(<[Cell]>::to_vec));
            regions.iter_mut().for_each(|region| region.sort_unstable());
            regions.sort_by_cached_key(|region| region[0].index());
            return Ok(regions.concat());
        }
        Shape::Distinct(1) | Shape::Line(1) => require(count > 0, "it needs cells, such as r1c1")?,
        Shape::Distinct(least) | Shape::Line(least) => {
            require(count >= least, &format!("it needs at least {least} cells"))?;
        }
        Shape::Edge => {
            require(count == 2, "it needs two cells")?;
            let touch = geometry::beside(cells[0]).contains(cells[1]);
            require(touch, &format!("{} and {} do not share a side", cells[0], cells[1]))?;
        }
        Shape::Corner => {
            let square = cells.iter().min().and_then(|&first| geometry::square(first));
            let is_square = square.is_some_and(|square| count == 4 && set(&square) == set(cells));
            require(is_square, "it needs the four cells around one corner")?;
        }
        Shape::Halves => {
            require(count > 0 && count.is_multiple_of(2), "it needs two halves of equal length")?;
        }
        Shape::RowOrColumn => {
            let line = written_line(cells).filter(|line| line.len() == 9 && !is_slanted(line));
            return line.ok_or("it needs the two ends of a row or column, as in r3c1 r3c9".into());
        }
        Shape::Diagonal => {
            let line = written_line(cells).filter(|line| geometry::is_whole_diagonal(line));
            return line.ok_or("it needs the two ends of a diagonal, as in r3c1 r9c7".into());
        }
    }
    Ok(cells.to_vec())
}

/// The straight line of which `cells` are the two ends, or all the cells.
fn written_line(cells: &[Cell]) -> Option<Vec<Cell>> {
    let line = straight_line(*cells.first()?, *cells.last()?)?;
    (cells.len() == 2 || line == cells).then_some(line)
}

fn is_slanted(line: &[Cell]) -> bool {
    line[0].row() != line[1].row() && line[0].column() != line[1].column()
}

fn set(cells: &[Cell]) -> CellSet {
    cells.iter().copied().collect()
}

fn check_distinct(cells: &[Cell]) -> Result<(), String> {
    match (1..cells.len()).find(|&place| cells[..place].contains(&cells[place])) {
        Some(place) => Err(format!("{} is in it twice", cells[place])),
        None => Ok(()),
    }
}

fn check_quadruple(digits: &[u8]) -> Result<(), String> {
    match digits.len() <= 4 && !digits.contains(&0) {
        true => Ok(()),
        false => Err("its number is one to four digits from 1 to 9, such as 125".into()),
    }
}

fn check_pill(length: usize, cells: &[Cell]) -> Result<(), String> {
    if !(2..=4).contains(&length) || cells.len() <= length {
        return Err("it needs a pill of two to four cells, and then the arrow's cells".into());
    }
    match cells[..length].is_sorted_by(|a, b| a < b) {
        true => Ok(()),
        false => Err("a pill is read from left to right, or downwards".into()),
    }
}
