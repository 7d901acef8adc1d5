//! A puzzle's rating: that of the hardest step, when the easiest is always taken.

use super::marks::PencilMarks;
use super::order::StepFinder;
use super::patterns::singles;
use super::scale::{Level, SeRating};
use super::technique::Technique;
use crate::board::Puzzle;
use crate::progress::{Cancelled, Watcher};

/// How hard a puzzle is for a person.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Difficulty {
    /// Sudoku Explainer's rating. A full grid has 0.0.
    pub rating: SeRating,
    /// The puzzle's level, also where the rating is only a lower bound.
    pub level: Level,
    /// The technique of the hardest step. A full grid has none, nor has a puzzle that is harder
    /// than it was rated up to.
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

/// The difficulty of a puzzle that has one solution, or `None` as soon as it passes `max`. Progress
/// is in candidates that are settled.
pub(crate) fn rate_within(
    puzzle: &Puzzle,
    max: SeRating,
    watcher: Watcher<'_>,
) -> Result<Option<Difficulty>, Cancelled> {
    let mut finder = StepFinder::new(PencilMarks::new(puzzle), true);
    let total = finder.marks.live().len();
    let mut rating = SeRating::default();
    let mut technique = None;
    while !finder.marks.empty().is_empty() && rating <= max && rating < SeRating::MAX {
        let mut found = finder.without_nets(rating, max);
        if found.is_none() {
            let settled = total - finder.marks.live().len();
            found = finder.net(max, &|| watcher.report(settled as f64, Some(total as f64)))?;
        }
        let Some(finding) = &found else {
            (rating, technique) = (SeRating::MAX, Some(Technique::Search));
            break;
        };
        if finding.rating > rating {
            (rating, technique) = (finding.rating, Some(finding.technique));
        }
        finding.apply(&mut finder.marks);
        singles::place_all(&mut finder.marks, rating);
    }
    Ok((rating <= max).then_some(Difficulty { rating, level: rating.level(), technique }))
}

/// As [`rate_within`], but a harder puzzle gets the next tenth as a lower bound, and its true
/// level.
pub(crate) fn rate(
    puzzle: &Puzzle,
    max: SeRating,
    watcher: Watcher<'_>,
) -> Result<Difficulty, Cancelled> {
    Ok(match rate_within(puzzle, max.max(SeRating::MAX_DIABOLICAL), watcher)? {
        Some(difficulty) if difficulty.rating <= max => difficulty,
        harder => {
            let level = harder.map_or(Level::Extreme, |difficulty| difficulty.level);
            Difficulty { rating: max.exceeded(), level, technique: None }
        }
    })
}
