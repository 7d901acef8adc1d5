//! Random variants, and the plain backtracker that lists their solutions.

use celldance::{Cell, CellSet, Digit, DigitSet, Grid, Puzzle, Rule, RuleKind, Rules, Variant};
use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};
use rand_chacha::ChaCha8Rng;

use crate::support::oracle::random_grid;

const JIGSAW: &str =
    "jigsaw 000022222001111122000111122333444555333444555337744585637747588666777888666667888";

/// Every solution in order. It tries each digit in the cell that has the fewest left, and asks the
/// rules' definitions about the full grids only.
pub fn backtrack(variant: &Variant) -> Vec<Grid> {
    fn fill(
        variant: &Variant,
        peers: &[Vec<Cell>],
        marks: [DigitSet; 81],
        open: CellSet,
        found: &mut Vec<Grid>,
    ) {
        let Some(cell) = open.iter().min_by_key(|cell| marks[cell.index()].len()) else {
            let grid =
                Grid::from_bytes_without_boxes(&Puzzle::from_marks(marks).to_bytes()).unwrap();
            return found.extend(variant.is_solved_by(&grid).then_some(grid));
        };
        for digit in marks[cell.index()] {
            let mut marks = marks;
            peers[cell.index()]
                .iter()
                .for_each(|peer| marks[peer.index()] = marks[peer.index()] - digit.into());
            marks[cell.index()] = digit.into();
            fill(variant, peers, marks, open - cell.into(), found);
        }
    }
    let regions = variant.rules().regions();
    let see = |a: Cell, b: Cell| {
        a.row() == b.row()
            || a.column() == b.column()
            || regions.iter().any(|region| region.contains(a) && region.contains(b))
    };
    let peers = Vec::from_iter(Cell::all().map(|a| Cell::all().filter(|&b| see(a, b)).collect()));
    let marks = Vec::from_iter(Cell::all().map(|cell| variant.without_rules().marks(cell)));
    let mut found = Vec::new();
    fill(variant, &peers, marks.try_into().unwrap(), CellSet::ALL, &mut found);
    found.sort();
    found
}

/// Whether a kind of rule takes no cells, so that a grid has to be found for it.
pub fn is_global(kind: RuleKind) -> bool {
    kind == RuleKind::Jigsaw || Rule::new(kind, None, Vec::new()).is_ok()
}

/// Rules of these kinds, about `each` of those that take cells, and a grid that keeps them all.
pub fn rules_and_grid(kinds: &[RuleKind], each: usize, rng: &mut ChaCha8Rng) -> (Rules, Grid) {
    let global =
        |kind: &RuleKind| if *kind == RuleKind::Jigsaw { JIGSAW.into() } else { kind.to_string() };
    let global = Vec::from_iter(kinds.iter().filter(|&&kind| is_global(kind)).map(global));
    let mut rules: Rules = global.join(";").parse().unwrap();
    let grid = std::iter::repeat_with(|| {
        let mut seeded = Puzzle::BLANK;
        for _ in 0..4 {
            seeded = seeded.with_given(any_cell(rng), Digit::new(rng.random_range(1..=9)).unwrap());
        }
        Variant::new(seeded, rules.clone()).solve().solution().copied()
    });
    let grid = grid.flatten().next().unwrap();
    // Some rules hold on every grid, such as a region sum within one box.
    let other = random_grid(rng);
    let is_telling = |rule: &Rules| rule.broken_by(&other).is_some();
    for &kind in kinds.iter().filter(|&&kind| !is_global(kind)) {
        for _ in 0..each {
            let is_kept = |more: &Rules| more.broken_by(&grid.into()).is_none();
            let tries = std::iter::repeat_with(|| any_rule(kind, rng)).flatten().take(20_000);
            let kept =
                tries.map(|rule| Rules::new([rule]).unwrap()).filter(is_kept).find(is_telling);
            rules = kept.map(|kept| rules.and(&kept).unwrap()).filter(is_kept).unwrap_or(rules);
        }
    }
    (rules, grid)
}

/// `clues` of the grid's digits. With marks, some other cells lose digits, but never the grid's.
pub fn puzzle_of(grid: &Grid, clues: usize, has_marks: bool, rng: &mut ChaCha8Rng) -> Puzzle {
    let mut cells = Vec::from_iter(Cell::all());
    cells.shuffle(rng);
    let mut puzzle = Puzzle::BLANK;
    for (place, cell) in cells.into_iter().enumerate() {
        let mut marks = DigitSet::from(grid.digit(cell));
        if place >= clues {
            let is_marked = has_marks && rng.random_bool(0.3);
            marks = marks | Digit::all().filter(|_| !is_marked || rng.random_bool(0.6)).collect();
        }
        puzzle = puzzle.with_marks(cell, marks);
    }
    puzzle
}

fn any_cell(rng: &mut ChaCha8Rng) -> Cell {
    Cell::new(rng.random_range(0..9), rng.random_range(0..9)).unwrap()
}

/// A rule with random cells and a random number, if those happen to suit its kind.
fn any_rule(kind: RuleKind, rng: &mut ChaCha8Rng) -> Option<Rule> {
    let moved = |cell: Cell, (down, right): (isize, isize)| {
        Cell::new(cell.row().checked_add_signed(down)?, cell.column().checked_add_signed(right)?)
    };
    let first = any_cell(rng);
    let cells = match kind {
        RuleKind::Sandwich | RuleKind::XSum | RuleKind::Skyscraper | RuleKind::LittleKiller => {
            vec![first, any_cell(rng)]
        }
        RuleKind::Quadruple => {
            [(0, 0), (0, 1), (1, 0), (1, 1)].iter().filter_map(|&step| moved(first, step)).collect()
        }
        // A king's walk, which may cross itself. A few are long.
        _ => {
            let length =
                if rng.random_bool(0.1) { rng.random_range(8..20) } else { rng.random_range(2..8) };
            let step = |&cell: &Cell| {
                moved(
                    cell,
                    (rng.random_range(-1..=1_i8).into(), rng.random_range(-1..=1_i8).into()),
                )
            };
            let mut cells = Vec::from_iter(std::iter::successors(Some(first), step).take(length));
            cells.dedup();
            (cells.len() > 1).then_some(cells)?
        }
    };
    let most = *[4, 9, 45, 99].choose(rng).unwrap();
    Rule::new(kind, rng.random_bool(0.9).then(|| rng.random_range(0..=most)), cells).ok()
}
