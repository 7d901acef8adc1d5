//! The moves of the cells that keep a puzzle, sorted into conjugacy classes.
//!
//! A move is a symmetry without its relabelling. The blank board has 3,359,232, so here they are
//! numbers, which are composed by table.

use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;

use crate::board::Puzzle;
use crate::progress::Cancelled;
use crate::symmetry::canon;
use crate::symmetry::permutation::{LINE_ORDERS, Permutation};
use crate::symmetry::value::Symmetry;

/// Each class of the moves that keep `puzzle`: one of its members, and its size. The identity comes
/// first. The puzzle's givens do not clash.
pub(super) fn classes(
    puzzle: &Puzzle,
    keep_going: impl Fn() -> Result<(), Cancelled>,
) -> Result<Vec<(Symmetry, u32)>, Cancelled> {
    let mut known: Vec<Symmetry> =
        reorderings_of_empty_lines(puzzle).chain(canon::automorphisms(puzzle)).collect();
    // Taken at random, a few of them generate all the rest.
    known.shuffle(&mut ChaCha8Rng::seed_from_u64(0));
    let mut group = MoveGroup::new();
    for symmetry in known {
        if !group.contains.has(LineMove::of(symmetry)) {
            keep_going()?;
            group.add_generator(symmetry);
        }
    }
    let mut seen = MoveSet::new();
    let mut classes = Vec::new();
    let mut class = Vec::new();
    for &first in &group.members {
        if !seen.insert(first) {
            continue;
        }
        keep_going()?;
        class.clear();
        class.push(first);
        seen.close(&mut class, 0, &group.generators, TabulatedMove::conjugate);
        let simplest = class.iter().min().unwrap_or(&first);
        classes.push((simplest.symmetry(), class.len() as u32));
    }
    classes.sort_unstable();
    Ok(classes)
}

/// The moves that reorder empty rows alone, or empty columns alone.
fn reorderings_of_empty_lines(puzzle: &Puzzle) -> impl Iterator<Item = Symmetry> {
    let givens = puzzle.given_cells();
    let of_rows = LINE_ORDERS.iter().map(|&rows| Symmetry { rows, ..Symmetry::IDENTITY });
    let of_columns = LINE_ORDERS.iter().map(|&columns| Symmetry { columns, ..Symmetry::IDENTITY });
    (of_rows.chain(of_columns))
        .filter(move |symmetry| givens.iter().all(|cell| symmetry.apply_to_cell(cell) == cell))
}

/// A move, with its orders of rows and columns as places in [`LINE_ORDERS`].
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct LineMove {
    transposes: bool,
    rows: u16,
    columns: u16,
}

fn place_of(order: Permutation) -> u16 {
    LINE_ORDERS.binary_search(&order).expect("a symmetry keeps bands together") as u16
}

/// For each of the [`LINE_ORDERS`], the place of what `change` makes of it.
fn tabulate(change: impl Fn(Permutation) -> Permutation) -> Vec<u16> {
    LINE_ORDERS.iter().map(|&order| place_of(change(order))).collect()
}

impl LineMove {
    fn of(symmetry: Symmetry) -> LineMove {
        let Symmetry { transposes, rows, columns, .. } = symmetry;
        LineMove { transposes, rows: place_of(rows), columns: place_of(columns) }
    }

    fn symmetry(self) -> Symmetry {
        Symmetry {
            transposes: self.transposes,
            rows: LINE_ORDERS[usize::from(self.rows)],
            columns: LINE_ORDERS[usize::from(self.columns)],
            digits: Permutation::IDENTITY,
        }
    }
}

/// A move that others are composed with often enough to tabulate the results.
struct TabulatedMove {
    transposes: bool,
    /// What becomes of an order that is followed by this move's order of rows, or of columns.
    then: [Vec<u16>; 2],
    /// What becomes of an order that follows the undoing of one of those.
    after_undoing: [Vec<u16>; 2],
}

impl TabulatedMove {
    fn new(symmetry: Symmetry) -> TabulatedMove {
        let orders = [symmetry.rows, symmetry.columns];
        let undone = symmetry.inverse();
        TabulatedMove {
            transposes: symmetry.transposes,
            then: orders.map(|own| tabulate(|order| order.then(own))),
            after_undoing: [undone.rows, undone.columns]
                .map(|own| tabulate(|order| own.then(order))),
        }
    }

    /// `first`, then this move: [`Symmetry::then`] by table.
    #[inline]
    fn follow(&self, first: LineMove) -> LineMove {
        let orders = [first.rows, first.columns].map(usize::from);
        let swap = usize::from(self.transposes);
        LineMove {
            transposes: first.transposes != self.transposes,
            rows: self.then[0][orders[swap]],
            columns: self.then[1][orders[1 - swap]],
        }
    }

    /// The inverse of this move, then `middle`, then this move.
    #[inline]
    fn conjugate(&self, middle: LineMove) -> LineMove {
        let swap = usize::from(middle.transposes);
        self.follow(LineMove {
            transposes: middle.transposes != self.transposes,
            rows: self.after_undoing[swap][usize::from(middle.rows)],
            columns: self.after_undoing[1 - swap][usize::from(middle.columns)],
        })
    }
}

/// A bit for each move.
struct MoveSet(Vec<u64>);

impl MoveSet {
    fn new() -> MoveSet {
        MoveSet(vec![0; 2 * 1296 * 1296 / 64])
    }

    #[inline]
    fn word_and_bit(member: LineMove) -> (usize, u64) {
        let rows = usize::from(member.transposes) * 1296 + usize::from(member.rows);
        let index = rows * 1296 + usize::from(member.columns);
        (index / 64, 1 << (index % 64))
    }

    fn has(&self, member: LineMove) -> bool {
        let (word, bit) = MoveSet::word_and_bit(member);
        self.0[word] & bit != 0
    }

    /// Adds `member`, and says whether it is new.
    #[inline]
    fn insert(&mut self, member: LineMove) -> bool {
        let (word, bit) = MoveSet::word_and_bit(member);
        let is_new = self.0[word] & bit == 0;
        self.0[word] |= bit;
        is_new
    }

    /// Adds to the set and to `list` all that `step` can reach from the list's tail at `start`.
    fn close(
        &mut self,
        list: &mut Vec<LineMove>,
        start: usize,
        generators: &[TabulatedMove],
        step: impl Fn(&TabulatedMove, LineMove) -> LineMove,
    ) {
        let mut next = start;
        while let Some(&member) = list.get(next) {
            for generator in generators {
                let reached = step(generator, member);
                if self.insert(reached) {
                    list.push(reached);
                }
            }
            next += 1;
        }
    }
}

/// The moves that some generators give.
struct MoveGroup {
    generators: Vec<TabulatedMove>,
    members: Vec<LineMove>,
    contains: MoveSet,
}

impl MoveGroup {
    /// The identity alone.
    fn new() -> MoveGroup {
        let identity = LineMove::of(Symmetry::IDENTITY);
        let mut contains = MoveSet::new();
        contains.insert(identity);
        MoveGroup { generators: Vec::new(), members: vec![identity], contains }
    }

    /// Grows the group by a move that is not in it.
    fn add_generator(&mut self, symmetry: Symmetry) {
        let generator = TabulatedMove::new(symmetry);
        let old = self.members.len();
        for index in 0..old {
            let product = generator.follow(self.members[index]);
            self.contains.insert(product);
            self.members.push(product);
        }
        self.generators.push(generator);
        self.contains.close(&mut self.members, old, &self.generators, TabulatedMove::follow);
    }
}
