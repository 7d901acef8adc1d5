//! Cutting a puzzle into pieces, and leaving out those that are relabellings of another.
//!
//! Two digits are *twins* if swapping them turns every solution into another.

use std::collections::VecDeque;

use rand::Rng;
use rand::seq::SliceRandom;

use super::plan::Strategy;
use crate::board::{Cell, Digit, DigitSet, Grid, Puzzle};
use crate::constraints::{Marks, Network};
use crate::count::{self, Shard};
use crate::index;

/// A piece with twins left is cut further, until there are so many pieces.
pub const MOST_FOR_TWINS: usize = 4096;

/// The puzzle with some more cells given.
#[derive(Clone, Copy)]
pub struct Piece {
    pub puzzle: Puzzle,
    /// How many pieces it stands for, itself included.
    pub weight: u64,
    /// The digits that no cut has given yet. Twins among them are still interchangeable.
    unused: DigitSet,
}

impl Piece {
    pub fn whole(puzzle: &Puzzle) -> Piece {
        Piece { puzzle: *puzzle, weight: 1, unused: DigitSet::ALL }
    }

    /// The solutions of all the pieces that it stands for, if it has `count` of its own.
    pub fn weighted(&self, count: u128) -> u128 {
        u128::from(self.weight) * count
    }
}

/// For each digit, those that neither the rules nor the puzzle tell from it.
#[derive(Clone, Copy)]
pub struct TwinClasses([DigitSet; 9]);

impl TwinClasses {
    pub fn none() -> TwinClasses {
        TwinClasses(std::array::from_fn(|digit| Digit::from_index(digit).into()))
    }

    pub fn of(network: &Network, puzzle: &Puzzle) -> TwinClasses {
        if !network.ignores_values {
            return TwinClasses::none();
        }
        let marks = network.marks(puzzle).to_puzzle();
        TwinClasses(std::array::from_fn(|digit| index::twins(&marks, Digit::from_index(digit))))
    }

    pub fn class(&self, digit: Digit) -> DigitSet {
        self.0[digit.index()]
    }

    /// The sets of twins, each once.
    fn classes(&self) -> impl Iterator<Item = DigitSet> {
        let is_first = |digit: &Digit| self.class(*digit).iter().next() == Some(*digit);
        Digit::all().filter(is_first).map(|digit| self.class(digit))
    }

    /// In how many ways the twins can be exchanged.
    pub fn relabellings(&self) -> f64 {
        self.classes().flat_map(|class| 1..=class.len()).product::<usize>() as f64
    }

    /// The grid with its twins exchanged in one of those ways, chosen uniformly.
    pub fn shuffled(&self, grid: Grid, rng: &mut impl Rng) -> Grid {
        let mut labels = [0; 9];
        for class in self.classes() {
            let mut shuffled = Vec::from_iter(class);
            shuffled.shuffle(rng);
            for (digit, label) in class.iter().zip(shuffled) {
                labels[digit.index()] = label.ascii();
            }
        }
        Grid::from_latin_square(grid.as_ascii().map(|symbol| labels[usize::from(symbol - b'1')]))
    }
}

/// Cuts pieces at the cells of one network.
pub struct Cutter<'a> {
    pub network: &'a Network,
    pub twins: TwinClasses,
}

impl Cutter<'_> {
    /// A piece for each digit that fits in `cell`, but only one for all the unused twins.
    pub fn cut(&self, piece: &Piece, marks: &Marks, cell: Cell) -> Vec<Piece> {
        let with = |digit: Digit| {
            let alike = match piece.unused.contains(digit) {
                true => self.twins.class(digit) & piece.unused,
                false => digit.into(),
            };
            let is_needed = alike.iter().next() == Some(digit)
                && self.network.with_digit(marks, cell, digit).is_some();
            is_needed.then(|| Piece {
                puzzle: piece.puzzle.with_given(cell, digit),
                weight: piece.weight * alike.len() as u64,
                unused: piece.unused - digit.into(),
            })
        };
        marks.digits(cell).iter().filter_map(with).collect()
    }

    /// Cuts at the cells that `strategy` fills, until there are `wanted` pieces. Pieces with twins
    /// left are cut further, since that saves work, until there are `most`.
    pub fn cut_up(
        &self,
        strategy: Strategy,
        pieces: Vec<Piece>,
        wanted: usize,
        most: usize,
    ) -> Vec<Piece> {
        let mut waiting = VecDeque::from(pieces);
        let mut done = Vec::new();
        while let Some(piece) = waiting.pop_front() {
            let has_twins = self.twins.classes().any(|class| (class & piece.unused).len() > 1);
            if done.len() + waiting.len() + 1 >= if has_twins { most.max(wanted) } else { wanted } {
                done.push(piece);
            } else if let Some(marks) = self.network.start(&piece.puzzle) {
                match marks.tightest(strategy.to_fill(self.network, &marks)) {
                    Some(cell) => waiting.extend(self.cut(&piece, &marks, cell)),
                    None => done.push(piece),
                }
            }
        }
        done
    }
}

/// Neighbouring parts of a job are alike in size. Once shuffled, the first few predict the time of
/// all, and shards are even.
pub fn shuffled<T>(mut items: Vec<T>) -> Vec<T> {
    items.shuffle(&mut count::stream(0, 0));
    items
}

/// The items that fall to a shard; with no shard, all.
pub fn part<'a, T>(items: &'a [T], shard: Option<&Shard>) -> &'a [T] {
    let Some(range) = shard.map(|shard| shard.part_of(items.len() as u64)) else { return items };
    &items[range.start as usize..range.end as usize]
}
