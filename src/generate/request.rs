//! What is asked of the generator, and why it may be refused.

use std::ops::RangeInclusive;

use super::layout::ClueLayout;
use super::pattern::CluePattern;
use crate::board::{Cell, House, Puzzle};
use crate::techniques::{Level, SeRating, Technique};
use crate::variant::Rules;

/// With more clues, some house has one blank, or four blanks make two solutions.
pub(super) const MOST_CLUES_BEYOND_EASY: usize = 76;

/// The caller's wishes, as they were given.
#[derive(Clone, Debug, Default)]
pub(crate) struct GenerateRequest {
    pub draft: Puzzle,
    pub rules: Rules,
    pub layout: ClueLayout,
    pub pattern: Option<CluePattern>,
    pub clues: Option<RangeInclusive<usize>>,
    pub level: Option<Level>,
    pub ratings: Option<RangeInclusive<SeRating>>,
    pub technique: Option<Technique>,
    pub seed: u64,
    pub wants_fewest: bool,
}

/// Why no puzzle can meet a request.
#[derive(Clone, Copy, PartialEq, Eq, Debug, thiserror::Error)]
#[non_exhaustive]
pub enum GenerateError {
    /// The draft has no solution.
    #[error("the draft has no solution, and more clues cannot mend that")]
    NoSolution,
    /// The range of clue counts ends before it starts.
    #[error("the range of clues ends before it starts")]
    EmptyRange,
    /// Fewer than 17 clues were asked for.
    #[error("no puzzle with one solution has fewer than 17 clues")]
    TooFewClues,
    /// More than 81 clues were asked for.
    #[error("a puzzle has at most 81 clues")]
    TooManyClues,
    /// The draft cannot be finished within the clues asked for.
    #[error("the draft needs at least {least} clues in all")]
    DraftNeedsMore {
        /// No finished puzzle has fewer clues than this.
        least: usize,
    },
    /// The layout makes no pattern with a number of clues that was asked for.
    #[error("{layout} symmetry cannot make that many clues: the nearest count is {nearest}")]
    ClueCountOffLayout {
        /// The layout that was asked for.
        layout: ClueLayout,
        /// A count that it can make.
        nearest: usize,
    },
    /// So many clues leave only easy puzzles.
    #[error("every puzzle with more than {MOST_CLUES_BEYOND_EASY} clues is easy")]
    TooFullForLevel,
    /// The draft is finished, at a level that no clues allowed can change to the one asked for.
    #[error("the draft already has one solution, and its level is {level}")]
    DraftHasLevel {
        /// The draft's level.
        level: Level,
    },
    /// The level, the rating and the technique do not go together.
    #[error(
        "no puzzle has that difficulty: the level, the rating and the hardest technique must agree"
    )]
    NoSuchDifficulty,
    /// The draft has few solutions, and no way to finish it is of the difficulty asked for.
    #[error(
        "no way to finish the draft has that difficulty: with no needless clue, they rate from {easiest} to {hardest}"
    )]
    DraftLacksDifficulty {
        /// The lowest rating that was met.
        easiest: SeRating,
        /// The highest.
        hardest: SeRating,
    },
    /// The pattern does not have the layout, or the number of clues, that was asked for.
    #[error(
        "the pattern fixes the clues' cells, and they do not have the symmetry or the count asked for"
    )]
    PatternConflicts,
    /// The draft has a clue where the pattern has none.
    #[error("the draft has a clue in {0}, which the pattern leaves empty")]
    ClueOffPattern(Cell),
    /// The pattern leaves two lines of a band or a stack empty.
    #[error("the pattern leaves {0} and {1} empty, so they could swap in any solution")]
    PatternLetsLinesSwap(House, House),
    /// The draft has few solutions, and clues in the pattern single none of them out.
    #[error("no clues in the pattern leave the draft with one solution")]
    PatternLeavesSeveral,
    /// A level, a rating or a technique was asked of a variant.
    #[error("only a classic puzzle has a level, a rating and a hardest technique")]
    NoRatingUnderRules,
}
