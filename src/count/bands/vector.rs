//! Plain loops, compiled once for each instruction set.

use num_traits::{ConstZero, WrappingAdd};

use crate::vector::Cpu;

/// Runs `work` with the processor's vector instructions allowed. They reach only the code that
/// is inlined into it.
#[inline]
pub fn vectorised<T>(cpu: Cpu, work: impl FnOnce() -> T) -> T {
    cpu.vectorised(work)
}

/// A cache line of numbers that are added place by place.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Line<T, const N: usize>(pub [T; N]);

impl<T: Copy + ConstZero + WrappingAdd, const N: usize> Line<T, N> {
    pub const ZERO: Self = Line([T::ZERO; N]);

    /// The callers show that their sums fit. A check here would keep the loop from vectorising.
    #[inline(always)]
    pub fn add(&mut self, other: &Self) {
        // The copies tell the compiler that the lines do not overlap.
        let (mut sum, other) = (self.0, other.0);
        for place in 0..N {
            sum[place] = sum[place].wrapping_add(&other[place]);
        }
        self.0 = sum;
    }

    /// The sum of the `chosen` lines.
    #[inline(always)]
    pub fn sum(lines: &[Self], chosen: &[u16]) -> Self {
        let mut sum = Self::ZERO;
        let (fours, rest) = chosen.as_chunks::<4>();
        for four in fours {
            for &line in four {
                sum.add(&lines[usize::from(line)]);
            }
        }
        for &line in rest {
            sum.add(&lines[usize::from(line)]);
        }
        sum
    }
}
