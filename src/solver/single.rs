//! One node at a time, for callers that choose their own branches.
//!
//! With a single board there is nothing to put in the other lanes, so here each lane takes one of
//! its digits. The rules are those of the rack.

use std::array::from_fn;

use super::lanes::{Kernel, Lanes, Planes, Row, dispatch};
use super::node::{BAND, Node, OPEN, digit_planes, join_bands};
use super::rules;
use crate::board::{Grid, Puzzle};
use crate::vector::Cpu;

impl Node {
    /// The puzzle's candidates as written, with nothing deduced.
    pub fn new(puzzle: &Puzzle) -> Node {
        dispatch(Cpu::best(), Load(puzzle))
    }

    /// Applies the rules until they decide no more cells. False means a contradiction. If no cell
    /// is left open, the node is a solution.
    #[must_use]
    pub fn propagate(&mut self, cpu: Cpu) -> bool {
        dispatch(cpu, Propagate(self))
    }

    /// The digits of the decided cells. The caller overwrites the others.
    pub fn decided_digits(&self, cpu: Cpu) -> Grid {
        dispatch(cpu, Write(self))
    }
}

struct Load<'a>(&'a Puzzle);

impl Kernel for Load<'_> {
    type Output = Node;

    #[inline(always)]
    fn run<L: Lanes>(self) -> Node {
        L::node_of(self.0)
    }
}

struct Write<'a>(&'a Node);

impl Kernel for Write<'_> {
    type Output = Grid;

    #[inline(always)]
    fn run<L: Lanes>(self) -> Grid {
        let planes = |band| digit_planes(from_fn(|digit| self.0.0[3 * digit + band]));
        let (top, middle, bottom) = (planes(0), planes(1), planes(2));
        let mut grid = Grid::UNWRITTEN;
        L::write(
            Planes(from_fn(|bit| join_bands([top[bit], middle[bit], bottom[bit]]))),
            &mut grid,
        );
        grid
    }
}

struct Propagate<'a>(&'a mut Node);

impl Kernel for Propagate<'_> {
    type Output = bool;

    #[inline(always)]
    fn run<L: Lanes>(self) -> bool {
        let words = &mut self.0.0;
        let groups = 9usize.div_ceil(L::COUNT);
        let seat = |digit: usize| (digit / L::COUNT, digit % L::COUNT);
        // Narrow vectors need several groups of lanes for the nine digits.
        let mut places = [[Row::default(); 3]; 3];
        let mut singles = places;
        for word in 0..OPEN {
            let (group, lane) = seat(word / 3);
            places[group][word % 3].0[lane] = words[word];
        }

        let mut open = [words[OPEN], words[OPEN + 1], words[OPEN + 2]];
        let mut taken = [0; 3];
        // The rules would notice a digit given twice in a row only once the row was nearly full.
        let repeats = |word: usize| rules::repeats_in_a_row(words[word] & !open[word % 3]);
        if (0..OPEN).fold(false, |any, word| any | repeats(word)) {
            return false;
        }
        loop {
            for (rows, singles) in places.iter_mut().zip(&mut singles).take(groups) {
                let mut digits = [L::splat(0); 3];
                for band in 0..3 {
                    let lost = L::splat(taken[band]) & !L::load(&singles[band]);
                    digits[band] = rules::place_naked_singles(
                        L::load(&rows[band]) & !lost,
                        L::splat(open[band]),
                    );
                }
                let (digits, _) = rules::lock_columns(rules::lock_rows(digits));
                for band in 0..3 {
                    digits[band].store(&mut rows[band]);
                    (digits[band] & !rules::undecided_rows(digits[band])).store(&mut singles[band]);
                }
            }

            let (mut decided, mut broken) = (0, 0);
            for band in 0..3 {
                let (mut once, mut twice, mut claimed) = (0, 0, 0);
                for (group, lane) in (0..9).map(seat) {
                    let (word, single) =
                        (places[group][band].0[lane], singles[group][band].0[lane]);
                    twice |= once & word;
                    once |= word;
                    broken |= claimed & single | u32::from(word == 0);
                    claimed |= single;
                }
                broken |= once ^ BAND;
                decided |= open[band] & !(twice & !claimed);
                (open[band], taken[band]) = (twice & !claimed, claimed);
            }
            if broken != 0 {
                return false;
            }
            if decided == 0 {
                break;
            }
        }

        for word in 0..OPEN {
            let (group, lane) = seat(word / 3);
            words[word] = places[group][word % 3].0[lane];
        }
        words[OPEN..].copy_from_slice(&open);
        true
    }
}
