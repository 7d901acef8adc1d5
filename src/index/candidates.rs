//! Which candidates occur in some solution, and in how many.

use num_bigint::BigUint;

use super::shading::narrowed_by_shading;
use super::twins::twins;
use crate::board::{Cell, Digit, DigitSet, Grid, Puzzle};
use crate::count::{self, ByDigit};
use crate::progress::{Cancelled, Watcher};
use crate::solver::{self, Verdict};

/// The pencil marks of a puzzle with 17 givens are about this many.
const LOOSE: usize = 340;

/// For each of the 729 candidates, the number of solutions that have it.
#[derive(Clone, PartialEq, Eq, Hash, Debug)]
pub struct CandidateCounts(pub(crate) Box<[ByDigit; 81]>);

impl CandidateCounts {
    /// How many solutions have `digit` in `cell`.
    pub fn get(&self, cell: Cell, digit: Digit) -> BigUint {
        self.0[cell.index()][digit.index()].into()
    }

    /// How many solutions there are: the sum of any one cell's counts.
    pub fn total(&self) -> BigUint {
        self.0[0].iter().sum::<u128>().into()
    }

    /// The pencil marks whose count is not 0, which are the puzzle's [`Puzzle::candidates`].
    pub fn candidates(&self) -> Puzzle {
        let occurring = |counts: &ByDigit| Digit::all().filter(|d| counts[d.index()] > 0).collect();
        Puzzle::from_marks(self.0.each_ref().map(occurring))
    }

    /// The clues that leave the fewest solutions, but at least one. If they leave exactly one, each
    /// makes the puzzle unique. There are none unless the puzzle has several solutions.
    pub fn best_clues(&self) -> Vec<(Cell, Digit)> {
        let total: u128 = self.0[0].iter().sum();
        let fewest = self.0.as_flattened().iter().filter(|&&n| 0 < n && n < total).min();
        let all = Cell::all().flat_map(|cell| Digit::all().map(move |digit| (cell, digit)));
        all.filter(|(cell, digit)| Some(&self.0[cell.index()][digit.index()]) == fewest).collect()
    }
}

/// A list of the 729 counts as decimal strings, cell by cell and then digit by digit.
#[cfg(feature = "serde")]
impl serde::Serialize for CandidateCounts {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.as_flattened().iter().map(u128::to_string))
    }
}

#[cfg(feature = "serde")]
impl<'de> serde::Deserialize<'de> for CandidateCounts {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        use serde::de::Error;

        let texts = Vec::<String>::deserialize(deserializer)?;
        if texts.len() != 729 {
            return Err(Error::invalid_length(texts.len(), &"729 counts"));
        }
        let mut counts = Box::new([[0; 9]; 81]);
        for (count, text) in counts.as_flattened_mut().iter_mut().zip(texts) {
            // The blank board has under 2^73 solutions.
            let number = text.parse().ok().filter(|&number: &u128| number < 1 << 73);
            *count = number.ok_or_else(|| Error::custom(format!("{text:?} is not a count")))?;
        }
        Ok(CandidateCounts(counts))
    }
}

/// Asks the solver about each candidate, unless an earlier answer has already shown it. An answer
/// for one digit holds for its twins too.
pub(crate) fn candidates(puzzle: &Puzzle, watcher: Watcher<'_>) -> Result<Puzzle, Cancelled> {
    let first = match solver::solve(puzzle) {
        Verdict::None => return Ok(Puzzle::from_marks([DigitSet::EMPTY; 81])),
        Verdict::Unique(grid) => return Ok(Puzzle::from_marks(*Puzzle::from(grid).cells())),
        Verdict::Multiple(grid) => grid,
    };
    let mut marks =
        if is_loose(puzzle) { count::narrowed(&narrowed_by_shading(puzzle)) } else { *puzzle };
    let twins_of: Vec<DigitSet> = Digit::all().map(|digit| twins(&marks, digit)).collect();
    let note = |grid: &Grid, seen: &mut [DigitSet; 81]| {
        for (cell, seen) in Cell::all().zip(seen) {
            *seen = *seen | twins_of[grid.digit(cell).index()];
        }
    };
    let mut seen = [DigitSet::EMPTY; 81];
    note(&first, &mut seen);
    for cell in Cell::all() {
        watcher.report(cell.index() as f64, Some(81.0))?;
        while let Some(digit) = (marks.marks(cell) - seen[cell.index()]).iter().next() {
            match solver::first(&marks.with_given(cell, digit)) {
                Some(grid) => note(&grid, &mut seen),
                // Each candidate that is refuted makes the later searches shorter.
                None => marks = marks.with_marks(cell, marks.marks(cell) - twins_of[digit.index()]),
            }
        }
    }
    Ok(Puzzle::from_marks(seen))
}

/// Whether the puzzle has marks that leave so much open that a refutation can take long.
fn is_loose(puzzle: &Puzzle) -> bool {
    puzzle.has_marks() && puzzle.cells().iter().map(|marks| marks.len()).sum::<usize>() > LOOSE
}

pub(crate) fn candidate_counts(
    puzzle: &Puzzle,
    watcher: Watcher<'_>,
) -> Result<CandidateCounts, Cancelled> {
    count::by_candidate(puzzle, watcher).map(CandidateCounts)
}
