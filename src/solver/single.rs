//! One node at a time, for callers that choose their own branches.
//!
//! With a single board there is nothing to put in the other lanes, so here each lane takes one of
//! its digits. The rules are those of a sweep.

use std::array::from_fn;

use super::digits::{DigitBits, band_bits, join_bands};
use super::node::{BAND, Node, OPEN};
use super::rules;
use crate::board::{Grid, Puzzle};
use crate::vector::{Cpu, InstructionSet, Kernel, Words};

impl Node {
    /// The puzzle's candidates as written, with nothing deduced.
    pub fn new(puzzle: &Puzzle) -> Node {
        Cpu::best().run(Load(puzzle))
    }

    /// Applies the rules until they decide no more cells. False means a contradiction. If no cell
    /// is left open, the node is a solution.
    #[must_use]
    pub fn propagate(&mut self, cpu: Cpu) -> bool {
        cpu.run(Propagate(self))
    }

    /// The digits of the decided cells. The caller overwrites the others.
    pub fn decided_digits(&self, cpu: Cpu) -> Grid {
        cpu.run(Write(self))
    }
}

struct Load<'a>(&'a Puzzle);

impl Kernel for Load<'_> {
    type Output = Node;

    #[inline(always)]
    fn run<I: InstructionSet>(self) -> Node {
        Node::from_puzzle::<I::Words>(self.0)
    }
}

struct Write<'a>(&'a Node);

impl Kernel for Write<'_> {
    type Output = Grid;

    #[inline(always)]
    fn run<I: InstructionSet>(self) -> Grid {
        let Write(Node(words)) = self;
        let bits = |band| band_bits(from_fn(|digit| words[3 * digit + band]));
        let (top, middle, bottom) = (bits(0), bits(1), bits(2));
        let digits = DigitBits(from_fn(|bit| join_bands([top[bit], middle[bit], bottom[bit]])));
        let mut grid = Grid::UNWRITTEN;
        digits.write::<I::Words>(&mut grid);
        grid
    }
}

struct Propagate<'a>(&'a mut Node);

impl Kernel for Propagate<'_> {
    type Output = bool;

    #[inline(always)]
    fn run<I: InstructionSet>(self) -> bool {
        self.until_settled::<I::Words>()
    }
}

impl Propagate<'_> {
    #[inline(always)]
    fn until_settled<W: Words>(self) -> bool {
        let words = &mut self.0.0;
        let groups = 9usize.div_ceil(W::LANES);
        let group_and_lane = |digit: usize| (digit / W::LANES, digit % W::LANES);
        // Narrow vectors need several groups of lanes for the nine digits.
        let mut places = [[W::Array::default(); 3]; 3];
        let mut singles = places;
        for word in 0..OPEN {
            let (group, lane) = group_and_lane(word / 3);
            places[group][word % 3][lane] = words[word];
        }

        let mut open = [words[OPEN], words[OPEN + 1], words[OPEN + 2]];
        let mut taken = [0; 3];
        // The rules would notice a digit given twice in a row only once the row was nearly full.
        let repeats = |word: usize| rules::repeats_in_a_row(words[word] & !open[word % 3]);
        if (0..OPEN).fold(false, |any, word| any | repeats(word)) {
            return false;
        }
        loop {
            for (words, singles) in places.iter_mut().zip(&mut singles).take(groups) {
                let mut digits = [W::splat(0); 3];
                for band in 0..3 {
                    let lost = W::splat(taken[band]) & !W::load(&singles[band]);
                    digits[band] = rules::place_naked_singles(
                        W::load(&words[band]) & !lost,
                        W::splat(open[band]),
                    );
                }
                let (digits, _) = rules::lock_columns(rules::lock_rows(digits));
                for band in 0..3 {
                    digits[band].store(&mut words[band]);
                    (digits[band] & !rules::undecided_rows(digits[band])).store(&mut singles[band]);
                }
            }

            let mut decided = 0;
            let mut broken = 0;
            for band in 0..3 {
                let (mut once, mut twice, mut claimed) = (0, 0, 0);
                for (group, lane) in (0..9).map(group_and_lane) {
                    let word = places[group][band][lane];
                    let single = singles[group][band][lane];
                    twice |= once & word;
                    once |= word;
                    broken |= claimed & single | u32::from(word == 0);
                    claimed |= single;
                }
                broken |= once ^ BAND;
                decided |= open[band] & !(twice & !claimed);
                open[band] = twice & !claimed;
                taken[band] = claimed;
            }
            if broken != 0 {
                return false;
            }
            if decided == 0 {
                break;
            }
        }

        for word in 0..OPEN {
            let (group, lane) = group_and_lane(word / 3);
            words[word] = places[group][word % 3][lane];
        }
        words[OPEN..].copy_from_slice(&open);
        true
    }
}
