//! Striking candidates until no constraint strikes any more.

use super::filter::Standing;
use super::marks::Marks;
use super::network::{AGENDA_BITS, Network};
use crate::board::{Cell, CellSet, Digit, DigitSet};
use crate::vector::Cpu;

/// How hard propagation tries. Either way it notices every broken rule on a full board.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Effort {
    /// Each constraint of the rules on its own cells. This is best where few branches fail.
    Quick,
    /// Also the constraints that the rules imply, and what follows where a cage overlaps a house.
    Thorough,
}

impl Effort {
    /// The effort for a search that finds solutions easily. On a board that is half full, a wrong
    /// branch ends too soon to be worth avoiding.
    #[inline(always)]
    pub fn fitting(marks: &Marks) -> Effort {
        if marks.open().len() > 36 { Effort::Thorough } else { Effort::Quick }
    }
}

/// The marks, and what their latest changes leave to do.
pub(super) struct Propagation<'a> {
    pub network: &'a Network,
    pub marks: &'a mut Marks,
    pub effort: Effort,
    /// The cells whose houses, peers and relations are not yet up to date.
    changed: CellSet,
    /// The filters that are to run again, one a bit.
    agenda: u128,
}

impl Network {
    /// Draws the consequences of changes to some cells. False means a contradiction.
    #[must_use]
    pub fn propagate(&self, marks: &mut Marks, changed: CellSet, effort: Effort) -> bool {
        let agenda = changed.iter().fold(0, |agenda, cell| agenda | self.filters_on[cell.index()]);
        let mut propagation = Propagation { network: self, marks, effort, changed, agenda };
        let outcome = Cpu::best().vectorised(
            #[inline(always)]
            move || propagation.run(),
        );
        outcome.is_some()
    }

    /// Keeps only `digits` in `cell`, and draws the consequences.
    #[must_use]
    #[inline]
    pub fn assume(&self, marks: &mut Marks, cell: Cell, digits: DigitSet, effort: Effort) -> bool {
        marks.restrict(cell, digits);
        self.propagate(marks, cell.into(), effort)
    }

    /// A copy of the marks with `digit` in `cell`, propagated thoroughly; nothing on a
    /// contradiction.
    #[inline]
    pub fn with_digit(&self, marks: &Marks, cell: Cell, digit: Digit) -> Option<Marks> {
        let mut marks = *marks;
        self.assume(&mut marks, cell, digit.into(), Effort::Thorough).then_some(marks)
    }
}

/// Each of these gives `None` on a contradiction.
impl Propagation<'_> {
    /// The cheapest work comes first: single cells, the houses, the rules' filters, and last the
    /// implied ones. Filters take turns, so that each meets several changes at once.
    #[inline(always)]
    fn run(&mut self) -> Option<()> {
        let stated = self.network.stated_bits;
        let implied = if self.effort == Effort::Thorough { !stated } else { 0 };
        let mut not_yet_visited = u128::MAX;
        loop {
            while !self.changed.is_empty() {
                for cell in std::mem::take(&mut self.changed) {
                    self.update_neighbours(cell)?;
                }
                if self.changed.is_empty() && !self.marks.open.is_empty() {
                    self.place_hidden_singles()?;
                }
            }
            let waiting = self.agenda & !self.marks.satisfied;
            let due = if waiting & stated != 0 { waiting & stated } else { waiting & implied };
            if due == 0 {
                return Some(());
            }
            let next = if due & not_yet_visited != 0 { due & not_yet_visited } else { due };
            not_yet_visited = u128::MAX << next.trailing_zeros();
            self.run_filters(next.trailing_zeros() as usize)?;
        }
    }

    /// Strikes a cell's last digit from its peers, and narrows the cells that it is related to.
    #[inline(always)]
    fn update_neighbours(&mut self, cell: Cell) -> Option<()> {
        let digits = self.marks.digits(cell);
        if digits.is_empty() {
            return None;
        }
        self.marks.houses.write(&self.network.house_places[cell.index()], digits);
        if let Some(digit) = digits.single() {
            self.marks.open = self.marks.open - cell.into();
            self.strike(digit, self.network.peers[cell.index()]);
        }
        for (other, table) in &self.network.related[cell.index()] {
            self.narrow(*other, table.supported_by(digits));
        }
        Some(())
    }

    /// Gives each digit that has one place left in a house that place.
    #[inline(always)]
    fn place_hidden_singles(&mut self) -> Option<()> {
        let Some(scarce) = self.marks.houses.scarce() else { return Some(()) };
        for (cells, digits) in scarce.by_house(&self.network.houses) {
            for digit in digits {
                let mut places = 0_u16;
                for (place, &cell) in cells.iter().enumerate() {
                    places |= u16::from(self.marks.digits(cell).contains(digit)) << place;
                }
                self.narrow(*cells.get(places.trailing_zeros() as usize)?, digit.into());
            }
        }
        Some(())
    }

    /// Runs the filters of one bit of the agenda. As a rule there is just one.
    #[inline(always)]
    fn run_filters(&mut self, bit: usize) -> Option<()> {
        let filters = &self.network.filters;
        let is_alone = bit + AGENDA_BITS >= filters.len();
        self.agenda &= !(1 << bit);
        let mut place = bit;
        while let Some(filter) = filters.get(place) {
            let standing = filter.propagate(self)?;
            if is_alone {
                // A filter has nothing to learn from its own changes.
                self.agenda &= !(1 << bit);
                self.marks.satisfied |= u128::from(standing == Standing::Satisfied) << bit;
            }
            place += AGENDA_BITS;
        }
        Some(())
    }

    /// Keeps only `digits` in `cell`. A cell that is left empty is noticed in its turn.
    #[inline(always)]
    pub fn narrow(&mut self, cell: Cell, digits: DigitSet) {
        if !(self.marks.digits(cell) - digits).is_empty() {
            self.marks.restrict(cell, digits);
            self.changed = self.changed | cell.into();
            self.agenda |= self.network.filters_on[cell.index()];
        }
    }

    /// Strikes a digit from the open ones of `cells`.
    #[inline(always)]
    pub fn strike(&mut self, digit: Digit, cells: CellSet) {
        let unseen = &mut self.marks.unseen[digit.index()];
        let hit = cells & *unseen & self.marks.open;
        *unseen = *unseen - cells;
        for cell in hit {
            self.narrow(cell, DigitSet::ALL - digit.into());
        }
    }
}
