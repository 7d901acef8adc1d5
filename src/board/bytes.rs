//! Boards as arrays of 81 numbers, the form that other programs keep them in.

use super::{Cell, Digit, DigitSet, Grid, Puzzle};

/// Why 81 bytes are not a [`Puzzle`] or a [`Grid`].
#[derive(Clone, Copy, PartialEq, Eq, Debug, thiserror::Error)]
#[non_exhaustive]
pub enum BytesError {
    /// A cell holds a number above 9.
    #[error("{0} holds {1}, which is not a digit")]
    NotADigit(Cell, u8),
    /// A cell of a grid holds 0.
    #[error("{0} is blank")]
    Blank(Cell),
    /// Two cells of a grid share a house and a digit.
    #[error("{0} and {1} hold the same digit")]
    Clash(Cell, Cell),
}

impl Puzzle {
    /// A puzzle from its givens in row-major order, with 0 for a blank.
    ///
    /// ```
    /// use celldance::Puzzle;
    ///
    /// assert_eq!(Puzzle::from_bytes(&[0; 81]), Ok(Puzzle::BLANK));
    /// assert!(Puzzle::from_bytes(&[10; 81]).is_err());
    /// ```
    pub fn from_bytes(bytes: &[u8; 81]) -> Result<Puzzle, BytesError> {
        if let Some((cell, &value)) = Cell::all().zip(bytes).find(|&(_, &value)| value > 9) {
            return Err(BytesError::NotADigit(cell, value));
        }
        let marks = |value| Digit::new(value).map_or(DigitSet::ALL, DigitSet::from);
        Ok(Puzzle::from_given_sets(bytes.map(marks)))
    }

    /// The [givens](Puzzle::given) in row-major order, with 0 for every other cell.
    #[inline]
    pub fn to_bytes(&self) -> [u8; 81] {
        // Free of branches, so that it vectorises: each mask holds the digits with one binary place.
        let mut bytes = [0; 81];
        for (byte, marks) in bytes.iter_mut().zip(self.cells()) {
            let bits = marks.bits();
            let has = |mask: u16| u8::from(bits & mask != 0);
            let digit = has(0x155) | has(0x066) << 1 | has(0x078) << 2 | has(0x180) << 3;
            *byte = if bits & bits.wrapping_sub(1) == 0 { digit } else { 0 };
        }
        bytes
    }
}

impl Grid {
    /// A grid from its digits in row-major order, if they obey the rules.
    pub fn from_bytes(bytes: &[u8; 81]) -> Result<Grid, BytesError> {
        Grid::checked(bytes, Puzzle::clash)
    }

    /// [`Grid::from_bytes`] for a jigsaw's grid, whose boxes may repeat a digit.
    pub fn from_bytes_without_boxes(bytes: &[u8; 81]) -> Result<Grid, BytesError> {
        Grid::checked(bytes, Puzzle::clash_in_a_line)
    }

    fn checked(
        bytes: &[u8; 81],
        clash: fn(&Puzzle) -> Option<(Cell, Cell)>,
    ) -> Result<Grid, BytesError> {
        let puzzle = Puzzle::from_bytes(bytes)?;
        if let Some(blank) = Cell::all().find(|cell| bytes[cell.index()] == 0) {
            return Err(BytesError::Blank(blank));
        }
        match clash(&puzzle) {
            Some((first, second)) => Err(BytesError::Clash(first, second)),
            None => Ok(Grid::from_latin_square(bytes.map(|value| b'0' + value))),
        }
    }

    /// The digits in row-major order, as the numbers 1 to 9.
    pub fn to_bytes(&self) -> [u8; 81] {
        self.as_ascii().map(|symbol| symbol - b'0')
    }
}
