//! Making, minimising and checking puzzles.

use std::ops::RangeInclusive;

use crate::board::{CellSet, Puzzle};
use crate::generate::{self, Request};
pub use crate::generate::{
    Check, ClueLayout, CluePattern, GenerateError, Generated, ParseClueLayoutError,
    ParseCluePatternError, Puzzles,
};
use crate::techniques::{Level, NotUnique, SeRating, Technique};

impl Puzzle {
    /// Sets up the making of puzzles that keep this draft's clues and pencil marks.
    ///
    /// ```
    /// use celldance::{ClueLayout, Puzzle, Verdict};
    ///
    /// let generator = Puzzle::BLANK.generator().layout(ClueLayout::HalfTurn).clues(28..=30);
    /// for made in generator.seed(7).puzzles()?.take(3) {
    ///     assert_eq!(made.puzzle.solve(), Verdict::Unique(made.solution));
    /// }
    /// # Ok::<(), celldance::GenerateError>(())
    /// ```
    pub fn generator(&self) -> Generator {
        Generator(Request { draft: *self, ..Request::default() })
    }

    /// The same solution from a random subset of the clues, none of which can go. [`Minimizer`]
    /// keeps a symmetry, and is far quicker on many puzzles.
    pub fn minimize(&self, seed: u64) -> Result<Puzzle, NotUnique> {
        Minimizer::new().seed(seed).minimize(self)
    }

    /// The cells whose clue could go, if all the others stayed, and let in no other solution.
    /// `None` if there is no solution.
    pub fn redundant_clues(&self) -> Option<CellSet> {
        Minimizer::new().redundant_in_all(&[*self])[0]
    }

    /// Judges an attempt at this puzzle, finished or not. Any solution is right.
    ///
    /// A cell is at fault if its digit, or its set of pencil marks, rules out the nearest
    /// solution. Past 10,000 solutions, the cells named may not be the fewest, but the attempt can
    /// be finished without them and with none of them kept.
    ///
    /// ```
    /// use celldance::{Check, Puzzle};
    ///
    /// let puzzle = Puzzle::BLANK.with_given("r1c1".parse()?, "5".parse()?);
    /// let attempt = puzzle.with_given("r1c9".parse()?, "5".parse()?);
    /// assert_eq!(puzzle.check(&attempt), Check::Wrong("r1c9".parse()?));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn check(&self, attempt: &Puzzle) -> Check {
        generate::check(&(*self).into(), attempt)
    }
}

/// Puzzles that are being set up. [`Puzzle::generator`] makes one from a draft, and the default
/// starts from the blank board.
///
/// Each try draws a solution of the draft, exactly uniformly, and takes clues away in a random
/// order. Within one version, puzzle `i` depends on the settings and `i` alone.
#[derive(Clone, Debug, Default)]
#[must_use = "nothing is made until `puzzles` is called"]
pub struct Generator(Request);

impl Generator {
    /// Gives the clues this symmetry. The partners of the draft's clues become clues too.
    pub fn layout(mut self, layout: ClueLayout) -> Generator {
        self.0.layout = layout;
        self
    }

    /// Makes puzzles with this many clues in all. Otherwise no clue that was added can go.
    pub fn clues(mut self, clues: RangeInclusive<usize>) -> Generator {
        self.0.clues = Some(clues);
        self
    }

    /// Makes puzzles of this level only.
    pub fn level(mut self, level: Level) -> Generator {
        self.0.level = Some(level);
        self
    }

    /// Makes puzzles whose rating is in this range only.
    pub fn ratings(mut self, ratings: RangeInclusive<SeRating>) -> Generator {
        self.0.ratings = Some(ratings);
        self
    }

    /// Makes puzzles whose hardest step is of this technique only.
    pub fn technique(mut self, technique: Technique) -> Generator {
        self.0.technique = Some(technique);
        self
    }

    /// Puts clues in just these cells. Their digits are found by a search, so the solutions are
    /// not uniform.
    pub fn pattern(mut self, pattern: CluePattern) -> Generator {
        self.0.pattern = Some(pattern);
        self
    }

    /// Chooses the stream of puzzles. The default is 0.
    pub fn seed(mut self, seed: u64) -> Generator {
        self.0.seed = seed;
        self
    }

    /// Whether to add as few clues as can be found. A draft with at most 10,000 solutions is
    /// searched in full: see [`Generated::is_proven_least`].
    pub fn fewest(mut self, wants_fewest: bool) -> Generator {
        self.0.wants_fewest = wants_fewest;
        self
    }

    /// The puzzles, all distinct and made on rayon's threads, or the reason that there can be none.
    ///
    /// A request that is not refused may still be too rare ever to be met, such as 17 clues.
    /// [`Puzzles::next_batch_with`] reports the tries and can be cancelled.
    pub fn puzzles(&self) -> Result<Puzzles, GenerateError> {
        Puzzles::new(&self.0)
    }
}

/// Takes needless clues from puzzles with one solution. Pencil marks stay as they are.
///
/// ```
/// use celldance::{ClueLayout, Minimizer, Puzzle};
///
/// let grid = Puzzle::from(Puzzle::BLANK.solutions().next().unwrap());
/// let puzzle = Minimizer::new().layout(ClueLayout::Mirror).seed(1).minimize(&grid)?;
/// assert!(puzzle.given_count() < 40);
/// # Ok::<(), celldance::NotUnique>(())
/// ```
#[derive(Clone, Copy, Debug, Default)]
#[must_use]
pub struct Minimizer {
    layout: ClueLayout,
    seed: u64,
    first: u64,
}

impl Minimizer {
    /// A minimiser with no symmetry, and the seed 0.
    pub fn new() -> Minimizer {
        Minimizer::default()
    }

    /// Takes each clue away only together with those of its partners that are clues.
    pub fn layout(self, layout: ClueLayout) -> Minimizer {
        Minimizer { layout, ..self }
    }

    /// Chooses the orders in which clues are tried.
    pub fn seed(self, seed: u64) -> Minimizer {
        Minimizer { seed, ..self }
    }

    /// Numbers the puzzles from `first`, not 0. Each number has an order of its own, so the parts
    /// of a list can be minimised apart with the same results.
    pub fn numbered_from(self, first: u64) -> Minimizer {
        Minimizer { first, ..self }
    }

    /// The same solution from a subset of the clues, none of which can go.
    pub fn minimize(&self, puzzle: &Puzzle) -> Result<Puzzle, NotUnique> {
        self.minimize_all(&[*puzzle])[0]
    }

    /// Minimises many puzzles on this thread. Thousands at a time are the quickest.
    pub fn minimize_all(&self, puzzles: &[Puzzle]) -> Vec<Result<Puzzle, NotUnique>> {
        generate::minimize_all(puzzles, self.layout, self.seed, self.first)
    }

    /// For each puzzle, its [redundant clues](Puzzle::redundant_clues): those that could go with
    /// their partners.
    pub fn redundant_in_all(&self, puzzles: &[Puzzle]) -> Vec<Option<CellSet>> {
        generate::redundant_in_all(puzzles, self.layout)
    }
}
