//! The ways to fill the last band, from its column sets.
//!
//! Once six rows are filled, each column lacks three digits, and the boxes take care of themselves.
//! A row of the band is a *transversal*: one digit from each column's three, all different. Any two
//! transversals that share no pick make rows 7 and 8, and leave exactly one for row 9. So the
//! transversals, listed once in order, give all the completions in order.
//!
//! A *way* is a pick in each column of one stack: number `9 * rank + 3 * rank + rank`, 27 in all.

use std::array::from_fn;

use super::picks::{Band, Picks};
use crate::listing::record::Record;

/// For each of a stack's nine picks, the set of ways that use it.
#[rustfmt::skip]
const WAYS_WITH: [u32; 9] = [
    0o000_000_777, 0o000_777_000, 0o777_000_000,
    0o007_007_007, 0o070_070_070, 0o700_700_700,
    0o111_111_111, 0o222_222_222, 0o444_444_444,
];

/// A transversal, as its way in each stack.
type Ways = [u8; 3];

/// Every way to fill a band, in order. Rows are ASCII, with the first column in the lowest byte.
#[derive(Default)]
pub(super) struct Fillings {
    /// The transversals. There are at most 216, so a byte can name one.
    rows: Vec<u128>,
    /// Rows 7 and 8 of each filling.
    pairs: Vec<[u8; 2]>,
    /// The sum of a filling's three rows, which is the same for all and so gives row 9.
    total: u128,
}

impl Fillings {
    /// Works out the fillings of `band`, in place of any others.
    pub fn find(&mut self, band: &Band) {
        let picks = Picks::of(band);
        let mut ways = [[0; 3]; 216];
        self.list_transversals(&picks, &mut ways);
        let ways = &ways[..self.rows.len()];
        let mut blocks = [[[0; 27]; 3]; 4];
        let blocks = &mut blocks[..ways.len().div_ceil(64)];
        for (block, ways) in blocks.iter_mut().zip(ways.chunks(64)) {
            find_partners(ways, picks.banned, block);
        }

        self.pairs.clear();
        for (seventh, ways) in ways.iter().enumerate() {
            let [first, second, third] = ways.map(usize::from);
            for (block, partners) in blocks.iter().enumerate() {
                let mut eighths = partners[0][first] & partners[1][second] & partners[2][third];
                while eighths != 0 {
                    self.pairs
                        .push([seventh as u8, 64 * block as u8 + eighths.trailing_zeros() as u8]);
                    eighths &= eighths - 1;
                }
            }
        }
        let column_total = |column: usize| (0..3).map(|rank| picks.ascii(3 * column + rank)).sum();
        self.total =
            u128::from_le_bytes(from_fn(
                |column| if column < 9 { column_total(column) } else { 0 },
            ));
    }

    /// Adds a copy of `grid` with each filling for its last band.
    pub fn write<T: Record>(&self, grid: &T, found: &mut Vec<T>) {
        let rows = &self.rows[..];
        let total = self.total;
        let start = found.len();
        found.resize(start + self.pairs.len(), *grid);
        for (grid, &[seventh, eighth]) in found[start..].iter_mut().zip(&self.pairs) {
            let (seventh, eighth) = (rows[usize::from(seventh)], rows[usize::from(eighth)]);
            let Some(text) = grid.digits_mut() else { return };
            text[54..70].copy_from_slice(&seventh.to_le_bytes());
            text[63..79].copy_from_slice(&eighth.to_le_bytes());
            text[72..].copy_from_slice(&(total - seventh - eighth).to_le_bytes()[..9]);
        }
    }

    /// The first two stacks' ways must leave one digit in each column of the third.
    fn list_transversals(&mut self, picks: &Picks, ways: &mut [Ways; 216]) {
        let mut third_pick = [0; 9];
        for pick in 0..9 {
            third_pick[usize::from(picks.digits[18 + pick])] = pick;
        }
        let as_third = |pick: usize| third_pick[usize::from(picks.digits[pick])];
        let spent = [0, 9]
            .map(|stack| by_way(from_fn(|pick| 1 << as_third(stack + pick)), |a: u32, b| a | b));
        let texts = [0, 9, 18].map(|stack| {
            by_way(
                from_fn(|pick| u32::from(picks.ascii(stack + pick)) << (pick / 3 * 8)),
                |a, b| a | b,
            )
        });

        // fits[column][spent]: the second stack's ways that leave this column of the third stack
        // exactly one pick, when the first stack has spent these.
        let mut using = [0; 9];
        for pick in 0..9 {
            using[as_third(9 + pick)] = WAYS_WITH[pick];
        }
        let fits: [[u32; 8]; 3] = from_fn(|column| {
            let [a, b, c] = from_fn(|rank| using[3 * column + rank]);
            let (two, none) = ((a | b | c) & !(a ^ b ^ c), 0o777_777_777 & !(a | b | c));
            [two, !a & (b ^ c), !b & (a ^ c), none, !c & (a ^ b), none, none, 0]
        });

        self.rows.clear();
        for first in 0..27 {
            let columns = |picks: u32| [0, 3, 6].map(|shift| (picks >> shift & 7) as usize);
            let [left, middle, right] = columns(spent[0][first]);
            let mut seconds = fits[0][left] & fits[1][middle] & fits[2][right];
            while seconds != 0 {
                let second = seconds.trailing_zeros() as usize;
                let [left, middle, right] =
                    columns(!(spent[0][first] | spent[1][second])).map(|pick| pick / 2);
                let third = 9 * left + 3 * middle + right;
                let text = u128::from(texts[0][first])
                    | u128::from(texts[1][second]) << 24
                    | u128::from(texts[2][third]) << 48;
                ways[self.rows.len()] = [first as u8, second as u8, third as u8];
                self.rows.push(text);
                seconds &= seconds - 1;
            }
        }
    }
}

/// For each stack and way of row 7, finds which of up to 64 transversals can be row 8 there.
fn find_partners(rows: &[Ways], banned: [u32; 3], partners: &mut [[u64; 27]; 3]) {
    for (index, ways) in rows.iter().enumerate() {
        for stack in 0..3 {
            partners[stack][usize::from(ways[stack])] |= 1 << index;
        }
    }
    // So far `partners` has the rows that take each way.
    for (stack, partners) in partners.iter_mut().enumerate() {
        let mut with_pick = [0; 9];
        for (front, &[a, b, c]) in partners.as_chunks().0.iter().enumerate() {
            with_pick[front / 3] |= a | b | c;
            with_pick[3 + front % 3] |= a | b | c;
            with_pick[6] |= a;
            with_pick[7] |= b;
            with_pick[8] |= c;
        }
        // Given row 7's pick, rows 8 and 9 share the column's other two, either way round.
        let [seventh, eighth, ninth] = banned.map(|banned| !banned >> (9 * stack));
        let mut after = [0; 9];
        for column in [0, 3, 6] {
            for [a, b, c] in [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]] {
                let is_allowed = (seventh >> a & eighth >> b & ninth >> c) >> column & 1;
                after[column + a] |= with_pick[column + b] * u64::from(is_allowed);
            }
        }
        *partners = by_way(after, |a, b| a & b);
    }
}

/// Joins, for each way, the values of its three picks.
#[inline]
fn by_way<T: Copy>(picks: [T; 9], join: impl Fn(T, T) -> T) -> [T; 27] {
    let mut ways = [picks[0]; 27];
    for (front, ways) in ways.as_chunks_mut::<3>().0.iter_mut().enumerate() {
        let front = join(picks[front / 3], picks[3 + front % 3]);
        *ways = [join(front, picks[6]), join(front, picks[7]), join(front, picks[8])];
    }
    ways
}
