//! The forms that a solution can be written in.

use super::board::Board;
use crate::board::Grid;

/// A solution as it lies in a batch. Writing it in its final form saves the reader a copy, which
/// is a good part of the cost of a fast list.
pub(crate) trait SolutionForm: Copy + Send + 'static {
    /// Room for a solution, to be filled in place through [`SolutionForm::digits_mut`].
    const UNWRITTEN: Self;

    /// The 81 digits in ASCII, unless this form only counts.
    fn digits_mut(&mut self) -> Option<&mut [u8; 81]>;

    #[inline]
    fn from_digits(digits: &[u8; 81]) -> Self {
        let mut solution = Self::UNWRITTEN;
        if let Some(room) = solution.digits_mut() {
            *room = *digits;
        }
        solution
    }

    #[inline]
    fn to_grid(mut self) -> Option<Grid> {
        let mut grid = Grid::UNWRITTEN;
        *grid.ascii_mut() = *self.digits_mut()?;
        Some(grid)
    }

    /// For assertions. A solution that is only counted has nothing to check.
    fn solves(self, board: &impl Board) -> bool {
        self.to_grid().is_none_or(|grid| board.is_solved_by(&grid))
    }
}

/// Adds room for so many solutions to `found`, and returns it.
#[inline(always)]
pub(super) fn room<T: SolutionForm>(found: &mut Vec<T>, solutions: usize) -> &mut [T] {
    let start = found.len();
    found.resize(start + solutions, T::UNWRITTEN);
    &mut found[start..]
}

impl SolutionForm for Grid {
    const UNWRITTEN: Grid = Grid::UNWRITTEN;

    #[inline]
    fn digits_mut(&mut self) -> Option<&mut [u8; 81]> {
        Some(self.ascii_mut())
    }
}

/// A line of text: the digits and a line feed.
impl SolutionForm for [u8; 82] {
    const UNWRITTEN: [u8; 82] = [b'\n'; 82];

    #[inline]
    fn digits_mut(&mut self) -> Option<&mut [u8; 81]> {
        self.first_chunk_mut()
    }
}

/// A solution that is only counted: a list of these is just its length.
impl SolutionForm for () {
    const UNWRITTEN: () = ();

    #[inline]
    fn digits_mut(&mut self) -> Option<&mut [u8; 81]> {
        None
    }
}
