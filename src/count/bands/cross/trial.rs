//! One trial: a random filling of the cross, and a guess at the other four boxes.

use std::array::from_fn;

use rand::distr::weighted::WeightedIndex;
use rand::{Rng, RngExt};

use super::super::layout::{Layout, Orientation};
use super::fillings::{BoxFillings, Crosswise, MOST_BESIDE};
use super::narrow::narrowed;
use super::orient::best_orientation;
use super::partners::WeightedPartners;
use crate::board::{Grid, Puzzle};
use crate::fillings::partition::{Partition, Triple};
use crate::solver;

/// An estimate tries so many columns for boxes 5 and 8, which cost about what a cross does.
const GUESSES_A_CROSS: u32 = 2;

/// A puzzle made ready for trials. The boxes are numbered as in the picture in `mod.rs`.
pub struct Cross {
    orientation: Orientation,
    /// Boxes 1, 2 and 3 by rows.
    top: [BoxFillings; 3],
    /// Boxes 4 and 7 by columns.
    left: [BoxFillings; 2],
    /// Boxes 5 and 8 by columns.
    middle: [BoxFillings; 2],
    /// Boxes 6 and 9 by rows.
    right: [BoxFillings; 2],
    /// The rows of box 1, in proportion to the fillings of the top band.
    first_rows: WeightedIndex<u64>,
    /// The rows of boxes 2 and 3, in proportion to their fillings.
    top_rows: WeightedPartners,
    /// The columns of boxes 4 and 7, in proportion to their fillings.
    left_columns: WeightedPartners,
    /// The columns of boxes 5 and 8, in proportion to their `bounds`.
    middle_columns: WeightedPartners,
    /// [`BoxFillings::most_beside`] for boxes 5 and 8, by partition.
    bounds: [Vec<u32>; 2],
    /// The largest totals of `left_columns` and `middle_columns`.
    most_left: u32,
    most_middle: u32,
}

/// A filled box.
#[derive(Clone, Copy)]
struct Filled {
    rows: [Triple; 3],
    columns: [Triple; 3],
}

/// Boxes 1, 2 and 3, filled.
struct TopBand {
    rows: [Partition; 3],
    columns: [Crosswise; 3],
}

/// The whole cross, filled.
struct FilledCross {
    top: TopBand,
    left_columns: [Partition; 2],
    left_rows: [Crosswise; 2],
}

/// Boxes 5, 6, 8 and 9, filled.
struct Corner {
    middle_rows: [Crosswise; 2],
    right_rows: [Crosswise; 2],
    right_columns: [Crosswise; 2],
    /// The product of the numbers of fillings that were chosen among.
    ways: u32,
}

impl Cross {
    /// The model nanoseconds of [`Cross::attempt`].
    pub const ATTEMPT_COST: f64 = 120.0;
    /// The model nanoseconds of each cross that [`Cross::estimate`] fills.
    pub const ESTIMATE_COST: f64 = 500.0;

    /// `None` only if the puzzle has no solution. If it has none, every attempt fails.
    pub fn new(puzzle: &Puzzle) -> Option<Cross> {
        let orientation = best_orientation(puzzle);
        let marks = solver::propagate(puzzle)?;
        let marks = if puzzle.has_marks() { narrowed(&marks) } else { marks };
        let layout = Layout::new(&marks, orientation);
        let by_rows = |band, stack| BoxFillings::new(layout.rows_of(band, stack));
        let by_columns = |band, stack| BoxFillings::new(layout.columns_of(band, stack));
        let top: [_; 3] = from_fn(|stack| by_rows(0, stack));
        let left = [1, 2].map(|band| by_columns(band, 0));
        let middle = [1, 2].map(|band| by_columns(band, 1));
        let right = [1, 2].map(|band| by_rows(band, 2));

        let counts = |fillings: &BoxFillings| Partition::all().map(|p| fillings.count(p)).collect();
        let bounds = middle
            .each_ref()
            .map(|fillings| Partition::all().map(|p| fillings.most_beside(p)).collect());
        let under = |stack, weights: &[Vec<u32>; 2]| {
            let above = by_columns(0, stack);
            WeightedPartners::new(|columns| above.count(columns) > 0, weights)
        };
        let top_rows =
            WeightedPartners::new(|rows| top[0].count(rows) > 0, &[&top[1], &top[2]].map(counts));
        let left_columns = under(0, &left.each_ref().map(counts));
        let middle_columns = under(1, &bounds);
        let band_fillings = |rows| u64::from(top[0].count(rows)) * u64::from(top_rows.total(rows));
        Some(Cross {
            orientation,
            first_rows: WeightedIndex::new(Partition::all().map(band_fillings)).ok()?,
            most_left: Some(left_columns.most()).filter(|&most| most > 0)?,
            most_middle: Some(middle_columns.most()).filter(|&most| most > 0)?,
            top,
            left,
            middle,
            right,
            top_rows,
            left_columns,
            middle_columns,
            bounds,
        })
    }

    /// A trial, which gives every solution with the same odds, or else nothing.
    pub fn attempt(&self, rng: &mut impl Rng) -> Option<Grid> {
        // Each test lets a choice through in proportion to the weight of those that follow it.
        let top = self.top_band(rng);
        let [left, above, _] = top.columns.map(Crosswise::partition);
        if !passes(self.left_columns.total(left), self.most_left, rng)
            || !passes(self.middle_columns.total(above), self.most_middle, rng)
        {
            return None;
        }
        let cross = self.with_left_stack(top, rng);
        let columns = self.middle_columns.draw(above, rng);
        let corner = self.corner(&cross, columns, rng.next_u32())?;
        let most_ways = MOST_BESIDE * self.bound(columns);
        passes(corner.ways, most_ways, rng).then(|| self.grid(&cross, columns, &corner))
    }

    /// How many attempts a grid takes on average, if the puzzle has this many solutions.
    pub fn attempts_a_grid(&self, solutions: f64) -> f64 {
        let below_the_top = f64::from(self.most_left) * f64::from(self.most_middle * MOST_BESIDE);
        self.first_rows.total_weight() as f64 * below_the_top / solutions
    }

    /// An unbiased estimate of the count, from this many fillings of the cross.
    ///
    /// Nothing is rejected here. Each random choice stands for all that it was made among, as in
    /// Knuth's estimate of a search tree, and the last steps are counted in full.
    pub fn estimate(&self, crosses: u32, rng: &mut impl Rng) -> f64 {
        let mut total = 0.0;
        for _ in 0..crosses {
            let top = self.top_band(rng);
            let [left, above, _] = top.columns.map(Crosswise::partition);
            let choices = f64::from(self.left_columns.total(left))
                * f64::from(self.middle_columns.total(above));
            if choices == 0.0 {
                continue;
            }
            let cross = self.with_left_stack(top, rng);
            for _ in 0..GUESSES_A_CROSS {
                let columns = self.middle_columns.draw(above, rng);
                total += choices * f64::from(self.corners(&cross, columns))
                    / f64::from(self.bound(columns));
            }
        }
        self.first_rows.total_weight() as f64 * total / f64::from(crosses * GUESSES_A_CROSS)
    }

    /// The weight that these columns of boxes 5 and 8 are drawn with.
    #[inline(always)]
    fn bound(&self, columns: [Partition; 2]) -> u32 {
        self.bounds[0][columns[0].index()] * self.bounds[1][columns[1].index()]
    }

    /// A uniformly random filling of the top band.
    #[inline(always)]
    fn top_band(&self, rng: &mut impl Rng) -> TopBand {
        let first = Partition::from_index(rng.sample(&self.first_rows));
        let [second, third] = self.top_rows.draw(first, rng);
        let columns = [
            self.top[0].any(first, rng),
            self.top[1].any(second, rng),
            self.top[2].any(third, rng),
        ];
        TopBand { rows: [first, second, third], columns }
    }

    /// Adds a uniformly random filling of the left stack, which box 1 must leave one.
    #[inline(always)]
    fn with_left_stack(&self, top: TopBand, rng: &mut impl Rng) -> FilledCross {
        let left_columns @ [middle, bottom] =
            self.left_columns.draw(top.columns[0].partition(), rng);
        let left_rows = [self.left[0].any(middle, rng), self.left[1].any(bottom, rng)];
        FilledCross { top, left_columns, left_rows }
    }

    /// A guess at the other four boxes, with these columns in boxes 5 and 8. It uses nine `coins`.
    #[inline(always)]
    fn corner(&self, cross: &FilledCross, columns: [Partition; 2], coins: u32) -> Option<Corner> {
        let [rows_4, rows_7] = cross.left_rows;
        let columns_3 = cross.top.columns[2];
        let ways_5 = self.middle[0].beside(columns[0].triples(), rows_4)?;
        let rows_5 = ways_5.one(coins);
        let rows_6 = rows_4.rest(rows_5);
        let ways_6 = self.right[0].beside(rows_6.triples(), columns_3)?;
        let columns_6 = ways_6.one(coins >> 3);
        let ways_8 = self.middle[1].beside(columns[1].triples(), rows_7)?;
        let rows_8 = ways_8.one(coins >> 6);
        let rows_9 = rows_7.rest(rows_8);
        let columns_9 = columns_3.rest(columns_6);
        self.right[1].has(rows_9.triples(), columns_9).then_some(Corner {
            middle_rows: [rows_5, rows_8],
            right_rows: [rows_6, rows_9],
            right_columns: [columns_6, columns_9],
            ways: ways_5.count * ways_6.count * ways_8.count,
        })
    }

    /// How many of the guesses that [`Cross::corner`] can make fit.
    fn corners(&self, cross: &FilledCross, columns: [Partition; 2]) -> u32 {
        let columns_3 = cross.top.columns[2];
        let middle = |below: usize| {
            self.middle[below].beside(columns[below].triples(), cross.left_rows[below])
        };
        let Some((ways_5, ways_8)) = middle(0).and_then(|ways| Some((ways, middle(1)?))) else {
            return 0;
        };
        let mut rows_9 = [[0; 3]; MOST_BESIDE as usize];
        let mut kept = 0;
        for rows_8 in ways_8.all() {
            rows_9[kept] = cross.left_rows[1].rest(rows_8).triples();
            kept += usize::from(self.right[1].beside(rows_9[kept], columns_3).is_some());
        }
        let mut fitting = 0;
        for rows_5 in ways_5.all().take_while(|_| kept > 0) {
            let rows_6 = cross.left_rows[0].rest(rows_5).triples();
            let Some(ways_6) = self.right[0].beside(rows_6, columns_3) else { continue };
            for columns_9 in ways_6.all().map(|columns_6| columns_3.rest(columns_6)) {
                fitting += rows_9[..kept]
                    .iter()
                    .filter(|&&rows| self.right[1].has(rows, columns_9))
                    .count();
            }
        }
        fitting as u32
    }

    fn grid(&self, cross: &FilledCross, middle_columns: [Partition; 2], corner: &Corner) -> Grid {
        let top = from_fn(|stack| Filled {
            rows: cross.top.rows[stack].triples(),
            columns: cross.top.columns[stack].triples(),
        });
        let [middle, bottom] = [0, 1].map(|below| {
            [
                Filled {
                    rows: cross.left_rows[below].triples(),
                    columns: cross.left_columns[below].triples(),
                },
                Filled {
                    rows: corner.middle_rows[below].triples(),
                    columns: middle_columns[below].triples(),
                },
                Filled {
                    rows: corner.right_rows[below].triples(),
                    columns: corner.right_columns[below].triples(),
                },
            ]
        });
        let boxes = [top, middle, bottom];
        let mut grid = [0; 81];
        for row in 0..9 {
            for column in 0..9 {
                let Filled { rows, columns } = &boxes[row / 3][column / 3];
                let digit = (rows[row % 3] & columns[column % 3]).trailing_zeros() as u8;
                grid[self.orientation.cell(row, column).index()] = b'1' + digit;
            }
        }
        Grid::from_ascii(grid)
    }
}

/// True with odds of exactly `part` in `whole`. `random_ratio` rounds the odds to 64 bits.
#[inline(always)]
fn passes(part: u32, whole: u32, rng: &mut impl Rng) -> bool {
    part == whole || rng.random_range(0..whole) < part
}
