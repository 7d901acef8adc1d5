//! Depth-first search in every lane at once, with no stack.
//!
//! Only cells with two candidates are guessed. Each cell remembers the depth at which it was
//! filled, so backtracking empties the cells of the current depth. The guessed one among them
//! then takes its second candidate, which is no longer a guess.

use super::boards::{Boards, Depth};
use crate::vector::Words;

/// What a sweep made of the lanes.
#[derive(Clone, Copy)]
pub(super) struct SweptLanes<W> {
    /// A solution was found: the answer is yes.
    pub is_solved: W,
    /// Every guess has failed: the answer is no.
    pub is_refuted: W,
    backtracks: W,
    guesses: W,
}

impl<W: Words> Boards<W> {
    /// Reads the tallies of a sweep, in which the digits fitted the lanes `fits`.
    #[inline(always)]
    pub fn outcome(&self, fits: W) -> SweptLanes<W> {
        let none = W::splat(0);
        let (mut is_dead, mut was_full, mut has_single, mut has_pair) = (!fits, !none, none, none);
        for tally in &self.tallies {
            // A forced cell starts with `twice` set, unless it is a retry and may stay empty.
            is_dead = is_dead | tally.is_empty & (!tally.once | tally.is_forced & tally.twice);
            was_full = was_full & tally.was_filled;
            has_single = has_single | tally.is_empty & !tally.twice;
            has_pair = has_pair | tally.is_empty & !tally.thrice;
        }
        let [a, b, c, d] = self.depth;
        let (has_guessed, is_deepest) = (a | b | c | d, a & b & c & d);
        SweptLanes {
            is_solved: was_full & !is_dead,
            is_refuted: is_dead & !has_guessed,
            backtracks: is_dead & has_guessed,
            // Waiting for a sweep that places nothing would take more sweeps than it saves.
            guesses: has_pair & !(is_dead | has_single | is_deepest),
        }
    }

    /// Readies the next sweep. The lanes `restarts` begin again from their clues.
    #[inline(always)]
    pub fn advance(&mut self, outcome: SweptLanes<W>, restarts: W) {
        let backtracks = outcome.backtracks & !restarts;
        let mut guesses = outcome.guesses & !restarts;
        let goes_on = !(backtracks | restarts);
        let before = self.depth;
        let after = step(before, guesses, backtracks, restarts);
        self.depth = after;

        for (tally, history) in self.tallies.iter_mut().zip(&mut self.histories) {
            let is_undone = backtracks & equal(history.depth, before);
            let is_retry = is_undone & history.is_guess;
            let is_guess = guesses & tally.is_empty & !tally.thrice;
            guesses = guesses & !is_guess;
            history.is_guess = history.is_guess & !(is_undone | restarts) | is_guess;

            let is_filled = select(restarts, history.is_clue, !(tally.is_empty | is_undone));
            let keeps_depth = is_filled & !restarts;
            for (bit, after) in history.depth.iter_mut().zip(after) {
                *bit = select(keeps_depth, *bit, after);
            }

            let takes_first = is_filled | is_guess | goes_on & !tally.twice;
            tally.was_filled = is_filled;
            tally.is_empty = !is_filled;
            tally.is_forced = takes_first | is_retry;
            tally.once = takes_first;
            tally.twice = takes_first;
            tally.thrice = W::splat(0);
        }
    }
}

#[inline(always)]
fn select<W: Words>(lanes: W, inside: W, outside: W) -> W {
    lanes & inside | !lanes & outside
}

#[inline(always)]
fn equal<W: Words>(one: Depth<W>, other: Depth<W>) -> W {
    !((one[0] ^ other[0]) | (one[1] ^ other[1]) | (one[2] ^ other[2]) | (one[3] ^ other[3]))
}

/// Adds one in the lanes `up`, takes one in `down`, and leaves nothing in `zero`.
#[inline(always)]
fn step<W: Words>(mut depth: Depth<W>, up: W, down: W, zero: W) -> Depth<W> {
    let mut carry = up | down;
    for bit in &mut depth {
        let old = *bit;
        *bit = (old ^ carry) & !zero;
        carry = carry & (old ^ down);
    }
    depth
}
