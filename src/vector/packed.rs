//! Arrays that the compiler vectorises by itself, inside `Cpu::vectorised`.

use num_traits::{ConstZero, WrappingAdd};

/// 64 bytes of numbers that are added place by place.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Packed<T, const N: usize>(pub [T; N]);

impl<T: Copy + ConstZero + WrappingAdd, const N: usize> Packed<T, N> {
    pub const ZERO: Self = Packed([T::ZERO; N]);

    /// The callers show that their sums fit. A check here would keep the loop from vectorising.
    #[inline(always)]
    pub fn add(&mut self, other: &Self) {
        // The copies tell the compiler that the arrays do not overlap.
        let (mut sum, other) = (self.0, other.0);
        for place in 0..N {
            sum[place] = sum[place].wrapping_add(&other[place]);
        }
        self.0 = sum;
    }

    /// The sum of the `chosen` arrays.
    #[inline(always)]
    pub fn sum(arrays: &[Self], chosen: &[u16]) -> Self {
        let mut sum = Self::ZERO;
        let (fours, rest) = chosen.as_chunks::<4>();
        for four in fours {
            for &index in four {
                sum.add(&arrays[usize::from(index)]);
            }
        }
        for &index in rest {
            sum.add(&arrays[usize::from(index)]);
        }
        sum
    }
}
