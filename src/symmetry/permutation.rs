//! Permutations of nine rows, columns or digits.

use std::sync::LazyLock;
use std::{array, fmt};

use rand::Rng;
use rand::seq::SliceRandom;

/// A permutation of 0 to 8, as the place to which each one goes.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Permutation(pub [u8; 9]);

/// The 1,296 permutations that [keep bands](Permutation::keeps_bands), in ascending order.
pub(super) static LINE_ORDERS: LazyLock<Vec<Permutation>> = LazyLock::new(|| {
    Permutation::all_where(|before, place| match before.len() % 3 {
        0 => true,
        _ => before[before.len() - 1] / 3 == place / 3,
    })
});

impl Permutation {
    pub const IDENTITY: Permutation = Permutation([0, 1, 2, 3, 4, 5, 6, 7, 8]);

    /// In ascending order, those in which `allows` each place after the places before it.
    pub fn all_where(allows: fn(&[u8], u8) -> bool) -> Vec<Permutation> {
        let mut all = vec![Permutation::IDENTITY];
        for item in 0..9 {
            let mut longer = Vec::new();
            for mut next in all {
                for place in 0..9 {
                    if !next.0[..item].contains(&place) && allows(&next.0[..item], place) {
                        next.0[item] = place;
                        longer.push(next);
                    }
                }
            }
            all = longer;
        }
        all
    }

    /// Any of the 9! permutations, uniformly.
    pub fn random(rng: &mut impl Rng) -> Permutation {
        let mut places = Permutation::IDENTITY.0;
        places.shuffle(rng);
        Permutation(places)
    }

    /// Any of the 1,296 that [keep bands](Permutation::keeps_bands), uniformly.
    pub fn random_of_lines(rng: &mut impl Rng) -> Permutation {
        let mut bands = [[0, 1, 2], [3, 4, 5], [6, 7, 8]];
        bands.shuffle(rng);
        for band in &mut bands {
            band.shuffle(rng);
        }
        Permutation(array::from_fn(|line| bands[line / 3][line % 3]))
    }

    /// Reads the nine places, written from 1 to 9.
    pub fn parse(text: &str) -> Option<Permutation> {
        let symbols: [u8; 9] = text.as_bytes().try_into().ok()?;
        let is_complete = (b'1'..=b'9').all(|symbol| symbols.contains(&symbol));
        is_complete.then(|| Permutation(symbols.map(|symbol| symbol - b'1')))
    }

    /// Whether the three rows of each band stay together, or the three columns of each stack.
    pub fn keeps_bands(self) -> bool {
        self.0.chunks(3).all(|band| band.iter().all(|line| line / 3 == band[0] / 3))
    }

    /// Where `item` goes.
    #[inline]
    pub fn of(&self, item: usize) -> usize {
        self.0[item].into()
    }

    /// This permutation, and after it `next`.
    #[inline]
    pub fn then(self, next: Permutation) -> Permutation {
        Permutation(self.0.map(|place| next.0[usize::from(place)]))
    }

    #[inline]
    pub fn inverse(self) -> Permutation {
        let mut origins = [0; 9];
        for (item, place) in (0..).zip(self.0) {
            origins[usize::from(place)] = item;
        }
        Permutation(origins)
    }
}

impl fmt::Display for Permutation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|place| write!(f, "{}", place + 1))
    }
}
