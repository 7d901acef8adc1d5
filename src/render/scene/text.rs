//! A scene as text. Brackets carry the meaning, so that it survives without colour.

use anstyle::{AnsiColor, Style};

use super::{Emphasis, Scene};
use crate::board::{Candidate, Cell, Digit};
use crate::render::boxed::labelled_frame;
use crate::render::colour::Colour;
use crate::render::words::{COLUMNS, NO_BREAK, equation, inequation, wrapped};
use crate::techniques::{Claim, Link};

const FILLED: Style = Style::new().bold();
const UNMARKED: Style = Style::new().dimmed();

impl Scene {
    /// The pencil marks in a frame, with named rows and columns, a key, and a chain's arrows.
    pub fn text(&self, colour: Colour) -> String {
        let sample =
            |role: Emphasis| format!("{} {}", bracketed(role, " ", colour), role.meaning());
        let key: Vec<String> = self.key().into_iter().map(sample).collect();
        let mut text = labelled_frame(|cell| self.cell_text(cell, colour));
        for entries in key.chunks(3) {
            text += &format!("   {}\n", entries.join("   "));
        }
        let links = Vec::from_iter(self.links.iter().map(|&(link, _)| link));
        // A chain that branches cannot be read as one row of arrows.
        let is_straight =
            links.windows(2).all(|pair| pair[0].to.candidate == pair[1].from.candidate);
        if is_straight && !links.is_empty() {
            text += &wrapped(&arrows(&links), COLUMNS, "   ", "     ");
            text += "\n";
        }
        text
    }

    /// A cell's marks, in runs of the same role.
    fn cell_text(&self, cell: Cell, colour: Colour) -> String {
        if let Some(digit) = self.digit(cell) {
            return colour.paint(FILLED, digit);
        }
        let role = |digit| self.role(Candidate::new(cell, digit));
        let meaning = |digit| role(digit).map(Emphasis::meaning);
        let is_shown = |&digit: &Digit| !self.hides_marks || role(digit).is_some();
        let digits = Vec::from_iter(self.marks.marks(cell).iter().filter(is_shown));
        if digits.is_empty() && self.hides_marks {
            return colour.paint(UNMARKED, '.');
        }
        let runs = digits.chunk_by(|&a, &b| meaning(a) == meaning(b)).map(|run| {
            let text: String = run.iter().map(Digit::to_string).collect();
            match role(run[0]) {
                Some(role) => bracketed(role, &text, colour),
                None => colour.paint(UNMARKED, text),
            }
        });
        runs.collect()
    }
}

fn bracketed(role: Emphasis, digits: &str, colour: Colour) -> String {
    let (open, close, ink) = match role {
        Emphasis::Pattern(_) => ('[', ']', AnsiColor::Cyan),
        Emphasis::ThenFalse => ('~', '~', AnsiColor::Magenta),
        Emphasis::ThenTrue => ('*', '*', AnsiColor::Blue),
        Emphasis::Placed | Emphasis::Lost => ('{', '}', AnsiColor::Green),
        Emphasis::Emptied => ('<', '>', AnsiColor::Yellow),
        Emphasis::Removed | Emphasis::Wrong => ('(', ')', AnsiColor::Red),
    };
    colour.paint(ink.on_default().bold(), format_args!("{open}{digits}{close}"))
}

/// `r1c2=3 -> r1c7<>3 -> r1c7=5`, for links that follow one another.
fn arrows(chain: &[Link]) -> String {
    let stated = |claim: Claim| match claim.is_true {
        true => equation(claim.candidate),
        false => inequation(claim.candidate),
    };
    let add = |text, link: &Link| format!("{text} ->{NO_BREAK}{}", stated(link.to));
    chain.iter().fold(stated(chain[0].from), add)
}
