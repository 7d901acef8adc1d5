//! Symmetries, canonical forms, and counts of what is essentially different.

use std::ops::ControlFlow;

use crate::board::Puzzle;
use crate::progress::{Cancelled, Progress, Watcher, unwatched};
use crate::symmetry::{self, Canonical, Orbits};

/// The puzzle has pencil marks, and the call is defined only for givens.
#[derive(Clone, Copy, PartialEq, Eq, Debug, thiserror::Error)]
#[error("pencil marks: canonical forms and counts up to symmetry are defined for givens only")]
#[non_exhaustive]
pub struct PencilMarksError;

impl Puzzle {
    /// The canonical form: the least of all equivalent lines of 81 characters, where a blank sorts
    /// before 1. Two puzzles have the same form exactly if a [`Symmetry`](crate::Symmetry)
    /// turns one into the other.
    ///
    /// Any givens have one, from the blank board to a full grid, solvable or not.
    ///
    /// ```
    /// use celldance::{Puzzle, Symmetry};
    ///
    /// let puzzle: Puzzle =
    ///     "1.....5..3...........8....9....153.............6.....8.............431...896...2.".parse()?;
    /// let canonical = puzzle.canonical()?;
    /// assert_eq!(Symmetry::random(1, 0).apply(&puzzle).canonical()?.form, canonical.form);
    ///
    /// let solution = puzzle.solutions().next().unwrap();
    /// assert!(canonical.form.is_solved_by(&canonical.symmetry.apply_to_grid(&solution)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn canonical(&self) -> Result<Canonical, PencilMarksError> {
        if self.has_marks() { Err(PencilMarksError) } else { Ok(symmetry::canonical(self)) }
    }

    /// Counts two solutions as one if a symmetry that keeps the puzzle turns one into the other. It
    /// runs on rayon's threads, and takes a few seconds at most.
    ///
    /// ```
    /// let orbits = celldance::Puzzle::BLANK.count_up_to_symmetry()?;
    /// assert_eq!(orbits.count.to_string(), "5472730538");
    /// assert_eq!(orbits.classes.len(), 27);
    /// # Ok::<(), celldance::PencilMarksError>(())
    /// ```
    pub fn count_up_to_symmetry(&self) -> Result<Orbits, PencilMarksError> {
        unwatched(|watcher| self.count_up_to_symmetry_with(watcher.0))
    }

    /// [`Puzzle::count_up_to_symmetry`], with progress reports that can cancel it.
    pub fn count_up_to_symmetry_with(
        &self,
        progress: impl Fn(Progress) -> ControlFlow<()> + Sync,
    ) -> Result<Result<Orbits, PencilMarksError>, Cancelled> {
        if self.has_marks() {
            return Ok(Err(PencilMarksError));
        }
        symmetry::orbits(self, Watcher(&progress)).map(Ok)
    }
}
