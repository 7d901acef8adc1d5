//! 128-bit registers on x86-64: SSE4.2 with POPCNT.
#![allow(unsafe_code)]

use std::arch::x86_64::*;

use super::kernel::{InstructionSet, Kernel};
use super::narrow::{self, Narrow, Pair, Register};
use super::products::Multiplication;
use super::twice::Twice;

const CACHE_LINE: usize = 64;

pub fn is_detected() -> bool {
    is_x86_feature_detected!("sse4.2") && is_x86_feature_detected!("popcnt")
}

#[target_feature(enable = "sse4.2,popcnt")]
pub fn run<K: Kernel>(kernel: K) -> K::Output {
    kernel.run::<Sse4>()
}

/// Starts to fetch `bytes` into the second-level cache.
#[inline(always)]
pub fn prefetch(bytes: &[u8]) {
    for line in 0..bytes.len().div_ceil(CACHE_LINE) {
        let line = bytes.as_ptr().wrapping_add(line * CACHE_LINE);
        // SAFETY: a prefetch changes nothing, and every x86-64 processor has it.
        unsafe { _mm_prefetch::<_MM_HINT_T1>(line.cast()) };
    }
}

#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Sse4(__m128i);

impl InstructionSet for Sse4 {
    type Words = Narrow<Sse4>;
    type TwoBands = Twice<Narrow<Sse4>>;
    type Blocks = Narrow<Sse4>;

    #[inline(always)]
    fn multiply(work: impl Multiplication) {
        work.run::<Pair<Sse4>>();
    }

    #[inline(always)]
    fn look_up(table: [u8; 16], places: [u8; 16]) -> [u8; 16] {
        narrow::look_up::<Sse4>(table, places)
    }
}

// SAFETY: an `__m128i` is 16 plain bytes.
unsafe impl Register for Sse4 {
    binary!(and: _mm_and_si128, or: _mm_or_si128, xor: _mm_xor_si128);
    binary!(add: _mm_add_epi32, subtract: _mm_sub_epi32, shuffle: _mm_shuffle_epi8);

    #[inline(always)]
    fn shift_up(self, bits: u32) -> Self {
        // SAFETY: see the top of `mod.rs`.
        Self(unsafe { _mm_sll_epi32(self.0, _mm_cvtsi32_si128(bits as i32)) })
    }

    #[inline(always)]
    fn shift_down(self, bits: u32) -> Self {
        // SAFETY: see the top of `mod.rs`.
        Self(unsafe { _mm_srl_epi32(self.0, _mm_cvtsi32_si128(bits as i32)) })
    }

    #[inline(always)]
    fn equal_lanes(self, other: Self) -> u32 {
        // SAFETY: see the top of `mod.rs`.
        unsafe { _mm_movemask_ps(_mm_castsi128_ps(_mm_cmpeq_epi32(self.0, other.0))) as u32 }
    }

    #[inline(always)]
    fn equal_whole(self, other: Self) -> Self {
        // SAFETY: see the top of `mod.rs`.
        unsafe {
            let halves = _mm_cmpeq_epi64(self.0, other.0);
            Self(_mm_and_si128(halves, _mm_shuffle_epi32::<0b01_00_11_10>(halves)))
        }
    }

    #[inline(always)]
    fn top_bits(self, other: Self) -> u32 {
        // SAFETY: see the top of `mod.rs`.
        unsafe { _mm_movemask_epi8(_mm_packs_epi16(self.0, other.0)) as u32 }
    }

    #[inline(always)]
    fn interleave(self, other: Self) -> [Self; 2] {
        // SAFETY: see the top of `mod.rs`.
        unsafe {
            [Self(_mm_unpacklo_epi8(self.0, other.0)), Self(_mm_unpackhi_epi8(self.0, other.0))]
        }
    }

    #[inline(always)]
    fn multiply_add(self, left: Self, right: Self) -> Self {
        // SAFETY: see the top of `mod.rs`.
        unsafe {
            let twos = _mm_maddubs_epi16(left.0, right.0);
            self.add(Self(_mm_madd_epi16(twos, _mm_set1_epi16(1))))
        }
    }

    #[inline(always)]
    fn prefetch(bytes: &[u8]) {
        prefetch(bytes);
    }
}
