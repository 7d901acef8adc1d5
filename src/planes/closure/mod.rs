//! Rules applied until nothing changes. `finder` examines one plane set, `level_zero` goes round
//! all of them, and `level_one` does that inside assumptions.

mod finder;
mod level_one;
mod level_zero;

#[cfg(test)]
pub(crate) use finder::Finder;
pub(crate) use level_one::{LevelOne, Survivors};
pub(crate) use level_zero::LevelZero;
