//! Keeping every lane busy with one removal after another.

use super::boards::Boards;
use super::lane::Lane;
use crate::board::CellSet;
use crate::generate::removal::{Removal, finish_by_solver};
use crate::vector::{Cpu, InstructionSet, Kernel, Words};

/// So few removals are quicker in the solver than in sweeps that are nearly empty.
const FEW: usize = 12;
/// A question that outlasts one such period of sweeps goes to the solver.
const PATIENCE: u32 = 64;

/// Runs the removals to their ends, and returns the clues that each is left with.
pub fn finish<'a>(removals: impl Iterator<Item = Removal<'a>>) -> Vec<CellSet> {
    let mut removals = removals.enumerate();
    let mut rest: Vec<_> = removals.by_ref().take(FEW + 1).collect();
    let mut results = vec![CellSet::EMPTY; rest.len()];
    if rest.len() > FEW {
        rest = Cpu::best().run(RunRemovals {
            waiting: &mut rest.into_iter().chain(removals),
            results: &mut results,
        });
    }
    finish_by_solver(rest.iter_mut().map(|(_, removal)| removal).collect());
    for (index, removal) in rest {
        results[index] = removal.clues;
    }
    results
}

/// Writes the results of most removals, and returns the others: the last few, and any with pencil
/// marks, which the lanes do not know.
struct RunRemovals<'r, 'a> {
    waiting: &'r mut dyn Iterator<Item = (usize, Removal<'a>)>,
    results: &'r mut Vec<CellSet>,
}

impl<'a> Kernel for RunRemovals<'_, 'a> {
    type Output = Vec<(usize, Removal<'a>)>;

    #[inline(always)]
    fn run<I: InstructionSet>(self) -> Self::Output {
        let mut lanes = Lanes::<I::Words>::new(self.results);
        let mut unfinished = Vec::new();
        let none = I::Words::splat(0);
        // The lanes that have had the same question since the last period began.
        let mut slow = none;
        for sweep in 1u32.. {
            let fits = lanes.boards.sweep();
            let outcome = lanes.boards.outcome(fits);
            let was_busy = lanes.busy;
            let (yes, no) = (outcome.is_solved & was_busy, outcome.is_refuted & was_busy);
            for (answered, is_needed) in [(yes, true), (no, false)] {
                for lane in members(answered) {
                    lanes.answer(lane, is_needed);
                }
            }
            let mut restarts = yes | no | !was_busy;
            if sweep % PATIENCE == 0 {
                for lane in members(slow & !restarts) {
                    lanes.answer_by_solver(lane);
                }
                restarts = restarts | slow;
                slow = !none;
            }
            slow = slow & !restarts;

            // A lane that has just ended waits for one sweep, which wipes its board.
            let mut is_last = false;
            for lane in members(!was_busy) {
                let Some((index, removal)) = self.waiting.next() else {
                    is_last = true;
                    break;
                };
                lanes.results.resize(lanes.results.len().max(index + 1), CellSet::EMPTY);
                match removal.marks.has_marks() {
                    true => unfinished.push((index, removal)),
                    false => lanes.start(lane, Lane::new(index, removal)),
                }
            }
            if is_last && members(lanes.busy).nth(FEW).is_none() {
                break;
            }
            lanes.boards.advance(outcome, restarts);
        }
        unfinished.extend(lanes.places.into_iter().flatten().map(Lane::leave));
        unfinished
    }
}

/// The boards, and the removal in each of their lanes.
struct Lanes<'r, 'a, W> {
    boards: Boards<W>,
    places: Vec<Option<Lane<'a>>>,
    /// The set of each lane alone.
    bits: Vec<W>,
    busy: W,
    results: &'r mut Vec<CellSet>,
}

impl<'r, 'a, W: Words> Lanes<'r, 'a, W> {
    #[inline(always)]
    fn new(results: &'r mut Vec<CellSet>) -> Self {
        let (mut places, mut bits) = (Vec::new(), Vec::new());
        for lane in 0..32 * W::LANES {
            let mut words = W::Array::default();
            words[lane / 32] = 1 << (lane % 32);
            bits.push(W::load(&words));
            places.push(None);
        }
        Lanes { boards: Boards::new(), places, bits, busy: W::splat(0), results }
    }

    #[inline(always)]
    fn start(&mut self, place: usize, mut lane: Lane<'a>) {
        let bit = self.bits[place];
        if !lane.ask_next(&mut self.boards, bit) {
            self.results[lane.index] = lane.removal.clues;
            // Clues that were put back at a glance are on the board.
            self.boards.clear(bit);
            return;
        }
        for cell in lane.removal.clues {
            self.boards.add_clue(bit, cell, lane.removal.solution.digit(cell));
        }
        self.places[place] = Some(lane);
        self.busy = self.busy | bit;
    }

    #[inline(always)]
    fn answer(&mut self, place: usize, is_needed: bool) {
        let bit = self.bits[place];
        let lane = self.places[place].as_mut().expect("only a busy lane is answered");
        lane.answer(&mut self.boards, bit, is_needed);
        if !lane.ask_next(&mut self.boards, bit) {
            self.results[lane.index] = lane.removal.clues;
            self.places[place] = None;
            self.boards.clear(bit);
            self.busy = self.busy & !bit;
        }
    }

    #[inline(always)]
    fn answer_by_solver(&mut self, place: usize) {
        let lane = self.places[place].as_ref().expect("only a busy lane is answered");
        self.answer(place, lane.ask_solver());
    }
}

/// The lanes of a set, in ascending order.
#[inline(always)]
fn members<W: Words>(set: W) -> Members<W> {
    let mut words = W::Array::default();
    set.store(&mut words);
    Members { words, filled: !set.equals(W::splat(0)) & ((1 << W::LANES) - 1) }
}

struct Members<W: Words> {
    words: W::Array,
    /// One bit for each word that is not zero.
    filled: u32,
}

impl<W: Words> Iterator for Members<W> {
    type Item = usize;

    /// Has no branch on where a word ends, which could not be predicted.
    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        let place = self.filled.trailing_zeros() as usize;
        if place >= W::LANES {
            return None;
        }
        let word = &mut self.words[place];
        let lane = 32 * place + word.trailing_zeros() as usize;
        *word &= *word - 1;
        self.filled ^= u32::from(*word == 0) << place;
        Some(lane)
    }
}
