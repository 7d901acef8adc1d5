//! The cells that are to hold the clues, as a setter draws them.

use std::str::FromStr;

use crate::board::{Cell, CellSet};

/// The cells that hold a puzzle's clues, whatever their digits.
///
/// As text it is 81 marks, or nine rows of nine. `.`, `0`, `_` and `-` are empty, and anything else
/// is a clue's cell. Spaces, quotes, brackets and a frame count for nothing, and a spreadsheet's
/// empty field is empty.
///
/// ```
/// use celldance::CluePattern;
///
/// let pattern: CluePattern = "x.......x\n".repeat(9).parse()?;
/// assert_eq!(pattern.cells().len(), 18);
/// # Ok::<(), celldance::ParseCluePatternError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct CluePattern(CellSet);

impl CluePattern {
    /// The cells that hold clues.
    pub fn cells(self) -> CellSet {
        self.0
    }
}

impl From<CellSet> for CluePattern {
    fn from(cells: CellSet) -> CluePattern {
        CluePattern(cells)
    }
}

/// The text is not a [`CluePattern`].
#[derive(Clone, Copy, PartialEq, Eq, Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ParseCluePatternError {
    /// A line is not a row.
    #[error(
        "line {line} has {marks} marks, but a pattern is nine rows of 9, or one of 81; write . for an empty cell"
    )]
    Marks {
        /// The line, counting from 1.
        line: usize,
        /// How many marks it has.
        marks: usize,
    },
    /// There are not nine rows.
    #[error("the pattern has {0} rows, 9 needed")]
    Rows(usize),
}

impl FromStr for CluePattern {
    type Err = ParseCluePatternError;

    fn from_str(text: &str) -> Result<CluePattern, ParseCluePatternError> {
        let lines = (1..).zip(text.lines()).filter(|(_, text)| !is_frame(text));
        let mut lines = Vec::from_iter(lines.map(|(line, text)| (line, clues_of(text))));
        if has_title(&lines) {
            lines.remove(0);
        }
        let needed = if lines.len() == 1 { 81 } else { 9 };
        if let Some((line, clues)) = lines.iter().find(|(_, clues)| clues.len() != needed) {
            return Err(ParseCluePatternError::Marks { line: *line, marks: clues.len() });
        }
        let is_clue = Vec::from_iter(lines.iter().flat_map(|(_, clues)| clues));
        if is_clue.len() != 81 {
            return Err(ParseCluePatternError::Rows(lines.len()));
        }
        Ok(CluePattern(Cell::all().filter(|cell| *is_clue[cell.index()]).collect()))
    }
}

/// Whether there is one line more than a whole pattern, and the first is no part of one.
fn has_title(lines: &[(usize, Vec<bool>)]) -> bool {
    match lines {
        [(_, first), (_, cells)] => first.len() != 81 && cells.len() == 81,
        [(_, first), rows @ ..] => first.len() != 9 && rows.len() == 9,
        [] => false,
    }
}

/// Whether the line is empty, or a border between two bands. Nine dashes alone are a row.
fn is_frame(line: &str) -> bool {
    let is_drawing = |c: char| "-+=| \t".contains(c) || is_box_drawing(c);
    let has_crossings = line.contains("-+-") && line.matches('-').count() >= 9;
    line.chars().all(is_drawing) && (has_crossings || ![9, 81].contains(&clues_of(line).len()))
}

/// For each mark of a line, whether it is a clue's cell.
fn clues_of(line: &str) -> Vec<bool> {
    const SEPARATORS: [char; 3] = [',', ';', '\t'];
    /// Bars, the quotes and brackets of CSV or of a program's list, and a byte order mark.
    const PUNCTUATION: &str = "|\"'[](){}\u{feff}";
    /// What follows a symbol such as a heart to have it drawn in colour.
    const VARIATION_SELECTOR: char = '\u{fe0f}';
    let is_mark = |&c: &char| {
        let is_frame = c.is_whitespace() || PUNCTUATION.contains(c) || is_box_drawing(c);
        !(is_frame || SEPARATORS.contains(&c) || c == VARIATION_SELECTOR)
    };
    let is_clue = |c: char| !".0_-".contains(c);
    let fields = Vec::from_iter(line.split(SEPARATORS));
    match fields.len() {
        9 => fields.iter().map(|field| field.chars().filter(is_mark).any(is_clue)).collect(),
        _ => line.chars().filter(is_mark).map(is_clue).collect(),
    }
}

fn is_box_drawing(c: char) -> bool {
    ('\u{2500}'..='\u{257f}').contains(&c)
}
