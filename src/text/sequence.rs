//! Boards that follow one another in prose, and which of them are one record.
//!
//! A puzzle goes out at once, since its writer may be waiting for the answer, and a solution after
//! it is passed over. It is held back only where more of its record is announced: by a label such
//! as `[Puzzle]`, by its frame, or because attempts are wanted.

use super::{Kind, Name, Origin, Outcome, Part, Puzzle, Record, Records, Role, keeps};

const UNLABELLED: &str = "progress on the puzzle before it, which needs the label 'Puzzle:'";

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
        let (mut name, entry) = (Name::new(label.as_bytes()), board.as_ref().ok());
        let open = entry.map(|entry| entry.puzzle).filter(|puzzle| puzzle.given_count() < 81);
        let has_marks = entry.is_some_and(|entry| entry.puzzle.has_marks());
        let before = self.open.filter(|&last| last != Puzzle::BLANK && Some(last) != open);
        let later = entry.zip(before).filter(|(e, p)| e.rest.is_none() && keeps(&e.puzzle, p));
        let completes = later.is_some_and(|(entry, open)| entry.completes(&open));
        let is_solution = completes && !has_marks && records.is_document();
        name.role = match (name.role, is_starred && self.is_starred && later.is_some()) {
            (_, true) if has_marks => Role::Notes,
            (_, true) => Role::Progress,
            (role, _) if is_solution && !role.is_played() => Role::Solution,
            // "A puzzle with one solution" announces none.
            (Role::Solution, _) if open.is_some() && records.attempts.is_none() => Role::Unknown,
            _ if !records.is_document() && entry.is_some() => Role::Unknown,
            (Role::Detail, _) => Role::Unknown,
            (role, _) => role,
        };
        if is_solution || self.joins(&name, &board, &label, records) {
            self.open = self.open.filter(|_| !name.role.is_solution());
            return self.held.extend((1..16).contains(&self.held.len()).then_some((name, board)));
        }
        self.release(records);
        if let (Some((entry, _)), true) = (later, name.role.is_played()) {
            return records.push(Kind::Ambiguous.fail(entry.line, UNLABELLED));
        }
        let is_whole = entry.is_some_and(|entry| !entry.other_boards().is_empty());
        (self.open, self.is_starred) = (open.filter(|_| !is_whole), is_starred && !has_marks);
        let is_label = label.contains([':', '=', '[']) && !label.contains(char::is_numeric);
        let is_announced = name.role < Role::Unknown || name.role > Role::Unknown && is_label;
        let awaits_attempt = records.attempts.is_some() && records.is_document();
        match !is_whole && (is_announced || is_starred || awaits_attempt) {
            true => self.held.push((name, board)),
            false => records.push(board),
        }
    }

    /// Whether a board of this name belongs to the record that is held back.
    fn joins(&self, name: &Name, board: &Outcome, label: &str, records: &Records) -> bool {
        let main = self.held.iter().map(|(name, board)| (name.role, board)).max_by_key(|m| m.0);
        let (Some((main_role, main)), role) = (main, name.role) else { return false };
        let is_repeat = self.held.iter().any(|(other, _)| other.role == role);
        let is_addition = role < Role::Unknown && main_role >= Role::Unknown;
        match (main.as_ref().map(|main| &main.puzzle), board.as_ref().map(|new| &new.puzzle)) {
            (_, Err(_)) if role.is_played() => true,
            _ if is_repeat || role > main_role && main_role == Role::Unknown => false,
            _ if label.starts_with('[') && main_role == Role::Puzzle => true,
            _ if is_addition && records.attempts.is_some() => true,
            (_, Ok(new)) if is_addition && new.has_marks() => true,
            (Ok(main), Ok(new)) if role != Role::Unknown => keeps(new, main) || keeps(main, new),
            _ => is_addition || role >= Role::Board && main_role < Role::Unknown,
        }
    }

    pub fn release(&mut self, records: &mut Records) {
        let held = std::mem::take(&mut self.held);
        let parts = held.iter().map(|(name, board)| Part::new(name, b"", Some(board.clone())));
        let line = held.iter().find_map(|(_, board)| Some(board.as_ref().ok()?.line)).unwrap_or(1);
        let outcome = match &held[..] {
            [] => return,
            [(_, board)] => board.clone(),
            _ => Record { parts: parts.collect(), origin: Origin::Prose, line }.entry(records),
        };
        records.push(outcome);
    }
}
