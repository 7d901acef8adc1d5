//! Rows to boards. A short grid never borrows a row from the next.

use super::{EMPTY, Kind, Outcome, Row, Token, cell_count, token};

/// No more lines above a grid are taken for its captions and column numbers.
pub const MOST_CAPTIONS: usize = 3;
const UNMARKED: &str = "rows have fewer than 9 cells and no blank marks, so columns are unknown";

/// The boards of the rows between two titles.
pub fn boards(rows: &[Row]) -> Vec<Outcome> {
    let all = Vec::from_iter(rows);
    if let Some(body) = body(&all) {
        return body.chunks(9).map(board).collect();
    }
    let widest = rows.iter().skip(1).map(|row| row.gap).max().unwrap_or(0);
    let pieces = rows.chunk_by(|_, below| below.gap < widest);
    let sheets = all.split(|row| row.filler().is_some()).filter(|sheet| !sheet.is_empty());
    if widest > 0 && pieces.clone().any(|piece| piece.len() >= 9) {
        pieces.flat_map(boards).collect()
    } else if sheets.clone().all(|sheet| sheet.len() == 9) {
        sheets.map(board).collect()
    } else if rows.len() <= MOST_CAPTIONS && sheets.flatten().all(|row| row.may_be_caption) {
        Vec::new()
    } else {
        vec![board(&all)]
    }
}

/// The rows without captions, column numbers and frame, if that leaves whole grids.
fn body<'a>(all: &[&'a Row]) -> Option<Vec<&'a Row>> {
    // A row of dashes is frame unless other rows use dashes for blanks.
    let filled = || all.iter().take(30).filter(|row| row.filler().is_none());
    let is_used = |mark| filled().any(|row| row.cells.contains(mark));
    let mut unframed = all.to_vec();
    unframed.retain(|row| row.filler().is_none_or(is_used));
    let is_numbering = |row: &Row| counts(row.cells.iter().filter(|&cell| *cell != EMPTY));
    let is_heading = |row: &&&Row| row.may_be_caption || is_numbering(row);
    for rows in [&unframed, all] {
        let headings = rows.iter().take(MOST_CAPTIONS).take_while(is_heading).count();
        if let Some(body) = (0..=headings).map(|top| &rows[top..]).find(|body| is_whole(body)) {
            return Some(body.into());
        }
    }
    let top = unframed.iter().take_while(|row| row.cells.len() != 9 && is_heading(row)).count();
    let sheet = &unframed[top.min(MOST_CAPTIONS)..];
    let nine = nine_of(&Vec::from_iter(sheet.iter().map(|row| row.filler().is_some())))?;
    Some(nine.map(|at| sheet[at]).into())
}

/// Whether the rows come out at nine a grid, with no wider gap within a grid than between two.
fn is_whole(rows: &[&Row]) -> bool {
    let within = rows.chunks(9).flat_map(|grid| &grid[1..]).map(|row| row.gap).max();
    let mut between = rows.iter().step_by(9).skip(1).map(|row| Some(row.gap));
    within.is_some() && rows.len().is_multiple_of(9) && between.all(|gap| gap >= within)
}

/// The only nine of a sheet's rows or columns that take in all that are not spare. They lie side by
/// side, or have a spacer after each three.
fn nine_of(is_spare: &[bool]) -> Option<[usize; 9]> {
    let needed = is_spare.iter().filter(|&&is_spare| !is_spare).count();
    let layout = |start: usize, spacer| std::array::from_fn(|at| start + at + at / 3 * spacer);
    let layouts = (8..is_spare.len()).flat_map(|last| [layout(last - 8, 0), layout(last - 8, 1)]);
    let taken = |nine: &[usize; 9]| nine.iter().filter(|&&at| !is_spare[at]).count();
    let mut fitting = layouts.filter(|nine| nine[8] < is_spare.len() && taken(nine) == needed);
    fitting.next().filter(|_| fitting.next().is_none())
}

/// Whether the cells are the numbers from 1 to 9, or from 0 to 8.
fn counts<'a>(cells: impl Iterator<Item = &'a Token> + Clone) -> bool {
    let is_spelled = |numbers: &[u8]| cells.clone().cloned().eq(Token::spell(numbers));
    is_spelled(b"123456789") || is_spelled(b"012345678")
}

/// The board of what should be nine rows. Row numbers and a sheet's empty margins are dropped.
pub fn board(rows: &[&Row]) -> Outcome {
    let (line, height, width) = (rows[0].line, rows.len(), rows[0].cells.len());
    let is_even = rows.iter().all(|row| row.cells.len() == width);
    let is_blank = |cell: &Token| matches!(cell, Token::Blank(_));
    let uneven = rows.iter().position(|row| row.cells.len() != 9 && (!is_even || width < 9));
    if width != 9 && is_even && (height == width || height == 1) {
        return Err(cell_count(line, width * height));
    } else if rows.iter().all(|row| row.cells.len() < 9 && !row.cells.iter().any(is_blank)) {
        return Kind::Shape.fail(line, UNMARKED);
    } else if height != 9 {
        let cause = format!("the grid starting here has {height} rows, 9 needed");
        return Kind::Shape.fail(line, cause);
    } else if let Some((number, Row { cells, line, .. })) = uneven.map(|at| (at + 1, rows[at])) {
        let has_marks = cells.iter().any(|cell| matches!(cell, Token::Marks(_)));
        let (count, cells) = (cells.len(), if has_marks { "candidate groups" } else { "cells" });
        return Kind::Shape.fail(*line, format!("row {number} has {count} {cells}, 9 needed"));
    }
    let column = |at: usize| rows.iter().map(move |row| &row.cells[at]);
    let first = usize::from(width > 9 && counts(column(0)));
    let end = width - usize::from(width - first > 9 && counts(column(width - 1)));
    let is_empty = Vec::from_iter((first..end).map(|at| column(at).all(|cell| *cell == EMPTY)));
    let Some(columns) = nine_of(&is_empty) else {
        return Kind::Shape.fail(line, format!("rows have {width} cells; which are spare?"));
    };
    let cells = rows.iter().flat_map(|row| columns.map(|at| row.cells[first + at].clone()));
    token::board(&Vec::from_iter(cells), |row| rows[row].line)
}
