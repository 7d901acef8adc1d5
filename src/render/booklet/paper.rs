//! What a booklet is printed on, and the title that heads its pages.

use std::fmt;
use std::str::FromStr;

/// A size of paper.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug, Default)]
#[non_exhaustive]
pub enum Paper {
    /// 210 by 297 mm.
    #[default]
    A4,
    /// 8.5 by 11 inches.
    Letter,
}

impl Paper {
    /// The width and the height, in points.
    pub(super) fn size(self) -> (f32, f32) {
        match self {
            Paper::A4 => (595.0, 842.0),
            Paper::Letter => (612.0, 792.0),
        }
    }
}

/// The text is not a [`Paper`].
#[derive(Clone, Copy, PartialEq, Eq, Debug, thiserror::Error)]
#[error("a paper is a4 or letter")]
#[non_exhaustive]
pub struct ParsePaperError;

/// Reads `a4` or `letter`, in either case.
impl FromStr for Paper {
    type Err = ParsePaperError;

    fn from_str(text: &str) -> Result<Paper, ParsePaperError> {
        match &*text.to_ascii_lowercase() {
            "a4" => Ok(Paper::A4),
            "letter" => Ok(Paper::Letter),
            _ => Err(ParsePaperError),
        }
    }
}

/// A booklet's title: one line that the font can print, so in a language of Western Europe.
///
/// ```
/// use celldance::render::{Title, TitleError};
///
/// assert!("Rätsel für Zoë".parse::<Title>().is_ok());
/// assert_eq!("数独".parse::<Title>(), Err(TitleError::NotInFont('数')));
/// ```
#[derive(Clone, PartialEq, Eq, Hash, Debug)]
pub struct Title(String);

impl Title {
    /// The most characters that can still be read across a page.
    pub const LONGEST: usize = 80;

    /// The title as it was written.
    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// The title in the encoding of PDF's standard fonts.
    pub(super) fn encoded(&self) -> Vec<u8> {
        encoding_rs::WINDOWS_1252.encode(&self.0).0.into_owned()
    }

    /// An upper bound of the title's width in bold Helvetica, as a multiple of the font's size.
    pub(super) fn max_width(&self) -> f32 {
        let is_narrow = |c| matches!(c, ' ' | '0'..='9' | 'a'..='l' | 'n'..='v' | 'x'..='z');
        self.0.chars().map(|c| if is_narrow(c) { 0.62 } else { 1.0 }).sum()
    }
}

/// The text cannot be printed as a [`Title`].
#[derive(Clone, Copy, PartialEq, Eq, Debug, thiserror::Error)]
#[non_exhaustive]
pub enum TitleError {
    /// The font lacks this character.
    #[error("the booklet's font has the letters of Western Europe only, and lacks {0:?}")]
    NotInFont(char),
    /// It is longer than [`Title::LONGEST`].
    #[error("a title has at most {} characters", Title::LONGEST)]
    TooLong,
}

impl FromStr for Title {
    type Err = TitleError;

    fn from_str(text: &str) -> Result<Title, TitleError> {
        let is_lacking = |&c: &char| {
            let (.., is_unmappable) = encoding_rs::WINDOWS_1252.encode(c.encode_utf8(&mut [0; 4]));
            is_unmappable || c.is_control()
        };
        match text.chars().find(is_lacking) {
            Some(lacking) => Err(TitleError::NotInFont(lacking)),
            None if text.chars().count() > Title::LONGEST => Err(TitleError::TooLong),
            None => Ok(Title(text.into())),
        }
    }
}

impl fmt::Display for Title {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0)
    }
}
