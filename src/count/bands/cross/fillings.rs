//! The ways to fill one box, a line at a time. The lines are the box's rows or its columns.

use std::ops::BitOr;

use rand::{Rng, RngExt};

use crate::fillings::BoxMarks;
use crate::fillings::partition::{ORDERS, Partition, Triple, digits, rank, triples};

/// Digits dealt to the three places along a box's lines, at nine bits a place. For a whole box
/// that is its other partition: the columns of a box that is filled by rows, and the reverse.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Crosswise(u32);

impl Crosswise {
    const NONE: Crosswise = Crosswise(0);
    /// Every digit in every place.
    const ALL: Crosswise = Crosswise((1 << 27) - 1);

    /// The digits in one place.
    #[inline(always)]
    pub fn at(self, place: usize) -> Triple {
        (self.0 >> (9 * place) & 0o777) as Triple
    }

    #[inline(always)]
    pub fn triples(self) -> [Triple; 3] {
        [self.at(0), self.at(1), self.at(2)]
    }

    #[inline(always)]
    pub fn partition(self) -> Partition {
        Partition::new(self.triples())
    }

    /// Whether each of the `lines` has a digit in every place, so that the two make a filling.
    #[inline(always)]
    fn crosses(self, lines: [Triple; 3]) -> bool {
        const EVERY_PLACE: u32 = 1 | 1 << 9 | 1 << 18;
        const LOW: u32 = 0o377 * EVERY_PLACE;
        const HIGH: u32 = 0o400 * EVERY_PLACE;
        // Adding carries into a place's highest bit if any of its lower ones is set.
        let occupied = |shared: u32| ((shared & LOW) + LOW) | shared;
        let by_line = lines.map(|line| occupied(self.0 & (u32::from(line) * EVERY_PLACE)));
        by_line[0] & by_line[1] & by_line[2] & HIGH == HIGH
    }

    /// What this box and another leave for the third box of their band or stack.
    #[inline(always)]
    pub fn rest(self, other: Crosswise) -> Crosswise {
        Crosswise(Crosswise::ALL.0 ^ self.0 ^ other.0)
    }
}

impl BitOr for Crosswise {
    type Output = Crosswise;

    #[inline(always)]
    fn bitor(self, other: Crosswise) -> Crosswise {
        Crosswise(self.0 | other.0)
    }
}

/// The orders in which one triple fits along one line.
#[derive(Clone, Copy)]
#[repr(align(32))]
struct Orders {
    /// It is 0, 1, 2, 3, 4 or 6, as the permanent of a 3x3 matrix of noughts and ones must be.
    count: u32,
    /// After those that fit comes [`Crosswise::ALL`], which clashes with every neighbour.
    places: [Crosswise; 6],
}

/// Every count of [`Orders`] divides this, so a number below it picks any of them evenly.
const ORDER_PICKS: u32 = 12;
/// The same for the three lines of a box.
const FILLING_PICKS: u32 = ORDER_PICKS.pow(3);

/// No box has more fillings than this with given lines, beside a given neighbour.
pub const MOST_BESIDE: u32 = 8;

/// One box's [`Orders`], by line and then by the rank of the triple.
pub struct BoxFillings(Box<[[Orders; 84]; 3]>);

impl BoxFillings {
    pub fn new(square: BoxMarks) -> BoxFillings {
        BoxFillings(Box::new(square.map(|line| triples().map(|triple| orders_along(line, triple)))))
    }

    #[inline(always)]
    fn orders(&self, lines: [Triple; 3]) -> [&Orders; 3] {
        let [first, second, third] = &*self.0;
        [&first[rank(lines[0])], &second[rank(lines[1])], &third[rank(lines[2])]]
    }

    /// How many fillings have these lines: up to 6 x 6 x 6.
    #[inline(always)]
    pub fn count(&self, lines: Partition) -> u32 {
        self.orders(lines.triples()).iter().map(|orders| orders.count).product()
    }

    /// A bound on the fillings with these lines that fit beside any one neighbour: up to 8.
    ///
    /// A neighbour bars each digit from one place, which leaves a triple at most two orders.
    #[inline(always)]
    pub fn most_beside(&self, lines: Partition) -> u32 {
        self.orders(lines.triples()).iter().map(|orders| orders.count.min(2)).product()
    }

    /// One of the fillings with these lines, uniformly. There must be some.
    #[inline(always)]
    pub fn any(&self, lines: Partition, rng: &mut impl Rng) -> Crosswise {
        let mut pick = rng.random_range(0..FILLING_PICKS);
        let mut filling = Crosswise::NONE;
        for orders in self.orders(lines.triples()) {
            filling =
                filling | orders.places[(pick % ORDER_PICKS * orders.count / ORDER_PICKS) as usize];
            pick /= ORDER_PICKS;
        }
        filling
    }

    /// The fillings with these lines that fit beside `neighbour`, if there are any.
    #[inline(always)]
    pub fn beside(&self, lines: [Triple; 3], neighbour: Crosswise) -> Option<Ways> {
        let mut ways = Ways { orders: [[Crosswise::NONE; 2]; 3], count: 1, with_two: 0 };
        // Whether an order fits is a toss-up, so only the whole box's outcome is branched on.
        for (line, orders) in self.orders(lines).into_iter().enumerate() {
            let mut fitting = 0;
            for (index, order) in orders.places.iter().enumerate() {
                fitting |= usize::from(order.0 & neighbour.0 == 0) << index;
            }
            let Fitting { count, orders: [first, last] } = FITTING[fitting];
            ways.orders[line] =
                [orders.places[usize::from(first)], orders.places[usize::from(last)]];
            ways.count *= u32::from(count);
            ways.with_two |= u32::from(count / 2) << line;
        }
        (ways.count > 0).then_some(ways)
    }

    /// Whether the box has a filling with these lines and these places along them.
    #[inline(always)]
    pub fn has(&self, lines: [Triple; 3], filling: Crosswise) -> bool {
        if !filling.crosses(lines) {
            return false;
        }
        let is_part = |order: &Crosswise| order.0 & !filling.0 == 0;
        self.orders(lines)
            .iter()
            .all(|orders| orders.places.iter().fold(false, |any, order| any | is_part(order)))
    }

    /// Where the digits of `triple` can stand along `line`, in all its orders together.
    pub fn reach(&self, line: usize, triple: Triple) -> Crosswise {
        let orders = &self.0[line][rank(triple)];
        orders.places[..orders.count as usize]
            .iter()
            .fold(Crosswise::NONE, |all, &order| all | order)
    }
}

/// The fillings of a box beside a neighbour: one or two orders for each line, in any combination.
#[derive(Clone, Copy)]
pub struct Ways {
    /// A line with one order has it twice.
    orders: [[Crosswise; 2]; 3],
    pub count: u32,
    /// One bit for each line that has two.
    with_two: u32,
}

impl Ways {
    /// One of the fillings. It is uniform if the low three bits of `coins` are.
    #[inline(always)]
    pub fn one(&self, coins: u32) -> Crosswise {
        let order = |line: usize| self.orders[line][(coins >> line & 1) as usize];
        order(0) | order(1) | order(2)
    }

    #[inline(always)]
    pub fn all(&self) -> impl Iterator<Item = Crosswise> {
        // Steps down through the subsets of the lines with two orders.
        let next = |&coins: &u32| Some(coins.checked_sub(1)? & self.with_two);
        std::iter::successors(Some(self.with_two), next).map(|coins| self.one(coins))
    }
}

fn orders_along(line: [u16; 3], triple: Triple) -> Orders {
    let digits = digits(triple);
    let mut orders = Orders { count: 0, places: [Crosswise::ALL; 6] };
    for order in ORDERS {
        if (0..3).all(|place| line[place] >> digits[order[place]] & 1 != 0) {
            let bits = (0..3).map(|place| 1 << (9 * place + digits[order[place]]));
            orders.places[orders.count as usize] = Crosswise(bits.sum());
            orders.count += 1;
        }
    }
    orders
}

/// A set of at most two of a triple's six orders.
#[derive(Clone, Copy)]
struct Fitting {
    count: u8,
    /// The first and the last.
    orders: [u8; 2],
}

/// By the set's bits. A table, since a processor need not have instructions to count or find bits.
static FITTING: [Fitting; 64] = {
    let mut sets = [Fitting { count: 0, orders: [0; 2] }; 64];
    let mut bits = 1u8;
    while bits < 64 {
        let orders = [bits.trailing_zeros() as u8, bits.ilog2() as u8];
        sets[bits as usize] = Fitting { count: bits.count_ones() as u8, orders };
        bits += 1;
    }
    sets
};
