//! The reference back end, in safe, plain Rust. Its loops are short and of fixed length, so that
//! the compiler can map them to whatever vectors the target has.

use std::array::from_fn;
use std::mem::MaybeUninit;
use std::ops::{BitAnd, BitOr, BitXor, Not};

use super::blocks::Blocks;
use super::kernel::InstructionSet;
use super::products::{Column, LANES, Multiplication, Products, Rows, Sums, transpose_square};
use super::twice::Twice;
use super::two_bands::OneBand;
use super::words::{WordArray, Words};

/// Four words: the width that most targets have.
#[derive(Clone, Copy)]
pub struct Portable([u32; 4]);

impl InstructionSet for Portable {
    type Words = Portable;
    type TwoBands = Twice<Portable>;
    type Blocks = u128;

    #[inline(always)]
    fn multiply(work: impl Multiplication) {
        work.run::<HalfSums>();
    }

    #[inline(always)]
    fn look_up(table: [u8; 16], places: [u8; 16]) -> [u8; 16] {
        from_fn(|i| table[usize::from(places[i] % 16)])
    }
}

impl Portable {
    #[inline(always)]
    fn zip(self, other: Portable, combine: impl Fn(u32, u32) -> u32) -> Portable {
        Portable(from_fn(|lane| combine(self.0[lane], other.0[lane])))
    }
}

macro_rules! lanewise {
    ($($operator:ident $method:ident),+) => {$(
        impl $operator for Portable {
            type Output = Portable;
            #[inline(always)]
            fn $method(self, other: Portable) -> Portable {
                self.zip(other, u32::$method)
            }
        }
    )+};
}
lanewise!(BitAnd bitand, BitOr bitor, BitXor bitxor);

impl Not for Portable {
    type Output = Portable;
    #[inline(always)]
    fn not(self) -> Portable {
        self ^ Portable::splat(!0)
    }
}

impl Words for Portable {
    const LANES: usize = 4;
    type Array = WordArray;

    #[inline(always)]
    fn splat(word: u32) -> Portable {
        Portable([word; 4])
    }
    #[inline(always)]
    fn load(words: &WordArray) -> Portable {
        Portable(from_fn(|lane| words.0[lane]))
    }
    #[inline(always)]
    fn store(self, words: &mut WordArray) {
        words.0[..4].copy_from_slice(&self.0);
    }
    #[inline(always)]
    fn plus(self, other: Portable) -> Portable {
        self.zip(other, u32::wrapping_add)
    }
    #[inline(always)]
    fn minus(self, other: Portable) -> Portable {
        self.zip(other, u32::wrapping_sub)
    }
    #[inline(always)]
    fn up(self, bits: u32) -> Portable {
        self.zip(self, |word, _| word << bits)
    }
    #[inline(always)]
    fn down(self, bits: u32) -> Portable {
        self.zip(self, |word, _| word >> bits)
    }
    #[inline(always)]
    fn equals(self, other: Portable) -> u32 {
        (0..4).map(|lane| u32::from(self.0[lane] == other.0[lane]) << lane).sum()
    }
}

impl OneBand for Portable {
    #[inline(always)]
    fn from_rows(words: [u32; 4]) -> Portable {
        Portable(words)
    }
    #[inline(always)]
    fn to_rows(self) -> [u32; 4] {
        self.0
    }
    #[inline(always)]
    fn picked(self, from: [u8; 4]) -> Portable {
        Portable(from_fn(|lane| self.0[usize::from(from[lane])]))
    }
}

#[allow(unsafe_code)]
// SAFETY: `matches` chooses only among the blocks present, and `compress` writes each that it counts.
unsafe impl Blocks for u128 {
    const COUNT: usize = 1;
    type Mask = bool;

    #[inline(always)]
    fn repeat(block: u128) -> u128 {
        block
    }
    #[inline(always)]
    fn from_slice(blocks: &[u128]) -> u128 {
        blocks.first().copied().unwrap_or(0)
    }
    #[inline(always)]
    fn matches(self, other: u128, present: usize) -> bool {
        present > 0 && self == other
    }
    #[inline(always)]
    fn keep(self, chosen: bool) -> u128 {
        std::hint::select_unpredictable(chosen, self, 0)
    }
    #[inline(always)]
    fn compress(self, chosen: bool, room: &mut [MaybeUninit<u128>]) -> usize {
        room[0].write(self);
        chosen.into()
    }
    #[inline(always)]
    fn union(self) -> u128 {
        self
    }
}

/// Two sums for each lane. Each takes two neighbouring bytes, which multiply as 16-bit numbers.
#[derive(Clone, Copy)]
struct HalfSums([u32; 2 * LANES]);

impl Products for HalfSums {
    #[inline(always)]
    fn from_sums(sums: Sums) -> HalfSums {
        HalfSums(from_fn(|half| if half % 2 == 0 { sums[half / 2] } else { 0 }))
    }

    #[inline(always)]
    fn to_sums(self) -> Sums {
        from_fn(|lane| self.0[2 * lane] + self.0[2 * lane + 1])
    }

    #[inline(always)]
    fn multiply_add(mut self, left: &[u8], right: &[u8]) -> HalfSums {
        let (left, right) = (left.as_chunks().0, right.as_chunks().0);
        for (half, sum) in self.0.iter_mut().enumerate() {
            let (a, b) = (u16::from_le_bytes(left[half]), u16::from_le_bytes(right[half]));
            let products = ((a & 0xff) * (b & 0xff)).wrapping_add((a >> 8) * (b >> 8));
            *sum = sum.wrapping_add(products.into());
        }
        self
    }

    #[inline(always)]
    fn transpose(rows: &Rows<'_>, columns: &mut [Column]) {
        for (block, columns) in columns.as_chunks_mut::<16>().0.iter_mut().enumerate() {
            for (half, rows) in rows.as_chunks::<16>().0.iter().enumerate() {
                let square = from_fn(|row| rows[row].as_chunks().0[block]);
                for (column, bytes) in columns.iter_mut().zip(transpose_square(square, interleave))
                {
                    column.as_chunks_mut().0[half] = bytes;
                }
            }
        }
    }
}

#[inline(always)]
fn interleave(even: [u8; 16], odd: [u8; 16]) -> [[u8; 16]; 2] {
    let mut both = [[0; 16]; 2];
    for (i, pair) in both.as_flattened_mut().as_chunks_mut().0.iter_mut().enumerate() {
        *pair = [even[i], odd[i]];
    }
    both
}
