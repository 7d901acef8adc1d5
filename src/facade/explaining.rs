//! The ladder's rungs, and proofs.

use std::ops::ControlFlow;

use crate::board::{Candidate, Puzzle};
use crate::planes::{self, Forced, Ladder, Proof, Rating, Rung, Step, Why};
use crate::progress::{Cancelled, Progress, Watcher, unwatched};

impl Puzzle {
    /// The lowest rung of the ladder that solves the puzzle from its givens.
    ///
    /// No symmetry of the board changes the rating.
    ///
    /// ```
    /// use celldance::{Puzzle, Rating, Rung};
    ///
    /// let puzzle: Puzzle =
    ///     "1....7.9..3..2...8..96..5....53..9...1..8...26....4...3......1..4......7..7...3.."
    ///         .parse()?;
    /// assert_eq!(puzzle.rate(), Rating::Rung(Rung::L1TwoLine));
    /// assert_eq!(Puzzle::BLANK.rate(), Rating::Multiple);
    /// # Ok::<(), celldance::ParseError>(())
    /// ```
    pub fn rate(&self) -> Rating {
        Ladder::new().rate(self)
    }

    /// [`Puzzle::rate`] on a ladder of your own, with progress. There is no total.
    pub fn rate_with(
        &self,
        ladder: Ladder,
        progress: impl Fn(Progress) -> ControlFlow<()> + Sync,
    ) -> Result<Rating, Cancelled> {
        planes::rate(self, ladder, Watcher(&progress))
    }

    /// The least `k` for which `rung` solves the puzzle with patterns of at most `k` lines, or
    /// `None` if it does not solve it. At the puzzle's own rung, this is the puzzle's *size*.
    ///
    /// The time grows steeply with `k`, to seconds for the hardest puzzles.
    pub fn size_at(&self, rung: Rung) -> Option<usize> {
        Ladder::new().size_at(self, rung)
    }

    /// [`Puzzle::size_at`] with a ladder's triples and its limit on `k`, and with progress.
    pub fn size_at_with(
        &self,
        rung: Rung,
        ladder: Ladder,
        progress: impl Fn(Progress) -> ControlFlow<()> + Sync,
    ) -> Result<Option<usize>, Cancelled> {
        planes::size(self, rung, ladder, Watcher(&progress))
    }

    /// The steps that solve the puzzle, with no rule above its rung and no pattern above its size.
    ///
    /// A puzzle without a rung gets all that the whole ladder deduces: up to a contradiction, or
    /// to the point where it sticks.
    ///
    /// ```
    /// use celldance::{End, Puzzle, Step};
    ///
    /// let puzzle: Puzzle =
    ///     "1....7.9..3..2...8..96..5....53..9...1..8...26....4...3......1..4......7..7...3.."
    ///         .parse()?;
    /// let proof = puzzle.explain();
    /// assert_eq!(proof.end, End::Solved);
    /// assert!(proof.steps.iter().any(|step| matches!(step, Step::Assume { .. })));
    /// # Ok::<(), celldance::ParseError>(())
    /// ```
    pub fn explain(&self) -> Proof {
        Ladder::new().explain(self)
    }

    /// [`Puzzle::explain`] on a ladder of your own, with progress. There is no total.
    pub fn explain_with(
        &self,
        ladder: Ladder,
        progress: impl Fn(Progress) -> ControlFlow<()> + Sync,
    ) -> Result<Proof, Cancelled> {
        planes::explain(self, ladder, Watcher(&progress))
    }

    /// Why a digit cannot go in a cell, or a solution in which it does.
    ///
    /// ```
    /// use celldance::{Puzzle, Why};
    ///
    /// let puzzle: Puzzle =
    ///     "1....7.9..3..2...8..96..5....53..9...1..8...26....4...3......1..4......7..7...3.."
    ///         .parse()?;
    /// assert_eq!(puzzle.why_not("r1c2n1".parse()?), Why::Given("r1c1n1".parse()?));
    /// assert!(matches!(puzzle.why_not("r1c2n2".parse()?), Why::Removed(_)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn why_not(&self, candidate: Candidate) -> Why {
        Ladder::new().why_not(self, candidate)
    }

    /// [`Puzzle::why_not`] on a ladder of your own, with progress. There is no total.
    pub fn why_not_with(
        &self,
        candidate: Candidate,
        ladder: Ladder,
        progress: impl Fn(Progress) -> ControlFlow<()> + Sync,
    ) -> Result<Why, Cancelled> {
        planes::why_not(self, candidate, ladder, Watcher(&progress))
    }

    /// Why a digit must go in a cell; `None` if some solution lacks it, or there is no solution.
    ///
    /// ```
    /// use celldance::{Forced, Puzzle};
    ///
    /// let puzzle: Puzzle =
    ///     "1....7.9..3..2...8..96..5....53..9...1..8...26....4...3......1..4......7..7...3.."
    ///         .parse()?;
    /// assert_eq!(puzzle.why_forced("r1c1n1".parse()?), Some(Forced::Given));
    /// assert!(matches!(puzzle.why_forced("r1c2n6".parse()?), Some(Forced::Placed(_))));
    /// assert_eq!(puzzle.why_forced("r1c2n2".parse()?), None);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn why_forced(&self, candidate: Candidate) -> Option<Forced> {
        Ladder::new().why_forced(self, candidate)
    }

    /// [`Puzzle::why_forced`] on a ladder of your own, with progress. There is no total.
    pub fn why_forced_with(
        &self,
        candidate: Candidate,
        ladder: Ladder,
        progress: impl Fn(Progress) -> ControlFlow<()> + Sync,
    ) -> Result<Option<Forced>, Cancelled> {
        planes::why_forced(self, candidate, ladder, Watcher(&progress))
    }

    /// The pencil marks that are left once the givens are placed and `steps` are taken. The steps
    /// are not checked.
    pub fn marks_after(&self, steps: &[Step]) -> Puzzle {
        planes::marks_after(self, steps)
    }
}

impl Ladder {
    /// [`Puzzle::rate`] on this ladder.
    ///
    /// ```
    /// use celldance::{Ladder, Puzzle, Rating};
    ///
    /// let puzzle: Puzzle =
    ///     "1....7.9..3..2...8..96..5....53..9...1..8...26....4...3......1..4......7..7...3.."
    ///         .parse()?;
    /// assert_eq!(Ladder::new().max_size(0).rate(&puzzle), Rating::Beyond);
    /// # Ok::<(), celldance::ParseError>(())
    /// ```
    pub fn rate(self, puzzle: &Puzzle) -> Rating {
        unwatched(|watcher| planes::rate(puzzle, self, watcher))
    }

    /// [`Puzzle::size_at`] with this ladder's triples and its limit on the size.
    pub fn size_at(self, puzzle: &Puzzle, rung: Rung) -> Option<usize> {
        unwatched(|watcher| planes::size(puzzle, rung, self, watcher))
    }

    /// [`Puzzle::explain`] on this ladder.
    pub fn explain(self, puzzle: &Puzzle) -> Proof {
        unwatched(|watcher| planes::explain(puzzle, self, watcher))
    }

    /// [`Puzzle::why_not`] on this ladder.
    pub fn why_not(self, puzzle: &Puzzle, candidate: Candidate) -> Why {
        unwatched(|watcher| planes::why_not(puzzle, candidate, self, watcher))
    }

    /// [`Puzzle::why_forced`] on this ladder.
    pub fn why_forced(self, puzzle: &Puzzle, candidate: Candidate) -> Option<Forced> {
        unwatched(|watcher| planes::why_forced(puzzle, candidate, self, watcher))
    }
}
