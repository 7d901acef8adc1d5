//! Aligned triple exclusion.
//!
//! Three cells cannot hold all the candidates of an *excluder*: a *small* cell, of two or three
//! candidates, that they all see. Two that see each other cannot hold the same digit. A digit of
//! one cell that goes with no digits of the other two, its *partners*, is ruled out.

use crate::board::{Cell, CellSet, Digit, DigitSet};
use crate::techniques::finding::{Finding, Flow, GO_ON, Reason, Scan};
use crate::techniques::marks::{CandidateSet, HouseSet, PencilMarks, common_peers};
use crate::techniques::technique::Technique;

/// A set of pairings for two partners. Bit `9 * x + y` has digit `x` in one, and `y` in the other.
type Pairings = u128;

/// By digits: the pairings that have one of them in the first partner, and any digit in the second.
static ROWS: [Pairings; 512] = {
    let mut rows = [0; 512];
    let mut digits = 1usize;
    while digits < 512 {
        rows[digits] = rows[digits & (digits - 1)] | 0o777 << (9 * digits.trailing_zeros());
        digits += 1;
    }
    rows
};

/// The pairings that have the first digit in the second partner.
const COLUMN: Pairings = ((1 << 81) - 1) / 0o777;
/// The pairings that have the same digit in both.
const DIAGONAL: Pairings = ((1 << 90) - 1) / 0o1777;

#[inline]
fn pairings(first: DigitSet, second: DigitSet) -> Pairings {
    ROWS[usize::from(first.bits() & 0o777)] & (COLUMN * Pairings::from(second.bits()))
}

/// The pairings that use all of `digits`, of which there are one to three.
#[inline]
fn using(digits: DigitSet) -> Pairings {
    match digits.len() {
        1 => pairings(digits, DigitSet::ALL) | pairings(DigitSet::ALL, digits),
        2 => pairings(digits, digits) & !DIAGONAL,
        _ => 0,
    }
}

/// For each digit of the third cell: the pairings that would leave this excluder nothing.
fn barred_by(excluder: DigitSet) -> [Pairings; 9] {
    std::array::from_fn(|digit| using(excluder - Digit::from_index(digit).into()))
}

pub(crate) fn find(scan: &mut Scan) -> Flow {
    let marks = scan.marks;
    let [_, two, three] = marks.cells_by_count();
    let small = two | three;
    let mut triples = Vec::new();
    for (partners, digits) in promising_partners(marks, small, scan.changed.houses) {
        let excluders = small & common_peers(CellSet::from_iter(partners));
        for third in marks.cells_with_any(digits) - CellSet::from_iter(partners) {
            let excluders = excluders & third.peers();
            if excluders.iter().nth(1).is_some()
                && !ruled_out(marks, third, partners, excluders).is_empty()
            {
                triples.extend(in_order([partners[0], partners[1], third], small));
            }
        }
    }
    triples.sort_unstable();
    triples.dedup();
    for [second, first, third] in triples {
        let triple = [first, second, third];
        let excluders = small & common_peers(CellSet::from_iter(triple));
        let targets = |excluders| {
            [[first, second, third], [second, first, third], [third, first, second]]
                .map(|[cell, a, b]| {
                    CandidateSet::of(cell, ruled_out(marks, cell, [a, b], excluders))
                })
                .into_iter()
                .fold(CandidateSet::EMPTY, |all, targets| all | targets)
        };
        let all = targets(excluders);
        let needed = excluders.iter().fold(excluders, |kept, excluder| {
            if targets(kept - excluder.into()) == all { kept - excluder.into() } else { kept }
        });
        let reason = Reason::AlignedTriple { triple, excluders: needed };
        scan.report(Finding::eliminating(Technique::AlignedTriple, all, reason))?;
    }
    GO_ON
}

/// The pairs of cells that may be partners, each with the digits of a third cell that would leave
/// it no pairing if that cell saw the pair and all its excluders. A pair is passed over unless it
/// or an excluder is in `changed` houses.
fn promising_partners(
    marks: &PencilMarks,
    small: CellSet,
    changed: HouseSet,
) -> Vec<([Cell; 2], DigitSet)> {
    let changed = [HouseSet::ROWS, HouseSet::COLUMNS, HouseSet::BOXES]
        .iter()
        .fold(marks.empty(), |cells, &kind| cells & (changed & kind).cells());
    let mut barred = [[0; 9]; 81];
    for excluder in small {
        barred[excluder.index()] = barred_by(marks.digits(excluder));
    }
    let repeats: [Pairings; 9] =
        std::array::from_fn(|digit| using(Digit::from_index(digit).into()));
    let mut found = Vec::new();
    let mut later = marks.empty();
    for first in marks.empty() {
        later = later - first.into();
        let near = small & first.peers();
        let (mut see_one, mut see_two) = (CellSet::EMPTY, CellSet::EMPTY);
        let mut affected = if changed.contains(first) { CellSet::ALL } else { changed };
        for excluder in near {
            see_two = see_two | (see_one & excluder.peers());
            see_one = see_one | excluder.peers();
            if changed.contains(excluder) {
                affected = affected | excluder.peers();
            }
        }
        for second in later & see_two & affected {
            let mut left = repeats.map(|repeats| allowed(marks, [first, second]) & !repeats);
            for excluder in near & second.peers() {
                for (left, barred) in left.iter_mut().zip(barred[excluder.index()]) {
                    *left &= !barred;
                }
            }
            let digits = left.iter().rev().fold(0, |bits, &left| bits << 1 | u16::from(left == 0));
            if digits != 0 {
                found.push(([first, second], DigitSet::from_bits(digits)));
            }
        }
    }
    found
}

/// The pairings of two cells by themselves.
#[inline]
fn allowed(marks: &PencilMarks, [first, second]: [Cell; 2]) -> Pairings {
    let repeats = if first.peers().contains(second) { DIAGONAL } else { 0 };
    pairings(marks.digits(first), marks.digits(second)) & !repeats
}

/// The digits of `cell` that leave its partners no pairing.
fn ruled_out(marks: &PencilMarks, cell: Cell, partners: [Cell; 2], excluders: CellSet) -> DigitSet {
    let is_ruled_out = |&digit: &Digit| {
        let [first, second] = partners.map(|partner| match cell.peers().contains(partner) {
            true => DigitSet::ALL - digit.into(),
            false => DigitSet::ALL,
        });
        let left = allowed(marks, partners) & pairings(first, second);
        let barred = excluders.iter().map(|excluder| using(marks.digits(excluder) - digit.into()));
        barred.fold(left, |left, barred| left & !barred) == 0
    };
    marks.digits(cell).iter().filter(is_ruled_out).collect()
}

/// The triple as the Explainer first meets it: two cells with the later first, and then a small
/// cell that sees one of them. It never meets one that has no such cell.
fn in_order([a, b, c]: [Cell; 3], small: CellSet) -> Option<[Cell; 3]> {
    let orders = [[a, b, c], [a, c, b], [b, c, a]].into_iter();
    let met = orders.filter(|&[x, y, last]| (small & (x.peers() | y.peers())).contains(last));
    met.map(|[x, y, last]| [x.max(y), x.min(y), last]).min()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::{Candidate, Puzzle};
    use crate::oracle;
    use crate::techniques::order::all_uses;

    /// What any triple rules out, by trying all its pairings.
    fn by_trying(marks: &PencilMarks) -> CandidateSet {
        let [_, two, three] = marks.cells_by_count();
        let cells = Vec::from_iter(marks.empty());
        let pairs = cells.iter().flat_map(|&a| cells.iter().map(move |&b| [a, b]));
        let triples = pairs.flat_map(|[a, b]| cells.iter().map(move |&c| [a, b, c]));
        let mut all = CandidateSet::EMPTY;
        for triple @ [a, b, c] in triples.filter(|[a, b, c]| a < b && b < c) {
            let excluders = (two | three) & common_peers(CellSet::from_iter(triple));
            if excluders.len() < 2 || in_order(triple, two | three).is_none() {
                continue;
            }
            let mut unused =
                CandidateSet::of(CellSet::from_iter(triple), DigitSet::ALL) & *marks.live();
            let of = |cell| marks.digits(cell).iter().map(move |digit| Candidate::new(cell, digit));
            for [x, y, z] in
                of(a).flat_map(|x| of(b).flat_map(move |y| of(c).map(move |z| [x, y, z])))
            {
                let digits = DigitSet::from_iter([x, y, z].map(Candidate::digit));
                let clashes = x.is_linked_to(y) || x.is_linked_to(z) || y.is_linked_to(z);
                if !clashes
                    && excluders.iter().all(|cell| !(marks.digits(cell) - digits).is_empty())
                {
                    unused = unused - CandidateSet::from_iter([x, y, z]);
                }
            }
            all = all | unused;
        }
        all
    }

    #[test]
    fn the_filter_passes_over_no_triple() {
        let mut ruled_out = 0;
        for seed in 0..12 {
            let (grid, extra) = (oracle::random_givens(seed, 81), oracle::random_marks(!seed, 0.3));
            let marks = std::array::from_fn(|cell| grid.cells()[cell] | extra.cells()[cell]);
            let marks = PencilMarks::new(&Puzzle::from_marks(marks));
            let uses = all_uses(&marks, Technique::AlignedTriple, false);
            let found = uses.iter().fold(CandidateSet::EMPTY, |all, one| all | one.eliminate);
            assert_eq!(found, by_trying(&marks), "seed {seed}");
            ruled_out += found.len();
        }
        assert!(ruled_out > 10, "{ruled_out}");
    }
}
