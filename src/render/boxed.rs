//! Boards as boxed text.

use std::iter::repeat_n;

use anstyle::{AnsiColor, Style};
use textwrap::core::display_width;

use super::colour::Colour;
use crate::board::{Cell, CellSet, DigitSet, Grid, Puzzle};

const GIVEN: Style = Style::new().bold();
const FOUND: Style = AnsiColor::Cyan.on_default();
const MARKED: Style = AnsiColor::Yellow.on_default().bold().underline();

/// The puzzle as it was read, in a frame: its pencil marks if it has any, and otherwise its
/// givens, with `_` for blanks.
pub fn puzzle(puzzle: &Puzzle) -> String {
    if puzzle.has_marks() {
        return marks(puzzle);
    }
    framed([1; 9], |cell, text| {
        text.push(puzzle.given(cell).map_or('_', |digit| digit.ascii().into()));
    })
}

/// A solution in a frame. In colour, the givens stand out, and so do the `marked` cells.
pub fn solution(puzzle: &Puzzle, grid: &Grid, marked: CellSet, colour: Colour) -> String {
    framed([1; 9], |cell, text| {
        let style = match puzzle.given(cell) {
            _ if marked.contains(cell) => MARKED,
            Some(_) => GIVEN,
            None => FOUND,
        };
        *text += &colour.paint(style, grid.digit(cell));
    })
}

/// Every cell's pencil marks in a frame, with `∅` where none is left.
pub fn marks(puzzle: &Puzzle) -> String {
    frame(|cell| match puzzle.marks(cell) {
        DigitSet::EMPTY => "∅".into(),
        marks => marks.to_string(),
    })
}

/// Thirteen lines: any text for each cell, in colour or not, with rules between the boxes. A column
/// is as wide as its widest cell.
pub fn frame(text: impl Fn(Cell) -> String) -> String {
    fitted(1, text).0
}

/// [`frame`], with the columns named above it and the rows to its left.
pub fn labelled_frame(text: impl Fn(Cell) -> String) -> String {
    let (frame, widths) = fitted("c1".len(), text);
    let mut heading = String::from("   ");
    for (column, width) in widths.into_iter().enumerate() {
        let gap = if column % 3 == 0 { "  " } else { "" };
        heading += &format!("{gap}{:width$} ", format!("c{}", column + 1));
    }
    let mut labelled = format!("{}\n", heading.trim_end());
    let mut row = 0;
    for line in frame.lines() {
        if line.starts_with('|') {
            row += 1;
            labelled += &format!("r{row} {line}\n");
        } else {
            labelled += &format!("   {line}\n");
        }
    }
    labelled
}

/// The frame, and the widths of its columns, which are at least `least`.
fn fitted(least: usize, text: impl Fn(Cell) -> String) -> (String, [usize; 9]) {
    let texts: Vec<String> = Cell::all().map(text).collect();
    let mut widths = [least; 9];
    for (cell, text) in Cell::all().zip(&texts) {
        widths[cell.column()] = widths[cell.column()].max(display_width(text));
    }
    let frame = framed(widths, |cell, frame| {
        let text = &texts[cell.index()];
        *frame += text;
        frame.extend(repeat_n(' ', widths[cell.column()] - display_width(text)));
    });
    (frame, widths)
}

/// `write` appends a cell, as wide on screen as its column.
fn framed(widths: [usize; 9], write: impl Fn(Cell, &mut String)) -> String {
    let dashes = |stack: &[usize]| "-".repeat(stack.iter().sum::<usize>() + 4);
    let rule = format!("+{}+\n", widths.chunks(3).map(dashes).collect::<Vec<_>>().join("+"));
    let mut frame = rule.clone();
    for cell in Cell::all() {
        frame += if cell.column() % 3 == 0 { "| " } else { "" };
        write(cell, &mut frame);
        frame += if cell.column() == 8 { " |\n" } else { " " };
        frame += if cell.index() % 27 == 26 { &rule } else { "" };
    }
    frame
}
