//! Two vectors as one of twice the width.

use std::ops::{BitAnd, BitOr, BitXor, Index, IndexMut, Not};

use super::words::Words;

/// Where each step needs the result of the last, one vector leaves the processor waiting. With
/// two, it works on the one while it waits for the other.
#[derive(Clone, Copy)]
pub struct Twice<W>(pub(super) W, pub(super) W);

/// Methods that combine two vectors half by half.
macro_rules! by_halves {
    ($($method:ident),+) => {$(
        #[inline(always)]
        fn $method(self, other: Self) -> Self {
            Twice(self.0.$method(other.0), self.1.$method(other.1))
        }
    )+};
}

impl<W: Words> BitAnd for Twice<W> {
    type Output = Self;
    by_halves!(bitand);
}

impl<W: Words> BitOr for Twice<W> {
    type Output = Self;
    by_halves!(bitor);
}

impl<W: Words> BitXor for Twice<W> {
    type Output = Self;
    by_halves!(bitxor);
}

impl<W: Words> Not for Twice<W> {
    type Output = Self;
    #[inline(always)]
    fn not(self) -> Self {
        Twice(!self.0, !self.1)
    }
}

impl<W: Words> Words for Twice<W> {
    const LANES: usize = 2 * W::LANES;
    type Array = Halves<W>;
    by_halves!(plus, minus);

    #[inline(always)]
    fn splat(word: u32) -> Self {
        Twice(W::splat(word), W::splat(word))
    }
    #[inline(always)]
    fn load(words: &Halves<W>) -> Self {
        Twice(W::load(&words.0[0]), W::load(&words.0[1]))
    }
    #[inline(always)]
    fn store(self, words: &mut Halves<W>) {
        self.0.store(&mut words.0[0]);
        self.1.store(&mut words.0[1]);
    }
    #[inline(always)]
    fn up(self, bits: u32) -> Self {
        Twice(self.0.up(bits), self.1.up(bits))
    }
    #[inline(always)]
    fn down(self, bits: u32) -> Self {
        Twice(self.0.down(bits), self.1.down(bits))
    }
    #[inline(always)]
    fn equals(self, other: Self) -> u32 {
        self.0.equals(other.0) | self.1.equals(other.1) << W::LANES
    }
    #[inline(always)]
    fn split_bits(numbers: &[u16; 32]) -> [u32; 9] {
        W::split_bits(numbers)
    }
    #[inline(always)]
    fn join_bits(bits: [u128; 4], base: u8, bytes: &mut [u8; 81]) {
        W::join_bits(bits, base, bytes);
    }
}

/// A [`Twice`] in memory.
#[derive(Clone, Copy)]
pub struct Halves<W: Words>([W::Array; 2]);

impl<W: Words> Default for Halves<W> {
    #[inline(always)]
    fn default() -> Self {
        Halves(Default::default())
    }
}

impl<W: Words> Index<usize> for Halves<W> {
    type Output = u32;
    #[inline(always)]
    fn index(&self, lane: usize) -> &u32 {
        &self.0[lane / W::LANES][lane % W::LANES]
    }
}

impl<W: Words> IndexMut<usize> for Halves<W> {
    #[inline(always)]
    fn index_mut(&mut self, lane: usize) -> &mut u32 {
        &mut self.0[lane / W::LANES][lane % W::LANES]
    }
}
