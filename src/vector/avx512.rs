//! 512-bit registers: AVX-512 F, BW, DQ and VL, and where present VNNI, its dot product of bytes.
#![allow(unsafe_code)]

use std::arch::x86_64::*;
use std::mem::MaybeUninit;

use super::avx2::{self, Avx2};
use super::blocks::Blocks;
use super::kernel::{InstructionSet, Kernel};
use super::products::{Column, Multiplication, Products, Rows, Sums};
use super::words::{WordArray, Words};

pub fn is_detected() -> bool {
    avx2::is_detected()
        && is_x86_feature_detected!("avx512f")
        && is_x86_feature_detected!("avx512bw")
        && is_x86_feature_detected!("avx512dq")
        && is_x86_feature_detected!("avx512vl")
}

/// The processors that also have AVX-VNNI have the larger cache: Sapphire Rapids, Zen 5 and their
/// successors.
#[inline]
pub fn has_double_products() -> bool {
    is_x86_feature_detected!("avx512vnni") && is_x86_feature_detected!("avxvnni")
}

#[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt,avx512f,avx512bw,avx512dq,avx512vl")]
pub fn run<K: Kernel>(kernel: K) -> K::Output {
    kernel.run::<Avx512>()
}

#[derive(Clone, Copy)]
struct Avx512(__m512i);

wide_operators!(Avx512: _mm512_and_si512, _mm512_or_si512, _mm512_xor_si512);

impl InstructionSet for Avx512 {
    type Words = Avx512;
    type TwoBands = Avx2;
    type Blocks = Avx512;

    #[inline(always)]
    fn multiply(work: impl Multiplication) {
        #[target_feature(enable = "avx2,avx512bw,avx512vl,avx512vnni")]
        fn with_vnni<P: Products>(work: impl Multiplication) {
            work.run::<P>();
        }

        match (is_x86_feature_detected!("avx512vnni"), work.is_double()) {
            // SAFETY: VNNI has just been detected, and this tier has the rest.
            (true, true) => unsafe { with_vnni::<DoubleVnni>(work) },
            // SAFETY: as above.
            (true, false) => unsafe { with_vnni::<Vnni>(work) },
            (false, _) => work.run::<Avx2>(),
        }
    }

    #[inline(always)]
    fn look_up(table: [u8; 16], places: [u8; 16]) -> [u8; 16] {
        Avx2::look_up(table, places)
    }
}

impl Words for Avx512 {
    const LANES: usize = 16;
    type Array = WordArray;
    binary!(plus: _mm512_add_epi32, minus: _mm512_sub_epi32);
    wide_words!(
        _mm512_set1_epi32,
        _mm512_load_si512,
        _mm512_store_si512,
        _mm512_sllv_epi32,
        _mm512_srlv_epi32
    );

    #[inline(always)]
    fn equals(self, other: Self) -> u32 {
        // SAFETY: see the top of `mod.rs`.
        u32::from(unsafe { _mm512_cmpeq_epi32_mask(self.0, other.0) })
    }

    #[inline(always)]
    fn split_bits(numbers: &[u16; 32]) -> [u32; 9] {
        let mut words = [0; 9];
        // SAFETY: the numbers are one vector.
        unsafe {
            let numbers = _mm512_loadu_si512(numbers.as_ptr().cast());
            for (bit, word) in words.iter_mut().enumerate() {
                *word = _mm512_test_epi16_mask(numbers, _mm512_set1_epi16(1 << bit));
            }
        }
        words
    }

    #[inline(always)]
    fn join_bits(bits: [u128; 4], base: u8, bytes: &mut [u8; 81]) {
        // Two overlapping vectors of 64 bytes cover the 81.
        for start in [17, 0] {
            // SAFETY: the slice is 64 bytes, which is one vector.
            unsafe {
                let mut sums = _mm512_set1_epi8(base as i8);
                for (k, bits) in bits.into_iter().enumerate() {
                    let value = _mm512_set1_epi8(1 << k);
                    sums = _mm512_mask_add_epi8(sums, (bits >> start) as u64, sums, value);
                }
                _mm512_storeu_si512(bytes[start..start + 64].as_mut_ptr().cast(), sums);
            }
        }
    }
}

/// The two 64-bit lanes of each of the first `blocks` blocks.
#[inline(always)]
fn lanes_of(blocks: usize) -> __mmask8 {
    ((1_u32 << (2 * blocks)) - 1) as __mmask8
}

// SAFETY: `matches` chooses only among the blocks present, and `compress` writes each that it counts.
unsafe impl Blocks for Avx512 {
    const COUNT: usize = 4;
    type Mask = __mmask8;

    #[inline(always)]
    fn repeat(block: u128) -> Avx512 {
        // SAFETY: see the top of `mod.rs`.
        Avx512(unsafe {
            _mm512_broadcast_i64x2(_mm_set_epi64x((block >> 64) as i64, block as i64))
        })
    }

    #[inline(always)]
    fn from_slice(blocks: &[u128]) -> Avx512 {
        // SAFETY: only the lanes that `blocks` covers are read.
        Avx512(unsafe { _mm512_maskz_loadu_epi64(lanes_of(blocks.len()), blocks.as_ptr().cast()) })
    }

    #[inline(always)]
    fn matches(self, other: Avx512, present: usize) -> __mmask8 {
        let wrong = (self ^ other).0;
        // SAFETY: see the top of `mod.rs`.
        unsafe {
            let wrong = _mm512_or_si512(wrong, _mm512_shuffle_epi32::<_MM_PERM_BADC>(wrong));
            _mm512_mask_testn_epi64_mask(lanes_of(present), wrong, wrong)
        }
    }

    #[inline(always)]
    fn keep(self, chosen: __mmask8) -> Avx512 {
        // SAFETY: see the top of `mod.rs`.
        Avx512(unsafe { _mm512_maskz_mov_epi64(chosen, self.0) })
    }

    #[inline(always)]
    fn compress(self, chosen: __mmask8, room: &mut [MaybeUninit<u128>]) -> usize {
        // SAFETY: the slice is four blocks, which is one vector.
        unsafe {
            let packed = _mm512_maskz_compress_epi64(chosen, self.0);
            _mm512_storeu_si512(room[..4].as_mut_ptr().cast(), packed);
        }
        chosen.count_ones() as usize / 2
    }

    #[inline(always)]
    fn union(self) -> u128 {
        let [low, high] = self.halves();
        (low | high).union()
    }
}

impl Avx512 {
    #[inline(always)]
    fn halves(self) -> [Avx2; 2] {
        // SAFETY: see the top of `mod.rs`.
        unsafe {
            [Avx2(_mm512_castsi512_si256(self.0)), Avx2(_mm512_extracti64x4_epi64::<1>(self.0))]
        }
    }
}

/// AVX2's products, multiplied and added in one instruction.
#[derive(Clone, Copy)]
struct Vnni(Avx2);

impl Products for Vnni {
    #[inline(always)]
    fn from_sums(sums: Sums) -> Vnni {
        Vnni(Avx2::from_sums(sums))
    }

    #[inline(always)]
    fn to_sums(self) -> Sums {
        self.0.to_sums()
    }

    #[inline(always)]
    fn multiply_add(self, left: &[u8], right: &[u8]) -> Vnni {
        let (Avx2(sums), Avx2(left), Avx2(right)) =
            (self.0, Avx2::from_bytes(left), Avx2::from_bytes(right));
        // SAFETY: only `with_vnni` hands out this type.
        Vnni(Avx2(unsafe { _mm256_dpbusd_epi32(sums, left, right) }))
    }

    #[inline(always)]
    fn transpose(rows: &Rows<'_>, columns: &mut [Column]) {
        Avx2::transpose(rows, columns);
    }

    #[inline(always)]
    fn prefetch(bytes: &[u8]) {
        Avx2::prefetch(bytes);
    }
}

/// The same for two columns at once, each with sums of its own.
#[derive(Clone, Copy)]
struct DoubleVnni(__m512i);

impl Products for DoubleVnni {
    const COLUMNS: usize = 2;

    #[inline(always)]
    fn from_sums(sums: Sums) -> DoubleVnni {
        // SAFETY: see the top of `mod.rs`.
        DoubleVnni(unsafe { _mm512_zextsi256_si512(Avx2::from_sums(sums).0) })
    }

    #[inline(always)]
    fn to_sums(self) -> Sums {
        let [low, high] = Avx512(self.0).halves();
        low.plus(high).to_sums()
    }

    #[inline(always)]
    fn multiply_add(self, left: &[u8], right: &[u8]) -> DoubleVnni {
        // SAFETY: only `with_vnni` hands out this type, and each slice is one vector.
        unsafe {
            let left = _mm512_loadu_si512(left[..64].as_ptr().cast());
            let right = _mm512_loadu_si512(right[..64].as_ptr().cast());
            DoubleVnni(_mm512_dpbusd_epi32(self.0, left, right))
        }
    }

    #[inline(always)]
    fn transpose(rows: &Rows<'_>, columns: &mut [Column]) {
        Avx2::transpose_apart(rows, columns, 2);
    }

    #[inline(always)]
    fn prefetch(bytes: &[u8]) {
        Avx2::prefetch(bytes);
    }
}
