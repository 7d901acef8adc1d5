//! Making, minimising and checking puzzles.

use std::ops::{ControlFlow, RangeInclusive};

use crate::board::{CellSet, Puzzle};
use crate::generate::{
    self, Assemble, Check, ClueLayout, CluePattern, GenerateError, GenerateRequest, Puzzles,
    Redundant,
};
use crate::progress::{Cancelled, Progress, Watcher, unwatched};
use crate::techniques::{Level, NotUnique, SeRating, Technique};
use crate::variant::Variant;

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
        Generator {
            request: GenerateRequest { draft: *self, ..GenerateRequest::default() },
            assemble: |puzzle, _| puzzle,
        }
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

impl Variant {
    /// Sets up the making of puzzles that keep this draft's rules, clues and pencil marks. Under
    /// variant rules their solutions are not uniform, and they have no difficulty to ask for.
    ///
    /// ```
    /// use celldance::{Puzzle, Variant, Verdict};
    ///
    /// let draft = Variant::new(Puzzle::BLANK, "diagonals".parse()?);
    /// let made = draft.generator().seed(7).puzzles()?.next().unwrap();
    /// assert_eq!(made.puzzle.solve(), Verdict::Unique(made.solution));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn generator(&self) -> Generator<Variant> {
        let (draft, rules) = (*self.without_rules(), self.rules().clone());
        Generator {
            request: GenerateRequest { draft, rules, ..GenerateRequest::default() },
            assemble: |puzzle, rules| Variant::new(puzzle, rules.clone()),
        }
    }
}

/// Puzzles that are being set up. [`Puzzle::generator`] makes one from a draft, and the default
/// starts from the blank board.
///
/// Each try draws a solution of the draft, exactly uniformly, and takes clues away in a random
/// order. Within one version, puzzle `i` depends on the settings and `i` alone.
#[derive(Clone, Debug)]
#[must_use = "nothing is made until `puzzles` is called"]
pub struct Generator<P = Puzzle> {
    request: GenerateRequest,
    assemble: Assemble<P>,
}

impl Default for Generator {
    fn default() -> Generator {
        Puzzle::BLANK.generator()
    }
}

impl<P: Send> Generator<P> {
    /// Gives the clues this symmetry. The partners of the draft's clues become clues too.
    pub fn layout(mut self, layout: ClueLayout) -> Self {
        self.request.layout = layout;
        self
    }

    /// Makes puzzles with this many clues in all. Otherwise no clue that was added can go.
    pub fn clues(mut self, clues: RangeInclusive<usize>) -> Self {
        self.request.clues = Some(clues);
        self
    }

    /// Makes puzzles of this level only.
    pub fn level(mut self, level: Level) -> Self {
        self.request.level = Some(level);
        self
    }

    /// Makes puzzles whose rating is in this range only.
    pub fn ratings(mut self, ratings: RangeInclusive<SeRating>) -> Self {
        self.request.ratings = Some(ratings);
        self
    }

    /// Makes puzzles whose hardest step is of this technique only.
    pub fn technique(mut self, technique: Technique) -> Self {
        self.request.technique = Some(technique);
        self
    }

    /// Puts clues in just these cells. Their digits are found by a search, so the solutions are
    /// not uniform.
    pub fn pattern(mut self, pattern: CluePattern) -> Self {
        self.request.pattern = Some(pattern);
        self
    }

    /// Chooses the stream of puzzles. The default is 0.
    pub fn seed(mut self, seed: u64) -> Self {
        self.request.seed = seed;
        self
    }

    /// Whether to add as few clues as can be found. A draft with at most 10,000 solutions is
    /// searched in full: see [`is_proven_least`](crate::Generated::is_proven_least).
    pub fn fewest(mut self, wants_fewest: bool) -> Self {
        self.request.wants_fewest = wants_fewest;
        self
    }

    /// The puzzles, all distinct and made on rayon's threads, or the reason that there can be none.
    ///
    /// A request that is not refused may still be too rare ever to be met, such as 17 clues.
    /// [`Puzzles::next_batch_with`] reports the tries and can be cancelled.
    pub fn puzzles(&self) -> Result<Puzzles<P>, GenerateError> {
        Puzzles::new(&self.request, self.assemble)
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

    /// [`Minimizer::minimize`] under the variant's rules, which all stay.
    pub fn minimize_variant(&self, variant: &Variant) -> Result<Variant, NotUnique> {
        unwatched(|watcher| self.minimize_variant_with(variant, watcher.0))
    }

    /// [`Minimizer::minimize_variant`] with progress. There is no total.
    pub fn minimize_variant_with(
        &self,
        variant: &Variant,
        progress: impl Fn(Progress) -> ControlFlow<()> + Sync,
    ) -> Result<Result<Variant, NotUnique>, Cancelled> {
        generate::minimize_variant(variant, self.layout, self.seed, self.first, Watcher(&progress))
    }

    /// The clues and the rules of which any one could go, and leave the same single solution.
    pub fn redundant_in_variant(&self, variant: &Variant) -> Result<Redundant, NotUnique> {
        unwatched(|watcher| self.redundant_in_variant_with(variant, watcher.0))
    }

    /// [`Minimizer::redundant_in_variant`] with progress. There is no total.
    pub fn redundant_in_variant_with(
        &self,
        variant: &Variant,
        progress: impl Fn(Progress) -> ControlFlow<()> + Sync,
    ) -> Result<Result<Redundant, NotUnique>, Cancelled> {
        generate::redundant_in_variant(variant, self.layout, Watcher(&progress))
    }
}
