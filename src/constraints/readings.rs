//! The automata of the rules that read their cells in turn.

use super::automaton::Automaton;
use super::sum::total_of;
use crate::board::DigitSet;

fn set_of(digit: u32) -> DigitSet {
    DigitSet::from_bits(1 << (digit - 1))
}

/// `used` and `digit`, if that is a new digit and leaves their total within `total`.
fn adding(used: DigitSet, digit: u32, total: u32) -> Option<DigitSet> {
    Some(used | set_of(digit)).filter(|&more| more != used && total_of(more) <= i64::from(total))
}

pub fn sandwich(total: u32) -> Automaton {
    #[derive(Clone, Copy, PartialEq, Eq, Hash)]
    enum SandwichPart {
        Before,
        Filling { crust: u32, used: DigitSet },
        After,
    }
    let read = |part, digit| match (part, digit) {
        (SandwichPart::Before, 1 | 9) => {
            Some(SandwichPart::Filling { crust: digit, used: DigitSet::EMPTY })
        }
        (SandwichPart::Filling { crust, used }, 1 | 9) => {
            (digit != crust && total_of(used) == i64::from(total)).then_some(SandwichPart::After)
        }
        (SandwichPart::Filling { crust, used }, _) => {
            Some(SandwichPart::Filling { crust, used: adding(used, digit, total)? })
        }
        (SandwichPart::After, 1 | 9) => None,
        (SandwichPart::Before | SandwichPart::After, _) => Some(part),
    };
    Automaton::new(9, SandwichPart::Before, read, |part| part == SandwichPart::After)
}

pub fn x_sum(total: u32) -> Automaton {
    #[derive(Clone, Copy, PartialEq, Eq, Hash)]
    enum XSumPart {
        First,
        Adding { to_come: u32, used: DigitSet },
        After,
    }
    let read = |part, digit| {
        let (to_come, used) = match part {
            XSumPart::First => (digit - 1, set_of(digit)),
            XSumPart::Adding { to_come, used } => (to_come - 1, adding(used, digit, total)?),
            XSumPart::After => return Some(XSumPart::After),
        };
        match to_come {
            0 => (total_of(used) == i64::from(total)).then_some(XSumPart::After),
            _ => Some(XSumPart::Adding { to_come, used }),
        }
    };
    Automaton::new(9, XSumPart::First, read, |part| part == XSumPart::After)
}

pub fn skyscraper(visible: u32) -> Automaton {
    // Of so many different digits, the tallest is at least as large as their number.
    let read = |(passed, tallest, seen): (u32, u32, u32), digit: u32| {
        let after = (passed + 1, tallest.max(digit), seen + u32::from(digit > tallest));
        (digit != tallest && after.1 >= after.0).then_some(after)
    };
    Automaton::new(9, (0, 0, 0), read, |(_, _, seen)| seen == visible)
}

/// The state is how many of each digit are still missing.
pub fn quadruple(listed: &[u8]) -> Automaton {
    let mut missing = [0_u8; 10];
    listed.iter().for_each(|&digit| missing[usize::from(digit)] += 1);
    let read = |mut missing: [u8; 10], digit: u32| {
        missing[digit as usize] = missing[digit as usize].saturating_sub(1);
        Some(missing)
    };
    Automaton::new(4, missing, read, |missing| missing == [0; 10])
}

/// Reads the two ends of a line, and then inner cells. `fits` is given the smaller end, an inner
/// digit and the larger end.
pub fn within_ends(inner_cells: usize, fits: fn(u32, u32, u32) -> bool) -> Automaton {
    let read = |ends: (Option<u32>, Option<u32>), digit: u32| match ends {
        (None, _) => Some((Some(digit), None)),
        (Some(first), None) => Some((Some(first.min(digit)), Some(first.max(digit)))),
        (Some(low), Some(high)) => fits(low, digit, high).then_some(ends),
    };
    Automaton::new(2 + inner_cells, (None, None), read, |_| true)
}
