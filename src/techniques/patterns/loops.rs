//! Unique rectangles and unique loops.
//!
//! Take cells that all have the same two candidates, and that lie two to a house in every house
//! they touch. If they held only those digits, the digits could swap and give a second solution.
//! So one of the cells with other candidates, the *exits*, holds one of those.
//!
//! If every cell of the loop has both digits as marks, the argument holds for any pencil marks. If
//! the filled cells alone have one solution, it also holds where an exit has lost one of the two.
//! The Explainer does not use that case, so only `steps_by` does.

use super::escape::{naked_subsets, shared_houses, slots_in, submasks};
use crate::board::{Cell, CellSet, DigitSet, House};
use crate::techniques::finding::{Escape, Finding, Flow, GO_ON, Reason, Scan, Subset};
use crate::techniques::marks::{
    CandidateSet, HouseSet, PencilMarks, cells_at, common_peers, count, ones,
};
use crate::techniques::technique::Technique;

/// Reports the loops' findings by rating, then by type.
pub(crate) fn find(scan: &mut Scan) -> Flow {
    let marks = scan.marks;
    let mut found = Vec::new();
    let bivalue = marks.bivalue();
    for start in bivalue {
        let digits = marks.digits(start);
        let with_both = digits.iter().fold(CellSet::ALL, |cells, d| cells & marks.cells(d));
        // A loop is found once, from its first bivalue cell.
        let earlier = CellSet::from_bits((1 << start.index()) - 1);
        let usable = if scan.needs_no_marks { marks.cells_with_any(digits) } else { with_both };
        let usable = usable - (with_both & bivalue & earlier);
        let others = usable - start.into();
        if House::of(start).iter().any(|house| (others & house.cells()).is_empty()) {
            continue;
        }
        let mut builder =
            Builder { marks, digits, usable, wants_all: scan.wants_all, found: &mut found };
        builder.grow(Loop::default().with(start, 0, DigitSet::EMPTY));
    }
    found.sort_by_cached_key(|(number, finding)| (finding.rating, *number));
    for (_, finding) in found {
        scan.report(finding)?;
    }
    GO_ON
}

/// Cells of two colours, for the two ways to fill them. The loop is closed when the two colours
/// touch the same houses.
#[derive(Clone, Copy, Default)]
struct Loop {
    cells: CellSet,
    /// For each colour: the houses that it touches, and their cells.
    houses: [HouseSet; 2],
    seen: [CellSet; 2],
    exits: CellSet,
    exit_count: usize,
    extras: DigitSet,
}

impl Loop {
    fn with(mut self, cell: Cell, colour: usize, extras: DigitSet) -> Loop {
        self.cells = self.cells | cell.into();
        self.houses[colour].0 |= HouseSet::of(cell).0;
        self.seen[colour] = self.seen[colour] | cell.peers();
        if !extras.is_empty() {
            self.exits = self.exits | cell.into();
            self.exit_count += 1;
            self.extras = self.extras | extras;
        }
        self
    }
}

/// Builds the loops on one pair of digits.
struct Builder<'a> {
    marks: &'a PencilMarks,
    digits: DigitSet,
    usable: CellSet,
    wants_all: bool,
    /// Each finding with the number of its type.
    found: &'a mut Vec<(u8, Finding)>,
}

impl Builder<'_> {
    /// Gives a second cell to a house that has only one, in every way.
    fn grow(&mut self, so_far: Loop) {
        let [first, second] = so_far.houses;
        let Some(house) = HouseSet(first.0 ^ second.0).boxes_first().next() else {
            return self.conclude(&so_far);
        };
        let colour = usize::from(first.0 >> house.index() & 1 == 1);
        for cell in (self.usable & house.cells()) - so_far.seen[colour] - so_far.cells {
            let longer = so_far.with(cell, colour, self.marks.digits(cell) - self.digits);
            if longer.exit_count <= 2 || longer.extras.single().is_some() {
                self.grow(longer);
            }
        }
    }

    fn conclude(&mut self, closed: &Loop) {
        let &Loop { exits, extras, .. } = closed;
        // Where the exits have lost a mark, a house of theirs may have that digit already.
        let (marks, digits) = (self.marks, self.digits);
        let needs_both = |house: &House| (digits - marks.missing(*house)).is_empty();
        match (closed.exit_count, extras.single()) {
            (0, _) => {}
            (1, _) => self.add(closed, Escape::OneCell, CandidateSet::of(exits, self.digits), 0),
            (_, Some(extra)) => {
                let targets = common_peers(exits) & self.marks.cells(extra);
                self.add(closed, Escape::OneDigit, CandidateSet::of(targets, extra), 0);
            }
            (_, None) => {
                for house in shared_houses(exits).filter(needs_both) {
                    self.naked(closed, house);
                    self.hidden(closed, house);
                }
            }
        }
        if closed.exit_count == 2 {
            for house in shared_houses(exits).filter(needs_both) {
                self.locked(closed, house);
            }
        }
    }

    fn naked(&mut self, closed: &Loop, house: House) {
        let marks = self.marks;
        let in_both = closed.exits.iter().fold(closed.extras, |all, cell| all & marks.digits(cell));
        let exempt = if self.wants_all { closed.extras } else { in_both };
        for (subset, targets) in naked_subsets(marks, house, closed.exits, closed.extras, exempt) {
            let size = subset.digits.len();
            if self.wants_all || 2 * size <= marks.missing(house).len() {
                self.add(closed, Escape::Naked(subset), targets, size - 1);
            }
        }
    }

    /// At most one exit holds a digit of the loop, so to those digits the two are one place.
    fn hidden(&mut self, closed: &Loop, house: House) {
        let (marks, exit_slots) = (self.marks, slots_in(house, closed.exits));
        let missing = marks.missing(house);
        for others in submasks((missing - self.digits - closed.extras).bits()) {
            let digits = self.digits | DigitSet::from_bits(others);
            let size = count(digits.bits());
            let places = ones(digits.bits()).fold(0, |all, digit| all | marks.places(house)[digit]);
            let slots = places & !exit_slots;
            let is_sought = size >= count(closed.extras.bits()) && 2 * size < count(missing.bits());
            if count(slots) + 1 == size && (is_sought || self.wants_all) {
                let subset = Subset { house, cells: cells_at(house, slots), digits };
                let targets = CandidateSet::of(subset.cells, DigitSet::ALL - digits);
                self.add(closed, Escape::Hidden(subset), targets, size - 2);
            }
        }
    }

    /// One exit must hold the locked digit, so neither can hold the loop's other digit.
    fn locked(&mut self, closed: &Loop, house: House) {
        for digit in self.digits {
            if ((self.marks.cells(digit) & house.cells()) - closed.exits).is_empty() {
                let targets = CandidateSet::of(closed.exits, self.digits - digit.into());
                self.add(closed, Escape::Locked { house, digit }, targets, 0);
            }
        }
    }

    fn add(&mut self, closed: &Loop, escape: Escape, targets: CandidateSet, for_subset: usize) {
        let targets = targets & *self.marks.live();
        if targets.is_empty() {
            return;
        }
        let (technique, for_length) = match closed.cells.len() {
            4 => (Technique::UniqueRectangle, 0),
            6 => (Technique::UniqueLoop, 0),
            8 => (Technique::UniqueLoop, 1),
            _ => (Technique::UniqueLoop, 4),
        };
        let reason = Reason::Loop { cells: closed.cells, digits: self.digits, escape };
        let finding = Finding::eliminating(technique, targets, reason);
        self.found.push((escape.number(), finding.harder_by(for_length + for_subset)));
    }
}
