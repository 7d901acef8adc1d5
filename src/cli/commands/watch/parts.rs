//! What every frame is made of: the colours, the figures and the row of generators.

use anstyle::{AnsiColor, Style};
use celldance::render::grouped;
use celldance::{Cell, Move, Opening, Rules, Show};
use console::Alignment;

use crate::cli::Console;

pub const GIVEN: Style = Style::new().bold();
pub const HELD: Style = AnsiColor::Cyan.on_default();
pub const FORCED: Style = AnsiColor::Magenta.on_default();
pub const SOLVED: Style = AnsiColor::Green.on_default();
pub const FAINT: Style = Style::new().dimmed();
pub const FORWARD: Style = AnsiColor::Green.on_default().invert();
pub const BACK: Style = AnsiColor::Red.on_default().invert();

pub fn style(show: &Show, cell: Cell) -> Style {
    let is_active = show.active() == Some(cell);
    match show.last_move() {
        Some(Move::Forward(..)) if is_active => FORWARD,
        Some(Move::Back(_)) if is_active => BACK,
        _ if show.is_given(cell) => GIVEN,
        _ if show.solution().is_some() => SOLVED,
        _ if show.dance().holders().contains(&cell) => HELD,
        _ if show.dance().digit(cell).is_some() => FORCED,
        _ => FAINT,
    }
}

/// A cell of the board, as one character.
pub fn symbol(show: &Show, cell: Cell, console: &Console) -> String {
    console.paint(style(show, cell), show.digit(cell).map_or("_".into(), |digit| digit.to_string()))
}

pub fn describe(show: &Show) -> String {
    match show.last_move() {
        _ if show.is_over() => ending(show),
        None => "Ready".into(),
        Some(Move::Forward(cell, digit)) => format!("{cell} writes {digit}: forward ->"),
        Some(Move::Back(cell)) => format!("{cell} has no digit left: <- back"),
        Some(Move::Solution(_)) => "Off the right end: a solution".into(),
    }
}

fn ending(show: &Show) -> String {
    match show.solutions() {
        count if show.is_at_limit() => format!("Done: {} found, as asked", grouped(count)),
        0 => "Done: there is no solution".into(),
        1 => "Solved: this is the only solution".into(),
        count => format!("Solved: the last of {} solutions", grouped(count)),
    }
}

/// Which dance this is and why, and its last move.
pub fn heading(show: &Show) -> Vec<String> {
    let name = if show.dance().is_plain() { "The plain dance" } else { "The pruned dance" };
    let note = match show.opening() {
        Opening::PlainInstead => "(pruning leaves nothing to choose)",
        Opening::PlainOnOffer => "leaves nothing to choose: p for plain",
        _ => "",
    };
    vec![name.into(), note.into(), describe(show)]
}

pub fn figures(show: &Show) -> [String; 4] {
    [
        format!("depth {:<2}", show.dance().holders().len()),
        format!("stack {} bytes", show.dance().stack_bytes()),
        format!("resumes {}", grouped(show.dance().resumes())),
        format!("solutions {}", grouped(show.solutions())),
    ]
}

/// The digits that the last move passed over and why, wrapped to `width`.
pub fn struck(show: &Show, width: usize) -> Vec<String> {
    let struck = if show.active().is_some() { show.dance().struck() } else { Vec::new() };
    let clauses = struck.chunk_by(|a, b| a.reason == b.reason).map(|same| {
        let digits: String = same.iter().map(|struck| struck.digit.to_string()).collect();
        format!("{digits}: {}", same[0].reason)
    });
    wrapped("not", clauses, width)
}

/// A variant's rules in brief, wrapped to `width`: as many as fit in so many lines.
pub fn rules(rules: &Rules, width: usize, most_lines: usize) -> Vec<String> {
    const MORE: &str = "; ...";
    let mut lines = wrapped("rules:", rules.iter().map(|rule| rule.brief()), width - MORE.len());
    if lines.len() > most_lines {
        lines.truncate(most_lines);
        lines[most_lines - 1] += MORE;
    }
    lines
}

/// Lines that each open with `label`, and hold as many of the clauses as fit.
fn wrapped(label: &str, clauses: impl Iterator<Item = String>, width: usize) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for clause in clauses {
        match lines.last_mut().filter(|line| line.len() + 2 + clause.len() <= width) {
            Some(line) => *line += &format!("; {clause}"),
            None => lines.push(format!("{label} {clause}")),
        }
    }
    lines
}

/// Puts the lines of `right` beside the first lines of `left`.
pub fn beside(left: Vec<String>, right: Vec<String>) -> Vec<String> {
    let width = left.iter().map(|line| console::measure_text_width(line)).max().unwrap_or(0);
    let mut right = right.into_iter();
    let join = |line: String| match right.next().filter(|text| !text.is_empty()) {
        Some(text) => format!("{}  {text}", console::pad_str(&line, width, Alignment::Left, None)),
        None => line,
    };
    left.into_iter().map(join).map(|line| line.trim_end().into()).collect()
}

/// A heading, then a character for each open cell, wrapped to `width`, over a pointer to the active
/// one.
pub fn row(show: &Show, width: usize, console: &Console) -> Vec<String> {
    let open = Vec::from_iter(Cell::all().filter(|&cell| !show.is_given(cell)));
    let symbol = |&cell: &Cell| {
        let text = match show.dance().digit(cell) {
            Some(digit) if show.dance().holders().contains(&cell) => digit.to_string(),
            Some(_) => "-".into(),
            None => ".".into(),
        };
        console.paint(style(show, cell), text)
    };
    let key = if show.dance().is_plain() { "" } else { ", - if forced" };
    let mut lines = vec![format!("The row of generators: each one's digit, . if idle{key}")];
    for cells in open.chunks(width) {
        let active = cells.iter().position(|&cell| Some(cell) == show.active());
        lines.push(cells.iter().map(symbol).collect());
        lines.push(active.map(|at| " ".repeat(at) + "^").unwrap_or_default());
    }
    lines
}

/// A frame that depends on no window, for a pipe and to leave behind on a terminal.
pub fn still(show: &Show, rules: &Rules, console: &Console) -> String {
    let board = celldance::render::frame(|cell| symbol(show, cell, console));
    // Keys do nothing here, so the note that names one is left out.
    let mut side = [heading(show), vec![String::new()], figures(show).into()].concat();
    if show.opening() == Opening::PlainOnOffer {
        side[1] = "leaves nothing to choose".into();
    }
    let mut lines = beside(board.lines().map(String::from).collect(), side);
    lines.extend(self::rules(rules, Cell::all().len(), usize::MAX));
    if !show.is_over() {
        lines.extend(struck(show, Cell::all().len()));
        lines.extend(row(show, Cell::all().len(), console));
    }
    lines.join("\n")
}
