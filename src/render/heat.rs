//! The heat map: each candidate coloured by its share of the solutions.

use anstyle::{Ansi256Color, AnsiColor, Style};
use num_bigint::BigUint;
use num_traits::{One, ToPrimitive, Zero};

use super::boxed::{frame, labelled_frame};
use super::colour::Colour;
use super::drawing::Drawing;
use super::svg::{self, Picture};
use super::words::grouped;
use crate::board::{Cell, Digit, Puzzle};
use crate::index::CandidateCounts;
use crate::variant::{Rules, Variant};

/// A band of shares, with its colour on a terminal and in a picture.
struct Shade {
    below: f64,
    label: &'static str,
    terminal: u8,
    picture: &'static str,
}

impl Shade {
    fn style(&self) -> Style {
        AnsiColor::Black.on(Ansi256Color(self.terminal))
    }
}

/// From cold to hot. The steps are closer at the low end, where most candidates lie.
const SHADES: [Shade; 5] = [
    Shade { below: 0.05, label: "under 5%", terminal: 153, picture: "#b3d4f5" },
    Shade { below: 0.15, label: "5-15%", terminal: 230, picture: "#fdf6cf" },
    Shade { below: 0.30, label: "15-30%", terminal: 222, picture: "#fdd985" },
    Shade { below: 0.60, label: "30-60%", terminal: 215, picture: "#fba95c" },
    Shade { below: f64::INFINITY, label: "60% and up", terminal: 203, picture: "#f4705a" },
];
const FORCED: &str = "#15803d";
const FORCED_STYLE: Style = AnsiColor::Green.on_default().bold();
const MOST_CLUES_NAMED: usize = 23;

/// Each candidate of a puzzle, coloured by its share of the solutions, with the clues that leave
/// the fewest solutions underlined or circled.
#[derive(Clone, Debug)]
pub struct HeatMap<'a> {
    puzzle: &'a Puzzle,
    rules: Rules,
    /// The candidates that occur in some solution.
    marks: Puzzle,
    counts: &'a CandidateCounts,
    best_clues: Vec<(Cell, Digit)>,
}

impl<'a> HeatMap<'a> {
    /// The map of `puzzle`, from its [`Puzzle::candidate_counts`].
    pub fn new(puzzle: &'a Puzzle, counts: &'a CandidateCounts) -> Self {
        let (marks, best_clues) = (counts.candidates(), counts.best_clues());
        HeatMap { puzzle, rules: Rules::CLASSIC, marks, counts, best_clues }
    }

    /// The map of `variant`, from its [`Variant::candidate_counts`]. Its picture has the rules.
    pub fn of_variant(variant: &'a Variant, counts: &'a CandidateCounts) -> Self {
        HeatMap { rules: variant.rules().clone(), ..HeatMap::new(variant.without_rules(), counts) }
    }

    /// A pencil-mark grid, with the findings as comment lines beneath so that it reads back.
    pub fn text(&self, colour: Colour) -> String {
        frame(|cell| self.painted(cell, colour)) + &self.footer(colour)
    }

    /// [`HeatMap::text`], with the rows and columns named.
    pub fn labelled_text(&self, colour: Colour) -> String {
        labelled_frame(|cell| self.painted(cell, colour)) + &self.footer(colour)
    }

    /// A comment line for each cell that is not forced, with the count of each of its digits.
    pub fn counts_text(&self) -> String {
        let line = |cell: Cell| {
            let count = |digit| format!("{digit} in {}", grouped(self.counts.get(cell, digit)));
            let counts: Vec<String> = self.marks.marks(cell).iter().map(count).collect();
            format!("# {cell}: {}\n", counts.join("; "))
        };
        Cell::all().filter(|&cell| self.marks.marks(cell).len() > 1).map(line).collect()
    }

    /// The map as an SVG document.
    pub fn svg(&self) -> String {
        let drawing = Drawing::of(&self.rules);
        let mut picture = Picture::default();
        for cell in Cell::all() {
            let centre = svg::centre(cell);
            match (self.puzzle.given(cell), self.marks.given(cell)) {
                (Some(given), _) => picture.text(centre, 32.0, svg::INK, given),
                (None, Some(forced)) => {
                    picture.square(centre, svg::CELL, "#e3f6e8");
                    picture.text(centre, 32.0, FORCED, forced);
                }
                (None, None) => picture.marks(cell, &drawing, |into| self.draw_marks(into, cell)),
            }
        }
        picture.grid_and_rules(&self.rules, &drawing);
        if !drawing.has_outside_clues {
            picture.name_rows_and_columns();
        }
        picture.key(
            SHADES.iter().map(|shade| (shade.picture, shade.label)).chain([("#9fdcb0", "forced")]),
        );
        for finding in self.findings() {
            picture.caption(&finding);
        }
        picture.finish("Each candidate's share of the solutions")
    }

    fn draw_marks(&self, picture: &mut Picture, cell: Cell) {
        for digit in self.marks.marks(cell).iter() {
            let (x, y) = svg::mark_centre(cell, digit);
            picture.square((x, y), svg::CELL / 3.0, self.shade(cell, digit).picture);
            picture.text((x, y), 13.0, svg::INK, digit);
            if self.best_clues.contains(&(cell, digit)) {
                picture.shape(format_args!(r#"<circle cx="{x}" cy="{y}" r="8.5" fill="none" stroke="{}" stroke-width="1.5"/>"#, svg::INK));
            }
        }
    }

    fn painted(&self, cell: Cell, colour: Colour) -> String {
        let paint = |digit: Digit| {
            let style = match self.marks.given(cell) {
                Some(_) if self.puzzle.given(cell).is_some() => Style::new().bold(),
                Some(_) => FORCED_STYLE,
                None if self.best_clues.contains(&(cell, digit)) => {
                    self.shade(cell, digit).style().underline()
                }
                None => self.shade(cell, digit).style(),
            };
            colour.paint(style, digit)
        };
        let marks = self.marks.marks(cell);
        if marks.is_empty() { "∅".into() } else { marks.iter().map(paint).collect() }
    }

    /// What stands under the grid: the rules, and then the key and the findings as comments.
    fn footer(&self, colour: Colour) -> String {
        let mut comments = self.findings();
        if colour != Colour::Off && !self.best_clues.is_empty() {
            let sample = |shade: &Shade| colour.paint(shade.style(), format!(" {} ", shade.label));
            let shades: String = SHADES.iter().map(sample).collect();
            let forced = colour.paint(FORCED_STYLE, "forced");
            comments.insert(0, format!("Share of solutions: {shades} {forced}"));
        }
        let comments: String = comments.iter().map(|comment| format!("# {comment}\n")).collect();
        self.rules.to_lines() + &comments
    }

    fn shade(&self, cell: Cell, digit: Digit) -> &'static Shade {
        let as_float = |count: BigUint| count.to_f64().unwrap_or(f64::INFINITY);
        let share = as_float(self.counts.get(cell, digit)) / as_float(self.counts.total());
        &SHADES[SHADES.partition_point(|shade| shade.below <= share)]
    }

    /// What the map shows, in sentences.
    fn findings(&self) -> Vec<String> {
        let total = self.counts.total();
        let Some(&(cell, digit)) = self.best_clues.first() else {
            return match total.is_zero() {
                true => vec!["No solution.".into()],
                false => vec!["One solution: every cell is forced.".into()],
            };
        };
        let open = Cell::all().filter(|&cell| self.puzzle.given(cell).is_none());
        let forced = open.clone().filter(|&cell| self.marks.given(cell).is_some()).count();
        let summary = format!(
            "Solutions: {}. Forced cells: {forced} of the {} open.",
            grouped(total),
            open.count()
        );

        let advice = match self.counts.get(cell, digit) {
            left if left.is_one() => "Each of these clues makes the puzzle unique:".into(),
            left => format!("These clues cut the count most, to {}:", grouped(left)),
        };
        let named = self.best_clues.iter().take(MOST_CLUES_NAMED);
        let mut clues = Vec::from_iter(named.map(|(cell, digit)| format!("{cell}={digit}")));
        if self.best_clues.len() > MOST_CLUES_NAMED {
            clues.push(format!("and {} more", self.best_clues.len() - MOST_CLUES_NAMED));
        }
        [summary, advice].into_iter().chain(clues.chunks(8).map(|line| line.join(", "))).collect()
    }
}
