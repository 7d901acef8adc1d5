//! Which partitions fit a box's candidates.

use super::partition::{ORDERS, Partition, Triple, digits, rank, triples};

/// The candidates of a box as bits, by line and then by place along the line.
pub type BoxMarks = [[u16; 3]; 3];

/// For each line of a box and each triple, the orders in which the triple fits along the line:
/// bit `i` is `ORDERS[i]`. The lines are the box's columns or its rows.
#[derive(Clone)]
pub struct Fits([[u8; 84]; 3]);

impl Fits {
    pub fn new(square: BoxMarks) -> Fits {
        Fits(square.map(|line| {
            triples().map(|triple| {
                let digits = digits(triple);
                ORDERS.iter().rev().fold(0, |fitting, order| {
                    let fits =
                        (0..3).fold(1, |all, place| all & line[place] >> digits[order[place]]);
                    fitting << 1 | fits as u8
                })
            })
        }))
    }

    /// Whether some filling of the box has these lines.
    #[inline(always)]
    pub fn allows(&self, partition: Partition) -> bool {
        self.lines(partition).iter().all(|&(_, orders)| orders != 0)
    }

    /// [`Fits::allows`] for every partition, by index.
    pub fn allowed(&self) -> Vec<bool> {
        Partition::all().map(|partition| self.allows(partition)).collect()
    }

    /// How many fillings of the box have these lines.
    #[inline]
    pub fn fillings(&self, partition: Partition) -> u32 {
        self.lines(partition).iter().map(|&(_, orders)| orders.count_ones()).product()
    }

    /// Visits the crosswise partition of every filling that has these lines: up to 6 x 6 x 6.
    #[inline]
    pub fn crossings(&self, partition: Partition, mut visit: impl FnMut(Partition)) {
        // Each line's fitting orders, as the digit that each adds to the first two crossing lines.
        let [first, second, third] = self.lines(partition).map(|(triple, orders)| {
            let digits = digits(triple);
            let mut fitting = [[0; 2]; 6];
            let mut found = 0;
            for (_, order) in (0..).zip(ORDERS).filter(|(i, _)| orders >> i & 1 != 0) {
                fitting[found] = [1 << digits[order[0]], 1 << digits[order[1]]];
                found += 1;
            }
            (fitting, found)
        });
        for a in &first.0[..first.1] {
            for b in &second.0[..second.1] {
                for c in &third.0[..third.1] {
                    visit(Partition::starting(a[0] | b[0] | c[0], a[1] | b[1] | c[1]));
                }
            }
        }
    }

    /// Each line's triple, and the orders in which it fits.
    #[inline(always)]
    fn lines(&self, partition: Partition) -> [(Triple, u8); 3] {
        let ([a, b, c], [first, second, third]) = (partition.triples(), &self.0);
        [(a, first[rank(a)]), (b, second[rank(b)]), (c, third[rank(c)])]
    }

    /// Whether two orders of the same three triples let each triple fit in the same ways.
    pub fn alike(&self, a: Partition, b: Partition) -> bool {
        let lines = self.lines(a);
        self.lines(b).iter().all(|line| lines.contains(line))
    }
}
