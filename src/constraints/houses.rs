//! Hidden singles, in all the houses at once.
//!
//! The candidates are kept a second time, house beside house, so that one vector operation reads
//! the same place of many houses. That serves boxes, jigsaw regions and diagonals alike.

use crate::board::{Cell, DigitSet};

/// Hidden singles are sought in so many houses. Any further ones are groups of peers and no more.
pub const MOST_HOUSES: usize = 48;

/// One set of digits for each house.
type ByHouse = [u16; MOST_HOUSES];

/// Where a cell stands in one of its houses.
#[derive(Clone, Copy, Debug)]
pub struct HousePlace {
    pub house: u8,
    pub place: u8,
}

/// The candidates of each house's cells.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
#[repr(align(32))]
pub struct HouseMarks {
    by_place: [ByHouse; 9],
    /// The digits that each house has had placed.
    placed: ByHouse,
}

/// For each house, the digits that are not placed and have one place left, or none.
pub struct Scarce(ByHouse);

impl HouseMarks {
    /// Houses that allow everything. Those that a board lacks stay so, and never have a single.
    pub const BLANK: HouseMarks =
        HouseMarks { by_place: [[DigitSet::ALL.bits(); MOST_HOUSES]; 9], placed: [0; MOST_HOUSES] };

    #[inline(always)]
    pub fn write(&mut self, house_places: &[HousePlace], digits: DigitSet) {
        let placed = if digits.single().is_some() { digits.bits() } else { 0 };
        for &HousePlace { house, place } in house_places {
            self.by_place[usize::from(place)][usize::from(house)] = digits.bits();
            self.placed[usize::from(house)] |= placed;
        }
    }

    #[inline(always)]
    pub fn scarce(&self) -> Option<Scarce> {
        let mut scarce = [0; MOST_HOUSES];
        let mut any = 0;
        for house in 0..MOST_HOUSES {
            let (mut once, mut twice) = (0, self.placed[house]);
            for lanes in &self.by_place {
                twice |= once & lanes[house];
                once |= lanes[house];
            }
            scarce[house] = DigitSet::ALL.bits() & !twice;
            any |= scarce[house];
        }
        (any != 0).then_some(Scarce(scarce))
    }
}

impl Scarce {
    /// Each house that has scarce digits, with those digits.
    #[inline(always)]
    pub fn by_house<'a>(
        &self,
        houses: &'a [[Cell; 9]],
    ) -> impl Iterator<Item = (&'a [Cell; 9], DigitSet)> {
        let mut left =
            (0..MOST_HOUSES).fold(0, |bits, house| bits | u64::from(self.0[house] != 0) << house);
        std::iter::from_fn(move || {
            let house = (left != 0).then(|| left.trailing_zeros() as usize)?;
            left &= left - 1;
            Some((&houses[house], DigitSet::from_bits(self.0[house])))
        })
    }
}
