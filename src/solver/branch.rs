//! Which cell to branch on.

use super::node::{CellBit, Node, OPEN, ROW, every_row};

/// How much care the choice is worth.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(crate) enum Style {
    /// Nearly every branch ends in a solution, so no choice can shrink the tree.
    Quick,
    /// Most branches fail, and the sooner the better.
    Careful,
}

/// A cell with the fewest candidates. `pairs` are the cells with two, in each band.
#[inline(always)]
pub(super) fn choose(node: &Node, pairs: [u32; 3], style: Style) -> CellBit {
    let cells = if pairs[0] | pairs[1] | pairs[2] != 0 { pairs } else { fewest_candidates(node) };
    match style {
        Style::Quick => first(cells),
        Style::Careful => busiest(node, cells),
    }
}

#[cold]
#[inline(never)]
fn fewest_candidates(node: &Node) -> [u32; 3] {
    let at_least = [0, 1, 2].map(|band| node.at_least::<9>(band));
    (3..9)
        .map(|count| at_least.map(|cells| cells[count - 1] & !cells[count]))
        .find(|&cells| cells != [0; 3])
        .unwrap_or(at_least.map(|cells| cells[8]))
}

/// The first of `cells`, of which there is at least one.
#[inline(always)]
pub(super) fn first(cells: [u32; 3]) -> CellBit {
    cell_at(side_by_side(cells).trailing_zeros())
}

/// The one of `cells` with the most open peers: its digit, once placed, strikes the most.
#[inline(always)]
fn busiest(node: &Node, cells: [u32; 3]) -> CellBit {
    static PEERS: [u128; 96] = {
        let mut peers = [0; 96];
        let mut cell = 0;
        while cell < 81 {
            let (band, row, column) = (cell / 27, cell / 9 % 3, cell % 9);
            let mut words = [every_row(1 << column); 3];
            words[band as usize] = 0o777 << (row * ROW) | every_row(0o7 << (column / 3 * 3));
            peers[(32 * band + row * ROW + column) as usize] = side_by_side(words);
            cell += 1;
        }
        peers
    };
    let open = side_by_side([node.0[OPEN], node.0[OPEN + 1], node.0[OPEN + 2]]);
    let mut rest = side_by_side(cells);
    let mut best = 0;
    while rest != 0 {
        let place = rest.trailing_zeros();
        best = best.max((PEERS[place as usize] & open).count_ones() << 8 | place);
        rest &= rest - 1;
    }
    cell_at(best & 0xff)
}

/// The three bands' words in one number.
#[inline(always)]
const fn side_by_side([top, middle, bottom]: [u32; 3]) -> u128 {
    top as u128 | (middle as u128) << 32 | (bottom as u128) << 64
}

#[inline(always)]
fn cell_at(place: u32) -> CellBit {
    CellBit { band: (place as usize / 32).min(2), bit: 1 << (place % 32) }
}
