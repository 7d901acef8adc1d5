//! The rule for one record, be it a line, a table's row, an object or a tag.
//!
//! The board with the strongest claim leads, unless it comes from another. The leader takes in the
//! boards that belong to it, and what is left over makes further puzzles.

use std::cmp::Reverse;

use super::Purpose;
use crate::board::Puzzle;
use crate::text::entry::{Outcome, is_full, keeps};
use crate::text::error::{Likeness, ParseErrorKind as Kind};
use crate::text::names::Role;

/// No puzzle with one solution has fewer clues, so a sparser board may be anything.
const FEWEST_CLUES: usize = 17;

/// How strongly a board claims to be its record's puzzle.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Claim {
    Solution,
    /// Something that is no board, but may stand in the puzzle's place.
    Stray,
    FullGrid,
    /// A board that cannot be read, or a mask. A full grid beside it is its solution.
    Unreadable,
    State,
    Unnamed,
    /// The `error` of our own JSON output.
    MarkedInvalid,
    Named,
}

/// A board, or a list of boards, under one name. The name may be empty.
pub struct Named {
    pub name: String,
    pub role: Role,
    pub boards: Vec<Outcome>,
}

impl Named {
    pub fn new(name: &str, board: Outcome) -> Named {
        let role = if name.is_empty() { Role::Unknown } else { Role::of(name) };
        Named::with_role(name, role, board)
    }

    pub fn with_role(name: &str, role: Role, board: Outcome) -> Named {
        Named { name: name.into(), role, boards: vec![board] }
    }

    /// The board, or the first readable one of a list, which speaks for all.
    fn puzzle(&self) -> Option<&Puzzle> {
        self.boards.iter().flatten().map(|entry| &entry.puzzle).next()
    }

    fn claim(&self, purpose: Purpose) -> Claim {
        let by_name = match self.role {
            Role::Solution | Role::Answer => return Claim::Solution,
            Role::Entries | Role::State => Claim::State,
            Role::Unknown => Claim::Unnamed,
            Role::Board | Role::Puzzle => Claim::Named,
        };
        let has_attempts = purpose == Purpose::Attempts;
        match (self.puzzle(), &self.boards[0]) {
            (Some(_), _) if has_attempts && by_name == Claim::Named => by_name,
            (Some(board), _) if is_full(board) => Claim::FullGrid,
            // Every board comes from the blank one, which under a key is more likely a fresh set of notes.
            (Some(&Puzzle::BLANK), _) if by_name < Claim::Named && !self.name.is_empty() => {
                Claim::Stray
            }
            (Some(board), _) if by_name < Claim::Named && is_mask(board) => Claim::Unreadable,
            (None, Err(error)) => match error.likeness {
                Likeness::None => Claim::Stray,
                _ if by_name == Claim::Named => by_name,
                _ if error.kind() == Kind::MarkedInvalid => Claim::MarkedInvalid,
                Likeness::Faint if !self.name.is_empty() => Claim::Stray,
                Likeness::Faint | Likeness::Board => Claim::Unreadable,
                Likeness::Puzzle => by_name,
            },
            _ => by_name,
        }
    }

    fn comes_from(&self, source: &Named) -> bool {
        self.puzzle().zip(source.puzzle()).is_some_and(|(later, source)| keeps(later, source))
    }
}

/// Whether the board has more than nine 1s and no other digit. Beside a solution, such a board says
/// which cells are shown, or else which are hidden.
pub fn is_mask(board: &Puzzle) -> bool {
    board.givens().all(|(_, digit)| digit.get() == 1) && (10..81).contains(&board.given_count())
}

/// The boards of one record, in the order of the input.
pub struct Record {
    members: Vec<(Claim, Named)>,
    purpose: Purpose,
}

impl Record {
    pub fn new(members: impl IntoIterator<Item = Named>, purpose: Purpose) -> Record {
        let members = members.into_iter().map(|member| (member.claim(purpose), member)).collect();
        Record { members, purpose }
    }

    /// The puzzles of the record, each under its own name.
    pub fn puzzles(self) -> Vec<Named> {
        let mut owners = vec![None; self.members.len()];
        while let Some(leader) = self.leader(|member| owners[member].is_none()) {
            for (member, owner) in owners.iter_mut().enumerate() {
                if member == leader || owner.is_none() && self.belongs(member, leader) {
                    *owner = Some(leader);
                }
            }
        }
        self.gather(&Vec::from_iter(owners.into_iter().flatten()))
    }

    /// The puzzle of a record that has room for one only, as a line has.
    pub fn only_puzzle(self, line: u64) -> Option<Named> {
        let mut puzzles = self.puzzles().into_iter();
        let mut first = puzzles.next()?;
        for other in puzzles {
            if first.puzzle().is_some() && other.puzzle().is_none() {
                first = other;
            } else if first.puzzle().is_some() && first.puzzle() != other.puzzle() {
                let cause = "different puzzles on one line; give each a line, or name the column \
                             in a header";
                first.boards = vec![Err(Kind::SeveralPuzzles.at(line, cause))];
            }
        }
        Some(first)
    }

    /// The leading board, with all the others taken in. In our own output that is the one under
    /// `puzzle`, even beside a minimised form of it.
    pub fn main_puzzle(self, is_ours: bool) -> Option<Named> {
        let mut names = self.members.iter().map(|(_, member)| &member.name);
        let ours = names.rposition(|name| is_ours && name == "puzzle");
        let owners = vec![ours.or_else(|| self.leader(|_| true))?; self.members.len()];
        self.gather(&owners).pop()
    }

    fn leader(&self, is_free: impl Fn(usize) -> bool) -> Option<usize> {
        let free = || self.members.iter().enumerate().filter(|&(index, _)| is_free(index));
        let (mut leader, (claim, _)) =
            free().min_by_key(|(_, (claim, member))| Reverse((*claim, member.role)))?;
        for (index, (other_claim, other)) in free() {
            let current = &self.members[leader].1;
            let clues = || other.puzzle().map_or(0, Puzzle::given_count);
            let may_lead = || match self.purpose {
                Purpose::Attempts => other.role >= current.role.max(Role::Board) && clues() > 0,
                Purpose::Puzzles if other_claim == claim => other.name.is_empty() || clues() > 0,
                Purpose::Puzzles => {
                    let is_overlay =
                        other.role == Role::Entries || *other_claim == Claim::Unreadable;
                    !is_overlay && clues() >= FEWEST_CLUES
                }
            };
            if current.comes_from(other) && !other.comes_from(current) && may_lead() {
                leader = index;
            }
        }
        Some(leader)
    }

    /// Whether a member is a part of the leader's record, rather than another puzzle.
    fn belongs(&self, member: usize, leader: usize) -> bool {
        let (claim, member) = &self.members[member];
        let (leader_claim, leader) = &self.members[leader];
        if member.comes_from(leader) || self.purpose == Purpose::Attempts {
            // A collection may well hold one puzzle twice.
            let is_twin =
                leader.comes_from(member) && *claim == Claim::Unnamed && claim == leader_claim;
            return !is_twin || self.purpose == Purpose::Attempts;
        }
        let is_whole_puzzle = |board: &Puzzle| board.given_count() >= FEWEST_CLUES;
        match (claim, member.puzzle()) {
            (Claim::Solution | Claim::State, Some(_)) => claim < leader_claim,
            (Claim::Named, _) => false,
            (_, Some(_)) if member.boards.len() > 1 => false,
            (Claim::FullGrid, _) => claim < leader_claim || member.role < leader.role,
            (Claim::Unnamed, Some(board)) => {
                let is_overlay = |puzzle| board.has_marks() || !contradicts(board, puzzle);
                claim < leader_claim
                    && (!is_whole_puzzle(board) || leader.puzzle().is_none_or(is_overlay))
            }
            (Claim::Unnamed, None) => claim < leader_claim,
            _ => true,
        }
    }

    /// Attaches each member to its owner, and returns the members that own themselves.
    fn gather(mut self, owners: &[usize]) -> Vec<Named> {
        for (index, &owner) in owners.iter().enumerate().filter(|(index, owner)| index != *owner) {
            let [(_, member), (claim, leader)] =
                self.members.get_disjoint_mut([index, owner]).expect("the indices differ");
            if let (Claim::Unreadable, [Ok(mask)]) = (claim, &leader.boards[..]) {
                let cause = "a mask of 0 and 1 and a solution, but no puzzle";
                leader.boards[0] = Err(Kind::Ambiguous.at(mask.line, cause));
            }
            let is_expected =
                self.purpose == Purpose::Attempts && index > owner && member.name.is_empty();
            if is_board(member) || member.role <= Role::Answer || is_expected {
                // Lists run side by side, and one puzzle takes in a whole list.
                let step = usize::from(leader.boards.len() > 1);
                for (place, board) in member.boards.drain(..).enumerate() {
                    if let Some(Ok(entry)) = leader.boards.get_mut(place * step) {
                        entry.attach(&member.name, board);
                    }
                }
            }
        }
        let members = self.members.into_iter().enumerate();
        members.filter(|&(index, _)| owners[index] == index).map(|(_, (_, named))| named).collect()
    }
}

/// Whether the member has at least the size of a board.
fn is_board(member: &Named) -> bool {
    member.boards[0].as_ref().err().is_none_or(|error| error.likeness >= Likeness::Board)
}

/// Whether the boards give different digits for several cells, which a slip would not explain.
fn contradicts(board: &Puzzle, other: &Puzzle) -> bool {
    let differs = |&(cell, digit): &_| !other.marks(cell).contains(digit);
    board.givens().filter(differs).count() > 2
}
