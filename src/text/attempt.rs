//! Which board of a record is the attempt. A wrong guess would grade the reference solution.

use super::entry::{Entry, Outcome};
use super::error::{ParseError, ParseErrorKind as Kind, quoted};
use super::names::Role;
use super::record::{Origin, Part};
use crate::board::CellSet;
use crate::variant::Variant;

#[derive(Default)]
pub struct Attempts {
    /// The puzzle, if the attempts stand alone.
    pub against: Option<Variant>,
    /// The column or key: the caller's, or else that of the first record.
    pub name: Option<String>,
    /// It was chosen for want of a better, which a later record may have.
    is_doubtful: bool,
}

impl Attempts {
    /// The place of the attempt among the parts, where the puzzle's is `puzzle`.
    pub fn choose(
        &mut self,
        parts: &[Part<'_>],
        puzzle: Option<usize>,
        origin: Origin,
        line: u64,
    ) -> Result<Option<usize>, ParseError> {
        let missing = |name| Kind::NoPuzzle.at(line, format!("no attempt under {}", quoted(name)));
        let named = |name| parts.iter().position(|part| part.is(name)).ok_or_else(|| missing(name));
        let mut rivals = Vec::from_iter(self.name.as_deref().map(named).transpose()?);
        if self.name.is_none() || self.is_doubtful {
            rivals.extend(likeliest(parts, puzzle));
            rivals.dedup();
        }
        if let [first, second, ..] = rivals[..] {
            let cause = match [first, second].map(|at| &parts[at].name.text) {
                _ if origin == Origin::Prose => {
                    "two boards could be the attempt; add a header, and".into()
                }
                [first, second] => {
                    format!("{} or {} could be the attempt;", quoted(first), quoted(second))
                }
            };
            return Err(Kind::Ambiguous.at(line, cause + " name one with --attempt"));
        } else if let (&[at], None, false) = (&rivals[..], &self.name, origin == Origin::Prose) {
            self.name = Some(parts[at].name.text.clone());
            self.is_doubtful = parts[at].role != Role::Progress;
        }
        let none = || Kind::NoPuzzle.at(line, "no attempt found");
        Ok(Some(rivals.pop().or(puzzle).ok_or_else(none)?).filter(|&at| Some(at) != puzzle))
    }
}

/// The parts that could be meant. An attempt may be unreadable, so names count before values.
fn likeliest(parts: &[Part<'_>], puzzle: Option<usize>) -> impl Iterator<Item = usize> {
    let has = |test: fn(&Part<'_>) -> bool| parts.iter().any(test);
    let (has_attempt, has_progress) =
        (has(|part| part.is("attempt")), has(|part| part.role == Role::Progress));
    let is_figure =
        |part: &Part<'_>| part.text().parse().is_ok_and(|number: f64| number.abs() < 1e3);
    (0..parts.len()).filter(move |&at| match parts[at].role {
        _ if has_attempt || Some(at) == puzzle => parts[at].is("attempt"),
        Role::Detail | Role::Notes => false,
        Role::Solution | Role::Answer => !has_progress,
        Role::Unknown if !has_progress && !is_figure(&parts[at]) => true,
        role => role == Role::Progress || parts[at].board.is_some(),
    })
}

/// Makes a game's entries and notes its attempt, and a board by itself the attempt at the caller's.
pub fn settle(mut entry: Entry, attempts: &Attempts) -> Outcome {
    let game = entry.game();
    let is_played = attempts.against.is_some() || !game.as_ref().is_ok_and(|game| !game.is_begun());
    if is_played && entry.board(Role::Attempt).is_none() || entry.board(Role::Notes).is_some() {
        entry.rest().boards.retain(|other| other.role != Role::Attempt);
        entry.attach("", Role::Attempt, game.clone().map(|game| game.progress()));
    }
    entry.puzzle = game.map_or(entry.puzzle, |game| *game.puzzle());
    entry.rest().played = CellSet::EMPTY;
    let Some(variant) = &attempts.against else { return Ok(entry) };
    entry.puzzle = *variant.without_rules();
    entry.with_rules(&variant.rules().to_string())
}
