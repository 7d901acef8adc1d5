//! The rule for boards that follow one another: only labels can join them into a record.

use std::collections::VecDeque;

use super::Purpose;
use crate::board::Puzzle;
use crate::text::entry::{Entry, Outcome, is_full, keeps};
use crate::text::names::{Role, bare};

/// Sections of an `.sdk` file that hold a player's progress.
const PROGRESS_SECTIONS: [&str; 3] = ["state", "pencilmarks", "colours"];
/// A title with one of these words announces a solution.
const SOLUTION_WORDS: [&str; 6] = ["solution", "solved", "answer", "attempt", "output", "result"];

/// What a title or label says about the board after it.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Label {
    Solution,
    /// A later state, if the puzzle beside it is labelled as such.
    State,
    /// A section that never holds the puzzle.
    Progress,
    Puzzle,
    Other,
}

/// The entries on their way out.
#[derive(Default)]
pub struct Sequence {
    pub purpose: Purpose,
    label: Option<(Label, String)>,
    /// An entry that may turn out to be one record with the next.
    held: Option<Entry>,
    /// The latest entry's puzzle, which is `None` for an error, and its label.
    last: Option<(Option<Puzzle>, Option<Label>)>,
    /// The label of the held entry, as written.
    held_name: String,
    ready: VecDeque<Outcome>,
}

impl Sequence {
    pub fn new(purpose: Purpose) -> Sequence {
        Sequence { purpose, ..Sequence::default() }
    }

    /// The next entry that is settled.
    pub fn pop(&mut self) -> Option<Outcome> {
        self.ready.pop_front()
    }

    pub fn is_untouched(&self) -> bool {
        self.last.is_none()
    }

    pub fn ends_in_a_puzzle(&self) -> bool {
        matches!(self.last, Some((Some(_), _)))
    }

    /// Whether a puzzle would now go straight out, with no other effect than [`Sequence::note`].
    pub fn is_at_rest(&self) -> bool {
        self.label.is_none() && self.held.is_none() && self.purpose == Purpose::Puzzles
    }

    /// Takes note of a puzzle that went out another way.
    pub fn note(&mut self, puzzle: Puzzle) {
        self.last = Some((Some(puzzle), None));
    }

    /// The name in a line like `[Puzzle]`.
    pub fn section(&mut self, name: &str) {
        let is_progress = PROGRESS_SECTIONS.contains(&&*bare(name));
        self.label = is_progress.then(|| (Label::Progress, name.into()));
        self.label(name);
    }

    /// A title, or the words before a board.
    pub fn label(&mut self, text: &str) {
        if matches!(self.label, Some((Label::Progress, _))) || !text.contains(char::is_alphabetic) {
            return;
        }
        let name: String =
            text.trim_matches(|c: char| !c.is_alphanumeric()).chars().take(200).collect();
        let words = name.to_ascii_lowercase().replace("unsolved", "");
        let label = match Role::of(&name) {
            _ if SOLUTION_WORDS.iter().any(|word| words.contains(word)) => Label::Solution,
            Role::State | Role::Board => Label::State,
            Role::Puzzle => Label::Puzzle,
            _ => Label::Other,
        };
        self.label = Some((label, name));
    }

    pub fn push(&mut self, mut outcome: Outcome) {
        if self.is_at_rest() {
            self.last = Some((outcome.as_ref().ok().map(|entry| entry.puzzle), None));
            return self.ready.push_back(outcome);
        }
        if matches!(self.label, Some((Label::Progress, _))) && outcome.is_err() {
            return;
        }
        let (label, name) = self.label.take().unzip();
        let name = name.unwrap_or_default();
        let puzzle = outcome.as_ref().ok().map(|entry| entry.puzzle);
        if self.continues_last(puzzle.as_ref(), label) {
            if let Some(held) = &mut self.held {
                held.attach(&name, outcome);
            }
            return;
        }
        if self.continues_held(puzzle.as_ref(), label)
            && let (Some(held), Ok(entry)) = (self.held.take(), &mut outcome)
        {
            entry.attach(&self.held_name, Ok(held));
        }
        self.release();
        // A title such as "Puzzle with one solution" announced none after all.
        let is_open = puzzle.is_some_and(|puzzle| !is_full(&puzzle));
        let label =
            if is_open && label == Some(Label::Solution) { Some(Label::Other) } else { label };
        self.last = Some((puzzle, label));
        let may_join = |entry: &Entry| match label {
            _ if self.purpose == Purpose::Attempts => entry.attempt().is_none(),
            Some(Label::Solution) => is_full(&entry.puzzle),
            _ => label == Some(Label::State),
        };
        match outcome {
            Ok(entry) if may_join(&entry) => {
                self.held = Some(entry);
                self.held_name = name;
            }
            _ => self.ready.push_back(outcome),
        }
    }

    /// Lets go of the held entry.
    pub fn release(&mut self) {
        if let Some(held) = self.held.take() {
            self.ready.push_back(Ok(held));
        }
    }

    /// Whether a board with this label is the solution or a later state of the last entry.
    fn continues_last(&self, board: Option<&Puzzle>, label: Option<Label>) -> bool {
        let awaits_attempt = self.purpose == Purpose::Attempts && self.held.is_some();
        match (label, &self.last) {
            (Some(Label::Progress), _) => true,
            (_, None | Some((_, Some(Label::Solution)))) => false,
            (Some(Label::Solution), Some(_)) if awaits_attempt => true,
            (Some(Label::Solution), Some((None, _))) => board.is_none_or(is_full),
            (Some(Label::Solution), Some((Some(last), _))) => {
                board.is_some_and(|board| is_full(board) && !is_full(last) && keeps(board, last))
            }
            (Some(Label::State), Some((Some(last), Some(Label::Puzzle)))) => {
                awaits_attempt || board.is_some_and(|board| keeps(board, last))
            }
            _ => false,
        }
    }

    /// Whether the held entry is the solution or a later state of a board with this label.
    fn continues_held(&self, board: Option<&Puzzle>, label: Option<Label>) -> bool {
        let (Some(held), Some((_, held_label))) = (&self.held, &self.last) else { return false };
        match (held_label, label, board) {
            (Some(Label::Solution | Label::State), Some(Label::Puzzle), Some(board)) => {
                board.given_count() > 0 && keeps(&held.puzzle, board)
            }
            (Some(Label::Solution), Some(Label::Puzzle), None) => true,
            (Some(Label::Solution), Some(_), Some(board)) => {
                board.given_count() > 0 && held.completes(board)
            }
            _ => false,
        }
    }
}
