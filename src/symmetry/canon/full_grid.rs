//! The first two rows of a full grid, from a table.
//!
//! Every line can become 123456789, in 1,296 ways, so the first row decides nothing. The second row
//! then depends only on the *shift* between the two lines: for each cell of the second, where its
//! digit stands in the first. There are 12,096 shifts, and reordering the columns sorts them into 15
//! classes. The least shift of a class is the best second row that any of its members can give.

use std::array;
use std::sync::LazyLock;

use super::draft::Draft;
use super::lines::Lines;
use crate::symmetry::permutation::{LINE_ORDERS, Permutation};

/// Adds every draft that shows the least first two rows.
pub(super) fn first_two_rows(lines: &Lines, drafts: &mut Vec<Draft>) {
    let table = &*TABLE;
    let pair = |index: usize| (index / 2, index / 6 * 3 + (index / 2 + 1 + index % 2) % 3);
    let mut starts = [0; 36];
    for (first, starts) in starts.as_chunks_mut::<2>().0.iter_mut().enumerate() {
        let mut places = [0; 16];
        for place in 0..9 {
            places[usize::from(lines.0[first][place] & 15)] = place as u8;
        }
        for (index, start) in (2 * first..).zip(starts) {
            let second = &lines.0[pair(index).1];
            let shift = Permutation(array::from_fn(|cell| places[usize::from(second[cell] & 15)]));
            *start = table.starts[slot(shift)];
        }
    }
    let classes = starts.map(|start| start / 1296);
    let least = classes.into_iter().fold(u16::MAX, u16::min);
    for index in (0..36).filter(|&index| classes[index] == least) {
        let (first, second) = pair(index);
        let orders = &table.orders[starts[index].into()..][..table.ways[usize::from(least)]];
        for &columns in orders {
            let mut draft = Draft::new(first >= 9, columns);
            for column in 0..9 {
                draft.labels[draft.digit(&lines.0[first], column)] = column as u8 + 1;
            }
            draft.push(0, first);
            draft.push(1, second);
            drafts.push(draft);
        }
    }
}

/// For each shift, the orders of the columns that make it least.
struct LeastOrders {
    /// All 1,296 orders for each class, least class first, grouped by the shift that they serve.
    orders: Vec<Permutation>,
    /// Where the orders of a shift start, by its [`slot`].
    starts: Vec<u16>,
    /// For each class, how many orders a shift has.
    ways: Vec<usize>,
}

static TABLE: LazyLock<LeastOrders> = LazyLock::new(|| {
    let mut table = LeastOrders { orders: Vec::new(), starts: vec![0; SLOTS], ways: Vec::new() };
    let mut seen = vec![false; SLOTS];
    // A digit never stays in its box. The first shift that is met of each class is its least.
    for least in Permutation::all_where(|before, place| before.len() / 3 != usize::from(place / 3))
    {
        if seen[slot(least)] {
            continue;
        }
        let served = |&order: &Permutation| (slot(order.inverse().then(least).then(order)), order);
        let mut class: Vec<_> = LINE_ORDERS.iter().map(served).collect();
        class.sort_by_cached_key(|&(slot, _)| slot);
        table.ways.push(class.iter().filter(|(slot, _)| *slot == class[0].0).count());
        for (slot, order) in class {
            if !seen[slot] {
                seen[slot] = true;
                table.starts[slot] = table.orders.len() as u16;
            }
            table.orders.push(order);
        }
    }
    table
});

const SLOTS: usize = 6usize.pow(7);

/// A number of its own for each shift. Each of the first six cells has six places outside its box,
/// and the last three cells can take the places that are left in six orders.
#[inline]
fn slot(shift: Permutation) -> usize {
    let [a, b, c, d, e, f, g, h, i] = shift.0.map(usize::from);
    let skip_middle = |place: usize| if place < 3 { place } else { place - 3 };
    let order = 2 * (usize::from(g > h) + usize::from(g > i)) + usize::from(h > i);
    let digits = [a - 3, b - 3, c - 3, skip_middle(d), skip_middle(e), skip_middle(f), order];
    digits.into_iter().fold(0, |slot, digit| 6 * slot + digit)
}
