//! Which board of a record is the attempt. A wrong guess would grade the reference solution.

use super::{CellSet, Entry, Kind, Origin, Outcome, Part, Record, Result, Role, Variant, quoted};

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
    pub fn choose(&mut self, record: &Record, puzzle: Option<usize>) -> Result<Option<usize>> {
        let Record { parts, origin, line } = record;
        let missing = |name| Kind::NoPuzzle.at(*line, format!("no attempt under {}", quoted(name)));
        let named = |name| record.place(name).ok_or_else(|| missing(name));
        let mut rivals = Vec::from_iter(self.name.as_deref().map(named).transpose()?);
        rivals.extend(likeliest(parts, puzzle).filter(|_| self.name.is_none() || self.is_doubtful));
        rivals.dedup();
        let name = |at: usize| quoted(&parts[at].name.text);
        let either = match rivals[..] {
            [] if puzzle.is_none() => return Kind::NoPuzzle.fail(*line, "no attempt found"),
            [at] if self.name.is_none() && *origin != Origin::Prose => {
                self.name = Some(parts[at].name.text.clone());
                self.is_doubtful = parts[at].role != Role::Progress;
                return Ok(Some(at));
            }
            [] | [_] => return Ok(rivals.pop().filter(|&at| Some(at) != puzzle)),
            _ if *origin == Origin::Prose => "two boards, which need a header,".into(),
            [first, second, ..] => format!("{} or {}", name(first), name(second)),
        };
        Kind::Ambiguous.fail(*line, either + " could be the attempt; name one with --attempt")
    }
}

/// The parts that could be meant. An attempt may be unreadable, so names count before values.
fn likeliest(parts: &[Part], puzzle: Option<usize>) -> impl Iterator<Item = usize> {
    let has_attempt = parts.iter().any(|part| part.is("attempt"));
    let has_progress = parts.iter().any(|part| part.role == Role::Progress);
    // A number under 1,000. With a 1 before it, `.5` or `07` is JSON too, and under 2,000.
    let is_figure = |part: &Part| match part.text().trim_start_matches(['+', '-']) {
        text if text.is_empty() || text.starts_with(['e', 'E']) => false,
        text => serde_json::from_str(&format!("1{text}")).is_ok_and(|number: f64| number < 2e3),
    };
    (0..parts.len()).filter(move |&at| match parts[at].role {
        _ if Some(at) == puzzle => false,
        _ if has_attempt => parts[at].is("attempt"),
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
