//! A scene as SVG. Each role has a shape of its own as well as a colour.

use std::fmt::Display;

use super::{Emphasis, Scene};
use crate::board::{Candidate, Cell};
use crate::render::svg::{BOARD, CELL, FAINT, INK, MARGIN, Picture, centre, mark_centre};
use crate::techniques::Link;

type Pixel = (f64, f64);

/// The choices of a pattern take these in turn. None is the colour of another role.
const CHOICES: [&str; 6] = ["#2563eb", "#9333ea", "#0e7490", "#92400e", "#be185d", "#475569"];
const PLACED_EARLIER: &str = "#64748b";
const SHADE: &str = "#fef6d5";
const ARROW: &str = "#7c3aed";
/// The radius of a marked candidate.
const RADIUS: f64 = 8.5;

/// What stands before its meaning in the key.
#[derive(Clone, Copy)]
enum Sample {
    Emphasis(Emphasis),
    Shade,
    Arrow { makes_true: bool },
}

impl Scene {
    /// The board as an SVG document, with a key and the step's sentences beneath it.
    pub fn svg(&self) -> String {
        self.picture().finish(self.sentences.first().map_or("", String::as_str))
    }

    pub(in crate::render) fn picture(&self) -> Picture {
        let mut picture = Picture::default();
        for cell in self.shaded {
            picture.square(centre(cell), CELL, SHADE);
        }
        picture.grid(3);
        picture.name_rows_and_columns();
        for (number, choice) in self.choices.iter().enumerate() {
            draw_ribbon(&mut picture, choice, colour(Emphasis::Pattern(number)));
        }
        for cell in Cell::all() {
            self.draw_cell(&mut picture, cell);
        }
        for &(link, number) in &self.links {
            draw_link(&mut picture, link, number);
        }
        for candidate in (0..729).map(Candidate::from_index) {
            if let Some(role) = self.role(candidate) {
                draw_marked(&mut picture, position(candidate), role, candidate.digit());
            }
        }
        self.draw_key(&mut picture);
        for sentence in &self.sentences {
            picture.caption(sentence);
        }
        picture
    }

    fn draw_cell(&self, picture: &mut Picture, cell: Cell) {
        if let Some(digit) = self.digit(cell) {
            let ink = if self.givens.contains(cell) { INK } else { PLACED_EARLIER };
            return picture.text(centre(cell), 34.0, ink, digit);
        }
        for digit in self.marks.marks(cell) {
            if !self.hides_marks && self.role(Candidate::new(cell, digit)).is_none() {
                picture.text(mark_centre(cell, digit), 13.0, FAINT, digit);
            }
        }
    }

    fn draw_key(&self, picture: &mut Picture) {
        let of_role = |role: Emphasis| (Sample::Emphasis(role), role.meaning());
        let mut entries: Vec<_> = self.key().into_iter().map(of_role).collect();
        if !self.shaded.is_empty() {
            entries.push((Sample::Shade, "where to look"));
        }
        for (makes_true, meaning) in [(false, "rules out"), (true, "leaves only")] {
            if self.links.iter().any(|(link, _)| link.to.is_true == makes_true) {
                entries.push((Sample::Arrow { makes_true }, meaning));
            }
        }
        for row in entries.chunks(3) {
            let y = picture.key_row() + 2.0;
            for (column, &(sample, meaning)) in (0..).zip(row) {
                let x = MARGIN + f64::from(column) * BOARD / 3.0 + 12.0;
                match sample {
                    Sample::Emphasis(role) => draw_marked(picture, (x, y), role, ""),
                    Sample::Shade => picture.square((x, y), 2.0 * RADIUS, SHADE),
                    Sample::Arrow { makes_true } => {
                        draw_arrow(picture, [(x - 12.0, y), (x, y), (x + 12.0, y)], makes_true);
                    }
                }
                picture.label((x + 18.0, y + 5.0), meaning);
            }
        }
        // An empty row keeps the key apart from the sentences.
        picture.key_row();
    }
}

fn colour(role: Emphasis) -> &'static str {
    match role {
        Emphasis::Pattern(number) => CHOICES[number % CHOICES.len()],
        Emphasis::ThenFalse => "#9d174d",
        Emphasis::ThenTrue | Emphasis::Placed | Emphasis::Lost => "#15803d",
        Emphasis::Emptied => "#b45309",
        Emphasis::Removed | Emphasis::Wrong => "#dc2626",
    }
}

fn position(candidate: Candidate) -> Pixel {
    mark_centre(candidate.cell(), candidate.digit())
}

/// A band through the candidates of one choice.
fn draw_ribbon(picture: &mut Picture, choice: &[Candidate], colour: &str) {
    let points = choice.iter().map(|&candidate| position(candidate));
    let points = points.map(|(x, y)| format!("{x},{y}")).collect::<Vec<_>>().join(" ");
    picture.shape(format_args!(
        r#"<polyline points="{points}" fill="none" stroke="{colour}" stroke-width="9" stroke-opacity="0.3" stroke-linejoin="round"/>"#
    ));
}

/// A placed digit stands on a square, one that is ruled out in a ring, and any other on a disc. A
/// removed one is struck through as well.
fn draw_marked(picture: &mut Picture, (x, y): Pixel, role: Emphasis, digit: impl Display) {
    let colour = colour(role);
    if matches!(role, Emphasis::Removed | Emphasis::Wrong) {
        let (left, top, bottom) = (x - 9.0, y - 9.0, y + 9.0);
        picture.shape(format_args!(
            r#"<path d="M{left} {top}l18 18M{left} {bottom}l18 -18" stroke="{colour}" stroke-width="2.5"/>"#
        ));
    }
    let is_ring = matches!(role, Emphasis::ThenFalse | Emphasis::Emptied);
    let (fill, ink) = if is_ring { ("#fff", colour) } else { (colour, "#fff") };
    if role == Emphasis::Placed {
        picture.square((x, y), 2.0 * RADIUS + 1.0, fill);
    } else {
        picture.shape(format_args!(
            r#"<circle cx="{x}" cy="{y}" r="8" fill="{fill}" stroke="{colour}" stroke-width="1.5"/>"#
        ));
    }
    picture.text((x, y), 13.0, ink, digit);
}

/// A numbered arrow. It bends, so that it does not hide the candidates of a row or a column, and
/// so that a short one has room for its number.
fn draw_link(picture: &mut Picture, link: Link, number: usize) {
    let (from, to) = (position(link.from.candidate), position(link.to.candidate));
    let (dx, dy) = (to.0 - from.0, to.1 - from.1);
    let length = dx.hypot(dy).max(1.0);
    let bend = if length < CELL { 30.0 } else { 22.0 } / length;
    let control = (from.0 + dx / 2.0 + dy * bend, from.1 + dy / 2.0 - dx * bend);
    let [start, end] = [from, to].map(|point| towards(point, control, RADIUS + 0.5));
    draw_arrow(picture, [start, control, end], link.to.is_true);

    let x = ((start.0 + end.0) / 4.0 + control.0 / 2.0).round();
    let y = ((start.1 + end.1) / 4.0 + control.1 / 2.0).round();
    picture.square((x, y), 12.0, ARROW);
    picture.text((x, y), 9.0, "#fff", number);
}

/// A curve with a head. It is dashed where it makes a candidate false.
fn draw_arrow(picture: &mut Picture, [start, control, end]: [Pixel; 3], makes_true: bool) {
    let neck = towards(end, control, 7.0);
    let (dx, dy) = ((end.0 - neck.0) / 2.0, (end.1 - neck.1) / 2.0);
    let barbs = [(neck.0 + dy, neck.1 - dx), (neck.0 - dy, neck.1 + dx)];
    let [start, control, neck, end, left, right] =
        [start, control, neck, end, barbs[0], barbs[1]].map(|(x, y)| format!("{x:.1} {y:.1}"));
    let dashes = if makes_true { "none" } else { "4 3" };
    picture.shape(format_args!(
        r#"<path d="M{start}Q{control} {neck}" fill="none" stroke="{ARROW}" stroke-width="1.8" stroke-dasharray="{dashes}"/>"#
    ));
    picture.shape(format_args!(r#"<path d="M{end}L{left}L{right}z" fill="{ARROW}"/>"#));
}

/// The point `distance` along the way from `start` to `goal`.
fn towards(start: Pixel, goal: Pixel, distance: f64) -> Pixel {
    let (dx, dy) = (goal.0 - start.0, goal.1 - start.1);
    let share = distance / dx.hypot(dy).max(1.0);
    (start.0 + dx * share, start.1 + dy * share)
}
