//! The sets of planes that each rule looks at.

use std::sync::LazyLock;

use super::line::Line;
use super::plane::{Address, Family, Plane, Square};
use crate::board::Candidate;
use crate::planes::rule::LadderRule;

/// A square for each plane of a set; the rest are empty.
pub(crate) type Squares = [Square; 3];

/// One, two or three planes of one family.
#[derive(Clone, PartialEq, Eq, Debug)]
pub(crate) struct PlaneSet {
    pub planes: Vec<Plane>,
    /// The rest of the family.
    pub others: Vec<Plane>,
    pub contact: Contact,
}

/// The lines along which the planes of a set constrain one another.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(crate) enum Contact {
    /// Lines that cross all nine planes of the family, each at the same position: the cells for
    /// digits, and the columns' lines for rows in different bands.
    Crossed,
    /// Two planes of a band or stack. Each line takes three candidates from each, and three from
    /// the `third` plane there. The three are `stride` positions apart.
    Banded { third: Plane, stride: u32 },
    /// Both sorts at once, as in three houses.
    Mixed,
}

impl PlaneSet {
    /// The sets that `rule` adds to the rule before it. Triples of houses come only on request.
    pub fn added_by(rule: LadderRule, all_triples: bool) -> &'static [PlaneSet] {
        static PLANES: LazyLock<Vec<PlaneSet>> = LazyLock::new(|| PlaneSet::all_of_size(1));
        static PAIRS: LazyLock<Vec<PlaneSet>> = LazyLock::new(|| PlaneSet::all_of_size(2));
        static TRIPLES: LazyLock<Vec<PlaneSet>> = LazyLock::new(|| PlaneSet::all_of_size(3));
        const DIGIT_TRIPLES: usize = 84;
        match rule {
            LadderRule::Singles | LadderRule::TwoLine => &[],
            LadderRule::Planes => &PLANES,
            LadderRule::Pairs => &PAIRS,
            LadderRule::Triples if all_triples => &TRIPLES,
            LadderRule::Triples => &TRIPLES[..DIGIT_TRIPLES],
        }
    }

    /// One square for each of the set's planes.
    #[inline]
    pub fn squares(&self, square_of: impl Fn(Plane) -> Square) -> Squares {
        std::array::from_fn(|index| self.planes.get(index).map_or(0, |&plane| square_of(plane)))
    }

    /// Which of the set's planes holds `candidate`, and at what position.
    #[inline]
    pub fn locate(&self, candidate: Candidate) -> Option<(usize, u8)> {
        let Address { plane, spot } = candidate.addresses()[self.planes[0].family() as usize];
        Some((self.planes.iter().position(|&member| member == plane)?, spot))
    }

    /// Those of `candidates` that lie in the set.
    pub fn squares_of(&self, candidates: impl IntoIterator<Item = Candidate>) -> Squares {
        let mut squares = [0; 3];
        for (index, spot) in candidates.into_iter().filter_map(|c| self.locate(c)) {
            squares[index] |= 1 << spot;
        }
        squares
    }

    /// Whether all nine candidates of `line` lie in one of the set's planes.
    pub fn encloses(&self, line: Line) -> bool {
        let [first, .., last] = line.candidates();
        matches!((self.locate(first), self.locate(last)), (Some((a, _)), Some((b, _))) if a == b)
    }

    fn all_of_size(size: u32) -> Vec<PlaneSet> {
        let sets_of = |family: Family| {
            let choices = (0..512_u32).filter(|chosen| chosen.count_ones() == size);
            choices.filter_map(move |chosen| {
                PlaneSet::new(family.planes().filter(|p| chosen >> p.place() & 1 != 0).collect())
            })
        };
        Family::ALL.into_iter().flat_map(sets_of).collect()
    }

    /// `None` for two boxes that share no line: they show nothing that each does not show alone.
    fn new(planes: Vec<Plane>) -> Option<PlaneSet> {
        let family = planes[0].family();
        let places: Vec<usize> = planes.iter().map(|plane| plane.place()).collect();
        let contact = match (family, &places[..]) {
            (Family::Digits, _) | (_, [_]) => Contact::Crossed,
            (_, &[a, b]) if a / 3 == b / 3 => {
                Contact::Banded { third: family.plane(a / 3 * 9 + 3 - a - b), stride: 1 }
            }
            (Family::Boxes, &[a, b]) if a % 3 == b % 3 => {
                Contact::Banded { third: family.plane(a % 3 * 3 + 9 - a - b), stride: 3 }
            }
            (Family::Boxes, [_, _]) => return None,
            (_, [_, _]) => Contact::Crossed,
            _ => Contact::Mixed,
        };
        let others = family.planes().filter(|plane| !planes.contains(plane)).collect();
        Some(PlaneSet { planes, others, contact })
    }
}
