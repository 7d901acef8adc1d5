//! A variant's rules as setters draw them: one description, for SVG, PDF and the page.
//!
//! Lengths are in cells. The board's top left corner is (0, 0), and its bottom right one (9, 9).

mod pen;
mod rules;
mod svg;

use crate::board::CellSet;
use crate::variant::{RuleKind, Rules};

/// A place on the board: so many cells to the right, and so many down.
pub type Point = (f32, f32);

/// The figures that show some [`Rules`]. A rule such as anti-knight has none.
///
/// ```
/// use celldance::render::{Drawing, Figure};
///
/// let drawing = Drawing::of(&"cage 15 r1c1 r1c2".parse()?);
/// assert!(drawing.over.iter().any(|f| matches!(f, Figure::Label { text, .. } if text == "15")));
/// # Ok::<(), celldance::RuleError>(())
/// ```
#[derive(Clone, PartialEq, Debug)]
#[non_exhaustive]
pub struct Drawing {
    /// What lies under the grid's lines and the digits, in the order of drawing.
    pub under: Vec<Figure>,
    /// What lies over the grid's lines.
    pub over: Vec<Figure>,
    /// The cells that have a number in their top left corner, which pencil marks must leave free.
    pub numbered: CellSet,
    /// Whether the usual boxes are to be drawn. If not, any regions' borders are among the figures.
    pub has_boxes: bool,
    /// Whether there are clues outside the grid. They reach [`Drawing::MARGIN`] beyond it.
    pub has_outside_clues: bool,
}

/// One shape in one ink.
#[derive(Clone, PartialEq, Debug)]
#[expect(missing_docs, reason = "the fields' names say it all")]
pub enum Figure {
    /// A line through the points, with round ends and corners.
    Line { points: Vec<Point>, width: f32, is_dashed: bool, ink: Ink },
    /// A filled square.
    Square { centre: Point, side: f32, ink: Ink },
    /// A filled circle.
    Disc { centre: Point, radius: f32, ink: Ink },
    /// Digits, spaces, X or V in [`Ink::Black`], centred on a point.
    Label { centre: Point, size: f32, text: String },
}

/// A colour. All but black and coal are pale enough to write digits on.
///
/// A dark theme may swap black and white. Coal and snow, which tell two dots apart, must stay.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
#[expect(missing_docs, reason = "these are the colours' names")]
pub enum Ink {
    Black,
    White,
    Coal,
    Snow,
    Silver,
    Grey,
    Slate,
    Red,
    Orange,
    Yellow,
    Green,
    Teal,
    Blue,
    Violet,
    Pink,
}

impl Drawing {
    /// How far clues outside the grid reach beyond it.
    pub const MARGIN: f32 = 0.7;
}

/// The kinds of rule, each once, as a caption. Some have no figure, and others differ only in
/// colour.
pub(super) fn kinds_in_words(rules: &Rules) -> String {
    let kinds = RuleKind::all().filter(|&kind| rules.iter().any(|rule| rule.kind() == kind));
    Vec::from_iter(kinds.map(|kind| kind.to_string())).join(", ")
}

impl Ink {
    /// Its red, green and blue.
    pub(super) fn rgb(self) -> [u8; 3] {
        match self {
            Ink::Black | Ink::Coal => [0x1f, 0x24, 0x30],
            Ink::White | Ink::Snow => [0xff, 0xff, 0xff],
            Ink::Silver => [0xe6, 0xe7, 0xea],
            Ink::Grey => [0xcd, 0xcf, 0xd4],
            Ink::Slate => [0x96, 0x9b, 0xa6],
            Ink::Red => [0xf7, 0xb4, 0xae],
            Ink::Orange => [0xfb, 0xc9, 0x98],
            Ink::Yellow => [0xf0, 0xdc, 0x82],
            Ink::Green => [0x9f, 0xe3, 0xa1],
            Ink::Teal => [0x8f, 0xdb, 0xd2],
            Ink::Blue => [0xa5, 0xd2, 0xf7],
            Ink::Violet => [0xcf, 0xbd, 0xf7],
            Ink::Pink => [0xf3, 0xb8, 0xee],
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn drawing(rules: &str) -> Drawing {
        Drawing::of(&rules.parse().unwrap())
    }

    fn labels(rules: &str) -> Vec<(String, Point)> {
        let label = |figure| match figure {
            Figure::Label { text, centre, .. } => Some((text, centre)),
            _ => None,
        };
        drawing(rules).over.into_iter().filter_map(label).collect()
    }

    #[test]
    fn a_cage_is_outlined_on_its_outer_sides_and_labelled_in_its_first_cell() {
        let cage = "cage 15 r2c2 r2c1 r1c2";
        let is_dashed = |figure: &&Figure| matches!(figure, Figure::Line { is_dashed: true, .. });
        assert_eq!(drawing(cage).under.iter().filter(is_dashed).count(), 8);
        let [(text, (x, y))] = &labels(cage)[..] else { panic!("one label") };
        assert_eq!((text.as_str(), x.floor(), y.floor()), ("15", 1.0, 0.0));
    }

    #[test]
    fn an_outside_clue_stands_before_its_first_cell() {
        let (_, (x, y)) = labels("x-sum 20 r9c2 r1c2")[0];
        assert!(x == 1.5 && y > 9.0 && y < 9.0 + Drawing::MARGIN);
        assert!(drawing("x-sum 20 r9c2 r1c2").has_outside_clues);
        assert!(!drawing("thermo r1c1 r1c2").has_outside_clues);
    }

    #[test]
    fn a_number_is_shown_only_where_it_is_not_the_usual_one() {
        assert!(labels("white-dot r1c1 r1c2; whisper r2c1 r2c2").is_empty());
        assert_eq!(labels("white-dot 3 r1c1 r1c2"), [("3".into(), (1.0, 0.5))]);
    }
}
