//! A vector as 128-bit sets.

use std::mem::MaybeUninit;
use std::ops::{BitAnd, BitOr};

/// A vector of one, two or four `u128`s, each treated whole.
///
/// # Safety
///
/// [`Blocks::compress`] initialises as many blocks at the start of `room` as it returns, and leaves
/// no block uninitialised that was initialised. That number is at most the `present` of the
/// [`Blocks::matches`] that made the mask. The sieve sets the length of a `Vec` by it.
#[allow(unsafe_code)]
pub unsafe trait Blocks: Copy + BitAnd<Output = Self> + BitOr<Output = Self> {
    const COUNT: usize;
    /// A choice among the blocks.
    type Mask: Copy;

    fn repeat(block: u128) -> Self;
    /// Takes up to `COUNT` blocks. The rest are zero.
    fn from_slice(blocks: &[u128]) -> Self;
    /// Which of the first `present` blocks are the same in both.
    fn matches(self, other: Self, present: usize) -> Self::Mask;
    /// Clears the blocks that are not chosen.
    fn keep(self, chosen: Self::Mask) -> Self;
    /// Writes the chosen blocks to the start of `room`, which holds `COUNT`, and tells how many
    /// they are. It may write to the rest of `room` too.
    fn compress(self, chosen: Self::Mask, room: &mut [MaybeUninit<u128>]) -> usize;
    /// The union of all the blocks.
    fn union(self) -> u128;
}
