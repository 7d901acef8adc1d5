//! The rules, and the sets of planes that each looks at.

use std::sync::LazyLock;

use super::line::Line;
use super::plane::{Address, Family, Plane, Square};
use crate::board::Candidate;

/// What may be deduced without an assumption. Each rule includes those before it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Debug)]
pub(super) enum Strength {
    Singles,
    TwoLine,
    Planes,
    Pairs,
    Triples,
}

impl Strength {
    pub const ALL: [Strength; 5] =
        [Self::Singles, Self::TwoLine, Self::Planes, Self::Pairs, Self::Triples];
}

/// The pattern limit that is none.
pub(super) const ANY_SIZE: usize = usize::MAX;

/// A rule, held to patterns of at most `limit` lines.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(super) struct Power {
    pub rule: Strength,
    pub limit: usize,
}

impl Power {
    /// Lowers the rule or the limit to what the other leaves of it, so that powers which deduce
    /// the same are equal.
    pub fn new(rule: Strength, limit: usize) -> Power {
        match (rule, limit) {
            (Strength::Singles, _) | (_, 0) => Power { rule: Strength::Singles, limit: 0 },
            (Strength::TwoLine, _) | (_, 1 | 2) => {
                Power { rule: Strength::TwoLine, limit: limit.min(2) }
            }
            _ => Power { rule, limit },
        }
    }

    /// Whether this power deduces all that `other` does.
    pub fn includes(self, other: Power) -> bool {
        self.rule >= other.rule && self.limit >= other.limit
    }

    /// The part of this power that single planes' tables give at once. A limit above 2 needs a
    /// search for bases, which is never quick.
    pub fn quick(self) -> Power {
        let rule = if self.limit == ANY_SIZE { Strength::Planes } else { Strength::TwoLine };
        Power::new(rule.min(self.rule), self.limit)
    }

    /// The stages above the quick part.
    pub fn slow_stages(self) -> impl Iterator<Item = Power> {
        let quick = self.quick();
        self.stages().filter(move |stage| stage.rule > quick.rule)
    }

    /// The powers with this limit, from singles up to this one.
    pub fn stages(self) -> impl Iterator<Item = Power> {
        let rules = Strength::ALL.into_iter().filter(move |&rule| rule <= self.rule);
        rules.map(move |rule| Power::new(rule, self.limit))
    }
}

/// A square for each plane of a set; the rest are empty.
pub(super) type Squares = [Square; 3];

/// One, two or three planes of one family.
#[derive(Clone, PartialEq, Eq, Debug)]
pub(super) struct PlaneSet {
    pub planes: Vec<Plane>,
    /// The rest of the family.
    pub others: Vec<Plane>,
    pub contact: Contact,
}

/// The lines along which the planes of a set constrain one another.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(super) enum Contact {
    /// Lines that pierce all nine planes of the family, each at the same position: the cells for
    /// digits, and the columns' lines for rows in different bands.
    Pierced,
    /// Two planes of a band or stack. Each line takes three candidates from each, and three from
    /// the `third` plane there. The three are `stride` positions apart.
    Banded { third: Plane, stride: u32 },
    /// Both sorts at once, as in three houses.
    Mixed,
}

impl PlaneSet {
    /// The sets that `rule` adds to the rule before it. Triples of houses come only on request.
    pub fn added_by(rule: Strength, all_triples: bool) -> &'static [PlaneSet] {
        static PLANES: LazyLock<Vec<PlaneSet>> = LazyLock::new(|| PlaneSet::all_of_size(1));
        static PAIRS: LazyLock<Vec<PlaneSet>> = LazyLock::new(|| PlaneSet::all_of_size(2));
        static TRIPLES: LazyLock<Vec<PlaneSet>> = LazyLock::new(|| PlaneSet::all_of_size(3));
        const DIGIT_TRIPLES: usize = 84;
        match rule {
            Strength::Singles | Strength::TwoLine => &[],
            Strength::Planes => &PLANES,
            Strength::Pairs => &PAIRS,
            Strength::Triples if all_triples => &TRIPLES,
            Strength::Triples => &TRIPLES[..DIGIT_TRIPLES],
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
            (Family::Digits, _) | (_, [_]) => Contact::Pierced,
            (_, &[a, b]) if a / 3 == b / 3 => {
                Contact::Banded { third: family.plane(a / 3 * 9 + 3 - a - b), stride: 1 }
            }
            (Family::Boxes, &[a, b]) if a % 3 == b % 3 => {
                Contact::Banded { third: family.plane(a % 3 * 3 + 9 - a - b), stride: 3 }
            }
            (Family::Boxes, [_, _]) => return None,
            (_, [_, _]) => Contact::Pierced,
            _ => Contact::Mixed,
        };
        let others = family.planes().filter(|plane| !planes.contains(plane)).collect();
        Some(PlaneSet { planes, others, contact })
    }
}
