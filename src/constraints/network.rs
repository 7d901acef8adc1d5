//! A variant's constraints, indexed by their cells.

use std::collections::BTreeMap;

use super::compile::{Constraint, compile};
use super::family::SetFamily;
use super::filter::{Condition, Filter};
use super::houses::{HouseMarks, HousePlace, MOST_HOUSES};
use super::implied;
use super::marks::Marks;
use super::propagation::Effort;
use super::relation::{Relation, RelationTable};
use super::sum::{Equation, WeightedSum};
use crate::board::{Cell, CellSet, Digit, DigitSet, House, HouseKind, Puzzle};
use crate::variant::Rules;

/// Filter number `n` has bit `n % AGENDA_BITS` in the agenda of those that are to run.
pub(super) const AGENDA_BITS: usize = 128;

/// The constraints of some rules and of the houses. One network serves any number of puzzles.
#[derive(Debug)]
pub struct Network {
    /// The digits that each cell may hold, whatever the others do.
    allowed: [DigitSet; 81],
    /// For each cell, those that cannot hold the same digit.
    pub(super) peers: [CellSet; 81],
    pub(super) houses: Vec<[Cell; 9]>,
    pub(super) house_places: [Vec<HousePlace>; 81],
    pub(super) related: [Vec<(Cell, RelationTable)>; 81],
    /// Those that the rules state come first, and then those that they imply.
    pub(super) filters: Vec<Filter>,
    stated: usize,
    /// The agenda's bits of the stated filters.
    pub(super) stated_bits: u128,
    /// For each cell, the agenda's bits of the filters that read it.
    pub(super) filters_on: [u128; 81],
    /// For each cell, its relations' other cells, and the peers that it lacks in classic Sudoku.
    partners: [CellSet; 81],
    /// Whether every solution is also a classic one.
    pub keeps_boxes: bool,
    /// Whether swapping two digits throughout a grid can break no constraint between cells.
    pub ignores_values: bool,
    /// Whether some rule adds cells up.
    pub(super) has_sums: bool,
}

impl Network {
    pub fn new(rules: &Rules) -> Network {
        let is_kept = |house: &House| house.kind() != HouseKind::Box || rules.keeps_boxes();
        let houses = House::all().filter(is_kept);
        let mut constraints = Vec::from_iter(
            houses.map(|house| Constraint::Different(house.cells().iter().collect())),
        );
        constraints.extend(rules.iter().flat_map(|rule| compile(rule, rules)));

        let mut network = Network::of(&constraints);
        network.keeps_boxes = rules.keeps_boxes();
        for [first, second] in implied::leftovers(&network.houses, rules) {
            network.add(Filter::new(first.iter().chain(second).collect(), Condition::SameDigits));
        }
        for equation in implied::sums(&constraints, &network.houses, rules, &network.peers) {
            network.add_sum(&equation);
        }
        network
    }

    /// Just these constraints: no other house, and nothing implied.
    pub(super) fn of(constraints: &[Constraint]) -> Network {
        let peers = peers_of(constraints);
        let mut network = Network {
            allowed: [DigitSet::ALL; 81],
            peers,
            houses: Vec::new(),
            house_places: std::array::from_fn(|_| Vec::new()),
            related: std::array::from_fn(|_| Vec::new()),
            filters: Vec::new(),
            stated: 0,
            stated_bits: 0,
            filters_on: [0; 81],
            partners: std::array::from_fn(|cell| peers[cell] - Cell::from_index(cell).peers()),
            keeps_boxes: false,
            ignores_values: constraints.iter().all(Constraint::ignores_values),
            has_sums: constraints.iter().any(|constraint| matches!(constraint, Constraint::Sum(_))),
        };
        // The houses come first, since a cage's filter is told which ones it overlaps.
        for constraint in constraints {
            if let Constraint::Different(cells) = constraint {
                network.add_group(cells);
            }
        }
        let mut relations = BTreeMap::new();
        for constraint in constraints {
            match constraint {
                Constraint::Digits(cell, digits) => network.allow_only(*cell, *digits),
                Constraint::Relation([a, b], relation) if a == b => {
                    network.allow_only(*a, relation.repeatable())
                }
                &Constraint::Relation([a, b], relation) => {
                    for (pair, relation) in [([a, b], relation), ([b, a], relation.reversed())] {
                        let known = relations.entry(pair).or_insert(relation);
                        *known = known.and(relation);
                    }
                }
                Constraint::Combination(cells, sets) if cells.len() <= 9 => {
                    network.add(Filter::combination(cells.clone(), *sets, &network.houses));
                }
                Constraint::Sum(equation) => network.add_sum(equation),
                Constraint::Automaton(cells, automaton) => {
                    network
                        .add(Filter::new(cells.clone(), Condition::Automaton(automaton.clone())));
                }
                Constraint::Different(_) | Constraint::Combination(..) => {}
            }
        }
        network.add_relations(relations);
        network.stated = network.filters.len();
        network.stated_bits = network.filters_on.iter().fold(0, |all, bits| all | bits);
        network
    }

    /// The puzzle's candidates under these rules, before any propagation.
    pub fn marks(&self, puzzle: &Puzzle) -> Marks {
        Marks {
            cells: std::array::from_fn(|cell| puzzle.cells()[cell] & self.allowed[cell]),
            open: CellSet::ALL,
            unseen: [CellSet::ALL; 9],
            satisfied: 0,
            houses: HouseMarks::BLANK,
        }
    }

    /// The puzzle's candidates after propagation, or `None` if that shows it to have no solution.
    pub fn start(&self, puzzle: &Puzzle) -> Option<Marks> {
        let mut marks = self.marks(puzzle);
        self.propagate(&mut marks, CellSet::ALL, Effort::Thorough).then_some(marks)
    }

    /// The cells that the rules speak of. Once they are all given, a puzzle is a classic one.
    pub fn ruled(&self) -> CellSet {
        if !self.keeps_boxes {
            return CellSet::ALL;
        }
        let is_ruled = |cell: &Cell| {
            self.allowed[cell.index()] != DigitSet::ALL || !self.partners[cell.index()].is_empty()
        };
        let filters = self.filters[..self.stated].iter();
        filters.fold(Cell::all().filter(is_ruled).collect(), |ruled, filter| ruled | filter.scope)
    }

    /// The open cells in which a variant rule can still be broken. Once there is none, the marks
    /// are a classic puzzle with the same solutions.
    #[inline(always)]
    pub fn at_risk(&self, marks: &Marks) -> CellSet {
        let open = marks.open();
        if !self.keeps_boxes {
            return open;
        }
        let mut at_risk =
            open.iter().fold(CellSet::EMPTY, |cells, cell| cells | self.partners[cell.index()]);
        for (place, filter) in self.filters[..self.stated].iter().enumerate() {
            if marks.satisfied >> (place % AGENDA_BITS) & 1 == 0 {
                at_risk = at_risk | filter.scope;
            }
        }
        at_risk & open
    }

    /// The digits that break no constraint if they go in `cell`, beside those `written` elsewhere.
    pub fn admits(&self, written: &[Option<Digit>; 81], cell: Cell) -> DigitSet {
        let digits = |cell: Cell| written[cell.index()].map_or(DigitSet::ALL, DigitSet::from);
        let seen =
            self.peers[cell.index()].iter().filter_map(|peer| written[peer.index()]).collect();
        let is_related = |digit: &Digit| {
            let mut related = self.related[cell.index()].iter();
            related.all(|(other, table)| {
                !(table.supported_by((*digit).into()) & digits(*other)).is_empty()
            })
        };
        let admitted = (self.allowed[cell.index()] - seen).iter().filter(is_related).collect();
        let filters =
            self.filters[..self.stated].iter().filter(|filter| filter.scope.contains(cell));
        filters.fold(admitted, |admitted, filter| admitted & filter.allows(cell, digits))
    }

    /// The cells that cannot hold the same digit as `cell`.
    pub fn peers(&self, cell: Cell) -> CellSet {
        self.peers[cell.index()]
    }

    fn allow_only(&mut self, cell: Cell, digits: DigitSet) {
        self.allowed[cell.index()] = self.allowed[cell.index()] & digits;
    }

    /// Nine cells that all differ are a house, and ten are impossible.
    fn add_group(&mut self, cells: &[Cell]) {
        if cells.len() > 9 {
            self.allow_only(cells[0], DigitSet::EMPTY);
        }
        if let Ok(house) = cells.try_into()
            && self.houses.len() < MOST_HOUSES
        {
            for (cell, place) in cells.iter().zip(0..) {
                self.house_places[cell.index()]
                    .push(HousePlace { house: self.houses.len() as u8, place });
            }
            self.houses.push(house);
        }
    }

    fn add_relations(&mut self, relations: BTreeMap<[Cell; 2], Relation>) {
        let differ = Relation::new(|a, b| a != b);
        for ([cell, other], relation) in relations {
            let are_peers = self.peers[cell.index()].contains(other);
            let relation = if are_peers { relation.and(differ) } else { relation };
            self.related[cell.index()].push((other, relation.to_table()));
            self.partners[cell.index()] = self.partners[cell.index()] | other.into();
        }
    }

    /// A sum of cells that all differ is a choice among sets of digits, and is filtered exactly.
    fn add_sum(&mut self, equation: &Equation) {
        let (sum, cells) = WeightedSum::new(equation, &self.peers);
        match &sum.addends[..] {
            [] if sum.total == 0 => {}
            [] => self.allow_only(Cell::from_index(0), DigitSet::EMPTY),
            [addend] if addend.weight.abs() == 1 => {
                let total = sum.total * addend.weight;
                let totals = if (0..=45).contains(&total) { 1 << total } else { 0 };
                let sets = SetFamily::totalling(cells.len(), totals);
                self.add(Filter::combination(cells, sets, &self.houses));
            }
            _ => self.add(Filter::new(cells, Condition::Sum(sum))),
        }
    }

    fn add(&mut self, filter: Filter) {
        for cell in filter.scope {
            self.filters_on[cell.index()] |= 1 << (self.filters.len() % AGENDA_BITS);
        }
        self.filters.push(filter);
    }
}

/// For each cell, those that some constraint keeps from holding the same digit.
fn peers_of(constraints: &[Constraint]) -> [CellSet; 81] {
    let mut peers = [CellSet::EMPTY; 81];
    for constraint in constraints {
        let cells = match constraint {
            Constraint::Different(cells) => &cells[..],
            Constraint::Relation(pair, relation) if relation.repeatable().is_empty() => pair,
            _ => continue,
        };
        let group: CellSet = cells.iter().copied().collect();
        for &cell in cells {
            peers[cell.index()] = peers[cell.index()] | (group - cell.into());
        }
    }
    peers
}
