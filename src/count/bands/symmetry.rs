//! The digits and lines that a puzzle does not tell apart.

use std::array::from_fn;

use rand::Rng;
use rand::seq::{IndexedRandom, SliceRandom};

use super::layout::Layout;
use crate::fillings::partition::{ORDERS, Order, Partition, digits};

/// A permutation of the digits, tabulated for every set of them.
pub struct Relabelling([u16; 512]);

impl Relabelling {
    fn new(image: [usize; 9]) -> Relabelling {
        let mut sets = [0; 512];
        for (digit, image) in image.into_iter().enumerate() {
            let (without, with) = sets.split_at_mut(1 << digit);
            for (with, without) in with.iter_mut().zip(without) {
                *with = *without | 1 << image;
            }
        }
        Relabelling(sets)
    }

    #[inline]
    pub fn apply(&self, partition: Partition) -> Partition {
        Partition::new(partition.triples().map(|triple| self.0[usize::from(triple) % 512]))
    }
}

/// The families of digits that are candidates in just the same cells. Each digit has the
/// smallest of its family as its head.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Twins {
    heads: [usize; 9],
}

impl Twins {
    pub fn of(layout: &Layout) -> Twins {
        let cells = layout.0.as_flattened();
        let places: [u128; 9] = from_fn(|digit| {
            cells.iter().fold(0, |places, marks| places << 1 | u128::from(marks >> digit & 1))
        });
        Twins { heads: from_fn(|d| (0..d).find(|&e| places[e] == places[d]).unwrap_or(d)) }
    }

    /// The digits interchangeable with `digit`, itself included.
    pub fn family(self, digit: usize) -> impl Iterator<Item = usize> + Clone {
        (0..9).filter(move |&other| self.heads[other] == self.heads[digit])
    }

    /// How many relabellings leave the puzzle as it is.
    pub fn relabellings(self) -> usize {
        (0..9).map(|digit| self.family(digit).filter(|&twin| twin <= digit).count()).product()
    }

    /// One of those relabellings, uniformly.
    pub fn draw(self, rng: &mut impl Rng) -> [usize; 9] {
        let mut image = from_fn(|digit| digit);
        let (mut from, mut to) = (image, image);
        to.shuffle(rng);
        self.pair_off(&mut from, &mut to, &mut image);
        image
    }

    /// Gives each digit of `from` its image: the first digit of its family that is left in `to`.
    fn pair_off(self, from: &mut [usize], to: &mut [usize], image: &mut [usize; 9]) {
        for digits in [&mut *from, &mut *to] {
            digits.sort_by_key(|&digit| self.heads[digit]);
        }
        for (&from, &to) in from.iter().zip(&*to) {
            image[from] = to;
        }
    }

    /// How many digits of each family each line holds, at two bits a family. One partition can be
    /// relabelled to another just when their shapes are equal.
    #[inline]
    fn shape(self, partition: Partition) -> [u32; 3] {
        partition.triples().map(|line| digits(line).iter().map(|&d| 1 << (2 * self.heads[d])).sum())
    }

    /// A relabelling that turns `from` into `to`, which has the same shape.
    fn matching(self, from: Partition, to: Partition) -> Relabelling {
        let mut image = [0; 9];
        for (from, to) in from.triples().into_iter().zip(to.triples()) {
            self.pair_off(&mut digits(from), &mut digits(to), &mut image);
        }
        Relabelling::new(image)
    }
}

/// The orders of a band's rows, or of a stack's columns, that leave every candidate in place.
/// The first is the order that they have.
#[derive(Clone, PartialEq, Eq, Debug)]
pub struct Swaps(Vec<Order>);

impl Swaps {
    pub fn of_rows(layout: &Layout, band: usize) -> Swaps {
        Swaps::of(from_fn(|row| layout.0[band * 3 + row]))
    }

    pub fn of_columns(layout: &Layout, stack: usize) -> Swaps {
        Swaps::of(from_fn(|column| layout.0.map(|row| row[stack * 3 + column])))
    }

    fn of(lines: [[u16; 9]; 3]) -> Swaps {
        Swaps(ORDERS.into_iter().filter(|order| order.map(|line| lines[line]) == lines).collect())
    }

    pub fn orders(&self) -> &[Order] {
        &self.0
    }

    /// The least of the partition's reorderings. They all differ, so it stands for as many
    /// partitions as there are orders.
    #[inline]
    pub fn leader(&self, partition: Partition) -> Partition {
        self.0[1..].iter().map(|&order| partition.reordered(order)).fold(partition, Ord::min)
    }

    pub fn draw(&self, rng: &mut impl Rng) -> Order {
        *self.0.choose(rng).expect("the lines have at least the order that they are in")
    }
}

/// Relabellings and column swaps together, as they act on the partitions of one stack.
#[derive(Clone, Copy)]
pub struct Group<'a> {
    pub twins: Twins,
    pub swaps: &'a Swaps,
}

/// Equal for two partitions just when a [`Group`] turns one into the other.
pub type Orbit = [u32; 3];

impl Group<'_> {
    #[inline]
    pub fn orbit(self, partition: Partition) -> Orbit {
        let shape = self.twins.shape(partition);
        self.swaps.0[1..].iter().map(|order| order.map(|line| shape[line])).fold(shape, Ord::min)
    }

    /// For each swap that allows it, a relabelling that then turns `from` into `to`.
    pub fn matchings(self, from: Partition, to: Partition) -> impl Iterator<Item = Relabelling> {
        let swapped = self.swaps.0.iter().map(move |&order| from.reordered(order));
        swapped
            .filter(move |&from| self.twins.shape(from) == self.twins.shape(to))
            .map(move |from| self.twins.matching(from, to))
    }

    /// Generators of the relabellings that leave `partition` as it is, up to a swap.
    pub fn stabiliser(self, partition: Partition) -> Vec<Relabelling> {
        let mut generators: Vec<_> = self.matchings(partition, partition).skip(1).collect();
        for line in partition.triples() {
            for digit in digits(line) {
                let mut twins = self.twins.family(digit);
                if let Some(twin) = twins.find(|&twin| twin > digit && line >> twin & 1 != 0) {
                    let mut image = from_fn(|digit| digit);
                    image.swap(digit, twin);
                    generators.push(Relabelling::new(image));
                }
            }
        }
        generators
    }
}
