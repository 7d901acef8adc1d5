//! The canonical form: the least of all equivalent lines of 81 characters, with a blank before 1.
//!
//! - `lines`: the puzzle as nine rows and nine columns, any of which can become a row of the form.
//! - `draft`: the first rows of one equivalent puzzle.
//! - `search`: the form row by row, keeping only the drafts that tie for least.
//! - `ties`: the columns that nothing has told apart yet.
//! - `full_grid`: the first two rows of a full grid, from a table.
//! - `exhaustive`: a slower search, for puzzles that repeat a digit in a line.

mod draft;
mod exhaustive;
mod full_grid;
mod lines;
mod search;
#[cfg(test)]
mod tests;
mod ties;

use lines::Lines;
use search::FormSearch;

use super::value::Symmetry;
use crate::board::Puzzle;
use crate::vector::{Cpu, InstructionSet, Kernel};

/// A puzzle's canonical form, from [`Puzzle::canonical`].
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Canonical {
    /// The least equivalent puzzle. It is the same in every version.
    pub form: Puzzle,
    /// A symmetry that turns the puzzle into its form, and so its solutions into the form's.
    pub symmetry: Symmetry,
    /// How many of the 3,359,232 moves of the cells keep the puzzle, up to relabelling.
    pub automorphisms: u32,
}

/// The canonical form of a puzzle's givens.
#[inline]
pub(crate) fn canonical(puzzle: &Puzzle) -> Canonical {
    Cpu::best().run(FindForm(puzzle))
}

struct FindForm<'a>(&'a Puzzle);

impl Kernel for FindForm<'_> {
    type Output = Canonical;

    #[inline(always)]
    fn run<I: InstructionSet>(self) -> Canonical {
        let (lines, repeats_a_digit) = Lines::new(self.0);
        let (draft, automorphisms) = if repeats_a_digit {
            exhaustive::least(&lines)
        } else {
            let search = FormSearch::run::<I>(&lines);
            (search.drafts[0], search.moves())
        };
        Canonical { form: draft.puzzle::<I>(&lines), symmetry: draft.symmetry(), automorphisms }
    }
}

struct FindDrafts<'a>(&'a Puzzle);

impl Kernel for FindDrafts<'_> {
    type Output = FormSearch;

    #[inline(always)]
    fn run<I: InstructionSet>(self) -> FormSearch {
        FormSearch::run::<I>(&Lines::new(self.0).0)
    }
}

/// Symmetries that keep `puzzle`, whose givens do not clash. With the reorderings of its empty
/// rows and columns, they give every move of the cells that keeps it.
pub(super) fn automorphisms(puzzle: &Puzzle) -> impl Iterator<Item = Symmetry> {
    let drafts = Cpu::best().run(FindDrafts(puzzle)).drafts;
    let back = drafts[0].symmetry().inverse();
    drafts.into_iter().map(move |draft| draft.symmetry().then(back))
}
