//! Sets of digit sets, in which a few word operations try every way to fill a cage.

use crate::board::{Digit, DigitSet};

/// Some of the sets of digits that have one given size.
///
/// A set's bit is numbered by which of the digits 1 to 8 it holds. Whether it holds the 9 follows
/// from its size, so 256 bits are enough, and they fit one vector register. Adding a digit to every
/// set at once is then a mask and a shift.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct SetFamily([u64; 4]);

/// For each of the digits 1 to 6, the bits of a word whose sets lack it. The 7 and the 8 choose the
/// word.
const LACKING: [u64; 6] = [
    0x5555_5555_5555_5555,
    0x3333_3333_3333_3333,
    0x0f0f_0f0f_0f0f_0f0f,
    0x00ff_00ff_00ff_00ff,
    0x0000_ffff_0000_ffff,
    0x0000_0000_ffff_ffff,
];

/// For each of the digits 1 to 8, the sets that hold it.
static HOLDING: [SetFamily; 8] = {
    let mut families = [SetFamily::EMPTY; 8];
    let mut place = 0;
    while place < 8 * 256 {
        let (digit, set) = (place / 256, place as u16 % 256);
        if set >> digit & 1 != 0 {
            families[digit].insert(DigitSet::from_bits(set));
        }
        place += 1;
    }
    families
};

/// The sets of each size that lack the 9.
static LACKING_NINE: [SetFamily; 10] = {
    let mut families = [SetFamily::EMPTY; 10];
    let mut set: u16 = 0;
    while set < 256 {
        families[set.count_ones() as usize].insert(DigitSet::from_bits(set));
        set += 1;
    }
    families
};

/// The sets of each size and total.
static TOTALLING: [[SetFamily; 46]; 10] = {
    let mut families = [[SetFamily::EMPTY; 46]; 10];
    let mut bits = 0;
    while bits < 512 {
        let set = DigitSet::from_bits(bits);
        families[set.len()][total_of(set) as usize].insert(set);
        bits += 1;
    }
    families
};

/// The sum of the digits.
#[inline(always)]
pub const fn total_of(digits: DigitSet) -> i64 {
    static TOTALS: [u8; 512] = {
        let mut totals = [0; 512];
        let mut bits: usize = 1;
        while bits < 512 {
            totals[bits] = totals[bits & (bits - 1)] + bits.trailing_zeros() as u8 + 1;
            bits += 1;
        }
        totals
    };
    TOTALS[digits.bits() as usize & 511] as i64
}

impl SetFamily {
    pub const EMPTY: SetFamily = SetFamily([0; 4]);

    /// The sets of this size that pass the test.
    pub fn of_those(size: usize, passes: impl Fn(DigitSet) -> bool) -> SetFamily {
        let mut family = SetFamily::EMPTY;
        let sets = (0..512).map(DigitSet::from_bits);
        sets.filter(|&set| set.len() == size && passes(set)).for_each(|set| family.insert(set));
        family
    }

    /// The sets of this size whose total is one of `totals`, which has a bit for each.
    #[inline(always)]
    pub fn totalling(size: usize, mut totals: u64) -> SetFamily {
        let mut family = SetFamily::EMPTY;
        while totals != 0 {
            family = family.or(TOTALLING[size][totals.trailing_zeros() as usize]);
            totals &= totals - 1;
        }
        family
    }

    #[inline(always)]
    pub fn only(set: DigitSet) -> SetFamily {
        let (word, bit) = place_of(set);
        SetFamily(std::array::from_fn(|place| u64::from(place == word) << bit))
    }

    const fn insert(&mut self, set: DigitSet) {
        let (word, bit) = place_of(set);
        self.0[word] |= 1 << bit;
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.0[0] | self.0[1] | self.0[2] | self.0[3] == 0
    }

    #[inline(always)]
    pub fn and(self, other: SetFamily) -> SetFamily {
        SetFamily(std::array::from_fn(|word| self.0[word] & other.0[word]))
    }

    #[inline(always)]
    fn or(self, other: SetFamily) -> SetFamily {
        SetFamily(std::array::from_fn(|word| self.0[word] | other.0[word]))
    }

    /// A bit for each total that one of the sets has.
    #[inline(always)]
    pub fn totals(self, size: usize) -> u64 {
        let least = size * (size + 1) / 2;
        let has = |total: usize| u64::from(!self.and(TOTALLING[size][total]).is_empty()) << total;
        (least..least + size * (9 - size) + 1).fold(0, |totals, total| totals | has(total))
    }

    /// The sets, which have `size` digits, that hold all of `digits`.
    #[inline(always)]
    pub fn holding(mut self, digits: DigitSet, size: usize) -> SetFamily {
        for digit in digits - DigitSet::from_bits(1 << 8) {
            self = self.and(HOLDING[digit.index()]);
        }
        if digits.contains(Digit::from_index(8)) { self.and(LACKING_NINE[size - 1]) } else { self }
    }

    /// The digits that every set holds.
    #[inline(always)]
    pub fn common_digits(self, size: usize) -> DigitSet {
        let [neither, seven, eight, both] = self.0;
        let any = neither | seven | eight | both;
        let mut common =
            u16::from(neither | eight == 0) << 6 | u16::from(neither | seven == 0) << 7;
        for (digit, lacking) in LACKING.into_iter().enumerate() {
            common |= u16::from(any & lacking == 0) << digit;
        }
        DigitSet::from_bits(common | u16::from(self.and(LACKING_NINE[size]).is_empty()) << 8)
    }

    /// Every way to add one of `digits` to one of these sets, which have `size` digits.
    #[inline(always)]
    pub fn grown(self, size: usize, digits: DigitSet) -> SetFamily {
        let mut grown = SetFamily::EMPTY;
        for digit in Digit::all() {
            grown = grown.or(self.with(digit, size).only_if(digits.contains(digit)));
        }
        grown
    }

    /// Undoes [`SetFamily::grown`] for the results that are still `wanted`: which of these sets,
    /// and which of the `digits`, lead to one of them.
    #[inline(always)]
    pub fn leading_to(
        self,
        wanted: SetFamily,
        size: usize,
        digits: DigitSet,
    ) -> (SetFamily, DigitSet) {
        let (mut sets, mut used) = ([0; 4], [0; 4]);
        let high = [6, 7, 8].map(|digit| wanted.without(Digit::from_index(digit), size));
        for word in 0..4 {
            for digit in 0..9 {
                let without = if digit < 6 {
                    wanted.0[word] >> (1 << digit) & LACKING[digit]
                } else {
                    high[digit - 6].0[word]
                };
                let before =
                    without & self.0[word] & u64::from(digits.bits() >> digit & 1).wrapping_neg();
                sets[word] |= before;
                used[word] |= u64::from(before != 0) << digit;
            }
        }
        // The compiler vectorises the loops only if their results go to memory.
        let (sets, used) = std::hint::black_box((sets, used));
        (SetFamily(sets), DigitSet::from_bits((used[0] | used[1] | used[2] | used[3]) as u16))
    }

    /// The sets of `size` digits that lack `digit`, each with that digit added.
    #[inline(always)]
    fn with(self, digit: Digit, size: usize) -> SetFamily {
        let [neither, seven, eight, _] = self.0;
        match digit.index() {
            6 => SetFamily([0, neither, 0, eight]),
            7 => SetFamily([0, 0, neither, seven]),
            8 => self.and(LACKING_NINE[size]),
            low => {
                SetFamily(std::array::from_fn(|word| (self.0[word] & LACKING[low]) << (1 << low)))
            }
        }
    }

    /// The sets that hold `digit`, each with that digit taken out, which leaves `size` digits.
    #[inline(always)]
    fn without(self, digit: Digit, size: usize) -> SetFamily {
        let [_, seven, eight, both] = self.0;
        match digit.index() {
            6 => SetFamily([seven, 0, both, 0]),
            7 => SetFamily([eight, both, 0, 0]),
            8 => self.and(LACKING_NINE[size]),
            low => SetFamily(std::array::from_fn(|word| self.0[word] >> (1 << low) & LACKING[low])),
        }
    }

    /// A mask and not a branch, which the processor could not predict.
    #[inline(always)]
    fn only_if(self, condition: bool) -> SetFamily {
        self.and(SetFamily([u64::from(condition).wrapping_neg(); 4]))
    }
}

#[inline(always)]
const fn place_of(set: DigitSet) -> (usize, u16) {
    (set.bits() as usize >> 6 & 3, set.bits() & 63)
}
