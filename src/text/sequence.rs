//! Boards that follow one another in prose, and which of them are one record.
//!
//! A puzzle goes out at once, since its writer may be waiting for the answer, and a solution after it
//! is passed over. It is held back only where more of its record is announced: by a label such as
//! `[Puzzle]`, by its frame, or because attempts are wanted.

use super::entry::{Outcome, is_full, keeps};
use super::error::ParseErrorKind as Kind;
use super::names::Role;
use super::record::{Name, Origin, Part, Records};
use crate::board::Puzzle;

#[derive(Default)]
pub struct Sequence {
    /// The latest title, which is the label of the next board.
    pub label: String,
    /// The latest puzzle, if a full grid could be its solution.
    pub open: Option<Puzzle>,
    pub held: Vec<(Name, Outcome)>,
    /// The held board has the frame of Simple Sudoku, which copies one game as several grids.
    is_starred: bool,
}

impl Sequence {
    pub fn push(&mut self, board: Outcome, is_starred: bool, records: &mut Records) {
        let label = std::mem::take(&mut self.label);
        let (mut name, puzzle) =
            (Name::label(&label), board.as_ref().ok().map(|entry| entry.puzzle));
        let is_open = puzzle.is_some_and(|puzzle| !is_full(&puzzle));
        let later = board.as_ref().ok().filter(|entry| entry.rest.is_none()).zip(self.open);
        let later =
            later.filter(|(entry, open)| *open != Puzzle::BLANK && keeps(&entry.puzzle, open));
        let is_solution = records.reads_titles()
            && later
                .is_some_and(|(entry, open)| !entry.puzzle.has_marks() && entry.completes(&open));
        let is_state = is_starred && self.is_starred && later.is_some();
        name.role = match name.role {
            _ if is_state && puzzle.is_some_and(|board| board.has_marks()) => Role::Notes,
            _ if is_state => Role::Progress,
            role if is_solution && !role.is_played() => Role::Solution,
            // "A puzzle with one solution" announces none, and "Puzzle 7" no more than a title does.
            role if role.is_solution() && is_open && records.attempts.is_none() => Role::Unknown,
            role if role >= Role::Board && label.contains(char::is_numeric) => Role::Unknown,
            role if role == Role::Detail || !records.reads_titles() && board.is_ok() => {
                Role::Unknown
            }
            role => role,
        };
        if is_solution || self.joins(&name, &board, label.starts_with('['), records) {
            self.open = self.open.filter(|_| !name.role.is_solution());
            return self.held.extend((1..16).contains(&self.held.len()).then_some((name, board)));
        }
        self.release(records);
        if let (Some((entry, _)), true) = (later, name.role.is_played()) {
            let cause = "progress on the puzzle before it, which needs the label 'Puzzle:'";
            return records.push(Err(Kind::Ambiguous.at(entry.line, cause)));
        }
        let is_whole = board.as_ref().is_ok_and(|entry| !entry.other_boards().is_empty());
        (self.open, self.is_starred) = (
            puzzle.filter(|_| is_open && !is_whole),
            is_starred && !puzzle.is_some_and(|board| board.has_marks()),
        );
        let awaits_attempt = records.attempts.is_some() && records.reads_titles();
        match !is_whole && (name.role != Role::Unknown || is_starred || awaits_attempt) {
            true => self.held.push((name, board)),
            false => records.push(board),
        }
    }

    /// Whether a board of this name belongs to the record that is held back.
    fn joins(&self, name: &Name, board: &Outcome, is_section: bool, records: &Records) -> bool {
        let Some((main_name, main)) = self.held.iter().max_by_key(|(name, _)| name.role) else {
            return false;
        };
        let is_repeat = self.held.iter().any(|(other, _)| other.role == name.role);
        let is_addition = name.role < Role::Unknown && main_name.role >= Role::Unknown;
        match (main, board) {
            (_, Err(_)) if name.role.is_played() => true,
            _ if is_repeat || name.role > main_name.role && main_name.role == Role::Unknown => {
                false
            }
            _ if is_section && main_name.role == Role::Puzzle
                || is_addition && records.attempts.is_some() =>
            {
                true
            }
            (Ok(main), Ok(new)) if name.role != Role::Unknown => {
                keeps(&new.puzzle, &main.puzzle)
                    || keeps(&main.puzzle, &new.puzzle)
                    || is_addition && new.puzzle.has_marks()
            }
            _ => is_addition || name.role >= Role::Board && main_name.role < Role::Unknown,
        }
    }

    pub fn release(&mut self, records: &mut Records) {
        let (names, mut boards): (Vec<Name>, Vec<Outcome>) = self.held.drain(..).unzip();
        if boards.len() > 1 {
            let line = boards[0]
                .as_ref()
                .map_or_else(|error| error.line().unwrap_or(1), |entry| entry.line);
            let parts =
                names.iter().zip(boards).map(|(name, board)| Part::new(name, b"", Some(board)));
            boards = vec![records.entry(&Vec::from_iter(parts), Origin::Prose, line)];
        }
        boards.into_iter().for_each(|board| records.push(board));
    }
}
