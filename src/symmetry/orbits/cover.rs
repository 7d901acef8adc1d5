//! Counting the exact covers of up to 64 items, with a memo of what is left to cover.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hasher};

use rayon::prelude::*;

use crate::progress::Cancelled;

/// A set of items, a bit for each.
pub(super) type Items = u64;

/// The problem of choosing pieces so that each item is in exactly one.
pub(super) struct Cover {
    /// Items are renumbered so that those in the fewest pieces are lowest, and are covered first.
    all: Items,
    /// The distinct pieces, in order of their lowest items.
    pieces: Vec<Items>,
    /// How many times each was listed.
    copies: Counts,
}

impl Cover {
    pub fn new(items: usize, pieces: &[Items]) -> Cover {
        let mut order = Vec::from_iter(0..items);
        order.sort_by_cached_key(|item| pieces.iter().filter(|&p| p >> item & 1 != 0).count());
        let mut copies = Counts::default();
        for piece in pieces {
            let renumbered = order.iter().enumerate().map(|(new, old)| (piece >> old & 1) << new);
            *copies.entry(renumbered.sum()).or_default() += 1;
        }
        let mut pieces = Vec::from_iter(copies.keys().copied());
        pieces.sort_unstable_by_key(|piece| Reverse(piece.reverse_bits()));
        Cover { all: Items::MAX >> (64 - items), pieces, copies }
    }

    /// A rough measure of the time that [`Cover::count`] takes.
    pub fn work(&self) -> u64 {
        let (firsts, rest) = split_at_lowest(&self.pieces, self.all);
        firsts.len() as u64 * (rest.len() as u64).pow(2)
    }

    /// The number of covers, on rayon's threads. Tells `advance` of each part of the work done.
    pub fn count(
        &self,
        advance: impl Fn(u64) -> Result<(), Cancelled> + Sync,
    ) -> Result<u64, Cancelled> {
        let (firsts, rest) = split_at_lowest(&self.pieces, self.all);
        let count_from = |firsts: &[Items]| {
            let mut search =
                CoverSearch { copies: &self.copies, memo: Counts::from_iter([(0, 1)]) };
            // Each level of the search keeps a list, and a cover has at most nine pieces.
            let mut room = vec![0; 9 * rest.len()];
            let mut covers = 0;
            for first in firsts {
                covers += self.copies[first] * search.covers(self.all ^ first, rest, &mut room);
                advance(self.work() / (self.pieces.len() - rest.len()) as u64)?;
            }
            Ok(covers)
        };
        // Branches share much of their memo, so they are split no finer than the threads need.
        let share = firsts.len().div_ceil(rayon::current_num_threads()).max(1);
        firsts.par_chunks(share).map(count_from).sum()
    }
}

/// Of pieces in order of their lowest items, those that start at the lowest item of `left`, and
/// those that start after it.
#[inline]
fn split_at_lowest(pieces: &[Items], left: Items) -> (&[Items], &[Items]) {
    let lowest = left & left.wrapping_neg();
    let pieces = &pieces[pieces.partition_point(|piece| piece & (lowest - 1) != 0)..];
    pieces.split_at(pieces.partition_point(|piece| piece & lowest != 0))
}

struct CoverSearch<'a> {
    copies: &'a Counts,
    /// The covers of each set of items that has been met.
    memo: Counts,
}

impl CoverSearch<'_> {
    /// The covers of `left`. All the pieces that fit in it are among `pieces`.
    fn covers(&mut self, left: Items, pieces: &[Items], room: &mut [Items]) -> u64 {
        if let Some(&covers) = self.memo.get(&left) {
            return covers;
        }
        let (firsts, rest) = split_at_lowest(pieces, left);
        let (firsts, room) = keep_within(left, firsts, room);
        let mut covers = 0;
        // Most remainders are in the memo. Only the others are worth narrowing the pieces for.
        let mut unknown = 0;
        for index in 0..firsts.len() {
            let first = firsts[index];
            match self.memo.get(&(left ^ first)) {
                Some(known) => covers += self.copies[&first] * known,
                None => {
                    firsts[unknown] = first;
                    unknown += 1;
                }
            }
        }
        if unknown > 0 {
            let (rest, room) = keep_within(left, rest, room);
            for first in &firsts[..unknown] {
                covers += self.copies[first] * self.covers(left ^ first, rest, room);
            }
        }
        self.memo.insert(left, covers);
        covers
    }
}

/// Copies the pieces that fit in `left` to the start of `room`, and splits it after them.
#[inline]
fn keep_within<'a>(
    left: Items,
    pieces: &[Items],
    room: &'a mut [Items],
) -> (&'a mut [Items], &'a mut [Items]) {
    let mut kept = 0;
    for &piece in pieces {
        room[kept] = piece;
        kept += usize::from(piece & !left == 0);
    }
    room.split_at_mut(kept)
}

type Counts = HashMap<Items, u64, BuildHasherDefault<MultiplyHasher>>;

/// A hash of one multiplication. The standard hash would take most of the search's time.
#[derive(Default)]
struct MultiplyHasher(u64);

impl Hasher for MultiplyHasher {
    fn write_u64(&mut self, word: u64) {
        let product = u128::from(self.0 ^ word) * 0x9e37_79b9_7f4a_7c15;
        self.0 = product as u64 ^ (product >> 64) as u64;
    }

    fn write(&mut self, bytes: &[u8]) {
        for &byte in bytes {
            self.write_u64(byte.into());
        }
    }

    fn finish(&self) -> u64 {
        self.0
    }
}
