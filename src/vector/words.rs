//! A vector as 32-bit words.

use std::ops::{BitAnd, BitOr, BitXor, Index, IndexMut, Not};

/// The most lanes that any register has.
pub const MAX_LANES: usize = 16;

/// One word of every lane, in memory. Narrower vectors use the first few.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub struct WordArray(pub [u32; MAX_LANES]);

impl Index<usize> for WordArray {
    type Output = u32;
    #[inline(always)]
    fn index(&self, lane: usize) -> &u32 {
        &self.0[lane]
    }
}

impl IndexMut<usize> for WordArray {
    #[inline(always)]
    fn index_mut(&mut self, lane: usize) -> &mut u32 {
        &mut self.0[lane]
    }
}

/// A vector of 32-bit words, each treated alone. `u32` itself is the vector of one lane.
pub trait Words:
    Copy + BitAnd<Output = Self> + BitOr<Output = Self> + BitXor<Output = Self> + Not<Output = Self>
{
    const LANES: usize;
    /// The vector in memory, indexed by lane.
    type Array: Copy + Default + IndexMut<usize, Output = u32>;

    fn splat(word: u32) -> Self;
    fn load(words: &Self::Array) -> Self;
    fn store(self, words: &mut Self::Array);
    /// Wrapping addition.
    fn plus(self, other: Self) -> Self;
    /// Wrapping subtraction.
    fn minus(self, other: Self) -> Self;
    /// Shifts towards the high bits.
    fn up(self, bits: u32) -> Self;
    /// Shifts towards the low bits.
    fn down(self, bits: u32) -> Self;
    /// Bit `i` tells whether lane `i` is the same in both.
    fn equals(self, other: Self) -> u32;

    /// Bit `i` of word `k` is bit `k` of number `i`.
    #[inline(always)]
    fn split_bits(numbers: &[u16; 32]) -> [u32; 9] {
        // Multiplying by this gathers the lowest bits of four numbers into the top four bits.
        const GATHER: u64 = 1 << 60 | 1 << 45 | 1 << 30 | 1 << 15;
        const LOWEST: u64 = 0x0001_0001_0001_0001;
        let mut words = [0; 9];
        for (group, four) in numbers.chunks(4).enumerate() {
            let four = four.iter().rfold(0, |four, &number| four << 16 | u64::from(number));
            for (bit, word) in words.iter_mut().enumerate() {
                let present = (four >> bit & LOWEST).wrapping_mul(GATHER) >> 60;
                *word |= (present as u32) << (4 * group);
            }
        }
        words
    }

    /// Byte `i` becomes `base` plus the number whose bit `k` is bit `i` of `bits[k]`.
    #[inline(always)]
    fn join_bits(bits: [u128; 4], base: u8, bytes: &mut [u8; 81]) {
        let bits = bits.map(u128::to_le_bytes);
        for (group, eight) in bytes.chunks_mut(8).enumerate() {
            let numbers: u64 = (0..4).map(|k| SPREAD[usize::from(bits[k][group])] << k).sum();
            let sums = numbers + u64::from_le_bytes([base; 8]);
            eight.copy_from_slice(&sums.to_le_bytes()[..eight.len()]);
        }
    }
}

/// Each bit of the index as a byte.
static SPREAD: [u64; 256] = {
    let mut table = [0; 256];
    let mut bits = 1;
    while bits < 256 {
        table[bits] = table[bits / 2] << 8 | (bits % 2) as u64;
        bits += 1;
    }
    table
};

impl Words for u32 {
    const LANES: usize = 1;
    type Array = WordArray;

    #[inline(always)]
    fn splat(word: u32) -> u32 {
        word
    }
    #[inline(always)]
    fn load(words: &WordArray) -> u32 {
        words.0[0]
    }
    #[inline(always)]
    fn store(self, words: &mut WordArray) {
        words.0[0] = self;
    }
    #[inline(always)]
    fn plus(self, other: u32) -> u32 {
        self.wrapping_add(other)
    }
    #[inline(always)]
    fn minus(self, other: u32) -> u32 {
        self.wrapping_sub(other)
    }
    #[inline(always)]
    fn up(self, bits: u32) -> u32 {
        self << bits
    }
    #[inline(always)]
    fn down(self, bits: u32) -> u32 {
        self >> bits
    }
    #[inline(always)]
    fn equals(self, other: u32) -> u32 {
        u32::from(self == other)
    }
}
