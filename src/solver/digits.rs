//! A board's digits in binary: the form between a node and a grid.

use std::ops::BitXorAssign;

use super::node::without_guards;
use crate::board::Grid;
use crate::vector::Words;

/// A digit in every cell, as four sets of cells: set `k` has those where the digit less one has
/// bit `k` set.
#[derive(Clone, Copy, Default)]
pub(super) struct DigitBits(pub [u128; 4]);

impl DigitBits {
    #[inline(always)]
    pub fn write<W: Words>(self, grid: &mut Grid) {
        W::join_bits(self.0, b'1', grid.ascii_mut());
    }

    /// Writes the grid in place at the end of `grids`.
    #[inline(always)]
    pub fn append<W: Words>(self, grids: &mut Vec<Grid>) {
        let end = grids.len();
        grids.push(Grid::UNWRITTEN);
        self.write::<W>(&mut grids[end]);
        debug_assert!(grids[end].is_valid(), "the solver found {}", grids[end]);
    }
}

impl BitXorAssign for DigitBits {
    #[inline(always)]
    fn bitxor_assign(&mut self, other: DigitBits) {
        for (cells, other) in self.0.iter_mut().zip(other.0) {
            *cells ^= other;
        }
    }
}

/// One band of [`DigitBits`], from each digit's places. A cell with several candidates gets their
/// exclusive or.
#[inline(always)]
pub(super) fn band_bits<W: Words>(places: [W; 9]) -> [W; 4] {
    [
        without_guards(places[1] ^ places[3] ^ places[5] ^ places[7]),
        without_guards(places[2] ^ places[3] ^ places[6] ^ places[7]),
        without_guards(places[4] ^ places[5] ^ places[6] ^ places[7]),
        without_guards(places[8]),
    ]
}

/// The 81 cells of three bands without guards.
#[inline(always)]
pub(super) fn join_bands([top, middle, bottom]: [u32; 3]) -> u128 {
    u128::from(top) | u128::from(middle) << 27 | u128::from(bottom) << 54
}
