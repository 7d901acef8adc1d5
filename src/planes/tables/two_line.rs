//! Patterns of one and two lines.
//!
//! The rule allows them anywhere, but single planes hold them all. With the singles placed, a
//! pattern of size 1 has one digit. With those gone too, a pattern of size 2 has one digit, or is
//! a naked or hidden pair in one house.

use crate::planes::geometry::{Plane, Square, spots};

/// A base of at most `limit` lines, 1 or 2, for the candidate at `target`. The lines are those of
/// the plane's square, and the second is 0 if one is enough.
///
/// It may miss two lines of which one alone wipes out part of the other. That is a pattern of
/// size 1, and once it is applied the target falls to one line.
pub(crate) fn short_base(
    plane: Plane,
    live: Square,
    target: usize,
    limit: usize,
) -> Option<[Square; 2]> {
    let links = plane.links();
    let (struck, left) = (live & links[target], live & !links[target]);
    let mut shortened = [0; 27];
    let mut count = 0;
    for &line in plane.lines() {
        if line & left == 0 {
            return Some([line, 0]);
        }
        shortened[count] = line;
        count += usize::from((line & struck != 0) & (line & 1 << target == 0));
    }
    if limit < 2 {
        return None;
    }
    let shortened = &shortened[..count];
    shortened.iter().enumerate().find_map(|(index, &first)| {
        let linked_to_all = spots(first & left).fold(left, |common, spot| common & links[spot]);
        if linked_to_all == 0 {
            return None;
        }
        let second = shortened[index + 1..].iter().find(|&line| line & left & !linked_to_all == 0);
        second.map(|&second| [first, second])
    })
}
