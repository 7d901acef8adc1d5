//! One frame of the animation, laid out for the window.

use celldance::render::{Colour, labelled_frame};
use celldance::{Cell, Rules, Show};

use super::parts::{self, BACK, FAINT, FORCED, FORWARD, GIVEN, HELD};
use super::{code, generators};
use crate::cli::Console;

/// A window's size in characters.
#[derive(Clone, Copy)]
pub struct Window {
    pub columns: usize,
    pub rows: usize,
}

/// The least room for the board with its cells spaced out.
const LARGE: Window = Window { columns: 90, rows: 38 };
/// The least room for the boxed board, with the figures beside it and the generators beneath.
const FULL: Window = Window { columns: 66, rows: 20 };
/// The lines kept for the digits that a move passed over, so that what follows stands still.
const STRUCK_LINES: usize = 2;
/// The lines beneath the board that the dance needs. A variant's rules get those that are spare.
const DANCE_LINES: usize = STRUCK_LINES + 8;
/// The least room for the bare board.
const COMPACT: Window = Window { columns: 9, rows: 10 };

/// The frame, never larger than `size`.
pub fn render(
    show: &Show,
    rules: &Rules,
    pace: &str,
    size: Window,
    console: &Console,
) -> Vec<String> {
    let fits = |least: Window| size.columns >= least.columns && size.rows >= least.rows;
    let symbol = |cell: Cell| parts::symbol(show, cell, console);
    let board = if fits(LARGE) {
        spaced_out(&labelled_frame(|cell| format!(" {} ", symbol(cell))))
    } else if fits(FULL) {
        labelled_frame(|cell| format!(" {}", symbol(cell))).lines().map(String::from).collect()
    } else if fits(COMPACT) {
        Vec::from_iter(Cell::all().map(symbol)).chunks(9).map(<[_]>::concat).collect()
    } else {
        let lines = ["Enlarge the window".into(), "or press q".into(), parts::describe(show)];
        return clipped(lines.into(), size);
    };

    let [depth, stack, resumes, solutions] = parts::figures(show);
    let mut side = parts::heading(show);
    if fits(FULL) {
        side.extend(parts::beside(code::listing(show, console), colour_key(show, console)));
        side.extend([format!("{depth}  {stack}  {pace}"), format!("{resumes}  {solutions}")]);
    } else {
        side.extend([depth, stack, resumes, solutions, pace.into()]);
    }
    let mut lines = parts::beside(board, side);
    if fits(FULL) {
        let spare = size.rows.saturating_sub(lines.len() + DANCE_LINES).max(1);
        lines.extend(parts::rules(rules, size.columns, spare));
        if !show.is_over() {
            let height = lines.len() + STRUCK_LINES;
            lines.extend(parts::struck(show, size.columns));
            lines.resize(height, String::new());
            lines.extend(parts::row(show, size.columns, console));
            let room = size.rows.saturating_sub(lines.len() + 1);
            lines.extend(generators::table(show, size.columns, room, console));
        }
        lines.resize(size.rows - 1, String::new());
    }
    let next = if show.is_over() { "puzzle" } else { "solution" };
    let other = if show.dance().is_plain() { "pruned" } else { "plain" };
    let keys =
        format!("q quit  space pause  s step  b back  r restart  +/- speed  n {next}  p {other}");
    lines.push(console.paint(FAINT, keys));
    clipped(lines, size)
}

/// A labelled board with an empty line between the rows of each box.
fn spaced_out(board: &str) -> Vec<String> {
    let border = board.lines().nth(1).unwrap_or_default();
    let spacer = border.replace('-', " ").replace('+', "|");
    let mut lines: Vec<String> = Vec::new();
    for line in board.lines() {
        if line.starts_with('r') && lines.last().is_some_and(|last| last.starts_with('r')) {
            lines.push(spacer.clone());
        }
        lines.push(line.into());
    }
    lines
}

fn colour_key(show: &Show, console: &Console) -> Vec<String> {
    if console.colour == Colour::Off {
        return Vec::new();
    }
    let sample = |style, meaning| format!("{} {meaning}", console.paint(style, 5));
    let mut key = vec![
        sample(GIVEN, "given"),
        sample(HELD, "held"),
        sample(FORWARD, "written"),
        console.paint(BACK, '_') + " cleared",
    ];
    key.extend((!show.dance().is_plain()).then(|| sample(FORCED, "forced")));
    key
}

fn clipped(lines: Vec<String>, size: Window) -> Vec<String> {
    let clip = |line: &String| console::truncate_str(line, size.columns, "").into_owned();
    lines.iter().take(size.rows).map(clip).collect()
}

#[cfg(test)]
mod tests {
    use celldance::{Move, Puzzle};

    use super::*;

    fn colourless() -> Console {
        Console { colour: Colour::Off, ..Console::new(1, true) }
    }

    #[test]
    fn a_frame_fits_any_window() {
        let console = colourless();
        let mut show = Show::new(Puzzle::BLANK.plain_dance()).limit(1);
        while show.advance().is_some_and(|step| !matches!(step, Move::Back(_))) {}
        let frame = |columns, rows| {
            render(&show, &Rules::default(), "paused", Window { columns, rows }, &console)
        };
        for (columns, rows) in (0..110).flat_map(|columns| (0..42).map(move |rows| (columns, rows)))
        {
            let lines = frame(columns, rows);
            assert!(
                lines.len() <= rows && lines.iter().all(|line| line.len() <= columns),
                "{columns}x{rows}"
            );
        }
        let frames = [(100, 40), (80, 24), (44, 12), (20, 4)]
            .map(|(columns, rows)| frame(columns, rows).join("\n"));
        insta::with_settings!({
            snapshot_path => concat!(env!("CARGO_MANIFEST_DIR"), "/snapshots"),
            prepend_module_to_snapshot => false,
            // The measured stack depends on the compiler.
            filters => [(r"\d+ bytes", "N bytes")],
        }, { insta::assert_snapshot!("watch_windows", frames.join("\n\n")) });
    }

    #[test]
    fn the_last_frame_shows_the_solution() {
        let console = colourless();
        let grid = Puzzle::BLANK.solutions().next().unwrap();
        let puzzle = Cell::all().take(9).fold(Puzzle::from(grid), Puzzle::without_given);
        let mut show = Show::new(puzzle.plain_dance());
        while show.advance().is_some() {}
        let lines =
            render(&show, &Rules::default(), "paused", Window { columns: 50, rows: 12 }, &console);
        assert!(lines[0].starts_with("123456789"), "{lines:?}");
        assert!(lines[2].ends_with("Solved: this is the only solution"), "{lines:?}");
    }
}
