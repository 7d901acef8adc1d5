//! 128-bit registers in WebAssembly. A module cannot detect them, so the build chooses them, with
//! `-C target-feature=+simd128`.
#![allow(unsafe_code)]

use std::arch::wasm32::*;

use super::kernel::{InstructionSet, Kernel};
use super::narrow::{self, Narrow, Pair, Register};
use super::products::Multiplication;
use super::twice::Twice;

pub fn run<K: Kernel>(kernel: K) -> K::Output {
    kernel.run::<v128>()
}

impl InstructionSet for v128 {
    type Words = Narrow<v128>;
    type TwoBands = Twice<Narrow<v128>>;
    type Blocks = Narrow<v128>;

    #[inline(always)]
    fn multiply(work: impl Multiplication) {
        work.run::<Pair<v128>>();
    }

    #[inline(always)]
    fn look_up(table: [u8; 16], places: [u8; 16]) -> [u8; 16] {
        narrow::look_up::<v128>(table, places)
    }
}

// SAFETY: a `v128` is 16 plain bytes.
unsafe impl Register for v128 {
    #[inline(always)]
    fn and(self, other: v128) -> v128 {
        v128_and(self, other)
    }
    #[inline(always)]
    fn or(self, other: v128) -> v128 {
        v128_or(self, other)
    }
    #[inline(always)]
    fn xor(self, other: v128) -> v128 {
        v128_xor(self, other)
    }
    #[inline(always)]
    fn add(self, other: v128) -> v128 {
        u32x4_add(self, other)
    }
    #[inline(always)]
    fn subtract(self, other: v128) -> v128 {
        u32x4_sub(self, other)
    }
    #[inline(always)]
    fn shift_up(self, bits: u32) -> v128 {
        u32x4_shl(self, bits)
    }
    #[inline(always)]
    fn shift_down(self, bits: u32) -> v128 {
        u32x4_shr(self, bits)
    }
    #[inline(always)]
    fn equal_lanes(self, other: v128) -> u32 {
        u32x4_bitmask(u32x4_eq(self, other)).into()
    }

    #[inline(always)]
    fn equal_whole(self, other: v128) -> v128 {
        let halves = u64x2_eq(self, other);
        v128_and(halves, u64x2_shuffle::<1, 0>(halves, halves))
    }

    #[inline(always)]
    fn top_bits(self, other: v128) -> u32 {
        i8x16_bitmask(i8x16_narrow_i16x8(self, other)).into()
    }

    #[inline(always)]
    fn shuffle(self, places: v128) -> v128 {
        u8x16_swizzle(self, places)
    }

    #[inline(always)]
    fn interleave(self, other: v128) -> [v128; 2] {
        [
            u8x16_shuffle::<0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23>(self, other),
            u8x16_shuffle::<8, 24, 9, 25, 10, 26, 11, 27, 12, 28, 13, 29, 14, 30, 15, 31>(
                self, other,
            ),
        ]
    }

    /// Only 16-bit numbers have a dot product here, so the even and odd bytes take one each.
    #[inline(always)]
    fn multiply_add(self, left: v128, right: v128) -> v128 {
        let low_bytes = u16x8_splat(0xff);
        let even = i32x4_dot_i16x8(v128_and(left, low_bytes), v128_and(right, low_bytes));
        let odd = i32x4_dot_i16x8(u16x8_shr(left, 8), u16x8_shr(right, 8));
        u32x4_add(self, u32x4_add(even, odd))
    }
}
