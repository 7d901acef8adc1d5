//! Text with or without colour.

use std::fmt::Display;

use anstyle::Style;

/// Whether text is coloured. Nothing is said by colour alone.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Default, Debug)]
#[non_exhaustive]
pub enum Colour {
    /// Plain text.
    #[default]
    Off,
    /// Text with ANSI escape sequences.
    Ansi,
}

impl Colour {
    pub(super) fn paint(self, style: Style, text: impl Display) -> String {
        match self {
            Colour::Off => text.to_string(),
            Colour::Ansi => format!("{style}{text}{style:#}"),
        }
    }
}
