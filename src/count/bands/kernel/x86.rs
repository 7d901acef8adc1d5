//! The kernel's step with AVX2, and with AVX-512's multiply-and-add in one instruction (VNNI).
#![allow(unsafe_code)]

use std::arch::x86_64::*;
use std::mem::transmute;

use super::{ABREAST, Column, Kernel, Rows, Sheet, Sums, WORD};
use crate::vector::Tier;

const CACHE_LINE: usize = 64;

/// One step, and the rows of the next, which it fetches from memory as it goes.
pub struct Step<'a> {
    pub kernel: &'a Kernel,
    pub sheets: &'a [Sheet<'a>],
    pub next: &'a [Sheet<'a>],
}

impl Step<'_> {
    pub fn run(&self, columns: &mut [&mut [Column]; 2], sums: &mut [Sums]) {
        match (self.kernel.cpu.tier(), self.kernel.cpu.has_vnni(), self.sheets.len()) {
            (Tier::Portable, ..) => unreachable!("the portable step is plain code"),
            // SAFETY: VNNI is reported only with the AVX-512 tier, and only where it was detected.
            (_, true, 2) => unsafe { self.run_vnni_wide(columns, sums) },
            // SAFETY: as above.
            (_, true, _) => unsafe { self.run_vnni(columns, sums) },
            // SAFETY: a `Cpu` of either tier exists only where AVX2 was detected.
            (Tier::Avx2 | Tier::Avx512, false, _) => unsafe { self.run_avx2(columns, sums) },
        }
    }

    /// Entries are below 128, so a pair of products cannot saturate 16 bits.
    #[target_feature(enable = "avx2")]
    fn run_avx2(&self, columns: &mut [&mut [Column]; 2], sums: &mut [Sums]) {
        let fours = |a, b| _mm256_madd_epi16(_mm256_maddubs_epi16(a, b), _mm256_set1_epi16(1));
        let multiply_add = |sum, a, b| _mm256_add_epi32(sum, fours(a, b));
        // SAFETY: this function is entered only with AVX2, and the vector is plain integers.
        unsafe { self.run_with(columns, sums, |sum| sum, multiply_add, |sum| sum) }
    }

    #[target_feature(enable = "avx2,avx512bw,avx512vl,avx512vnni")]
    fn run_vnni(&self, columns: &mut [&mut [Column]; 2], sums: &mut [Sums]) {
        let multiply_add = |sum, a, b| _mm256_dpbusd_epi32(sum, a, b);
        // SAFETY: this function is entered only with AVX2, and the vector is plain integers.
        unsafe { self.run_with(columns, sums, |sum| sum, multiply_add, |sum| sum) }
    }

    #[target_feature(enable = "avx2,avx512bw,avx512vl,avx512vnni")]
    fn run_vnni_wide(&self, columns: &mut [&mut [Column]; 2], sums: &mut [Sums]) {
        let widen = |sum| _mm512_zextsi256_si512(sum);
        let multiply_add = |sum, a, b| _mm512_dpbusd_epi32(sum, a, b);
        let narrow = |sum| {
            _mm256_add_epi32(_mm512_castsi512_si256(sum), _mm512_extracti64x4_epi64::<1>(sum))
        };
        // SAFETY: this function is entered only with AVX2, and the vector is plain integers.
        unsafe { self.run_with(columns, sums, widen, multiply_add, narrow) }
    }

    /// # Safety
    ///
    /// The processor has AVX2, and any bytes make a valid `Vector`.
    #[inline(always)]
    unsafe fn run_with<Vector: Copy>(
        &self,
        columns: &mut [&mut [Column]; 2],
        sums: &mut [Sums],
        widen: impl Fn(__m256i) -> Vector,
        multiply_add: impl Fn(Vector, Vector, Vector) -> Vector,
        narrow: impl Fn(Vector) -> __m256i,
    ) {
        let sheets = size_of::<Vector>() / size_of::<Column>();
        assert!(sheets == self.kernel.sheets);
        for (band, columns) in columns.iter_mut().enumerate() {
            let width = self.kernel.widths[band];
            assert!(columns.len() >= (width + 1) * sheets);
            for (index, sheet) in self.sheets.iter().enumerate() {
                // SAFETY: the processor has AVX2.
                unsafe { transpose(&sheet[band], &mut columns[index..][..width * sheets], sheets) };
            }
        }
        let firsts = [columns[0].as_ptr(), columns[1].as_ptr()].map(<*const _>::cast::<Vector>);
        let mut upcoming = self.next.as_flattened().as_flattened().chunks(sheets);
        for (sums, options) in sums.as_chunks_mut().0.iter_mut().zip(self.kernel.groups()) {
            for row in upcoming.next().unwrap_or_default() {
                for line in 0..row.len().div_ceil(CACHE_LINE) {
                    let line = row.as_ptr().wrapping_add(line * CACHE_LINE);
                    // SAFETY: a prefetch changes nothing, and SSE comes with AVX2.
                    unsafe { _mm_prefetch::<_MM_HINT_T1>(line.cast()) };
                }
            }
            // SAFETY: both types are plain integers.
            let [a, b, c, d] = unsafe { transmute::<[Sums; ABREAST], [__m256i; ABREAST]>(*sums) };
            let mut running = [widen(a), widen(b), widen(c), widen(d)];
            for abreast in options {
                for (running, offsets) in running.iter_mut().zip(abreast) {
                    // SAFETY: `Kernel::new` checked that each offset is that of an entry up to the
                    // width. The assertions above show that its columns exist and fill a vector.
                    let column = |band: usize| unsafe {
                        firsts[band].byte_add(usize::from(offsets[band]) * WORD).read_unaligned()
                    };
                    *running = multiply_add(*running, column(0), column(1));
                }
            }
            let [a, b, c, d] = running;
            let running = [narrow(a), narrow(b), narrow(c), narrow(d)];
            // SAFETY: both types are plain integers.
            *sums = unsafe { transmute::<[__m256i; ABREAST], [Sums; ABREAST]>(running) };
        }
    }
}

/// Turns 32 rows into every `stride`th column, 16 at a time. Row `i` shares a vector with row
/// `i + 16`, and four perfect shuffles transpose the 16 x 16 bytes of each half.
///
/// # Safety
///
/// The processor has AVX2.
#[inline(always)]
unsafe fn transpose(rows: &Rows<'_>, columns: &mut [Column], stride: usize) {
    assert!(rows.iter().all(|row| row.len() * stride >= columns.len()));
    for (block, columns) in columns.chunks_exact_mut(16 * stride).enumerate() {
        // SAFETY: every row is long enough for its columns, so it has this block's 16 bytes. A
        // column is a vector's worth of plain bytes.
        unsafe {
            let at = |row: usize| rows[row].as_ptr().add(block * 16).cast();
            let mut vectors = [_mm256_setzero_si256(); 16];
            for (row, vector) in vectors.iter_mut().enumerate() {
                *vector = _mm256_loadu2_m128i(at(row + 16), at(row));
            }
            for _ in 0..4 {
                let before = vectors;
                for i in 0..8 {
                    vectors[2 * i] = _mm256_unpacklo_epi8(before[i], before[i + 8]);
                    vectors[2 * i + 1] = _mm256_unpackhi_epi8(before[i], before[i + 8]);
                }
            }
            for (index, vector) in vectors.into_iter().enumerate() {
                columns[index * stride] = transmute::<__m256i, Column>(vector);
            }
        }
    }
}
