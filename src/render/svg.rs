//! A 9x9 board to draw on, as SVG.

use std::fmt::Display;

use quick_xml::escape::partial_escape;

use super::drawing::{Drawing, Figure, kinds_in_words};
use super::words::{escaped, wrapped};
use crate::board::{Cell, Digit, Grid};
use crate::variant::{Rules, Variant};

/// The side of a cell.
pub const CELL: f64 = 60.0;
pub const MARGIN: f64 = 30.0;
pub const BOARD: f64 = 9.0 * CELL;
const CAPTION_HEIGHT: f64 = 20.0;
const CAPTION_COLUMNS: usize = 72;
/// The colour of lines and plain text.
pub const INK: &str = "#1f2430";
/// The colour of pencil marks and of the names of rows and columns.
pub const FAINT: &str = "#6b7280";
const FOUND: &str = "#2563eb";

/// A board, with a key and lines of text beneath it.
#[derive(Default)]
pub struct Picture {
    shapes: String,
    captions: Vec<String>,
    key_rows: u8,
}

/// The centre of a cell.
pub fn centre(cell: Cell) -> (f64, f64) {
    let along = |line: usize| MARGIN + (line as f64 + 0.5) * CELL;
    (along(cell.column()), along(cell.row()))
}

/// The centre of a pencil mark: the nine of a cell stand like a telephone's keys.
pub fn mark_centre(cell: Cell, digit: Digit) -> (f64, f64) {
    let (x, y) = centre(cell);
    let key = digit.get() - 1;
    let offset = |place: u8| (f64::from(place) - 1.0) * CELL / 3.0;
    (x + offset(key % 3), y + offset(key / 3))
}

impl Picture {
    /// Adds raw SVG, which must hold no text of a user's.
    pub fn shape(&mut self, element: impl Display) {
        self.shapes += &format!("{element}\n");
    }

    /// Fills a square around a point.
    pub fn square(&mut self, (x, y): (f64, f64), side: f64, fill: &str) {
        let (x, y) = (x - side / 2.0, y - side / 2.0);
        self.shape(format_args!(
            r#"<rect x="{x}" y="{y}" width="{side}" height="{side}" fill="{fill}"/>"#
        ));
    }

    /// Writes text centred on a point.
    pub fn text(&mut self, (x, y): (f64, f64), size: f64, fill: &str, text: impl Display) {
        let baseline = (y + size * 0.36).round();
        let text = as_xml(&text.to_string());
        self.shape(format_args!(
            r#"<text x="{x}" y="{baseline}" font-size="{size}" fill="{fill}">{text}</text>"#
        ));
    }

    /// Adds a row of labelled colours directly beneath the board.
    pub fn key<'a>(&mut self, entries: impl Iterator<Item = (&'a str, &'a str)>) {
        let entries: Vec<_> = entries.collect();
        let width = BOARD / entries.len() as f64;
        let y = self.key_row() - 10.0;
        for (place, (fill, label)) in entries.into_iter().enumerate() {
            let x = MARGIN + place as f64 * width;
            self.shape(format_args!(
                r#"<rect x="{x}" y="{y}" width="{width}" height="20" fill="{fill}"/>"#
            ));
            self.text((x + width / 2.0, y + 10.0), 12.0, INK, label);
        }
    }

    /// Adds a paragraph beneath the board.
    pub fn caption(&mut self, text: &str) {
        self.captions.extend(wrapped(text, CAPTION_COLUMNS, "", "").lines().map(String::from));
    }

    /// Starts another row of the key, and gives the height of its middle.
    pub fn key_row(&mut self) -> f64 {
        self.key_rows += 1;
        BOARD + MARGIN + CAPTION_HEIGHT * f64::from(self.key_rows)
    }

    /// Writes a line of small text that starts at a point on its baseline.
    pub fn label(&mut self, (x, y): (f64, f64), text: &str) {
        let text = as_xml(text);
        self.shape(format_args!(
            r#"<text x="{x}" y="{y}" font-size="13" fill="{INK}" text-anchor="start">{text}</text>"#
        ));
    }

    /// [`Picture::grid`], with a variant's figures and a caption that names its rules. Clues
    /// outside the grid make all that is there so far smaller.
    pub fn grid_and_rules(&mut self, rules: &Rules, drawing: &Drawing) {
        // Multiplying the colours lets the digits and shades beneath them show.
        self.figures(&drawing.under, "multiply");
        self.grid(if drawing.has_boxes { 3 } else { 9 });
        self.figures(&drawing.over, "normal");
        if drawing.has_outside_clues {
            let middle = MARGIN + BOARD / 2.0;
            self.shapes = scaled(&self.shapes, (middle, middle), 0.9);
        }
        if !rules.is_empty() {
            self.caption(&format!("Rules: {}", kinds_in_words(rules)));
        }
    }

    /// Has `draw` put the pencil marks of `cell`, clear of any number in its corner.
    pub fn marks(&mut self, cell: Cell, drawing: &Drawing, draw: impl FnOnce(&mut Picture)) {
        let start = self.shapes.len();
        draw(self);
        if drawing.numbered.contains(cell) {
            let ((x, y), marks) = (centre(cell), self.shapes.split_off(start));
            self.shapes += &scaled(&marks, (x, y + 0.3 * CELL), 0.7);
        }
    }

    fn figures(&mut self, figures: &[Figure], blend: &str) {
        if !figures.is_empty() {
            self.shape(format_args!(
                r#"<g transform="translate({MARGIN} {MARGIN}) scale({CELL})" style="mix-blend-mode:{blend}">"#
            ));
            figures.iter().for_each(|figure| self.shape(figure));
            self.shape("</g>");
        }
    }

    /// Draws the lines between the cells, over what is there so far.
    pub fn grid(&mut self, thick_every: u8) {
        for line in 0..=9 {
            let at = MARGIN + f64::from(line) * CELL;
            let width = if line % thick_every == 0 { 2.5 } else { 0.6 };
            self.shape(format_args!(
                r#"<path d="M{at} {MARGIN}v{BOARD}M{MARGIN} {at}h{BOARD}" stroke="{INK}" stroke-width="{width}" stroke-linecap="square"/>"#
            ));
        }
    }

    pub fn name_rows_and_columns(&mut self) {
        for line in 1..=9 {
            let at = MARGIN + (f64::from(line) - 0.5) * CELL;
            self.text((at, MARGIN / 2.0), 12.0, FAINT, format_args!("c{line}"));
            self.text((MARGIN / 2.0, at), 12.0, FAINT, format_args!("r{line}"));
        }
    }

    /// The document with this picture alone.
    pub fn finish(self, title: &str) -> String {
        document(title, [self])
    }
}

/// One document with the pictures one under another.
pub fn document(title: &str, pictures: impl IntoIterator<Item = Picture>) -> String {
    let width = BOARD + 2.0 * MARGIN;
    let mut height = 0.0;
    let mut shapes = String::new();
    for mut picture in pictures {
        let mut bottom = width + CAPTION_HEIGHT * f64::from(picture.key_rows);
        for caption in std::mem::take(&mut picture.captions) {
            picture.label((MARGIN, bottom), &caption);
            bottom += CAPTION_HEIGHT;
        }
        shapes += &match shapes.is_empty() {
            true => picture.shapes,
            false => format!("<g transform=\"translate(0 {height})\">\n{}</g>\n", picture.shapes),
        };
        height += bottom;
    }
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" \
         viewBox=\"0 0 {width} {height}\" font-family=\"sans-serif\" text-anchor=\"middle\">\n\
         <title>{}</title>\n<rect width=\"100%\" height=\"100%\" fill=\"#fff\"/>\n{shapes}</svg>\n",
        as_xml(title),
    )
}

/// The `shapes`, made smaller around a point.
fn scaled(shapes: &str, (x, y): (f64, f64), scale: f64) -> String {
    format!(
        "<g transform=\"translate({x} {y}) scale({scale}) translate(-{x} -{y})\">\n{shapes}</g>\n"
    )
}

fn as_xml(text: &str) -> String {
    partial_escape(escaped(text)).into_owned()
}

/// A clean picture of a puzzle or a variant, with its pencil marks if it has any.
pub fn puzzle_svg(puzzle: impl Into<Variant>) -> String {
    let variant = puzzle.into();
    let (puzzle, drawing) = (variant.without_rules(), Drawing::of(variant.rules()));
    let mut picture = Picture::default();
    for cell in Cell::all() {
        if let Some(digit) = puzzle.given(cell) {
            picture.text(centre(cell), 36.0, INK, digit);
        } else if puzzle.has_marks() {
            picture.marks(cell, &drawing, |picture| {
                for digit in puzzle.marks(cell) {
                    picture.text(mark_centre(cell, digit), 14.0, FAINT, digit);
                }
            });
        }
    }
    picture.grid_and_rules(variant.rules(), &drawing);
    picture.finish(&format!("A Sudoku with {} clues", puzzle.given_count()))
}

/// A clean picture of a puzzle's or a variant's solution, with the givens darker than the rest.
pub fn solution_svg(puzzle: impl Into<Variant>, grid: &Grid) -> String {
    let variant = puzzle.into();
    let mut picture = Picture::default();
    for cell in Cell::all() {
        let ink = if variant.without_rules().given(cell).is_some() { INK } else { FOUND };
        picture.text(centre(cell), 36.0, ink, grid.digit(cell));
    }
    picture.grid_and_rules(variant.rules(), &Drawing::of(variant.rules()));
    picture.finish("A solved Sudoku")
}
