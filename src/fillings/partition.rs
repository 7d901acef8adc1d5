//! The 1,680 ways to deal nine digits to the three lines of a box.

use std::sync::LazyLock;

/// Three digits, as bits: bit 0 is the digit 1.
pub type Triple = u16;

/// An order of three things: place `i` takes thing `order[i]`.
pub type Order = [usize; 3];

pub const ORDERS: [Order; 6] = [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]];

const ALL_DIGITS: u16 = 0x1ff;

/// The digits in each of a box's three columns, or in each of its three rows.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Debug)]
pub struct Partition(u16);

impl Partition {
    /// 9! / (3! 3! 3!)
    pub const COUNT: usize = 1680;

    pub fn all() -> impl Iterator<Item = Partition> + Clone {
        (0..Self::COUNT as u16).map(Partition)
    }

    #[inline]
    pub fn from_index(index: usize) -> Partition {
        debug_assert!(index < Self::COUNT);
        Partition(index as u16)
    }

    /// The caller vouches that the triples are disjoint.
    #[inline]
    pub fn new([first, second, _]: [Triple; 3]) -> Partition {
        Partition::starting(first, second)
    }

    /// The partition whose third line has the digits that these two leave.
    #[inline]
    pub fn starting(first: Triple, second: Triple) -> Partition {
        Partition(NUMBERING.by_ranks[rank(first)][rank(second)])
    }

    #[inline]
    pub fn index(self) -> usize {
        self.0.into()
    }

    #[inline]
    pub fn triples(self) -> [Triple; 3] {
        NUMBERING.partitions[self.index()]
    }

    #[inline]
    pub fn reordered(self, order: Order) -> Partition {
        let triples = self.triples();
        Partition::new(order.map(|line| triples[line]))
    }

    /// The 56 ways to give the other two boxes of a stack or band their partitions, so that every
    /// line gets every digit once.
    #[inline]
    pub fn partners(self) -> &'static [[Partition; 2]; 56] {
        static PARTNERS: LazyLock<Vec<[[Partition; 2]; 56]>> =
            LazyLock::new(|| Partition::all().map(Partition::find_partners).collect());
        &PARTNERS[self.index()]
    }

    /// In the second box each digit moves one line forward or back, and in the third it moves the
    /// other way. The lines stay three digits long when each sends as many forward as the others.
    fn find_partners(self) -> [[Partition; 2]; 56] {
        let [a, b, c] = self.triples();
        let moved =
            |x: u16, y: u16, z: u16| Partition::new([z | (b ^ y), x | (c ^ z), y | (a ^ x)]);
        let (forward, back) = (moved(a, b, c), moved(0, 0, 0));
        let mut partners = [[forward, back]; 56];
        partners[1] = [back, forward];
        let [xs, ys, zs] = [a, b, c].map(|triple| digits(triple).map(|digit| 1 << digit));
        for i in 0..27 {
            let (x, y, z) = (xs[i / 9], ys[i / 3 % 3], zs[i % 3]);
            let (one_each, two_each) = (moved(x, y, z), moved(a ^ x, b ^ y, c ^ z));
            partners[2 + 2 * i] = [one_each, two_each];
            partners[3 + 2 * i] = [two_each, one_each];
        }
        partners
    }
}

/// The 84 triples in ascending order.
pub fn triples() -> &'static [Triple; 84] {
    &NUMBERING.triples
}

/// The triple's place among [`triples`].
#[inline]
pub fn rank(triple: Triple) -> usize {
    NUMBERING.ranks[usize::from(triple & ALL_DIGITS)].into()
}

/// The triple's digits in ascending order, counting from 0.
#[inline]
pub fn digits(triple: Triple) -> [usize; 3] {
    let upper = triple & triple.wrapping_sub(1);
    [triple, upper, upper & upper.wrapping_sub(1)].map(|rest| rest.trailing_zeros() as usize)
}

/// The digits of the box with these rows and columns, which must share one digit at each cell.
#[inline]
pub fn crossing(rows: Partition, columns: Partition) -> [[usize; 3]; 3] {
    rows.triples()
        .map(|row| columns.triples().map(|column| (row & column).trailing_zeros() as usize))
}

struct PartitionNumbers {
    triples: [Triple; 84],
    ranks: [u8; 512],
    partitions: [[Triple; 3]; Partition::COUNT],
    by_ranks: [[u16; 84]; 84],
}

static NUMBERING: PartitionNumbers = {
    let mut triples = [0; 84];
    let mut ranks = [0; 512];
    let mut set = 0;
    let mut found = 0;
    while set <= ALL_DIGITS {
        if set.count_ones() == 3 {
            triples[found] = set;
            ranks[set as usize] = found as u8;
            found += 1;
        }
        set += 1;
    }
    let mut partitions = [[0; 3]; Partition::COUNT];
    let mut by_ranks = [[0; 84]; 84];
    let mut pair = 0;
    let mut found = 0;
    while pair < 84 * 84 {
        let (first, second) = (triples[pair / 84], triples[pair % 84]);
        if first & second == 0 {
            partitions[found] = [first, second, ALL_DIGITS ^ first ^ second];
            by_ranks[pair / 84][pair % 84] = found as u16;
            found += 1;
        }
        pair += 1;
    }
    PartitionNumbers { triples, ranks, partitions, by_ranks }
};

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn partners_are_the_pairs_that_complete_every_line() {
        for first in Partition::all().step_by(37) {
            let apart = |a: Partition, b: Partition| {
                a.triples().iter().zip(b.triples()).all(|(a, b)| a & b == 0)
            };
            let mut seconds: Vec<_> = first.partners().iter().map(|pair| pair[0]).collect();
            seconds.sort();
            assert_eq!(seconds, Partition::all().filter(|&p| apart(first, p)).collect::<Vec<_>>());
            assert!(first.partners().iter().all(|&[b, c]| apart(first, c) && apart(b, c)));
        }
    }
}
