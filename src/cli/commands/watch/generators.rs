//! The state of each generator in play, as a table with a column for each.
//!
//! ```text
//! cell   r1c1 r1c3 r1c5
//! tried  2         7
//! holds  4    7    9
//! left   78   9
//! ```

use anstyle::Style;
use celldance::{Cell, DigitSet, Show};

use super::parts::{self, FAINT, HELD};
use crate::cli::Console;

const LABELS: [&str; 4] = ["cell ", "tried", "holds", "left "];
/// A band of the table, and the empty line before the next.
const BAND_HEIGHT: usize = LABELS.len() + 1;
/// A label, and room to mark that generators are left out.
const MARGIN: usize = "tried <".len();

struct GeneratorColumn {
    cell: Cell,
    texts: [String; 4],
}

impl GeneratorColumn {
    fn new(show: &Show, cell: Cell) -> GeneratorColumn {
        let held = DigitSet::from_iter(show.dance().digit(cell));
        let digits = |set: DigitSet| set.iter().map(|digit| digit.to_string()).collect();
        let tried = digits(show.tried(cell) - held);
        GeneratorColumn {
            cell,
            texts: [cell.to_string(), tried, digits(held), digits(show.dance().left(cell))],
        }
    }

    /// With the space before it.
    fn width(&self) -> usize {
        1 + self.texts.iter().map(String::len).max().unwrap_or(0)
    }
}

/// The table, wrapped into bands. If it does not fit, the generators on the left are dropped.
pub fn table(show: &Show, width: usize, height: usize, console: &Console) -> Vec<String> {
    let holders = show.dance().holders();
    let stepped_back = show.active().filter(|cell| !holders.contains(cell));
    let in_play = holders.into_iter().chain(stepped_back);
    let columns = Vec::from_iter(in_play.map(|cell| GeneratorColumn::new(show, cell)));

    let most_bands = (height + 1) / BAND_HEIGHT;
    let Some((dropped, bands)) = (0..columns.len())
        .map(|dropped| (dropped, wrap(&columns[dropped..], width)))
        .find(|(_, bands)| bands.len() <= most_bands)
    else {
        return Vec::new();
    };

    let mut lines = Vec::new();
    for (number, band) in bands.into_iter().enumerate() {
        for (row, label) in LABELS.into_iter().enumerate() {
            let more = if dropped > 0 && number == 0 && row == 0 { '<' } else { ' ' };
            let mut line = format!("{} {more}", console.paint(FAINT, label));
            for column in band {
                let text = &column.texts[row];
                let is_active = show.active() == Some(column.cell);
                let name = if is_active { parts::style(show, column.cell) } else { Style::new() };
                let style = [name, FAINT.strikethrough(), HELD, Style::new()][row];
                let padding = " ".repeat(column.width() - 1 - text.len());
                line += &format!(" {}{padding}", console.paint(style, text));
            }
            lines.push(line.trim_end().to_owned());
        }
        lines.push(String::new());
    }
    lines.pop();
    lines
}

fn wrap(mut columns: &[GeneratorColumn], width: usize) -> Vec<&[GeneratorColumn]> {
    let mut bands = Vec::new();
    while !columns.is_empty() {
        let mut used = MARGIN;
        let fitting = columns.iter().take_while(|column| {
            used += column.width();
            used <= width
        });
        let (band, rest) = columns.split_at(fitting.count().max(1));
        bands.push(band);
        columns = rest;
    }
    bands
}
