//! Whether a full grid keeps a rule, written from the rule's definition.
//!
//! The search never asks this: it runs on constraints that the rules compile to. So these checks
//! are what the search is tested against.

use super::{Rule, RuleKind, Rules};
use crate::board::{Cell, Digit};

const DOTS: [RuleKind; 2] = [RuleKind::WhiteDot, RuleKind::BlackDot];

impl Rules {
    /// The first rule that a full board breaks. The classic rules are not looked at.
    pub(crate) fn first_broken(&self, digit_in: &dyn Fn(Cell) -> Digit) -> Option<&Rule> {
        self.iter().find(|rule| !self.is_kept(rule, &|cell| digit_in(cell).get().into()))
    }

    /// Some rules depend on others: `all-xv`, for one, on where the Xs are.
    fn is_kept(&self, rule: &Rule, at: &dyn Fn(Cell) -> u64) -> bool {
        use RuleKind::*;

        let read = |cells: &[Cell]| Vec::from_iter(cells.iter().map(|&cell| at(cell)));
        let total = |digits: &[u64]| digits.iter().sum::<u64>();
        let each = |pairs: Vec<[Cell; 2]>, holds: &dyn Fn(u64, u64) -> bool| {
            pairs.into_iter().all(|[a, b]| holds(at(a), at(b)))
        };
        if !rule.groups().iter().all(|group| sorted(read(group)).is_sorted_by(|a, b| a < b)) {
            return false;
        }
        let digits = read(rule.cells());
        let number = u64::from(rule.number().unwrap_or(0));
        let length = digits.len();
        match rule.kind() {
            AntiKnight | AntiKing | Diagonals | RisingDiagonal | FallingDiagonal => true,
            DisjointGroups | Windoku | NoBoxes | Jigsaw | ExtraRegion => true,
            NonConsecutive => each(self.sides_without(&[]), &|a, b| a.abs_diff(b) != 1),
            AllWhiteDots => each(self.sides_without(&DOTS), &|a, b| a.abs_diff(b) != 1),
            AllBlackDots => self.dot_ratios().into_iter().all(|ratio| {
                each(self.sides_without(&DOTS), &|a, b| !are_in_ratio(a, b, ratio.into()))
            }),
            AllXv => each(self.sides_without(&[X, V]), &|a, b| a + b != 5 && a + b != 10),
            Cage => rule.number().is_none() || total(&digits) == number,
            Sum | LittleKiller => total(&digits) == number,
            Odd => digits.iter().all(|digit| digit % 2 == 1),
            Even => digits.iter().all(|digit| digit % 2 == 0),
            Minimum => each(self.compared_by(rule), &|own, other| own < other),
            Maximum => each(self.compared_by(rule), &|own, other| own > other),
            WhiteDot => digits[0].abs_diff(digits[1]) == number,
            BlackDot => are_in_ratio(digits[0], digits[1], number),
            X => total(&digits) == 10,
            V => total(&digits) == 5,
            Quadruple => {
                let listed = Vec::from_iter(rule.listed_digits().into_iter().map(u64::from));
                let times = |digit, among: &[u64]| among.iter().filter(|&&d| d == digit).count();
                listed.iter().all(|&digit| times(digit, &digits) >= times(digit, &listed))
            }
            Clone => digits[..length / 2] == digits[length / 2..],
            Arrow => digits[0] == total(&digits[1..]),
            PillArrow => {
                let (pill, shaft) = digits.split_at(number as usize);
                pill.iter().fold(0, |value, digit| 10 * value + digit) == total(shaft)
            }
            Sandwich => {
                digits.split(|digit| [1, 9].contains(digit)).nth(1).map(total) == Some(number)
            }
            XSum => total(&digits[..digits[0] as usize]) == number,
            Skyscraper => {
                let is_seen = |&place: &usize| digits[..place].iter().all(|&d| d < digits[place]);
                (0..length).filter(is_seen).count() as u64 == number
            }
            RowIndexer | ColumnIndexer | BoxIndexer => rule.cells().iter().all(|&cell| {
                let (targets, place) = rule.indexed_by(cell);
                at(targets[at(cell) as usize - 1]) == place as u64 + 1
            }),
            Thermo => digits.is_sorted_by(|a, b| a < b),
            SlowThermo => digits.is_sorted(),
            Palindrome => digits.iter().eq(digits.iter().rev()),
            Between => {
                let (low, inner, high) = ends_and_inner(&digits);
                inner.iter().all(|&digit| low < digit && digit < high)
            }
            Lockout => {
                let (low, inner, high) = ends_and_inner(&digits);
                high - low >= number && inner.iter().all(|&digit| digit < low || high < digit)
            }
            Renban => sorted(read(&rule.distinct_cells())).is_sorted_by(|a, b| a + 1 == *b),
            Nabner => sorted(read(&rule.distinct_cells())).is_sorted_by(|a, b| a + 1 < *b),
            Whisper => digits.windows(2).all(|pair| pair[0].abs_diff(pair[1]) >= number),
            RegionSum => are_equal(self.stretches(rule.cells()).iter().map(|s| total(&read(s)))),
            Entropic => alternates(&digits, |digit| (digit - 1) / 3),
            Modular => alternates(&digits, |digit| digit % 3),
            Zipper => {
                let pairs = (0..length / 2).map(|place| digits[place] + digits[length - 1 - place]);
                are_equal(pairs.chain((length % 2 == 1).then(|| digits[length / 2])))
            }
            DoubleArrow => {
                let (low, inner, high) = ends_and_inner(&digits);
                low + high == total(inner)
            }
        }
    }
}

fn sorted(mut digits: Vec<u64>) -> Vec<u64> {
    digits.sort_unstable();
    digits
}

fn are_in_ratio(a: u64, b: u64, ratio: u64) -> bool {
    a == ratio * b || b == ratio * a
}

fn are_equal(mut totals: impl Iterator<Item = u64>) -> bool {
    let first = totals.next();
    totals.all(|total| Some(total) == first)
}

/// The smaller end of a line, its inner digits, and the larger end.
fn ends_and_inner(digits: &[u64]) -> (u64, &[u64], u64) {
    let [first, inner @ .., last] = digits else { unreachable!("the rule has two ends") };
    (*first.min(last), inner, *first.max(last))
}

/// Whether no two of any three successive digits are in one class.
fn alternates(digits: &[u64], class: impl Fn(u64) -> u64) -> bool {
    let differ = |gap: usize| {
        digits.iter().zip(digits.iter().skip(gap)).all(|(&a, &b)| class(a) != class(b))
    };
    differ(1) && differ(2)
}
