//! What a picture of a step shows. `svg` and `text` draw it.

mod svg;
mod text;

use crate::board::{Candidate, Cell, CellSet, Digit, Puzzle};
use crate::techniques::Link;

/// The part that a candidate plays in a step. Of several, the last in this list is shown.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Debug)]
pub(super) enum Emphasis {
    /// In the pattern. Those of one either-or choice share a number.
    Pattern(usize),
    /// False, if the chain's assumption holds.
    ThenFalse,
    /// True, if the chain's assumption holds.
    ThenTrue,
    Placed,
    /// One of the choices that an assumption rules out, all of them.
    Emptied,
    Removed,
    /// A player's entry that is wrong.
    Wrong,
    /// A true digit that a player's notes have lost.
    Lost,
}

impl Emphasis {
    /// What the key says of it.
    fn meaning(self) -> &'static str {
        match self {
            Emphasis::Pattern(_) => "in the pattern",
            Emphasis::ThenFalse => "would be false",
            Emphasis::ThenTrue => "would be true",
            Emphasis::Placed => "placed",
            Emphasis::Emptied => "all ruled out",
            Emphasis::Removed => "removed",
            Emphasis::Wrong => "wrong",
            Emphasis::Lost => "lost from the notes",
        }
    }
}

/// The board before a step, with the candidates that take part in the step marked.
#[derive(Clone, Debug)]
pub struct Scene {
    /// The cells whose digit the puzzle gave.
    pub(super) givens: CellSet,
    /// The cells whose digit is given or was placed earlier.
    pub(super) filled: CellSet,
    pub(super) marks: Puzzle,
    /// Whether the picture leaves out the candidates that have no role.
    pub(super) hides_marks: bool,
    pub(super) roles: Vec<(Candidate, Emphasis)>,
    /// The either-or choices of the pattern, by their numbers.
    pub(super) choices: Vec<Vec<Candidate>>,
    /// The cells to look at.
    pub(super) shaded: CellSet,
    /// The links of a chain in order, each with the number on its arrow.
    pub(super) links: Vec<(Link, usize)>,
    /// The step in words. The first is the title.
    pub(super) sentences: Vec<String>,
}

impl Scene {
    /// `puzzle` with the pencil marks `marks`, and nothing marked yet.
    pub(super) fn new(puzzle: &Puzzle, marks: Puzzle, sentences: Vec<String>) -> Scene {
        let givens = puzzle.given_cells();
        Scene {
            givens,
            filled: if puzzle.has_marks() { CellSet::EMPTY } else { givens },
            marks,
            hides_marks: false,
            roles: Vec::new(),
            choices: Vec::new(),
            shaded: CellSet::EMPTY,
            links: Vec::new(),
            sentences,
        }
    }

    pub(super) fn mark(&mut self, candidates: impl IntoIterator<Item = Candidate>, role: Emphasis) {
        self.roles.extend(candidates.into_iter().map(|candidate| (candidate, role)));
    }

    fn role(&self, candidate: Candidate) -> Option<Emphasis> {
        self.roles.iter().filter(|&&(marked, _)| marked == candidate).map(|&(_, role)| role).max()
    }

    /// The roles on show, one for each entry of the key.
    fn key(&self) -> Vec<Emphasis> {
        let shown = self.roles.iter().filter_map(|&(candidate, _)| self.role(candidate));
        let mut roles: Vec<Emphasis> = shown.collect();
        roles.sort_unstable();
        roles.dedup_by_key(|role| role.meaning());
        roles.reverse();
        roles
    }

    /// The cell's digit, if it is given or was placed earlier.
    fn digit(&self, cell: Cell) -> Option<Digit> {
        self.marks.given(cell).filter(|_| self.filled.contains(cell))
    }
}
