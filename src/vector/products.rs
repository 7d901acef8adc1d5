//! A vector as running sums of products of bytes.
//!
//! ```text
//! byte    0  1  2  3 | 4  5  6  7 | ... | 28 29 30 31      of each of two columns
//! sum       lane 0   |   lane 1   | ... |    lane 7        32 bits each
//! ```

/// How many sums run side by side.
pub const LANES: usize = 8;
/// How many bytes of a column belong to each sum.
pub const DEPTH: usize = 4;

/// One sum for each lane.
pub type Sums = [u32; LANES];

/// Rows of bytes, to be turned into columns.
pub type Rows<'a> = [&'a [u8]; LANES * DEPTH];

/// The same entry of 32 rows.
pub type Column = [u8; LANES * DEPTH];

/// Sums of products, kept in registers.
pub trait Products: Copy {
    /// How many neighbouring columns make one factor.
    const COLUMNS: usize = 1;

    fn from_sums(sums: Sums) -> Self;
    fn to_sums(self) -> Sums;

    /// Multiplies two factors byte by byte, and adds each product to its lane. Every byte must be
    /// below 128, so that it is the same with or without a sign, and two products fit 15 bits.
    fn multiply_add(self, left: &[u8], right: &[u8]) -> Self;

    /// Turns the rows into every `COLUMNS`th column, in whole blocks of 16.
    fn transpose(rows: &Rows<'_>, columns: &mut [Column]);

    /// Starts to fetch `bytes` from memory, where the processor can be asked to.
    #[inline(always)]
    fn prefetch(_bytes: &[u8]) {}
}

/// Work for [`Cpu::multiply`](super::Cpu::multiply).
pub trait Multiplication {
    /// Whether the work is laid out for factors of two columns, which only a processor that
    /// [has them](super::Cpu::has_double_products) can run.
    #[cfg_attr(not(target_arch = "x86_64"), expect(dead_code, reason = "only AVX-512 asks"))]
    fn is_double(&self) -> bool;

    /// Must be `#[inline(always)]`, like a [kernel](super::Kernel::run).
    fn run<P: Products>(self);
}

/// Reads a number that goes into an address. Left alone, the compiler loads several as a vector
/// and extracts each again, which takes as long as the products do.
#[inline(always)]
#[allow(unsafe_code)]
pub fn read_scalar(number: &u16) -> u16 {
    // SAFETY: a reference is valid to read.
    unsafe { std::ptr::read_volatile(number) }
}

/// Transposes 16 x 16 bytes by four perfect shuffles. `interleave` takes the bytes of two vectors
/// alternately.
#[inline(always)]
pub fn transpose_square<V: Copy>(
    mut vectors: [V; 16],
    interleave: impl Fn(V, V) -> [V; 2],
) -> [V; 16] {
    for _ in 0..4 {
        let before = vectors;
        for i in 0..8 {
            [vectors[2 * i], vectors[2 * i + 1]] = interleave(before[i], before[i + 8]);
        }
    }
    vectors
}
