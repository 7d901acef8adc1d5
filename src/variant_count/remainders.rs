//! The fillings of the ruled cells, and their *remainders*: the classic puzzle that each leaves.

use super::pieces::{Cutter, MOST_FOR_TWINS, Piece};
use super::plan::Strategy;
use crate::board::{Cell, CellSet, DigitSet, Puzzle};
use crate::constraints::{Marks, Network};
use crate::count;
use crate::progress::{Cancelled, Watcher};
use crate::symmetry::{self, Canonical, Symmetry};

/// So many classic puzzles are held at once, waiting or counted: about 60 MB.
pub const MOST_REMAINDERS: usize = 1 << 17;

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
pub struct Remainder {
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

    pub fn remainder(self, ruled: CellSet, puzzle: &Puzzle, filling: &Marks) -> Remainder {
        let cells = if let Handover::AsGivens(cells) = self { cells } else { ruled };
        let digits =
            |cell| if cells.contains(cell) { filling.digits(cell) } else { puzzle.marks(cell) };
        let classic =
            Cell::all().fold(Puzzle::BLANK, |classic, cell| classic.with_marks(cell, digits(cell)));
        if classic.has_marks() {
            return Remainder { form: classic, symmetry: Symmetry::IDENTITY };
        }
        let Canonical { form, symmetry, .. } = symmetry::canonical(&classic);
        Remainder { form, symmetry }
    }
}

/// A walk through the fillings of a puzzle.
pub struct Remainders<'a> {
    network: &'a Network,
    handover: Handover,
    ruled: CellSet,
    pieces: std::vec::IntoIter<Piece>,
    /// The piece that is being filled, and its boards that are still to be.
    piece: Piece,
    stack: Vec<Marks>,
    nodes: u64,
}

impl<'a> Remainders<'a> {
    /// Of the fillings that differ only by the cutter's twins, most are left out.
    pub fn new(cutter: &Cutter<'a>, handover: Handover, puzzle: &Puzzle) -> Remainders<'a> {
        let (network, piece) = (cutter.network, Piece::whole(puzzle));
        let pieces =
            cutter.cut_up(Strategy::Sum(handover), vec![piece], 1, MOST_FOR_TWINS).into_iter();
        let (ruled, stack) = (network.ruled(), Vec::new());
        Remainders { network, handover, ruled, pieces, piece, stack, nodes: 0 }
    }

    /// The remainder of the next filling, and how many fillings that stands for. The watcher can
    /// cancel a long run of dead ends.
    pub fn next(&mut self, watcher: Watcher<'_>) -> Result<Option<(Remainder, u64)>, Cancelled> {
        loop {
            let Some(marks) = self.stack.pop() else {
                let Some(piece) = self.pieces.next() else { return Ok(None) };
                self.piece = piece;
                self.stack.extend(self.network.start(&piece.puzzle));
                continue;
            };
            self.nodes += 1;
            if self.nodes.is_multiple_of(1024) {
                watcher.report(0.0, None)?;
            }
            let to_fill = Strategy::Sum(self.handover).to_fill(self.network, &marks);
            let Some(cell) = marks.tightest(to_fill) else {
                let remainder = self.handover.remainder(self.ruled, &self.piece.puzzle, &marks);
                return Ok(Some((remainder, self.piece.weight)));
            };
            for digit in marks.digits(cell) {
                self.stack.extend(self.network.with_digit(&marks, cell, digit));
            }
        }
    }
}

/// Gives `work` each run of `items` whose remainders have one form, on every thread.
pub fn for_each_form<T: Sync>(
    mut items: Vec<(Remainder, T)>,
    watcher: Watcher<'_>,
    work: impl Fn(&Puzzle, &[(Remainder, T)], Watcher<'_>) -> Result<(), Cancelled> + Sync,
) -> Result<(), Cancelled> {
    items.sort_unstable_by_key(|(remainder, _)| remainder.form);
    let runs = Vec::from_iter(items.chunk_by(|a, b| a.0.form == b.0.form));
    count::for_each_part(&runs, watcher, |run, watcher| work(&run[0].0.form, run, watcher))
}
