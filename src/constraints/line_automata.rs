//! The automata of the rules that read their cells in turn.

use super::automaton::Automaton;
use super::family::total_of;
use crate::board::DigitSet;

fn set_of(digit: u32) -> DigitSet {
    DigitSet::from_bits(1 << (digit - 1))
}

/// `used` and `digit`, if that is a new digit and leaves their total within `total`.
fn adding(used: DigitSet, digit: u32, total: u32) -> Option<DigitSet> {
    Some(used | set_of(digit)).filter(|&more| more != used && total_of(more) <= i64::from(total))
}

/// Between the 1 and the 9, the state is which of them came first and the digits since.
pub fn sandwich(total: u32) -> Automaton {
    #[derive(Clone, Copy, PartialEq, Eq, Hash)]
    enum Part {
        Before,
        Inside { first: u32, used: DigitSet },
        After,
    }
    let read = |part, digit| match (part, digit) {
        (Part::Before, 1 | 9) => Some(Part::Inside { first: digit, used: DigitSet::EMPTY }),
        (Part::Inside { first, used }, 1 | 9) => {
            (digit != first && total_of(used) == i64::from(total)).then_some(Part::After)
        }
        (Part::Inside { first, used }, _) => {
            Some(Part::Inside { first, used: adding(used, digit, total)? })
        }
        (Part::After, 1 | 9) => None,
        (Part::Before | Part::After, _) => Some(part),
    };
    Automaton::new(9, Part::Before, read, |part| part == Part::After)
}

/// Among the first X digits, the state is how many are to come and the digits so far.
pub fn x_sum(total: u32) -> Automaton {
    #[derive(Clone, Copy, PartialEq, Eq, Hash)]
    enum Part {
        First,
        Adding { to_come: u32, used: DigitSet },
        After,
    }
    let read = |part, digit| {
        let (to_come, used) = match part {
            Part::First => (digit - 1, set_of(digit)),
            Part::Adding { to_come, used } => (to_come - 1, adding(used, digit, total)?),
            Part::After => return Some(Part::After),
        };
        match to_come {
            0 => (total_of(used) == i64::from(total)).then_some(Part::After),
            _ => Some(Part::Adding { to_come, used }),
        }
    };
    Automaton::new(9, Part::First, read, |part| part == Part::After)
}

/// The state is how many cells are read, the tallest of them, and how many are seen.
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
