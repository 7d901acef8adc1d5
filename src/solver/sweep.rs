//! Many nodes side by side, one to a lane, and the sweep that propagates them all at once.
//!
//! Vector `w` holds word `w` of every node. A sweep therefore needs no shuffle and no branch, and
//! its cost is shared by up to 32 nodes, which may come from as many different puzzles.

use super::branch::{self, Style};
use super::digits::{DigitBits, band_bits, join_bands};
use super::node::{BAND, CellBit, Node, OPEN, WORDS, every_row, without_guards};
use super::rules;
use crate::vector::Words;

/// A set of lanes. Iterating takes them in ascending order.
#[derive(Clone, Copy)]
pub(super) struct LaneSet(pub u32);

impl Iterator for LaneSet {
    type Item = usize;
    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        let lowest = (self.0 != 0).then(|| self.0.trailing_zeros() as usize);
        self.0 &= self.0.wrapping_sub(1);
        lowest
    }
}

/// What a sweep made of each lane, one bit a lane. A lane in none of the sets is still moving.
pub(super) struct Swept {
    pub dead: u32,
    pub solved: u32,
    /// No cell was decided, so it is time to branch.
    pub stuck: u32,
    /// Stuck, with exactly two candidates in every open cell.
    pub paired: u32,
    /// The rules struck nothing at all.
    pub settled: u32,
}

/// A node in each lane of a vector `W`.
pub(super) struct NodeLanes<W: Words> {
    words: [W::Array; WORDS],
    /// For each band, the cells with exactly two candidates after the last sweep.
    pairs: [W::Array; 3],
    /// Scratch for a sweep: the rows in which each digit has several places.
    undecided: [W::Array; OPEN],
    /// The [`DigitBits`] of every lane, by bit and then by band.
    digit_bits: [[W::Array; 3]; 4],
}

impl<W: Words> NodeLanes<W> {
    /// One bit for each lane.
    pub const ALL: u32 = u32::MAX >> (32 - W::LANES);

    #[inline(always)]
    pub fn new() -> NodeLanes<W> {
        NodeLanes {
            words: Default::default(),
            pairs: Default::default(),
            undecided: Default::default(),
            digit_bits: Default::default(),
        }
    }

    #[inline(always)]
    pub fn put(&mut self, lane: usize, node: &Node) {
        for (array, &word) in self.words.iter_mut().zip(&node.0) {
            array[lane] = word;
        }
    }

    /// Copies a lane to the top of `stack`. Inlined into vector code, this would become gathers,
    /// which are slower.
    #[inline(never)]
    pub fn push_onto<'a>(&self, stack: &'a mut Vec<Node>, lane: usize) -> &'a mut Node {
        let top = stack.len();
        stack.push(Node::EMPTY);
        let node = &mut stack[top];
        for (word, array) in node.0.iter_mut().zip(&self.words) {
            *word = array[lane % W::LANES];
        }
        node
    }

    /// Copies each of `lanes` to `stack`.
    #[inline(always)]
    pub fn push_all_onto(&self, stack: &mut Vec<Node>, lanes: u32) {
        for lane in LaneSet(lanes) {
            self.push_onto(stack, lane);
        }
    }

    /// Makes [`NodeLanes::digits`] and [`NodeLanes::flip`] ready for every lane.
    #[inline(always)]
    pub fn read_digits(&mut self) {
        for band in 0..3 {
            let mut places = [W::splat(0); 9];
            for (digit, places) in places.iter_mut().enumerate() {
                *places = W::load(&self.words[3 * digit + band]);
            }
            for (cells, bands) in band_bits(places).into_iter().zip(&mut self.digit_bits) {
                cells.store(&mut bands[band]);
            }
        }
    }

    /// The digits in a solved lane.
    #[inline(always)]
    pub fn digits(&self, lane: usize) -> DigitBits {
        let mut digits = DigitBits::default();
        for (cells, bands) in digits.0.iter_mut().zip(&self.digit_bits) {
            *cells = join_bands([bands[0][lane], bands[1][lane], bands[2][lane]]);
        }
        digits
    }

    /// For a paired lane: what turns each open cell's one candidate into its other.
    #[inline(always)]
    pub fn flip(&self, lane: usize) -> DigitBits {
        let [top, middle, bottom] = self.pairs_of(lane);
        let open =
            join_bands([without_guards(top), without_guards(middle), without_guards(bottom)]);
        DigitBits(self.digits(lane).0.map(|cells| cells & open))
    }

    #[inline(always)]
    fn pairs_of(&self, lane: usize) -> [u32; 3] {
        [self.pairs[0][lane], self.pairs[1][lane], self.pairs[2][lane]]
    }

    /// Applies every rule once to every lane.
    #[inline(always)]
    pub fn sweep(&mut self) -> Swept {
        let none = W::splat(0);
        let band_cells = W::splat(BAND);
        let open = &self.words[OPEN..];
        let was_open = [W::load(&open[0]), W::load(&open[1]), W::load(&open[2])];

        // First each digit alone. It already avoids the cells that earlier digits have taken.
        let mut taken = [none; 3];
        let mut struck = none;
        let mut boxes_left = W::splat(every_row(0o444));
        for digit in 0..9 {
            let mut places = [none; 3];
            for band in 0..3 {
                let word = W::load(&self.words[3 * digit + band]);
                places[band] = rules::place_naked_singles(word, was_open[band]) & !taken[band];
            }
            let (places, columns) = rules::lock_columns(rules::lock_rows(places));
            boxes_left = boxes_left & rules::occupied_triads(columns);
            for band in 0..3 {
                let rows = rules::undecided_rows(places[band]);
                taken[band] = taken[band] | (places[band] & !rows);
                struck = struck | (places[band] ^ W::load(&self.words[3 * digit + band]));
                rows.store(&mut self.undecided[3 * digit + band]);
                places[band].store(&mut self.words[3 * digit + band]);
            }
        }

        // Then each cell: a taken cell loses its other digits, and the rest are counted.
        let mut filled = band_cells;
        let mut decided = none;
        let mut crowded = none;
        for band in 0..3 {
            let (mut once, mut twice, mut thrice) = (none, none, none);
            for word in (0..9).map(|digit| 3 * digit + band) {
                let places =
                    W::load(&self.words[word]) & !(taken[band] & W::load(&self.undecided[word]));
                places.store(&mut self.words[word]);
                thrice = thrice | (twice & places);
                twice = twice | (once & places);
                once = once | places;
            }
            twice.store(&mut self.words[OPEN + band]);
            (twice & !thrice).store(&mut self.pairs[band]);
            filled = filled & once;
            decided = decided | (twice ^ was_open[band]);
            crowded = crowded | thrice;
        }

        // 81 taken cells give each digit one place a row. If the column lock left it a place in
        // every box, those nine places are also in different boxes and columns.
        let alive = filled.equals(band_cells) & boxes_left.equals(W::splat(every_row(0o444)));
        let solved = alive & (taken[0] & taken[1] & taken[2]).equals(band_cells);
        let stuck = alive & !solved & decided.equals(none);
        Swept {
            dead: Self::ALL & !alive,
            solved,
            stuck,
            paired: stuck & crowded.equals(none),
            settled: struck.equals(none),
        }
    }

    /// Branches a stuck lane: it goes on with one digit of a cell, and the other digits go on the
    /// stack.
    #[inline(always)]
    pub fn fork(&mut self, lane: usize, style: Style, stack: &mut Vec<Node>) {
        let rest = self.push_onto(stack, lane);
        let cell = branch::choose(rest, self.pairs_of(lane), style);
        let digits = self.take_lowest(lane, cell);
        rest.0[3 * digits.trailing_zeros() as usize + cell.band] ^= cell.bit;
        if digits.count_ones() == 2 {
            rest.0[OPEN + cell.band] ^= cell.bit;
        }
    }

    /// Takes one branch of a paired lane and forgets the other.
    #[inline(always)]
    pub fn guess(&mut self, lane: usize) {
        self.take_lowest(lane, branch::first(self.pairs_of(lane)));
    }

    /// Leaves a cell only its lowest digit, and returns the digits that it had.
    #[inline(always)]
    fn take_lowest(&mut self, lane: usize, CellBit { band, bit }: CellBit) -> u32 {
        let mut digits = 0;
        for digit in (0..9).rev() {
            digits = 2 * digits + u64::from(self.words[3 * digit + band][lane] & bit);
        }
        let digits = (digits >> bit.trailing_zeros()) as u32;
        for digit in LaneSet(digits & (digits - 1)) {
            self.words[3 * digit + band][lane] ^= bit;
        }
        self.words[OPEN + band][lane] ^= bit;
        digits
    }
}
