//! 256-bit registers: AVX2 with BMI1, BMI2, LZCNT and POPCNT.
#![allow(unsafe_code)]

use std::arch::x86_64::*;
use std::mem::{MaybeUninit, transmute};

use super::blocks::Blocks;
use super::kernel::{InstructionSet, Kernel};
use super::products::{Column, Multiplication, Products, Rows, Sums, transpose_square};
use super::sse4::{self, Sse4};
use super::two_bands::{RowWords, TwoBands};
use super::words::{WordArray, Words};

pub fn is_detected() -> bool {
    sse4::is_detected()
        && is_x86_feature_detected!("avx2")
        && is_x86_feature_detected!("bmi1")
        && is_x86_feature_detected!("bmi2")
        && is_x86_feature_detected!("lzcnt")
}

#[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
pub fn run<K: Kernel>(kernel: K) -> K::Output {
    kernel.run::<Avx2>()
}

#[derive(Clone, Copy)]
pub struct Avx2(pub __m256i);

wide_operators!(Avx2: _mm256_and_si256, _mm256_or_si256, _mm256_xor_si256);

impl InstructionSet for Avx2 {
    type Words = Avx2;
    type TwoBands = Avx2;
    type Blocks = Avx2;

    #[inline(always)]
    fn multiply(work: impl Multiplication) {
        work.run::<Avx2>();
    }

    #[inline(always)]
    fn look_up(table: [u8; 16], places: [u8; 16]) -> [u8; 16] {
        Sse4::look_up(table, places)
    }
}

impl Words for Avx2 {
    const LANES: usize = 8;
    type Array = WordArray;
    binary!(plus: _mm256_add_epi32, minus: _mm256_sub_epi32);
    wide_words!(
        _mm256_set1_epi32,
        _mm256_load_si256,
        _mm256_store_si256,
        _mm256_sllv_epi32,
        _mm256_srlv_epi32
    );

    #[inline(always)]
    fn equals(self, other: Self) -> u32 {
        // SAFETY: see the top of `mod.rs`.
        unsafe {
            _mm256_movemask_ps(_mm256_castsi256_ps(_mm256_cmpeq_epi32(self.0, other.0))) as u32
        }
    }

    #[inline(always)]
    fn split_bits(numbers: &[u16; 32]) -> [u32; 9] {
        let mut words = [0; 9];
        // SAFETY: the numbers are two vectors of plain integers.
        unsafe {
            let [low, high] = transmute::<[u16; 32], [__m256i; 2]>(*numbers);
            for (bit, word) in (0..).zip(&mut words) {
                let to_sign = _mm_cvtsi32_si128(15 - bit);
                let signs = _mm256_packs_epi16(
                    _mm256_sll_epi16(low, to_sign),
                    _mm256_sll_epi16(high, to_sign),
                );
                let in_order = _mm256_permute4x64_epi64::<0b11_01_10_00>(signs);
                *word = _mm256_movemask_epi8(in_order) as u32;
            }
        }
        words
    }

    #[inline(always)]
    fn join_bits(bits: [u128; 4], base: u8, bytes: &mut [u8; 81]) {
        // Three overlapping vectors of 32 bytes cover the 81.
        for start in [49, 32, 0] {
            // SAFETY: the slice is 32 bytes, which is one vector.
            unsafe {
                const EACH_BYTE: i64 = 0x0101_0101_0101_0101;
                let own_byte = _mm256_set_epi64x(3 * EACH_BYTE, 2 * EACH_BYTE, EACH_BYTE, 0);
                let own_bit = _mm256_set1_epi64x(0x8040_2010_0804_0201_u64 as i64);
                let mut value = _mm256_setzero_si256();
                for bits in bits.into_iter().rev() {
                    let spread =
                        _mm256_shuffle_epi8(_mm256_set1_epi32((bits >> start) as i32), own_byte);
                    let minus_bit = _mm256_cmpeq_epi8(_mm256_and_si256(spread, own_bit), own_bit);
                    value = _mm256_sub_epi8(_mm256_add_epi8(value, value), minus_bit);
                }
                let sums = _mm256_add_epi8(value, _mm256_set1_epi8(base as i8));
                _mm256_storeu_si256(bytes[start..start + 32].as_mut_ptr().cast(), sums);
            }
        }
    }
}

impl TwoBands for Avx2 {
    #[inline(always)]
    fn from_rows(words: &RowWords) -> Avx2 {
        Avx2::from_sums(*words)
    }

    #[inline(always)]
    fn to_rows(self) -> RowWords {
        self.to_sums()
    }

    #[inline(always)]
    fn next_row(self) -> Avx2 {
        // SAFETY: see the top of `mod.rs`.
        Avx2(unsafe { _mm256_shuffle_epi32::<0b01_00_10_01>(self.0) })
    }

    #[inline(always)]
    fn previous_row(self) -> Avx2 {
        // SAFETY: see the top of `mod.rs`.
        Avx2(unsafe { _mm256_shuffle_epi32::<0b10_01_00_10>(self.0) })
    }

    #[inline(always)]
    fn other_band(self) -> Avx2 {
        // SAFETY: see the top of `mod.rs`.
        Avx2(unsafe { _mm256_permute2x128_si256::<1>(self.0, self.0) })
    }
}

// SAFETY: `matches` chooses only among the blocks present, and `compress` writes each that it counts.
unsafe impl Blocks for Avx2 {
    const COUNT: usize = 2;
    type Mask = Avx2;

    #[inline(always)]
    fn repeat(block: u128) -> Avx2 {
        Avx2::from_slice(&[block, block])
    }

    #[inline(always)]
    fn from_slice(blocks: &[u128]) -> Avx2 {
        // SAFETY: a block is half a vector of plain integers, and only those present are read.
        Avx2(unsafe {
            match blocks {
                [] => _mm256_setzero_si256(),
                [_] => _mm256_zextsi128_si256(_mm_loadu_si128(blocks.as_ptr().cast())),
                _ => _mm256_loadu_si256(blocks.as_ptr().cast()),
            }
        })
    }

    #[inline(always)]
    fn matches(self, other: Avx2, present: usize) -> Avx2 {
        // SAFETY: see the top of `mod.rs`.
        let whole = unsafe {
            let halves = _mm256_cmpeq_epi64(self.0, other.0);
            _mm256_and_si256(halves, _mm256_shuffle_epi32::<0b01_00_11_10>(halves))
        };
        Avx2(whole) & Avx2::from_slice(&[!0; 2][..present])
    }

    #[inline(always)]
    fn keep(self, chosen: Avx2) -> Avx2 {
        self & chosen
    }

    #[inline(always)]
    fn compress(self, chosen: Avx2, room: &mut [MaybeUninit<u128>]) -> usize {
        // SAFETY: each store is one block, to a place in `room`.
        unsafe {
            let chosen = _mm256_movemask_epi8(chosen.0) as usize;
            let (first, second) = (chosen & 1, chosen >> 16 & 1);
            _mm_storeu_si128(room[0].as_mut_ptr().cast(), _mm256_castsi256_si128(self.0));
            _mm_storeu_si128(
                room[first].as_mut_ptr().cast(),
                _mm256_extracti128_si256::<1>(self.0),
            );
            first + second
        }
    }

    #[inline(always)]
    fn union(self) -> u128 {
        // SAFETY: a block is half a vector of plain integers.
        unsafe {
            let high = _mm256_extracti128_si256::<1>(self.0);
            transmute::<__m128i, u128>(_mm_or_si128(_mm256_castsi256_si128(self.0), high))
        }
    }
}

impl Products for Avx2 {
    #[inline(always)]
    fn from_sums(sums: Sums) -> Avx2 {
        // SAFETY: both types are plain integers.
        Avx2(unsafe { transmute::<Sums, __m256i>(sums) })
    }

    #[inline(always)]
    fn to_sums(self) -> Sums {
        // SAFETY: both types are plain integers.
        unsafe { transmute::<__m256i, Sums>(self.0) }
    }

    #[inline(always)]
    fn multiply_add(self, left: &[u8], right: &[u8]) -> Avx2 {
        // SAFETY: see the top of `mod.rs`.
        unsafe {
            let twos = _mm256_maddubs_epi16(Avx2::from_bytes(left).0, Avx2::from_bytes(right).0);
            self.plus(Avx2(_mm256_madd_epi16(twos, _mm256_set1_epi16(1))))
        }
    }

    #[inline(always)]
    fn transpose(rows: &Rows<'_>, columns: &mut [Column]) {
        Avx2::transpose_apart(rows, columns, 1);
    }

    #[inline(always)]
    fn prefetch(bytes: &[u8]) {
        sse4::prefetch(bytes);
    }
}

impl Avx2 {
    #[inline(always)]
    pub fn from_bytes(bytes: &[u8]) -> Avx2 {
        // SAFETY: the slice is 32 bytes, which is one vector.
        Avx2(unsafe { _mm256_loadu_si256(bytes[..32].as_ptr().cast()) })
    }

    /// Turns the rows into every `stride`th column. Row `i` shares a vector with row `i + 16`, and
    /// each half is transposed on its own.
    #[inline(always)]
    pub fn transpose_apart(rows: &Rows<'_>, columns: &mut [Column], stride: usize) {
        assert!(rows.iter().all(|row| row.len() * stride >= columns.len()));
        for (block, columns) in columns.chunks_exact_mut(16 * stride).enumerate() {
            let at = |row: usize| rows[row].as_ptr().wrapping_add(block * 16).cast();
            let mut square = [Avx2::splat(0); 16];
            for (row, vector) in square.iter_mut().enumerate() {
                // SAFETY: every row is long enough for its columns, so it has this block's bytes.
                *vector = Avx2(unsafe { _mm256_loadu2_m128i(at(row + 16), at(row)) });
            }
            let square = transpose_square(square, Avx2::interleave_halves);
            for (index, vector) in square.into_iter().enumerate() {
                // SAFETY: a column is a vector's worth of plain bytes.
                columns[index * stride] = unsafe { transmute::<__m256i, Column>(vector.0) };
            }
        }
    }

    #[inline(always)]
    fn interleave_halves(self, other: Avx2) -> [Avx2; 2] {
        let (even, odd) = (self.0, other.0);
        // SAFETY: see the top of `mod.rs`.
        unsafe { [Avx2(_mm256_unpacklo_epi8(even, odd)), Avx2(_mm256_unpackhi_epi8(even, odd))] }
    }
}
