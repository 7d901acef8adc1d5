//! The shapes that rules are drawn with.

use super::{Figure, Ink, Point};
use crate::board::{Cell, CellSet};
use crate::variant::geometry::moved;

/// The width of a fine line, such as an arrow's shaft or a circle's rim.
pub const FINE: f32 = 0.045;

pub fn centre(cell: Cell) -> Point {
    (cell.column() as f32 + 0.5, cell.row() as f32 + 0.5)
}

pub fn centres(cells: &[Cell]) -> Vec<Point> {
    cells.iter().copied().map(centre).collect()
}

/// The middle of some cells: the side of two, or the corner of four.
pub fn middle(cells: &[Cell]) -> Point {
    let (x, y) = centres(cells).iter().fold((0.0, 0.0), |(x, y), at| (x + at.0, y + at.1));
    (x / cells.len() as f32, y / cells.len() as f32)
}

/// The point that lies `length` from `start`, along `step`.
pub fn along(start: Point, step: Point, length: f32) -> Point {
    let scale = length / step.0.hypot(step.1).max(f32::EPSILON);
    (start.0 + scale * step.0, start.1 + scale * step.1)
}

/// Collects one layer's figures.
#[derive(Default)]
pub struct Pen(pub Vec<Figure>);

impl Pen {
    pub fn line(&mut self, mut points: Vec<Point>, width: f32, ink: Ink) {
        // A line of one cell is a dot, which takes two points.
        if let [only] = points[..] {
            points.push(only);
        }
        self.0.push(Figure::Line { points, width, is_dashed: false, ink });
    }

    pub fn square(&mut self, centre: Point, side: f32, ink: Ink) {
        self.0.push(Figure::Square { centre, side, ink });
    }

    pub fn shade(&mut self, cells: &[Cell], ink: Ink) {
        cells.iter().for_each(|&cell| self.square(centre(cell), 1.0, ink));
    }

    pub fn disc(&mut self, centre: Point, radius: f32, ink: Ink) {
        self.0.push(Figure::Disc { centre, radius, ink });
    }

    /// A white disc with a rim.
    pub fn ring(&mut self, centre: Point, radius: f32, rim: Ink) {
        self.disc(centre, radius, rim);
        self.disc(centre, radius - 0.6 * FINE, Ink::White);
    }

    pub fn label(&mut self, centre: Point, size: f32, text: impl ToString) {
        self.0.push(Figure::Label { centre, size, text: text.to_string() });
    }

    /// The two barbs of an arrow that ends at `tip`, and points along `step`.
    pub fn arrowhead(&mut self, tip: Point, (x, y): Point, length: f32, ink: Ink) {
        let points =
            vec![along(tip, (y - x, -x - y), length), tip, along(tip, (-x - y, x - y), length)];
        self.line(points, FINE, ink);
    }

    /// The outline of `cells`, which runs `inset` inside their outer sides.
    pub fn outline(&mut self, cells: CellSet, inset: f32, width: f32, is_dashed: bool, ink: Ink) {
        for cell in cells {
            let holds = |down, right| moved(cell, down, right).is_some_and(|c| cells.contains(c));
            for (down, right) in [(-1, 0), (0, 1), (1, 0), (0, -1)] {
                if holds(down, right) {
                    continue;
                }
                // A side stops short at an outer corner, and runs on at an inner one.
                let end = |turn: isize| {
                    let (on_down, on_right) = (turn * right, turn * down);
                    let reach =
                        match (holds(on_down, on_right), holds(on_down + down, on_right + right)) {
                            (false, _) => 0.5 - inset,
                            (true, false) => 0.5,
                            (true, true) => 0.5 + inset,
                        };
                    let side = along(centre(cell), (right as f32, down as f32), 0.5 - inset);
                    along(side, (on_right as f32, on_down as f32), reach)
                };
                self.0.push(Figure::Line { points: vec![end(-1), end(1)], width, is_dashed, ink });
            }
        }
    }
}
