//! Narrowing pencil marks by counting.
//!
//! *Shade* the cells of a solution that hold one of a set of digits, such as the odd ones. Every
//! house then has the same *quota* of shaded cells. That alone can settle a cell's shade, which a
//! search through the digits learns only by trying every order of them. The listing refutes a board
//! in this way. Here every shading is accounted for, band by band, so the time is bounded.

use crate::board::{Cell, CellSet, DigitSet, House, Puzzle};

/// A set of digits is worth a look if this many cells have it, or all the other digits, as marks.
const COMMON: usize = 6;
/// The most sets that are looked at.
const MOST_SETS: usize = 4;

/// Pencil marks with the same solutions, that meet the quotas of the commonest sets of marks.
pub(super) fn narrowed_by_shading(puzzle: &Puzzle) -> Puzzle {
    common_sets(puzzle).into_iter().fold(*puzzle, |puzzle, digits| narrowed_by(&puzzle, digits))
}

/// A set and its complement have the same shadings, so the smaller stands for both.
fn common_sets(puzzle: &Puzzle) -> Vec<DigitSet> {
    let smaller = |&set: &DigitSet| if set.len() < 5 { set } else { DigitSet::ALL - set };
    let mut sets = Vec::from_iter(puzzle.cells().iter().map(smaller).filter(|set| set.len() > 1));
    sets.sort_by_cached_key(|set| usize::from(set.bits()));
    let mut runs = Vec::from_iter(sets.chunk_by(|a, b| a == b).filter(|run| run.len() >= COMMON));
    runs.sort_by_cached_key(|run| std::cmp::Reverse(run.len()));
    runs.iter().take(MOST_SETS).map(|run| run[0]).collect()
}

fn narrowed_by(puzzle: &Puzzle, digits: DigitSet) -> Puzzle {
    let quota = LineSums::uniform(digits.len());
    let bands: [[Vec<BoxShading>; 3]; 3] = std::array::from_fn(|band| {
        std::array::from_fn(|stack| choices(puzzle, digits, 3 * band + stack))
    });
    let offered = bands.each_ref().map(|band| {
        let mut columns = vec![false; BandColumns::COUNT];
        for_each_filling(band, quota, |filling| columns[BandColumns::of(filling).0] = true);
        columns
    });
    let used = columns_that_meet(&offered, digits.len());

    let (mut may_be_shaded, mut may_be_clear) = (CellSet::EMPTY, CellSet::EMPTY);
    for (band, used) in bands.iter().zip(used) {
        for_each_filling(band, quota, |filling| {
            for choice in filling.iter().filter(|_| used[BandColumns::of(filling).0]) {
                may_be_shaded = may_be_shaded | choice.shaded;
                may_be_clear = may_be_clear | choice.clear;
            }
        });
    }
    Cell::all().fold(*puzzle, |puzzle, cell| {
        let allowed =
            |cells: CellSet, set| if cells.contains(cell) { set } else { DigitSet::EMPTY };
        let left = allowed(may_be_shaded, digits) | allowed(may_be_clear, DigitSet::ALL - digits);
        puzzle.with_marks(cell, puzzle.marks(cell) & left)
    })
}

/// How many cells are shaded, for each of three lines. They are the digits of a number in base 16, so
/// adding two `LineSums` adds line by line.
#[derive(Clone, Copy, PartialEq, Eq)]
struct LineSums(u16);

impl LineSums {
    fn uniform(count: usize) -> LineSums {
        LineSums(0x111 * count as u16)
    }

    fn of(cells: CellSet, line: impl Fn(Cell) -> usize) -> LineSums {
        LineSums(cells.iter().map(|cell| 1 << (4 * (line(cell) % 3))).sum())
    }
}

/// One way for a box to meet the quota.
struct BoxShading {
    shaded: CellSet,
    clear: CellSet,
    rows: LineSums,
    columns: LineSums,
}

fn choices(puzzle: &Puzzle, digits: DigitSet, box_index: usize) -> Vec<BoxShading> {
    let square = House::from_index(18 + box_index).cells();
    let choice = |mask: u16| {
        let picked = square.iter().enumerate().filter(|(place, _)| mask >> place & 1 == 1);
        let shaded: CellSet = picked.map(|(_, cell)| cell).collect();
        let (rows, columns) = (LineSums::of(shaded, Cell::row), LineSums::of(shaded, Cell::column));
        BoxShading { shaded, clear: square - shaded, rows, columns }
    };
    let fits = |choice: &BoxShading| {
        choice.shaded.iter().all(|cell| !(puzzle.marks(cell) & digits).is_empty())
            && choice.clear.iter().all(|cell| !(puzzle.marks(cell) - digits).is_empty())
    };
    let masks = (0..512u16).filter(|mask| mask.count_ones() as usize == digits.len());
    masks.map(choice).filter(fits).collect()
}

/// Visits each choice for a band's three boxes with which its rows meet the quota.
fn for_each_filling(
    band: &[Vec<BoxShading>; 3],
    quota: LineSums,
    mut visit: impl FnMut([&BoxShading; 3]),
) {
    for first in &band[0] {
        for second in &band[1] {
            let so_far = first.rows.0 + second.rows.0;
            for third in band[2].iter().filter(|third| so_far + third.rows.0 == quota.0) {
                visit([first, second, third]);
            }
        }
    }
}

/// How many cells are shaded, for each of a band's nine columns, in base 4. Each box's third column
/// follows from its other two, and is left out.
#[derive(Clone, Copy)]
struct BandColumns(usize);

impl BandColumns {
    const COUNT: usize = 1 << 12;

    fn of(filling: [&BoxShading; 3]) -> BandColumns {
        let two_columns = |LineSums(sums): LineSums| usize::from(sums & 3 | sums >> 2 & 12);
        BandColumns(filling.iter().fold(0, |all, choice| all << 4 | two_columns(choice.columns)))
    }

    /// What the third band must have, if that is possible.
    fn third(self, other: BandColumns, quota: usize) -> Option<BandColumns> {
        let mut shifts = (0..12).step_by(2);
        let third = shifts.try_fold(0, |all, shift| {
            let left = quota.checked_sub((self.0 >> shift & 3) + (other.0 >> shift & 3))?;
            (left < 4).then_some(all | left << shift)
        });
        third.map(BandColumns)
    }
}

/// Of the column counts that each band offers, those that the other two bands can make up to the
/// quota.
fn columns_that_meet(offered: &[Vec<bool>; 3], quota: usize) -> [Vec<bool>; 3] {
    let [tops, middles] = [0, 1].map(|band| {
        Vec::from_iter((0..BandColumns::COUNT).filter(|&at| offered[band][at]).map(BandColumns))
    });
    let mut used = [(); 3].map(|()| vec![false; BandColumns::COUNT]);
    for &top in &tops {
        for &middle in &middles {
            if let Some(bottom) = top.third(middle, quota).filter(|bottom| offered[2][bottom.0]) {
                for (used, columns) in used.iter_mut().zip([top, middle, bottom]) {
                    used[columns.0] = true;
                }
            }
        }
    }
    used
}
