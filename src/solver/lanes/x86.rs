//! Lanes in AVX2 and AVX-512.
//!
//! The two vector types are private to this file, and only [`dispatch`] hands one to a kernel,
//! after a [`Cpu`] has shown that the processor runs its instructions. That is the safety argument
//! for every intrinsic below; those that touch memory add their own.
#![allow(unsafe_code)]

use std::arch::x86_64::*;
use std::ops::{BitAnd, BitOr, BitXor, Not};

use super::{Kernel, Lanes, Planes, Row};
use crate::board::{Grid, Puzzle};
use crate::solver::node::{Node, OPEN};
use crate::vector::{Cpu, Tier};

#[inline]
pub(super) fn dispatch<K: Kernel>(cpu: Cpu, kernel: K) -> K::Output {
    #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
    fn avx2<K: Kernel>(kernel: K) -> K::Output {
        kernel.run::<Avx2>()
    }

    #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt,avx512f,avx512bw,avx512dq,avx512vl")]
    fn avx512<K: Kernel>(kernel: K) -> K::Output {
        kernel.run::<Avx512>()
    }

    match cpu.tier() {
        Tier::Portable => unreachable!("the portable tier has its own lanes"),
        // SAFETY: a `Cpu` of this tier exists only if these features were detected.
        Tier::Avx2 => unsafe { avx2(kernel) },
        // SAFETY: as above.
        Tier::Avx512 => unsafe { avx512(kernel) },
    }
}

#[derive(Clone, Copy)]
struct Avx2(__m256i);

#[derive(Clone, Copy)]
struct Avx512(__m512i);

/// Methods that combine two vectors with one intrinsic.
macro_rules! binary {
    ($($method:ident: $intrinsic:ident),+) => {$(
        #[inline(always)]
        fn $method(self, other: Self) -> Self {
            // SAFETY: see the top of this file.
            Self(unsafe { $intrinsic(self.0, other.0) })
        }
    )+};
}

macro_rules! logic {
    ($vector:ident: $and:ident, $or:ident, $xor:ident) => {
        impl BitAnd for $vector {
            type Output = Self;
            binary!(bitand: $and);
        }
        impl BitOr for $vector {
            type Output = Self;
            binary!(bitor: $or);
        }
        impl BitXor for $vector {
            type Output = Self;
            binary!(bitxor: $xor);
        }
        impl Not for $vector {
            type Output = Self;
            #[inline(always)]
            fn not(self) -> Self {
                self ^ Self::splat(!0)
            }
        }
    };
}
logic!(Avx2: _mm256_and_si256, _mm256_or_si256, _mm256_xor_si256);
logic!(Avx512: _mm512_and_si512, _mm512_or_si512, _mm512_xor_si512);

/// The methods of [`Lanes`] that differ between the widths only in their intrinsics' names.
macro_rules! basics {
    ($splat:ident, $load:ident, $store:ident, $up:ident, $down:ident) => {
        #[inline(always)]
        fn splat(word: u32) -> Self {
            // SAFETY: see the top of this file.
            Self(unsafe { $splat(word as i32) })
        }
        #[inline(always)]
        fn load(row: &Row) -> Self {
            // SAFETY: a row is 64 bytes, aligned to 64.
            Self(unsafe { $load(row.0.as_ptr().cast()) })
        }
        #[inline(always)]
        fn store(self, row: &mut Row) {
            // SAFETY: a row is 64 bytes, aligned to 64.
            unsafe { $store(row.0.as_mut_ptr().cast(), self.0) }
        }
        #[inline(always)]
        fn up(self, bits: u32) -> Self {
            // SAFETY: see the top of this file.
            Self(unsafe { $up(self.0, Self::splat(bits).0) })
        }
        #[inline(always)]
        fn down(self, bits: u32) -> Self {
            // SAFETY: see the top of this file.
            Self(unsafe { $down(self.0, Self::splat(bits).0) })
        }
    };
}

/// For each band: where to start reading 32 cells that cover it without passing the last cell, and
/// how many of them come before the band.
const WINDOWS: [(usize, u32); 3] = [(0, 0), (27, 0), (49, 5)];

impl Lanes for Avx2 {
    const COUNT: usize = 8;
    binary!(plus: _mm256_add_epi32, minus: _mm256_sub_epi32);
    basics!(
        _mm256_set1_epi32,
        _mm256_load_si256,
        _mm256_store_si256,
        _mm256_sllv_epi32,
        _mm256_srlv_epi32
    );

    #[inline(always)]
    fn equals(self, other: Self) -> u32 {
        // SAFETY: see the top of this file.
        unsafe {
            _mm256_movemask_ps(_mm256_castsi256_ps(_mm256_cmpeq_epi32(self.0, other.0))) as u32
        }
    }

    #[inline(always)]
    fn node_of(puzzle: &Puzzle) -> Node {
        let mut places = [0; OPEN];
        for (band, (start, early)) in WINDOWS.into_iter().enumerate() {
            let cells = puzzle.cells()[start..start + 32].as_ptr();
            // SAFETY: the slice is 32 transparent `u16`s, which is two vectors.
            unsafe {
                let low = _mm256_loadu_si256(cells.cast());
                let high = _mm256_loadu_si256(cells.add(16).cast());
                for digit in 0..9 {
                    let to_sign = _mm_cvtsi32_si128(15 - digit as i32);
                    let signs = _mm256_packs_epi16(
                        _mm256_sll_epi16(low, to_sign),
                        _mm256_sll_epi16(high, to_sign),
                    );
                    let in_order = _mm256_permute4x64_epi64::<0b11_01_10_00>(signs);
                    places[3 * digit + band] = _mm256_movemask_epi8(in_order) as u32 >> early;
                }
            }
        }
        Node::from_places(places)
    }

    #[inline(always)]
    fn write(Planes(planes): Planes, grid: &mut Grid) {
        // Three overlapping vectors of 32 cells cover the 81.
        for start in [49, 32, 0] {
            // SAFETY: the slice is 32 bytes, which is one vector.
            unsafe {
                const EACH_BYTE: i64 = 0x0101_0101_0101_0101;
                let own_byte = _mm256_set_epi64x(3 * EACH_BYTE, 2 * EACH_BYTE, EACH_BYTE, 0);
                let own_bit = _mm256_set1_epi64x(0x8040_2010_0804_0201_u64 as i64);
                let mut value = _mm256_setzero_si256();
                for plane in planes.into_iter().rev() {
                    let bytes =
                        _mm256_shuffle_epi8(_mm256_set1_epi32((plane >> start) as i32), own_byte);
                    let minus_bit = _mm256_cmpeq_epi8(_mm256_and_si256(bytes, own_bit), own_bit);
                    value = _mm256_sub_epi8(_mm256_add_epi8(value, value), minus_bit);
                }
                let text = _mm256_add_epi8(value, _mm256_set1_epi8(b'1' as i8));
                _mm256_storeu_si256(grid.ascii_mut()[start..start + 32].as_mut_ptr().cast(), text);
            }
        }
    }
}

impl Lanes for Avx512 {
    const COUNT: usize = 16;
    binary!(plus: _mm512_add_epi32, minus: _mm512_sub_epi32);
    basics!(
        _mm512_set1_epi32,
        _mm512_load_si512,
        _mm512_store_si512,
        _mm512_sllv_epi32,
        _mm512_srlv_epi32
    );

    #[inline(always)]
    fn equals(self, other: Self) -> u32 {
        // SAFETY: see the top of this file.
        u32::from(unsafe { _mm512_cmpeq_epi32_mask(self.0, other.0) })
    }

    #[inline(always)]
    fn node_of(puzzle: &Puzzle) -> Node {
        let mut places = [0; OPEN];
        for (band, (start, early)) in WINDOWS.into_iter().enumerate() {
            // SAFETY: the slice is 32 transparent `u16`s, which is one vector.
            unsafe {
                let cells = _mm512_loadu_si512(puzzle.cells()[start..start + 32].as_ptr().cast());
                for digit in 0..9 {
                    places[3 * digit + band] =
                        _mm512_test_epi16_mask(cells, _mm512_set1_epi16(1 << digit)) >> early;
                }
            }
        }
        Node::from_places(places)
    }

    #[inline(always)]
    fn write(Planes(planes): Planes, grid: &mut Grid) {
        // Two overlapping vectors of 64 cells cover the 81.
        for start in [17, 0] {
            // SAFETY: the slice is 64 bytes, which is one vector.
            unsafe {
                let mut text = _mm512_set1_epi8(b'1' as i8);
                for (bit, plane) in planes.into_iter().enumerate() {
                    text = _mm512_mask_add_epi8(
                        text,
                        (plane >> start) as u64,
                        text,
                        _mm512_set1_epi8(1 << bit),
                    );
                }
                _mm512_storeu_si512(grid.ascii_mut()[start..start + 64].as_mut_ptr().cast(), text);
            }
        }
    }
}
