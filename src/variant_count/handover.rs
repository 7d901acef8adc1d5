//! The fillings of the ruled cells, and the classic puzzle that each leaves.

use super::pieces::Piece;
use crate::board::{Cell, CellSet, DigitSet, Puzzle};
use crate::constraints::{Effort, Marks, Network};
use crate::progress::{Cancelled, Watcher};
use crate::symmetry::{self, Canonical, Symmetry};

/// So many classic puzzles are held at once, waiting or counted: about 60 MB.
pub const MOST_TERMS: usize = 1 << 17;

/// When a filling is handed to the classic engines.
#[derive(Clone, Copy, Debug)]
pub enum Handover {
    /// When these cells are filled, which leaves only givens. Those have canonical forms, so
    /// equivalent fillings are merged.
    AsGivens(CellSet),
    /// As soon as no rule can be broken. There are fewer fillings, but they have pencil marks.
    AsMarks,
}

/// The classic puzzle that a filling leaves.
#[derive(Clone, Copy)]
pub struct Term {
    /// Its canonical form, or the puzzle itself if it has pencil marks.
    pub form: Puzzle,
    /// What turns the puzzle into that form.
    pub symmetry: Symmetry,
}

impl Handover {
    /// The ruled cells are to be filled, and so are those with pencil marks.
    pub fn as_givens(network: &Network, puzzle: &Puzzle) -> Handover {
        let marked: CellSet =
            Cell::all().filter(|&cell| puzzle.marks(cell) != DigitSet::ALL).collect();
        Handover::AsGivens(network.ruled() | marked)
    }

    pub fn to_fill(self, network: &Network, marks: &Marks) -> CellSet {
        match self {
            Handover::AsGivens(cells) => cells & marks.open(),
            Handover::AsMarks => network.at_risk(marks),
        }
    }

    pub fn term(self, ruled: CellSet, puzzle: &Puzzle, filling: &Marks) -> Term {
        let cells = if let Handover::AsGivens(cells) = self { cells } else { ruled };
        let digits =
            |cell| if cells.contains(cell) { filling.digits(cell) } else { puzzle.marks(cell) };
        let classic =
            Cell::all().fold(Puzzle::BLANK, |classic, cell| classic.with_marks(cell, digits(cell)));
        if classic.has_marks() {
            return Term { form: classic, symmetry: Symmetry::IDENTITY };
        }
        let Canonical { form, symmetry, .. } = symmetry::canonical(&classic);
        Term { form, symmetry }
    }
}

/// A walk through the fillings of some pieces.
pub struct Terms<'a> {
    network: &'a Network,
    handover: Handover,
    ruled: CellSet,
    pieces: std::slice::Iter<'a, Piece>,
    /// The boards still to be filled, each with its piece.
    stack: Vec<(Marks, &'a Piece)>,
    nodes: u64,
}

impl<'a> Terms<'a> {
    pub fn new(network: &'a Network, handover: Handover, pieces: &'a [Piece]) -> Terms<'a> {
        Terms {
            network,
            handover,
            ruled: network.ruled(),
            pieces: pieces.iter(),
            stack: Vec::new(),
            nodes: 0,
        }
    }

    /// The term of the next filling, and the weight of its piece. The watcher can cancel a long run
    /// of dead ends.
    pub fn next(&mut self, watcher: Watcher<'_>) -> Result<Option<(Term, u64)>, Cancelled> {
        loop {
            let Some((marks, piece)) = self.stack.pop() else {
                let Some(piece) = self.pieces.next() else { return Ok(None) };
                self.stack.extend(self.network.start(&piece.puzzle).map(|marks| (marks, piece)));
                continue;
            };
            self.nodes += 1;
            if self.nodes.is_multiple_of(1024) {
                watcher.report(0.0, None)?;
            }
            let Some(cell) = marks.tightest(self.handover.to_fill(self.network, &marks)) else {
                return Ok(Some((
                    self.handover.term(self.ruled, &piece.puzzle, &marks),
                    piece.weight,
                )));
            };
            for digit in marks.digits(cell) {
                let mut child = marks;
                if self.network.assume(&mut child, cell, digit.into(), Effort::Thorough) {
                    self.stack.push((child, piece));
                }
            }
        }
    }
}
