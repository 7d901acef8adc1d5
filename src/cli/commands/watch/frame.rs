//! One frame of the animation, as lines of text.

use anstyle::{AnsiColor, Style};
use celldance::render::grouped;
use celldance::{Cell, Move};

use super::show::Show;
use crate::cli::console::Console;

/// A window's size in characters.
#[derive(Clone, Copy)]
pub struct Size {
    pub columns: usize,
    pub rows: usize,
}

/// Room for everything.
pub const ROOMY: Size = Size { columns: 81, rows: 24 };
/// The least room for the boxed grid with the figures beside it.
const FULL: Size = Size { columns: 62, rows: 20 };
/// The least room for the bare grid.
const COMPACT: Size = Size { columns: 9, rows: 10 };

const GIVEN: Style = Style::new().bold();
const HELD: Style = AnsiColor::Cyan.on_default();
const DEDUCED: Style = AnsiColor::Magenta.on_default();
const FAINT: Style = Style::new().dimmed();
const FORWARD: Style = AnsiColor::Green.on_default().invert();
const BACK: Style = AnsiColor::Red.on_default().invert();

/// The frame, never larger than `size`. With a `pace`, it also shows that and the keys.
pub fn render(show: &Show, pace: Option<&str>, size: Size, console: &Console) -> Vec<String> {
    let fits = |least: Size| size.columns >= least.columns && size.rows >= least.rows;
    let clipped = |text: &str, width: usize| text.chars().take(width).collect::<String>();
    let symbol = |cell: Cell| {
        let text = show.dance.digit(cell).map_or("_".into(), |digit| digit.to_string());
        console.paint(style(show, cell), text)
    };
    let (board, width): (Vec<String>, _) = if fits(FULL) {
        (celldance::render::frame(symbol).lines().map(String::from).collect(), 25)
    } else if fits(COMPACT) {
        (Vec::from_iter(Cell::all().map(symbol)).chunks(9).map(<[_]>::concat).collect(), 9)
    } else {
        let lines = ["Enlarge the window".to_owned(), "or press q".to_owned(), describe(show)];
        return lines.iter().take(size.rows).map(|line| clipped(line, size.columns)).collect();
    };

    let mut figures = figures(show, pace).into_iter();
    let mut lines = Vec::from_iter(board.into_iter().map(|line| {
        let beside =
            clipped(&format!("   {}", figures.next().unwrap_or_default()), size.columns - width);
        line + beside.trim_end()
    }));
    if fits(FULL) {
        let key = if show.is_plain { "" } else { ", - if forced" };
        lines.push(clipped(
            &format!("The row of generators: each one's digit, . if idle{key}"),
            size.columns,
        ));
        lines.extend(generators(show, size.columns, console));
    }
    if pace.is_some() {
        let next = if show.is_over { "n next puzzle" } else { "n next solution" };
        let keys = format!("q quit  space pause  s step  +/- speed  {next}");
        lines.push(console.paint(FAINT, clipped(&keys, size.columns)));
    }
    lines
}

fn style(show: &Show, cell: Cell) -> Style {
    match show.last_move {
        Some(Move::Forward(active, _)) if active == cell => FORWARD,
        Some(Move::Back(active)) if active == cell => BACK,
        _ if show.puzzle.given(cell).is_some() => GIVEN,
        _ if show.holders.contains(&cell) => HELD,
        _ if show.dance.digit(cell).is_some() => DEDUCED,
        _ => FAINT,
    }
}

fn describe(show: &Show) -> String {
    match show.last_move {
        _ if show.is_over => "The dance is over".into(),
        None => "Ready".into(),
        Some(Move::Forward(cell, digit)) => format!("{cell} writes {digit}: forward ->"),
        Some(Move::Back(cell)) => format!("{cell} has no digit left: <- back"),
        Some(Move::Solution(_)) => "Off the right end: a solution".into(),
    }
}

fn figures(show: &Show, pace: Option<&str>) -> Vec<String> {
    let (depth, stack) = (show.holders.len(), show.dance.stack_bytes());
    vec![
        if show.is_plain { "The plain dance" } else { "The pruned dance" }.into(),
        String::new(),
        describe(show),
        String::new(),
        format!("search depth  {depth:<2} {}", "#".repeat(depth.div_ceil(5))),
        format!("call stack    {stack} bytes"),
        format!("resumes       {}", grouped(show.dance.resumes())),
        format!("solutions     {}", grouped(show.solutions)),
        pace.map(|pace| format!("speed         {pace}")).unwrap_or_default(),
    ]
}

/// A character for each open cell, wrapped to the window, over a pointer to the active one.
fn generators(show: &Show, width: usize, console: &Console) -> Vec<String> {
    let open = Vec::from_iter(Cell::all().filter(|&cell| show.puzzle.given(cell).is_none()));
    let symbol = |&cell: &Cell| {
        let text = match show.dance.digit(cell) {
            Some(digit) if show.holders.contains(&cell) => digit.to_string(),
            Some(_) => "-".into(),
            None => ".".into(),
        };
        console.paint(style(show, cell), text)
    };
    let two_lines = |cells: &[Cell]| {
        let active = cells.iter().position(|&cell| Some(cell) == show.active());
        [
            cells.iter().map(symbol).collect(),
            active.map(|at| " ".repeat(at) + "^").unwrap_or_default(),
        ]
    };
    open.chunks(width).flat_map(two_lines).collect()
}

#[cfg(test)]
mod tests {
    use celldance::Puzzle;

    use super::*;

    #[test]
    fn a_frame_fits_any_window() {
        let console =
            Console { threads: 1, is_terminal: true, colour: Default::default(), bars: None };
        let mut show = Show::new(&Puzzle::BLANK, true, 1);
        while show.advance().is_some_and(|step| !matches!(step, Move::Back(_))) {}
        let frame = |columns, rows| render(&show, Some("paused"), Size { columns, rows }, &console);
        for (columns, rows) in (0..90).flat_map(|columns| (0..26).map(move |rows| (columns, rows)))
        {
            let lines = frame(columns, rows);
            assert!(
                lines.len() <= rows && lines.iter().all(|line| line.len() <= columns),
                "{columns}x{rows}"
            );
        }
        let frames =
            [(80, 24), (44, 12), (20, 4)].map(|(columns, rows)| frame(columns, rows).join("\n"));
        insta::with_settings!({
            snapshot_path => concat!(env!("CARGO_MANIFEST_DIR"), "/snapshots"),
            prepend_module_to_snapshot => false,
            // The measured stack depends on the compiler.
            filters => [(r"\d+ bytes", "N bytes")],
        }, { insta::assert_snapshot!("watch_windows", frames.join("\n\n")) });
    }
}
