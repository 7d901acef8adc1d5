//! The narrow vector interface that the kernel is written against, and the choice of its width.

mod portable;
#[cfg(target_arch = "x86_64")]
mod x86;

use std::ops::{BitAnd, BitOr, BitXor, BitXorAssign, Not};

use super::node::Node;
use crate::board::{Grid, Puzzle};
use crate::vector::{Cpu, Tier};

/// The most lanes that any vector has.
pub(super) const MAX_LANES: usize = 16;

/// One word of every lane, in memory. Narrower vectors use the first few.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub(super) struct Row(pub [u32; MAX_LANES]);

/// A digit in every cell, as four sets of cells: plane `k` has those where the digit less one has
/// bit `k` set.
#[derive(Clone, Copy, Default)]
pub(super) struct Planes(pub [u128; 4]);

impl BitXorAssign for Planes {
    #[inline(always)]
    fn bitxor_assign(&mut self, other: Planes) {
        self.0.iter_mut().zip(other.0).for_each(|(plane, other)| *plane ^= other);
    }
}

/// A vector of 32-bit words, each treated alone. `u32` itself is the vector of one lane.
pub(super) trait Lanes:
    Copy + BitAnd<Output = Self> + BitOr<Output = Self> + BitXor<Output = Self> + Not<Output = Self>
{
    const COUNT: usize;

    fn splat(word: u32) -> Self;
    fn load(row: &Row) -> Self;
    fn store(self, row: &mut Row);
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

    /// Turns each cell's digits into each digit's cells.
    #[inline(always)]
    fn node_of(puzzle: &Puzzle) -> Node {
        portable::node_of(puzzle)
    }

    /// Writes out a solution.
    #[inline(always)]
    fn write(planes: Planes, grid: &mut Grid) {
        portable::write(planes, grid);
    }
}

/// Work that is written once for every vector width.
pub(super) trait Kernel {
    type Output;

    /// Must be inlined, with all the vector code beneath it, to be compiled for the caller's tier.
    fn run<L: Lanes>(self) -> Self::Output;
}

/// Runs `kernel` on the vectors of `cpu`.
#[inline]
pub(super) fn dispatch<K: Kernel>(cpu: Cpu, kernel: K) -> K::Output {
    match cpu.tier() {
        Tier::Portable => kernel.run::<portable::Four>(),
        #[cfg(target_arch = "x86_64")]
        Tier::Avx2 | Tier::Avx512 => x86::dispatch(cpu, kernel),
    }
}
