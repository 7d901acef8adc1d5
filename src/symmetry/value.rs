//! A symmetry as a value.

use std::fmt;
use std::str::FromStr;

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::permutation::Permutation;
use crate::board::{Cell, Digit, DigitSet, Grid, Puzzle};

/// A change that turns every Sudoku into an equivalent one: perhaps a transposition, then a
/// reordering of bands, stacks, and the rows and columns within them, and a relabelling of the
/// digits. There are 3,359,232 × 9! of them.
///
/// ```
/// use celldance::{Puzzle, Symmetry};
///
/// let puzzle: Puzzle =
///     "1.....5..3...........8....9....153.............6.....8.............431...896...2.".parse()?;
/// let solution = puzzle.solutions().next().unwrap();
/// let symmetry = Symmetry::random(7, 0);
/// let shuffled = symmetry.apply(&puzzle);
/// assert!(shuffled.is_solved_by(&symmetry.apply_to_grid(&solution)));
/// assert_eq!(symmetry.inverse().apply(&shuffled), puzzle);
/// # Ok::<(), celldance::ParseError>(())
/// ```
///
/// It prints and parses as the places to which the rows, the columns and the digits go, after a `t`
/// if it first transposes. This one is a quarter turn clockwise:
///
/// ```
/// use celldance::Symmetry;
///
/// let turn: Symmetry = "t r123456789 c987654321 n123456789".parse()?;
/// assert_eq!(turn.apply_to_cell("r1c2".parse()?).to_string(), "r2c9");
/// assert_eq!(turn.then(turn).to_string(), "r987654321 c987654321 n123456789");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Symmetry {
    pub(super) transposes: bool,
    pub(super) rows: Permutation,
    pub(super) columns: Permutation,
    pub(super) digits: Permutation,
}

impl Symmetry {
    /// The symmetry that changes nothing.
    pub const IDENTITY: Symmetry = Symmetry {
        transposes: false,
        rows: Permutation::IDENTITY,
        columns: Permutation::IDENTITY,
        digits: Permutation::IDENTITY,
    };

    /// Number `index` of the independent, uniform draws that `seed` stands for. Within one version,
    /// it is the same on every machine.
    pub fn random(seed: u64, index: u64) -> Symmetry {
        // The key is our own, so that puzzles can be made and shuffled with one seed.
        let mut key = *b"........symmetries of the board.";
        key[..8].copy_from_slice(&seed.to_le_bytes());
        let mut rng = ChaCha8Rng::from_seed(key);
        rng.set_stream(index);
        Symmetry {
            transposes: rng.random(),
            rows: Permutation::random_of_lines(&mut rng),
            columns: Permutation::random_of_lines(&mut rng),
            digits: Permutation::random(&mut rng),
        }
    }

    /// This symmetry, and after it `next`.
    #[must_use]
    pub fn then(self, next: Symmetry) -> Symmetry {
        let (rows, columns) = swapped_if(next.transposes, self.rows, self.columns);
        Symmetry {
            transposes: self.transposes != next.transposes,
            rows: rows.then(next.rows),
            columns: columns.then(next.columns),
            digits: self.digits.then(next.digits),
        }
    }

    /// The symmetry that undoes this one.
    #[must_use]
    pub fn inverse(self) -> Symmetry {
        let (rows, columns) = swapped_if(self.transposes, self.rows, self.columns);
        Symmetry {
            transposes: self.transposes,
            rows: rows.inverse(),
            columns: columns.inverse(),
            digits: self.digits.inverse(),
        }
    }

    /// The image of `puzzle`, with its givens or its pencil marks.
    pub fn apply(&self, puzzle: &Puzzle) -> Puzzle {
        if !puzzle.has_marks() {
            let mut sets = [DigitSet::ALL; 10];
            for digit in Digit::all() {
                sets[usize::from(digit.get())] = self.apply_to_digit(digit).into();
            }
            let cells = puzzle.to_bytes().map(|given| sets[usize::from(given)]);
            return Puzzle::from_given_sets(self.move_cells(&cells));
        }
        let relabel = |marks: DigitSet| marks.iter().map(|d| self.apply_to_digit(d)).collect();
        Puzzle::from_marks(self.move_cells(&puzzle.cells().map(relabel)))
    }

    /// The image of `grid`. It solves the image of any puzzle that `grid` solves.
    pub fn apply_to_grid(&self, grid: &Grid) -> Grid {
        let relabel = |symbol: u8| b'1' + self.digits.0[usize::from(symbol - b'1')];
        Grid::from_latin_square(self.move_cells(&grid.as_ascii().map(relabel)))
    }

    /// The cell to which the content of `cell` goes.
    #[inline]
    pub fn apply_to_cell(&self, cell: Cell) -> Cell {
        let (row, column) = swapped_if(self.transposes, cell.row(), cell.column());
        Cell::from_index(9 * self.rows.of(row) + self.columns.of(column))
    }

    /// The digit that `digit` becomes.
    #[inline]
    pub fn apply_to_digit(&self, digit: Digit) -> Digit {
        Digit::from_index(self.digits.of(digit.index()))
    }

    fn move_cells<T: Copy>(&self, cells: &[T; 81]) -> [T; 81] {
        let (down, across) = swapped_if(self.transposes, 9, 1);
        let mut moved = *cells;
        for row in 0..9 {
            for column in 0..9 {
                let place = 9 * self.rows.of(row) + self.columns.of(column);
                moved[place] = cells[down * row + across * column];
            }
        }
        moved
    }
}

fn swapped_if<T>(condition: bool, first: T, second: T) -> (T, T) {
    if condition { (second, first) } else { (first, second) }
}

#[cfg(feature = "serde")]
crate::board::as_text::serde_as_text!(Symmetry);

/// The identity.
impl Default for Symmetry {
    fn default() -> Symmetry {
        Symmetry::IDENTITY
    }
}

impl fmt::Display for Symmetry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let prefix = if self.transposes { "t " } else { "" };
        f.pad(&format!("{prefix}r{} c{} n{}", self.rows, self.columns, self.digits))
    }
}

impl fmt::Debug for Symmetry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Symmetry({self})")
    }
}

/// The text is not a [`Symmetry`].
#[derive(Clone, Copy, PartialEq, Eq, Debug, thiserror::Error)]
#[error(
    "a symmetry is written like `t r456123789 c132456789 n987654321`: `t` if it transposes, then \
     where the nine rows, columns and digits go, with bands and stacks kept together"
)]
#[non_exhaustive]
pub struct ParseSymmetryError;

impl FromStr for Symmetry {
    type Err = ParseSymmetryError;

    fn from_str(text: &str) -> Result<Symmetry, ParseSymmetryError> {
        let mut words = text.split_whitespace().peekable();
        let transposes = words.next_if_eq(&"t").is_some();
        let mut next = |letter| Permutation::parse(words.next()?.strip_prefix(letter)?);
        match (next('r'), next('c'), next('n'), words.next()) {
            (Some(rows), Some(columns), Some(digits), None)
                if rows.keeps_bands() && columns.keeps_bands() =>
            {
                Ok(Symmetry { transposes, rows, columns, digits })
            }
            _ => Err(ParseSymmetryError),
        }
    }
}
