//! Serde for values that are best stored as the text that they print.

use std::fmt::Display;
use std::str::FromStr;

use serde::{Deserialize, Deserializer, Serializer, de};

use super::{Candidate, Cell, CellSet, Digit, DigitSet, Grid, House, Puzzle};

/// With [`deserialize`], this makes the module fit for `#[serde(with = "...")]`.
pub fn serialize<S: Serializer>(value: &impl Display, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(value)
}

pub fn deserialize<'de, T: FromStr<Err: Display>, D: Deserializer<'de>>(
    deserializer: D,
) -> Result<T, D::Error> {
    String::deserialize(deserializer)?.parse().map_err(de::Error::custom)
}

/// Implements `Serialize` and `Deserialize` through `Display` and `FromStr`.
macro_rules! serde_as_text {
    ($($type:ty),+) => {$(
        impl serde::Serialize for $type {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                $crate::board::as_text::serialize(self, serializer)
            }
        }

        impl<'de> serde::Deserialize<'de> for $type {
            fn deserialize<D: serde::Deserializer<'de>>(source: D) -> Result<Self, D::Error> {
                $crate::board::as_text::deserialize(source)
            }
        }
    )+};
}
pub(crate) use serde_as_text;

serde_as_text!(Candidate, Cell, CellSet, DigitSet, House, Puzzle);

impl serde::Serialize for Grid {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serialize(self, serializer)
    }
}

/// The boxes are not checked, since the grid may solve a jigsaw.
impl<'de> Deserialize<'de> for Grid {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Grid, D::Error> {
        let digits = Puzzle::deserialize(deserializer)?.to_bytes();
        Grid::from_bytes_without_boxes(&digits).map_err(de::Error::custom)
    }
}

/// A digit is a number.
impl serde::Serialize for Digit {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_u8(self.get())
    }
}

impl<'de> Deserialize<'de> for Digit {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Digit, D::Error> {
        Digit::new(u8::deserialize(deserializer)?).ok_or(de::Error::custom(super::ParseDigitError))
    }
}
