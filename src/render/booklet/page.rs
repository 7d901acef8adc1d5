//! The boards on one page. Lengths are in points.

use pdf_writer::Content;
use pdf_writer::types::LineCapStyle;

use super::paper::Paper;
use super::pdf::{BOLD, DIGIT_WIDTH, LETTER_WIDTH, REGULAR, centred, draw_figures, write};
use crate::board::{Cell, Grid};
use crate::render::drawing::Drawing;
use crate::variant::Variant;

pub const MARGIN: f32 = 50.0;
/// The room between boards, and for the heading above each.
const GAP: f32 = 26.0;
const HEADING: f32 = 20.0;

/// One board on a page.
pub struct PrintedBoard<'a> {
    pub number: usize,
    pub remark: String,
    pub variant: &'a Variant,
    pub solution: Option<Grid>,
}

impl PrintedBoard<'_> {
    /// Draws it with its top left corner at a point.
    fn draw(&self, page: &mut Content, (left, top): (f32, f32), side: f32) {
        let number = self.number.to_string();
        write(page, BOLD, 12.0, (left, top + 7.0), &number);
        let indent = 12.0 * DIGIT_WIDTH * number.len() as f32 + 8.0;
        let size = ((side - indent) / (LETTER_WIDTH * self.remark.len() as f32)).min(10.0);
        write(page, REGULAR, size, (left + indent, top + 7.0), &self.remark);

        let (puzzle, drawing) = (self.variant.without_rules(), Drawing::of(self.variant.rules()));
        let margin = if drawing.has_outside_clues { Drawing::MARGIN } else { 0.0 };
        let step = side / (9.0 + 2.0 * margin);
        let (left, top, side) = (left + margin * step, top - margin * step, 9.0 * step);
        draw_figures(page, &drawing.under, (left, top), step);

        page.set_line_cap(LineCapStyle::ProjectingSquareCap);
        // The boxes' lines are drawn last, over the cells'.
        let thick_every = if drawing.has_boxes { 3 } else { 9 };
        for (every, grey, width) in [(1, 0.45, 0.4), (thick_every, 0.0, 1.0 + side / 300.0)] {
            page.set_stroke_gray(grey).set_line_width(width);
            for offset in (0..=9u8).step_by(every).map(|line| f32::from(line) * step) {
                page.move_to(left + offset, top).line_to(left + offset, top - side);
                page.move_to(left, top - offset).line_to(left + side, top - offset);
            }
            page.stroke();
        }
        draw_figures(page, &drawing.over, (left, top), step);

        for cell in Cell::all() {
            let x = left + (cell.column() as f32 + 0.5) * step;
            let y = top - (cell.row() as f32 + 0.5) * step;
            match (puzzle.given(cell), self.solution) {
                (Some(given), _) => centred(page, BOLD, 0.6 * step, (x, y), given),
                (None, Some(grid)) => {
                    centred(page, REGULAR, 0.6 * step, (x, y), grid.digit(cell));
                }
                (None, None) if puzzle.has_marks() => {
                    let (y, step) = match drawing.numbered.contains(cell) {
                        true => (y - 0.09 * step, 0.7 * step),
                        false => (y, step),
                    };
                    for digit in puzzle.marks(cell) {
                        let shift = |place: usize| (place as f32 - 1.0) * 0.3 * step;
                        let at = (x + shift(digit.index() % 3), y - shift(digit.index() / 3));
                        centred(page, REGULAR, 0.26 * step, at, digit);
                    }
                }
                (None, None) => {}
            }
        }
    }
}

/// A page laid out for `room` boards, in as many columns as make them largest.
pub fn page(boards: &[PrintedBoard<'_>], room: usize, paper: Paper) -> Content {
    let (page_width, page_height) = paper.size();
    let size = |columns: usize| {
        let width = (page_width - 2.0 * MARGIN + GAP) / columns as f32;
        let height = (page_height - 2.0 * MARGIN) / room.div_ceil(columns) as f32;
        (width - GAP).min(height - HEADING - GAP / 2.0)
    };
    let columns = (1..=room).rev().max_by(|&a, &b| size(a).total_cmp(&size(b))).unwrap_or(1);
    let side = size(columns);
    let left = (page_width - columns as f32 * (side + GAP) + GAP) / 2.0;
    let row_height = (page_height - 2.0 * MARGIN) / room.div_ceil(columns) as f32;
    let spare = (row_height - side - HEADING).min(4.0 * GAP) / 2.0;

    let mut page = Content::new();
    for (place, board) in boards.iter().enumerate() {
        let x = left + (place % columns) as f32 * (side + GAP);
        let y = page_height - MARGIN - (place / columns) as f32 * row_height - HEADING - spare;
        board.draw(&mut page, (x, y), side);
    }
    page
}
