//! The views of a vector, written once for every 128-bit register.
#![allow(unsafe_code)]

use std::mem::{MaybeUninit, transmute_copy};
use std::ops::{BitAnd, BitOr, BitXor, Not};

use super::blocks::Blocks;
use super::products::{Column, Products, Rows, Sums, transpose_square};
use super::two_bands::OneBand;
use super::words::{WordArray, Words};

/// What a 128-bit back end supplies. Lanes are 32 bits wide unless a method says otherwise.
///
/// # Safety
///
/// The type is 16 bytes in little-endian order, and any 16 bytes are a value of it.
pub unsafe trait Register: Copy {
    fn and(self, other: Self) -> Self;
    fn or(self, other: Self) -> Self;
    fn xor(self, other: Self) -> Self;
    fn add(self, other: Self) -> Self;
    fn subtract(self, other: Self) -> Self;
    fn shift_up(self, bits: u32) -> Self;
    fn shift_down(self, bits: u32) -> Self;
    /// Bit `i` tells whether lane `i` is the same in both.
    fn equal_lanes(self, other: Self) -> u32;
    /// All ones if the registers are equal, and otherwise all zeros.
    fn equal_whole(self, other: Self) -> Self;
    /// The top bits of the 16-bit halves of the lanes: these eight, and then the other's.
    fn top_bits(self, other: Self) -> u32;
    /// The bytes at `places`, each of which is under 16.
    fn shuffle(self, places: Self) -> Self;
    /// The bytes of the two registers alternately.
    fn interleave(self, other: Self) -> [Self; 2];
    /// Adds to each lane the four products of its bytes in `left` and `right`, all below 128.
    fn multiply_add(self, left: Self, right: Self) -> Self;

    /// See [`Products::prefetch`].
    #[inline(always)]
    fn prefetch(_bytes: &[u8]) {}
}

/// A vector of one register.
#[derive(Clone, Copy)]
pub struct Narrow<R>(R);

/// Sixteen bytes of integers.
trait Integers: Copy {}
impl Integers for [u8; 16] {}
impl Integers for [u16; 8] {}
impl Integers for [u32; 4] {}
impl Integers for u128 {}

#[inline(always)]
fn register<R: Register>(integers: impl Integers) -> R {
    // SAFETY: both types are 16 bytes, and any bytes are a register.
    unsafe { transmute_copy(&integers) }
}

#[inline(always)]
fn integers<T: Integers>(register: impl Register) -> T {
    // SAFETY: both types are 16 bytes, and any bytes are integers.
    unsafe { transmute_copy(&register) }
}

/// See [`InstructionSet::look_up`](super::InstructionSet::look_up).
#[inline(always)]
pub fn look_up<R: Register>(table: [u8; 16], places: [u8; 16]) -> [u8; 16] {
    integers(register::<R>(table).shuffle(register(places)))
}

macro_rules! operators {
    ($($operator:ident $method:ident $instruction:ident),+) => {$(
        impl<R: Register> $operator for Narrow<R> {
            type Output = Self;
            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Narrow(self.0.$instruction(other.0))
            }
        }
    )+};
}
operators!(BitAnd bitand and, BitOr bitor or, BitXor bitxor xor);

impl<R: Register> Not for Narrow<R> {
    type Output = Self;
    #[inline(always)]
    fn not(self) -> Self {
        self ^ Self::splat(!0)
    }
}

impl<R: Register> Words for Narrow<R> {
    const LANES: usize = 4;
    type Array = WordArray;

    #[inline(always)]
    fn splat(word: u32) -> Self {
        Narrow(register([word; 4]))
    }
    #[inline(always)]
    fn load(words: &WordArray) -> Self {
        Narrow(register(words.0.as_chunks::<4>().0[0]))
    }
    #[inline(always)]
    fn store(self, words: &mut WordArray) {
        words.0.as_chunks_mut::<4>().0[0] = integers(self.0);
    }
    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        Narrow(self.0.add(other.0))
    }
    #[inline(always)]
    fn minus(self, other: Self) -> Self {
        Narrow(self.0.subtract(other.0))
    }
    #[inline(always)]
    fn up(self, bits: u32) -> Self {
        Narrow(self.0.shift_up(bits))
    }
    #[inline(always)]
    fn down(self, bits: u32) -> Self {
        Narrow(self.0.shift_down(bits))
    }
    #[inline(always)]
    fn equals(self, other: Self) -> u32 {
        self.0.equal_lanes(other.0)
    }

    #[inline(always)]
    fn split_bits(numbers: &[u16; 32]) -> [u32; 9] {
        let eights = numbers.as_chunks::<8>().0;
        let mut words = [0; 9];
        for half in 0..2 {
            let (low, high): (R, R) = (register(eights[2 * half]), register(eights[2 * half + 1]));
            for (bit, word) in (0..).zip(&mut words) {
                *word |= low.shift_up(15 - bit).top_bits(high.shift_up(15 - bit)) << (16 * half);
            }
        }
        words
    }
}

impl<R: Register> OneBand for Narrow<R> {
    #[inline(always)]
    fn from_rows(words: [u32; 4]) -> Self {
        Narrow(register(words))
    }
    #[inline(always)]
    fn to_rows(self) -> [u32; 4] {
        integers(self.0)
    }
    #[inline(always)]
    fn picked(self, [a, b, c, d]: [u8; 4]) -> Self {
        let bytes = |lane: u8| 0x0302_0100 + 0x0404_0404 * u32::from(lane);
        Narrow(self.0.shuffle(register([bytes(a), bytes(b), bytes(c), bytes(d)])))
    }
}

// SAFETY: `matches` chooses only among the blocks present, and `compress` writes each that it counts.
unsafe impl<R: Register> Blocks for Narrow<R> {
    const COUNT: usize = 1;
    type Mask = Self;

    #[inline(always)]
    fn repeat(block: u128) -> Self {
        Narrow(register(block))
    }
    #[inline(always)]
    fn from_slice(blocks: &[u128]) -> Self {
        Self::repeat(blocks.first().copied().unwrap_or(0))
    }
    #[inline(always)]
    fn matches(self, other: Self, present: usize) -> Self {
        if present == 0 { Self::splat(0) } else { Narrow(self.0.equal_whole(other.0)) }
    }
    #[inline(always)]
    fn keep(self, chosen: Self) -> Self {
        self & chosen
    }
    #[inline(always)]
    fn compress(self, chosen: Self, room: &mut [MaybeUninit<u128>]) -> usize {
        room[0].write(integers(self.0));
        integers::<[u32; 4]>(chosen.0)[0] as usize & 1
    }
    #[inline(always)]
    fn union(self) -> u128 {
        integers(self.0)
    }
}

/// The eight sums take two registers.
#[derive(Clone, Copy)]
pub struct Pair<R>([R; 2]);

impl<R: Register> Products for Pair<R> {
    #[inline(always)]
    fn from_sums(sums: Sums) -> Self {
        let halves = sums.as_chunks::<4>().0;
        Pair([register(halves[0]), register(halves[1])])
    }

    #[inline(always)]
    fn to_sums(self) -> Sums {
        let mut sums = Sums::default();
        for (sums, half) in sums.as_chunks_mut::<4>().0.iter_mut().zip(self.0) {
            *sums = integers(half);
        }
        sums
    }

    #[inline(always)]
    fn multiply_add(mut self, left: &[u8], right: &[u8]) -> Self {
        let (left, right) = (left.as_chunks::<16>().0, right.as_chunks::<16>().0);
        for (half, sums) in self.0.iter_mut().enumerate() {
            *sums = sums.multiply_add(register(left[half]), register(right[half]));
        }
        self
    }

    #[inline(always)]
    fn transpose(rows: &Rows<'_>, columns: &mut [Column]) {
        assert!(rows.iter().all(|row| row.len() >= columns.len()));
        for (half, rows) in rows.as_chunks::<16>().0.iter().enumerate() {
            for (block, columns) in columns.as_chunks_mut::<16>().0.iter_mut().enumerate() {
                let mut square: [R; 16] = [register(0u128); 16];
                for (bytes, row) in square.iter_mut().zip(rows) {
                    // SAFETY: every row is as long as the columns, so it has this block's 16
                    // bytes, and any bytes are a register.
                    *bytes = unsafe { row.as_ptr().add(16 * block).cast::<R>().read_unaligned() };
                }
                let square = transpose_square(square, R::interleave);
                for (column, bytes) in columns.iter_mut().zip(square) {
                    column.as_chunks_mut::<16>().0[half] = integers(bytes);
                }
            }
        }
    }

    #[inline(always)]
    fn prefetch(bytes: &[u8]) {
        R::prefetch(bytes);
    }
}
