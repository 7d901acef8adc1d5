//! The ways to fill a band whose columns have three digits each.
//!
//! The boxes then take care of themselves. A row of the band is a *transversal*: one digit from
//! each column's three, all different. Any two transversals that share no pick make the first two
//! rows, and leave exactly one for the third. So the transversals, listed once in order, give all
//! the fillings in order.
//!
//! A row crosses each stack in a triad of three picks. There are 27 possible triads, numbered in
//! base 3 by the ranks of their picks.

use std::array::from_fn;
use std::cell::RefCell;
use std::ops::RangeInclusive;

use super::partition::ORDERS;
use super::picks::{Picks, Places};
use super::text::{BandText, band_key, row_key};

/// 2^11 bands of a kilobyte or two are remembered.
const SLOT_BITS: u32 = 11;

thread_local! {
    /// Kept by the thread, not the chain, since a worker builds a new chain for every piece.
    static RECENT: RefCell<Vec<(Places, Fillings)>> = const { RefCell::new(Vec::new()) };
}

/// Lends `work` the fillings of a band.
///
/// Trading digits between two rows of another band leaves this one's columns alone, so a list meets
/// the same band several times in quick succession, and recent ones are remembered.
#[inline]
pub fn with_fillings<T>(band: &Places, work: impl FnOnce(&mut Fillings) -> T) -> T {
    const GOLDEN_RATIO: u64 = 0x9e37_79b9_7f4a_7c15;
    let hash = band.iter().fold(0u64, |hash, &places| {
        (hash.rotate_left(27) ^ u64::from(places)).wrapping_mul(GOLDEN_RATIO)
    });
    RECENT.with_borrow_mut(|recent| {
        recent.resize_with(1 << SLOT_BITS, Default::default);
        let (known, fillings) = &mut recent[(hash >> (64 - SLOT_BITS)) as usize];
        if known != band {
            *known = *band;
            fillings.find(band);
        }
        work(fillings)
    })
}

/// For each of a stack's nine picks, the set of triads that use it.
#[rustfmt::skip]
const TRIADS_WITH: [u32; 9] = [
    0o000_000_777, 0o000_777_000, 0o777_000_000,
    0o007_007_007, 0o070_070_070, 0o700_700_700,
    0o111_111_111, 0o222_222_222, 0o444_444_444,
];

/// A transversal, as its triad in each stack.
type RowTriads = [u8; 3];

/// Every filling of a band, in order. Rows are ASCII, with the first column in the lowest byte.
#[derive(Default)]
pub struct Fillings {
    /// The transversals. There are at most 216, so a byte can name one.
    rows: Vec<u128>,
    /// The first two rows of each filling.
    pairs: Vec<[u8; 2]>,
    /// The sum of a filling's three rows, which is the same for all and so gives the third.
    total: u128,
    /// The key of each filling, once they have been asked for.
    keys: Vec<u64>,
}

impl Fillings {
    /// Works out the fillings of `band`, in place of any others.
    fn find(&mut self, band: &Places) {
        self.pairs.clear();
        self.keys.clear();
        let Some(picks) = Picks::of(band) else { return };
        let triads = list_transversals(&picks, &mut self.rows);
        let triads = &triads[..self.rows.len()];
        let mut blocks = [[[0; 27]; 3]; 4];
        let blocks = &mut blocks[..triads.len().div_ceil(64)];
        for (block, triads) in blocks.iter_mut().zip(triads.chunks(64)) {
            find_partners(triads, picks.banned, block);
        }

        for (upper, triads) in triads.iter().enumerate() {
            let [first, second, third] = triads.map(usize::from);
            for (block, partners) in blocks.iter().enumerate() {
                let mut middles = partners[0][first] & partners[1][second] & partners[2][third];
                while middles != 0 {
                    self.pairs
                        .push([upper as u8, 64 * block as u8 + middles.trailing_zeros() as u8]);
                    middles &= middles - 1;
                }
            }
        }
        self.total = picks.total();
    }

    pub fn len(&self) -> usize {
        self.pairs.len()
    }

    /// The three rows of each filling.
    #[inline(always)]
    pub fn rows(&self) -> impl ExactSizeIterator<Item = [u128; 3]> {
        self.pairs.iter().map(|&pair| self.rows_of(pair))
    }

    /// The key and the text of each filling whose [order](BandText::order) is among `orders`.
    #[inline(always)]
    pub fn among(
        &mut self,
        orders: &RangeInclusive<[u128; 2]>,
    ) -> impl Iterator<Item = (u64, BandText)> {
        if self.keys.is_empty() {
            let row_keys = Vec::from_iter(self.rows.iter().map(|&row| row_key(row)));
            let key = |row: u8| row_keys[usize::from(row)];
            let keys = self
                .pairs
                .iter()
                .map(|&pair| band_key(key(pair[0]), key(pair[1]), self.rows_of(pair)[2]));
            self.keys = keys.collect();
        }
        let text = |&pair: &[u8; 2]| BandText::from_rows(self.rows_of(pair));
        let start = self.pairs.partition_point(|pair| text(pair).order() < *orders.start());
        let later = self.keys[start..].iter().copied().zip(self.pairs[start..].iter().map(text));
        later.take_while(|(_, text)| text.order() <= *orders.end())
    }

    #[inline(always)]
    fn rows_of(&self, [upper, middle]: [u8; 2]) -> [u128; 3] {
        let (upper, middle) = (self.rows[usize::from(upper)], self.rows[usize::from(middle)]);
        [upper, middle, self.total - upper - middle]
    }
}

/// Lists the transversals in `rows`, in order, and returns the triads of each.
///
/// The first two stacks' triads must leave one digit in each column of the third.
pub(super) fn list_transversals(picks: &Picks, rows: &mut Vec<u128>) -> [RowTriads; 216] {
    let mut triads = [[0; 3]; 216];
    let mut third_pick = [0; 9];
    for pick in 0..9 {
        third_pick[usize::from(picks.digits[18 + pick])] = pick;
    }
    let as_third = |pick: usize| third_pick[usize::from(picks.digits[pick])];
    let spent = [0, 9]
        .map(|stack| by_triad(from_fn(|pick| 1 << as_third(stack + pick)), |a: u32, b| a | b));
    let texts = [0, 9, 18].map(|stack| {
        by_triad(from_fn(|pick| u32::from(picks.ascii(stack + pick)) << (pick / 3 * 8)), |a, b| {
            a | b
        })
    });

    // fits[column][spent]: the second stack's triads that leave this column of the third stack
    // exactly one pick, when the first stack has spent these.
    let mut using = [0; 9];
    for pick in 0..9 {
        using[as_third(9 + pick)] = TRIADS_WITH[pick];
    }
    let fits: [[u32; 8]; 3] = from_fn(|column| {
        let [a, b, c] = from_fn(|rank| using[3 * column + rank]);
        let (two, none) = ((a | b | c) & !(a ^ b ^ c), 0o777_777_777 & !(a | b | c));
        [two, !a & (b ^ c), !b & (a ^ c), none, !c & (a ^ b), none, none, 0]
    });

    rows.clear();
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
            triads[rows.len()] = [first as u8, second as u8, third as u8];
            rows.push(text);
            seconds &= seconds - 1;
        }
    }
    triads
}

/// For each stack and each triad of the first row, finds which of up to 64 transversals can be the
/// second row there.
fn find_partners(rows: &[RowTriads], banned: [u32; 3], partners: &mut [[u64; 27]; 3]) {
    for (index, triads) in rows.iter().enumerate() {
        for stack in 0..3 {
            partners[stack][usize::from(triads[stack])] |= 1 << index;
        }
    }
    // So far `partners` has the rows that take each triad.
    for (stack, partners) in partners.iter_mut().enumerate() {
        let mut with_pick = [0; 9];
        for (front, &[a, b, c]) in partners.as_chunks().0.iter().enumerate() {
            with_pick[front / 3] |= a | b | c;
            with_pick[3 + front % 3] |= a | b | c;
            with_pick[6] |= a;
            with_pick[7] |= b;
            with_pick[8] |= c;
        }
        // Given the first row's pick, the other rows share the column's other two, in either order.
        let [upper, centre, lower] = banned.map(|banned| !banned >> (9 * stack));
        let mut after = [0; 9];
        for column in [0, 3, 6] {
            for [a, b, c] in ORDERS {
                let is_allowed = (upper >> a & centre >> b & lower >> c) >> column & 1;
                after[column + a] |= with_pick[column + b] * u64::from(is_allowed);
            }
        }
        *partners = by_triad(after, |a, b| a & b);
    }
}

/// Joins, for each triad, the values of its three picks.
#[inline]
fn by_triad<T: Copy>(picks: [T; 9], join: impl Fn(T, T) -> T) -> [T; 27] {
    let mut triads = [picks[0]; 27];
    for (front, triads) in triads.as_chunks_mut::<3>().0.iter_mut().enumerate() {
        let front = join(picks[front / 3], picks[3 + front % 3]);
        *triads = [join(front, picks[6]), join(front, picks[7]), join(front, picks[8])];
    }
    triads
}
