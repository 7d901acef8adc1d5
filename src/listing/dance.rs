//! The chain's moves, one by one, for watching.

use std::cell::Ref;
use std::fmt;
use std::iter::FusedIterator;

use super::board::Board;
use super::piece::digits_above;
use super::plain::Plain;
use super::rules::{CELLS, SudokuRules};
use crate::board::{Cell, Digit, DigitSet, Digits, Grid, Puzzle};
use crate::chain::{self, Chain, Moves, Rules};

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

/// A digit that a generator passed over, and why.
#[derive(Clone, PartialEq, Eq, Hash, Debug)]
#[non_exhaustive]
pub struct Struck {
    /// The digit.
    pub digit: Digit,
    /// A clause in English, such as "r1c4 has it".
    pub reason: String,
}

/// The moves of the chain that lists a puzzle's solutions. Like [`Solutions`](crate::Solutions),
/// it is not `Send`.
///
/// The moves of a pruned dance may change between versions; its solutions and their order do not.
#[must_use = "the search goes only as far as it is read"]
pub struct Dance {
    chain: Box<dyn AnyDance>,
    is_plain: bool,
    /// The cell that made the last move, unless that was a solution.
    mover: Option<Cell>,
    stack_bytes: usize,
}

impl Dance {
    /// The board is as the user wrote it, with nothing deduced.
    pub(crate) fn new<B: Board>(board: B, is_plain: bool) -> Dance {
        let chain: Box<dyn AnyDance> = match is_plain {
            true => Box::new(ObservedChain::<Plain<B, Grid>>::new(board)),
            false => Box::new(ObservedChain::<B::ChainOnly<Grid>>::new(board)),
        };
        Dance { chain, is_plain, mover: None, stack_bytes: 0 }
    }

    /// A dance of the same puzzle, from its start.
    pub(crate) fn restarted(&self, is_plain: bool) -> Dance {
        self.chain.restarted(is_plain)
    }

    /// Each cell's given or pencil marks.
    pub(crate) fn marks(&self) -> Puzzle {
        self.chain.marks()
    }

    /// Whether this is the bare chain, which deduces nothing.
    pub fn is_plain(&self) -> bool {
        self.is_plain
    }

    /// The digit now in `cell`, whether given, written by its generator or deduced.
    pub fn digit(&self, cell: Cell) -> Option<Digit> {
        self.chain.digit(cell)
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
        let notes = self.chain.notes();
        let holds_one = notes.choices.iter().any(|&(holder, _)| holder == cell);
        if holds_one { notes.tried[cell.index()] } else { DigitSet::EMPTY }
    }

    /// The same, and for a generator that has just stepped back, all that it tried.
    pub(crate) fn tried_so_far(&self, cell: Cell) -> DigitSet {
        if self.mover == Some(cell) {
            self.chain.notes().tried[cell.index()]
        } else {
            self.tried(cell)
        }
    }

    /// The digits that the cell's generator will try after the one that it holds. Empty unless it
    /// holds one.
    pub fn left(&self, cell: Cell) -> DigitSet {
        self.chain.notes().left[cell.index()]
    }

    /// The cells whose generators are waiting with a digit written, from left to right.
    pub fn holders(&self) -> Vec<Cell> {
        self.chain.notes().choices.iter().map(|&(cell, _)| cell).collect()
    }

    /// The digits that the last move's generator passed over, on its way to the one that it wrote
    /// or to its dead end.
    ///
    /// ```
    /// let mut dance = celldance::Puzzle::BLANK.plain_dance();
    /// dance.nth(1);
    /// let [struck] = &dance.struck()[..] else { panic!() };
    /// assert_eq!(format!("{}: {}", struck.digit, struck.reason), "1: r1c1 has it");
    /// ```
    pub fn struck(&self) -> Vec<Struck> {
        let Some(cell) = self.mover else { return Vec::new() };
        let notes = self.chain.notes();
        let mut passed =
            self.marks().marks(cell) & notes.released.map_or(DigitSet::ALL, digits_above);
        let mut choices = &notes.choices[..];
        if let [earlier @ .., (holder, digit)] = choices
            && *holder == cell
        {
            (choices, passed) = (earlier, passed - digits_above(*digit) - (*digit).into());
        }
        let reason = |digit| self.chain.why_not(choices, cell, digit);
        let reason = |digit| reason(digit).unwrap_or_else(|| "it leads to a dead end".into());
        passed.iter().map(|digit| Struck { digit, reason: reason(digit) }).collect()
    }

    /// The cells whose generators are in play, from the left end to the next to be resumed.
    pub fn row(&self) -> Vec<Cell> {
        self.chain.row().iter().copied().map(Cell::from_index).collect()
    }

    /// The depth of the search: the length of the [`row`](Dance::row).
    pub fn depth(&self) -> usize {
        self.chain.row().len()
    }

    /// How many times a cell's generator has been resumed so far.
    pub fn resumes(&self) -> u64 {
        self.chain.resumes()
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
        self.mover = None;
        Some(match self.chain.step()? {
            chain::Move::Forward(cell, digit) => {
                self.stack_bytes = top.abs_diff(self.chain.notes().stack_mark);
                Move::Forward(*self.mover.insert(Cell::from_index(cell)), digit)
            }
            chain::Move::Back(cell) => Move::Back(*self.mover.insert(Cell::from_index(cell))),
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

/// A chain that is being watched, whatever its board and rules.
trait AnyDance {
    fn step(&mut self) -> Option<chain::Move<Digit, Grid>>;
    fn row(&self) -> &[usize];
    fn resumes(&self) -> u64;
    fn notes(&self) -> Ref<'_, Notes>;
    fn digit(&self, cell: Cell) -> Option<Digit>;
    fn marks(&self) -> Puzzle;
    /// Why `digit` cannot go in `cell` after these `choices`: a clause such as "r1c4 has it", or
    /// nothing if only a search shows why.
    fn why_not(&self, choices: &[(Cell, Digit)], cell: Cell, digit: Digit) -> Option<String>;
    fn restarted(&self, is_plain: bool) -> Dance;
}

struct ObservedChain<R: SudokuRules> {
    board: R::Board,
    moves: Moves<'static, Observed<R>>,
}

impl<R: SudokuRules> ObservedChain<R> {
    fn new(board: R::Board) -> ObservedChain<R> {
        let (tried, left) = ([DigitSet::EMPTY; CELLS], [DigitSet::EMPTY; CELLS]);
        let notes = Notes { choices: Vec::new(), tried, left, released: None, stack_mark: 0 };
        let rules = R::loaded(board.clone());
        ObservedChain { board, moves: Chain::new(Observed { rules, notes }).moves() }
    }
}

impl<R: SudokuRules<Solution = Grid>> AnyDance for ObservedChain<R> {
    fn step(&mut self) -> Option<chain::Move<Digit, Grid>> {
        self.moves.next()
    }

    fn row(&self) -> &[usize] {
        self.moves.as_chain().row()
    }

    fn resumes(&self) -> u64 {
        self.moves.as_chain().resumes()
    }

    fn notes(&self) -> Ref<'_, Notes> {
        Ref::map(self.moves.as_chain().rules(), |observed| &observed.notes)
    }

    fn digit(&self, cell: Cell) -> Option<Digit> {
        self.moves.as_chain().rules().rules.digit(cell)
    }

    fn marks(&self) -> Puzzle {
        self.board.marks()
    }

    fn why_not(&self, choices: &[(Cell, Digit)], cell: Cell, digit: Digit) -> Option<String> {
        let mut board = self.board.clone();
        for &(cell, digit) in choices {
            board.restrict(cell, digit.into());
        }
        let reason = |board: &R::Board, verb: &str| match board
            .peers(cell)
            .iter()
            .find(|&peer| board.digits(peer) == digit.into())
        {
            Some(peer) => Some(format!("{peer} {verb} it")),
            None => Some(format!("it breaks {}", board.rule_against(cell, digit)?.brief())),
        };
        reason(&board, "has").or_else(|| reason(&board.propagated()?, "needs"))
    }

    fn restarted(&self, is_plain: bool) -> Dance {
        Dance::new(self.board.clone(), is_plain)
    }
}

/// Rules that take notes on the generators, whose own variables nobody can see.
struct Observed<R> {
    rules: R,
    notes: Notes,
}

struct Notes {
    /// The digits that the generators hold, from left to right.
    choices: Vec<(Cell, Digit)>,
    tried: [DigitSet; CELLS],
    left: [DigitSet; CELLS],
    /// The digit that the generator which ran last held before, unless it was starting afresh.
    released: Option<Digit>,
    /// Where the stack stood when a cell last wrote a digit.
    stack_mark: usize,
}

impl<R: SudokuRules> Rules for Observed<R> {
    type Value = Digit;
    type Values = Digits;
    type Solution = R::Solution;

    fn cells(&self) -> usize {
        CELLS
    }

    fn values(&mut self, cell: usize) -> Digits {
        let Notes { tried, left, released, .. } = &mut self.notes;
        (tried[cell], *released) = (DigitSet::EMPTY, None);
        left[cell] = self.rules.values(cell).collect();
        left[cell].into_iter()
    }

    fn write(&mut self, cell: usize, &digit: &Digit) -> bool {
        let Notes { choices, tried, left, stack_mark, .. } = &mut self.notes;
        *stack_mark = stack_position();
        tried[cell] = tried[cell] | digit.into();
        left[cell] = left[cell] & digits_above(digit);
        let fits = self.rules.write(cell, &digit);
        choices.extend(fits.then_some((Cell::from_index(cell), digit)));
        fits
    }

    fn erase(&mut self, cell: usize) {
        self.rules.erase(cell);
        self.notes.released = self.notes.choices.pop().map(|(_, digit)| digit);
    }

    fn solution(&self) -> R::Solution {
        self.rules.solution()
    }

    fn advance(&mut self, written: Option<usize>, found: &mut Vec<R::Solution>) -> Option<usize> {
        self.rules.advance(written, found)
    }
}
