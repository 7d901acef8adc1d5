//! The picture of each kind of rule. The colours are those that setters commonly use.

use super::pen::{FINE, Pen, along, centre, centres, middle};
use super::{Drawing, Ink, Point};
use crate::board::{Cell, CellSet};
use crate::variant::geometry::direction;
use crate::variant::{Rule, RuleKind, Rules};

/// The width of a line that is itself the rule, and the radius of a circle around a digit.
const BROAD: f32 = 0.24;
const BULB: f32 = 0.38;

/// Three layers from the bottom up, so that no shade hides a line.
#[derive(Default)]
struct Layers {
    shades: Pen,
    lines: Pen,
    over: Pen,
    numbered: CellSet,
    has_outside_clues: bool,
}

impl Drawing {
    /// The drawing of these rules.
    pub fn of(rules: &Rules) -> Drawing {
        let mut layers = Layers::default();
        rules.iter().for_each(|rule| layers.draw(rule, rules));
        Drawing {
            under: [layers.shades.0, layers.lines.0].concat(),
            over: layers.over.0,
            numbered: layers.numbered,
            has_boxes: rules.keeps_boxes(),
            has_outside_clues: layers.has_outside_clues,
        }
    }
}

impl Layers {
    fn draw(&mut self, rule: &Rule, rules: &Rules) {
        use RuleKind::*;
        let cells = rule.cells();
        let each = || cells.iter().copied().map(centre);
        match rule.kind() {
            AntiKnight | AntiKing | NonConsecutive | DisjointGroups | NoBoxes => {}
            AllWhiteDots | AllBlackDots | AllXv => {}
            Diagonals | RisingDiagonal | FallingDiagonal => self.diagonals(rule.kind()),
            Windoku => self.shades.shade(&rule.groups().concat(), Ink::Silver),
            Jigsaw => self.borders(rules),
            ExtraRegion => self.area(cells, Ink::Silver),
            Clone => cells.chunks(cells.len() / 2).for_each(|half| self.area(half, Ink::Yellow)),
            RowIndexer => self.shades.shade(cells, Ink::Blue),
            ColumnIndexer => self.shades.shade(cells, Ink::Red),
            BoxIndexer => self.shades.shade(cells, Ink::Green),
            Cage => self.cage(rule, true),
            Sum => self.cage(rule, false),
            Odd => each().for_each(|at| self.lines.disc(at, BULB, Ink::Grey)),
            Even => each().for_each(|at| self.lines.square(at, 2.0 * BULB, Ink::Grey)),
            Minimum | Maximum => self.extremes(rule, rules),
            WhiteDot => self.dot(rule, Ink::Snow, 1),
            BlackDot => self.dot(rule, Ink::Coal, 2),
            X => self.tag(middle(cells), 0.3, "X"),
            V => self.tag(middle(cells), 0.3, "V"),
            Quadruple => self.quadruple(rule),
            Arrow => self.arrow(cells, 1),
            PillArrow => self.arrow(cells, rule.clue() as usize),
            LittleKiller | Sandwich | XSum | Skyscraper => self.outside_clue(rule),
            Thermo => self.thermometer(cells, Ink::Grey),
            SlowThermo => self.thermometer(cells, Ink::Orange),
            Between => self.line_between_rings(cells, Ink::Slate),
            DoubleArrow => self.line_between_rings(cells, Ink::Red),
            Lockout => self.lockout(rule),
            Whisper => {
                self.lines.line(centres(cells), BROAD, Ink::Green);
                self.unusual_number(rule, 5);
            }
            Palindrome => self.lines.line(centres(cells), BROAD, Ink::Grey),
            Renban => self.lines.line(centres(cells), BROAD, Ink::Pink),
            Nabner => self.lines.line(centres(cells), BROAD, Ink::Yellow),
            RegionSum => self.lines.line(centres(cells), BROAD, Ink::Blue),
            Entropic => self.lines.line(centres(cells), BROAD, Ink::Orange),
            Modular => self.lines.line(centres(cells), BROAD, Ink::Teal),
            Zipper => {
                self.lines.line(centres(cells), BROAD, Ink::Violet);
                let fold = &cells[(cells.len() - 1) / 2..=cells.len() / 2];
                self.lines.disc(middle(fold), BROAD, Ink::Violet);
            }
        }
    }

    fn diagonals(&mut self, kind: RuleKind) {
        if kind != RuleKind::RisingDiagonal {
            self.lines.line(vec![(0.0, 0.0), (9.0, 9.0)], FINE, Ink::Blue);
        }
        if kind != RuleKind::FallingDiagonal {
            self.lines.line(vec![(0.0, 9.0), (9.0, 0.0)], FINE, Ink::Blue);
        }
    }

    fn borders(&mut self, rules: &Rules) {
        for region in rules.regions() {
            self.over.outline(region, 0.0, 0.06, false, Ink::Black);
        }
    }

    /// Shaded cells, outlined so that two areas can touch.
    fn area(&mut self, cells: &[Cell], ink: Ink) {
        self.shades.shade(cells, ink);
        self.lines.outline(cells.iter().copied().collect(), 0.05, 0.02, false, Ink::Slate);
    }

    fn cage(&mut self, rule: &Rule, is_dashed: bool) {
        let cells: CellSet = rule.cells().iter().copied().collect();
        self.lines.outline(cells, 0.07, 0.02, is_dashed, Ink::Black);
        if let (Some(total), Some(first)) = (rule.number(), cells.iter().next()) {
            self.corner_tag(first, total);
        }
    }

    /// Chevrons that point from the greater cell to the smaller.
    fn extremes(&mut self, rule: &Rule, rules: &Rules) {
        self.shades.shade(rule.cells(), Ink::Silver);
        for [cell, other] in rules.compared_by(rule) {
            let (down, right) = direction(cell, other);
            let outwards = (right as f32, down as f32);
            let (reach, step) = match rule.kind() {
                RuleKind::Maximum => (0.45, outwards),
                _ => (0.35, (-outwards.0, -outwards.1)),
            };
            self.lines.arrowhead(along(centre(cell), outwards, reach), step, 0.13, Ink::Slate);
        }
    }

    /// A dot with an unusual number is a ring around it: thin if white, and thick if black.
    fn dot(&mut self, rule: &Rule, ink: Ink, usual: u32) {
        let at = middle(rule.cells());
        if rule.clue() == usual {
            self.over.disc(at, 0.12, Ink::Black);
            self.over.disc(at, 0.095, ink);
        } else {
            self.over.disc(at, if ink == Ink::Coal { 0.2 } else { 0.155 }, Ink::Black);
            self.over.disc(at, 0.13, Ink::White);
            self.over.label(at, 0.2, rule.clue());
        }
    }

    fn quadruple(&mut self, rule: &Rule) {
        let (x, y) = middle(rule.cells());
        self.over.ring((x, y), 0.27, Ink::Black);
        let digits = rule.listed_digits();
        let rows = digits.len().div_ceil(2) as f32;
        for (row, pair) in digits.chunks(2).enumerate() {
            let text = Vec::from_iter(pair.iter().map(u8::to_string)).join(" ");
            self.over.label((x, y + 0.19 * (row as f32 - (rows - 1.0) / 2.0)), 0.2, text);
        }
    }

    /// An arrow from a pill of so many cells. A pill of one is a circle.
    fn arrow(&mut self, cells: &[Cell], pill_length: usize) {
        let (pill, shaft) = cells.split_at(pill_length);
        let distance = |cell: &&Cell| {
            cell.row().abs_diff(shaft[0].row()) + cell.column().abs_diff(shaft[0].column())
        };
        let root = pill.iter().min_by_key(distance).copied();
        let points = Vec::from_iter(root.into_iter().chain(shaft.iter().copied()).map(centre));
        if let [.., before, tip] = points[..] {
            self.lines.arrowhead(tip, (tip.0 - before.0, tip.1 - before.1), 0.22, Ink::Slate);
        }
        self.lines.line(points, FINE, Ink::Slate);
        self.lines.line(centres(pill), 2.0 * (BULB + FINE), Ink::Slate);
        self.lines.line(centres(pill), 2.0 * BULB, Ink::White);
    }

    fn thermometer(&mut self, cells: &[Cell], ink: Ink) {
        self.lines.line(centres(cells), BROAD, ink);
        self.lines.disc(centre(cells[0]), BULB, ink);
    }

    fn line_between_rings(&mut self, cells: &[Cell], ink: Ink) {
        self.lines.line(centres(cells), 1.5 * FINE, ink);
        for end in [cells[0], cells[cells.len() - 1]] {
            self.lines.disc(centre(end), BULB + FINE, ink);
            self.lines.disc(centre(end), BULB, Ink::White);
        }
    }

    /// A line between two diamonds.
    fn lockout(&mut self, rule: &Rule) {
        let cells = rule.cells();
        self.lines.line(centres(cells), 1.5 * FINE, Ink::Blue);
        for end in [cells[0], cells[cells.len() - 1]].map(centre) {
            let steps = [(1.0, 0.0), (0.0, 1.0), (-1.0, 0.0), (0.0, -1.0), (1.0, 0.0)];
            self.lines.disc(end, 0.42, Ink::White);
            self.lines.line(steps.map(|step| along(end, step, 0.45)).into(), FINE, Ink::Blue);
        }
        self.unusual_number(rule, 4);
    }

    /// A sandwich's number is bare, an X-sum's is in a circle, and a skyscraper's in a square.
    fn outside_clue(&mut self, rule: &Rule) {
        self.has_outside_clues = true;
        let (first, last) = (rule.cells()[0], rule.cells()[rule.cells().len() - 1]);
        let (down, right) = match direction(first, last) {
            // The diagonal of one corner cell runs across that corner.
            (0, 0) if first.row() == first.column() => (1, -1),
            (0, 0) => (1, 1),
            step => step,
        };
        let step = (right as f32, down as f32);
        let (x, y) = centre(first);
        let at = (x - 0.88 * step.0, y - 0.88 * step.1);
        match rule.kind() {
            RuleKind::XSum => self.over.ring(at, 0.3, Ink::Slate),
            RuleKind::Skyscraper => {
                self.over.square(at, 0.54, Ink::Slate);
                self.over.square(at, 0.49, Ink::White);
            }
            RuleKind::LittleKiller => {
                let tip = along(at, step, 0.48);
                self.over.line(vec![along(at, step, 0.27), tip], FINE, Ink::Slate);
                self.over.arrowhead(tip, step, 0.12, Ink::Slate);
            }
            _ => {}
        }
        self.over.label(at, 0.36, rule.clue());
    }

    fn unusual_number(&mut self, rule: &Rule, usual: u32) {
        if rule.clue() != usual {
            self.corner_tag(rule.cells()[0], rule.clue());
        }
    }

    fn corner_tag(&mut self, cell: Cell, number: u32) {
        self.numbered = self.numbered | cell.into();
        let ((x, y), text) = (centre(cell), number.to_string());
        self.tag((x - 0.42 + 0.075 * text.len() as f32, y - 0.33), 0.26, &text);
    }

    /// Text on a white ground, which interrupts any line beneath it.
    fn tag(&mut self, (x, y): Point, size: f32, text: &str) {
        let reach = 0.3 * size * (text.len() - 1) as f32;
        self.over.line(vec![(x - reach, y), (x + reach, y)], size, Ink::White);
        self.over.label((x, y), size, text);
    }
}
