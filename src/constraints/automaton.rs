//! A rule that is checked by reading its cells in turn, and remembering a little.

use std::collections::HashMap;
use std::hash::Hash;

use super::filter::Standing;
use crate::board::{Digit, DigitSet};

/// A finite automaton, unrolled along its cells. It holds only the states from which it can still
/// accept, and no two that behave alike.
#[derive(Clone, PartialEq, Eq, Debug)]
pub struct Automaton {
    /// For each cell, the moves from the states before it to the states after it.
    layers: Vec<Vec<LayerState>>,
}

/// The moves out of one state.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Default, Debug)]
struct LayerState {
    digits: DigitSet,
    /// For each of the `digits`, the state of the next layer that it leads to.
    next: [u8; 9],
}

/// Some states of one layer, a bit for each.
#[derive(Clone, Copy, Default)]
struct States([u64; 4]);

/// So many cells are read at most, which bounds what filtering keeps on the stack.
pub const LONGEST: usize = 9;

impl Automaton {
    /// `read` gives the state after a digit, or `None` if the digit breaks the rule.
    pub fn new<S: Copy + Eq + Hash>(
        length: usize,
        start: S,
        read: impl Fn(S, u32) -> Option<S>,
        accepts: impl Fn(S) -> bool,
    ) -> Automaton {
        assert!(length <= LONGEST);
        let mut unrolling = Unrolling { layers: vec![Vec::new(); length], numbers: HashMap::new() };
        unrolling.number(0, start, &read, &accepts);
        Automaton { layers: unrolling.layers }
    }

    /// Keeps exactly the candidates on some path from the start to the end. `None` means that
    /// there is no such path.
    #[inline(always)]
    pub fn apply(&self, cells: &mut [DigitSet]) -> Option<Standing> {
        if self.layers[0].is_empty() {
            return None;
        }
        let mut reached = [States::default(); LONGEST + 1];
        reached[0].insert_if(0, true);
        for (place, (layer, &digits)) in self.layers.iter().zip(&*cells).enumerate() {
            let mut after = States::default();
            reached[place].for_each(|number| {
                let state = &layer[usize::from(number)];
                for digit in state.digits & digits {
                    after.insert_if(state.next[digit.index()], true);
                }
            });
            reached[place + 1] = after;
        }
        let mut wanted = reached[cells.len()];
        if !wanted.contains(0) {
            return None;
        }
        let mut standing = Standing::Satisfied;
        for (place, (layer, cell)) in self.layers.iter().zip(cells).enumerate().rev() {
            let (digits, mut before) = (*cell, States::default());
            // The digits that lead on from some of the states, and from all that have a way on.
            let (mut kept, mut safe) = (0, digits.bits());
            reached[place].for_each(|number| {
                let state = &layer[usize::from(number)];
                let leads_on = |digit: Digit| {
                    u16::from(wanted.contains(state.next[digit.index()])) << digit.index()
                };
                let leading =
                    (state.digits & digits).iter().fold(0, |bits, digit| bits | leads_on(digit));
                kept |= leading;
                safe &= if leading == 0 { u16::MAX } else { leading };
                before.insert_if(number, leading != 0);
            });
            *cell = DigitSet::from_bits(kept);
            wanted = before;
            if safe != kept {
                standing = Standing::Open;
            }
        }
        Some(standing)
    }
}

/// An [`Automaton`] being built.
struct Unrolling<S> {
    layers: Vec<Vec<LayerState>>,
    numbers: HashMap<(usize, S), Option<u8>>,
}

impl<S: Copy + Eq + Hash> Unrolling<S> {
    /// The number of a state within its layer, or `None` if it can never accept.
    fn number(
        &mut self,
        place: usize,
        state: S,
        read: &impl Fn(S, u32) -> Option<S>,
        accepts: &impl Fn(S) -> bool,
    ) -> Option<u8> {
        if place == self.layers.len() {
            return accepts(state).then_some(0);
        }
        if let Some(&known) = self.numbers.get(&(place, state)) {
            return known;
        }
        let mut moves = LayerState::default();
        for digit in Digit::all() {
            let after = read(state, digit.get().into());
            if let Some(next) = after.and_then(|after| self.number(place + 1, after, read, accepts))
            {
                moves.digits = moves.digits | digit.into();
                moves.next[digit.index()] = next;
            }
        }
        let number = (!moves.digits.is_empty()).then(|| {
            let layer = &mut self.layers[place];
            let number = layer.iter().position(|alike| *alike == moves).unwrap_or_else(|| {
                layer.push(moves);
                layer.len() - 1
            });
            u8::try_from(number).expect("no rule has more than 256 states in a layer")
        });
        self.numbers.insert((place, state), number);
        number
    }
}

impl States {
    #[inline(always)]
    fn insert_if(&mut self, number: u8, condition: bool) {
        self.0[usize::from(number / 64)] |= u64::from(condition) << (number % 64);
    }

    #[inline(always)]
    fn contains(&self, number: u8) -> bool {
        self.0[usize::from(number / 64)] >> (number % 64) & 1 != 0
    }

    #[inline(always)]
    fn for_each(self, mut visit: impl FnMut(u8)) {
        for (first, mut bits) in [0, 64, 128, 192].into_iter().zip(self.0) {
            while bits != 0 {
                visit(first + bits.trailing_zeros() as u8);
                bits &= bits - 1;
            }
        }
    }
}
