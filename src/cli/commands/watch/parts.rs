//! What every frame is made of: the colours, the figures and the row of generators.

use anstyle::{AnsiColor, Style};
use celldance::render::grouped;
use celldance::{Cell, Move};

use super::show::Show;
use crate::cli::console::Console;

pub const GIVEN: Style = Style::new().bold();
pub const HELD: Style = AnsiColor::Cyan.on_default();
pub const FORCED: Style = AnsiColor::Magenta.on_default();
pub const SOLVED: Style = AnsiColor::Green.on_default();
pub const FAINT: Style = Style::new().dimmed();
pub const FORWARD: Style = AnsiColor::Green.on_default().invert();
pub const BACK: Style = AnsiColor::Red.on_default().invert();

pub fn style(show: &Show, cell: Cell) -> Style {
    let is_active = show.active() == Some(cell);
    match show.last_move {
        Some(Move::Forward(..)) if is_active => FORWARD,
        Some(Move::Back(_)) if is_active => BACK,
        _ if show.puzzle.given(cell).is_some() => GIVEN,
        _ if show.solution().is_some() => SOLVED,
        _ if show.holders.contains(&cell) => HELD,
        _ if show.dance.digit(cell).is_some() => FORCED,
        _ => FAINT,
    }
}

/// A cell of the board, as one character.
pub fn symbol(show: &Show, cell: Cell, console: &Console) -> String {
    console.paint(style(show, cell), show.digit(cell).map_or("_".into(), |digit| digit.to_string()))
}

pub fn describe(show: &Show) -> String {
    match show.last_move {
        _ if show.is_over => ending(show),
        None => "Ready".into(),
        Some(Move::Forward(cell, digit)) => format!("{cell} writes {digit}: forward ->"),
        Some(Move::Back(cell)) => format!("{cell} has no digit left: <- back"),
        Some(Move::Solution(_)) => "Off the right end: a solution".into(),
    }
}

fn ending(show: &Show) -> String {
    match show.solutions {
        count if show.is_at_limit() => format!("Done: {} found, as asked", grouped(count)),
        0 => "Done: there is no solution".into(),
        1 => "Solved: this is the only solution".into(),
        count => format!("Solved: the last of {} solutions", grouped(count)),
    }
}

/// The lines that stand beside the board.
pub fn figures(show: &Show) -> Vec<String> {
    let depth = show.holders.len();
    vec![
        if show.is_plain { "The plain dance" } else { "The pruned dance" }.into(),
        String::new(),
        describe(show),
        String::new(),
        format!("search depth  {depth:<2} {}", "#".repeat(depth.div_ceil(5))).trim_end().into(),
        format!("call stack    {} bytes", show.dance.stack_bytes()),
        format!("resumes       {}", grouped(show.dance.resumes())),
        format!("solutions     {}", grouped(show.solutions)),
    ]
}

/// Puts the lines of `right` beside the first lines of `left`, which are all as wide.
pub fn beside(left: Vec<String>, right: Vec<String>) -> Vec<String> {
    let mut right = right.into_iter();
    let join = |line: String| match right.next().filter(|text| !text.is_empty()) {
        Some(text) => format!("{line}   {text}"),
        None => line,
    };
    left.into_iter().map(join).collect()
}

/// A heading, then a character for each open cell, wrapped to `width`, over a pointer to the active
/// one.
pub fn row(show: &Show, width: usize, console: &Console) -> Vec<String> {
    let open = Vec::from_iter(Cell::all().filter(|&cell| show.puzzle.given(cell).is_none()));
    let symbol = |&cell: &Cell| {
        let text = match show.dance.digit(cell) {
            Some(digit) if show.holders.contains(&cell) => digit.to_string(),
            Some(_) => "-".into(),
            None => ".".into(),
        };
        console.paint(style(show, cell), text)
    };
    let key = if show.is_plain { "" } else { ", - if forced" };
    let mut lines = vec![format!("The row of generators: each one's digit, . if idle{key}")];
    for cells in open.chunks(width) {
        let active = cells.iter().position(|&cell| Some(cell) == show.active());
        lines.push(cells.iter().map(symbol).collect());
        lines.push(active.map(|at| " ".repeat(at) + "^").unwrap_or_default());
    }
    lines
}

/// A frame that depends on no window, for a pipe and to leave behind on a terminal.
pub fn still(show: &Show, console: &Console) -> String {
    let board = celldance::render::frame(|cell| symbol(show, cell, console));
    let mut lines = beside(board.lines().map(String::from).collect(), figures(show));
    if !show.is_over {
        lines.extend(row(show, Cell::all().len(), console));
    }
    lines.join("\n")
}
