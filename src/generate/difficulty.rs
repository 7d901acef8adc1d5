//! How hard the puzzles are to be: a level, a range of ratings and a technique, taken together.

use std::ops::RangeInclusive;

use super::request::{GenerateError, GenerateRequest};
use crate::board::Puzzle;
use crate::progress::{Cancelled, Watcher, unwatched};
use crate::techniques::{self, Difficulty, Level, SeRating, Technique};

/// The difficulty that is asked for.
#[derive(Clone, Debug)]
pub(super) struct Wanted {
    ratings: RangeInclusive<SeRating>,
    technique: Option<Technique>,
}

impl Wanted {
    /// `None` if any difficulty will do.
    pub fn of(request: &GenerateRequest) -> Result<Option<Wanted>, GenerateError> {
        let GenerateRequest { level, ref ratings, technique, .. } = *request;
        if level.is_none() && ratings.is_none() && technique.is_none() {
            return Ok(None);
        }
        if !request.rules.is_empty() {
            return Err(GenerateError::NoRatingUnderRules);
        }
        let of_technique = Technique::all().filter(|&other| technique.is_none_or(|t| t == other));
        let of_full_grid = technique.is_none().then(SeRating::default);
        let possible = of_technique.flat_map(ratings_of).chain(of_full_grid).filter(|rating| {
            level.is_none_or(|level| level == rating.level())
                && ratings.as_ref().is_none_or(|ratings| ratings.contains(rating))
        });
        match possible.clone().min().zip(possible.max()) {
            Some((lowest, highest)) => Ok(Some(Wanted { ratings: lowest..=highest, technique })),
            None => Err(GenerateError::NoSuchDifficulty),
        }
    }

    pub fn lowest(&self) -> SeRating {
        *self.ratings.start()
    }

    pub fn highest(&self) -> SeRating {
        *self.ratings.end()
    }

    pub fn admits(&self, difficulty: Difficulty) -> bool {
        self.ratings.contains(&difficulty.rating)
            && (self.technique.is_none() || self.technique == difficulty.technique)
    }

    /// Rates a puzzle that has one solution, no further than is needed to tell.
    pub fn is_met_by(&self, puzzle: &Puzzle, watcher: Watcher<'_>) -> Result<bool, Cancelled> {
        let takes_any_extreme = self.technique.is_none()
            && self.lowest() <= SeRating::BEYOND
            && self.highest() == SeRating::MAX;
        let max = if takes_any_extreme { SeRating::MAX_DIABOLICAL } else { self.highest() };
        let found = techniques::rate_within(puzzle, max, watcher)?;
        Ok(found.map_or(takes_any_extreme, |difficulty| self.admits(difficulty)))
    }
}

/// The difficulty of a puzzle that has one solution, unless it is extreme and so slow to rate.
pub(super) fn unless_extreme(puzzle: &Puzzle) -> Option<Difficulty> {
    unwatched(|watcher| techniques::rate_within(puzzle, SeRating::MAX_DIABOLICAL, watcher))
}

/// Every rating that a puzzle may have if `technique` is its hardest, and for chains a few more.
fn ratings_of(technique: Technique) -> impl Iterator<Item = SeRating> + Clone {
    let extras = match technique {
        // Direct pointing always places the same digit, and comes first.
        Technique::DirectClaiming => (0..0).step_by(1),
        Technique::HiddenSingle => (0..4).step_by(3),
        Technique::UniqueRectangle => (0..4).step_by(1),
        Technique::UniqueLoop | Technique::Bug => (0..9).step_by(1),
        _ if technique.rating().level() == Level::Extreme => (0..26).step_by(1),
        _ if technique >= Technique::XCycle => (0..11).step_by(1),
        _ => (0..1).step_by(1),
    };
    extras.map(move |extra| SeRating::from_tenths(usize::from(technique.rating().tenths()) + extra))
}
