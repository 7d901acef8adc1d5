//! Why a puzzle has no solution.

use crate::board::{Cell, CellSet, Digit, House, Puzzle};
use crate::solver;
use crate::techniques::marks::PencilMarks;
use crate::techniques::order::StepFinder;
use crate::techniques::scale::SeRating;

/// Why a puzzle has no solution.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Flaw {
    /// What goes wrong, unless only a search of all the cases shows it.
    pub dead_end: Option<DeadEnd>,
    /// How many steps it takes to get there. With 0, the board shows it as it stands.
    pub steps: usize,
    /// Clearing any one of these filled cells would give the puzzle a solution.
    pub suspects: CellSet,
}

/// A breach of the rules.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum DeadEnd {
    /// Two cells that share a house hold this digit.
    Clash(Cell, Cell, Digit),
    /// The cell has no candidate.
    NoDigit(Cell),
    /// The house has no place for the digit.
    NoPlace(House, Digit),
}

impl Flaw {
    /// The cells for a picture to point at.
    pub fn cells(&self) -> CellSet {
        match self.dead_end.filter(|_| self.steps == 0) {
            Some(DeadEnd::Clash(first, second, _)) => CellSet::from_iter([first, second]),
            Some(DeadEnd::NoDigit(cell)) => cell.into(),
            Some(DeadEnd::NoPlace(house, _)) => house.cells(),
            None => self.suspects,
        }
    }

    /// The flaw of a puzzle that is known to have no solution. Only the `blamable` cells can be
    /// suspects.
    pub(super) fn of(puzzle: &Puzzle, blamable: CellSet) -> Flaw {
        let is_suspect = |&cell: &Cell| solver::first(&puzzle.without_given(cell)).is_some();
        let suspects = blamable.iter().filter(is_suspect).collect();
        if let Some((first, second)) = puzzle.clash() {
            let dead_end = puzzle.given(first).map(|digit| DeadEnd::Clash(first, second, digit));
            return Flaw { dead_end, steps: 0, suspects };
        }
        let mut finder = StepFinder::new(PencilMarks::new(puzzle), false);
        let mut steps = 0;
        loop {
            if let Some(dead_end) = dead_end(&finder.marks) {
                return Flaw { dead_end: Some(dead_end), steps, suspects };
            }
            let Some(finding) = finder.without_nets(SeRating::default(), SeRating::MAX_DIABOLICAL)
            else {
                return Flaw { dead_end: None, steps, suspects };
            };
            finding.apply(&mut finder.marks);
            steps += 1;
        }
    }
}

fn dead_end(marks: &PencilMarks) -> Option<DeadEnd> {
    let no_digit = (marks.empty() - marks.live().cells()).iter().next().map(DeadEnd::NoDigit);
    no_digit.or_else(|| {
        House::all().find_map(|house| {
            let placeless = marks.missing(house) - marks.live().digits_in(house.cells());
            Some(DeadEnd::NoPlace(house, placeless.iter().next()?))
        })
    })
}
