//! Rows to grids: where one grid ends and the next begins.
//!
//! Taking the rows between two titles nine at a time would let a short grid borrow from its
//! neighbour. So they are cut at their widest gaps, and the pieces again, and rows make a grid only
//! where their number comes out exactly.

use super::assemble::{assemble, nine_of};
use super::row::{Layout, Row};
use super::value::Value;
use crate::text::entry::Outcome;

/// No more rows are held back, which bounds their memory.
const MOST_ROWS: usize = 9000;

/// A piece with fewer rows is a band or a single row, and is joined to its neighbours.
const NEARLY_A_GRID: usize = 7;

/// What lies between two rows. An empty line parts them more than any rule.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Default)]
pub struct Gap {
    empty_lines: u8,
    rules: u8,
}

impl Gap {
    const NONE: Gap = Gap { empty_lines: 0, rules: 0 };
    pub const EMPTY_LINE: Gap = Gap { empty_lines: 1, rules: 0 };
    pub const RULE: Gap = Gap { empty_lines: 0, rules: 1 };

    /// The counts stop early, which bounds the depth of cutting.
    fn and(self, other: Gap) -> Gap {
        let empty_lines = (self.empty_lines + other.empty_lines).min(4);
        Gap { empty_lines, rules: (self.rules + other.rules).min(4) }
    }
}

/// A row and the gap above it.
type GapAndRow<'a> = (Gap, &'a Row);

/// The rows since the last title that are not yet shared out among grids.
#[derive(Default)]
pub struct Rows {
    rows: Vec<(Gap, Row)>,
    /// The widest gap between the rows.
    widest: Gap,
    /// The gap below the last row.
    below: Gap,
}

impl Rows {
    pub fn is_empty(&self) -> bool {
        self.rows.is_empty()
    }

    pub fn ends_on(&self, line: u64) -> bool {
        self.rows.last().is_some_and(|(_, row)| row.line == line)
    }

    pub fn ends_damaged(&self) -> bool {
        self.below == Gap::NONE && self.rows.last().is_some_and(|(_, row)| !row.is_sound())
    }

    /// Whether the last grid still lacks rows, and no empty line has ended it.
    pub fn is_unfinished(&self) -> bool {
        !self.rows.len().is_multiple_of(9) && self.below.empty_lines == 0 && !self.looks_whole()
    }

    pub fn len(&self) -> usize {
        self.rows.len()
    }

    /// Adds a gap, and returns the grids that no later row can change.
    pub fn skip(&mut self, gap: Gap) -> Vec<Outcome> {
        self.below = self.below.and(gap);
        if self.rows.len() >= 9 && self.below > self.widest { self.settle() } else { Vec::new() }
    }

    /// Adds a row, and returns the grids that can be held back no longer.
    pub fn push(&mut self, row: Row) -> Vec<Outcome> {
        let gap = std::mem::take(&mut self.below);
        let mut settled = Vec::new();
        self.widest = if self.is_empty() { Gap::NONE } else { self.widest.max(gap) };
        self.rows.push((gap, row));
        if self.rows.len() >= MOST_ROWS {
            let ends_whole = |&end: &usize| ends_in_a_grid(&self.rows[..end]);
            let end = (MOST_ROWS - 20..MOST_ROWS - 9).rev().find(ends_whole).unwrap_or(MOST_ROWS);
            settled = grids(&self.rows[..end]);
            self.rows.drain(..end);
        }
        settled
    }

    /// Returns the grids of all the rows, since what comes next is no part of them.
    pub fn settle(&mut self) -> Vec<Outcome> {
        let settled = if self.is_empty() { Vec::new() } else { grids(&self.rows) };
        self.rows.clear();
        settled
    }

    /// Whether the rows end in a grid that need not wait for the next line.
    pub fn looks_whole(&self) -> bool {
        let Some(last @ [(_, first), .., (above_last, _)]) = self.rows.last_chunk::<9>() else {
            return false;
        };
        // A first row may turn out to be a heading, and a row of dashes a rule.
        let is_doubtful = self.rows.len().is_multiple_of(9)
            && (first.numbers_the_columns()
                || [0, 3].iter().any(|&i| last[i].1.filler().is_some()));
        (!is_doubtful || self.below > *above_last) && ends_in_a_grid(&self.rows)
    }
}

fn ends_in_a_grid(rows: &[(Gap, Row)]) -> bool {
    let groups = groups(rows);
    // Rows left out as labels or spacers may be the start of a grid that is still arriving.
    let last_line = rows.iter().rev().map(|(_, row)| row).find(|row| row.is_sound());
    groups.last().is_some_and(|group| {
        group.len() == 9 && last_line.is_none_or(|last| last.line <= group[8].1.line)
    })
}

fn grids(rows: &[(Gap, Row)]) -> Vec<Outcome> {
    // The common case: nine rows, of which none could be a heading, a label or a rule.
    if let Ok(nine) = <&[_; 9]>::try_from(rows)
        && nine.iter().all(|(_, row)| row.is_sound() && row.filler().is_none())
        && !nine[0].1.numbers_the_columns()
    {
        return vec![assemble(&nine.each_ref().map(|(_, row)| row))];
    }
    let mut outcomes = Vec::new();
    for group in groups(rows) {
        let rows: Vec<&Row> = group.iter().map(|&(_, row)| row).collect();
        let outcome = assemble(&rows);
        // Several grids that cannot be told apart still keep a place each.
        let is_nine_wide = rows.iter().any(|row| row.is_sound() && row.values.len() == 9);
        let places = if is_nine_wide { ((rows.len() + 4) / 9).max(1) } else { 1 };
        outcomes.extend(std::iter::repeat_n(outcome, places));
    }
    outcomes
}

/// The rows of each attempt at a grid.
fn groups(rows: &[(Gap, Row)]) -> Vec<Vec<GapAndRow<'_>>> {
    let mut groups = Vec::new();
    cut(&without_rules(rows), &mut groups);
    groups
}

/// Turns a row of dashes or of empty fields into a gap if the other rows have another blank.
fn without_rules(rows: &[(Gap, Row)]) -> Vec<GapAndRow<'_>> {
    let written = rows.iter().filter(|(_, row)| row.is_sound() && row.filler().is_none());
    let mut marks: Vec<u8> =
        written.flat_map(|(_, row)| &row.values).filter_map(Value::blank_mark).collect();
    marks.sort_unstable();
    marks.dedup();
    let (mut kept, mut gap) = (Vec::new(), Gap::NONE);
    for (above, row) in rows {
        gap = gap.and(*above);
        if row.filler().is_some_and(|mark| !marks.is_empty() && !marks.contains(&mark)) {
            gap = gap.and(Gap::RULE);
        } else {
            kept.push((std::mem::take(&mut gap), row));
        }
    }
    kept
}

fn cut<'a>(rows: &[GapAndRow<'a>], groups: &mut Vec<Vec<GapAndRow<'a>>>) {
    let widest = rows.iter().skip(1).map(|&(gap, _)| gap).max().unwrap_or_default();
    if rows.len() <= 9 || widest == Gap::NONE {
        return share_out(rows, groups);
    }
    let mut bands = Vec::new();
    for piece in rows.chunk_by(|_, &(gap, _)| gap < widest) {
        if piece.len() < NEARLY_A_GRID {
            bands.extend_from_slice(piece);
        } else {
            share_out(&std::mem::take(&mut bands), groups);
            cut(piece, groups);
        }
    }
    share_out(&bands, groups);
}

/// Shares out rows that no gap parts: nine to a grid if that comes out, or else all to one error.
fn share_out<'a>(rows: &[GapAndRow<'a>], groups: &mut Vec<Vec<GapAndRow<'a>>>) {
    let mut rows = without_labels(rows);
    let is_numbered = rows.first().is_some_and(|(_, row)| row.numbers_the_columns());
    let is_headed = match rows[..] {
        [_] => is_numbered,
        // Nine rows, but a rule under the first alone shows that it is a heading.
        [_, (below, _), (next, _), ..] if rows.len() == 9 => {
            is_numbered && below > Gap::NONE && next == Gap::NONE
        }
        _ => is_numbered && rows.len() == 10,
    };
    rows.drain(..usize::from(is_headed));
    if !rows.len().is_multiple_of(9) {
        rows = without_spacers(rows);
    }
    let has_gaps = rows.iter().skip(1).any(|&(gap, _)| gap > Gap::NONE);
    let starts_at_gaps = rows.iter().step_by(9).skip(1).all(|&(gap, _)| gap > Gap::NONE);
    if rows.len().is_multiple_of(9) && (starts_at_gaps || !has_gaps) {
        groups.extend(rows.chunks(9).map(<[_]>::to_vec));
    } else {
        groups.push(rows);
    }
}

/// Leaves out empty rows and rows of dashes that lie around grids or between their bands. One that
/// lies anywhere else is a row, and must not make way for a row too many.
fn without_spacers(rows: Vec<GapAndRow<'_>>) -> Vec<GapAndRow<'_>> {
    let is_used = |&(_, row): &GapAndRow| row.filler().is_none();
    // Spreadsheets have margins and titles have underlines, but a drawn grid has neither.
    let is_drawn = |(_, row): &GapAndRow| matches!(row.layout, Layout::Spaced | Layout::Placed);
    let runs = rows.chunk_by(|a, b| is_used(a) == is_used(b));
    let are_grids = runs.filter(|run| is_used(&run[0])).all(|run| run.len() % 9 == 0);
    if are_grids && (rows.len() < 9 || !rows.iter().any(|row| is_drawn(row) && !is_used(row))) {
        return rows.into_iter().filter(is_used).collect();
    }
    match nine_of(rows.len(), |index| is_used(&rows[index])) {
        Some(nine) if nine[8] - nine[0] > 8 || !rows.iter().any(is_drawn) => {
            nine.into_iter().map(|index| rows[index]).collect()
        }
        _ => rows,
    }
}

/// Leaves out dates, ratings and the like: one or two short, unsound rows with whole grids on
/// either side.
fn without_labels<'a>(rows: &[GapAndRow<'a>]) -> Vec<GapAndRow<'a>> {
    let runs: Vec<&[GapAndRow]> = rows.chunk_by(|a, b| a.1.is_sound() == b.1.is_sound()).collect();
    let is_whole = |run: Option<&&[GapAndRow]>| {
        run.is_none_or(|run| {
            run.len() % 9 == 0 || run.len() == 10 && run[0].1.numbers_the_columns()
        })
    };
    let is_label = |index: usize| {
        runs[index].len() <= 2
            && runs[index].iter().all(|(_, row)| !row.is_sound() && !row.is_long)
            && is_whole(runs.get(index.wrapping_sub(1)))
            && is_whole(runs.get(index + 1))
    };
    (0..runs.len()).filter(|&index| !is_label(index)).flat_map(|i| runs[i]).copied().collect()
}
