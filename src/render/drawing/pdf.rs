//! Figures on a page of PDF.

use pdf_writer::Content;
use pdf_writer::types::{LineCapStyle, LineJoinStyle};

use super::{Figure, Ink, Point};

/// Draws `figures` on a board whose top left corner is at `(left, top)`, and whose cells are `step`
/// wide. `label` writes a text of some size, centred on a point of the page.
pub fn draw(
    page: &mut Content,
    figures: &[Figure],
    ((left, top), step): (Point, f32),
    label: impl Fn(&mut Content, f32, Point, &str),
) {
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
            Figure::Label { centre, size, text } => label(page, size * step, place(*centre), text),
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
