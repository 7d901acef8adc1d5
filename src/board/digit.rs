//! The digits 1 to 9, and sets of them.

use std::fmt;
use std::str::FromStr;

use super::bit_set::bit_set;

/// One of the digits 1 to 9.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Digit(u8);

impl Digit {
    /// The digit with this value, if it is in `1..=9`.
    #[inline]
    pub const fn new(value: u8) -> Option<Digit> {
        match value {
            1..=9 => Some(Digit(value - 1)),
            _ => None,
        }
    }

    /// The digit's value, 1 to 9.
    #[inline]
    pub const fn get(self) -> u8 {
        self.0 + 1
    }

    /// The nine digits in ascending order.
    #[inline]
    pub fn all() -> impl DoubleEndedIterator<Item = Digit> + ExactSizeIterator + Clone {
        (0..9).map(Digit)
    }

    #[inline]
    pub(crate) const fn from_index(index: usize) -> Digit {
        debug_assert!(index < 9);
        Digit(index as u8)
    }

    /// 0 for the digit 1, up to 8 for the digit 9.
    #[inline]
    pub(crate) const fn index(self) -> usize {
        self.0 as usize
    }

    /// The digit that one of the characters `1` to `9` stands for.
    #[inline]
    pub(crate) const fn from_ascii(symbol: u8) -> Option<Digit> {
        Digit::new(symbol.wrapping_sub(b'0'))
    }

    #[inline]
    pub(crate) const fn ascii(self) -> u8 {
        b'1' + self.0
    }
}

impl fmt::Display for Digit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.get().fmt(f)
    }
}

impl fmt::Debug for Digit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl From<Digit> for u8 {
    #[inline]
    fn from(digit: Digit) -> u8 {
        digit.get()
    }
}

/// The text is not a [`Digit`] or a [`DigitSet`].
#[derive(Clone, Copy, PartialEq, Eq, Debug, thiserror::Error)]
#[error("a digit is one of 1 to 9")]
#[non_exhaustive]
pub struct ParseDigitError;

impl FromStr for Digit {
    type Err = ParseDigitError;

    fn from_str(text: &str) -> Result<Digit, ParseDigitError> {
        match *text.as_bytes() {
            [symbol] => Digit::from_ascii(symbol).ok_or(ParseDigitError),
            _ => Err(ParseDigitError),
        }
    }
}

/// A set of digits, such as a cell's candidates.
///
/// ```
/// use celldance::{Digit, DigitSet};
///
/// let odd: DigitSet = Digit::all().filter(|digit| digit.get() % 2 == 1).collect();
/// assert_eq!((DigitSet::ALL - odd).to_string(), "2468");
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Default)]
#[repr(transparent)]
pub struct DigitSet(u16);

impl DigitSet {
    /// No digit.
    pub const EMPTY: DigitSet = DigitSet(0);
    /// All nine digits.
    pub const ALL: DigitSet = DigitSet(0x1ff);

    /// Whether `digit` is in the set.
    #[inline]
    pub const fn contains(self, digit: Digit) -> bool {
        self.0 >> digit.0 & 1 != 0
    }

    /// How many digits the set holds.
    #[inline]
    pub const fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// Whether the set holds no digit.
    #[inline]
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// The set's digit, if it holds exactly one.
    #[inline]
    pub const fn single(self) -> Option<Digit> {
        if self.0.is_power_of_two() { Some(Digit(self.0.trailing_zeros() as u8)) } else { None }
    }

    /// The digits in ascending order.
    #[inline]
    pub fn iter(self) -> impl Iterator<Item = Digit> + Clone {
        self.into_iter()
    }

    /// Bit 0 is the digit 1. Bits above the ninth are dropped.
    #[inline]
    pub(crate) const fn from_bits(bits: u16) -> DigitSet {
        DigitSet(bits & Self::ALL.0)
    }

    #[inline]
    pub(crate) const fn bits(self) -> u16 {
        self.0
    }
}

/// The digits of a [`DigitSet`], in ascending order.
#[derive(Clone, Debug)]
pub struct Digits(u16);

bit_set!(DigitSet, Digit, Digits);

/// Reads digits that run together, in any order.
impl FromStr for DigitSet {
    type Err = ParseDigitError;

    fn from_str(text: &str) -> Result<DigitSet, ParseDigitError> {
        text.bytes().map(Digit::from_ascii).collect::<Option<_>>().ok_or(ParseDigitError)
    }
}

/// The digits run together, as pencil marks are written: `2468`.
impl fmt::Display for DigitSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.iter().map(|digit| char::from(digit.ascii())).collect::<String>())
    }
}
