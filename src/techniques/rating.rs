//! A puzzle's rating: that of the hardest step, when the easiest is always taken.

use super::marks::Marks;
use super::order::Finder;
use super::scale::{Level, SeRating};
use super::singles;
use super::technique::Technique;
use crate::board::Puzzle;

/// How hard a puzzle is for a person.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Difficulty {
    /// Sudoku Explainer's rating. A full grid has 0.0.
    pub rating: SeRating,
    /// The level that the rating falls in.
    pub level: Level,
    /// The technique of the hardest step. A full grid has none.
    pub technique: Option<Technique>,
}

/// The puzzle does not have exactly one solution.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug, thiserror::Error)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum NotUnique {
    /// It has no solution.
    #[error("the puzzle has no solution")]
    NoSolution,
    /// It has more than one.
    #[error("the puzzle has several solutions")]
    Multiple,
}

/// The difficulty of a puzzle that has one solution, or `None` as soon as it passes `ceiling`.
pub(crate) fn rate_up_to(puzzle: &Puzzle, ceiling: Level) -> Option<Difficulty> {
    let mut finder = Finder::new(Marks::new(puzzle), true);
    let mut rating = SeRating::default();
    let mut technique = None;
    while !finder.marks.empty().is_empty() && rating.level() <= ceiling {
        let Some(finding) = finder.easiest_within(rating, ceiling) else {
            rating = SeRating::BEYOND;
            technique = Some(Technique::Ladder);
            break;
        };
        if finding.rating > rating {
            rating = finding.rating;
            technique = Some(finding.technique);
        }
        finding.apply(&mut finder.marks);
        singles::place_all(&mut finder.marks, rating);
    }
    let level = rating.level();
    (level <= ceiling).then_some(Difficulty { rating, level, technique })
}
