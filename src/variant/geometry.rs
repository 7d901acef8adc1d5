//! The cells, and the pairs of cells, that a rule speaks of without listing them.

use super::{Rule, RuleKind, Rules};
use crate::board::{Cell, CellSet};

/// The cell so many rows down and columns to the right, if it is on the board.
pub fn moved(cell: Cell, down: isize, right: isize) -> Option<Cell> {
    Cell::new(cell.row().checked_add_signed(down)?, cell.column().checked_add_signed(right)?)
}

/// The cells that share a side with `cell`.
pub fn beside(cell: Cell) -> CellSet {
    let steps = [(-1, 0), (0, -1), (0, 1), (1, 0)];
    steps.into_iter().filter_map(|(down, right)| moved(cell, down, right)).collect()
}

/// The 2x2 square whose top left cell is `first`.
pub fn square(first: Cell) -> Option<[Cell; 4]> {
    Some([first, moved(first, 0, 1)?, moved(first, 1, 0)?, moved(first, 1, 1)?])
}

/// One step from `first` towards `last`, as rows down and columns to the right.
pub fn direction(first: Cell, last: Cell) -> (isize, isize) {
    (last.row().cmp(&first.row()) as isize, last.column().cmp(&first.column()) as isize)
}

/// The cells from `first` on, by equal steps, as far as the edge of the board and nine at most.
pub fn ray(first: Cell, (down, right): (isize, isize)) -> Vec<Cell> {
    std::iter::successors(Some(first), |&cell| moved(cell, down, right)).take(9).collect()
}

/// The cells from `first` to `last`, if they share a row, a column or a diagonal.
pub fn straight_line(first: Cell, last: Cell) -> Option<Vec<Cell>> {
    let mut line = ray(first, direction(first, last));
    line.truncate(line.iter().position(|&cell| cell == last)? + 1);
    Some(line)
}

/// Whether a straight line runs diagonally from one edge of the board to another.
pub fn is_whole_diagonal(line: &[Cell]) -> bool {
    let (first, last) = (line[0], line[line.len() - 1]);
    match direction(first, last) {
        (0, 0) => beside(first).len() == 2,
        (0, _) | (_, 0) => false,
        (down, right) => moved(first, -down, -right).or(moved(last, down, right)).is_none(),
    }
}

/// Each pair of cells that one of the `steps` leads between.
fn pairs(steps: &[(isize, isize)]) -> Vec<[Cell; 2]> {
    let from = |cell| {
        steps.iter().filter_map(move |&(down, right)| Some([cell, moved(cell, down, right)?]))
    };
    Cell::all().flat_map(from).collect()
}

/// The cells that have a region, grouped by it.
pub fn regions_by(region_of: impl Fn(Cell) -> Option<usize>) -> Vec<Vec<Cell>> {
    let mut cells = cells_where(|cell| region_of(cell).is_some());
    cells.sort_by_cached_key(|&cell| region_of(cell).unwrap_or_default());
    cells.chunk_by(|&a, &b| region_of(a) == region_of(b)).map(Vec::from).collect()
}

/// Says which of some regions, none of them empty, does not have nine cells.
pub fn check_regions(regions: &[Vec<Cell>]) -> Result<(), String> {
    match regions.iter().find(|region| region.len() != 9) {
        Some(cells) => Err(format!("the region of {} has {} cells, not 9", cells[0], cells.len())),
        None => Ok(()),
    }
}

/// The place of `cell` in its 3x3 box, 0 to 8 in reading order.
fn place_in_box(cell: Cell) -> usize {
    cell.row() % 3 * 3 + cell.column() % 3
}

fn cells_where(holds: impl Fn(Cell) -> bool) -> Vec<Cell> {
    Cell::all().filter(|&cell| holds(cell)).collect()
}

impl Rule {
    /// The cells of a line, each once, although the line may close or cross itself.
    pub(crate) fn distinct_cells(&self) -> Vec<Cell> {
        self.cells().iter().copied().collect::<CellSet>().iter().collect()
    }

    /// The groups of cells in which this rule says outright that no digit repeats.
    pub(crate) fn groups(&self) -> Vec<Vec<Cell>> {
        let rising = || cells_where(|cell| cell.row() + cell.column() == 8);
        let falling = || cells_where(|cell| cell.row() == cell.column());
        let of_pairs = |steps| pairs(steps).into_iter().map(Vec::from).collect();
        let window = |(top, left): (usize, usize)| {
            let is_within = |place: usize, start: usize| (start..start + 3).contains(&place);
            cells_where(|cell| is_within(cell.row(), top) && is_within(cell.column(), left))
        };
        match self.kind() {
            RuleKind::AntiKnight => of_pairs(&[(1, -2), (1, 2), (2, -1), (2, 1)]),
            RuleKind::AntiKing => of_pairs(&[(0, 1), (1, -1), (1, 0), (1, 1)]),
            RuleKind::Diagonals => vec![falling(), rising()],
            RuleKind::RisingDiagonal => vec![rising()],
            RuleKind::FallingDiagonal => vec![falling()],
            RuleKind::DisjointGroups => {
                (0..9).map(|place| cells_where(|cell| place_in_box(cell) == place)).collect()
            }
            RuleKind::Windoku => [(1, 1), (1, 5), (5, 1), (5, 5)].map(window).into(),
            RuleKind::Jigsaw => self.cells().chunks(9).map(Vec::from).collect(),
            RuleKind::ExtraRegion | RuleKind::Cage | RuleKind::Renban | RuleKind::Nabner => {
                vec![self.distinct_cells()]
            }
            _ => Vec::new(),
        }
    }

    /// For a cell of an indexer: the nine cells that it can point at, and its own place among them.
    pub(crate) fn indexed_by(&self, cell: Cell) -> (Vec<Cell>, usize) {
        match self.kind() {
            RuleKind::RowIndexer => {
                (cells_where(|other| other.column() == cell.column()), cell.row())
            }
            RuleKind::ColumnIndexer => {
                (cells_where(|other| other.row() == cell.row()), cell.column())
            }
            _ => (cells_where(|other| other.box_index() == cell.box_index()), place_in_box(cell)),
        }
    }
}

impl Rules {
    /// The pairs of cells that share a side with no rule of these kinds on it.
    pub(crate) fn sides_without(&self, kinds: &[RuleKind]) -> Vec<[Cell; 2]> {
        let marks = Vec::from_iter(self.iter().filter(|rule| kinds.contains(&rule.kind())));
        let is_marked = |[a, b]: [Cell; 2]| {
            marks.iter().any(|mark| mark.cells() == [a, b] || mark.cells() == [b, a])
        };
        pairs(&[(0, 1), (1, 0)]).into_iter().filter(|&side| !is_marked(side)).collect()
    }

    /// The ratios that `all-black-dots` forbids where there is no dot.
    pub(crate) fn dot_ratios(&self) -> Vec<u32> {
        let shown = Vec::from_iter(self.of_kind(RuleKind::BlackDot).map(Rule::clue));
        if shown.is_empty() { vec![2] } else { shown }
    }

    /// Each cell of a minimum or a maximum, paired with each cell that it is compared with.
    pub(crate) fn compared_by(&self, rule: &Rule) -> Vec<[Cell; 2]> {
        let alike: CellSet = self.cells_of(rule.kind()).collect();
        let around = |&cell: &Cell| (beside(cell) - alike).iter().map(move |other| [cell, other]);
        rule.cells().iter().flat_map(around).collect()
    }

    /// The unbroken stretches of a line within each box or region. A closed line has no ends, so
    /// its last stretch runs on into its first.
    pub(crate) fn stretches(&self, line: &[Cell]) -> Vec<Vec<Cell>> {
        let regions = self.regions();
        let region_of = |cell: &Cell| regions.iter().position(|region| region.contains(*cell));
        let mut line = line.to_vec();
        if line.len() > 1 && line.first() == line.last() {
            line.pop();
            let start = line.iter().position(|cell| region_of(cell) != region_of(&line[0]));
            line.rotate_left(start.unwrap_or(0));
        }
        line.chunk_by(|a, b| region_of(a) == region_of(b)).map(Vec::from).collect()
    }
}
