//! Sets of candidates and of houses, and the nine-bit masks that the searches work on.

use std::ops::{BitAnd, BitOr, ControlFlow, Index, Sub};

use crate::board::{Candidate, Cell, CellSet, Digit, DigitSet, House};

/// A set of candidates, kept as the cells of each digit.
#[derive(Clone, Copy, PartialEq, Eq, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct CandidateSet([CellSet; 9]);

impl CandidateSet {
    pub const EMPTY: CandidateSet = CandidateSet([CellSet::EMPTY; 9]);

    /// Each of `digits` in each of `cells`.
    #[inline]
    pub fn of(cells: impl Into<CellSet>, digits: impl Into<DigitSet>) -> CandidateSet {
        let cells = cells.into();
        let mut set = CandidateSet::EMPTY;
        for digit in digits.into() {
            set.0[digit.index()] = cells;
        }
        set
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.cells().is_empty()
    }

    pub fn contains(&self, candidate: Candidate) -> bool {
        self[candidate.digit()].contains(candidate.cell())
    }

    #[inline]
    pub fn insert(&mut self, cells: impl Into<CellSet>, digit: Digit) {
        self.0[digit.index()] = self[digit] | cells.into();
    }

    #[inline]
    pub fn remove(&mut self, cells: impl Into<CellSet>, digit: Digit) {
        self.0[digit.index()] = self[digit] - cells.into();
    }

    pub fn len(&self) -> usize {
        self.0.iter().map(|cells| cells.len()).sum()
    }

    /// The cells that have a candidate in the set.
    #[inline]
    pub fn cells(&self) -> CellSet {
        self.0.iter().fold(CellSet::EMPTY, |all, &cells| all | cells)
    }

    /// The digits that the set has in any of `cells`.
    pub fn digits_in(&self, cells: impl Into<CellSet>) -> DigitSet {
        let cells = cells.into();
        Digit::all().filter(|&digit| !(self[digit] & cells).is_empty()).collect()
    }

    /// The candidates in ascending order.
    pub fn iter(self) -> impl Iterator<Item = Candidate> {
        self.cells().iter().flat_map(move |cell| {
            self.digits_in(cell).iter().map(move |digit| Candidate::new(cell, digit))
        })
    }

    #[inline]
    fn combine(self, other: Self, with: impl Fn(CellSet, CellSet) -> CellSet) -> CandidateSet {
        CandidateSet(std::array::from_fn(|digit| with(self.0[digit], other.0[digit])))
    }
}

impl Index<Digit> for CandidateSet {
    type Output = CellSet;
    #[inline]
    fn index(&self, digit: Digit) -> &CellSet {
        &self.0[digit.index()]
    }
}

impl From<Candidate> for CandidateSet {
    fn from(candidate: Candidate) -> CandidateSet {
        CandidateSet::of(candidate.cell(), candidate.digit())
    }
}

impl FromIterator<Candidate> for CandidateSet {
    fn from_iter<I: IntoIterator<Item = Candidate>>(candidates: I) -> CandidateSet {
        let mut set = CandidateSet::EMPTY;
        for candidate in candidates {
            set.insert(candidate.cell(), candidate.digit());
        }
        set
    }
}

impl BitOr for CandidateSet {
    type Output = CandidateSet;
    #[inline]
    fn bitor(self, other: CandidateSet) -> CandidateSet {
        self.combine(other, CellSet::bitor)
    }
}

impl BitAnd for CandidateSet {
    type Output = CandidateSet;
    #[inline]
    fn bitand(self, other: CandidateSet) -> CandidateSet {
        self.combine(other, CellSet::bitand)
    }
}

impl Sub for CandidateSet {
    type Output = CandidateSet;
    #[inline]
    fn sub(self, other: CandidateSet) -> CandidateSet {
        self.combine(other, CellSet::sub)
    }
}

/// A set of houses. Bit `i` is the house with index `i`.
#[derive(Clone, Copy, PartialEq, Eq, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct HouseSet(pub u32);

impl HouseSet {
    pub const ROWS: HouseSet = HouseSet(0o777);
    pub const COLUMNS: HouseSet = HouseSet(0o777 << 9);
    pub const LINES: HouseSet = HouseSet(HouseSet::ROWS.0 | HouseSet::COLUMNS.0);
    pub const BOXES: HouseSet = HouseSet(0o777 << 18);
    pub const ALL: HouseSet = HouseSet((1 << 27) - 1);

    /// The houses that hold all of `cells`.
    pub fn around(cells: CellSet) -> HouseSet {
        cells.iter().fold(HouseSet::ALL, |houses, cell| houses & HouseSet::of(cell))
    }

    /// The row, column and box of `cell`.
    #[inline]
    pub fn of(cell: Cell) -> HouseSet {
        HouseSet(House::of(cell).iter().map(|house| 1 << house.index()).sum())
    }

    /// Rows, columns, then boxes.
    #[inline]
    pub fn iter(self) -> impl Iterator<Item = House> {
        ones(self.0).map(House::from_index)
    }

    /// Boxes, columns, then rows, which is the order in which the Explainer looks.
    #[inline]
    pub fn boxes_first(self) -> impl Iterator<Item = House> {
        let swapped = self.0 >> 18 | self.0 & HouseSet::COLUMNS.0 | (self.0 & 0o777) << 18;
        ones(swapped).map(|place| House::from_index(18 - place / 9 * 9 + place % 9))
    }

    pub fn cells(self) -> CellSet {
        self.iter().fold(CellSet::EMPTY, |cells, house| cells | house.cells())
    }
}

impl FromIterator<House> for HouseSet {
    fn from_iter<I: IntoIterator<Item = House>>(houses: I) -> HouseSet {
        HouseSet(houses.into_iter().fold(0, |bits, house| bits | 1 << house.index()))
    }
}

impl BitAnd for HouseSet {
    type Output = HouseSet;
    #[inline]
    fn bitand(self, other: HouseSet) -> HouseSet {
        HouseSet(self.0 & other.0)
    }
}

/// The cells that see all of `cells`.
pub(crate) fn common_peers(cells: CellSet) -> CellSet {
    cells.iter().fold(CellSet::ALL, |peers, cell| peers & cell.peers())
}

/// The cells that see any of `cells`.
#[inline]
pub(crate) fn all_peers(cells: CellSet) -> CellSet {
    cells.iter().fold(CellSet::EMPTY, |peers, cell| peers | cell.peers())
}

/// The positions of the set bits, lowest first.
#[inline]
pub(crate) fn ones(bits: impl Into<u64>) -> impl Iterator<Item = usize> {
    let mut bits: u64 = bits.into();
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then(|| bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        lowest
    })
}

/// How many of nine bits are set. Baseline x86-64 has no instruction for it, so this is a table.
#[inline]
pub(crate) fn count(mask: u16) -> usize {
    static COUNTS: [u8; 512] = {
        let mut counts = [0; 512];
        let mut mask = 0;
        while mask < 512 {
            counts[mask] = mask.count_ones() as u8;
            mask += 1;
        }
        counts
    };
    usize::from(COUNTS[usize::from(mask & 0o777)])
}

/// Visits each choice of `size` masks that have only `size` bits between them, as the choice and
/// those bits. Masks of fewer than two bits are left out. Subsets and fish are both of this form.
#[inline]
pub(crate) fn tight_choices(
    masks: &[u16; 9],
    size: usize,
    visit: &mut impl FnMut(u16, u16) -> ControlFlow<()>,
) -> ControlFlow<()> {
    let mut small = 0;
    for (index, &mask) in masks.iter().enumerate() {
        small |= u16::from((2..=size).contains(&count(mask))) << index;
    }
    if count(small) < size {
        return ControlFlow::Continue(());
    }
    extend_choice(masks, size, small, 0, 0, visit)
}

fn extend_choice(
    masks: &[u16; 9],
    size: usize,
    mut left: u16,
    chosen: u16,
    union: u16,
    visit: &mut impl FnMut(u16, u16) -> ControlFlow<()>,
) -> ControlFlow<()> {
    let wanted = size - count(chosen);
    while count(left) >= wanted {
        let index = left.trailing_zeros() as usize;
        left &= left - 1;
        let (chosen, union) = (chosen | 1 << index, union | masks[index]);
        if wanted == 1 && count(union) == size {
            visit(chosen, union)?;
        } else if wanted > 1 && count(union) <= size {
            extend_choice(masks, size, left, chosen, union, visit)?;
        }
    }
    ControlFlow::Continue(())
}
