//! The chain's moves, one by one, for watching.

use std::fmt;
use std::iter::FusedIterator;

use super::piece::{Piece, digits_above};
use super::plain::Plain;
use super::pruned::{Pruned, Shortcuts};
use super::rules::SudokuRules;
use crate::board::{Cell, Digit, DigitSet, Digits, Grid, Puzzle};
use crate::chain::{self, Chain, Moves, Rules};
use crate::vector::Cpu;

/// One thing that the chain did.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum Move {
    /// A cell wrote a digit, and the driver stepped right.
    Forward(Cell, Digit),
    /// A cell ran out of digits and cleared itself, and the driver stepped left.
    Back(Cell),
    /// The driver stepped off the right end.
    Solution(Grid),
}

/// The moves of the chain that lists a puzzle's solutions. Like [`Solutions`](crate::Solutions),
/// it is not `Send`.
///
/// The moves of a pruned dance may change between versions; its solutions and their order do not.
#[must_use = "the search goes only as far as it is read"]
pub struct Dance {
    moves: Moves<'static, Observed>,
    stack_bytes: usize,
}

impl Dance {
    pub(crate) fn plain(puzzle: &Puzzle) -> Dance {
        Dance::new(Box::new(Plain::new()), puzzle)
    }

    pub(crate) fn pruned(puzzle: &Puzzle) -> Dance {
        Dance::new(Box::new(Pruned::new(Cpu::best(), Shortcuts::None)), puzzle)
    }

    fn new(mut rules: Box<dyn SudokuRules<Solution = Grid>>, puzzle: &Puzzle) -> Dance {
        let has_clash = !rules.load(Piece::whole(puzzle));
        let (tried, left) = ([DigitSet::EMPTY; 81], [DigitSet::EMPTY; 81]);
        let observed = Observed { rules, has_clash, tried, left, stack_mark: 0 };
        Dance { moves: Chain::new(observed).moves(), stack_bytes: 0 }
    }

    /// The digit now in `cell`, whether given, written by its generator or deduced.
    pub fn digit(&self, cell: Cell) -> Option<Digit> {
        self.moves.as_chain().rules().rules.digit(cell)
    }

    /// The digits that the cell's generator has tried since the driver came to it from the left,
    /// up to the one that it holds. Empty unless it holds one.
    ///
    /// ```
    /// let mut dance = celldance::Puzzle::BLANK.plain_dance();
    /// dance.nth(1);
    /// let second = "r1c2".parse()?;
    /// assert_eq!(format!("{} {}", dance.tried(second), dance.left(second)), "2 3456789");
    /// # Ok::<(), celldance::ParseCellError>(())
    /// ```
    pub fn tried(&self, cell: Cell) -> DigitSet {
        self.moves.as_chain().rules().tried[cell.index()]
    }

    /// The digits that the cell's generator will try after the one that it holds. Empty unless it
    /// holds one.
    pub fn left(&self, cell: Cell) -> DigitSet {
        self.moves.as_chain().rules().left[cell.index()]
    }

    /// The cells whose generators are in play, from the left end to the next to be resumed.
    pub fn row(&self) -> Vec<Cell> {
        self.moves.as_chain().row().iter().copied().map(Cell::from_index).collect()
    }

    /// The depth of the search: the length of the [`row`](Dance::row).
    pub fn depth(&self) -> usize {
        self.moves.as_chain().row().len()
    }

    /// How many times a cell's generator has been resumed so far.
    pub fn resumes(&self) -> u64 {
        self.moves.as_chain().resumes()
    }

    /// The bytes of call stack between `next` and the cell that last wrote a digit, as measured
    /// from the addresses of their variables. It does not grow with [`depth`](Dance::depth).
    pub fn stack_bytes(&self) -> usize {
        self.stack_bytes
    }
}

impl Iterator for Dance {
    type Item = Move;

    fn next(&mut self) -> Option<Move> {
        let top = stack_position();
        Some(match self.moves.next()? {
            chain::Move::Forward(cell, digit) => {
                self.stack_bytes = top.abs_diff(self.moves.as_chain().rules().stack_mark);
                Move::Forward(Cell::from_index(cell), digit)
            }
            chain::Move::Back(cell) => Move::Back(Cell::from_index(cell)),
            chain::Move::Solution(grid) => Move::Solution(grid),
        })
    }
}

impl FusedIterator for Dance {}

impl fmt::Debug for Dance {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Dance").field("resumes", &self.resumes()).finish_non_exhaustive()
    }
}

#[inline(never)]
fn stack_position() -> usize {
    let local = 0u8;
    std::ptr::from_ref(std::hint::black_box(&local)).addr()
}

/// Rules that take notes on the generators, whose own variables nobody can see.
struct Observed {
    rules: Box<dyn SudokuRules<Solution = Grid>>,
    /// Whether the puzzle broke the rules before any move.
    has_clash: bool,
    tried: [DigitSet; 81],
    left: [DigitSet; 81],
    /// Where the stack stood when a cell last wrote a digit.
    stack_mark: usize,
}

impl Observed {
    /// A generator that has let go of its last digit is about to step back.
    fn forget_if_spent(&mut self, cell: usize) {
        if self.left[cell].is_empty() {
            self.tried[cell] = DigitSet::EMPTY;
        }
    }
}

impl Rules for Observed {
    type Value = Digit;
    type Values = Digits;
    type Solution = Grid;

    fn cells(&self) -> usize {
        self.rules.cells()
    }

    fn values(&mut self, cell: usize) -> Digits {
        self.left[cell] = self.rules.values(cell).collect();
        self.left[cell].into_iter()
    }

    fn write(&mut self, cell: usize, &digit: &Digit) -> bool {
        self.stack_mark = stack_position();
        self.tried[cell] = self.tried[cell] | digit.into();
        self.left[cell] = self.left[cell] & digits_above(digit);
        let fits = self.rules.write(cell, &digit);
        if !fits {
            self.forget_if_spent(cell);
        }
        fits
    }

    fn erase(&mut self, cell: usize) {
        self.rules.erase(cell);
        self.forget_if_spent(cell);
    }

    fn solution(&self) -> Grid {
        self.rules.solution()
    }

    fn advance(&mut self, written: Option<usize>, found: &mut Vec<Grid>) -> Option<usize> {
        if self.has_clash { None } else { self.rules.advance(written, found) }
    }
}
