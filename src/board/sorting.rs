//! Putting grids in order, without moving them.

use super::Grid;

/// The grids in lexicographic order, or as they are unless `in_order`.
pub(crate) fn arranged(grids: &[Grid], in_order: bool) -> impl Iterator<Item = &Grid> {
    // Part of a grid's digits in the high bits, and its index in the low ones.
    let mut keys = Vec::from_iter(0..grids.len() as u128);
    if in_order {
        sort_from_band(0, &mut keys, grids);
    }
    keys.into_iter().map(|key| &grids[index_of(key)])
}

fn index_of(key: u128) -> usize {
    key as u32 as usize
}

/// Sorts grids that agree in the bands before `band`.
fn sort_from_band(band: usize, keys: &mut [u128], grids: &[Grid]) {
    for key in &mut *keys {
        let index = index_of(*key);
        let rows = grids[index].as_ascii()[27 * band..][..27].as_chunks().0;
        let digits = rows.iter().fold(0, |digits, row| digits << 32 | u128::from(packed(row)));
        *key = digits << 32 | index as u128;
    }
    keys.sort_unstable();
    if band < 2 {
        for ties in keys.chunk_by_mut(|a, b| a >> 32 == b >> 32).filter(|ties| ties.len() > 1) {
            sort_from_band(band + 1, ties, grids);
        }
    }
}

/// A row's first eight digits, which fix the ninth, at four bits each.
fn packed([eight @ .., _]: &[u8; 9]) -> u32 {
    let mut digits = u64::from_be_bytes(*eight) & 0x0f0f_0f0f_0f0f_0f0f;
    digits = (digits | digits >> 4) & 0x00ff_00ff_00ff_00ff;
    digits = (digits | digits >> 8) & 0x0000_ffff_0000_ffff;
    (digits | digits >> 16) as u32
}
