//! From the rules that setters name to the few constraints that the search knows.

use super::automaton::{Automaton, LONGEST};
use super::family::SetFamily;
use super::line_automata;
use super::relation::Relation;
use super::sum::Equation;
use crate::board::{Cell, DigitSet};
use crate::variant::{Rule, RuleKind, Rules};

/// What a rule asks of some cells.
#[derive(Clone, Debug)]
pub enum Constraint {
    /// The cell holds one of these digits.
    Digits(Cell, DigitSet),
    /// The cells all differ.
    Different(Vec<Cell>),
    /// The cells, which all differ, hold one of some sets of digits.
    Combination(Vec<Cell>, SetFamily),
    Relation([Cell; 2], Relation),
    Sum(Box<Equation>),
    Automaton(Vec<Cell>, Automaton),
}

impl Constraint {
    /// Whether it holds between its cells just the same if two digits are swapped throughout.
    pub fn ignores_values(&self) -> bool {
        match self {
            Constraint::Digits(..) | Constraint::Different(_) => true,
            Constraint::Relation(_, relation) => *relation == Relation::new(|a, b| a == b),
            Constraint::Combination(..) | Constraint::Sum(_) | Constraint::Automaton(..) => false,
        }
    }
}

/// The constraints of one of the `rules`.
pub fn compile(rule: &Rule, rules: &Rules) -> Vec<Constraint> {
    let groups = rule.groups().into_iter().map(Constraint::Different);
    groups.chain(beyond_groups(rule, rules)).collect()
}

fn beyond_groups(rule: &Rule, rules: &Rules) -> Vec<Constraint> {
    use RuleKind::*;

    let cells = rule.cells();
    let length = cells.len();
    let number = rule.number().unwrap_or(0);
    // The pairs of cells that are so many steps apart along the line.
    let apart = |steps: usize| {
        Vec::from_iter(cells.iter().zip(cells.iter().skip(steps)).map(|(&a, &b)| [a, b]))
    };
    let mirrored = || (0..length / 2).map(|place| [cells[place], cells[length - 1 - place]]);
    let undotted = || rules.sides_without(&[WhiteDot, BlackDot]);
    let in_ratio = |a: u32, b: u32, ratio: u32| {
        a.checked_mul(ratio) == Some(b) || b.checked_mul(ratio) == Some(a)
    };
    let alternating = |class: fn(u32) -> u32| {
        let mut constraints = relate([apart(1), apart(2)].concat(), &|a, b| class(a) != class(b));
        constraints.extend(relate(apart(3), &|a, b| class(a) == class(b)));
        constraints
    };
    let within_ends = |fits| {
        cells[1..length - 1].chunks(LONGEST - 2).map(move |inner| {
            let read = [&[cells[0], cells[length - 1]], inner].concat();
            Constraint::Automaton(read, line_automata::within_ends(inner.len(), fits))
        })
    };
    let along = |automaton| vec![Constraint::Automaton(cells.to_vec(), automaton)];
    let equation = |equation| vec![Constraint::Sum(Box::new(equation))];
    match rule.kind() {
        AntiKnight | AntiKing | Diagonals | RisingDiagonal | FallingDiagonal => Vec::new(),
        DisjointGroups | Windoku | NoBoxes | Jigsaw | ExtraRegion => Vec::new(),
        NonConsecutive => relate(rules.sides_without(&[]), &|a, b| a.abs_diff(b) != 1),
        AllWhiteDots => relate(undotted(), &|a, b| a.abs_diff(b) != 1),
        AllBlackDots => {
            let ratios = rules.dot_ratios();
            relate(undotted(), &|a, b| !ratios.iter().any(|&ratio| in_ratio(a, b, ratio)))
        }
        AllXv => relate(rules.sides_without(&[X, V]), &|a, b| a + b != 5 && a + b != 10),
        Cage if rule.number().is_none() => Vec::new(),
        Cage | Sum | LittleKiller => equation(Equation::sum(cells.iter().copied(), number.into())),
        X => equation(Equation::sum(cells.iter().copied(), 10)),
        V => equation(Equation::sum(cells.iter().copied(), 5)),
        Odd | Even => cells
            .iter()
            .filter_map(|&cell| Some(Constraint::Digits(cell, rule.parity()?)))
            .collect(),
        Minimum => relate(rules.compared_by(rule), &|own, other| own < other),
        Maximum => relate(rules.compared_by(rule), &|own, other| own > other),
        WhiteDot => relate(apart(1), &|a, b| a.abs_diff(b) == number),
        BlackDot => relate(apart(1), &|a, b| in_ratio(a, b, number)),
        Quadruple => along(line_automata::quadruple(&rule.listed_digits())),
        Clone => relate(apart(length / 2), &|a, b| a == b),
        Arrow => equation(Equation::balance(&cells[..1], &cells[1..], 0)),
        PillArrow => {
            let (pill, shaft) = cells.split_at(number as usize);
            let places = pill.iter().rev().copied().zip([1, 10, 100, 1000]);
            equation(Equation::new(places.chain(shaft.iter().map(|&cell| (cell, -1))), 0))
        }
        Sandwich => along(line_automata::sandwich(number)),
        XSum => along(line_automata::x_sum(number)),
        Skyscraper => along(line_automata::skyscraper(number)),
        RowIndexer | ColumnIndexer | BoxIndexer => {
            let points_into_house = rule.kind() != BoxIndexer || rules.keeps_boxes();
            cells.iter().flat_map(|&cell| indexing(rule, cell, points_into_house)).collect()
        }
        Thermo => {
            [relate(apart(1), &|a, b| a < b), vec![Constraint::Different(cells.to_vec())]].concat()
        }
        SlowThermo => relate(apart(1), &|a, b| a <= b),
        Palindrome => relate(mirrored().collect(), &|a, b| a == b),
        Between => within_ends(|low, digit, high| low < digit && digit < high).collect(),
        Lockout => {
            let ends = relate(apart(length - 1), &|a, b| a.abs_diff(b) >= number);
            within_ends(|low, digit, high| digit < low || high < digit).chain(ends).collect()
        }
        Renban => combination(rule, |set| ((set >> set.trailing_zeros()) + 1).is_power_of_two()),
        Nabner => combination(rule, |set| set & set << 1 == 0),
        Whisper => relate(apart(1), &|a, b| a.abs_diff(b) >= number),
        RegionSum => equal_totals(&rules.stretches(cells)),
        Entropic => alternating(|digit| (digit - 1) / 3),
        Modular => alternating(|digit| digit % 3),
        Zipper => {
            let middle = (length % 2 == 1).then(|| vec![cells[length / 2]]);
            equal_totals(&Vec::from_iter(mirrored().map(Vec::from).chain(middle)))
        }
        DoubleArrow => {
            equation(Equation::balance(&[cells[0], cells[length - 1]], &cells[1..length - 1], 0))
        }
    }
}

fn relate(pairs: Vec<[Cell; 2]>, holds: &dyn Fn(u32, u32) -> bool) -> Vec<Constraint> {
    let relation = Relation::new(holds);
    pairs.into_iter().map(|pair| Constraint::Relation(pair, relation)).collect()
}

/// `allows` is given a set of digits as bits, the lowest for the 1.
fn combination(rule: &Rule, allows: fn(u16) -> bool) -> Vec<Constraint> {
    let cells = rule.distinct_cells();
    let sets = SetFamily::of_those(cells.len(), |set| allows(set.bits()));
    vec![Constraint::Combination(cells, sets)]
}

/// Each part is held against the shortest, which says the most about the total.
fn equal_totals(parts: &[Vec<Cell>]) -> Vec<Constraint> {
    let Some(shortest) = parts.iter().min_by_key(|part| part.len()) else { return Vec::new() };
    let others = parts.iter().filter(|&part| part != shortest);
    others.map(|part| Constraint::Sum(Box::new(Equation::balance(shortest, part, 0)))).collect()
}

/// The digit in `cell` says which target holds the cell's own place. Within a house, no other
/// target can hold it as well.
fn indexing(rule: &Rule, cell: Cell, points_into_house: bool) -> Vec<Constraint> {
    let (targets, place) = rule.indexed_by(cell);
    let own_place = place as u32 + 1;
    let pointing = |(target, pointer): (Cell, u32)| {
        let holds = |digit: u32, held: u32| match digit == pointer {
            true => held == own_place,
            false => held != own_place || !points_into_house,
        };
        Constraint::Relation([cell, target], Relation::new(holds))
    };
    targets.into_iter().zip(1..).map(pointing).collect()
}
