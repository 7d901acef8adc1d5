//! Text and figures on a page of PDF.

use pdf_writer::types::{LineCapStyle, LineJoinStyle};
use pdf_writer::{Content, Name, Str};

use crate::render::drawing::{Figure, Ink, Point};

/// Every reader has these fonts, so none is embedded.
pub const REGULAR: Name<'static> = Name(b"Helvetica");
pub const BOLD: Name<'static> = Name(b"Helvetica-Bold");
/// Their digits all have this width and height, as shares of the size.
pub const DIGIT_WIDTH: f32 = 0.556;
const DIGIT_HEIGHT: f32 = 0.7;
/// An upper bound of the mean width of a letter in lower case.
pub const LETTER_WIDTH: f32 = 0.48;

/// Writes text in the fonts' encoding, of which ASCII is part, from a point on its baseline.
pub fn write(page: &mut Content, font: Name<'_>, size: f32, (x, y): Point, text: impl AsRef<[u8]>) {
    // A hundredth of a point is finer than any printer, and half as long to write.
    let [size, x, y] = [size, x, y].map(|length| (length * 100.0).round() / 100.0);
    page.begin_text().set_font(font, size).next_line(x, y).show(Str(text.as_ref())).end_text();
}

/// Writes digits and spaces, centred on a point.
pub fn centred(
    page: &mut Content,
    font: Name<'_>,
    size: f32,
    (x, y): Point,
    number: impl ToString,
) {
    let digits = number.to_string();
    // A space is half as wide as a digit.
    let width =
        DIGIT_WIDTH * size * (digits.len() as f32 - digits.matches(' ').count() as f32 / 2.0);
    write(page, font, size, (x - width / 2.0, y - DIGIT_HEIGHT * size / 2.0), &digits);
}

/// Draws `figures` on a board whose top left corner is at `(left, top)`, and whose cells are `step`
/// wide.
pub fn draw_figures(page: &mut Content, figures: &[Figure], (left, top): Point, step: f32) {
    let place = |(x, y): Point| (left + x * step, top - y * step);
    for figure in figures {
        page.save_state();
        match figure {
            Figure::Line { points, width, is_dashed, ink } => {
                if *is_dashed {
                    page.set_dash_pattern([0.07 * step], 0.0);
                }
                stroke(page, points.iter().copied().map(place), width * step, *ink);
            }
            // A line of no length with round ends is a disc.
            Figure::Disc { centre, radius, ink } => {
                stroke(page, [place(*centre); 2], 2.0 * radius * step, *ink);
            }
            Figure::Square { centre, side, ink } => {
                let ((x, y), side, [red, green, blue]) =
                    (place(*centre), side * step, shares(*ink));
                page.set_fill_rgb(red, green, blue);
                page.rect(x - side / 2.0, y - side / 2.0, side, side).fill_nonzero();
            }
            Figure::Label { centre, size, text } => {
                centred(page, REGULAR, size * step, place(*centre), text)
            }
        }
        page.restore_state();
    }
}

fn stroke(page: &mut Content, points: impl IntoIterator<Item = Point>, width: f32, ink: Ink) {
    let [red, green, blue] = shares(ink);
    page.set_stroke_rgb(red, green, blue).set_line_width(width);
    page.set_line_cap(LineCapStyle::RoundCap).set_line_join(LineJoinStyle::RoundJoin);
    for (number, (x, y)) in points.into_iter().enumerate() {
        match number {
            0 => page.move_to(x, y),
            _ => page.line_to(x, y),
        };
    }
    page.stroke();
}

fn shares(ink: Ink) -> [f32; 3] {
    ink.rgb().map(|level| f32::from(level) / 255.0)
}
